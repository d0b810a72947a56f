//! Twin dungeons that differ only in what no hero can perceive must send the same.

use deepwarren_protocol::{ActorId, Pos, Practice, Rect};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{FIGHTS, Tally, arena, for_seeds, players, warren};
use crate::content::limits;
use crate::tests::game::{Game, item, pinned_rules};
use crate::world::coats::Coat;
use crate::world::find::Find;
use crate::{Dungeon, FLOORS, Input, Pack};

const WIDTH: usize = 16;
/// The sealed rows come first, so that their monsters do too in any list.
const SEALED_ROWS: usize = 6;

type Opener = dyn Fn(&mut ChaCha8Rng, Practice) -> Game;

/// `shared` decides all that heroes can reach. `secret` decides what is behind one row of wall,
/// and on the next floor.
fn twin(mut shared: ChaCha8Rng, secret: u64, open: &Opener) -> Dungeon {
    let secret = &mut ChaCha8Rng::seed_from_u64(secret);
    let mut reachable = arena::ground(&mut shared, WIDTH, 10);
    reachable[5].fill('.');
    reachable[5][WIDTH / 2] = '@';
    let rows = [arena::ground(secret, WIDTH, SEALED_ROWS), vec![vec!['#'; WIDTH]], reachable];
    let mut dungeon = open(&mut shared, arena::map_request(&rows.concat())).dungeon;

    let pack = dungeon.pack().clone();
    let ground = pack.content.grounds.ids()[0];
    let floor = dungeon.floors.values_mut().next().unwrap();
    // Growth with the party is one more thing that could tell of the unseen.
    floor.custom = false;
    for pos in Rect::new(0, 0, WIDTH as i32, SEALED_ROWS as i32).cells() {
        let fire = Coat { rounds: 20, vigour: 2, ..Coat::new(ground, 9, None, &pack.content) };
        match secret.random_range(0..6) {
            _ if !floor.tile(pos).is_standable() => {}
            0 => floor.loot.push(Find::for_everyone(pos, item("knife"), 1)),
            1 => drop(floor.coats.replace(pos, Some(fire))),
            _ => {}
        }
    }
    let mut below = floor.clone();
    if below.depth < FLOORS {
        (below.depth, below.starts) = (below.depth + 1, vec![Pos::default()]);
        dungeon.floors.insert(below.depth, below);
    }
    dungeon
}

fn reverse_hidden_cards(dungeon: &mut Dungeon, of: &[ActorId]) {
    let pack = dungeon.pack().clone();
    let put_by = dungeon.visits.iter_mut().map(|visit| (&mut visit.heroes, &mut visit.spares));
    let all = [(&mut dungeon.heroes, &mut dungeon.spares)].into_iter().chain(put_by);
    let heroes = all.flat_map(|(heroes, spares)| {
        heroes.iter_mut().chain(spares.iter_mut().map(|spare| &mut spare.hero))
    });
    let heroes = heroes.filter(|hero| of.contains(&hero.id));
    heroes.for_each(|hero| hero.cards.reverse_hidden(&pack.content));
}

fn is_at_a_limit(dungeon: &Dungeon) -> bool {
    let mut floors = dungeon.floors.values();
    floors.any(|it| {
        it.monsters.len() >= limits::FLOOR_MONSTERS || it.loot.len() >= limits::FLOOR_LOOT
    })
}

#[test]
fn nothing_hidden_is_sent() {
    let open = |rng: &mut ChaCha8Rng, request| {
        let mut game = arena::open(rng, pinned_rules(), request);
        game.dungeon.ledger.legacy = rng.random_ratio(1, 4);
        game
    };
    play_twins(100, &open).reached(FIGHTS);
}

#[test]
fn no_pack_can_send_what_is_hidden() {
    play_twins(60, &super::packs::open).reached("Attack, Hurt, Afflicted, Summoned");
}

fn play_twins(games: u64, open: &Opener) -> Tally {
    let mut tally = Tally::default();
    for_seeds(games, |rng, party| {
        let [mut one, mut other] =
            [rng.random(), rng.random()].map(|it| twin(rng.clone(), it, open));
        assert!(one != other);
        for _ in 0..150 {
            let input = players::next_party_input(rng, &one, party);
            let mut shuffled: Vec<_> = one.heroes().map(|(id, _)| id).collect();
            // This hero is about to turn a card up.
            shuffled.retain(|&id| !matches!(input, Input::Free(hero, _) if hero == id));
            reverse_hidden_cards(&mut other, &shuffled);

            let told = one.apply(input.clone());
            let other_told = other.apply(input);
            // A floor's limits count what is hidden too.
            if is_at_a_limit(&one) || is_at_a_limit(&other) {
                break;
            }
            assert_eq!(told, other_told);
            assert_eq!((one.groups(), one.passers_by()), (other.groups(), other.passers_by()));
            for hero in &one.heroes {
                assert_eq!(one.member(hero.id), other.member(hero.id));
                assert_eq!(one.briefing(hero.id), other.briefing(hero.id));
                for action in [(); 4].map(|()| players::whim(rng, &one, hero)) {
                    assert_eq!(one.check(hero.id, &action), other.check(hero.id, &action));
                    let all: Vec<_> = one.heroes().map(|(id, _)| id).collect();
                    let chosen = [(hero.id, &action)];
                    assert_eq!(one.choices(&all, &chosen), other.choices(&all, &chosen));
                }
            }
            reverse_hidden_cards(&mut other, &shuffled);
            tally.add(&told.unwrap_or_default());
            if one.is_over() {
                break;
            }
        }
    });
    tally
}

/// Like `twin`, with ground and light on both sides of the wall.
fn warren_twin(mut shared: ChaCha8Rng, secret: u64, walls: usize) -> Dungeon {
    let (secret, pack) = (&mut ChaCha8Rng::seed_from_u64(secret), Pack::warren());
    let mut reachable = arena::ground(&mut shared, WIDTH, 10);
    reachable[2].fill('.');
    reachable[2][WIDTH / 2] = '@';
    let rows =
        [arena::ground(secret, WIDTH, SEALED_ROWS), vec![vec!['#'; WIDTH]; walls], reachable];
    let mut request = arena::map_request(&rows.concat());
    warren::dress(secret, &pack, &mut request, 0..SEALED_ROWS);
    warren::dress(&mut shared, &pack, &mut request, SEALED_ROWS + walls..usize::MAX);
    warren::equipped(&mut shared, pack, request).dungeon
}

/// The wizard feels through walls as far as it could see, and the dwarf digs, so theirs are thick.
#[test]
fn no_light_sound_sense_or_preview_tells_of_what_is_sealed_off() {
    let mut tally = Tally::default();
    for (classes, walls) in [(&["knight", "ranger"][..], 1), (&warren::CLASSES, 20)] {
        for_seeds(40, |rng, party| {
            let [mut one, mut other] =
                [rng.random(), rng.random()].map(|it| warren_twin(rng.clone(), it, walls));
            for _ in 0..120 {
                let input = warren::next_input(rng, &one, party, classes);
                if let Input::Round(choices) = &input {
                    for (id, action) in choices {
                        assert_eq!(one.preview(*id, action), other.preview(*id, action));
                    }
                }
                let told = one.apply(input.clone());
                assert_eq!(told, other.apply(input));
                assert_eq!(one.groups(), other.groups());
                tally.add(&told.unwrap_or_default());
                if one.is_over() {
                    break;
                }
            }
        });
    }
    tally.reached(warren::REACHED);
}
