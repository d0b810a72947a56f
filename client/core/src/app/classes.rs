//! Choosing a class before a hero is made: finding the dungeon's pack, and offering its classes.

use std::sync::Arc;
use web_time::Instant;

use deepwarren_sdk::printable;
use deepwarren_sdk::protocol::{
    Catalog, CatalogRequest, ClientMessage, ErrorCode, Listing, ServerMessage, Welcome,
};

use super::App;
use super::menu::{MenuAction, Page, Row};
use super::packs::FIRST_PACK;
use crate::input::Command;
use crate::play::{Looks, Tone, book, class_in, words};

/// An entry that is held back until the classes of its pack are known.
pub(super) struct HeldEntry {
    welcome: Welcome,
    entry: ClientMessage,
}

/// What the page of classes is drawn from.
pub struct ClassOffer {
    pub catalog: Arc<Catalog>,
    pub looks: Looks,
}

impl App {
    /// Starts the game, unless it would make a hero whose class is still to be settled.
    pub(super) fn enter_with_class(&mut self, welcome: &Welcome, mut entry: ClientMessage) {
        let is_known = self.plan.saved_run(0).is_some_and(|run| self.history.value.has(&run));
        let is_open = class_in(&mut entry).is_some_and(|class| class.is_none())
            && !(is_known || self.plan.skips_class || welcome.packs.is_empty());
        let question = match &entry {
            _ if !is_open => None,
            ClientMessage::Join(join) if join.resume => None,
            ClientMessage::Join(join) if join.dungeon.is_some() => Some(ClientMessage::List),
            _ => catalog_request(likely_pack(welcome, &entry)),
        };
        self.ask_or_start(question, HeldEntry { welcome: welcome.clone(), entry });
    }

    fn ask_or_start(&mut self, question: Option<ClientMessage>, held: HeldEntry) {
        match question.zip(self.connection.as_ref()).map(|(it, server)| server.send(it)) {
            Some(Ok(())) => self.held_entry = Some(held),
            _ => self.start_game(&held.welcome, held.entry),
        }
    }

    /// Returns whether the message was about the class, and so needs nothing more.
    pub(super) fn on_class_message(&mut self, message: &ServerMessage) -> bool {
        let Some(held) = self.held_entry.take() else { return self.retry_without_class(message) };
        match message {
            ServerMessage::Dungeons(list) => self.on_listings(&list.dungeons, held),
            ServerMessage::Catalog(catalog) => self.on_classes(catalog, held),
            // If it matters, the entry is refused for the same reason.
            ServerMessage::Error(_) => self.start_game(&held.welcome, held.entry),
            _ => self.held_entry = Some(held),
        }
        true
    }

    fn on_listings(&mut self, dungeons: &[Listing], held: HeldEntry) {
        let ClientMessage::Join(join) = &held.entry else { return };
        let pack = match dungeons.iter().find(|it| Some(&it.dungeon) == join.dungeon.as_ref()) {
            Some(it) if it.pack.is_empty() || it.heroes.contains(&held.welcome.name) => None,
            Some(it) => Some(it.pack.clone()),
            None => likely_pack(&held.welcome, &held.entry),
        };
        self.ask_or_start(catalog_request(pack), held);
    }

    fn on_classes(&mut self, catalog: &Arc<Catalog>, mut held: HeldEntry) {
        if catalog.classes.len() > 1 {
            let Some(class) = self.flagged_class(catalog) else {
                return self.offer_classes(Arc::clone(catalog), None);
            };
            for entry in [&mut held.entry, &mut self.plan.entry] {
                class_in(entry).into_iter().for_each(|it| *it = Some(class.clone()));
            }
        }
        self.start_game(&held.welcome, held.entry);
    }

