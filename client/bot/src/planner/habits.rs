//! How a kind of monster fights, as far as its rules in the catalog tell.

use deepwarren_sdk::protocol::{Entry, Rule};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Habits {
    /// The percent of its attack that it deals each round to a neighbour: if it is lit, and if not.
    pub melee: [i32; 2],
    /// The same from afar, and how far that reaches.
    pub shot: i32,
    pub range: i32,
    /// Whether rubble stops that.
    pub is_arrow: bool,
    /// Whether its shot, or its blow, needs a target that is lit.
    pub shoots_lit: bool,
    pub strikes_lit: bool,
    /// The percent of its attack with which its marks fall.
    pub mark: i32,
    pub mob: i32,
    /// Its steps a turn towards a hero.
    pub speed: i32,
    /// Whether it stays back while it has fellows.
    pub hangs_back: bool,
    /// The trouble that it makes without striking, in blows a round.
    pub meddling: f32,
    /// Whether any blow is the end of it.
    pub bursts: bool,
    /// The percent of a blow that it takes: from any side, and from the one that it faces.
    pub armour: i32,
    pub blocks: i32,
}

impl Habits {
    pub fn of(row: &Entry) -> Self {
        let turns = || row.rules.iter().filter(|it| it.on == "turn" || it.on == "search");
        let blows = || turns().filter(|it| it.mark.is_none() && it.percent > 0);
        let is_usual = |it: &&Rule| it.reaches(1) && it.needs.is_empty();
        let melee = |dark| {
            let mut rules =
                turns().filter(is_usual).filter(|it| it.dark.is_none_or(|it| it == dark));
            let first = rules.find(|it| {
                it.does.is_empty() && it.dark.is_some() || it.mark.is_none() && it.percent > 0
            });
            first.map_or(0, |it| it.percent)
        };
        let shot = blows().find(|it| it.reaches(2));
        let meddling = turns().map(|rule| match () {
            () if rule.shape == "fellow" || rule.does("spawn") => 0.7,
            () if rule.does("sound") || rule.does("flee") || rule.does("perish") => 1.0,
            () if rule.percent == 0
                && ["apply", "coat", "steal", "harm"].iter().any(|it| rule.does(it)) =>
            {
                0.4
            }
            () => 0.0,
        });
        Self {
            melee: [melee(false), melee(true)],
            shot: shot.map_or(0, |it| it.percent),
            range: shot.and_then(|it| it.within).unwrap_or(1),
            is_arrow: shot.is_some_and(|it| it.exposed),
            shoots_lit: turns().any(|it| it.lit == Some(true) && it.reaches(2)),
            strikes_lit: blows().find(is_usual).is_some_and(|it| it.lit == Some(true)),
            mark: turns()
                .filter(|it| it.mark.is_some())
                .map(|it| it.percent.max(100))
                .max()
                .unwrap_or(0),
            mob: blows().map(|it| it.mob).max().unwrap_or(0),
            speed: if row.does("dash") { 2 } else { i32::from(row.does("close")) },
            hangs_back: turns().any(|it| it.does.is_empty() && it.dark.is_none() && it.beyond > 0),
            meddling: meddling.fold(0.0, f32::max),
            bursts: row.rules.iter().any(|it| it.on == "struck" && it.does("perish")),
            armour: row.has("armour").unwrap_or(100),
            blocks: row.has("blocks").unwrap_or(100),
        }
    }
}
