//! What a real sound server is given.

use std::fs::{self, File};
use std::process::Stdio;

use serde_json::json;

use crate::desktop::{Desktop, Process, eventually};
use crate::game::Game;
use crate::table::Table;

const HALL: [&str; 3] = ["############", "#@@........#", "############"];

/// A sound server with no card, and a recording of all that it plays.
fn record(desktop: &Desktop) -> [Process; 2] {
    let mut server = desktop.command("pulseaudio");
    server.args([
        "-n",
        "--exit-idle-time=-1",
        "--disable-shm",
        "-L",
        "module-native-protocol-unix",
    ]);
    let server = Process::start(
        server.args(["-L", "module-null-sink format=float32le rate=48000"]).stderr(Stdio::null()),
    );
    eventually(|| desktop.run("pactl", "info"));
    let mut recorder = desktop.command("parec");
    recorder.args([
        "-d",
        "null.monitor",
        "--format=float32le",
        "--rate=48000",
        "--latency-msec=50",
    ]);
    [
        Process::start(recorder.stdout(File::create(desktop.home.path().join("heard")).unwrap())),
        server,
    ]
}

/// On the left, and on the right.
fn peaks(desktop: &Desktop) -> [f32; 2] {
    let bytes = fs::read(desktop.home.path().join("heard")).unwrap();
    let samples = || bytes.as_chunks().0.iter().map(|it| f32::from_le_bytes(*it).abs());
    [0, 1].map(|side| samples().skip(side).step_by(2).fold(0.0, f32::max))
}

#[test]
fn a_fire_to_the_east_is_heard_on_the_right_and_unclipped_even_if_the_sound_server_starts_late() {
    let ground = (5..9).map(|x| json!({"kind": "fire", "x": x, "y": 1})).collect::<Vec<_>>();
    let (desktop, table) = (Desktop::start(), Table::set(json!({"map": HALL, "ground": ground})));
    let _game = Game::start(&desktop, &table.flags);
    let _recording = record(&desktop);
    eventually(|| {
        let [left, right] = peaks(&desktop);
        assert!(left < 1.0 && right < 1.0);
        (right > 0.05 && right > 1.1 * left).then_some(()).ok_or(format!("{left} and {right}"))
    });
}
