//! What each message from the server does to the client.

use std::time::{Duration, Instant};

use deepwarren_sdk::protocol::{
    Companion, ErrorReply, FloorInfo, Notice, NoticeKind, Ping, RejectCode, Rejected,
    ServerMessage, Status, View,
};

use super::narrate::Narrator;
use super::{Motion, Orders, Play, Purpose, Roster, Screen, Stall, Tone, Trouble, words};

/// A longer deadline is shown as this one.
const LONGEST_WAIT: Duration = Duration::from_secs(24 * 60 * 60);
const PINGS: usize = 16;

impl Play {
    pub fn hear(&mut self, message: &ServerMessage, now: Instant) {
        // Here and not where it is shown, which for a spectator who has paused is later.
        if matches!(message, ServerMessage::Floor(_)) {
            self.end_reconnecting(now);
        }
        let is_shown_now = match (message, &mut self.playback) {
            (ServerMessage::Error(_) | ServerMessage::Notice(_), _) | (_, None) => true,
            (_, Some(playback)) => playback.record(message),
        };
        if is_shown_now {
            self.take_in(message, now);
        }
        self.tick(now);
    }

    pub(super) fn take_in(&mut self, message: &ServerMessage, now: Instant) {
        match message {
            ServerMessage::Notice(notice) => self.hear_notice(notice, now),
            ServerMessage::Ping(ping) => self.hear_ping(ping, now),
            // What was being watched stays to be looked at.
            ServerMessage::Left if self.playback.is_some() && self.game.ended().is_some() => return,
            ServerMessage::Left if self.playback.is_some() => {
                self.trouble = Some(Trouble::Outside("Everyone has left that dungeon.".into()));
            }
            ServerMessage::Floor(floor) => self.arrive(floor, now),
            ServerMessage::View(view) => self.see(view, now),
            ServerMessage::Party(party) => self.greet(&party.heroes, now),
            ServerMessage::Waiting(waiting) => {
                self.deadline = Some(now + Duration::from_millis(waiting.ms).min(LONGEST_WAIT));
            }
            ServerMessage::Rejected(rejected) => self.hear_rejection(rejected, now),
            ServerMessage::Error(error) => self.hear_error(error, now),
            ServerMessage::Chat(chat) => {
                self.talk.say(Tone::Plain, &format!("{}: {}", chat.from, chat.text), now);
            }
            ServerMessage::Ended(_) => self.halt(Screen::Recap),
            _ => {}
        }
        self.learn_and_keep_aim(message);
    }

    fn learn_and_keep_aim(&mut self, message: &ServerMessage) {
        let Screen::Aim(aim) = &mut self.screen else { return self.game.learn(message) };
        let enemy = aim.enemy(&self.game);
        self.game.learn(message);
        if let Some(enemy) = enemy {
            aim.follow(enemy, &self.game);
        }
        if matches!(aim.purpose, Purpose::Strike | Purpose::Close)
            && aim.targets(&self.game).is_empty()
        {
            self.screen = Screen::Floor;
        }
    }

    fn hear_notice(&mut self, notice: &Notice, now: Instant) {
        match notice.kind {
            // However many tries it takes, it is one wait.
            NoticeKind::Reconnecting if self.stall == Some(Stall::Reconnecting) => return,
            NoticeKind::Reconnecting => self.stall = Some(Stall::Reconnecting),
            NoticeKind::Paused => self.stall = Some(Stall::Paused(notice.text.clone())),
            NoticeKind::Reconnected => {
                // The new connection numbers its actions afresh.
                self.orders = Orders::default();
                // A hero is back only with its floor, which in a cluster can take seconds more.
                if !self.is_live() || self.playback.as_ref().is_some_and(|it| !it.is_current()) {
                    self.end_reconnecting(now);
                }
                return;
            }
            NoticeKind::Resumed => self.stall = None,
            _ => self.talk.say(Tone::Notable, &format!("[server] {}", notice.text), now),
        }
        self.log.say(Tone::Notable, &notice.text, now);
    }

    fn end_reconnecting(&mut self, now: Instant) {
        if self.stall.take_if(|stall| *stall == Stall::Reconnecting).is_some() {
            self.log.say(Tone::Notable, "Reconnected.", now);
        }
    }

