//! A hero: its body, what it carries, what it remembers, and the stats that follow from them.

use deepwarren_protocol::{ActorId, Echo, Event, Kind, Outcome, Pos, Status, Trait};
use serde::{Deserialize, Serialize};

use crate::content::classes::{AbilityRow, Class, ClassRow};
use crate::content::ids::Id;
use crate::content::items::{Item, ItemRow};
use crate::content::names::Name;
use crate::content::traits::{Sense, Traits};
use crate::content::{Content, limits};
use crate::mapgen::seed::{Seed, Stream};
use crate::terrain::sight::Field;
use crate::world::body::Body;
use crate::world::cards::Cards;
use crate::world::inventory::{Bundle, Inventory};
use crate::world::memory::Memory;
use crate::world::merit::Merit;
use crate::world::stats::{Prowess, percent_of};
use crate::world::stored::count;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Hero {
    pub id: ActorId,
    pub name: String,
    pub body: Body,
    pub depth: u32,
    pub on_map: bool,
    /// While it is away: the rounds left before it leaves the map.
    pub away: Option<u32>,
    /// While it is at 0 health.
    pub fall: Option<Fall>,
    /// It has had no chance to act since it came onto the map, so nothing harms it.
    pub arriving: bool,
    #[serde(deserialize_with = "count")]
    pub rounds: u64,
    #[serde(deserialize_with = "count")]
    pub kills: u32,
    pub inventory: Inventory,
    pub cards: Cards,
    pub memory: Memory,
    pub merit: Merit,
    #[serde(default)]
    pub class: Option<Class>,
    #[serde(default)]
    pub signals: Signals,
    /// Where it stood before an ally swapped with it, until it acts or steps back.
    pub post: Option<Pos>,
    /// What it sees now; nothing while it is off the map.
    #[serde(skip)]
    pub field: Field,
    /// What it has witnessed since its last view.
    pub events: Vec<Event>,
    #[serde(skip)]
    pub owed: Owed,
}

/// Its lamp, its voice and its ears.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Signals {
    pub hooded: bool,
    /// Each can be done once in a round.
    pub has_hooded: bool,
    pub has_called: bool,
    /// Where on this floor it last called out.
    pub last_call: Option<Pos>,
    pub echoes: Vec<Echo>,
}

impl Signals {
    /// Of two of one kind from one cell, the louder is kept.
    pub fn note(&mut self, echo: Echo) {
        let same = |it: &&mut Echo| (it.kind, it.pos()) == (echo.kind, echo.pos());
        let has_room = self.echoes.len() < limits::ECHOES;
        match self.echoes.iter_mut().find(same) {
            Some(old) if old.loudness <= echo.loudness => *old = echo,
            None if has_room => self.echoes.push(echo),
            _ => {}
        }
    }

    pub fn start_round(&mut self) {
        (self.has_hooded, self.has_called) = (false, false);
        self.echoes
            .retain_mut(|it| it.rounds.checked_sub(1).map(|left| it.rounds = left).is_some());
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Fall {
    pub cause: Kind,
    /// The rounds left in which an ally can revive it.
    pub revivable: u32,
}

/// The messages that the input being applied has made due.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Owed {
    pub floor: bool,
    pub sheet: bool,
    pub view: bool,
    /// Its run is over, while the dungeon goes on.
    pub ending: Option<Outcome>,
}

impl Owed {
    pub const BRIEFING: Self = Self { floor: true, sheet: true, view: true, ending: None };
}

impl Hero {
    /// The hero that joins `nth`, with its kit, not yet on any floor.
    pub fn new(id: ActorId, name: String, nth: u32, seed: &Seed, content: &Content) -> Self {
        let mut inventory = Inventory::default();
        for (item, row) in content.items.iter() {
            inventory.add(item, Bundle::of(row.kit as u32), content);
        }
        Self {
            id,
            name,
            body: Body::new(Pos::default(), content.hero.health, Stream::Hero { nth }),
            depth: 0,
            on_map: false,
            away: None,
            fall: None,
            arriving: false,
            rounds: 0,
            kills: 0,
            inventory,
            cards: Cards::deal(&mut seed.rng(Stream::Deck { nth })),
            memory: Memory::default(),
            merit: Merit::default(),
            post: None,
            class: None,
            signals: Signals::default(),
            field: Field::default(),
            events: Vec::new(),
            owed: Owed::default(),
        }
    }

    pub fn pos(&self) -> Pos {
        self.body.pos
    }

    pub fn is_on(&self, depth: u32) -> bool {
        self.on_map && self.depth == depth
    }

    /// On the map and on its feet, whether or not its player is there.
    pub fn stands(&self) -> bool {
        self.on_map && self.fall.is_none()
    }

    /// Whether its player is there, and has acted of late or only just come.
    pub fn takes_part(&self) -> bool {
        self.on_map && self.away.is_none() && !self.merit.is_idle()
    }

    /// Enchantments stay with whoever found them, or one hero could gather those of many names.
    pub fn can_pass_on(&self, item: Item, content: &Content) -> bool {
        self.inventory.bundle(item).enchantment == 0 && !content.items[item].enchants()
    }

    pub fn can_be_hurt(&self) -> bool {
        self.stands() && !self.arriving
    }

    pub fn status(&self) -> Status {
        match (&self.fall, self.away) {
            (Some(_), _) if self.on_map => Status::Downed,
            (Some(_), _) => Status::Fallen,
            (None, Some(_)) => Status::Away,
            (None, None) => Status::Standing,
        }
    }

