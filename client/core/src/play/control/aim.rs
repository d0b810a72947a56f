//! Choosing a cell: for an ability, a throw, a blink, a blow, a door, a gift, a ping, or only a look.

use deepwarren_sdk::Game;
use deepwarren_sdk::protocol::{
    self, Ability, Action, Actor, ActorId, Carried, Dir, Echo, EchoKind, Kind, Pos, Rect, Status,
    View,
};

use crate::play::props;

const OPEN_DOOR: char = '/';

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Purpose {
    Throw(Kind),
    UseAt(Kind),
    /// From 0.
    Ability(usize),
    Strike,
    Close,
    Give(Kind),
    Look,
    Ping,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Aim {
    pub purpose: Purpose,
    pub cursor: Pos,
}

impl Aim {
    /// Starts on the nearest target, or else on the hero.
    pub fn start(purpose: Purpose, game: &Game) -> Self {
        let mut aim = Self { purpose, cursor: here(game) };
        aim.next_target(game);
        aim
    }

    /// The cells worth a stop, nearest first.
    pub fn targets(&self, game: &Game) -> Vec<Pos> {
        let here = here(game);
        let enemies = game.view().into_iter().flat_map(View::enemies).map(Actor::pos);
        let echoes = game.view().into_iter().flat_map(|view| &view.echoes);
        let mut targets: Vec<Pos> = match self.purpose {
            Purpose::UseAt(_) if self.leaps(game) => Vec::new(),
            Purpose::Throw(_) | Purpose::UseAt(_) => enemies.collect(),
            Purpose::Look | Purpose::Ping => {
                let unseen =
                    |it: &&Echo| it.kind == EchoKind::Hollow || !game.map().is_visible(it.pos());
                let finds = game.view().into_iter().flat_map(|view| &view.loot);
                let choices = finds.filter(|it| it.choice).map(|it| it.pos());
                enemies.chain(echoes.filter(unseen).map(Echo::pos)).chain(choices).collect()
            }
            Purpose::Ability(_) => {
                let wanted =
                    if self.is_one_way(game) { EchoKind::Hollow } else { EchoKind::CallOut };
                let sensed = echoes.filter(|it| it.kind == wanted).map(Echo::pos);
                let in_range = |&at: &Pos| (1..=self.range(game)).contains(&here.steps_to(at));
                enemies.chain(sensed).filter(in_range).collect()
            }
            Purpose::Strike => {
                enemies.filter(|&at| here.steps_to(at) <= self.range(game)).collect()
            }
            Purpose::Close => {
                let is_door = |&at: &Pos| game.map().glyph(at) == Some(OPEN_DOOR);
                here.neighbours().into_iter().filter(is_door).collect()
            }
            Purpose::Give(_) => takers(game).map(Actor::pos).collect(),
        };
        targets.sort_by_key(|&at| (here.steps_to(at), here.distance_squared(at), at));
        targets.dedup();
        if matches!(self.purpose, Purpose::Look | Purpose::Ping) {
            // After all that moves, so that a fight's first stop is an enemy.
            let traps = game.map().traps().iter().map(|it| it.pos());
            let wares = game.view().into_iter().flat_map(|view| &view.wares).map(|it| it.pos());
            let mut still: Vec<_> = traps.chain(wares).chain(props::usable(game)).collect();
            still.retain(|&at| game.map().is_visible(at) && !targets.contains(&at));
            still.sort_by_key(|&at| (here.distance_squared(at), at));
            still.dedup();
            targets.extend(still);
        }
        targets
    }

    pub fn next_target(&mut self, game: &Game) {
        let targets = self.targets(game);
        let next = targets.iter().position(|&at| at == self.cursor).map_or(0, |index| index + 1);
        self.cursor = *targets.get(next).or(targets.first()).unwrap_or(&self.cursor);
    }

    /// Moves the cursor, but no farther than the hero sees, so that it stays in the window.
    pub fn point(&mut self, cell: Pos, game: &Game) {
        let (here, sight) = (here(game), game.floor().map_or(0, |floor| floor.sight.max(0)));
        let near = |at: i32, middle: i32| at.clamp(middle - sight, middle + sight);
        self.cursor = match here.dir_to(cell) {
            Some(dir) if self.is_one_way(game) => here.step(dir),
            _ => Pos::new(near(cell.x, here.x), near(cell.y, here.y)),
        };
    }

    /// Moves the cursor a step, or turns an ability that goes one of eight ways.
    pub fn nudge(&mut self, dir: Dir, game: &Game) {
        let from = if self.is_one_way(game) { here(game) } else { self.cursor };
        self.point(from.step(dir), game);
    }

    pub fn ability<'a>(&self, game: &'a Game) -> Option<&'a Ability> {
        let Purpose::Ability(index) = self.purpose else { return None };
        game.hero()?.abilities.get(index)
    }

    pub fn is_one_way(&self, game: &Game) -> bool {
        self.ability(game).is_some_and(|ability| ability.aim == protocol::Aim::Dir)
    }

    /// The enemy under the cursor.
    pub fn enemy(&self, game: &Game) -> Option<ActorId> {
        game.view()?.enemies().find(|enemy| enemy.pos() == self.cursor).map(|enemy| enemy.id)
    }

    /// Keeps the cursor on `enemy` when a round passes during the aim. A blow or a throw that has
    /// lost it starts afresh, so that the key which confirms is not spent on an empty cell.
    pub fn follow(&mut self, enemy: ActorId, game: &Game) {
        let found = game.view().and_then(|view| view.enemies().find(|it| it.id == enemy));
        self.cursor = found.map_or(self.cursor, Actor::pos);
        let is_lost = match self.purpose {
            Purpose::Strike | Purpose::Ability(_) => {
                found.is_none() || !self.targets(game).contains(&self.cursor)
            }
            Purpose::Throw(_) => found.is_none(),
            _ => false,
        };
        if is_lost {
            *self = Self::start(self.purpose.clone(), game);
        }
    }

    /// How many steps away it can be aimed.
    pub fn range(&self, game: &Game) -> i32 {
        match self.purpose {
            Purpose::Throw(_) | Purpose::UseAt(_) => self.item(game).map_or(0, |item| item.range),
            Purpose::Strike => game.hero().map_or(1, |hero| hero.reach),
            Purpose::Ability(_) => self.ability(game).map_or(0, |it| it.range.max(1)),
            Purpose::Close | Purpose::Give(_) => 1,
            Purpose::Look | Purpose::Ping => i32::MAX,
        }
    }

    /// The cells that a throw would cross.
    pub fn line(&self, game: &Game) -> Vec<Pos> {
        match (&self.purpose, self.action(game)) {
            (Purpose::Throw(_), Ok(_)) => game.throw_path(self.cursor),
            _ => Vec::new(),
        }
    }

    /// The cells that a throw would reach where it lands.
    pub fn area(&self, game: &Game) -> Vec<Pos> {
        let Some(&landing) = self.line(game).last() else { return Vec::new() };
        let burst = self.item(game).map_or(0, |item| item.burst);
        let cells = game.view().into_iter().flat_map(|view| view.tiles.cells());
        let reached = Rect::around(landing, burst.min(game.map().bounds().width));
        cells.map(|(at, _)| at).filter(|&at| reached.contains(at)).collect()
    }

    /// What confirming would do, or why it cannot.
    pub fn action(&self, game: &Game) -> Result<Option<Action>, &'static str> {
        let (here, at) = (here(game), self.cursor);
        let dir = here.dir_to(at);
        let is_solid = game.map().tile(at).is_some_and(|tile| tile.opaque && !tile.flammable);
        let is_taken = game.view().is_some_and(|view| view.actor_at(at).is_some());
        // Whether this hero can aim by a call-out is for the server to say.
        let mut echoes = game.view().into_iter().flat_map(|view| &view.echoes);
        let is_called = echoes.any(|it| it.kind == EchoKind::CallOut && it.pos() == at);
        Ok(Some(match (&self.purpose, dir) {
            (Purpose::Look | Purpose::Ping, _) => return Ok(None),
            (_, None) => return Err("Choose a cell other than your own."),
            _ if !game.map().is_visible(at) && !is_called => return Err("That is out of sight."),
            _ if here.steps_to(at) > self.range(game) => return Err("That is out of range."),
            _ if self.leaps(game) && (is_taken || !game.map().is_walkable(at)) => {
                return Err("There is no room to stand there.");
            }
            (Purpose::Throw(_) | Purpose::UseAt(_), _) if is_solid => return Err("That is solid."),
            (Purpose::Throw(item), _) => Action::Throw { item: item.clone(), at },
            (Purpose::UseAt(item), _) => Action::Use { item: item.clone(), at: Some(at), on: None },
            (&Purpose::Ability(index), _) => {
                Action::Ability { slot: index as i64 + 1, at: Some(at), dir: None }
            }
            (Purpose::Close, Some(dir)) => Action::Close { dir },
            (Purpose::Give(item), _) => {
                let taker = takers(game).find(|ally| ally.pos() == at);
                Action::Give { item: item.clone(), to: taker.ok_or("No ally stands there.")?.id }
            }
            (Purpose::Strike, _) => {
                Action::Attack { target: self.enemy(game).ok_or("No enemy stands there.")? }
            }
        }))
    }

    /// Whether it takes the hero to the cell, which must then be free.
    fn leaps(&self, game: &Game) -> bool {
        let Purpose::UseAt(kind) = &self.purpose else { return false };
        game.catalog().items.get(&**kind).is_some_and(|item| item.does("leap"))
    }

    fn item<'a>(&self, game: &'a Game) -> Option<&'a Carried> {
        let (Purpose::Throw(kind) | Purpose::UseAt(kind)) = &self.purpose else { return None };
        game.hero()?.item(kind)
    }
}

/// The allies who can be handed something.
fn takers(game: &Game) -> impl Iterator<Item = &Actor> {
    let allies = game.view().into_iter().flat_map(View::allies);
    allies.filter(|it| it.status == Status::Standing && it.pos().steps_to(here(game)) == 1)
}

fn here(game: &Game) -> Pos {
    game.view().map(|view| view.you.pos()).unwrap_or_default()
}
