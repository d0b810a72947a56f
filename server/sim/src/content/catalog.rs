//! Makes a pack's rule book, so that no client needs a copy of a name or a rule.

use deepwarren_protocol::{self as wire, Catalog, Entries, Entry, Stats, Usage};

use super::Content;
use super::classes::ClassRow;
use super::grounds::Layer;
use super::ids::Rows;
use super::items::ItemRow;
use super::labels::{ById, Label, Labels, Text};
use super::level_types::{LevelType, RoomType};
use super::mechanics::{Effect, Rule, RuleList};
use super::monsters::MonsterRow;

/// The id of the one class of a pack whose heroes are all alike.
pub(super) const CLASS: &str = "hero";

pub(super) fn compile(content: &Content, labels: &Labels, hash: &str) -> Catalog {
    let gist = |rules: &RuleList| rules.iter().map(|rule| gist_of(rule, content)).collect();
    let mut catalog = Catalog::default();
    (catalog.pack, catalog.pack_hash) = (labels.name.0.to_owned(), hash.to_owned());
    catalog.about.clone_from(&labels.about.0);
    catalog.phrases = phrases(labels);
    catalog.stride = content.party.stride as usize;
    let actions = [
        ("hood", content.light.is_some()),
        ("call_out", content.noise.is_some()),
        ("choose", content.growth.choose),
    ];
    catalog.actions = actions.iter().filter(|it| it.1).map(|it| it.0.to_owned()).collect();
    catalog.topics = entries(labels.topics.iter().map(|(id, label)| (id.as_str(), Some(label))));
    catalog.classes = section(&content.classes, &labels.classes, |row, entry| {
        class(row, content, entry);
        entry.rules = gist(&row.rules);
    });
    if catalog.classes.is_empty() {
        let mut entry = labelled(CLASS, &labels.hero);
        class(&ClassRow::default(), content, &mut entry);
        catalog.classes.insert(CLASS.to_owned(), entry);
    }
    catalog.abilities = section(&content.abilities, &labels.abilities, |row, entry| {
        (entry.aim, entry.range, entry.rest) = (Some(row.aim), row.range, row.rest);
        entry.rules = gist(&row.rules);
    });
    catalog.monsters = section(&content.monsters, &labels.monsters, |row, entry| {
        monster(row, entry);
        entry.rules = gist(&row.rules);
    });
    catalog.items = section(&content.items, &labels.items, |row, entry| {
        item(row, content, entry);
        entry.rules = gist(&row.rules);
    });
    catalog.cards = section(&content.cards, &labels.cards, |row, entry| {
        (entry.raises, entry.rules) = (row.raises, gist(&row.rules));
        entry.face = row.face;
    });
    catalog.statuses = section(&content.statuses, &labels.statuses, |row, entry| {
        (entry.rounds, entry.rules) = (row.lingers.map_or(0, |it| it.0 + 1), gist(&row.rules));
    });
    catalog.grounds = section(&content.grounds, &labels.grounds, |row, entry| {
        (entry.rounds, entry.hazard) = (row.rounds, row.shown_as());
        entry.cloud = row.layer == Layer::Cloud;
    });
    catalog.marks = section(&content.marks, &labels.marks, |row, it| it.hazard = Some(row.hazard));
    catalog.missiles = section(&content.missiles, &labels.missiles, |_, _| {});
    catalog.levels = entries(LevelType::ALL.iter().map(|it| (it.name(), labels.levels.get(it))));
    catalog.rooms = entries(RoomType::ALL.iter().map(|it| (it.name(), labels.rooms.get(it))));

    for (entries, labels) in [
        (&mut catalog.monsters, &labels.monsters),
        (&mut catalog.items, &labels.items),
        (&mut catalog.missiles, &labels.missiles),
    ] {
        entries.iter_mut().for_each(|(id, entry)| make_countable(entry, id, &labels[id]));
    }
    catalog
}

fn section<R>(rows: &Rows<R>, labels: &ById, fill: impl Fn(&R, &mut Entry)) -> Entries {
    let mut all = entries(rows.ids().iter().map(|id| (id.name(), labels.get(id.name()))));
    all.values_mut().for_each(|entry| fill(&rows[rows.ids()[entry.index]], entry));
    all
}

