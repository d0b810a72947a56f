//! Which command a key gives on each screen. Keys go by position, whatever the layout prints on them.

use deepwarren_sdk::protocol::Dir;
use ggez::winit::keyboard::{KeyCode, ModifiersState};

use super::{BELT, Command};
use crate::play::Screen;

/// A key going down.
pub struct Press<'a> {
    pub key: KeyCode,
    pub modifiers: ModifiersState,
    /// What it types in the player's layout.
    pub text: Option<&'a str>,
    /// Whether the system repeats a key that is held.
    pub repeated: bool,
}

pub fn command_for(screen: &Screen, press: &Press) -> Option<Command> {
    let command = match (press.key, screen) {
        (KeyCode::F11, _) => Command::Fullscreen,
        (KeyCode::F1, _) => Command::Help,
        (KeyCode::F2, _) => Command::Restart,
        (KeyCode::Escape, _) => Command::Back,
        (_, Screen::Chat(_)) => typing(press)?,
        _ if is_shortcut(press) => return None,
        _ => on_screen(screen, press.key).or_else(|| anywhere(press))?,
    };
    // Walking repeats by its own rules, and nothing else that costs a round repeats at all.
    let may_repeat = match command {
        Command::Type(_) | Command::Erase => true,
        Command::Move(_) => matches!(screen, Screen::Aim(_) | Screen::Pack(_)),
        _ => false,
    };
    (may_repeat || !press.repeated).then_some(command)
}

/// Whether it is meant for the desktop, as Alt+Tab is.
fn is_shortcut(Press { key, modifiers, .. }: &Press) -> bool {
    let is_diagonal = matches!(key, KeyCode::ArrowLeft | KeyCode::ArrowRight);
    modifiers.alt_key() || modifiers.super_key() || (modifiers.control_key() && !is_diagonal)
}

fn typing(press: &Press) -> Option<Command> {
    match press.key {
        KeyCode::Enter | KeyCode::NumpadEnter => Some(Command::Confirm),
        KeyCode::Backspace => Some(Command::Erase),
        // Windows reports AltGr as Ctrl with Alt.
        _ if press.modifiers.control_key() && !press.modifiers.alt_key() => None,
        _ => press.text.map(|text| Command::Type(text.to_owned())),
    }
}

fn on_screen(screen: &Screen, key: KeyCode) -> Option<Command> {
    use KeyCode::*;
    let confirms = matches!(key, Enter | NumpadEnter | Space | Numpad5);
    match (screen, key) {
        (Screen::Aim(_) | Screen::Pack(_) | Screen::Help, _) if confirms => Some(Command::Confirm),
        (Screen::Aim(_), Tab) => Some(Command::NextTarget),
        (Screen::Pack(_), Delete | KeyG) => Some(Command::Drop),
        (Screen::Cards, Enter | NumpadEnter | Space | KeyD) => Some(Command::Draw),
        (Screen::Cards, _) => {
            let pad = [Numpad1, Numpad2, Numpad3, Numpad4, Numpad5, Numpad6];
            let index = digit(key).or_else(|| pad.iter().position(|&it| it == key))?;
            Some(Command::Place(index as u8 + 1))
        }
        _ => None,
    }
}

fn anywhere(press: &Press) -> Option<Command> {
    use KeyCode::*;
    Some(match press.key {
        Period if press.modifiers.shift_key() => Command::Descend,
        KeyV => Command::Descend,
        KeyS | Numpad5 | Period | Space => Command::Wait,
        KeyG | Comma => Command::PickUp,
        KeyO => Command::CloseDoor,
        KeyR => Command::Strike,
        KeyF => Command::Apply(BELT[0].into()),
        Semicolon => Command::Look,
        KeyI => Command::Pack,
        Tab => Command::Cards,
        KeyT | Enter | NumpadEnter => Command::Chat,
        Slash => Command::Help,
        Backspace => Command::Back,
        KeyP => Command::NextPalette,
        key => match digit(key) {
            Some(index) => Command::Apply((*BELT.get(index)?).into()),
            None => Command::Move(direction(press)?),
        },
    })
}

