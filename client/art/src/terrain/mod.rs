//! Chooses the sprites of a map cell from its glyph, its neighbours and its position.

mod around;
mod edges;
mod tileset;

use around::Around;
pub(crate) use tileset::Tileset;

use crate::atlas::ATLAS;
use crate::{SpriteId, Theme};

/// The sprites of the cell at `x`, `y`, bottom first. Together they cover the cell.
///
/// `glyph_at` takes map coordinates, and is asked about the cell and its eight neighbours. `None`
/// or a space is unknown: an unknown cell has no sprites, and an unknown neighbour is taken to
/// carry on as this cell does, so the edge of sight grows no false shores or wall faces. A glyph
/// outside `# T . , ; & ~ = : + / >` is drawn as a rune on the floor.
///
/// `frame` moves water and torches, in a cycle of four; about four frames a second suits it.
pub fn terrain(
    theme: Theme,
    x: i32,
    y: i32,
    frame: u32,
    glyph_at: impl Fn(i32, i32) -> Option<char>,
) -> Vec<SpriteId> {
    let glyphs = [-1, 0, 1].map(|dy| {
        [-1, 0, 1].map(|dx| {
            glyph_at(x.checked_add(dx)?, y.checked_add(dy)?).filter(|&glyph| glyph != ' ')
        })
    });
    let Some(glyph) = glyphs[1][1] else { return Vec::new() };
    let cell = Cell { theme, tiles: &ATLAS.tilesets[theme as usize], x, y, frame, glyph, glyphs };
    let mut stack = Vec::with_capacity(6);
    cell.land(&mut stack);
    if glyph == '#' {
        cell.wall(&mut stack);
    } else {
        cell.cover(&mut stack);
        cell.shade(&mut stack);
        stack.extend(cell.feature());
    }
    stack
}

struct Cell {
    theme: Theme,
    tiles: &'static Tileset,
    x: i32,
    y: i32,
    frame: u32,
    glyph: char,
    glyphs: [[Option<char>; 3]; 3],
}

impl Cell {
    fn is(&self, dx: i32, dy: i32, glyphs: &str) -> bool {
        self.glyphs[(dy + 1) as usize][(dx + 1) as usize]
            .is_some_and(|glyph| glyphs.contains(glyph))
    }

    fn is_known_and_not(&self, dx: i32, dy: i32, glyphs: &str) -> bool {
        self.glyphs[(dy + 1) as usize][(dx + 1) as usize]
            .is_some_and(|glyph| !glyphs.contains(glyph))
    }

    fn among(&self, glyphs: &str) -> Around {
        Around::from_fn(|dx, dy| self.is(dx, dy, glyphs))
    }

    fn outside(&self, glyphs: &str) -> Around {
        Around::from_fn(|dx, dy| self.is_known_and_not(dx, dy, glyphs))
    }

    /// A number that is fixed for this position. Each `salt` gives an independent one.
    fn roll(&self, salt: u32) -> u32 {
        let mut hash =
            (self.x as u32).wrapping_mul(0x9e37_79b1) ^ (self.y as u32).wrapping_mul(0x85eb_ca77);
        hash = hash.wrapping_add(salt.wrapping_mul(0xc2b2_ae3d));
        hash = (hash ^ hash >> 16).wrapping_mul(0x7feb_352d);
        hash = (hash ^ hash >> 15).wrapping_mul(0x846c_a68b);
        hash ^ hash >> 16
    }

    fn one_in(&self, n: u32) -> bool {
        self.roll(n).is_multiple_of(n)
    }

    /// Stone, with dirt over it and grass over that. Water and walls take the land beside them.
    fn land(&self, stack: &mut Vec<SpriteId>) {
        let borrows = self.is(0, 0, "~=#:");
        let near = |glyphs| self.among(glyphs) != Around::NONE;
        let grassy = self.is(0, 0, ";&T") || (borrows && near(";&T"));
        let earthy = self.glyph == ',' || ((borrows || grassy) && near(","));
        stack.push(self.tiles.floor.get(self.roll(0)));
        if earthy {
            stack.push(self.tiles.dirt.get(self.outside(",;&T~=#:")));
        }
        if grassy {
            stack.push(self.tiles.grass.get(self.outside(";&T~=#:")));
        }
    }

