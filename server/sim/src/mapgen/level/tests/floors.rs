use std::collections::{BTreeMap, VecDeque};

use super::*;

/// Steps from the arrival in eight directions, as heroes walk.
fn walk(level: &Level) -> Grid<Option<i32>> {
    let mut steps = Grid::new(level.tiles.width(), level.tiles.height(), None);
    let mut queue = VecDeque::from([(level.start, 0)]);
    while let Some((pos, distance)) = queue.pop_front() {
        if level.tiles[pos].is_walkable() && steps[pos].is_none() {
            steps[pos] = Some(distance);
            queue.extend(pos.neighbours().map(|near| (near, distance + 1)));
        }
    }
    steps
}

/// Asserts that each kind's share of `drawn` is within `slack` of its share of the weights.
fn assert_shares<Kind: Ord + std::fmt::Debug>(
    drawn: &[Kind],
    weights: BTreeMap<Kind, i32>,
    slack: f64,
) {
    let total: i32 = weights.values().sum();
    for (kind, weight) in weights {
        let share = drawn.iter().filter(|&one| *one == kind).count() as f64 / drawn.len() as f64;
        let due = f64::from(weight) / f64::from(total);
        assert!((share - due).abs() < slack, "{kind:?} is {share:.3} of all, not {due:.3}");
        assert_eq!(share == 0.0, weight == 0, "{kind:?}");
    }
}

#[test]
fn every_level_type_is_sound_and_has_its_number_of_rooms() {
    for level in sample_all(100) {
        assert_eq!(level.check(1), Ok(()), "{}", draw(&level, level.tiles.bounds()));
        assert!((13..=18).contains(&level.rooms.len()));
    }
}

#[test]
fn forcing_the_type_that_a_seed_draws_gives_the_same_level() {
    let pack = Pack::classic();
    for (seed, depth) in ["a", "b", "c", "d", "e", "f"].map(Seed::new).iter().zip(1..) {
        let drawn = generate(seed, depth, None, &pack.content);
        assert_eq!(generate(seed, depth, Some(drawn.kind), &pack.content), drawn);
    }
}

#[test]
fn level_types_are_drawn_by_the_weights_of_their_floor() {
    let pack = Pack::classic();
    for (depth, weights) in [(2, [70, 6, 6, 6, 6, 6]), (3, [30, 18, 18, 17, 17, 0])] {
        let draw = |seed: u32| draw_type(&Seed::new(&seed.to_string()), depth, &pack.content);
        let drawn: Vec<_> = (0..5000).map(draw).collect();
        assert_shares(&drawn, LevelType::ALL.iter().copied().zip(weights).collect(), 0.02);
    }
}

#[test]
fn room_weights_hold_in_finished_levels_even_on_a_crowded_map() {
    let crowded = "[floors]\nwidth = 70\nheight = 70\nrooms = { min = 7, max = 14 }";
    for pack in [Pack::classic(), Rules::with_overrides(crowded).unwrap().pack()] {
        for kind in [LevelType::Normal, LevelType::Found, LevelType::Abandoned] {
            let rooms = sample(kind, 150, &pack).flat_map(|level| level.rooms);
            let drawn: Vec<_> =
                rooms.map(|room| room.kind).filter(|&kind| kind != RoomType::Boss).collect();
            let weights =
                pack.content.levels[&kind].rooms.iter().map(|(&room, weight)| (room, weight.0));
            assert_shares(&drawn, weights.collect(), 0.035);
        }
    }
}

#[test]
fn the_boss_room_is_a_long_walk_from_the_arrival() {
    for level in sample_all(40) {
        let steps = walk(&level);
        let farthest = steps.iter().filter_map(|(_, steps)| *steps).max().unwrap();
        let to_goal = steps[level.goal].unwrap();
        assert!(to_goal >= 40 && to_goal * 10 >= farthest * 6, "{to_goal} of {farthest} steps");
    }
}

#[test]
fn the_overworld_is_open_air_and_no_other_level_has_trees() {
    for level in sample_all(10) {
        let count = |wanted| level.tiles.iter().filter(|&(_, &tile)| tile == wanted).count();
        if level.kind == LevelType::Overworld {
            assert!(
                count(Tile::Tree) > 5 * count(Tile::Wall)
                    && count(Tile::Grass) > count(Tile::Stone)
            );
        } else {
            assert_eq!(count(Tile::Tree), 0);
        }
    }
}

#[test]
fn only_floors_that_a_dungeon_can_have_pass_the_check() {
    assert_eq!(check_floor(2, Some(LevelType::Overworld)), Ok(()));
    assert_eq!(check_floor(6, Some(LevelType::Found)), Ok(()));
    assert_eq!(check_floor(3, Some(LevelType::Overworld)), Err(NoSuchFloor::Underground(3)));
    assert_eq!(check_floor(0, None), Err(NoSuchFloor::Depth(0)));
    assert_eq!(check_floor(7, None), Err(NoSuchFloor::Depth(7)));
}
