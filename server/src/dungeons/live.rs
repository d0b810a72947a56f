//! A dungeon in memory: it applies requests, says what must be stored, and holds its messages until
//! they are released. Nothing here waits.

use std::sync::Arc;
use std::time::Instant;

use deepwarren_protocol::{
    Companion, DEFAULT_PACK, ErrorReply, Listing, Notice, NoticeKind, ServerMessage,
};

use super::Registration;
use super::outbox::{Outbox, to_json};
use super::request::{AdminRequest, AdmissionRequest, Request};
use crate::game::host::{Host, Outgoing, Record};
use crate::game::journal::Journal;
use crate::storage::{Access, RunId, Write};

pub(super) struct LiveDungeon {
    pub host: Host<Outbox>,
    pub access: Access,
    /// None for a practice dungeon.
    journal: Option<Journal>,
    /// Answers that must not overtake the host's messages.
    replies: Vec<Box<dyn FnOnce() + Send>>,
    listing_is_stale: bool,
}

impl LiveDungeon {
    pub fn new(host: Host<Outbox>, access: Access, journal: Option<Journal>) -> Self {
        Self { host, access, journal, replies: Vec::new(), listing_is_stale: false }
    }

    pub fn name(&self) -> &str {
        self.host.dungeon().name()
    }

    pub fn is_practice(&self) -> bool {
        self.journal.is_none()
    }

    /// None for a practice dungeon.
    pub fn run(&self) -> Option<RunId> {
        self.journal.as_ref().map(|journal| journal.run)
    }

    pub fn is_deserted(&self) -> bool {
        self.host.links().next().is_none()
    }

    /// What must be stored before the next `release`. None for a practice dungeon.
    pub fn take_writes(&mut self) -> Option<(RunId, Vec<Write>)> {
        let journal = self.journal.as_mut()?;
        name_run(&mut self.host, journal.run);
        let records = std::mem::take(&mut self.host.records);
        Some((journal.run, journal.record(records.into_iter(), self.host.dungeon())))
    }

    /// The write that leaves no journal tail behind, if there is one to leave.
    pub fn take_checkpoint(&mut self) -> Option<(RunId, Write)> {
        let journal = self.journal.as_mut()?;
        Some((journal.run, journal.checkpoint(self.host.dungeon())?))
    }

    /// Goes ahead of the messages that are held back.
    pub fn announce(&self, kind: NoticeKind, text: &str) {
        let notice = ServerMessage::Notice(Notice::new(kind, text));
        self.audience()
            .into_iter()
            .chain(self.host.spectators())
            .for_each(|outbox| outbox.send(&notice));
    }

    /// The players, with those who have just left or finished and are still owed messages.
    pub fn audience(&self) -> Vec<&Outbox> {
        let mut audience: Vec<_> = self.host.links().map(|(outbox, _)| outbox).collect();
        for (outbox, _) in &self.host.messages {
            if !audience.contains(&outbox) {
                audience.push(outbox);
            }
        }
        audience
    }

    pub fn on_request(&mut self, request: Request, now: Instant) {
        self.listing_is_stale |= !matches!(request, Request::Act(..) | Request::Preview(..));
        let host = &mut self.host;
        match request {
            Request::Admit(request) => self.admit(request),
            Request::Join { outbox, name, class, reply } if !host.dungeon().is_over() => {
                let joined = host.join(&outbox, &name, class, now);
                self.replies.push(Box::new(|| drop(reply.send(joined))));
            }
            // Left unanswered, so that the connection tries the name again.
            Request::Join { reply, .. } => self.replies.push(Box::new(|| drop(reply))),
            Request::Watch { outbox, hero, reply } => {
                let watching = host.watch(&outbox, hero.as_deref());
                self.replies.push(Box::new(|| drop(reply.send(watching))));
            }
            Request::Act(outbox, act) => host.act(&outbox, act, now),
            Request::Cancel(outbox) => host.cancel(&outbox),
            Request::Preview(outbox, action) => host.preview(&outbox, &action),
            Request::Relay(outbox, message) => host.relay(&outbox, message, now),
            Request::Leave { outbox, abandon, reply } => {
                let had_hero = host.leave(&outbox, abandon);
                self.replies.push(Box::new(move || reply.send(had_hero).unwrap_or_default()));
            }
            Request::Disconnect(outbox) => host.disconnect(&outbox, now),
            Request::Lead(outbox, lead) => host.lead(&outbox, &lead),
            Request::Admin(request, reply) => {
                let outcome = self.admin(request);
                self.replies.push(Box::new(|| drop(reply.send(outcome))));
            }
        }
    }

