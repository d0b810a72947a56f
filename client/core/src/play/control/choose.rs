//! How a command on the floor, in an aim or in the inventory becomes the hero's action.

use web_time::Instant;

use deepwarren_sdk::protocol::{self, Action, ClientMessage, Kind, Ping, Pos, Usage};

use crate::input::Command;
use crate::play::walking::walk::Chooser;
use crate::play::{
    Aim, Goal, Inventory, Play, Purpose, Refusal, Screen, props, threats, wares, words,
};

impl Play {
    pub(super) fn floor_command(&mut self, command: Command, now: Instant) -> Result<(), Refusal> {
        match command {
            Command::Move(dir) => {
                self.choose(Action::Move { dir });
                // A prop that goes over would leave the key walking into what it spilled.
                let is_bump = |here: Pos| props::at(&self.game, here.step(dir)).is_some();
                if let Some(view) = self.game.view().filter(|it| !is_bump(it.you.pos())) {
                    self.walk.hold(dir, view, now);
                }
            }
            Command::Wait => self.choose(Action::Wait),
            Command::Descend => match self.game.map().stairs() {
                None => return Err("You have not found the stairs yet.".into()),
                Some(stairs) if self.game.view().is_some_and(|view| view.you.pos() != stairs) => {
                    self.start_travel(Goal::Cell(stairs), now)?;
                }
                Some(_) => self.choose(Action::Descend),
            },
            Command::Explore => self.start_travel(Goal::Explore, now)?,
            Command::ToAlly(chosen) => {
                let ally =
                    chosen.or_else(|| self.neediest_ally()).ok_or("No ally is on this floor.")?;
                self.start_travel(Goal::Ally(ally), now)?;
            }
            Command::Ping => self.screen = Screen::Aim(Aim::start(Purpose::Ping, &self.game)),
            Command::PickUp => self.choose(Action::PickUp),
            Command::CloseDoor => {
                self.aim_if_unsure(Purpose::Close, "No open door is beside you.", now)?
            }
            Command::Strike => {
                let within = |purpose| Aim::start(purpose, &self.game).targets(&self.game);
                let is_enemy =
                    |at: &&Pos| self.game.view().is_some_and(|it| it.actor_at(**at).is_some());
                let is_idle = |at: &&Pos| threats::enemies(&self.game).all(|it| it.pos() != **at);
                match within(Purpose::Look).iter().filter(is_enemy).min_by_key(is_idle) {
                    Some(&far) if within(Purpose::Strike).is_empty() => {
                        self.start_travel(Goal::Cell(far), now)?
                    }
                    _ => self.aim_if_unsure(Purpose::Strike, "No enemy is in sight.", now)?,
                }
            }
            Command::Look => self.screen = Screen::Aim(Aim::start(Purpose::Look, &self.game)),
            Command::Apply(kind) => self.apply(kind)?,
            Command::Ability(index) => self.ability(index)?,
            Command::Click(cell) => self.click(cell, now)?,
            _ => {}
        }
        Ok(())
    }

    pub(super) fn aim_command(
        &mut self,
        mut aim: Aim,
        command: Command,
        now: Instant,
    ) -> Result<(), Refusal> {
        // The key that began the aim also ends it, so a throw at the nearest enemy is a double tap.
        let confirms = match (&command, &aim.purpose) {
            (Command::Apply(kind), Purpose::Throw(item) | Purpose::UseAt(item)) => kind == item,
            (Command::Ability(pressed), Purpose::Ability(aimed)) => pressed == aimed,
            (Command::Confirm | Command::Click(_), _)
            | (Command::Strike, Purpose::Strike)
            | (Command::CloseDoor, Purpose::Close)
            | (Command::Give, Purpose::Give(_))
            | (Command::Ping, Purpose::Ping)
            | (Command::Look, Purpose::Look) => true,
            _ => false,
        };
        let travels = aim.purpose == Purpose::Look && command != Command::Look;
        match command {
            Command::Move(dir) => aim.nudge(dir, &self.game),
            Command::Point(cell) | Command::Click(cell) => aim.point(cell, &self.game),
            Command::NextTarget => aim.next_target(&self.game),
            Command::Ability(index) if !confirms => return self.ability(index),
            Command::Apply(kind) if !confirms => return self.apply(kind),
            _ => {}
        }
        self.screen = Screen::Aim(aim.clone());
        if confirms {
            match aim.action(&self.game)? {
                Some(action) => self.choose(action),
                None if aim.purpose == Purpose::Ping => self.ping(aim.cursor),
                None if travels => self.go_to(aim.cursor, now)?,
                None => self.screen = Screen::Floor,
            }
        }
        Ok(())
    }

    pub(super) fn inventory_command(
        &mut self,
        mut inventory: Inventory,
        command: Command,
        now: Instant,
    ) -> Result<(), Refusal> {
        let Some(hero) = self.game.hero() else { return Ok(()) };
        let selected = inventory.selected(hero).map(|item| item.kind.clone());
        match (command, selected, inventory.scroll.clone()) {
            (Command::Move(dir), ..) => {
                inventory.shift(dir.delta().1, hero);
                self.screen = Screen::Inventory(inventory);
            }
            (Command::Select(row), ..) => {
                self.screen = Screen::Inventory(Inventory { row, ..inventory })
            }
            (Command::Confirm, on @ Some(_), Some(item)) => {
                self.choose(Action::Use { item, at: None, on });
            }
            (Command::Confirm, Some(kind), None) | (Command::Apply(kind), ..) => {
                self.apply(kind)?
            }
            (Command::Drop, Some(item), None) => self.choose(Action::Drop { item }),
            (Command::Give, Some(_), None) if !self.game.offers("give") => {
                return Err("This server is too old for giving.".into());
            }
            (Command::Give, Some(item), None) => {
                // The refusal is in the log, which the inventory covers.
                self.screen = Screen::Floor;
                self.aim_if_unsure(Purpose::Give(item), "No ally stands beside you.", now)?
            }
            _ => {}
        }
        Ok(())
    }

