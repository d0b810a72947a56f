//! The game in plain sentences, for a language model: what it reads, and what it can say.

mod commands;
mod journey;
mod rules;
mod situation;

use std::sync::Arc;

use deepwarren_core::agent::{Narrator, Roster, words};
use deepwarren_sdk::protocol::{Action, Dir, Pos, ServerMessage, View, Welcome};
use deepwarren_sdk::{Game, printable};

use commands::Command;
use journey::Traveller;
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
pub struct Detail {
    pub game: Game,
    roster: Roster,
    events: Vec<String>,
    traveller: Traveller,
}

impl Detail {
    pub fn new(book: &Book) -> Self {
        let welcome = Welcome::new(String::new(), String::new(), Vec::new(), book.legend.clone());
        let mut game = Game::new(&welcome);
        game.learn(&ServerMessage::Catalog(Arc::clone(&book.catalog)));
        Self {
            game,
            roster: Roster::default(),
            events: Vec::new(),
            traveller: Traveller::default(),
        }
    }

    pub fn learn(&mut self, message: &ServerMessage) {
        match message {
            ServerMessage::View(view) => self.on_view(view),
            ServerMessage::Floor(_) => self.traveller = Traveller::default(),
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
            self.traveller.stop();
        }
        self.traveller.on_view(view);
        if self.game.view().is_some_and(|before| view.you.health < before.you.health) {
            self.traveller.stop();
        }
    }

    pub fn interpret(&mut self, command: &str) -> Result<Order, String> {
        self.traveller.stop();
        Ok(match commands::parse(&self.game, command)? {
            Command::Play(play) => Order { play, is_journey: false },
            Command::Journey(to) => {
                Order { play: self.traveller.set_out(&self.game, to)?.into(), is_journey: true }
            }
        })
    }

    pub fn travel_on(&mut self) -> Option<Action> {
        self.traveller.travel_on(&self.game)
    }

    pub fn describe(&mut self) -> String {
        let events = std::mem::take(&mut self.events).join(" ");
        let paragraphs = [events].into_iter().chain(situation::paragraphs(&self.game));
        paragraphs.filter(|it| !it.is_empty()).collect::<Vec<_>>().join("\n")
    }
}

/// The cells straight along a way, from that one on.
fn ray(first: Pos, dir: Dir) -> impl Iterator<Item = Pos> {
    std::iter::successors(Some(first), move |at| Some(at.step(dir)))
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
