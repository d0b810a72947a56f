//! Plays a hero's action out on a board. It follows the catalog's gist of the rules, so it is an estimate.

use deepwarren_sdk::protocol::{Choice, Effect, Entry, Pos, Rect, Rule, Usage, flight};

use super::board::{Affliction, Board, LASTING, Laid, Who};
use crate::Skill;

/// How many reactions deep it looks.
const CHAIN: u32 = 3;
/// How far the shout of a monster that is hurt is taken to carry.
const SHOUT_STEPS: i32 = 6;
/// The percent of the pusher's attack that each side of a collision takes.
const COLLISION_PERCENT: f32 = 50.0;

/// One use of a rule.
#[derive(Clone, Copy)]
struct Cast {
    hero: usize,
    at: Pos,
    power: i32,
}

impl<'a> Board<'a> {
    pub fn attack(&mut self, hero: usize, at: Pos) {
        let (now, power) = (self.now, self.heroes[hero].stats.attack);
        let own =
            now.hero.items.iter().find(|it| hero == 0 && it.equipped && it.usage == Usage::Wield);
        let is_ruled = own.is_some_and(|it| {
            self.run(&now.item(&it.kind).rules, "attack", Cast { hero, at, power })
        });
        if let (Some(Who::Foe(nth)), false) = (self.occupant(at), is_ruled) {
            self.strike(nth, power as f32, Cast { hero, at, power });
        }
    }

    pub fn step(&mut self, to: Pos) {
        self.heroes[0].pos = to;
        let underfoot = self.now.grounds_on(to);
        let wet = self.now.water().filter(|_| self.now.is_wet(to));
        let louder: i32 =
            underfoot.chain(wet).chain(self.now.build()).filter_map(|it| it.has("steps")).sum();
        self.sound(to, self.now.noise("step") + louder, Cast { hero: 0, at: to, power: 0 });
    }

    /// Plays out what an ally has chosen, so as to follow it up and not to waste a blow on its kill.
    pub fn foresee(&mut self, choice: &Choice) {
        let Some(hero) = self.heroes.iter().position(|it| it.id == choice.id) else { return };
        let target = self.foes.iter().find(|it| Some(it.id) == choice.target).map(|it| it.pos);
        let power = self.heroes[hero].stats.attack;
        match (choice.kind.as_deref(), &choice.ability, target) {
            (Some("attack"), _, Some(at)) => self.attack(hero, at),
            (_, Some(ability), _) => {
                let at = target.or(choice.area.last().copied()).unwrap_or(self.heroes[hero].pos);
                self.run(&self.now.ability(ability).rules, "use", Cast { hero, at, power });
            }
            (Some("move"), _, None) => {
                self.heroes[hero].pos = choice.path.last().copied().unwrap_or(self.heroes[hero].pos)
            }
            _ => {}
        }
        self.loudest = 0;
    }

    /// This hero uses an ability, an item or a prop.
    pub fn use_row(&mut self, row: &'a Entry, at: Pos, power: i32) {
        self.run(&row.rules, "use", Cast { hero: 0, at, power });
    }

    /// Returns whether a rule applied that was not free.
    fn run(&mut self, rules: &'a [Rule], on: &str, cast: Cast) -> bool {
        rules.iter().filter(|rule| rule.on == on).any(|rule| {
            let cells = if self.holds(rule, cast) { self.cells(rule, cast) } else { Vec::new() };
            self.apply_all(&rule.effects, &cells, cast);
            !cells.is_empty() && !rule.free
        })
    }

    fn holds(&self, rule: &Rule, Cast { hero, at, .. }: Cast) -> bool {
        let here = self.heroes[hero].pos;
        let foe = self.foes.iter().find(|it| it.pos == at);
        let has = |status: &String| {
            foe.is_some_and(|it| {
                it.statuses.iter().any(|it| std::ptr::eq(it.row, self.now.status(status)))
            })
        };
        (rule.beyond == 0 && rule.within.is_none() || rule.reaches(here.steps_to(at)))
            && rule.dark.is_none_or(|dark| dark != self.is_lit(here))
            && rule.lit.is_none_or(|lit| lit == self.is_lit(at))
            && rule.target_has.as_ref().is_none_or(has)
            && rule.needs.iter().all(|need| match need.as_str() {
                "unaware" => foe.is_some_and(|it| it.is_unaware),
                "covered" => self.now.map.tile(at).is_some_and(|tile| !tile.cover),
                "clear" => flight(here, at).all(|pos| pos == at || self.occupant(pos).is_none()),
                other => other == "danger",
            })
    }

