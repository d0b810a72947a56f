//! The impact of a blow, a death or a card: recoil, sparks and a shaking floor.

use std::collections::BTreeMap;

use deepwarren_sdk::protocol::{ActorId, AttackResult, Event, View};
use web_time::Instant;

use super::motion::way;
use crate::play::roster::Roster;
use crate::play::{Animation, Motion, Tone};

impl Motion {
    /// `blows` keeps the way that each actor was last struck.
    pub(super) fn show_impact(
        &mut self,
        event: &Event,
        view: &View,
        roster: &Roster,
        blows: &mut BTreeMap<ActorId, [f32; 2]>,
        now: Instant,
    ) {
        let mut start = |animation| self.start(animation, now);
        let (id, damage, is_great, from) = match *event {
            Event::Attack(ref it) if it.result != AttackResult::Dodged => {
                (it.target, it.damage, it.ambush || it.result == AttackResult::Crit, it.attacker)
            }
            Event::Hurt { actor, damage, .. } | Event::Burned { actor, damage } => {
                (actor, damage, false, None)
            }
            Event::Collided { .. } | Event::Landed { .. } => return start(Animation::Shake(2.5)),
            Event::Placed { raises, gain, run, .. } => {
                return start(Animation::Placed { raises, gain, is_run: run });
            }
            Event::Levelled { .. } => {
                return start(Animation::Sparks {
                    at: view.you.pos(),
                    away: [0.0, -1.0],
                    count: 20,
                    tone: Tone::Notable,
                });
            }
            Event::Died { actor } => {
                let Some(body) = roster.get(actor).cloned() else { return };
                let (at, away) = (body.pos(), blows.get(&actor).copied().unwrap_or_default());
                start(Animation::Shake(if body.leader || body.is_hero() { 5.0 } else { 1.5 }));
                start(Animation::Sparks {
                    at,
                    away,
                    count: if body.leader { 40 } else { 14 },
                    tone: Tone::Bad,
                });
                return start(Animation::Fade { body, away });
            }
            _ => return,
        };
        let Some(victim) = roster.get(id) else { return };
        let dir = from.and_then(|id| roster.get(id)?.pos().dir_to(victim.pos()));
        let away = dir.map_or([0.0; 2], |dir| way(victim.pos(), victim.pos().step(dir)));
        let share = (damage as f32 / victim.max_health.max(1) as f32).clamp(0.0, 1.0);
        let tone = if is_great { Tone::Notable } else { Tone::Plain };
        blows.insert(id, away);
        start(Animation::Recoil { actor: id, away });
        start(Animation::Sparks { at: victim.pos(), away, count: 4 + (8.0 * share) as u32, tone });
        if id == view.you.id && damage > 0 {
            start(Animation::Wince);
            start(Animation::Shake((1.0 + 12.0 * share).min(4.0)));
        } else if is_great {
            start(Animation::Shake(2.0));
        }
    }
}
