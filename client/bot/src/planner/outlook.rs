//! What the rest of a fight would cost, in health. Cells shrink to distances, and each side does the
//! plain thing: monsters close in and strike, and heroes strike whoever is the most urgent.

use deepwarren_sdk::protocol::{Effect, HazardKind, Pos};

use super::board::{Affliction, Board, Fighter, HEROES, damage};
use super::walks::Walks;
use crate::Skill;

const ROUNDS: i32 = 24;
/// The health that one more round is taken to cost, so that no fight is drawn out.
const ROUND_COST: f32 = 0.25;
/// The health that a noise which brings more monsters is taken to cost, for each floor.
const NOISE_COST: f32 = 1.5;
/// The chance that a sleeper wakes by itself while a hero steals up on it.
const WAKE_CHANCE: f32 = 0.02;
/// How many monsters can get at a hero in the open.
const OPEN_FRONT: i32 = 3;
const DEATH_COST: f32 = 150.0;
/// How often a mark is not stepped off, or the step costs a blow.
const MARK_SHARE: f32 = 0.2;
/// How often a set-up is followed up.
const FOLLOWED_UP: f32 = 0.7;

struct Foe {
    gaps: [i32; HEROES],
    health: f32,
    /// A hero's blow on it: now, and once it is no longer exposed.
    hit: [f32; 2],
    exposed: i32,
    melee: f32,
    mob: f32,
    shot: f32,
    range: i32,
    /// The turns until it has a clear shot.
    aiming: i32,
    meddling: f32,
    speed: i32,
    idle: i32,
    rooted: i32,
    burn: f32,
    burning: i32,
    is_asleep: bool,
}

impl Foe {
    fn urgency(&self) -> f32 {
        (self.melee.max(self.shot) + self.meddling + 0.3) / (self.health / self.hit[0]).ceil()
    }
}

