//! Turns what a player knows into its next action. It does no I/O and reads no clock.

use deepwarren_sdk::Game;
use deepwarren_sdk::protocol::{Action, Status};

use crate::bump::Bump;
use crate::novice::Novice;
use crate::situation::Situation;
use crate::tactician::{Loyalty, Tactician};
use crate::{Skill, Strategy};

/// One hero's mind for one run. The same messages always give the same actions.
#[derive(Debug)]
pub struct Bot {
    strategy: Strategy,
    follows: Option<String>,
    ignored: Vec<Skill>,
    /// With the floor that it was made for: nothing that a bot remembers holds on the next.
    mind: Option<(u32, Mind)>,
}

#[derive(Debug)]
enum Mind {
    Bump(Bump),
    Novice(Novice),
    Tactician(Box<Tactician>),
}

impl Bot {
    /// A bot that has seen nothing yet.
    pub fn new(strategy: Strategy) -> Self {
        Self { strategy, follows: None, ignored: Vec::new(), mind: None }
    }

    /// Names the hero whom a companion follows. By default that is the first other hero to join.
    #[must_use]
    pub fn following(self, name: impl Into<String>) -> Self {
        Self { follows: Some(name.into()), ..self }
    }

    /// Has a tactician or a companion play without one of its skills.
    #[must_use]
    pub fn ignoring(mut self, skill: Skill) -> Self {
        self.ignored.push(skill);
        self
    }

    /// What to do now; none while it is down or leaves the next move to others. Ask again after the
    /// next `view`, `party`, `waiting` or `choices`.
    pub fn choose(&mut self, game: &Game) -> Option<Action> {
        let now = Situation { ignored: &self.ignored, ..Situation::of(game)? };
        if !matches!(now.view.you.status, Status::Standing | Status::Away) {
            return None;
        }
        let loyalty = self.loyalty(&now);
        self.mind.take_if(|(depth, _)| *depth != now.floor.depth);
        let (_, mind) = self.mind.get_or_insert_with(|| {
            let mind = match self.strategy {
                Strategy::Bump => Mind::Bump(Bump::default()),
                Strategy::Novice => Mind::Novice(Novice::default()),
                Strategy::Tactician | Strategy::Companion => Mind::Tactician(Box::default()),
            };
            (now.floor.depth, mind)
        });
        match mind {
            Mind::Bump(bump) => Some(bump.choose(&Situation { is_careful: false, ..now })),
            Mind::Novice(novice) => Some(novice.choose(&now)),
            Mind::Tactician(tactician) => tactician.choose(&now, loyalty),
        }
    }

    /// Whether its actions should be sent as automatic ones, which start no deadline for a person.
    pub fn acts_automatically(&self) -> bool {
        self.strategy == Strategy::Companion
    }

    /// Whether a deadline runs against the person whom it follows, on a server too old to hold
    /// automatic actions. Its own action may have started that, and should be taken back so that
    /// they can think.
    pub fn is_hurrying(&self, game: &Game) -> bool {
        Situation::of(game).filter(|_| !game.holds_automatic_actions()).is_some_and(
            |now| matches!(self.loyalty(&now), Loyalty::To(person) if now.awaits(&person.name)),
        )
    }

    fn loyalty<'a>(&self, now: &Situation<'a>) -> Loyalty<'a> {
        match self.strategy {
            Strategy::Companion => Loyalty::of_companion(now, self.follows.as_deref()),
            Strategy::Bump | Strategy::Novice | Strategy::Tactician => Loyalty::Party,
        }
    }
}
