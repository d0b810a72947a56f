//! Packs, as a host offers them, a modder checks them and a client meets them.

use std::fs;

use deepwarren_art::{Sprite, creature};
use serde_json::{Value, json};

use crate::client::{Client, scene};
use crate::process::{Home, Server, outcome};
use crate::{assert_says, eventually};

pub const EXAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/examples/rats");
const SMALLEST: &str =
    "name = \"rats\"\nextends = \"classic\"\n\n[monsters.rat]\nlike = \"goblin\"\nhealth = 3\n";

pub fn with_file(name: &str, content: &str) -> Home {
    let home = Home::new();
    home.write(name, content);
    home
}

pub fn catalog(client: &mut Client, fields: Value) -> Value {
    client.request("catalog", fields);
    client.expect("catalog")
}

fn run(home: &Home, words: &str) -> Result<String, String> {
    outcome(&mut home.plain_command(words))
}

fn count(home: &Home, table: &str) -> i64 {
    home.database()
        .query_row(&format!("SELECT count(*) FROM {table}"), [], |row| row.get(0))
        .unwrap()
}

#[test]
fn a_dungeon_plays_the_pack_that_it_was_made_with_and_with_none_classic() {
    let server = with_file("rats.toml", SMALLEST).serve("--pack rats.toml");
    let (mut ada, mut bo) = (server.player("Ada"), server.player("Bo"));
    assert_eq!(ada.welcome["packs"], json!(["classic", "warren", "rats"]));
    assert_eq!(ada.enter("join", json!({"dungeon": "d", "pack": "Rats"})).0["pack"], "rats");
    assert_eq!(bo.enter("join", json!({"dungeon": "d", "pack": "classic"})).0["pack"], "rats");
    bo.request("list", json!({}));
    assert_eq!(bo.expect("dungeons")["dungeons"][0]["pack"], "rats");
    assert_eq!(bo.enter("join", json!({"dungeon": "e"})).0["pack"], "classic");

    let arena =
        |pack| json!({"pack": pack, "map": ["@."], "monsters": [{"kind": "rat", "x": 1, "y": 0}]});
    assert_eq!(bo.enter("practice", arena("rats")).1["actors"][0]["max_health"], 3);
    assert_eq!(bo.refused("practice", arena("classic")), "bad_message");
    bo.request("join", json!({"dungeon": "f", "pack": "bats"}));
    assert_says(bo.expect("error")["message"].as_str().unwrap(), "offers: classic, warren, rats");
}

#[test]
fn the_catalog_is_the_current_dungeons_and_is_the_same_for_every_seed() {
    let server = Server::start(&format!("--pack {EXAMPLE}"));
    let mut ada = server.guest();
    assert_eq!(ada.refused("catalog", json!({})), "not_in_dungeon");
    assert_eq!(ada.refused("catalog", json!({"pack": "bats\u{0}"})), "not_found");
    let rats = catalog(&mut ada, json!({"pack": "rats"}));
    for seed in ["1", "2"] {
        let (floor, _) =
            ada.enter("practice", json!({"pack": "rats", "seed": seed, "dungeon": seed}));
        assert_eq!(catalog(&mut ada, json!({})), rats);
        assert_eq!(floor["pack_hash"], rats["pack_hash"]);
    }
    let mut spectator = server.guest();
    spectator.enter("watch", json!({"dungeon": "2"}));
    assert_eq!(catalog(&mut spectator, json!({})), rats);

    for section in
        ["classes", "monsters", "items", "cards", "statuses", "grounds", "traps", "rooms"]
    {
        for (id, entry) in rats[section].as_object().unwrap() {
            assert!(entry["name"] != "" && entry["about"] != "", "{section}.{id}");
        }
    }
    let sent = Sprite::from_base64(rats["monsters"]["rat"]["sprite"].as_str().unwrap());
    assert_eq!(sent, Sprite::read_png(&fs::read(format!("{EXAMPLE}/rat.png")).unwrap()));
}

