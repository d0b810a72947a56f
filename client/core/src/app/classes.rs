//! Choosing a class before a hero is made: finding the dungeon's pack, and offering its classes.

use std::sync::Arc;
use web_time::Instant;

use deepwarren_sdk::printable;
use deepwarren_sdk::protocol::{
    Catalog, CatalogRequest, ClientMessage, ErrorCode, Listing, Outcome, Practice, ServerMessage,
    Welcome,
};

use super::menu::{MenuAction, Page, Row};
use super::packs::FIRST_PACK;
use super::{App, Plan};
use crate::files::Tally;
use crate::input::{Command, wrapped};
use crate::play::{Looks, Tone, book, class_in, pack_in, words};

/// An entry that is held back until the classes of its pack are known.
pub(super) struct HeldEntry {
    welcome: Welcome,
    entry: ClientMessage,
    /// Whether its dungeon is known to be there already.
    is_listed: bool,
}

/// What the page of classes is drawn from.
pub struct ClassOffer {
    pub catalog: Arc<Catalog>,
    pub looks: Looks,
    /// Those of the classes, in their order.
    pub tallies: Vec<Tally>,
    /// None if the dungeon is there already, and so has its own.
    rung: Option<usize>,
}

impl ClassOffer {
    /// The chosen rung, and the highest that the class at that place may play. None if that is no choice.
    pub fn rungs(&self, class: usize) -> Option<[usize; 2]> {
        let highest = self.tallies.get(class)?.open_rung.min(self.catalog.rungs.len());
        self.rung.filter(|_| highest > 0).map(|rung| [rung.min(highest), highest])
    }

    pub(super) fn climb(&mut self, class: usize, step: i32) -> bool {
        let rungs = self.rungs(class);
        let next = rungs.map(|[rung, highest]| wrapped(rung, step, highest + 1));
        self.rung = next.or(self.rung);
        next.is_some()
    }

    /// None if there was no choice to make.
    fn pack_for(&self, class: &str) -> Option<String> {
        let place =
            self.tallies.iter().position(|it| it.class == class).filter(|_| self.rung.is_some())?;
        let rung =
            self.rungs(place).and_then(|[rung, _]| self.catalog.rungs.get(rung.checked_sub(1)?));
        Some(rung.map_or(self.catalog.base(), |it| &it.pack).to_owned())
    }
}

