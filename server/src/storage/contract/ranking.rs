//! The part of the contract that concerns the leaderboards.

use deepwarren_protocol::Finish;

use super::*;
use crate::storage::boards::{self, Unranked};

const DAY: Day = Day(3);

fn scored(score: u32, party: &[&str]) -> Ended {
    let mut ending = Ended::new(Outcome::Died, 1, 1, 1, score);
    (ending.party, ending.seed) = (party.iter().map(|&it| it.into()).collect(), Some("s".into()));
    ending
}

/// Stores a run of one segment, which `last` closes at the time `id`, and renders it.
fn store(
    storage: &mut dyn Storage,
    id: i64,
    access: Access,
    last: Write,
    heroes: &[(&str, Ended)],
) {
    let mut writes = vec![Write::Create { name: id.to_string(), access, segment: segment(0, 1) }];
    writes.extend(heroes.iter().zip(0..).map(|((name, _), number)| joined(name, number)));
    writes.push(last);
    storage.write(&[(RunId(id), &writes)], &[], id).unwrap();
    let endings =
        heroes.iter().zip(1..).map(|((name, it), id)| (ActorId(id), (*name).into(), it.clone()));
    let rendering = Rendering { chunks: Vec::new(), endings: endings.collect() };
    storage.store_rendering(RunId(id), 0, Some(&rendering)).unwrap();
}

fn finish(storage: &mut dyn Storage, id: i64, access: Access, heroes: &[(&str, Ended)]) {
    store(storage, id, access, Write::Close { hash: Some(hash("end")) }, heroes);
}

pub fn recent(storage: &mut dyn Storage) -> Vec<u32> {
    boards::place_some(storage).unwrap();
    boards::runs(storage).unwrap().recent.iter().map(|it| it.ending.score).collect()
}

/// Each place on classic's boards and on those of `DAY`, as its board, its names and its score.
fn places(storage: &mut dyn Storage) -> Vec<String> {
    boards::place_some(storage).unwrap();
    let titles =
        ["solo", "party", "bot", "bot party", "daily", "daily bot", "earlier", "earlier bot"];
    let row = |title, it: &Finish| {
        let names = [std::slice::from_ref(&it.name), &it.ending.party].concat().join("+");
        assert_eq!(it.ending.seed.is_none(), title == "daily");
        format!("{title}: {names} {}", it.ending.score)
    };
    let all = boards::boards(storage, "classic", DAY).unwrap().boards;
    all.iter()
        .zip(titles)
        .flat_map(|(board, title)| board.places.iter().map(move |it| row(title, it)))
        .collect()
}

pub fn boards_keep_each_names_best_and_put_bots_apart(storage: &mut dyn Storage) {
    storage.claim(&Player { bot: false, ..player("Robot", false) }, &hash("r"), 0).unwrap();
    storage.mark_bot("robot").unwrap();
    for (id, name, score) in [(1, "Ada", 300), (2, "Ada", 100), (3, "Bo", 200), (4, "Robot", 900)] {
        finish(storage, id, Access::default(), &[(name, scored(score, &[]))]);
    }
    let (mut gave_up, mut undone) = (scored(999, &[]), scored(999, &[]));
    (gave_up.outcome, undone.undone) = (Outcome::Abandoned, true);
    finish(storage, 5, Access::default(), &[("Quitter", gave_up), ("Visitor", undone)]);
    let keyed = Access { lock: Some(hash("key")), ..Access::default() };
    finish(storage, 6, keyed, &[("Hermit", scored(999, &[]))]);
    assert_eq!(places(storage), ["solo: Ada 300", "solo: Bo 200", "bot: Robot 900"]);
    assert_eq!(recent(storage), [900, 200, 100, 300]);
    let runs = boards::runs(storage).unwrap();
    assert_eq!((runs.people.len(), runs.bots.len()), (2, 1));
    assert!(
        boards::boards(storage, "rats", DAY).unwrap().boards.iter().all(|it| it.places.is_empty())
    );

    storage.expire(0, 1000).unwrap();
    assert_eq!(recent(storage), [900, 200, 300], "the placed are kept");
}

