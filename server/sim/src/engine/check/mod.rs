//! Turns a hero's action into what it would do, or a refusal. It changes nothing.

mod abilities;

use deepwarren_protocol::{Action, ActorId, Dir, Pos, Usage};

use crate::content::classes::{AbilityRow, Phase};
use crate::content::grounds::Ground;
use crate::content::heroes::STACKS;
use crate::content::ids::Id;
use crate::content::items::Item;
use crate::content::mechanics::Effect;
use crate::content::{Content, FLOORS};
use crate::engine::refusal::Refusal;
use crate::terrain::tile::Tile;
use crate::world::body::spares;
use crate::world::coats::Coat;
use crate::world::floor::Floor;
use crate::world::hero::Hero;
use crate::world::monster::Monster;

/// What an action comes to, with its targets resolved. `ally` and `monster` are indices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Checked {
    Wait,
    Step { to: Pos },
    Swap { ally: usize, to: Pos },
    Revive { ally: usize },
    Strike { monster: usize },
    Close { door: Pos },
    Handle { prop: Ground, at: Pos },
    Descend,
    PickUp,
    Drop(Item),
    Equip(Item),
    Use { item: Item, at: Pos, on: Option<Item> },
    Throw { item: Item, at: Pos, monster: Option<usize> },
    Give { item: Item, ally: usize },
    Ability { ability: Id<AbilityRow>, at: Pos },
    Draw,
    Place { stack: usize },
    Choose { nth: usize },
    Hood,
    CallOut { at: Pos },
}

impl Checked {
    /// The cell that it takes the hero to.
    pub fn destination(self, content: &Content) -> Option<Pos> {
        match self {
            Self::Step { to } | Self::Swap { to, .. } => Some(to),
            Self::Use { item, at, .. } if content.items[item].leaps() => Some(at),
            _ => None,
        }
    }

    pub fn phase(self, content: &Content) -> Phase {
        match self {
            Self::Ability { ability, .. } => content.abilities[ability].phase,
            Self::Use { item, .. } | Self::Throw { item, .. } => content.items[item].phase(),
            Self::Strike { .. } => Phase::Strike,
            _ => Phase::SetUp,
        }
    }

    /// Whether doing this is still doing what was `meant`. Following an ally who has moved on is.
    pub fn fulfils(self, meant: Self) -> bool {
        match (meant, self) {
            (Self::Swap { to: meant, .. }, Self::Step { to }) => to == meant,
            _ => self == meant,
        }
    }
}

/// One hero's position, to check actions against.
pub(crate) struct Check<'a> {
    pub hero: &'a Hero,
    pub heroes: &'a [Hero],
    pub floor: &'a Floor,
    pub content: &'a Content,
    /// The party's experience level.
    pub level: u32,
    /// Under the first release's rules, nothing can be given.
    pub legacy: bool,
    pub sight: i32,
}

