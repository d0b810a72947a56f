//! The numbered actions: each names a slot and a target, and no kind of item or ability.

mod aim;
mod legal;

use std::fmt;
use std::ops::Range;
use std::sync::LazyLock;

use deepwarren_sdk::protocol::{Action, Aim, Dir, Usage};

use crate::knowledge::{ABILITIES, ALLIES, FOES, ITEMS, Knowledge, SHOWN, SIGNS, STACKS};

const WAYS: usize = Dir::ALL.len();
const TARGETS: usize = WAYS + FOES + ALLIES + SIGNS;
/// The first number of each kind, and then of all that use an ability or an item.
const PLACES: usize = 2 * WAYS + 5;
const ATTACKS: usize = PLACES + SHOWN * STACKS;
const PLAIN: usize = ATTACKS + 2 * FOES + SIGNS;
const PER_ABILITY: usize = 1 + TARGETS;
const UNAIMED_PER_ITEM: usize = 4 + ALLIES;
const PER_ITEM: usize = UNAIMED_PER_ITEM + TARGETS;
/// How many actions there are.
pub const ACTIONS: usize = PLAIN + ABILITIES * PER_ABILITY + ITEMS * PER_ITEM;

/// Each number is a row of a table, or a slot, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Act {
    Move(Dir),
    Wait,
    Descend,
    PickUp,
    Hood,
    Draw,
    Close(Dir),
    Place { card: usize, stack: usize },
    Attack(usize),
    CallOut(Target),
    Ability(usize, Option<Target>),
    Item(usize, Verb),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Target {
    Way(Dir),
    Foe(usize),
    Ally(usize),
    Sign(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Verb {
    /// Or equip.
    Use,
    Drop,
    /// On the equipped gear of that usage.
    On(Usage),
    Give(usize),
    At(Target),
}

static ACTS: LazyLock<Vec<Act>> = LazyLock::new(|| {
    let (foes, signs) = ((0..FOES).map(Target::Foe), (0..SIGNS).map(Target::Sign));
    let targets = Dir::ALL.into_iter().map(Target::Way).chain(foes.clone());
    let targets = targets.chain((0..ALLIES).map(Target::Ally)).chain(signs.clone());
    let mut acts = Dir::ALL.map(Act::Move).to_vec();
    acts.extend([Act::Wait, Act::Descend, Act::PickUp, Act::Hood, Act::Draw]);
    acts.extend(Dir::ALL.map(Act::Close));
    for card in 0..SHOWN {
        acts.extend((0..STACKS).map(|stack| Act::Place { card, stack }));
    }
    acts.extend((0..FOES).map(Act::Attack).chain(foes.chain(signs).map(Act::CallOut)));
    for slot in 0..ABILITIES {
        let aims = [None].into_iter().chain(targets.clone().map(Some));
        acts.extend(aims.map(|aim| Act::Ability(slot, aim)));
    }
    for slot in 0..ITEMS {
        let plain = [Verb::Use, Verb::Drop, Verb::On(Usage::Wield), Verb::On(Usage::Wear)];
        let verbs = plain.into_iter().chain((0..ALLIES).map(Verb::Give));
        acts.extend(verbs.chain(targets.clone().map(Verb::At)).map(|it| Act::Item(slot, it)));
    }
    acts
});

/// The name of each action, by its number.
pub fn action_names() -> Vec<String> {
    ACTS.iter().map(Act::to_string).collect()
}

/// What to send for one action of an agent.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Play {
    /// The card to `choose` first. Choosing is no action of its own, or an agent could do it for ever.
    pub card: Option<i64>,
    /// The protocol's action.
    pub action: Action,
}

impl Play {
    /// The protocol's actions, in order.
    pub fn actions(self) -> impl Iterator<Item = Action> {
        self.card.map(|card| Action::Choose { card }).into_iter().chain([self.action])
    }
}

impl From<Action> for Play {
    fn from(action: Action) -> Self {
        Self { card: None, action }
    }
}

impl Knowledge {
    /// Sets the legal actions in a mask that is all false.
    pub(crate) fn write_mask<T: From<bool>>(&self, mask: &mut [T]) {
        let acts = &**ACTS;
        let mut offer = |numbers: Range<usize>| {
            for (legal, &act) in mask[numbers.clone()].iter_mut().zip(&acts[numbers]) {
                *legal = self.allows(act).into();
            }
        };
        // Most actions name an empty row or slot, and those are not even asked about.
        let [foes, allies, signs] = self.count_targets();
        let rows = |first: usize, count: usize| first..first + count;
        let targets = |first: usize| {
            let (ally, sign) = (first + WAYS + FOES, first + WAYS + FOES + ALLIES);
            [rows(first, WAYS + foes), rows(ally, allies), rows(sign, signs)]
        };
        offer(0..PLACES);
        offer(rows(PLACES, if self.sheet.cards.top.is_some() { SHOWN * STACKS } else { 0 }));
        offer(rows(ATTACKS, foes));
        offer(rows(ATTACKS + FOES, foes));
        offer(rows(ATTACKS + 2 * FOES, signs));
        for (slot, ability) in self.sheet.abilities.iter().take(ABILITIES).enumerate() {
            let first = PLAIN + slot * PER_ABILITY;
            offer(rows(first, 1));
            if ability.ready_in == 0 && ability.aim != Aim::Own {
                targets(first + 1).into_iter().for_each(&mut offer);
            }
        }
        for (slot, item) in self.sheet.items.iter().take(ITEMS).enumerate() {
            let first = PLAIN + ABILITIES * PER_ABILITY + slot * PER_ITEM;
            offer(rows(first, UNAIMED_PER_ITEM - ALLIES + allies));
            if matches!(item.usage, Usage::Throw | Usage::UseAt) {
                targets(first + UNAIMED_PER_ITEM).into_iter().for_each(&mut offer);
            }
        }
    }

    /// None if the mask rules it out.
    pub(crate) fn play(&self, number: usize) -> Option<Play> {
        let act = *ACTS.get(number).filter(|&&act| self.allows(act))?;
        let action = match act {
            Act::Move(dir) => Action::Move { dir },
            Act::Wait => Action::Wait,
            Act::Descend => Action::Descend,
            Act::PickUp => Action::PickUp,
            Act::Hood => Action::Hood,
            Act::Draw => Action::Draw,
            Act::Close(dir) => Action::Close { dir },
            Act::Place { card, stack } => {
                let action = Action::Place { stack: stack as i64 + 1 };
                return Some(Play { card: (card > 0).then_some(card as i64 + 1), action });
            }
            Act::Attack(nth) => Action::Attack { target: self.foe(nth)?.id },
            Act::CallOut(target) => Action::CallOut { at: self.cell_of(target)? },
            Act::Ability(slot, target) => {
                let at = target.and_then(|it| self.ability_aim(slot, it, i32::MAX));
                Action::Ability { slot: slot as i64 + 1, at, dir: None }
            }
            Act::Item(slot, verb) => self.item_action(slot, verb)?,
        };
        Some(action.into())
    }

    fn item_action(&self, slot: usize, verb: Verb) -> Option<Action> {
        let (item, usage) = (self.sheet.items[slot].kind.clone(), self.sheet.items[slot].usage);
        Some(match verb {
            Verb::Use if usage == Usage::Use => Action::Use { item, at: None, on: None },
            Verb::Use => Action::Equip { item },
            Verb::Drop => Action::Drop { item },
            Verb::On(gear) => {
                Action::Use { item, at: None, on: Some(self.gear(gear)?.kind.clone()) }
            }
            Verb::Give(nth) => Action::Give { item, to: self.ally(nth)?.id },
            Verb::At(target) => match self.item_aim(slot, target, i32::MAX)? {
                at if usage == Usage::Throw => Action::Throw { item, at },
                at => Action::Use { item, at: Some(at), on: None },
            },
        })
    }
}

impl fmt::Display for Act {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Move(dir) => write!(f, "move {}", Target::Way(dir)),
            Self::Wait => write!(f, "wait"),
            Self::Descend => write!(f, "descend"),
            Self::PickUp => write!(f, "pick_up"),
            Self::Hood => write!(f, "hood"),
            Self::Draw => write!(f, "draw"),
            Self::Close(dir) => write!(f, "close {}", Target::Way(dir)),
            Self::Place { card, stack } => write!(f, "place card_{card} stack_{stack}"),
            Self::Attack(nth) => write!(f, "attack {}", Target::Foe(nth)),
            Self::CallOut(target) => write!(f, "call_out {target}"),
            Self::Ability(slot, None) => write!(f, "ability_{slot}"),
            Self::Ability(slot, Some(target)) => write!(f, "ability_{slot} {target}"),
            Self::Item(slot, Verb::Use) => write!(f, "item_{slot}"),
            Self::Item(slot, Verb::Drop) => write!(f, "drop item_{slot}"),
            Self::Item(slot, Verb::On(Usage::Wield)) => write!(f, "item_{slot} weapon"),
            Self::Item(slot, Verb::On(_)) => write!(f, "item_{slot} armour"),
            Self::Item(slot, Verb::Give(nth)) => {
                write!(f, "give item_{slot} {}", Target::Ally(nth))
            }
            Self::Item(slot, Verb::At(target)) => write!(f, "item_{slot} {target}"),
        }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Way(dir) => f.write_str(&format!("{dir:?}").to_lowercase()),
            Self::Foe(nth) => write!(f, "foe_{nth}"),
            Self::Ally(nth) => write!(f, "ally_{nth}"),
            Self::Sign(nth) => write!(f, "sign_{nth}"),
        }
    }
}
