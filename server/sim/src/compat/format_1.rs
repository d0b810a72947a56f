//! The first checkpoint format, in which the rules were inside and each status had a field.
//!
//! It is written too, byte for byte as the first release did, since that is what the closing hashes
//! of its journals are of. What has not changed shape is shared with today's format.

use std::collections::BTreeMap;
use std::sync::Arc;

use deepwarren_protocol::{ActorId, Event, Grid, Outcome, Pos};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Rules;
use crate::content::Content;
use crate::content::ids::{Id, Rows};
use crate::content::items::Item;
use crate::content::level_types::LevelType;
use crate::content::mechanics::{Mark, Rule};
use crate::content::monsters::Species;
use crate::content::pack::Pack;
use crate::dungeon::report::PartyNews;
use crate::dungeon::setup::Setup;
use crate::dungeon::{CheckpointError, Dungeon};
use crate::mapgen::seed::Seed;
use crate::terrain::tile::Tile;
use crate::world::body::{Affliction, Body, Cooldowns};
use crate::world::cards::Cards;
use crate::world::coats::Coat;
use crate::world::dice::Dice;
use crate::world::find::Find;
use crate::world::floor::Floor;
use crate::world::hero::{Fall, Hero};
use crate::world::inventory::Inventory;
use crate::world::ledger::Ledger;
use crate::world::memory::Memory;
use crate::world::monster::{Mind, Monster, Windup};
use crate::world::stats::{Health, Prowess};
use crate::world::stored::{self, count, small};

#[derive(Serialize, Deserialize)]
pub(super) struct DungeonState {
    setup: SetupState,
    floors: BTreeMap<u32, FloorState>,
    heroes: Vec<HeroState>,
    ledger: LedgerState,
    #[serde(deserialize_with = "count")]
    joined: u32,
    party_news: PartyNews,
    outcome: Option<Outcome>,
}

#[derive(Serialize, Deserialize)]
struct SetupState {
    name: String,
    seed_text: String,
    seed: Seed,
    /// Read beforehand, since the rest needs its ids.
    #[serde(skip_deserializing)]
    rules: Rules,
    max_rounds: Option<u64>,
    items: Vec<Item>,
}

#[derive(Serialize, Deserialize)]
struct LedgerState {
    #[serde(deserialize_with = "count")]
    ids_given: u32,
    experience: u32,
    crown_taken: bool,
}

#[derive(Serialize, Deserialize)]
struct FloorState {
    depth: u32,
    level: LevelType,
    #[serde(with = "stored::glyph_rows")]
    tiles: Grid<Tile>,
    starts: Vec<Pos>,
    custom: bool,
    monsters: Vec<MonsterState>,
    loot: Vec<Find>,
    fires: Vec<(Pos, Fire)>,
    #[serde(deserialize_with = "count")]
    rounds: u32,
}

#[derive(Serialize, Deserialize)]
struct Fire {
    flame: Flame,
    #[serde(deserialize_with = "small")]
    vigour: i32,
}

#[derive(Serialize, Deserialize)]
struct Flame {
    #[serde(deserialize_with = "small")]
    rounds: i32,
    #[serde(deserialize_with = "small")]
    damage: i32,
    lit_by: Option<ActorId>,
}

#[derive(Serialize, Deserialize)]
struct BodyState {
    pos: Pos,
    health: Health,
    #[serde(deserialize_with = "small")]
    shield: i32,
    burning: Option<Flame>,
    dice: Dice,
}

#[derive(Serialize, Deserialize)]
struct MonsterState {
    species: Species,
    id: Option<ActorId>,
    body: BodyState,
    prowess: Prowess,
    experience: u32,
    born_at: Pos,
    mind: Mind,
    dazed: bool,
    windup: Option<WindupState>,
    /// Rounds until it can use its special move again.
    #[serde(deserialize_with = "small")]
    rest: u32,
    /// Rounds until it can back off again.
    #[serde(deserialize_with = "small")]
    winded: u32,
    /// How often a scout has blown its horn, or the king has called guards.
    #[serde(deserialize_with = "small")]
    calls: u32,
    enraged: bool,
}

#[derive(Serialize, Deserialize)]
struct WindupState {
    hazard: Id<Mark>,
    cells: Vec<Pos>,
}