    pub fn leave_map(&mut self) {
        (self.on_map, self.post) = (false, None);
        self.field = Field::default();
        self.signals = Signals { hooded: self.signals.hooded, ..Signals::default() };
        self.owed.view = true;
    }

    /// Gets up if it is down, sheds passing statuses and heals. Returns the health gained.
    pub fn rest_on_stairs(&mut self, content: &Content) -> i32 {
        let was_down = self.fall.take().is_some();
        self.body.clear_passing();
        let healing = percent_of(self.body.health.max(), content.hero.descent_healing);
        self.body.health.gain(self.healing(healing, content).max(was_down.into()))
    }

    /// The inventory, for a change that its player must hear of.
    pub fn inventory_mut(&mut self) -> &mut Inventory {
        self.owed.sheet = true;
        &mut self.inventory
    }

    /// Its stats on dry ground.
    pub fn prowess(&self, content: &Content) -> Prowess {
        let (base, cards) = (&content.hero, |raised| self.cards.total(raised, content));
        let class =
            |number: fn(&ClassRow) -> i32| self.class.map_or(0, |it| number(&content.classes[it]));
        Prowess::new(
            base.attack
                + class(|it| it.attack)
                + cards(Trait::Attack)
                + self.inventory.weapon().map_or(0, |weapon| self.power(weapon, content)),
            base.defense
                + class(|it| it.defense)
                + cards(Trait::Defense)
                + self.inventory.worn().map(|gear| self.power(gear, content)).sum::<i32>(),
            base.dodge
                + class(|it| it.dodge)
                + cards(Trait::Dodge)
                + self.of_gear(content, |gear| gear.dodge),
            base.crit + cards(Trait::Crit),
        )
    }

    /// Those of its class, gear, cards and statuses.
    pub fn traits<'c>(&self, content: &'c Content) -> impl Iterator<Item = &'c Traits> {
        let class = self.class.iter().map(|&class| &content.classes[class].traits);
        let gear = self.inventory.equipped().map(|gear| &content.items[gear].traits);
        let stacks = content.growth.stacks.into_iter().zip(0..);
        let stacks = stacks.filter(|&(_, nth)| self.cards.added_by(nth) > 0).map(|(card, _)| card);
        let cards = stacks.chain(self.cards.alive()).map(|card| &content.cards[card].traits);
        let all = class.chain(gear).chain(cards).chain(self.body.traits(content));
        content.has_traits.then_some(all).into_iter().flatten()
    }

    /// A fold goes through so long a chain several times faster than `any`.
    pub fn has_trait(&self, content: &Content, test: impl Fn(&Traits) -> bool) -> bool {
        self.traits(content).fold(false, |has, it| has | test(it))
    }

    pub fn has_sense(&self, sense: Sense, content: &Content) -> bool {
        self.has_trait(content, |it| it.senses.contains(&sense))
    }

    /// How far its lamp reaches, while that gives light.
    pub fn lamp(&self, content: &Content) -> Option<i32> {
        self.lights(content).0
    }

    /// The reach of its lamp, and of any other light that it gives.
    pub fn lights(&self, content: &Content) -> (Option<i32>, Option<i32>) {
        let Some(light) = &content.light else { return (None, None) };
        let (mut reach, mut is_out, mut is_cold, mut glow) = (light.lamp.0, false, false, None);
        self.traits(content).for_each(|traits| {
            (reach, is_out) = (reach + traits.lamp, is_out || traits.lamp_out);
            is_cold |= traits.cold_lamp;
            glow = glow.max(traits.light.map(|it| it.0));
        });
        ((!self.signals.hooded && (is_cold || !is_out)).then_some(reach.clamp(0, 3)), glow)
    }

    /// Whether its lamp is open and has a flame in it.
    pub fn bears_flame(&self, content: &Content) -> bool {
        self.lamp(content).is_some() && !self.has_trait(content, |it| it.cold_lamp)
    }

    pub fn abilities<'c>(&self, content: &'c Content) -> &'c [Id<AbilityRow>] {
        self.class.map_or(&[], |class| &content.classes[class].abilities)
    }

    /// The rounds until it can use an ability. No rule's timer has a bare id for its name.
    pub fn ready_in(&self, ability: Id<AbilityRow>) -> u32 {
        self.body.cooldowns.rests.get(&Name(ability.name())).copied().unwrap_or(0)
    }

    pub fn reach(&self, content: &Content) -> i32 {
        self.inventory.weapon().map_or(1, |weapon| content.items[weapon].reach)
    }

    /// What its gear adds to the chance that a sleeper wakes.
    pub fn noise(&self, content: &Content) -> i32 {
        self.of_gear(content, |gear| gear.noise)
    }

    fn of_gear(&self, content: &Content, number: impl Fn(&ItemRow) -> i32) -> i32 {
        self.inventory.equipped().map(|gear| number(&content.items[gear])).sum()
    }

    /// What `amount` of healing does for this hero.
    pub fn healing(&self, amount: i32, content: &Content) -> i32 {
        percent_of(amount, 100 + self.cards.total(Trait::Healing, content))
    }

    /// An item's one number in this hero's hands.
    pub fn power(&self, item: Item, content: &Content) -> i32 {
        let row = &content.items[item];
        let throwing = match row.throwing {
            0 => 0,
            percent => self.cards.total(Trait::Throwing, content) * percent / 100,
        };
        let enchantment = self.inventory.bundle(item).enchantment as i32 * content.gear.enchantment;
        row.power.on(self.depth, 0) + throwing + enchantment
    }
}
