//! What the draw list holds for each state of the game.

use std::time::Duration;

use deepwarren_art as art;
use deepwarren_sdk::protocol::{Dir, Pos, Rect};
use serde_json::json;

use super::*;
use crate::input::Command;
use crate::play::stage::{Stage, goblin, item};

fn small() -> Layout {
    Layout::for_window(800, 600, 0)
}

fn picture(stage: &Stage, layout: &Layout) -> DrawList {
    at_time(stage, layout, &Clock::new(stage.now))
}

fn at_time(stage: &Stage, layout: &Layout, clock: &Clock) -> DrawList {
    let (mut settings, mut list) = (Settings::default(), DrawList::default());
    (settings.outline_colour.0, settings.outline_thickness) = ([1, 2, 3], 2);
    game(&stage.play, &settings, layout, clock, None, &mut list);
    list
}

/// Each piece of text, with the box that it covers.
fn texts(list: &DrawList) -> impl Iterator<Item = (&str, Rect)> {
    list.draws.iter().filter_map(|draw| match draw {
        Draw::Text { at, face, text, .. } => {
            Some((text.as_str(), Rect::new(at.x, at.y, face.width(text), face.height())))
        }
        _ => None,
    })
}

fn stamps(list: &DrawList) -> impl Iterator<Item = &Stamp> {
    list.draws.iter().filter_map(|draw| if let Draw::Stamp(it) = draw { Some(it) } else { None })
}

#[track_caller]
fn find(stage: &Stage, wanted: &str) -> Pos {
    let list = picture(stage, &small());
    let found = texts(&list).find(|(text, _)| text.contains(wanted)).map(|(_, area)| area.centre());
    found.unwrap_or_else(|| panic!("no {wanted:?} in {:?}", texts(&list).collect::<Vec<_>>()))
}

#[test]
fn every_window_from_800_by_600_is_covered_by_whole_pixels_and_shows_the_heros_sight() {
    for (width, height, scale) in [
        (800, 600, 2),
        (1280, 720, 2),
        (1367, 769, 2),
        (1920, 1080, 3),
        (2560, 1440, 4),
        (3840, 2160, 6),
    ] {
        let layout = Layout::for_window(width, height, 0);
        assert_eq!(layout.scale, scale);
        assert!((width..width + scale).contains(&(layout.canvas.width as u32 * scale)));
        assert!(layout.map.width.min(layout.map.height) > 15 * layout::CELL + 8, "{layout:?}");
    }
}

#[test]
fn enemies_have_the_chosen_outline_and_heroes_have_none() {
    let ally = json!({"id": 2, "kind": "hero", "name": "Bo", "x": 2, "y": 1, "health": 9, "max_health": 9});
    let list = picture(&Stage::with(json!([ally, goblin(9, 4, 2)])), &small());
    let outlines = stamps(&list).filter(|stamp| matches!(stamp.effect, Effect::Outline(_)));
    let outlines: Vec<_> = outlines.map(|it| (list.cell_at(it.at), it.colour, it.effect)).collect();
    assert_eq!(outlines, [(Some(Pos::new(4, 2)), [1, 2, 3, 255], Effect::Outline(2))]);
}

#[test]
fn at_every_zoom_a_click_on_an_enemy_finds_its_cell() {
    let stage = Stage::with(json!([goblin(9, 3, 3)]));
    for zoom in -2..=2 {
        let list = picture(&stage, &Layout::for_window(1920, 1080, zoom));
        let enemy = stamps(&list).find(|it| matches!(it.effect, Effect::Outline(_))).unwrap();
        assert_eq!(enemy.scale, 1 + zoom.max(0));
        for inset in [0, layout::CELL * enemy.scale - 1] {
            assert_eq!(
                list.click(enemy.at.offset(inset, inset)),
                Some(Command::Click(Pos::new(3, 3)))
            );
        }
    }
}

