use super::*;

/// One room of a finished level.
struct Specimen<'a> {
    level: &'a Level,
    bounds: Rect,
}

impl Specimen<'_> {
    fn cells(&self, glyphs: &str) -> Vec<Pos> {
        self.bounds.cells().filter(|&pos| glyphs.contains(self.level.tiles[pos].glyph())).collect()
    }

    /// The rock in its bounding box, pillars aside.
    fn missing(&self) -> Vec<Pos> {
        self.cells("#").into_iter().filter(|&pos| !is_pillar(self.level, pos)).collect()
    }

    fn percent_missing(&self) -> usize {
        100 * self.missing().len() / self.bounds.cells().count()
    }

    /// Of its floor.
    fn percent(&self, glyphs: &str) -> usize {
        100 * self.cells(glyphs).len() / (self.bounds.cells().count() - self.cells("#").len())
    }

    fn has_debris_around_its_rock(&self) -> bool {
        let around = self.cells("#").into_iter().flat_map(Pos::neighbours);
        let mut around = around.filter(|&pos| self.bounds.contains(pos));
        around.all(|pos| matches!(self.level.tiles[pos], Tile::Wall | Tile::Dirt | Tile::Rubble))
    }
}

/// Asserts that `holds` of many underground rooms of a type. Start rooms are left out, since the
/// arrival is cleared.
fn assert_each(kind: RoomType, mut holds: impl FnMut(&Specimen) -> bool) {
    let mut seen = 0;
    for level in sample_all(25).iter().filter(|level| level.kind != LevelType::Overworld) {
        for room in level.rooms[1..].iter().filter(|room| room.kind == kind) {
            let specimen = Specimen { level, bounds: room.bounds };
            assert!(holds(&specimen), "{}", draw(level, room.bounds.grown(1)));
            seen += 1;
        }
    }
    assert!(seen > 50, "only {seen} rooms");
}

#[test]
fn a_normal_room_is_a_rectangle_and_now_and_then_holds_something() {
    let mut glyphs = String::new();
    assert_each(RoomType::Normal, |room| {
        if room.level.kind == LevelType::Normal {
            glyphs += &draw(room.level, room.bounds);
        }
        room.missing().is_empty()
    });
    assert!("#~=;&:".chars().all(|glyph| glyphs.contains(glyph)));
    assert!(glyphs.matches('.').count() * 10 > glyphs.len() * 8);
}

#[test]
fn a_double_room_is_a_rectangle_less_two_boxes() {
    assert_each(RoomType::Double, |room| {
        let missing = room.missing();
        let is_corner = |pos: &&Pos| {
            !missing.contains(&pos.offset(-1, 0)) && !missing.contains(&pos.offset(0, -1))
        };
        let box_from = |&Pos { x, y }: &Pos| {
            let run = |dx, dy| {
                (0..).take_while(|n| missing.contains(&Pos::new(x + n * dx, y + n * dy))).count()
            };
            Rect::new(x, y, run(1, 0) as i32, run(0, 1) as i32)
        };
        let boxes: Vec<_> = missing.iter().filter(is_corner).map(box_from).collect();
        let mut boxed: Vec<_> = boxes.iter().flat_map(|cut| cut.cells()).collect();
        boxed.sort();
        boxes.len() == 2 && boxed == missing
    });
}

#[test]
fn a_circle_room_is_round() {
    assert_each(RoomType::Circle, |room| {
        let Rect { width, height, .. } = room.bounds;
        let outside = |pos: &Pos| 4 * pos.distance_squared(room.bounds.centre()) > width * width;
        width == height && width % 2 == 1 && room.bounds.cells().filter(outside).eq(room.missing())
    });
}

#[test]
fn a_flooded_room_is_mostly_water_with_some_land() {
    assert_each(RoomType::Flooded, |room| room.percent("~=") >= 50 && room.percent(".") > 0);
}

#[test]
fn an_overgrown_room_has_from_a_trace_to_nearly_all_of_its_stone_covered() {
    let mut covers = Vec::new();
    assert_each(RoomType::Overgrown, |room| {
        covers.push(room.percent(",;&"));
        room.percent(";&") > 0 && room.cells(".,;&#").len() == room.bounds.cells().count()
    });
    assert!(covers.iter().any(|&cover| cover < 20) && covers.iter().any(|&cover| cover > 90));
}

#[test]
fn a_natural_room_has_a_ragged_outline() {
    assert_each(RoomType::Natural, |room| {
        let Rect { x, width, .. } = room.bounds;
        let missing = room.missing();
        let mirrored = |pos: &Pos| missing.contains(&Pos::new(2 * x + width - 1 - pos.x, pos.y));
        room.percent_missing() >= 10 && !missing.iter().all(mirrored)
    });
}

#[test]
fn a_collapsed_room_lacks_a_little_and_has_debris_around_each_gap() {
    assert_each(RoomType::Collapsed, |room| {
        room.percent(",:") > 0
            && room.percent_missing() <= 35
            && room.has_debris_around_its_rock()
            && room.percent(";&") == 0
    });
}

#[test]
fn an_abandoned_room_is_both_collapsed_and_overgrown() {
    assert_each(RoomType::Abandoned, |room| {
        !room.cells(";&").is_empty()
            && room.percent(",:") > 0
            && room.percent_missing() <= 35
            && room.has_debris_around_its_rock()
    });
}

#[test]
fn the_boss_room_is_a_large_open_arena_with_a_few_pillars_and_a_clear_heart() {
    assert_each(RoomType::Boss, |room| {
        let pillars = room.cells("#").len() - room.missing().len();
        let heart = Specimen { level: room.level, bounds: Rect::around(room.level.goal, 2) };
        room.cells(".,;:~").len() >= 150
            && room.cells("=&").is_empty()
            && (2..=8).contains(&pillars)
            && heart.cells(".>").len() == 25
    });
}
