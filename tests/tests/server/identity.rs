//! Hello, names and tokens.

use serde_json::json;

use crate::process::Server;

#[test]
fn hello_comes_first_once_and_in_a_known_protocol() {
    let server = Server::start("");
    let mut client = server.connect();
    assert_eq!(client.refused("join", json!({})), "bad_message");
    assert_eq!(client.refused("hello", json!({"protocol": 2})), "unsupported_protocol");
    let mut client = client.welcomed(json!({"name": "Ada", "colour": "red"}));
    assert_eq!(client.welcome["protocol"], 1);
    assert_eq!(client.welcome["legend"]["#"]["walkable"], false);
    assert_eq!(client.refused("hello", json!({"name": "Bo"})), "bad_message");
    server.player("Bo");
}

#[test]
fn a_name_in_any_script_is_one_name_in_any_case_or_form() {
    let server = Server::start("");
    for (claimed, alike) in [
        ("Zoë", "ZOE\u{308}"),
        ("Straße", "STRASSE"),
        ("Οδυσσεύς", "ΟΔΥΣΣΕΎΣ"),
        ("李 白", " 李\u{3000}白"),
        ("한글", "\u{1112}\u{1161}\u{11ab}글"),
        ("علی\u{200c}رضا", "علیرضا"),
        ("Ada", "Ａｄａ"),
        ("Bo", "B\u{200d}o"),
        ("Cy", "Cy\u{fe0f}"),
        ("Di", "Di\u{e0100}"),
    ] {
        let owner = server.player(claimed);
        assert_eq!(owner.welcome["name"], claimed);
        let mut other = server.connect();
        assert_eq!(other.refused("hello", json!({"name": alike})), "name_taken", "{alike}");
        let back = other.welcomed(json!({"name": alike, "token": owner.welcome["token"]}));
        assert_eq!(back.welcome["name"], claimed);
    }
}

#[test]
fn a_name_that_could_mislead_a_player_or_the_host_is_refused() {
    let server = Server::start("");
    let mut client = server.connect();
    let hidden = ["a\nb", "\u{1b}[2J", "a\u{202e}b", "a\u{200b}", "a\u{1d173}", ""];
    for name in hidden.into_iter().chain(["192.0.2.1", "2001:DB8::1", "Guest-0123abcd"]) {
        assert_eq!(client.refused("hello", json!({"name": name})), "bad_name", "{name:?}");
    }
    let mut client = client.welcomed(json!({"name": "guest-star"}));
    for dungeon in hidden {
        assert_eq!(client.refused("join", json!({"dungeon": dungeon})), "bad_name");
        assert_eq!(client.refused("practice", json!({"dungeon": dungeon})), "bad_name");
    }
}

#[test]
fn a_token_alone_brings_back_its_player_and_no_other() {
    let server = Server::start("");
    let (ada, guest, other_guest) = (server.player("Ada"), server.guest(), server.guest());
    assert_ne!(guest.welcome["name"], other_guest.welcome["name"]);
    assert_eq!(server.again(&guest).welcome, guest.welcome);
    assert_eq!(server.again(&ada).welcome, ada.welcome);

    let mut thief = server.connect();
    for token in [&guest.welcome["token"], &json!("0".repeat(64)), &json!("")] {
        assert_eq!(thief.refused("hello", json!({"name": "Ada", "token": token})), "bad_token");
    }
}

#[test]
fn a_client_can_claim_a_free_name_with_a_token_of_its_own() {
    let server = Server::start("");
    let claim = |token: String| json!({"name": "Ada", "token": token, "claim": true});
    assert_eq!(server.connect().refused("hello", claim("a".repeat(31))), "bad_message");
    for _ in 0..2 {
        let ada = server.connect().welcomed(claim("a".repeat(32)));
        assert_eq!(ada.welcome["token"], "a".repeat(32));
    }
    assert_eq!(server.connect().refused("hello", claim("b".repeat(32))), "name_taken");
}

#[test]
fn of_many_who_claim_a_name_at_once_one_gets_it() {
    let server = Server::start("");
    let mut rivals: Vec<_> = (0..12).map(|_| server.connect()).collect();
    rivals.iter_mut().for_each(|it| it.request("hello", json!({"name": "Ada"})));
    let answers: Vec<_> = rivals.iter_mut().map(|it| it.next().unwrap()).collect();
    assert_eq!(answers.iter().filter(|it| it["code"] == "name_taken").count(), 11);
}

#[test]
fn a_newer_connection_takes_the_hero_over() {
    let server = Server::start("");
    let mut older = server.player("Ada");
    older.join("friday");
    older.wait();
    let mut newer = server.again(&older);
    let view = newer.join("FRIDAY");
    assert_eq!((&view["round"], &view["ack"]), (&json!(1), &json!(0)));
    assert_eq!(older.expect("error")["code"], "replaced");

    let seq = older.choose(json!({"kind": "wait"}));
    assert_eq!(older.answer_to(seq)["code"], "invalid");
    assert_eq!(older.refused("leave", json!({"abandon": true})), "not_in_dungeon");
    drop(older);
    server.await_metric("connections", 1);
    assert_eq!(newer.wait()["round"], 2);
}
