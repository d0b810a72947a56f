//! What every kind of storage must do. A new kind needs one more line at the foot.

mod ranking;

use deepwarren_protocol::{ActorId, Outcome};
use ranking::*;

use super::*;

const RUN: RunId = RunId(-7);

fn hash(text: &str) -> Hash {
    blake3::hash(text.as_bytes())
}

pub(super) fn segment(first: u64, sim_version: u32) -> Segment {
    let (release, checkpoint) = ("1.2.3".to_owned(), vec![0, first as u8, 255]);
    Segment { first, sim_version, release, checkpoint, hash: hash(&first.to_string()) }
}

pub(super) fn create(name: &str) -> Write {
    let access = Access { listed: false, lock: Some(hash("key")), day: Some(Day(9)) };
    Write::Create { name: name.to_owned(), access, segment: segment(0, 1) }
}

pub(super) fn entry(number: u64) -> Entry {
    Entry { number, input: format!("'{number}\""), fingerprint: u64::MAX - number }
}

fn joined(player: &str, number: u64) -> Write {
    Write::Joined { player: player.to_owned(), number }
}

fn ending() -> Ended {
    Ended::new(Outcome::Died, 2, 30, 4, 500)
}

fn ended(player: &str, number: u64) -> Write {
    Write::Ended { player: player.to_owned(), number, ending: ending() }
}

fn player(name: &str, guest: bool) -> Player {
    Player { name: name.to_owned(), guest, bot: true }
}

fn write(storage: &mut dyn Storage, run: RunId, writes: &[Write]) {
    storage.write(&[(run, writes)], &[], 100).unwrap();
}

fn saved(storage: &mut dyn Storage, name: &str) -> Option<(Segment, Vec<Entry>)> {
    storage.unfinished_run(name).unwrap().map(|run| (run.segment, run.tail))
}

fn a_run_opens_at_its_last_checkpoint_with_the_inputs_since(storage: &mut dyn Storage) {
    write(storage, RUN, &[create("Fri'day"), Write::Append(entry(0)), Write::Append(entry(1))]);
    let access = Access { listed: false, lock: Some(hash("key")), day: Some(Day(9)) };
    let expected = SavedRun {
        id: RUN,
        access,
        settled: Settled::default(),
        pack: None,
        segment: segment(0, 1),
        tail: vec![entry(0), entry(1)],
    };
    assert_eq!(storage.unfinished_run("FRI'DAY").unwrap(), Some(expected));
    write(storage, RUN, &[Write::Checkpoint(segment(2, 1)), Write::Append(entry(2))]);
    assert_eq!(saved(storage, "fri'day"), Some((segment(2, 1), vec![entry(2)])));
    assert_eq!(saved(storage, "%"), None);
    let settled = Settled { locked: true, removed: vec!["Cy".to_owned()], ..Settled::default() };
    write(storage, RUN, &[Write::Settle(settled.clone()), joined("Ada", 0)]);
    assert_eq!(storage.unfinished_run("fri'day").unwrap().unwrap().settled, settled);
    assert_eq!(storage.heroes(9).unwrap(), [("Fri'day".to_owned(), "ada".to_owned())]);
}

fn a_pack_is_kept_for_as_long_as_a_run_plays_it(storage: &mut dyn Storage) {
    let pack = Pack::classic();
    storage.claim(&player("Ada", false), &hash("one"), 0).unwrap();
    for (run, name) in [(RUN, "d"), (RunId(2), "e")] {
        write(storage, run, &[create(name), Write::Pack(pack.clone()), joined("Ada", 0)]);
    }
    assert_eq!(storage.unfinished_run("e").unwrap().unwrap().pack.as_deref(), Some(pack.hash()));
    for (run, kept) in [(RUN, Some(pack.stored())), (RunId(2), None)] {
        write(storage, run, &[Write::Close { hash: Some(hash("end")) }]);
        assert_eq!(storage.closed_segment().unwrap().unwrap().pack.as_deref(), Some(pack.hash()));
        storage.expire(0, 1000).unwrap();
        assert_eq!(storage.pack(pack.hash()).unwrap().as_deref(), kept);
    }
}

fn a_repeated_write_is_harmless(storage: &mut dyn Storage) {
    let first = [create("d"), Write::Append(entry(0)), joined("a", 0), ended("a", 1)];
    let second = [Write::Append(entry(1)), joined("a", 1), Write::Checkpoint(segment(2, 1))];
    for writes in [&first[..], &first, &second, &first, &second] {
        write(storage, RUN, writes);
    }
    assert_eq!(saved(storage, "d"), Some((segment(2, 1), vec![])));
    assert_eq!(storage.membership("a", Some("d")).unwrap().unwrap().ending, None);
}

