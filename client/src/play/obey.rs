//! What each command does on each screen.

use std::time::Instant;

use deepwarren_sdk::protocol::{
    Action, ClientMessage, Kind, Pos, Say, ServerMessage, Usage, limits,
};

use super::{Aim, Log, Pack, Play, Purpose, Screen, Tone, Trouble, words};
use crate::input::Command;

/// Why a command did nothing, for the log.
type Refusal = String;

impl Play {
    pub fn obey(&mut self, command: Command, now: Instant) {
        if let Err(refusal) = self.try_to_obey(command, now) {
            self.log.say(Tone::Plain, &refusal, now);
        }
        if self.screen != Screen::Floor {
            self.walk.release();
        }
        self.tick(now);
    }

    fn try_to_obey(&mut self, command: Command, now: Instant) -> Result<(), Refusal> {
        let is_live = self.is_live();
        match (&mut self.screen, command) {
            (_, Command::Restart) if !is_live => self.restart(),
            (Screen::Help, Command::Help | Command::Confirm)
            | (Screen::Pack(_), Command::Pack)
            | (Screen::Cards, Command::Cards) => self.screen = Screen::Floor,
            (_, Command::Help) => self.screen = Screen::Help,
            (Screen::Floor, Command::Back) => self.take_back(),
            (_, Command::Back) => self.screen = Screen::Floor,
            _ if !is_live => {}

            (Screen::Chat(line), Command::Type(text)) => {
                let room = limits::CHAT_CHARS.saturating_sub(line.chars().count());
                line.extend(text.chars().filter(|&c| !limits::is_unprintable(c)).take(room));
            }
            (Screen::Chat(line), Command::Erase) => drop(line.pop()),
            (Screen::Chat(line), Command::Confirm) => {
                if !line.trim().is_empty() {
                    self.orders.send(ClientMessage::Chat(Say::new(line.trim())));
                }
                self.screen = Screen::Floor;
            }
            (_, Command::Chat) => self.screen = Screen::Chat(String::new()),
            (_, Command::Pack) => self.screen = Screen::Pack(Pack::default()),
            (_, Command::Cards) => self.screen = Screen::Cards,

            (Screen::Cards, Command::Draw) => self.orders.act(Action::Draw, None),
            (Screen::Cards, Command::Place(stack)) => {
                self.orders.act(Action::Place { stack: stack.into() }, None);
            }
            (Screen::Pack(pack), command) => {
                let pack = pack.clone();
                self.in_pack(pack, command)?;
            }
            (Screen::Aim(aim), command) => {
                let aim = aim.clone();
                self.in_aim(aim, command)?;
            }
            (Screen::Floor, command) => self.on_floor(command, now)?,
            _ => {}
        }
        Ok(())
    }

    fn on_floor(&mut self, command: Command, now: Instant) -> Result<(), Refusal> {
        match command {
            Command::Move(dir) => {
                self.choose(Action::Move { dir });
                if let Some(view) = self.game.view() {
                    self.walk.hold(dir, view, now);
                }
            }
            Command::Wait => self.choose(Action::Wait),
            Command::Descend => self.choose(Action::Descend),
            Command::PickUp => self.choose(Action::PickUp),
            Command::CloseDoor => {
                self.aim_if_unsure(Purpose::Close, "No open door is beside you.")?
            }
            Command::Strike => self.aim_if_unsure(Purpose::Strike, "No enemy is within reach.")?,
            Command::Look => self.screen = Screen::Aim(Aim::start(Purpose::Look, &self.game)),
            Command::Apply(kind) => self.apply(kind)?,
            Command::Click(cell) => self.click(cell),
            _ => {}
        }
        Ok(())
    }

    fn in_aim(&mut self, mut aim: Aim, command: Command) -> Result<(), Refusal> {
        // The key that began the aim also ends it, so a throw at the nearest enemy is a double tap.
        let confirms = match (&command, &aim.purpose) {
            (Command::Apply(kind), Purpose::Throw(item) | Purpose::UseAt(item)) => kind == item,
            (Command::Confirm | Command::Click(_), _)
            | (Command::Strike, Purpose::Strike)
            | (Command::CloseDoor, Purpose::Close)
            | (Command::Look, Purpose::Look) => true,
            _ => false,
        };
        match command {
            Command::Move(dir) => aim.point(aim.cursor.step(dir), &self.game),
            Command::Point(cell) | Command::Click(cell) => aim.point(cell, &self.game),
            Command::NextTarget => aim.next_target(&self.game),
            Command::Apply(kind) if !confirms => return self.apply(kind),
            _ => {}
        }
        self.screen = Screen::Aim(aim.clone());
        if confirms {
            match aim.action(&self.game)? {
                Some(action) => self.choose(action),
                None => self.screen = Screen::Floor,
            }
        }
        Ok(())
    }

