//! The milestones of a whole run. Each counts once, and names nothing of any one pack.

use deepwarren_sdk::protocol::{Actor, ActorId, Echo, EchoKind, Event, Outcome, View};
use serde::Serialize;

use crate::knowledge::Knowledge;

/// One milestone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "docs/tasks.md describes each")]
pub enum Achievement {
    Kill,
    Ambush,
    KillHooded,
    Collision,
    Burn,
    Ability,
    CallOut,
    PickUp,
    Equip,
    Heal,
    Buy,
    SpecialRoom,
    PlaceCard,
    CardRun,
    CardRule,
    #[serde(rename = "level_5")]
    Level5,
    #[serde(rename = "level_10")]
    Level10,
    SlayLeader,
    SlayBoss,
    #[serde(rename = "floor_2")]
    Floor2,
    #[serde(rename = "floor_3")]
    Floor3,
    #[serde(rename = "floor_4")]
    Floor4,
    #[serde(rename = "floor_5")]
    Floor5,
    #[serde(rename = "floor_6")]
    Floor6,
    Win,
}
use Achievement::*;

impl Achievement {
    /// Every one.
    #[rustfmt::skip]
    pub const ALL: [Self; 25] = [
        Kill, Ambush, KillHooded, Collision, Burn, Ability, CallOut, PickUp, Equip, Heal, Buy,
        SpecialRoom, PlaceCard, CardRun, CardRule, Level5, Level10, SlayLeader, SlayBoss,
        Floor2, Floor3, Floor4, Floor5, Floor6, Win,
    ];
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Achievements(u32);

impl Achievements {
    pub fn count(self) -> u32 {
        self.0.count_ones()
    }

    pub fn list(self) -> Vec<Achievement> {
        Achievement::ALL.into_iter().filter(|&it| self.0 >> it as u32 & 1 == 1).collect()
    }

    fn note(&mut self, achievement: Achievement, is_achieved: bool) {
        self.0 |= u32::from(is_achieved) << achievement as u32;
    }

    pub fn on_floor(&mut self, depth: u32) {
        let floors = [Floor2, Floor3, Floor4, Floor5, Floor6];
        floors.into_iter().zip(2..).for_each(|(floor, nth)| self.note(floor, depth == nth));
    }

    pub fn on_ended(&mut self, outcome: Outcome) {
        self.note(Win, outcome == Outcome::Won);
    }

    /// `known` does not have `view` yet.
    pub fn on_view(&mut self, known: &Knowledge, view: &View) {
        let (me, here) = (view.you.id, view.you.pos());
        let foe = |id| foe_in(&known.view, view, id);
        let mut struck = None;
        self.note(SpecialRoom, view.room.is_some());

        self.note(CallOut, view.echoes.iter().any(|it| is_call_out_of_foe(it, view)));
        for event in &view.events {
            match *event {
                Event::Attack(ref blow) if blow.attacker == Some(me) => {
                    struck = Some(blow.target);
                    self.note(Ambush, blow.ambush);
                }
                Event::Died { actor } => {
                    let is_boss = |it: &Actor| known.book.monsters.row(&it.kind).is_boss;
                    self.note(Kill, struck == Some(actor));
                    self.note(KillHooded, struck == Some(actor) && view.you.hooded);
                    self.note(SlayLeader, foe(actor).is_some_and(|it| it.leader));
                    self.note(SlayBoss, foe(actor).is_some_and(is_boss));
                }
                Event::Collided { actor } => self.note(Collision, foe(actor).is_some()),
                Event::Burned { actor, .. } => self.note(Burn, foe(actor).is_some()),
                Event::Performed { actor, .. } => self.note(Ability, actor == me),
                Event::Equipped { actor, .. } => self.note(Equip, actor == me),
                Event::Used { actor, ref item } if actor == me => {
                    self.note(Heal, known.book.items.row(item).only_cures);
                }
                Event::PickedUp { actor, .. } if actor == me => {
                    let mut wares = known.view.wares.iter();
                    self.note(PickUp, true);
                    self.note(Buy, wares.any(|it| it.pos() == here && it.price > Some(0)));
                }
                Event::Placed { run, .. } => {
                    self.note(PlaceCard, true);
                    self.note(CardRun, run);
                }
                Event::Triggered { .. } => self.note(CardRule, true),
                Event::Levelled { level } => {
                    self.note(Level5, level >= 5);
                    self.note(Level10, level >= 10);
                }
                _ => {}
            }
        }
    }
}

fn is_call_out_of_foe(echo: &Echo, view: &View) -> bool {
    echo.kind == EchoKind::CallOut
        && echo.hero == Some(view.you.id)
        && view.enemies().any(|it| it.pos() == echo.pos())
}

/// The monster that an event names, as it was last seen.
pub fn foe_in<'a>(before: &'a View, now: &'a View, id: ActorId) -> Option<&'a Actor> {
    now.enemies().chain(before.enemies()).find(|it| it.id == id)
}
