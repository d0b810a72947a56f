//! The event loop. It sleeps until a key, a message or an animation needs it; ggez's own never rests.

#[cfg(feature = "harness")]
mod harness;
mod open;

use std::time::Instant;

use deepwarren_sdk::protocol::Pos;
use ggez::winit::application::ApplicationHandler;
use ggez::winit::event::{ElementState, Ime, KeyEvent, MouseButton, MouseScrollDelta, WindowEvent};
use ggez::winit::event_loop::{ActiveEventLoop, ControlFlow};
use ggez::winit::keyboard::{KeyCode, PhysicalKey};
use ggez::winit::window::WindowId;
use ggez::{Context, GameError, GameResult};
#[cfg(feature = "harness")]
pub use harness::Harness;

use crate::app::{App, Request};
use crate::input::{Command, Press};
use crate::play::{Play, Tone};
use crate::render::Renderer;
use crate::scene::{self, Clock, DrawList, Layout};

/// How far a touchpad scrolls for one row, in pixels.
const ROW_OF_SCROLL: f64 = 24.0;

struct Window {
    app: App,
    clock: Clock,
    renderer: Renderer,
    /// The last frame, which is what a click was aimed at.
    shown: DrawList,
    title: String,
    next_frame: Option<Instant>,
    /// The mouse in the window, and whether it has moved since the last key.
    mouse: Option<[f64; 2]>,
    is_pointing: bool,
    /// The part of a row that has been scrolled.
    scrolled: f64,
    walking_key: Option<KeyCode>,
    takes_text: bool,
    is_hidden: bool,
    failure: Option<GameError>,
    ctx: Context,
}

pub fn run(app: App, is_fullscreen: bool) -> anyhow::Result<()> {
    let (mut ctx, events) = open::open()?;
    if is_fullscreen {
        open::toggle_fullscreen(ctx.gfx.window());
    }
    let waker = events.create_proxy();
    // It fails only once the loop has ended, when there is nobody to wake.
    app.net.waker.set(move || waker.send_event(()).unwrap_or_default());
    let mut window = Window {
        app,
        renderer: Renderer::new(&mut ctx)?,
        clock: Clock::new(Instant::now()),
        shown: DrawList::default(),
        title: String::new(),
        next_frame: Some(Instant::now()),
        mouse: None,
        is_pointing: false,
        scrolled: 0.0,
        walking_key: None,
        takes_text: false,
        is_hidden: false,
        failure: None,
        ctx,
    };
    let outcome = events.run_app(&mut window);
    window.app.leave();
    outcome?;
    window.failure.map_or(Ok(()), |failure| Err(anyhow::anyhow!("cannot draw: {failure}")))
}

impl ApplicationHandler for Window {
    fn resumed(&mut self, _: &ActiveEventLoop) {}