#[test]
fn the_sdks_catalog_for_older_servers_is_classics_and_rules_tune_only_a_servers_own() {
    let home = Home::new();
    let server = home.launch(&mut home.plain_command("--data data"));
    let mut classic = catalog(&mut server.guest(), json!({"pack": "classic"}));
    classic.as_object_mut().unwrap().remove("type");
    assert_eq!(
        classic,
        include_str!("../../../client/sdk/src/classic.json").parse::<Value>().unwrap()
    );

    let server = with_file("rats.toml", SMALLEST).serve("--pack rats.toml");
    let health = |pack| {
        catalog(&mut server.guest(), json!({"pack": pack}))["classes"]["hero"]["health"].clone()
    };
    assert_eq!([health("classic"), health("rats")], [1000, 100]);
}

#[test]
fn a_run_keeps_its_pack_when_the_host_changes_or_drops_it_and_the_pack_is_stored_once() {
    let server = with_file("rats.toml", SMALLEST).serve("--pack rats.toml");
    let mut ada = server.player("Ada");
    ada.enter("join", json!({"dungeon": "e", "pack": "rats"}));
    ada.enter("join", json!({"dungeon": "d", "pack": "rats"}));
    let (last, rats) = (scene(&ada.wait()), catalog(&mut ada, json!({})));
    let home = server.kill();
    assert_eq!(count(&home, "packs"), 1);

    home.write("rats.toml", format!("{SMALLEST}[monsters.bat]\nlike = \"rat\"\n"));
    for flags in ["--pack rats.toml", ""] {
        let server = home.serve(flags);
        let mut ada = server.again(&ada);
        assert_eq!(catalog(&mut ada, json!({"pack": rats["pack_hash"]})), rats);
        assert_eq!(ada.join("d"), last);
        assert_eq!(catalog(&mut ada, json!({})), rats);
        server.stop();
    }

    home.database().execute("UPDATE packs SET content = replace(content, '60', '61')", []).unwrap();
    let server = home.serve("");
    assert_eq!(server.again(&ada).refused("join", json!({"dungeon": "d"})), "unavailable");
    assert_says(&server.log(), "it needs the pack");
}

#[test]
fn the_pages_tell_of_a_modded_run_in_its_packs_words_as_text() {
    let pack = r#"
        name = "doom"
        extends = "classic"
        hero.health = 1
        monsters.goblin = { name = "<b>rat</b>", weight = [1000, 1, 1, 1, 1, 1] }
        monsters.archer.weight = [0, 1, 1, 1, 1, 1]
        monsters.scout.weight = [0, 1, 1, 1, 1, 1]
        monsters.brute.weight = [0, 1, 1, 1, 1, 1]
        monsters.eel.remove = true
        tribe = { per_room = 8, empty_rooms = 0, asleep = 0 }"#;
    let server = with_file("doom.toml", pack).serve("--pack doom.toml");
    let mut bot = server.home.program("deepwarren-bot");
    bot.args(["play", "--json", "--strategy", "bump", "--pack", "doom", "--server", &server.url]);
    let ended: Value = outcome(&mut bot).unwrap().parse().unwrap();
    let server = server.stop().serve("");
    let summary = format!("/runs/{}", ended["run"].as_str().unwrap());
    for path in ["/", &summary] {
        let page = eventually("it was ranked", || {
            Some(server.get(path)).filter(|it| it.contains("Slain"))
        });
        assert_says(&page, "Slain by a &lt;b&gt;rat&lt;/b&gt;");
        assert_says(&page, ">doom<");
    }
}

