//! One game, with the bots handed the very messages that a server would send them.

use std::collections::BTreeSet;
use std::sync::Arc;

use anyhow::Context;
use deepwarren_bot::{Bot, Skill, Strategy};
use deepwarren_sdk::Game;
use deepwarren_sdk::protocol::{
    Action, ActorId, Ended, Outcome, Practice, ServerMessage, Usage, Welcome,
};
use deepwarren_sim::{Dungeon, Group, Input, Pack, legend};

/// Several times the length of a won run.
const MAX_ROUNDS: u64 = 8000;
/// More than a hero has cards to place and signals to give.
const FREE_ACTIONS: usize = 64;

/// Who plays.
#[derive(Clone, Debug)]
pub struct Team {
    pub strategy: Strategy,
    pub classes: Vec<String>,
    pub ignored: Vec<Skill>,
}

/// How a game went for its first hero.
#[derive(Clone, Debug)]
pub struct Record {
    pub team: Team,
    pub ended: Ended,
    /// The rounds with an enemy in sight, and with two kinds or more.
    pub fighting: u64,
    pub mixed: u64,
    /// The weapon and armour that it ended in.
    pub gear: Vec<String>,
    /// The health that it lost on each floor, and the rounds that it spent there.
    pub floors: Vec<(i32, u64)>,
}

impl Record {
    pub fn is_won(&self) -> bool {
        self.ended.outcome == Outcome::Won
    }
}

struct Seat {
    id: ActorId,
    game: Game,
    bot: Bot,
}

struct Table {
    dungeon: Dungeon,
    seats: Vec<Seat>,
}

/// `watch` is shown the first hero's game, and what was chosen, before each round.
pub fn play(
    pack: &Arc<Pack>,
    seed: u64,
    team: &Team,
    mut watch: impl FnMut(&Game, &[(ActorId, Action)]),
) -> anyhow::Result<Record> {
    let mut table = Table::new(pack, seed, team)?;
    let (mut fighting, mut mixed, mut floors, mut last) = (0, 0, Vec::new(), (0, 0));
    while !table.dungeon.is_over() {
        for group in table.dungeon.groups() {
            let chosen = table.choose(&group);
            watch(&table.seats[0].game, &chosen);
            // Another group's round may have ended the run, or joined the two.
            table.apply(Input::Round(chosen));
            let Some(view) = table.seats[0].game.view().filter(|it| it.round != last.0) else {
                continue;
            };
            let kinds: BTreeSet<_> = view.enemies().map(|it| &it.kind).collect();
            (fighting, mixed) =
                (fighting + u64::from(!kinds.is_empty()), mixed + u64::from(kinds.len() > 1));
            let depth = table.seats[0].game.floor().map_or(1, |it| it.depth as usize);
            floors.resize(depth, (0, 0));
            floors[depth - 1].0 += (last.1 - view.you.health).max(0);
            floors[depth - 1].1 += 1;
            last = (view.round, view.you.health);
        }
    }
    let first = &table.seats[0].game;
    let worn = first
        .hero()
        .context("no sheet came")?
        .items
        .iter()
        .filter(|it| it.equipped && it.slot.is_none());
    let mut gear: Vec<_> = worn.map(|it| (it.usage != Usage::Wield, it.kind.to_string())).collect();
    gear.sort();
    let endings = table.seats.iter().filter_map(|seat| seat.game.ended());
    let ended = endings.rev().max_by_key(|it| it.depth).context("no ending came")?.clone();
    Ok(Record {
        team: team.clone(),
        ended,
        fighting,
        mixed,
        gear: gear.into_iter().map(|it| it.1).collect(),
        floors,
    })
}

impl Table {
    fn new(pack: &Arc<Pack>, seed: u64, team: &Team) -> anyhow::Result<Self> {
        let mut request = Practice::default();
        request.max_rounds = Some(MAX_ROUNDS);
        let dungeon = Dungeon::with_pack("balance", &seed.to_string(), Arc::clone(pack), &request)?;
        let mut table = Self { dungeon, seats: Vec::new() };
        for (class, nth) in team.classes.iter().zip(1..) {
            let name = format!("Bot {nth}");
            table.dungeon.apply(Input::JoinAs(name.clone(), class.clone()))?;
            let id = table.dungeon.hero_named(&name).context("it has just joined")?;
            let mut game =
                Game::new(&Welcome::new(name, String::new(), vec!["choices".to_owned()], legend()));
            game.learn(&ServerMessage::Catalog(Arc::clone(pack.catalog())));
            let strategy = if nth == 1 && team.strategy == Strategy::Companion {
                Strategy::Tactician
            } else {
                team.strategy
            };
            let bot = team.ignored.iter().copied().fold(Bot::new(strategy), Bot::ignoring);
            table.seats.push(Seat { id, game, bot });
        }
        for seat in &mut table.seats {
            table.dungeon.briefing(seat.id).iter().for_each(|it| seat.game.learn(it));
        }
        Ok(table)
    }

    /// A refused input changes nothing, as on a server.
    fn apply(&mut self, input: Input) {
        for delivery in self.dungeon.apply(input).unwrap_or_default() {
            let seat = self.seats.iter_mut().find(|seat| seat.id == delivery.to);
            seat.into_iter().for_each(|seat| seat.game.learn(&delivery.message));
        }
    }

    /// In danger each is shown what those before it have chosen, and one who held back is asked again.
    fn choose(&mut self, group: &Group) -> Vec<(ActorId, Action)> {
        let mut chosen: Vec<(ActorId, Action)> = Vec::new();
        let passes = if group.in_danger && group.playing.len() > 1 { 2 } else { 1 };
        for &id in group.playing.iter().cycle().take(passes * group.playing.len()) {
            let Some(seat) = self.seats.iter().position(|it| it.id == id) else { continue };
            if chosen.iter().any(|it| it.0 == id) {
                continue;
            }
            if group.in_danger && !chosen.is_empty() {
                let pending: Vec<_> = chosen.iter().map(|(id, action)| (*id, action)).collect();
                let shown =
                    self.dungeon.choices(&[id], &pending).into_iter().map(ServerMessage::Choices);
                shown.for_each(|it| self.seats[seat].game.learn(&it));
            }
            chosen.extend(self.ask(seat).map(|action| (id, action)));
        }
        if chosen.is_empty() {
            chosen.extend(group.playing.first().map(|&id| (id, Action::Wait)));
        }
        chosen
    }

    fn ask(&mut self, seat: usize) -> Option<Action> {
        for _ in 0..FREE_ACTIONS {
            let Seat { id, game, bot } = &mut self.seats[seat];
            let (id, action) = (*id, bot.choose(game)?);
            match self.dungeon.check(id, &action) {
                Ok(()) if action.is_free() => self.apply(Input::Free(id, action)),
                Ok(()) => return Some(action),
                Err(_) => break,
            }
        }
        Some(Action::Wait)
    }
}
