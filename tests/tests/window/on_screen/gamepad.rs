//! An Xbox 360 pad as the kernel's driver presents it, emulated by umockdev.

use std::fs;
use std::path::Path;

use deepwarren_sdk::protocol::ServerMessage;
use serde_json::json;

use crate::desktop::{Desktop, Process, eventually};
use crate::game::Game;
use crate::table::Table;

const HALL: [&str; 5] = ["#########", "#@......#", "#.@.....#", "#.......#", "#########"];
const DEVICE: &str = "P: /devices/virtual/input/input9/event9\nN: input/event9\n\
    E: DEVNAME=/dev/input/event9\nE: SUBSYSTEM=input\nA: dev=13:73\n";
const STICK: [i32; 2] = [-32768, 32767];
/// Each axis and its range: the left stick, the triggers and the cross.
const AXES: [(usize, [i32; 2]); 6] =
    [(0, STICK), (1, STICK), (2, [0, 255]), (5, [0, 255]), (16, [-1, 1]), (17, [-1, 1])];

fn hex(bytes: impl IntoIterator<Item = u8>) -> String {
    bytes.into_iter().map(|byte| format!("{byte:02X}")).collect()
}

fn bits(size: usize, set: &[usize]) -> String {
    let byte = |at| set.iter().filter(|&bit| bit / 8 == at).map(|bit| 1 << (bit % 8)).sum();
    format!("{size} {}", hex((0..size).map(byte)))
}

/// What it answers when it is asked what it is.
fn answers() -> String {
    let mut lines = vec![
        "@DEV /dev/input/event9\nEVIOCGVERSION 0 01000100\nEVIOCGID 0 03005E048E020100".to_owned(),
        format!("EVIOCGBIT(0) {}", bits(4, &[0, 1, 3])),
        format!("EVIOCGBIT(1) {}", bits(96, &[0x130, 0x131, 0x133, 0x134, 0x13a, 0x13b])),
        format!("EVIOCGBIT(3) {}", bits(8, &AXES.map(|it| it.0))),
        format!("EVIOCGPROP {}", bits(4, &[])),
    ];
    lines.extend(AXES.map(|(axis, [least, most])| {
        format!(
            "EVIOCGABS({axis}) 0 {}",
            hex([0, least, most, 0, 0, 0].into_iter().flat_map(i32::to_le_bytes))
        )
    }));
    lines.join("\n") + "\n"
}

#[test]
fn a_pad_that_is_plugged_in_during_play_steps_and_talks() {
    let (desktop, mut table) = (Desktop::start(), Table::set(json!({"map": HALL})));
    // Each is a type, a code and a value: the stick to the right, the right trigger with Back, and X.
    let events = [
        (3, 0, 32000),
        (3, 0, 0),
        (3, 5, 255),
        (1, 0x13a, 1),
        (1, 0x13a, 0),
        (3, 5, 0),
        (1, 0x133, 1),
    ];
    let events = events.map(|(kind, code, value)| {
        format!("E: 0.000000 {kind:04x} {code:04x} {value}\nE: 0.000000 0000 0000 0\n")
    });
    for (name, text) in [("device", DEVICE), ("answers", &answers()), ("events", &events.concat())]
    {
        fs::write(desktop.home.path().join(name), text).unwrap();
    }
    let mut emulator = desktop.command("umockdev-run");
    emulator.args(
        "-d device -i /dev/input/event9=answers -e /dev/input/event9=events -- sh -c".split(' '),
    );
    let _emulator = Process::start(emulator.arg("echo $UMOCKDEV_DIR >bed; exec sleep 600"));
    let bed = eventually(|| {
        let line = fs::read_to_string(desktop.home.path().join("bed")).unwrap_or_default();
        line.strip_suffix('\n').map(str::to_owned).ok_or("umockdev has not started".into())
    });
    let [plugged, unplugged] =
        ["dev/input/event9", "dev/unplugged"].map(|it| Path::new(&bed).join(it));
    fs::rename(&plugged, &unplugged).unwrap();

    let variables = [("UMOCKDEV_DIR", &*bed), ("LD_PRELOAD", "libumockdev-preload.so.0")];
    let game = Game::start_with(&desktop, &table.flags, &variables);
    game.press("Down");
    table.await_hero(2, 3);
    fs::rename(&unplugged, &plugged).unwrap();
    let (mut has_stepped, mut has_spoken) = (false, false);
    table.until(|message, game| {
        has_stepped |= game.view()?.allies().any(|it| (it.x, it.y) == (3, 3));
        has_spoken |= matches!(message, ServerMessage::Chat(chat) if chat.text == "No");
        (has_stepped && has_spoken).then_some(())
    });
}
