//! The brief animations that a view sets off. They trail the state and never hold it up.

use std::collections::{BTreeMap, VecDeque};
use web_time::{Duration, Instant};

use deepwarren_sdk::Game;
use deepwarren_sdk::protocol::{
    Actor, ActorId, AttackResult, EchoKind, Event, Kind, Pos, Trait, View,
};

use crate::play::roster::Roster;
use crate::play::walking::walk::STEP_TIME;
use crate::play::{Tone, words};

/// With more than this, the oldest is cut short.
const ANIMATIONS: usize = 256;
/// Monsters answer a hero's blow so much later, so that each is seen and heard for itself.
const REPLY: Duration = Duration::from_millis(130);
const RISE_TIME: Duration = Duration::from_millis(800);

#[derive(Clone, Debug, PartialEq)]
pub enum Animation {
    /// An actor is still this many cells from where it stands.
    Slide {
        actor: ActorId,
        behind: [f32; 2],
    },
    /// The same for one that was pushed, which takes longer and leaves a trail.
    Shove {
        actor: ActorId,
        behind: [f32; 2],
    },
    Collision {
        at: Pos,
    },
    Ripple {
        at: Pos,
        loudness: i32,
    },
    Lunge {
        actor: ActorId,
        towards: [f32; 2],
    },
    Flash {
        actor: ActorId,
    },
    /// A number or word rises from a cell. All of one view start together, so that they keep apart.
    Rise {
        at: Pos,
        text: String,
        tone: Tone,
        /// It is hidden until it has made this much progress.
        shown_from: f32,
    },
    Missile {
        kind: Kind,
        from: Pos,
        to: Pos,
    },
    Impact {
        at: Pos,
    },
    /// A body is thrown that way, and is gone.
    Fade {
        body: Actor,
        away: [f32; 2],
    },
    /// One that is hit gives way, and comes back.
    Recoil {
        actor: ActorId,
        away: [f32; 2],
    },
    /// Bits fly from a cell, mostly one way.
    Sparks {
        at: Pos,
        away: [f32; 2],
        count: u32,
        tone: Tone,
    },
    /// The floor shakes by up to so many pixels.
    Shake(f32),
    /// The edge of the map flashes, for a wound of the hero's own.
    Wince,
    /// A card lands on the stack that raises this.
    Placed {
        raises: Trait,
        gain: i32,
        is_run: bool,
    },
}

impl Animation {
    fn length(&self) -> Duration {
        Duration::from_millis(match self {
            Self::Slide { .. } => return STEP_TIME,
            Self::Lunge { .. } | Self::Flash { .. } => 140,
            Self::Missile { .. } => 200,
            Self::Shove { .. } => 240,
            Self::Collision { .. } => 520,
            Self::Ripple { .. } => 700,
            Self::Recoil { .. } => 190,
            Self::Shake(_) => 220,
            Self::Impact { .. } | Self::Wince => 320,
            Self::Sparks { .. } => 420,
            Self::Fade { .. } => 560,
            Self::Placed { is_run, .. } => {
                if *is_run {
                    1100
                } else {
                    600
                }
            }
            Self::Rise { .. } => return RISE_TIME,
        })
    }
}

#[derive(Default)]
pub struct Motion {
    animations: VecDeque<(Instant, Animation)>,
    /// For those in sight.
    faces_west: BTreeMap<ActorId, bool>,
}

impl Motion {
    /// The animations under way, each with its progress from 0 to 1.
    pub fn running(&self, now: Instant) -> impl Iterator<Item = (&Animation, f32)> {
        self.animations.iter().filter_map(move |(start, animation)| {
            let progress = now.duration_since(*start).div_duration_f32(animation.length());
            (*start <= now && progress < 1.0).then_some((animation, progress))
        })
    }

    pub fn is_over(&self, now: Instant) -> bool {
        self.animations.iter().all(|(start, animation)| *start + animation.length() <= now)
    }

    pub fn faces_west(&self, actor: ActorId) -> bool {
        self.faces_west.get(&actor) == Some(&true)
    }

    /// How far from its cell a sliding actor is, in cells.
    pub fn lag(&self, id: ActorId, now: Instant) -> [f32; 2] {
        // Slides add up, so a step taken during another carries on without a jump.
        self.running(now).fold([0.0; 2], |[x, y], (animation, progress)| match animation {
            Animation::Slide { actor, behind: [dx, dy] }
            | Animation::Shove { actor, behind: [dx, dy] }
                if *actor == id =>
            {
                [x + dx * (1.0 - progress), y + dy * (1.0 - progress)]
            }
            _ => [x, y],
        })
    }

