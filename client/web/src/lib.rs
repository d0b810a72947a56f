//! The browser's shell around `deepwarren-core`. The page's scripts, in the server's `assets/game`,
//! hand it events and show what it gives back.

mod host;
mod launch;
mod network;

use std::path::Path;

use deepwarren_art as art;
use deepwarren_core::{
    Button, Client, Disk, Home, Modifiers, PadState, Press, Quad, Request, SAMPLE_RATE, Shell,
    Surface,
};
use host::{Host, Storage};
use launch::Link;
use network::Sockets;
use serde_json::json;
use wasm_bindgen::prelude::*;
use web_time::Instant;

#[wasm_bindgen]
pub struct Game {
    client: Client,
    storage: Storage,
}

#[wasm_bindgen(getter_with_clone)]
pub struct Frame {
    pub width: u32,
    pub height: u32,
    pub scale: u32,
    /// Twenty numbers for each: area, source, colour, amounts, and then cell, effect and turn.
    pub quads: Vec<f32>,
    /// Present whenever it has changed.
    pub atlas: Option<Vec<u8>>,
    pub atlas_width: u32,
    /// Three bytes for each colour; empty for none.
    pub palette: Vec<u8>,
}

#[wasm_bindgen]
pub struct Sound(deepwarren_core::Sound);

#[wasm_bindgen]
impl Sound {
    /// As JSON. `clip` is null where a bed ends.
    pub fn describe(&self) -> String {
        let deepwarren_core::Sound { clip, gains, speed, delay, bed, .. } = &self.0;
        let clip = clip.as_ref().map(|it| it.id());
        json!({"clip": clip, "gains": gains, "speed": speed, "delay": delay, "bed": bed})
            .to_string()
    }

    pub fn samples(&self) -> Vec<f32> {
        self.0.clip.as_ref().map(|clip| clip.samples().to_vec()).unwrap_or_default()
    }
}

#[wasm_bindgen]
impl Game {
    /// `link` is JSON: the page's address, taken apart, and the secrets that the tab knows.
    #[wasm_bindgen(constructor)]
    pub fn new(host: Host, link: &str) -> Result<Self, JsError> {
        console_error_panic_hook::set_once();
        let link: Link = serde_json::from_str(link)?;
        let (server, storage) = (link.root.parse()?, Storage(host.clone()));
        let launch = link.launch(&server);
        let shell = Shell::new(Home::Page(server), Sockets(host.clone()), storage.clone(), host);
        let client = Client::start(launch, shell).map_err(|it| JsError::new(&format!("{it:#}")))?;
        Ok(Self { client, storage })
    }

    pub fn resize(
        &mut self,
        width: u32,
        height: u32,
        density: u32,
        is_floor_only: bool,
        is_touch: bool,
    ) {
        let mut surface = Surface::new(width, height);
        (surface.is_floor_only, surface.is_touch) = (is_floor_only, is_touch);
        surface.density = density;
        self.client.resize(surface);
    }

    /// `held` has a bit each for Shift, Ctrl, Alt and Meta. Returns whether the key was the game's.
    pub fn press(&mut self, code: &str, typed: &str, held: u8, repeated: bool) -> bool {
        let Some(key) = Press::key_named(code) else { return false };
        let mut press = Press::new(key, Modifiers::empty());
        let all = [Modifiers::SHIFT, Modifiers::CONTROL, Modifiers::ALT, Modifiers::META];
        all.into_iter()
            .zip(0..)
            .for_each(|(it, bit)| press.modifiers.set(it, held >> bit & 1 == 1));
        // A field of the page does the typing, so this only tells of the layout.
        press.text = Some(typed).filter(|it| it.chars().count() == 1 && !self.client.takes_text());
        press.repeated = repeated;
        self.client.press(&press, Instant::now())
    }

    /// `keys` is JSON: pairs of a key's code and what it types.
    pub fn set_key_layout(&mut self, keys: &str) -> Result<(), JsError> {
        let keys: Vec<(String, String)> = serde_json::from_str(keys)?;
        let keys =
            keys.iter().filter_map(|(code, typed)| Press::key_named(code).zip(typed.parse().ok()));
        self.client.set_key_layout(keys);
        Ok(())
    }

    /// With no `buttons`, there is no pad. Returns whether anything has happened.
    pub fn set_pad(&mut self, buttons: Option<u16>, x: f32, y: f32, vendor: u16) -> bool {
        let state = buttons.map(|buttons| {
            let mut state = PadState::default();
            (state.buttons, state.stick, state.vendor) = (buttons, [x, y], vendor);
            state
        });
        self.client.set_pad(state, Instant::now())
    }

