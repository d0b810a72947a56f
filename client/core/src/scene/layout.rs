//! How the canvas fits the window, how it is divided, and where the floor's cells fall on it.

use deepwarren_sdk::protocol::{Pos, Rect};

use super::font::LINE;

pub const CELL: i32 = deepwarren_art::SIZE as i32;

/// The smallest canvas that everything fits on.
const SMALLEST: [u32; 2] = [400, 300];
/// Pixels grow beyond double size only while the canvas keeps this much room.
const ROOMY: [u32; 2] = [560, 340];

/// The side of a floor that shows all of a hero's sight.
const SIGHT: u32 = 17 * CELL as u32;

/// What a shell draws on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Surface {
    size: [u32; 2],
    /// Its pixels to one of a page's. The floor alone is never drawn finer than that unasked.
    pub density: u32,
    /// Whether it is only for the floor, since the shell shows all the rest from the document.
    pub is_floor_only: bool,
    /// Whether the player has fingers in place of keys and a mouse.
    pub is_touch: bool,
}

impl Surface {
    /// In the screen's own pixels.
    pub fn new(width: u32, height: u32) -> Self {
        Self { size: [width, height], density: 1, is_floor_only: false, is_touch: false }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    /// Window pixels to a side of one canvas pixel.
    pub scale: u32,
    pub window: [u32; 2],
    pub is_floor_only: bool,
    /// Canvas pixels to a side of one pixel of the floor.
    pub zoom: i32,
    /// The percent by which the floor is enlarged after that, while the camera closes in.
    pub lens: u32,
    /// How far the camera is from the hero, in pixels of the floor.
    pub pan: [i32; 2],
    /// It covers the window, so its last row and column may be cut.
    pub canvas: Rect,
    pub map: Rect,
    pub panel: Rect,
    pub log: Rect,
    pub hints: Rect,
}

impl Layout {
    pub fn of(surface: Surface, zoom: i32) -> Self {
        let [width, height] = surface.size;
        if !surface.is_floor_only {
            return Self::for_window(width, height, zoom);
        }
        let scale =
            (width.min(height) / SIGHT).max(surface.density).saturating_add_signed(zoom).max(1);
        let [width, height] = surface.size.map(|side| side.div_ceil(scale).max(1) as i32);
        let (canvas, none) = (Rect::new(0, 0, width, height), Rect::new(0, height, 0, 0));
        Self {
            scale,
            window: surface.size,
            is_floor_only: true,
            zoom: 1,
            lens: 100,
            pan: [0; 2],
            canvas,
            map: canvas,
            panel: none,
            log: none,
            hints: none,
        }
    }

    pub fn for_window(width: u32, height: u32, zoom: i32) -> Self {
        let window = [width, height];
        let fits = |[across, down]: [u32; 2]| (width / across).min(height / down);
        let scale =
            fits(SMALLEST).clamp(1, 2).max(fits(ROOMY)).saturating_add_signed(zoom.min(0)).max(1);
        let [width, height] = [width, height].map(|side| side.div_ceil(scale).max(1) as i32);
        let is_wide = width >= ROOMY[0] as i32;
        let panel_width = if is_wide { 148 } else { 124 };
        let log_lines = if height >= ROOMY[1] as i32 { 4 } else { 3 };

        let hints = Rect::new(0, height - LINE - 3, width, LINE + 3);
        let log_height = log_lines * LINE + 4;
        let map = Rect::new(0, 0, width - panel_width, hints.y - log_height);
        let log = Rect::new(0, map.height, if is_wide { map.width } else { width }, log_height);
        let panel = Rect::new(map.width, 0, panel_width, if is_wide { hints.y } else { log.y });
        Self {
            scale,
            window,
            is_floor_only: false,
            zoom: 1 + zoom.max(0),
            lens: 100,
            pan: [0; 2],
            canvas: Rect::new(0, 0, width, height),
            map,
            panel,
            log,
            hints,
        }
    }

    /// A box of this size, in the middle of what is above the hints.
    pub fn centred(&self, width: i32, height: i32) -> Rect {
        Rect::new((self.canvas.width - width) / 2, (self.hints.y - height) / 2, width, height)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Camera {
    /// Where the corner of the cell 0, 0 falls.
    origin: Pos,
    /// The side of a cell.
    cell: i32,
    map: Rect,
}

impl Camera {
    /// Keeps in the middle a hero who is still `lag` cells from `cell`.
    pub fn following(cell: Pos, lag: [f32; 2], map: Rect) -> Self {
        let hero = Self { origin: Pos::default(), cell: CELL, map }.corner_near(cell, lag);
        Self {
            origin: map.centre().offset(-hero.x - CELL / 2, -hero.y - CELL / 2),
            cell: CELL,
            map,
        }
    }

    pub fn panned(self, [x, y]: [i32; 2]) -> Self {
        Self { origin: self.origin.offset(-x, -y), ..self }
    }

    /// For a map whose cells are `cell` pixels wide.
    pub fn chart(middle: Pos, cell: i32, map: Rect) -> Self {
        Self { origin: map.centre().offset(-middle.x * cell, -middle.y * cell), cell, map }
    }

    /// Where the cells fall once the picture is enlarged to fill `map`.
    pub fn magnified(self, zoom: i32, map: Rect) -> Self {
        Self {
            origin: Pos::new(self.origin.x * zoom, self.origin.y * zoom),
            cell: self.cell * zoom,
            map,
        }
    }

    /// The part of the canvas that it fills.
    pub fn bounds(self) -> Rect {
        self.map
    }

    pub fn corner(self, cell: Pos) -> Pos {
        self.origin.offset(cell.x * self.cell, cell.y * self.cell)
    }

    /// The corner of something that is `offset` cells from `cell`.
    pub fn corner_near(self, cell: Pos, offset: [f32; 2]) -> Pos {
        let [dx, dy] = offset.map(|cells| (cells * self.cell as f32).round() as i32);
        self.corner(cell).offset(dx, dy)
    }

    pub fn area(self, cell: Pos) -> Rect {
        let Pos { x, y } = self.corner(cell);
        Rect::new(x, y, self.cell, self.cell)
    }

    /// The middle of a cell, or if that is off the map's area, the nearest point well inside.
    pub fn nearest_shown(self, cell: Pos) -> Pos {
        let (middle, Rect { x, y, width, height }) = (self.area(cell).centre(), self.map.grown(-6));
        let inside = Pos::new(middle.x.min(x + width).max(x), middle.y.min(y + height).max(y));
        if self.map.contains(middle) { middle } else { inside }
    }

    /// The cell under a point of the canvas, if the map is there.
    pub fn cell_at(self, point: Pos) -> Option<Pos> {
        let Pos { x, y } = point.offset(-self.origin.x, -self.origin.y);
        self.map.contains(point).then(|| Pos::new(x.div_euclid(self.cell), y.div_euclid(self.cell)))
    }

    /// The cells that show.
    pub fn cells(self) -> Rect {
        let Rect { x, y, width, height } = self.map;
        let corners = [Pos::new(x, y), Pos::new(x + width - 1, y + height - 1)];
        Rect::bounding(corners.into_iter().filter_map(|point| self.cell_at(point)))
    }
}
