//! winit's keys as the core names them, and what the keyboard's layout puts on each.

use deepwarren_core::{KeyCode, Modifiers, Press};
use ggez::winit::keyboard::PhysicalKey;

pub fn key_at(place: PhysicalKey) -> Option<KeyCode> {
    let PhysicalKey::Code(key) = place else { return None };
    Press::key_named(&format!("{key:?}"))
}

/// What games answer to on Windows, and what every program does on macOS.
pub fn is_fullscreen_shortcut(press: &Press) -> bool {
    let shortcuts =
        [(KeyCode::Enter, Modifiers::ALT), (KeyCode::KeyF, Modifiers::CONTROL | Modifiers::META)];
    shortcuts.contains(&(press.key, press.modifiers))
}

/// That of the X server, or of XWayland. Of several layouts, it is the first.
#[cfg(target_os = "linux")]
pub fn layout() -> Option<Vec<(KeyCode, char)>> {
    use ggez::winit::platform::scancode::PhysicalKeyExtScancode;
    use x11rb::protocol::xproto::ConnectionExt;
    use xkeysym::Keysym;

    /// X numbers keys from 8, and the first so many hold all that types.
    const FIRST: u8 = 8;
    const COUNT: u8 = 88;
    let (connection, _) = x11rb::connect(None).ok()?;
    let reply = connection.get_keyboard_mapping(FIRST, COUNT).ok()?.reply().ok()?;
    let keys = reply.keysyms.chunks(usize::from(reply.keysyms_per_keycode).max(1)).zip(0..);
    let typed = keys.filter_map(|(symbols, scancode)| {
        let printed = match Keysym::new(symbols[0]) {
            Keysym::dead_circumflex => '^',
            Keysym::dead_acute => '´',
            Keysym::dead_grave => '`',
            Keysym::dead_diaeresis => '¨',
            Keysym::dead_tilde => '~',
            symbol => symbol.key_char()?,
        };
        Some((key_at(PhysicalKey::from_scancode(scancode))?, printed))
    });
    Some(typed.collect())
}

/// The core learns it from the keys as they are pressed.
#[cfg(not(target_os = "linux"))]
pub fn layout() -> Option<Vec<(KeyCode, char)>> {
    None
}
