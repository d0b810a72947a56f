//! What the draw list shows of friends: their choices, the reason for a wait, and the party's terms.

use std::collections::BTreeSet;

use deepwarren_art::{Palette, Rgb};
use deepwarren_sdk::protocol::{ActorId, Pos};
use serde_json::{Value, json};

use super::{all_text, find, picture, small, texts};
use crate::input::Command;
use crate::play::fixture::{Fixture, goblin};
use crate::scene::list::opaque;
use crate::scene::*;

/// The cells in whose middle something of that colour is drawn.
fn marked(fixture: &Fixture, wanted: Rgb) -> BTreeSet<(i32, i32)> {
    let list = picture(fixture, &small());
    let cells = list.draws.iter().filter_map(|draw| match draw {
        Draw::Fill { area, colour } if *colour == opaque(wanted) => list.cell_at(area.centre()),
        _ => None,
    });
    cells.map(|cell| (cell.x, cell.y)).filter(|&(x, y)| x > 0 && y > 0).collect()
}

fn cells(cells: &[(i32, i32)]) -> Value {
    cells.iter().map(|(x, y)| json!({"x": x, "y": y})).collect()
}

#[test]
fn a_friends_step_target_missile_and_burst_are_drawn_until_the_round_resolves() {
    let burst = [(7, 1), (7, 2), (8, 1), (8, 2)];
    for (choice, shown) in [
        (json!({"id": 2, "kind": "move", "path": cells(&[(3, 3)])}), vec![(3, 3)]),
        // Brackets lie just outside their cell.
        (json!({"id": 2, "kind": "attack", "target": 9}), vec![(5, 1), (7, 1)]),
        (
            json!({"id": 2, "kind": "throw", "path": cells(&[(4, 2), (5, 2)]), "area": cells(&burst)}),
            [&[(4, 2), (5, 2)][..], &burst].concat(),
        ),
    ] {
        let mut fixture = Fixture::new();
        fixture.befriend(&[("Bo", 3)], true);
        fixture.view["actors"].as_array_mut().unwrap().push(goblin(9, 6, 1));
        fixture.show();
        let before = marked(&fixture, ink::ALLY);
        fixture.receive(json!({"type": "choices", "heroes": [choice]}));
        let drawn = marked(&fixture, ink::ALLY);
        assert!(
            shown.iter().all(|it| drawn.contains(it) && !before.contains(it)),
            "{choice} {drawn:?}"
        );
        fixture.view["round"] = 1.into();
        fixture.show();
        assert_eq!(marked(&fixture, ink::ALLY), before);
    }
}

#[test]
fn a_mark_stands_out_from_its_edge_in_every_palette() {
    for palette in Palette::built_in() {
        for colour in [ink::ALLY, ink::GOLD, ink::GOOD, ink::DIM] {
            assert_ne!(palette.nearest(colour), palette.nearest(ink::SHADOW), "{}", palette.name());
        }
    }
}

#[test]
fn a_wait_says_for_whom_and_why_and_points_to_a_friend_out_of_sight() {
    let mut fixture = Fixture::new();
    fixture.view["tiles"]["rows"] = json!(["#####", "#....", "#....", "#....", "#####"]);
    fixture.befriend(&[("Bo", 9), ("Cy", 9)], false);
    let group = json!([{"id": 1, "x": 1, "y": 2}, {"id": 2, "x": 13, "y": 2, "sees_danger": true}]);
    fixture.receive(
        json!({"type": "waiting", "for": ["Bo"], "ms": 0, "untimed": true, "group": group}),
    );
    let text = all_text(&fixture);
    assert!(text.contains("Waiting for Bo, who sees danger") && !text.contains("0s"), "{text}");
    find(&fixture, "Wait (S) or act to start the clock.");
    find(&fixture, "Bo 12");
    assert!(marked(&fixture, ink::GOLD).contains(&(5, 2)));

    fixture.receive(json!({"type": "waiting", "for": ["Ada"], "ms": 4000, "group": group}));
    find(&fixture, "4s · Your move");
    find(&fixture, "Bo sees danger.");
}

