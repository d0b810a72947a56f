//! The real client and renderer with a script at the keys, for the screenshots and the benchmark.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context as _, ensure};
use clap::Parser;
use deepwarren_art::Palette;
use deepwarren_bot::{Bot, Strategy};
use deepwarren_core::harness::{App, Command, Draw, Play};
use deepwarren_core::{Client, Launch, Modifiers, PadButton, PadState, Press, Surface};
use deepwarren_sdk::protocol::{Action, ClientMessage, Pos, Practice};
use deepwarren_sdk::{Address, Game};
use ggez::Context;
use ggez::winit::event_loop::EventLoop;

use crate::Options;
use crate::files::Folders;
use crate::render::Renderer;

const PATIENCE: Duration = Duration::from_secs(60);
const POLL: Duration = Duration::from_millis(1);

/// It keeps its files in a folder of its own, and listens on loopback only.
pub struct Harness {
    client: Client,
    /// One for each palette in use, so that changing between two builds no shader.
    renderers: [Renderer; 2],
    ctx: Context,
    _events: EventLoop<()>,
    home: tempfile::TempDir,
}

impl Harness {
    /// On the title screen, in a window of that size.
    pub fn open(size: [u32; 2]) -> anyhow::Result<Self> {
        let home = tempfile::tempdir()?;
        let (mut ctx, events) = super::open::open_at(size.map(|side| side as f32), false)?;
        let options = Options::parse_from("deepwarren --name Ada --listen 127.0.0.1:0".split(' '));
        let client = crate::start(&options, &Folders::inside(home.path()), &Default::default())?;
        let renderers = [Renderer::new(&mut ctx)?, Renderer::new(&mut ctx)?];
        Ok(Self { client, renderers, ctx, _events: events, home })
    }

    /// Starts a practice dungeon with so many companions, of `classic` unless it names a pack.
    pub fn practise(&mut self, mut practice: Practice, companions: usize) -> anyhow::Result<()> {
        practice.pack.get_or_insert("classic".into());
        self.client.app().leave();
        self.client.app().toast = None;
        self.client.app().form.companions = companions;
        let mut launch = Launch::default();
        (launch.entry, launch.uses_usual_name) = (Some(ClientMessage::Practice(practice)), true);
        self.client.app().launch(&launch)?;
        self.until(|game| game.view().is_some() && game.party().len() >= companions)
    }

    /// Goes to the title screen.
    pub fn leave(&mut self) {
        self.client.app().leave();
    }

    /// Also takes down the latest toast, and the title of the floor or room.
    pub fn hide_tips(&mut self) {
        let app = self.client.app();
        (app.settings.value.tips, app.toast) = (false, None);
        self.client.app().play.iter_mut().for_each(|play| play.story.heading = None);
        self.client.app().catch_up(Instant::now());
    }

    /// That of the latest view.
    pub fn round(&mut self) -> u64 {
        self.client
            .app()
            .play
            .as_ref()
            .and_then(|play| play.game.view())
            .map_or(0, |view| view.round)
    }

