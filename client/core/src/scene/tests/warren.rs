//! What the draw list holds of classes, light, ground, echoes, previews, cards and the rule book.

use deepwarren_art as art;
use deepwarren_sdk::protocol::{Dir, Pos};
use serde_json::json;

use super::{all_text, find, picture, small, stamps};
use crate::input::Command;
use crate::play::fixture::{Fixture, goblin};
use crate::play::{Picture, book};
use crate::scene::*;

/// Where it comes in the order of drawing.
#[track_caller]
fn layer(list: &DrawList, sprite: impl Into<Picture>) -> usize {
    let sprite = sprite.into();
    stamps(list).position(|it| it.sprite == sprite).expect("it is drawn")
}

#[track_caller]
pub(super) fn assert_says(fixture: &Fixture, wanted: &[&str]) {
    let said = all_text(fixture);
    assert!(wanted.iter().all(|it| said.contains(it)), "{wanted:?} in {said}");
}

#[test]
fn a_hero_is_drawn_as_its_class_over_a_surface_and_under_a_cloud_and_its_badges() {
    let mut fixture = Fixture::warren();
    (fixture.view["you"]["class"], fixture.view["you"]["statuses"]) =
        ("dwarf".into(), json!(["reeling"]));
    fixture.view["grounds"] =
        json!([{"kind": "smoke", "x": 1, "y": 2}, {"kind": "oil", "x": 1, "y": 2}]);
    fixture.show();
    let list = picture(&fixture, &small());
    let dwarf = art::class_hero("dwarf").map(|variant| art::hero(variant as u32, 0));
    let sprites = [art::ground("oil", 0), dwarf, art::ground("smoke", 0), art::status("reeling")];
    assert!(sprites.map(|it| layer(&list, it.unwrap())).is_sorted());
}

#[test]
fn an_unlit_cell_is_dimmer_than_a_lit_one_and_is_not_drawn_as_a_memory() {
    let mut fixture = Fixture::warren();
    let brightness = |fixture: &Fixture| {
        let list = picture(fixture, &small());
        let tile = stamps(&list).find(|it| list.cell_at(it.at) == Some(Pos::new(3, 2))).unwrap();
        let Effect::Lit(corners) = tile.effect else { panic!("{tile:?}") };
        corners.iter().sum::<f32>()
    };
    let lit = brightness(&fixture);
    fixture.view["dark"] = json!({"x": 3, "y": 2, "rows": ["*"]});
    fixture.show();
    assert!(brightness(&fixture) < 0.8 * lit);
}

#[test]
fn pointing_explains_ground_darkness_statuses_choices_and_each_echo() {
    let mut fixture = Fixture::warren();
    fixture.view["grounds"] = json!([{"kind": "oil", "x": 2, "y": 2}]);
    fixture.view["dark"] = json!({"x": 3, "y": 2, "rows": ["*"]});
    fixture.view["loot"] = json!([{"kind": "axe", "x": 5, "y": 2, "count": 1, "choice": true}]);
    fixture.view["echoes"] = json!([{"kind": "intent", "x": 4, "y": 2, "what": "stab", "hero": 1},
        {"kind": "footsteps", "x": 1, "y": 6, "what": "archer"}, {"kind": "body", "x": 2, "y": 6},
        {"kind": "hollow", "x": 3, "y": 4}, {"kind": "sound", "x": 4, "y": 6, "loudness": 7},
        {"kind": "call_out", "x": 5, "y": 6, "what": "brute", "hero": 2}]);
    fixture.befriend(&[("Bo", 9)], false);
    fixture.view["actors"] = json!([goblin(9, 4, 2)]);
    fixture.view["actors"][0]["statuses"] = json!(["reeling"]);
    fixture.show();
    fixture.press([Command::Look]);
    for (x, y, wanted) in [
        (2, 2, &["Oil.", "It greases."][..]),
        (3, 2, &["Dark.", "Lamps give you away."]),
        (4, 2, &["Next: stab, at you.", "Reeling: It loses a turn."]),
        (5, 2, &["one of a choice"]),
        (1, 6, &["The footsteps of an archer."]),
        (2, 6, &["Something alive"]),
        (3, 4, &["A hollow wall"]),
        (4, 6, &["of noise 7"]),
        (5, 6, &["Called out by Bo: a brute."]),
    ] {
        fixture.press([Command::Point(Pos::new(x, y))]);
        assert_says(&fixture, wanted);
    }
    let list = picture(&fixture, &small());
    for kind in ["footsteps", "body", "hollow", "sound", "call_out"] {
        assert!(layer(&list, art::echo(kind).unwrap()) > layer(&list, art::creature("goblin", 0)));
    }
}

