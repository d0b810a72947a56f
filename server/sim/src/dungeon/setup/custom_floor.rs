//! A floor that a practice request has drawn, with all that it puts there.

use deepwarren_protocol::{
    Grid, MonsterState, Placed, Pos, Practice, PracticeMonster, Rect, limits,
};

use super::error::{SetupError, within};
use crate::content::grounds::Layer;
use crate::content::level_types::LevelType;
use crate::content::{Content, limits as pack_limits};
use crate::mapgen::population::Birth;
use crate::terrain::tile::Tile;
use crate::world::body::Affliction;
use crate::world::coats::Coat;
use crate::world::find::Find;
use crate::world::floor::{Floor, LaidTrap};
use crate::world::light::Lighting;
use crate::world::monster::Monster;
use crate::world::stats::{Health, Prowess};

const START_GLYPH: char = '@';
const LIT_GLYPH: char = '*';
/// The most cells of ground, and again of loot and of traps.
const MAX_PLACED: i128 = 1000;
/// That of the ground and statuses that a map starts with.
const POWER: i32 = 5;

pub(super) fn build(
    rows: &[String],
    request: &Practice,
    depth: u32,
    level: Option<LevelType>,
    content: &Content,
) -> Result<Floor, SetupError> {
    let (tiles, starts) = read_map(rows)?;
    let births = births(&request.monsters, &tiles, &starts, content)?;
    let level = level.unwrap_or(LevelType::Normal);
    let mut floor = Floor::new(depth, level, tiles, starts, births, content);
    floor.custom = true;
    for listed in &request.monsters {
        let index = floor.monster_at(Pos::new(listed.x, listed.y)).expect("it was born there");
        adjust(&mut floor.monsters[index], listed, content)?;
    }
    within("the length of `ground`", request.ground.len(), 0..=MAX_PLACED)?;
    request.ground.iter().try_for_each(|it| lay_ground(&mut floor, it, content))?;
    within("the length of `loot`", request.loot.len(), 0..=MAX_PLACED)?;
    request.loot.iter().try_for_each(|it| lay_loot(&mut floor, it, content))?;
    within("the length of `traps`", request.traps.len(), 0..=MAX_PLACED)?;
    request.traps.iter().try_for_each(|it| lay_trap(&mut floor, it, content))?;
    floor.ambient = ambient(request.light.as_deref(), floor.tiles.bounds(), content)?;
    floor.lighting = Lighting::of(&floor, content);
    Ok(floor)
}

fn births(
    monsters: &[PracticeMonster],
    tiles: &Grid<Tile>,
    starts: &[Pos],
    content: &Content,
) -> Result<Vec<Birth>, SetupError> {
    within("the length of `monsters`", monsters.len(), 0..=limits::MAP_MONSTERS as i128)?;
    let (kinds, mut births) = (&content.monsters, Vec::<Birth>::new());
    for listed in monsters {
        let species =
            (kinds.find(&listed.kind)).map_err(|cause| SetupError::Name("monsters", cause))?;
        let pos = Pos::new(listed.x, listed.y);
        let problem = match tiles.get(pos) {
            None => "is off the map",
            Some(&tile) if tile.is_opaque() || !kinds[species].can_enter(tile) => {
                "cannot be on that tile"
            }
            _ if starts.contains(&pos) => "is where a hero starts",
            _ if births.iter().any(|birth| birth.pos == pos) => "shares its cell with another",
            _ if listed.state.is_some_and(|state| !state.is_unaware()) => {
                "must start asleep or wandering"
            }
            _ => {
                let asleep = listed.state == Some(MonsterState::Asleep);
                births.push(Birth { species, pos, asleep });
                continue;
            }
        };
        return Err(SetupError::Monster { kind: species.name(), pos, problem });
    }
    Ok(births)
}

fn adjust(
    monster: &mut Monster,
    listed: &PracticeMonster,
    content: &Content,
) -> Result<(), SetupError> {
    let (most, body) = (pack_limits::POWER.into(), &mut monster.body);
    let max = listed.max_health.unwrap_or(body.health.max().max(listed.health.unwrap_or(0)));
    within("a monster's `health`", listed.health.unwrap_or(1), 1..=most)?;
    within("a monster's `max_health`", max, listed.health.unwrap_or(1).into()..=most)?;
    body.health = Health::full(max);
    body.health.lose(max - listed.health.unwrap_or(max));
    if let Some(stats) = listed.stats {
        within("a monster's `attack`", stats.attack, 1..=most)?;
        within("a monster's `defense`", stats.defense, 0..=most)?;
        within("a monster's `dodge`", stats.dodge, 0..=50)?;
        within("a monster's `crit`", stats.crit, 0..=100)?;
        monster.prowess = Prowess::new(stats.attack, stats.defense, stats.dodge, stats.crit);
    }
    for name in &listed.statuses {
        let status = content.statuses.find(name).map_err(|it| SetupError::Name("statuses", it))?;
        let rounds = content.statuses[status].rounds();
        body.afflict(Affliction { status, rounds, power: POWER, maker: None });
    }
    Ok(())
}

