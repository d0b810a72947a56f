//! Which runs are ranked, and on which leaderboard.

use deepwarren_protocol::{Board, Boards, DEFAULT_PACK, Finish, Outcome, Runs, name_key};

use super::{Day, FinishedRun, RunId, Storage, Stored};

/// The places on each leaderboard, and in the list of the latest runs.
pub(crate) const PLACES: usize = 20;
/// So few that placing them does not hold up the games' writes.
const PLACED_TOGETHER: usize = 50;

/// One leaderboard.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct BoardKey {
    /// The name of a pack. A daily board has none, and a `day`.
    pub pack: String,
    pub day: Option<Day>,
    pub party: bool,
    pub bots: bool,
}

/// A ranked run's one row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Standing {
    pub board: BoardKey,
    /// The keys of the names that played it. A board has one place for each team.
    pub team: String,
    /// That of its best hero.
    pub finish: Finish,
}

/// What the host has taken off the boards.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Unranked {
    Run(RunId),
    Name(String),
}

impl Unranked {
    /// As it is stored and shown.
    pub fn target(&self) -> String {
        match self {
            Self::Run(run) => format!("run {run}"),
            Self::Name(name) => format!("name {}", name_key(name)),
        }
    }
}

/// Why a hero's run is on no board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NotRanked {
    Unverified,
    Keyed,
    ByTheHost,
    GaveUp,
    Undone,
    NeverActed,
    DayWasOver,
}

pub(crate) trait BoardStorage {
    /// Some verified runs that have changed since they were placed, each with its count of changes.
    fn unplaced_runs(&mut self, most: usize) -> Stored<Vec<(RunId, i64)>>;

    /// Replaces a run's row, unless it has changed again meanwhile.
    fn place(&mut self, run: RunId, changes: i64, standing: Option<&Standing>) -> Stored<()>;

    /// The best of a board but for some teams, each with its team. The earlier wins a tie.
    fn best_runs(
        &mut self,
        board: &BoardKey,
        except: &[String],
        most: usize,
    ) -> Stored<Vec<(String, Finish)>>;

    /// The latest first, without the daily ones.
    fn latest_runs(&mut self, most: usize) -> Stored<Vec<Finish>>;

    /// The names of the packs that have a ranked run.
    fn ranked_packs(&mut self) -> Stored<Vec<String>>;

    /// Returns whether that changed anything. The runs that it bears on are then due to be placed.
    fn set_unranked(&mut self, what: &Unranked, unranked: bool) -> Stored<bool>;

    fn is_unranked(&mut self, what: &Unranked) -> Stored<bool>;

    fn unranked(&mut self) -> Stored<Vec<String>>;
}

impl FinishedRun {
    pub fn why_not_ranked(&self, finish: &Finish) -> Option<NotRanked> {
        let ending = &finish.ending;
        Some(match () {
            () if !self.verified => NotRanked::Unverified,
            () if self.access.lock.is_some() => NotRanked::Keyed,
            () if self.is_unranked || self.unranked_names.contains(&finish.name) => {
                NotRanked::ByTheHost
            }
            () if ending.outcome == Outcome::Abandoned => NotRanked::GaveUp,
            () if ending.undone => NotRanked::Undone,
            () if ending.score == 0 && !ending.party.is_empty() => NotRanked::NeverActed,
            // Its seed was public by then.
            () if self.access.day.is_some_and(|day| day < Day::of(finish.ended_at)) => {
                NotRanked::DayWasOver
            }
            () => return None,
        })
    }

    /// Its row, if any of its heroes is ranked.
    pub fn standing(&self) -> Option<Standing> {
        let ranked = self.heroes.iter().rev().filter(|it| self.why_not_ranked(it).is_none());
        let mut finish = ranked.max_by_key(|it| it.ending.score)?.clone();
        let players = self.players();
        let mut team: Vec<_> = players.iter().map(|name| name_key(name)).collect();
        team.sort();
        let shown =
            players.iter().filter(|it| **it != finish.name && !self.unranked_names.contains(it));
        finish.ending.party =
            shown.take(deepwarren_protocol::limits::PARTY_NAMES).cloned().collect();
        let day = self.access.day;
        if day.is_some() {
            finish.ending.seed = None;
        }
        let board = BoardKey {
            pack: if day.is_some() { String::new() } else { self.pack.clone() },
            day,
            party: players.len() > 1,
            bots: self.has_bot,
        };
        Some(Standing { board, team: team.join("\n"), finish })
    }

