//! What the hero would lose on a cell next round, by the catalog's numbers. Dodges and crits are left out.

use std::fmt;
use std::iter::Sum;

use deepwarren_sdk::Game;
use deepwarren_sdk::protocol::{Actor, Effect, Hazard, HazardKind, Pos, Rule, Stats};

use super::words;

/// Health lost, with the lowest rolls and with the highest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Harm {
    pub least: i32,
    pub most: i32,
}

impl Sum for Harm {
    fn sum<I: Iterator<Item = Self>>(harms: I) -> Self {
        harms.fold(Self::default(), |sum, it| Self {
            least: sum.least.saturating_add(it.least),
            most: sum.most.saturating_add(it.most),
        })
    }
}

impl fmt::Display for Harm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&words::span(self.least, self.most))
    }
}

/// That of all that is marked on a cell. None if it is nothing, or cannot be told.
pub fn of_marks(game: &Game, cell: Pos) -> Option<Harm> {
    let hazards = game.view()?.hazards.iter().filter(|it| it.pos() == cell);
    Some(hazards.filter_map(|it| of_hazard(game, it)).sum::<Harm>()).filter(|it| it.most > 0)
}

/// A mark is as heavy as its maker, who may be out of sight.
pub fn of_hazard(game: &Game, hazard: &Hazard) -> Option<Harm> {
    if hazard.harmless || hazard.kind == HazardKind::Fire {
        return None;
    }
    let id = hazard.id.as_deref().unwrap_or(hazard.kind.name());
    let makers = game.view()?.enemies().flat_map(|enemy| {
        let marks = rules(game, enemy).filter(|rule| rule.mark.as_deref() == Some(id));
        marks.filter_map(|rule| of_effects(game, &rule.effects, enemy.stats?.attack))
    });
    let ground = || of_effects(game, &game.catalog().grounds.get(id)?.fades, 0);
    makers.max().or_else(ground).filter(|it| it.most > 0)
}

/// That of the blows and shots of every alert enemy that could reach the cell from where it stands.
pub fn of_blows(game: &Game, cell: Pos) -> Harm {
    let enemies = game.view().into_iter().flat_map(|view| view.enemies());
    let alert = enemies.filter(|it| !it.state.is_some_and(|state| state.is_unaware()));
    let heaviest = |enemy: &Actor| {
        let is_due = |rule: &&Rule| {
            let is_blow = rule.on == "turn" && rule.mark.is_none() && rule.does("strike");
            is_blow && rule.reaches(enemy.pos().steps_to(cell))
        };
        let due = rules(game, enemy).filter(is_due);
        due.filter_map(|rule| of_effects(game, &rule.effects, enemy.stats?.attack)).max()
    };
    alert.filter_map(heaviest).sum()
}

fn rules<'a>(game: &'a Game, enemy: &Actor) -> impl Iterator<Item = &'a Rule> + use<'a> {
    game.catalog().monsters.get(&*enemy.kind).into_iter().flat_map(|kind| &kind.rules)
}

fn of_effects(game: &Game, effects: &[Effect], power: i32) -> Option<Harm> {
    let (hero, depth, catalog) = (game.hero()?, game.floor()?.depth, game.catalog());
    let class = hero.class.as_deref().and_then(|id| catalog.classes.get(id));
    let worn = hero.items.iter().filter(|it| it.equipped);
    let statuses = game.view()?.you.statuses.iter().filter_map(|id| catalog.statuses.get(&**id));
    let rows: Vec<_> =
        worn.filter_map(|it| catalog.items.get(&*it.kind)).chain(class).chain(statuses).collect();
    let after = |name, amount| rows.iter().filter_map(|it| it.has(name)).fold(amount, percent_of);
    let is_blaze =
        |id: &str| catalog.grounds.get(id).is_some_and(|it| it.hazard == Some(HazardKind::Fire));
    let of_one = |effect: &Effect| {
        let amount = effect.amount(depth, power);
        let share = percent_of(amount, effect.percent);
        let [least, most] = match (effect.kind.as_str(), effect.what.as_str()) {
            ("strike", _) => {
                let range = Stats::damage(share, hero.stats.defense);
                [*range.start(), *range.end()].map(|it| after("guards", it))
            }
            ("harm", "fire") => [after("takes_fire", share); 2],
            ("harm", _) => [share; 2],
            ("coat", ground) if is_blaze(ground) => [after("takes_fire", amount); 2],
            _ => [0; 2],
        };
        Harm { least: after("armour", least), most: after("armour", most) }
    };
    Some(effects.iter().map(of_one).sum())
}

fn percent_of(amount: i32, percent: i32) -> i32 {
    amount.saturating_mul(percent).saturating_add(50) / 100
}
