//! A fight close up, failing health and its warning, a gamepad's hints, and what follows a run.

use std::time::Duration;

use anyhow::Result;
use deepwarren_core::PadButton::{East, RightTrigger, Select, Start};
use deepwarren_sdk::protocol::{Action, Event};
use serde_json::json;

use super::{Gallery, HALL, sees, story};

pub fn tour(gallery: &mut Gallery) -> Result<()> {
    gallery.is_close_up = false;
    let monster = |kind, x, y| json!({"kind": kind, "x": x, "y": y, "state": "wandering"});
    let monsters = [monster("brute", 7, 4), monster("goblin", 5, 3), monster("archer", 11, 5)];
    let items = ["healing_draught", "smoke_pot", "oil_flask", "tin_bell", "oilskin"];
    let practice = json!({"seed": "1", "pack": "warren", "class": "knight", "map": HALL, "depth": 3,
        "monsters": monsters, "items": items, "cards": ["skittles", "encore"], "experience": 120});
    gallery.practise(practice, 0)?;
    gallery.harness.hide_tips();
    gallery.tour(&[("Tab Space", "Place one card", "")])?;
    let run = |game: &deepwarren_sdk::Game| {
        let cards = &game.hero()?.cards;
        let stack =
            cards.stacks.iter().position(|it| cards.top.is_some_and(|top| top.runs_on(it.top)));
        Some(stack.map_or(Action::Draw, |it| Action::Place { stack: it as i64 + 1 }))
    };
    gallery
        .harness
        .play(run, sees(|view| matches!(view.events[..], [Event::Placed { .. }, ..])))?;
    gallery.shoot_after("card-run", Duration::from_millis(250))?;
    gallery.harness.press("Escape")?;
    gallery.harness.chord(&[RightTrigger, Start]);
    gallery.shoot("pad-help")?;
    gallery.harness.chord(&[East]);
    gallery.harness.chord(&[RightTrigger, Select]);
    gallery.tour(&[
        ("\"左の扉に敵がいる 조심해 小心陷阱\"", "Say", "pad-talk"),
        ("Enter", "Ada: ", ""),
    ])?;
    let wait = |_: &deepwarren_sdk::Game| Some(Action::Wait);
    gallery.harness.play(wait, sees(|view| view.you.health < 60))?;
    gallery.shoot_close("close-up", Duration::from_millis(60))?;
    gallery.harness.play(
        wait,
        sees(|view| view.you.health < 31 && view.is_harmful(view.you.pos()) || view.you.health < 9),
    )?;
    gallery.harness.press("KeyS")?;
    gallery.shoot_close("failing", Duration::from_secs(1))?;
    gallery.harness.play(wait, |game| game.ended().is_some())?;
    gallery.tour(&[("", "last blows", "recap-end"), ("ArrowRight", "Level", "recap-hero")])?;

    let mut practice = story::champion(1);
    practice["class"] = "ranger".into();
    gallery.practise(practice, 0)?;
    gallery.harness.autoplay(|_| false)?;
    gallery.tour(&[("ArrowLeft", "The floors", "recap-floors")])?;

    // A saved run, which is won by picking up the crown that it starts with.
    let folder = tempfile::tempdir()?;
    let pack = "name = 'gallery'\nextends = 'warren'\nitems.crown.kit = 1\n[rungs.short_breath]\n\
        name = 'Short of Breath'\nabout = 'The end of a fight gives back less health.'\nchange.hero.breather = 24";
    std::fs::write(folder.path().join("pack.toml"), pack)?;
    gallery.harness.offer(folder.path())?;
    ["Play solo", "Ranger"].into_iter().try_for_each(|row| gallery.harness.choose(row))?;
    let crown = |game: &deepwarren_sdk::Game| match game.hero()?.item("crown") {
        Some(_) => Some(Action::Drop { item: "crown".into() }),
        None => Some(Action::PickUp),
    };
    gallery.harness.play(crown, |game| game.ended().is_some())?;
    gallery.tour(&[("", "Rung 1", "recap-win"), ("F2", "Rung 1", "rungs")])?;
    gallery.harness.leave();
    gallery.harness.choose("Chronicle")?;
    gallery.shoot("chronicle")
}
