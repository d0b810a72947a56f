//! The event loop. It sleeps until a key, a message or an animation needs it; ggez's own never rests.

mod open;

use std::time::Instant;

use deepwarren_sdk::printable;
use deepwarren_sdk::protocol::Pos;
use ggez::winit::application::ApplicationHandler;
use ggez::winit::event::{ElementState, KeyEvent, MouseButton, WindowEvent};
use ggez::winit::event_loop::{ActiveEventLoop, ControlFlow};
use ggez::winit::keyboard::{KeyCode, PhysicalKey};
use ggez::winit::window::WindowId;
use ggez::{Context, GameError, GameResult};

use crate::Options;
use crate::input::{self, Command, Press};
use crate::net::{Line, Link};
use crate::palettes::Palettes;
use crate::play::Play;
use crate::render::Renderer;
use crate::scene::{self, Clock, DrawList, Layout, Outline};

struct App {
    play: Play,
    line: Line,
    palettes: Palettes,
    outline: Outline,
    clock: Clock,
    renderer: Renderer,
    /// The last frame, which is what a click was aimed at.
    shown: DrawList,
    title: String,
    next_frame: Option<Instant>,
    /// The mouse on the canvas, and whether it has moved since the last key.
    mouse: Option<Pos>,
    is_pointing: bool,
    walking_key: Option<KeyCode>,
    is_hidden: bool,
    failure: Option<GameError>,
    ctx: Context,
}

pub fn run(options: &Options, palettes: Palettes, link: Link) -> anyhow::Result<()> {
    let (mut ctx, events) = open::open()?;
    if options.fullscreen {
        open::toggle_fullscreen(ctx.gfx.window());
    }
    let waker = events.create_proxy();
    let mut app = App {
        play: Play::new(link.welcome(), options.entry()),
        // It fails only once the loop has ended, when there is nobody to wake.
        line: link.listen(move || waker.send_event(()).unwrap_or_default()),
        renderer: Renderer::new(&mut ctx, palettes.current())?,
        palettes,
        outline: options.style().outline,
        clock: Clock::new(Instant::now(), options.style()),
        shown: DrawList::default(),
        title: String::new(),
        next_frame: Some(Instant::now()),
        mouse: None,
        is_pointing: false,
        walking_key: None,
        is_hidden: false,
        failure: None,
        ctx,
    };
    let outcome = events.run_app(&mut app);
    app.line.close();
    outcome?;
    app.failure.map_or(Ok(()), |failure| Err(anyhow::anyhow!("cannot draw: {failure}")))
}

impl ApplicationHandler for App {
    fn resumed(&mut self, _: &ActiveEventLoop) {}