fn lay_ground(floor: &mut Floor, placed: &Placed, content: &Content) -> Result<(), SetupError> {
    let ground = content.grounds.find(&placed.kind).map_err(|it| SetupError::Name("ground", it))?;
    let (row, pos) = (&content.grounds[ground], Pos::new(placed.x, placed.y));
    let is_too_wet = floor.tile(pos).is_wet() && row.layer != Layer::Cloud && !row.floats;
    let is_taken = floor.starts.contains(&pos)
        || floor.monster_at(pos).is_some()
        || floor.clouds.get(pos).is_some();
    let problem = match () {
        () if floor.layer(row.layer).get(pos).is_some() => "shares its cell with another",
        () if !floor.tile(pos).is_standable() || is_too_wet => "cannot be on that tile",
        () if row.layer == Layer::Prop && is_taken => "needs a cell of its own",
        () if placed.count.or(placed.price).is_some() => "cannot have a `count` or a `price`",
        () => {
            floor.furnish(pos, Coat::new(ground, POWER, None, content), content);
            return Ok(());
        }
    };
    Err(SetupError::Monster { kind: ground.name(), pos, problem })
}

fn lay_loot(floor: &mut Floor, placed: &Placed, content: &Content) -> Result<(), SetupError> {
    let item = content.items.find(&placed.kind).map_err(|it| SetupError::Name("loot", it))?;
    let (pos, count) = (Pos::new(placed.x, placed.y), placed.count.unwrap_or(1));
    within("the `count` of loot", count, 1..=99)?;
    if !floor.tile(pos).is_walkable() {
        return Err(SetupError::Monster {
            kind: item.name(),
            pos,
            problem: "cannot be on that tile",
        });
    }
    within("the `price` of loot", placed.price.unwrap_or(0), 0..=99)?;
    floor.loot.push(Find { price: placed.price, ..Find::for_everyone(pos, item, count) });
    Ok(())
}

fn lay_trap(floor: &mut Floor, placed: &Placed, content: &Content) -> Result<(), SetupError> {
    let trap = content.traps.find(&placed.kind).map_err(|it| SetupError::Name("traps", it))?;
    let pos = Pos::new(placed.x, placed.y);
    let problem = match () {
        () if !floor.tile(pos).is_standable() => "cannot be on that tile",
        () if placed.count.or(placed.price).is_some() => "cannot have a `count` or a `price`",
        () if floor.traps.insert(pos, LaidTrap { trap, found: false }).is_none() => return Ok(()),
        () => "shares its cell with another",
    };
    Err(SetupError::Monster { kind: trap.name(), pos, problem })
}

fn ambient(
    rows: Option<&[String]>,
    map: Rect,
    content: &Content,
) -> Result<Vec<(Rect, bool)>, SetupError> {
    let rows = match (rows, &content.light) {
        (None, None) => return Ok(Vec::new()),
        (None, Some(_)) => return Ok(vec![(map, true)]),
        (Some(_), None) => return Err(SetupError::Unsuited("light", "this pack has no darkness")),
        (Some(rows), Some(_)) => rows,
    };
    let cells = rows
        .iter()
        .zip(0..)
        .flat_map(|(row, y)| row.chars().zip(0..).map(move |(it, x)| (it, Pos::new(x, y))));
    let lit: Vec<_> = cells.filter(|&(glyph, _)| glyph == LIT_GLYPH).map(|(_, pos)| pos).collect();
    if !lit.iter().all(|&pos| map.contains(pos)) {
        return Err(SetupError::Unsuited("light", "it has a * beyond the map"));
    }
    let runs = lit.chunk_by(|one, next| one.offset(1, 0) == *next);
    Ok(runs.map(|run| (Rect::bounding(run.iter().copied()), true)).collect())
}

fn read_map(rows: &[String]) -> Result<(Grid<Tile>, Vec<Pos>), SetupError> {
    let width = rows.first().map_or(0, |row| row.chars().count());
    within("the height of `map`", rows.len(), 1..=limits::MAP_SIDE.into())?;
    within("the width of `map`", width, 1..=limits::MAP_SIDE.into())?;
    let mut tiles = Grid::new(width as i32, rows.len() as i32, Tile::Stone);
    let mut starts = Vec::new();
    for (row, y) in rows.iter().zip(0..) {
        let length = row.chars().count();
        if length != width {
            return Err(SetupError::Ragged { row: y, length, width });
        }
        for (glyph, x) in row.chars().zip(0..) {
            let pos = Pos::new(x, y);
            match Tile::from_glyph(glyph) {
                Some(tile) => tiles[pos] = tile,
                None if glyph == START_GLYPH => starts.push(pos),
                None => return Err(SetupError::Glyph { glyph, pos }),
            }
        }
    }
    if starts.is_empty() { Err(SetupError::NoStart) } else { Ok((tiles, starts)) }
}
