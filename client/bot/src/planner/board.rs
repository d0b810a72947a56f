//! A fight as the hero knows it, small enough to copy for each action that is tried.

use deepwarren_sdk::protocol::{
    Actor, ActorId, Dir, Entry, HazardKind, MonsterState, Pos, Stats, Status,
};

use super::habits::Habits;
use super::memory::Sighting;
use crate::Skill;
use crate::situation::{Situation, is_unaware};

/// Beyond so many heroes, the farthest are left out of a forecast.
pub(super) const HEROES: usize = 4;
/// The rounds of a status that time does not end.
pub(super) const LASTING: i32 = 99;

/// A hero or a monster, by its place in a board's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Who {
    Hero(usize),
    Foe(usize),
}

#[derive(Clone, Debug)]
pub(super) struct Fighter<'a> {
    pub id: ActorId,
    pub pos: Pos,
    /// With its shield.
    pub health: f32,
    pub max_health: f32,
    pub stats: Stats,
    pub statuses: Vec<Affliction<'a>>,
    pub row: &'a Entry,
    pub reach: i32,
    pub habits: Habits,
    pub facing: Option<Dir>,
    pub is_asleep: bool,
    pub is_unaware: bool,
    pub is_in_sight: bool,
    /// Whether it can be expected to come by itself, and the steps that it has had for that unseen.
    pub comes: bool,
    pub head_start: i32,
    pub has_marked: bool,
    /// The turns that it has yet to lose.
    pub idle: i32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Affliction<'a> {
    pub row: &'a Entry,
    pub power: i32,
    pub rounds: i32,
}

#[derive(Clone)]
pub(super) struct Board<'a> {
    pub now: &'a Situation<'a>,
    /// This hero first.
    pub heroes: Vec<Fighter<'a>>,
    pub foes: Vec<Fighter<'a>>,
    /// A later entry for a cell and a layer takes the place of an earlier.
    pub grounds: Vec<Laid<'a>>,
    /// The loudest sound so far.
    pub loudest: i32,
    /// What this hero's blows on the unaware are multiplied by, and what is added to the noise of all.
    pub ambush: f32,
    pub blows: i32,
    /// How much it minds the risk of dying, from 1 down. A fight that must be won cannot be put off.
    pub caution: f32,
    /// How many reactions deep it is.
    pub depth: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Laid<'a> {
    pub pos: Pos,
    pub is_cloud: bool,
    pub row: Option<&'a Entry>,
    pub power: i32,
}

impl<'a> Board<'a> {
    pub fn new(now: &'a Situation<'a>, foes: &[&Sighting]) -> Self {
        let mut allies: Vec<_> =
            now.view.allies().filter(|it| it.status == Status::Standing).collect();
        allies.sort_by_key(|ally| now.steps_to(ally));
        let heroes = [&now.view.you].into_iter().chain(allies).take(HEROES);
        let has_fellows = foes.iter().any(|it| it.actor.kind != foes[0].actor.kind);
        let seen = now.view.grounds.iter().filter(|_| now.heeds(Skill::Ground));
        let laid = seen.map(|it| (it.pos(), now.ground(&it.kind)));
        let mut board = Self {
            now,
            heroes: heroes.map(|it| Fighter::hero(now, it)).collect(),
            foes: foes.iter().map(|it| Fighter::foe(now, it, has_fellows)).collect(),
            grounds: laid
                .map(|(pos, row)| Laid { pos, is_cloud: row.cloud, row: Some(row), power: 0 })
                .collect(),
            loudest: 0,
            ambush: now
                .build()
                .filter_map(|it| it.has("ambush"))
                .map(|it| it as f32 / 100.0)
                .product(),
            blows: now.build().filter_map(|it| it.has("blows")).sum(),
            caution: 1.0,
            depth: 0,
        };
        if !board.can_ambush_sleepers() {
            let sleepers = board.foes.iter_mut().filter(|it| it.is_asleep);
            sleepers.for_each(|it| (it.is_asleep, it.comes) = (false, false));
        }
        board
    }

    /// Whether it could kill most of the sleepers where they lie, one by one and unheard. If not, it
    /// takes no care of their sleep.
    fn can_ambush_sleepers(&self) -> bool {
        let (now, me) = (self.now, &self.heroes[0]);
        let mut rules = now.build().flat_map(|it| &it.rules);
        let close = rules.find(|it| it.on == "attack" && it.reaches(1) && it.percent > 0);
        let attack = (me.stats.attack * close.map_or(100, |it| it.percent)) as f32 / 100.0;
        let sleepers = || self.foes.iter().filter(|it| it.is_asleep);
        let easy = sleepers().filter(|it| it.hit_by(attack * self.ambush, me.pos) >= it.health);
        let is_quiet = now.noise("ambush") + self.blows <= now.noise("wakes");
        now.heeds(Skill::Noise) && is_quiet && 3 * easy.count() >= 2 * sleepers().count()
    }

