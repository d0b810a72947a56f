//! Which command a key gives on each screen. Keys go by position, whatever the layout prints on them.

use crate::{KeyCode, Modifiers};
use deepwarren_sdk::protocol::Dir;

use super::{Bindings, Command, SKIP};
use crate::play::{Aim, Purpose, Screen};

/// A key going down.
#[derive(Debug)]
#[non_exhaustive]
pub struct Press<'a> {
    /// By its position.
    pub key: KeyCode,
    /// Those that are held.
    pub modifiers: Modifiers,
    /// What it types in the player's layout.
    pub text: Option<&'a str>,
    /// Whether the system repeats a key that is held.
    pub repeated: bool,
}

impl Press<'_> {
    /// One that types nothing, and is not a repeat.
    pub fn new(key: KeyCode, modifiers: Modifiers) -> Self {
        Self { key, modifiers, text: None, repeated: false }
    }

    /// The key with that name: a browser's `code`, or winit's, which differs only in these.
    pub fn key_named(name: &str) -> Option<KeyCode> {
        let name = match name {
            "SuperLeft" => "MetaLeft",
            "SuperRight" => "MetaRight",
            "Meta" => "Super",
            name => name,
        };
        name.parse().ok()
    }
}

/// What the keys are talking to.
#[derive(Clone, Copy)]
pub enum Focus<'a> {
    Menu,
    /// A row of a menu that takes text.
    Field,
    Game(&'a Screen),
    /// Somebody else's game.
    Watching,
}

impl Focus<'_> {
    pub fn takes_text(self) -> bool {
        matches!(self, Self::Field | Self::Game(Screen::Chat(_)))
    }
}

/// Either works everywhere. This is the one that the player expects.
pub const PASTE_KEYS: &str = if cfg!(target_os = "macos") { "Cmd+V" } else { "Ctrl+V" };

pub fn command_for(focus: Focus, keys: &Bindings, press: &Press) -> Option<Command> {
    let command = match press.key {
        KeyCode::Escape => Command::Back,
        key if focus.takes_text() => typing(keys, press).or_else(|| in_field(focus, keys, key))?,
        _ if matches!(focus, Focus::Menu) && typing(keys, press) == Some(Command::Paste) => {
            Command::Paste
        }
        _ if is_shortcut(press) => return None,
        _ => in_focus(focus, press).or_else(|| anywhere(keys, press))?,
    };
    // Walking repeats by its own rules, and nothing else that costs a round repeats at all.
    let may_repeat = match command {
        Command::Type(_) | Command::Erase | Command::Skip(_) | Command::Scroll(_) => true,
        Command::Move(_) => !matches!(focus, Focus::Game(Screen::Floor)),
        _ => false,
    };
    (may_repeat || !press.repeated).then_some(command)
}

/// Whether it is meant for the desktop, as Alt+Tab is.
fn is_shortcut(Press { key, modifiers, .. }: &Press) -> bool {
    let is_diagonal = matches!(key, KeyCode::ArrowLeft | KeyCode::ArrowRight);
    modifiers.alt() || modifiers.meta() || (modifiers.ctrl() && !is_diagonal)
}

fn typing(keys: &Bindings, press: &Press) -> Option<Command> {
    let Press { key, modifiers, .. } = press;
    // Windows reports AltGr as Ctrl with Alt.
    let is_command = (modifiers.ctrl() && !modifiers.alt()) || modifiers.meta();
    match key {
        KeyCode::Enter | KeyCode::NumpadEnter => Some(Command::Confirm),
        KeyCode::Backspace if is_command => Some(Command::Clear),
        KeyCode::Backspace => Some(Command::Erase),
        _ if is_command && keys.layout.is_paste_key(*key) => Some(Command::Paste),
        KeyCode::Insert if modifiers.shift() => Some(Command::Paste),
        KeyCode::Tab => None,
        _ if is_command => None,
        _ => press.text.map(|text| Command::Type(text.to_owned())),
    }
}

/// The keys that type nothing and still work beside a line of text.
fn in_field(focus: Focus, keys: &Bindings, key: KeyCode) -> Option<Command> {
    match (focus, key) {
        (Focus::Field, KeyCode::ArrowUp) => Some(Command::Move(Dir::N)),
        (Focus::Field, KeyCode::ArrowDown | KeyCode::Tab) => Some(Command::Move(Dir::S)),
        _ => keys.command(key).filter(|it| matches!(it, Command::Fullscreen | Command::Screenshot)),
    }
}

/// These cannot be rebound, so no choice of keys can lock a player out of the menus.
fn in_focus(focus: Focus, press: &Press) -> Option<Command> {
    use KeyCode::*;
    Some(match (focus, press.key) {
        (Focus::Game(screen), key) => return on_screen(screen, key),
        (Focus::Menu, Enter | NumpadEnter | Space) => Command::Confirm,
        (Focus::Menu, Tab) if press.modifiers.shift() => Command::Move(Dir::N),
        (Focus::Menu, ArrowUp) => Command::Move(Dir::N),
        (Focus::Menu, ArrowDown | Tab) => Command::Move(Dir::S),
        (Focus::Menu, ArrowLeft) => Command::Move(Dir::W),
        (Focus::Menu, ArrowRight) => Command::Move(Dir::E),
        (Focus::Watching, Space) => Command::Pause,
        (Focus::Watching, ArrowUp) => Command::Speed(1),
        (Focus::Watching, ArrowDown) => Command::Speed(-1),
        (Focus::Watching, ArrowLeft) => Command::Skip(-SKIP),
        (Focus::Watching, ArrowRight) => Command::Skip(SKIP),
        (Focus::Watching, Home) => Command::Seek(0),
        (Focus::Watching, End) => Command::Seek(100),
        (Focus::Watching, key) => Command::Seek(10 * (digit(key)? as u8 + 1)),
        _ => return None,
    })
}

