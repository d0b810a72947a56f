//! The camera in a fight, failing health, and what a marked cell says.

use std::time::Duration;

use serde_json::json;

use super::{find, picture, small, stamps};
use crate::play::fixture::{Fixture, goblin};
use crate::scene::*;

/// After the camera has had time to move.
fn settled(framing: &mut Framing, fixture: &mut Fixture) -> Layout {
    let mut layout = small();
    for _ in 0..3 {
        layout = Layout::for_window(1280, 720, 0);
        framing.aim(Some(&fixture.play), true, &Clock::new(fixture.now), &mut layout);
        fixture.pass(1000);
    }
    layout
}

#[test]
fn the_camera_closes_in_while_all_of_a_fight_fits_and_never_hides_an_enemy() {
    let (mut framing, mut fixture) = (Framing::default(), Fixture::new());
    for (round, (column, zoom)) in
        [(14, 1), (9, 2), (2, 2), (13, 2), (15, 1), (2, 1), (2, 1), (2, 2)].into_iter().enumerate()
    {
        (fixture.view["actors"], fixture.view["round"]) =
            (json!([goblin(9, column, 2)]), round.into());
        fixture.show();
        let layout = settled(&mut framing, &mut fixture);
        assert_eq!(layout.zoom, zoom, "in round {round}");
        let shown = picture(&fixture, &layout).camera.unwrap().cells();
        assert!(shown.contains(Pos::new(column, 2)) && shown.contains(Pos::new(1, 2)), "{shown:?}");
    }
    fixture.view["actors"] = json!([]);
    fixture.show();
    assert_eq!(settled(&mut framing, &mut fixture), Layout::for_window(1280, 720, 0));
    let (mut layout, clock) = (small(), Clock::new(fixture.now + Duration::from_secs(1)));
    assert_eq!(framing.aim(Some(&fixture.play), true, &clock, &mut layout), None);
}

#[test]
fn failing_health_reddens_the_maps_edge_more_as_it_falls_and_is_said() {
    let redness = |health: i32| {
        let mut fixture = Fixture::new();
        fixture.view["you"]["health"] = health.into();
        fixture.show();
        if health == 3 {
            find(&fixture, "3 health left!");
        }
        let list = picture(&fixture, &small());
        let reds = list.draws.iter().filter_map(|draw| match *draw {
            Draw::Fill { area, colour: [rgb @ .., alpha] } if rgb == ink::HEALTH && alpha < 255 => {
                Some(area.width * area.height * i32::from(alpha))
            }
            _ => None,
        });
        reds.sum::<i32>()
    };
    assert!(redness(31) == 0 && redness(30) > 0 && redness(3) > 2 * redness(30));
}

#[test]
fn a_marked_cell_says_what_it_will_deal() {
    let mut brute = goblin(9, 2, 2);
    (brute["kind"], brute["stats"]["attack"]) = ("brute".into(), 13.into());
    let mut fixture = Fixture::with(json!([brute]));
    fixture.view["hazards"] = json!([{"kind": "smash", "x": 1, "y": 2}]);
    fixture.show();
    find(&fixture, "Marked: 23-29 lands here.");
}

#[test]
fn a_heavy_blow_is_still_being_shown_when_the_next_action_is_sent() {
    let mut fixture = Fixture::with(json!([goblin(9, 2, 2)]));
    fixture.view["events"] =
        json!([{"kind": "attack", "attacker": 9, "target": 1, "result": "crit", "damage": 40}]);
    fixture.show();
    fixture.press([crate::input::Command::Wait]);
    assert!(!fixture.play.motion.is_over(fixture.now));
    assert_eq!(fixture.sent().len(), 1);
}

