//! Light, noise and each class's sense: what they tell, and that they tell nothing more.

use super::*;
use crate::Delivery;

const CLASSES: [&str; 4] = ["knight", "wizard", "ranger", "dwarf"];

/// All that Ada is sent while she does these.
fn told(stage: &Stage, class: &str, actions: &[Action]) -> Vec<Delivery> {
    let mut game = stage.play(class);
    let id = game.id(ADA);
    let briefing =
        game.dungeon.briefing(id).into_iter().map(|message| Delivery { to: id, message });
    let mut told: Vec<_> = briefing.collect();
    for action in actions.iter().cloned() {
        let input = if action.is_free() {
            Input::Free(id, action)
        } else {
            Input::Round(vec![(id, action)])
        };
        told.extend(game.apply(input).unwrap());
    }
    told
}

/// The classes that can tell two dungeons apart by standing still.
fn who_can_tell(one: Stage, other: Stage) -> Vec<&'static str> {
    let actions = vec![Wait; 12];
    CLASSES
        .into_iter()
        .filter(|it| told(&one, it, &actions) != told(&other, it, &actions))
        .collect()
}

#[test]
fn sight_reaches_eight_if_either_end_is_lit_and_three_if_neither_is() {
    let seen = |light, is_hooded| {
        let mut game = stage("@..DD...DD").lit(light).play("knight");
        if is_hooded {
            game.act(Action::Hood);
        }
        [0, 1, 2, 3].map(|it| game.sees(ADA, it))
    };
    assert_eq!(seen("", false), [true, true, true, false]);
    assert_eq!(seen("", true), [true, false, false, false]);
    assert_eq!(seen("........**", true), [true, false, true, false]);
}

#[test]
fn a_view_marks_the_cells_that_are_unlit() {
    let game = stage("@....").lit("....*").play("knight");
    let dark = game.view(ADA).dark.as_ref().unwrap();
    assert_eq!(dark.cells().map(|(pos, _)| pos.x).collect::<Vec<_>>(), [2, 3]);
}

#[test]
fn hooding_is_free_once_a_round_and_hides_a_hero_from_an_archer() {
    let mut game = stage("@.....a").dark().status("pinned").play("knight");
    game.act(Action::Hood);
    assert_eq!(game.refusal(ADA, Action::Hood), Refusal::OncePerRound);
    assert_eq!((game.view(ADA).round, game.view(ADA).you.hooded), (0, true));
    game.act(Wait);
    assert_eq!(game.health(ADA), 100);
    game.act(Action::Hood);
    game.act(Wait);
    assert_eq!(game.health(ADA), 98);
}

#[test]
fn sight_into_or_through_smoke_reaches_one_step() {
    let game = stage("@.z.D").play("knight");
    assert_eq!((game.picture(), game.view(ADA).grounds.len()), (vec!["@.".to_owned()], 1));
    let game = stage("D.@D").ground("smoke", 2, 0).play("knight");
    assert_eq!([0, 1].map(|it| game.sees(ADA, it)), [false, true]);
}

#[test]
fn a_shut_door_takes_four_off_a_noise() {
    let wakes = |map| {
        let mut game = stage(map).play("knight");
        game.act(go(W));
        game.foe(1).mind.state() != Asleep
    };
    assert_eq!(["d@# ##/ #R#", "d@# ##+ #R#"].map(wakes), [true, false]);
}

#[test]
fn a_call_out_shows_friends_one_thing_for_two_rounds_and_is_no_danger() {
    let mut game = stage("@.D ### ..@").play("knight wizard");
    game.act(call_out(2, 0));
    assert_eq!(game.refusal(ADA, call_out(1, 0)), Refusal::OncePerRound);
    assert_eq!(game.refusal(BO, call_out(1, 0)), Refusal::Unseen);
    assert_eq!(game.view(BO).enemies().count(), 0);
    let shown = [(); 3].map(|()| (game.act(Wait), game.echoes(BO, EchoKind::CallOut)).1);
    assert_eq!(shown, [vec!["2,0 dummy"], vec!["2,0 dummy"], vec![]]);
}

#[test]
fn what_lies_in_the_dark_or_behind_smoke_is_not_sent_to_any_class() {
    for class in CLASSES {
        let [one, other] = ["@....D.l.", "@......B."].map(|map| {
            let mut game = stage(map).dark().play(class);
            // The lamp shows them until it is hooded.
            game.act(Action::Hood);
            game.repeat(3, Wait);
            game.view(ADA).clone()
        });
        assert_eq!(one, other, "{class}");
    }
    let in_smoke = |map| stage(map).ground("smoke", 0, 0);
    for class in CLASSES {
        let [one, other] = ["@...D.l.", "@.....B."]
            .map(|map| told(&in_smoke(map), class, &[Wait, Wait, Action::Hood]));
        assert_eq!(one, other, "{class}");
    }
}

#[test]
fn only_the_knight_knows_whom_a_monster_will_strike_and_only_of_those_in_sight() {
    let mut game = stage("@...@..r").play("knight wizard");
    game.repeat(2, Wait);
    assert_eq!(game.echoes(ADA, EchoKind::Intent), ["5,0 strike"]);
    assert_eq!(game.view(ADA).echoes[0].hero, Some(game.id(BO)));
    assert_eq!(game.echoes(BO, EchoKind::Intent), NOTHING);
    assert_eq!(who_can_tell(stage("@####r"), stage("@####a")), NOTHING);
}

#[test]
fn only_the_wizard_feels_a_body_by_a_flame_and_not_its_kind() {
    assert_eq!(stage("@#D").play("wizard").echoes(ADA, EchoKind::Body), ["2,0"]);
    assert_eq!(who_can_tell(stage("@#D"), stage("@#.")), ["wizard"]);
    assert_eq!(who_can_tell(stage("@#D"), stage("@#B")), NOTHING);
    assert_eq!(who_can_tell(stage("@####D"), stage("@####.")), NOTHING);
    assert_eq!(who_can_tell(stage("@####D#f"), stage("@####.#f")), ["wizard"]);
}

#[test]
fn only_the_ranger_hears_whose_steps_are_behind_a_door_and_nobody_hears_through_rock() {
    let behind = |way, glyph| stage(&format!("...####... @..{way}.{glyph}. ...####..."));
    assert_eq!(who_can_tell(behind("+...", 'g'), behind("+...", '.')), ["ranger"]);
    assert_eq!(who_can_tell(behind("+...", 'G'), behind("+...", '.')), NOTHING);
    assert_eq!(who_can_tell(behind("####", 'g'), behind("####", '.')), NOTHING);
}

#[test]
fn only_the_dwarf_feels_a_thin_wall_and_not_what_is_behind_it() {
    let walled = |row| stage(&format!("######## #{row}# ########"));
    assert_eq!(walled("@.##..").play("dwarf").echoes(ADA, EchoKind::Hollow), ["3,1"]);
    assert_eq!(who_can_tell(walled("@.##.."), walled("@.####")), ["dwarf"]);
    assert_eq!(who_can_tell(walled("@.##.."), walled("@.##lD")), NOTHING);
    assert_eq!(who_can_tell(walled("@.###."), walled("@.####")), NOTHING);
}

#[test]
fn a_light_behind_a_wall_does_not_show_on_it() {
    assert_eq!(who_can_tell(stage("@...####f").dark(), stage("@...####.").dark()), NOTHING);
    let [one, other] =
        ["@...#f", "@...#."].map(|map| told(&stage(map).dark(), "knight", &[Action::Hood, Wait]));
    assert_eq!(one, other);
}
