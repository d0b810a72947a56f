//! The real client and renderer with a script at the keys, for the screenshots and the benchmark.

use std::time::{Duration, Instant};

use anyhow::{Context as _, ensure};
use clap::Parser;
use deepwarren_art::Palette;
use deepwarren_bot::{Bot, Strategy};
use deepwarren_sdk::protocol::{Action, ClientMessage, Pos, Practice};
use deepwarren_sdk::{Address, Game};
use ggez::Context;
use ggez::winit::event_loop::EventLoop;
use ggez::winit::keyboard::{KeyCode, ModifiersState};
use serde::Deserialize;
use serde::de::value::{Error, StrDeserializer};

use crate::Options;
use crate::app::App;
use crate::files::Folders;
use crate::input::{Command, Press};
use crate::render::Renderer;
use crate::scene::{self, Clock, Draw, DrawList, Layout};

const PATIENCE: Duration = Duration::from_secs(60);
const POLL: Duration = Duration::from_millis(1);

/// It keeps its files in a folder of its own, and listens on loopback only.
pub struct Harness {
    app: App,
    /// One for each palette in use, so that changing between two builds no shader.
    renderers: [Renderer; 2],
    ctx: Context,
    _events: EventLoop<()>,
    _home: tempfile::TempDir,
}

fn options(flags: &str) -> Options {
    Options::parse_from(
        format!("deepwarren --name Ada --listen 127.0.0.1:0 {flags}").split_whitespace(),
    )
}

impl Harness {
    /// On the title screen, in a window of that size.
    pub fn open(size: [u32; 2]) -> anyhow::Result<Self> {
        let home = tempfile::tempdir()?;
        let (mut ctx, events) = super::open::open_at(size.map(|side| side as f32), false)?;
        let app = App::start(&options(""), Folders::inside(home.path()))?;
        let renderers = [Renderer::new(&mut ctx)?, Renderer::new(&mut ctx)?];
        Ok(Self { app, renderers, ctx, _events: events, _home: home })
    }

    /// Starts a practice dungeon with so many companions, of `classic` unless it names a pack.
    pub fn practise(&mut self, mut practice: Practice, companions: usize) -> anyhow::Result<()> {
        practice.pack.get_or_insert("classic".into());
        self.app.leave();
        self.app.toast = None;
        self.app.set_companions(companions);
        self.app.connect_blocking(&options(""), ClientMessage::Practice(practice))?;
        self.until(|game| game.view().is_some() && game.party().len() >= companions)
    }

    /// Goes to the title screen.
    pub fn leave(&mut self) {
        self.app.leave();
    }

    /// Also takes down the latest toast, and the title of the floor or room.
    pub fn hide_tips(&mut self) {
        (self.app.settings.value.tips, self.app.toast) = (false, None);
        self.app.play.iter_mut().for_each(|play| play.story.heading = None);
        self.app.catch_up(Instant::now());
    }

    /// That of the latest view.
    pub fn round(&self) -> u64 {
        self.app.play.as_ref().and_then(|play| play.game.view()).map_or(0, |view| view.round)
    }

    /// Where others can reach the server that a practice runs on.
    pub fn address(&self) -> anyhow::Result<Address> {
        self.app.net.embedded.address().context("no game has been started")
    }

    /// Takes up the first row of the open menu that starts so, once there is one.
    pub fn choose(&mut self, label: &str) -> anyhow::Result<()> {
        self.run(|app| {
            let row = app
                .menu()
                .and_then(|menu| menu.rows.iter().position(|it| it.label.starts_with(label)));
            row.inspect(|&row| app.on_command(Command::Choose { row, step: 1 }, Instant::now()))
                .is_some()
        })
        .context(label.to_owned())
    }

    /// Taps keys, named as in the settings file. A word in quotes is typed.
    pub fn press(&mut self, keys: &str) -> anyhow::Result<()> {
        for (index, part) in keys.split('"').enumerate() {
            if index % 2 == 1 {
                self.app.on_command(Command::Type(part.into()), Instant::now());
                continue;
            }
            for name in part.split_whitespace() {
                let key = KeyCode::deserialize(StrDeserializer::<Error>::new(name))?;
                let press =
                    Press { key, modifiers: ModifiersState::empty(), text: None, repeated: false };
                self.app.press(&press, Instant::now());
                self.app.play.iter_mut().for_each(crate::play::Play::release);
            }
        }
        Ok(())
    }