    fn hear_ping(&mut self, ping: &Ping, now: Instant) {
        let place = match self.game.floor() {
            Some(floor) if floor.depth == ping.depth => "a place".to_owned(),
            _ => format!("a place on floor {}", ping.depth),
        };
        self.log.say(Tone::Notable, &format!("{} points out {place}.", ping.from), now);
        self.pings.retain(|(_, earlier)| earlier.from != ping.from);
        self.pings.truncate(PINGS - 1);
        self.pings.push_front((now, ping.clone()));
    }

    /// The connection is over. The first reason is the one that stays.
    pub fn lose_connection(&mut self, reason: &str) {
        if !matches!(self.trouble, Some(Trouble::Lost(_))) {
            self.trouble = Some(Trouble::Lost(words::sentence(reason)));
            self.halt(Screen::Floor);
        }
    }

    fn halt(&mut self, screen: Screen) {
        self.screen = screen;
        (self.deadline, self.stall, self.travel) = (None, None, None);
        self.orders.forget();
        self.walk.stop();
    }

    fn arrive(&mut self, floor: &FloorInfo, now: Instant) {
        (self.is_entering, self.trouble) = (false, None);
        (self.roster, self.motion) = (Roster::default(), Motion::default());
        self.walk.stop();
        self.travel = None;
        self.passed_over.clear();
        if matches!(self.screen, Screen::Aim(_) | Screen::Map(_) | Screen::Recap) {
            self.screen = Screen::Floor;
        }
        let text = format!("Floor {}: {}.", floor.depth, words::level(&floor.level));
        self.log.say(Tone::Notable, &text, now);
    }

    fn see(&mut self, view: &View, now: Instant) {
        self.orders.applied(view.ack);
        self.roster.see(view);
        if let Some(hero) = self.game.hero().filter(|_| self.playback.is_some()) {
            self.roster.call_by_name(&hero.name);
        }
        if view.loot.iter().any(|loot| loot.pos() == view.you.pos()) {
            self.passed_over.insert(view.you.pos());
        }
        if let Some(before) = self.game.view() {
            if view.shows_danger() || view.you.health < before.you.health {
                self.travel = None;
            }
            self.walk.watch(before, view);
        }
        self.motion.see(self.game.view(), view, &self.roster, now);
        let narrator = Narrator { roster: &self.roster, party: self.game.party() };
        for (tone, text) in view.events.iter().filter_map(|event| narrator.tell(event)) {
            self.log.say(tone, &text, now);
        }
    }

    fn greet(&mut self, heroes: &[Companion], now: Instant) {
        let before = self.game.party();
        for hero in heroes {
            let was = before.iter().find(|known| known.id == hero.id).map(|known| known.status);
            let news = match (was, hero.status) {
                (None, _) => "is in the party",
                (Some(was), status) if was == status => continue,
                (_, Status::Away) => "is away",
                (_, Status::Fallen) => "has fallen, and returns when an ally descends",
                (Some(Status::Away | Status::Fallen), Status::Standing) => "is back",
                _ => continue,
            };
            self.log.say(Tone::Plain, &format!("{} {news}.", hero.name), now);
        }
        for gone in before.iter().filter(|known| heroes.iter().all(|hero| hero.id != known.id)) {
            self.log.say(Tone::Plain, &format!("{} has left.", gone.name), now);
        }
    }

    fn hear_rejection(&mut self, rejected: &Rejected, now: Instant) {
        self.orders.refused(rejected.seq);
        let text = match rejected.code {
            RejectCode::Superseded => return,
            RejectCode::Cancelled if self.stall == Some(Stall::Reconnecting) => {
                "Your last action may not have counted.".to_owned()
            }
            RejectCode::Cancelled => "You take your action back.".to_owned(),
            RejectCode::Stale => "The round had moved on: choose again.".to_owned(),
            _ => words::sentence(&rejected.message),
        };
        self.walk.stop();
        self.travel = None;
        self.log.say(Tone::Plain, &text, now);
    }

    fn hear_error(&mut self, error: &ErrorReply, now: Instant) {
        let text = words::sentence(&error.message);
        if let Some(seq) = error.seq {
            self.orders.refused(seq);
            self.travel = None;
            self.walk.stop();
        }
        if self.is_entering || error.code.returns_to_lobby() {
            (self.is_entering, self.trouble) = (false, Some(Trouble::Outside(text)));
            self.halt(Screen::Floor);
        } else {
            self.log.say(Tone::Bad, &text, now);
        }
    }
}
