//! The Warren, through a real server: classes, previews, crashes, replays and spectators.

use serde_json::{Value, json};

use crate::client::{Client, scene};
use crate::process::{Home, Server, outcome};
use crate::{assert_says, eventually};

/// Hoods its lamp, calls out, and aims an ability each way until one is allowed.
pub fn use_everything(client: &mut Client) -> Value {
    let you = client.act(json!({"kind": "hood"}))["you"].clone();
    client.act(json!({"kind": "call_out", "at": {"x": you["x"], "y": you["y"]}}));
    let mut answers = ["n", "e", "s", "w"].into_iter().map(|dir| {
        let seq = client.choose(json!({"kind": "ability", "slot": 2, "dir": dir}));
        client.answer_to(seq)
    });
    answers.find(|it| it["type"] == "view").unwrap()
}

#[test]
fn it_is_the_favourite_unless_the_host_has_tuned_classic() {
    let home = Home::new();
    let server = home.launch(&mut home.plain_command("--data data"));
    assert_eq!(server.guest().welcome["packs"], json!(["warren", "classic"]));
    assert_eq!(server.guest().enter("join", json!({})).0["pack"], "classic");
    assert_eq!(Server::frail().guest().welcome["packs"], json!(["classic", "warren"]));
}

#[test]
fn a_class_counts_when_the_hero_is_made_and_an_unknown_one_changes_nothing() {
    let server = Server::start("");
    let (mut ada, mut bo) = (server.player("Ada"), server.player("Bo"));
    let join = |class| json!({"dungeon": "d", "pack": "warren", "class": class});
    ada.request("join", join("bard"));
    assert_says(ada.expect("error")["message"].as_str().unwrap(), "knight, wizard, ranger, dwarf");
    assert_eq!(server.metric("dungeons"), 0);

    assert_eq!(ada.enter("join", join("Dwarf")).1["you"]["class"], "dwarf");
    assert_eq!(bo.refused("join", join("bard")), "bad_message");
    assert_eq!(bo.join("d")["you"]["class"], "knight");
    assert_eq!(ada.enter("join", join("wizard")).1["you"]["class"], "dwarf");
}

#[test]
fn the_pages_draw_a_hero_as_its_class_even_after_a_crash() {
    let server = Server::start("");
    let mut ada = server.player("Ada");
    ada.enter("join", json!({"dungeon": "d", "pack": "warren", "class": "dwarf"}));
    ada.wait();
    let server = server.kill().serve("");
    let mut ada = server.again(&ada);
    ada.join("d");
    let ended = ada.give_up();
    assert_eq!(ended["class"], "dwarf");
    let summary = format!("/runs/{}", ended["run"].as_str().unwrap());
    let page = crate::eventually("it was checked", || {
        Some(server.get(&summary)).filter(|it| it.contains("Watch the replay"))
    });
    assert_says(&page, &format!("heroes/{}.png", deepwarren_art::class_hero("dwarf").unwrap()));
}

#[test]
fn a_preview_goes_to_its_asker_alone_and_takes_no_round() {
    let server = Server::start("");
    let (mut ada, ram) = (server.guest(), json!({"kind": "ability", "slot": 2, "dir": "e"}));
    assert_eq!(ada.refused("preview", json!({"action": ram})), "not_in_dungeon");
    let brute = json!({"kind": "brute", "x": 1, "y": 0, "health": 50});
    ada.enter("practice", json!({"pack": "warren", "map": ["@...."], "monsters": [brute]}));
    assert_eq!(ada.refused("preview", json!({"action": {"kind": "ability"}})), "bad_message");
    ada.request("preview", json!({"action": ram}));
    assert_eq!(ada.expect("preview")["caught"][0]["to"], json!({"x": 3, "y": 0}));
    assert_eq!(ada.act(ram)["round"], 1);
}

#[test]
fn a_run_survives_a_crash_is_watched_as_it_is_played_and_replays_whole() {
    let server = Server::start("");
    let mut ada = server.player("Ada");
    ada.enter("join", json!({"dungeon": "d", "pack": "warren", "class": "dwarf"}));
    let last = use_everything(&mut ada);
    assert_eq!(last["you"]["hooded"], true);
    // The seed is secret, and in one floor of ten the keg rolls on into tall grass.
    let (x, y) = (&last["you"]["x"], last["you"]["y"].as_i64().unwrap() - 1);
    let north = last["grounds"].as_array().unwrap().iter().find(|it| it["x"] == *x && it["y"] == y);
    assert!(north.is_some_and(|it| it["kind"] == "oil" || it["kind"] == "keg"), "{last}");

    let server = server.kill().serve("");
    let (mut ada, mut spectator) = (server.again(&ada), server.guest());
    assert_eq!(ada.join("d"), scene(&last));
    assert_eq!(scene(&spectator.enter("watch", json!({"dungeon": "d"})).1), scene(&last));

    let run = ada.give_up()["run"].clone();
    let count = eventually("its replay is ready", || {
        spectator = server.guest();
        spectator.request("replay", json!({"run": run}));
        spectator.find(|it| it["type"] == "replay" || it["type"] == "error")["messages"].as_u64()
    });
    let told: Vec<_> = (0..count).map(|_| spectator.next().unwrap()).collect();
    assert!(told.iter().any(|it| it["type"] == "view" && scene(it) == scene(&last)));
    assert_eq!(server.metric("replay_mismatches_total"), 0);
}

#[test]
fn a_party_of_bots_takes_its_classes_in_turn_and_plays_to_an_end() {
    let server = Server::start("");
    let play = |flags: &str| {
        let mut bot = server.home.program("deepwarren-bot");
        bot.args(["play", "--json", "--pack", "warren", "--server", &server.url]);
        outcome(bot.args(flags.split(' ')))
    };
    let ended = play("--seed 1 --max-rounds 400 --party 2 --class knight,ranger").unwrap();
    assert!(ended.parse::<Value>().unwrap()["rounds"].as_u64().unwrap() > 50);
    assert_says(&play("--seed 1 --party 2 --class knight,bard").unwrap_err(), "bard");
    assert_says(&play("--seed 1 --class knight,dwarf").unwrap_err(), "--party 2");
}

#[test]
fn its_export_reads_back_and_a_mod_can_extend_it() {
    let home = Home::new();
    let run = |words: &str| outcome(&mut home.plain_command(words));
    run("pack export warren out").unwrap();
    assert_says(&run("pack check out").unwrap(), "knight, wizard, ranger, dwarf");
    let bard =
        "name = 'songs'\nextends = 'warren'\nclasses.bard = { like = 'ranger', look = 'wizard' }";
    home.write("songs.toml", bard);
    assert_says(&run("pack check songs.toml").unwrap(), "dwarf, bard");
    home.write("songs.toml", bard.replace("'wizard'", "'lute'"));
    assert_says(&run("pack check songs.toml").unwrap_err(), "built-in drawings: knight");
    assert_says(&run("map --pack Warren --seed 1 --format json").unwrap(), "goblin");
}
