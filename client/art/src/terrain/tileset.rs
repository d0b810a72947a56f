//! One theme's terrain sprites, painted from its sheet.

use std::collections::HashMap;

use super::around::Around;
use super::patch::{Patch, RAGGED, WAVY};
use super::walls::Masonry;
use crate::numbering::{Numbering, Strip};
use crate::sheet::Sheet;
use crate::{Sprite, SpriteId, Theme};

const SHARED: [&str; 2] =
    [include_str!("../../sprites/ground.txt"), include_str!("../../sprites/features.txt")];

/// A sprite for every set of neighbours.
pub(super) struct Edged(Vec<SpriteId>);

impl Edged {
    fn paint(numbering: &mut Numbering, sprite: impl Fn(Around) -> Sprite) -> Self {
        let mut painted = HashMap::new();
        let ids = Around::every().map(Around::without_covered_corners);
        Self(
            ids.map(|around| {
                *painted.entry(around.0).or_insert_with(|| numbering.add(sprite(around)))
            })
            .collect(),
        )
    }

    pub fn get(&self, around: Around) -> SpriteId {
        self.0[usize::from(around.0)]
    }
}

pub(crate) struct Tileset {
    pub(super) floor: Strip,
    pub(super) floor_litter: Strip,
    pub(super) dirt: Patch,
    pub(super) dirt_litter: Strip,
    pub(super) grass: Patch,
    pub(super) grass_litter: Strip,
    pub(super) forest_floor: Patch,
    pub(super) shallows: Patch,
    pub(super) ripples: Strip,
    pub(super) deeps: Patch,
    pub(super) waves: Strip,
    /// From a wall to the north, to the west, and both.
    pub(super) shadow: Strip,
    /// One set for each variant of the face.
    pub(super) walls: Vec<Edged>,
    pub(super) pillar: Strip,
    pub(super) hangings: Strip,
    pub(super) lamp: Strip,
    pub(super) corner: Strip,
    pub(super) tree: Strip,
    pub(super) tall_grass: Strip,
    pub(super) rubble: Strip,
    pub(super) stairs: Strip,
    /// The plinth under a prop.
    pub(super) footing: Strip,
    /// Closed, then open.
    pub(super) door: Strip,
    pub(super) side_door: Strip,
    pub(super) unknown: Strip,
}

impl Tileset {
    pub fn paint(theme: Theme, numbering: &mut Numbering) -> Self {
        let sheet = Sheet::read(&[SHARED[0], SHARED[1], theme.sheet()]);
        let mut patch = |name, wobble, rings: &str| {
            let rings: Vec<_> = rings.chars().map(|ink| sheet.ink(ink)).collect();
            Patch::paint(numbering, &sheet.paint(name)[0], wobble, &rings)
        };
        let dirt = patch("dirt", &RAGGED, "");
        let grass = patch("grass", &RAGGED, "v");
        let forest_floor = patch("forest_floor", &RAGGED, "_");
        let shallows = patch("shallows", &WAVY, "-Zz");
        let deeps = patch("deeps", &WAVY, "aQ");

        let masonry = Masonry::new(&sheet, theme.is_rough());
        let faces = sheet.paint("face");
        let walls = faces
            .iter()
            .map(|face| Edged::paint(numbering, |open| masonry.wall(open, face)))
            .collect();

        let mut strip = |name| numbering.add_all(sheet.paint(name));
        Self {
            floor: strip("floor"),
            floor_litter: strip("floor_litter"),
            dirt,
            dirt_litter: strip("dirt_litter"),
            grass,
            grass_litter: strip("grass_litter"),
            forest_floor,
            shallows,
            ripples: strip("ripples"),
            deeps,
            waves: strip("waves"),
            shadow: strip("shadow"),
            walls,
            pillar: strip("pillar"),
            hangings: strip("hangings"),
            lamp: strip("lamp"),
            corner: strip("corner"),
            tree: strip("tree"),
            tall_grass: strip("tall_grass"),
            rubble: strip("rubble"),
            stairs: strip("stairs"),
            footing: strip("footing"),
            door: strip("door"),
            side_door: strip("side_door"),
            unknown: strip("unknown"),
        }
    }

    /// Every part, under the name of its field.
    pub(super) fn parts(&self) -> Vec<(&'static str, Vec<Option<SpriteId>>)> {
        let walls = self.walls.iter().flat_map(|edged| &edged.0).copied().map(Some);
        vec![
            ("walls", walls.collect()),
            ("floor", self.floor.list()),
            ("floor_litter", self.floor_litter.list()),
            ("dirt", self.dirt.list()),
            ("dirt_litter", self.dirt_litter.list()),
            ("grass", self.grass.list()),
            ("grass_litter", self.grass_litter.list()),
            ("forest_floor", self.forest_floor.list()),
            ("shallows", self.shallows.list()),
            ("ripples", self.ripples.list()),
            ("deeps", self.deeps.list()),
            ("waves", self.waves.list()),
            ("shadow", self.shadow.list()),
            ("pillar", self.pillar.list()),
            ("hangings", self.hangings.list()),
            ("lamp", self.lamp.list()),
            ("corner", self.corner.list()),
            ("tree", self.tree.list()),
            ("tall_grass", self.tall_grass.list()),
            ("rubble", self.rubble.list()),
            ("stairs", self.stairs.list()),
            ("footing", self.footing.list()),
            ("door", self.door.list()),
            ("side_door", self.side_door.list()),
            ("unknown", self.unknown.list()),
        ]
    }
}
