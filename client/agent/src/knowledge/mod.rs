//! All that one hero has been told, arranged for observations and actions.
//!
//! The SDK's `Game` knows as much, but keeping one costs as much as a round of the sim.

mod book;
pub mod memory;

use std::sync::Arc;

use deepwarren_sdk::protocol::{
    Actor, Companion, Echo, EchoKind, Ended, HeroSheet, Pos, ServerMessage, Status, View,
};

pub use book::Book;
pub(crate) use book::{Row, Traits};
use memory::Memory;

/// The rows of each table, and so the targets and slots that an action can name.
pub const FOES: usize = 8;
pub const ALLIES: usize = 3;
pub const SIGNS: usize = 4;
pub const FINDS: usize = 4;
pub const ITEMS: usize = 12;
pub const ABILITIES: usize = 4;
pub const STACKS: usize = 6;
pub const SHOWN: usize = 3;

/// An item on the floor, as last seen.
#[derive(Clone, Copy, Debug)]
pub struct Find {
    pub pos: Pos,
    pub row: Row,
    pub count: u32,
    pub is_choice: bool,
    pub price: Option<u32>,
}

#[derive(Clone)]
pub struct Knowledge {
    pub book: Arc<Book>,
    pub memory: Memory,
    pub depth: u32,
    pub floors: u32,
    pub view: View,
    pub sheet: HeroSheet,
    pub party: Vec<Companion>,
    pub ended: Option<Ended>,
    /// Nearest first.
    pub finds: Vec<Find>,
    /// The rows of the sheet's items and abilities, in its order.
    pub items: Vec<Row>,
    pub abilities: Vec<Row>,
    /// The rows of the view's grounds, in its order.
    pub grounds: Vec<Row>,
    pub traits: Traits,
    /// The rounds in which it has done what can be done once in each.
    pub hooded_in: Option<u64>,
    pub called_in: Option<u64>,
    /// Those of its class, gear and cards.
    lasting_traits: Traits,
    /// Indices into the view's actors and echoes, in the order of the tables.
    foes: Vec<usize>,
    allies: Vec<usize>,
    signs: Vec<usize>,
}

impl Knowledge {
    pub fn new(book: Arc<Book>) -> Self {
        Self {
            book,
            memory: Memory::default(),
            depth: 0,
            floors: 0,
            view: View::default(),
            sheet: HeroSheet::default(),
            party: Vec::new(),
            ended: None,
            finds: Vec::new(),
            items: Vec::new(),
            abilities: Vec::new(),
            grounds: Vec::new(),
            traits: Traits::default(),
            hooded_in: None,
            called_in: None,
            lasting_traits: Traits::default(),
            foes: Vec::new(),
            allies: Vec::new(),
            signs: Vec::new(),
        }
    }

    pub fn learn(&mut self, message: ServerMessage) {
        match message {
            ServerMessage::View(view) => self.see(view),
            ServerMessage::Hero(sheet) => self.read(sheet),
            ServerMessage::Floor(floor) => {
                (self.depth, self.floors) = (floor.depth, floor.floors);
                self.memory.enter(&floor);
                self.finds.clear();
            }
            ServerMessage::Party(party) => self.party = party.heroes,
            ServerMessage::Mapped(mapped) => self.memory.add(&mapped.tiles),
            ServerMessage::Ended(ended) => self.ended = Some(ended),
            _ => {}
        }
    }

    fn read(&mut self, sheet: HeroSheet) {
        let book = &*self.book;
        refill(&mut self.items, sheet.items.iter().map(|it| book.items.row(&it.kind)));
        refill(&mut self.abilities, sheet.abilities.iter().map(|it| book.abilities.row(&it.id)));
        let gear = self.items.iter().zip(&sheet.items).filter(|it| it.1.equipped).map(|it| *it.0);
        let cards = sheet.cards.stacks.iter().flat_map(|it| &it.alive).map(|it| book.cards.row(it));
        let class = sheet.class.iter().map(|it| book.classes.row(it));
        let rows = gear.chain(cards).chain(class);
        self.lasting_traits = rows.fold(Traits::default(), |all, row| all.with(row.traits));
        self.sheet = sheet;
    }