    pub fn fighter(&mut self, who: Who) -> &mut Fighter<'a> {
        match who {
            Who::Hero(nth) => &mut self.heroes[nth],
            Who::Foe(nth) => &mut self.foes[nth],
        }
    }

    pub fn occupant(&self, pos: Pos) -> Option<Who> {
        let is_there = |it: &Fighter| it.pos == pos && it.health > 0.0 && it.head_start == 0;
        let foe = self.foes.iter().position(is_there).map(Who::Foe);
        foe.or_else(|| self.heroes.iter().position(is_there).map(Who::Hero))
    }

    pub fn ground(&self, pos: Pos, is_cloud: bool) -> Option<(&'a Entry, i32)> {
        match self.grounds.iter().rfind(|it| (it.pos, it.is_cloud) == (pos, is_cloud)) {
            Some(laid) => Some((laid.row?, laid.power)),
            None if !is_cloud && self.now.is_wet(pos) => Some((self.now.water()?, 0)),
            None => None,
        }
    }

    /// Whether somebody could stand there, if nobody did.
    pub fn is_open(&self, pos: Pos) -> bool {
        let was_prop =
            || self.grounds.iter().any(|it| it.pos == pos && it.row.is_some_and(|row| row.prop));
        let is_shut = self.now.map.tile(pos).is_some_and(|tile| tile.opaque && !tile.flammable);
        !is_shut && self.now.map.is_walkable(pos)
            || was_prop() && self.ground(pos, false).is_none_or(|it| !it.0.prop)
    }

    /// A hero's lamp goes with it.
    pub fn is_lit(&self, pos: Pos) -> bool {
        let (now, me) = (self.now, self.heroes[0].pos);
        let has_lamp = !now.view.you.hooded && !now.map.is_dark(now.here);
        !now.heeds(Skill::Light)
            || has_lamp && pos.steps_to(me) <= 1
            || now.map.is_visible(pos) && !now.map.is_dark(pos)
    }
}

impl<'a> Fighter<'a> {
    fn new(now: &Situation<'a>, actor: &Actor, row: &'a Entry, stats: Stats) -> Self {
        let power =
            if actor.is_hero() { 2 + now.floor.depth as i32 } else { now.hero.stats.attack };
        let named = actor.statuses.iter().map(|it| now.status(it));
        let named = named.map(|row| Affliction {
            row,
            power,
            rounds: if row.rounds == 0 { LASTING } else { (row.rounds + 1) / 2 },
        });
        let flames = now
            .game
            .catalog()
            .grounds
            .values()
            .filter(|_| actor.burning)
            .find(|it| it.hazard == Some(HazardKind::Fire));
        let burning = flames.and_then(|it| it.status.as_ref());
        let burning = burning.map(|it| Affliction {
            row: now.status(it),
            power: 2 * now.floor.depth as i32,
            rounds: 1,
        });
        Self {
            id: actor.id,
            pos: actor.pos(),
            health: (actor.health + actor.shield) as f32,
            max_health: actor.max_health as f32,
            stats,
            statuses: named.chain(burning).collect(),
            row,
            reach: 1,
            habits: Habits::default(),
            facing: actor.facing,
            is_asleep: false,
            is_unaware: false,
            is_in_sight: true,
            comes: false,
            head_start: 0,
            has_marked: false,
            idle: 0,
        }
    }

    /// An ally is taken to be as strong as this hero.
    fn hero(now: &Situation<'a>, actor: &Actor) -> Self {
        Self {
            reach: now.reach_of(actor),
            ..Self::new(now, actor, now.class_of(actor), now.hero.stats)
        }
    }

    fn foe(now: &Situation<'a>, sighting: &Sighting, has_fellows: bool) -> Self {
        let actor = &sighting.actor;
        let row = now.monster(sighting.said_to_be.as_ref().unwrap_or(&actor.kind));
        let (habits, unseen_for) = (Habits::of(row), (now.view.round - sighting.round) as i32);
        let mut foe = Self::new(now, actor, row, actor.stats.unwrap_or_default());
        let is_fleeing = actor.state == Some(MonsterState::Fleeing) || foe.rounds_of("afraid") > 0;
        foe.comes = habits.speed > 0
            && !is_fleeing
            && sighting.lingered < 3
            && !(habits.hangs_back && has_fellows);
        (foe.is_asleep, foe.is_unaware) = (sighting.is_asleep(), is_unaware(actor));
        foe.head_start = if sighting.is_asleep() { 0 } else { unseen_for };
        foe.comes &= unseen_for <= 3;
        foe.has_marked = sighting.marked_in == Some(now.view.round);
        foe.is_in_sight = sighting.is_in_sight;
        foe.health = if habits.bursts { 1.0 } else { foe.health };
        Self { habits, ..foe }
    }

    /// For how long a status of its has that trait.
    pub fn rounds_of(&self, name: &str) -> i32 {
        self.statuses
            .iter()
            .filter(|it| it.row.has(name).is_some())
            .map(|it| it.rounds)
            .max()
            .unwrap_or(0)
    }

    /// The product of the shares that its row and its statuses give under that name.
    pub fn share(&self, name: &str) -> f32 {
        let rows = self.statuses.iter().map(|it| it.row).chain([self.row]);
        rows.filter_map(|row| row.has(name)).map(|percent| percent as f32 / 100.0).product()
    }

    /// The share of a blow with which its statuses answer one.
    pub fn answer(&self) -> f32 {
        let rules = self.statuses.iter().flat_map(|it| &it.row.rules);
        rules.filter(|it| it.on == "struck").map(|it| it.percent as f32 / 100.0).sum()
    }

    /// The mean damage of a hit on it, from that cell.
    pub fn hit_by(&self, attack: f32, from: Pos) -> f32 {
        let side = self.pos.dir_to(from);
        let is_faced = self
            .facing
            .is_some_and(|dir| [-1, 0, 1].map(|by| Some(dir.turned(by))).contains(&side));
        let blocked =
            if is_faced && self.rounds_of("bare") == 0 { self.habits.blocks } else { 100 };
        damage(attack, self.stats.defense) * self.armour() * self.share("opening") * blocked as f32
            / 100.0
    }

    /// The share of any harm that it takes.
    pub fn armour(&self) -> f32 {
        if self.row.traits.is_empty() || self.rounds_of("bare") > 0 {
            1.0
        } else {
            self.share("armour")
        }
    }
}

pub(super) fn damage(attack: f32, defense: i32) -> f32 {
    if attack > 0.0 { (attack * attack / (attack + defense as f32)).max(1.0) } else { 0.0 }
}
