//! The event loop. It sleeps until a key, a message or an animation needs it; ggez's own never rests.

#[cfg(feature = "harness")]
mod harness;
mod keyboard;
mod open;

use std::time::Instant;

use deepwarren_core::{Button, Client, Modifiers, Press, Request, Surface};
use ggez::winit::application::ApplicationHandler;
use ggez::winit::dpi::{PhysicalPosition, PhysicalSize};
use ggez::winit::event::{ElementState, Ime, KeyEvent, MouseButton, MouseScrollDelta, WindowEvent};
use ggez::winit::event_loop::{ActiveEventLoop, ControlFlow};
use ggez::winit::window::WindowId;
use ggez::{Context, GameError, GameResult};
#[cfg(feature = "harness")]
pub use harness::Harness;

use crate::audio::Speaker;
use crate::files::Folders;
use crate::gamepad::Gamepads;
use crate::net::Waker;
use crate::render::Renderer;

/// How far a touchpad scrolls for one row, in pixels.
const ROW_OF_SCROLL: f64 = 24.0;

struct Window {
    client: Client,
    folders: Folders,
    renderer: Renderer,
    speaker: Speaker,
    gamepads: Gamepads,
    /// Where the input method was last told that it is.
    caret: Option<[i32; 4]>,
    title: String,
    takes_text: bool,
    is_hidden: bool,
    ctx: Context,
}

pub fn run(
    client: Client,
    folders: Folders,
    waker: &Waker,
    is_fullscreen: bool,
) -> anyhow::Result<()> {
    let (mut ctx, events) = open::open()?;
    if is_fullscreen {
        open::toggle_fullscreen(ctx.gfx.window());
    }
    let proxy = events.create_proxy();
    // It fails only once the loop has ended, when there is nobody to wake.
    waker.set(move || proxy.send_event(()).unwrap_or_default());
    let mut window = Window {
        client,
        folders,
        renderer: Renderer::new(&mut ctx)?,
        speaker: Speaker::start(),
        gamepads: Gamepads::start(waker.clone()),
        caret: None,
        title: String::new(),
        takes_text: false,
        // macOS gives no frame until it has said that the window shows.
        is_hidden: cfg!(target_os = "macos"),
        ctx,
    };
    window.read_key_layout();
    window.redraw();
    let mut program = Program { window: Some(window), failure: None };
    events.run_app(&mut program)?;
    program.failure.map_or(Ok(()), |failure| Err(anyhow::anyhow!("cannot draw: {failure}")))
}

/// Outlives its window, which must close inside the loop: after Cmd+Q, macOS never returns from that.
struct Program {
    window: Option<Window>,
    failure: Option<GameError>,
}

impl ApplicationHandler for Program {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        // macOS drops the events of a resize that came before the loop ran.
        if let Some(window) = self.window.as_ref().map(|it| it.ctx.gfx.window())
            && cfg!(target_os = "macos")
        {
            let (id, size) = (window.id(), window.inner_size());
            self.window_event(events, id, WindowEvent::Resized(size));
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        if let Some(Err(failure)) = self.window.as_mut().map(|it| it.on_event(events, id, event)) {
            self.failure = Some(failure);
            events.exit();
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        self.window.iter_mut().for_each(|window| window.about_to_wait(events));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.window = None;
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        self.client.leave();
    }
}

impl Window {
    fn on_event(
        &mut self,
        events: &ActiveEventLoop,
        mut id: WindowId,
        mut event: WindowEvent,
    ) -> GameResult {
        ggez::event::process_window_event(&mut self.ctx, &mut id, &mut event);
        match event {
            WindowEvent::CloseRequested => events.exit(),
            WindowEvent::RedrawRequested => self.draw()?,
            event => self.handle(event, Instant::now()),
        }
        self.serve_requests(events);
        Ok(())
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        let changes =
            self.gamepads.changes().map(|state| self.client.set_pad(state, Instant::now()));
        if changes.fold(false, |any, is_news| any | is_news) | self.client.tick(Instant::now()) {
            self.redraw();
        }
        self.speaker.play(self.client.take_sounds());
        self.serve_requests(events);
        let wake = self.client.next_tick();
        events.set_control_flow(wake.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }

    fn handle(&mut self, event: WindowEvent, now: Instant) {
        let client = &mut self.client;
        match event {
            // A synthetic press is a key that was already down when the window took the focus.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
                return self.key(&event, now);
            }
            WindowEvent::Ime(Ime::Commit(text)) => client.type_text(&text, false, now),
            WindowEvent::Ime(Ime::Preedit(text, _)) => client.compose_text(&text),
            WindowEvent::Ime(Ime::Disabled) => client.compose_text(""),
            WindowEvent::CursorMoved { position, .. } => client.point(Some(position.into()), now),
            WindowEvent::CursorLeft { .. } => client.point(None, now),
            WindowEvent::MouseInput { state: ElementState::Pressed, button, .. } => match button {
                MouseButton::Left if !self.ctx.keyboard.active_modifiers.control_key() => {
                    client.click(Button::Act, now)
                }
                MouseButton::Left | MouseButton::Middle => client.click(Button::Ping, now),
                MouseButton::Right => client.click(Button::Back, now),
                _ => {}
            },
            WindowEvent::MouseWheel { delta, .. } => match delta {
                MouseScrollDelta::LineDelta(_, rows) => client.scroll(-f64::from(rows), now),
                MouseScrollDelta::PixelDelta(by) => client.scroll(-by.y / ROW_OF_SCROLL, now),
            },
            WindowEvent::DroppedFile(path) => client.take_file(&path),
            WindowEvent::Focused(has_focus) => {
                client.set_focus(has_focus, now);
                if has_focus {
                    self.read_key_layout();
                }
            }
            WindowEvent::Occluded(is_hidden) => self.is_hidden = is_hidden,
            WindowEvent::Destroyed => return self.is_hidden = true,
            WindowEvent::Resized(_) => {}
            _ => return,
        }
        self.redraw();
    }