    fn see(&mut self, view: View) {
        let (book, here) = (&*self.book, view.you.pos());
        self.memory.see(&view);
        self.traits = self.lasting_traits.with(self.traits_of(&view.you));
        refill(&mut self.grounds, view.grounds.iter().map(|it| book.grounds.row(&it.kind)));

        let is_shown =
            |pos| self.memory.light_on(pos) > 0 || view.finds().any(|it| it.pos() == pos);
        self.finds.retain(|find| !is_shown(find.pos));
        self.finds.extend(view.finds().map(|it| Find {
            pos: it.pos(),
            row: book.items.row(&it.kind),
            count: it.count,
            is_choice: it.choice,
            price: it.price,
        }));
        self.finds.sort_by_key(|find| here.distance_squared(find.pos));

        for (rows, is_hero) in [(&mut self.foes, false), (&mut self.allies, true)] {
            let actors = &view.actors;
            refill(rows, (0..actors.len()).filter(|&it| actors[it].is_hero() == is_hero));
            rows.sort_by_key(|&it| here.distance_squared(actors[it].pos()));
        }
        let urgency = |index: usize| sign_urgency(&view.echoes[index], &view.you);
        refill(&mut self.signs, (0..view.echoes.len()).filter(|&it| urgency(it).is_some()));
        self.signs.sort_by_key(|&it| (urgency(it), here.distance_squared(view.echoes[it].pos())));
        self.view = view;
    }

    pub fn traits_of(&self, actor: &Actor) -> Traits {
        let rows = actor.statuses.iter().map(|it| self.book.statuses.row(it));
        rows.fold(Traits::default(), |all, row| all.with(row.traits))
    }

    pub fn here(&self) -> Pos {
        self.view.you.pos()
    }

    pub fn stands(&self) -> bool {
        matches!(self.view.you.status, Status::Standing | Status::Away) && self.ended.is_none()
    }

    /// The enemies in sight, nearest first.
    pub fn foes(&self) -> impl Iterator<Item = &Actor> {
        self.foes.iter().map(|&index| &self.view.actors[index])
    }

    pub fn foe(&self, nth: usize) -> Option<&Actor> {
        self.foes.get(nth).map(|&index| &self.view.actors[index])
    }

    /// The allies in sight, nearest first.
    pub fn allies(&self) -> impl Iterator<Item = &Actor> {
        self.allies.iter().map(|&index| &self.view.actors[index])
    }

    pub fn ally(&self, nth: usize) -> Option<&Actor> {
        self.allies.get(nth).map(|&index| &self.view.actors[index])
    }

    /// The echoes that tell most, and of those the nearest first.
    pub fn signs(&self) -> impl Iterator<Item = &Echo> {
        self.signs.iter().map(|&index| &self.view.echoes[index])
    }

    pub fn sign(&self, nth: usize) -> Option<&Echo> {
        self.signs.get(nth).map(|&index| &self.view.echoes[index])
    }

    /// How many rows of foes, of allies in sight and of signs are filled.
    pub fn count_targets(&self) -> [usize; 3] {
        [self.foes.len().min(FOES), self.allies.len().min(ALLIES), self.signs.len().min(SIGNS)]
    }

    pub fn grounds_on(&self, pos: Pos) -> impl Iterator<Item = Row> {
        let grounds = self.view.grounds.iter().zip(&self.grounds);
        grounds.filter(move |(ground, _)| ground.pos() == pos).map(|(_, &row)| row)
    }
}

/// Lower comes first. An intent belongs to its monster's row, and the hero knows its own noise.
fn sign_urgency(echo: &Echo, you: &Actor) -> Option<u8> {
    match echo.kind {
        EchoKind::Intent => None,
        EchoKind::Sound if echo.pos() == you.pos() => None,
        EchoKind::CallOut if echo.hero == Some(you.id) => None,
        EchoKind::CallOut => Some(0),
        EchoKind::Footsteps | EchoKind::Body | EchoKind::Trap => Some(1),
        EchoKind::Hollow => Some(2),
        _ => Some(3),
    }
}

fn refill<T>(list: &mut Vec<T>, with: impl Iterator<Item = T>) {
    list.clear();
    list.extend(with);
}
