//! The floor as a player has learned it.

use deepwarren_protocol::{
    EchoKind, FloorInfo, Grid, Ground, Legend, Loot, Pos, Rect, TileInfo, Tiles, View, limits,
};

const STAIRS: char = '>';

#[derive(Clone, Copy, Debug, Default)]
struct Cell {
    /// An index into `Map::kinds`.
    kind: Option<u8>,
    visible: bool,
    trodden: bool,
    dark: bool,
    coated: bool,
    trapped: bool,
}

/// Every tile of one floor that a hero has seen, as it last saw it.
#[derive(Clone, Debug)]
pub struct Map {
    kinds: Vec<(char, TileInfo)>,
    cells: Grid<Cell>,
    visible: Vec<Pos>,
    stairs: Option<Pos>,
    loot: Vec<Loot>,
    grounds: Vec<Ground>,
    traps: Vec<Ground>,
}

impl Map {
    pub(crate) fn new(legend: &Legend) -> Self {
        Self {
            kinds: legend.iter().map(|(&glyph, info)| (glyph, info.clone())).collect(),
            cells: Grid::default(),
            visible: Vec::new(),
            stairs: None,
            loot: Vec::new(),
            grounds: Vec::new(),
            traps: Vec::new(),
        }
    }

    pub(crate) fn enter(&mut self, floor: &FloorInfo) {
        let [width, height] = [floor.width, floor.height].map(|side| side.min(limits::MAP_SIDE));
        self.cells = Grid::new(width, height, Cell::default());
        self.visible.clear();
        self.loot.clear();
        self.grounds.clear();
        self.traps.clear();
        self.stairs = None;
        self.record(&floor.remembered, false);
    }

    /// Takes in what was last seen on cells that are known and out of sight.
    pub(crate) fn recall(&mut self, loot: &[Loot], grounds: &[Ground], traps: &[Ground]) {
        let is_remembered = |map: &Self, pos| map.glyph(pos).is_some() && !map.is_visible(pos);
        for find in loot {
            if is_remembered(self, find.pos()) && !self.loot.contains(find) {
                self.loot.push(find.clone());
            }
        }
        for ground in grounds {
            if is_remembered(self, ground.pos()) && !self.grounds.contains(ground) {
                self.cells[ground.pos()].coated |= !ground.harmless;
                self.grounds.push(ground.clone());
            }
        }
        for trap in traps {
            if is_remembered(self, trap.pos()) && !self.is_trapped(trap.pos()) {
                self.cells[trap.pos()].trapped = true;
                self.traps.push(trap.clone());
            }
        }
    }

    pub(crate) fn see(&mut self, view: &View) {
        for pos in self.visible.drain(..) {
            (self.cells[pos].visible, self.cells[pos].dark) = (false, false);
        }
        self.record(&view.tiles, true);
        if let Some(cell) = self.cells.get_mut(view.you.pos()) {
            cell.trodden = true;
        }
        let cells = &self.cells;
        self.loot.retain(|loot| cells.get(loot.pos()).is_some_and(|cell| !cell.visible));
        self.loot.extend(view.finds().cloned());
        for (pos, _) in view.dark.iter().flat_map(Tiles::cells) {
            self.cells.get_mut(pos).into_iter().for_each(|cell| cell.dark = cell.visible);
        }
        self.see_grounds(view);
        self.see_traps(view);
    }

    /// One that is only sensed counts as known too.
    fn see_traps(&mut self, view: &View) {
        let cells = &mut self.cells;
        self.traps.retain(|trap| {
            let cell = &mut cells[trap.pos()];
            cell.trapped = !cell.visible;
            cell.trapped
        });
        let sensed = view.echoes.iter().filter(|echo| echo.kind == EchoKind::Trap);
        let sensed = sensed.filter_map(|it| Some(Ground::new(it.what.clone()?, it.x, it.y)));
        for trap in view.traps.iter().cloned().chain(sensed) {
            if let Some(cell) = cells.get_mut(trap.pos()).filter(|cell| !cell.trapped) {
                cell.trapped = true;
                self.traps.push(trap);
            }
        }
    }

