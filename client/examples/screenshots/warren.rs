//! The Warren: the page of classes, each class's signature move, the card table and the rule book.

use std::time::Duration;

use anyhow::Result;
use deepwarren_art::Palette;
use deepwarren_sdk::Connection;
use deepwarren_sdk::protocol::{Action, ClientMessage, Event, Hello, Join, Pos};
use serde_json::{Value, json};

use super::{Gallery, sees};

pub const HALL: [&str; 9] = [
    "###############",
    "#;;...........#",
    "#;............#",
    "#.............#",
    "#.....@.......#",
    "#.............#",
    "#~~...........#",
    "#=~~........,,#",
    "###############",
];

pub fn tour(gallery: &mut Gallery) -> Result<()> {
    gallery.harness.leave();
    gallery.harness.choose("Play solo")?;
    gallery.harness.choose("warren")?;
    gallery.tour(&[("", "Choose a class", ""), ("ArrowRight", "Rime", "warren-classes")])?;
    gallery.is_close_up = true;
    [knight, wizard, ranger, dwarf, together].iter().try_for_each(|part| part(gallery))?;
    gallery.is_close_up = false;
    table(gallery)
}

pub fn things(kind: &str, cells: &[(i32, i32)]) -> Vec<Value> {
    cells.iter().map(|(x, y)| json!({"kind": kind, "x": x, "y": y})).collect()
}

/// Sturdy enough to show what is done to it.
pub fn foe(kind: &str, x: i32, y: i32) -> Value {
    json!({"kind": kind, "x": x, "y": y, "health": 60, "state": "asleep"})
}

pub fn stage(gallery: &mut Gallery, class: &str, mut practice: Value) -> Result<()> {
    (practice["pack"], practice["class"]) = ("warren".into(), class.into());
    practice["seed"] = "1".into();
    gallery.practise(practice, 0)?;
    gallery.harness.hide_tips();
    Ok(())
}

/// The aim with its preview, and then the deed.
fn perform(gallery: &mut Gallery, keys: &str, wanted: &str, name: &str) -> Result<()> {
    gallery.tour(&[(keys, wanted, &format!("warren-{name}-aim"))])?;
    let round = gallery.harness.round();
    gallery.harness.press("Enter")?;
    let is_done = |event: &Event| matches!(event, Event::Performed { .. });
    gallery.harness.until(sees(|view| view.round > round && view.events.iter().any(is_done)))?;
    gallery.shoot_after(&format!("warren-{name}"), Duration::from_millis(260))
}

fn knight(gallery: &mut Gallery) -> Result<()> {
    let monsters =
        [foe("goblin", 7, 4), foe("brute", 10, 4), foe("archer", 11, 2), foe("goblin", 11, 6)];
    let ice = things("ice", &[(8, 4), (9, 4), (8, 3), (9, 3), (8, 5), (9, 5), (10, 5)]);
    let practice = json!({"map": HALL, "monsters": monsters, "ground": ice, "cards": ["skittles"],
        "items": ["frost_vial", "net"], "loot": things("maul", &[(3, 2)])});
    stage(gallery, "knight", practice)?;
    perform(gallery, "Backquote", "damage", "knight-ram")
}

fn wizard(gallery: &mut Gallery) -> Result<()> {
    let monsters =
        [foe("goblin", 9, 4), foe("brute", 10, 3), foe("archer", 11, 5), foe("goblin", 9, 2)];
    let oil = [(8, 4), (9, 4), (10, 4), (9, 3), (10, 3), (10, 5), (11, 5), (11, 4), (9, 2), (9, 5)];
    let ground = [things("oil", &oil), things("glowcaps", &[(3, 2), (4, 1), (4, 2)])];
    let practice = json!({"map": HALL, "monsters": monsters, "ground": ground.concat(), "items": ["oil_flask"]});
    stage(gallery, "wizard", practice.clone())?;
    perform(gallery, "KeyF", "Leaves", "wizard-flame")?;
    gallery.harness.play(|_| Some(Action::Wait), sees(|view| view.round == 2))?;
    gallery.shoot("warren-wizard-blaze")?;
    stage(gallery, "wizard", practice)?;
    perform(gallery, "Backquote", "Leaves", "wizard-rime")
}

fn ranger(gallery: &mut Gallery) -> Result<()> {
    let light = [
        "",
        "",
        "         ****",
        "        ******",
        "        ******",
        "        ******",
        "         ****",
    ];
    let monsters = [foe("brute", 10, 4), foe("archer", 12, 3), foe("goblin", 11, 6)];
    let ground = [things("candle", &[(11, 4)]), things("shards", &[(7, 3), (7, 2)])].concat();
    stage(
        gallery,
        "ranger",
        json!({"map": HALL, "monsters": monsters, "light": light, "ground": ground}),
    )?;
    gallery.tour(&[("", "Floor", "warren-lamp")])?;
    gallery.harness.press("Digit0")?;
    gallery.harness.until(sees(|view| view.you.hooded))?;
    gallery.tour(&[("KeyF", "Noise", "")])?;
    for palette in Palette::built_in() {
        gallery.harness.press("KeyP")?;
        gallery.shoot(&format!("warren-{}", palette.name()))?;
    }
    gallery.harness.press("KeyP")?;
    gallery.harness.hide_tips();
    perform(gallery, "", "Noise", "ranger-night-shot")
}

