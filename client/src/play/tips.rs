//! Advice for a first run. Each tip shows while its moment lasts, and then never again.

use deepwarren_sdk::Game;
use deepwarren_sdk::protocol::{Status, View};

use crate::input::{BELT, Command};

pub struct Tip {
    /// Its name in the history file.
    pub id: &'static str,
    /// `{}` stands for the key of its command.
    pub text: &'static str,
    pub command: fn() -> Command,
    holds: fn(&Game, &View) -> bool,
}

/// The most pressing first.
pub static TIPS: [Tip; 8] = [
    Tip {
        id: "marked",
        text: "Step off the marked cell! A blow lands there after your next action.",
        command: || Command::Help,
        holds: |_, view| view.is_harmful(view.you.pos()),
    },
    Tip {
        id: "heal",
        text: "You are badly hurt. Press {} to drink a healing draught.",
        command: || Command::Apply(BELT[1].into()),
        holds: |game, view| {
            view.you.health < view.you.max_health / 3
                && game.hero().is_some_and(|it| it.item(BELT[1]).is_some())
        },
    },
    Tip {
        id: "revive",
        text: "An ally is down. Walk into them to revive them: {} takes you there.",
        command: || Command::ToAlly(None),
        holds: |_, view| view.allies().any(|ally| ally.status == Status::Downed),
    },
    Tip {
        id: "fight",
        text: "An enemy! Walk into it, click it or press {} to fight. It moves only when you do.",
        command: || Command::Strike,
        holds: |_, view| view.enemies().next().is_some(),
    },
    Tip {
        id: "cards",
        text: "You gained a level. Press {} to draw cards that make you stronger.",
        command: || Command::Cards,
        holds: |game, _| game.hero().is_some_and(|hero| hero.cards.draws > 0),
    },
    Tip {
        id: "move",
        text: "Walk with the arrow keys, or click where you want to go.",
        command: || Command::Help,
        holds: |_, view| view.round < 4,
    },
    Tip {
        id: "explore",
        text: "Press {} to explore until something turns up.",
        command: || Command::Explore,
        holds: |_, view| view.round < 40 && !view.shows_danger(),
    },
    Tip {
        id: "stairs",
        text: "You have found the stairs. Press {} to go to them, and again to go down.",
        command: || Command::Descend,
        holds: |game, view| game.map().stairs().is_some() && !view.shows_danger(),
    },
];

impl Tip {
    pub fn holds(&self, game: &Game) -> bool {
        game.view()
            .is_some_and(|view| view.you.status == Status::Standing && (self.holds)(game, view))
    }
}
