//! All that the client knows and is doing. It is handed commands, messages and the time, and does no I/O.

mod catalog;
mod control;
mod facts;
mod feedback;
#[cfg(test)]
pub mod fixture;
mod messages;
mod news;
mod outbox;
mod screen;
#[cfg(test)]
mod tests;
mod walking;
mod watching;

use std::collections::{BTreeSet, VecDeque};
use web_time::{Duration, Instant};

use catalog::CatalogLoader;
pub use control::aim::{Aim, Purpose};
pub use control::book;
pub use control::inventory::Inventory;
use control::preview::Previews;
pub use control::table::spread;
use control::warning::Warnings;
use deepwarren_sdk::Game;
use deepwarren_sdk::protocol::{Action, ActorId, ClientMessage, Leave, Ping, Pos, Welcome};
pub use facts::looks::{Looks, Picture};
use facts::roster::Roster;
pub use facts::{belt, harm, props, roster, route, threats, vitals, wares, words};
pub use feedback::beds;
use feedback::chime::Chime;
pub use feedback::motion::{Animation, Motion};
pub use feedback::noises::{Noise, Noises, Source};
pub use news::log::{Line, Log, Tone};
pub use news::memoir::Chart;
use news::memoir::Memoir;
pub use news::narrate;
pub use news::party::PartyNews;
pub use news::story::Heading;
use news::story::Story;
pub use news::tips::{TIPS, Tip};
use outbox::Outbox;
pub use screen::{Failure, Recap, Screen, Stall};
use walking::follow::Follow;
pub use walking::follow::Following;
use walking::travel::Goal;
pub use walking::travel::whereabouts;
use walking::walk::Walk;
pub use watching::playback::Playback;

/// Why a command did nothing, for the log.
type Refusal = String;

pub struct Play {
    pub game: Game,
    /// Those of the catalog that `game` has.
    pub looks: Looks,
    pub screen: Screen,
    pub failure: Option<Failure>,
    /// What has happened.
    pub log: Log,
    /// What has been said. It is kept apart so that a fight cannot scroll it away.
    pub talk: Log,
    pub motion: Motion,
    pub noises: Noises,
    /// Why nothing can be done for the moment.
    pub stall: Option<Stall>,
    /// The latest places that were pointed out, and when.
    pub pings: VecDeque<(Instant, Ping)>,
    /// Present while watching.
    pub playback: Option<Playback>,
    pub tip: Option<&'static Tip>,
    /// The address for friends, until one comes.
    pub invitation: Option<String>,
    pub news: PartyNews,
    pub story: Story,
    pub memoir: Memoir,
    pub recap: Recap,
    pub warnings: Warnings,
    /// At the card table, from 1, once the player has moved it.
    pub stack_cursor: Option<u8>,
    follow: Option<Follow>,
    last_followed: Option<ActorId>,
    /// With the time of its next step.
    travel: Option<(Goal, Instant)>,
    /// The cells of this floor where the hero has stood on loot, or has seen only wares.
    passed_over: BTreeSet<Pos>,
    /// The message that starts a run.
    entry: ClientMessage,
    /// Those that the server offers.
    packs: Vec<String>,
    /// That of the next run, if the player has chosen a rung.
    next_pack: Option<String>,
    loader: CatalogLoader,
    is_entering: bool,
    has_new_place: bool,
    deadline: Option<Instant>,
    chime: Chime,
    outbox: Outbox,
    walk: Walk,
    roster: Roster,
    previews: Previews,
}

/// Where an entry that can make a hero names its class.
pub fn class_in(entry: &mut ClientMessage) -> Option<&mut Option<String>> {
    match entry {
        ClientMessage::Join(join) => Some(&mut join.class),
        ClientMessage::Practice(practice) => Some(&mut practice.class),
        _ => None,
    }
}

/// The same for its pack.
pub fn pack_in(entry: &mut ClientMessage) -> Option<&mut Option<String>> {
    match entry {
        ClientMessage::Join(join) => Some(&mut join.pack),
        ClientMessage::Practice(practice) => Some(&mut practice.pack),
        _ => None,
    }
}

impl Play {
    /// Starts by sending `entry`.
    pub fn new(welcome: &Welcome, mut entry: ClientMessage) -> Self {
        let mut outbox = Outbox::default();
        outbox.send(entry.clone());
        let game = Game::new(welcome);
        let is_replay = matches!(entry, ClientMessage::Replay(_));
        let is_watching = is_replay || matches!(entry, ClientMessage::Watch(_));
        let mut news = PartyNews::default();
        if let ClientMessage::Join(join) = &mut entry {
            news.is_newcomer = !join.resume;
            // The next run needs a new hero.
            join.resume = false;
        }
        Self {
            playback: is_watching.then(|| Playback::new(game.clone(), is_replay)),
            looks: Looks::new(game.catalog()),
            loader: CatalogLoader::new(game.clone(), is_replay),
            packs: welcome.packs.clone(),
            next_pack: None,
            game,
            stall: None,
            pings: VecDeque::new(),
            tip: None,
            invitation: None,
            news,
            story: Story::default(),
            memoir: Memoir::default(),
            recap: Recap::default(),
            warnings: Warnings::default(),
            stack_cursor: None,
            follow: None,
            last_followed: None,
            travel: None,
            passed_over: BTreeSet::new(),
            screen: Screen::Floor,
            failure: None,
            log: Log::default(),
            talk: Log::default(),
            motion: Motion::default(),
            noises: Noises::default(),
            entry,
            is_entering: true,
            has_new_place: false,
            deadline: None,
            chime: Chime::default(),
            outbox,
            walk: Walk::default(),
            roster: Roster::default(),
            previews: Previews::default(),
        }
    }