fn dwarf(gallery: &mut Gallery) -> Result<()> {
    let map = [
        "###############",
        "#;;....#......#",
        "#;.....#......#",
        "#......#......#",
        "#.....@#......#",
        "#......#......#",
        "#~~....+....,,#",
        "###############",
    ];
    let monsters = [foe("brute", 8, 4), foe("goblin", 10, 3), foe("archer", 11, 5)];
    stage(gallery, "dwarf", json!({"map": map, "monsters": monsters}))?;
    perform(gallery, "KeyF ArrowRight", "Noise", "dwarf-breach")?;
    let monsters = [foe("goblin", 11, 4), foe("brute", 11, 3), foe("archer", 12, 5)];
    stage(gallery, "dwarf", json!({"map": HALL, "monsters": monsters}))?;
    perform(gallery, "Backquote ArrowLeft", "Leaves", "dwarf-keg")
}

/// A ranger hears what is behind a door, while a wizard calls out a foe and aims at it.
fn together(gallery: &mut Gallery) -> Result<()> {
    let map = [
        "###############",
        "#........#....#",
        "#........#....#",
        "#......@.+....#",
        "#..@.....#....#",
        "#........######",
        "#........######",
        "###############",
    ];
    let walker = |kind, x, y| json!({"kind": kind, "x": x, "y": y});
    let monsters = [foe("brute", 2, 1), walker("archer", 13, 1), walker("goblin", 13, 4)];
    let ground = [
        things("gas", &[(6, 6), (7, 6)]),
        things("smoke", &[(1, 6), (1, 5)]),
        things("water", &[(4, 6), (3, 6), (3, 5)]),
    ]
    .concat();
    stage(
        gallery,
        "ranger",
        json!({"dungeon": "pair", "map": map, "monsters": monsters, "ground": ground}),
    )?;
    let (runtime, address) = (tokio::runtime::Runtime::new()?, gallery.harness.address()?);
    let (mut hello, mut join) = (Hello::new(), Join::new(Some("pair".into())));
    (hello.name, join.class) = (Some("Mab".into()), Some("wizard".into()));
    let mut friend = runtime.block_on(Connection::open(&address, hello))?;
    runtime.block_on(friend.send(&ClientMessage::Join(join)))?;
    gallery.harness.until(|game| !game.party().is_empty())?;
    // A noise at the door draws the walkers towards it.
    let whistler = Action::Ability { slot: 2, at: Some(Pos::new(8, 2)), dir: None };
    for (round, action) in [(1, whistler), (2, Action::Wait)] {
        runtime.block_on(friend.act(Action::Wait, None))?;
        gallery.harness.play(|_| Some(action.clone()), sees(|view| view.round == round))?;
    }
    let at = Pos::new(2, 1);
    runtime.block_on(friend.act(Action::CallOut { at }, None))?;
    runtime.block_on(friend.act(Action::Ability { slot: 2, at: Some(at), dir: None }, None))?;
    gallery.harness.until(|game| !game.choices().is_empty())?;
    gallery.shoot("warren-together")
}

/// On a real floor.
fn table(gallery: &mut Gallery) -> Result<()> {
    let cards = ["skittles", "held_breath", "cold_heels", "night_supper"];
    let items = ["storm_lantern", "tin_bell", "smoke_pot", "oilskin"];
    stage(
        gallery,
        "ranger",
        json!({"depth": 2, "experience": 200, "cards": cards, "items": items}),
    )?;
    gallery.tour(&[
        ("Tab", "earned", "warren-table"),
        ("Space", "Place one", "warren-cards"),
        ("Escape KeyI", "slots", "warren-pack"),
        ("Escape F1", "ability", "warren-help"),
        ("Escape F6", "Rule book", "warren-rules"),
        (
            "ArrowRight ArrowRight ArrowRight ArrowRight ArrowDown ArrowDown",
            "Ground",
            "warren-book",
        ),
        ("Escape", "menu", ""),
    ])?;
    let explore = |game: &deepwarren_sdk::Game| {
        Some(game.explore().and_then(|path| game.advance_along(&path)).unwrap_or(Action::Wait))
    };
    gallery
        .harness
        .play(explore, sees(|view| view.round > 25 || view.you.health < view.you.max_health))?;
    gallery.shoot("warren-floor")
}
