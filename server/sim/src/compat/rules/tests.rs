use super::*;
use crate::content::level_types::{LevelType, RoomType};

fn refusal(text: &str) -> String {
    Rules::with_overrides(text).expect_err("these rules cannot work").to_string()
}

#[test]
fn no_overrides_and_the_whole_built_in_file_both_give_the_defaults() {
    assert_eq!(Rules::with_overrides(""), Ok(Rules::default()));
    assert_eq!(Rules::with_overrides(Rules::BUILT_IN), Ok(Rules::default()));
}

#[test]
fn the_built_in_file_has_the_numbers_of_classic() {
    let json = serde_json::to_value(Rules::default()).unwrap();
    assert_eq!(json, serde_json::to_value(&*MODEL).unwrap());
    let content = &Pack::classic().content;
    assert_eq!(json["monsters"].as_object().unwrap().len(), content.monsters.ids().len());
    for level in content.levels.values() {
        assert!(level.rooms.keys().chain([&RoomType::Boss]).eq(RoomType::ALL));
    }
}

#[test]
fn an_override_at_any_depth_leaves_its_neighbours_alone() {
    let mut expected = serde_json::to_value(Rules::default()).unwrap();
    expected["sight"] = 12.into();
    expected["floors"]["rooms"]["max"] = 30.into();
    expected["monsters"]["goblin"]["health"] = 77.into();
    expected["levels"]["flooded"]["rooms"]["circle"] = 99.into();
    let text = "sight = 12\nfloors.rooms = { max = 30 }\nmonsters.goblin.health = 77\n\
                [levels.flooded.rooms]\ncircle = 99";
    assert_eq!(serde_json::to_value(Rules::with_overrides(text).unwrap()).unwrap(), expected);
}

#[test]
fn a_key_that_several_rows_share_sets_them_all() {
    let rules = Rules::with_overrides("tactics.smash = 333\ntactics.back_off_rest = 11").unwrap();
    let catalog = Arc::clone(rules.pack().catalog());
    let all = || catalog.monsters.values().flat_map(|monster| &monster.rules);
    let smashes = all().filter(|rule| rule.mark.is_some() && rule.does("strike"));
    assert_eq!(smashes.map(|rule| rule.percent).collect::<Vec<_>>(), [333; 4]);
    let retreats = all().filter(|rule| rule.does("back_off"));
    assert_eq!(retreats.map(|rule| rule.rest).collect::<Vec<_>>(), [11; 3]);
}

#[test]
fn a_byte_order_mark_crlf_no_break_spaces_and_letter_case_change_nothing() {
    let plain = Rules::with_overrides("sight = 5\n[monsters.goblin]\nhealth = 9\n").unwrap();
    let windows = "\u{feff}Sight = 5\r\n[MONSTERS.Goblin]\r\nHealth\u{a0}= 9\r\n";
    assert_eq!(Rules::with_overrides(windows), Ok(plain));
    assert!(refusal("\u{feff}# Ours\r\n\r\nsight = 0\r\n").starts_with("line 3: "));
}

#[test]
fn a_misspelt_or_misplaced_key_is_refused_with_advice() {
    assert_eq!(
        refusal("\n[monsters.goblin]\nhelath = 3"),
        "line 3: there is no key `helath` in [monsters.goblin]: did you mean `health`?"
    );
    assert_eq!(
        refusal("[levels.Flodded]"),
        "line 1: there is no key `Flodded` in [levels]: did you mean `flooded`?"
    );
    assert_eq!(
        refusal("[floors]\nsight = 3"),
        "line 2: there is no key `sight` in [floors]: it belongs at the top of the file"
    );
    assert_eq!(
        refusal("floors.rooms.usual = 3"),
        "line 1: there is no key `usual` in [floors.rooms]: the keys there are max, min"
    );
}

#[test]
fn a_key_set_twice_in_different_letter_case_is_refused() {
    assert_eq!(refusal("sight = 3\nSIGHT = 4"), "line 2: `sight` is also set on line 1");
}

