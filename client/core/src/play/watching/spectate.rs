//! Whom a spectator follows: changing hero, waiting for a dungeon, and the link to a moment.

use deepwarren_sdk::protocol::{ActorId, ClientMessage, ErrorCode, ErrorReply, ReplayRequest};
use web_time::{Duration, Instant};

use super::moment::Moment;
use super::playback::Wait;
use crate::input::Command;
use crate::play::{Failure, Play, Screen, Tone, words};

/// With the try for any hero that follows each, this is within a server's usual rate.
const RETRY_TIME: Duration = Duration::from_secs(3);

impl Play {
    /// Has a replay start at that round, paused.
    pub fn open_at(&mut self, round: Option<u64>) {
        if let Some((playback, round)) = self.playback.as_mut().zip(round) {
            (playback.wanted, playback.is_paused) = (Some(Moment::Round(round)), true);
        }
    }

    /// The others who can be watched, in the order in which they joined.
    pub fn others_to_watch(&self) -> Vec<(ActorId, &str)> {
        let mut heroes: Vec<_> = match self.playback.as_ref().map(|it| &it.replay) {
            None => Vec::new(),
            Some(Some(replay)) => {
                let others = replay.heroes.iter().filter(|it| it.hero != replay.hero);
                others.map(|it| (it.hero, it.name.as_str())).collect()
            }
            Some(None) if self.finished_run().is_some() => Vec::new(),
            Some(None) => self.game.party().iter().map(|it| (it.id, it.name.as_str())).collect(),
        };
        heroes.sort_unstable();
        heroes
    }

    /// That hero, or else the next. A replay keeps its place, pause and speed, and a live game its chat.
    pub(super) fn watch_another(&mut self, hero: Option<ActorId>, now: Instant) {
        let (others, own) = (self.others_to_watch(), self.game.hero().map(|it| it.id));
        let next = others.iter().find(|it| Some(it.0) > own).or(others.first());
        let chosen = hero.map_or(next, |id| others.iter().find(|it| it.0 == id));
        let Some((id, name)) = chosen.map(|&(id, name)| (id, name.to_owned())) else { return };
        if let Some((run, playback)) =
            self.replayed_run().map(str::to_owned).zip(self.playback.as_ref())
        {
            let moment = Moment::for_other(id, &self.game, playback.shown());
            return self.ask_for_replay(&run, Some(id), moment);
        }
        if let ClientMessage::Watch(watch) = &mut self.entry {
            watch.hero = Some(name);
            self.outbox.send(self.entry.clone());
            self.playback.iter_mut().for_each(|it| it.is_paused = false);
            self.playback_command(&Command::Seek(100), now);
        }
    }

    fn ask_for_replay(&mut self, run: &str, hero: Option<ActorId>, moment: Moment) {
        let mut request = ReplayRequest::new(run);
        request.hero = hero;
        request.key = match &self.entry {
            ClientMessage::Watch(it) => it.key.clone(),
            ClientMessage::Replay(it) => it.key.clone(),
            _ => None,
        };
        self.outbox.send(ClientMessage::Replay(request));
        if let Some(playback) = &mut self.playback {
            playback.wanted = Some(moment);
        }
    }

    /// Returns whether it was about there being nobody to watch, and so needs nothing more.
    pub(in crate::play) fn on_watch_refused(&mut self, error: &ErrorReply, now: Instant) -> bool {
        let (ClientMessage::Watch(watch), Some(playback)) = (&self.entry, &mut self.playback)
        else {
            return false;
        };
        let was_asking = playback.wait.as_ref().is_some_and(|wait| wait.retry_at.is_none());
        let was_replay = playback.wanted.take().is_some();
        match &error.run {
            _ if error.code != ErrorCode::NotFound && playback.wait.is_none() => return false,
            Some(run) => self.ask_for_replay(run, None, Moment::End),
            // The others may play on without the hero of the link.
            None if watch.hero.is_some() && !was_asking && !was_replay => {
                let mut anyone = watch.clone();
                anyone.hero = None;
                playback.wait = Some(Wait { retry_at: None });
                self.outbox.send(ClientMessage::Watch(anyone));
            }
            None => self.wait_to_watch(&error.message, now),
        }
        true
    }

    pub(in crate::play) fn wait_to_watch(&mut self, reason: &str, now: Instant) {
        let reason =
            format!("{} This carries on as soon as there is a game.", words::sentence(reason));
        (self.failure, self.screen) = (Some(Failure::Waiting(reason)), Screen::Floor);
        let wait = || Some(Wait { retry_at: Some(now + RETRY_TIME) });
        self.playback.iter_mut().for_each(|it| it.wait = wait());
    }

    pub(in crate::play) fn retry_watching(&mut self, now: Instant) {
        let Some(playback) = &mut self.playback else { return };
        if playback.wait.take_if(|wait| wait.retry_at.is_some_and(|due| due <= now)).is_some() {
            self.outbox.send(self.entry.clone());
        }
    }

    /// A spectator has a floor. Says so if it is not that of the hero whom it asked for.
    pub(in crate::play) fn end_wait(&mut self, now: Instant) {
        let was_diverted = self.playback.as_mut().and_then(|it| it.wait.take()).is_some();
        if let (ClientMessage::Watch(watch), true) = (&mut self.entry, was_diverted)
            && let Some(name) = watch.hero.take()
        {
            self.talk.say(Tone::Notable, &format!("{name} is no longer in this dungeon."), now);
        }
    }

    fn replayed_run(&self) -> Option<&str> {
        Some(&self.playback.as_ref()?.replay.as_ref()?.heroes.first()?.run)
    }

    /// The id of the run, once it is known.
    pub fn run(&self) -> Option<&str> {
        self.replayed_run().or_else(|| self.game.ended()?.run.as_deref())
    }

    /// The same, once it has a page and a replay: not while others play on.
    pub fn finished_run(&self) -> Option<&str> {
        let over = self.game.ended().filter(|ended| ended.seed.is_some());
        self.replayed_run().or(over.and_then(|ended| ended.run.as_deref()))
    }

    /// The server's page for what is being watched. A replay's names its round while it is paused,
    /// or if `is_exact`.
    pub fn watched_page(&self, is_exact: bool) -> Option<String> {
        let (playback, view) = (self.playback.as_ref()?, self.game.view()?);
        let Some(replay) = &playback.replay else {
            let fields =
                [("dungeon", &*self.game.floor()?.dungeon), ("hero", &self.game.hero()?.name)];
            return Some(words::page("watch", &fields));
        };
        let (hero, round) = (replay.hero.0.to_string(), view.round.to_string());
        let fields = [("run", self.replayed_run()?), ("hero", &hero), ("round", &round)];
        Some(words::page("replay", &fields[..if is_exact || playback.is_paused { 3 } else { 2 }]))
    }
}
