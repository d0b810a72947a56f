//! F11 and `--fullscreen`, under a window manager, on two monitors.

use crate::desktop::{Desktop, eventually};
use crate::game::Game;

#[test]
fn f11_fills_the_monitor_that_the_window_is_on_and_then_gives_back_its_size() {
    let desktop = Desktop::with_two_monitors();
    let game = Game::start(&desktop, "--pack classic --seed 1 --still");
    let hints = eventually(|| {
        let colour = *game.screenshot().get_pixel(1279, 719);
        (colour.0 != [0; 3]).then_some(colour).ok_or("nothing is drawn".into())
    });
    game.resize(850, 610);
    // Many times, so that some resize falls in the middle of a frame.
    for monitor @ [left, _, width, height] in [[1400, 0, 1024, 768], [0, 0, 1400, 900]].repeat(15) {
        game.xdotool(&format!("windowmove {} {} 60", game.window, left + 50));
        let before = game.await_geometry(|[x, ..]| (left + 50..left + 70).contains(&x));
        game.press("F11");
        game.await_geometry(|geometry| geometry == monitor);
        eventually(|| {
            let corner = *game.screenshot().get_pixel(width as u32 - 1, height as u32 - 1);
            (corner == hints).then_some(()).ok_or("the picture does not reach the corner".into())
        });
        game.press("F11");
        game.await_geometry(|geometry| geometry == before);
    }
}

#[test]
fn the_fullscreen_flag_starts_it_so_and_each_systems_keys_change_that() {
    let desktop = Desktop::start();
    let game = Game::start(&desktop, "--fullscreen --still");
    game.await_geometry(|geometry| geometry == [0, 0, 1400, 900]);
    game.press("F11");
    game.await_geometry(|[_, _, width, height]| (width, height) == (1280, 720));
    game.press("alt+Return");
    game.await_geometry(|geometry| geometry == [0, 0, 1400, 900]);
    game.press("ctrl+super+f");
    game.await_geometry(|[_, _, width, height]| (width, height) == (1280, 720));
}

#[test]
fn on_a_small_screen_all_of_the_window_shows() {
    for (width, height) in [(1280, 720), (1024, 768)] {
        let desktop = Desktop::of_size(&format!("{width}x{height}"));
        let game = Game::start(&desktop, "--pack classic --seed 1 --still");
        game.await_geometry(|[x, y, across, down]| {
            (x + across, y + down) == (width, height) && y > 0
        });
    }
}
