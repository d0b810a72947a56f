//! Runs, servers, settings and packs, through the menus.

use deepwarren_sdk::protocol::{Action, Pos, Welcome};

use super::rig::*;

/// Tests run in the crate's folder.
const RATS: &str = "../docs/examples/rats";

#[test]
fn a_solo_run_continues_after_quitting_and_a_new_one_does_not_lose_it() {
    let home = tempdir().unwrap();
    let mut app = start(&home, "");
    assert_eq!(app.row("Continue"), None);
    app.click(&["Play solo"]);
    app.pass_a_round();
    let first = (app.caption(), app.round());
    app.give(Command::Back);
    app.click(&["Save and leave", "Play solo"]);
    app.until_game(|_| true);
    drop(app);

    let mut app = start(&home, "");
    app.click(&["Other runs", &app.history.value.runs[1].dungeon.clone()]);
    app.until_game(|_| true);
    assert_eq!((app.caption(), app.round()), first);
}

#[test]
fn a_run_that_is_given_up_ends_for_the_companions_too_and_is_replayed_but_not_continued() {
    let home = tempdir().unwrap();
    let mut app = start(&home, "--dungeon den --companions 1");
    app.until_game(|game| game.party().len() == 1);
    app.give(Command::Menu);
    app.click(&["Give up", "Give up"]);
    app.until_game(|game| game.ended().is_some());
    app.give(Command::Replay);
    // There is no replay until the run is over for everyone, and has been checked.
    let began = Instant::now();
    loop {
        app.until(|app| app.play.as_ref().is_some_and(|it| it.failure.is_some() || it.is_live()));
        if app.play.as_ref().unwrap().failure.is_none() {
            break;
        }
        assert!(began.elapsed() < PATIENCE);
        std::thread::sleep(Duration::from_millis(200));
        app.give(Command::Restart);
    }
    assert!(app.play.as_ref().unwrap().playback.is_some());
    drop(app);
    assert_eq!(start(&home, "").row("Continue"), None);
}

#[test]
fn a_second_window_follows_the_server_to_a_new_port() {
    let home = tempdir().unwrap();
    let mut first = start(&home, "--dungeon den");
    let mut second = start(&home, "--dungeon lair --name Bo");
    second.pass_a_round();
    first.give(Command::Leave);
    first.click(&["Host", "Start"]);
    second.until(|app| app.play.is_none());
    second.until_game(|game| game.view().unwrap().round == 1);
}

#[test]
fn a_servers_password_is_asked_for_and_a_run_that_ended_there_is_replayed() {
    let (home, runtime) = (tempdir().unwrap(), tokio::runtime::Runtime::new().unwrap());
    let rules = home.path().join("rules.toml");
    std::fs::write(&rules, "[hero]\nhealth = 1\ndodge = 0\n").unwrap();
    let mut settings = deepwarren_server::Settings::default();
    settings.listen = "127.0.0.1:0".parse().unwrap();
    (settings.password, settings.rules) = (Some("sesame".into()), Some(rules));
    let server = runtime.block_on(deepwarren_server::start(settings)).unwrap();

    let mut app = start(&home, &format!("--server {} --dungeon den", server.url()));
    app.answer(Field::Password, "sesame");
    app.until_game(|_| true);
    while app.play.as_ref().unwrap().game.ended().is_none() {
        let (round, play) = (app.round(), app.play.as_mut().unwrap());
        // It walks up to each enemy, and never strikes.
        play.act_if_idle(|game| {
            let is_beside =
                |at: Pos| game.view().unwrap().enemies().any(|it| it.pos().steps_to(at) == 1);
            let dir = game
                .path_to(is_beside)
                .or_else(|| game.explore())
                .and_then(|path| path.first_step());
            Some(dir.map_or(Action::Wait, |dir| Action::Move { dir }))
        });
        app.until_game(|game| game.view().unwrap().round > round || game.ended().is_some());
    }
    let last = app.round();
    app.give(Command::Leave);
    app.click(&["Watch", "Connect"]);
    let is_kept = Value::Note("replay, floor 1".into());
    app.until(|app| app.menu().unwrap().rows[0].value == is_kept);
    app.give(Command::Confirm);
    app.until_game(|_| true);
    let tape = |app: &App| app.play.as_ref().unwrap().playback.as_ref().unwrap().progress().1;
    while app.play.as_ref().unwrap().game.ended().is_none() {
        let arrived = tape(&app);
        app.give(Command::Seek(100));
        app.until(|app| tape(app) > arrived || app.play.as_ref().unwrap().game.ended().is_some());
    }
    assert_eq!(app.round(), last);
    app.give(Command::Seek(0));
    assert_eq!(app.round(), 0);
}

