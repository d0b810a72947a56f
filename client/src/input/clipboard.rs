//! Reads text from the desktop's clipboard, which winit does not do.

use std::process::{Command, Stdio};

/// Far more than an address or a line of chat.
const BYTES: usize = 4096;

pub fn paste() -> Option<String> {
    let bytes = read()?;
    Some(String::from_utf8_lossy(&bytes[..bytes.len().min(BYTES)]).trim().to_owned())
}

fn output(program: &str, arguments: &[&str]) -> Option<Vec<u8>> {
    let output = Command::new(program).args(arguments).stdin(Stdio::null()).output().ok()?;
    output.status.success().then_some(output.stdout)
}

#[cfg(any(windows, target_os = "macos"))]
fn read() -> Option<Vec<u8>> {
    if cfg!(windows) {
        let script = "[Console]::OutputEncoding = [Text.Encoding]::UTF8; Get-Clipboard";
        return output("powershell", &["-NoProfile", "-Command", script]);
    }
    output("pbpaste", &[])
}

#[cfg(not(any(windows, target_os = "macos")))]
fn read() -> Option<Vec<u8>> {
    let wayland = std::env::var_os("WAYLAND_DISPLAY");
    wayland.and_then(|_| output("wl-paste", &["--type", "text"])).or_else(|| from_x11().ok()?)
}

/// Asks the clipboard's owner to put its text on a window that is never shown.
#[cfg(not(any(windows, target_os = "macos")))]
fn from_x11() -> anyhow::Result<Option<Vec<u8>>> {
    use std::time::{Duration, Instant};

    use x11rb::connection::Connection;
    use x11rb::protocol::Event;
    use x11rb::protocol::xproto::{AtomEnum, ConnectionExt, WindowClass};

    const PATIENCE: Duration = Duration::from_secs(1);
    let (x, screen) = x11rb::connect(None)?;
    let (window, root) = (x.generate_id()?, x.setup().roots[screen].root);
    x.create_window(
        0,
        window,
        root,
        0,
        0,
        1,
        1,
        0,
        WindowClass::INPUT_ONLY,
        0,
        &Default::default(),
    )?;
    let atom = |name: &[u8]| anyhow::Ok(x.intern_atom(false, name)?.reply()?.atom);
    let (clipboard, text) = (atom(b"CLIPBOARD")?, atom(b"UTF8_STRING")?);
    x.convert_selection(window, clipboard, text, clipboard, x11rb::CURRENT_TIME)?;
    x.flush()?;
    let asked = Instant::now();
    while asked.elapsed() < PATIENCE {
        if let Some(Event::SelectionNotify(_)) = x.poll_for_event()? {
            let words = (BYTES / 4) as u32;
            let reply =
                x.get_property(true, window, clipboard, AtomEnum::ANY, 0, words)?.reply()?;
            return Ok((reply.format == 8).then_some(reply.value));
        }
        std::thread::sleep(Duration::from_millis(2));
    }
    Ok(None)
}
