//! Opens and closes the screens, and hands each other command to the one that is open.

use web_time::Instant;

use deepwarren_sdk::protocol::{ClientMessage, Join, Say, ServerMessage, limits};

use crate::input::{Command, wrapped};
use crate::play::{
    Failure, Goal, Inventory, Log, Play, Recap, Refusal, Screen, Tone, belt, pack_in,
};

/// The log scrolls no farther than leaves these.
const LINES_KEPT_IN_VIEW: usize = 8;

/// Whether a spectator may give it. A step on the floor is dropped before it is sent.
fn only_looks(command: &Command) -> bool {
    use Command::*;
    matches!(command, Look | Move(_) | Point(_) | Select(_) | NextTarget)
}

impl Play {
    pub fn on_command(&mut self, command: Command, now: Instant) {
        let command = match command {
            // Its key is also the belt's first, for a hero who has no abilities.
            Command::Ability(0) if self.game.hero().is_some_and(|it| it.abilities.is_empty()) => {
                Command::Belt(0)
            }
            command => command,
        };
        let command = match command {
            Command::Belt(index) => belt::on_key(self.game.catalog(), self.game.hero(), index)
                .map_or(command, |slot| Command::Apply(slot.kind.to_owned().into())),
            command => command,
        };
        match command {
            Command::Point(cell) => self.previews.pointed = Some(cell),
            _ => _ = self.interrupt(),
        }
        self.playback_command(&command, now);
        if let Err(refusal) = self.dispatch(command, now) {
            self.log.say(Tone::Plain, &refusal, now);
        }
        if self.screen != Screen::Floor {
            self.walk.release();
        }
        self.tick(now);
    }

    fn dispatch(&mut self, command: Command, now: Instant) -> Result<(), Refusal> {
        let (is_live, is_watching) = (self.is_live(), self.playback.is_some());
        let here = self.game.view().map(|view| view.you.pos());
        match (&mut self.screen, command) {
            (_, Command::Restart) if !is_live && !is_watching => self.restart(),
            (Screen::Help, Command::Help | Command::Confirm)
            | (Screen::Inventory(_), Command::Inventory)
            | (Screen::Map(_), Command::Map)
            | (Screen::Book(_), Command::Book)
            | (Screen::History(_), Command::History)
            | (Screen::Cards, Command::Cards) => self.screen = Screen::Floor,
            (_, Command::Help) => self.screen = Screen::Help,
            (Screen::Floor, Command::Back) if self.warnings.dismiss(&self.game) => {}
            (Screen::Floor, Command::Back) if self.follow.is_some() => _ = self.stop_following(now),
            (Screen::Floor, Command::Back) => self.take_back(),
            (_, Command::Back) => self.screen = Screen::Floor,
            (_, Command::Book) => self.screen = Screen::Book(Default::default()),
            (Screen::Book(place), command) => place.on_command(&command, self.game.catalog()),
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
            (Screen::Recap, Command::Section(page)) => self.recap.page = page % Recap::PAGES.len(),
            (Screen::Recap, Command::Move(dir)) => {
                self.recap.page = wrapped(self.recap.page, dir.delta().0, Recap::PAGES.len());
            }
            (_, Command::Map) => self.screen = here.map_or(Screen::Floor, Screen::Map),
            (Screen::Map(cursor), Command::Move(dir)) => {
                let next = cursor.step(dir).step(dir);
                *cursor = if self.game.map().bounds().contains(next) { next } else { *cursor };
            }
            (Screen::Map(cursor), Command::Point(cell)) => *cursor = cell,
            (_, Command::Inventory) if here.is_some() => {
                self.screen = Screen::Inventory(Inventory::default())
            }
            (_, Command::Cards) if here.is_some() => {
                (self.screen, self.stack_cursor) = (Screen::Cards, None)
            }
            _ if !is_live => {}
            (_, command) if is_watching && !only_looks(&command) => {}

            (&mut Screen::Map(cell), Command::Confirm) | (Screen::Map(_), Command::Click(cell)) => {
                // A cell of the map is a small thing to hit.
                let around = [cell].into_iter().chain(cell.neighbours());
                let ground = around.into_iter().find(|&at| self.game.map().is_walkable(at));
                self.start_travel(Goal::Cell(ground.unwrap_or(cell)), now)?;
            }
            (&mut Screen::Map(cell), Command::Ping) | (_, Command::PingAt(cell)) => self.ping(cell),
            (_, Command::Say(phrase)) => {
                self.outbox.send(ClientMessage::Chat(Say::new(phrase)));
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
                    self.outbox.send(ClientMessage::Chat(Say::new(line.trim())));
                }
                self.screen = Screen::Floor;
            }
            (_, Command::Follow(ally)) => self.toggle_follow(ally, now)?,
            (_, Command::Chat) => self.screen = Screen::Chat(String::new()),

            (Screen::Floor | Screen::Aim(_), Command::Hood) => self.hood(),
            (Screen::Cards, command) => self.table_command(command),
            (Screen::Inventory(inventory), command) => {
                let inventory = inventory.clone();
                self.inventory_command(inventory, command, now)?;
            }
            (Screen::Aim(aim), command) => {
                let aim = aim.clone();
                self.aim_command(aim, command, now)?;
            }
            (Screen::Floor, command) => self.floor_command(command, now)?,
            _ => {}
        }
        Ok(())
    }

    fn take_back(&mut self) {
        self.walk.stop();
        if self.pending().is_some() {
            self.outbox.send(ClientMessage::Cancel);
        } else if self.game.ended().is_some() {
            self.screen = Screen::Recap;
        }
    }

    /// The next run plays the pack of the last, if the server offers it.
    fn keep_pack(&mut self) {
        let (last, catalog) =
            (self.game.floor().map(|floor| floor.pack.clone()), self.game.catalog());
        let offers = |name: &str| self.packs.iter().any(|it| it == name);
        let is_rung = |name: &str| catalog.rungs.iter().any(|it| it.pack == name);
        let next = self
            .next_pack
            .take()
            .or(last)
            .filter(|it| offers(if is_rung(it) { catalog.base() } else { it }));
        if let Some((pack, next)) = pack_in(&mut self.entry).zip(next) {
            *pack = Some(next);
        }
    }

    /// The next run is locked if the last was. If the others play on, the last code lets it back in.
    fn next_entry(&mut self) -> ClientMessage {
        let (ClientMessage::Join(join), Some(terms)) = (&mut self.entry, self.game.terms()) else {
            return self.entry.clone();
        };
        if terms.daily.is_some() {
            // Its one attempt is spent.
            let spent = std::mem::replace(join, Join::new(None));
            if spent.class.is_some() {
                (join.pack, join.class) = (spent.pack, spent.class);
            }
            return self.entry.clone();
        }
        join.locked = terms.locked;
        let is_over = self.game.party().is_empty()
            || self.game.ended().is_some_and(|ended| ended.seed.is_some());
        let mut join = join.clone();
        join.invite = terms.invite.clone().filter(|_| !is_over);
        ClientMessage::Join(join)
    }

    fn restart(&mut self) {
        if !self.is_entering && !matches!(self.failure, Some(Failure::Lost(_))) {
            (self.is_entering, self.failure, self.log) = (true, None, Log::default());
            (self.story, self.memoir) = Default::default();
            self.keep_pack();
            let entry = self.next_entry();
            self.news.is_newcomer = matches!(entry, ClientMessage::Join(_));
            self.game.learn(&ServerMessage::Left);
            self.screen = Screen::Floor;
            self.outbox.send(entry);
        }
    }
}