#[test]
fn a_second_window_joins_the_first_as_another_hero_and_plays_on_when_that_closes() {
    let home = tempdir().unwrap();
    let mut first = start(&home, "--dungeon den");
    first.until_game(|_| true);
    let mut second = start(&home, "");
    second.click(&["Join", "This computer", "Join den"]);
    second.until_game(|_| true);
    first.until_game(|game| game.party().iter().any(|hero| hero.name == "Ada 2"));
    drop(first);
    let has_said = |app: &App| {
        app.play.as_ref().unwrap().log.lines().filter(|it| it.text.starts_with("Floor 1")).count()
            == 2
    };
    second.until(has_said);
    second.pass_a_round();
}

#[test]
fn a_friend_joins_a_host_and_its_companion_at_the_address_shown_and_remembers_it() {
    let homes = [(); 2].map(|()| tempdir().unwrap());
    let [mut host, mut friend] = homes.each_ref().map(|home| start(home, ""));
    host.click(&["Host", "Bot companions", "Start"]);
    host.until_game(|game| game.party().len() == 1);
    let address = host.play.as_ref().unwrap().invitation.clone().unwrap();

    friend.click(&["Join"]);
    friend.give(Command::Type("not an address".into()));
    friend.give(Command::Confirm);
    assert!(friend.menu().unwrap().note.1.contains("is not a server address"));
    friend.click(&["Address"]);
    friend.fill_in(&format!("http://{address}/"));
    friend.until(|app| app.menu().unwrap().page == Page::Lobby(BrowseMode::Join));
    assert_eq!(friend.menu().unwrap().rows[0].value, Value::Note("Ada and Bram-bot".into()));
    friend.give(Command::Confirm);
    friend.answer(Field::Name, "Bo");
    friend.until_game(|_| true);
    host.until_game(|game| game.party().len() == 2);
    assert_eq!(host.play.as_ref().unwrap().invitation, None);

    drop(friend);
    let mut friend = start(&homes[1], "");
    friend.click(&["Join", &address]);
    friend.until(|app| app.menu().unwrap().page == Page::Lobby(BrowseMode::Join));
}

#[test]
fn a_private_dungeon_asks_for_its_key_until_it_is_right() {
    let home = tempdir().unwrap();
    let mut first = start(&home, "--dungeon den --key sesame");
    first.until_game(|_| true);
    let mut second = start(&home, "--watch den --name Bo");
    second.answer(Field::Key, "barley");
    second.until(|app| app.status.as_ref().is_some_and(|(tone, _)| *tone == Tone::Bad));
    second.answer(Field::Key, "sesame");
    second.until_game(|_| true);
    first.pass_a_round();
    second.until_game(|game| game.view().unwrap().round == 1);
}

#[test]
fn settings_a_rebound_key_and_a_dropped_palette_last_until_the_next_start() {
    let home = tempdir().unwrap();
    let file = home.path().join("dusk.hex");
    std::fs::write(&file, "000000\nffffff\n").unwrap();
    let mut app = start(&home, "");
    app.take_file(&file);
    app.click(&["Settings", "Outline thickness", "Reduced motion", "Keys", "Explore", "Explore"]);
    app.tap(KeyCode::Digit0);

    let mut app = start(&home, "--seed 1");
    let settings = &app.settings.value;
    assert_eq!((settings.outline_thickness, settings.reduced_motion), (2, true));
    assert!(app.caption().ends_with("dusk"));
    assert_eq!(
        [KeyCode::KeyO, KeyCode::Digit0].map(|key| app.tap(key)),
        [None, Some(Command::Explore)]
    );
}

