//! Flags, variables and the settings file.

use serde_json::json;

use crate::assert_says;
use crate::process::{Home, Server, outcome};

fn room_in_a_dungeon(server: &Server) -> u64 {
    let mut player = server.guest();
    player.join("friday");
    player.request("list", json!({}));
    1 + player.expect("dungeons")["dungeons"][0]["room"].as_u64().unwrap()
}

#[test]
fn a_flag_wins_over_a_variable_and_that_over_the_file() {
    for (flags, variable, heroes) in
        [("", None, 2), ("", Some("3"), 3), ("--max-heroes 4", Some("3"), 4)]
    {
        let home = Home::new();
        home.write("server.toml", "max-heroes = 2");
        let mut command = home.command(flags);
        command.env("DEEPWARREN_CONFIG", "server.toml");
        command.envs(variable.map(|it| ("DEEPWARREN_MAX_HEROES", it)));
        assert_eq!(room_in_a_dungeon(&home.launch(&mut command)), heroes);
    }
}

#[test]
fn a_file_saved_on_windows_works() {
    let text = "\u{feff}# Zoë's server\r\nMax_Heroes\u{a0}= 3\r\npassword = \"bär\"\r\n";
    let utf16: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &utf16] {
        let home = Home::new();
        home.write("server.toml", bytes);
        let server = home.serve("--config server.toml");
        assert_eq!(server.connect().refused("hello", json!({})), "bad_password");
        server.connect().welcomed(json!({"password": "ba\u{308}r"}));
    }
}

#[test]
fn a_mistake_in_the_file_is_named_with_its_line() {
    let home = Home::new();
    for (mistake, cause) in [
        (&b"max-heros = 3"[..], r#"no setting "max-heros"; did you mean "max-heroes"?"#),
        (b"max-heroes = 33", "max-heroes cannot be \"33\""),
        (b"practice = \"perhaps\"", "practice cannot be"),
        (b"log-format = 'xml'", "it must be text or json"),
        (b"listen = \"\"", "listen cannot be"),
        (b"trusted-proxies = [\"proxy\"]", "must be an IP address"),
        (b"FSYNC = false", "set twice"),
        (br#"data = "C:\games""#, "'single quotes'"),
        (b"password = \"b\xe4r\"", "save it as UTF-8"),
    ] {
        home.write("server.toml", [b"# mine\r\nfsync = true\r\n", mistake].concat());
        let complaint = outcome(&mut home.command("--config server.toml")).unwrap_err();
        assert_says(&complaint, "server.toml, line ");
        assert_says(&complaint, cause);
        assert!(complaint.contains("line 3") || cause == "set twice", "{complaint}");
    }
}

#[test]
fn the_printed_file_works_with_its_keys_uncommented_and_data_goes_to_the_usual_place() {
    let home = Home::new();
    let printed = outcome(&mut home.plain_command("config")).unwrap();
    home.write("etc/server.toml", printed.replace("\n# ", "\n## ").replace("\n#", "\n"));
    let server = home.launch(&mut home.plain_command("--config etc/server.toml"));
    assert_eq!(room_in_a_dungeon(&server), 8);
    assert_eq!(home.path("etc").read_dir().unwrap().count(), 1);
    outcome(&mut home.plain_command("admin list")).unwrap();
}

#[test]
fn a_path_in_the_file_counts_from_the_files_folder_for_admin_too() {
    let home = Home::new();
    home.write("etc/server.toml", "data = 'saves'");
    let _server = home.launch(&mut home.plain_command("--config etc/server.toml"));
    for flags in [
        "admin --config etc/server.toml list",
        "admin list --config etc/server.toml",
        "admin list --data etc/saves",
    ] {
        outcome(&mut home.plain_command(flags)).unwrap();
    }
}
