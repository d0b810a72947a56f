//! Explores, fights and descends with as little thought as will do.

use std::sync::Arc;

use deepwarren_sdk::Game;
use deepwarren_sdk::protocol::{
    Action, ActorId, Catalog, Dir, FloorInfo, HeroSheet, Loot, Pos, View, Welcome,
};

use super::chart::Chart;

/// An edge of the map moves back with every step, so a route to one is kept for at least so many.
const STEPS_PER_SEARCH: u32 = 4;
/// Several times what a floor takes. A hero that needs more is stuck.
const ACTIONS_PER_FLOOR: u32 = 4000;

pub struct Mind {
    chart: Chart,
    /// Classic's, which is all that a load plays.
    catalog: Arc<Catalog>,
    /// The goal first, and the next step last.
    route: Vec<Pos>,
    /// The steps taken since the search, if the route is to an edge of the map.
    explored: Option<u32>,
    /// Ids count up as things are first seen. Each enemy is sought once, so none leads a long chase.
    latest_quarry: ActorId,
    card_play: Option<Action>,
    actions_here: u32,
}

impl Mind {
    pub fn new(welcome: &Welcome) -> Self {
        Self {
            chart: Chart::new(&welcome.legend),
            catalog: Arc::clone(Game::new(welcome).catalog()),
            route: Vec::new(),
            explored: None,
            latest_quarry: ActorId::default(),
            card_play: None,
            actions_here: 0,
        }
    }

    pub fn enter(&mut self, floor: &FloorInfo) {
        self.chart.enter(floor);
        self.route.clear();
        (self.latest_quarry, self.actions_here) = (ActorId::default(), 0);
    }

    pub fn see(&mut self, view: &View) {
        self.chart.see(&view.tiles);
    }

    pub fn read(&mut self, hero: &HeroSheet) {
        let cards = &hero.cards;
        self.card_play = match cards.top {
            Some(_) => Some(Action::Place { stack: 1 + (cards.table % 2) as i64 }),
            None => (cards.draws > 0).then_some(Action::Draw),
        };
    }

    /// The last action was refused, so the route may be wrong.
    pub fn think_again(&mut self) {
        self.route.clear();
    }

    pub fn is_stuck(&self) -> bool {
        self.actions_here > ACTIONS_PER_FLOOR
    }

    pub fn choose(&mut self, view: &View) -> Action {
        self.actions_here += 1;
        let here = view.you.pos();
        if let Some(card_play) = self.card_play.take() {
            return card_play;
        }
        if let Some(enemy) = view.enemies().find(|enemy| here.steps_to(enemy.pos()) == 1) {
            return Action::Attack { target: enemy.id };
        }
        if self.chart.stairs == Some(here) && !view.enemies().any(|enemy| enemy.leader) {
            return Action::Descend;
        }
        self.route.pop_if(|next| *next == here);
        if let Some(route) = self.seek_new_enemy(view) {
            (self.route, self.explored) = (route, None);
        } else if !self.route_serves(here) {
            self.plan(view);
        }
        self.explored = self.explored.map(|steps| steps + 1);
        match self.route.last() {
            // Two allies who always pushed would swap places for ever.
            Some(&next) if view.actor_at(next).is_some() && rand::random() => Action::Wait,
            Some(&next) => here.dir_to(next).map_or(Action::Wait, |dir| Action::Move { dir }),
            None => Action::Move { dir: Dir::ALL[rand::random_range(0..Dir::ALL.len())] },
        }
    }

    fn seek_new_enemy(&mut self, view: &View) -> Option<Vec<Pos>> {
        let enemy = view.enemies().find(|enemy| enemy.id > self.latest_quarry)?;
        self.latest_quarry = enemy.id;
        self.chart.route(view.you.pos(), |pos| pos.steps_to(enemy.pos()) == 1)
    }

    fn route_serves(&self, here: Pos) -> bool {
        let Some((&goal, &next)) = self.route.first().zip(self.route.last()) else { return false };
        let is_due = self.explored.is_some_and(|steps| steps >= STEPS_PER_SEARCH);
        here.steps_to(next) == 1 && (!is_due || self.chart.is_frontier(goal))
    }

    fn plan(&mut self, view: &View) {
        let here = view.you.pos();
        let leader = view.enemies().find(|enemy| enemy.leader).map(|enemy| enemy.pos());
        let wins = |loot: &&Loot| self.catalog.items.get(&*loot.kind).is_some_and(|it| it.wins);
        let prize = view.loot.iter().find(wins).map(|loot| loot.pos());
        let goal = prize.or(leader).or(self.chart.stairs);
        let way = goal.and_then(|goal| self.chart.route(here, |pos| pos == goal));
        self.explored = way.is_none().then_some(0);
        self.route = way
            .or_else(|| self.chart.route(here, |pos| self.chart.is_frontier(pos)))
            .unwrap_or_default();
    }
}
