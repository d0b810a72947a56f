//! What the log says of the party: who comes and goes, who leads, shared maps, and who is muted.

use web_time::{Duration, Instant};

use deepwarren_sdk::protocol::{
    ClientMessage, Companion, Ended, Lead, Outcome, Status, Terms, View, name_key,
};

use crate::play::{Play, Tone, words};

/// Friends who have been out of sight for longer than this meet anew. A corner is no parting.
const APART_ROUNDS: u64 = 30;
/// An announcement this soon before the end of a run is the reason for it.
const FAREWELL_TIME: Duration = Duration::from_secs(2);

#[derive(Default)]
pub struct PartyNews {
    /// The names whose chat and pings are dropped.
    muted: Vec<String>,
    /// Whether the next view is a new hero's first.
    pub is_newcomer: bool,
    pub(in crate::play) gave_up: bool,
    /// The server's latest announcement.
    pub(in crate::play) announcement: Option<(Instant, String)>,
    /// Why the hero was put out, if it was.
    pub removal: Option<String>,
    /// The last round with a friend in sight, in a meeting whose sharing of maps has been told.
    pub(in crate::play) met_in: Option<u64>,
}

impl Play {
    pub fn muted(&self) -> &[String] {
        &self.news.muted
    }

    pub fn is_muted(&self, name: &str) -> bool {
        let muted = &self.news.muted;
        !muted.is_empty() && muted.iter().any(|it| name_key(it) == name_key(name))
    }

    /// What they have said and pointed out already goes too.
    pub fn set_muted(&mut self, names: Vec<String>) {
        for name in &names {
            self.talk.forget_lines_starting(&format!("{name}: "));
            self.pings.retain(|(_, ping)| ping.from != *name);
        }
        self.news.muted = names;
    }

    /// Whether the player is the leader.
    pub fn leads(&self) -> bool {
        self.playback.is_none() && self.game.hero().is_some_and(|hero| self.is_leader(&hero.name))
    }

    pub fn is_leader(&self, name: &str) -> bool {
        self.game.terms().is_some_and(|terms| terms.leader == name)
    }

    pub fn lead(&mut self, change: impl FnOnce(&mut Lead)) {
        let mut lead = Lead::default();
        change(&mut lead);
        self.outbox.send(ClientMessage::Lead(lead));
    }

    pub(in crate::play) fn on_party(&mut self, heroes: &[Companion], now: Instant) {
        self.forget_followed_unless_in(heroes);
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
        // A spectator's new hero is no longer among the others.
        let own = self.game.hero().map(|hero| hero.id);
        let is_here = |id| own == Some(id) || heroes.iter().any(|hero| hero.id == id);
        for gone in before.iter().filter(|known| !is_here(known.id)) {
            self.log.say(Tone::Plain, &format!("{} has left.", gone.name), now);
        }
    }

    pub(in crate::play) fn on_terms(&mut self, terms: &Terms, now: Instant) {
        let before = self.game.terms();
        let is_you = |name: &str| {
            self.playback.is_none() && self.game.hero().is_some_and(|hero| hero.name == name)
        };
        let leader = match &*terms.leader {
            "" => None,
            name if before.map_or(self.game.party().is_empty(), |it| it.leader == name) => None,
            name if is_you(name) => Some("You lead the party.".to_owned()),
            name => Some(format!("{name} leads the party.")),
        };
        let lock = before.filter(|it| it.locked != terms.locked).map(|_| match terms.locked {
            true => "The dungeon is locked: a newcomer needs an invitation.".to_owned(),
            false => "The dungeon is open to anyone.".to_owned(),
        });
        let deadline = before
            .filter(|it| it.round_ms != terms.round_ms)
            .map(|_| format!("A round in danger now waits {}.", words::seconds(terms.round_ms)));
        let daily = terms.daily.as_ref().filter(|_| before.is_none());
        let daily = daily.map(|day| format!("The daily dungeon of {day}: one attempt, alone."));
        for text in [leader, lock, deadline, daily].into_iter().flatten() {
            self.log.say(Tone::Notable, &text, now);
        }
    }

    /// Friends side by side share tiles at almost every step, so it is told once in a meeting.
    pub(in crate::play) fn on_mapped(&mut self, now: Instant) {
        let Some(view) = self.game.view().filter(|_| self.playback.is_none()) else { return };
        if self.news.met_in.replace(view.round).is_none() {
            let names: Vec<_> = view.allies().filter_map(|it| it.name.as_deref()).collect();
            let friends = if names.is_empty() { "a friend".into() } else { words::listed(&names) };
            self.log.say(Tone::Good, &format!("You compare maps with {friends}."), now);
        }
    }

    pub(in crate::play) fn watch_party(&mut self, view: &View, now: Instant) {
        let met_in = &mut self.news.met_in;
        met_in.take_if(|round| view.round > round.saturating_add(APART_ROUNDS));
        if view.allies().next().is_some() {
            *met_in = met_in.and(Some(view.round));
        }
        if !std::mem::take(&mut self.news.is_newcomer) {
            return;
        }
        let state = match view.you.status {
            Status::Fallen => "had fallen. You return when an ally descends",
            Status::Downed => "was down. An ally can revive you",
            _ if view.you.health < view.you.max_health => "was hurt",
            _ => return,
        };
        let text = format!("You take the place of a hero who left, and who {state}.");
        self.log.say(Tone::Notable, &text, now);
    }

    pub(in crate::play) fn on_ended(&mut self, ended: &Ended, now: Instant) {
        let was_put_out = ended.outcome == Outcome::Abandoned && !self.news.gave_up;
        let fresh = self.news.announcement.take().filter(|(at, _)| now < *at + FAREWELL_TIME);
        self.news.removal = fresh.filter(|_| was_put_out).map(|(_, text)| words::sentence(&text));
        self.news.gave_up = false;
    }
}
