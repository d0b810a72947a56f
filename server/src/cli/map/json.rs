//! A floor as one line of JSON.

use std::io::{self, Write};

use deepwarren_protocol::{Legend, Pos, Rect, Tiles};
use serde::Serialize;

use super::Floor;

#[derive(Serialize)]
struct Line<'a> {
    seed: &'a str,
    depth: u32,
    level: &'a str,
    width: i32,
    height: i32,
    rows: Vec<&'a str>,
    legend: Legend,
    start: Pos,
    #[serde(skip_serializing_if = "Option::is_none")]
    stairs: Option<Pos>,
    rooms: Vec<Placed<Rect>>,
    monsters: Vec<Placed<Pos>>,
    loot: Vec<Find>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    grounds: Vec<Placed<Pos>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    traps: Vec<Placed<Pos>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    places: Vec<Placed<Rect>>,
}

#[derive(Serialize)]
struct Placed<Place> {
    kind: &'static str,
    #[serde(flatten)]
    place: Place,
}

#[derive(Serialize)]
struct Find {
    #[serde(flatten)]
    item: Placed<Pos>,
    count: u32,
}

pub(super) fn write(Floor { seed, depth, survey }: &Floor, out: &mut impl Write) -> io::Result<()> {
    let bounds = survey.bounds();
    let tiles = Tiles::draw(bounds, |pos| survey.glyph(pos));
    let find = |(kind, place, count)| Find { item: Placed { kind, place }, count };
    let line = Line {
        seed,
        depth: *depth,
        level: survey.level().name(),
        width: bounds.width,
        height: bounds.height,
        rows: tiles.rows().collect(),
        legend: deepwarren_sim::legend(),
        start: survey.start(),
        stairs: survey.stairs(),
        rooms: survey.rooms().map(|(kind, place)| Placed { kind, place }).collect(),
        monsters: survey.monsters().map(|(kind, place)| Placed { kind, place }).collect(),
        loot: survey.loot().map(find).collect(),
        grounds: survey.grounds().map(|(kind, place)| Placed { kind, place }).collect(),
        traps: survey.traps().map(|(kind, place)| Placed { kind, place }).collect(),
        places: survey.places().map(|(kind, place)| Placed { kind, place }).collect(),
    };
    serde_json::to_writer(&mut *out, &line)?;
    writeln!(out)
}
