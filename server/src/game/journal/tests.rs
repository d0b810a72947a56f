//! A seeded simulation of host, sim and storage, with drops, repeats, stalls and crashes.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use deepwarren_protocol::{Act, Action, Dir, Practice, ServerMessage, View};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::game::host::{Host, HostOptions};
use crate::game::reel::ReelReader;
use crate::replay::render::render;
use crate::storage::{ArchiveStorage, ClosedSegment, Sqlite, Storage};

const NAMES: [&str; 3] = ["a", "b", "c"];
const OPTIONS: HostOptions = HostOptions::TEST;

/// A dungeon with no task: the test decides when writes are made, and when all in memory is lost.
struct Simulation {
    rng: ChaCha8Rng,
    now: Instant,
    pack: Arc<Pack>,
    storage: Sqlite,
    journal: Journal,
    host: Host<&'static str>,
    /// Never stored or restored: it is only given each input that was committed.
    uninterrupted: Dungeon,
    shown: BTreeMap<&'static str, View>,
    /// The actions of live connections that have had no answer.
    unanswered: BTreeMap<u64, &'static str>,
    seq: u64,
    /// What each was sent, with `ack` 0 as in a replay.
    received: BTreeMap<&'static str, Vec<ServerMessage>>,
}

impl Simulation {
    fn new(seed: u64) -> Self {
        let mut request = Practice::default();
        request.items = ["axe", "firebomb", "firebomb"].map(Into::into).to_vec();
        request.experience = 100;
        let (pack, now) = (Pack::classic(), Instant::now());
        let dungeon =
            Dungeon::with_pack("d", &seed.to_string(), Arc::clone(&pack), &request).unwrap();
        let mut simulation = Self {
            rng: ChaCha8Rng::seed_from_u64(seed),
            storage: Sqlite::in_memory().unwrap(),
            journal: Journal::create(RunId(1), &dungeon, Access::default(), Settled::default()),
            host: Host::new(dungeon.clone(), OPTIONS, Settled::default(), now),
            uninterrupted: dungeon,
            shown: BTreeMap::new(),
            unanswered: BTreeMap::new(),
            seq: 0,
            received: BTreeMap::new(),
            pack,
            now,
        };
        simulation.host.join(&"a", "a", None, now).unwrap();
        simulation.commit();
        simulation.release();
        simulation
    }

    fn play(&mut self) {
        let name = *NAMES.choose(&mut self.rng).unwrap();
        let connected = self.host.links().any(|(&link, _)| link == name);
        self.now +=
            Duration::from_millis(*[0, 10, 60, 60, 60, 2500].choose(&mut self.rng).unwrap());
        self.host.advance(self.now);
        match self.rng.random_range(0..100) {
            _ if self.host.dungeon().is_over() => {}
            _ if !connected => self.host.join(&name, name, None, self.now).unwrap(),
            0..2 => {
                self.host.disconnect(&name, self.now);
                self.host.messages.retain(|(link, _)| *link != name);
                self.unanswered.retain(|_, link| *link != name);
            }
            2 => drop(self.host.leave(&name, false)),
            3..6 => self.host.cancel(&name),
            _ => {
                self.seq += 1;
                self.unanswered.insert(self.seq, name);
                let action = self.choose(name);
                self.host.act(&name, Act::new(self.seq, action), self.now);
            }
        }
        self.host.advance(self.now);
    }

    fn choose(&mut self, name: &str) -> Action {
        let seen = self
            .shown
            .get(name)
            .and_then(|view| Some((view.you.pos(), view.enemies().next()?.pos())));
        match (self.rng.random_range(0..20), seen) {
            (0, _) => Action::Draw,
            (1, _) => Action::Place { stack: self.rng.random_range(1..=6) },
            (2, Some((_, at))) => Action::Throw { item: "firebomb".into(), at },
            (3..15, Some((from, to))) => Action::Move { dir: from.dir_to(to).unwrap() },
            // A heading that is kept for a while covers more ground than a random walk.
            (connections, _) => {
                Action::Move { dir: Dir::ALL[(self.seq as usize / 40 * 3 + connections % 3) % 8] }
            }
        }
    }