    fn window_event(&mut self, events: &ActiveEventLoop, mut id: WindowId, mut event: WindowEvent) {
        ggez::event::process_window_event(&mut self.ctx, &mut id, &mut event);
        if event == WindowEvent::CloseRequested {
            events.exit();
        } else if let Err(failure) = self.handle(event) {
            self.failure = Some(failure);
            events.exit();
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        while let Some(news) = self.line.receive() {
            match news {
                Ok(message) => self.play.hear(&message, Instant::now()),
                Err(error) => self.play.lose_connection(&error.to_string()),
            }
            self.redraw();
        }
        let now = Instant::now();
        self.play.tick(now);
        self.send();
        if self.next_frame.take_if(|due| *due <= now).is_some() {
            self.redraw();
        }
        let wake = [self.next_frame, self.play.next_tick()].into_iter().flatten().min();
        events.set_control_flow(wake.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }
}

impl App {
    fn handle(&mut self, event: WindowEvent) -> GameResult {
        match event {
            WindowEvent::RedrawRequested => return self.draw(),
            // A synthetic press is a key that was already down when the window took the focus.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
                return self.key(&event);
            }
            WindowEvent::CursorMoved { position, .. } => {
                let scale = f64::from(self.layout().scale);
                let at = Pos::new((position.x / scale) as i32, (position.y / scale) as i32);
                (self.mouse, self.is_pointing) = (Some(at), true);
                if let Some(cell) = self.shown.cell_at(at) {
                    self.obey(Command::Point(cell))?;
                }
            }
            WindowEvent::CursorLeft { .. } => self.mouse = None,
            WindowEvent::MouseInput { state: ElementState::Pressed, button, .. } => {
                let command = match button {
                    MouseButton::Left => self.mouse.and_then(|at| self.shown.click(at)),
                    MouseButton::Right => Some(Command::Back),
                    _ => None,
                };
                command.map_or(Ok(()), |command| self.obey(command))?;
            }
            WindowEvent::Focused(true) => self.clock.stir(Instant::now()),
            WindowEvent::Focused(false) => {
                self.play.release();
                self.clock.rest();
            }
            WindowEvent::Occluded(is_hidden) => self.is_hidden = is_hidden,
            WindowEvent::Resized(_) => {}
            _ => return Ok(()),
        }
        self.redraw();
        Ok(())
    }

    fn key(&mut self, event: &KeyEvent) -> GameResult {
        let PhysicalKey::Code(key) = event.physical_key else { return Ok(()) };
        if event.state == ElementState::Released {
            if self.walking_key.take_if(|held| *held == key).is_some() {
                self.play.release();
            }
            return Ok(());
        }
        let modifiers = self.ctx.keyboard.active_modifiers;
        let press = Press { key, modifiers, text: event.text.as_deref(), repeated: event.repeat };
        let Some(command) = input::command_for(&self.play.screen, &press) else { return Ok(()) };
        if matches!(command, Command::Move(_)) {
            self.walking_key = Some(key);
        }
        self.is_pointing = false;
        self.obey(command)
    }

    fn obey(&mut self, command: Command) -> GameResult {
        let now = Instant::now();
        self.clock.stir(now);
        self.redraw();
        match command {
            Command::Fullscreen => open::toggle_fullscreen(self.ctx.gfx.window()),
            Command::NextPalette => {
                self.palettes.advance();
                self.renderer.set_palette(&mut self.ctx, self.palettes.current())?;
            }
            command => self.play.obey(command, now),
        }
        // Before the next frame, which may be slow.
        self.send();
        Ok(())
    }

    fn send(&mut self) {
        for message in self.play.outgoing() {
            if let Err(error) = self.line.send(message) {
                self.play.lose_connection(&error.to_string());
                self.redraw();
            }
        }
    }

    fn redraw(&self) {
        self.ctx.gfx.window().request_redraw();
    }

    fn layout(&self) -> Layout {
        let size = self.ctx.gfx.window().inner_size();
        Layout::for_window(size.width, size.height)
    }

    fn draw(&mut self) -> GameResult {
        // ggez spins until a hidden window gives it a frame.
        if !self.is_hidden {
            self.clock.now = Instant::now();
            let (layout, pointer) = (self.layout(), self.mouse.filter(|_| self.is_pointing));
            self.shown = scene::compose(&self.play, &layout, self.outline, &self.clock, pointer);
            let changes = [self.shown.expires, self.clock.next_frame(&self.play.motion)];
            self.next_frame = changes.into_iter().flatten().min();
            self.renderer.draw(&mut self.ctx.gfx, &layout, &self.shown)?;
        }
        self.retitle();
        Ok(())
    }

    /// The title tells what a taskbar should: where the hero is, and whether the game has stopped.
    fn retitle(&mut self) {
        let play = &self.play;
        let place = play.game.floor().filter(|_| play.is_live());
        let parts = [
            Some("Deepwarren".to_owned()),
            place.map(|floor| format!("{}, floor {}", floor.dungeon, floor.depth)),
            play.game.ended().map(|_| "run over".to_owned()),
            play.trouble.as_ref().map(|trouble| trouble.title().to_lowercase()),
            self.palettes.current().map(|palette| palette.name().to_owned()),
        ];
        let title = printable(&parts.into_iter().flatten().collect::<Vec<_>>().join(" - "));
        if title != self.title {
            self.ctx.gfx.set_window_title(&title);
            self.title = title;
        }
    }
}