#[derive(Serialize, Deserialize)]
struct HeroState {
    id: ActorId,
    name: String,
    body: BodyState,
    depth: u32,
    on_map: bool,
    away: Option<u32>,
    fall: Option<Fall>,
    arriving: bool,
    #[serde(deserialize_with = "count")]
    rounds: u64,
    #[serde(deserialize_with = "count")]
    kills: u32,
    pack: Inventory,
    cards: Cards,
    memory: Memory,
    events: Vec<Event>,
}

/// Makes a `$to` with the listed fields of `$from`, and then the given ones.
macro_rules! convert {
    ($from:ident => $to:ident { $($same:ident),* ; $($field:ident: $value:expr),* $(,)? }) => {
        $to { $($same: $from.$same,)* $($field: $value),* }
    };
}

pub(super) fn write(dungeon: &Dungeon, rules: Rules) -> DungeonState {
    let (content, dungeon) = (dungeon.content(), dungeon.clone());
    let (setup, ledger) = (dungeon.setup, dungeon.ledger);
    let floor = |(depth, floor): (u32, Box<Floor>)| (depth, write_floor(*floor, content));
    let hero = |hero: Hero| {
        convert!(hero => HeroState {
            id, name, depth, on_map, away, fall, arriving, rounds, kills, cards, memory, events;
            body: write_body(hero.body, content), pack: hero.inventory,
        })
    };
    convert!(dungeon => DungeonState {
        joined, party_news, outcome;
        setup: convert!(setup => SetupState { name, seed_text, seed, max_rounds, items; rules: rules }),
        floors: dungeon.floors.into_iter().map(floor).collect(),
        heroes: dungeon.heroes.into_iter().map(hero).collect(),
        ledger: convert!(ledger => LedgerState { ids_given, experience; crown_taken: ledger.won }),
    })
}

pub(super) fn read(json: Value, usual: &Arc<Pack>) -> Result<Dungeon, CheckpointError> {
    let pack = Rules::deserialize(&json["setup"]["rules"])?.pack();
    let pack = if pack == *usual { Arc::clone(usual) } else { pack };
    let state: DungeonState = pack.directory.in_scope(|| serde_json::from_value(json))?;
    let (content, setup, ledger) = (&pack.content, state.setup, state.ledger);
    let floor = |(depth, floor)| (depth, Box::new(read_floor(floor, content)));
    let hero = |hero: HeroState| {
        convert!(hero => Hero {
            id, name, depth, on_map, away, fall, arriving, rounds, kills, cards, memory, events;
            body: read_body(hero.body, content), inventory: hero.pack,
            field: Default::default(), owed: Default::default(), merit: Default::default(), post: None,
            class: None, signals: Default::default(),
        })
    };
    let dungeon = convert!(state => Dungeon {
        joined, party_news, outcome;
        setup: convert!(setup => Setup {
            name, seed_text, seed, max_rounds, items; pack: pack.clone(), sight: content.sight,
            cards: Vec::new(),
        }),
        floors: state.floors.into_iter().map(floor).collect(),
        heroes: state.heroes.into_iter().map(hero).collect(),
        spares: Vec::new(),
        visits: Vec::new(),
        ledger: convert!(ledger => Ledger {
            ids_given, experience; won: ledger.crown_taken, players: Vec::new(), legacy: true,
        }),
    });
    dungeon.rebuilt(&pack)
}

fn write_floor(floor: Floor, content: &Content) -> FloorState {
    let fire = |(pos, Coat { rounds, power, maker, vigour, .. })| {
        (pos, Fire { flame: Flame { rounds, damage: power, lit_by: maker }, vigour })
    };
    convert!(floor => FloorState {
        depth, level, tiles, starts, custom, loot, rounds;
        monsters: floor.monsters.into_iter().map(|it| write_monster(it, content)).collect(),
        fires: floor.coats.iter().map(|(pos, &coat)| fire((pos, coat))).collect(),
    })
}

