//! Keys that outrun the server: a held one walks and quick ones queue, until something new appears.

use std::collections::VecDeque;
use web_time::{Duration, Instant};

use deepwarren_sdk::Map;
use deepwarren_sdk::protocol::{Action, Dir, Event, Status, View};

/// Longer than a tap lasts.
const FIRST_REPEAT: Duration = Duration::from_millis(230);
pub const STEP_TIME: Duration = Duration::from_millis(95);
/// Keys beyond this many ahead of the server are dropped.
const TYPED_AHEAD: usize = 3;

/// Who has picked an action's cell or target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Chooser {
    Player,
    /// The player asked only to fight, or to go somewhere.
    Game,
}

#[derive(Default)]
pub struct Walk {
    typed: VecDeque<(Action, Chooser)>,
    held: Option<(Dir, Instant)>,
}

impl Walk {
    pub fn queue(&mut self, action: Action, by: Chooser) {
        self.held = None;
        if self.typed.len() < TYPED_AHEAD {
            self.typed.push_back((action, by));
        }
    }

    /// Walks on in `dir` until the key comes up, unless its first step is a blow.
    pub fn hold(&mut self, dir: Dir, view: &View, now: Instant) {
        let is_blow = view.enemies().any(|enemy| enemy.pos() == view.you.pos().step(dir));
        self.held = (!is_blow).then_some((dir, now + FIRST_REPEAT));
    }

    pub fn release(&mut self) {
        self.held = None;
    }

    pub fn stop(&mut self) {
        *self = Self::default();
    }

    /// Stops if `view` shows something that the player had not seen when pressing the keys.
    pub fn watch(&mut self, before: &View, view: &View) {
        let new_enemy = view.enemies().any(|it| before.enemies().all(|known| known.id != it.id));
        let new_hazard = view.hazards.iter().any(|it| !it.harmless && !before.hazards.contains(it));
        let new_trap = view.traps.iter().any(|trap| !before.traps.contains(trap));
        if new_enemy || new_hazard || new_trap {
            self.stop();
        }
        let noticed = view.events.iter().any(|event| matches!(event, Event::Noticed { .. }));
        if noticed || view.you.health < before.you.health {
            self.release();
        }
    }

    pub fn next_step(&self) -> Option<Instant> {
        self.held.map(|(_, due)| due)
    }

    /// The action to send now that none is in flight.
    pub fn next(&mut self, view: &View, map: &Map, now: Instant) -> Option<(Action, Chooser)> {
        if let Some(action) = self.typed.pop_front() {
            return Some(action);
        }
        let (dir, _) = self.held.take_if(|&mut (_, due)| due <= now)?;
        let here = view.you.pos();
        let ahead = here.step(dir);
        let is_safe = map.is_walkable(ahead)
            && !view.is_harmful(ahead)
            && !map.is_choice(ahead)
            && !map.is_trapped(ahead)
            && view.enemies().all(|enemy| enemy.pos().steps_to(here) > 1)
            && view.actor_at(ahead).is_none_or(|ally| ally.status != Status::Downed);
        self.held = is_safe.then_some((dir, now + STEP_TIME));
        is_safe.then_some((Action::Move { dir }, Chooser::Player))
    }

    /// The last key typed, to replace the pending action.
    pub fn change_of_mind(&mut self) -> Option<(Action, Chooser)> {
        std::mem::take(&mut self.typed).pop_back()
    }
}
