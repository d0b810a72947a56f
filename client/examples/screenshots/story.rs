//! The Warren from its prologue to its epilogue: titles, props, traps, a stall and each boss's hall.

use std::cell::Cell;

use anyhow::{Result, ensure};
use deepwarren_art::Palette;
use deepwarren_sdk::Game;
use deepwarren_sdk::protocol::{Action, Dir, Event, View};
use serde_json::{Value, json};

use super::warren::{HALL, foe, stage, things};
use super::{Gallery, sees};

pub fn tour(gallery: &mut Gallery) -> Result<()> {
    gallery.harness.leave();
    ["Play solo", "warren", "Knight"].iter().try_for_each(|row| gallery.harness.choose(row))?;
    gallery.tour(&[
        ("", "Any key", "warren-prologue"),
        ("Enter", "FLOOR 1", "warren-title"),
        ("F6 ArrowLeft", "Prologue", "warren-story"),
    ])?;
    [props, stall, marks, halls, crown].iter().try_for_each(|part| part(gallery))
}

/// In colour, and then in four greens.
fn shoot_twice(gallery: &mut Gallery, name: &str) -> Result<()> {
    gallery.shoot(name)?;
    for palette in Palette::built_in() {
        gallery.harness.press("KeyP")?;
        gallery.harness.hide_tips();
        if palette.name() == "gameboy" {
            gallery.shoot(&format!("{name}-gameboy"))?;
        }
    }
    gallery.harness.press("KeyP")?;
    gallery.harness.hide_tips();
    Ok(())
}

fn props(gallery: &mut Gallery) -> Result<()> {
    let ground = [
        things("brazier", &[(7, 4)]),
        things("oil_barrel", &[(9, 2)]),
        things("table", &[(5, 5)]),
        things("water_butt", &[(3, 2)]),
        things("oil", &[(10, 4), (10, 3), (11, 3)]),
    ];
    let traps = [things("noose", &[(5, 3)]), things("log", &[(9, 6)])].concat();
    let monsters = [foe("pot_lid", 9, 4), foe("goblin", 11, 3)];
    let practice =
        json!({"map": HALL, "monsters": monsters, "ground": ground.concat(), "traps": traps});
    stage(gallery, "dwarf", practice)?;
    gallery.harness.look_at(7, 4);
    gallery.harness.until_shown("If you use it")?;
    shoot_twice(gallery, "warren-prop")?;
    gallery.harness.press("Enter")?;
    gallery.harness.until(sees(|view| view.round == 1))?;
    gallery.shoot("warren-prop-used")
}

fn stall(gallery: &mut Gallery) -> Result<()> {
    let ware = |kind, x, price| json!({"kind": kind, "x": x, "y": 3, "price": price});
    let loot = [ware("net", 4, 2), ware("healing_draught", 6, 3), ware("maul", 8, 5)];
    let practice = json!({"map": HALL, "ground": things("stall", &[(6, 2)]), "loot": loot,
        "items": ["coin", "coin", "coin"]});
    stage(gallery, "ranger", practice)?;
    gallery.tour(&[("ArrowUp", "round 1", "")])?;
    shoot_twice(gallery, "warren-stall")?;
    gallery.tour(&[("KeyI", "slots", "warren-purse")])
}

/// Monsters that mark the floor, and one that blocks.
fn marks(gallery: &mut Gallery) -> Result<()> {
    let awake = |kind, x, y| json!({"kind": kind, "x": x, "y": y, "health": 60});
    let monsters = [awake("pot_lid", 7, 4), awake("rime_hag", 9, 1)];
    stage(gallery, "knight", json!({"map": HALL, "monsters": monsters}))?;
    let strike = |_: &Game| Some(Action::Move { dir: Dir::E });
    gallery.harness.play(strike, sees(|view| !view.hazards.is_empty()))?;
    shoot_twice(gallery, "warren-marks")?;
    stage(gallery, "knight", json!({"map": HALL, "monsters": [foe("brute", 8, 4)]}))?;
    gallery.harness.look_at(6, 4);
    gallery.tour(&[("", "If you use", "warren-cover")])
}

pub fn champion(depth: u32) -> Value {
    let items = [&["maul", "ringing_mail"][..], &["enchant_scroll", "healing_draught"].repeat(12)];
    json!({"pack": "warren", "class": "knight", "seed": "2",
        "depth": depth, "items": items.concat(), "experience": 9000})
}

fn leaders(view: &View) -> usize {
    view.enemies().filter(|it| it.leader).count()
}

/// On a real floor, which a bot plays. Returns whether it lived to see the boss act in its hall.
fn reach_hall(gallery: &mut Gallery, depth: u32, seed: u32) -> Result<bool> {
    let mut practice = champion(depth);
    practice["seed"] = seed.to_string().into();
    gallery.practise(practice, 0)?;
    gallery.harness.hide_tips();
    let is_moment = |view: &View| {
        let is_told = view.events.iter().any(|it| matches!(it, Event::Narrated { .. }));
        leaders(view) > 0 && view.room.is_some() && (is_told || !view.hazards.is_empty())
    };
    let has_lived = Cell::new(false);
    gallery.harness.autoplay(|game| {
        has_lived.set(game.view().is_some_and(is_moment));
        has_lived.get() || game.view().is_some_and(|view| view.round > 600)
    })?;
    Ok(has_lived.get())
}

fn halls(gallery: &mut Gallery) -> Result<()> {
    for depth in [2, 4, 6] {
        let mut seed = 2;
        while !reach_hall(gallery, depth, seed)? {
            seed += 1;
            ensure!(seed < 40, "the bot never reaches the hall of floor {depth}");
        }
        shoot_twice(gallery, &format!("warren-hall-{depth}"))?;
    }
    Ok(())
}

fn crown(gallery: &mut Gallery) -> Result<()> {
    let king = json!({"kind": "king", "x": 11, "y": 4});
    let mut practice = champion(6);
    (practice["map"], practice["monsters"]) = (json!(HALL), json!([king]));
    practice["level"] = "abandoned".into();
    gallery.practise(practice.clone(), 0)?;
    gallery.harness.play(|_| Some(Action::Wait), sees(|view| leaders(view) > 2))?;
    shoot_twice(gallery, "warren-doubles")?;
    practice["dungeon"] = "crown".into();
    practice["monsters"] =
        json!([{"kind": "king", "x": 7, "y": 4, "health": 1, "state": "asleep"}]);
    gallery.practise(practice, 2)?;
    gallery.harness.autoplay(|_| false)?;
    shoot_twice(gallery, "warren-victory")
}
