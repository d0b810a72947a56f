//! What each message from the server does to the client.

use std::sync::Arc;
use web_time::{Duration, Instant};

use deepwarren_sdk::protocol::{
    ClientMessage, ErrorReply, FloorInfo, Notice, NoticeKind, Outcome, Ping, RejectCode, Rejected,
    ServerMessage, View,
};

use super::narrate::Narrator;
use super::{
    Failure, Follow, Goal, Looks, Motion, Outbox, Play, Purpose, Roster, Screen, Stall, Tone,
    threats, words,
};

/// A longer deadline is shown as this one.
const LONGEST_WAIT: Duration = Duration::from_secs(24 * 60 * 60);
const PINGS: usize = 16;

impl Play {
    pub fn on_message(&mut self, message: &ServerMessage, now: Instant) {
        let released = self.loader.on_message(message, &mut self.outbox, now);
        if matches!(message, ServerMessage::Catalog(_)) {
            self.adopt_catalog();
        }
        released.iter().for_each(|message| self.record_or_apply(message, now));
        self.tick(now);
    }

    /// Gives the game the latest catalog, if that is its floor's.
    pub(super) fn adopt_catalog(&mut self) {
        self.game.learn(&ServerMessage::Catalog(Arc::clone(self.loader.catalog())));
        if self.looks.pack_hash != self.game.catalog().pack_hash {
            self.looks = Looks::new(self.game.catalog());
        }
    }

    pub(super) fn record_or_apply(&mut self, message: &ServerMessage, now: Instant) {
        // Here and not where it is shown, which for a spectator who has paused is later.
        if matches!(message, ServerMessage::Floor(_)) {
            self.end_reconnecting(now);
            self.end_wait(now);
        }
        let is_shown_now = match (message, &mut self.playback) {
            (ServerMessage::Catalog(_), _) => false,
            (
                ServerMessage::Error(_)
                | ServerMessage::Notice(_)
                | ServerMessage::Chat(_)
                | ServerMessage::Left,
                _,
            )
            | (_, None) => true,
            (_, Some(playback)) => playback.record(message),
        };
        if is_shown_now {
            self.apply_message(message, now);
        }
    }

    pub(super) fn apply_message(&mut self, message: &ServerMessage, now: Instant) {
        self.has_new_place |= matches!(message, ServerMessage::Floor(_) | ServerMessage::Terms(_));
        self.has_new_place |= matches!(message, ServerMessage::Hero(it) if it.class.is_some() && self.game.hero().is_none());
        match message {
            ServerMessage::Notice(notice) => self.on_notice(notice, now),
            ServerMessage::Ping(ping) if self.is_muted(&ping.from) => {}
            ServerMessage::Chat(chat) if self.is_muted(&chat.from) => {}
            ServerMessage::Ping(ping) => self.on_ping(ping, now),
            // What was being watched stays to be looked at.
            ServerMessage::Left if self.playback.is_some() && self.game.ended().is_some() => return,
            ServerMessage::Left if self.playback.is_some() => {
                return self.wait_to_watch("everyone has left that dungeon", now);
            }
            ServerMessage::Floor(floor) => {
                self.keep_chart();
                self.game.learn(message);
                self.adopt_catalog();
                return self.on_floor(floor, now);
            }
            ServerMessage::View(view) => self.on_view(view, now),
            ServerMessage::Preview(preview) => self.previews.on_answer(preview, now),
            ServerMessage::Party(party) => self.on_party(&party.heroes, now),
            ServerMessage::Waiting(waiting) => {
                self.deadline = Some(now + Duration::from_millis(waiting.ms).min(LONGEST_WAIT));
            }
            ServerMessage::Rejected(rejected) => self.on_rejected(rejected, now),
            ServerMessage::Error(error) if self.on_watch_refused(error, now) => {}
            ServerMessage::Error(error) => self.on_error(error, now),
            ServerMessage::Chat(chat) => {
                self.noises.cue("chat");
                self.talk.quote(&chat.from, &chat.text, now);
            }
            ServerMessage::Terms(terms) => self.on_terms(terms, now),
            ServerMessage::Mapped(_) => self.on_mapped(now),
            ServerMessage::Ended(ended) => {
                self.noises.cue(if ended.outcome == Outcome::Won { "victory" } else { "defeat" });
                self.on_ended(ended, now);
                self.stop_playing(Screen::Recap);
            }
            _ => {}
        }
        self.learn_and_keep_aim(message);
        if matches!(message, ServerMessage::View(_)) && threats::any(&self.game) {
            self.travel = None;
        }
    }

    fn learn_and_keep_aim(&mut self, message: &ServerMessage) {
        let Screen::Aim(aim) = &mut self.screen else { return self.game.learn(message) };
        let enemy = aim.enemy(&self.game);
        self.game.learn(message);
        if let Some(enemy) = enemy {
            aim.follow(enemy, &self.game);
        }
        if matches!(aim.purpose, Purpose::Strike | Purpose::Close | Purpose::Give(_))
            && aim.targets(&self.game).is_empty()
        {
            self.screen = Screen::Floor;
        }
    }