    /// Looks around, with the cursor on that cell.
    pub fn look_at(&mut self, x: i32, y: i32) {
        for command in [Command::Look, Command::Point(Pos::new(x, y))] {
            self.app.on_command(command, Instant::now());
        }
    }

    /// Waits until that is true of the game.
    pub fn until(&mut self, is_done: impl Fn(&Game) -> bool) -> anyhow::Result<()> {
        self.run(|app| app.play.as_ref().is_some_and(|play| is_done(&play.game)))
    }

    /// Waits until that text is on the screen.
    pub fn until_shown(&mut self, wanted: &str) -> anyhow::Result<()> {
        let is_it = |draw: &Draw| matches!(draw, Draw::Text { text, .. } if text.contains(wanted));
        self.run(|app| compose(app, [1920, 1080], Instant::now()).1.draws.iter().any(is_it))
            .context(wanted.to_owned())
    }

    /// Lets `choose` play the hero until that is true of the game.
    pub fn play(
        &mut self,
        mut choose: impl FnMut(&Game) -> Option<Action>,
        is_done: impl Fn(&Game) -> bool,
    ) -> anyhow::Result<()> {
        self.run(|app| {
            let Some(play) = &mut app.play else { return false };
            let is_done = is_done(&play.game);
            if !is_done {
                // Practice has no pace, so the numbers of many rounds would hang in the air at once.
                play.motion = Default::default();
                play.act_if_idle(&mut choose);
            }
            is_done
        })
    }

    /// Lets a bot play the hero until that is true of the game.
    pub fn autoplay(&mut self, is_done: impl Fn(&Game) -> bool) -> anyhow::Result<()> {
        let mut bot = Bot::new(Strategy::Tactician);
        self.play(|game| bot.choose(game), |game| game.ended().is_some() || is_done(game))
    }

    /// What a window of that size would show, at that moment, zoomed in by so much more.
    pub fn screenshot(
        &mut self,
        size: [u32; 2],
        closer: i32,
        moment: Instant,
    ) -> anyhow::Result<image::RgbImage> {
        self.app.settings.value.zoom += closer;
        let (layout, list) = compose(&self.app, size, moment);
        self.app.settings.value.zoom -= closer;
        self.renderers[0].draw(&mut self.ctx, &layout, &list, self.app.palettes.current())?;
        self.renderers[0].picture(&self.ctx.gfx, &layout)
    }

    /// How long one whole frame takes, from the state to the last pixel of the window.
    pub fn time_frame(&mut self, palette: Option<&Palette>) -> anyhow::Result<Duration> {
        let (size, began) = (self.ctx.gfx.window().inner_size(), Instant::now());
        let (layout, list) = compose(&self.app, size.into(), began);
        let renderer = &mut self.renderers[usize::from(palette.is_some())];
        renderer.draw(&mut self.ctx, &layout, &list, palette)?;
        Renderer::finish(&self.ctx.gfx)?;
        Ok(began.elapsed())
    }

    fn run(&mut self, mut is_done: impl FnMut(&mut App) -> bool) -> anyhow::Result<()> {
        let began = Instant::now();
        self.app.catch_up(began);
        while !is_done(&mut self.app) {
            // One message at a time, so that no moment is missed.
            if !(self.app.catch_up(Instant::now()) | self.app.receive_next(Instant::now())) {
                std::thread::sleep(POLL);
            }
            self.app.catch_up(Instant::now());
            ensure!(began.elapsed() < PATIENCE, "gave up waiting at {}", self.app.caption());
        }
        Ok(())
    }
}

fn compose(app: &App, [width, height]: [u32; 2], now: Instant) -> (Layout, DrawList) {
    let layout = Layout::for_window(width, height, app.settings.value.zoom);
    (layout, scene::compose(app, &layout, &Clock::new(now), None))
}