    fn cells(&self, rule: &Rule, Cast { hero, at, .. }: Cast) -> Vec<Pos> {
        let (here, size) = (self.heroes[hero].pos, rule.size);
        let far = here.offset(size * (at.x - here.x), size * (at.y - here.y));
        let line = flight(here, far).take(size as usize).take_while(|&pos| self.is_open(pos));
        let is_clear = |pos: &Pos| !matches!(self.occupant(*pos), Some(Who::Foe(_)));
        match rule.shape.as_str() {
            "target" => vec![at],
            "self" => vec![here],
            "ring" => here.neighbours().into(),
            "sweep" => [at]
                .into_iter()
                .chain(here.neighbours().into_iter().filter(|&it| it != at))
                .collect(),
            "cross" => [at].into_iter().chain(at.sides()).collect(),
            "burst" => Rect::around(at, size).cells().collect(),
            "around" => Rect::around(here, size).cells().filter(|&it| it != here).collect(),
            "line" => line.collect(),
            "roll" => line.take_while(is_clear).collect(),
            "roll_end" => line.take_while(is_clear).last().into_iter().collect(),
            _ => Vec::new(),
        }
    }

    fn apply_all(&mut self, effects: &'a [Effect], cells: &[Pos], cast: Cast) {
        for (nth, &pos) in cells.iter().enumerate() {
            for effect in effects {
                match effect.kind.as_str() {
                    "sound" if nth == 0 => self.sound(cast.at, effect.steps, cast),
                    "dig" if nth == 0 => self.dig(effect, cast),
                    _ => self.apply(effect, pos, cast),
                }
            }
        }
    }

    /// Nothing that a hero does falls on an ally, bar healing.
    fn victim(&self, pos: Pos, cast: Cast) -> Option<Who> {
        self.occupant(pos).filter(|&it| !matches!(it, Who::Hero(nth) if nth != cast.hero))
    }

    fn apply(&mut self, effect: &'a Effect, pos: Pos, cast: Cast) {
        let amount = effect.amount(self.now.floor.depth, cast.power);
        let portion = (amount * effect.percent) as f32 / 100.0;
        let victim = self.victim(pos, cast);
        match (effect.kind.as_str(), victim) {
            ("strike", Some(Who::Foe(nth))) => self.strike(nth, portion, cast),
            ("strike", None) if self.ground(pos, false).is_some_and(|it| it.0.prop) => {
                self.touch_grounds(pos, "force", cast)
            }
            ("harm", Some(who)) => {
                let it = self.fighter(who);
                it.health -= portion
                    * it.armour()
                    * if effect.what == "fire" { it.share("takes_fire") } else { 1.0 };
                it.is_asleep = false;
            }
            ("mend", _) => self.occupant(pos).into_iter().for_each(|who| {
                let it = self.fighter(who);
                it.health = (it.health + amount as f32).min(it.max_health.max(it.health));
            }),
            ("apply", Some(who)) => self.afflict(who, self.now.status(&effect.what), amount),
            ("coat", _) => {
                self.coat(pos, self.now.ground(&effect.what), Cast { power: amount, ..cast })
            }
            ("touch", _) => drop(self.touch(pos, &effect.what, Cast { power: amount, ..cast })),
            ("wreck", _) => self.grounds.push(Laid { pos, is_cloud: false, row: None, power: 0 }),
            ("push", _) => self.push(effect, pos, victim, cast),
            ("leap", _) => self.heroes[cast.hero].pos = pos,
            _ => {}
        }
    }

