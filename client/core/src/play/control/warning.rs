//! Asks once before a move that the game has chosen goes into harm, or before any that would be the
//! hero's last.

use deepwarren_sdk::Game;
use deepwarren_sdk::protocol::{Action, Pos, Status};
use web_time::{Duration, Instant};

use crate::play::walking::walk::Chooser;
use crate::play::{harm, threats};

/// A key that comes sooner than this after the last is being hammered, and is no answer.
const READING_TIME: Duration = Duration::from_millis(350);
/// Of an approach under fire, so many rounds are counted.
const ROUNDS_UNDER_FIRE: i32 = 3;

struct Asked {
    action: Action,
    round: u64,
    at: Instant,
    text: String,
}

#[derive(Default)]
pub struct Warnings {
    asked: Option<Asked>,
    /// The player has agreed to close in at this health, and is not asked again in the same fight.
    braved_at: Option<i32>,
}

impl Warnings {
    /// The one that awaits its answer, and when it was last given.
    pub fn open(&self, game: &Game) -> Option<(&str, Instant)> {
        let asked =
            self.asked.as_ref().filter(|it| Some(it.round) == game.view().map(|it| it.round));
        asked.map(|it| (&*it.text, it.at))
    }

    /// Returns whether there was one.
    pub fn dismiss(&mut self, game: &Game) -> bool {
        let was_open = self.open(game).is_some();
        self.asked = None;
        was_open
    }

    /// Whether the action may be sent. If not, there is an open warning.
    pub fn allow(&mut self, game: &Game, action: &Action, by: Chooser, now: Instant) -> bool {
        let Some(view) = game.view() else { return true };
        let has_threats = threats::enemies(game).next().is_some();
        self.braved_at.take_if(|health| !has_threats || view.you.health > *health);
        let asked = self.asked.take().filter(|it| it.round == view.round && it.action == *action);
        let Some(cell) = ends_on(game, action) else { return true };
        let marked = of_marks(game, cell, by);
        let is_approach = marked.is_none() && by == Chooser::Game && self.braved_at.is_none();
        let Some(text) = marked.or_else(|| of_approach(game, cell).filter(|_| is_approach)) else {
            return true;
        };
        if asked.is_some_and(|it| now >= it.at + READING_TIME) {
            self.braved_at = self.braved_at.or(is_approach.then_some(view.you.health));
            return true;
        }
        self.asked = Some(Asked { action: action.clone(), round: view.round, at: now, text });
        false
    }
}

/// None for what may well be the way out: a draught, a scroll, the stairs.
fn ends_on(game: &Game, action: &Action) -> Option<Pos> {
    let view = game.view().filter(|view| view.you.status != Status::Downed)?;
    let here = view.you.pos();
    match *action {
        Action::Use { .. } | Action::Descend => None,
        _ if action.is_free() => None,
        Action::Move { dir } => {
            let next = here.step(dir);
            let holder =
                view.actor_at(next).filter(|it| !it.is_hero() || it.status == Status::Downed);
            Some(if game.map().is_walkable(next) && holder.is_none() { next } else { here })
        }
        _ => Some(here),
    }
}

fn of_marks(game: &Game, cell: Pos, by: Chooser) -> Option<String> {
    let view = game.view().filter(|view| view.is_harmful(cell))?;
    let (harm, health) = (harm::of_marks(game, cell), view.you.health);
    let is_fatal = harm.is_some_and(|it| it.most >= health.saturating_add(view.you.shield));
    let place = if cell == view.you.pos() { "here" } else { "there" };
    match harm {
        Some(harm) if is_fatal => Some(format!("{harm} lands {place}, and you have {health}!")),
        _ if by == Chooser::Player => None,
        Some(harm) => Some(format!("{harm} damage lands {place} next round.")),
        None => Some(format!("You would be in harm's way {place}.")),
    }
}

fn of_approach(game: &Game, cell: Pos) -> Option<String> {
    let view = game.view().filter(|view| view.you.pos() != cell)?;
    let (harm, health) = (harm::of_blows(game, cell), view.you.health);
    let gap = threats::enemies(game).map(|it| it.pos().steps_to(cell)).min()?;
    let rounds = (gap + 1 - game.hero()?.reach).clamp(1, ROUNDS_UNDER_FIRE);
    (harm.most.saturating_mul(rounds) >= health.saturating_add(view.you.shield))
        .then(|| format!("Closing in costs {harm} a round, and you have {health}!"))
}
