//! What one player, or a long life, can make the server keep and send.

use serde_json::json;

use crate::process::Server;
use crate::{assert_says, eventually};

#[test]
fn over_its_limit_the_file_shrinks_and_a_dropped_replay_says_so() {
    let server = Server::start("");
    let [mut ada, mut bo] = ["Ada", "Bo"].map(|name| server.player(name));
    ada.join("friday");
    ada.wait();
    bo.join("monday");
    let run = bo.give_up()["run"].as_str().unwrap().to_owned();
    let home = server.stop();
    // As an earlier release left it, which could not shrink.
    let swell = "PRAGMA auto_vacuum = NONE; VACUUM; UPDATE reels SET lines = zeroblob(9000000)
                 WHERE run IN (SELECT id FROM runs WHERE name = 'monday')";
    home.database().execute_batch(swell).unwrap();
    let size = || home.path("data/deepwarren.db").metadata().unwrap().len();
    assert!(size() > 9_000_000);

    let server = home.serve("--max-database-mib 1");
    eventually("the file shrank", || (size() < 1 << 20).then_some(()));
    let mut bo = server.again(&bo);
    bo.request("replay", json!({"run": run}));
    assert_says(bo.expect("error")["message"].as_str().unwrap(), "dropped, to make room");
    assert_says(&server.get(&format!("/runs/{run}")), "Bo");
    assert_eq!(server.again(&ada).join("friday")["round"], 1);
}

#[test]
fn joining_and_giving_up_has_a_rate_and_swells_neither_the_page_nor_the_replay() {
    let server = Server::start("--heroes-per-hour 90 --messages-per-second 9999");
    let [mut ada, mut pest] = ["Ada", "Pest"].map(|name| server.player(name));
    let (mut refusal, mut heroes) = (None, 0);
    ada.join("friday");
    while refusal.is_none() {
        pest.request("join", json!({"dungeon": "friday"}));
        let answer = pest.find(|it| it["type"] == "floor" || it["type"] == "error");
        refusal = answer["message"].as_str().map(str::to_owned);
        if refusal.is_none() {
            pest.give_up();
            heroes += 1;
        }
    }
    assert_says(&refusal.unwrap(), "too many new heroes in that dungeon");
    // One more comes every 40 seconds.
    assert!((89..99).contains(&heroes), "{heroes}");
    pest.join("monday");
    ada.log_off();
    ada.join("friday");
    ada.wait();
    let run = ada.give_up()["run"].as_str().unwrap().to_owned();

    let more = format!("{} more came and went", heroes + 1 - 64);
    let page = eventually("it had a page", || {
        Some(server.get(&format!("/runs/{run}"))).filter(|page| page.contains(&more))
    });
    assert_says(&page, "Ada");
    pest.request("replay", json!({"run": run, "hero": 85}));
    let listed = pest.expect("replay")["heroes"].as_array().unwrap().clone();
    assert_eq!(
        (listed.len(), &listed[0]["name"], &listed[63]["hero"]),
        (64, &json!("Ada"), &json!(85))
    );
}

#[test]
#[cfg(target_os = "linux")]
fn practice_of_a_size_that_its_client_chose_is_played_on_one_thread_apart() {
    let server = Server::start("");
    let lanes = || {
        let threads = std::fs::read_dir(format!("/proc/{}/task", server.id())).unwrap();
        let names = threads.flat_map(|it| std::fs::read_to_string(it.unwrap().path().join("comm")));
        names.filter(|name| name.trim() == "slow-lane").count()
    };
    let mut bots = Vec::new();
    for (terms, count) in [(json!({}), 0), (json!({"sight": 64}), 1), (json!({"map": ["@."]}), 1)] {
        let mut bot = server.guest();
        bot.enter("practice", terms);
        assert_eq!((bot.wait()["round"].as_u64(), lanes()), (Some(1), count));
        bots.push(bot);
    }
    let log = std::fs::read_to_string(server.stop().path("log")).unwrap();
    assert!(!log.contains("no time"), "{log}");
}