    fn on_notice(&mut self, notice: &Notice, now: Instant) {
        match notice.kind {
            // However many tries it takes, it is one wait.
            NoticeKind::Reconnecting if self.stall == Some(Stall::Reconnecting) => return,
            NoticeKind::Reconnecting => self.stall = Some(Stall::Reconnecting),
            NoticeKind::Paused => self.stall = Some(Stall::Paused(notice.text.clone())),
            NoticeKind::Reconnected => {
                // The new connection numbers its actions afresh.
                self.outbox = Outbox::default();
                // A hero is back only with its floor, which in a cluster can take seconds more.
                if !self.is_live() || self.playback.as_ref().is_some_and(|it| !it.is_current()) {
                    self.end_reconnecting(now);
                }
                return;
            }
            NoticeKind::Resumed => self.stall = None,
            _ => {
                self.news.announcement = Some((now, deepwarren_sdk::printable(&notice.text)));
                self.talk.say(Tone::Notable, &format!("[server] {}", notice.text), now);
            }
        }
        self.log.say(Tone::Notable, &notice.text, now);
    }

    fn end_reconnecting(&mut self, now: Instant) {
        if self.stall.take_if(|stall| *stall == Stall::Reconnecting).is_some() {
            self.log.say(Tone::Notable, "Reconnected.", now);
        }
    }

    fn on_ping(&mut self, ping: &Ping, now: Instant) {
        let place = match self.game.floor() {
            Some(floor) if floor.depth == ping.depth => "a place".to_owned(),
            _ => format!("a place on floor {}", ping.depth),
        };
        self.log.say(Tone::Notable, &format!("{} points out {place}.", ping.from), now);
        self.noises.cue("call_out");
        self.pings.retain(|(_, earlier)| earlier.from != ping.from);
        self.pings.truncate(PINGS - 1);
        self.pings.push_front((now, ping.clone()));
    }

    /// The connection is over. The first reason is the one that stays.
    pub fn lose_connection(&mut self, reason: &str) {
        if !matches!(self.failure, Some(Failure::Lost(_))) {
            self.failure = Some(Failure::Lost(words::sentence(reason)));
            self.stop_playing(Screen::Floor);
        }
    }

    fn stop_playing(&mut self, screen: Screen) {
        self.screen = screen;
        (self.deadline, self.stall, self.travel) = (None, None, None);
        self.follow = None;
        self.outbox.forget();
        self.walk.stop();
    }

    fn on_floor(&mut self, floor: &FloorInfo, now: Instant) {
        self.recap = Default::default();
        (self.is_entering, self.failure) = (false, None);
        (self.roster, self.motion) = (Roster::default(), Motion::default());
        self.walk.stop();
        self.travel = None;
        self.follow.iter_mut().for_each(Follow::on_floor);
        self.news.met_in = None;
        self.passed_over.retain(|&at| self.game.map().loot().iter().any(|it| it.pos() == at));
        if let ClientMessage::Join(join) = &mut self.entry {
            // It has served, and would keep the next run from making a dungeon.
            join.invite = None;
        }
        if matches!(self.screen, Screen::Aim(_) | Screen::Map(_) | Screen::Recap) {
            self.screen = Screen::Floor;
        }
        let level = words::entry(&self.game.catalog().levels, &floor.level);
        let text = format!("Floor {}: {}.", floor.depth, level.name);
        self.log.say(Tone::Notable, &text, now);
        self.noises.cue("stairs");
        self.title_floor(floor, now);
    }

    fn on_view(&mut self, view: &View, now: Instant) {
        self.outbox.applied(view.ack, view.round);
        self.previews.on_view();
        self.roster.on_view(view);
        self.watch_party(view, now);
        if let Some(hero) = self.game.hero().filter(|_| self.playback.is_some()) {
            self.roster.call_by_name(&hero.name);
        }
        if view.loot.iter().any(|loot| loot.pos() == view.you.pos()) {
            self.passed_over.insert(view.you.pos());
        }
        let wares = view.wares.iter().map(|ware| ware.pos());
        self.passed_over.extend(wares.filter(|&at| view.loot.iter().all(|it| it.pos() != at)));
        if let Some(before) = self.game.view() {
            if view.you.health < before.you.health {
                self.travel = None;
            }
            self.walk.watch(before, view);
        }
        self.motion.on_view(&self.game, view, &self.roster, now);
        self.noises.on_view(&self.game, view, &self.roster);
        let narrator = Narrator { roster: &self.roster, game: &self.game, view };
        self.memoir.on_view(&narrator);
        for (tone, text) in narrator.lines() {
            self.log.say(tone, &text, now);
        }
        let news: Vec<_> = narrator
            .unmaskings()
            .chain(narrator.call_outs())
            .chain(narrator.finds())
            .chain(narrator.choice())
            .collect();
        if narrator.choice().is_some() {
            self.travel.take_if(|(goal, _)| *goal == Goal::Explore);
        }
        news.iter().for_each(|text| self.log.say(Tone::Notable, text, now));
        self.follow_story(view, now);
    }

    fn on_rejected(&mut self, rejected: &Rejected, now: Instant) {
        let was_automatic = self.outbox.refused(rejected.seq);
        let text = match rejected.code {
            RejectCode::Superseded => return,
            // Nobody chose that step, and the next is worked out afresh.
            RejectCode::Stale | RejectCode::Cancelled if was_automatic => return,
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
        if was_automatic {
            self.stop_following(now);
        }
    }

    fn on_error(&mut self, error: &ErrorReply, now: Instant) {
        let text = words::sentence(&error.message);
        if let Some(seq) = error.seq {
            if self.outbox.refused(seq) {
                self.stop_following(now);
            }
            self.travel = None;
            self.walk.stop();
        }
        if self.is_entering || error.code.returns_to_lobby() {
            (self.is_entering, self.failure) = (false, Some(Failure::Outside(text)));
            self.stop_playing(Screen::Floor);
        } else {
            self.log.say(Tone::Bad, &text, now);
        }
    }
}
