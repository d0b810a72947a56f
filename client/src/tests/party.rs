//! Invitations, the Party page and the local network.

use std::process::Command as Program;

use deepwarren_sdk::protocol::{Outcome, ServerMessage};

use super::rig::*;

/// Ada's solo run, opened to a friend, and its link.
fn opened(home: &TempDir, flags: &str) -> (App, String) {
    let mut ada = start(home, flags);
    ada.click(&["Play solo"]);
    ada.pass_a_round();
    ada.give(Command::Menu);
    ada.click(&["Open to a friend"]);
    ada.until(|app| app.toast.as_ref().is_some_and(|it| it.text.starts_with("Copied")));
    let link = ada.clipboard().paste().unwrap();
    (ada, link)
}

/// A player on a computer of its own, who has come by the link.
fn invited(name: &str, link: &str) -> (TempDir, App) {
    let home = tempdir().unwrap();
    let mut friend = start(&home, &format!("--name {name} {link}"));
    friend.until_game(|game| game.terms().is_some());
    (home, friend)
}

#[test]
fn a_solo_run_is_opened_to_a_friend_and_goes_on_locked_with_its_companion() {
    let home = tempdir().unwrap();
    let (mut ada, link) = opened(&home, "--companions 1");
    assert!(
        link.contains("#invite=")
            && ada.round() >= 1
            && ada.local().unwrap().addresses_for_friends().is_some()
    );
    let (_home, _bo) = invited("Bo", &link);
    ada.until_game(|game| game.party().len() == 2 && game.terms().unwrap().locked);
    assert!(ada.history.value.runs[0].hosted);
}

#[test]
fn a_link_goes_straight_in_wherever_it_is_pasted_and_its_run_is_kept_without_its_code() {
    let home = tempdir().unwrap();
    let (ada, link) = opened(&home, "");
    let code = link.rsplit('=').next().unwrap();
    let ways: [&dyn Fn(&mut App); 5] = [
        &|app| app.give(Command::Paste),
        &|app| {
            app.click(&["Join", "Connect"]);
            app.give(Command::Paste);
        },
        &|app| app.click(&["Join", "Paste and connect"]),
        &|app| {
            app.click(&["Join"]);
            app.give(Command::Paste);
        },
        &|app| {
            app.click(&["Join"]);
            app.fill_in(&link);
        },
    ];
    for (way, number) in ways.into_iter().zip(0..) {
        let home = tempdir().unwrap();
        let mut friend = start(&home, &format!("--name Friend{number}"));
        friend.clipboard().copy(&link);
        way(&mut friend);
        friend.until_game(|_| true);
        drop(friend);
        assert!(!std::fs::read_to_string(home.path().join("history.toml")).unwrap().contains(code));
        let mut friend = start(&home, "");
        friend.click(&["Continue"]);
        friend.until_game(|game| {
            game.floor().unwrap().dungeon == ada.game().floor().unwrap().dungeon
        });
    }
}

#[test]
fn other_text_pasted_on_the_title_is_refused_and_not_shown() {
    let home = tempdir().unwrap();
    let mut app = start(&home, "");
    app.clipboard().copy("my secret");
    app.give(Command::Paste);
    let (_, note) = app.menu().unwrap().note;
    assert!(note.contains("not an invitation link") && !note.contains("secret"), "{note}");
}

#[test]
fn a_stranger_sees_the_lock_and_is_asked_for_the_link() {
    let homes = [(); 2].map(|()| tempdir().unwrap());
    let (ada, link) = opened(&homes[0], "");
    let address = ada.local().unwrap().addresses_for_friends().unwrap().remove(0);
    let mut cy = start(&homes[1], &format!("--name Cy --server {address}"));
    cy.click(&["Join", "Connect"]);
    cy.until(|app| app.row("Daily dungeon").is_some());
    assert_eq!(cy.menu().unwrap().rows[0].value, Value::Note("locked · Ada".into()));
    cy.give(Command::Confirm);
    cy.until(|app| app.menu().is_some_and(|menu| menu.page == Page::Ask(Field::Key)));
    cy.clipboard().copy(&link);
    cy.click(&["Paste and try again"]);
    cy.until_game(|game| game.party().len() == 1);
}

#[test]
fn a_solo_run_that_was_saved_open_is_locked_before_the_network_is_let_in() {
    let homes = [(); 2].map(|()| tempdir().unwrap());
    start(&homes[0], "--dungeon den").pass_a_round();
    let (ada, _) = opened(&homes[0], "");
    let address = ada.local().unwrap().addresses_for_friends().unwrap().remove(0);
    let mut cy = start(&homes[1], &format!("--name Cy --server {address} --dungeon den"));
    cy.until(|app| app.menu().is_some_and(|menu| menu.page == Page::Ask(Field::Key)));
    drop((ada, cy));
    start(&homes[0], "--dungeon den").until_game(|game| game.view().unwrap().round == 1);
}

