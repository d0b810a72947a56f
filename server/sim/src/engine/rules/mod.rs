//! The one interpreter of a pack's rules, for heroes and monsters alike.
//!
//! Every rule that is tried is paid for out of a [`Budget`], so no pack can make a round
//! take long.

mod conditions;
mod effects;
mod marks;
mod pushes;
mod reactions;
mod shapes;
mod tricks;

use std::borrow::Cow;

use deepwarren_protocol::{ActorId, Event, Pos};

use super::scene::Scene;
use crate::content::items::Item;
use crate::content::labels::Text;
use crate::content::limits;
use crate::content::mechanics::{Effect, Rule, RuleList, Shape, Trigger};
use crate::content::names::Name;
use crate::world::body::Who;
pub(crate) use effects::Cause;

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
    /// How many reactions of ground and statuses are under way.
    depth: usize,
    /// Present while an action is only being previewed.
    pub dry_run: Option<Box<DryRun>>,
}

/// How the dice fall in a preview, and what has been seen to happen.
#[derive(Debug, Default)]
pub(crate) struct DryRun {
    pub rolls_high: bool,
    pub cells: Vec<Pos>,
    pub loudness: i32,
}

impl Budget {
    pub const fn of(work: u32) -> Self {
        Self { work, chain: Vec::new(), depth: 0, dry_run: None }
    }

    /// Tells a preview, if this is one, of cells that the action falls on.
    pub fn note_cells<'c>(&mut self, cells: impl IntoIterator<Item = &'c Pos>) {
        if let Some(dry_run) = &mut self.dry_run {
            dry_run.cells.extend(cells);
        }
    }

    /// Returns whether there was that much left.
    pub fn spend(&mut self, work: u32) -> bool {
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

    /// Likewise, with its attack as its power.
    pub fn attack_cast(&self, bearer: Who, at: Pos) -> Cast {
        Cast { power: self.prowess(bearer).stats().attack, ..self.cast(bearer, at) }
    }

    /// A hero's use of an item, with the power that it has in that hero's hands.
    pub fn item_cast(&self, hero: usize, item: Item, at: Pos) -> Cast {
        Cast {
            power: self.heroes[hero].power(item, self.content),
            ..self.cast(Who::Hero(hero), at)
        }
    }

    /// Runs these rules until one that is not free has applied. Returns whether one did.
    pub fn run_first(&mut self, rules: &RuleList, on: Trigger, cast: Cast) -> bool {
        rules.on(on).any(|rule| self.run(rule, cast) && !rule.free)
    }

    /// Runs all of an actor's rules for a trigger: a monster's own, or a hero's class, gear and cards,
    /// and then those of its statuses.
    #[inline]
    pub fn react(&mut self, bearer: Who, on: Trigger, at: Pos) {
        if self.content.has_rules_on(on) {
            self.run_reactions(bearer, on, at);
        }
    }

    fn run_reactions(&mut self, bearer: Who, on: Trigger, at: Pos) {
        let content = self.content;
        match bearer {
            Who::Monster(index) => {
                let row = &content.monsters[self.floor.monsters[index].species];
                self.react_by(&row.rules, on, |scene| scene.cast(bearer, at));
            }
            Who::Hero(index) => {
                if let Some(class) = self.heroes[index].class {
                    self.react_by(&content.classes[class].rules, on, |it| {
                        it.attack_cast(bearer, at)
                    });
                }
                for gear in self.heroes[index].inventory.equipped() {
                    self.react_by(&content.items[gear].rules, on, |it| {
                        it.item_cast(index, gear, at)
                    });
                }
                for (&card, nth) in content.growth.stacks.iter().zip(0..) {
                    if let power @ 1.. = self.heroes[index].cards.added_by(nth) {
                        let cast = |scene: &Self| Cast { power, ..scene.cast(bearer, at) };
                        self.react_by(&content.cards[card].rules, on, cast);
                    }
                }
                for card in self.heroes[index].cards.alive().collect::<Vec<_>>() {
                    if self
                        .react_by(&content.cards[card].rules, on, |it| it.attack_cast(bearer, at))
                    {
                        self.heroes[index]
                            .events
                            .push(Event::Triggered { card_id: card.name().into() });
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

    /// A rule does not set itself off again for the same bearer, and a chain has an end. Returns
    /// whether any applied.
    fn react_by(&mut self, rules: &RuleList, on: Trigger, cast: impl Fn(&Self) -> Cast) -> bool {
        let mut applied = false;
        for rule in rules.on(on) {
            let cast = cast(self);
            let (link, chain) = ((cast.bearer, rule.key), &mut self.budget.chain);
            if chain.len() < limits::CHAIN && !chain.contains(&link) {
                chain.push(link);
                applied |= self.run(rule, cast);
                self.budget.chain.pop();
            }
        }
        applied
    }

    /// Returns whether the rule applied.
    pub fn run(&mut self, rule: &Rule, cast: Cast) -> bool {
        let applies = self.budget.spend(1)
            && self.can_act(cast.bearer, rule.on)
            && self.body(cast.bearer).cooldowns.allow(rule)
            && self.holds(&rule.conditions, cast)
            && !self.is_too_far_to_aim(rule, cast);
        let cells = if applies { self.cells(&rule.shape, cast) } else { return false };
        let falls_on_cells = rule.falls_on_cells();
        let seen = if falls_on_cells { self.seen_by(cast, &cells) } else { Cow::from(&cells) };
        if !self.budget.spend(cells.len() as u32) || seen.is_empty() || self.is_cornered(rule, cast)
        {
            return false;
        }
        if falls_on_cells {
            self.budget.note_cells(&*seen);
        }
        if let Some(Text(text)) = &rule.says {
            self.tell(cast.bearer, |actor| Event::Narrated { actor, text: text.clone() });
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
        match (cast.bearer, rule.mark) {
            (Who::Hero(_), _) => {}
            _ if !self.is_up(cast.bearer) => {}
            (Who::Monster(index), Some(mark)) => self.wind_up(index, mark, cells),
            (Who::Monster(index), None) => {
                if rule.effects.iter().any(|it| matches!(it, Effect::Shuffle)) {
                    self.shuffle(index);
                }
            }
        }
        true
    }

    /// Whether a monster's rule would apply, its rest aside. It rolls no dice.
    pub fn would_apply(&mut self, rule: &Rule, cast: Cast) -> bool {
        self.holds(&rule.conditions, cast)
            && !self.is_too_far_to_aim(rule, cast)
            && !self.is_cornered(rule, cast)
            && (matches!(rule.shape, Shape::Scatter(_))
                || !self.cells(&rule.shape, cast).is_empty())
    }

    /// A hero's aim is checked with its action.
    fn is_too_far_to_aim(&self, rule: &Rule, Cast { bearer, at, .. }: Cast) -> bool {
        rule.on == Trigger::Turn
            && rule.falls_on_cells()
            && !matches!(rule.shape, Shape::Own)
            && self.pos(bearer).steps_to(at) > 1
            && self.has_trait(bearer, |it| it.near_sighted)
    }

    /// Only dying can set off a rule of one who is down or dead.
    fn can_act(&self, bearer: Who, on: Trigger) -> bool {
        on == Trigger::Die || self.is_up(bearer)
    }
}
