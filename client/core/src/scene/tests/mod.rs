//! What the draw list holds for each state of the game.

mod feel;
mod furniture;
mod party;
mod warren;

use std::time::Duration;

use deepwarren_art as art;
use deepwarren_sdk::protocol::{Dir, Pos, Rect};
use serde_json::json;

use super::*;
use crate::input::Command;
use crate::play::Picture;
use crate::play::fixture::{Fixture, goblin, item, rat};

fn small() -> Layout {
    Layout::for_window(800, 600, 0)
}

fn picture(fixture: &Fixture, layout: &Layout) -> DrawList {
    at_time(fixture, layout, &Clock::new(fixture.now))
}

fn at_time(fixture: &Fixture, layout: &Layout, clock: &Clock) -> DrawList {
    let (mut settings, mut list) = (Settings::default(), DrawList::default());
    (settings.outline_colour.0, settings.outline_thickness) = ([1, 2, 3], 2);
    game(&fixture.play, &settings, layout, clock, None, &mut list);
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
fn find(fixture: &Fixture, wanted: &str) -> Pos {
    let list = picture(fixture, &small());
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
    let list = picture(&Fixture::with(json!([ally, goblin(9, 4, 2)])), &small());
    let outlines = stamps(&list).filter(|stamp| matches!(stamp.effect, Effect::Outline(_)));
    let outlines: Vec<_> = outlines.map(|it| (list.cell_at(it.at), it.colour, it.effect)).collect();
    assert_eq!(outlines, [(Some(Pos::new(4, 2)), [1, 2, 3, 255], Effect::Outline(2))]);
}

#[test]
fn at_every_zoom_a_click_on_an_enemy_finds_its_cell() {
    let fixture = Fixture::with(json!([goblin(9, 3, 3)]));
    for zoom in -2..=2 {
        let list = picture(&fixture, &Layout::for_window(1920, 1080, zoom));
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
    let mut fixture = Fixture::new();
    let shows = |fixture: &Fixture, wanted| {
        texts(&picture(fixture, &small())).any(|(text, _)| text == wanted)
    };
    fixture.receive(json!({"type": "ping", "from": "Bo", "depth": 1, "x": 14, "y": 2}));
    fixture.receive(json!({"type": "notice", "kind": "reconnecting", "text": "Lost."}));
    let both = ["Bo 13", "Reconnecting..."];
    assert_eq!(both.map(|text| shows(&fixture, text)), [true; 2]);
    fixture.receive(json!({"type": "notice", "kind": "reconnected", "text": "Back."}));
    fixture.arrive();
    fixture.pass(9000);
    assert_eq!(both.map(|text| shows(&fixture, text)), [false; 2]);
}

#[test]
fn light_falls_off_underground_but_not_in_the_open_air_and_memory_is_not_lit() {
    let effects = |level: &str| {
        let mut fixture = Fixture::new();
        fixture.receive(
            json!({"type": "floor", "dungeon": "den", "depth": 1, "level": level, "width": 16,
            "height": 9, "sight": 8, "remembered": {"x": 1, "y": 6, "rows": ["."]}}),
        );
        fixture.show();
        let list = picture(&fixture, &small());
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
    let mut fixture = Fixture::with(json!([goblin(9, 2, 2)]));
    fixture.receive(json!({"type": "waiting", "for": ["Ada", "Bo"], "ms": 9500}));
    find(&fixture, "10s · Your move. Also to choose: Bo");
    fixture.press([Command::Move(Dir::E)]);
    fixture.receive(json!({"type": "waiting", "for": ["Bo", "Cy"], "ms": 9000}));
    fixture.pass(2300);
    find(&fixture, "7s · Waiting for Bo and Cy");
    find(&fixture, "You will attack the goblin.");
    assert_eq!(picture(&fixture, &small()).expires, Some(fixture.now + Duration::from_millis(700)));
}

#[test]
fn a_waiting_draw_is_prompted_and_each_stack_previews_its_gain_and_takes_a_click() {
    let mut fixture = Fixture::new();
    let click = |fixture: &Fixture, text| picture(fixture, &small()).click(find(fixture, text));
    fixture.hero["cards"]["draws"] = 1.into();
    fixture.show();
    assert_eq!(click(&fixture, "Draw your cards"), Some(Command::Cards));
    fixture.press([Command::Cards]);
    assert_eq!(click(&fixture, "Draw (1 left)"), Some(Command::Draw));
    fixture.hero["cards"]["top"] = json!({"rank": 5, "suit": "diamonds"});
    fixture.show();
    for (preview, stack) in [("+4 run", 1), ("+1", 2), ("+1%", 3)] {
        assert_eq!(click(&fixture, preview), Some(Command::Place(stack)));
    }
}

#[test]
fn looking_at_a_monster_gives_the_odds_each_way() {
    let mut fixture = Fixture::with(json!([goblin(9, 4, 2)]));
    fixture.press([Command::Look]);
    let said: Vec<_> =
        texts(&picture(&fixture, &small())).map(|(text, _)| text.to_owned()).collect();
    let odds = "Goblin 3/5: hunting. You deal 5, 90% to hit, 1 blow to kill. It deals 2, 100% to hit, 50 blows to kill.";
    assert!(said.join(" ").contains(odds), "{said:?}");
}

#[test]
fn a_firebomb_that_would_catch_its_thrower_is_warned_of() {
    let mut fixture = Fixture::with(json!([goblin(9, 3, 2)]));
    fixture.press([Command::Apply("firebomb".into())]);
    find(&fixture, "Throw a firebomb where?");
    fixture.press([Command::Move(Dir::W)]);
    find(&fixture, "You would be caught in it too!");
}

#[test]
fn a_downed_hero_a_finished_run_and_a_lost_connection_are_each_said_plainly() {
    let mut fixture = Fixture::new();
    (fixture.hero["status"], fixture.view["you"]["revivable"]) = ("downed".into(), 7.into());
    fixture.show();
    find(&fixture, "Down! An ally has 7 rounds to revive you.");
    fixture.receive(
        json!({"type": "ended", "outcome": "died", "cause": "archer", "depth": 3, "rounds": 912,
        "kills": 17, "score": 640, "seed": "42"}),
    );
    for text in ["Felled by an archer on floor 3.", "912", "17", "640", "Seed 42", "New run"] {
        find(&fixture, text);
    }
    fixture.play.lose_connection("the server closed it");
    find(&fixture, "The server closed it.");
}

#[test]
fn animation_comes_to_rest_and_then_nothing_is_due() {
    let mut fixture = Fixture::with(json!([goblin(9, 3, 2)]));
    fixture.view["events"] =
        json!([{"kind": "attack", "attacker": 9, "target": 1, "result": "hit", "damage": 2}]);
    fixture.answer(2);
    let mut clock = Clock::new(fixture.now);
    while let Some(due) = clock.next_frame(Some(&fixture.play.motion)) {
        assert!(due > clock.now && due < fixture.now + Duration::from_secs(11));
        clock.now = due;
    }
    assert!(clock.now > fixture.now);
    let at = |clock: &Clock| at_time(&fixture, &small(), clock);
    let mut still = Clock::new(fixture.now);
    still.still = true;
    assert_eq!((at(&clock).draws, at(&clock).expires), (at(&still).draws, None));
    assert_ne!(picture(&fixture, &small()).draws, at(&still).draws);
}

#[test]
fn strange_kinds_long_names_and_a_crowd_stay_inside_the_window_on_every_screen() {
    let long = "W".repeat(32);
    let mut fixture = Fixture::new();
    let mut crowd: Vec<_> = (2..9).map(|x| goblin(x as u32 + 40, x, 2)).collect();
    (crowd[0]["kind"], crowd[0]["state"]) = (long.as_str().into(), "plotting".into());
    fixture.view["actors"] = crowd.into();
    fixture.view["tiles"]["rows"][1] = "#.%龍...........#".into();
    fixture.view["loot"] = json!([{"kind": "wand", "x": 2, "y": 1, "count": 2}]);
    fixture.view["hazards"] = json!([{"kind": "acid", "x": 3, "y": 1}]);
    fixture.hero["name"] = long.as_str().into();
    fixture.hero["items"] = (0..30).map(|n| item(&format!("{long}{n}"), "zap")).collect();
    fixture.hero["cards"]["top"] = json!({"rank": 200, "suit": "spades"});
    fixture.show();
    let party = (2..33).map(|id| json!({"id": id, "name": long, "status": "cursed", "health": 1, "max_health": 0, "depth": 2, "x": 0, "y": 0}));
    fixture.receive(json!({"type": "party", "heroes": party.collect::<Vec<_>>()}));
    fixture.receive(json!({"type": "waiting", "for": vec![&long; 31], "ms": u64::MAX}));
    fixture.receive(
        json!({"type": "chat", "from": long, "text": format!("a\nb\u{202e}{}", long.repeat(9))}),
    );
    let typing = Command::Type(long.repeat(9));
    for command in [
        Command::Look,
        Command::Inventory,
        Command::Cards,
        Command::Map,
        Command::History,
        Command::Back,
        Command::Chat,
        typing,
        Command::Help,
    ] {
        fixture.press([command.clone()]);
        for layout in [small(), Layout::for_window(1920, 1080, 0)] {
            let list = picture(&fixture, &layout);
            assert!(stamps(&list).any(|stamp| stamp.sprite == art::item("wand").into()));
            for (text, area) in texts(&list).filter(|(text, _)| !text.is_empty()) {
                let far = Pos::new(area.x + area.width - 1, area.y + area.height - 1);
                let inside = [Pos::new(area.x, area.y), far].map(|it| layout.canvas.contains(it));
                assert_eq!(inside, [true; 2], "{command:?} puts {text:?} at {area:?}");
                assert!(!text.contains(['\n', '\u{202e}']));
            }
        }
        // A window manager may ignore the smallest size.
        picture(&fixture, &Layout::for_window(1, 1, 0));
    }
}

fn all_text(fixture: &Fixture) -> String {
    texts(&picture(fixture, &small())).map(|(text, _)| text).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_packs_sprite_is_animated_and_outlined_and_one_that_is_broken_gives_way_to_its_look() {
    let outlined = |change: fn(&mut serde_json::Value), millis| {
        let mut fixture = Fixture::modded(change);
        fixture.view["actors"] = json!([rat(8, 4, 2)]);
        fixture.show();
        let mut clock = Clock::new(fixture.now);
        clock.now += Duration::from_millis(millis);
        let list = at_time(&fixture, &small(), &clock);
        match stamps(&list).find(|it| matches!(it.effect, Effect::Outline(_))).unwrap().sprite {
            Picture::Pack(index) => list.pack_frames[index].clone(),
            Picture::BuiltIn(id) => id.sprite().clone(),
        }
    };
    assert_eq!(&outlined(|_| {}, 0), art::creature("eel", 0).sprite());
    assert_eq!(&outlined(|_| {}, 500), art::creature("eel", 1).sprite());
    let broken = outlined(|it| it["monsters"]["rat"]["sprite"] = "AAAA".into(), 0);
    assert_eq!(&broken, art::creature("scout", 0).sprite());
}

#[test]
fn pointing_at_a_monster_an_item_a_hazard_or_a_sick_hero_gives_the_catalogs_words() {
    let mut fixture = Fixture::modded(|_| {});
    fixture.view["actors"] = json!([rat(9, 4, 2)]);
    fixture.view["actors"][0]["statuses"] = json!(["sick"]);
    fixture.view["you"]["statuses"] = json!(["sick"]);
    fixture.view["loot"] = json!([{"kind": "cheese", "x": 5, "y": 2, "count": 2}]);
    fixture.view["hazards"] = json!([{"kind": "smash", "id": "pounce", "x": 6, "y": 2}, {"kind": "fire", "x": 7, "y": 2}]);
    fixture.show();
    fixture.press([Command::Look]);
    for (x, wanted) in [
        (4, ["Sewer rat 3/5: hunting, poisoned.", "It gnaws."]),
        (5, ["2 wedges of cheese.", "It smells."]),
        (6, ["Marked: ambush!", "Teeth first."]),
        (7, ["Fire!", "spreads over grass."]),
        (1, ["Ada: poisoned.", "It stings."]),
    ] {
        fixture.press([Command::Point(Pos::new(x, 2))]);
        let said = all_text(&fixture);
        assert!(wanted.iter().all(|it| said.contains(it)), "{said}");
    }
}

#[test]
fn the_help_and_the_recap_have_the_packs_goal_and_victory() {
    let mut fixture = Fixture::modded(|it| {
        (it["phrases"]["goal"], it["phrases"]["victory"]) = ("Get the brie".into(), "Yum.".into());
    });
    fixture.press([Command::Help]);
    find(&fixture, "Get the brie");
    find(&fixture, "use a wedge of cheese");
    fixture.receive(
        json!({"type": "ended", "outcome": "won", "depth": 6, "rounds": 9, "kills": 0, "score": 5}),
    );
    find(&fixture, "Yum.");
}

#[test]
fn a_packs_longest_words_and_a_full_belt_stay_inside_the_window_on_every_screen() {
    let (name, text) = ("W".repeat(40), "W".repeat(300));
    let kinds: Vec<_> = (0..30).map(|n| format!("thing{n}")).collect();
    let mut fixture = Fixture::modded(|catalog| {
        kinds.iter().for_each(|kind| catalog["items"][kind] = json!({"usage": "throw"}));
        for section in ["monsters", "items", "statuses", "levels", "cards"] {
            for row in catalog[section].as_object_mut().unwrap().values_mut() {
                ["name", "article", "plural"].iter().for_each(|key| row[key] = name.clone().into());
                row["about"] = text.clone().into();
            }
        }
        catalog["phrases"] = json!({"goal": text, "victory": text, "alarm": text});
    });
    fixture.hero["items"] = kinds.iter().map(|kind| item(kind, "throw")).collect();
    fixture.hero["items"][0]["equipped"] = true.into();
    fixture.view["actors"] = json!([rat(9, 4, 2)]);
    fixture.view["you"]["statuses"] = json!(["sick", "sick"]);
    fixture.view["events"] = json!([{"kind": "alarm", "actor": 9}]);
    fixture.show();
    let check = |fixture: &Fixture| {
        let (list, canvas) = (picture(fixture, &small()), small().canvas);
        for (text, area) in texts(&list).filter(|(text, _)| !text.is_empty()) {
            let corners = [(0, 0), (area.width - 1, area.height - 1)];
            let is_inside = |(dx, dy)| canvas.contains(Pos::new(area.x + dx, area.y + dy));
            assert!(corners.into_iter().all(is_inside), "{text:?} is at {area:?}");
        }
    };
    for command in
        [Command::Look, Command::Belt(0), Command::Inventory, Command::Cards, Command::Help]
    {
        fixture.press([command]);
        check(&fixture);
    }
    fixture.receive(
        json!({"type": "ended", "outcome": "won", "depth": 6, "rounds": 9, "kills": 0, "score": 5}),
    );
    check(&fixture);
}