fn read_floor(floor: FloorState, content: &Content) -> Floor {
    let ground = row(&content.grounds, "fire");
    let coat = |(pos, Fire { flame: Flame { rounds, damage, lit_by }, vigour })| {
        (pos, Coat { rounds, vigour, ..Coat::new(ground, damage, lit_by, content) })
    };
    convert!(floor => Floor {
        depth, level, tiles, starts, custom, loot, rounds;
        monsters: floor.monsters.into_iter().map(|it| read_monster(it, content)).collect(),
        coats: floor.fires.into_iter().map(coat).collect(),
        opacity: Default::default(), occupied: Default::default(),
        clouds: Default::default(), ambient: Vec::new(), lighting: None,
        traps: BTreeMap::new(), places: Vec::new(),
    })
}

/// The rules of a monster that its `rest`, `winded` and `calls` were counting for.
fn counted_rules(species: Species, content: &Content) -> [Option<&Rule>; 3] {
    let rules = &content.monsters[species].rules;
    let special = ["shield", "bomb", "whirl", "call"].into_iter().find_map(|it| rules.named(it));
    [special, rules.named("back_off"), rules.named("run").or(rules.named("call"))]
}

/// A scout's run is counted as it starts, and its call was counted as that ended.
fn calls_to_come(mind: Mind, counted: &Rule) -> u32 {
    u32::from(counted.id.0 == "run" && matches!(mind, Mind::Fleeing { .. }))
}

fn write_monster(monster: Monster, content: &Content) -> MonsterState {
    let [special, back_off, counted] = counted_rules(monster.species, content);
    let (timers, mind) = (&monster.body.cooldowns, monster.mind);
    let rest = |rule: Option<&Rule>| rule.and_then(|it| timers.rests.get(&it.timer).copied());
    let calls = counted.map(|it| timers.uses_of(it).saturating_sub(calls_to_come(mind, it)));
    convert!(monster => MonsterState {
        species, id, prowess, experience, born_at, mind, dazed;
        windup: monster.windup.map(|Windup { mark, cells }| WindupState { hazard: mark, cells }),
        rest: rest(special).unwrap_or(0),
        winded: rest(back_off).unwrap_or(0),
        calls: calls.unwrap_or(0),
        enraged: monster.body.status(row(&content.statuses, "enraged")).is_some(),
        body: write_body(monster.body, content),
    })
}

fn read_monster(monster: MonsterState, content: &Content) -> Monster {
    let [special, back_off, counted] = counted_rules(monster.species, content);
    let mut body = read_body(monster.body, content);
    let rests = [(special, monster.rest), (back_off, monster.winded)].into_iter();
    body.cooldowns.rests.extend(rests.filter_map(|(rule, rest)| Some((rule?.timer, rest))));
    body.cooldowns.rests.retain(|_, rounds| *rounds > 0);
    let uses = counted.map(|it| (it.key, monster.calls + calls_to_come(monster.mind, it)));
    body.cooldowns.uses.extend(uses.filter(|&(_, uses)| uses > 0));
    if monster.enraged {
        body.afflict(lasting("enraged", 0, content));
    }
    convert!(monster => Monster {
        species, id, prowess, experience, born_at, mind, dazed;
        windup: monster.windup.map(|WindupState { hazard, cells }| Windup { mark: hazard, cells }),
        body: body,
        companions: 0,
        heard: 0,
        is_personal: false,
        facing: None,
        booty: None,
    })
}

fn write_body(body: Body, content: &Content) -> BodyState {
    let flame = |it: Affliction| Flame { rounds: it.rounds, damage: it.power, lit_by: it.maker };
    let (shield, burning) = (body.shield(content), body.status(row(&content.statuses, "burning")));
    convert!(body => BodyState { pos, health, dice; shield: shield, burning: burning.map(flame) })
}

fn read_body(state: BodyState, content: &Content) -> Body {
    let mut body = convert!(state => Body { pos, health, dice; statuses: Vec::new(), cooldowns: Cooldowns::default() });
    if let Some(Flame { rounds, damage, lit_by }) = state.burning {
        body.afflict(Affliction { rounds, maker: lit_by, ..lasting("burning", damage, content) });
    }
    if state.shield > 0 {
        body.afflict(lasting("shielded", state.shield, content));
    }
    body
}

fn lasting(status: &str, power: i32, content: &Content) -> Affliction {
    Affliction { status: row(&content.statuses, status), rounds: 0, power, maker: None }
}

fn row<R>(rows: &Rows<R>, id: &str) -> Id<R> {
    rows.find(id).expect("rules can change only the numbers of classic")
}