    fn see_grounds(&mut self, view: &View) {
        let cells = &mut self.cells;
        self.grounds.retain(|ground| {
            let cell = &mut cells[ground.pos()];
            cell.coated &= !cell.visible;
            !cell.visible
        });
        // The near side of a cloud comes without its tile, and is not kept.
        for ground in &view.grounds {
            if let Some(cell) = cells.get_mut(ground.pos()).filter(|cell| cell.visible) {
                cell.coated |= !ground.harmless;
                self.grounds.push(ground.clone());
            }
        }
    }

    /// Takes in tiles that a friend has mapped.
    pub(crate) fn add(&mut self, tiles: &Tiles) {
        self.record(tiles, false);
    }

    fn record(&mut self, tiles: &Tiles, visible: bool) {
        for (pos, glyph) in tiles.cells() {
            let kind = self.kind_of(glyph);
            let Some(cell) = self.cells.get_mut(pos) else { continue };
            (cell.kind, cell.visible) = (kind, visible);
            if visible {
                self.visible.push(pos);
            }
            if glyph == STAIRS {
                self.stairs = Some(pos);
            }
        }
    }

    /// A glyph that the legend lacks is taken for an obstacle.
    fn kind_of(&mut self, glyph: char) -> Option<u8> {
        let index = self.kinds.iter().position(|&(known, _)| known == glyph);
        let kind = u8::try_from(index.unwrap_or(self.kinds.len())).ok()?;
        if index.is_none() {
            self.kinds.push((glyph, TileInfo::new("unknown", false, false)));
        }
        Some(kind)
    }

    fn kind(&self, pos: Pos) -> Option<&(char, TileInfo)> {
        Some(&self.kinds[usize::from(self.cells.get(pos)?.kind?)])
    }

    /// The whole floor, known or not.
    pub fn bounds(&self) -> Rect {
        self.cells.bounds()
    }

    /// The glyph last seen on a cell.
    pub fn glyph(&self, pos: Pos) -> Option<char> {
        self.kind(pos).map(|&(glyph, _)| glyph)
    }

    /// What the legend says of the tile last seen on a cell.
    pub fn tile(&self, pos: Pos) -> Option<&TileInfo> {
        self.kind(pos).map(|(_, info)| info)
    }

    /// Whether a cell is known and can be stepped onto.
    pub fn is_walkable(&self, pos: Pos) -> bool {
        self.tile(pos).is_some_and(|tile| tile.walkable)
    }

    /// Whether a cell is in the latest view.
    pub fn is_visible(&self, pos: Pos) -> bool {
        self.cells.get(pos).is_some_and(|cell| cell.visible)
    }

    /// Whether a cell is in the latest view, and unlit.
    pub fn is_dark(&self, pos: Pos) -> bool {
        self.cells.get(pos).is_some_and(|cell| cell.dark)
    }

    /// Whether a cell was last seen with a surface or cloud that is not an ally's.
    pub fn is_coated(&self, pos: Pos) -> bool {
        self.cells.get(pos).is_some_and(|cell| cell.coated)
    }

    /// Whether a cell is known to hold a trap.
    pub fn is_trapped(&self, pos: Pos) -> bool {
        self.cells.get(pos).is_some_and(|cell| cell.trapped)
    }

    /// The traps that have been seen or sensed on this connection.
    pub fn traps(&self) -> &[Ground] {
        &self.traps
    }

    /// Whether stepping onto a cell would take one find of a choice, and lose the others.
    pub fn is_choice(&self, pos: Pos) -> bool {
        self.loot.iter().any(|loot| loot.choice && loot.price.is_none() && loot.pos() == pos)
    }

    /// The surfaces, clouds and props in sight, and those seen earlier on this connection.
    pub fn grounds(&self) -> &[Ground] {
        &self.grounds
    }

    /// Whether standing on a cell would show something new.
    pub fn is_frontier(&self, pos: Pos) -> bool {
        let unknown = |next: Pos| self.cells.get(next).is_some_and(|cell| cell.kind.is_none());
        self.is_walkable(pos)
            && !self.cells[pos].trodden
            && pos.neighbours().into_iter().any(unknown)
    }

    /// The stairs down, once seen.
    pub fn stairs(&self) -> Option<Pos> {
        self.stairs
    }

    /// The loot and wares in sight, and those seen earlier on this connection.
    pub fn loot(&self) -> &[Loot] {
        &self.loot
    }
}