/// From 0, for the keys 1 to 6 above the letters.
fn digit(key: KeyCode) -> Option<usize> {
    use KeyCode::*;
    [Digit1, Digit2, Digit3, Digit4, Digit5, Digit6].iter().position(|&it| it == key)
}

fn direction(press: &Press) -> Option<Dir> {
    use KeyCode::*;
    let (up, down) = (press.modifiers.shift_key(), press.modifiers.control_key());
    Some(match press.key {
        ArrowLeft if up => Dir::NW,
        ArrowRight if up => Dir::NE,
        ArrowLeft if down => Dir::SW,
        ArrowRight if down => Dir::SE,
        KeyW | KeyK | Numpad8 | ArrowUp => Dir::N,
        KeyE | KeyU | Numpad9 | PageUp => Dir::NE,
        KeyD | KeyL | Numpad6 | ArrowRight => Dir::E,
        KeyC | KeyN | Numpad3 | PageDown => Dir::SE,
        KeyX | KeyJ | Numpad2 | ArrowDown => Dir::S,
        KeyZ | KeyB | Numpad1 | End => Dir::SW,
        KeyA | KeyH | Numpad4 | ArrowLeft => Dir::W,
        KeyQ | KeyY | Numpad7 | Home => Dir::NW,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use KeyCode::*;

    use super::*;

    fn press(key: KeyCode) -> Press<'static> {
        Press { key, modifiers: ModifiersState::empty(), text: Some("ц"), repeated: false }
    }

    fn on_floor(key: KeyCode, modifiers: ModifiersState) -> Option<Command> {
        command_for(&Screen::Floor, &Press { modifiers, ..press(key) })
    }

    #[test]
    fn each_set_of_movement_keys_goes_all_eight_ways() {
        for keys in [
            [KeyW, KeyE, KeyD, KeyC, KeyX, KeyZ, KeyA, KeyQ],
            [KeyK, KeyU, KeyL, KeyN, KeyJ, KeyB, KeyH, KeyY],
            [Numpad8, Numpad9, Numpad6, Numpad3, Numpad2, Numpad1, Numpad4, Numpad7],
            [ArrowUp, PageUp, ArrowRight, PageDown, ArrowDown, End, ArrowLeft, Home],
        ] {
            let commands = keys.map(|key| on_floor(key, ModifiersState::empty()));
            assert_eq!(commands, Dir::ALL.map(|dir| Some(Command::Move(dir))));
        }
    }

    #[test]
    fn shift_and_ctrl_tilt_the_arrows_and_other_shortcuts_are_left_alone() {
        assert_eq!(on_floor(ArrowLeft, ModifiersState::SHIFT), Some(Command::Move(Dir::NW)));
        assert_eq!(on_floor(ArrowRight, ModifiersState::CONTROL), Some(Command::Move(Dir::SE)));
        assert_eq!(on_floor(KeyC, ModifiersState::CONTROL), None);
        assert_eq!(on_floor(Tab, ModifiersState::ALT), None);
    }

    #[test]
    fn in_chat_a_movement_key_types_its_letter_and_f11_still_works() {
        let chat = Screen::Chat(String::new());
        assert_eq!(command_for(&chat, &press(KeyW)), Some(Command::Type("ц".into())));
        assert_eq!(command_for(&chat, &press(F11)), Some(Command::Fullscreen));
    }

    #[test]
    fn the_systems_key_repeat_never_spends_a_round_or_a_card() {
        for (screen, key) in
            [(Screen::Floor, KeyD), (Screen::Floor, Digit2), (Screen::Cards, Digit2)]
        {
            assert!(command_for(&screen, &press(key)).is_some());
            assert_eq!(command_for(&screen, &Press { repeated: true, ..press(key) }), None);
        }
    }
}
