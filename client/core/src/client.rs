//! The game as a shell sees it: events go in, and frames come out.

use std::path::Path;
use std::sync::Arc;

use deepwarren_art::{Palette, Sprite};
use deepwarren_sdk::protocol::Pos;
use serde::Deserialize;
use web_time::Instant;

use crate::KeyCode;
use crate::app::{App, Launch, Request};
use crate::input::{Command, KeyLayout, PadState, Press};
use crate::play::{Play, Screen, Tone, threats};
use crate::render::{self, Atlas, Quad};
use crate::scene::{self, Clock, Document, DrawList, Framing, Layout, State, Surface};
use crate::shell::Shell;
use crate::sound::{Sound, Soundscape};

const COMPOSED_CHARS: usize = 64;

/// The whole game. After any event, a shell takes its [requests](Self::take_requests) and draws a
/// [frame](Self::frame).
pub struct Client {
    app: App,
    clock: Clock,
    surface: Surface,
    framing: Framing,
    /// The last frame, which is what a click was aimed at.
    shown: DrawList,
    /// Those of the last atlas.
    pack_frames: Option<Arc<[Sprite]>>,
    /// In the surface's pixels.
    mouse: Option<[f64; 2]>,
    /// Whether that has moved since the last key.
    is_pointing: bool,
    /// The part of a row that has been scrolled.
    scrolled: f64,
    walking_key: Option<KeyCode>,
    has_focus: bool,
    soundscape: Soundscape,
    /// What an input method has yet to commit.
    composing: String,
}

/// What a click is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Button {
    /// Do the obvious thing there.
    Act,
    /// Point it out to the party.
    Ping,
    /// As Escape.
    Back,
}

/// The `command` of a control in a [`Document`], read back.
#[derive(Debug, Deserialize)]
#[serde(transparent)]
pub struct Choice(Command);

/// One picture. It is drawn on a small canvas, mapped through the palette, and then enlarged.
#[non_exhaustive]
pub struct Frame<'a> {
    /// The canvas's width and height. It covers the surface, so its last row and column may be cut.
    pub size: [u32; 2],
    /// The surface's pixels to a side of one of the canvas's.
    pub scale: u32,
    /// Back to front.
    pub quads: Vec<Quad>,
    /// Present in the first frame, and whenever it has changed.
    pub atlas: Option<Atlas>,
    /// Each pixel takes its nearest colour.
    pub palette: Option<&'a Palette>,
}

impl Client {
    /// Opens on the title screen, and starts connecting if `launch` names a game.
    pub fn start(launch: Launch, shell: Shell) -> anyhow::Result<Self> {
        Ok(Self {
            app: App::start(launch, shell)?,
            clock: Clock::new(Instant::now()),
            surface: Surface::new(1, 1),
            framing: Framing::default(),
            shown: DrawList::default(),
            pack_frames: None,
            mouse: None,
            is_pointing: false,
            scrolled: 0.0,
            walking_key: None,
            has_focus: true,
            soundscape: Soundscape::default(),
            composing: String::new(),
        })
    }

    /// Blocks until the server that `launch` named has answered. An error says what to do about it.
    pub fn wait_for_welcome(&mut self) -> anyhow::Result<()> {
        self.app.wait_for_welcome()
    }

    /// Says what is drawn on.
    pub fn resize(&mut self, surface: Surface) {
        self.surface = surface;
        self.app.settings.value.keys.by_touch = surface.is_touch;
    }

    /// A key has gone down. Returns whether it was the game's, and so should do nothing else.
    pub fn press(&mut self, press: &Press, now: Instant) -> bool {
        let command = self.app.press(press, now);
        if let Some(Command::Move(_)) = command {
            self.walking_key = Some(press.key);
        }
        self.is_pointing = false;
        self.clock.on_input(now);
        command.is_some()
    }

    /// A key has come up, or with none, a control of the document.
    pub fn release(&mut self, key: Option<KeyCode>) {
        if key.is_none() || self.walking_key.take_if(|held| Some(*held) == key).is_some() {
            self.app.play.iter_mut().for_each(Play::release);
        }
    }

    /// What each key types with no modifier, on a system that will say.
    pub fn set_key_layout(&mut self, keys: impl IntoIterator<Item = (KeyCode, char)>) {
        self.app.set_layout(KeyLayout::listed(keys));
    }

