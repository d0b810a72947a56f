use std::collections::BTreeSet;

use deepwarren_protocol::Rect;

use super::*;
use crate::mapgen::population::GUARD_STEPS;
use crate::terrain::tile::Tile;
use crate::{FLOORS, Pack, Rules, check_floor};

/// Plans of every level type at every depth that it can have.
fn plans(pack: &Pack) -> Vec<(u32, Plan)> {
    let floors =
        (1..=FLOORS).flat_map(|depth| LevelType::ALL.iter().map(move |&kind| (depth, kind)));
    let floors = floors.filter(|&(depth, kind)| check_floor(depth, Some(kind)).is_ok());
    let plan = |((depth, kind), seed): (_, u32)| {
        (
            depth,
            Plan::new(
                &Seed::new(&seed.to_string()),
                depth,
                Some(kind),
                &pack.content,
                pack.content.sight,
            ),
        )
    };
    floors.cycle().zip(0..96).map(plan).collect()
}

#[test]
fn nothing_hostile_is_in_sight_of_a_party_that_arrives_however_far_it_sees() {
    for sight in [8, 64] {
        let pack =
            Rules::with_overrides(&format!("sight = {sight}\ntribe.per_room = 8")).unwrap().pack();
        for (depth, plan) in plans(&pack) {
            assert_eq!(plan.check(depth, &pack.content), Ok(()));
            for hero in plan.level.start.neighbours() {
                let seen = Field::new(&Opacity::of(&plan.level.tiles), hero, sight);
                assert!(!plan.monsters.iter().any(|birth| seen.contains(birth.pos)));
            }
        }
    }
}

#[test]
fn an_ordinary_room_starts_with_up_to_two_monsters_and_none_on_its_perimeter() {
    let mut counts = BTreeSet::new();
    for (_, plan) in plans(&Pack::classic()) {
        for room in plan.level.ordinary_rooms() {
            let within =
                |area: Rect| plan.monsters.iter().filter(|it| area.contains(it.pos)).count();
            assert_eq!(within(room.bounds), within(room.bounds.grown(-1)));
            counts.insert(within(room.bounds));
        }
    }
    assert_eq!(counts, BTreeSet::from([0, 1, 2]));
}

#[test]
fn the_leader_stands_beside_the_stairs_with_its_guards_and_the_king_has_no_stairs() {
    let pack = Pack::classic();
    for (depth, Plan { level, monsters, .. }) in plans(&pack) {
        let leaders: Vec<_> =
            monsters.iter().filter(|birth| pack.content.monsters[birth.species].leader).collect();
        let [leader] = leaders[..] else { panic!("floor {depth} has {leaders:?}") };
        assert_eq!(
            leader.species,
            pack.content
                .monsters
                .find(["chief", "chief", "champion", "chief", "chief", "king"][depth as usize - 1])
                .unwrap()
        );
        assert_eq!(leader.pos.steps_to(level.goal), i32::from(depth < FLOORS));
        assert_eq!(level.tiles.iter().any(|(_, &tile)| tile == Tile::Stairs), depth < FLOORS);
        let near = monsters.iter().filter(|birth| birth.pos.steps_to(level.goal) <= GUARD_STEPS);
        assert_eq!(near.count() as i32, 1 + on_floor(&pack.content.tribe.guards, depth));
    }
}

#[test]
fn eels_start_in_the_shallows() {
    let mut grounds = Vec::new();
    for (_, Plan { level, monsters, .. }) in plans(&Pack::classic()) {
        let eels = monsters.iter().filter(|birth| birth.species.name() == "eel");
        grounds.extend(eels.map(|eel| level.tiles[eel.pos]));
    }
    grounds.dedup();
    assert_eq!(grounds, [Tile::ShallowWater]);
}

#[test]
fn every_find_has_a_dry_tile_of_its_own_even_on_a_tiny_floor() {
    let tiny = "supplies.knife.finds = [20, 20, 20, 20, 20, 20]\n[floors]\n\
                rooms = { min = 3, max = 3 }\nroom_width = { min = 5, max = 5 }\nroom_height.max = 5";
    for pack in [Pack::classic(), Rules::with_overrides(tiny).unwrap().pack()] {
        for (depth, Plan { level, loot, .. }) in plans(&pack) {
            let supplies = pack.content.items.rows().map(|supply| on_floor(&supply.finds, depth));
            let due = supplies.sum::<i32>() as usize
                + gear_on_floor(&Seed::new(""), depth, &pack.content).len();
            let is_dry = |&pos: &Pos| level.tiles[pos].is_standable() && !level.tiles[pos].is_wet();
            let places: BTreeSet<_> = loot.iter().map(|find| find.0).filter(is_dry).collect();
            assert_eq!((loot.len(), places.len()), (due, due));
        }
    }
}

#[test]
fn a_dungeon_offers_each_weapon_and_armour_once() {
    let (seed, pack) = (Seed::new("gear"), Pack::classic());
    let loot = (1..=FLOORS)
        .flat_map(|depth| Plan::new(&seed, depth, None, &pack.content, pack.content.sight).loot);
    let mut gear: Vec<_> =
        loot.map(|find| find.1).filter(|item| pack.content.items[*item].is_gear()).collect();
    gear.sort();
    let names: Vec<_> = gear.into_iter().map(Item::name).collect();
    assert_eq!(names, ["dagger", "spear", "axe", "leather_armour", "mail_armour"]);
}

#[test]
fn the_check_finds_a_missing_leader_and_a_monster_at_the_arrival() {
    let pack = Pack::classic();
    let mut plan = Plan::new(&Seed::new("1"), 1, None, &pack.content, pack.content.sight);
    let flaw = |plan: &Plan| plan.check(1, &pack.content).unwrap_err().to_string();
    plan.monsters.retain(|birth| !pack.content.monsters[birth.species].leader);
    assert!(flaw(&plan).contains("leader is missing"));
    plan.monsters[0].pos = plan.level.start.offset(1, 0);
    assert!(flaw(&plan).contains("in sight of the arrival"));
}
