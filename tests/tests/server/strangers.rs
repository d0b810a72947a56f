//! What a passing stranger can and cannot do to a party.

use serde_json::json;

use crate::assert_says;
use crate::client::{FRAIL_FLAGS, scene};
use crate::process::Server;

#[test]
fn a_strangers_death_costs_a_party_that_has_logged_off_nothing() {
    let server = Server::frail();
    let [mut ada, mut bo, mut cy] = ["Ada", "Bo", "Cy"].map(|name| server.player(name));
    ada.join("friday");
    bo.join("friday");
    let before = scene(&ada.wait());
    ada.log_off();
    bo.log_off();
    let view = cy.join("friday");
    cy.burn(&view);
    let ended = cy.expect("ended");
    assert_eq!(
        [&ended["outcome"], &ended["undone"], &ended["seed"]],
        [&json!("died"), &json!(true), &json!(null)]
    );

    let server = server.kill().serve(FRAIL_FLAGS);
    let (mut ada, mut bo) = (server.again(&ada), server.again(&bo));
    bo.join("friday");
    assert_eq!(ada.join("friday"), before);
    assert_eq!(server.metric("replay_mismatches_total"), 0);
}

#[test]
fn giving_up_and_joining_again_gains_nothing_even_across_a_restart() {
    let server = Server::start("");
    let (mut ada, mut bo) = (server.player("Ada"), server.player("Bo"));
    ada.join("friday");
    bo.join("friday");
    bo.choose(json!({"kind": "drop", "item": "knife"}));
    ada.wait();
    let spent = bo.expect("hero")["items"].clone();
    bo.give_up();
    let server = server.stop().serve("");
    let mut other = server.player("Not Bo");
    other.request("join", json!({"dungeon": "friday"}));
    assert_eq!(other.expect("hero")["items"], spent);
}

#[test]
fn guests_who_looked_in_give_up_their_seats_to_friends() {
    let server = Server::start("--max-heroes 4");
    let (mut ada, mut bo) = (server.player("Ada"), server.player("Bo"));
    for player in [&mut ada, &mut bo] {
        player.join("friday");
        player.log_off();
    }
    for _ in 0..7 {
        let mut guest = server.guest();
        guest.join("friday");
        guest.log_off();
    }
    let server = server.stop().serve("--max-heroes 4");
    let mut friends = ["Cy", "Dee"].map(|name| server.player(name));
    friends.iter_mut().for_each(|friend| drop(friend.join("friday")));
    assert_eq!(server.admin(&["heroes"]).unwrap(), "friday: Ada, Bo, Cy, Dee\n");
    assert_eq!(server.guest().refused("join", json!({"dungeon": "friday"})), "dungeon_full");
}

#[test]
fn a_name_that_passes_for_another_is_refused_and_honest_ones_are_not() {
    let server = Server::start("");
    server.player("Ada").join("friday");
    let mut twin = server.connect();
    twin.request("hello", json!({"name": "\u{410}da"}));
    let refusal = twin.expect("error");
    assert_eq!(refusal["code"], "name_taken");
    assert_says(refusal["message"].as_str().unwrap(), "looks too like Ada");
    for honest in ["Ада", "Άννα", "李白", "ليلى", "Ian", "Lan"] {
        server.player(honest);
    }
    let mut bo = server.player("Bo");
    bo.join("monday");
    for kind in ["join", "practice"] {
        assert_eq!(server.guest().refused(kind, json!({"dungeon": "m\u{43e}nday"})), "bad_name");
    }
}

#[test]
fn lookalikes_that_were_stored_already_stay_their_owners() {
    let server = Server::start("");
    let owners = ["Ada", "Bo"].map(|name| server.player(name));
    let home = server.stop();
    let as_released = "UPDATE players SET look = NULL, folded_look = NULL;
        UPDATE players SET name = '\u{410}da', key = '\u{430}da' WHERE name = 'Bo'";
    home.database().execute_batch(as_released).unwrap();
    let server = home.serve("");
    assert_eq!(
        owners.each_ref().map(|it| server.again(it).welcome["name"].clone()),
        ["Ada", "\u{410}da"]
    );
    assert_eq!(server.connect().refused("hello", json!({"name": "Ad\u{430}"})), "name_taken");
}

#[test]
fn a_new_connection_does_not_renew_the_chat_limit() {
    let server = Server::start("--chats-per-minute 1");
    let mut ada = server.player("Ada");
    ada.join("friday");
    ada.request("chat", json!({"text": "one"}));
    ada.expect("chat");
    let mut again = server.again(&ada);
    again.join("monday");
    assert_eq!(again.refused("chat", json!({"text": "two"})), "rate_limited");
}