fn entries<'a>(labels: impl Iterator<Item = (&'a str, Option<&'a Label>)>) -> Entries {
    let numbered = |(index, (id, label)): (usize, (&str, Option<&Label>))| {
        let mut entry = labelled(id, label.unwrap_or(&Label::default()));
        entry.index = index;
        (id.to_owned(), entry)
    };
    labels.enumerate().map(numbered).collect()
}

fn labelled(id: &str, label: &Label) -> Entry {
    let mut entry = Entry::default();
    entry.name = label.name.clone().map_or_else(|| id.replace(['_', '-'], " "), |it| it.0);
    entry.article = label.article.clone().unwrap_or_default().0;
    entry.about.clone_from(&label.about.0);
    entry.warning.clone_from(&label.warning.0);
    entry.landing.clone_from(&label.landing.0);
    entry.points = label.points;
    entry.sense.clone_from(&label.sense.0);
    entry.look = label.look.unwrap_or_default().0.to_owned();
    entry
}

/// For what is drawn and counted.
fn make_countable(entry: &mut Entry, id: &str, label: &Label) {
    let name = &entry.name;
    let article =
        if name.to_lowercase().starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" };
    entry.article = label.article.clone().map_or_else(|| article.to_owned(), |it| it.0);
    entry.plural = label.plural.clone().map_or_else(|| format!("{name}s"), |it| it.0);
    entry.look = label.look.map_or(id, |it| it.0).to_owned();
    entry.sprite.clone_from(&label.sprite);
}

fn class(row: &ClassRow, Content { hero, .. }: &Content, entry: &mut Entry) {
    let [attack, defense, dodge] =
        [hero.attack + row.attack, hero.defense + row.defense, hero.dodge + row.dodge];
    entry.health = hero.health;
    entry.stats = Some(Stats::new(attack.max(1), defense.max(0), dodge.clamp(0, 50), hero.crit));
    entry.abilities = row.abilities.iter().map(|it| it.name().to_owned()).collect();
    entry.kit = row.weapon.iter().map(|it| it.name().to_owned()).collect();
}

fn monster(row: &MonsterRow, entry: &mut Entry) {
    (entry.health, entry.experience) = (row.health, row.experience);
    entry.stats = Some(Stats::new(row.attack, row.defense, row.dodge, row.crit));
    (entry.leader, entry.swims, entry.loner) = (row.leader, row.swims, row.loner);
}

fn item(row: &ItemRow, content: &Content, entry: &mut Entry) {
    let power = row.power.on(1, 0);
    entry.power = row.shown_power(power, power, &content.gear);
    entry.about = row.describe(entry.power);
    (entry.usage, entry.range) = (Some(row.usage), row.range);
    entry.reach = if row.usage == Usage::Wield { row.reach } else { 0 };
    (entry.lands, entry.wins, entry.slot) = (row.lands, row.wins, row.slot);
}

fn gist_of(rule: &Rule, content: &Content) -> wire::Rule {
    let later = rule.mark.iter().flat_map(|&mark| &content.marks[mark].effects);
    let (effects, needs) = (rule.effects.iter().chain(later), &rule.conditions);
    let mut gist = wire::Rule::default();
    gist.id = rule.id.0.to_owned();
    (gist.on, gist.shape) = (<&str>::from(rule.on).into(), <&str>::from(&rule.shape).into());
    gist.does = effects.clone().map(|effect| effect.name().to_owned()).collect();
    (gist.beyond, gist.within) = (needs.beyond.map_or(0, |it| it.0), needs.within.map(|it| it.0));
    gist.exposed = needs.exposed == Some(true);
    if let Some(strike) = Effect::first_strike(effects) {
        (gist.percent, gist.mob, gist.ambush) = (strike.percent, strike.mob, strike.ambush);
    }
    (gist.mark, gist.rest) = (rule.mark.map(|mark| mark.name().to_owned()), rule.rest);
    gist
}

fn phrases(Labels { phrases: given, .. }: &Labels) -> wire::Phrases {
    fn or<const CHARS: usize>(Text(given): &Text<CHARS>, usual: &str) -> String {
        if given.is_empty() { usual.to_owned() } else { given.clone() }
    }
    let mut phrases = wire::Phrases::default();
    phrases.goal = or(&given.goal, "Go down, and take the prize");
    phrases.victory = or(&given.victory, "The prize is yours.");
    phrases.won = or(&given.won, "Won");
    phrases.alarm = or(&given.alarm, "raises the alarm!");
    phrases.summoned = or(&given.summoned, "answers the call.");
    phrases.enraged = or(&given.enraged, "flies into a rage!");
    phrases
}