    fn window_event(&mut self, events: &ActiveEventLoop, mut id: WindowId, mut event: WindowEvent) {
        ggez::event::process_window_event(&mut self.ctx, &mut id, &mut event);
        match event {
            WindowEvent::CloseRequested => events.exit(),
            WindowEvent::RedrawRequested => {
                if let Err(failure) = self.draw() {
                    self.failure = Some(failure);
                    events.exit();
                }
            }
            event => self.handle(event, Instant::now()),
        }
        match self.app.request.take() {
            Some(Request::Quit) => events.exit(),
            Some(Request::Fullscreen) => open::toggle_fullscreen(self.ctx.gfx.window()),
            Some(Request::Screenshot) => self.save_screenshot(),
            None => {}
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        let now = Instant::now();
        if self.app.tick(now) | self.next_frame.take_if(|due| *due <= now).is_some() {
            self.redraw();
        }
        let wake = [self.next_frame, self.app.next_tick()].into_iter().flatten().min();
        events.set_control_flow(wake.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }
}

impl Window {
    fn handle(&mut self, event: WindowEvent, now: Instant) {
        let command = match event {
            // A synthetic press is a key that was already down when the window took the focus.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
                return self.key(&event, now);
            }
            WindowEvent::Ime(Ime::Commit(text)) => Some(Command::Type(text)),
            WindowEvent::CursorMoved { position, .. } => {
                (self.mouse, self.is_pointing) = (Some(position.into()), true);
                self.pointed_cell().map(Command::Point)
            }
            WindowEvent::MouseInput { state: ElementState::Pressed, button, .. } => match button {
                MouseButton::Left if !self.ctx.keyboard.active_modifiers.control_key() => {
                    self.pointer().and_then(|at| self.shown.click(at))
                }
                MouseButton::Left | MouseButton::Middle => self.pointed_cell().map(Command::PingAt),
                MouseButton::Right => Some(Command::Back),
                _ => None,
            },
            WindowEvent::MouseWheel { delta, .. } => {
                self.scrolled -= match delta {
                    MouseScrollDelta::LineDelta(_, rows) => rows.into(),
                    MouseScrollDelta::PixelDelta(by) => by.y / ROW_OF_SCROLL,
                };
                let rows = self.scrolled as i32;
                self.scrolled = self.scrolled.fract();
                (rows != 0).then_some(Command::Scroll(rows))
            }
            event => return self.notice(event, now),
        };
        if let Some(command) = command {
            self.clock.on_input(now);
            self.app.on_command(command, now);
        }
        self.redraw();
    }

    /// What happens to the window itself.
    fn notice(&mut self, event: WindowEvent, now: Instant) {
        match event {
            WindowEvent::CursorLeft { .. } => self.mouse = None,
            WindowEvent::DroppedFile(path) => self.app.take_file(&path),
            WindowEvent::Focused(true) => self.clock.on_input(now),
            WindowEvent::Focused(false) => {
                self.app.play.iter_mut().for_each(Play::release);
                self.clock.rest();
            }
            WindowEvent::Occluded(is_hidden) => self.is_hidden = is_hidden,
            WindowEvent::Resized(_) => {}
            _ => return,
        }
        self.redraw();
    }

    fn key(&mut self, event: &KeyEvent, now: Instant) {
        let PhysicalKey::Code(key) = event.physical_key else { return };
        if event.state == ElementState::Released {
            if self.walking_key.take_if(|held| *held == key).is_some() {
                self.app.play.iter_mut().for_each(Play::release);
            }
            return;
        }
        let modifiers = self.ctx.keyboard.active_modifiers;
        let press = Press { key, modifiers, text: event.text.as_deref(), repeated: event.repeat };
        if let Some(Command::Move(_)) = self.app.press(&press, now) {
            self.walking_key = Some(key);
        }
        self.is_pointing = false;
        self.clock.on_input(now);
        self.redraw();
    }

    fn save_screenshot(&mut self) {
        let picture = self.renderer.picture(&self.ctx.gfx, &self.layout());
        match picture.and_then(|picture| self.app.folders.save_screenshot(&picture)) {
            Ok(path) => self.app.tell(Tone::Good, &format!("Saved {}", path.display())),
            Err(error) => self.app.report(Err(error)),
        }
    }

    fn redraw(&self) {
        self.ctx.gfx.window().request_redraw();
    }

    fn layout(&self) -> Layout {
        let size = self.ctx.gfx.window().inner_size();
        Layout::for_window(size.width, size.height, self.app.settings.value.zoom)
    }

    /// The mouse, on the canvas.
    fn pointer(&self) -> Option<Pos> {
        let [x, y] = self.mouse?.map(|it| (it / f64::from(self.layout().scale)) as i32);
        Some(Pos::new(x, y))
    }

    fn pointed_cell(&self) -> Option<Pos> {
        self.shown.cell_at(self.pointer()?)
    }

    fn draw(&mut self) -> GameResult {
        // ggez spins until a hidden window gives it a frame.
        if !self.is_hidden {
            (self.clock.now, self.clock.still) =
                (Instant::now(), self.app.settings.value.reduced_motion);
            let (layout, pointer) = (self.layout(), self.pointer().filter(|_| self.is_pointing));
            self.shown = scene::compose(&self.app, &layout, &self.clock, pointer);
            self.next_frame = self.shown.expires;
            self.renderer.draw(&mut self.ctx, &layout, &self.shown, self.app.palettes.current())?;
        }
        let (title, takes_text) = (self.app.caption(), self.app.focus().takes_text());
        if title != self.title {
            self.ctx.gfx.set_window_title(&title);
            self.title = title;
        }
        // An input method would swallow the keys that move the hero.
        if std::mem::replace(&mut self.takes_text, takes_text) != takes_text {
            self.ctx.gfx.window().set_ime_allowed(takes_text);
        }
        Ok(())
    }
}
