//! Walks that take many rounds: exploring, and going to a cell, the stairs or an ally. A threat ends them.
//!
//! Their steps are automatic, so they outlast a round that waits for an ally who sees danger.

use web_time::{Duration, Instant};

use deepwarren_sdk::protocol::{Action, ActorId, ClientMessage, Pos, Status};
use deepwarren_sdk::{Game, Path};

use super::walk::Chooser;
use crate::play::{Play, Screen, Tone, props, route, threats, words};

/// Just over the server's pace.
const STRIDE: Duration = Duration::from_millis(55);
const TRAP_IN_THE_WAY: &str = "A trap is in the way: step onto it if you mean to.";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Explore,
    Cell(Pos),
    Ally(ActorId),
    /// To stand beside it, and then to use it.
    Prop(Pos),
}

impl Play {
    /// The cells that the hero is about to walk.
    pub fn route(&self) -> Option<Path> {
        self.path(self.travel?.0)
    }

    /// Stops travelling, and says whether the hero was.
    pub fn interrupt(&mut self) -> bool {
        let was_travelling = self.travel.take().is_some();
        if was_travelling {
            self.withdraw_step();
        }
        was_travelling
    }

    /// Takes back an automatic step that the server holds.
    pub(super) fn withdraw_step(&mut self) {
        if self.outbox.is_pending_automatic() && self.game.waiting().is_some() {
            self.outbox.send(ClientMessage::Cancel);
        }
    }

    /// On an older server each automatic step would start a friend's deadline.
    pub(super) fn would_rush_allies(&self) -> bool {
        !self.game.holds_automatic_actions() && self.game.waiting().is_some()
    }

    /// Under a threat it takes one step and no more, and does not explore at all.
    pub(in crate::play) fn start_travel(&mut self, goal: Goal, now: Instant) -> Result<(), String> {
        if self.game.view().is_none() || self.playback.is_some() {
            return Ok(());
        }
        let is_dangerous = threats::any(&self.game);
        if goal == Goal::Explore && is_dangerous {
            let danger = threats::enemies(&self.game).next().map_or("danger".into(), |it| {
                words::entry(&self.game.catalog().monsters, &it.kind).counted(1)
            });
            return Err(format!("Not with {danger} in sight."));
        }
        let path = self.path(goal).ok_or_else(|| no_way(goal, &self.game))?;
        if self.would_spring_trap(&path) && goal != Goal::Cell(path.steps()[0]) {
            return Err(TRAP_IN_THE_WAY.into());
        }
        self.screen = Screen::Floor;
        self.walk.stop();
        self.stop_following(now);
        match path.first_step() {
            Some(dir)
                if is_dangerous || self.would_rush_allies() || self.would_spring_trap(&path) =>
            {
                self.walk.queue(Action::Move { dir }, Chooser::Game)
            }
            Some(_) => self.travel = Some((goal, now)),
            None => return Err("You are there already.".into()),
        }
        Ok(())
    }

    /// The ally to go to: one who is down, or else the nearest.
    pub(in crate::play) fn neediest_ally(&self) -> Option<ActorId> {
        let here = self.game.view()?.you.pos();
        let placed =
            self.game.party().iter().filter_map(|it| Some((it, whereabouts(&self.game, it.id)?)));
        placed
            .min_by_key(|(it, at)| (it.status != Status::Downed, here.steps_to(*at)))
            .map(|(it, _)| it.id)
    }

    pub(in crate::play) fn next_stride(&mut self, now: Instant) -> Option<Action> {
        let (goal, _) = self.travel.take_if(|&mut (_, due)| due <= now)?;
        if threats::any(&self.game) || self.would_rush_allies() {
            return None;
        }
        let Some(path) = self.path(goal) else {
            self.log.say(Tone::Plain, no_way(goal, &self.game), now);
            return None;
        };
        if self.would_spend_choice(&path) && goal != Goal::Cell(path.steps()[0]) {
            self.log.say(
                Tone::Plain,
                "A choice of finds is in the way: step onto the one you want.",
                now,
            );
            return None;
        }
        // Even a trap that is the goal, since it may have been found on the way.
        if self.would_spring_trap(&path) {
            self.log.say(Tone::Plain, TRAP_IN_THE_WAY, now);
            return None;
        }
        let action = self.advance_along(&path)?;
        self.travel = Some((goal, now + STRIDE));
        Some(action)
    }