#[test]
fn any_key_stops_a_journey_and_does_nothing_else() {
    let home = tempdir().unwrap();
    let mut app = start(&home, "--seed 1");
    app.until_game(|_| true);
    app.tap(KeyCode::KeyO);
    assert!(app.play.as_ref().unwrap().route().is_some());
    assert_eq!(app.tap(KeyCode::Digit2), None);
    assert!(app.play.as_ref().unwrap().route().is_none());
}

#[test]
fn a_tip_shows_until_it_is_followed_and_not_in_the_next_run() {
    let home = tempdir().unwrap();
    let tip = |app: &App| app.play.as_ref().unwrap().tip.map(|tip| tip.id);
    let mut app = start(&home, "--seed 1");
    app.until_game(|_| true);
    assert_eq!(tip(&app), Some("move"));
    (0..4).for_each(|_| app.pass_a_round());
    drop(app);
    let mut app = start(&home, "--seed 1");
    app.until_game(|_| true);
    assert_eq!(tip(&app), Some("explore"));
}

#[test]
fn a_pack_at_a_path_is_played_solo_and_its_run_continues_without_the_flag() {
    let home = tempdir().unwrap();
    assert_eq!(start(&home, &format!("--pack {RATS}/pack.toml --seed 1")).pack(), "rats");
    let mut app = start(&home, &format!("--pack {RATS}"));
    app.click(&["Play solo"]);
    assert_eq!(app.pack(), "rats");
    drop(app);
    let mut app = start(&home, "");
    app.click(&["Continue"]);
    assert_eq!(app.pack(), "rats");
}

#[test]
fn where_several_packs_are_offered_the_menus_choose_one_and_name_each_dungeons() {
    let home = tempdir().unwrap();
    let mut first = start(&home, &format!("--pack {RATS} --dungeon den"));
    first.until_game(|_| true);
    let mut second = start_plain(&home, "--name Bo --class knight").unwrap();
    second.click(&["Play solo", "rats"]);
    assert_eq!(second.pack(), "rats");
    for turns in [0, 1] {
        second.give(Command::Leave);
        second.click(&["Join", "This computer"]);
        second.until(|app| app.row("Join den (rats)").is_some());
        (0..turns).for_each(|_| second.click(&["Content pack"]));
        let wanted = second.lobby.packs[turns].clone();
        second.click(&["Dungeon name"]);
        second.fill_in(&format!("lair{turns}"));
        assert_eq!(second.pack(), wanted);
    }
    assert_eq!(start(&home, "--watch den --name Cy").pack(), "rats");
}

#[test]
fn a_pack_that_cannot_be_played_is_refused_with_the_cause() {
    let home = tempdir().unwrap();
    let bad = home.path().join("bad.toml");
    std::fs::write(&bad, "name = 'bad'\nextends = 'classic'\nsight = 'far'\n").unwrap();
    for (flags, cause) in [
        ("--pack rats --seed 1", "no pack named rats; it offers warren and classic"),
        (&format!("--pack {}", bad.display()), "line 3"),
        ("--pack no/such/folder", "no/such/folder"),
        (&format!("--pack {RATS} --server 127.0.0.1:1"), "is a path"),
    ] {
        let error = format!("{:#}", try_start(&home, flags).err().unwrap());
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_server_from_before_packs_plays_only_classic() {
    let home = tempdir().unwrap();
    let welcome = Welcome::new(String::new(), String::new(), Vec::new(), Default::default());
    assert_eq!(start_plain(&home, "").unwrap().pack_on(&welcome).unwrap(), None);
    assert_eq!(start(&home, "--pack classic").pack_on(&welcome).unwrap(), None);
    let error = start(&home, "--pack rats").pack_on(&welcome).unwrap_err().to_string();
    assert!(error.contains("before there were packs"), "{error}");
}
