//! When the game cannot start, it says why and what to do, and does not panic.

use std::process::Command;

use crate::desktop::isolated;
use crate::game::program;

#[track_caller]
pub fn assert_refuses(command: &mut Command, phrases: &[&str]) {
    let output = command.output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1), "{message}");
    assert!(phrases.iter().all(|phrase| message.contains(phrase)), "{message}");
    assert!(!message.contains("panicked") && !message.contains(".rs:"), "{message}");
}

#[test]
fn with_no_display_it_says_to_use_a_desktop() {
    let home = tempfile::tempdir().unwrap();
    assert_refuses(&mut isolated(program(), home.path()), &["no display", "set DISPLAY"]);
}

#[test]
fn with_no_server_it_names_the_address_and_offers_solo_play() {
    let home = tempfile::tempdir().unwrap();
    // Bound but not listening: it refuses connections, and nothing else can take the port.
    let socket = tokio::net::TcpSocket::new_v4().unwrap();
    socket.bind("127.0.0.1:0".parse().unwrap()).unwrap();
    let address = socket.local_addr().unwrap().to_string();
    let mut command = isolated(program(), home.path());
    assert_refuses(
        command.args(["--server", &address, "--dungeon", "den"]),
        &["cannot reach", &address, "play alone"],
    );
}

#[test]
fn a_bad_palette_is_refused_with_its_file_and_the_cause() {
    let home = tempfile::tempdir().unwrap();
    for (file, text, cause) in [
        ("typo.hex", Some("0f380f\n8bac0g\n".to_owned()), "line 2: \"8bac0g\" is not a colour"),
        ("empty.hex", Some(String::new()), "no colours"),
        ("long.hex", Some("0f380f\n".repeat(257)), "line 257: a palette holds at most 256"),
        ("huge.hex", Some(" ".repeat(300_000)), "larger than 256 KiB"),
        ("gamboy", None, "built-in palettes are grey, sepia, gameboy"),
    ] {
        if let Some(text) = text {
            std::fs::write(home.path().join(file), text).unwrap();
        }
        assert_refuses(isolated(program(), home.path()).args(["--palette", file]), &[file, cause]);
    }
}
