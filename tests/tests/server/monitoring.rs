//! Health, metrics and logs.

use serde_json::{Value, json};

use crate::assert_says;
use crate::process::{Home, Server, outcome};

#[test]
fn health_and_metrics_tell_what_the_server_is_doing() {
    let server = Server::start("");
    assert_says(&server.get("/healthz"), "200 OK");
    assert_says(&server.get("/nowhere"), "404");
    let mut ada = server.guest();
    ada.join("friday");
    ada.wait();
    assert!(server.connect_with(&[("origin", "null")]).is_err());
    let names = ["connections", "dungeons", "messages_total", "actions_total", "refusals_total"];
    assert_eq!(names.map(|name| server.metric(name)), [1, 1, 3, 1, 1]);
    assert!(server.metric("write_seconds_count") >= 2);
    assert!(server.get("/metrics").ends_with("# EOF\n"));
}

#[test]
fn with_a_token_the_metrics_need_it_and_the_health_check_does_not() {
    let server = Server::start("--metrics-token 0123456789abcdef");
    let status =
        |credential: &str| server.get_with("/metrics", &format!("Authorization: {credential}\r\n"));
    for refused in [
        server.get("/metrics"),
        status("Bearer 0123456789abcdeF"),
        status("Basic 0123456789abcdef"),
    ] {
        assert!(
            refused.starts_with("HTTP/1.1 401") && !refused.contains("deepwarren_"),
            "{refused}"
        );
    }
    assert_says(&status("bearer 0123456789abcdef"), "deepwarren_connections");
    assert_says(&server.get("/healthz"), "200 OK");
    let error = outcome(&mut Home::new().command("--metrics-token sesame")).unwrap_err();
    assert!(error.contains("16 or more") && !error.contains("sesame"), "{error}");
}

#[test]
fn no_name_can_forge_a_line_of_the_log() {
    let name = r#"x","level":"ERROR \"#;
    for format in ["json", "text"] {
        let home = Home::new();
        home.write("server.toml", format!("log-format = '{format}'"));
        let server = home.serve("--config server.toml");
        let mut player = server.connect();
        player.refused("hello", json!({"name": "a\nERROR\u{1b}[2J\u{202e}"}));
        player.welcomed(json!({"name": name})).join(name);
        server.admin(&["announce", "a\nERROR\u{1b}[2J\u{202e}"]).unwrap();

        let log = std::fs::read_to_string(server.stop().path("log")).unwrap();
        assert!(!log.contains(['\u{1b}', '\u{202e}']) && !log.contains("\nERROR"), "{log}");
        if format == "json" {
            let lines: Vec<Value> = log.lines().map(|it| it.parse().unwrap()).collect();
            assert!(lines.iter().all(|line| line["level"] != "ERROR"));
            assert!(
                lines.iter().any(|line| line["name"] == name && line["address"] == "127.0.0.1")
            );
            assert!(lines.iter().any(|line| line["dungeon"] == name));
        }
    }
}
