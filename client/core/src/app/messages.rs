//! What the server's messages do outside the game itself: to the menus, the history and the companions.

use web_time::{Duration, Instant};

use deepwarren_sdk::Error;
use deepwarren_sdk::protocol::{
    BoardsRequest, ClientMessage, ErrorCode, Join, ServerMessage, Welcome,
};

use super::menu::{BrowseMode, Field, Page};
use super::plan::PackSource;
use super::{App, COMPANIONS, Lobby};
use crate::play::{Play, Stall, Tone, book, words};

const LIST_AGAIN: Duration = Duration::from_secs(3);
const LOOK_AGAIN: Duration = Duration::from_millis(300);

impl App {
    pub fn on_message(&mut self, incoming: Result<ServerMessage, Error>, now: Instant) {
        if incoming.as_ref().is_ok_and(|message| self.on_class_message(message)) {
            return;
        }
        match (incoming, &mut self.play) {
            (Ok(ServerMessage::Welcome(welcome)), _) => self.on_welcome(&welcome, now),
            (Ok(ServerMessage::Error(error)), _) if error.code == ErrorCode::BadKey => {
                self.drop_game();
                self.ask(Field::Key, &error.message);
            }
            (Ok(message), Some(play)) => {
                play.on_message(&message, now);
                self.note_place(now);
                self.on_game_message(&message, now);
            }
            (Err(error), Some(play)) => play.lose_connection(&error.to_string()),
            (Ok(ServerMessage::Dungeons(mut list)), None) => {
                // A daily dungeon can only be watched.
                list.dungeons.retain(|it| !it.daily || self.is_watching());
                let before = std::mem::replace(&mut self.lobby.dungeons, list.dungeons);
                if let Some((Page::Lobby(BrowseMode::Join), cursor)) = self.pages.last_mut() {
                    *cursor = self.lobby.same_row(&before, *cursor);
                }
                self.show_lobby();
            }
            (Ok(ServerMessage::Runs(runs)), None) => self.lobby.runs = runs,
            (Ok(ServerMessage::Boards(boards)), None) => self.lobby.boards = boards.boards,
            (Ok(ServerMessage::Error(error)), None) => self.fail(&error.message),
            (Ok(_), None) => {}
            (Err(error), None) => {
                (self.connection, self.next_poll) = (None, None);
                let code = if let Error::Refused(reply) = &error { Some(reply.code) } else { None };
                match code {
                    Some(ErrorCode::BadPassword) => self.ask(Field::Password, &error.to_string()),
                    Some(ErrorCode::NameTaken | ErrorCode::BadName) => {
                        self.ask(Field::Name, &error.to_string())
                    }
                    _ => self.fail(&error.to_string()),
                }
            }
        }
    }

    fn ask(&mut self, field: Field, reason: &str) {
        self.pages.pop_if(|(page, _)| matches!(page, Page::Ask(_)));
        // Counted, since one refusal looks just like the last.
        self.form.refusals += u32::from(self.form.get(field).is_some());
        if field != Field::Name {
            self.form.text(field).clear();
        }
        self.open(Page::Ask(field));
        match self.form.refusals {
            0 | 1 => self.fail(reason),
            tries => self.fail(&format!("{reason} ({tries} tries)")),
        }
    }