    fn commit(&mut self) {
        for record in &self.host.records {
            if let Record::Applied(input, _) = record {
                self.uninterrupted.apply(input.clone()).unwrap();
            }
        }
        let mut writes = Vec::new();
        self.journal.record(&mut self.host, &mut writes);
        if self.rng.random_ratio(1, 2000) {
            self.journal.checkpoint(&mut self.host, &mut writes);
        }
        // A write whose success was not reported is made again.
        for _ in 0..self.rng.random_range(1..=2) {
            self.storage.write(&[(RunId(1), &writes)], &[], 0).unwrap();
        }
    }

    fn checkpoint(&mut self) {
        let mut writes = Vec::new();
        self.journal.checkpoint(&mut self.host, &mut writes);
        self.storage.write(&[(RunId(1), &writes)], &[], 0).unwrap();
    }

    fn release(&mut self) {
        for (name, message) in std::mem::take(&mut self.host.messages) {
            let message = message.read();
            let mut plain = message.clone();
            if let ServerMessage::View(view) = &mut plain {
                view.ack = 0;
            }
            self.received.entry(name).or_default().push(plain);
            match message {
                ServerMessage::View(view) => {
                    self.unanswered.remove(&view.ack);
                    self.shown.insert(name, view);
                }
                ServerMessage::Rejected(it) => {
                    assert_eq!(self.unanswered.remove(&it.seq), Some(name))
                }
                _ => {}
            }
        }
        assert!(self.unanswered.len() <= NAMES.len(), "only pending actions may lack an answer");
    }

    fn saved(&mut self) -> SavedRun {
        self.storage.unfinished_run("d").unwrap().unwrap()
    }

    fn crash(&mut self) {
        let (journal, dungeon) = Journal::recover(&self.saved(), &self.pack).unwrap();
        assert!(dungeon == self.uninterrupted, "the restored dungeon differs");
        for (name, view) in &self.shown {
            assert!(dungeon.rounds_of(dungeon.hero_named(name).unwrap()) >= Some(view.round));
        }
        (self.journal, self.host) =
            (journal, Host::new(dungeon, OPTIONS, Settled::default(), self.now));
        self.unanswered.clear();
    }

    fn play_stored(&mut self, steps: usize) {
        for _ in 0..steps {
            self.play();
            self.commit();
            self.release();
        }
    }
}

#[test]
fn a_restored_dungeon_continues_exactly_as_an_uninterrupted_one() {
    let (mut crashes, mut from_checkpoints, mut fights) = (0, 0, 0);
    for seed in 0..10 {
        println!("seed {seed}");
        let mut simulation = Simulation::new(seed);
        for _ in 0..1500 {
            // While storage stalls, several requests come to share one write.
            (0..simulation.rng.random_range(1..4)).for_each(|_| simulation.play());
            let fate = simulation.rng.random_range(0..200);
            if fate != 0 {
                simulation.commit();
            }
            if simulation.uninterrupted.is_over() {
                assert_eq!(simulation.storage.unfinished_run("d").unwrap(), None);
                break;
            } else if fate < 2 {
                from_checkpoints += usize::from(simulation.saved().segment.first > 0);
                simulation.crash();
                crashes += 1;
            } else {
                simulation.release();
                fights += simulation.shown.values().filter(|view| view.shows_danger()).count();
            }
        }
    }
    assert!(
        crashes > 50 && from_checkpoints > 5 && fights > 200,
        "{crashes} {from_checkpoints} {fights}"
    );
}

#[test]
fn checkpoints_bound_the_tail_and_a_clean_stop_leaves_none() {
    let mut simulation = Simulation::new(1);
    let wait =
        Input::Round(vec![(simulation.uninterrupted.hero_named("a").unwrap(), Action::Wait)]);
    let waits = std::iter::repeat_n(Record::Applied(wait, 0), SEGMENT_INPUTS as usize);
    let dungeon = simulation.uninterrupted.clone();
    let mut journal = Journal::create(RunId(2), &dungeon, Access::default(), Settled::default());
    let mut host = Host::<()>::new(dungeon, OPTIONS, Settled::default(), simulation.now);
    let mut writes = Vec::new();
    host.records.extend(waits);
    journal.record(&mut host, &mut writes);
    assert!(matches!(
        &writes[..],
        [.., Write::Checkpoint(it), Write::Replay { first: 0, .. }] if it.first == SEGMENT_INPUTS
    ));

    simulation.play_stored(50);
    simulation.checkpoint();
    assert_eq!(simulation.saved().tail, []);
    simulation.crash();
}

