//! The game in plain sentences, for a language model: what it reads, and what it can say.

mod commands;
mod journey;
mod rules;
mod situation;

use std::collections::BTreeSet;
use std::sync::Arc;

use deepwarren_core::agent::{Narrator, Roster, words};
use deepwarren_sdk::protocol::{Pos, ServerMessage, View, Welcome};
use deepwarren_sdk::{Game, printable};

use journey::Journey;
pub use rules::rules_prompt;

use crate::{Book, Play};

/// The most sentences of events that wait to be read. The earliest go first.
const EVENTS: usize = 60;

/// What a command comes to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Order {
    /// What to do now.
    pub play: Play,
    /// Whether more steps may follow.
    pub is_journey: bool,
}

/// All that a hero knows in the detail of the game's own client, and what it has yet to be told.
#[derive(Clone)]
pub struct Witness {
    pub game: Game,
    roster: Roster,
    events: Vec<String>,
    /// Loot that exploring must not go back for.
    passed_over: BTreeSet<Pos>,
    journey: Option<Journey>,
}

impl Witness {
    pub fn new(book: &Book) -> Self {
        let welcome = Welcome::new(String::new(), String::new(), Vec::new(), book.legend.clone());
        let mut game = Game::new(&welcome);
        game.learn(&ServerMessage::Catalog(Arc::clone(&book.catalog)));
        let (roster, passed_over) = (Roster::default(), BTreeSet::new());
        Self { game, roster, events: Vec::new(), passed_over, journey: None }
    }

    pub fn learn(&mut self, message: &ServerMessage) {
        match message {
            ServerMessage::View(view) => self.on_view(view),
            ServerMessage::Floor(_) => (self.passed_over, self.journey) = (BTreeSet::new(), None),
            ServerMessage::Chat(chat) => {
                self.events.push(format!("{} says: {:?}", printable(&chat.from), chat.text));
            }
            _ => {}
        }
        self.game.learn(message);
        self.events.drain(..self.events.len().saturating_sub(EVENTS));
    }

    fn on_view(&mut self, view: &View) {
        self.roster.on_view(view);
        let narrator = Narrator { roster: &self.roster, game: &self.game, view };
        self.events.extend(narrator.lines().map(|(_, line)| line));
        self.events
            .extend(narrator.unmaskings().chain(narrator.call_outs()).chain(narrator.finds()));
        if let Some(choice) = narrator.choice() {
            self.events.push(choice);
            self.journey = None;
        }
        let is_left = |pos| pos == view.you.pos() || view.loot.iter().all(|it| it.pos() != pos);
        self.passed_over.extend(view.finds().map(|it| it.pos()).filter(|&pos| is_left(pos)));
        if self.game.view().is_some_and(|before| view.you.health < before.you.health) {
            self.journey = None;
        }
    }

    pub fn describe(&mut self) -> String {
        let events = std::mem::take(&mut self.events).join(" ");
        let paragraphs = [events].into_iter().chain(situation::paragraphs(&self.game));
        paragraphs.filter(|it| !it.is_empty()).collect::<Vec<_>>().join("\n")
    }
}

/// `2 east and 1 north (7,3)`.
fn whereabouts(here: Pos, there: Pos) -> String {
    let way = |steps: i32, [back, on]: [&str; 2]| {
        (steps != 0).then(|| format!("{} {}", steps.abs(), if steps < 0 { back } else { on }))
    };
    let ways = [way(there.x - here.x, ["west", "east"]), way(there.y - here.y, ["north", "south"])];
    let ways: Vec<_> = ways.iter().flatten().map(String::as_str).collect();
    let ways = if ways.is_empty() { "here".to_owned() } else { words::listed(&ways) };
    format!("{ways} ({},{})", there.x, there.y)
}