    fn key(&mut self, event: &KeyEvent, now: Instant) {
        let Some(key) = keyboard::key_at(event.physical_key) else { return };
        if event.state == ElementState::Released {
            return self.client.release(Some(key));
        }
        let (held, mut press) =
            (self.ctx.keyboard.active_modifiers, Press::new(key, Modifiers::empty()));
        press.modifiers.set(Modifiers::SHIFT, held.shift_key());
        press.modifiers.set(Modifiers::CONTROL, held.control_key());
        press.modifiers.set(Modifiers::ALT, held.alt_key());
        press.modifiers.set(Modifiers::META, held.super_key());
        (press.text, press.repeated) = (event.text.as_deref(), event.repeat);
        if !keyboard::is_fullscreen_shortcut(&press) {
            self.client.press(&press, now);
        } else if !event.repeat {
            open::toggle_fullscreen(self.ctx.gfx.window());
        }
        self.redraw();
    }

    fn read_key_layout(&mut self) {
        keyboard::layout().into_iter().for_each(|keys| self.client.set_key_layout(keys));
    }

    fn serve_requests(&mut self, events: &ActiveEventLoop) {
        for request in self.client.take_requests() {
            match request {
                Request::Quit => events.exit(),
                Request::Fullscreen => open::toggle_fullscreen(self.ctx.gfx.window()),
                Request::Screenshot => self.save_screenshot(),
                Request::Complain(text) => eprintln!("deepwarren: {text}"),
                _ => {}
            }
        }
    }

    fn save_screenshot(&mut self) {
        let picture = self.renderer.picture(&self.ctx.gfx, self.size());
        let saved = picture.and_then(|picture| self.folders.save_screenshot(&picture));
        self.client.tell(saved.map(|path| format!("Saved {}", path.display())));
    }

    fn redraw(&self) {
        self.ctx.gfx.window().request_redraw();
    }

    fn size(&self) -> [u32; 2] {
        self.ctx.gfx.window().inner_size().into()
    }

    fn draw(&mut self) -> GameResult {
        // ggez spins until a hidden window gives it a frame.
        if !self.is_hidden {
            let [width, height] = self.size();
            self.client.resize(Surface::new(width, height));
            self.renderer.draw(&mut self.ctx, &self.client.frame(Instant::now()))?;
        }
        let (title, takes_text) = (self.client.caption(), self.client.takes_text());
        if title != self.title {
            self.ctx.gfx.set_window_title(&title);
            self.title = title;
        }
        if std::mem::replace(&mut self.takes_text, takes_text) != takes_text {
            self.ctx.gfx.window().set_ime_allowed(takes_text);
        }
        let caret = self.client.caret();
        if let Some([x, y, width, height]) = caret.filter(|_| caret != self.caret) {
            self.ctx
                .gfx
                .window()
                .set_ime_cursor_area(PhysicalPosition::new(x, y), PhysicalSize::new(width, height));
        }
        self.caret = caret;
        Ok(())
    }
}