    /// The gamepad has changed, or with none, has gone. It is heeded only while the game has the
    /// focus. Returns whether to draw a frame.
    pub fn set_pad(&mut self, state: Option<PadState>, now: Instant) -> bool {
        let idle = |state: PadState| PadState { vendor: state.vendor, ..PadState::default() };
        let is_news = self.app.on_pad(if self.has_focus { state } else { state.map(idle) }, now);
        if is_news {
            self.is_pointing = false;
            self.clock.on_input(now);
        }
        is_news
    }

    /// What an input method is composing. It is shown after the line, and is no part of it.
    pub fn compose_text(&mut self, text: &str) {
        self.composing.clear();
        Command::Type(text.to_owned()).edit(&mut self.composing, COMPOSED_CHARS);
    }

    /// Where the last frame had its caret, in the surface's pixels: left, top, width and height.
    pub fn caret(&self) -> Option<[i32; 4]> {
        let (caret, scale) = (self.shown.caret?, self.layout().scale as i32);
        Some([caret.x, caret.y, caret.width, caret.height].map(|side| side * scale))
    }

    /// Text from an input method. With `replaces`, it is the whole of the line.
    pub fn type_text(&mut self, text: &str, replaces: bool, now: Instant) {
        self.composing.clear();
        if replaces {
            self.give(Command::Clear, now);
        }
        self.give(Command::Type(text.to_owned()), now);
    }

    /// A control of the document has been taken up. A step repeats until [`Self::release`].
    pub fn choose(&mut self, Choice(command): Choice, now: Instant) {
        (self.is_pointing, self.app.uses_pad) = (false, false);
        self.give(command, now);
    }

    /// The mouse has moved to that pixel of the surface, or has left it.
    pub fn point(&mut self, mouse: Option<[f64; 2]>, now: Instant) {
        (self.mouse, self.is_pointing) = (mouse, true);
        if let Some(cell) = self.pointed_cell() {
            self.give(Command::Point(cell), now);
        }
    }

    /// A button has gone down where the mouse is.
    pub fn click(&mut self, button: Button, now: Instant) {
        self.app.uses_pad = false;
        let command = match button {
            Button::Act => self.pointer().and_then(|at| self.shown.click(at)),
            Button::Ping => self.pointed_cell().map(Command::PingAt),
            Button::Back => Some(Command::Back),
        };
        command.into_iter().for_each(|command| self.give(command, now));
    }

    /// A finger cannot hover, so where a miss would matter its first tap only points.
    pub fn tap(&mut self, at: [f64; 2], now: Instant) {
        let before = self.pointed_cell().filter(|_| self.is_pointing);
        self.mouse = Some(at);
        let cell = self.pointed_cell();
        let is_sure = self.app.play.as_ref().is_none_or(|play| match &play.screen {
            _ if play.playback.is_some() => false,
            Screen::Aim(aim) => cell == Some(aim.cursor),
            Screen::Map(cursor) => cell == Some(*cursor),
            _ => cell == before || !threats::any(&play.game),
        });
        if is_sure {
            self.click(Button::Act, now);
            self.is_pointing = false;
        } else {
            self.point(Some(at), now);
        }
    }

    /// The wheel has turned down by so many rows, or a part of one.
    pub fn scroll(&mut self, rows: f64, now: Instant) {
        self.scrolled += rows;
        let rows = self.scrolled as i32;
        self.scrolled = self.scrolled.fract();
        if rows != 0 {
            self.give(Command::Scroll(rows), now);
        }
    }

    /// The player has come to the game, or has turned away.
    pub fn set_focus(&mut self, has_focus: bool, now: Instant) {
        self.has_focus = has_focus;
        if has_focus {
            self.clock.on_input(now);
        } else {
            self.release(None);
            self.set_pad(self.app.pad.state, now);
            self.clock.rest();
            self.app.save_notes();
        }
    }

    /// Takes up a palette's file.
    pub fn take_file(&mut self, path: &Path) {
        self.app.take_file(path);
    }

    /// Shows how something that the shell did has gone.
    pub fn tell(&mut self, outcome: anyhow::Result<String>) {
        match outcome {
            Ok(news) => self.app.tell(Tone::Good, &news),
            Err(error) => self.app.report(Err(error)),
        }
    }

    /// Leaves the dungeon, as the program ends.
    pub fn leave(&mut self) {
        self.app.leave();
    }

    /// Takes in what has arrived and does what is due. Returns whether to draw a frame.
    pub fn tick(&mut self, now: Instant) -> bool {
        self.app.tick(now) | self.shown.expires.take_if(|due| *due <= now).is_some()
    }

