//! Estimates of damage, given and taken. They use the numbers in views and in the catalog.

use deepwarren_sdk::protocol::{Actor, Pos, Stats};

use crate::situation::{Situation, is_unaware};

/// Whether it walks up to a hero to fight.
pub(super) fn is_brawler(now: &Situation, enemy: &Actor) -> bool {
    !is_unaware(enemy) && (enemy.leader || now.habits(enemy).closes_in())
}

/// Whether it could shoot a hero on that cell.
pub(super) fn has_shot(now: &Situation, enemy: &Actor, at: Pos) -> bool {
    let shot = now.habits(enemy).shot_from(enemy.pos().steps_to(at));
    !is_unaware(enemy) && shot.is_some_and(|shot| now.has_line(enemy.pos(), at, shot.exposed))
}

/// The damage of one hit with this attack.
pub(super) fn hit_on(enemy: &Actor, attack: i32) -> i32 {
    mean_damage(attack, enemy.stats.map_or(0, |stats| stats.defense))
}

pub(super) fn blows_to_kill(enemy: &Actor, attack: i32) -> i32 {
    (enemy.health + enemy.shield - 1) / hit_on(enemy, attack) + 1
}

/// The damage of its ordinary hit on this hero, with `fellows` helping.
pub(super) fn hit_from(now: &Situation, enemy: &Actor, fellows: i32) -> i32 {
    let attack = enemy.stats.map_or(1, |stats| stats.attack);
    let bonus = fellows * now.habits(enemy).mob_percent();
    mean_damage(attack.saturating_mul(100 + bonus) / 100, now.hero.stats.defense)
}

/// The damage that the hero would take on a cell this round if it dodged nothing, marks aside.
pub(super) fn peril(now: &Situation, at: Pos) -> i32 {
    let is_beside = |enemy: &Actor| enemy.pos().steps_to(at) == 1 && !is_unaware(enemy);
    let fellows = now.view.enemies().filter(|enemy| is_beside(enemy)).count() as i32 - 1;
    let strikes = |enemy: &&Actor| {
        is_beside(enemy) && !now.habits(enemy).only_marks() || has_shot(now, enemy, at)
    };
    now.view.enemies().filter(strikes).map(|enemy| hit_from(now, enemy, fellows)).sum()
}

/// How much is gained by each blow at this enemy: the harm that it does, over the blows it takes.
pub(super) fn urgency(now: &Situation, enemy: &Actor) -> i32 {
    let percent = match now.habits(enemy) {
        _ if is_unaware(enemy) => 30,
        habits if habits.only_marks() => 40,
        habits if habits.supports() => 150,
        _ => 100,
    };
    hit_from(now, enemy, 0).saturating_mul(percent)
        / blows_to_kill(enemy, now.hero.stats.attack).max(1)
}

fn mean_damage(attack: i32, defense: i32) -> i32 {
    let range = Stats::damage(attack, defense);
    range.start().midpoint(*range.end())
}
