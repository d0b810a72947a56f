//! What there is to hear in a view. Each noise is of something that the view also shows.

use deepwarren_sdk::Game;
use deepwarren_sdk::protocol::{
    Actor, ActorId, AttackResult, EchoKind, Event, HazardKind, Kind, Pos, View, flight,
};
use web_time::Duration;

use super::motion::paced;
use crate::play::narrate::is_new_call;
use crate::play::roster::Roster;

/// Of those that wait for the shell. A busy round has its first.
const WAITING: usize = 24;
/// The loudness from which a noise out of sight is more than a step, and from which it is a blast.
const NOISE: i32 = 4;
const BLAST: i32 = 9;

/// Whose sound it is.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Source {
    /// One of the protocol's `CUES`.
    Cue(&'static str),
    Voice(Kind),
    Music(Kind),
    Ambience(Kind),
    Ground(Kind),
    Ability(Kind),
    Item(Kind),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Noise {
    pub source: Source,
    /// In cells east and south of the hero.
    pub from: [i32; 2],
    pub gain: f32,
    pub speed: f32,
    pub delay: Duration,
    pub is_muffled: bool,
}

impl From<Source> for Noise {
    fn from(source: Source) -> Self {
        Self {
            source,
            from: [0; 2],
            gain: 1.0,
            speed: 1.0,
            delay: Duration::ZERO,
            is_muffled: false,
        }
    }
}

#[derive(Default)]
pub struct Noises(Vec<Noise>);

impl Noises {
    pub fn cue(&mut self, name: &'static str) {
        self.push(Source::Cue(name).into());
    }

    pub fn take(&mut self) -> Vec<Noise> {
        std::mem::take(&mut self.0)
    }

    /// Two of one sound at once would only be louder.
    fn push(&mut self, noise: Noise) {
        let is_new = self.0.iter().all(|it| (&it.source, it.delay) != (&noise.source, noise.delay));
        if is_new && self.0.len() < WAITING {
            self.0.push(noise);
        }
    }

    /// `game` is as it was before `view`.
    pub(in crate::play) fn on_view(&mut self, game: &Game, view: &View, roster: &Roster) {
        let Some(before) = game.view() else { return };
        let listener = Listener { game, before, view, roster };
        let events = paced(view, roster).flat_map(|(delay, event)| {
            listener.event(event).into_iter().flatten().map(move |noise| Noise { delay, ..noise })
        });
        let statuses = view.you.statuses.iter().filter_map(|id| game.catalog().statuses.get(&**id));
        let is_deaf = statuses.into_iter().any(|it| it.has("deaf").is_some());
        // No two in a row are quite alike.
        let speed = 0.95 + 0.025 * (view.round % 5 * 2 % 5) as f32;
        for noise in
            events.chain(listener.steps()).chain(listener.changes()).chain(listener.echoes())
        {
            let is_own = matches!(noise.source, Source::Cue(name) if name == "level" || name.starts_with("card_"));
            let (speed, is_muffled) = (noise.speed * speed, noise.is_muffled || is_deaf);
            self.push(if is_own { noise } else { Noise { speed, is_muffled, ..noise } });
        }
    }
}

struct Listener<'a> {
    game: &'a Game,
    before: &'a View,
    view: &'a View,
    roster: &'a Roster,
}