    /// What lies flat on the land: water or litter.
    fn cover(&self, stack: &mut Vec<SpriteId>) {
        let (tiles, variant) = (self.tiles, self.roll(1));
        let phase = self.frame % 4 + variant % 4;
        match self.glyph {
            '~' => {
                stack.extend([tiles.shallows.get(self.outside("~=#")), tiles.ripples.get(phase)])
            }
            '=' => stack.extend([
                tiles.shallows.get(self.outside("~=#")),
                tiles.deeps.get(self.outside("=#")),
                tiles.waves.get(phase),
            ]),
            '.' if self.one_in(9) => stack.push(tiles.floor_litter.get(variant)),
            ',' if self.one_in(3) => stack.push(tiles.dirt_litter.get(variant)),
            ';' if self.one_in(3) => stack.push(tiles.grass_litter.get(variant)),
            _ => {}
        }
    }

    fn shade(&self, stack: &mut Vec<SpriteId>) {
        let (north, west, east) = (self.is(0, -1, "#"), self.is(-1, 0, "#"), self.is(1, 0, "#"));
        if north || west || self.is(-1, -1, "#") {
            stack.push(self.tiles.shadow.get(self.among("#")));
        }
        if north && west != east && self.is(0, 0, ".,;") {
            stack.push(self.tiles.corner.get(east.into()));
        }
    }

    /// What stands up from the land.
    fn feature(&self) -> Option<SpriteId> {
        let tiles = self.tiles;
        let strip = match self.glyph {
            '.' | ',' | ';' | '~' | '=' => return None,
            '+' | '/' => return Some(self.door()),
            'T' => &tiles.tree,
            '&' => &tiles.tall_grass,
            ':' => &tiles.rubble,
            '>' => &tiles.stairs,
            _ => &tiles.unknown,
        };
        Some(strip.get(self.roll(1)))
    }

    fn door(&self) -> SpriteId {
        // Open ground counts too, since the jambs may be out of sight.
        let evidence = |dx, dy| {
            i32::from(self.is(dx, dy, "#T+/")) - i32::from(self.is_known_and_not(dx, dy, "#T+/"))
        };
        let runs_north = evidence(0, -1) + evidence(0, 1) > evidence(-1, 0) + evidence(1, 0);
        let door = if runs_north { &self.tiles.side_door } else { &self.tiles.door };
        door.get((self.glyph == '/').into())
    }

    fn wall(&self, stack: &mut Vec<SpriteId>) {
        let seen = self.outside("#");
        // A pillar hides the ground behind it, but should not change shape as a hero walks round.
        let sides = [(0, -1), (1, 0), (0, 1), (-1, 0)]
            .into_iter()
            .filter(|&(dx, dy)| seen.has(dx, dy))
            .count();
        let is_pillar = sides >= 2 && self.among("#") == Around::NONE;
        let open = if is_pillar { Around::from_fn(|_, _| true) } else { seen };
        let walls = &self.tiles.walls;
        stack.push(walls[self.roll(0) as usize % walls.len()].get(open));

        if open.has(0, 1) && !open.has(-1, 0) && !open.has(1, 0) && !self.is(0, 1, "+/") {
            // Lamps are evenly spaced, as a builder would hang them.
            if !self.theme.is_daylight() && self.x.wrapping_add(self.y).rem_euclid(6) == 0 {
                stack.push(self.tiles.lamp.get(self.frame % 4 + self.roll(1) % 4));
            } else if self.one_in(4) {
                stack.push(self.tiles.hangings.get(self.roll(1)));
            }
        }
    }
}