#[test]
fn the_leader_alone_sets_the_terms_and_removes_a_hero_after_confirming() {
    let home = tempdir().unwrap();
    let (mut ada, link) = opened(&home, "");
    let (_home, mut bo) = invited("Bo", &link);
    bo.tap(KeyCode::F5);
    bo.click(&["Dungeon", "Round deadline", "Ada"]);
    assert_eq!(bo.labels(), ["Follow Ada", "Mute Ada", "Back"]);

    ada.give(Command::Menu);
    ada.click(&["Party", "Round deadline"]);
    bo.until(|app| app.has_logged("now waits 15 seconds"));
    ada.click(&["Bo", "Remove Bo", "Keep them", "Remove Bo"]);
    assert_eq!(ada.game().party().len(), 1);
    ada.click(&["Remove Bo"]);
    bo.until_game(|game| game.ended().is_some_and(|it| it.outcome == Outcome::Abandoned));
    assert!(bo.play.as_ref().unwrap().news.removal.is_some() && bo.history.value.runs.is_empty());
    ada.until(|app| app.invitation().unwrap().to_string() != link);
    ada.click(&["Dungeon"]);
    ada.until(|app| app.has_logged("open to anyone"));
}

#[test]
fn a_removed_companion_stays_out_after_continuing_until_it_is_added_again() {
    let home = tempdir().unwrap();
    let mut ada = start(&home, "--companions 2");
    ada.click(&["Play solo"]);
    ada.until_game(|game| game.party().len() == 2);
    ada.give(Command::Party);
    ada.click(&["Bram-bot", "Remove", "Remove"]);
    ada.until_game(|game| game.party().len() == 1);
    ada.give(Command::Leave);
    ada.click(&["Continue"]);
    ada.pass_a_round();
    assert_eq!(ada.plan.companion_names(), ["Wren-bot"]);
    ada.give(Command::Menu);
    ada.click(&["Add a companion"]);
    ada.until_game(|game| game.party().iter().any(|hero| hero.name == "Bram-bot"));
}

#[test]
fn a_mute_lasts_through_a_restart_until_it_is_lifted() {
    let home = tempdir().unwrap();
    let (mut ada, link) = opened(&home, "");
    let (bos_home, mut bo) = invited("Bo", &link);
    bo.give(Command::Party);
    bo.click(&["Ada", "Mute Ada"]);
    drop(bo);
    let mut bo = start(&bos_home, "");
    bo.click(&["Continue"]);
    bo.until_game(|_| true);
    let talk = |app: &App| -> Vec<_> {
        app.play.as_ref().unwrap().talk.lines().map(|line| line.text.clone()).collect()
    };
    ada.give(Command::Say("Yes".into()));
    ada.until(|app| talk(app).len() == 1);
    bo.give(Command::Say("No".into()));
    bo.until(|app| !talk(app).is_empty());
    bo.give(Command::Party);
    bo.click(&["Ada", "Unmute Ada"]);
    ada.give(Command::Say("Thanks".into()));
    bo.until(|app| talk(app).len() > 1);
    assert_eq!(talk(&bo), ["Bo: No", "Ada: Thanks"]);
}

#[test]
fn a_new_dungeon_is_locked_only_on_a_public_server_elsewhere_and_without_a_key() {
    let home = tempdir().unwrap();
    for (server, features, key, is_locked) in [
        (Some("a.test"), &["public"][..], "", true),
        (Some("a.test"), &["public"], "sesame", false),
        (Some("a.test"), &[], "", false),
        (None, &["public"], "", false),
    ] {
        let mut app = start(&home, "");
        app.plan.server = server.map(|it| it.parse().unwrap());
        app.plan.entry =
            ClientMessage::Join(deepwarren_sdk::protocol::Join::new(Some("den".into())));
        *app.form.text(Field::Key) = key.into();
        let [ClientMessage::Join(join)] = &app.greet(features)[..] else { panic!("no join") };
        assert_eq!(join.locked, is_locked, "{server:?} {features:?} {key}");
        let sheet = json!({"type": "hero", "id": 1, "name": "Ada", "status": "standing", "level": 1,
            "experience": 0, "stats": {"attack": 5, "defense": 0, "dodge": 0, "crit": 0}, "reach": 1, "healing": 0,
            "throwing": 0, "items": [], "cards": {"draws": 0, "deck": 0, "table": 0, "stacks": []}});
        for message in [sheet, json!({"type": "terms", "leader": "Ada", "locked": is_locked})] {
            let message: ServerMessage = serde_json::from_value(message).unwrap();
            app.on_message(Ok(message), Instant::now());
        }
        assert_eq!(app.has_logged("press F5 and copy the invitation link"), is_locked);
    }
}

#[test]
fn an_older_server_is_not_asked_for_its_daily_dungeon_and_its_party_page_says_what_it_lacks() {
    let home = tempdir().unwrap();
    let mut app = start(&home, "");
    app.plan.entry = deepwarren_core::daily();
    assert_eq!(app.greet(&[]), []);
    assert!(app.menu().unwrap().note.1.contains("no daily dungeon"));
    app.plan.entry = ClientMessage::Join(deepwarren_sdk::protocol::Join::new(None));
    app.greet(&[]);
    app.give(Command::Party);
    assert_eq!(app.labels(), ["Leader", "Back"]);
    assert!(app.menu().unwrap().note.1.contains("before there were leaders"));
}

