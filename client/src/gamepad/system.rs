//! Gamepads on Windows and macOS.

use deepwarren_core::{PadButton, PadState};
use gilrs::{Axis, Button, Gamepad, Gilrs};

use super::Change;

const BUTTONS: [(Button, PadButton); 16] = [
    (Button::South, PadButton::South),
    (Button::East, PadButton::East),
    (Button::West, PadButton::West),
    (Button::North, PadButton::North),
    (Button::LeftTrigger, PadButton::LeftBumper),
    (Button::RightTrigger, PadButton::RightBumper),
    (Button::LeftTrigger2, PadButton::LeftTrigger),
    (Button::RightTrigger2, PadButton::RightTrigger),
    (Button::Select, PadButton::Select),
    (Button::Start, PadButton::Start),
    (Button::LeftThumb, PadButton::LeftStick),
    (Button::RightThumb, PadButton::RightStick),
    (Button::DPadUp, PadButton::Up),
    (Button::DPadDown, PadButton::Down),
    (Button::DPadLeft, PadButton::Left),
    (Button::DPadRight, PadButton::Right),
];

pub fn watch(report: impl Fn(Change)) {
    let Ok(mut pads) = Gilrs::new() else { return };
    pads.gamepads().for_each(|(id, pad)| report((id.into(), Some(state_of(pad)))));
    loop {
        if let Some(event) = pads.next_event_blocking(None) {
            report((event.id.into(), pads.connected_gamepad(event.id).map(state_of)));
        }
    }
}

fn state_of(pad: Gamepad) -> PadState {
    let mut state = PadState::default();
    BUTTONS.into_iter().for_each(|(theirs, ours)| state.set(ours, pad.is_pressed(theirs)));
    state.stick = [pad.value(Axis::LeftStickX), -pad.value(Axis::LeftStickY)];
    state.vendor = pad.vendor_id().unwrap_or_default();
    state
}
