//! The `map` and `rules` commands, run as a host would run them.

use std::io::{BufRead, BufReader};
use std::process::{Command, Output, Stdio};

use serde_json::Value;
use tempfile::NamedTempFile;

fn server(args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_deepwarren-server"));
    command.args(args.split_whitespace());
    command
}

fn run(args: &str) -> Output {
    server(args).output().unwrap()
}

fn with_rules(args: &str, rules: &[u8]) -> Output {
    let file = NamedTempFile::with_suffix("-ours.toml").unwrap();
    std::fs::write(&file, rules).unwrap();
    server(args).arg("--rules").arg(file.path()).output().unwrap()
}

/// What a run printed. It must have said nothing else, not even a progress bar.
fn printed(output: Output) -> Vec<u8> {
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    assert!(output.status.success());
    output.stdout
}

fn text(output: Output) -> String {
    String::from_utf8(printed(output)).unwrap()
}

fn floors(output: Output) -> Vec<Value> {
    text(output).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn assert_refused(output: Output, cause: &str) {
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(!output.status.success() && output.stdout.is_empty() && said.contains(cause), "{said}");
}

fn glyph_at(rows: &[&str], place: &Value) -> char {
    let [x, y] = ["x", "y"].map(|axis| place[axis].as_u64().unwrap() as usize);
    rows[y].chars().nth(x).unwrap()
}

#[test]
fn json_and_text_describe_the_same_floor() {
    let floor = &floors(run("map --seed friday --depth 2 --level FOUND --format json"))[0];
    let rows: Vec<_> = floor["rows"].as_array().unwrap().iter().flat_map(Value::as_str).collect();
    assert_eq!((rows.len(), rows[0].len()), (100, 100));
    assert_eq!(
        floor["legend"][glyph_at(&rows, &floor["stairs"]).to_string()]["name"],
        "stairs down"
    );
    assert_eq!(floor["rooms"].as_array().unwrap().last().unwrap()["kind"], "boss");

    let text = text(run("map --seed friday --depth 2 --level found"));
    let lines: Vec<_> = text.lines().collect();
    assert_eq!(lines[0], "found, floor 2, seed friday");
    assert_eq!(glyph_at(&lines[1..], &floor["start"]), '@');
    let monster = &floor["monsters"][0];
    assert!(monster["kind"].as_str().unwrap().starts_with(glyph_at(&lines[1..], monster)));
}

#[test]
fn the_last_floor_has_no_stairs() {
    assert_eq!(floors(run("map --seed 1 --depth 6 --format json"))[0].get("stairs"), None);
}

#[test]
fn each_seed_of_a_series_gives_the_floor_that_it_gives_alone() {
    for (first, third) in [("-1", "1"), ("007", "9"), ("cave", "cave-3")] {
        let series = floors(run(&format!("map --format json --count 3 --seed {first}")));
        assert_eq!(series[0]["seed"], first);
        assert_eq!(series[2..], floors(run(&format!("map --format json --seed {third}"))));
    }
}

#[test]
fn a_png_is_chosen_by_its_ending_and_a_contact_sheet_holds_every_seed() {
    let file = NamedTempFile::with_suffix(".PNG").unwrap();
    printed(server("map --seed 1 --tile-size 4 --out").arg(file.path()).output().unwrap());
    let one = image::load_from_memory(&std::fs::read(&file).unwrap()).unwrap();
    let sheet = printed(run("map --seed 1 --tile-size 4 --count 6 --format png"));
    let sheet = image::load_from_memory(&sheet).unwrap();
    assert!((160..=400).contains(&one.width()) && one.width().is_multiple_of(4));
    assert!(sheet.width() > 3 * one.width() && sheet.height() > 2 * one.height());
    let (width, height) = (sheet.width() / 3, sheet.height() / 2);
    for nth in 0..6 {
        let cell = sheet.crop_imm(nth % 3 * width, nth / 3 * height, width, height).into_rgb8();
        let lit = cell.pixels().filter(|pixel| pixel.0 != deepwarren_art::UNKNOWN).count();
        assert!(lit > 10_000, "floor {nth} has {lit} pixels");
    }
}

#[test]
fn bad_flags_are_refused_with_their_cause() {
    for (flags, cause) in [
        ("--level overworld --depth 3", "the overworld goes no deeper than floor 2"),
        ("--depth 7", "the depth is from 1 to 6"),
        ("--level swamp", "\"swamp\" is not one of normal, flooded"),
        ("--count 0", "--count"),
        ("--format png --count 101", "at most 100 floors"),
        ("--format png --count 9 --tile-size 16", "--tile-size of at most 8"),
        ("--format png --tile-size 3", "1, 2, 4, 8 or 16"),
        ("--tile-size 4", "only for --format png"),
        ("--out no-such-folder/map.txt", "cannot write no-such-folder/map.txt"),
        ("--rules no-such.toml", "cannot read the rules file no-such.toml"),
    ] {
        assert_refused(run(&format!("map {flags}")), cause);
    }
}

#[test]
fn a_closed_pipe_ends_a_long_run_quietly() {
    let mut command = server("map --count 1000000 --format json");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    printed(child.wait_with_output().unwrap());
}

#[test]
fn the_sweep_checks_each_level_type_that_a_depth_can_have() {
    for (depth, types) in [(1, 6), (6, 5)] {
        let report = text(run(&format!("map --check --seed 0 --count 200 --depth {depth}")));
        let counts =
            report.lines().skip(1).map(|line| line.split_whitespace().skip(1).take(2).collect());
        assert_eq!(counts.collect::<Vec<Vec<_>>>(), vec![["200", "0"]; types]);
    }
}

#[test]
fn a_rules_file_works_however_windows_saved_it() {
    let rules = "\u{feff}# Café rules\r\n[Floors]\r\nWidth = 120\r\n";
    let utf_16 = |bytes: fn(u16) -> [u8; 2]| rules.encode_utf16().flat_map(bytes).collect();
    let latin_1 = rules.chars().skip(1).map(|c| c as u8).collect();
    for file in
        [rules.as_bytes().to_vec(), utf_16(u16::to_le_bytes), utf_16(u16::to_be_bytes), latin_1]
    {
        assert_eq!(floors(with_rules("map --seed 1 --format json", &file))[0]["width"], 120);
    }
}

#[test]
fn a_bad_rules_file_is_refused_with_its_name_and_the_cause() {
    assert_refused(
        with_rules("map", b"[floors]\nwidht = 90"),
        "-ours.toml, line 2: there is no key `widht` in [floors]: did you mean `width`?",
    );
    assert_refused(with_rules("map", b"s\0i\0g\0h\0t\0"), "-ours.toml: it is not UTF-8 text");
    assert_refused(with_rules("map", &[b'\n'; 300_000]), "-ours.toml: it is larger than 256 KiB");
}

#[test]
fn the_printed_rules_are_a_rules_file_that_changes_nothing() {
    let rules = text(run("rules"));
    assert!(rules.starts_with('#') && rules.contains("[levels.overworld]"));
    assert_eq!(text(with_rules("map --seed 1", rules.as_bytes())), text(run("map --seed 1")));
}

#[test]
fn json_lists_ground_traps_and_places_only_for_a_pack_that_has_them() {
    for (pack, has_them) in [("warren", true), ("classic", false)] {
        let floor = &floors(run(&format!("map --pack {pack} --seed 2 --depth 2 --format json")))[0];
        let listed = ["grounds", "traps", "places"].map(|key| floor[key][0]["kind"].is_string());
        assert_eq!(listed, [has_them; 3], "{pack}");
    }
}
