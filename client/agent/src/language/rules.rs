//! A prompt that teaches one pack, made from its catalog.

use deepwarren_core::agent::words;
use deepwarren_sdk::protocol::{Catalog, Entries};

use super::commands::GRAMMAR;

const BASICS: &str = "\
The game is turn-based: most actions take one round, after which the monsters act. You see only what \
is in your sight. x grows to the east and y to the south, and a diagonal is one step. A marked cell \
is struck at the end of the next round, so step off it. Nobody can descend in sight of the floor's \
leader. Each level of experience earns a draw, and a card that you place on a stack raises that \
stack's trait: by more if it makes a run, being lower than the card that it covers and of the other colour.";

/// `goal` takes the place of the pack's own. Unless it is `whole`, it leaves out the lists of
/// monsters, items, cards, statuses, ground and traps.
pub fn rules_prompt(catalog: &Catalog, goal: Option<&str>, whole: bool) -> String {
    let goal = words::sentence(goal.unwrap_or(&catalog.phrases.goal));
    let opening = format!("You are a hero in Deepwarren, a roguelike. {}", catalog.about);
    let mut parts = vec![
        format!("{opening}\nYour goal: {goal}\n{BASICS}"),
        format!("Answer each time with one command:\n{GRAMMAR}"),
    ];
    let sections = [
        ("Rules", &catalog.topics),
        ("Classes", &catalog.classes),
        ("Abilities", &catalog.abilities),
        ("Monsters", &catalog.monsters),
        ("Marks", &catalog.marks),
        ("Items", &catalog.items),
        ("Cards", &catalog.cards),
        ("Statuses", &catalog.statuses),
        ("Ground and props", &catalog.grounds),
        ("Traps", &catalog.traps),
    ];
    let sections = sections.into_iter().take(if whole { usize::MAX } else { 3 });
    parts.extend(sections.filter(|it| !it.1.is_empty()).map(|(title, it)| section(title, it)));
    parts.join("\n\n")
}

fn section(title: &str, entries: &Entries) -> String {
    let mut entries: Vec<_> = entries.values().collect();
    entries.sort_by_key(|entry| entry.index);
    let lines = entries.into_iter().map(|entry| {
        let figures = Some(words::figures(entry)).filter(|it| !it.is_empty());
        let figures = figures.map(|it| format!(" ({it})")).unwrap_or_default();
        let line =
            format!("\n{}{figures}: {} {}", words::capital(&entry.name), entry.about, entry.sense);
        line.trim_end().to_owned()
    });
    format!("{title}:{}", lines.collect::<String>())
}