    pub fn take_sounds(&mut self) -> Vec<Sound> {
        self.client.take_sounds().into_iter().map(Sound).collect()
    }

    /// With no `code`, a finger has lifted.
    pub fn release(&mut self, code: Option<String>) {
        match code.map(|code| Press::key_named(&code)) {
            Some(None) => {}
            key => self.client.release(key.flatten()),
        }
    }

    pub fn set_text(&mut self, text: &str) {
        self.client.type_text(text, true, Instant::now());
    }

    /// `command` is the JSON of a control's.
    pub fn choose(&mut self, command: &str) -> Result<(), JsError> {
        self.client.choose(serde_json::from_str(command)?, Instant::now());
        Ok(())
    }

    pub fn point(&mut self, x: Option<f64>, y: Option<f64>) {
        self.client.point(x.zip(y).map(Into::into), Instant::now());
    }

    /// `button` is numbered as in a mouse event.
    pub fn click(&mut self, button: usize) {
        if let Some(&button) = [Button::Act, Button::Ping, Button::Back].get(button) {
            self.client.click(button, Instant::now());
        }
    }

    pub fn tap(&mut self, x: f64, y: f64) {
        self.client.tap([x, y], Instant::now());
    }

    pub fn scroll(&mut self, rows: f64) {
        self.client.scroll(rows, Instant::now());
    }

    pub fn set_focus(&mut self, has_focus: bool) {
        self.client.set_focus(has_focus, Instant::now());
    }

    pub fn complain(&mut self, text: String) {
        self.client.tell(Err(anyhow::anyhow!(text)));
    }

    /// Keeps it for the next visit, if it is sound.
    pub fn add_palette(&mut self, name: &str, bytes: &[u8]) {
        let name = Path::new(name).file_name().unwrap_or_default();
        let file = self.storage.config().join("palettes").join(name);
        let read = art::Palette::read("", bytes).map_err(anyhow::Error::from);
        match read.and_then(|_| Ok(self.storage.write(&file, bytes)?)) {
            Ok(()) => self.client.take_file(&file),
            Err(why) => self.complain(format!("cannot use the palette {}: {why}", name.display())),
        }
    }

    /// Returns whether to draw.
    pub fn tick(&mut self) -> bool {
        self.client.tick(Instant::now())
    }

    /// In how many milliseconds to tick again, if nothing happens first.
    pub fn next_tick(&self) -> Option<f64> {
        let wait = self.client.next_tick()?.saturating_duration_since(Instant::now());
        Some(wait.as_secs_f64() * 1000.0)
    }

    pub fn take_requests(&mut self) -> Vec<String> {
        let name = |request| match request {
            Request::Fullscreen => Some("fullscreen"),
            Request::Screenshot => Some("screenshot"),
            Request::PickPalette => Some("palette"),
            _ => None,
        };
        self.client.take_requests().into_iter().filter_map(name).map(str::to_owned).collect()
    }

    pub fn frame(&mut self) -> Frame {
        let frame = self.client.frame(Instant::now());
        let numbers = |it: &Quad| {
            [
                it.area,
                it.source,
                it.colour,
                it.amounts,
                [it.cell[0], it.cell[1], it.effect, it.turn],
            ]
        };
        Frame {
            width: frame.size[0],
            height: frame.size[1],
            scale: frame.scale,
            quads: frame.quads.iter().flat_map(numbers).flatten().collect(),
            atlas_width: frame.atlas.as_ref().map_or(0, |atlas| atlas.size[0]),
            atlas: frame.atlas.map(|atlas| atlas.bytes),
            palette: frame.palette.map(|it| it.colours().concat()).unwrap_or_default(),
        }
    }

    /// As JSON.
    pub fn document(&mut self) -> Result<String, JsError> {
        Ok(serde_json::to_string(&self.client.document(Instant::now()))?)
    }
}

/// What a shader must know of the art, the rate of sounds and the largest palette's file, as JSON.
#[wasm_bindgen]
pub fn constants() -> String {
    let constants = json!({
        "size": art::SIZE,
        "luma": art::LUMA,
        "tint": art::REMEMBERED_TINT,
        "saturation": art::REMEMBERED_SATURATION,
        "sampleRate": SAMPLE_RATE,
        "paletteBytes": art::Palette::MAX_FILE_BYTES,
    });
    constants.to_string()
}