#[test]
fn after_an_upgrade_a_tail_that_still_plays_the_same_is_closed_off_under_the_new_sim() {
    let mut simulation = Simulation::new(2);
    simulation.play_stored(100);
    let mut saved = simulation.saved();
    saved.segment.sim_version += 1;
    let (journal, dungeon) = Journal::recover(&saved, &simulation.pack).unwrap();
    let expected = Write::Checkpoint(segment(&simulation.uninterrupted, saved.tail.len() as u64));
    assert_eq!(journal.held, [pack_of(&dungeon), expected]);
    assert!(journal.is_recorded);
}

#[test]
fn a_tail_that_plays_differently_names_its_release_and_can_be_rewound() {
    let mut simulation = Simulation::new(3);
    simulation.play_stored(100);
    let mut saved = simulation.saved();
    saved.segment.release = "0.0.9".to_owned();
    saved.tail[20].fingerprint ^= 1;
    let why = Journal::recover(&saved, &simulation.pack).err().unwrap();
    assert!(why.to_string().contains("by release 0.0.9"), "{why}");

    let rewind = Journal::rewind(&saved, &simulation.pack).unwrap();
    simulation.storage.write(&[(RunId(1), &rewind)], &[], 0).unwrap();
    let (journal, dungeon) = Journal::recover(&simulation.saved(), &simulation.pack).unwrap();
    assert_eq!(blake3::hash(&dungeon.save()), saved.segment.hash);
    assert_eq!(journal.next, saved.tail.len() as u64, "new inputs must not overwrite the old tail");
}

#[test]
fn a_gap_in_the_journal_or_a_flipped_bit_in_the_checkpoint_is_noticed() {
    let mut simulation = Simulation::new(4);
    simulation.play_stored(100);
    let (mut gapped, mut flipped) = (simulation.saved(), simulation.saved());
    gapped.tail.remove(30);
    flipped.segment.checkpoint[500] ^= 1;
    assert!(matches!(Journal::recover(&gapped, &simulation.pack), Err(Unplayable::Strayed { .. })));
    assert!(matches!(Journal::recover(&flipped, &simulation.pack), Err(Unplayable::Damaged)));
}

#[test]
fn two_hundred_runs_with_cancels_timeouts_reconnects_and_crashes_replay_to_what_was_shown() {
    let (mut views_compared, mut rendered) = (0, 0);
    for seed in 0..200 {
        println!("seed {seed}");
        let mut simulation = Simulation::new(seed);
        for _ in 0..3 {
            simulation.play_stored(40);
            if simulation.rng.random_ratio(1, 3) && !simulation.host.dungeon().is_over() {
                simulation.crash();
            }
            simulation.play_stored(20);
            simulation.checkpoint();
        }
        for name in &NAMES {
            if simulation.host.has_hero(name) && !simulation.host.dungeon().is_over() {
                simulation.host.join(name, name, None, simulation.now).unwrap();
                simulation.host.leave(name, true);
                simulation.commit();
                simulation.release();
            }
        }

        let Simulation { storage, pack, received, .. } = &mut simulation;
        while let Some(closed) = storage.closed_segment().unwrap() {
            rendered += 1;
            let rendering = render(&closed, pack).unwrap();
            storage.store_rendering(closed.run, closed.segment.first, Some(&rendering)).unwrap();
        }
        let run = storage.finished_run(RunId(1)).unwrap().unwrap();
        assert!(run.verified && run.heroes.len() == NAMES.len());
        for finish in run.heroes {
            let chunks = storage.replay_chunks(RunId(1), finish.hero).unwrap();
            let mut replay: Vec<ServerMessage> = Vec::new();
            for chunk in chunks {
                let mut reel = ReelReader::open(&chunk.reel).unwrap();
                let lines = (0..chunk.messages).map(|_| reel.message().unwrap());
                replay.extend(lines.map(|line| serde_json::from_str(&line).unwrap()));
            }
            let live = &received[finish.name.as_str()];
            for stream in [&replay, live] {
                assert!(matches!(stream[0], ServerMessage::Floor(_)));
                assert_eq!(
                    stream.iter().filter(|it| matches!(it, ServerMessage::Ended(_))).count(),
                    1
                );
            }
            assert_eq!(replay.last(), Some(&ServerMessage::Ended(finish.ending)));
            // A player misses views while it is gone, and gets one with no events on coming back.
            let mut rest = replay.iter();
            for view in live
                .iter()
                .filter(|it| matches!(it, ServerMessage::View(it) if !it.events.is_empty()))
            {
                assert!(rest.any(|it| it == view), "{view:?} is not in the replay");
                views_compared += 1;
            }
        }
    }
    assert!(views_compared > 1000, "{views_compared}");
    assert!((100..300).contains(&rendered), "only a crash leaves work: {rendered} of 800");
}

