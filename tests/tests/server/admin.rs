//! The host's orders to a running server.

use std::fs;
use std::io::Write;
use std::net::TcpStream;
use std::os::unix::fs::PermissionsExt;

use serde_json::{Value, json};

use crate::assert_says;
use crate::client::scene;
use crate::deadlines::await_end;
use crate::process::{Home, Server, outcome};

#[test]
fn the_host_sees_everyone_and_can_speak_to_them() {
    let server = Server::start("");
    let mut ada = server.player("Ada");
    let mut bot = server.connect().welcomed(json!({"name": "Bo", "bot": true}));
    ada.enter("join", json!({"dungeon": "den", "key": "mellon"}));
    server.admin(&["ban", "Cy"]).unwrap();
    assert_eq!(
        server.admin(&["list"]).unwrap(),
        "Players:\n  Ada, from 127.0.0.1\n  Bo (bot), from 127.0.0.1\n\
         Dungeons:\n  den, floor 1: Ada\nBans:\n  name cy\n"
    );
    server.admin(&["announce", "Back at nine"]).unwrap();
    let notice = json!({"type": "notice", "kind": "announcement", "text": "Back at nine"});
    assert_eq!([ada.expect("notice"), bot.expect("notice")], [notice.clone(), notice]);
}

#[test]
fn a_kicked_player_may_come_back() {
    let server = Server::start("");
    let (mut zoe, mut bo) = (server.player("Zoë"), server.player("Bo"));
    assert_says(&server.admin(&["kick", "Cy"]).unwrap_err(), "not connected");
    server.admin(&["kick", "ZOE\u{308}"]).unwrap();
    assert_eq!(zoe.close_code(), 4000);
    server.again(&zoe);
    bo.join("friday");
}

#[test]
fn a_ban_on_a_name_or_address_outlasts_a_restart_until_it_is_lifted() {
    let flags = "--trusted-proxies 127.0.0.1";
    for (who, address) in [("ada", "192.0.2.1"), ("2001:db8::1", "2001:db8::2")] {
        let server = Server::start(flags);
        let mut ada = server.connect_for(address).welcomed(json!({"name": "Ada"}));
        server.admin(&["ban", who]).unwrap();
        assert_eq!(ada.close_code(), 4000);

        let server = server.kill().serve(flags);
        let (mut back, hello) =
            (server.connect_for(address), json!({"token": ada.welcome["token"]}));
        assert_eq!(back.refused("hello", hello.clone()), "banned");
        server.connect_for("192.0.2.2").welcomed(json!({"name": "Bo"}));
        server.admin(&["unban", who]).unwrap();
        back.welcomed(hello);
        assert_says(&server.admin(&["unban", who]).unwrap_err(), "not banned");
    }
}

#[test]
fn a_ban_on_a_range_says_that_it_banned_no_address() {
    let answer = Server::start("").admin(&["ban", "192.0.2.0/24"]).unwrap();
    assert_says(&answer, "A range of addresses cannot be banned");
}

#[test]
fn a_reset_token_replaces_the_old_one_and_keeps_the_hero() {
    let server = Server::start("");
    let mut ada = server.player("Ada");
    ada.join("friday");
    ada.wait();
    assert_says(&server.admin(&["reset-token", "Bo"]).unwrap_err(), "nobody has claimed");
    let token = server.admin(&["reset-token", "ada"]).unwrap();
    assert_eq!(ada.close_code(), 4000);
    let mut back = server.connect();
    assert_eq!(back.refused("hello", json!({"token": ada.welcome["token"]})), "bad_token");
    assert_eq!(back.welcomed(json!({"token": token.trim()})).join("friday")["round"], 1);
}

#[test]
fn a_backup_is_private_overwrites_nothing_and_restores_the_game_of_its_moment() {
    let server = Server::start("");
    let mut ada = server.player("Ada");
    ada.join("friday");
    let then = scene(&ada.wait());
    server.admin(&["backup", "copy.db"]).unwrap();
    ada.wait();
    assert_says(&server.admin(&["backup", "copy.db"]).unwrap_err(), "exists already");
    assert_says(&server.admin(&["backup", "no/such/folder.db"]).unwrap_err(), "cannot write");
    let copy = server.home.path("copy.db");
    assert_eq!(copy.metadata().unwrap().permissions().mode() & 0o077, 0);

    let elsewhere = Home::new();
    elsewhere.write("data/deepwarren.db", fs::read(copy).unwrap());
    assert_eq!(elsewhere.serve("").again(&ada).join("friday"), then);
}

#[test]
fn an_order_needs_the_credential_that_only_the_servers_user_can_read() {
    let server = Server::start("");
    let file = server.home.path("data/running.json");
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o077, 0);
    let info: Value = fs::read_to_string(file).unwrap().parse().unwrap();
    let mut socket = TcpStream::connect(info["admin"].as_str().unwrap()).unwrap();
    writeln!(socket, "{}", json!({"credential": "", "order": {"ban": {"who": "Ada"}}})).unwrap();
    assert_says(&await_end(socket), "the credential is wrong");
    server.player("Ada");

    let complaint = outcome(&mut server.kill().command("admin list")).unwrap_err();
    assert_says(&complaint, "no server is running");
}
