//! What the page does for the game: it keeps text, copies it, and schedules a tick.

use std::io;
use std::path::{Path, PathBuf};

use deepwarren_core::{Clipboard, Disk};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const HOST: &str = "export interface Host {
    wake(): void;
    copy(text: string): boolean;
    get(name: string): string | undefined;
    set(name: string, value: string | undefined): void;
    names(): string[];
}";

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    #[wasm_bindgen(typescript_type = "Host")]
    pub type Host;

    #[wasm_bindgen(method)]
    pub fn wake(this: &Host);

    #[wasm_bindgen(method, js_name = copy)]
    fn copy_text(this: &Host, text: &str) -> bool;

    #[wasm_bindgen(method)]
    pub fn get(this: &Host, name: &str) -> Option<String>;

    #[wasm_bindgen(method)]
    pub fn set(this: &Host, name: &str, value: Option<&str>);

    #[wasm_bindgen(method)]
    fn names(this: &Host) -> Vec<String>;
}

impl Clipboard for Host {
    fn copy(&mut self, text: &str) -> bool {
        self.copy_text(text)
    }

    fn paste(&mut self) -> anyhow::Result<String> {
        anyhow::bail!("a browser pastes only when you press Ctrl+V")
    }
}

/// Files in the browser's storage, which holds only text: each byte is one character.
#[derive(Clone)]
pub struct Storage(pub Host);

impl Disk for Storage {
    fn config(&self) -> &Path {
        Path::new("files")
    }

    fn data(&self) -> &Path {
        self.config()
    }

    fn read(&self, file: &Path, limit: usize) -> io::Result<Vec<u8>> {
        let text = self.0.get(&file.to_string_lossy()).ok_or(io::ErrorKind::NotFound)?;
        let bytes: Vec<_> = text.chars().map(|c| c as u8).collect();
        if bytes.len() > limit { Err(io::ErrorKind::FileTooLarge.into()) } else { Ok(bytes) }
    }

    fn write(&self, file: &Path, bytes: &[u8]) -> io::Result<()> {
        let text: String = bytes.iter().copied().map(char::from).collect();
        self.0.set(&file.to_string_lossy(), Some(&text));
        Ok(())
    }

    fn remove(&self, file: &Path) -> io::Result<()> {
        self.0.set(&file.to_string_lossy(), None);
        Ok(())
    }

    fn list(&self, folder: &Path) -> Box<dyn Iterator<Item = PathBuf>> {
        let (files, folder) = (self.0.names().into_iter().map(PathBuf::from), folder.to_owned());
        Box::new(files.filter(move |file| file.parent() == Some(&folder)))
    }

    fn absolute(&self, file: &Path) -> io::Result<PathBuf> {
        Ok(file.to_owned())
    }
}
