use super::*;

const HEAD: &str = "name = \"rats\"\nextends = \"classic\"\n";

struct OneSprite;

impl PackArt for OneSprite {
    fn sprite(&self, path: &str) -> Result<String, String> {
        if path == "rat.png" { Ok("cmF0".to_owned()) } else { Err("it is not there".to_owned()) }
    }

    fn check_look(&self, _: &str, look: &str) -> Result<(), String> {
        if look == "eel" { Ok(()) } else { Err("there is no such drawing".to_owned()) }
    }
}

fn read(rows: &str) -> Result<Pack, PackError> {
    Pack::read(&[HEAD, rows].concat(), &[Pack::classic()], &OneSprite)
}

/// If this fails, dungeons of classic that are stored no longer share the built-in pack.
#[test]
fn classic_is_frozen() {
    assert_eq!(Pack::classic().hash(), "3f466bcb890e10479fdb75ad645ca241");
}

/// To change the Warren, add a pack that extends it, as `docs/packs.md` says.
#[test]
fn the_warren_is_frozen() {
    assert_eq!(Pack::warren().hash(), "b2194e4d7aae15aca40e370d0de1cb1c");
}

#[test]
fn the_smallest_pack_adds_a_monster_that_is_named_for_itself_and_looks_like_its_model() {
    let pack = read("[monsters.giant_rat]\nlike = \"king\"\nhealth = 3").unwrap();
    let (rat, king) = (&pack.catalog().monsters["giant_rat"], &pack.catalog().monsters["king"]);
    assert_eq!((rat.counted(1), rat.counted(2)), ("a giant rat".into(), "2 giant rats".into()));
    assert_eq!((rat.index, rat.health, rat.look.as_str()), (10, 3, "king"));
    assert_eq!((rat.stats, &rat.about, &rat.rules), (king.stats, &king.about, &king.rules));
    assert_eq!((pack.name(), king.health), ("rats", 32));
}

#[test]
fn a_sprite_is_inherited_until_a_row_names_a_look() {
    let rows = "[monsters]\nrat = { like = 'goblin', sprite = 'rat.png' }\n\
                mouse.like = 'rat'\nworm = { like = 'rat', look = 'eel' }";
    let pack = read(rows).unwrap();
    let art = |id: &str| {
        let entry = &pack.catalog().monsters[id];
        (entry.sprite.as_deref(), entry.look.as_str())
    };
    assert_eq!([art("mouse"), art("worm")], [(Some("cmF0"), "goblin"), (None, "eel")]);
}

#[test]
fn new_rules_go_first_and_an_inherited_one_can_be_changed_or_removed() {
    let rows = "[monsters.archer.rules]\nshoot.if.within = 3\nback_off.remove = true\n\
                shout = { do = [{ noise.steps = 9 }], times = 1 }";
    let pack = read(rows).unwrap();
    let rules = &pack.catalog().monsters["archer"].rules;
    assert!(rules.iter().map(|rule| &rule.id).eq(["shout", "shoot", "strike", "close"]));
    assert_eq!((rules[1].beyond, rules[1].within), (1, Some(3)));
}

#[test]
fn a_row_can_be_removed_and_still_be_the_model_of_another() {
    let pack = read("[monsters.eel]\nremove = true\n[monsters.pike]\nlike = 'eel'").unwrap();
    let monsters = &pack.catalog().monsters;
    assert!(!monsters.contains_key("eel") && monsters["pike"].swims);
}

#[test]
fn a_pack_can_extend_one_that_extends_another_and_is_stored_whole() {
    let rats = Arc::new(read("monsters.rat = { like = 'goblin', sprite = 'rat.png' }").unwrap());
    let text = "name = 'plague'\nextends = 'rats'\nmonsters.rat.health = 9";
    let plague = Pack::read(text, &[Pack::classic(), Arc::clone(&rats)], &NoArt).unwrap();
    let stored = Pack::from_stored(plague.stored()).unwrap();
    assert_eq!(stored.catalog(), plague.catalog());
    let rat = &stored.catalog().monsters["rat"];
    assert_eq!((rat.health, rat.sprite.as_deref()), (9, Some("cmF0")));
    assert_ne!(plague.hash(), rats.hash());
}

