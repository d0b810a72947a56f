//! The desktop's clipboard, which winit does not reach.

use anyhow::Context;
use deepwarren_core::Clipboard;

/// Far more than a link or a line of chat.
const CHARS: usize = 4096;

/// Under X11 and Wayland, what was copied lasts only as long as this does.
#[derive(Default)]
pub struct Desktop(Option<Backend>);

#[cfg(not(test))]
type Backend = arboard::Clipboard;

impl Clipboard for Desktop {
    fn paste(&mut self) -> anyhow::Result<String> {
        let text = self.open().and_then(|backend| backend.get_text().ok()).unwrap_or_default();
        let text: String = text.trim().chars().take(CHARS).collect();
        Some(text).filter(|it| !it.is_empty()).context("the clipboard holds no text")
    }

    fn copy(&mut self, text: &str) -> bool {
        self.open().is_some_and(|backend| backend.set_text(text).is_ok())
    }
}

impl Desktop {
    fn open(&mut self) -> Option<&mut Backend> {
        if self.0.is_none() {
            self.0 = Backend::new().ok();
        }
        self.0.as_mut()
    }
}

/// Tests leave the clipboard of whoever runs them alone.
#[cfg(test)]
struct Backend(String);

#[cfg(test)]
impl Backend {
    fn new() -> Result<Self, arboard::Error> {
        Ok(Self(String::new()))
    }

    fn get_text(&self) -> Result<String, arboard::Error> {
        Ok(self.0.clone())
    }

    fn set_text(&mut self, text: &str) -> Result<(), arboard::Error> {
        self.0 = text.to_owned();
        Ok(())
    }
}
