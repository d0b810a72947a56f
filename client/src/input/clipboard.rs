//! The desktop's clipboard, which winit does not reach.

/// Far more than a link or a line of chat.
const CHARS: usize = 4096;

/// Under X11 and Wayland, what was copied lasts only as long as this does.
#[derive(Default)]
pub struct Clipboard(Option<Backend>);

#[cfg(not(test))]
type Backend = arboard::Clipboard;

impl Clipboard {
    pub fn paste(&mut self) -> Option<String> {
        let text = self.open()?.get_text().ok()?;
        Some(text.trim().chars().take(CHARS).collect::<String>()).filter(|it| !it.is_empty())
    }

    /// Returns whether there is a clipboard that took it.
    pub fn copy(&mut self, text: &str) -> bool {
        self.open().is_some_and(|backend| backend.set_text(text).is_ok())
    }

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
