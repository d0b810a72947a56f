//! One node loses the database while the others have it, which is not an outage.

use std::time::Duration;

use serde_json::json;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;

use super::{Database, STEADY, ask_for, await_nodes};
use crate::client::scene;
use crate::eventually;
use crate::process::Home;

/// A way to `address` that drops every connection while `is_cut`.
async fn relay(listener: TcpListener, address: String, is_cut: watch::Receiver<bool>) {
    while let Ok((mut near, _)) = listener.accept().await {
        let (mut is_cut, mut far) = (is_cut.clone(), TcpStream::connect(&address).await.unwrap());
        tokio::spawn(async move {
            tokio::select! {
                biased;
                _ = is_cut.wait_for(|&it| it) => {}
                _ = tokio::io::copy_bidirectional(&mut near, &mut far) => {}
            }
        });
    }
}

#[test]
fn a_node_that_alone_has_lost_the_database_sends_its_players_on_and_later_serves_again() {
    let (database, runtime) = (Database::start(), tokio::runtime::Runtime::new().unwrap());
    let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
    let address = database.url.split(['@', '/']).find(|it| it.starts_with("127.")).unwrap();
    let url = database.url.replace(address, &listener.local_addr().unwrap().to_string());
    let (cut, is_cut) = watch::channel(false);
    runtime.spawn(relay(listener, address.to_owned(), is_cut));
    let (home, b) = (Home::new(), database.node(STEADY));
    let a = home.launch(database.command(&home, "").env("DEEPWARREN_DATABASE", url));
    await_nodes(&a, 2);
    let [mut ada, mut spectator, mut learner] = [(); 3].map(|()| a.guest());
    ada.join("friday");
    let last = scene(&ada.wait());
    spectator.enter("watch", json!({"dungeon": "friday"}));
    learner.enter("practice", json!({"dungeon": "school"}));

    cut.send(true).unwrap();
    ada.choose(json!({"kind": "wait"}));
    for client in [&mut ada, &mut spectator] {
        let next = client.find(|it| it["type"] == "view" || it["type"] == "redirect");
        assert_eq!((next, client.close_code()), (super::redirect_to(&b), 1012));
    }
    let mut ada = b.again(&ada);
    assert_eq!(ask_for(&mut ada, "join", "friday"), last);
    assert_eq!(learner.wait()["round"], 1);

    cut.send(false).unwrap();
    eventually("it was healthy", || a.get("/healthz").find("200 OK"));
    let mut bo = a.guest();
    assert_eq!(ask_for(&mut bo, "join", "monday")["type"], "view");
    assert_eq!(bo.wait()["round"], 1);
}

#[test]
fn in_an_outage_nobody_is_sent_on_however_long_it_lasts() {
    let database = Database::start();
    let [a, _b] = database.nodes(["", STEADY]);
    let mut ada = a.guest();
    ada.join("friday");
    database.crash();
    let seq = ada.choose(json!({"kind": "wait"}));
    assert_eq!(ada.expect("notice")["kind"], "paused");
    // Longer than its lease, and than it takes to give way.
    std::thread::sleep(Duration::from_secs(8));
    database.recover();
    assert_eq!(ada.next().unwrap()["kind"], "resumed");
    assert_eq!(ada.answer_to(seq)["round"], 1);
}