#[test]
fn an_exported_pack_is_the_built_in_one_and_a_start_for_another() {
    let home = Home::new();
    run(&home, "pack export classic mine").unwrap();
    assert_says(&run(&home, "pack export classic mine").unwrap_err(), "overwrites nothing");
    assert_says(&run(&home, "pack export warble other").unwrap_err(), "choose from classic");
    assert_says(&run(&home, "pack check mine").unwrap(), "change its `name`");
    let map = |pack| run(&home, &format!("map --seed 7 --depth 3 --format json {pack}")).unwrap();
    assert!(map("--pack mine") == map("") && map("--pack classic") == map(""));

    let exported = fs::read_to_string(home.path("mine/pack.toml")).unwrap();
    let drawn = exported.replace("[monsters.eel]", "[monsters.eel]\nsprite = 'sprites\\king.png'");
    home.write("mine/pack.toml", &drawn);
    assert_says(
        &run(&home, "--data data --pack mine").unwrap_err(),
        "give this one another `name`",
    );
    home.write("mine/pack.toml", drawn.replacen("name = \"classic\"", "name = \"mine\"", 1));
    home.write("conf/server.toml", "pack = ['../mine']");
    let mine =
        catalog(&mut home.serve("--config conf/server.toml").guest(), json!({"pack": "mine"}));
    let frames = Sprite::from_base64(mine["monsters"]["eel"]["sprite"].as_str().unwrap()).unwrap();
    assert_eq!(frames, [0, 1].map(|frame| creature("king", frame).sprite().clone()));
}

#[test]
fn a_bad_pack_is_refused_with_its_file_line_and_cause_wherever_it_is_given() {
    let home = Home::new();
    home.write("secret.png", Sprite::write_png(&[creature("eel", 0).sprite().clone()]));
    home.write("bad/notes.png", "not a picture");
    for (line, cause) in [
        ("helath = 3", "did you mean `health`?"),
        ("sprite = 'rat.png'", "cannot use \"rat.png\": No such file"),
        ("sprite = 'notes.png'", "PNG signature"),
        ("sprite = '../secret.png'", "outside the pack's folder"),
        ("look = 'dragon'", "one of the built-in drawings: goblin"),
        ("\"\\u001b[2J\" = 1", "there is no key"),
    ] {
        home.write("bad/pack.toml", format!("{SMALLEST}{line}"));
        for command in ["pack check bad", "map --pack bad", "--data data --pack bad"] {
            let refusal = run(&home, command).unwrap_err();
            assert_says(&refusal, "bad/pack.toml, line 7: ");
            assert_says(&refusal, cause);
            assert!(!refusal.contains('\u{1b}'));
        }
    }
    assert_says(&run(&home, "pack check gone").unwrap_err(), "cannot read the pack gone");
}

#[test]
fn the_modding_guide_builds_the_example_step_by_step() {
    let (home, guide) = (Home::new(), include_str!("../../../docs/modding.md"));
    for sprite in ["rat.png", "cheese.png"] {
        home.write(&format!("rats/{sprite}"), fs::read(format!("{EXAMPLE}/{sprite}")).unwrap());
    }
    let mut pack = String::new();
    for step in guide.split("## More").next().unwrap().split("```toml\n").skip(1) {
        pack += step.split("```").next().unwrap();
        home.write("rats/pack.toml", &pack);
        run(&home, "pack check rats").unwrap();
    }
    let checked = run(&home, "pack check rats").unwrap();
    assert_eq!(checked, run(&home, &format!("pack check {EXAMPLE}")).unwrap());
    assert_says(&run(&home, "map --pack rats --seed 1 --format json").unwrap(), "\"kind\":\"rat\"");
    run(&home, "map --pack rats --check --count 20").unwrap();
    for more in guide.split("## More").nth(1).unwrap().split("```toml\n").skip(1) {
        home.write("rats/pack.toml", format!("{pack}{}", more.split("```").next().unwrap()));
        run(&home, "pack check rats").unwrap();
    }
}

#[test]
fn the_examples_rat_poisons_and_its_cheese_cures_and_draws_another() {
    let server = Server::start(&format!("--pack {EXAMPLE}"));
    let mut ada = server.guest();
    let rat = json!({"kind": "rat", "x": 1, "y": 0});
    ada.enter("practice", json!({"pack": "rats", "seed": "1", "map": ["@..."], "monsters": [rat]}));
    assert_eq!(ada.wait()["you"]["statuses"], json!(["poisoned"]));
    let cured = ada.act(json!({"kind": "use", "item": "cheese"}));
    assert_eq!(
        (&cured["you"]["statuses"], &cured["actors"][1]["kind"]),
        (&Value::Null, &json!("rat"))
    );
}
