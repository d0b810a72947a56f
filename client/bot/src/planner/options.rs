//! The actions that are worth trying in a fight, and the best of them.

use deepwarren_sdk::protocol::{Ability, Action, Aim, Carried, Choice, Pos, Rect, Usage};

use super::board::Board;
use super::walks::Walks;
use crate::{Skill, kit};

/// How far it falls back for better ground.
const POST_STEPS: i32 = 6;
/// The health that an ability's rest is taken to cost, and that a supply is worth on floor 1.
const REST_COST: f32 = 0.4;
const SUPPLY_COST: f32 = 2.0;
/// For each round in which nobody has been wounded, what it costs to come no nearer. A forecast always
/// hopes for a little more than the next blow gives, and would otherwise put that off for ever.
const STALL_COST: f32 = 0.3;

struct Trial<'a, 'w> {
    board: Board<'a>,
    walks: &'w mut Walks,
    best: (f32, Action),
    impatience: f32,
}

pub(super) fn best(mut board: Board, walks: &mut Walks, stalled: u32) -> Action {
    let now = board.now;
    board.caution = 1.0 / (1.0 + (stalled / 10) as f32).powi(2);
    let chosen = now.game.choices().iter().filter(|_| now.heeds(Skill::Teamwork));
    chosen.for_each(|choice| board.foresee(choice));
    let mut trial = Trial {
        board,
        walks,
        best: (f32::MAX, Action::Wait),
        impatience: STALL_COST * stalled as f32,
    };
    trial.attacks();
    now.hero.abilities.iter().zip(1..).for_each(|(ability, slot)| trial.ability(ability, slot));
    trial.consider(Action::Wait, 0.0, |_| {});
    trial.steps();
    trial.props();
    now.hero.items.iter().for_each(|item| trial.item(item));
    trial.posts();
    trial.best.1
}

