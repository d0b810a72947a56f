//! One agent's hero through one episode: what it knows, and what it has been paid for.

use std::sync::Arc;

use deepwarren_sdk::Game;
use deepwarren_sdk::protocol::{Action, Event, Outcome, ServerMessage};

use super::achievements::{Achievements, foe_in};
use super::{Goal, Terms};
use crate::knowledge::Knowledge;
use crate::language::Detail;
use crate::{Book, Cells, Key, Order, Play, observation, pictures};

const DETAILED: &str = "the terms ask for detail";

/// How far a hero has come, in each thing that is paid for.
#[derive(Clone, Copy, Debug, Default)]
struct Progress {
    experience: u32,
    depth: u32,
    cells: usize,
    achievements: u32,
}

/// One agent's hero. Its words, pictures and game need terms that ask for detail.
#[derive(Clone)]
pub struct Hero {
    pub(super) known: Knowledge,
    pub(super) achievements: Achievements,
    /// Whether it has seen the death that the goal asks for.
    pub(super) has_slain: bool,
    terms: Arc<Terms>,
    paid: Progress,
    is_illegal: bool,
    detail: Option<Box<Detail>>,
    messages: Vec<ServerMessage>,
}

impl Hero {
    pub(super) fn new(book: &Arc<Book>, terms: &Arc<Terms>) -> Self {
        Self {
            known: Knowledge::new(Arc::clone(book)),
            achievements: Achievements::default(),
            has_slain: false,
            terms: Arc::clone(terms),
            paid: Progress::default(),
            is_illegal: false,
            detail: terms.is_detailed.then(|| Box::new(Detail::new(book))),
            messages: Vec::new(),
        }
    }

    /// Takes in one message from its dungeon.
    pub fn learn(&mut self, message: ServerMessage) {
        match &message {
            ServerMessage::View(view) => {
                self.achievements.on_view(&self.known, view);
                if let Some(Goal::Slay(kind)) = &self.terms.goal {
                    let is_it =
                        |id| foe_in(&self.known.view, view, id).is_some_and(|it| it.kind == *kind);
                    let mut events = view.events.iter();
                    self.has_slain |=
                        events.any(|it| matches!(*it, Event::Died { actor } if is_it(actor)));
                }
            }
            ServerMessage::Floor(floor) if self.known.depth > 0 => {
                self.achievements.on_floor(floor.depth);
            }
            ServerMessage::Ended(ended) => self.achievements.on_ended(ended.outcome),
            _ => {}
        }
        if let Some(detail) = &mut self.detail {
            detail.learn(&message);
        }
        if self.terms.keeps_messages {
            self.messages.push(message.clone());
        }
        self.known.learn(message);
    }

    /// What a numbered action comes to. One that the mask rules out is a wait, and is illegal.
    pub fn play(&mut self, number: usize) -> Play {
        let play = self.known.play(number);
        self.is_illegal |= play.is_none();
        play.unwrap_or(Action::Wait.into())
    }

    /// Notes that the dungeon has accepted a free action.
    pub fn did(&mut self, action: &Action) {
        let round = Some(self.known.view.round);
        match action {
            Action::Hood => self.known.hooded_in = round,
            Action::CallOut { .. } => self.known.called_in = round,
            _ => {}
        }
    }

    /// Notes that the dungeon has refused its action.
    pub fn was_refused(&mut self) {
        self.is_illegal = true;
    }

    /// Whether it has had an illegal action since it was last paid.
    pub fn is_illegal(&self) -> bool {
        self.is_illegal
    }

    /// Whether a round awaits its action.
    pub fn stands(&self) -> bool {
        self.known.stands()
    }

    /// Its floor.
    pub fn depth(&self) -> u32 {
        self.known.depth
    }

    /// The rounds that it has lived.
    pub fn round(&self) -> u64 {
        self.known.view.round
    }

    /// Writes one array of its observation.
    pub fn observe(&self, key: Key, cells: Cells) {
        observation::observe(&self.known, key, self.terms.max_rounds, cells);
    }

    /// Sets the legal actions in a mask that is all false.
    pub fn write_mask(&self, mask: &mut [bool]) {
        self.known.write_mask(mask);
    }

    /// The messages since they were last taken, if the terms keep them.
    pub fn take_messages(&mut self) -> Vec<ServerMessage> {
        std::mem::take(&mut self.messages)
    }

    /// All that it knows, as a bot reads it.
    pub fn game(&self) -> &Game {
        &self.detail.as_ref().expect(DETAILED).game
    }

    /// What has happened since it was last asked, and how things stand, in sentences.
    pub fn describe(&mut self) -> String {
        self.detail.as_mut().expect(DETAILED).describe()
    }

    /// What a command means, or why it means nothing.
    pub fn interpret(&mut self, command: &str) -> Result<Order, String> {
        self.detail.as_mut().expect(DETAILED).interpret(command)
    }

    /// The next step of the journey that its last command began; none once that is over.
    pub fn travel_on(&mut self) -> Option<Play> {
        self.detail.as_mut().expect(DETAILED).travel_on().map(Play::from)
    }

    /// Its surroundings in the game's art, as the RGB pixels of a [`PICTURE`](crate::PICTURE).
    pub fn paint(&self) -> Vec<u8> {
        pictures::paint(self.game(), self.known.book.looks())
    }

    /// Its surroundings as glyphs, with a key.
    pub fn sketch(&self) -> String {
        pictures::sketch(self.game())
    }

    /// The reward for all that it has done since it was last paid, bar the goal.
    pub(super) fn pay(&mut self) -> f64 {
        let (rewards, known, paid) = (&self.terms.rewards, &self.known, self.paid);
        self.paid = Progress {
            experience: known.sheet.experience,
            depth: known.depth,
            cells: if rewards.cell == 0.0 { 0 } else { known.memory.count_known() },
            achievements: self.achievements.count(),
        };
        let gain = |of: fn(&Progress) -> u32| f64::from(of(&self.paid)) - f64::from(of(&paid));
        let old_cells = if self.paid.depth == paid.depth { paid.cells } else { 0 };
        let ending = match known.ended.as_ref().map(|it| it.outcome) {
            Some(Outcome::Won) => rewards.victory,
            Some(Outcome::Died) => rewards.death,
            _ => 0.0,
        };
        rewards.experience * gain(|it| it.experience)
            + rewards.floor * gain(|it| it.depth)
            + rewards.achievement * gain(|it| it.achievements)
            + rewards.cell * self.paid.cells.saturating_sub(old_cells) as f64
            + if std::mem::take(&mut self.is_illegal) { rewards.illegal } else { 0.0 }
            + ending
    }
}