#[test]
fn a_recording_is_just_what_playing_the_journal_again_would_give() {
    for seed in 0..30 {
        let [mut recorded, mut rendered] = [seed; 2].map(Simulation::new);
        rendered.journal.is_recorded = false;
        for simulation in [&mut recorded, &mut rendered] {
            simulation.play_stored(150);
            simulation.checkpoint();
        }
        assert_eq!(recorded.storage.closed_segment().unwrap(), None);
        let closed = rendered.storage.closed_segment().unwrap().unwrap();
        let chunks = render(&closed, &rendered.pack).unwrap().chunks;
        assert_eq!(chunks.len(), NAMES.len());
        for (hero, chunk) in chunks {
            assert!(recorded.storage.replay_chunks(RunId(1), hero).unwrap()[0] == chunk, "{seed}");
        }
    }
}

#[test]
fn a_segment_that_misses_its_closing_hash_is_not_rendered_unless_another_sim_wrote_that() {
    let mut simulation = Simulation::new(5);
    simulation.play_stored(50);
    simulation.crash();
    simulation.checkpoint();
    let mut closed = simulation.storage.closed_segment().unwrap().unwrap();
    closed.closing_hash = blake3::hash(b"another state");
    assert!(render(&closed, &simulation.pack).is_err());
    closed.segment.sim_version += 1;
    assert!(render(&closed, &simulation.pack).is_ok());
}

#[test]
fn a_segment_of_the_first_sim_is_held_to_its_own_fingerprints_and_closing_hash() {
    let mut dungeon = Dungeon::new("d", "6", Arc::default(), &Practice::default()).unwrap();
    dungeon.apply(Input::Join("a".to_owned())).unwrap();
    let (state, hero) = (dungeon.checkpoint(), dungeon.hero_named("a").unwrap());
    let wait = Input::Round(vec![(hero, Action::Wait)]);
    let segment = Segment {
        sim_version: 1,
        checkpoint: zstd::bulk::compress(&state, 1).unwrap(),
        hash: blake3::hash(&state),
        ..segment(&dungeon, 0)
    };
    let input = serde_json::to_string(&wait).unwrap();
    dungeon.apply(wait).unwrap();
    let renders = |fingerprint, closing_state: &[u8]| {
        let inputs = vec![Entry { number: 0, input: input.clone(), fingerprint }];
        let (run, closing_hash) = (RunId(1), blake3::hash(closing_state));
        let closed =
            ClosedSegment { run, pack: None, segment: segment.clone(), inputs, closing_hash };
        render(&closed, &Pack::classic()).is_ok()
    };
    assert!(renders(dungeon.fingerprint(), &dungeon.checkpoint()));

    let mut storage = Sqlite::in_memory().unwrap();
    let entry = Entry { number: 0, input: input.clone(), fingerprint: dungeon.fingerprint() };
    let create =
        Write::Create { name: "d".into(), access: Access::default(), segment: segment.clone() };
    storage.write(&[(RunId(1), &[create, Write::Append(entry)])], &[], 0).unwrap();
    let crashed = storage.unfinished_run("d").unwrap().unwrap();
    let (journal, _) = Journal::recover(&crashed, &Pack::classic()).unwrap();
    storage.write(&[(RunId(1), &journal.held)], &[], 0).unwrap();
    let closed_with = storage.closed_segment().unwrap().unwrap().closing_hash;
    assert_eq!(closed_with, blake3::hash(&dungeon.checkpoint()), "as the first release expects");
    assert!(renders(dungeon.fingerprint(), &dungeon.save()));
    assert!(!renders(dungeon.fingerprint(), &state));
    assert!(!renders(dungeon.fingerprint_for(SIM_VERSION), &dungeon.checkpoint()));
}