    /// The names that played. The first release named no party, and gave every hero a score.
    pub fn players(&self) -> Vec<String> {
        let mut players = Vec::new();
        for Finish { name, ending, .. } in &self.heroes {
            let has_played = ending.rounds > 0 && (ending.score > 0 || ending.party.is_empty());
            for name in has_played.then_some(name).into_iter().chain(&ending.party) {
                if !players.contains(name) {
                    players.push(name.clone());
                }
            }
        }
        players
    }
}

/// A run with what the boards need to know of its players.
pub(crate) fn judged_run(storage: &mut dyn Storage, id: RunId) -> Stored<Option<FinishedRun>> {
    let Some(mut run) = storage.finished_run(id)? else { return Ok(None) };
    run.is_unranked = storage.is_unranked(&Unranked::Run(id))?;
    for name in run.players() {
        // One that has finished counts as it was then.
        let finished = run.heroes.iter().find(|it| it.name == name).map(|it| it.bot);
        run.has_bot |= match finished {
            Some(bot) => bot,
            None => storage.is_bot(&name)?,
        };
        if storage.is_unranked(&Unranked::Name(name.clone()))? {
            run.unranked_names.push(name);
        }
    }
    Ok(Some(run))
}

/// Gives their rows to some of the runs that have changed. Returns whether more may be waiting.
pub(crate) fn place_some(storage: &mut dyn Storage) -> Stored<bool> {
    let due = storage.unplaced_runs(PLACED_TOGETHER)?;
    for &(id, changes) in &due {
        let standing = judged_run(storage, id)?.and_then(|run| run.standing());
        storage.place(id, changes, standing.as_ref())?;
    }
    Ok(due.len() == PLACED_TOGETHER)
}

/// Each team's best, the highest first.
fn places(storage: &mut dyn Storage, board: &BoardKey) -> Stored<Vec<Finish>> {
    let (mut teams, mut places) = (Vec::new(), Vec::new());
    loop {
        let wanted = PLACES - places.len();
        let next = storage.best_runs(board, &teams, wanted)?;
        let is_last = next.len() < wanted;
        for (team, finish) in next {
            if !teams.contains(&team) {
                teams.push(team);
                places.push(finish);
            }
        }
        if is_last || places.len() == PLACES {
            return Ok(places);
        }
    }
}

pub(crate) fn boards(storage: &mut dyn Storage, pack: &str, today: Day) -> Stored<Boards> {
    let of_pack = |(bots, party)| BoardKey { pack: pack.to_owned(), day: None, party, bots };
    let daily = |(day, bots)| BoardKey { pack: String::new(), day: Some(day), party: false, bots };
    let kinds = [(false, false), (false, true), (true, false), (true, true)].map(of_pack);
    let days = [today, today.before()].into_iter().flat_map(|day| [(day, false), (day, true)]);
    let mut boards = Vec::new();
    for key in kinds.into_iter().chain(days.map(daily)) {
        let mut board = Board::default();
        (board.daily, board.party, board.bots) =
            (key.day.map(|it| it.to_string()), key.party, key.bots);
        board.places = places(storage, &key)?;
        boards.push(board);
    }
    Ok(Boards::new(pack.to_owned(), boards))
}

/// The two boards that the first release had, and the latest runs.
pub(crate) fn runs(storage: &mut dyn Storage) -> Stored<Runs> {
    let mut merged = |bots| {
        let mut all = Vec::new();
        for party in [false, true] {
            let key = BoardKey { pack: DEFAULT_PACK.to_owned(), day: None, party, bots };
            all.extend(places(storage, &key)?);
        }
        all.sort_by_key(|it| (std::cmp::Reverse(it.ending.score), it.ended_at));
        let mut names = std::collections::BTreeSet::new();
        all.retain(|it| names.insert(it.name.clone()));
        all.truncate(PLACES);
        Stored::Ok(all)
    };
    let (people, bots) = (merged(false)?, merged(true)?);
    Ok(Runs::new(people, bots, storage.latest_runs(PLACES)?))
}

/// The ids of the runs that hold a place, and so do not expire.
pub(super) fn placed(storage: &mut dyn Storage) -> Stored<Vec<i64>> {
    while place_some(storage)? {}
    let mut ids = Vec::new();
    for pack in storage.ranked_packs()? {
        let places =
            boards(storage, &pack, Day::today())?.boards.into_iter().flat_map(|it| it.places);
        ids.extend(places.filter_map(|finish| RunId::parse(&finish.run)).map(|RunId(id)| id));
    }
    Ok(ids)
}
