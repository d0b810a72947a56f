//! The one interpreter of a pack's rules, for heroes and monsters alike.
//!
//! Every rule that is tried is paid for out of a [`Budget`], so no pack can make a round
//! take long.

mod conditions;
mod effects;
mod marks;
mod shapes;

use deepwarren_protocol::{ActorId, Pos};

use super::scene::Scene;
use crate::content::items::Item;
use crate::content::limits;
use crate::content::mechanics::{Rule, RuleList, Trigger};
use crate::content::names::Name;
use crate::world::body::Who;

/// One use of a rule.
#[derive(Clone, Copy)]
pub(crate) struct Cast {
    /// Whose rule it is.
    pub bearer: Who,
    /// The hero whose doing it is, if any. Its allies are spared, and it is credited with kills.
    pub maker: Option<ActorId>,
    /// The target's cell.
    pub at: Pos,
    /// What `"power"` stands for.
    pub power: i32,
    /// The gear that an item is used on.
    pub gear: Option<Item>,
}

/// What rules may still do.
#[derive(Debug)]
pub(crate) struct Budget {
    work: u32,
    /// The reactions that are under way, each with its bearer, the first cause first.
    chain: Vec<(Who, Name)>,
}

impl Budget {
    pub const fn of(work: u32) -> Self {
        Self { work, chain: Vec::new() }
    }

    /// Returns whether there was that much left.
    fn spend(&mut self, work: u32) -> bool {
        self.work = self.work.saturating_sub(work);
        self.work > 0
    }
}

impl<'a> Scene<'a> {
    /// An actor's own doing. A monster's power is its attack.
    pub fn cast(&self, bearer: Who, at: Pos) -> Cast {
        let (maker, power) = match bearer {
            Who::Hero(index) => (Some(self.heroes[index].id), 0),
            Who::Monster(index) => (None, self.floor.monsters[index].prowess.stats().attack),
        };
        Cast { bearer, maker, at, power, gear: None }
    }

    /// Runs the first of these rules that applies. Returns whether one did.
    pub fn run_first(&mut self, rules: &RuleList, on: Trigger, cast: Cast) -> bool {
        rules.on(on).any(|rule| self.run(rule, cast))
    }

    /// Runs all of an actor's rules for a trigger: a monster's own, or a hero's gear and cards, and
    /// then those of its statuses.
    pub fn react(&mut self, bearer: Who, on: Trigger, target: Who) {
        let (content, at) = (self.content, self.pos(target));
        match bearer {
            Who::Monster(index) => {
                let row = &content.monsters[self.floor.monsters[index].species];
                self.react_by(&row.rules, on, |scene| scene.cast(bearer, at));
            }
            Who::Hero(index) => {
                for gear in self.heroes[index].inventory.equipped() {
                    self.react_by(&content.items[gear].rules, on, |scene| Cast {
                        power: scene.heroes[index].power(gear, content),
                        ..scene.cast(bearer, at)
                    });
                }
                for (&card, nth) in content.growth.stacks.iter().zip(0..) {
                    if let power @ 1.. = self.heroes[index].cards.added_by(nth) {
                        let cast = |scene: &Self| Cast { power, ..scene.cast(bearer, at) };
                        self.react_by(&content.cards[card].rules, on, cast);
                    }
                }
            }
        }
        if self.body(bearer).statuses.is_empty() {
            return;
        }
        for status in self.body(bearer).statuses.clone() {
            self.react_by(&content.statuses[status.status].rules, on, |scene| Cast {
                maker: status.maker,
                power: status.power,
                ..scene.cast(bearer, at)
            });
        }
    }

    /// A rule does not set itself off again for the same bearer, and a chain has an end.
    fn react_by(&mut self, rules: &RuleList, on: Trigger, cast: impl Fn(&Self) -> Cast) {
        for rule in rules.on(on) {
            let cast = cast(self);
            let (link, chain) = ((cast.bearer, rule.key), &mut self.budget.chain);
            if chain.len() < limits::CHAIN && !chain.contains(&link) {
                chain.push(link);
                self.run(rule, cast);
                self.budget.chain.pop();
            }
        }
    }

    /// Returns whether the rule applied.
    pub fn run(&mut self, rule: &Rule, cast: Cast) -> bool {
        let applies = self.budget.spend(1)
            && self.can_act(cast.bearer, rule.on)
            && self.body(cast.bearer).cooldowns.allow(rule)
            && self.holds(&rule.conditions, cast);
        let cells = if applies { self.cells(&rule.shape, cast) } else { return false };
        let seen =
            if rule.falls_on_cells() { self.seen_by(cast.bearer, &cells) } else { cells.clone() };
        if !self.budget.spend(cells.len() as u32) || seen.is_empty() || self.is_cornered(rule, cast)
        {
            return false;
        }
        if let Some(missile) = rule.missile {
            self.shoot(cast.bearer, missile.name(), cast.at);
        }
        let source = effects::Source {
            id: rule.owner.0,
            on: rule.on,
            uses: self.body(cast.bearer).cooldowns.uses_of(rule),
        };
        self.apply_all(&rule.effects, &seen, cast, source);
        self.body_mut(cast.bearer).cooldowns.start(rule);
        if let (Some(mark), Who::Monster(index)) = (rule.mark, cast.bearer)
            && self.is_up(cast.bearer)
        {
            self.wind_up(index, mark, cells);
        }
        true
    }

    /// Only dying can set off a rule of one who is down or dead.
    fn can_act(&self, bearer: Who, on: Trigger) -> bool {
        on == Trigger::Die || self.is_up(bearer)
    }
}
