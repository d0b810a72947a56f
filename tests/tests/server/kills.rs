//! Bots play while the server is killed at random moments, and lose nothing that they were shown.

use std::time::Duration;

use deepwarren_bot::{Bot, Strategy};
use deepwarren_sdk::Game;
use deepwarren_sdk::protocol::{Action, View};
use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::Message;

use crate::client::{Client, blank_game};
use crate::process::{Home, Server};

/// Who plays with whom.
const PARTIES: [&str; 8] = ["a", "b", "c", "d", "d", "e", "e", "e"];

struct Player {
    party: &'static str,
    /// How many of its runs have ended.
    runs: usize,
    client: Client,
    /// All that it has been shown.
    game: Game,
    pending: Option<(u64, Action)>,
    actions: u64,
    /// How often it found exactly the view that it had last been shown.
    exact_matches: u64,
}

impl Player {
    fn new(server: &Server, party: &'static str) -> Self {
        let client = server.guest();
        let game = blank_game(&client);
        Self { party, runs: 0, client, game, pending: None, actions: 0, exact_matches: 0 }
    }

    fn dungeon(&self) -> String {
        format!("{} {}", self.party, self.runs)
    }

    /// Plays until the socket breaks.
    fn play(&mut self) -> Option<()> {
        let (mut bot, mut seq) = (Bot::new(Strategy::Tactician), 0);
        loop {
            if self.game.ended().is_some() {
                (self.runs, self.game) = (self.runs + 1, blank_game(&self.client));
                (bot, self.pending) = (Bot::new(Strategy::Tactician), None);
            }
            if self.game.floor().is_none() {
                self.send(json!({"type": "join", "dungeon": self.dungeon()}))?;
                while self.game.view().is_none() {
                    self.hear()?;
                }
            }
            if self.pending.is_none() {
                seq += 1;
                let action = bot.choose(&self.game).unwrap_or(Action::Wait);
                self.pending = Some((seq, action.clone()));
                self.send(json!({"type": "act", "seq": seq, "action": action}))?;
            }
            let message = self.hear()?;
            self.actions += u64::from(message["ack"] == seq && self.pending.is_some());
            self.pending.take_if(|_| message["ack"] == seq || message["seq"] == seq);
            if message["type"] == "rejected" {
                std::thread::sleep(Duration::from_millis(50));
            }
        }
    }

    fn send(&mut self, message: Value) -> Option<()> {
        self.client.socket.send(Message::text(message.to_string())).ok()
    }

    fn hear(&mut self) -> Option<Value> {
        let message = self.client.next().ok()?;
        assert_ne!(message["type"], "error", "{message}");
        self.game.learn(&serde_json::from_value(message.clone()).unwrap());
        Some(message)
    }

    /// Comes back by its token, and holds the server to all that it had shown.
    fn check(&mut self, server: &Server) {
        self.client = server.again(&self.client);
        let shown = std::mem::replace(&mut self.game, blank_game(&self.client));
        let pending = self.pending.take();
        if shown.floor().is_none() {
            return;
        }
        self.client.request("join", json!({"dungeon": self.dungeon(), "resume": true}));
        self.client.request("list", json!({}));
        while self.hear().unwrap()["type"] != "dungeons" {}
        if shown.ended().is_some() {
            return assert_eq!(self.game.ended(), shown.ended());
        }
        let Some(before) = shown.view() else { return };
        if let Some(ended) = self.game.ended() {
            return assert!(ended.rounds >= before.round);
        }
        let (found, now) = (&self.game, self.game.view().unwrap());
        let progress = |game: &Game| {
            let hero = game.hero().unwrap();
            let placed = hero.cards.stacks.iter().map(|stack| stack.size as u64).sum();
            [
                game.view().unwrap().round,
                game.floor().unwrap().depth.into(),
                hero.experience.into(),
                placed,
            ]
        };
        if shown.hero().is_some() {
            let (was, is) = (progress(&shown), progress(found));
            assert!(was.iter().zip(is).all(|(&was, is)| was <= is), "{was:?} became {is:?}");
        }
        let is_alone = PARTIES.iter().filter(|&&party| party == self.party).count() == 1;
        if now.round == before.round && !pending.is_some_and(|(_, action)| action.is_free()) {
            assert_eq!((now.you.pos(), now.you.health), (before.you.pos(), before.you.health));
            if is_alone {
                assert_eq!(timeless(now), timeless(before));
                self.exact_matches += 1;
            }
        }
    }
}

fn timeless(view: &View) -> Value {
    crate::client::scene(&json!(view))
}

fn kill_repeatedly(kills: usize) {
    let home = Home::new();
    // Frail heroes, so that some runs end.
    home.write("frail.toml", "hero.health = 12");
    let flags = "--rules frail.toml";
    let mut server = home.serve(flags);
    let mut players = PARTIES.map(|party| Player::new(&server, party));
    for _ in 0..kills {
        std::thread::scope(|threads| {
            players.iter_mut().for_each(|player| drop(threads.spawn(|| player.play())));
            let actions = rand::random_range(40..200);
            crate::eventually("they played", || {
                (server.metric("actions_total") > actions).then_some(())
            });
            std::thread::sleep(Duration::from_micros(rand::random_range(0..50_000)));
            server.kill();
        });
        server = home.serve(flags);
        players.iter_mut().for_each(|player| player.check(&server));
    }
    let total = |count: fn(&Player) -> u64| players.iter().map(count).sum::<u64>();
    let (actions, exact) = (total(|it| it.actions), total(|it| it.exact_matches));
    let endings = total(|it| it.runs as u64);
    println!(
        "{kills} kills: {actions} actions and {endings} endings shown, {exact} views matched whole"
    );
    assert!(actions > 0 && exact > 0);
}

#[test]
fn nothing_that_was_shown_is_lost_in_a_few_kills() {
    kill_repeatedly(5);
}

#[test]
#[ignore = "it takes minutes"]
fn trial_of_kills() {
    kill_repeatedly(100);
}