    fn strike(&mut self, nth: usize, attack: f32, cast: Cast) {
        let (hero, foe, now) = (&self.heroes[cast.hero], &self.foes[nth], self.now);
        let own = || now.build().filter(|_| cast.hero == 0);
        let edge =
            if foe.is_unaware && hero.pos.steps_to(foe.pos) == 1 { self.ambush } else { 1.0 };
        let (from, at, is_first) = (hero.pos, foe.pos, self.depth == 0);
        let dealt = foe.hit_by(attack * edge * hero.share("might"), from);
        let foe = &mut self.foes[nth];
        foe.health -= dealt * (1.0 - foe.stats.dodge as f32 / 400.0);
        foe.facing = foe.pos.dir_to(from).filter(|_| foe.habits.blocks < 100);
        let noise = now.noise(if foe.is_unaware && foe.health <= 0.0 && from.steps_to(at) == 1 {
            "ambush"
        } else {
            "blow"
        });
        if foe.is_unaware && foe.health > 0.0 {
            self.wake(at, SHOUT_STEPS);
        }
        let power = self.heroes[cast.hero].stats.attack;
        self.depth += 1;
        own()
            .filter(|_| is_first)
            .for_each(|row| _ = self.run(&row.rules, "hit", Cast { at, power, ..cast }));
        self.depth -= 1;
        self.sound(at, noise + if cast.hero == 0 { self.blows } else { 0 }, cast);
    }

    /// How long one has left is not known, so giving it again is taken to add nothing.
    fn afflict(&mut self, who: Who, row: &'a Entry, power: i32) {
        let now = self.now;
        let (it, rounds) = (self.fighter(who), if row.rounds == 0 { LASTING } else { row.rounds });
        let prevents = |had: &Affliction| {
            std::ptr::eq(had.row, row)
                || had.row.immune.iter().any(|id| std::ptr::eq(now.status(id), row))
        };
        if !it.statuses.iter().any(prevents) {
            it.statuses.push(Affliction { row, power, rounds });
        }
    }

    fn sound(&mut self, origin: Pos, loudness: i32, cast: Cast) {
        if !self.now.heeds(Skill::Noise) {
            return;
        }
        self.loudest = self.loudest.max(loudness);
        self.wake(origin, loudness - self.now.noise("wakes"));
        if loudness >= self.now.noise("loud") && self.depth < CHAIN {
            self.depth += 1;
            let laid = self.grounds.iter().map(|it| it.pos);
            let mut cells: Vec<_> = self
                .foes
                .iter()
                .map(|it| it.pos)
                .chain(laid)
                .filter(|it| it.steps_to(origin) <= loudness / 2)
                .collect();
            cells.sort_unstable();
            cells.dedup();
            cells
                .into_iter()
                .for_each(|pos| _ = self.touch(pos, "noise", Cast { power: 0, ..cast }));
            self.depth -= 1;
        }
    }

    fn wake(&mut self, origin: Pos, steps: i32) {
        for foe in
            self.foes.iter_mut().filter(|it| it.is_unaware && it.pos.steps_to(origin) <= steps)
        {
            foe.idle = i32::from(foe.is_asleep);
            (foe.is_asleep, foe.is_unaware) = (false, false);
        }
    }

    fn coat(&mut self, pos: Pos, row: &'a Entry, cast: Cast) {
        if row.element.as_ref().is_some_and(|element| self.touch(pos, element, cast)) {
            return;
        }
        self.lay(pos, row, cast);
    }

    fn lay(&mut self, pos: Pos, row: &'a Entry, cast: Cast) {
        if self.is_open(pos) || row.prop {
            self.grounds.push(Laid { pos, is_cloud: row.cloud, row: Some(row), power: cast.power });
            if let (Some(foe @ Who::Foe(_)), Some(status)) = (self.occupant(pos), &row.status) {
                self.afflict(foe, self.now.status(status), cast.power);
            }
        }
    }

    /// Returns whether the surface reacted.
    fn touch(&mut self, pos: Pos, element: &str, cast: Cast) -> bool {
        self.touch_statuses(pos, element, cast);
        let reacts = self.ground(pos, false).is_some_and(|it| it.0.meets.contains_key(element));
        self.touch_grounds(pos, element, cast);
        reacts
    }

