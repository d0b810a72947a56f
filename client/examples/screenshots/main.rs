//! Plays through every screen, level type and palette, and saves each at 800×600 and 1920×1080.

mod afterwards;
mod film;
mod story;
mod warren;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use deepwarren::Harness;
use deepwarren_art::{Palette, Theme};
use deepwarren_bot::{Bot, Strategy};
use deepwarren_sdk::protocol::{Action, Actor, ClientMessage, Event, Hello, Join, Status, View};
use deepwarren_sdk::{Connection, Game};
use serde_json::{Value, json};

const HALL: [&str; 9] = [
    "###############",
    "#;;...........#",
    "#;......:.....#",
    "#.............#",
    "#...@.........#",
    "#..@..........#",
    "#~~...........#",
    "#=~~........,,#",
    "###############",
];

struct Gallery {
    harness: Harness,
    folder: PathBuf,
    /// Whether the large pictures are zoomed in.
    is_close_up: bool,
}

fn main() -> Result<()> {
    let mut arguments = std::env::args().skip(1);
    let folder = PathBuf::from(arguments.next().context("name a folder for the pictures")?);
    let only: Vec<_> = arguments.collect();
    std::fs::create_dir_all(&folder)?;
    let mut gallery = Gallery { harness: Harness::open([800, 600])?, folder, is_close_up: false };
    let parts = [
        ("menus", menus as fn(&mut Gallery) -> Result<()>),
        ("fight", fight),
        ("party", party),
        ("warren", warren::tour),
        ("story", story::tour),
        ("levels", levels),
        ("endings", endings),
        ("afterwards", afterwards::tour),
        ("film", film::shoot),
    ];
    // The story is a part of the Warren's set, and can also be taken alone.
    let is_wanted = |name: &str| {
        only.is_empty() || only.iter().any(|it| it == name || (it == "warren" && name == "story"))
    };
    for (name, part) in parts.iter().filter(|(name, _)| is_wanted(name)) {
        part(&mut gallery).context(*name)?;
    }
    Ok(())
}

impl Gallery {
    fn shoot(&mut self, name: &str) -> Result<()> {
        // Steps have ended by then, and damage numbers are still in the air.
        self.shoot_after(name, Duration::from_millis(350))
    }

    fn shoot_after(&mut self, name: &str, later: Duration) -> Result<()> {
        let moment = Instant::now() + later;
        for (label, size) in [("small", [800, 600]), ("large", [1920, 1080])] {
            let is_zoomed = self.is_close_up && label == "large";
            let picture = self.harness.screenshot(size, i32::from(is_zoomed), moment)?;
            picture.save(self.folder.join(format!("{name}-{label}.png")))?;
        }
        Ok(())
    }

    /// At 1280×720, once the camera has closed in.
    fn shoot_close(&mut self, name: &str, later: Duration) -> Result<()> {
        let now = Instant::now();
        let picture = self.harness.screenshot([1280, 720], 0, now + later)?;
        picture.save(self.folder.join(format!("{name}-720.png")))?;
        self.shoot_after(name, later)
    }

    /// For each: presses the keys, waits for the text, and takes the picture.
    fn tour(&mut self, stops: &[(&str, &str, &str)]) -> Result<()> {
        stops.iter().try_for_each(|(keys, text, name)| {
            self.harness.press(keys)?;
            // A picture of what showed instead.
            self.harness.until_shown(text).inspect_err(|_| drop(self.shoot("failure")))?;
            if name.is_empty() { Ok(()) } else { self.shoot(name) }
        })
    }

    fn practise(&mut self, practice: Value, companions: usize) -> Result<()> {
        self.harness.practise(serde_json::from_value(practice)?, companions)
    }
}

fn sees(is_so: impl Fn(&View) -> bool) -> impl Fn(&Game) -> bool {
    move |game| game.view().is_some_and(&is_so)
}

