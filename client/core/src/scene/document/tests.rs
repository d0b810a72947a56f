//! What the document holds for each state of the game.

use serde_json::json;

use super::*;
use crate::files::Settings;
use crate::play::fixture::{Fixture, goblin};
use crate::scene::{Clock, Draw, Layout, Surface, compose};

fn on_a_phone<T>(fixture: &Fixture, show: impl Fn(&State) -> T) -> T {
    let (mut surface, mut settings) = (Surface::new(640, 500), Settings::default());
    (surface.is_floor_only, surface.density, settings.keys.by_touch) = (true, 2, true);
    let (layout, clock) = (Layout::of(surface, 0), Clock::new(fixture.now));
    let (play, settings, layout, clock) = (Some(&fixture.play), &settings, &layout, &clock);
    show(&State {
        play,
        menu: None,
        class_offer: None,
        toast: None,
        settings,
        layout,
        clock,
        pointer: None,
        composing: "",
    })
}

fn labels(controls: &[Control]) -> Vec<&str> {
    controls.iter().map(|it| &*it.label).collect()
}

#[test]
fn the_first_button_explores_until_there_is_an_enemy_and_the_others_keep_their_places() {
    let calm = on_a_phone(&Fixture::with(json!([])), document).actions;
    let fight = on_a_phone(&Fixture::with(json!([goblin(9, 4, 3)])), document).actions;
    assert_eq!((&*calm[0].label, &*fight[0].label), ("Explore", "Fight"));
    assert_eq!(labels(&calm[1..]), labels(&fight[1..]));
}

#[test]
fn every_dialog_is_a_sheet_with_a_way_out_and_is_not_on_the_canvas_too() {
    use Command::{Back, Book, Cards, Chat, Help, History, Inventory};
    for command in [Inventory, Cards, Chat, Help, Book, History] {
        let mut fixture = Fixture::with(json!([]));
        let floor = on_a_phone(&fixture, compose).draws;
        fixture.press([command.clone()]);
        let sheet = on_a_phone(&fixture, document).sheet.unwrap();
        assert!(sheet.buttons.iter().any(|it| it.command == Some(Back)), "{command:?}");
        assert!(on_a_phone(&fixture, compose).draws == floor, "{command:?}");
        assert!(!floor.iter().any(|it| matches!(it, Draw::Text { .. })));
    }
}

#[test]
fn a_speakers_name_is_apart_from_what_was_said_even_if_it_holds_a_colon() {
    let mut fixture = Fixture::with(json!([]));
    fixture.receive(json!({"type": "chat", "from": "Bo: Cy", "text": "שלום: 1"}));
    let line = on_a_phone(&fixture, document).log.pop().unwrap();
    assert_eq!((line.from.as_deref(), &*line.text.text), (Some("Bo: Cy"), "שלום: 1"));
}

#[test]
fn a_short_screen_shows_less_of_the_floor_and_not_a_smaller_one() {
    assert_eq!(on_a_phone(&Fixture::with(json!([])), |state| state.layout.scale), 2);
}
