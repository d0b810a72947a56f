//! The English for the protocol's names. A kind that the catalog lacks reads as its own id.

use std::borrow::Cow;

use deepwarren_sdk::protocol::{
    Action, Actor, Card, Carried, Catalog, Dir, Entries, Entry, Hazard, MonsterState, Status, Suit,
    Trait, View,
};

/// The row with that id, or a stand-in that is named for it.
pub fn entry<'a>(section: &'a Entries, id: &str) -> Cow<'a, Entry> {
    section.get(id).map_or_else(|| Cow::Owned(stand_in(id)), Cow::Borrowed)
}

/// The name of the row with that id, with a capital.
pub fn title(section: &Entries, id: &str) -> String {
    capital(&entry(section, id).name)
}

fn stand_in(id: &str) -> Entry {
    let mut entry = Entry::default();
    entry.name = id.replace('_', " ");
    (entry.article, entry.plural) = (article(id).to_owned(), format!("{}s", entry.name));
    entry
}

/// For a noun that the catalog gives no article.
pub fn article(noun: &str) -> &'static str {
    if noun.to_lowercase().starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" }
}

/// `the goblin`, but `Mother Tallow`.
pub fn the(entry: &Entry) -> String {
    let is_proper = entry.article.is_empty() && entry.name.starts_with(char::is_uppercase);
    if is_proper { entry.name.clone() } else { format!("the {}", entry.name) }
}

pub fn is_boss(catalog: &Catalog, actor: &Actor) -> bool {
    catalog.monsters.get(&*actor.kind).is_some_and(|it| it.boss)
}

/// The row that an echo's `what` names.
pub fn perceived<'a>(catalog: &'a Catalog, id: &str) -> Option<&'a Entry> {
    let sections = [&catalog.monsters, &catalog.traps, &catalog.items, &catalog.grounds];
    sections.into_iter().find_map(|section| section.get(id))
}

/// `a card` or `3 rounds`.
pub fn quantity(noun: &str, count: u32) -> String {
    stand_in(noun).counted(count)
}

/// `4-6`, or `5` where there is no spread.
pub fn span(least: i32, most: i32) -> String {
    if least == most { most.to_string() } else { format!("{least}-{most}") }
}

/// `10 seconds` or `2 minutes`.
pub fn seconds(millis: u64) -> String {
    match millis {
        1000 => "1 second".to_owned(),
        60_000 => "1 minute".to_owned(),
        1.. if millis.is_multiple_of(60_000) => format!("{} minutes", millis / 60_000),
        _ => format!("{} seconds", millis as f64 / 1000.0),
    }
}

/// A pack's missile, or else a thrown item.
pub fn missile<'a>(catalog: &'a Catalog, kind: &str) -> Cow<'a, Entry> {
    catalog.missiles.get(kind).map_or_else(|| entry(&catalog.items, kind), Cow::Borrowed)
}

/// The ground or mark on a cell.
pub fn hazard<'a>(catalog: &'a Catalog, hazard: &Hazard) -> Option<&'a Entry> {
    let id = hazard.id.as_deref().unwrap_or(hazard.kind.name());
    let rows = [&catalog.grounds, &catalog.marks].into_iter().filter_map(|it| it.get(id));
    let rows = rows.filter(|row| hazard.id.is_some() || row.hazard == Some(hazard.kind));
    rows.min_by_key(|row| row.hazard != Some(hazard.kind))
}

/// What did harm, to follow a verb: `by a goblin`, `by fire` or `while poisoned`.
pub fn cause(catalog: &Catalog, id: &str) -> String {
    let counted = [&catalog.monsters, &catalog.items, &catalog.grounds];
    if let Some(ability) = catalog.abilities.get(id) {
        return format!("by {}", capital(&ability.name));
    }
    let thing = counted.into_iter().find_map(|section| section.get(id));
    match (thing, catalog.statuses.get(id), catalog.cards.get(id)) {
        (Some(thing), ..) => format!("by {}", thing.counted(1)),
        (_, Some(status), _) => format!("while {}", status.name),
        (.., Some(card)) => format!("by the {} card", card.name),
        _ => format!("by {}", stand_in(id).counted(1)),
    }
}

/// The names of an actor's statuses, bar those that have a badge.
pub fn statuses(catalog: &Catalog, actor: &Actor) -> String {
    let names = actor.statuses.iter().map(|id| entry(&catalog.statuses, id).name.clone());
    names.collect::<Vec<_>>().join(", ")
}

/// What the pack says of one of its general rules, if anything.
pub fn topic<'a>(catalog: &'a Catalog, id: &str) -> &'a str {
    catalog.topics.get(id).map_or("", |topic| &topic.about)
}

/// The rule that a playing card carries.
pub fn rule_of(catalog: &Catalog, card: Card) -> Option<&Entry> {
    catalog.cards.values().find(|rule| rule.face == Some(card))
}