impl Check<'_> {
    pub fn action(&self, action: &Action) -> Result<Checked, Refusal> {
        let (hero, here) = (self.hero, self.hero.pos());
        match action {
            Action::Draw if hero.cards.draws(self.level) == 0 => Err(Refusal::NoDraw),
            Action::Draw => Ok(Checked::Draw),
            &Action::Place { stack } => self.place(stack),
            &Action::Choose { card } => self.choose(card),
            _ if hero.fall.is_some() => Err(Refusal::Down),
            _ if !hero.on_map => Err(Refusal::OffMap),
            Action::Wait => Ok(Checked::Wait),
            &Action::Move { dir } => self.move_to(here.step(dir)),
            &Action::Attack { target } => self.attack(target),
            &Action::Close { dir } => self.close(here.step(dir)),
            Action::Descend => self.descend(),
            Action::PickUp => self.pick_up(),
            Action::Drop { item } => Ok(Checked::Drop(self.carried(item)?)),
            Action::Equip { item } => self.equip(self.carried(item)?),
            Action::Use { item, at, on } => self.use_item(self.carried(item)?, *at, on.as_deref()),
            Action::Throw { item, at } => self.throw(self.carried(item)?, *at),
            Action::Give { item, to } if !self.legacy => self.give(self.carried(item)?, *to),
            &Action::Ability { slot, at, dir } => self.ability(slot, at, dir),
            Action::Hood => self.hood(),
            &Action::CallOut { at } => self.call_out(at),
            Action::Hurry { steps } => self.hurry(steps),
            _ => Err(Refusal::UnknownAction),
        }
    }

    fn move_to(&self, to: Pos) -> Result<Checked, Refusal> {
        let tile = self.seen(to)?;
        if let Some(monster) = self.floor.monster_at(to) {
            return Ok(Checked::Strike { monster });
        }
        if let Some(prop) = self.floor.prop_at(to) {
            let has_use = !self.content.grounds[prop].rules.is_empty();
            return has_use
                .then_some(Checked::Handle { prop, at: to })
                .ok_or(Refusal::Obstacle(prop.name()));
        }
        let is_rooted = |hero: &Hero| hero.traits(self.content).any(|it| it.rooted);
        let Some(ally) = self.hero_at(to) else {
            return match tile.is_walkable() {
                true if is_rooted(self.hero) => Err(Refusal::Rooted),
                true => Ok(Checked::Step { to }),
                false => Err(obstacle(tile)),
            };
        };
        if self.heroes[ally].fall.is_some() {
            let can_share = self.hero.body.health.now() > 1;
            return if can_share { Ok(Checked::Revive { ally }) } else { Err(Refusal::TooWeak) };
        }
        if is_rooted(self.hero) || is_rooted(&self.heroes[ally]) {
            return Err(if is_rooted(self.hero) { Refusal::Rooted } else { Refusal::Occupied });
        }
        let here = self.hero.pos();
        if self.floor.is_hazard(here) || self.enemies().any(|(_, it)| it.pos().steps_to(here) == 1)
        {
            return Err(Refusal::SwapIntoHarm);
        }
        if self.content.party.courtesy {
            self.spare(&self.heroes[ally])?;
        }
        Ok(Checked::Swap { ally, to })
    }

    /// A swap takes an ally no nearer to an enemy, into the sight of none, and one step at most from
    /// where it chose to be.
    fn spare(&self, ally: &Hero) -> Result<(), Refusal> {
        let here = self.hero.pos();
        let exposes =
            |at: Pos| at.steps_to(here) < at.steps_to(ally.pos()) || !ally.field.contains(at);
        let afflicts = |coat: &Coat| {
            let status = self.content.grounds[coat.ground].status;
            status.is_some_and(|it| ally.body.status(it).is_none()) && !spares(coat.maker, ally.id)
        };
        let ground = self.floor.surface_and_cloud(here, self.content);
        match ally.post {
            _ if self.floor.found_trap_at(here).is_some() => Err(Refusal::SwapIntoHarm),
            _ if ground.iter().flatten().any(afflicts) => Err(Refusal::SwapIntoHarm),
            _ if self.enemies().any(|(_, it)| exposes(it.pos())) => Err(Refusal::SwapIntoHarm),
            Some(post) if post.steps_to(here) > 1 => Err(Refusal::Dragging),
            _ => Ok(()),
        }
    }

    /// Its first step. Each later one is checked when it comes.
    fn hurry(&self, steps: &[Dir]) -> Result<Checked, Refusal> {
        match self.content.party.stride {
            0 => Err(Refusal::NoStride),
            stride if !(1..=stride as usize).contains(&steps.len()) => Err(Refusal::Stride(stride)),
            _ if self.floor.shows_danger(&self.hero.field) => Err(Refusal::HurryInDanger),
            _ => self.move_to(self.hero.pos().step(steps[0])),
        }
    }

    fn give(&self, item: Item, to: ActorId) -> Result<Checked, Refusal> {
        let is_taker = |it: &Hero| {
            let is_beside = it.is_on(self.floor.depth) && it.pos().steps_to(self.hero.pos()) == 1;
            it.id == to && is_beside && it.stands() && self.hero.field.contains(it.pos())
        };
        let ally = self.heroes.iter().position(is_taker).ok_or(Refusal::NoAlly)?;
        if !self.hero.can_pass_on(item, self.content) {
            return Err(Refusal::Bound(item.name()));
        }
        match self.heroes[ally].inventory.room_for(item, self.content) {
            0 => Err(Refusal::AllyFull(item.name())),
            _ => Ok(Checked::Give { item, ally }),
        }
    }

    fn attack(&self, target: ActorId) -> Result<Checked, Refusal> {
        let found = self.enemies().find(|(_, monster)| monster.id == Some(target));
        let (monster, enemy) = found.ok_or(Refusal::NoTarget)?;
        self.within(enemy.pos(), self.hero.reach(self.content))?;
        Ok(Checked::Strike { monster })
    }

    fn close(&self, door: Pos) -> Result<Checked, Refusal> {
        if self.seen(door)? != Tile::OpenDoor {
            return Err(Refusal::NoDoor);
        }
        self.vacant(door)?;
        Ok(Checked::Close { door })
    }

    fn descend(&self) -> Result<Checked, Refusal> {
        if self.floor.tile(self.hero.pos()) != Tile::Stairs || self.floor.depth == FLOORS {
            return Err(Refusal::NoStairs);
        }
        match self.enemies().find(|(_, monster)| self.content.monsters[monster.species].leader) {
            Some((_, leader)) => {
                Err(Refusal::Guarded(leader.seems_to(self.hero, self.content).name()))
            }
            None => Ok(Checked::Descend),
        }
    }

    fn pick_up(&self) -> Result<Checked, Refusal> {
        let mut refusal = Refusal::NothingHere;
        let underfoot = self.floor.loot.iter().filter(|find| find.pos == self.hero.pos());
        for find in underfoot.filter(|find| find.is_for(self.hero, self.content)) {
            let inventory = &self.hero.inventory;
            refusal = match find.price.filter(|&price| price > inventory.money(self.content)) {
                Some(price) => Refusal::Price(price),
                None if inventory.room_for(find.item, self.content) > 0 => {
                    return Ok(Checked::PickUp);
                }
                None => Refusal::PackFull(find.item.name()),
            };
        }
        Err(refusal)
    }

    fn equip(&self, item: Item) -> Result<Checked, Refusal> {
        match item {
            _ if !self.content.items[item].is_gear() => {
                Err(Refusal::WrongUse { verb: "equip", item: item.name() })
            }
            _ if self.hero.inventory.is_equipped(item) => Err(Refusal::Equipped(item.name())),
            _ => Ok(Checked::Equip(item)),
        }
    }

    fn use_item(&self, item: Item, at: Option<Pos>, on: Option<&str>) -> Result<Checked, Refusal> {
        let needs = |field| Refusal::NeedsField { item: item.name(), field };
        let (row, here) = (&self.content.items[item], self.hero.pos());
        match row.usage {
            Usage::Use if row.money => Err(Refusal::WrongUse { verb: "use", item: item.name() }),
            Usage::Use if self.would_cure_nothing(item) => Err(Refusal::Unhurt),
            Usage::Use => Ok(Checked::Use { item, at: here, on: None }),
            Usage::UseAt => {
                let at = at.ok_or(needs("at"))?;
                self.aim(item, at, if row.leaps() { Tile::is_walkable } else { can_be_hit })?;
                if row.leaps() {
                    self.vacant(at)?;
                }
                Ok(Checked::Use { item, at, on: None })
            }
            Usage::UseOn => match self.carried(on.ok_or(needs("on"))?)? {
                gear if self.content.items[gear].is_gear() => {
                    Ok(Checked::Use { item, at: here, on: Some(gear) })
                }
                other => Err(Refusal::WrongUse { verb: "enchant", item: other.name() }),
            },
            _ => Err(Refusal::WrongUse { verb: "use", item: item.name() }),
        }
    }

    /// Whether an item only cures its user, who has nothing for it to cure.
    fn would_cure_nothing(&self, item: Item) -> bool {
        let (row, body) = (&self.content.items[item], &self.hero.body);
        let is_wasted = |effect: &Effect| match *effect {
            Effect::Mend(_) => body.health.now() == body.health.max(),
            Effect::Clear(status) => body.status(status).is_none(),
            _ => false,
        };
        row.is_for_its_user_alone() && row.effects().all(is_wasted)
    }

    fn throw(&self, item: Item, at: Pos) -> Result<Checked, Refusal> {
        if self.content.items[item].usage != Usage::Throw {
            return Err(Refusal::WrongUse { verb: "throw", item: item.name() });
        }
        self.aim(item, at, can_be_hit)?;
        if at == self.hero.pos() {
            return Err(Refusal::Occupied);
        }
        Ok(Checked::Throw { item, at, monster: self.floor.monster_at(at) })
    }

    fn place(&self, stack: i64) -> Result<Checked, Refusal> {
        match usize::try_from(stack) {
            Ok(1..=STACKS) if !self.hero.cards.shows_card() => Err(Refusal::EmptyTable),
            Ok(number @ 1..=STACKS) => Ok(Checked::Place { stack: number - 1 }),
            _ => Err(Refusal::NoStack(stack)),
        }
    }

    fn carried(&self, name: &str) -> Result<Item, Refusal> {
        let item = self.content.items.find(name)?;
        let carried = self.hero.inventory.bundle(item).count > 0;
        if carried { Ok(item) } else { Err(Refusal::NotCarried(item.name())) }
    }

    fn aim(&self, item: Item, at: Pos, suits: impl Fn(Tile) -> bool) -> Result<(), Refusal> {
        // Sight comes first: it also keeps absurd coordinates out of the arithmetic.
        self.perceived(at)?;
        let (row, tile) = (&self.content.items[item], self.floor.tile(at));
        if row.leaps() {
            self.seen(at)?;
        }
        self.within(at, row.range)?;
        if suits(tile) { Ok(()) } else { Err(obstacle(tile)) }
    }

    fn seen(&self, pos: Pos) -> Result<Tile, Refusal> {
        if self.hero.field.contains(pos) { Ok(self.floor.tile(pos)) } else { Err(Refusal::Unseen) }
    }

    fn within(&self, pos: Pos, steps: i32) -> Result<(), Refusal> {
        let steps =
            if self.hero.traits(self.content).any(|it| it.near_sighted) { 1 } else { steps };
        if self.hero.pos().steps_to(pos) <= steps {
            Ok(())
        } else {
            Err(Refusal::OutOfRange(steps))
        }
    }

    fn vacant(&self, pos: Pos) -> Result<(), Refusal> {
        let taken = self.floor.monster_at(pos).or(self.hero_at(pos)).is_some();
        if taken { Err(Refusal::Occupied) } else { Ok(()) }
    }

    fn hero_at(&self, pos: Pos) -> Option<usize> {
        self.heroes.iter().position(|hero| hero.is_on(self.floor.depth) && hero.pos() == pos)
    }

    fn enemies(&self) -> impl Iterator<Item = (usize, &Monster)> {
        self.floor.living().filter(|(_, monster)| self.hero.field.contains(monster.pos()))
    }
}

fn can_be_hit(tile: Tile) -> bool {
    !tile.is_opaque() || tile.is_flammable()
}

fn obstacle(tile: Tile) -> Refusal {
    Refusal::Obstacle(tile.name())
}
