//! Folds the server's messages into all that one player knows.

use std::sync::{Arc, LazyLock};

use deepwarren_protocol::{
    Action, Catalog, CatalogRequest, Choice, ClientMessage, Companion, Ended, FloorInfo, Ground,
    HeroSheet, Loot, NoticeKind, Pos, ServerMessage, Terms, View, Waiting, Welcome, flight,
};

use crate::{Map, Path};

/// The detours, in steps, that a path takes to keep off a cell with an actor or a hazard.
const ACTOR_TOLL: u16 = 4;
const HAZARD_TOLL: u16 = 40;
/// The same for ground, which may be loud or give a status, and for one of a choice of finds.
const GROUND_TOLL: u16 = 3;
const CHOICE_TOLL: u16 = 200;

/// What a server answers to `catalog` for its built-in `classic`, which is frozen. A server from
/// before there were packs plays only that, and cannot be asked. A test holds the two equal.
static CLASSIC: LazyLock<Arc<Catalog>> =
    LazyLock::new(|| serde_json::from_str(include_str!("classic.json")).expect("a test reads it"));

/// All that one player knows. It does no I/O: hand it each message.
#[derive(Clone, Debug)]
pub struct Game {
    map: Map,
    run: Run,
    catalog: Arc<Catalog>,
    features: Arc<[String]>,
    /// Whether the next floor may be one that is sent again.
    is_reconnecting: bool,
}

#[derive(Clone, Debug, Default)]
struct Run {
    floor: Option<FloorInfo>,
    view: Option<View>,
    hero: Option<HeroSheet>,
    party: Vec<Companion>,
    waiting: Option<Waiting>,
    choices: Vec<Choice>,
    terms: Option<Terms>,
    ended: Option<Ended>,
}

impl Game {
    /// A player in the lobby.
    pub fn new(welcome: &Welcome) -> Self {
        Self {
            map: Map::new(&welcome.legend),
            run: Run::default(),
            catalog: Arc::clone(&CLASSIC),
            features: welcome.features.as_slice().into(),
            is_reconnecting: false,
        }
    }

    /// Whether the server's `welcome` named that feature.
    pub fn offers(&self, feature: &str) -> bool {
        self.features.iter().any(|it| it == feature)
    }

    /// Whether the pack has that one of the actions `hood`, `call_out` and `choose`.
    pub fn allows(&self, action: &str) -> bool {
        self.catalog.actions.iter().any(|it| it == action)
    }

    /// Whether an automatic action starts no deadline. An older server takes it for any other.
    pub fn holds_automatic_actions(&self) -> bool {
        self.offers("choices")
    }

    /// Whether the others of its group wait for this hero to choose, with a deadline or without.
    pub fn is_awaited(&self) -> bool {
        match self.waiting().zip(self.hero()) {
            Some((waiting, hero)) => waiting.names.contains(&hero.name),
            // Of a wait with no deadline, those who have not chosen are told only the choices.
            None => !self.choices().is_empty(),
        }
    }

    /// Takes in one message.
    pub fn learn(&mut self, message: &ServerMessage) {
        let run = &mut self.run;
        match message {
            ServerMessage::Floor(floor) => {
                let is_same =
                    |it: &FloorInfo| (&it.dungeon, it.depth) == (&floor.dungeon, floor.depth);
                let is_back = run.ended.is_none() && run.floor.as_ref().is_some_and(is_same);
                let known = (is_back && self.is_reconnecting).then(|| self.map.clone());
                self.map.enter(floor);
                known.iter().for_each(|it| self.map.recall(it.loot(), it.grounds(), it.traps()));
                self.is_reconnecting = false;
                run.terms.take_if(|_| {
                    run.ended.is_some()
                        || run.floor.as_ref().is_some_and(|it| it.dungeon != floor.dungeon)
                });
                run.floor = Some(floor.clone());
                run.choices.clear();
                if floor.pack_hash != self.catalog.pack_hash {
                    self.catalog = Arc::clone(&CLASSIC);
                }
                (run.view, run.waiting, run.ended) = (None, None, None);
            }
            ServerMessage::View(view) => {
                self.map.see(view);
                if run.view.as_ref().is_some_and(|last| last.round != view.round) {
                    (run.waiting, run.choices) = (None, Vec::new());
                }
                run.view = Some(view.clone());
            }
            ServerMessage::Hero(hero) => run.hero = Some(hero.clone()),
            ServerMessage::Party(party) => run.party.clone_from(&party.heroes),
            ServerMessage::Waiting(waiting) => {
                run.waiting = (!waiting.names.is_empty()).then(|| waiting.clone());
            }
            ServerMessage::Choices(choices) => run.choices.clone_from(&choices.heroes),
            ServerMessage::Terms(terms) => run.terms = Some(terms.clone()),
            ServerMessage::Mapped(mapped) => self.map.add(&mapped.tiles),
            ServerMessage::Ended(ended) => {
                (run.ended, run.waiting, run.choices) = (Some(ended.clone()), None, Vec::new());
            }
            ServerMessage::Catalog(catalog)
                if run.floor.as_ref().is_none_or(|floor| floor.pack_hash == catalog.pack_hash) =>
            {
                self.catalog = Arc::clone(catalog);
            }
            ServerMessage::Notice(notice) => {
                self.is_reconnecting |= notice.kind == NoticeKind::Reconnecting
            }
            ServerMessage::Left => *run = Run::default(),
            ServerMessage::Error(error) if error.code.returns_to_lobby() => {
                *run = Run::default();
            }
            _ => {}
        }
    }

