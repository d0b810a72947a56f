//! A floor as rows of glyphs under a title.

use std::collections::BTreeMap;
use std::io::{self, Write};

use deepwarren_protocol::Tiles;

use super::Floor;

pub(super) fn write(floor: &Floor, out: &mut impl Write) -> io::Result<()> {
    let survey = &floor.survey;
    let loot = survey.loot().map(|(_, pos, _)| (pos, '!'));
    let monsters = survey.monsters().filter_map(|(kind, pos)| Some((pos, kind.chars().next()?)));
    let marks: BTreeMap<_, _> = loot.chain(monsters).chain([(survey.start(), '@')]).collect();
    let tiles = Tiles::draw(survey.bounds(), |pos| marks.get(&pos).copied().or(survey.glyph(pos)));
    writeln!(out, "{}", floor.title())?;
    tiles.rows().try_for_each(|row| writeln!(out, "{row}"))?;
    writeln!(out)
}
