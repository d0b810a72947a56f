//! Advice for a first run. Each tip shows while its moment lasts, and then never again.

use deepwarren_sdk::Game;
use deepwarren_sdk::protocol::{MonsterState, Status, Usage, View};

use crate::input::{BELT_KEYS, Bindings, Command};
use crate::play::{belt, props, words};

pub struct Tip {
    /// Its name in the history file.
    pub id: &'static str,
    /// `{}` stands for the key of its command, and `{use}` for what that does with the belt.
    /// `{topic}` is what the pack says under the tip's id.
    text: &'static str,
    command: fn(&Game) -> Command,
    holds: fn(&Game, &View) -> bool,
}

/// The most pressing first.
pub static TIPS: [Tip; 19] = [
    Tip {
        id: "marked",
        text: "Step off the marked cell! A blow lands there after your next action.",
        command: |_| Command::Help,
        holds: |_, view| view.is_harmful(view.you.pos()),
    },
    Tip {
        id: "heal",
        text: "You are badly hurt. Press {} to {use}.",
        command: |game| Command::Belt(remedy(game).unwrap_or_default()),
        holds: |game, view| view.you.health < view.you.max_health / 3 && remedy(game).is_some(),
    },
    Tip {
        id: "revive",
        text: "An ally is down. Walk into them to revive them: {} takes you there.",
        command: |_| Command::ToAlly(None),
        holds: |_, view| view.allies().any(|ally| ally.status == Status::Downed),
    },
    Tip {
        id: "fight",
        text: "An enemy! Walk into it, click it or press {} to fight. It moves only when you do.",
        command: |_| Command::Strike,
        holds: |_, view| view.enemies().next().is_some(),
    },
    Tip {
        id: "ambush",
        text: "It has not noticed you. {topic}",
        command: |_| Command::Help,
        holds: |game, view| {
            let unaware = [MonsterState::Asleep, MonsterState::Wandering].map(Some);
            game.catalog().topics.contains_key("ambush")
                && view.enemies().any(|it| unaware.contains(&it.state))
        },
    },
    Tip {
        id: "ability",
        text: "Press {} for your first ability, which has a blue edge. Aiming shows what it will do.",
        command: |_| Command::Ability(0),
        holds: |game, view| {
            let first = game.hero().and_then(|hero| hero.abilities.first());
            view.enemies().next().is_some() && first.is_some_and(|it| it.ready_in == 0)
        },
    },
    Tip {
        id: "status",
        text: "The badge on your hero is a status. To read it, point at yourself or press {} to look.",
        command: |_| Command::Look,
        holds: |_, view| !view.you.statuses.is_empty(),
    },
    Tip {
        id: "traps",
        text: "Red corners mark a trap. Travel keeps off it. Point at it, or press {} to look.",
        command: |_| Command::Look,
        holds: |_, view| !view.traps.is_empty(),
    },
    Tip {
        id: "wares",
        text: "A step does not take what has a tag. Stand on it, and press {} or click your hero.",
        command: |_| Command::PickUp,
        holds: |_, view| view.wares.iter().any(|ware| ware.price.is_some()),
    },
    Tip {
        id: "choice",
        text: "Finds in a gold frame are a choice: take one and the rest go. Point at each, or press {} to look.",
        command: |_| Command::Look,
        holds: |_, view| view.loot.iter().any(|loot| loot.choice),
    },
    Tip {
        id: "cards",
        text: "You gained a level. Press {} to draw cards that make you stronger.",
        command: |_| Command::Cards,
        holds: |game, _| game.hero().is_some_and(|hero| hero.cards.draws > 0),
    },
    Tip {
        id: "move",
        text: "Walk with the arrow keys, or click where you want to go.",
        command: |_| Command::Help,
        holds: |_, view| view.round < 4,
    },
    Tip {
        id: "explore",
        text: "Press {} to explore until something turns up.",
        command: |_| Command::Explore,
        holds: |_, view| view.round < 40 && !view.shows_danger(),
    },
    Tip {
        id: "props",
        text: "Walk into a prop, or click it, to use it. From beside it, point or press {} to see what it would do.",
        command: |_| Command::Look,
        holds: |game, _| props::usable(game).next().is_some(),
    },
    Tip {
        id: "ground",
        text: "The ground here does something. Point at it, or press {} to look.",
        command: |_| Command::Look,
        holds: |game, view| view.grounds.iter().any(|it| props::at(game, it.pos()).is_none()),
    },
    Tip {
        id: "dark",
        text: "It is dark here, and your lamp gives you away. Press {} to hood it or open it.",
        command: |_| Command::Hood,
        holds: |game, view| {
            game.allows("hood") && view.dark.as_ref().is_some_and(|it| it.cells().count() > 8)
        },
    },
    Tip {
        id: "echo",
        text: "A pale sign is something that only you sense. Press {} to call it out to friends.",
        command: |_| Command::Ping,
        holds: |game, view| {
            game.allows("call_out") && view.echoes.iter().any(|it| !game.map().is_visible(it.pos()))
        },
    },
    Tip {
        id: "book",
        text: "Press {} for the rule book, which explains everything in this dungeon.",
        command: |_| Command::Book,
        holds: |game, view| !game.catalog().topics.is_empty() && (60..90).contains(&view.round),
    },
    Tip {
        id: "stairs",
        text: "You have found the stairs. Press {} to go to them, and again to go down.",
        command: |_| Command::Descend,
        holds: |game, view| game.map().stairs().is_some() && !view.shows_danger(),
    },
];

/// The first belt key whose item heals, and is carried.
fn remedy(game: &Game) -> Option<usize> {
    let hero = game.hero()?;
    belt::of_hero(game.catalog(), Some(hero)).into_iter().take(BELT_KEYS).position(|slot| {
        slot.is_some_and(|it| {
            it.entry.usage == Some(Usage::Use)
                && it.entry.does("mend")
                && hero.item(it.kind).is_some()
        })
    })
}

impl Tip {
    pub fn text(&self, game: &Game, keys: &Bindings) -> String {
        let command = (self.command)(game);
        let slot = match command {
            Command::Belt(index) => belt::on_key(game.catalog(), game.hero(), index),
            _ => None,
        };
        let action = slot.map(|slot| slot.action()).unwrap_or_default();
        self.text
            .replace("{}", &keys.name(&command))
            .replace("{use}", &action)
            .replace("{topic}", words::topic(game.catalog(), self.id))
    }

    pub fn holds(&self, game: &Game) -> bool {
        game.view()
            .is_some_and(|view| view.you.status == Status::Standing && (self.holds)(game, view))
    }
}
