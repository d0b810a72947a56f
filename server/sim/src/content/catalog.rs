//! Makes a pack's rule book, so that no client needs a copy of a name or a rule.

use deepwarren_protocol::{self as wire, Catalog, Entries, Entry, Stats, Usage};

use super::classes::ClassRow;
use super::grounds::Layer;
use super::ids::Rows;
use super::items::ItemRow;
use super::labels::{ById, Label, Labels, Text};
use super::level_types::{LevelType, RoomType};
use super::limits::NAME_CHARS;
use super::mechanics::RuleList;
use super::monsters::MonsterRow;
use super::{Content, gist};

/// The id of the one class of a pack whose heroes are all alike.
pub(super) const CLASS: &str = "hero";

pub(super) fn compile(content: &Content, labels: &Labels, hash: &str) -> Catalog {
    let rules_of =
        |rules: &RuleList| rules.iter().map(|rule| gist::of_rule(rule, content)).collect();
    let mut catalog = Catalog::default();
    (catalog.pack, catalog.pack_hash) = (labels.name.0.to_owned(), hash.to_owned());
    catalog.about.clone_from(&labels.about.0);
    catalog.phrases = phrases(labels);
    catalog.sounds = labels.sounds.iter().map(|(cue, it)| (cue.clone(), it.0.clone())).collect();
    catalog.rung_of = labels.rung_of.map(|it| it.0.to_owned());
    let rungs = labels.rungs.iter().zip(1..).map(|((id, rung), number)| {
        let name = name_or_id(rung.name.as_ref(), id);
        wire::Rung::new(format!("{}-{number}", catalog.base()), name, rung.about.0.clone())
    });
    catalog.rungs = rungs.collect();
    catalog.stride = content.party.stride as usize;
    let actions = [
        ("hood", content.light.is_some()),
        ("call_out", content.noise.is_some()),
        ("choose", content.growth.choose),
    ];
    catalog.actions = actions.iter().filter(|it| it.1).map(|it| it.0.to_owned()).collect();
    catalog.noise = content.noise.as_ref().map(gist::of_noise).unwrap_or_default();
    catalog.topics = entries(labels.topics.iter().map(|(id, label)| (id.as_str(), Some(label))));
    catalog.classes = section(&content.classes, &labels.classes, |row, entry| {
        class(row, content, entry);
        entry.traits = gist::of_traits(&row.traits);
        entry.rules = rules_of(&row.rules);
    });
    if catalog.classes.is_empty() {
        let mut entry = labelled(CLASS, &labels.hero);
        class(&ClassRow::default(), content, &mut entry);
        catalog.classes.insert(CLASS.to_owned(), entry);
    }
    catalog.abilities = section(&content.abilities, &labels.abilities, |row, entry| {
        (entry.aim, entry.range, entry.rest) = (Some(row.aim), row.range, row.rest);
        entry.rules = rules_of(&row.rules);
    });
    catalog.monsters = section(&content.monsters, &labels.monsters, |row, entry| {
        monster(row, entry);
        entry.traits = gist::of_traits(&row.traits);
        entry.rules = rules_of(&row.rules);
    });
    catalog.items = section(&content.items, &labels.items, |row, entry| {
        entry.traits = gist::of_traits(&row.traits);
        item(row, content, entry);
        entry.rules = rules_of(&row.rules);
    });
    catalog.cards = section(&content.cards, &labels.cards, |row, entry| {
        (entry.raises, entry.rules) = (row.raises, rules_of(&row.rules));
        (entry.face, entry.traits) = (row.face, gist::of_traits(&row.traits));
    });
    catalog.statuses = section(&content.statuses, &labels.statuses, |row, entry| {
        (entry.rounds, entry.rules) = (row.rounds(), rules_of(&row.rules));
        (entry.traits, entry.meets) = (gist::of_traits(&row.traits), gist::of_meets(&row.meets));
        entry.immune = row.traits.immune.iter().map(|it| it.name().to_owned()).collect();
    });
    catalog.grounds = section(&content.grounds, &labels.grounds, |row, entry| {
        (entry.rounds, entry.hazard) = (row.rounds, row.shown_as());
        (entry.cloud, entry.prop) = (row.layer == Layer::Cloud, row.layer == Layer::Prop);
        entry.status = row.status.map(|it| it.name().to_owned());
        entry.element = row.element.map(|it| <&str>::from(it).to_owned());
        (entry.traits, entry.meets) = (gist::of_ground(row), gist::of_meets(&row.meets));
        entry.rules = rules_of(&row.rules);
    });
    for (id, entry) in &mut catalog.grounds {
        let ground = content.grounds.ids()[entry.index];
        let trap = content.traps.rows().find(|trap| trap.lays.name() == id);
        entry.fades = gist::of_fading(&content.grounds[ground], trap.map(|it| it.power));
    }
    catalog.traps = section(&content.traps, &labels.traps, |_, _| {});
    catalog.marks = section(&content.marks, &labels.marks, |row, it| it.hazard = Some(row.hazard));
    catalog.missiles = section(&content.missiles, &labels.missiles, |_, _| {});
    catalog.levels = entries(LevelType::ALL.iter().map(|it| (it.name(), labels.levels.get(it))));
    let room_types = RoomType::ALL.iter().map(|it| (it.name(), labels.rooms.get(it)));
    let places = content.places.ids().iter().map(|it| (it.name(), labels.places.get(it.name())));
    catalog.rooms = entries(room_types.chain(places));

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
    entry.name = name_or_id(label.name.as_ref(), id);
    entry.article = label.article.clone().unwrap_or_default().0;
    entry.about.clone_from(&label.about.0);
    entry.warning.clone_from(&label.warning.0);
    entry.landing.clone_from(&label.landing.0);
    (entry.points, entry.boss) = (label.points, label.boss);
    entry.sense.clone_from(&label.sense.0);
    (entry.sound, entry.music) = (label.sound.0.clone(), label.music.0.clone());
    entry.look = label.look.unwrap_or_default().0.to_owned();
    entry
}

fn name_or_id(name: Option<&Text<NAME_CHARS>>, id: &str) -> String {
    name.map_or_else(|| id.replace(['_', '-'], " "), |it| it.0.clone())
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
    entry.money = row.money;
    entry.traits.extend((row.dodge != 0).then(|| ("dodge".to_owned(), row.dodge)));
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
    let paragraphs = |given: &[Text<_>]| given.iter().map(|it| it.0.clone()).collect();
    (phrases.prologue, phrases.epilogue) =
        (paragraphs(&given.prologue), paragraphs(&given.epilogue));
    phrases
}