/// The numbers of a row: `range 6, rests 4 rounds`.
pub fn figures(entry: &Entry) -> String {
    let stats = entry.stats.unwrap_or_default();
    let all = [
        ("health ", entry.health, ""),
        ("attack ", stats.attack, ""),
        ("defense ", stats.defense, ""),
        ("dodge ", stats.dodge, "%"),
        ("crit ", stats.crit, "%"),
        ("range ", entry.range, ""),
        ("rests ", entry.rest, if entry.rest == 1 { " round" } else { " rounds" }),
    ];
    let given = all.iter().filter(|(_, number, _)| *number > 0);
    given.map(|(name, number, unit)| format!("{name}{number}{unit}")).collect::<Vec<_>>().join(", ")
}

/// The item that wins the run.
pub fn prize(catalog: &Catalog) -> Option<(&str, &Entry)> {
    catalog.items.iter().find(|(_, item)| item.wins).map(|(id, item)| (id.as_str(), item))
}

/// A page of the server's, from its front page.
pub fn page(path: &str, query: &[(&str, &str)]) -> String {
    format!(
        "{path}?{}",
        form_urlencoded::Serializer::new(String::new()).extend_pairs(query).finish()
    )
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
pub fn item_title(catalog: &Catalog, item: &Carried) -> String {
    let name = title(&catalog.items, &item.kind);
    if item.enchantment > 0 { format!("{name} +{}", item.enchantment) } else { name }
}

pub fn actor_title(catalog: &Catalog, actor: &Actor) -> String {
    actor.name.clone().unwrap_or_else(|| title(&catalog.monsters, &actor.kind))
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

/// A stack tells only which trait it raises, so one that several cards could be is named for that.
pub fn stack(catalog: &Catalog, raises: Trait) -> &str {
    let mut cards = catalog.cards.values().filter(|card| card.raises == Some(raises));
    match (cards.next(), cards.next()) {
        (Some(card), None) => &card.name,
        _ => raised(raises),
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

/// `Ace of spades`.
pub fn card(card: Card) -> String {
    format!("{} of {}", rank(card), suit(card.suit))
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

pub fn direction(dir: Dir) -> &'static str {
    ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"]
        [dir as usize]
}

/// What follows "You will".
pub fn intent(catalog: &Catalog, action: &Action, view: &View) -> String {
    let attack = |enemy: &Actor| format!("attack {}", the(&entry(&catalog.monsters, &enemy.kind)));
    match action {
        Action::Move { dir } => match view.actor_at(view.you.pos().step(*dir)) {
            None => {
                let ahead = view.grounds.iter().filter(|it| it.pos() == view.you.pos().step(*dir));
                match ahead.filter_map(|it| catalog.grounds.get(&*it.kind)).find(|it| it.prop) {
                    Some(prop) => format!("use {}", the(prop)),
                    None => format!("step {}", direction(*dir)),
                }
            }
            Some(enemy) if !enemy.is_hero() => attack(enemy),
            Some(ally) if ally.status == Status::Downed => {
                format!("revive {}", actor_title(catalog, ally))
            }
            Some(ally) => format!("swap with {}", actor_title(catalog, ally)),
        },
        Action::Attack { target } => {
            view.enemies().find(|enemy| enemy.id == *target).map_or("attack".to_owned(), attack)
        }
        Action::Ability { slot, .. } => {
            let class = view.you.class.as_deref().and_then(|id| catalog.classes.get(id));
            let id = class.and_then(|it| it.abilities.get(usize::try_from(slot - 1).ok()?));
            let name = id.map(|id| title(&catalog.abilities, id));
            format!("use {}", name.as_deref().unwrap_or("an ability"))
        }
        Action::Wait => "wait".to_owned(),
        Action::Descend => "go down the stairs".to_owned(),
        Action::Close { .. } => "close the door".to_owned(),
        Action::PickUp => "pick up what lies here".to_owned(),
        Action::Drop { item } => format!("drop the {}", entry(&catalog.items, item).name),
        Action::Equip { item } => format!("equip the {}", entry(&catalog.items, item).name),
        Action::Use { item, .. } => format!("use {}", entry(&catalog.items, item).counted(1)),
        Action::Throw { item, .. } => format!("throw {}", entry(&catalog.items, item).counted(1)),
        Action::Give { item, to } => {
            let taker = view.allies().find(|ally| ally.id == *to);
            let taker = taker.map_or("an ally".to_owned(), |it| actor_title(catalog, it));
            format!("give {taker} {}", entry(&catalog.items, item).counted(1))
        }
        Action::Hurry { steps } => match steps.first() {
            Some(&dir) => format!("hurry {}", direction(dir)),
            None => "wait".to_owned(),
        },
        _ => "act".to_owned(),
    }
}
