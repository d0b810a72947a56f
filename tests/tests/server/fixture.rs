//! The databases in `tests/fixtures`, which earlier releases wrote and every later one must open.

use std::fs;
use std::path::PathBuf;

use deepwarren_bot::{Bot, Strategy};
use deepwarren_sdk::Game;
use serde_json::{Value, json};

use crate::client::{Client, blank_game, scene};
use crate::process::{Home, Server};

fn numbered(kind: &str) -> impl Iterator<Item = PathBuf> {
    let fixtures = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("fixtures");
    (1..).map(move |number| fixtures.join(format!("{kind}-{number}")))
}

/// The folders of that kind, of which there must be some.
pub fn all(kind: &str) -> Vec<PathBuf> {
    let folders: Vec<_> = numbered(kind).take_while(|folder| folder.exists()).collect();
    assert!(!folders.is_empty(), "there is no {kind} fixture");
    folders
}

/// Makes the next folder of that kind.
pub fn add(kind: &str) -> PathBuf {
    let folder = numbered(kind).find(|folder| !folder.exists()).unwrap();
    fs::create_dir_all(&folder).unwrap();
    println!("writing {}", folder.display());
    folder
}

/// What a player is told on taking up its hero, without the words that describe items.
pub fn briefing(player: &mut Client) -> Value {
    player.list();
    player.request("join", json!({"dungeon": "friday", "resume": true}));
    let mut told = json!({});
    while told["view"].is_null() || told["hero"].is_null() || told["party"].is_null() {
        let message = player.find(|_| true);
        assert_ne!(message["type"], "error", "{message}");
        told[message["type"].as_str().unwrap()] = message.clone();
    }
    for item in told["hero"]["items"].as_array_mut().unwrap() {
        item.as_object_mut().unwrap().remove("about");
    }
    told["view"] = scene(&told["view"]);
    told
}

/// A later release may tell more than an earlier one did, but nothing different.
pub fn assert_includes(found: &Value, kept: &Value, path: &str) {
    match (found, kept) {
        (Value::Object(_), Value::Object(fields)) => {
            for (key, kept) in fields {
                assert_includes(&found[key], kept, &format!("{path}.{key}"));
            }
        }
        (Value::Array(found), Value::Array(kept)) if found.len() == kept.len() => {
            found.iter().zip(kept).for_each(|(found, kept)| assert_includes(found, kept, path));
        }
        _ => assert_eq!(found, kept, "{path}"),
    }
}

#[test]
fn every_earlier_database_opens_as_its_players_left_it() {
    check_each_save(|home, flags| (home.serve(flags), ()));
}

/// `serve` starts a server on the home's data, and gives it with whatever must outlive it.
pub fn check_each_save<T>(serve: impl Fn(&Home, &str) -> (Server, T)) {
    for save in all("save") {
        let kept: Value = fs::read_to_string(save.join("shown.json")).unwrap().parse().unwrap();
        let home = Home::new();
        home.write("data/deepwarren.db", fs::read(save.join("deepwarren.db")).unwrap());
        let (server, _kept) = serve(&home, "--finished-run-days 36500");
        let mut party = ["Ada", "Zoë"].map(|name| {
            let mut player = server.connect().welcomed(json!({"token": kept[name]["token"]}));
            assert_includes(&briefing(&mut player), &kept[name]["briefing"], name);
            player
        });
        let seqs = party.each_mut().map(|player| player.choose(json!({"kind": "wait"})));
        assert_eq!(party[0].answer_to(seqs[0])["type"], "view");

        party[0].request("join", json!({"dungeon": "monday", "resume": true}));
        assert_includes(&party[0].expect("ended"), &kept["ended"], "ended");
        assert_eq!(server.connect().refused("hello", json!({"name": "Mallory"})), "banned");
        assert_eq!(server.guest().refused("join", json!({"dungeon": "friday"})), "bad_key");
    }
}

/// Lets a bot play for a lone hero until it has placed a card and has no enemy in sight.
pub fn play_until_a_card_is_placed(player: &mut Client) {
    let (mut game, mut bot) = (blank_game(player), Bot::new(Strategy::Tactician));
    let has_placed = |game: &Game| {
        game.hero().is_some_and(|hero| hero.cards.stacks.iter().any(|stack| stack.total > 0))
    };
    let mut seq = 0;
    loop {
        let message = player.find(|_| true);
        game.learn(&serde_json::from_value(message.clone()).unwrap());
        assert!(game.ended().is_none(), "the bot fell; try again");
        if message["ack"] == seq || message["seq"] == seq {
            if has_placed(&game) && !game.view().unwrap().shows_danger() {
                return;
            }
            seq = player.choose(bot.choose(&game).map_or(json!({"kind": "wait"}), |it| json!(it)));
        }
    }
}

#[test]
#[ignore = "it adds a fixture"]
fn trial_of_fixture() {
    let home = Home::new();
    let server = home.launch(&mut home.plain_command("--data data --round-seconds 600"));
    let (mut ada, mut zoe) = (server.player("Ada"), server.player("Zoë"));
    let entry = json!({"dungeon": "friday", "key": "mellon"});
    ada.join("monday");
    let mut shown = json!({"ended": ada.give_up()});
    ada.request("join", entry.clone());
    play_until_a_card_is_placed(&mut ada);
    zoe.enter("join", entry);
    zoe.act(json!({"kind": "draw"}));
    for _ in 0..3 {
        ada.choose(json!({"kind": "wait"}));
        zoe.wait();
    }
    server.admin(&["ban", "Mallory"]).unwrap();
    for (name, player) in [("Ada", &mut ada), ("Zoë", &mut zoe)] {
        shown[name] = json!({"token": player.welcome["token"], "briefing": briefing(player)});
    }
    server.stop();

    let save = add("save");
    fs::copy(home.path("data/deepwarren.db"), save.join("deepwarren.db")).unwrap();
    fs::write(save.join("shown.json"), format!("{shown}\n")).unwrap();
}
