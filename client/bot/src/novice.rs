//! A newcomer's play: it drinks, steps off marks and uses an ability when it can, and plans nothing.

use deepwarren_sdk::protocol::{Action, Aim, Carried, Usage};

use crate::cards;
use crate::chase::Chase;
use crate::kit::{self, Forager};
use crate::props::{PropUser, strip_armour};
use crate::situation::Situation;
use crate::stalemate::Stalemate;
use crate::walker::Walker;

/// It drinks below this percent of its health.
const THIRSTY_PERCENT: i32 = 45;
/// It throws what it has at so many enemies.
const CROWD: usize = 3;

#[derive(Debug, Default)]
pub(crate) struct Novice {
    walker: Walker,
    chase: Chase,
    forager: Forager,
    stalemate: Stalemate,
    props: PropUser,
}

impl Novice {
    pub fn choose(&mut self, now: &Situation) -> Action {
        let now = &Situation { is_careful: self.stalemate.is_careful(now.view), ..*now };
        cards::build(now)
            .or_else(|| self.walker.take_prize(now))
            .or_else(|| step_off_mark(now))
            .or_else(|| drink(now))
            .or_else(|| now.view.enemies().find_map(|it| strip_armour(now, it, &mut self.walker)))
            .or_else(|| use_ability(now))
            .or_else(|| throw(now))
            .or_else(|| {
                now.in_reach().min_by_key(|it| it.health).map(|it| Action::Attack { target: it.id })
            })
            .or_else(|| self.chase.attack_nearest(now, &mut self.walker))
            .or_else(|| self.chase.follow_trail(now, &mut self.walker))
            .or_else(|| kit::improve(now))
            .or_else(|| self.forager.fetch(now, &mut self.walker, |_| true))
            .or_else(|| self.props.use_nearest(now, &mut self.walker))
            .or_else(|| self.walker.explore_briskly(now))
            .or_else(|| self.walker.descend(now))
            .or_else(|| self.walker.explore(now))
            .unwrap_or_else(|| self.walker.roam(now))
    }
}

fn step_off_mark(now: &Situation) -> Option<Action> {
    let is_pinned = now.has_trait("rooted");
    let exits = now.here.neighbours().into_iter().filter(|&pos| now.is_refuge(pos));
    let exit = exits.min_by_key(|&pos| now.gap_to_enemies(pos));
    exit.filter(|_| now.is_harmful(now.here) && !is_pinned).map(|pos| now.step_to(pos))
}

fn drink(now: &Situation) -> Option<Action> {
    let you = &now.view.you;
    let draught = now
        .carried_to(Usage::Use, "mend")
        .filter(|_| you.health * 100 < you.max_health * THIRSTY_PERCENT)?;
    Some(Action::Use { item: draught.kind.clone(), at: None, on: None })
}

/// At the nearest enemy. It never thinks of digging, nor stands in its own fire twice.
fn use_ability(now: &Situation) -> Option<Action> {
    let enemy = now.view.enemies().min_by_key(|enemy| now.steps_to(enemy))?;
    let is_dazzled = now.has_trait("near_sighted");
    now.hero.abilities.iter().zip(1..).find_map(|(ability, slot)| {
        let (row, steps) = (now.ability(&ability.id), now.steps_to(enemy));
        let is_flame = row.does("take_flame");
        let suits = match ability.aim {
            Aim::Own => now.enemies_beside(now.here).count() > 1,
            _ => steps <= if is_dazzled { 1 } else { ability.range } && !row.does("dig"),
        };
        let can = ability.ready_in == 0 && (!is_flame || steps > 1 && now.has_flame());
        (suits && can).then(|| Action::Ability { slot, at: Some(enemy.pos()), dir: None })
    })
}

/// Anything that hurts, at the nearest of a crowd that is not yet upon it.
fn throw(now: &Situation) -> Option<Action> {
    let hurts = |it: &&Carried| {
        let row = now.item(&it.kind);
        it.usage == Usage::Throw && it.power > 0 && !row.does("mend") && !row.lands
    };
    let item = now.hero.items.iter().find(hurts)?;
    let at = now.view.enemies().min_by_key(|enemy| now.steps_to(enemy))?.pos();
    let is_worth_it =
        now.view.enemies().count() >= CROWD && (2..=item.range).contains(&now.here.steps_to(at));
    (is_worth_it && !now.has_trait("near_sighted"))
        .then(|| Action::Throw { item: item.kind.clone(), at })
}