fn a_write_that_fails_changes_nothing(storage: &mut dyn Storage) {
    write(storage, RUN, &[create("d")]);
    let (good, clash) = ([Write::Append(entry(0))], [create("D")]);
    assert!(storage.write(&[(RUN, &good), (RunId(2), &clash)], &[], 100).is_err());
    assert_eq!(saved(storage, "d"), Some((segment(0, 1), vec![])));
}

fn a_finished_run_frees_its_name_and_keeps_its_endings(storage: &mut dyn Storage) {
    write(storage, RUN, &[create("d"), joined("Ada", 0)]);
    let unfinished = Membership { dungeon: "d".to_owned(), ending: None };
    assert_eq!(storage.membership("ADA", None).unwrap(), Some(unfinished));
    write(storage, RUN, &[ended("Ada", 1), Write::Close { hash: Some(hash("end")) }]);
    assert_eq!((saved(storage, "d"), storage.membership("ada", None).unwrap()), (None, None));
    assert_eq!(storage.last_run_if_over("D").unwrap(), Some(RUN));

    write(storage, RunId(2), &[create("d")]);
    assert_eq!(storage.last_run_if_over("d").unwrap(), None);
    assert_eq!(storage.unfinished_run("d").unwrap().unwrap().id, RunId(2));
    assert_eq!(storage.membership("ada", Some("D")).unwrap().unwrap().ending, Some(ending()));
    assert_eq!(storage.membership("ada", Some("other")).unwrap(), None);
}

fn only_a_tail_from_another_sim_is_foreign(storage: &mut dyn Storage) {
    write(storage, RUN, &[create("crashed"), Write::Append(entry(0))]);
    write(
        storage,
        RunId(2),
        &[create("clean"), Write::Append(entry(0)), Write::Checkpoint(segment(1, 1))],
    );
    assert_eq!(storage.runs_with_foreign_tails(1).unwrap(), [""; 0]);
    assert_eq!(storage.runs_with_foreign_tails(2).unwrap(), ["crashed"]);

    write(storage, RUN, &[Write::Rewind(segment(1, 2))]);
    write(storage, RunId(2), &[Write::Checkpoint(segment(1, 2))]);
    assert_eq!(storage.runs_with_foreign_tails(2).unwrap(), [""; 0]);
    assert_eq!(saved(storage, "clean"), Some((segment(1, 2), vec![])));
}

fn a_name_is_claimed_once_and_answers_to_its_token(storage: &mut dyn Storage) {
    assert!(storage.claim(&player("Zoë", false), &hash("one"), 0).unwrap());
    assert!(!storage.claim(&player("ZOE\u{308}", false), &hash("two"), 0).unwrap());
    assert!(!storage.claim(&player("other", false), &hash("one"), 0).unwrap());
    assert!(
        storage.name_like("zoë").unwrap().is_some()
            && storage.name_like("other").unwrap().is_none()
    );

    assert!(!storage.claim(&player("Z\u{43e}ë", false), &hash("three"), 0).unwrap());
    assert_eq!(storage.name_like("z\u{3bf}Ë").unwrap().as_deref(), Some("Zoë"));

    assert!(storage.replace_token("zoë", &hash("new")).unwrap());
    assert!(!storage.replace_token("other", &hash("newer")).unwrap());
    assert_eq!(storage.player_with_token(&hash("one")).unwrap(), None);
    assert_eq!(storage.player_with_token(&hash("new")).unwrap(), Some(player("Zoë", false)));
}

fn a_ban_holds_until_it_is_lifted(storage: &mut dyn Storage) {
    assert!(storage.set_banned("x", true).unwrap() && !storage.set_banned("x", true).unwrap());
    assert!(storage.is_banned("x").unwrap() && !storage.is_banned("y").unwrap());
    assert_eq!(storage.bans().unwrap(), ["x"]);
    assert!(storage.set_banned("x", false).unwrap() && !storage.is_banned("x").unwrap());
}

fn only_absent_guests_their_own_dungeons_and_old_finished_runs_expire(storage: &mut dyn Storage) {
    for (name, guest) in [("gone", true), ("seen", true), ("named", false)] {
        storage.claim(&player(name, guest), &hash(name), 0).unwrap();
    }
    storage.mark_seen(&["seen".to_owned()], 60).unwrap();
    write(storage, RunId(1), &[create("lost"), joined("gone", 0)]);
    write(storage, RunId(2), &[create("shared"), joined("gone", 0), joined("named", 1)]);
    write(storage, RunId(3), &[create("kept"), joined("seen", 0)]);
    write(
        storage,
        RunId(4),
        &[create("done"), joined("named", 0), ended("named", 1), Write::Close { hash: None }],
    );

    storage.expire(50, 100).unwrap();
    assert_eq!(
        ["gone", "seen", "named"].map(|it| storage.name_like(it).unwrap().is_some()),
        [false, true, true]
    );
    assert_eq!(
        ["lost", "shared", "kept"].map(|it| saved(storage, it).is_some()),
        [false, true, true]
    );
    assert!(storage.membership("named", Some("done")).unwrap().is_some());
    storage.expire(50, 101).unwrap();
    assert_eq!(storage.membership("named", Some("done")).unwrap(), None);
}