fn on_screen(screen: &Screen, key: KeyCode) -> Option<Command> {
    use KeyCode::*;
    let confirms = matches!(key, Enter | NumpadEnter | Space | Numpad5);
    match (screen, key) {
        (Screen::Aim(_) | Screen::Inventory(_) | Screen::Help | Screen::Map(_), _) if confirms => {
            Some(Command::Confirm)
        }
        (Screen::Recap, Enter | NumpadEnter) => Some(Command::Leave),
        (Screen::Recap, F4) => Some(Command::Replay),
        (Screen::Recap, F7) => Some(Command::Retry),
        (Screen::Recap, F8) => Some(Command::Reconsider),
        (Screen::History(_) | Screen::Book(_), PageUp) => Some(Command::Scroll(-10)),
        (Screen::History(_) | Screen::Book(_), PageDown) => Some(Command::Scroll(10)),
        (Screen::Aim(_), Tab) => Some(Command::NextTarget),
        (Screen::Inventory(_), Delete | KeyG) => Some(Command::Drop),
        (Screen::Inventory(_) | Screen::Aim(Aim { purpose: Purpose::Give(_), .. }), KeyV) => {
            Some(Command::Give)
        }
        (Screen::Cards, Delete) => Some(Command::Drop),
        (Screen::Cards, Space) => Some(Command::Draw),
        (Screen::Cards, Enter | NumpadEnter) => Some(Command::Confirm),
        (Screen::Cards, _) => {
            let pad = [Numpad1, Numpad2, Numpad3, Numpad4, Numpad5, Numpad6];
            let index = digit(key)
                .filter(|&it| it < pad.len())
                .or_else(|| pad.iter().position(|&it| it == key))?;
            Some(Command::Place(index as u8 + 1))
        }
        _ => None,
    }
}

fn anywhere(keys: &Bindings, press: &Press) -> Option<Command> {
    let (shift, control) = (press.modifiers.shift(), press.modifiers.ctrl());
    Some(match press.key {
        KeyCode::Period if shift => Command::Descend,
        KeyCode::ArrowLeft if shift => Command::Move(Dir::NW),
        KeyCode::ArrowRight if shift => Command::Move(Dir::NE),
        KeyCode::ArrowLeft if control => Command::Move(Dir::SW),
        KeyCode::ArrowRight if control => Command::Move(Dir::SE),
        key => return keys.command(key).or((key == KeyCode::Backspace).then_some(Command::Back)),
    })
}

/// From 0, for the keys 1 to 9 above the letters.
fn digit(key: KeyCode) -> Option<usize> {
    use KeyCode::*;
    [Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9]
        .iter()
        .position(|&it| it == key)
}

#[cfg(test)]
mod tests {
    use KeyCode::*;

    use super::*;

    fn command_for(screen: &Screen, press: &Press) -> Option<Command> {
        super::command_for(Focus::Game(screen), &Bindings::default(), press)
    }

    fn press(key: KeyCode) -> Press<'static> {
        Press { key, modifiers: Modifiers::empty(), text: Some("ц"), repeated: false }
    }

    fn on_floor(key: KeyCode, modifiers: Modifiers) -> Option<Command> {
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
            let commands = keys.map(|key| on_floor(key, Modifiers::empty()));
            assert_eq!(commands, Dir::ALL.map(|dir| Some(Command::Move(dir))));
        }
    }

    #[test]
    fn shift_and_ctrl_tilt_the_arrows_and_other_shortcuts_are_left_alone() {
        assert_eq!(on_floor(ArrowLeft, Modifiers::SHIFT), Some(Command::Move(Dir::NW)));
        assert_eq!(on_floor(ArrowRight, Modifiers::CONTROL), Some(Command::Move(Dir::SE)));
        assert_eq!(on_floor(KeyC, Modifiers::CONTROL), None);
        assert_eq!(on_floor(Tab, Modifiers::ALT), None);
    }

    #[test]
    fn ctrl_v_and_cmd_v_paste_in_a_menu_and_not_on_the_floor() {
        let paste = Press { modifiers: Modifiers::CONTROL, ..press(KeyV) };
        let in_menu = super::command_for(Focus::Menu, &Bindings::default(), &paste);
        assert_eq!((in_menu, command_for(&Screen::Floor, &paste)), (Some(Command::Paste), None));
        let on_a_mac = Press { modifiers: Modifiers::META, ..paste };
        assert_eq!(
            super::command_for(Focus::Field, &Bindings::default(), &on_a_mac),
            Some(Command::Paste)
        );
    }

    #[test]
    fn in_chat_a_movement_key_types_its_letter_and_f11_still_works() {
        let chat = Screen::Chat(String::new());
        assert_eq!(command_for(&chat, &press(KeyW)), Some(Command::Type("ц".into())));
        assert_eq!(
            command_for(&chat, &Press { text: None, ..press(F11) }),
            Some(Command::Fullscreen)
        );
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