pub fn a_party_takes_one_row_on_a_board_of_its_own(storage: &mut dyn Storage) {
    storage.claim(&player("Robot", false), &hash("r"), 0).unwrap();
    let idler = |party| ("Idler", scored(0, party));
    for (id, heroes) in [
        (
            1,
            &[("Ada", scored(300, &["Bo"])), ("Bo", scored(400, &["Ada"])), idler(&["Ada", "Bo"])]
                [..],
        ),
        (2, &[("Bo", scored(100, &["Ada"])), ("Ada", scored(100, &["Bo"]))]),
        (3, &[("Cy", scored(200, &[])), idler(&["Cy"])]),
        (4, &[("Cy", scored(900, &["Robot"]))]),
    ] {
        finish(storage, id, Access::default(), heroes);
    }
    assert_eq!(places(storage), ["solo: Cy 200", "party: Bo+Ada 400", "bot party: Cy+Robot 900"]);
    assert_eq!(recent(storage), [900, 200, 100, 400]);
}

pub fn a_run_of_the_first_release_is_a_party_if_several_played(storage: &mut dyn Storage) {
    finish(storage, 1, Access::default(), &["Ada", "Bo"].map(|name| (name, scored(300, &[]))));
    assert_eq!(places(storage), ["party: Ada+Bo 300"]);
}

pub fn a_hero_is_ranked_while_others_can_still_play_on(storage: &mut dyn Storage) {
    let goes_on = Write::Checkpoint(segment(1, 1));
    store(storage, 1, Access::default(), goes_on, &[("Ada", scored(300, &["Bo"]))]);
    assert_eq!(places(storage), ["party: Ada+Bo 300"]);
    write(storage, RunId(1), &[Write::Close { hash: Some(hash("end")) }]);
    let endings = vec![(ActorId(2), "Bo".to_owned(), scored(700, &["Ada"]))];
    storage.store_rendering(RunId(1), 1, Some(&Rendering { chunks: Vec::new(), endings })).unwrap();
    assert_eq!(places(storage), ["party: Bo+Ada 700"]);
}

pub fn the_host_takes_a_run_or_a_name_off_the_boards_and_puts_it_back(storage: &mut dyn Storage) {
    finish(storage, 1, Access::default(), &[("Ada", scored(300, &[]))]);
    finish(storage, 2, Access::default(), &[("Ada", scored(100, &[]))]);
    finish(
        storage,
        3,
        Access::default(),
        &[("Ada", scored(500, &["Bo"])), ("Bo", scored(400, &["Ada"]))],
    );
    let before = places(storage);
    for (what, left) in [
        (Unranked::Run(RunId(1)), &["solo: Ada 100", "party: Ada+Bo 500"][..]),
        (Unranked::Name("ADA".to_owned()), &["party: Bo 400"]),
    ] {
        assert!(storage.set_unranked(&what, true).unwrap());
        assert_eq!(places(storage), left);
        assert_eq!(storage.unranked().unwrap(), [what.target()]);
        assert!(storage.set_unranked(&what, false).unwrap());
        assert_eq!(places(storage), before);
    }
}

pub fn a_day_has_one_seed_and_a_board_of_its_own(storage: &mut dyn Storage) {
    let [first, second] = ["one", "two"].map(|it| Daily { seed: it.into(), pack: it.into() });
    let mut daily = |day, proposed| storage.daily(day, proposed).unwrap().seed;
    assert_eq!(
        [daily(DAY, &first), daily(DAY, &second), daily(Day(4), &second)],
        ["one", "one", "two"]
    );

    let (access, next_day) = (Access { day: Some(DAY), ..Access::default() }, 4 * 24 * 3600);
    finish(storage, next_day - 1, access.clone(), &[("Ada", scored(300, &[]))]);
    finish(storage, next_day, access, &[("Late", scored(900, &[]))]);
    assert_eq!((places(storage), recent(storage)), (vec!["daily: Ada 300".to_owned()], vec![]));
}
