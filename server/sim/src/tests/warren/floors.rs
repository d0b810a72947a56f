//! The Warren's floors, over many seeds.

use std::collections::BTreeSet;

use crate::mapgen::plan::Plan;
use crate::mapgen::seed::Seed;
use crate::{FLOORS, LevelType, Pack};

const SEEDS: u32 = 40;

fn plans(depth: u32, kind: Option<LevelType>) -> impl Iterator<Item = Plan> {
    (0..SEEDS).map(move |seed| {
        Plan::new(&Seed::new(&seed.to_string()), depth, kind, &Pack::warren().content, 8)
    })
}

#[test]
fn every_floor_of_every_level_type_is_sound_with_its_props_in_place() {
    for depth in 1..=FLOORS {
        let other = LevelType::ALL[depth as usize % 5];
        for plan in plans(depth, None).chain(plans(depth, Some(other)).take(10)) {
            assert_eq!(plan.check(depth, &Pack::warren().content), Ok(()), "floor {depth}");
        }
    }
}

#[test]
fn each_floor_has_its_own_look_hall_and_leader_and_every_row_is_met_somewhere() {
    let content = &Pack::warren().content;
    let (mut looks, mut halls, mut met) = (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
    for (depth, plan) in
        (1..=FLOORS).flat_map(|depth| plans(depth, None).map(move |it| (depth, it)))
    {
        looks.insert((plan.level.kind, depth));
        halls.insert((plan.level.rooms.last().unwrap().place.unwrap(), depth));
        met.extend(
            plan.level
                .rooms
                .iter()
                .flat_map(|it| [Some(it.kind.name()), it.place.map(|it| it.name())])
                .flatten(),
        );
        met.extend(plan.monsters.iter().map(|it| it.species.name()));
        met.extend(plan.dressing.traps.values().map(|it| it.name()));
    }
    assert_eq!(looks.iter().map(|it| it.0).collect::<Vec<_>>(), LevelType::ALL);
    assert_eq!((halls.len(), content.tribe.leaders.iter().collect::<BTreeSet<_>>().len()), (6, 6));

    let is_summoned = |name: &str| name.ends_with("_double") || name == "coatling";
    let monsters = content.monsters.ids().iter().map(|it| it.name()).filter(|it| !is_summoned(it));
    let rows = monsters.chain(content.traps.ids().iter().map(|it| it.name()));
    let rooms = Pack::warren().catalog().rooms.keys().cloned().collect::<Vec<_>>();
    let missing: Vec<_> =
        rows.chain(rooms.iter().map(String::as_str)).filter(|it| !met.contains(it)).collect();
    assert_eq!(missing, [""; 0]);
}

#[test]
fn floors_have_loops_and_no_dead_end_is_empty() {
    let mut looped = 0;
    for plan in (1..=FLOORS).flat_map(|depth| plans(depth, None)) {
        let rooms = &plan.level.rooms;
        assert_eq!(rooms.len(), 8);
        looped += u32::from(rooms.iter().map(|it| it.hallways).sum::<usize>() / 2 >= rooms.len());
        for room in plan.level.ordinary_rooms().iter().filter(|it| it.hallways == 1) {
            let mut finds =
                plan.dressing.prizes.iter().map(|it| it.pos).chain(plan.loot.iter().map(|it| it.0));
            assert!(finds.any(|pos| room.bounds.contains(pos)));
        }
    }
    assert!(looped * 100 >= FLOORS * SEEDS * 95, "{looped}");
}