fn chunk(byte: u8) -> ReplayChunk {
    ReplayChunk { messages: 3, reel: vec![byte] }
}

fn a_closed_segment_gives_way_to_its_rendering(storage: &mut dyn Storage) {
    write(storage, RUN, &[create("d"), Write::Append(entry(0))]);
    assert_eq!(storage.closed_segment().unwrap(), None);
    write(storage, RUN, &[Write::Checkpoint(segment(1, 1)), Write::Append(entry(1))]);
    write(storage, RUN, &[Write::Close { hash: Some(hash("end")) }]);
    let mut both: Vec<_> =
        storage.closed_segments(9).unwrap().into_iter().map(|it| it.inputs).collect();
    both.sort_by_key(|inputs| inputs[0].number);
    assert_eq!(both, [[entry(0)], [entry(1)]]);
    for (first, closing_hash) in [(0, segment(1, 1).hash), (1, hash("end"))] {
        assert!(!storage.finished_run(RUN).unwrap().unwrap().verified);
        let closed = ClosedSegment {
            pack: None,
            run: RUN,
            segment: segment(first, 1),
            inputs: vec![entry(first)],
            closing_hash,
        };
        assert_eq!(storage.closed_segment().unwrap(), Some(closed));
        let rendering =
            Rendering { chunks: vec![(ActorId(1), chunk(first as u8))], endings: Vec::new() };
        for _ in 0..2 {
            storage.store_rendering(RUN, first, Some(&rendering)).unwrap();
        }
    }
    assert!(storage.finished_run(RUN).unwrap().unwrap().verified);
    assert_eq!(storage.replay_chunks(RUN, ActorId(1)).unwrap(), [chunk(0), chunk(1)]);
}

fn a_recorded_segment_is_never_left_to_render(storage: &mut dyn Storage) {
    let replay = |first, endings| {
        let rendering = Rendering { chunks: vec![(ActorId(1), chunk(first as u8))], endings };
        Write::Replay { first, rendering }
    };
    let checkpoint = Write::Checkpoint(segment(1, 1));
    let first = [create("d"), Write::Append(entry(0)), checkpoint, replay(0, Vec::new())];
    let endings = vec![(ActorId(1), "Ada".to_owned(), ending())];
    let last = [Write::Append(entry(1)), Write::Close { hash: None }, replay(1, endings)];
    for writes in [&first[..], &first, &last, &last] {
        write(storage, RUN, writes);
        assert_eq!(storage.closed_segment().unwrap(), None);
    }
    let run = storage.finished_run(RUN).unwrap().unwrap();
    assert!(run.verified && run.is_over && run.heroes.len() == 1);
    assert_eq!(storage.replay_chunks(RUN, ActorId(1)).unwrap(), [chunk(0), chunk(1)]);
}

fn a_segment_that_is_left_to_render_keeps_its_own_inputs_when_the_next_has_gone(
    storage: &mut dyn Storage,
) {
    write(storage, RUN, &[create("d"), Write::Append(entry(0)), Write::Checkpoint(segment(1, 1))]);
    let replay = |first| Write::Replay { first, rendering: Rendering::default() };
    let (checkpoint, close) = (Write::Checkpoint(segment(2, 1)), Write::Close { hash: None });
    let rest = [Write::Append(entry(1)), checkpoint, replay(1), close, replay(2)];
    for _ in 0..2 {
        write(storage, RUN, &rest);
        let closed = storage.closed_segment().unwrap().unwrap();
        assert_eq!((closed.inputs, closed.closing_hash), (vec![entry(0)], segment(1, 1).hash));
    }
    write(storage, RUN, &[Write::Reseal { first: 0, hash: hash("other") }]);
    assert_eq!(storage.closed_segment().unwrap().unwrap().closing_hash, hash("other"));
}