#[test]
fn what_is_heard_beyond_a_close_up_shows_at_its_edge() {
    let mut fixture = Fixture::with(json!([goblin(9, 2, 2)]));
    fixture.view["echoes"] = json!([{"kind": "footsteps", "x": 2, "y": 10}]);
    fixture.show();
    let layout = settled(&mut Framing::default(), &mut fixture);
    let (list, icon) = (picture(&fixture, &layout), deepwarren_art::echo("footsteps").unwrap());
    let echo = stamps(&list).find(|it| it.sprite == icon.into()).unwrap();
    assert!(layout.zoom == 2 && layout.map.contains(echo.at.offset(31, 31)), "{echo:?}");
}

/// Each label over the map that is among `wanted`, without its dark edge.
fn labels(fixture: &Fixture, zoom: i32, wanted: &[String]) -> Vec<(String, Rect)> {
    let layout = Layout::for_window(1920, 1080, zoom);
    let labels = picture(fixture, &layout).draws.into_iter().filter_map(|draw| match draw {
        Draw::Text { at, face, scale, colour, text } if colour != ink::SHADOW => {
            let area = Rect::new(at.x, at.y, face.width(&text) * scale, face.height() * scale);
            (wanted.contains(&text) && layout.map.contains(at)).then_some((text, area))
        }
        _ => None,
    });
    labels.collect()
}

#[test]
fn in_a_crowded_fight_every_label_shows_clear_of_the_others_and_none_jumps() {
    let mut fixture = Fixture::new();
    let friend = |id, name, x, y| json!({"id": id, "kind": "hero", "name": name, "x": x, "y": y, "health": 9, "max_health": 9});
    fixture.view["actors"] = json!([
        friend(2, "Bartholomew", 2, 1),
        friend(3, "Cordelia", 2, 2),
        goblin(7, 3, 1),
        goblin(8, 3, 2),
        goblin(9, 3, 3)
    ]);
    fixture.show();
    fixture.pass(1000);
    fixture.receive(json!({"type": "ping", "from": "Dee", "depth": 1, "x": 3, "y": 2}));
    // The monsters' blows are shown a moment after the heroes'.
    let blows = [(2, 7), (3, 8), (1, 8), (3, 9), (7, 2), (8, 3), (9, 3), (8, 1)];
    let blows = blows.into_iter().zip(21..).map(|((attacker, target), damage)| {
        json!({"kind": "attack", "attacker": attacker, "target": target, "result": "hit", "damage": damage})
    });
    let words = [
        json!({"kind": "performed", "actor": 3, "ability": "whirlwind"}),
        json!({"kind": "stole", "actor": 8, "item": "knife"}),
    ];
    fixture.view["events"] = blows.chain(words).collect();
    fixture.show();
    let words = ["Bartholomew", "Cordelia", "Dee", "Whirlwind", "Stolen!"].map(String::from);
    let wanted: Vec<_> = (21..29).map(|damage| damage.to_string()).chain(words).collect();
    let mut settled: Option<Vec<(String, Rect)>> = None;
    for millis in (0..780).step_by(20) {
        for zoom in 0..=2 {
            let shown = labels(&fixture, zoom, &wanted);
            // The closest zoom shows ten cells by six, and leaves out what has no room.
            let is_whole = millis >= 140 && zoom < 2;
            assert!(
                !is_whole || shown.len() == wanted.len(),
                "at {millis} ms, zoom {zoom}: {shown:?}"
            );
            for (nth, one) in shown.iter().enumerate() {
                let covered = shown[..nth].iter().find(|other| other.1.overlaps(one.1));
                assert_eq!(covered, None, "by {one:?} at {millis} ms and zoom {zoom}");
            }
        }
        // By then the actors have stopped moving, and their names with them.
        if millis >= 340 {
            let shown = labels(&fixture, 0, &wanted);
            for ((text, was), (_, is)) in settled.iter().flatten().zip(&shown) {
                assert!(
                    is.x == was.x && (0..=1).contains(&(was.y - is.y)),
                    "{text} at {millis} ms"
                );
            }
            settled = Some(shown);
        }
        fixture.pass(20);
    }
}