impl Listener<'_> {
    fn at(&self, cell: Pos, source: Source) -> Noise {
        let you = &self.view.you;
        Noise {
            from: [cell.x.saturating_sub(you.x), cell.y.saturating_sub(you.y)],
            ..source.into()
        }
    }

    fn event(&self, event: &Event) -> [Option<Noise>; 2] {
        let from = |id: ActorId, source| Some(self.at(self.roster.get(id)?.pos(), source));
        let cue = |id: &ActorId, name| from(*id, Source::Cue(name));
        let own = |name| Some(Source::Cue(name).into());
        let voice = |id: &ActorId, speed, gain| {
            let monster = self.roster.get(*id).filter(|it| !it.is_hero())?;
            Some(Noise { speed, gain, ..from(*id, Source::Voice(monster.kind.clone()))? })
        };
        let is_hero = |id| self.roster.get(id).is_some_and(Actor::is_hero);
        let one = match event {
            Event::Attack(attack) => {
                let name = match attack.result {
                    AttackResult::Dodged => "miss",
                    _ if attack.blocked || attack.damage == 0 => "block",
                    _ if is_hero(attack.target) => "wound",
                    _ if attack.ambush || attack.result == AttackResult::Crit => "crit",
                    _ => "hit",
                };
                return [
                    cue(&attack.target, name),
                    attack.attacker.and_then(|id| voice(&id, 1.1, 0.4)),
                ];
            }
            Event::Died { actor } | Event::Downed { actor } if is_hero(*actor) => {
                cue(actor, "fall")
            }
            Event::Died { actor } => return [voice(actor, 0.72, 0.9), cue(actor, "death")],
            Event::Noticed { actor }
            | Event::Summoned { actor }
            | Event::Narrated { actor, .. } => voice(actor, 1.0, 1.0),
            Event::WoundUp { actor, .. } | Event::Enraged { actor } => voice(actor, 0.88, 1.0),
            Event::Stole { actor, .. } => return [voice(actor, 1.2, 1.0), cue(actor, "drop")],
            // It may have run out of sight, to where the hero cannot tell.
            Event::Alarm { actor } if self.view.enemies().all(|it| it.id != *actor) => own("horn"),
            Event::Alarm { actor } => cue(actor, "horn"),
            Event::Missile { from, .. } => Some(self.at(*from, Source::Cue("missile"))),
            Event::Landed { cells, .. } => {
                cells.first().map(|&at| self.at(at, Source::Cue("impact")))
            }
            Event::Burned { actor, .. } => cue(actor, "burn"),
            Event::Hurt { actor, .. } => cue(actor, if is_hero(*actor) { "wound" } else { "hit" }),
            Event::Healed { actor, .. } | Event::Revived { actor } => cue(actor, "heal"),
            Event::Afflicted { actor, .. } | Event::Shielded { actor } => cue(actor, "status"),
            Event::PickedUp { actor, .. }
            | Event::Gave { actor, .. }
            | Event::Equipped { actor, .. } => cue(actor, "take"),
            Event::Dropped { actor, .. } => cue(actor, "drop"),
            Event::Used { actor, item } => from(*actor, Source::Item(item.clone())),
            Event::Performed { actor, ability } => from(*actor, Source::Ability(ability.clone())),
            Event::Descended { actor } => cue(actor, "stairs"),
            Event::Pushed { actor } => cue(actor, "push"),
            Event::Collided { actor } => cue(actor, "collide"),
            Event::Sprung { actor, .. } => cue(actor, "trap"),
            Event::Levelled { .. } => own("level"),
            Event::Drew { .. } => own("card_draw"),
            Event::Placed { run, .. } => own(if *run { "card_run" } else { "card_place" }),
            Event::Triggered { .. } => own("card_rule"),
            Event::Buried { .. } => own("card_buried"),
            _ => None,
        };
        [one, None]
    }

    fn steps(&self) -> impl Iterator<Item = Noise> {
        [&self.view.you].into_iter().chain(&self.view.actors).filter_map(|actor| {
            let was = [&self.before.you]
                .into_iter()
                .chain(&self.before.actors)
                .find(|it| it.id == actor.id)?;
            let gain = if actor.id == self.view.you.id { 1.0 } else { 0.6 };
            (was.pos() != actor.pos())
                .then(|| Noise { gain, ..self.at(actor.pos(), self.underfoot(actor.pos())) })
        })
    }

    fn underfoot(&self, cell: Pos) -> Source {
        let has_sound =
            |id: &str| self.game.catalog().grounds.get(id).is_some_and(|it| !it.sound.is_empty());
        if let Some(ground) =
            self.view.grounds.iter().find(|it| it.pos() == cell && has_sound(&it.kind))
        {
            return Source::Ground(ground.kind.clone());
        }
        let is_puddle = self.view.grounds.iter().any(|it| it.pos() == cell && it.kind == "water");
        Source::Cue(match self.game.map().glyph(cell) {
            _ if is_puddle => "step_water",
            Some('~' | '=') => "step_water",
            Some(',') => "step_dirt",
            Some(';' | '&') => "step_grass",
            Some(':') => "step_rubble",
            _ => "step_stone",
        })
    }

    /// A door that has moved, and a fire that has caught, while the hero looked on.
    fn changes(&self) -> impl Iterator<Item = Noise> {
        let map = self.game.map();
        let has_swung = |&(at, glyph): &(Pos, char)| {
            matches!((glyph, map.glyph(at)), ('/', Some('+')) | ('+', Some('/')))
                && map.is_visible(at)
        };
        let door = self.view.tiles.cells().find(has_swung).map(|(at, _)| (at, "door"));
        let mut fires = self.view.hazards.iter().filter(|it| it.kind == HazardKind::Fire);
        let fire = fires.find(|it| map.is_visible(it.pos()) && !self.before.hazards.contains(it));
        let both = door.into_iter().chain(fire.map(|it| (it.pos(), "ignite")));
        both.map(|(at, name)| self.at(at, Source::Cue(name)))
    }

    /// What is in sight has made its own sound.
    fn echoes(&self) -> impl Iterator<Item = Noise> {
        let is_same_round = self.before.round == self.view.round;
        self.view.echoes.iter().filter_map(move |echo| {
            let is_unseen = self.view.tiles.cells().all(|(at, _)| at != echo.pos());

            let name = match echo.kind {
                _ if is_same_round && self.before.echoes.contains(echo) => return None,
                EchoKind::CallOut if is_new_call(echo, &self.before.echoes) => "call_out",
                EchoKind::Sound if is_unseen && echo.loudness >= BLAST => "far_blast",
                EchoKind::Sound if is_unseen && echo.loudness >= NOISE => "far_noise",
                EchoKind::Sound | EchoKind::Footsteps if is_unseen => "far_step",
                _ => return None,
            };
            let is_muffled = echo.kind != EchoKind::CallOut && self.is_shut_off(echo.pos());
            Some(Noise { is_muffled, ..self.at(echo.pos(), Source::Cue(name)) })
        })
    }

    /// By what the hero knows of the straight way there.
    fn is_shut_off(&self, cell: Pos) -> bool {
        let map = self.game.map();
        map.bounds().contains(cell)
            && flight(self.view.you.pos(), cell).any(|at| map.tile(at).is_some_and(|it| it.opaque))
    }
}
