use super::*;

fn underground(count: u32) -> Vec<Level> {
    let mut levels = sample_all(count);
    levels.retain(|level| level.kind != LevelType::Overworld);
    levels
}

/// The gaps in the wall around a room's bounding box.
fn doorways(level: &Level, room: &Room) -> Vec<Pos> {
    let wall = room.bounds.grown(1).cells().filter(|&pos| !room.bounds.contains(pos));
    wall.filter(|&pos| level.tiles[pos] != Tile::Wall).collect()
}

fn hallway_cells(level: &Level) -> Vec<Pos> {
    let outside = |&pos: &Pos| !level.rooms.iter().any(|room| room.bounds.contains(pos));
    let open = level.tiles.iter().filter(|(_, tile)| tile.is_walkable());
    open.map(|(pos, _)| pos).filter(outside).collect()
}

#[test]
fn a_hallway_enters_a_room_head_on_through_a_gap_of_one_cell() {
    for level in underground(30) {
        for room in &level.rooms {
            for gap in doorways(&level, room) {
                let [north, east, south, west] =
                    gap.sides().map(|pos| level.tiles[pos].is_walkable());
                let head_on = north == south && east == west && north != east;
                let leads_in = gap.sides().into_iter().any(|pos| room.bounds.contains(pos));
                assert!(head_on && leads_in, "{}", draw(&level, room.bounds.grown(2)));
            }
        }
    }
}

#[test]
fn a_hallway_meets_a_circle_at_the_middle_of_a_side() {
    let mut met = 0;
    for level in underground(30) {
        for room in level.rooms.iter().filter(|room| room.kind == RoomType::Circle) {
            for gap in doorways(&level, room) {
                let centre = room.bounds.centre();
                assert!(
                    gap.x == centre.x || gap.y == centre.y,
                    "{}",
                    draw(&level, room.bounds.grown(2))
                );
                met += 1;
            }
        }
    }
    assert!(met > 100);
}

#[test]
fn every_door_hangs_between_two_walls() {
    let mut doors = 0;
    for level in sample_all(20) {
        for (pos, _) in level.tiles.iter().filter(|(_, tile)| tile.entered() == Tile::OpenDoor) {
            let [north, east, south, west] = pos.sides().map(|pos| level.tiles[pos] == Tile::Wall);
            assert!(north && south || east && west, "{}", draw(&level, Rect::around(pos, 2)));
            doors += 1;
        }
    }
    assert!(doors > 1000);
}

#[test]
fn the_boss_room_has_one_way_in_and_it_is_shut() {
    for level in underground(20) {
        let gaps = doorways(&level, level.rooms.last().unwrap());
        assert_eq!(
            gaps.iter().map(|&pos| level.tiles[pos]).collect::<Vec<_>>(),
            [Tile::ClosedDoor]
        );
    }
}

#[test]
fn hallways_are_short_and_one_cell_wide() {
    let (mut cells, mut wide, mut rooms) = (0, 0, 0);
    for level in underground(20) {
        let is_wide = |pos: &&Pos| {
            Rect::new(pos.x, pos.y, 2, 2).cells().all(|pos| level.tiles[pos].is_walkable())
        };
        let hallways = hallway_cells(&level);
        cells += hallways.len();
        wide += hallways.iter().filter(is_wide).count();
        rooms += level.rooms.len();
    }
    assert!(cells < 10 * rooms && wide * 200 < cells, "{cells} cells, {wide} wide, {rooms} rooms");
}

#[test]
fn hallways_wind_in_caves_and_run_straight_where_built() {
    let percent_bends = |kind| {
        let (mut cells, mut bends) = (0, 0);
        for level in sample(kind, 20, &Pack::classic()) {
            for pos in hallway_cells(&level) {
                let [north, _, south, _] = pos.sides().map(|pos| level.tiles[pos].is_walkable());
                cells += 1;
                bends += i32::from(north != south);
            }
        }
        100 * bends / cells
    };
    assert!(percent_bends(LevelType::Normal) < 15);
    assert!(percent_bends(LevelType::Found) > 30);
}

#[test]
fn loops_give_most_hallways_a_way_round() {
    let percent_with_way_round = |pack: &Pack| {
        let (mut gaps, mut spare) = (0, 0);
        for level in sample(LevelType::Normal, 8, pack) {
            for gap in level.rooms.iter().flat_map(|room| doorways(&level, room)) {
                let mut blocked = level.clone();
                blocked.tiles[gap] = Tile::Wall;
                gaps += 1;
                spare += i32::from(blocked.check(1).is_ok());
            }
        }
        100 * spare / gaps
    };
    assert!(percent_with_way_round(&Pack::classic()) > 60);
    assert!(
        percent_with_way_round(&Rules::with_overrides("levels.normal.loops = 0").unwrap().pack())
            < 10
    );
}