#[test]
fn a_click_on_a_friend_follows_and_the_banner_and_hints_say_so() {
    let mut fixture = Fixture::new();
    fixture.befriend(&[("Bo", 3)], false);
    let list = picture(&fixture, &small());
    let (_, name) = texts(&list).find(|(text, _)| *text == "Bo").unwrap();
    assert_eq!(list.click(name.centre()), Some(Command::Follow(Some(ActorId(2)))));
    fixture.press(list.click(name.centre()));
    find(&fixture, "Following Bo");
    assert_eq!(
        picture(&fixture, &small()).click(find(&fixture, "stop following")),
        Some(Command::Back)
    );
}

#[test]
fn the_panel_marks_the_leader_the_lock_and_who_has_chosen() {
    let mut fixture = Fixture::new();
    fixture.befriend(&[("Bo", 3)], false);
    let panel = |fixture: &Fixture| {
        let mut draws = picture(fixture, &small()).draws;
        draws.retain(|it| matches!(it, Draw::Fill { area, .. } if small().panel.contains(Pos::new(area.x, area.y))));
        draws
    };
    let mut seen = vec![panel(&fixture)];
    for message in [
        json!({"type": "terms", "leader": "Ada"}),
        json!({"type": "terms", "leader": "Bo"}),
        json!({"type": "terms", "leader": "Bo", "locked": true}),
        json!({"type": "waiting", "for": ["Bo"], "ms": 9000}),
        json!({"type": "choices", "heroes": [{"id": 2}]}),
    ] {
        fixture.receive(message.clone());
        assert!(!seen.contains(&panel(&fixture)), "{message}");
        seen.push(panel(&fixture));
    }
    assert_eq!(picture(&fixture, &small()).click(find(&fixture, "Party")), Some(Command::Party));
}

#[test]
fn the_recap_names_the_party_and_explains_a_removal_and_an_undone_run() {
    let mut fixture = Fixture::new();
    fixture.receive(json!({"type": "notice", "kind": "announcement", "text": "Bo removed you"}));
    fixture.receive(
        json!({"type": "ended", "outcome": "abandoned", "depth": 1, "rounds": 9, "kills": 0,
        "score": 5, "party": ["Bo", "Cy"], "undone": true}),
    );
    let text = all_text(&fixture);
    for told in ["With Bo and Cy.", "Bo removed you.", "is not ranked."] {
        assert!(text.contains(told) && !text.contains("gave the run up"), "{text}");
    }
}

#[test]
fn choices_and_places_far_off_the_floor_draw_nothing_there() {
    let mut fixture = Fixture::new();
    fixture.befriend(&[("Bo", 3)], false);
    let far = cells(&[(i32::MAX, i32::MIN), (-5, 900)]);
    fixture.receive(
        json!({"type": "choices", "heroes": [{"id": 77, "target": 78, "path": far, "area": far}]}),
    );
    fixture.receive(json!({"type": "waiting", "for": ["Bo"], "ms": 1, "group": [{"id": 2, "x": i32::MAX, "y": 0}]}));
    assert!(marked(&fixture, ink::ALLY).iter().all(|&(x, _)| x < 16));
}

#[test]
fn each_button_of_the_pack_takes_its_own_click_whatever_the_keyboard_prints_on_its_key() {
    let mut fixture = Fixture::new();
    fixture.befriend(&[("Bo", 2)], true);
    fixture.press([Command::Inventory]);
    // As on a US keyboard, and as on Dvorak's.
    for printed in ['v', 'k'] {
        let (mut settings, mut list) = (Settings::default(), DrawList::default());
        settings.keys.layout.learn(crate::KeyCode::KeyV, printed);
        game(&fixture.play, &settings, &small(), &Clock::new(fixture.now), None, &mut list);
        for (label, command) in
            [(" Drop", Command::Drop), (" Give", Command::Give), (" Close", Command::Back)]
        {
            let (_, area) = texts(&list).find(|(text, _)| *text == label).unwrap();
            assert_eq!(list.click(area.centre()), Some(command), "with {printed}");
        }
    }
}