    pub(in crate::play) fn on_view(
        &mut self,
        game: &Game,
        view: &View,
        roster: &Roster,
        now: Instant,
    ) {
        let before = game.view();
        self.animations.retain(|(start, animation)| *start + animation.length() > now);
        let faced = std::mem::take(&mut self.faces_west);
        for actor in everyone(view) {
            let was = before.into_iter().flat_map(everyone).find(|it| it.id == actor.id);
            let from = was.map_or(actor.pos(), Actor::pos);
            let west = match faced.get(&actor.id) {
                None => actor.x > view.you.x,
                Some(&west) if from.x == actor.x => west,
                Some(_) => actor.x < from.x,
            };
            self.faces_west.insert(actor.id, west);
            if view.events.contains(&Event::Pushed { actor: actor.id }) {
                self.start(
                    Animation::Shove { actor: actor.id, behind: way(actor.pos(), from) },
                    now,
                );
            } else if (1..=2).contains(&from.steps_to(actor.pos())) {
                self.start(
                    Animation::Slide { actor: actor.id, behind: way(actor.pos(), from) },
                    now,
                );
            }
        }
        let mut blows = BTreeMap::new();
        for (delay, event) in paced(view, roster) {
            self.show_impact(event, view, roster, &mut blows, now + delay);
            self.on_event(event, game, roster, [now, now + delay]);
        }
        let heard = before.filter(|it| it.round == view.round).map_or(&[][..], |it| &it.echoes);
        for echo in
            view.echoes.iter().filter(|it| it.kind == EchoKind::Sound && !heard.contains(it))
        {
            self.animations
                .retain(|(start, it)| *start == now || !matches!(it, Animation::Ripple { .. }));
            self.start(Animation::Ripple { at: echo.pos(), loudness: echo.loudness }, now);
        }
    }

    /// `began` is when the view came, and `now` when the event is shown.
    fn on_event(
        &mut self,
        event: &Event,
        game: &Game,
        roster: &Roster,
        [began, now]: [Instant; 2],
    ) {
        let hurt = |id| match roster.get(id) {
            Some(actor) if actor.is_hero() => Tone::Bad,
            _ => Tone::Plain,
        };
        let (actor, text, tone) = match event {
            Event::Attack(attack) => {
                let attacker = attack.attacker.and_then(|id| roster.get(id));
                if let Some((attacker, target)) = attacker.zip(roster.get(attack.target)) {
                    self.lunge(attacker, target.pos(), now);
                }
                if attack.result != AttackResult::Dodged {
                    self.start(Animation::Flash { actor: attack.target }, now);
                }
                let is_great = attack.ambush || attack.result == AttackResult::Crit;
                let (text, tone) = match attack.result {
                    AttackResult::Dodged => ("miss".to_owned(), Tone::Plain),
                    _ if attack.blocked => (format!("({})", attack.damage), Tone::Plain),
                    _ if is_great => (format!("{}!", attack.damage), Tone::Notable),
                    _ => (attack.damage.to_string(), hurt(attack.target)),
                };
                (attack.target, text, tone)
            }
            Event::Burned { actor, damage } | Event::Hurt { actor, damage, .. } => {
                (*actor, damage.to_string(), hurt(*actor))
            }
            Event::Healed { actor, amount } => (*actor, format!("+{amount}"), Tone::Good),
            Event::Performed { actor, ability } => {
                (*actor, words::title(&game.catalog().abilities, ability), Tone::Notable)
            }
            Event::Sprung { actor, .. } => (*actor, "Click!".to_owned(), Tone::Bad),
            Event::Stole { actor, .. } => (*actor, "Stolen!".to_owned(), Tone::Bad),
            Event::Collided { actor } => {
                let Some(at) = roster.get(*actor).map(Actor::pos) else { return };
                return self.start(Animation::Collision { at }, now);
            }
            Event::Missile { missile, from, to } => {
                return self.start(
                    Animation::Missile { kind: missile.clone(), from: *from, to: *to },
                    now,
                );
            }
            Event::Landed { cells, .. } => {
                return cells.iter().for_each(|&at| self.start(Animation::Impact { at }, now));
            }
            _ => return,
        };
        let Some(at) = roster.get(actor).map(Actor::pos) else { return };
        // In a fast game the words of many rounds would bury the fight.
        self.animations.retain(|(start, other)| {
            *start >= began
                || !matches!(other, Animation::Rise { at: there, .. } if there.steps_to(at) <= 3)
        });
        let shown_from = (now - began).div_duration_f32(RISE_TIME);
        self.start(Animation::Rise { at, text, tone, shown_from }, began);
    }

    fn lunge(&mut self, attacker: &Actor, target: Pos, now: Instant) {
        if attacker.x != target.x {
            self.faces_west.insert(attacker.id, target.x < attacker.x);
        }
        if let Some(dir) = attacker.pos().dir_to(target) {
            let towards = way(attacker.pos(), attacker.pos().step(dir));
            self.start(Animation::Lunge { actor: attacker.id, towards }, now);
        }
    }

    pub(in crate::play) fn start(&mut self, animation: Animation, now: Instant) {
        if self.animations.len() == ANIMATIONS {
            self.animations.pop_front();
        }
        self.animations.push_back((now, animation));
    }
}

/// Each event, with how long after the view it is shown.
pub(super) fn paced<'a>(
    view: &'a View,
    roster: &'a Roster,
) -> impl Iterator<Item = (Duration, &'a Event)> {
    let (mut has_struck, mut delay) = (false, Duration::ZERO);
    view.events.iter().map(move |event| {
        if let Event::Attack(attack) = event {
            let is_heros =
                attack.attacker.and_then(|id| roster.get(id)).is_some_and(Actor::is_hero);
            if has_struck && !is_heros {
                delay = REPLY;
            }
            has_struck |= is_heros;
        }
        (delay, event)
    })
}

fn everyone(view: &View) -> impl Iterator<Item = &Actor> {
    view.actors.iter().chain([&view.you])
}

pub(super) fn way(from: Pos, to: Pos) -> [f32; 2] {
    [(to.x - from.x) as f32, (to.y - from.y) as f32]
}