    fn in_pack(&mut self, mut pack: Pack, command: Command) -> Result<(), Refusal> {
        let Some(hero) = self.game.hero() else { return Ok(()) };
        let selected = pack.selected(hero).map(|item| item.kind.clone());
        match (command, selected, pack.scroll.clone()) {
            (Command::Move(dir), ..) => {
                pack.shift(dir.delta().1, hero);
                self.screen = Screen::Pack(pack);
            }
            (Command::Select(row), ..) => self.screen = Screen::Pack(Pack { row, ..pack }),
            (Command::Confirm, on @ Some(_), Some(item)) => {
                self.choose(Action::Use { item, at: None, on });
            }
            (Command::Confirm, Some(kind), None) | (Command::Apply(kind), ..) => {
                self.apply(kind)?
            }
            (Command::Drop, Some(item), None) => self.choose(Action::Drop { item }),
            _ => {}
        }
        Ok(())
    }

    fn apply(&mut self, item: Kind) -> Result<(), Refusal> {
        let carried = self.game.hero().and_then(|hero| hero.item(&item));
        let name = words::noun(&item);
        let carried = carried.ok_or_else(|| format!("You have no {name}."))?;
        let aim = |purpose| Screen::Aim(Aim::start(purpose, &self.game));
        match carried.usage {
            Usage::Wield | Usage::Wear => self.choose(Action::Equip { item }),
            Usage::Use => self.choose(Action::Use { item, at: None, on: None }),
            Usage::Throw => self.screen = aim(Purpose::Throw(item)),
            Usage::UseAt => self.screen = aim(Purpose::UseAt(item)),
            Usage::UseOn => self.screen = Screen::Pack(Pack { row: 0, scroll: Some(item) }),
            _ => return Err(format!("This version of the game cannot use the {name}.")),
        }
        Ok(())
    }

    /// Acts at once on a lone target, and asks which of several.
    fn aim_if_unsure(&mut self, purpose: Purpose, none: &str) -> Result<(), Refusal> {
        let aim = Aim::start(purpose, &self.game);
        match aim.targets(&self.game).len() {
            0 => Err(none.to_owned()),
            1 => self.in_aim(aim, Command::Confirm),
            _ => {
                self.screen = Screen::Aim(aim);
                Ok(())
            }
        }
    }

    /// Does the obvious thing with the hero's cell, a neighbour, or an enemy within reach.
    fn click(&mut self, cell: Pos) {
        let Some(view) = self.game.view() else { return };
        let here = view.you.pos();
        let action = match here.dir_to(cell) {
            None if view.loot.iter().any(|loot| loot.pos() == here) => Some(Action::PickUp),
            None if self.game.map().stairs() == Some(here) => Some(Action::Descend),
            None => Some(Action::Wait),
            Some(dir) if here.steps_to(cell) == 1 => Some(Action::Move { dir }),
            Some(_) => {
                Aim { purpose: Purpose::Strike, cursor: cell }.action(&self.game).ok().flatten()
            }
        };
        if let Some(action) = action {
            self.choose(action);
        }
    }

    fn choose(&mut self, action: Action) {
        self.screen = Screen::Floor;
        self.walk.queue(action);
    }

    fn take_back(&mut self) {
        self.walk.stop();
        if self.pending().is_some() {
            self.orders.send(ClientMessage::Cancel);
        } else if self.game.ended().is_some() {
            self.screen = Screen::Recap;
        }
    }

    fn restart(&mut self) {
        if !self.is_entering && !matches!(self.trouble, Some(Trouble::Lost(_))) {
            (self.is_entering, self.trouble, self.log) = (true, None, Log::default());
            self.game.learn(&ServerMessage::Left);
            self.screen = Screen::Floor;
            self.orders.send(self.entry.clone());
        }
    }
}