    /// Takes the messages that are to be sent.
    pub fn outgoing(&mut self) -> Vec<ClientMessage> {
        self.outbox.take_outgoing()
    }

    /// Whether `game` has a new floor, new terms or a hero of some class since the last call. They may have come some
    /// time before, and been held for their catalog.
    pub fn take_new_place(&mut self) -> bool {
        std::mem::take(&mut self.has_new_place)
    }

    /// The action that waits for its round.
    pub fn pending(&self) -> Option<&Action> {
        self.outbox.pending()
    }

    /// How long the round still waits for those who have not chosen.
    pub fn time_left(&self, now: Instant) -> Option<Duration> {
        let timed = self.game.waiting().filter(|waiting| !waiting.untimed);
        timed.and(self.deadline).map(|end| end.saturating_duration_since(now))
    }

    /// Whether there is a hero for actions to go to.
    pub fn is_live(&self) -> bool {
        self.failure.is_none() && self.game.view().is_some() && self.game.ended().is_none()
    }

    /// The same, and it is the player's own.
    pub fn is_playing(&self) -> bool {
        self.is_live() && self.playback.is_none()
    }

    /// Lets a script choose the next action, unless one is on its way.
    #[cfg(feature = "harness")]
    pub fn act_if_idle(&mut self, choose: impl FnOnce(&Game) -> Option<Action>) {
        if let Some(action) = self.outbox.is_idle().then(|| choose(&self.game)).flatten() {
            self.outbox.act(action, None);
        }
    }

    pub fn set_next_hero(&mut self, class: String, pack: Option<String>) {
        class_in(&mut self.entry).into_iter().for_each(|next| *next = Some(class.clone()));
        self.next_pack = pack;
    }

    /// Gives up the run for good.
    pub fn abandon(&mut self) {
        self.news.gave_up = true;
        self.outbox.send(ClientMessage::Leave(Leave::new(true)));
    }

    /// The key that was walking has come up.
    pub fn release(&mut self) {
        self.walk.release();
    }

    /// When [`Self::tick`] next has something to do, if no message comes first.
    pub fn next_tick(&self) -> Option<Instant> {
        let step = self.walk.next_step().or(self.travel.map(|(_, due)| due));
        let step = step.or(self.follow.as_ref().and_then(Follow::next_step));
        let step = step.filter(|_| self.outbox.is_idle());
        let next = self.playback.as_ref().map_or(step, Playback::next_tick);
        next.into_iter()
            .chain(self.loader.deadline())
            .chain(self.preview_due())
            .chain(self.chime.due)
            .min()
    }

    /// Sends the next action that was typed ahead, or the next step of a held key, a journey or following.
    pub fn tick(&mut self, now: Instant) {
        for message in self.loader.tick(now) {
            self.record_or_apply(&message, now);
        }
        self.advance_playback(now);
        self.retry_watching(now);
        self.ring_if_waited_for(now);
        if !self.is_playing() || self.stall.is_some() {
            self.travel = None;
            self.follow.iter_mut().for_each(Follow::rest);
            return self.walk.stop();
        }
        self.ask_for_preview(now);
        self.spare_followed();
        if self.game.is_awaited() {
            self.close_prologue(now);
        }
        if self.outbox.is_idle() {
            self.use_prop_on_arrival(now);
        }
        let Some(view) = self.game.view() else { return };
        let round = view.round;
        let by_hand = if self.outbox.is_idle() {
            self.walk.next(view, self.game.map(), now)
        } else if self.game.waiting().is_some() {
            // While the round waits for others, a new key is a change of mind.
            self.walk.change_of_mind()
        } else {
            return;
        };
        if let Some((action, by)) = by_hand {
            self.stop_following(now);
            if self.warnings.allow(&self.game, &action, by, now) {
                self.outbox.act(action, Some(round));
            } else {
                self.noises.cue("warning");
                self.walk.stop();
            }
        } else if !self.outbox.is_pending_automatic()
            && let Some(action) = self.next_stride(now).or_else(|| self.next_follow_step(now))
        {
            self.outbox.act_automatically(action, round);
        }
    }
}