#[test]
fn comments_line_ends_and_letter_case_do_not_make_another_pack() {
    let plain = read("[monsters.rat]\nlike = \"goblin\"\nhealth = 3\n").unwrap();
    let typed = "\u{feff}Name = 'rats' # ours\r\nEXTENDS = 'Classic'\r\n[Monsters.Rat]\r\n\
                 Like\u{a0}= 'Goblin'\r\nHealth = 3\r\n";
    assert_eq!(Pack::read(typed, &[Pack::classic()], &NoArt), Ok(plain));
}

#[test]
fn a_pack_that_forgets_to_extend_another_is_told_so() {
    let text = "name = 'rats'\nmonsters.rat.like = 'goblin'";
    let refusal = Pack::read(text, &[Pack::classic()], &NoArt).unwrap_err();
    assert!(refusal.cause.ends_with("the pack `extends` none that has it"), "{refusal}");
}

#[test]
fn a_bad_pack_is_refused_with_its_line_and_cause() {
    let rule = |keys: &str| format!("[monsters.goblin.rules.x]\n{keys}");
    let rat = |keys: &str| format!("[monsters.rat]\nlike = 'goblin'\n{keys}");
    let many: String = (0..250).map(|n| format!("monsters.m{n}.like = 'eel'\n")).collect();
    let wordy = format!("about = '{}'", "𝄞".repeat(300));
    let wordy: String = (0..200).map(|n| format!("statuses.s{n} = {{ {wordy} }}\n")).collect();
    let cases = [
        (
            rat("helath = 3"),
            5,
            "there is no key `helath` in [monsters.rat]: did you mean `health`?",
        ),
        (rat("spirte = 'a.png'"), 5, "did you mean `sprite`?"),
        (rat("health = 0"), 5, "`monsters.rat.health`: 0 is not from 1 to 1000"),
        (rat("health = 'lots'"), 5, "invalid type: string \"lots\", expected a whole number"),
        (rat("health = 3\nHEALTH = 4"), 6, "`monsters.rat.health` is also set on line 5"),
        (rat("health 3"), 5, "this is not TOML"),
        (rat("name = \"\\u001b[2J\""), 5, "one line of plain text, and holds U+001B"),
        (rat(&format!("name = '{}'", "x".repeat(41))), 5, "41 characters, and the limit is 40"),
        (rat("sprite = 'bat.png'"), 5, "cannot use \"bat.png\": it is not there"),
        (rat("look = 'dragon'"), 5, "`monsters.rat.look`: there is no such drawing"),
        ("[monsters.rat]\nlike = 'gobbo'".into(), 4, "there is no `gobbo` in [monsters] above"),
        ("[monsters.rat]\nhealth = 3".into(), 3, "`attack` is needed in [monsters.rat], unless"),
        ("[monsters.\"<b>\"]\nlike = 'eel'".into(), 3, "`<b>` is no id"),
        ("[monsters.hero]\nlike = 'eel'".into(), 4, "cannot be a monster"),
        ("[monster.rat]".into(), 3, "at the top of the file: did you mean `monsters`?"),
        ("\nmonsters.rat.remove = true".into(), 4, "none of that id to remove"),
        ("\nmonsters.chief.remove = true".into(), 4, "is removed, but `tribe.leaders.0` still"),
        ("\nmonsters.king.rules.fall.remove = true".into(), 4, "nobody could win"),
        ("\nmonsters.chief.swims = true".into(), 4, "cannot keep to the water"),
        ("\nitems.knife.about = '{powr}'".into(), 4, "has {powr}, which is not one of power"),
        ("\nitems.axe.usage = 'eat'".into(), 4, "must be wield, wear"),
        ("\nitems.x.usage = 'throw'".into(), 4, "`items.x.range` is needed"),
        (
            "\nitems.axe.rules.x.do = [{ mend = 1 }]".into(),
            4,
            "a weapon's rule cannot be `on` turn",
        ),
        ("\nfloors.width = 40".into(), 4, "has space for about 5 rooms"),
        (
            rule("do = [\n{ mend = 1 },\n{ strke = {} }]"),
            6,
            "cannot be `strke`: did you mean `strike`?",
        ),
        (
            rule("do = [{ spawn = [['gobiln']] }]"),
            4,
            "no `gobiln` in [monsters]: did you mean `goblin`?",
        ),
        (rule("do = ['strike']"), 4, "needs its details: write it as a table"),
        (rule("do = [{ spawn = [] }]"), 4, "it must list 1 to 8, and lists 0"),
        (rule("shape.burst = 9"), 4, "9 is not from 0 to 8"),
        (rule("on = 'die'\nmark = 'smash'"), 5, "only a monster's `turn` can make a mark"),
        (rule("rests_with = 'y'"), 4, "must name another rule"),
        (many, 249, "[monsters] can have 256 rows"),
        (wordy, 202, "and the limit is 160"),
    ];
    for (rows, line, cause) in cases {
        let refusal = read(&rows).expect_err(cause);
        assert!(refusal.line == line && refusal.cause.contains(cause), "{refusal}, not {cause}");
    }
}