impl App {
    /// Starts the game, unless it would make a hero whose class is still to be settled.
    pub(super) fn enter_with_class(&mut self, welcome: &Welcome, mut entry: ClientMessage) {
        let is_open = class_in(&mut entry).is_some_and(|class| class.is_none())
            && !(self.has_played_plan() || self.plan.skips_class || welcome.packs.is_empty());
        let question = match &entry {
            _ if !is_open => None,
            ClientMessage::Join(join) if join.resume => None,
            ClientMessage::Join(join) if join.dungeon.is_some() => Some(ClientMessage::List),
            _ => catalog_request(likely_pack(welcome, &entry)),
        };
        self.ask_or_start(
            question,
            HeldEntry { welcome: welcome.clone(), entry, is_listed: false },
        );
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

    fn on_listings(&mut self, dungeons: &[Listing], mut held: HeldEntry) {
        let ClientMessage::Join(join) = &held.entry else { return };
        let listing = dungeons.iter().find(|it| Some(&it.dungeon) == join.dungeon.as_ref());
        held.is_listed = listing.is_some() || join.invite.is_some();
        let pack = match listing {
            Some(it) if it.pack.is_empty() || it.heroes.contains(&held.welcome.name) => None,
            Some(it) => Some(it.pack.clone()),
            None => likely_pack(&held.welcome, &held.entry),
        };
        self.ask_or_start(catalog_request(pack), held);
    }

    fn on_classes(&mut self, catalog: &Arc<Catalog>, mut held: HeldEntry) {
        if catalog.classes.len() > 1 {
            let Some(class) = self.flagged_class(catalog) else {
                let is_guest = matches!(&held.entry, ClientMessage::Join(it) if it.daily || it.invite.is_some());
                let rung = (!held.is_listed && !is_guest).then_some(0);
                return self.offer_classes(Arc::clone(catalog), None, rung);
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

    fn offer_classes(&mut self, catalog: Arc<Catalog>, last: Option<&str>, rung: Option<usize>) {
        self.pages.pop_if(|(page, _)| matches!(page, Page::Ask(_) | Page::Classes));
        self.open(Page::Classes);
        let row = book::in_order(&catalog.classes).iter().position(|(id, _)| Some(*id) == last);
        self.point_at(row.unwrap_or_default());
        if let Some(class) = &self.form.class {
            self.fail(&format!("{} has no class named {class}", catalog.pack));
        }
        let classes = book::in_order(&catalog.classes).into_iter();
        let tallies =
            classes.map(|(id, _)| self.chronicle.value.tally(catalog.base(), id)).collect();
        let rung = rung.filter(|_| !catalog.rungs.is_empty());
        self.class_offer = Some(ClassOffer { looks: Looks::new(&catalog), catalog, tallies, rung });
    }

    /// Starts the next run of a game that has ended, as the same class. With `asks`, and after a win,
    /// which may have opened a rung, the page of classes comes first.
    pub(super) fn restart(&mut self, asks: bool, now: Instant) {
        let Some(play) = &mut self.play else { return };
        let catalog = Arc::clone(play.game.catalog());
        let has_won = play
            .game
            .ended()
            .filter(|_| play.playback.is_none())
            .map(|it| it.outcome == Outcome::Won);
        let last = play.game.hero().and_then(|hero| hero.class.as_deref()).map(str::to_owned);
        if let Some(plan) = self.plan.after_practice.take_if(|_| has_won.is_some()) {
            self.plan = *plan;
            class_in(&mut self.plan.entry)
                .into_iter()
                .for_each(|it| *it = last.clone().filter(|_| !asks));
            return self.connect();
        }
        let Some((has_won, last)) = has_won.zip(last).filter(|_| !catalog.classes.is_empty())
        else {
            return play.on_command(Command::Restart, now);
        };
        if asks || has_won {
            let rung = catalog.rung() + usize::from(has_won);
            return self.offer_classes(catalog, Some(&last), Some(rung));
        }
        self.class_offer = None;
        self.start_as(last, now);
    }

    /// Plays the dungeon that has just ended again, alone and as a practice.
    pub(super) fn retry_seed(&mut self) {
        let Some(game) = self.play.as_ref().map(|play| &play.game) else { return };
        let Some(seed) = game.ended().and_then(|ended| ended.seed.clone()) else {
            return self
                .tell(Tone::Plain, "The seed is told once the dungeon is over for everyone.");
        };
        let mut practice = Practice::default();
        practice.pack = game.floor().map(|floor| floor.pack.clone()).filter(|it| !it.is_empty());
        (practice.seed, practice.class) =
            (Some(seed), game.hero().and_then(|it| Some(it.class.as_ref()?.to_string())));
        let mut earlier = std::mem::take(&mut self.plan);
        let (server, name) = (earlier.server.clone(), earlier.name.clone());
        let after_practice = match &mut earlier.entry {
            ClientMessage::Join(join) => {
                (join.pack, join.invite) = (practice.pack.clone(), None);
                Some(Box::new(earlier))
            }
            _ => earlier.after_practice,
        };
        self.plan = Plan {
            server,
            name,
            entry: ClientMessage::Practice(practice),
            after_practice,
            ..Plan::default()
        };
        self.connect();
        self.tell(Tone::Notable, "The same dungeon, as a practice: it is not saved or ranked.");
    }

    pub(super) fn start_as(&mut self, class: String, now: Instant) {
        let pack = self.class_offer.as_ref().and_then(|offer| offer.pack_for(&class));
        class_in(&mut self.plan.entry).into_iter().for_each(|it| *it = Some(class.clone()));
        if let Some((next, pack)) = pack_in(&mut self.plan.entry).zip(pack.clone()) {
            *next = Some(pack);
        }
        // A new connection, since the server may have dropped one that idled on the page.
        let Some(play) = &mut self.play else { return self.connect() };
        self.pages.clear();
        play.set_next_hero(class, pack);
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
