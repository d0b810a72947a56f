//! Opens and closes the screens, and hands each other command to the one that is open.

use std::time::Instant;

use deepwarren_sdk::protocol::{Action, ClientMessage, Say, ServerMessage, limits};

use super::{Goal, Log, Pack, Play, Screen, Tone, Trouble};
use crate::input::Command;

/// Why a command did nothing, for the log.
pub(super) type Refusal = String;

/// The log scrolls no farther than leaves these.
const LINES_KEPT_IN_VIEW: usize = 8;

/// Whether a spectator may give it. A step on the floor is dropped before it is sent.
fn only_looks(command: &Command) -> bool {
    use Command::*;
    matches!(command, Look | Move(_) | Point(_) | Select(_) | NextTarget)
}

impl Play {
    pub fn obey(&mut self, command: Command, now: Instant) {
        if !matches!(command, Command::Point(_)) {
            self.interrupt();
        }
        self.steer(&command, now);
        if let Err(refusal) = self.try_to_obey(command, now) {
            self.log.say(Tone::Plain, &refusal, now);
        }
        if self.screen != Screen::Floor {
            self.walk.release();
        }
        self.tick(now);
    }

    fn try_to_obey(&mut self, command: Command, now: Instant) -> Result<(), Refusal> {
        let (is_live, is_watching) = (self.is_live(), self.playback.is_some());
        let here = self.game.view().map(|view| view.you.pos());
        match (&mut self.screen, command) {
            (_, Command::Restart) if !is_live && !is_watching => self.restart(),
            (Screen::Help, Command::Help | Command::Confirm)
            | (Screen::Pack(_), Command::Pack)
            | (Screen::Map(_), Command::Map)
            | (Screen::History(_), Command::History)
            | (Screen::Cards, Command::Cards) => self.screen = Screen::Floor,
            (_, Command::Help) => self.screen = Screen::Help,
            (Screen::Floor, Command::Back) => self.take_back(),
            (_, Command::Back) => self.screen = Screen::Floor,
            (_, Command::History) => self.screen = Screen::History(0),
            (Screen::History(past), command) => {
                let rows = match command {
                    Command::Scroll(rows) => rows,
                    Command::Move(dir) => dir.delta().1,
                    _ => 0,
                };
                let lines = self.log.lines().chain(self.talk.lines()).count();
                *past = past
                    .saturating_add_signed(-rows as isize)
                    .min(lines.saturating_sub(LINES_KEPT_IN_VIEW));
            }
            (_, Command::Map) => self.screen = here.map_or(Screen::Floor, Screen::Map),
            (Screen::Map(cursor), Command::Move(dir)) => {
                let next = cursor.step(dir).step(dir);
                *cursor = if self.game.map().bounds().contains(next) { next } else { *cursor };
            }
            (Screen::Map(cursor), Command::Point(cell)) => *cursor = cell,
            (_, Command::Pack) if here.is_some() => self.screen = Screen::Pack(Pack::default()),
            (_, Command::Cards) if here.is_some() => self.screen = Screen::Cards,
            _ if !is_live => {}
            (_, command) if is_watching && !only_looks(&command) => {}

            (&mut Screen::Map(cell), Command::Confirm) | (Screen::Map(_), Command::Click(cell)) => {
                // A cell of the map is a small thing to hit.
                let around = [cell].into_iter().chain(cell.neighbours());
                let ground = around.into_iter().find(|&at| self.game.map().is_walkable(at));
                self.set_out(Goal::Cell(ground.unwrap_or(cell)), now)?;
            }
            (&mut Screen::Map(cell), Command::Ping) | (_, Command::PingAt(cell)) => self.ping(cell),
            (_, Command::Say(phrase)) => {
                self.orders.send(ClientMessage::Chat(Say::new(phrase)));
                self.screen = Screen::Floor;
            }
            (
                Screen::Chat(line),
                command @ (Command::Type(_) | Command::Erase | Command::Clear),
            ) => {
                command.edit(line, limits::CHAT_CHARS);
            }
            (Screen::Chat(line), Command::Confirm) => {
                if !line.trim().is_empty() {
                    self.orders.send(ClientMessage::Chat(Say::new(line.trim())));
                }
                self.screen = Screen::Floor;
            }
            (_, Command::Chat) => self.screen = Screen::Chat(String::new()),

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
                self.in_aim(aim, command, now)?;
            }
            (Screen::Floor, command) => self.on_floor(command, now)?,
            _ => {}
        }
        Ok(())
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
