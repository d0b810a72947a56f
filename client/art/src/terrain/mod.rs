//! Chooses the sprites of a map cell from its glyph, its neighbours and its position.

mod around;
mod patch;
pub(crate) mod tileset;
mod walls;

use around::Around;
use patch::Patch;
use tileset::Tileset;

use crate::atlas::ATLAS;
use crate::{SpriteId, Theme};

/// The sprites of the cell at `x`, `y`, bottom first. Together they cover the cell.
///
/// `glyph_at` takes map coordinates, and is asked about the cell and its eight neighbours. `None`
/// or a space is unknown: an unknown cell has no sprites, and an unknown neighbour is taken to
/// carry on as this cell does, so the edge of sight grows no false shores or wall faces. A glyph
/// outside `# T . , ; & ~ = : + / > o` is drawn as a rune on the floor.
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
    cell.cover(&mut stack);
    if glyph == '#' {
        cell.wall(&mut stack);
    } else {
        cell.shade(&mut stack);
        stack.extend(cell.feature());
    }
    stack
}

/// The named lists of sprites that [`terrain`] chooses from, for a renderer that cannot call it.
///
/// Most are frames or variants. `walls` has 256 for each variant, by which neighbours are open. A
/// patch of ground has sixteen quarters for each corner, of which some are empty, and then its whole.
pub fn terrain_parts(theme: Theme) -> Vec<(&'static str, Vec<Option<SpriteId>>)> {
    ATLAS.tilesets[theme as usize].parts()
}

/// A number that is fixed for a position. Each `salt` gives an independent one.
fn scatter(x: i32, y: i32, salt: u32) -> u32 {
    let mut hash = (x as u32).wrapping_mul(0x9e37_79b1) ^ (y as u32).wrapping_mul(0x85eb_ca77);
    hash = hash.wrapping_add(salt.wrapping_mul(0xc2b2_ae3d));
    hash = (hash ^ hash >> 16).wrapping_mul(0x7feb_352d);
    hash = (hash ^ hash >> 15).wrapping_mul(0x846c_a68b);
    hash ^ hash >> 16
}

/// A map cell and its eight neighbours.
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
    fn at(&self, dx: i32, dy: i32) -> Option<char> {
        self.glyphs[(dy + 1) as usize][(dx + 1) as usize]
    }

    fn is(&self, dx: i32, dy: i32, glyphs: &str) -> bool {
        self.at(dx, dy).is_some_and(|glyph| glyphs.contains(glyph))
    }

    fn is_known_and_not(&self, dx: i32, dy: i32, glyphs: &str) -> bool {
        self.at(dx, dy).is_some_and(|glyph| !glyphs.contains(glyph))
    }

    fn among(&self, glyphs: &str) -> Around {
        Around::from_fn(|dx, dy| self.is(dx, dy, glyphs))
    }

    fn outside(&self, glyphs: &str) -> Around {
        Around::from_fn(|dx, dy| self.is_known_and_not(dx, dy, glyphs))
    }

    fn roll(&self, salt: u32) -> u32 {
        scatter(self.x, self.y, salt)
    }

    fn one_in(&self, n: u32) -> bool {
        self.roll(n).is_multiple_of(n)
    }

    /// Lays a patch that covers the `members`, and may or may not run on under the `hidden`.
    fn lay(&self, stack: &mut Vec<SpriteId>, patch: &Patch, members: &str, hidden: &str) {
        patch.lay(stack, |dx, dy| {
            self.at(dx, dy)
                .filter(|&glyph| !hidden.contains(glyph))
                .map(|glyph| members.contains(glyph))
        });
    }

    /// Stone, then dirt, then grass. Whatever hides its own ground takes that of its neighbours.
    fn land(&self, stack: &mut Vec<SpriteId>) {
        let tiles = self.tiles;
        stack.push(tiles.floor.get(self.roll(0)));
        self.lay(stack, &tiles.dirt, ",", ";&T~=#:>+/o");
        self.lay(stack, &tiles.grass, ";&T", "~=#:>+/o");
        self.lay(stack, &tiles.forest_floor, "T", "");
    }

    /// What lies flat on the land: litter and water.
    fn cover(&self, stack: &mut Vec<SpriteId>) {
        let (tiles, variant) = (self.tiles, self.roll(1));
        match self.glyph {
            '.' if self.one_in(8) => stack.push(tiles.floor_litter.get(variant)),
            ',' if self.one_in(3) => stack.push(tiles.dirt_litter.get(variant)),
            ';' if self.one_in(5) => stack.push(tiles.grass_litter.get(variant)),
            _ => {}
        }
        self.lay(stack, &tiles.shallows, "~=", "#");
        self.lay(stack, &tiles.deeps, "=", "#");
        let phase = self.frame % 4 + variant % 4;
        match self.glyph {
            '~' => stack.push(tiles.ripples.get(phase)),
            '=' => stack.push(tiles.waves.get(phase)),
            _ => {}
        }
    }

    fn shade(&self, stack: &mut Vec<SpriteId>) {
        let walls = self.among("#");
        // A wall with none beside it is likely a round pillar, which has its own shadow.
        let north =
            walls.has(0, -1) && (walls.has(-1, -1) || walls.has(1, -1) || self.is(0, 0, "+/"));
        let west = walls.has(-1, 0) && (walls.has(-1, -1) || walls.has(-1, 1));
        if north || west {
            stack.push(self.tiles.shadow.get(u32::from(north) + 2 * u32::from(west) - 1));
        }
        if north && walls.has(-1, 0) != walls.has(1, 0) && self.is(0, 0, ".,;") {
            stack.push(self.tiles.corner.get(walls.has(1, 0).into()));
        }
    }

    /// What stands up from the land.
    fn feature(&self) -> Option<SpriteId> {
        let tiles = self.tiles;
        let strip = match self.glyph {
            '.' | ',' | ';' | '~' | '=' => return None,
            '+' | '/' => return Some(self.door()),
            // Trees mostly grow in stands of one kind.
            'T' if !self.one_in(4) => {
                return Some(tiles.tree.get(scatter(self.x >> 2, self.y >> 2, 1)));
            }
            'T' => &tiles.tree,
            '&' => &tiles.tall_grass,
            ':' => &tiles.rubble,
            '>' => &tiles.stairs,
            'o' => &tiles.footing,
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
        let open = self.outside("#");
        // A pillar hides the ground behind it, so two open sides have to be proof enough.
        let sides = open.members().filter(|&(dx, dy)| dx == 0 || dy == 0).count();
        if sides >= 2 && self.among("#+/") == Around::NONE {
            stack.push(self.tiles.pillar.get(self.roll(1)));
            return;
        }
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