impl Board<'_> {
    /// `detour` is the rounds that this hero has yet to spend in getting to where the board has it.
    pub fn cost(&self, walks: &mut Walks, detour: i32) -> f32 {
        let sleepers = self.foes.iter().filter(|it| it.is_asleep && it.health > 0.0).count();
        let undisturbed = self.cost_if(false, walks, detour);
        if sleepers == 0 {
            return undisturbed;
        }
        let risk = 1.0 - (1.0 - WAKE_CHANCE).powi(sleepers as i32);
        undisturbed + risk * (self.cost_if(true, walks, detour) - undisturbed)
    }

    fn cost_if(&self, all_wake: bool, walks: &mut Walks, detour: i32) -> f32 {
        let living = self.foes.iter().filter(|it| it.health > 0.0);
        let mut foes: Vec<_> = living.map(|it| self.reduce(it, walks)).collect();
        for foe in foes.iter_mut().filter(|it| it.is_asleep && all_wake) {
            (foe.is_asleep, foe.idle) = (false, 1);
        }
        let mut fronts = [0; HEROES];
        self.heroes
            .iter()
            .enumerate()
            .for_each(|(nth, it)| fronts[nth] = self.front(it.pos, walks));
        // With nobody awake to come to it, it will have to fight in the open.
        if foes.iter().all(|it| it.is_asleep) {
            fronts = [OPEN_FRONT; HEROES];
        }
        let unfinished: f32 =
            foes.iter().map(|it| it.health / it.hit[0] * (0.3 + 0.1 * it.melee.max(it.shot))).sum();
        let (mut lost, mut soon, mut rounds) = ([0.0; HEROES], [0.0; HEROES], 0);
        lost[0] = self.underfoot();
        while rounds < ROUNDS && !foes.is_empty() {
            self.monsters_act(&mut foes, fronts, rounds, &mut lost);
            soon = if rounds < 2 { lost } else { soon };
            for hero in usize::from(rounds < detour)..self.heroes.len() {
                self.hero_acts(hero, rounds, &mut foes);
            }
            rounds += 1;
        }
        if rounds == 0 {
            soon = lost;
        }
        let fear = DEATH_COST * self.caution;
        let of_heroes = self.heroes.iter().enumerate().map(|(nth, hero)| {
            let peril = (1.4 * soon[nth] / hero.health.max(0.1) - 0.8).clamp(0.0, 3.0);
            lost[nth] - hero.health + fear * peril + (lost[nth] - 0.7 * hero.health).max(0.0)
        });
        let noise = f32::from(self.now.brings_more(self.loudest))
            * NOISE_COST
            * (2 + self.now.floor.depth) as f32;
        of_heroes.sum::<f32>() + unfinished + noise + ROUND_COST * rounds as f32
    }

    fn monsters_act(
        &self,
        foes: &mut Vec<Foe>,
        fronts: [i32; HEROES],
        round: i32,
        lost: &mut [f32; HEROES],
    ) {
        let (mut beside, is_alone) = ([0; HEROES], foes.len() == 1);
        for foe in foes.iter_mut().filter(|it| !it.is_asleep) {
            foe.health -= if round < foe.burning { foe.burn } else { 0.0 };
            if round < foe.idle {
                continue;
            }
            let hero = (0..self.heroes.len()).min_by_key(|&it| foe.gaps[it]).unwrap_or(0);
            let dealt = match foe.gaps[hero] {
                ..=1 => {
                    beside[hero] += 1;
                    let mob = 1.0 + 2.0 * foe.mob * (beside[hero] - 1) as f32;
                    if beside[hero] <= fronts[hero] { foe.melee * mob } else { foe.shot }
                }
                gap if gap <= foe.range && foe.aiming == 0 => foe.shot,
                _ => {
                    let speed =
                        if round < foe.rooted { 0 } else { foe.speed.max(foe.aiming.min(1)) };
                    foe.gaps.iter_mut().for_each(|gap| *gap = (*gap - speed).max(1));
                    foe.aiming = (foe.aiming - 1).max(0);
                    0.0
                }
            };
            let is_cover = |it: &Fighter| {
                it.pos.steps_to(self.heroes[hero].pos) <= 1 && round < it.rounds_of("guards")
            };
            match self.heroes.iter().position(|it| !it.statuses.is_empty() && is_cover(it)) {
                Some(guard) => {
                    lost[guard] += dealt * self.heroes[guard].share("guards");
                    foe.health -= if dealt > 0.0 && foe.gaps[guard] <= 1 {
                        foe.hit[0] * self.heroes[guard].answer()
                    } else {
                        0.0
                    };
                }
                None => lost[hero] += dealt,
            }
            lost[hero] += foe.meddling * if is_alone { 0.3 } else { 1.0 };
        }
        foes.retain(|it| it.health > 0.0);
        foes.iter_mut().for_each(|it| it.exposed -= 1);
    }

    fn hero_acts(&self, hero: usize, round: i32, foes: &mut Vec<Foe>) {
        // It steals right up to sleepers, for the ambush.
        let are_asleep = foes.iter().all(|it| it.is_asleep);
        let is_in_reach =
            |it: &&mut Foe| it.gaps[hero] <= if are_asleep { 1 } else { self.heroes[hero].reach };
        let target = foes
            .iter_mut()
            .filter(is_in_reach)
            .max_by(|one, other| one.urgency().total_cmp(&other.urgency()));
        let Some(target) = target else {
            let is_coming =
                |it: &Foe| !it.is_asleep && it.speed > 0 && it.shot == 0.0 && it.gaps[hero] <= 3;
            if !foes.iter().any(is_coming) {
                foes.iter_mut().for_each(|it| it.gaps[hero] = (it.gaps[hero] - 1).max(1));
            }
            return;
        };
        target.health -= target.hit[usize::from(target.exposed <= 0)]
            * if target.is_asleep && target.gaps[hero] == 1 { self.ambush } else { 1.0 };
        // Even so, one of them is soon woken by the sight of it.
        let is_unheard =
            are_asleep && target.gaps[hero] == 1 && target.health <= 0.0 && round % 4 < 3;
        foes.retain(|it| it.health > 0.0);
        foes.iter_mut().for_each(|it| it.is_asleep &= is_unheard);
    }

    fn reduce(&self, foe: &Fighter, walks: &mut Walks) -> Foe {
        let (me, habits) = (&self.heroes[0], foe.habits);
        let mut gaps = [i32::MAX; HEROES];
        for (gap, hero) in gaps.iter_mut().zip(&self.heroes) {
            let (straight, walk) = (foe.pos.steps_to(hero.pos), walks.between(foe.pos, hero.pos));
            let is_aimed_at = foe.is_in_sight
                && straight <= hero.reach
                && self.now.has_line(hero.pos, foe.pos, false);
            let walk = if is_aimed_at { straight } else { walk.unwrap_or(straight + 6) };
            *gap = match foe.is_in_sight {
                true => walk.max(1),
                // It must be seen before it can be struck, however long the hero's reach.
                false if foe.comes && !foe.is_asleep => {
                    (walk - foe.head_start).max(hero.reach.min(walk - 1).max(1) + 1)
                }
                false => walk + hero.reach,
            };
        }
        let hit = |percent: i32| {
            damage((foe.stats.attack * percent) as f32 / 100.0, me.stats.defense)
                * (1.0 - me.stats.dodge as f32 / 100.0)
        };
        let is_target_lit = self.heroes.iter().any(|it| self.is_lit(it.pos));
        let can_shoot = habits.shot > 0
            && (is_target_lit || !habits.shoots_lit)
            && foe.rounds_of("near_sighted") == 0;
        let melee = habits.melee[usize::from(!self.is_lit(me.pos))]
            * i32::from(is_target_lit || !habits.strikes_lit);
        let blow = |armour: i32| {
            let faced = if habits.blocks < 100 { 0.45 } else { 1.0 };
            let plain = damage(me.stats.attack as f32 * me.share("might"), foe.stats.defense);
            plain * faced * (armour * (100 - foe.stats.dodge / 2)) as f32 / 10_000.0
        };
        let burn = foe.statuses.iter().find(|it| it.row.does("harm"));
        let is_stunned = foe.rounds_of("stunned").max(foe.rounds_of("afraid"));
        Foe {
            gaps,
            health: (foe.health - self.set_up_on(foe)).max(1.0),
            hit: [
                blow(if foe.rounds_of("bare") > 0 { 100 } else { habits.armour }),
                blow(habits.armour),
            ],
            exposed: foe.rounds_of("bare"),
            melee: hit(melee).max(MARK_SHARE * hit(habits.mark) * 2.0),
            mob: habits.mob as f32 / 100.0,
            shot: if can_shoot { hit(habits.shot) } else { 0.0 },
            range: if can_shoot { habits.range } else { 1 },
            aiming: if self
                .heroes
                .iter()
                .any(|it| self.now.has_line(foe.pos, it.pos, habits.is_arrow))
            {
                0
            } else {
                2 * i32::from(can_shoot)
            },
            meddling: habits.meddling * hit(100).max(self.now.floor.depth as f32),
            speed: if foe.comes { habits.speed } else { 0 },
            idle: is_stunned.max(foe.idle).max(foe.has_marked.into()),
            rooted: foe.rounds_of("rooted"),
            burn: burn.map_or(0.0, |it| it.power as f32 * foe.share("takes_fire") * foe.armour()),
            burning: burn.map_or(0, |it| it.rounds),
            is_asleep: foe.is_asleep,
        }
    }

    /// The harm that its statuses promise, if somebody in the party can set them off.
    fn set_up_on(&self, foe: &Fighter) -> f32 {
        let promised = |had: &Affliction| {
            let harm = |effect: &Effect| match effect.kind.as_str() {
                "harm" => (had.power * effect.percent) as f32 / 100.0,
                "apply" if self.now.status(&effect.what).does("harm") => {
                    2.0 * self.now.floor.depth as f32
                }
                _ => 0.0,
            };
            let met = had.row.meets.iter().filter(|(element, _)| self.can_touch_with(element));
            met.map(|(_, parts)| parts.iter().flat_map(|it| &it.then).map(harm).sum())
                .fold(0.0, f32::max)
        };
        FOLLOWED_UP * foe.statuses.iter().map(promised).sum::<f32>()
    }

    fn can_touch_with(&self, element: &str) -> bool {
        let (now, party) = (self.now, if self.now.heeds(Skill::Teamwork) { HEROES } else { 1 });
        let abilities = self
            .heroes
            .iter()
            .take(party)
            .flat_map(|it| &it.row.abilities)
            .map(|id| now.ability(id));
        let weapons = self
            .heroes
            .iter()
            .take(party)
            .skip(1)
            .flat_map(|it| &it.row.kit)
            .map(|id| now.item(id));
        abilities.chain(weapons).chain(now.build()).any(|row| {
            let mut effects = row.rules.iter().flat_map(|rule| &rule.effects);
            element == "noise" && row.has("blows") > Some(0)
                || effects.any(|it| match it.kind.as_str() {
                    "push" => element == "force",
                    "sound" => element == "noise" && it.steps >= now.noise("loud"),
                    "coat" => now.ground(&it.what).element.as_deref() == Some(element),
                    "touch" => it.what == element,
                    _ => false,
                })
        })
    }

    /// How many monsters could get at a hero on that cell at once.
    fn front(&self, pos: Pos, walks: &mut Walks) -> i32 {
        let brawlers = || self.foes.iter().filter(|it| it.health > 0.0 && it.habits.speed > 0);
        let mut is_on_their_side = |cell: Pos| {
            brawlers().any(|foe| {
                walks
                    .between(foe.pos, cell)
                    .is_some_and(|it| Some(it) <= walks.between(foe.pos, pos))
            })
        };
        let is_free = |cell: &Pos| {
            self.now.map.is_walkable(*cell) && self.heroes.iter().all(|it| it.pos != *cell)
        };
        (pos.neighbours().into_iter().filter(is_free).filter(|&it| is_on_their_side(it)).count()
            as i32)
            .max(1)
    }

    /// What this hero's cell will cost it.
    fn underfoot(&self) -> f32 {
        let (now, me) = (self.now, &self.heroes[0]);
        let (depth, markers) =
            (now.floor.depth as f32, self.foes.iter().filter(|it| it.has_marked));
        let blow = |it: &Fighter| {
            damage((it.stats.attack * it.habits.mark) as f32 / 100.0, me.stats.defense)
        };
        let is_stopped = |it: &Fighter| it.health <= 0.0 || it.rounds_of("stunned") > 0;
        let mark = markers
            .map(|it| if is_stopped(it) { 0.3 * blow(it) } else { blow(it) })
            .reduce(f32::max);
        let hazards =
            now.view.hazards.iter().filter(|it| it.pos() == me.pos && now.is_harmful(me.pos));
        let of_hazards = hazards.map(|it| match it.kind {
            _ if it.id.as_ref().is_some_and(|id| now.ground(id).cloud) => 10.0 + 4.0 * depth,
            HazardKind::Fire | HazardKind::Bomb => 6.0 + 3.0 * depth,
            _ => mark.unwrap_or(8.0 + 3.0 * depth),
        });
        let grounds =
            [true, false].into_iter().filter_map(|is_cloud| self.ground(me.pos, is_cloud));
        let of_grounds = grounds.map(|(row, power)| match row.hazard {
            Some(_) => 3.0 * power as f32 + 6.0,
            None => f32::from(row.status.is_some() && now.heeds(Skill::Ground)) * 0.3 * depth,
        });
        let spreading =
            f32::from(now.is_harmful(me.pos) && !now.view.is_harmful(me.pos)) * (8.0 + 4.0 * depth);
        let trap = f32::from(now.heeds(Skill::Ground) && now.map.is_trapped(me.pos)) * 2.0 * depth;
        let choice = f32::from(me.pos != now.here && now.map.is_choice(me.pos)) * 3.0;
        let flames = me.statuses.iter().filter(|it| it.row.does("harm") && !now.is_wet(me.pos));
        let flames = flames.map(|it| (it.power * it.rounds) as f32);
        of_hazards.sum::<f32>()
            + of_grounds.sum::<f32>()
            + spreading
            + trap
            + choice
            + flames.sum::<f32>()
    }
}