#[test]
fn the_daily_dungeon_is_played_alone_continued_and_then_used_up() {
    let home = tempdir().unwrap();
    start(&home, "--daily").pass_a_round();
    let mut app = start(&home, "");
    app.click(&["Continue"]);
    app.until_game(|game| game.terms().is_some_and(|it| it.daily.is_some()));
    app.give(Command::Menu);
    assert_eq!((app.round(), app.row("Add a companion"), app.row("Open to")), (1, None, None));
    app.click(&["Give up", "Give up"]);
    app.until_game(|game| game.ended().is_some());
    drop(app);
    let mut app = try_start(&home, "--daily").unwrap();
    app.until(|app| app.play.as_ref().is_some_and(|play| play.failure.is_some()));
}

#[test]
fn exploring_with_a_companion_stops_only_for_what_the_player_sees() {
    let home = tempdir().unwrap();
    let mut app = start(&home, "--seed 3 --dungeon den --companions 2");
    app.until_game(|game| game.party().len() == 2);
    let mut bot = deepwarren_bot::Bot::new(deepwarren_bot::Strategy::Tactician);
    let is_exploring = |app: &App| app.play.as_ref().unwrap().route().is_some();
    while app.round() < 250 && app.game().ended().is_none() && !app.has_logged("explored") {
        let (round, view) = (app.round(), app.game().view().unwrap());
        if view.shows_danger() || view.you.health == 0 {
            let wait = deepwarren_sdk::protocol::Action::Wait;
            app.play.as_mut().unwrap().act_if_idle(|game| bot.choose(game).or(Some(wait)));
            app.until(|app| app.round() > round || app.play.as_ref().unwrap().pending().is_none());
        } else {
            app.give(Command::Explore);
            app.until(|app| !is_exploring(app) || app.round() >= 250);
            app.until(|app| app.round() >= 250 || app.play.as_ref().unwrap().pending().is_none());
        }
        app.tick(Instant::now());
    }
    assert!(!app.has_logged("moved on"));
}

#[test]
fn a_game_that_listens_on_loopback_does_not_search_the_network() {
    let home = tempdir().unwrap();
    let mut app = start(&home, "");
    app.click(&["Join"]);
    app.tick(Instant::now());
    assert!(app.local().unwrap().nearby().is_none());
}

/// Multicast must reach no real network, so this runs itself again in a namespace that has none.
#[test]
fn join_lists_a_host_on_the_network_until_it_stops() {
    const INSIDE: &str = "DEEPWARREN_TEST_IN_NAMESPACE";
    const SETUP: &str = "ip link set lo up && ip link add lan type veth peer name far \
        && ip addr add 192.0.2.1/24 dev lan && ip link set lan up && ip link set far up";
    if std::env::var_os(INSIDE).is_none() {
        let inside = |script: &str| {
            let mut program = Program::new("unshare");
            program.args(["--map-root-user", "--net", "sh", "-c", script]).env(INSIDE, "1");
            program
        };
        if !inside(SETUP).output().is_ok_and(|it| it.status.success()) {
            return eprintln!("skipped: this machine gives no network namespace");
        }
        let mut test = inside(&format!("{SETUP} && exec \"$0\" join_lists_a_host_on_the_network"));
        let output = test.arg(std::env::current_exe().unwrap()).output().unwrap();
        let report = String::from_utf8_lossy(&output.stdout);
        return assert!(output.status.success() && report.contains("1 passed"), "{report}");
    }
    let homes = [(); 3].map(|()| tempdir().unwrap());
    let mut quiet = start(&homes[2], "--name Cy --listen 0.0.0.0:7778");
    quiet.click(&["Settings", "Local network", "Back", "Host", "Start"]);
    for listen in ["0.0.0.0:7777", "192.0.2.1:7777"] {
        let mut ada = start(&homes[0], &format!("--listen {listen}"));
        ada.click(&["Host", "Start"]);
        ada.until_game(|_| true);
        let mut bo = start(&homes[1], &format!("--name Bo --listen {listen}"));
        bo.click(&["Join"]);
        let row = |app: &App, address: &str| {
            app.menu()?.rows.iter().position(|it| it.value == Value::Note(address.into()))
        };
        bo.until(|app| row(app, "192.0.2.1:7777").is_some());
        assert_eq!(row(&bo, "192.0.2.1:7778"), None);
        bo.give(Command::Choose { row: row(&bo, "192.0.2.1:7777").unwrap(), step: 1 });
        bo.until(|app| app.menu().unwrap().rows[0].value == Value::Note("Ada".into()));
        bo.give(Command::Back);
        drop(ada);
        bo.until(|app| app.row("On your network").is_some());
    }
}