    /// The player chose this move, so it is not sent as an automatic step.
    pub(in crate::play) fn use_prop_on_arrival(&mut self, now: Instant) {
        if let Some((Goal::Prop(cell), due)) = self.travel
            && due <= now
            && let Some(action) = props::bump(&self.game, cell)
        {
            self.travel = None;
            self.walk.queue(action, Chooser::Game);
        }
    }

    pub(super) fn would_spend_choice(&self, path: &Path) -> bool {
        path.steps().first().is_some_and(|&next| self.game.map().is_choice(next))
    }

    fn would_spring_trap(&self, path: &Path) -> bool {
        path.steps().first().is_some_and(|&next| self.game.map().is_trapped(next))
    }

    /// The next automatic action along a path. None takes the hero onto a known trap, or into an enemy.
    pub(super) fn advance_along(&self, path: &Path) -> Option<Action> {
        let view = self.game.view()?;
        let is_clear =
            |at| !self.game.map().is_trapped(at) && view.enemies().all(|it| it.pos() != at);
        let clear = path.steps().iter().take_while(|&&at| is_clear(at)).count();
        match self.game.advance_along(path).filter(|_| clear > 0)? {
            Action::Hurry { mut steps } => {
                steps.truncate(clear);
                Some(Action::Hurry { steps })
            }
            action => Some(action),
        }
    }

    pub(in crate::play) fn path(&self, goal: Goal) -> Option<Path> {
        let (game, map) = (&self.game, self.game.map());
        match goal {
            Goal::Cell(cell) if !map.is_walkable(cell) => None,
            Goal::Cell(cell) => route::to(game, |at| at == cell),
            Goal::Prop(cell) if !props::is_usable(game, cell) => None,
            Goal::Prop(cell) => route::to_prop(game, cell),
            Goal::Explore => route::to_explore(game, &self.passed_over),
            Goal::Ally(id) => {
                let there = whereabouts(game, id)?;
                route::to(game, |at| at.steps_to(there) <= 1).or_else(|| {
                    // They are beyond what is known: explore from the edge that is nearest to them.
                    let edges = map.bounds().cells().filter(|&at| map.is_frontier(at));
                    let nearest = edges.min_by_key(|at| at.distance_squared(there))?;
                    route::to(game, |at| at == nearest).or_else(|| game.explore())
                })
            }
        }
    }
}

/// Where an ally is, if on this floor.
pub fn whereabouts(game: &Game, id: ActorId) -> Option<Pos> {
    let seen = game.view()?.allies().find(|ally| ally.id == id).map(|ally| ally.pos());
    let member = game.waiting().and_then(|waiting| waiting.group.iter().find(|it| it.id == id));
    let depth = game.floor()?.depth;
    let told = game
        .party()
        .iter()
        .find(|it| it.id == id && it.depth == depth && it.status != Status::Fallen);
    let told = member.map(|it| it.pos()).or(told.map(|ally| ally.pos()));
    seen.or(told).filter(|&at| game.map().bounds().contains(at))
}

fn no_way(goal: Goal, game: &Game) -> &'static str {
    match goal {
        Goal::Explore if game.map().stairs().is_some() => "The floor is explored. Take the stairs.",
        Goal::Explore => "Nothing is left to explore.",
        Goal::Cell(_) | Goal::Prop(_) => "You know no way there.",
        Goal::Ally(_) => "You know no way to them.",
    }
}

#[cfg(test)]
mod tests {
    use deepwarren_sdk::protocol::{ClientMessage, Dir, Ping};
    use serde_json::{Value, json};

    use super::*;
    use crate::input::Command;
    use crate::play::fixture::{Fixture, goblin};

