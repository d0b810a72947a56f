//! What a hero hears of unseen steps, and what its private senses tell it. Each gives only echoes.

use deepwarren_protocol::{Dir, Echo, EchoKind, Pos, Rect};

use super::Scene;
use crate::content::traits::Sense;
use crate::terrain::sound::Carry;
use crate::terrain::tile::Tile;
use crate::world::body::Who;
use crate::world::floor::LaidTrap;

/// How near to a flame a body must be to be felt.
const WARMTH_STEPS: i32 = 2;
/// How far off a trap or a thin wall is felt, and how thin that must be.
const STONE_STEPS: i32 = 5;
const THIN_WALL: i32 = 2;

fn echo(kind: EchoKind, pos: Pos) -> Echo {
    Echo::new(kind, pos.x, pos.y)
}

impl Scene<'_> {
    /// `walkers` are the monsters that have just stepped.
    pub fn hear_footsteps(&mut self, index: usize, walkers: &[usize]) {
        let Some(noise) = self.content.noise.as_ref().filter(|_| !walkers.is_empty()) else {
            return;
        };
        let Some(hearing) = self.hearing(index) else { return };
        let (hero, tracks) =
            (&self.heroes[index], self.heroes[index].has_sense(Sense::Tracks, self.content));
        let door = if tracks { 0 } else { noise.door.0 };
        let carry = Carry::new(&self.floor.tiles, hero.pos(), self.sight, door);
        let mut echoes = Vec::new();
        for monster in walkers.iter().map(|&it| &self.floor.monsters[it]) {
            let pos = monster.pos();
            if hero.field.contains(pos) || hero.pos().steps_to(pos) > self.sight {
                continue;
            }
            let ground = self
                .floor
                .surface(pos, self.content)
                .map(|it| self.content.grounds[it.ground].steps);
            let own = monster.traits(self.content).map(|it| it.steps).sum::<i32>();
            let loudness = noise.step.0 + ground.unwrap_or(0) + own;
            let most = if tracks { self.sight } else { loudness + hearing };
            if loudness > 0 && carry.cost(pos, most).is_some() {
                let mut steps = echo(EchoKind::Footsteps, pos);
                steps.what = tracks.then(|| monster.seems_to(hero, self.content).name().into());
                echoes.push(steps);
            }
        }
        echoes.into_iter().for_each(|echo| self.heroes[index].signals.note(echo));
    }

    /// Replaces what a hero's senses told it before.
    pub fn sense(&mut self, index: usize) {
        if !self.floor.traps.is_empty() && self.heroes[index].is_on(self.floor.depth) {
            self.spot_traps(index);
        }
        let hero = &self.heroes[index];
        let [intent, warmth, stone] = hero.traits(self.content).flat_map(|it| &it.senses).fold(
            [false; 3],
            |[intent, warmth, stone], &sense| {
                let is = |other| sense == other;
                [intent | is(Sense::Intent), warmth | is(Sense::Warmth), stone | is(Sense::Stone)]
            },
        );
        if !hero.is_on(self.floor.depth) {
            return;
        }
        let mut echoes = Vec::new();
        if intent {
            echoes.extend(self.intents(index));
        }
        if warmth {
            echoes.extend(self.warm_bodies(index));
        }
        if stone {
            echoes.extend(self.hidden_traps(index));
            echoes.extend(self.thin_walls(index));
        }
        let signals = &mut self.heroes[index].signals;
        let sensed = [EchoKind::Intent, EchoKind::Body, EchoKind::Hollow, EchoKind::Trap];
        signals.echoes.retain(|it| !sensed.contains(&it.kind));
        echoes.into_iter().for_each(|echo| signals.note(echo));
    }

    fn intents(&mut self, index: usize) -> Vec<Echo> {
        let seen =
            self.floor.living().filter(|(_, it)| self.heroes[index].field.contains(it.pos()));
        let mut seen: Vec<_> = seen.map(|(monster, it)| (it.pos(), monster)).collect();
        seen.sort_unstable();
        let intent = |(pos, monster)| {
            let (rule, foe) = self.turn_of(monster).intent()?;
            let mut intent = echo(EchoKind::Intent, pos);
            (intent.what, intent.hero) = (Some(rule.into()), Some(self.heroes[foe].id));
            Some(intent)
        };
        seen.into_iter().filter_map(intent).collect()
    }

    fn warm_bodies(&self, index: usize) -> Vec<Echo> {
        let (hero, floor, content) = (&self.heroes[index], &*self.floor, self.content);
        let is_warm = |pos: Pos| {
            let is_near = |flame: Pos| flame.steps_to(pos) <= WARMTH_STEPS;
            floor.flames(Rect::around(pos, WARMTH_STEPS), content).next().is_some()
                || floor.living().any(|(_, it)| is_near(it.pos()) && it.body.is_aflame(content))
                || self.heroes_here().any(|(_, it)| is_near(it.pos()) && it.bears_flame(content))
        };
        let unseen =
            floor.living().map(|(_, it)| it.pos()).filter(|&pos| !hero.field.contains(pos));
        let mut felt: Vec<_> =
            unseen.filter(|&pos| hero.pos().steps_to(pos) <= self.sight && is_warm(pos)).collect();
        felt.sort_unstable();
        felt.into_iter().map(|pos| echo(EchoKind::Body, pos)).collect()
    }

    /// Those in the open, whatever the light, that it is not shown.
    fn hidden_traps(&self, index: usize) -> Vec<Echo> {
        let hero = &self.heroes[index];
        let near = self.floor.traps.iter().filter(|&(&pos, laid)| {
            pos.steps_to(hero.pos()) <= STONE_STEPS && !(laid.found && hero.field.contains(pos))
        });
        let open = near.filter(|&(&pos, _)| self.field_of(Who::Hero(index)).contains(pos));
        let felt = |(&pos, laid): (&Pos, &LaidTrap)| {
            let mut trap = echo(EchoKind::Trap, pos);
            trap.what = Some(laid.trap.name().into());
            trap
        };
        open.map(felt).collect()
    }

    /// Walls in sight that a straight dig would get through, to ground that is out of sight.
    fn thin_walls(&self, index: usize) -> Vec<Echo> {
        let (hero, floor) = (&self.heroes[index], &*self.floor);
        let leads_on = |wall: Pos, dir: Dir| {
            let before = wall.step(dir.turned(4));
            let mut way = std::iter::successors(Some(wall), |pos| Some(pos.step(dir)));
            hero.field.contains(before)
                && floor.tile(before).is_walkable()
                && (way.by_ref().take(THIN_WALL as usize + 1).find(|&pos| !floor.is_diggable(pos)))
                    .is_some_and(|pos| floor.tile(pos).is_walkable() && !hero.field.contains(pos))
        };
        let near = Rect::around(hero.pos(), STONE_STEPS).intersection(hero.field.bounds());
        let mut thin = Vec::new();
        for (start, length) in near.rows() {
            for (&tile, x) in floor.tiles.run(start, length).iter().zip(0..) {
                let wall = start.offset(x, 0);
                let is_seen_wall = tile == Tile::Wall && hero.field.contains(wall);
                if is_seen_wall && Dir::STRAIGHT.into_iter().any(|dir| leads_on(wall, dir)) {
                    thin.push(echo(EchoKind::Hollow, wall));
                }
            }
        }
        thin
    }
}