#[test]
fn a_value_of_the_wrong_kind_is_refused_with_an_example() {
    for value in ["\"wide\"", "80.5", "[80]", "{ max = 80 }", "99999999999999999999"] {
        let expected = "line 2: `floors.width` takes a whole number, such as 100";
        assert_eq!(refusal(&format!("[floors]\nwidth = {value}")), expected);
    }
    assert_eq!(
        refusal("floors.rooms = 12"),
        "line 1: `floors.rooms` takes a table, with any of the keys max, min"
    );
    assert!(refusal("levels.found.weight = [1, \"2\"]").contains("takes a list, such as [6, 6,"));
    assert!(refusal("\n\nsight 8").starts_with("line 3: this is not TOML: "));
}

#[test]
fn a_number_out_of_range_is_refused_at_its_own_line() {
    assert_eq!(
        refusal("[floors]\nwidth = 5000000000\nheight = 90"),
        "line 2: `floors.width`: 5000000000 is not from 40 to 200"
    );
    assert_eq!(
        refusal("\n[levels.found]\nweight = [1, 1, -1, 1, 1, 1]\nloops = 1"),
        "line 3: `levels.found.weight`: -1 is not from 0 to 1000"
    );
    assert_eq!(
        refusal("levels.found.weight = [1, 2]"),
        "line 1: `levels.found.weight`: there are 6 floors, and this lists 2 numbers"
    );
}

#[test]
fn weights_that_are_all_zero_are_refused() {
    let zero_on_floor_two = |section: &str, names: Vec<&str>| -> String {
        let weight = |name| if name == "overworld" { 0 } else { 1 };
        let line =
            |name| format!("{section}.{name}.weight = [1, 0, {0}, {0}, {0}, {0}]\n", weight(name));
        names.into_iter().map(line).collect()
    };
    let levels = LevelType::ALL.iter().map(|kind| kind.name()).collect();
    assert_eq!(
        refusal(&zero_on_floor_two("levels", levels)),
        "line 6: every level type has a weight of zero on floor 2"
    );
    let on_land = Pack::classic().content.monsters.ids().to_vec();
    let on_land = on_land.into_iter().map(|kind| kind.name()).filter(|&name| name != "eel");
    assert!(
        refusal(&zero_on_floor_two("monsters", on_land.collect()))
            .ends_with(": every monster that lives on land has a weight of zero on floor 2")
    );
    assert_eq!(
        refusal("[levels.found.rooms]\nnormal = 0\nnatural = 0\ncollapsed = 0"),
        "line 4: the weights in `levels.found.rooms` are all zero"
    );
}

#[test]
fn sizes_that_cannot_work_are_refused() {
    assert_eq!(
        refusal("sight = 9\nfloors.room_width.min = 20\nhero.health = 5"),
        "line 2: `floors.room_width` has a min of 20, above its max of 13"
    );
    assert_eq!(
        refusal("[floors]\nwidth = 60\nheight = 60"),
        "line 3: a floor of 60 by 60 has space for about 5 rooms of these sizes, and \
         `floors.rooms.min` is 13"
    );
    assert_eq!(
        refusal("[floors]\nheight = 40\nboss_height.max = 41"),
        "line 3: a floor of 100 by 40 is too small for rooms of these sizes"
    );
}

#[test]
fn the_overworld_cannot_be_put_underground() {
    let refusal = refusal("levels.overworld.weight = [6, 6, 1, 0, 0, 0]");
    assert!(refusal.starts_with("line 1: `levels.overworld.weight`: floor 3 is underground"));
}

#[test]
fn rules_come_back_from_json_unchanged() {
    let rules = Rules::with_overrides("levels.found.gap.max = 9").unwrap();
    let json = serde_json::to_string(&rules).unwrap();
    assert_eq!(serde_json::from_str::<Rules>(&json).unwrap(), rules);
}