    /// Takes in what [`Map::loot`], [`Map::grounds`] and [`Map::traps`] gave on an earlier connection to
    /// this floor, since a server sends only the tiles again. What is in sight stays as it is.
    pub fn recall(&mut self, loot: &[Loot], grounds: &[Ground], traps: &[Ground]) {
        self.map.recall(loot, grounds, traps);
    }

    /// The rule book of the dungeon's pack. Until [`Game::catalog_request`] has been sent and
    /// answered, it is that of `classic`, which may lack some of the kinds that a view names.
    pub fn catalog(&self) -> &Arc<Catalog> {
        &self.catalog
    }

    /// What to send if the rule book of the hero's floor is not yet known. Ask after each `floor`.
    pub fn catalog_request(&self) -> Option<ClientMessage> {
        let hash = &self.floor()?.pack_hash;
        let is_known = hash.is_empty() || *hash == self.catalog.pack_hash;
        (!is_known).then(|| ClientMessage::Catalog(CatalogRequest::new(Some(hash.clone()))))
    }

    /// The floor as learned so far.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// The floor that the hero is on.
    pub fn floor(&self) -> Option<&FloorInfo> {
        self.run.floor.as_ref()
    }

    /// The latest view of that floor.
    pub fn view(&self) -> Option<&View> {
        self.run.view.as_ref()
    }

    /// The hero's stats, items and cards.
    pub fn hero(&self) -> Option<&HeroSheet> {
        self.run.hero.as_ref()
    }

    /// The other heroes. For one in sight, the view is fresher.
    pub fn party(&self) -> &[Companion] {
        &self.run.party
    }

    /// The running deadline, as it stood when it was sent.
    pub fn waiting(&self) -> Option<&Waiting> {
        self.run.waiting.as_ref()
    }

    /// What the others of the hero's group have chosen for the round that waits.
    pub fn choices(&self) -> &[Choice] {
        &self.run.choices
    }

    /// Who leads, and what has been settled. None in a replay or a practice with no name, and on a
    /// server without the feature `lead`.
    pub fn terms(&self) -> Option<&Terms> {
        self.run.terms.as_ref()
    }

    /// How the run ended, once it has.
    pub fn ended(&self) -> Option<&Ended> {
        self.run.ended.as_ref()
    }

    /// The hero's way to the nearest goal, around hazards, traps, ground, other actors and choices of
    /// finds where it can.
    pub fn path_to(&self, is_goal: impl Fn(Pos) -> bool) -> Option<Path> {
        let view = self.view()?;
        self.map.path(view.you.pos(), &is_goal, |pos| {
            let actor = u16::from(view.actor_at(pos).is_some()) * ACTOR_TOLL;
            let ground = u16::from(self.map.is_coated(pos)) * GROUND_TOLL;
            let choice = u16::from(self.map.is_choice(pos) && !is_goal(pos)) * CHOICE_TOLL;
            let is_harmful = view.is_harmful(pos) || self.map.is_trapped(pos);
            Some(actor + ground + choice + u16::from(is_harmful) * HAZARD_TOLL)
        })
    }

    /// The way to the nearest cell that would show something new; none once all is seen.
    pub fn explore(&self) -> Option<Path> {
        self.path_to(|pos| {
            self.map.is_frontier(pos) && !self.map.is_choice(pos) && !self.map.is_trapped(pos)
        })
    }

    /// The action that takes the hero along a path: a step, or a `hurry` if the pack has that and the
    /// hero sees no danger. The server takes more than one of its steps only while an ally does.
    pub fn advance_along(&self, path: &Path) -> Option<Action> {
        let (view, dir) = (self.view()?, path.first_step()?);
        let free = path
            .steps()
            .iter()
            .take_while(|&&pos| view.actor_at(pos).is_none() && !self.map.is_choice(pos));
        let cells: Vec<_> = [view.you.pos()].into_iter().chain(free.copied()).collect();
        let steps = cells.windows(2).filter_map(|pair| pair[0].dir_to(pair[1]));
        let steps: Vec<_> = steps.take(self.catalog.stride).collect();
        let hurries = steps.len() > 1 && !view.shows_danger();
        Some(if hurries { Action::Hurry { steps } } else { Action::Move { dir } })
    }

    /// The cells that a missile thrown `at` a visible cell would cross, ending where it stops: at
    /// the first cover or enemy.
    pub fn throw_path(&self, at: Pos) -> Vec<Pos> {
        let Some(view) = self.view() else { return Vec::new() };
        let mut cells = Vec::new();
        for pos in flight(view.you.pos(), at).filter(|&pos| self.map.is_visible(pos)) {
            cells.push(pos);
            let covered = self.map.tile(pos).is_some_and(|tile| tile.cover);
            if covered || view.enemies().any(|enemy| enemy.pos() == pos) {
                break;
            }
        }
        cells
    }
}
