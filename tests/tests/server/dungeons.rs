//! Entering, leaving, listing and talking.

use serde_json::json;

use crate::client::scene;
use crate::process::Server;

#[test]
fn a_hero_that_is_left_is_there_to_come_back_to() {
    let server = Server::start("");
    let mut ada = server.player("Ada");
    let (floor, _) = ada.enter("join", json!({}));
    assert!(ada.list().is_empty());
    let last = ada.wait();
    ada.log_off();
    assert_eq!(ada.refused("leave", json!({})), "not_in_dungeon");

    ada.enter("practice", json!({"map": ["@."]}));
    let (same_floor, view) = ada.enter("join", json!({}));
    assert_eq!((&same_floor["dungeon"], scene(&view)), (&floor["dungeon"], scene(&last)));
    assert_ne!(server.guest().enter("join", json!({})).0["dungeon"], floor["dungeon"]);
}

#[test]
fn an_abandoned_run_tells_its_ending_again_and_frees_its_name() {
    let server = Server::start("");
    let mut ada = server.player("Ada");
    let resume = json!({"dungeon": "friday", "resume": true});
    assert_eq!(ada.refused("join", resume.clone()), "no_hero");
    ada.join("friday");
    ada.wait();
    let ended = ada.give_up();
    assert_eq!((&ended["outcome"], &ended["rounds"]), (&json!("abandoned"), &json!(1)));
    assert!(ended["seed"].as_str().unwrap().len() >= 32);

    ada.request("join", resume);
    assert_eq!(ada.expect("ended"), ended);
    assert_eq!(ada.join("friday")["round"], 0);
}

#[test]
fn a_refused_request_leaves_a_player_where_they_were() {
    let server = Server::start("--max-heroes 1");
    let (mut ada, mut bo) = (server.player("Ada"), server.player("Bo"));
    bo.join("full");
    ada.enter("practice", json!({"map": ["@."]}));
    let refusals = [
        ("join", json!({"dungeon": "full"}), "dungeon_full"),
        ("join", json!({"dungeon": "nowhere", "resume": true}), "no_hero"),
        ("join", json!({"dungeon": " "}), "bad_name"),
        ("practice", json!({"dungeon": "Full"}), "dungeon_taken"),
        ("practice", json!({"map": ["..."]}), "bad_message"),
        ("practice", json!({"map": ["@".repeat(201)]}), "bad_message"),
        ("practice", json!({"sight": 65}), "bad_message"),
    ];
    for (round, (kind, fields, code)) in (1..).zip(refusals) {
        assert_eq!(ada.refused(kind, fields), code);
        assert_eq!(ada.wait()["round"], round);
    }
}

#[test]
fn a_practice_dungeon_follows_its_seed_and_goes_with_its_last_player() {
    let server = Server::start("");
    let (mut ada, mut bo) = (server.player("Ada"), server.player("Bo"));
    let first = ada.enter("practice", json!({"seed": "42"}));
    assert_ne!(ada.enter("practice", json!({"seed": "43"})), first);
    assert_eq!(ada.enter("practice", json!({"seed": "42"})), first);

    ada.enter("practice", json!({"dungeon": "yard", "map": ["@.@"]}));
    assert_eq!(bo.join("yard")["you"]["x"], 2);
    drop((ada, bo));
    server.await_metric("dungeons", 0);
    let mut cy = server.guest();
    cy.enter("practice", json!({"dungeon": "yard", "map": ["@."], "max_rounds": 1}));
    cy.wait();
    assert_eq!(cy.expect("ended")["outcome"], "truncated");
}

#[test]
fn a_dungeon_takes_eight_heroes_or_up_to_32_by_setting() {
    for (flags, most) in [("", 8), ("--max-heroes 32", 32)] {
        let server = Server::start(flags);
        let mut party: Vec<_> = (0..=most).map(|_| server.guest()).collect();
        party.iter_mut().for_each(|it| it.request("join", json!({"dungeon": "friday"})));
        party.retain_mut(|it| it.find(|it| it["type"] == "view")["code"] != "dungeon_full");
        assert_eq!(party.len(), most);

        let seqs: Vec<_> = party.iter_mut().map(|it| it.choose(json!({"kind": "wait"}))).collect();
        for (hero, seq) in party.iter_mut().zip(seqs) {
            assert_eq!(hero.answer_to(seq)["type"], "view");
        }
        server.again(&party[0]).join("friday");
    }
}

#[test]
fn many_dungeons_run_at_once_and_each_keeps_its_own_time() {
    let server = Server::start("");
    let mut players: Vec<_> = (0..60).map(|_| server.guest()).collect();
    std::thread::scope(|threads| {
        for (nth, player) in players.iter_mut().enumerate() {
            threads.spawn(move || {
                player.join(&format!("dungeon {nth}"));
                (1..=1 + nth % 5).for_each(|round| assert_eq!(player.wait()["round"], round));
            });
        }
    });
    assert_eq!(players[0].list().len(), 60);
}

#[test]
fn the_list_has_the_open_dungeons_with_somebody_in_them_and_the_fullest_first() {
    let server = Server::start("");
    let mut players = ["Ada", "Bo", "Cy"].map(|name| server.player(name));
    for (player, dungeon) in players.iter_mut().zip(["zoo", "zoo", "attic"]) {
        player.join(dungeon);
    }
    let [ada, _, cy] = &mut players;
    ada.request("list", json!({}));
    let zoo = json!({"dungeon": "zoo", "depth": 1, "heroes": ["Ada", "Bo"], "room": 6, "practice": false});
    assert_eq!(ada.expect("dungeons")["dungeons"][0], zoo);
    assert_eq!(ada.list(), ["zoo", "attic"]);
    cy.log_off();
    assert_eq!(ada.list(), ["zoo"]);
}

#[test]
fn chat_and_pings_reach_the_dungeon_alone_signed_and_cleaned() {
    let server = Server::start("");
    let [mut ada, mut bo, mut cy] = ["Ada", "Bo", "Cy"].map(|name| server.player(name));
    assert_eq!(ada.refused("chat", json!({"text": "anyone?"})), "not_in_dungeon");
    ada.join("friday");
    bo.join("friday");
    cy.join("monday");

    ada.request("chat", json!({"text": " run\n\u{1b}[2J\u{202e}逃げろ", "from": "Cy"}));
    let line = json!({"type": "chat", "from": "Ada", "text": "run [2J逃げろ"});
    assert_eq!([ada.expect("chat"), bo.expect("chat")], [line.clone(), line]);
    ada.request("ping", json!({"depth": 1, "x": 3, "y": 4, "from": "Cy"}));
    assert_eq!(
        bo.expect("ping"),
        json!({"type": "ping", "from": "Ada", "depth": 1, "x": 3, "y": 4})
    );
    assert_eq!(ada.refused("ping", json!({"depth": 1, "x": -1, "y": 4})), "bad_message");

    cy.request("chat", json!({"text": "quiet here"}));
    assert_eq!(cy.find(|it| it["from"].is_string())["from"], "Cy");
}
