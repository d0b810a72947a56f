//! Lines of client messages go through the server's own parsing and cleaning, and into a dungeon.
#![no_main]

// Included by path, since the server keeps them private and would bring all its dependencies.
#[path = "../../../../server/src/net/parse.rs"]
mod parse;
#[path = "../../../../server/src/net/text.rs"]
mod text;

use std::sync::LazyLock;

use deepwarren_fuzz::{RULES, mutate_json, perform};
use deepwarren_protocol::limits::{CHAT_CHARS, NAME_CHARS, is_unprintable};
use deepwarren_protocol::{ClientMessage, ErrorReply, Practice, name_key};
use deepwarren_sim::{Dungeon, Input};
use libfuzzer_sys::{fuzz_mutator, fuzz_target};

static ARENA: LazyLock<Dungeon> = LazyLock::new(|| {
    let request = serde_json::from_str(include_str!("../../seeds/maps/arena.json"));
    entered(&request.expect("it is a request")).expect("it is a good one")
});

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    mutate_json(data, size, max_size, seed)
});

fuzz_target!(|data: &[u8]| {
    let mut dungeon = ARENA.clone();
    for line in String::from_utf8_lossy(data).lines() {
        if let Err(error) = on_message(line, &mut dungeon) {
            assert_printable(&error.message, 400);
        }
    }
});

fn on_message(line: &str, dungeon: &mut Dungeon) -> Result<(), ErrorReply> {
    match parse::parse(line)? {
        ClientMessage::Hello(hello) => check_name(&hello.name.unwrap_or_default())?,
        ClientMessage::Join(join) => check_name(&join.dungeon.unwrap_or_default())?,
        ClientMessage::Chat(say) => {
            assert_printable(&text::clean_line(&say.text, CHAT_CHARS)?, CHAT_CHARS);
        }
        // Generated floors are slow, and the `maps` target has them.
        ClientMessage::Practice(request) if request.map.is_some() => *dungeon = entered(&request)?,
        ClientMessage::Act(act) => {
            let hero = dungeon.hero_named("Ada").expect("she has joined");
            perform(dungeon, hero, act.action);
        }
        _ => {}
    }
    Ok(())
}

fn entered(request: &Practice) -> Result<Dungeon, ErrorReply> {
    let made = Dungeon::new("fuzz", "seed", RULES.clone(), request);
    let mut dungeon = made.map_err(|cause| parse::bad_message(&cause.to_string()))?;
    let joined = dungeon.apply(Input::Join("Ada".to_owned()));
    joined.map(|_| dungeon).map_err(|cause| parse::bad_message(&cause.to_string()))
}

fn check_name(given: &str) -> Result<(), ErrorReply> {
    let name = text::clean_name(given, "hero")?;
    assert_printable(&name, NAME_CHARS);
    assert_eq!(text::clean_name(&name, "hero").as_ref(), Ok(&name));
    // A client files its token under the name as typed.
    assert_eq!(name_key(&name), name_key(given));
    Ok(())
}

fn assert_printable(text: &str, most_chars: usize) {
    assert!(!text.contains(is_unprintable) && text.chars().count() <= most_chars, "{text:?}");
}