    /// When to tick next, if no event or message comes first. At rest, never.
    pub fn next_tick(&self) -> Option<Instant> {
        self.shown.expires.into_iter().chain(self.app.next_tick()).min()
    }

    /// What the shell is asked to do.
    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.app.requests)
    }

    /// What to start playing. A shell asks after each event and each tick.
    pub fn take_sounds(&mut self) -> Vec<Sound> {
        let mut noises = self.app.noises.take();
        noises.extend(self.app.play.iter_mut().flat_map(|play| play.noises.take()));
        self.soundscape.take(
            noises,
            self.app.play.as_ref(),
            &self.app.settings.value,
            self.has_focus,
        )
    }

    /// For a title bar.
    pub fn caption(&self) -> String {
        self.app.caption()
    }

    /// Whether keys type. At other times an input method would swallow those that move the hero.
    pub fn takes_text(&self) -> bool {
        self.app.focus().takes_text()
    }

    /// The picture at that moment.
    pub fn frame(&mut self, now: Instant) -> Frame<'_> {
        self.prepare(now);
        let (layout, camera_due) = self.framed_layout();
        let menu = self.app.menu();
        self.shown = scene::compose(&self.state(menu.as_ref(), &layout));
        camera_due.into_iter().for_each(|due| self.shown.expire_at(due));
        let frames = &self.shown.pack_frames;
        let is_stale = (self.pack_frames.as_ref())
            .is_none_or(|known| !frames.is_empty() && !Arc::ptr_eq(known, frames));
        let atlas = is_stale.then(|| render::paint(self.pack_frames.insert(Arc::clone(frames))));
        Frame {
            size: [layout.canvas.width as u32, layout.canvas.height as u32],
            scale: layout.scale,
            quads: render::quads(&self.shown.draws, &self.shown.lens),
            atlas,
            palette: self.app.palettes.current(),
        }
    }

    /// The same moment as text and controls.
    pub fn document(&mut self, now: Instant) -> Document {
        self.prepare(now);
        let (menu, layout) = (self.app.menu(), self.framed_layout().0);
        let mut document = scene::document(&self.state(menu.as_ref(), &layout));
        (document.title, document.address) = (self.caption(), self.app.page_address());
        // For a tab in the background.
        if self.app.play.as_ref().is_some_and(|it| it.playback.is_none() && it.game.is_awaited()) {
            document.title.insert_str(0, "Your move - ");
        }
        document.has_link = self.app.link().is_some();
        document.secrets = self.app.secrets();
        document
    }

    #[cfg(feature = "harness")]
    pub fn app(&mut self) -> &mut App {
        &mut self.app
    }

    #[cfg(feature = "harness")]
    pub fn into_app(self) -> App {
        self.app
    }

    #[cfg(feature = "harness")]
    pub fn draws(&self) -> &[scene::Draw] {
        &self.shown.draws
    }

    fn state<'a>(&'a self, menu: Option<&'a crate::app::Menu>, layout: &'a Layout) -> State<'a> {
        State {
            play: self.app.play.as_ref(),
            menu,
            class_offer: self.app.class_offer.as_ref(),
            toast: self.app.toast.as_ref().filter(|toast| toast.until > self.clock.now),
            settings: &self.app.settings.value,
            layout,
            clock: &self.clock,
            pointer: self.pointer().filter(|_| self.is_pointing),
            composing: &self.composing,
        }
    }

    fn prepare(&mut self, now: Instant) {
        self.app.name_buttons();
        (self.clock.now, self.clock.still) = (now, self.app.settings.value.reduced_motion);
    }

    fn give(&mut self, command: Command, now: Instant) {
        self.clock.on_input(now);
        self.app.on_command(command, now);
    }

    fn layout(&self) -> Layout {
        Layout::of(self.surface, self.app.settings.value.zoom)
    }

    /// With the camera where it now is, and when that next moves.
    fn framed_layout(&mut self) -> (Layout, Option<Instant>) {
        let (mut layout, settings) = (self.layout(), &self.app.settings.value);
        let is_allowed = settings.close_up && settings.zoom == 0;
        let due = self.framing.aim(self.app.play.as_ref(), is_allowed, &self.clock, &mut layout);
        (layout, due)
    }

    /// The mouse, on the canvas.
    fn pointer(&self) -> Option<Pos> {
        let [x, y] = self.mouse?.map(|it| (it / f64::from(self.layout().scale)) as i32);
        Some(Pos::new(x, y))
    }

    fn pointed_cell(&self) -> Option<Pos> {
        self.shown.cell_at(self.pointer()?)
    }
}
