//! One name on two computers, and the names of keys.

use deepwarren_core::Press;
use deepwarren_server::{Server, Settings};
use tokio::runtime::Runtime;

use super::rig::*;

fn serve(runtime: &Runtime) -> (Server, String) {
    let mut settings = Settings::default();
    settings.listen = "127.0.0.1:0".parse().unwrap();
    let server = runtime.block_on(deepwarren_server::start(settings)).unwrap();
    let page = server.url().replace("ws://", "http://").replace("/ws", "/play");
    (server, page)
}

#[test]
fn a_code_carries_a_name_and_its_run_to_another_computer_for_good() {
    let (runtime, homes) = (Runtime::new().unwrap(), [(); 2].map(|()| tempdir().unwrap()));
    let (server, page) = serve(&runtime);
    let mut first = start(&homes[0], &page);
    first.pass_a_round();
    first.give(Command::Menu);
    first.click(&["Name code", "Copy your code"]);
    let code = first.clipboard().paste().unwrap();
    drop(first);

    let mut second = start(&homes[1], &format!("--name Bo --server {}", server.url()));
    second.click(&["Join", "Connect", "Name code", "Code"]);
    second.fill_in(&code);
    second.click(&["Play on your own"]);
    second.until_game(|game| game.hero().is_some_and(|hero| hero.name == "Ada"));
    assert_eq!(second.round(), 1);
    drop(second);

    let mut later = start(&homes[1], "");
    later.click(&["Continue"]);
    later.until_game(|game| game.hero().is_some_and(|hero| hero.name == "Ada"));
}

/// Earlier releases wrote winit's names in the settings.
#[test]
fn every_key_that_winit_names_is_read_and_no_two_become_one() {
    let refusal = serde_json::from_str::<ggez::winit::keyboard::KeyCode>("\"?\"").unwrap_err();
    let refusal = refusal.to_string();
    let names: Vec<_> = refusal.split('`').skip(3).step_by(2).collect();
    let keys = names.iter().map(|name| Press::key_named(name).unwrap_or_else(|| panic!("{name}")));
    assert!(names.len() > 190, "{refusal}");
    assert_eq!(keys.collect::<std::collections::HashSet<_>>().len(), names.len());
}
