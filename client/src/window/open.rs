//! Opens the window, or says what is missing.

use anyhow::anyhow;
use ggez::conf::{Backend, WindowMode, WindowSetup};
use ggez::winit::event_loop::EventLoop;
use ggez::winit::window::{Fullscreen, Icon, Window};
use ggez::{Context, ContextBuilder, GameError};

const FIRST_SIZE: [f32; 2] = [1280.0, 720.0];
/// The most that a title bar, a border and the desktop's own bars usually take of a monitor.
const DECORATIONS: [u32; 2] = [16, 112];
const SMALLEST_SIZE: [f32; 2] = [800.0, 600.0];

pub fn open() -> anyhow::Result<(Context, EventLoop<()>)> {
    let (ctx, events) = open_at(FIRST_SIZE, true)?;
    fit_monitor(ctx.gfx.window());
    Ok((ctx, events))
}

pub fn open_at([width, height]: [f32; 2], vsync: bool) -> anyhow::Result<(Context, EventLoop<()>)> {
    let mode = WindowMode::default()
        .dimensions(width, height)
        .min_dimensions(SMALLEST_SIZE[0], SMALLEST_SIZE[1])
        .resizable(true)
        // Without this, a move to a monitor of another density resets the size.
        .resize_on_scale_factor_change(true);
    let (ctx, events) = ContextBuilder::new("deepwarren", "deepwarren")
        .with_conf_file(false)
        .backend(backend())
        .window_setup(WindowSetup::default().title("Deepwarren").vsync(vsync))
        .window_mode(mode)
        .build()
        .map_err(explain)?;
    let window = ctx.gfx.window();
    let (side, king) = (deepwarren_art::SIZE as u32, deepwarren_art::creature("king", 0).sprite());
    window.set_window_icon(Icon::from_rgba(king.bytes().to_vec(), side, side).ok());
    Ok((ctx, events))
}

/// ggez tries one adapter only, so a player whose first is faulty can name another kind, by wgpu's variable.
fn backend() -> Backend {
    match std::env::var("WGPU_BACKEND").unwrap_or_default().to_lowercase().as_str() {
        "vulkan" => Backend::Vulkan,
        "dx12" => Backend::Dx12,
        // The OpenGL fallback cannot draw this game, and would fail less clearly.
        _ => Backend::OnlyPrimary,
    }
}

/// Grows the window on a dense monitor. On a small one it is maximised, since only the window manager
/// knows what room its bars leave.
fn fit_monitor(window: &Window) {
    let Some(monitor) = window.current_monitor() else { return };
    let density = monitor.scale_factor().floor().max(1.0) as u32;
    let wanted = FIRST_SIZE.map(|side| side as u32 * density);
    let screen: [u32; 2] = monitor.size().into();
    let room = |side: usize| screen[side].saturating_sub(DECORATIONS[side] * density);
    let size = [0, 1].map(|side| wanted[side].min(room(side)));
    if size != FIRST_SIZE.map(|side| side as u32) && !size.contains(&0) {
        // Either way, a resize event follows.
        let _ = window.request_inner_size(ggez::winit::dpi::PhysicalSize::<u32>::from(size));
        window.set_maximized(size != wanted);
    }
}

/// Through winit, since ggez's own fullscreen forgets the window's size.
pub fn toggle_fullscreen(window: &Window) {
    window.set_fullscreen(window.fullscreen().is_none().then_some(Fullscreen::Borderless(None)));
}

fn explain(error: GameError) -> anyhow::Error {
    match error {
        GameError::EventLoopError(cause) => {
            // winit puts its own file and line before the reason.
            let cause = cause.to_string();
            let cause = cause
                .split_once(".rs:")
                .and_then(|(_, rest)| rest.split_once(": "))
                .map_or(&*cause, |it| it.1);
            anyhow!(
                "there is no display to open a window on: {cause}\n\
                 Run it from a desktop, or set DISPLAY or WAYLAND_DISPLAY. deepwarren-server needs no display."
            )
        }
        GameError::GraphicsInitializationError | GameError::RequestDeviceError(_) => anyhow!(
            "there is no graphics adapter that can draw the game\n\
             It needs Vulkan, Metal or DirectX 12. Update your graphics driver; on Debian or Ubuntu, \
             install mesa-vulkan-drivers, which also works without a GPU. On Windows, \
             try setting WGPU_BACKEND to vulkan or dx12."
        ),
        other => anyhow!("cannot open a window: {other}"),
    }
}