    /// The pack of a dungeon that is not listed was a guess, and may lack the class.
    fn retry_without_class(&mut self, message: &ServerMessage) -> bool {
        let is_refused = matches!(message, ServerMessage::Error(it) if it.code == ErrorCode::BadMessage)
            && matches!(self.plan.entry, ClientMessage::Join(_))
            && self.play.as_ref().is_some_and(|play| play.game.floor().is_none())
            && class_in(&mut self.plan.entry).and_then(Option::take).is_some();
        if is_refused {
            self.plan.skips_class = true;
            self.connect();
        }
        is_refused
    }

    pub(super) fn tell_of_unused_class(&mut self) {
        let game = self.play.as_ref().map(|play| &play.game).filter(|it| it.floor().is_some());
        if let Some((catalog, class)) = game.map(|it| it.catalog()).zip(self.form.class.as_ref())
            && catalog.classes.len() < 2
            && !catalog.classes.contains_key(class)
            && !std::mem::replace(&mut self.plan.has_told_of_class, true)
        {
            let text = format!("{} has no choice of class, so --class is ignored.", catalog.pack);
            self.tell_at_length(Tone::Notable, &text);
        }
    }

    fn flagged_class(&self, catalog: &Catalog) -> Option<String> {
        self.form.class.clone().filter(|class| catalog.classes.contains_key(class))
    }

    fn offer_classes(&mut self, catalog: Arc<Catalog>, last: Option<&str>) {
        self.pages.pop_if(|(page, _)| matches!(page, Page::Ask(_) | Page::Classes));
        self.open(Page::Classes);
        let row = book::in_order(&catalog.classes).iter().position(|(id, _)| Some(*id) == last);
        self.point_at(row.unwrap_or_default());
        if let Some(class) = &self.form.class {
            self.fail(&format!("{} has no class named {class}", catalog.pack));
        }
        self.class_offer = Some(ClassOffer { looks: Looks::new(&catalog), catalog });
    }

    /// Starts the next run of a game that has ended, once it has a class.
    pub(super) fn restart(&mut self, now: Instant) {
        let Some(play) = &mut self.play else { return };
        let catalog = Arc::clone(play.game.catalog());
        if catalog.classes.len() < 2 || play.game.ended().is_none() || play.playback.is_some() {
            return play.on_command(Command::Restart, now);
        }
        let last = play.game.hero().and_then(|hero| hero.class.clone());
        match self.flagged_class(&catalog) {
            Some(class) => self.start_as(class, now),
            None => self.offer_classes(catalog, last.as_deref()),
        }
    }

    pub(super) fn start_as(&mut self, class: String, now: Instant) {
        class_in(&mut self.plan.entry).into_iter().for_each(|it| *it = Some(class.clone()));
        // A new connection, since the server may have dropped one that idled on the page.
        let Some(play) = &mut self.play else { return self.connect() };
        self.pages.clear();
        play.set_next_class(class);
        play.on_command(Command::Restart, now);
    }

    pub(super) fn class_rows(&self) -> Vec<Row> {
        let classes = self.class_offer.iter().flat_map(|it| book::in_order(&it.catalog.classes));
        let rows = classes.map(|(id, class)| {
            Row::new(printable(&words::capital(&class.name)), MenuAction::StartAs(id.into()), "")
        });
        rows.collect()
    }
}

/// The pack that the entry would make a dungeon of. An invitation's is a guess.
fn likely_pack(welcome: &Welcome, entry: &ClientMessage) -> Option<String> {
    match entry {
        ClientMessage::Join(join) if join.daily || join.invite.is_some() || join.pack.is_none() => {
            welcome.packs.first().cloned()
        }
        ClientMessage::Join(join) => join.pack.clone(),
        ClientMessage::Practice(practice) => practice.pack.clone(),
        _ => None,
    }
}

fn catalog_request(pack: Option<String>) -> Option<ClientMessage> {
    let pack = pack.filter(|pack| pack != FIRST_PACK)?;
    Some(ClientMessage::Catalog(CatalogRequest::new(Some(pack))))
}
