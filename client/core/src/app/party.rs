//! The Party page and those under it: the leader's terms, and what can be done about each hero.

use deepwarren_sdk::printable;
use deepwarren_sdk::protocol::{ActorId, Companion, Terms};

use super::App;
use super::COMPANIONS;
use super::menu::{MenuAction, Page, Row, Value};
use crate::files::MUTED;
use crate::input::Command;
use crate::play::{Play, words};

/// The deadlines that the menu steps through, in seconds.
const DEADLINES: [u32; 10] = [3, 5, 10, 15, 20, 30, 60, 120, 300, 600];

impl App {
    pub(super) fn party_rows(&self) -> Vec<Row> {
        let Some(play) = &self.play else { return Vec::new() };
        let mut rows: Vec<_> = self.open_row().into_iter().chain(self.copy_row()).collect();
        match play.game.terms().filter(|_| play.is_live()) {
            Some(Terms { daily: Some(day), .. }) => {
                let about = "One attempt for each name. Nobody else can join it.";
                rows.push(
                    Row::new("Daily dungeon", MenuAction::None, about).noting(printable(day)),
                );
            }
            Some(terms) => rows.extend(term_rows(play, terms)),
            None if play.game.offers("lead") => {}
            None => {
                let about = "This server is from before there were leaders: nobody can lock the dungeon, set its deadline or remove a hero.";
                rows.push(Row::new("Leader", MenuAction::None, about).noting("none"));
            }
        }
        let party = play.game.party();
        rows.extend(party.iter().map(|hero| hero_row(play, hero)));
        let watched = play.game.hero().filter(|_| play.playback.is_some()).map(|it| &it.name);
        let absent = play
            .muted()
            .iter()
            .filter(|&name| Some(name) != watched && party.iter().all(|hero| hero.name != *name));
        rows.extend(watched.into_iter().chain(absent).map(|name| mute_row(play, name)));
        rows
    }

    /// Empty once the hero has left.
    pub(super) fn hero_rows(&self, id: ActorId) -> Vec<Row> {
        let Some((play, hero)) = self.play.as_ref().zip(self.party_member(id)) else {
            return Vec::new();
        };
        let name = printable(&hero.name);
        let is_playing = play.is_playing();
        let is_followed = play.following().is_some_and(|(ally, _)| ally.id == id);
        let follow = Row::new(
            format!("{} {name}", if is_followed { "Stop following" } else { "Follow" }),
            MenuAction::Command(Command::Follow(Some(id))),
            "Your hero keeps near them, down the stairs too, until you act.",
        );
        let remove = Row::new(
            format!("Remove {name}"),
            MenuAction::Open(Page::Remove(id)),
            "Put them out of this dungeon.",
        );
        let rows = [
            is_playing.then_some(follow),
            Some(mute_row(play, &hero.name)),
            (is_playing && play.leads()).then_some(remove),
        ];
        rows.into_iter().flatten().collect()
    }

    pub(super) fn remove_rows(&self, id: ActorId) -> Vec<Row> {
        let is_locked =
            self.play.as_ref().and_then(|it| it.game.terms()).is_some_and(|it| it.locked);
        let about = match is_locked {
            true => "Their run ends for good, and the links that you have sent stop working.",
            false => "Their run ends for good. Lock the dungeon too, to keep newcomers out.",
        };
        let remove = self.party_member(id).map(|hero| {
            let label = format!("Remove {}", printable(&hero.name));
            Row::new(label, MenuAction::Remove(hero.name.clone()), about)
        });
        let keep = Row::new("Keep them", MenuAction::Back, "Nothing changes.");
        [keep].into_iter().chain(remove).collect()
    }

    fn party_member(&self, id: ActorId) -> Option<&Companion> {
        self.play.as_ref()?.game.party().iter().find(|hero| hero.id == id)
    }

    pub(super) fn toggle_lock(&mut self) {
        let Some(play) = &mut self.play else { return };
        let locked = play.game.terms().map(|terms| !terms.locked);
        // The link that was just copied may be about to stop working.
        self.status = None;
        play.lead(|lead| lead.locked = locked);
    }