#[test]
fn a_pack_needs_a_name_and_a_base_that_is_there() {
    let refusal = |text| Pack::read(text, &[Pack::classic()], &NoArt).unwrap_err().to_string();
    assert!(refusal("extends = 'classic'").contains("`name`: a pack needs one"));
    assert!(refusal("name = 'a'\nextends = 'a'").starts_with("line 2: `extends`: it must name"));
    assert!(refusal("name = 'a'").contains("unless the pack `extends` another"));
}

#[test]
fn each_rung_is_a_pack_of_its_own_that_keeps_the_changes_below_it() {
    let rows = "[rungs.frail]\nchange.hero.health = 80\n[rungs.fat_goblins]\nchange.monsters.goblin.health = 9";
    let pack = read(rows).unwrap();
    let numbers = |pack: &Pack| {
        (pack.catalog().classes["hero"].health, pack.catalog().monsters["goblin"].health)
    };
    let [first, second] = ["rats-1", "RATS-2"].map(|name| pack.rung(name).unwrap());
    assert_eq!([&pack, &*first, &*second].map(numbers), [(100, 5), (80, 5), (80, 9)]);
    let stored = Pack::from_stored(second.stored()).unwrap();
    let catalog = stored.catalog();
    assert_eq!((stored.hash(), catalog.base(), catalog.rung()), (second.hash(), "rats", 2));
    assert_eq!(catalog.rungs[1].name, "fat goblins");
    assert!(pack.rung("rats-3").is_none() && stored.rung("rats-1").is_none());
}

#[test]
fn the_warren_has_six_rungs_which_a_pack_that_extends_it_does_not_inherit() {
    let warren = Pack::warren();
    assert_eq!(warren.make_rungs().unwrap().len(), 6);
    let extended = Pack::read("name = 'mine'\nextends = 'warren'", &[warren], &OneSprite).unwrap();
    assert_eq!(extended.catalog().rungs, []);
}

#[test]
fn a_bad_rung_or_sound_is_refused_with_its_line() {
    for (rows, cause) in [
        ("[rungs.a]\nchange.hero.helth = 3", "line 4: there is no key `helth`"),
        (
            "[rungs.a]\nchange.name = 'other'",
            "line 4: `rungs.a.change.name`: a rung cannot change it",
        ),
        ("[rungs.a]\nabout = 'Nothing.'", "line 3: `change` is needed"),
        ("[rungs.a]\nchange.floors.rooms = { min = 9, max = 3 }", "line 4"),
        ("\nrung_of = 'warren'", "line 4: `rung_of`: only the game sets it"),
        ("[sounds]\nhti = []", "`hti` is none of the game's sounds"),
        (
            "[monsters.goblin]\nsound = [{ hz = 99, ms = 99, volume = 101 }]",
            "line 4: `monsters.goblin.sound",
        ),
        ("[sounds]\nhit = [{ hertz = 99 }]", "a layer has no `hertz`"),
        ("[sounds]\nhit = [{ wave = 'sin', hz = 99, ms = 99, volume = 9 }]", "`wave` must be sine"),
        (
            "[sounds]\nhit = [{ hz = 99, ms = 99, volume = 9, notes = 'C D', beat = 99 }]",
            "`notes` holds numbers",
        ),
    ] {
        let error = read(rows).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_row_that_is_like_another_has_its_sound() {
    let rows = "[monsters]\nrat = { like = 'goblin', sound = [{ Wave = 'SAW', hz = 900, ms = 60, volume = 30 }] }\nmouse.like = 'rat'";
    assert_eq!(read(rows).unwrap().catalog().monsters["mouse"].sound[0].hz, 900);
}