    fn touch_statuses(&mut self, pos: Pos, element: &str, cast: Cast) {
        let Some(who) = self.victim(pos, cast) else {
            return;
        };
        for had in self.fighter(who).statuses.clone() {
            let Some(reaction) = had.row.meets.get(element) else { continue };
            if reaction.iter().any(|it| it.kind == "end") {
                self.fighter(who).statuses.retain(|it| !std::ptr::eq(it.row, had.row));
            }
            self.follow(reaction, pos, Cast { power: cast.power.max(had.power), ..cast });
        }
    }

    fn touch_grounds(&mut self, pos: Pos, element: &str, cast: Cast) {
        for is_cloud in [true, false] {
            let Some((row, power)) = self.ground(pos, is_cloud) else { continue };
            let Some(reaction) = row.meets.get(element) else { continue };
            if reaction.iter().any(|it| it.kind == "end") {
                self.grounds.push(Laid { pos, is_cloud, row: None, power: 0 });
            }
            self.follow(reaction, pos, Cast { power: cast.power.max(power), ..cast });
        }
    }

    fn follow(&mut self, reaction: &'a [Effect], pos: Pos, cast: Cast) {
        self.depth += 1;
        for part in reaction.iter().take(if self.depth <= CHAIN { usize::MAX } else { 0 }) {
            match part.kind.as_str() {
                "become" => self.lay(pos, self.now.ground(&part.what), cast),
                "burst" => {
                    let cells: Vec<_> = Rect::around(pos, part.steps).cells().collect();
                    self.apply_all(&part.then, &cells, Cast { at: pos, ..cast });
                }
                _ => {}
            }
        }
        self.depth -= 1;
    }

    fn push(&mut self, push: &'a Effect, from: Pos, victim: Option<Who>, cast: Cast) {
        let cast = Cast { power: self.heroes[cast.hero].stats.attack, ..cast };
        self.touch_grounds(from, "force", cast);
        let (Some(Who::Foe(nth)), Some(away)) = (victim, self.heroes[cast.hero].pos.dir_to(from))
        else {
            return;
        };
        let dir = if push.steps < 0 { away.turned(4) } else { away };
        let steps = (push.steps.abs() as f32 * self.foes[nth].share("pushed")) as i32;
        for taken in 0..steps + 6 {
            let (here, next) = (self.foes[nth].pos, self.foes[nth].pos.step(dir));
            let is_slick = self.ground(here, false).is_some_and(|it| it.0.has("slick").is_some());
            if taken >= steps && !is_slick || self.occupant(next) == Some(Who::Hero(cast.hero)) {
                return;
            }
            if self.occupant(next).is_some() || !self.is_open(next) {
                return self.collide(push, [here, next], cast);
            }
            self.foes[nth].pos = next;
            self.touch_grounds(next, "force", cast);
            if self.now.heeds(Skill::Ground) && self.now.map.is_trapped(next) {
                self.foes[nth].health -= cast.power as f32;
            }
        }
    }

    fn collide(&mut self, push: &'a Effect, cells: [Pos; 2], cast: Cast) {
        for pos in cells {
            if let Some(Who::Foe(nth)) = self.occupant(pos) {
                self.foes[nth].health -=
                    self.foes[nth].armour() * cast.power as f32 * COLLISION_PERCENT / 100.0;
                self.apply_all(&push.then, &[pos], cast);
                self.touch_statuses(pos, "force", cast);
            }
        }
        if self.ground(cells[1], false).is_some_and(|it| it.0.prop) {
            self.touch_grounds(cells[1], "force", cast);
        }
    }

    fn dig(&mut self, dig: &'a Effect, cast: Cast) {
        let here = self.heroes[cast.hero].pos;
        let Some(dir) = here.dir_to(cast.at) else { return };
        let mut way = std::iter::successors(Some(cast.at), |pos| Some(pos.step(dir)))
            .take(dig.steps as usize + 1);
        let Some(out) = way.find(|&pos| self.now.map.is_walkable(pos)) else { return };
        let is_beyond = |pos: &Pos| pos.distance_squared(here) > cast.at.distance_squared(here);
        let cells: Vec<_> = Rect::around(out, 1).cells().filter(is_beyond).collect();
        self.apply_all(&dig.then, &cells, cast);
    }
}
