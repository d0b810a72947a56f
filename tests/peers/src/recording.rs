//! Games that are played once and written down, so that only the sim is timed when they are replayed.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use deepwarren_protocol::{Action, ActorId, Grid, Pos, Practice, ServerMessage, View};
use deepwarren_sim::{Dungeon, Input, Pack, Rules, Survey, legend};

/// Heroes who are strong enough to tour a deep floor without having earned it.
pub const VETERANS: &str = "hero = { health = 1000, attack = 16, defense = 10 }";

/// Heroes who walk from room to room of one floor, and fight whatever they meet.
pub struct Recording {
    /// With everyone joined.
    pub start: Dungeon,
    pub rounds: Vec<Input>,
    /// How many views the rounds bring.
    pub views: usize,
    /// How many other actors those views show.
    pub actors: usize,
}

/// What is to be played.
#[derive(Clone)]
pub struct Script {
    pub rules: Arc<Rules>,
    /// In place of `rules`, the Warren with a hero of each class in turn.
    pub warren: Option<Arc<Pack>>,
    pub depth: u32,
    pub heroes: usize,
    pub max_rounds: usize,
    /// Whether each hero sets out for a room of its own, rather than all for the same.
    pub scatter: bool,
}

impl Script {
    pub fn solo(overrides: &str, depth: u32) -> Self {
        let rules = Arc::new(Rules::with_overrides(overrides).unwrap());
        Self { rules, warren: None, depth, heroes: 1, max_rounds: 500, scatter: false }
    }

    pub fn record(&self, seed: usize) -> Recording {
        let pack = self.warren.clone().unwrap_or_else(|| self.rules.pack());
        let class = pack.catalog().classes.keys().cycle().nth(seed).unwrap().clone();
        let seed = seed.to_string();
        let mut request = Practice::default();
        request.depth = Some(self.depth);
        let mut dungeon = Dungeon::with_pack("bench", &seed, Arc::clone(&pack), &request).unwrap();
        for nth in 0..self.heroes {
            dungeon.apply(Input::JoinAs(format!("Hero {nth}"), class.clone())).unwrap();
        }
        let mut tour = Tour::new(&Survey::with_pack(&seed, self.depth, None, pack).unwrap());
        let mut recording =
            Recording { start: dungeon.clone(), rounds: Vec::new(), views: 0, actors: 0 };
        for _ in 0..self.max_rounds {
            for group in dungeon.groups().iter().filter(|group| !group.playing.is_empty()) {
                let choose = |&hero: &ActorId| (hero, tour.choose(&dungeon, hero, self.scatter));
                let round = Input::Round(group.playing.iter().map(choose).collect());
                let Ok(deliveries) = dungeon.apply(round.clone()) else { continue };
                recording.rounds.push(round);
                for view in deliveries.into_iter().filter_map(|it| view_in(it.message)) {
                    recording.views += 1;
                    recording.actors += view.actors.len();
                }
            }
        }
        recording
    }
}

impl Recording {
    /// The dungeon after the last round.
    pub fn end(&self) -> Dungeon {
        let mut dungeon = self.start.clone();
        self.rounds.iter().for_each(|round| drop(dungeon.apply(round.clone())));
        dungeon
    }
}

fn view_in(message: ServerMessage) -> Option<View> {
    if let ServerMessage::View(view) = message { Some(view) } else { None }
}

struct Tour {
    /// For each room, how many steps every cell is from it.
    ways: Vec<Grid<u16>>,
    /// How many rooms each hero has reached. Heroes who keep together share one count.
    progress: BTreeMap<usize, usize>,
}

impl Tour {
    fn new(floor: &Survey) -> Self {
        let (bounds, legend) = (floor.bounds(), legend());
        let mut walkable = Grid::new(bounds.width, bounds.height, false);
        bounds.cells().for_each(|pos| walkable[pos] = legend[&floor.glyph(pos).unwrap()].walkable);
        let ways = floor.rooms().map(|(_, room)| {
            let ground = room.cells().filter(|&pos| walkable[pos]);
            let middle = ground.min_by_key(|pos| pos.distance_squared(room.centre()));
            steps_from(middle.unwrap(), &walkable)
        });
        Self { ways: ways.collect(), progress: BTreeMap::new() }
    }

    /// Goes for the nearest enemy if there is a straight way, and otherwise on to the next room.
    fn choose(&mut self, dungeon: &Dungeon, hero: ActorId, scatter: bool) -> Action {
        let Some(view) = dungeon.briefing(hero).into_iter().find_map(view_in) else {
            return Action::Wait;
        };
        let (here, team) = (view.you.pos(), if scatter { hero.0 as usize } else { 0 });
        let reached = self.progress.entry(team).or_insert(team);
        let way = &self.ways[*reached % self.ways.len()];
        *reached += usize::from(way[here] <= 1);

        let enemy = view.enemies().map(|it| it.pos()).min_by_key(|&it| it.steps_to(here));
        let mut onward = here.neighbours();
        onward.sort_by_key(|&pos| way[pos]);
        let goals = enemy.filter(|it| it.steps_to(here) <= 3).into_iter().chain(onward);
        let mut moves = goals.filter_map(|goal| Some(Action::Move { dir: here.dir_to(goal)? }));
        moves.find(|action| dungeon.check(hero, action).is_ok()).unwrap_or(Action::Wait)
    }
}

fn steps_from(origin: Pos, walkable: &Grid<bool>) -> Grid<u16> {
    let mut steps = Grid::new(walkable.width(), walkable.height(), u16::MAX);
    steps[origin] = 0;
    let mut queue = VecDeque::from([origin]);
    while let Some(pos) = queue.pop_front() {
        for next in pos.neighbours() {
            if walkable[next] && steps[next] == u16::MAX {
                steps[next] = steps[pos] + 1;
                queue.push_back(next);
            }
        }
    }
    steps
}