    /// Answers each step east, with `change` made to the view. Returns the column where the hero stops.
    fn walk(fixture: &mut Fixture, command: Command, change: impl Fn(i32, &mut Value)) -> i32 {
        fixture.show();
        fixture.press([command]);
        let mut x = 1;
        while let [action] = &fixture.sent()[..] {
            assert_eq!(*action, Action::Move { dir: Dir::E });
            x += 1;
            change(x, &mut fixture.view);
            fixture.answer(x);
            fixture.pass(60);
        }
        x
    }

    const FAR: Command = Command::Click(Pos::new(9, 2));

    #[test]
    fn a_click_walks_all_the_way_unless_an_enemy_a_hazard_or_a_wound_comes_first() {
        assert_eq!(walk(&mut Fixture::new(), FAR, |_, _| {}), 9);
        for (pointer, news) in [
            ("/actors", json!([goblin(9, 13, 1)])),
            ("/hazards", json!([{"kind": "fire", "x": 6, "y": 1}])),
            ("/you/health", json!(90)),
        ] {
            let mut fixture = Fixture::new();
            fixture.view["hazards"] = json!([]);
            let change = |x, view: &mut Value| {
                if x == 4 {
                    *view.pointer_mut(pointer).unwrap() = news.clone();
                }
            };
            assert_eq!(walk(&mut fixture, FAR, change), 4, "{pointer}");
        }
    }

    #[test]
    fn in_sight_of_an_enemy_a_click_or_the_fight_key_is_one_step_and_exploring_is_refused() {
        for (command, column) in [(FAR, 2), (Command::Strike, 2), (Command::Explore, 1)] {
            assert_eq!(
                walk(&mut Fixture::with(json!([goblin(9, 12, 2)])), command, |_, _| {}),
                column
            );
        }
    }

    #[test]
    fn exploring_fetches_loot_and_does_not_go_back_for_what_stays_on_the_floor() {
        let mut fixture = Fixture::new();
        fixture.view["loot"] = json!([{"kind": "knife", "x": 3, "y": 2, "count": 1}, {"kind": "axe", "x": 6, "y": 2, "count": 1}]);
        assert_eq!(walk(&mut fixture, Command::Explore, |_, _| {}), 6);
        assert_eq!(fixture.last_line(), "Nothing is left to explore.");
    }

    #[test]
    fn the_stairs_key_walks_to_the_stairs_and_goes_down_only_when_pressed_again() {
        let mut fixture = Fixture::new();
        fixture.view["tiles"]["rows"][2] = "#......>.......#".into();
        assert_eq!(walk(&mut fixture, Command::Descend, |_, _| {}), 7);
        fixture.press([Command::Descend]);
        assert_eq!(fixture.sent(), [Action::Descend]);
    }

    #[test]
    fn the_keyboard_alone_travels_from_the_look_cursor_and_the_map_and_pings_from_both() {
        let east = || Command::Move(Dir::E);
        for (opener, column) in [(Command::Look, 4), (Command::Map, 7)] {
            let mut fixture = Fixture::new();
            fixture.press([opener, east(), east(), east()]);
            assert_eq!(walk(&mut fixture, Command::Confirm, |_, _| {}), column);
        }
        for (opener, column) in [(Command::Ping, 2), (Command::Map, 3)] {
            let mut fixture = Fixture::new();
            fixture.press([opener, east(), Command::Ping]);
            assert_eq!(fixture.play.outgoing(), [ClientMessage::Ping(Ping::new(1, column, 2))]);
        }
    }

    #[test]
    fn going_to_an_ally_ends_beside_them() {
        let mut fixture = Fixture::new();
        fixture.receive(
            json!({"type": "party", "heroes": [{"id": 2, "name": "Bo", "status": "standing",
            "health": 9, "max_health": 9, "depth": 1, "x": 11, "y": 2}]}),
        );
        assert_eq!(walk(&mut fixture, Command::ToAlly(None), |_, _| {}), 10);
    }
}
