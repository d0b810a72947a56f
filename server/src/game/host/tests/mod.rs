//! Round timing under a virtual clock. A link is a player's name.

use deepwarren_protocol::{Act, Dir, ErrorCode, Practice, PracticeMonster, Status, View};
use deepwarren_sim::Rules;

use super::*;

const ROUND_MS: u64 = 10_000;
const EAST: Action = Action::Move { dir: Dir::E };
const WEST: Action = Action::Move { dir: Dir::W };

impl HostOptions {
    pub const TEST: Self = Self {
        round_time: Duration::from_secs(2),
        pace: PACE,
        max_heroes: 8,
        run: Some(RunId(1)),
        lockstep: false,
        chats_per_minute: 60,
        named: true,
        has_key: false,
        day: None,
    };
}

struct Table {
    host: Host<&'static str>,
    start: Instant,
    now: Instant,
    seq: u64,
}

impl Table {
    /// One row, with sight 4, so heroes group within 8 cells. Each letter is a hero of that name. `!`
    /// is an eel in a pool, which is a danger in sight and cannot leave.
    fn new(row: &'static str) -> Self {
        let map = row.replace(char::is_alphabetic, "@").replace('!', "=");
        let mut request = Practice::default();
        (request.map, request.sight) = (Some(vec![map]), Some(4));
        request.monsters =
            row.match_indices('!').map(|(x, _)| PracticeMonster::new("eel", x as i32, 0)).collect();
        request.experience = 1000;
        let dungeon = Dungeon::new("test", "1", Arc::new(Rules::default()), &request).unwrap();
        let round_time = Duration::from_millis(ROUND_MS);
        let options = HostOptions { round_time, max_heroes: 4, run: None, ..HostOptions::TEST };
        let now = Instant::now();
        let mut table = Self {
            host: Host::new(dungeon, options, Settled::default(), now),
            start: now,
            now,
            seq: 0,
        };
        row.matches(char::is_alphabetic).for_each(|name| table.join(name, name));
        table.host.messages.clear();
        table
    }

    fn join(&mut self, link: &'static str, name: &str) {
        self.host.join(&link, name, None, self.now).unwrap();
        self.host.advance(self.now);
    }

    fn act(&mut self, link: &'static str, action: Action) -> u64 {
        self.answer(link, action, None)
    }

    fn answer(&mut self, link: &'static str, action: Action, round: Option<u64>) -> u64 {
        self.seq += 1;
        let mut act = Act::new(self.seq, action);
        act.round = round;
        self.host.act(&link, act, self.now);
        self.host.advance(self.now);
        self.seq
    }

    fn act_automatically(&mut self, link: &'static str, action: Action) {
        self.seq += 1;
        let mut act = Act::new(self.seq, action);
        act.auto = true;
        self.host.act(&link, act, self.now);
        self.host.advance(self.now);
    }

    /// Moves the clock to `ms` from the start, waking the host only when it asked to be.
    fn at(&mut self, ms: u64) {
        let until = self.start + Duration::from_millis(ms);
        while let Some(wake) = self.host.next_wake().filter(|&wake| wake <= until) {
            assert!(wake > self.now, "the host would spin");
            self.now = wake;
            self.host.advance(wake);
        }
        self.now = until;
    }

    fn received(&mut self, link: &str) -> Vec<ServerMessage> {
        self.host
            .messages
            .extract_if(.., |(to, _)| *to == link)
            .map(|(_, message)| message.read())
            .collect()
    }

    /// What a link has been sent since it was last asked, in brief.
    fn told(&mut self, link: &str) -> Vec<String> {
        let brief = |message| match message {
            ServerMessage::View(view) => Some(format!("round {} ack {}", view.round, view.ack)),
            ServerMessage::Waiting(it) => Some(format!("waiting {} {}", it.names.join("+"), it.ms)),
            ServerMessage::Rejected(it) => Some(format!("{:?} {}", it.code, it.seq)),
            ServerMessage::Error(it) => Some(format!("{:?}", it.code)),
            ServerMessage::Ended(it) => Some(format!("{:?}", it.outcome)),
            _ => None,
        };
        self.received(link).into_iter().filter_map(brief).collect()
    }

    fn view(&self, name: &str) -> View {
        let dungeon = self.host.dungeon();
        match dungeon.briefing(dungeon.hero_named(name).unwrap()).pop() {
            Some(ServerMessage::View(view)) => view,
            other => panic!("{other:?}"),
        }
    }

    fn rounds<const N: usize>(&self, names: [&str; N]) -> [u64; N] {
        names.map(|name| self.view(name).round)
    }
}

mod away;
mod deadlines;
mod patience;
mod regrouping;
mod spectators;
