//! Gamepads on Linux, straight from the kernel's event devices, so that udev is not needed.

use std::collections::BTreeMap;
use std::io;
use std::path::PathBuf;
use std::thread::JoinHandle;

use deepwarren_core::{PadButton, PadState};
use evdev::{AbsInfo, AbsoluteAxisCode as Axis, Device, EventSummary, KeyCode as Key};
use inotify::{Inotify, WatchMask};

use super::Change;

const DEVICES: &str = "/dev/input";
const MOST_PADS: usize = 8;
/// The makers whose drivers name the west and north buttons by their places. The others go by an
/// Xbox pad's letters, whose codes are the other way round.
const BY_PLACE: [u16; 2] = [0x054c, 0x057e];

pub fn watch(report: impl Fn(Change) + Clone + Send + 'static) -> io::Result<()> {
    let (mut folder, mut events) = (Inotify::init()?, [0; 1024]);
    // A new device becomes readable only when its rights are set, a moment after it appears.
    folder.watches().add(DEVICES, WatchMask::CREATE | WatchMask::MOVED_TO | WatchMask::ATTRIB)?;
    let (mut readers, mut numbers) = (BTreeMap::<PathBuf, JoinHandle<()>>::new(), 0..);
    loop {
        readers.retain(|_, reader| !reader.is_finished());
        let pads = evdev::enumerate().filter(|(_, it)| {
            it.supported_keys().is_some_and(|keys| keys.contains(Key::BTN_SOUTH))
        });
        for ((path, pad), number) in pads.zip(&mut numbers) {
            if readers.len() < MOST_PADS && !readers.contains_key(&path) {
                let report = report.clone();
                let reader = std::thread::spawn(move || {
                    // It ends when the pad is unplugged.
                    let _ = read(pad, |state| report((number, Some(state))));
                    report((number, None));
                });
                readers.insert(path, reader);
            }
        }
        folder.read_events_blocking(&mut events)?;
    }
}

fn read(mut pad: Device, report: impl Fn(PadState)) -> io::Result<()> {
    let axes: Vec<(Axis, AbsInfo)> = pad.get_absinfo()?.collect();
    // Where triggers have keys or pedals, Z and RZ may be the right stick.
    let has_other_triggers = axes.iter().any(|it| it.0 == Axis::ABS_GAS)
        || pad.supported_keys().is_some_and(|keys| keys.contains(Key::BTN_TR2));
    let mut state = PadState::default();
    state.vendor = pad.input_id().vendor();
    let mut told = state;
    report(state);
    loop {
        for event in pad.fetch_events()? {
            match event.destructure() {
                EventSummary::Key(_, key, value) => {
                    button(key, state.vendor).into_iter().for_each(|it| state.set(it, value != 0));
                }
                EventSummary::AbsoluteAxis(_, Axis::ABS_Z | Axis::ABS_RZ, _)
                    if has_other_triggers => {}
                EventSummary::AbsoluteAxis(_, axis, value) => {
                    let Some((_, range)) = axes.iter().find(|it| it.0 == axis) else { continue };
                    let [value, least, most] =
                        [value, range.minimum(), range.maximum()].map(|it| it as f32);
                    tilt(&mut state, axis, 2.0 * (value - least) / (most - least).max(1.0) - 1.0);
                }
                EventSummary::Synchronization(..) if state != told => {
                    told = state;
                    report(state);
                }
                _ => {}
            }
        }
    }
}

fn button(key: Key, vendor: u16) -> Option<PadButton> {
    use PadButton::*;
    Some(match key {
        Key::BTN_SOUTH => South,
        Key::BTN_EAST => East,
        Key::BTN_WEST | Key::BTN_NORTH if (key == Key::BTN_WEST) == BY_PLACE.contains(&vendor) => {
            West
        }
        Key::BTN_WEST | Key::BTN_NORTH => North,
        Key::BTN_TL => LeftBumper,
        Key::BTN_TR => RightBumper,
        Key::BTN_TL2 => LeftTrigger,
        Key::BTN_TR2 => RightTrigger,
        Key::BTN_SELECT | Key::KEY_BACK => Select,
        Key::BTN_START => Start,
        Key::BTN_THUMBL => LeftStick,
        Key::BTN_THUMBR => RightStick,
        Key::BTN_DPAD_UP | Key::BTN_TRIGGER_HAPPY3 => Up,
        Key::BTN_DPAD_DOWN | Key::BTN_TRIGGER_HAPPY4 => Down,
        Key::BTN_DPAD_LEFT | Key::BTN_TRIGGER_HAPPY1 => Left,
        Key::BTN_DPAD_RIGHT | Key::BTN_TRIGGER_HAPPY2 => Right,
        _ => return None,
    })
}

/// `value` is from -1 to 1.
fn tilt(state: &mut PadState, axis: Axis, value: f32) {
    use PadButton::*;
    match axis {
        // In steps of a sixteenth, so that a stick that trembles at rest wakes nothing.
        Axis::ABS_X | Axis::ABS_Y => {
            state.stick[usize::from(axis.0)] = (value * 16.0).round() / 16.0
        }
        Axis::ABS_Z | Axis::ABS_BRAKE => state.set(LeftTrigger, value > 0.0),
        Axis::ABS_RZ | Axis::ABS_GAS => state.set(RightTrigger, value > 0.0),
        Axis::ABS_HAT0X | Axis::ABS_HAT0Y => {
            let [less, more] = if axis == Axis::ABS_HAT0X { [Left, Right] } else { [Up, Down] };
            state.set(less, value < -0.5);
            state.set(more, value > 0.5);
        }
        _ => {}
    }
}
