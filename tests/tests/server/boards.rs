//! The leaderboards, and the daily dungeon.

use serde_json::{Value, json};

use crate::client::{Client, FRAIL_FLAGS, scene};
use crate::process::Server;
use crate::{assert_says, eventually};

/// The places of a `boards` answer.
const PARTIES: usize = 1;
const TODAY: usize = 4;
const YESTERDAY: usize = 6;

impl Client {
    fn board(&mut self, nth: usize) -> Vec<Value> {
        self.request("boards", json!({}));
        self.expect("boards")["boards"][nth]["places"].as_array().unwrap().clone()
    }

    fn first_place(&mut self, nth: usize) -> Value {
        eventually("it was ranked", || self.board(nth).into_iter().next())
    }
}

#[test]
fn a_party_takes_one_row_while_one_of_it_is_away_and_an_idler_scores_nothing() {
    let server = Server::frail();
    let [mut ada, mut bo, mut idler] = ["Ada", "Bo", "Idler"].map(|name| server.player(name));
    for player in [&mut ada, &mut bo, &mut idler] {
        player.join("friday");
    }
    bo.wait();
    bo.log_off();
    assert_eq!(idler.give_up()["score"], 0);
    let view = [(); 3].map(|()| ada.wait());
    ada.burn(&view[2]);
    let run = ada.expect("ended")["run"].as_str().unwrap().to_owned();
    let place = idler.first_place(PARTIES);
    assert_eq!((&place["name"], &place["ending"]["party"]), (&json!("Ada"), &json!(["Bo"])));
    assert_eq!((idler.board(PARTIES).len(), idler.board(0).len()), (1, 0));
    assert_says(&server.get(&format!("/runs/{run}")), "Ranked among parties of people.");
    idler.enter("replay", json!({"run": run, "hero": place["hero"]}));

    for what in [["--run", &run], ["--name", "ada"]] {
        server.admin(&[&["unrank"], &what[..]].concat()).unwrap();
        assert_says(&server.admin(&["list"]).unwrap(), "Off the leaderboards:");
        assert_eq!(bo.board(PARTIES), [Value::Null; 0]);
        server.admin(&[&["rerank"], &what[..]].concat()).unwrap();
        assert_eq!(bo.board(PARTIES).len(), 1);
    }
    assert_says(&server.admin(&["unrank", "--name", "Cy"]).unwrap_err(), "knows no name cy");
}

#[test]
fn the_daily_dungeon_is_one_seed_for_all_and_one_attempt_for_each_name() {
    let server = Server::frail();
    let (mut ada, daily) = (server.player("Ada"), json!({"daily": true}));
    let (floor, first) = ada.enter("join", daily.clone());
    let server = server.kill().serve(FRAIL_FLAGS);
    let (mut ada, mut bo) = (server.again(&ada), server.player("Bo"));
    assert_eq!(scene(&bo.enter("join", daily.clone()).1), first);
    assert_eq!(ada.enter("join", daily.clone()).0, floor);
    assert_eq!(server.guest().refused("join", daily.clone()), "forbidden");
    let adas = json!({"dungeon": floor["dungeon"]});
    assert_eq!(bo.refused("join", adas.clone()), "forbidden");
    ada.give_up();
    assert_eq!(ada.refused("join", daily), "forbidden");
    assert_eq!(ada.refused("join", adas), "bad_name");
}

#[test]
fn the_daily_dungeon_is_closed_to_those_who_have_not_played_it_until_its_day_is_over() {
    let server = Server::frail();
    let [mut ada, mut bo, mut cy] = ["Ada", "Bo", "Cy"].map(|name| server.player(name));
    let (_, view) = ada.enter("join", json!({"daily": true}));
    let bos = json!({"dungeon": bo.enter("join", json!({"daily": true})).0["dungeon"]});
    assert_eq!(ada.refused("watch", bos.clone()), "forbidden", "not in the middle of her own");
    ada.burn(&view);
    let ended = ada.expect("ended");
    let (seed, replay) = (ended["seed"].as_str().unwrap(), json!({"run": ended["run"]}));
    let page = format!("/runs/{}", ended["run"].as_str().unwrap());
    assert!(!cy.first_place(TODAY).to_string().contains(seed) && cy.board(0).is_empty());
    for path in ["/", "/api/status", &page] {
        assert!(!server.get(path).contains(seed), "{path}");
    }
    for player in [&mut bo, &mut cy] {
        assert_eq!(player.refused("replay", replay.clone()), "forbidden");
    }
    assert_eq!(cy.refused("watch", bos.clone()), "forbidden");
    ada.enter("watch", bos);
    ada.enter("replay", replay.clone());

    let home = server.stop();
    let a_day_passes = "UPDATE runs SET day = day - 1, ended_at = ended_at - 86400, changes = 1";
    home.database().execute_batch(a_day_passes).unwrap();
    let server = home.serve(FRAIL_FLAGS);
    let mut cy = server.again(&cy);
    assert_eq!((cy.board(TODAY).len(), cy.board(YESTERDAY).len()), (0, 1));
    assert_says(&server.get(&page), seed);
    cy.enter("replay", replay);
}