fn menus(gallery: &mut Gallery) -> Result<()> {
    // Each choice of a row is followed by these keys, this text and this picture.
    let browse = |gallery: &mut Gallery, steps: &[(&str, &str, &str, &str)]| {
        steps.iter().try_for_each(|&(row, keys, text, name)| {
            gallery.harness.choose(row)?;
            gallery.tour(&[(keys, text, name)])
        })
    };
    gallery.shoot("title")?;
    browse(
        gallery,
        &[
            ("Settings", "", "Palette", "settings"),
            ("Sound", "", "Ambience", "sound"),
            ("Back", "", "Palette", ""),
            ("Keys", "", "Explore", "keys"),
            ("Back", "Escape", "Host", ""),
            ("Host", "Tab ArrowRight", "Bot companions", "host"),
            ("Start", "", "Choose what", "packs"),
            ("warren", "", "Choose a class", ""),
            ("Knight", "", "Any key", ""),
        ],
    )?;
    gallery.tour(&[("Enter", "Bram-bot", "first-steps"), ("Escape", "Resume", "menu")])?;
    browse(
        gallery,
        &[
            ("Actions", "", "Explore", "actions"),
            ("Back", "", "Resume", ""),
            ("Give up", "", "Keep playing", "give-up"),
            ("Keep playing", "", "Resume", ""),
            ("Save and leave", "", "Continue", ""),
            ("Play solo", "", "Choose what", ""),
            ("classic", "", "round 0", ""),
        ],
    )?;
    gallery.harness.press("Escape")?;
    let runtime = tokio::runtime::Runtime::new()?;
    let server = runtime.block_on(busy_server())?;
    let address = format!("\"{}\"", server.address());
    browse(
        gallery,
        &[
            ("Save and leave", "", "Continue", "title-continue"),
            ("Other runs", "", "Unfinished runs", "runs"),
            ("Back", "", "Join", ""),
            ("Join", &address, "Address", "join"),
            ("Connect", "", "Password needed", "password"),
            ("Password", "\"sesame\" Enter", "Join friday", "dungeons"),
            ("Back", "Escape", "Watch", ""),
            ("Watch", "", "Address", ""),
            ("Connect", "", "replay,", "watch"),
            ("Odo", "", "round 1", ""),
        ],
    )?;
    gallery.tour(&[("Digit6", "Replay", "replay"), ("Escape", "Resume", "")])?;
    browse(
        gallery,
        &[
            ("Leave", "", "Join", ""),
            ("Join", "", "Address", ""),
            ("Connect", "", "Join friday", ""),
            ("Join friday", "", "round 0", ""),
        ],
    )?;
    runtime.block_on(server.stop());
    gallery.tour(&[("", "Reconnecting", "reconnecting")])
}

/// With a password, two heroes who stand about, and a finished run.
async fn busy_server() -> Result<deepwarren_server::Server> {
    let rules = tempfile::NamedTempFile::new()?;
    std::fs::write(&rules, "[hero]\nhealth = 3\n")?;
    let mut settings = deepwarren_server::Settings::default();
    settings.listen = "127.0.0.1:0".parse()?;
    (settings.password, settings.rules) = (Some("sesame".into()), Some(rules.path().into()));
    let server = deepwarren_server::start(settings).await?;
    for (name, dungeon) in [("Bo", "friday"), ("Cy", "friday"), ("Odo", "folly")] {
        let mut hello = Hello::new();
        (hello.name, hello.password) = (Some(name.into()), Some("sesame".into()));
        let mut connection = Connection::open(&server.url().parse()?, hello).await?;
        let entry = ClientMessage::Join(Join::new(Some(dungeon.into())));
        if dungeon == "folly" {
            deepwarren_bot::play(connection, &entry, Bot::new(Strategy::Bump)).await?;
        } else {
            connection.send(&entry).await?;
            tokio::spawn(async move { while connection.next().await.is_ok() {} });
        }
    }
    Ok(server)
}

fn fight(gallery: &mut Gallery) -> Result<()> {
    let items =
        ["axe", "mail_armour", "firebomb", "firebomb", "healing_draught", "blink_scroll", "spear"];
    gallery.practise(json!({"seed": "7", "dungeon": "fight", "depth": 3, "level": "flooded", "items": items, "experience": 900}), 2)?;
    gallery.tour(&[("Tab Space", "Place the", "cards"), ("Escape", "menu", "")])?;
    let is_good_fight = |view: &View| {
        let near = |actor: &&Actor| actor.pos().steps_to(view.you.pos()) <= 5;
        let has_blows = view.events.iter().any(|event| matches!(event, Event::Attack(_)));
        let crowd = view.actors.iter().filter(near).count();
        has_blows && crowd >= 4 && view.allies().count() == 2 && view.tiles.cells().count() > 90
    };
    gallery.harness.autoplay(sees(is_good_fight))?;
    gallery.shoot("game")?;
    for palette in Palette::built_in() {
        gallery.harness.press("KeyP")?;
        gallery.shoot(&format!("palette-{}", palette.name()))?;
    }
    gallery.tour(&[
        ("KeyP Semicolon", "to kill", "look"),
        ("Escape KeyI", "Pack", "pack"),
        ("Escape F1", "crown", "help"),
        (
            "Escape BracketLeft Enter KeyT \"Take the one on the left!\" Enter KeyT \"Привет\"",
            "on the left",
            "chat",
        ),
        ("Escape KeyM", "stairs", "map"),
        ("Escape F3", "Messages", "messages"),
        ("Escape Equal", "Zoom +1", "zoomed"),
        ("Minus", "Zoom +0", ""),
    ])
}