    fn on_welcome(&mut self, welcome: &Welcome, now: Instant) {
        self.adopt_name(welcome);
        if !matches!(self.pages.last(), Some((Page::Ask(Field::Key), _))) {
            self.form.refusals = 0;
        }
        if let Some(server) = self.plan.server_name() {
            self.change_history(|history| history.visit(&server));
        }
        let (packs, features) = (welcome.packs.clone(), welcome.features.clone());
        self.lobby = Lobby { packs, features, ..Lobby::default() };
        if let Err(error) = self.plan.check_daily(welcome) {
            self.drop_game();
            return self.fail(&error.to_string());
        }
        let pack = match self.pack_on(welcome) {
            _ if self.plan.entry == ClientMessage::List => return self.open_lobby(welcome, now),
            _ if !self.plan.needs_pack() => None,
            Ok(_)
                if self.plan.pack == PackSource::FlagOrMenu
                    && self.form.pack.is_none()
                    && welcome.packs.len() > 1 =>
            {
                return self.open(Page::Packs);
            }
            Ok(pack) => pack,
            Err(error) => {
                self.drop_game();
                return self.fail(&error.to_string());
            }
        };
        let mut entry = self.plan.entry.clone();
        let key = self.form.get(Field::Key);
        match &mut entry {
            ClientMessage::Join(join) if join.daily => {}
            ClientMessage::Join(join) => {
                let is_public = self.plan.server.is_some() && self.lobby.offers("public");
                // A key keeps strangers out already, and friends who know it should get in.
                let locks = is_public && key.is_none();
                self.plan.explains_lock = (locks || join.locked && self.is_in_browser())
                    && !join.resume
                    && join.dungeon.is_some();
                join.locked |= locks;
                (join.key, join.pack) = (key, join.pack.take().or(pack));
            }
            ClientMessage::Practice(practice) => practice.pack = practice.pack.take().or(pack),
            ClientMessage::Watch(watch) => watch.key = key,
            ClientMessage::Replay(replay) => replay.key = key,
            _ => {}
        }
        self.enter_with_class(welcome, entry);
    }

    pub(super) fn start_game(&mut self, welcome: &Welcome, entry: ClientMessage) {
        if self.plan.server.is_some() && self.form.token.take().is_some() {
            self.plan.name = Some(welcome.name.clone());
        }
        let mut play = Play::new(welcome, entry);
        play.set_muted(self.history.value.muted_on(self.plan.server_name().as_deref()));
        play.open_at(self.plan.round.take());
        self.plan
            .news
            .take()
            .into_iter()
            .for_each(|it| play.log.say(Tone::Notable, it, Instant::now()));
        play.news.is_newcomer &= !self.has_played_plan();
        let addresses =
            self.local().and_then(|it| it.addresses_for_friends()).filter(|_| self.plan.hosted);
        play.invitation = addresses.and_then(|all| all.into_iter().next());
        (self.play, self.status) = (Some(play), None);
        self.pages.clear();
    }

    fn open_lobby(&mut self, welcome: &Welcome, now: Instant) {
        match self.pack_on(welcome) {
            Ok(pack) => {
                let chosen = welcome.packs.iter().position(|it| Some(it) == pack.as_ref());
                self.lobby.pack = chosen.unwrap_or_default();
            }
            // Its dungeons can still be joined and watched.
            Err(error) => self.tell(Tone::Bad, &words::sentence(&error.to_string())),
        }
        self.poll(now);
    }

    fn show_lobby(&mut self) {
        self.pages.pop_if(|(page, _)| matches!(page, Page::Ask(_)));
        self.status.take_if(|(tone, _)| *tone != Tone::Bad);
        if let Some((Page::Servers(mode), _)) = self.pages.last() {
            self.open(Page::Lobby(*mode));
        }
    }

    /// What a message means for the client beyond the game itself.
    fn on_game_message(&mut self, message: &ServerMessage, now: Instant) {
        let Some(play) = &mut self.play else { return };
        match message {
            ServerMessage::Ended(ended) => {
                self.record_run(ended);
                self.forget_run();
            }
            ServerMessage::Error(error) if error.code == ErrorCode::NoHero => self.forget_run(),
            // The log is behind the page from which the leader asked.
            ServerMessage::Error(error) if error.seq.is_none() && !self.pages.is_empty() => {
                self.fail(&error.message)
            }
            ServerMessage::Party(party)
                if party.heroes.iter().any(|it| !COMPANIONS.contains(&&*it.name)) =>
            {
                play.invitation = None;
            }
            ServerMessage::Notice(_) if self.plan.server.is_none() => self.next_poll = Some(now),
            _ => {}
        }
    }

