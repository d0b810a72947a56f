use super::*;

/// What the check says of a sound level after `spoil`.
fn flaw(spoil: impl FnOnce(&mut Level)) -> String {
    let mut level = generate(&Seed::new("1"), 1, Some(LevelType::Normal), &Pack::classic().content);
    spoil(&mut level);
    level.check(1).expect_err("the level is spoilt").to_string()
}

#[test]
fn the_check_names_each_flaw_and_its_place() {
    let set = |x, y, tile| move |level: &mut Level| level.tiles[Pos::new(x, y)] = tile;
    assert_eq!(flaw(set(0, 7, Tile::DeepWater)), "the border is open, at 0, 7");
    assert_eq!(flaw(set(1, 1, Tile::Dirt)), "a walkable tile cannot be reached, at 1, 1");
    assert!(flaw(|it| it.tiles[it.start.offset(1, 1)] = Tile::ShallowWater).contains("not dry"));
    assert!(flaw(|it| it.tiles[it.goal] = Tile::Stone).contains("stairs are missing"));
    assert!(flaw(|it| it.rooms[2].kind = RoomType::Boss).contains("not the last room alone"));
    assert!(flaw(|it| it.rooms[2].bounds = it.rooms[3].bounds).contains("overlap"));
    assert!(flaw(|it| it.rooms.swap(0, 1)).contains("arrival is outside"));
}

#[test]
fn a_tile_reached_only_by_a_diagonal_step_is_a_flaw() {
    let walled_in = |level: &mut Level| {
        for side in level.goal.sides() {
            level.tiles[side] = Tile::Wall;
        }
    };
    assert!(flaw(walled_in).contains("cannot be reached"));
}