#[test]
fn a_ping_and_a_broken_connection_show_while_they_last() {
    let mut stage = Stage::new();
    let shows =
        |stage: &Stage, wanted| texts(&picture(stage, &small())).any(|(text, _)| text == wanted);
    stage.hear(json!({"type": "ping", "from": "Bo", "depth": 1, "x": 14, "y": 2}));
    stage.hear(json!({"type": "notice", "kind": "reconnecting", "text": "Lost."}));
    let both = ["Bo 13", "Reconnecting..."];
    assert_eq!(both.map(|text| shows(&stage, text)), [true; 2]);
    stage.hear(json!({"type": "notice", "kind": "reconnected", "text": "Back."}));
    stage.arrive();
    stage.pass(9000);
    assert_eq!(both.map(|text| shows(&stage, text)), [false; 2]);
}

#[test]
fn light_falls_off_underground_but_not_in_the_open_air_and_memory_is_not_lit() {
    let effects = |level: &str| {
        let mut stage = Stage::new();
        stage.hear(
            json!({"type": "floor", "dungeon": "den", "depth": 1, "level": level, "width": 16,
            "height": 9, "sight": 8, "remembered": {"x": 1, "y": 6, "rows": ["."]}}),
        );
        stage.show();
        let list = picture(&stage, &small());
        [(2, 2), (7, 2), (1, 6), (3, 6)].map(|(x, y)| {
            stamps(&list).find(|it| list.cell_at(it.at) == Some(Pos::new(x, y))).map(|it| it.effect)
        })
    };
    let [Some(Effect::Lit(near)), Some(Effect::Lit(far)), Some(Effect::Remembered), None] =
        effects("normal")
    else {
        panic!("{:?}", effects("normal"));
    };
    assert!(near[0] > far[0] + 0.1);
    assert_eq!(effects("overworld")[..2], [Some(Effect::Lit([1.0; 4])); 2]);
}

#[test]
fn the_banner_counts_down_and_names_the_awaited_and_the_pending_action() {
    let mut stage = Stage::with(json!([goblin(9, 2, 2)]));
    stage.hear(json!({"type": "waiting", "for": ["Ada", "Bo"], "ms": 9500}));
    find(&stage, "10s · Your move. Also to choose: Bo");
    stage.press([Command::Move(Dir::E)]);
    stage.hear(json!({"type": "waiting", "for": ["Bo", "Cy"], "ms": 9000}));
    stage.pass(2300);
    find(&stage, "7s · Waiting for Bo and Cy");
    find(&stage, "You will attack the goblin.");
    assert_eq!(picture(&stage, &small()).expires, Some(stage.now + Duration::from_millis(700)));
}

#[test]
fn a_waiting_draw_is_prompted_and_each_stack_previews_its_gain_and_takes_a_click() {
    let mut stage = Stage::new();
    let click = |stage: &Stage, text| picture(stage, &small()).click(find(stage, text));
    stage.hero["cards"]["draws"] = 1.into();
    stage.show();
    assert_eq!(click(&stage, "Draw your cards"), Some(Command::Cards));
    stage.press([Command::Cards]);
    assert_eq!(click(&stage, "Draw (1 left)"), Some(Command::Draw));
    stage.hero["cards"]["top"] = json!({"rank": 5, "suit": "diamonds"});
    stage.show();
    for (preview, stack) in [("+4 run", 1), ("+1", 2), ("+1%", 3)] {
        assert_eq!(click(&stage, preview), Some(Command::Place(stack)));
    }
}

#[test]
fn looking_at_a_monster_gives_the_odds_each_way() {
    let mut stage = Stage::with(json!([goblin(9, 4, 2)]));
    stage.press([Command::Look]);
    let said: Vec<_> = texts(&picture(&stage, &small())).map(|(text, _)| text.to_owned()).collect();
    let odds = "Goblin 3/5: hunting. You deal 5, 90% to hit, 1 blow to kill. It deals 2, 100% to hit, 50 blows to kill.";
    assert!(said.join(" ").contains(odds), "{said:?}");
}

#[test]
fn a_firebomb_that_would_catch_its_thrower_is_warned_of() {
    let mut stage = Stage::with(json!([goblin(9, 3, 2)]));
    stage.press([Command::Apply("firebomb".into())]);
    find(&stage, "Throw a firebomb where?");
    stage.press([Command::Move(Dir::W)]);
    find(&stage, "You would be caught in it too!");
}

