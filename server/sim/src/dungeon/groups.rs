//! Which heroes share their rounds, and which monsters and fires move in them.

use deepwarren_protocol::{ActorId, Pos, Rect};

use super::Dungeon;
use crate::world::members::Members;

/// Heroes on one floor within twice the sight radius of each other, directly or through others.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Group {
    /// In the order in which they joined.
    pub members: Vec<ActorId>,
    /// The members who are neither down nor away.
    pub playing: Vec<ActorId>,
    /// Whether a member sees an enemy or a hazard.
    pub in_danger: bool,
}

impl Dungeon {
    /// Every hero on the map is in exactly one.
    pub fn groups(&self) -> Vec<Group> {
        let mut groups = Vec::new();
        let mut ungrouped = self.heroes_where(|hero| hero.on_map);
        while let Some(index) = ungrouped.first() {
            let group = self.group_of(index);
            ungrouped = ungrouped.without(group);
            groups.push(Group {
                members: self.ids(group),
                playing: self.ids(group.filter(|it| self.is_playing(it))),
                in_danger: self.sees_danger(group, self.heroes[index].depth),
            });
        }
        groups
    }

    /// The group of a hero on the map.
    pub(super) fn group_of(&self, index: usize) -> Members {
        let depth = self.heroes[index].depth;
        let (mut group, mut unvisited) = (Members::only(index), Members::only(index));
        let mut outside = self.heroes_where(|hero| hero.is_on(depth)).without(group);
        while let Some(member) = unvisited.pop_first() {
            let pos = self.heroes[member].pos();
            let near = outside.filter(|it| self.is_near(self.heroes[it].pos(), pos));
            (group, unvisited) = (group.with(near), unvisited.with(near));
            outside = outside.without(near);
        }
        group
    }

    /// Tells whether a monster or fire on a cell moves with the group: its nearest hero is a member,
    /// and is near. Whatever a hero sees is then in that hero's group.
    pub(super) fn moves_with(&self, group: Members, depth: u32) -> impl Fn(Pos) -> bool {
        let around = self.around(group, 2 * self.setup.sight);
        let here = self.heroes_where(|hero| hero.is_on(depth));
        move |pos| {
            let is_near = |index: usize| self.is_near(self.heroes[index].pos(), pos);
            let distance = |&index: &usize| self.heroes[index].pos().distance_squared(pos);
            let nearest_is_ours =
                || here.iter().min_by_key(distance).is_some_and(|it| group.contains(it));
            around.contains(pos)
                && group.iter().any(is_near)
                && (here == group || nearest_is_ours())
        }
    }

    /// A box that holds every cell within `steps` of a member, to rule most of a floor out at once.
    pub(super) fn around(&self, group: Members, steps: i32) -> Rect {
        Rect::bounding(group.iter().map(|it| self.heroes[it].pos())).grown(steps)
    }

    fn is_near(&self, one: Pos, other: Pos) -> bool {
        one.distance_squared(other) <= (2 * self.setup.sight).pow(2)
    }

    pub(super) fn sees_danger(&self, group: Members, depth: u32) -> bool {
        let (floor, around) = (&self.floors[&depth], self.around(group, self.setup.sight));
        let is_seen = |pos| {
            around.contains(pos) && group.iter().any(|it| self.heroes[it].field.contains(pos))
        };
        floor.living().any(|(_, monster)| is_seen(monster.pos()))
            || floor.hazards(around).any(is_seen)
    }

    fn ids(&self, heroes: Members) -> Vec<ActorId> {
        let mut ids = Vec::with_capacity(heroes.len());
        ids.extend(heroes.iter().map(|it| self.heroes[it].id));
        ids
    }
}