/// Three friends choose, and a fourth who is out of sight has not.
fn party(gallery: &mut Gallery) -> Result<()> {
    let map = [
        "######################",
        "#;;...........########",
        "#;....@.:.....########",
        "#.............########",
        "#..@..........########",
        "#....@........########",
        "#~~....@.............#",
        "#=~~........,,######.#",
        "##################@..#",
        "######################",
    ];
    let monster = |kind, x, y| json!({"kind": kind, "x": x, "y": y, "state": "asleep"});
    let monsters = [monster("goblin", 8, 6), monster("brute", 11, 3), monster("archer", 20, 8)];
    let practice = json!({"seed": "1", "dungeon": "friday", "map": map, "monsters": monsters,
        "items": ["firebomb", "axe"]});
    gallery.practise(practice, 0)?;
    let (runtime, address) = (tokio::runtime::Runtime::new()?, gallery.harness.address()?);
    let mut friends = Vec::new();
    for (name, action) in [
        ("Bo", Some(json!({"kind": "move", "dir": "ne"}))),
        ("Dee", Some(json!({"kind": "throw", "item": "firebomb", "at": {"x": 11, "y": 3}}))),
        ("Cy", Some(json!({"kind": "move", "dir": "e"}))),
        ("Eli", None),
    ] {
        let mut hello = Hello::new();
        hello.name = Some(name.into());
        let mut connection = runtime.block_on(Connection::open(&address, hello))?;
        runtime
            .block_on(connection.send(&ClientMessage::Join(Join::new(Some("friday".into())))))?;
        gallery.harness.until(|game| game.party().len() > friends.len())?;
        friends.push((connection, action.map(serde_json::from_value).transpose()?));
    }
    gallery.tour(&[("F5", "Round deadline", "")])?;
    gallery.harness.choose("Dungeon")?;
    gallery.harness.until(|game| game.terms().is_some_and(|terms| terms.locked))?;
    gallery.harness.choose("Copy")?;
    gallery.shoot("party")?;
    gallery.harness.choose("Bo")?;
    gallery.shoot("party-member")?;
    gallery.harness.press("Escape Escape")?;
    for (connection, action) in &mut friends {
        if let Some(action) = action.take() {
            runtime.block_on(connection.act(action, None))?;
        }
    }
    gallery.harness.until(|game| game.choices().len() == 3)?;
    gallery.tour(&[("KeyS", "Waiting for Eli", "together")])?;
    for palette in Palette::built_in() {
        gallery.harness.press("KeyP")?;
        gallery.shoot(&format!("together-{}", palette.name()))?;
    }
    gallery.tour(&[("KeyP KeyI", "Give", "give"), ("Escape", "help", "")])
}

fn levels(gallery: &mut Gallery) -> Result<()> {
    Theme::ALL.iter().try_for_each(|theme| {
        gallery.practise(json!({"seed": "3", "level": theme.name()}), 0)?;
        gallery
            .harness
            .autoplay(sees(|view| view.round >= 100 && view.tiles.cells().count() > 60))?;
        gallery.shoot(&format!("level-{}", theme.name()))
    })
}

fn endings(gallery: &mut Gallery) -> Result<()> {
    let monster = |kind, x, y| json!({"kind": kind, "x": x, "y": y});
    let wait = |_: &Game| Some(Action::Wait);
    let brutes = [monster("brute", 5, 3), monster("brute", 5, 4)];
    gallery.practise(json!({"seed": "1", "map": HALL, "monsters": brutes, "depth": 6}), 0)?;
    gallery.harness.play(wait, |game| game.ended().is_some())?;
    gallery.shoot("death")?;

    // The companion arms itself, while the hero waits to be struck down.
    let mut map = HALL.map(str::to_owned);
    (map[5], map[7]) = ("#.............#".into(), "#=~~.@......,,#".into());
    let kit = ["axe", "mail_armour", "firebomb", "spear", "enchant_scroll", "enchant_scroll"];
    gallery.practise(json!({"seed": "1", "dungeon": "rescue", "map": map, "monsters": brutes, "depth": 6, "items": kit, "experience": 9000}), 1)?;
    gallery.harness.play(wait, sees(|view| view.you.status == Status::Downed))?;
    gallery.shoot("downed")?;
    gallery.harness.until(sees(|view| view.you.status == Status::Standing))?;
    gallery.shoot("revived")?;

    let items: Vec<_> = ["axe", "mail_armour", "firebomb"]
        .into_iter()
        .chain(["enchant_scroll", "healing_draught"].repeat(9))
        .collect();
    let court = [monster("king", 10, 4), monster("goblin", 11, 2), monster("archer", 12, 6)];
    gallery.practise(json!({"seed": "1", "dungeon": "throne", "map": HALL, "monsters": court, "depth": 6, "items": items, "experience": 9000}), 2)?;
    gallery.tour(&[("Digit3", "Throw a firebomb", "aim"), ("Escape", "menu", "")])?;
    gallery
        .harness
        .autoplay(sees(|view| !view.hazards.is_empty() && view.enemies().any(|it| it.leader)))?;
    gallery.shoot("king")?;
    gallery.harness.autoplay(|_| false)?;
    gallery.shoot("victory")
}