#[test]
fn a_downed_hero_a_finished_run_and_a_lost_connection_are_each_said_plainly() {
    let mut stage = Stage::new();
    (stage.hero["status"], stage.view["you"]["revivable"]) = ("downed".into(), 7.into());
    stage.show();
    find(&stage, "Down! An ally has 7 rounds to revive you.");
    stage.hear(
        json!({"type": "ended", "outcome": "died", "cause": "archer", "depth": 3, "rounds": 912,
        "kills": 17, "score": 640, "seed": "42"}),
    );
    for text in ["Felled by an archer on floor 3.", "912", "17", "640", "Seed 42", "New run"] {
        find(&stage, text);
    }
    stage.play.lose_connection("the server closed it");
    find(&stage, "The server closed it.");
}

#[test]
fn animation_comes_to_rest_and_then_nothing_is_due() {
    let mut stage = Stage::with(json!([goblin(9, 3, 2)]));
    stage.view["events"] =
        json!([{"kind": "attack", "attacker": 9, "target": 1, "result": "hit", "damage": 2}]);
    stage.answer(2);
    let mut clock = Clock::new(stage.now);
    while let Some(due) = clock.next_frame(Some(&stage.play.motion)) {
        assert!(due > clock.now && due < stage.now + Duration::from_secs(11));
        clock.now = due;
    }
    assert!(clock.now > stage.now);
    let at = |clock: &Clock| at_time(&stage, &small(), clock);
    let mut still = Clock::new(stage.now);
    still.still = true;
    assert_eq!((at(&clock).draws, at(&clock).expires), (at(&still).draws, None));
    assert_ne!(picture(&stage, &small()).draws, at(&still).draws);
}

#[test]
fn strange_kinds_long_names_and_a_crowd_stay_inside_the_window_on_every_screen() {
    let long = "W".repeat(32);
    let mut stage = Stage::new();
    let mut crowd: Vec<_> = (2..9).map(|x| goblin(x as u32 + 40, x, 2)).collect();
    (crowd[0]["kind"], crowd[0]["state"]) = (long.as_str().into(), "plotting".into());
    stage.view["actors"] = crowd.into();
    stage.view["tiles"]["rows"][1] = "#.%龍...........#".into();
    stage.view["loot"] = json!([{"kind": "wand", "x": 2, "y": 1, "count": 2}]);
    stage.view["hazards"] = json!([{"kind": "acid", "x": 3, "y": 1}]);
    stage.hero["name"] = long.as_str().into();
    stage.hero["items"] = (0..30).map(|n| item(&format!("{long}{n}"), "zap")).collect();
    stage.hero["cards"]["top"] = json!({"rank": 200, "suit": "spades"});
    stage.show();
    let party = (2..33).map(|id| json!({"id": id, "name": long, "status": "cursed", "health": 1, "max_health": 0, "depth": 2, "x": 0, "y": 0}));
    stage.hear(json!({"type": "party", "heroes": party.collect::<Vec<_>>()}));
    stage.hear(json!({"type": "waiting", "for": vec![&long; 31], "ms": u64::MAX}));
    stage.hear(
        json!({"type": "chat", "from": long, "text": format!("a\nb\u{202e}{}", long.repeat(9))}),
    );
    let typing = Command::Type(long.repeat(9));
    for command in [
        Command::Look,
        Command::Pack,
        Command::Cards,
        Command::Map,
        Command::History,
        Command::Back,
        Command::Chat,
        typing,
        Command::Help,
    ] {
        stage.press([command.clone()]);
        for layout in [small(), Layout::for_window(1920, 1080, 0)] {
            let list = picture(&stage, &layout);
            assert!(stamps(&list).any(|stamp| stamp.sprite == art::item("wand")));
            for (text, area) in texts(&list).filter(|(text, _)| !text.is_empty()) {
                let far = Pos::new(area.x + area.width - 1, area.y + area.height - 1);
                let inside = [Pos::new(area.x, area.y), far].map(|it| layout.canvas.contains(it));
                assert_eq!(inside, [true; 2], "{command:?} puts {text:?} at {area:?}");
                assert!(!text.contains(['\n', '\u{202e}']));
            }
        }
        // A window manager may ignore the smallest size.
        picture(&stage, &Layout::for_window(1, 1, 0));
    }
}