#[test]
fn an_aim_shows_the_servers_preview_and_never_the_melee_numbers() {
    let mut fixture = Fixture::warren();
    fixture.view["actors"] = json!([goblin(9, 2, 2)]);
    fixture.show();
    fixture.press([Command::Belt(0)]);
    assert!(!all_text(&fixture).contains("You deal"));
    assert!(find(&fixture, "It is useful.").y < small().log.y);
    fixture.foretell(json!({"caught": [{"id": 9, "least": 1, "most": 2, "to": {"x": 4, "y": 2}, "statuses": ["reeling"]}],
        "grounds": [{"kind": "oil", "x": 3, "y": 2}], "loudness": 5}));
    assert_says(&fixture, &["Goblin: 1-2 damage, moved 2, reeling. Leaves oil. Noise 5."]);
    let list = picture(&fixture, &small());
    let ghost = stamps(&list).find(|it| it.effect == Effect::Silhouette).unwrap();
    assert_eq!(list.cell_at(ghost.at), Some(Pos::new(4, 2)));

    fixture.press([Command::Ability(1)]);
    fixture.pass(100);
    fixture.foretell(json!({"refusal": "there is no wall"}));
    assert_says(&fixture, &["There is no wall.", "Push it."]);
}

#[test]
fn the_panels_abilities_and_lamp_take_clicks_and_explain_themselves() {
    let (fixture, layout) = (Fixture::warren(), small());
    let list = picture(&fixture, &layout);
    for (icon, command, about) in [
        ("ram", Command::Ability(1), "Push it."),
        ("lamp_open", Command::Hood, "Lamps give you away."),
    ] {
        let at = stamps(&list).nth(layer(&list, art::ability(icon).unwrap())).unwrap().at;
        assert_eq!(list.click(at), Some(command));
        let mut pointed = DrawList::new(Some(at));
        game(
            &fixture.play,
            &Settings::default(),
            &layout,
            &Clock::new(fixture.now),
            Some(at),
            &mut pointed,
        );
        assert!(super::texts(&pointed).any(|(text, _)| text.contains(about)), "{icon}");
    }
}

#[test]
fn the_table_gives_each_cards_rule_and_says_what_a_stack_would_keep_or_bury() {
    let mut fixture = Fixture::warren();
    let [five, king] =
        [(5, "hearts"), (13, "clubs")].map(|(rank, suit)| json!({"rank": rank, "suit": suit}));
    fixture.hero["cards"]["shown"] = json!([five, king]);
    fixture.hero["cards"]["stacks"][0]["alive"] = json!(["skittles"]);
    fixture.press([Command::Cards]);
    for (top, fate) in [(five, "keeps: Skittles"), (king, "buries: Skittles")] {
        fixture.hero["cards"]["top"] = top;
        fixture.show();
        assert_says(&fixture, &[fate, "Skittles They all fall.", "5 of hearts No rule."]);
    }
    let list = picture(&fixture, &small());
    let clicks = ["No rule.", "buries:"].map(|text| list.click(find(&fixture, text)));
    assert_eq!(clicks, [Some(Command::Select(1)), Some(Command::Place(1))]);
}

#[test]
fn the_keys_reach_every_row_of_the_catalog_in_the_rule_book_and_topics_come_first() {
    let mut fixture = Fixture::warren();
    fixture.press([Command::Book]);
    assert_says(&fixture, &["Lamps give you away."]);
    let catalog = fixture.play.game.catalog().clone();
    for (_, rows) in book::sections(&catalog) {
        for (_, entry) in rows {
            assert_says(&fixture, &[&entry.about]);
            fixture.press([Command::Move(Dir::S)]);
        }
        fixture.press([Command::Move(Dir::E)]);
    }
    let click = picture(&fixture, &small()).click(find(&fixture, "Abilities"));
    fixture.press(click.into_iter().chain([Command::Select(1)]));
    assert_says(&fixture, &["Push it."]);
}

#[test]
fn the_help_lists_abilities_and_the_lamp_only_in_a_pack_that_has_them() {
    for (mut fixture, has_them) in [(Fixture::warren(), true), (Fixture::new(), false)] {
        fixture.press([Command::Help]);
        let said = all_text(&fixture);
        let listed = ["F first ability", "~ second ability", "F4 hood", "[ call out"]
            .map(|it| said.contains(it));
        assert_eq!(listed, [has_them; 4], "{said}");
    }
}

#[test]
fn a_call_out_of_a_foe_in_plain_sight_has_no_label_to_hide_its_neighbours() {
    for (what, is_labelled) in [("goblin", false), ("brute", true)] {
        let mut fixture = Fixture::warren();
        fixture.view["echoes"] =
            json!([{"kind": "call_out", "x": 4, "y": 2, "what": what, "hero": 2}]);
        fixture.befriend(&[("Bo", 9)], false);
        fixture.view["actors"] = json!([goblin(9, 4, 2)]);
        fixture.show();
        assert_eq!(all_text(&fixture).contains("Bo: "), is_labelled);
    }
}