impl<'a> Trial<'a, '_> {
    /// `price` is what it uses up, in health.
    fn consider(&mut self, action: Action, price: f32, play: impl FnOnce(&mut Board<'a>)) {
        let mut after = self.board.clone();
        play(&mut after);
        let is_idle =
            after.foes.iter().zip(&self.board.foes).all(|(then, now)| then.health >= now.health);
        let is_step = after.heroes[0].pos != self.board.heroes[0].pos;
        let delay = if is_step {
            self.delay(after.heroes[0].pos)
        } else {
            self.impatience * f32::from(is_idle)
        };
        let cost = after.cost(self.walks, 0) + price + delay;
        if cost < self.best.0 {
            self.best = (cost, action);
        }
    }

    /// The cells of the foes that it can aim at from so far.
    fn targets(&self, range: i32) -> Vec<Pos> {
        let me = &self.board.heroes[0];
        let range = if me.rounds_of("near_sighted") > 0 { 1 } else { range };
        let seen = self.board.now.view.enemies().map(|it| it.pos());
        seen.filter(|&pos| {
            pos.steps_to(me.pos) <= range && self.board.foes.iter().any(|it| it.pos == pos)
        })
        .collect()
    }

    fn attacks(&mut self) {
        let now = self.board.now;
        for at in self.targets(now.hero.reach) {
            let Some(enemy) = now.view.actor_at(at) else { continue };
            self.consider(Action::Attack { target: enemy.id }, 0.0, |board| board.attack(0, at));
        }
    }

    fn ability(&mut self, ability: &Ability, slot: i64) {
        let (now, power) = (self.board.now, self.board.now.hero.stats.attack);
        let row = now.ability(&ability.id);
        if ability.ready_in > 0
            || !now.heeds(Skill::Abilities)
            || row.does("take_flame") && !now.has_flame()
        {
            return;
        }
        let is_wall = |pos: &Pos| now.map.glyph(*pos) == Some('#') && now.map.is_visible(*pos);
        let cells = match ability.aim {
            Aim::Own => now.view.enemies().take(1).map(|_| now.here).collect(),
            _ if row.does("dig") => now.here.neighbours().into_iter().filter(is_wall).collect(),
            _ => [self.targets(ability.range), self.breakables(ability.range)].concat(),
        };
        for at in cells {
            let action = Action::Ability { slot, at: Some(at), dir: None };
            self.consider(action, REST_COST, |board| board.use_row(row, at, power));
        }
    }

    /// The props and kegs in range that have a foe beside them.
    fn breakables(&self, range: i32) -> Vec<Pos> {
        let (board, me) = (&self.board, &self.board.heroes[0]);
        let bursts = board
            .grounds
            .iter()
            .filter(|it| it.row.is_some_and(|row| row.meets.contains_key("force")));
        let cells = bursts
            .map(|it| it.pos)
            .filter(|&pos| board.now.map.is_visible(pos) && me.rounds_of("near_sighted") == 0);
        let is_by_foe = |pos: &Pos| board.foes.iter().any(|it| it.pos.steps_to(*pos) <= 2);
        cells.filter(|pos| (1..=range).contains(&pos.steps_to(me.pos))).filter(is_by_foe).collect()
    }

    fn can_step_to(&self, pos: Pos) -> bool {
        let is_taken =
            |it: &Choice| it.path.last() == Some(&pos) && it.kind.as_deref() == Some("move");
        let now = self.board.now;
        now.is_vacant(pos)
            && self.board.heroes[0].rounds_of("rooted") == 0
            && !now.game.choices().iter().any(is_taken)
    }

    /// The price of spending the round on going to that cell.
    fn delay(&mut self, pos: Pos) -> f32 {
        let here = self.board.now.here;
        let mut gap =
            |pos| self.board.foes.iter().filter_map(|it| self.walks.between(it.pos, pos)).min();
        let lost = gap(pos)
            .zip(gap(here))
            .map_or(1, |(then, now)| (1 + then - now).max(i32::from(now == 1)));
        self.impatience * lost as f32
    }

    fn steps(&mut self) {
        let now = self.board.now;
        for to in now.here.neighbours() {
            if self.can_step_to(to) {
                self.consider(now.step_to(to), 0.01, |board| board.step(to));
            }
        }
    }

    fn props(&mut self) {
        let (now, power) = (self.board.now, self.board.now.hero.stats.attack);
        for at in now.here.neighbours() {
            let Some((row, _)) =
                self.board.ground(at, false).filter(|it| it.0.prop && !it.0.rules.is_empty())
            else {
                continue;
            };
            self.consider(now.step_to(at), 0.5, |board| board.use_row(row, at, power));
        }
    }

    fn item(&mut self, item: &Carried) {
        let (now, power) = (self.board.now, item.power);
        let row = now.item(&item.kind);
        let is_last_fight =
            now.floor.depth == now.floor.floors && self.board.foes.iter().any(|it| it.row.leader);
        let price = match () {
            () if row.lands => 0.5,
            () if row.does("mend") => 0.95 * power as f32,
            () if is_last_fight => 1.0,
            () if item.count == item.limit => SUPPLY_COST / 2.0,
            () => SUPPLY_COST + now.floor.depth as f32 / 2.0,
        };
        let play = |at| move |board: &mut Board<'a>| board.use_row(row, at, power);
        let used = |at| Action::Use { item: item.kind.clone(), at, on: None };
        match item.usage {
            Usage::Use if row.does("mend") && now.view.you.health < now.view.you.max_health => {
                self.consider(used(None), price, play(now.here));
            }
            Usage::UseAt
                if row.does("leap") && now.is_beside_enemy() && self.targets(2).len() > 1 =>
            {
                let cells = Rect::around(now.here, item.range)
                    .cells()
                    .filter(|&it| now.map.is_visible(it) && now.is_vacant(it));
                let far = cells.max_by_key(|&pos| now.gap_to_enemies(pos));
                if let Some(at) =
                    far.filter(|_| self.board.heroes[0].rounds_of("near_sighted") == 0)
                {
                    self.consider(used(Some(at)), price, play(at));
                }
            }
            Usage::Throw if kit::is_thrown(now, row) => {
                let mut cells = [self.targets(item.range), self.breakables(item.range)].concat();
                cells.extend(now.here.neighbours().into_iter().filter(|&it| {
                    row.does("mend") && now.map.is_walkable(it) && self.board.is_open(it)
                }));
                for at in cells {
                    let Some(&lands) = now.game.throw_path(at).last() else { continue };
                    self.consider(
                        Action::Throw { item: item.kind.clone(), at },
                        price,
                        play(lands),
                    );
                }
            }
            _ => {}
        }
    }

    /// The nearest cell where only one can get at it, if it can be there before them.
    fn posts(&mut self) {
        let (board, now) = (&self.board, self.board.now);
        let awake: Vec<_> = board.foes.iter().filter(|it| !it.is_asleep).collect();
        if awake.len() < 2 || board.heroes.len() > 1 {
            return;
        }
        let is_safe = |pos: Pos| {
            let lead = now.here.steps_to(pos);
            lead <= POST_STEPS
                && !now.is_harmful(pos)
                && !now.map.is_trapped(pos)
                && !now.map.is_choice(pos)
                && awake.iter().all(|it| it.pos.steps_to(pos) > lead)
        };
        let is_narrow = |pos: Pos| pos != now.here && now.is_hallway(pos);
        let Some(way) = now.map.path(now.here, is_narrow, |pos| is_safe(pos).then_some(0)) else {
            return;
        };
        let (steps, mut after) = (way.steps(), board.clone());
        after.heroes[0].pos = way.goal();
        let under_fire = awake
            .iter()
            .filter(|it| it.habits.shot > 0 && board.is_lit(now.here))
            .map(|it| it.stats.attack as f32 / 3.0);
        let cost = after.cost(self.walks, steps.len() as i32 - 1)
            + under_fire.sum::<f32>() * (steps.len() - 1) as f32;
        let cost = cost + self.impatience;
        if cost < self.best.0 && self.can_step_to(steps[0]) {
            self.best = (cost, now.step_to(steps[0]));
        }
    }
}
