//! A catalog, indexed for the look-ups that every step makes.

use std::sync::{Arc, OnceLock};

use deepwarren_core::agent::Looks;
use deepwarren_sdk::protocol::{Card, Catalog, Entries, Entry, Legend, Rule, TileInfo};
use rustc_hash::FxHashMap;

/// The id of a row that the catalog lacks, or that comes after all those that a byte can number.
pub const OTHER: u8 = 253;

/// What a row of the catalog means for the actions that are legal.
#[derive(Clone, Copy, Debug, Default)]
pub struct Row {
    /// Its place in its section, from 1.
    pub id: u8,
    pub traits: Traits,
    pub is_flame: bool,
    pub is_cloud: bool,
    /// A prop that a move into uses.
    pub has_use: bool,
    pub afflicts: bool,
    pub leaps: bool,
    pub digs: bool,
    pub takes_flame: bool,
    /// An item that only mends its user, or clears its statuses.
    pub only_cures: bool,
    pub is_money: bool,
    pub wins: bool,
    pub is_boss: bool,
}

/// What a class, an item, a card or a status keeps its bearer from doing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Traits {
    pub rooted: bool,
    pub near_sighted: bool,
    pub flameless: bool,
}

impl Traits {
    pub fn with(self, other: Self) -> Self {
        Self {
            rooted: self.rooted | other.rooted,
            near_sighted: self.near_sighted | other.near_sighted,
            flameless: self.flameless | other.flameless,
        }
    }
}

#[derive(Debug)]
pub struct Section(FxHashMap<String, Row>);

impl Section {
    fn new(entries: &Entries) -> Self {
        Self(entries.iter().map(|(id, entry)| (id.clone(), Row::new(entry))).collect())
    }

    pub fn row(&self, kind: &str) -> Row {
        self.0.get(kind).copied().unwrap_or(Row { id: OTHER, ..Row::default() })
    }

    pub fn id(&self, kind: &str) -> u8 {
        self.row(kind).id
    }
}

impl Row {
    fn new(entry: &Entry) -> Self {
        let has = |name| entry.has(name).is_some();
        let cures = |rule: &Rule| {
            matches!(&*rule.shape, "self" | "target")
                && rule.does.iter().all(|it| it == "mend" || it == "clear")
        };
        let mut uses = entry.rules.iter().filter(|rule| rule.on == "use").peekable();
        Self {
            id: u8::try_from(entry.index + 1).map_or(OTHER, |id| id.min(OTHER)),
            traits: Traits {
                rooted: has("rooted"),
                near_sighted: has("near_sighted"),
                flameless: has("lamp_out") || has("cold_lamp"),
            },
            is_flame: has("burns"),
            is_cloud: entry.cloud,
            has_use: entry.prop && !entry.rules.is_empty(),
            afflicts: entry.status.is_some(),
            leaps: entry.does("leap"),
            digs: entry.does("dig"),
            takes_flame: entry.does("take_flame"),
            only_cures: uses.peek().is_some() && uses.all(cures),
            is_money: entry.money,
            wins: entry.wins,
            is_boss: entry.boss,
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Tile {
    pub is_walkable: bool,
    /// Whether a missile or an ability can be aimed at it.
    pub can_be_hit: bool,
}

/// One pack's rules, as its catalog and the server's legend tell them.
pub struct Book {
    /// The pack's rule book.
    pub catalog: Arc<Catalog>,
    pub(crate) legend: Legend,
    pub(crate) classes: Section,
    pub(crate) abilities: Section,
    pub(crate) monsters: Section,
    pub(crate) items: Section,
    pub(crate) cards: Section,
    pub(crate) statuses: Section,
    pub(crate) grounds: Section,
    pub(crate) has_lamps: bool,
    pub(crate) has_call_outs: bool,
    tiles: [Tile; 256],
    card_rules: [u8; 64],
    looks: OnceLock<Looks>,
}

impl Book {
    /// Indexes a catalog.
    pub fn new(catalog: Arc<Catalog>, legend: Legend) -> Self {
        let tile = |info: &TileInfo| Tile {
            is_walkable: info.walkable,
            can_be_hit: !info.opaque || info.flammable,
        };
        let allows = |action| catalog.actions.iter().any(|it| it == action);
        let mut card_rules = [0; 64];
        for entry in catalog.cards.values() {
            entry.face.into_iter().for_each(|it| card_rules[place_of(it)] = Row::new(entry).id);
        }
        Self {
            classes: Section::new(&catalog.classes),
            abilities: Section::new(&catalog.abilities),
            monsters: Section::new(&catalog.monsters),
            items: Section::new(&catalog.items),
            cards: Section::new(&catalog.cards),
            statuses: Section::new(&catalog.statuses),
            grounds: Section::new(&catalog.grounds),
            has_lamps: allows("hood"),
            has_call_outs: allows("call_out"),
            tiles: std::array::from_fn(|glyph| {
                legend.get(&char::from(glyph as u8)).map(tile).unwrap_or_default()
            }),
            card_rules,
            looks: OnceLock::new(),
            catalog,
            legend,
        }
    }

    /// The ids of the classes, in the pack's order.
    pub fn class_ids(&self) -> Vec<String> {
        let mut classes: Vec<_> = self.catalog.classes.iter().collect();
        classes.sort_by_key(|(_, entry)| entry.index);
        classes.into_iter().map(|(id, _)| id.clone()).collect()
    }

    pub(crate) fn tile(&self, glyph: u8) -> Tile {
        self.tiles[usize::from(glyph)]
    }

    /// The id of the rule that a playing card carries, or 0.
    pub(crate) fn rule_of(&self, card: Card) -> u8 {
        self.card_rules[place_of(card)]
    }

    pub(crate) fn looks(&self) -> &Looks {
        self.looks.get_or_init(|| Looks::new(&self.catalog))
    }
}

fn place_of(card: Card) -> usize {
    card.suit as usize * 16 + usize::from(card.rank % 16)
}