    pub(super) fn shift_deadline(&mut self, step: i32) {
        let Some(play) = &mut self.play else { return };
        let now = play.game.terms().map_or(0, |terms| terms.round_ms);
        let millis = |seconds: &u32| u64::from(*seconds) * 1000;
        let next = if step > 0 {
            DEADLINES.iter().find(|it| millis(it) > now).or(DEADLINES.first())
        } else {
            DEADLINES.iter().rfind(|it| millis(it) < now).or(DEADLINES.last())
        };
        play.lead(|lead| lead.round_seconds = next.copied());
    }

    pub(super) fn remove(&mut self, name: String) {
        self.pages.retain(|(page, _)| !matches!(page, Page::Hero(_) | Page::Remove(_)));
        let Some(play) = &mut self.play else { return };
        play.lead(|lead| lead.remove = Some(name.clone()));
        if self.plan.server.is_none() && self.plan.companion_names().contains(&&*name) {
            // Or Continue would bring it back.
            self.plan.dismissed.push(name);
            self.save_run();
        }
    }

    /// Brings back one that was removed, or else the next.
    pub(super) fn add_companion(&mut self) {
        // This drops the handle of one that was removed, so that it can be started again.
        self.call_companions();
        if self.plan.dismissed.pop().is_none() {
            self.plan.companions = (self.plan.companions + 1).min(COMPANIONS.len());
        }
        self.pages.clear();
        self.save_run();
        self.call_companions();
    }

    pub(super) fn set_muted(&mut self, name: &str, is_muted: bool) {
        let server = self.plan.server_name();
        self.change_history(|history| history.set_muted(server.as_deref(), name, is_muted));
        let muted = self.history.value.muted_on(server.as_deref());
        self.play.iter_mut().for_each(|play| play.set_muted(muted.clone()));
    }
}

fn term_rows(play: &Play, terms: &Terms) -> [Row; 3] {
    let leader = if play.leads() { "you".to_owned() } else { printable(&terms.leader) };
    let term = |label, value: String, action, about: &str| match play.leads() {
        true => Row::new(label, action, about).with(Value::Choice(value)),
        false => {
            let about = format!("{about} Only the leader can change it.");
            Row::new(label, MenuAction::None, about).noting(value)
        }
    };
    let (lock, about) = match terms.locked {
        true => ("locked", "A newcomer needs an invitation link. Anyone can watch."),
        false => ("open", "Anyone who can reach the server can join."),
    };
    [
        Row::new(
            "Leader",
            MenuAction::None,
            "Of the heroes whose players are here, the first to have joined.",
        )
        .noting(leader),
        term("Dungeon", lock.to_owned(), MenuAction::Lock, about),
        term(
            "Round deadline",
            words::seconds(terms.round_ms),
            MenuAction::Deadline,
            "How long a round in danger waits for the rest, once one hero has chosen.",
        ),
    ]
}

fn hero_row(play: &Play, hero: &Companion) -> Row {
    let leads = play.is_leader(&hero.name);
    let floor = format!("floor {}", hero.depth);
    let notes = [
        leads.then_some("leader"),
        words::status(hero.status).or(Some(&floor)),
        play.is_muted(&hero.name).then_some("muted"),
    ];
    let notes: Vec<_> = notes.into_iter().flatten().collect();
    let about = if play.leads() { "Follow, mute or remove them." } else { "Follow or mute them." };
    Row::new(printable(&hero.name), MenuAction::Open(Page::Hero(hero.id)), about)
        .noting(notes.join(", "))
}

fn mute_row(play: &Play, name: &str) -> Row {
    let is_muted = play.is_muted(name);
    let (verb, about) = match is_muted {
        true => ("Unmute", "Show their chat and pings again.".to_owned()),
        false => (
            "Mute",
            format!(
                "Hide their chat and pings on this server. They are not told. The last {MUTED} are kept."
            ),
        ),
    };
    let label = format!("{verb} {}", printable(name));
    Row::new(label, MenuAction::Mute(name.to_owned(), !is_muted), about)
}
