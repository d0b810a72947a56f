//! The English for the protocol's names. A kind that is new to this client reads as its own name.

use deepwarren_sdk::protocol::{
    Action, Actor, Card, Carried, Dir, HazardKind, MonsterState, Status, Suit, Trait, View,
};

/// A kind of monster or item.
pub fn noun(kind: &str) -> String {
    match kind {
        "king" => "Goblin King".to_owned(),
        "blink_scroll" => "scroll of blinking".to_owned(),
        "enchant_scroll" => "scroll of enchanting".to_owned(),
        _ => kind.replace('_', " "),
    }
}

/// `an axe`, `mail armour` or `3 knives`.
pub fn counted(kind: &str, count: u32) -> String {
    let noun = noun(kind);
    match (count, kind) {
        (_, "crown" | "king") => format!("the {noun}"),
        _ if kind.ends_with("armour") || kind == "fire" => noun,
        (1, _) if noun.starts_with(['a', 'e', 'i', 'o', 'u']) => format!("an {noun}"),
        (1, _) => format!("a {noun}"),
        (_, "knife") => format!("{count} knives"),
        _ if noun.contains(" of ") => format!("{count} {}", noun.replacen(" of ", "s of ", 1)),
        _ => format!("{count} {noun}s"),
    }
}

pub fn capital(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A message from the server, as a sentence.
pub fn sentence(text: &str) -> String {
    capital(text) + if text.ends_with(['.', '!', '?']) { "" } else { "." }
}

/// `Ada, Bo and Cy`.
pub fn listed(names: &[&str]) -> String {
    match names {
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        _ => names.concat(),
    }
}

/// `Dagger +1`.
pub fn item_title(item: &Carried) -> String {
    let name = capital(&noun(&item.kind));
    if item.enchantment > 0 { format!("{name} +{}", item.enchantment) } else { name }
}

pub fn actor_title(actor: &Actor) -> String {
    actor.name.clone().unwrap_or_else(|| capital(&noun(&actor.kind)))
}

pub fn level(kind: &str) -> String {
    match kind {
        "normal" => "stone halls".to_owned(),
        "flooded" => "flooded cisterns".to_owned(),
        "overgrown" => "overgrown halls".to_owned(),
        "found" => "old caves".to_owned(),
        "abandoned" => "abandoned halls".to_owned(),
        "overworld" => "open air".to_owned(),
        _ => noun(kind),
    }
}

/// Also the name of its badge.
pub fn state(state: MonsterState) -> Option<&'static str> {
    match state {
        MonsterState::Asleep => Some("asleep"),
        MonsterState::Wandering => Some("wandering"),
        MonsterState::Hunting => Some("hunting"),
        MonsterState::Fleeing => Some("fleeing"),
        _ => None,
    }
}

pub fn status(status: Status) -> Option<&'static str> {
    match status {
        Status::Away => Some("away"),
        Status::Downed => Some("down"),
        Status::Fallen => Some("fallen"),
        _ => None,
    }
}

/// Also the name of its sprite.
pub fn hazard(kind: HazardKind) -> &'static str {
    match kind {
        HazardKind::Fire => "fire",
        HazardKind::Smash => "smash",
        HazardKind::Charge => "charge",
        HazardKind::Bomb => "bomb",
        HazardKind::CaveIn => "cave_in",
        _ => "blow",
    }
}

/// Also the name of its icon.
pub fn raised(raises: Trait) -> &'static str {
    match raises {
        Trait::Attack => "attack",
        Trait::Defense => "defense",
        Trait::Dodge => "dodge",
        Trait::Crit => "crit",
        Trait::Healing => "healing",
        Trait::Throwing => "throwing",
        _ => "power",
    }
}

/// `+2` or `+5%`.
pub fn gain(raises: Trait, amount: i32) -> String {
    let is_percent = matches!(raises, Trait::Dodge | Trait::Crit | Trait::Healing);
    format!("{amount:+}{}", if is_percent { "%" } else { "" })
}

/// Also the name of its icon.
pub fn suit(suit: Suit) -> &'static str {
    match suit {
        Suit::Clubs => "clubs",
        Suit::Diamonds => "diamonds",
        Suit::Hearts => "hearts",
        Suit::Spades => "spades",
    }
}

pub fn rank(card: Card) -> String {
    match card.rank {
        1 => "Ace".to_owned(),
        11 => "Jack".to_owned(),
        12 => "Queen".to_owned(),
        13 => "King".to_owned(),
        number => number.to_string(),
    }
}

fn direction(dir: Dir) -> &'static str {
    ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"]
        [dir as usize]
}

/// What follows "You will".
pub fn intent(action: &Action, view: &View) -> String {
    let attack = |enemy: &Actor| format!("attack the {}", noun(&enemy.kind));
    match action {
        Action::Move { dir } => match view.actor_at(view.you.pos().step(*dir)) {
            None => format!("step {}", direction(*dir)),
            Some(enemy) if !enemy.is_hero() => attack(enemy),
            Some(ally) if ally.status == Status::Downed => format!("revive {}", actor_title(ally)),
            Some(ally) => format!("swap with {}", actor_title(ally)),
        },
        Action::Attack { target } => {
            view.enemies().find(|enemy| enemy.id == *target).map_or("attack".to_owned(), attack)
        }
        Action::Wait => "wait".to_owned(),
        Action::Descend => "go down the stairs".to_owned(),
        Action::Close { .. } => "close the door".to_owned(),
        Action::PickUp => "pick up what lies here".to_owned(),
        Action::Drop { item } => format!("drop the {}", noun(item)),
        Action::Equip { item } => format!("equip the {}", noun(item)),
        Action::Use { item, .. } => format!("use {}", counted(item, 1)),
        Action::Throw { item, .. } => format!("throw {}", counted(item, 1)),
        _ => "act".to_owned(),
    }
}