    fn admit(&self, AdmissionRequest { name, purpose, reply }: AdmissionRequest) {
        // The player may have gone.
        let _ = reply.send(self.admission(&name, &purpose));
    }

    fn admin(&mut self, request: AdminRequest) -> Result<String, ErrorReply> {
        match request {
            AdminRequest::Describe => Ok(self.describe()),
            AdminRequest::Remove(name) => {
                self.host.remove(self.host.find_hero(&name)?, "The host");
                Ok("That hero's run is over, and its name needs a new invitation.".to_owned())
            }
            AdminRequest::Close => {
                self.host.close("The host has closed this dungeon.");
                Ok("It is over, and its name is free.".to_owned())
            }
        }
    }

    fn describe(&self) -> String {
        let (dungeon, leader) = (self.host.dungeon(), self.host.leader());
        let lock = if self.host.settled().locked { "locked" } else { "open" };
        let lock = if self.access.lock.is_some() { "with a key" } else { lock };
        let mut text = format!("{} ({}, {lock}):", dungeon.name(), dungeon.pack().name());
        for Companion { id, name, status, health, max_health, depth, .. } in dungeon.companions() {
            let status = format!("{status:?}").to_lowercase();
            text += &format!("\n  {name}: floor {depth}, {health}/{max_health} health, {status}");
            text += if self.host.links().any(|(_, it)| it == name) { ", connected" } else { "" };
            text += if leader == Some(id) { ", leader" } else { "" };
        }
        text
    }

    /// Sends what the host has to say. Returns whether the dungeon stays in memory.
    pub fn release(&mut self, registration: &mut Registration) -> bool {
        let deserted = self.is_deserted();
        let was_visited = self.host.dungeon().heroes().next().is_some();
        let stays =
            !self.host.dungeon().is_over() && (self.journal.is_some() || !deserted || !was_visited);
        if !stays {
            // Before anyone is told of the end, since they may reuse the name at once.
            registration.release_name();
        }
        let is_news =
            |it: &Outgoing| matches!(**it, ServerMessage::Floor(_) | ServerMessage::Ended(_));
        let has_news = self.host.messages.iter().any(|(_, it)| is_news(it));
        if std::mem::take(&mut self.listing_is_stale) || has_news {
            registration.publish(|| self.listing(), self.access.listed);
        }
        self.send_messages();
        self.replies.drain(..).for_each(|reply| reply());
        stays
    }

    fn send_messages(&mut self) {
        let mut latest: Option<(Arc<ServerMessage>, String)> = None;
        for (outbox, message) in self.host.messages.drain(..) {
            match message {
                Outgoing::Own(message) => outbox.send(&message),
                Outgoing::Shared(message) => {
                    latest.take_if(|(written, _)| !Arc::ptr_eq(written, &message));
                    let write = || (Arc::clone(&message), to_json(&message));
                    outbox.send_json(latest.get_or_insert_with(write).1.clone());
                }
            }
        }
    }

    fn listing(&self) -> Listing {
        let (mut listing, dungeon) = (Listing::default(), self.host.dungeon());
        (listing.dungeon, listing.depth) = (dungeon.name().to_owned(), dungeon.depth());
        listing.heroes = self.host.links().map(|(_, name)| name.to_owned()).collect();
        (listing.practice, listing.daily) = (self.is_practice(), self.access.day.is_some());
        listing.room = if listing.daily { 0 } else { self.host.room() };
        listing.locked = self.host.settled().locked;
        if dungeon.pack().name() != DEFAULT_PACK {
            listing.pack = dungeon.pack().name().to_owned();
        }
        listing
    }
}

/// Puts the run's id in each `ended`. No list has a run with a key, so its players learn it only so.
fn name_run<L>(host: &mut Host<L>, run: RunId) {
    for record in &mut host.records {
        if let Record::Ended(_, ending) = record {
            ending.run = Some(run.to_string());
        }
    }
    for (_, message) in &mut host.messages {
        if let Outgoing::Own(ServerMessage::Ended(ending)) = message {
            ending.run = Some(run.to_string());
        }
    }
}