fn over_its_limit_it_drops_the_oldest_replays_and_never_a_name_or_an_unfinished_run(
    storage: &mut dyn Storage,
) {
    const MIB: u64 = 1 << 20;
    assert!(storage.claim(&player("Ada", false), &hash("token"), 0).unwrap());
    // The first is still being played, and the others ended in an order that is not their ids'.
    for (run, ended_at) in [(1, None), (2, Some(30)), (3, Some(10)), (4, Some(20))] {
        let end = match ended_at {
            Some(_) => Write::Close { hash: Some(hash("end")) },
            None => Write::Checkpoint(segment(1, 1)),
        };
        let writes = [create(&format!("d{run}")), end];
        storage.write(&[(RunId(run), &writes)], &[], ended_at.unwrap_or(0)).unwrap();
        let chunks =
            vec![(ActorId(1), ReplayChunk { messages: 1, reel: vec![7; 2 * MIB as usize] })];
        storage
            .store_rendering(RunId(run), 0, Some(&Rendering { chunks, endings: Vec::new() }))
            .unwrap();
    }
    for (limit, kept) in
        [(9 * MIB, &[1, 2, 3, 4][..]), (7 * MIB, &[1, 2, 4]), (5 * MIB, &[1, 2]), (1, &[1])]
    {
        while storage.make_room(limit).unwrap() == Room::BeingMade {}
        let has_replay =
            |&run: &i64| !storage.replay_index(RunId(run), ActorId(1)).unwrap().is_empty();
        assert_eq!((1..=4).filter(has_replay).collect::<Vec<_>>(), kept);
        assert!(limit == 1 || storage.finished_run(RunId(3)).unwrap().is_some());
    }
    let access = Access { day: Some(Day::today()), ..Access::default() };
    let daily = Write::Create { name: "daily".to_owned(), access, segment: segment(0, 1) };
    write(storage, RUN, &[daily, Write::Close { hash: Some(hash("end")) }]);
    let nothing = Rendering { chunks: Vec::new(), endings: Vec::new() };
    storage.store_rendering(RUN, 0, Some(&nothing)).unwrap();
    while storage.make_room(1).unwrap() == Room::BeingMade {}
    assert_eq!(storage.last_run_if_over("daily").unwrap(), Some(RUN));
    assert!(storage.unfinished_run("d1").unwrap().is_some());
    assert!(storage.player_with_token(&hash("token")).unwrap().is_some());
}

fn a_run_with_a_faulty_segment_is_not_ranked(storage: &mut dyn Storage) {
    let create =
        Write::Create { name: "d".to_owned(), access: Access::default(), segment: segment(0, 1) };
    write(
        storage,
        RUN,
        &[create, Write::Checkpoint(segment(1, 1)), Write::Close { hash: Some(hash("end")) }],
    );
    storage.store_rendering(RUN, 0, None).unwrap();
    let endings = vec![(ActorId(1), "a".to_owned(), ending())];
    storage.store_rendering(RUN, 1, Some(&Rendering { chunks: Vec::new(), endings })).unwrap();
    assert_eq!(storage.closed_segment().unwrap(), None);
    let run = storage.finished_run(RUN).unwrap().unwrap();
    assert_eq!((run.verified, run.heroes.len()), (false, 1));
    assert_eq!(recent(storage), [0; 0]);
}

macro_rules! contract {
    ($kind:ident, $open:expr) => {
        contract!($kind, $open,
            a_run_opens_at_its_last_checkpoint_with_the_inputs_since,
            a_repeated_write_is_harmless,
            a_write_that_fails_changes_nothing,
            a_finished_run_frees_its_name_and_keeps_its_endings,
            only_a_tail_from_another_sim_is_foreign,
            a_name_is_claimed_once_and_answers_to_its_token,
            a_closed_segment_gives_way_to_its_rendering,
            a_recorded_segment_is_never_left_to_render,
            a_segment_that_is_left_to_render_keeps_its_own_inputs_when_the_next_has_gone,
            a_run_with_a_faulty_segment_is_not_ranked,
            boards_keep_each_names_best_and_put_bots_apart,
            a_party_takes_one_row_on_a_board_of_its_own,
            a_run_of_the_first_release_is_a_party_if_several_played,
            a_hero_is_ranked_while_others_can_still_play_on,
            the_host_takes_a_run_or_a_name_off_the_boards_and_puts_it_back,
            a_day_has_one_seed_and_a_board_of_its_own,
            a_pack_is_kept_for_as_long_as_a_run_plays_it,
            a_ban_holds_until_it_is_lifted,
            over_its_limit_it_drops_the_oldest_replays_and_never_a_name_or_an_unfinished_run,
            only_absent_guests_their_own_dungeons_and_old_finished_runs_expire
        );
    };
    ($kind:ident, $open:expr, $($clause:ident),+) => {
        mod $kind {
            use super::*;
            $(#[test]
            fn $clause() {
                let folder = tempfile::tempdir().unwrap();
                super::$clause(&mut $open(folder.path()));
            })+
        }
    };
}

contract!(sqlite, |folder: &std::path::Path| Sqlite::open(&folder.join("test.db"), false).unwrap());
contract!(postgres, |_| Postgres::open(&super::super::postgres::scratch()).unwrap());