    /// Where others can reach the server that a practice runs on.
    pub fn address(&mut self) -> anyhow::Result<Address> {
        self.client.app().local().and_then(|it| it.address()).context("no game has been started")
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
                self.client.app().on_command(Command::Type(part.into()), Instant::now());
                continue;
            }
            for name in part.split_whitespace() {
                let key = Press::key_named(name).with_context(|| format!("{name} is no key"))?;
                let press = Press::new(key, Modifiers::empty());
                self.client.app().press(&press, Instant::now());
                self.client.app().play.iter_mut().for_each(Play::release);
            }
        }
        Ok(())
    }

    /// Presses a gamepad's buttons one by one, and lets them all go.
    pub fn chord(&mut self, buttons: &[PadButton]) {
        let mut state = PadState::default();
        for &button in buttons {
            state.set(button, true);
            self.client.set_pad(Some(state), Instant::now());
        }
        self.client.set_pad(Some(PadState::default()), Instant::now());
        self.client.app().toast = None;
    }

    /// Starts again on the title screen, with new runs playing the pack at that path.
    pub fn offer(&mut self, pack: &Path) -> anyhow::Result<()> {
        let flags = "deepwarren --name Ada --listen 127.0.0.1:0 --pack".split(' ').map(Path::new);
        let (options, folders) = (
            Options::parse_from(flags.chain([pack])),
            Folders::inside(&self.home.path().join("offer")),
        );
        self.client = crate::start(&options, &folders, &Default::default())?;
        Ok(())
    }

    /// Looks around, with the cursor on that cell.
    pub fn look_at(&mut self, x: i32, y: i32) {
        for command in [Command::Look, Command::Point(Pos::new(x, y))] {
            self.client.app().on_command(command, Instant::now());
        }
    }

    /// Waits until that is true of the game.
    pub fn until(&mut self, is_done: impl Fn(&Game) -> bool) -> anyhow::Result<()> {
        self.run(|app| app.play.as_ref().is_some_and(|play| is_done(&play.game)))
    }

    /// Waits until that text is on the screen.
    pub fn until_shown(&mut self, wanted: &str) -> anyhow::Result<()> {
        let is_it = |draw: &Draw| matches!(draw, Draw::Text { text, .. } if text.contains(wanted));
        self.client.resize(Surface::new(1920, 1080));
        let began = Instant::now();
        loop {
            let frame = self.client.frame(Instant::now());
            self.renderers.iter_mut().for_each(|it| it.take_atlas(&self.ctx, &frame));
            if self.client.draws().iter().any(is_it) {
                return Ok(());
            }
            self.step(began).context(wanted.to_owned())?;
        }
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
        self.client.app().settings.value.zoom += closer;
        self.client.resize(Surface::new(size[0], size[1]));
        // So that the camera has finished any move.
        self.draw(moment - Duration::from_secs(1), 0)?;
        let picture = self.frame(size, moment);
        self.client.app().settings.value.zoom -= closer;
        picture
    }

    /// One frame of a film: unlike a screenshot, it leaves the camera on its way.
    pub fn frame(&mut self, size: [u32; 2], moment: Instant) -> anyhow::Result<image::RgbImage> {
        self.client.resize(Surface::new(size[0], size[1]));
        self.draw(moment, 0)?;
        self.renderers[0].picture(&self.ctx.gfx, size)
    }

    /// How long one whole frame takes, from the state to the last pixel of the window.
    pub fn time_frame(&mut self, palette: Option<&Palette>) -> anyhow::Result<Duration> {
        let size = self.ctx.gfx.window().inner_size();
        self.client.resize(Surface::new(size.width, size.height));
        // The game takes a palette that is not built in only as a file.
        let file = self.home.path().join("timed.hex");
        let colours = palette.iter().flat_map(|it| it.colours());
        let lines: String = colours.map(|[r, g, b]| format!("{r:02x}{g:02x}{b:02x}\n")).collect();
        std::fs::write(&file, lines)?;
        self.client.app().palettes.choose(if palette.is_some() {
            &file
        } else {
            "off".as_ref()
        })?;
        let began = Instant::now();
        self.draw(began, usize::from(palette.is_some()))?;
        Renderer::finish(&self.ctx.gfx)?;
        Ok(began.elapsed())
    }

    fn draw(&mut self, moment: Instant, renderer: usize) -> anyhow::Result<()> {
        let frame = self.client.frame(moment);
        // An atlas comes only once, and both need it.
        self.renderers.iter_mut().for_each(|it| it.take_atlas(&self.ctx, &frame));
        Ok(self.renderers[renderer].draw(&mut self.ctx, &frame)?)
    }

    fn run(&mut self, mut is_done: impl FnMut(&mut App) -> bool) -> anyhow::Result<()> {
        let began = Instant::now();
        self.client.app().catch_up(began);
        while !is_done(self.client.app()) {
            self.step(began)?;
        }
        Ok(())
    }

    /// One message at a time, so that no moment is missed.
    fn step(&mut self, began: Instant) -> anyhow::Result<()> {
        let app = self.client.app();
        if !(app.catch_up(Instant::now()) | app.receive_next(Instant::now())) {
            std::thread::sleep(POLL);
        }
        app.catch_up(Instant::now());
        let failure = app.play.as_ref().and_then(|play| play.failure.as_ref());
        ensure!(failure.is_none_or(|it| it.title() != "Not in a dungeon"), "{failure:?}");
        ensure!(began.elapsed() < PATIENCE, "gave up waiting at {}", app.caption());
        Ok(())
    }
}
