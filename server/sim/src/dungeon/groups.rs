//! Which heroes share their rounds, and which monsters and fires move in them.

use deepwarren_protocol::{ActorId, Pos};

use super::Dungeon;
use crate::hero::Hero;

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
        let mut groups: Vec<Group> = Vec::new();
        for (index, hero) in self.heroes.iter().enumerate() {
            if hero.on_map && !groups.iter().any(|group| group.members.contains(&hero.id)) {
                let members = self.group_of(index);
                let id = |&index: &usize| self.heroes[index].id;
                groups.push(Group {
                    playing: members.iter().filter(|&&it| self.is_playing(it)).map(id).collect(),
                    in_danger: members.iter().any(|&it| self.sees_danger(&self.heroes[it])),
                    members: members.iter().map(id).collect(),
                });
            }
        }
        groups
    }

    /// The indices, in order, of the group of a hero on the map.
    pub(super) fn group_of(&self, index: usize) -> Vec<usize> {
        let depth = self.heroes[index].depth;
        let mut members = vec![index];
        let mut outside: Vec<_> = (0..self.heroes.len())
            .filter(|&it| it != index && self.heroes[it].is_on(depth))
            .collect();
        let mut next = 0;
        while let Some(&member) = members.get(next) {
            let pos = self.heroes[member].pos();
            members
                .extend(outside.extract_if(.., |&mut it| self.is_near(self.heroes[it].pos(), pos)));
            next += 1;
        }
        members.sort();
        members
    }

    /// Whether a monster or fire on this cell moves with the group: its nearest hero is a member,
    /// and is near. Whatever a hero sees is then in that hero's group.
    pub(super) fn moves_with(&self, group: &[usize], pos: Pos) -> bool {
        let depth = self.heroes[group[0]].depth;
        let here = self.heroes.iter().enumerate().filter(|(_, hero)| hero.is_on(depth));
        let nearest = here.min_by_key(|(_, hero)| hero.pos().distance_squared(pos));
        nearest.is_some_and(|(index, hero)| self.is_near(hero.pos(), pos) && group.contains(&index))
    }

    fn is_near(&self, one: Pos, other: Pos) -> bool {
        one.distance_squared(other) <= (2 * self.setup.rules.sight).pow(2)
    }

    fn sees_danger(&self, hero: &Hero) -> bool {
        let floor = &self.floors[&hero.depth];
        floor.living().any(|(_, monster)| hero.field.contains(monster.pos()))
            || floor.hazards().any(|(pos, _)| hero.field.contains(pos))
    }
}