    fn ability(&mut self, index: usize) -> Result<(), Refusal> {
        let Some(ability) = self.game.hero().and_then(|it| it.abilities.get(index)) else {
            return Ok(());
        };
        let name = words::title(&self.game.catalog().abilities, &ability.id);
        match (ability.ready_in, ability.aim) {
            (rounds @ 1.., _) => {
                return Err(format!("{name} is ready in {}.", words::quantity("round", rounds)));
            }
            (_, protocol::Aim::Own) => {
                self.choose(Action::Ability { slot: index as i64 + 1, at: None, dir: None })
            }
            _ => self.screen = Screen::Aim(Aim::start(Purpose::Ability(index), &self.game)),
        }
        Ok(())
    }

    pub(super) fn hood(&mut self) {
        if self.game.allows("hood") {
            self.outbox.act(Action::Hood, None);
        }
    }

    fn apply(&mut self, item: Kind) -> Result<(), Refusal> {
        let carried = self.game.hero().and_then(|hero| hero.item(&item));
        let name = words::entry(&self.game.catalog().items, &item).name.clone();
        let carried = carried.ok_or_else(|| format!("You have no {name}."))?;
        let aim = |purpose| Screen::Aim(Aim::start(purpose, &self.game));
        match carried.usage {
            _ if wares::is_money(self.game.catalog(), carried) => {
                return Err("Money is spent by picking up what has a price.".into());
            }
            Usage::Wield | Usage::Wear => self.choose(Action::Equip { item }),
            Usage::Use => self.choose(Action::Use { item, at: None, on: None }),
            Usage::Throw => self.screen = aim(Purpose::Throw(item)),
            Usage::UseAt => self.screen = aim(Purpose::UseAt(item)),
            Usage::UseOn => {
                self.screen = Screen::Inventory(Inventory { row: 0, scroll: Some(item) })
            }
            _ => return Err(format!("This version of the game cannot use the {name}.")),
        }
        Ok(())
    }

    /// Acts at once on a lone target, and asks which of several.
    fn aim_if_unsure(&mut self, purpose: Purpose, none: &str, now: Instant) -> Result<(), Refusal> {
        let aim = Aim::start(purpose, &self.game);
        match aim.targets(&self.game).len() {
            0 => Err(none.to_owned()),
            1 => self.aim_command(aim, Command::Confirm, now),
            _ => {
                self.screen = Screen::Aim(aim);
                Ok(())
            }
        }
    }

    /// Does the obvious thing with the hero's cell, a neighbour, or an enemy within reach.
    /// Anywhere else, it sets out.
    fn click(&mut self, cell: Pos, now: Instant) -> Result<(), Refusal> {
        let Some(view) = self.game.view() else { return Ok(()) };
        let here = view.you.pos();
        let action = match here.dir_to(cell) {
            None if view.finds().any(|loot| loot.pos() == here) => Some(Action::PickUp),
            None if self.game.map().stairs() == Some(here) => Some(Action::Descend),
            None => Some(Action::Wait),
            Some(dir) if here.steps_to(cell) == 1 => Some(Action::Move { dir }),
            Some(_) => {
                Aim { purpose: Purpose::Strike, cursor: cell }.action(&self.game).ok().flatten()
            }
        };
        match action {
            Some(action) => self.choose(action),
            None => self.go_to(cell, now)?,
        }
        Ok(())
    }

    /// Sets out for a cell that the player has picked, and uses the prop on it.
    fn go_to(&mut self, cell: Pos, now: Instant) -> Result<(), Refusal> {
        match props::bump(&self.game, cell) {
            Some(action) => self.choose(action),
            None if props::is_usable(&self.game, cell) => {
                self.start_travel(Goal::Prop(cell), now)?
            }
            None => self.start_travel(Goal::Cell(cell), now)?,
        }
        Ok(())
    }

    /// Calls out what the hero perceives, where the pack has that. Any other place is pointed out.
    pub(super) fn ping(&mut self, cell: Pos) {
        let mut echoes = self.game.view().into_iter().flat_map(|view| &view.echoes);
        let is_perceived = self.game.map().is_visible(cell) || echoes.any(|it| it.pos() == cell);
        if is_perceived && self.game.allows("call_out") {
            self.outbox.act(Action::CallOut { at: cell }, None);
        } else if let Some(floor) =
            self.game.floor().filter(|_| self.game.map().bounds().contains(cell))
        {
            self.outbox.send(ClientMessage::Ping(Ping::new(floor.depth, cell.x, cell.y)));
        }
        if matches!(self.screen, Screen::Aim(_)) {
            self.screen = Screen::Floor;
        }
    }

    fn choose(&mut self, action: Action) {
        let is_fighting =
            matches!(&self.screen, Screen::Aim(aim) if aim.purpose == Purpose::Strike);
        self.screen = Screen::Floor;
        self.walk.queue(action, if is_fighting { Chooser::Game } else { Chooser::Player });
    }
}