    /// On a new floor or new terms, writes down the way back and calls the companions.
    pub(super) fn note_place(&mut self, now: Instant) {
        let Some(play) = &mut self.play else { return };
        if !play.take_new_place() || play.playback.is_some() {
            return;
        }
        if let (ClientMessage::Join(entry), Some(floor)) = (&mut self.plan.entry, play.game.floor())
        {
            // From now on the hero is found by its dungeon's name.
            entry.resume |= std::mem::take(&mut entry.daily);
            (entry.dungeon, entry.invite) = (Some(floor.dungeon.clone()), None);
        }
        self.form.refusals = 0;
        self.tell_of_unused_class();
        self.save_run();
        self.call_companions();
        self.offer_invitation(now);
    }

    /// Whether the history has the hero that the plan leads to.
    pub(super) fn has_played_plan(&self) -> bool {
        self.plan.saved_run(0).is_some_and(|run| self.history.value.has(&run))
    }

    pub(super) fn save_run(&mut self) {
        let Some(play) = self.play.as_ref().filter(|it| it.game.ended().is_none()) else { return };
        let Some(mut run) = play.game.floor().and_then(|it| self.plan.saved_run(it.depth)) else {
            return;
        };
        run.locked = play.game.terms().is_some_and(|it| it.locked || it.daily.is_some());
        run.notes = Some(self.history.value.notes_of(&run).unwrap_or_else(rand::random));
        self.change_history(|history| history.remember(&run));
    }

    pub(super) fn call_companions(&mut self) {
        let Some(play) = self.play.as_ref().filter(|it| it.game.ended().is_none()) else { return };
        let (Some(floor), terms) = (play.game.floor(), play.game.terms()) else { return };
        // The dungeon may be locked, and its code comes with the terms.
        if terms.is_none() && self.plan.is_saved() && play.game.offers("lead") {
            return;
        }
        let mut join = Join::new(Some(floor.dungeon.clone()));
        (join.key, join.invite) =
            (self.form.get(Field::Key), terms.and_then(|it| it.invite.clone()));
        if let (None, Some(leader)) = (&self.plan.server, &self.plan.name) {
            // They take the classes that the player has not, which is known only with its hero.
            let mut classes = book::in_order(&play.game.catalog().classes);
            let own = play.game.hero().and_then(|hero| hero.class.as_deref());
            if own.is_none() && classes.len() > 1 {
                return;
            }
            classes.retain(|&(class, _)| own.is_some_and(|own| own != class));
            let classes: Vec<_> = classes.into_iter().map(|(class, _)| class).collect();
            let Some(local) = self.shell.home.local_mut() else { return };
            let outcome =
                local.start_companions(&self.plan.companion_names(), &classes, &join, leader);
            self.report(outcome);
        }
    }

    fn forget_run(&mut self) {
        self.stop_companions(false);
        if let Some(run) = self.plan.saved_run(0) {
            self.change_history(|history| history.forget(&run));
            self.discard_old_notes();
        }
        if let ClientMessage::Join(join) = &mut self.plan.entry {
            join.resume = false;
        }
    }

    pub(super) fn poll(&mut self, now: Instant) {
        match (&self.play, &self.connection) {
            (Some(play), _) if play.stall == Some(Stall::Reconnecting) => {
                self.next_poll = Some(now + LOOK_AGAIN);
                let has_moved = self.shell.home.local_mut().is_some_and(|it| it.take_over());
                if has_moved && play.game.ended().is_none() {
                    self.connect();
                }
            }
            (None, Some(connection)) => {
                let is_watching = self.is_watching();
                let boards = is_watching && self.lobby.offers("boards");
                let mut questions = is_watching
                    .then_some(ClientMessage::Runs)
                    .into_iter()
                    .chain(boards.then(|| ClientMessage::Boards(BoardsRequest::default())))
                    .chain([ClientMessage::List]);
                self.next_poll =
                    questions.all(|it| connection.send(it).is_ok()).then(|| now + LIST_AGAIN);
            }
            _ => {}
        }
    }
}
