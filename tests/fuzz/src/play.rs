//! Players who come, go and act at random. What a host takes for granted is asserted.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use deepwarren_protocol::{Action, ActorId, Dir, ServerMessage, View};
use deepwarren_sim::{Delivery, Dungeon, Input, SIM_VERSION};
use rand::rngs::SmallRng;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};

const STEPS: usize = 30;

/// Plays on for a while. The same `data` gives the same play.
pub fn play(dungeon: &mut Dungeon, data: &[u8]) {
    let mut hasher = DefaultHasher::new();
    data.hash(&mut hasher);
    let rng = &mut SmallRng::seed_from_u64(hasher.finish());
    let items: Vec<_> = dungeon.pack().catalog().items.keys().cloned().collect();
    let classes: Vec<_> = dungeon.pack().catalog().classes.keys().cloned().collect();
    let mut views = BTreeMap::new();
    for step in 0..STEPS {
        let hero = dungeon.heroes().map(|(id, _)| id).choose(rng);
        let deliveries = match (hero, rng.random_range(0..40)) {
            _ if dungeon.is_over() => return,
            (None, _) | (_, 0..3) => {
                let class = classes.choose(rng).expect("every pack has one");
                dungeon.apply(Input::JoinAs(format!("hero {step}"), class.clone()))
            }
            (Some(hero), 3) => Ok(dungeon.apply(Input::Abandon(hero)).expect("a hero can give up")),
            (Some(hero), 4) => Ok(dungeon.apply(Input::GoAway(hero)).expect("a hero can go away")),
            (Some(hero), 5..8) => dungeon.apply(Input::ComeBack(hero)),
            (_, 8) => dungeon.apply(Input::Upgrade),
            (Some(hero), _) => {
                let briefing = || dungeon.briefing(hero).into_iter().find_map(view_in);
                let Some(view) = views.remove(&hero).or_else(briefing) else { continue };
                let mut actions = std::iter::repeat_with(|| any_action(rng, &view, &items)).take(8);
                let allowed = actions.find(|action| dungeon.check(hero, action).is_ok());
                Ok(perform(dungeon, hero, allowed.unwrap_or(Action::Wait)))
            }
        };
        for delivery in deliveries.unwrap_or_default() {
            views.extend(view_in(delivery.message).map(|view| (delivery.to, view)));
        }
        dungeon.fingerprint_for(SIM_VERSION);
    }
}

/// Does what a host does with an action: one that passes the check must then apply.
pub fn perform(dungeon: &mut Dungeon, hero: ActorId, action: Action) -> Vec<Delivery> {
    let is_back = !dungeon.is_away(hero) || dungeon.apply(Input::ComeBack(hero)).is_ok();
    if !is_back || dungeon.check(hero, &action).is_err() {
        return Vec::new();
    }
    let input = if action.is_free() {
        Input::Free(hero, action)
    } else {
        Input::Round(vec![(hero, action)])
    };
    dungeon.apply(input).expect("it was checked")
}

fn view_in(message: ServerMessage) -> Option<View> {
    if let ServerMessage::View(view) = message { Some(view) } else { None }
}

fn any_action(rng: &mut SmallRng, view: &View, items: &[String]) -> Action {
    let dir = Dir::ALL[rng.random_range(0..8)];
    let other = view.actors.choose(rng).unwrap_or(&view.you);
    let at = other.pos().offset(rng.random_range(-2..=2), rng.random_range(-2..=2));
    let [item, gear] = [(); 2].map(|()| items[rng.random_range(0..items.len())].clone().into());
    match rng.random_range(0..23) {
        0 => Action::Descend,
        1 => Action::Close { dir },
        2 => Action::PickUp,
        3 => Action::Drop { item },
        4 => Action::Equip { item },
        5 => Action::Draw,
        6 => Action::Place { stack: rng.random_range(1..=6) },
        7 | 8 => Action::Use { item, at: Some(at), on: Some(gear) },
        9..12 => Action::Throw { item, at },
        12 | 13 => Action::Attack { target: other.id },
        14 => Action::Give { item, to: other.id },
        15 => Action::Hurry { steps: vec![dir; rng.random_range(0..5)] },
        16 | 17 => Action::Ability { slot: rng.random_range(1..=4), at: Some(at), dir: None },
        18 => Action::Hood,
        19 => Action::CallOut { at },
        20 => Action::Choose { card: rng.random_range(1..=3) },
        _ => Action::Move { dir },
    }
}
