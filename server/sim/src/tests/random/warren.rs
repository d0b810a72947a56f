//! Random games of the Warren: in the dark, on every ground, with every class, card and item.

use std::sync::Arc;

use deepwarren_protocol::{Action, Placed, Practice};
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::{Tally, arena, for_seeds, players};
use crate::content::grounds::Layer;
use crate::terrain::sight::Field;
use crate::tests::game::Game;
use crate::{Dungeon, FLOORS, Input, Pack};

pub const REACHED: &str =
    "Performed, Pushed, Collided, Triggered, Afflicted, Hurt, Burned, Died, Sprung, Narrated";

/// Lays ground, props, traps and light on a map, and changes some monsters. Only on these rows.
pub fn dress(
    rng: &mut ChaCha8Rng,
    pack: &Pack,
    request: &mut Practice,
    rows: std::ops::Range<usize>,
) {
    let map = request.map.clone().unwrap_or_default();
    let light = request.light.get_or_insert_with(|| vec![String::new(); map.len()]);
    let lit = *[0.0, 0.1, 0.9].choose(rng).unwrap();
    for (y, row) in map.iter().enumerate().filter(|(y, _)| rows.contains(y)) {
        light[y] = row.chars().map(|_| if rng.random_bool(lit) { '*' } else { '.' }).collect();
        for (x, glyph) in row.char_indices().filter(|&(_, glyph)| ".,;@".contains(glyph)) {
            let (content, x, y) = (&pack.content, x as i32, y as i32);
            let monster = request.monsters.iter_mut().find(|it| (it.x, it.y) == (x, y));
            let is_taken = glyph == '@' || monster.is_some();
            let kind = *content.monsters.ids().choose(rng).unwrap();
            if let Some(monster) = monster.filter(|_| !content.monsters[kind].swims && rng.random())
            {
                monster.kind = kind.name().into();
            }
            let (ground, trap) = (
                *content.grounds.ids().choose(rng).unwrap(),
                content.traps.ids().choose(rng).unwrap(),
            );
            let is_prop = content.grounds[ground].layer == Layer::Prop;
            match rng.random_range(0..24) {
                0..6 if !(is_prop && is_taken) => {
                    request.ground.push(Placed::new(ground.name(), x, y))
                }
                6 => request.traps.push(Placed::new(trap.name(), x, y)),
                _ => {}
            }
        }
    }
}

pub fn equipped(rng: &mut ChaCha8Rng, pack: Arc<Pack>, mut request: Practice) -> Game {
    request.seed = Some(rng.random::<u64>().to_string());
    request.depth = Some(*[1, 1, 2, FLOORS].choose(rng).unwrap());
    request.sight = [3, 5, 8, 8, 8, 14].choose(rng).copied();
    request.experience = rng.random_range(0..200);
    let items = pack
        .content
        .items
        .iter()
        .filter(|(_, row)| !row.wins && !row.is_spent_when_taken())
        .map(|it| it.0);
    let items: Vec<_> = items.collect();
    request.items =
        items.sample(rng, 7).flat_map(|it| [it.name().into(), it.name().into()]).collect();
    let cards = pack.content.cards.iter().filter(|(_, row)| row.face.is_some());
    request.cards = cards.filter(|_| rng.random_ratio(1, 4)).map(|it| it.0.name().into()).collect();
    Game::empty(pack, &request)
}

pub fn open(rng: &mut ChaCha8Rng, pack: Arc<Pack>) -> Game {
    let mut request = Practice::default();
    if rng.random_ratio(7, 8) {
        request = arena::drawn(rng);
        dress(rng, &pack, &mut request, 0..usize::MAX);
    }
    equipped(rng, pack, request)
}

/// Like `players::next_party_input`, with heroes of these classes who use all that they have.
pub fn next_input(
    rng: &mut ChaCha8Rng,
    dungeon: &Dungeon,
    party: usize,
    classes: &[&str],
) -> Input {
    let mut input = players::next_party_input(rng, dungeon, party);
    if let Input::Join(name) = input {
        return Input::JoinAs(name, (*classes.choose(rng).unwrap()).to_owned());
    }
    let Input::Round(choices) = &mut input else { return input };
    for (id, action) in choices {
        let hero = dungeon.heroes.iter().find(|hero| hero.id == *id).unwrap();
        let foes = dungeon.floors[&hero.depth].living().map(|(_, it)| it.pos());
        let mut cells: Vec<_> = foes.filter(|&pos| hero.field.contains(pos)).collect();
        cells.sort_unstable();
        cells.push(hero.pos().offset(rng.random_range(-2..=2), rng.random_range(-2..=2)));
        let at = *cells.choose(rng).unwrap();
        let items: Vec<_> = hero.inventory.bundles().map(|(item, _)| item.name()).collect();
        let item = items.choose(rng).copied().unwrap_or_default().into();
        let idea = match rng.random_range(0..24) {
            0 | 1 => return Input::Free(*id, Action::Hood),
            2 => return Input::Free(*id, Action::CallOut { at }),
            3 => return Input::Free(*id, Action::Choose { card: rng.random_range(0..5) }),
            4..12 => Action::Ability { slot: rng.random_range(1..=2), at: Some(at), dir: None },
            12..16 => Action::Throw { item, at },
            16..19 => Action::Equip { item },
            _ => continue,
        };
        if dungeon.check(*id, &idea).is_ok() {
            *action = idea;
        }
    }
    input
}

pub const CLASSES: [&str; 4] = ["knight", "wizard", "ranger", "dwarf"];

/// Holds a game to the promises, and beside a twin that is saved and loaded and chooses in another order.
pub fn play(rng: &mut ChaCha8Rng, mut game: Game, party: usize, tally: &mut Tally) {
    let mut twin = game.dungeon.clone();
    for step in 0..150 {
        let mut input = next_input(rng, &game.dungeon, party, &CLASSES);
        if let Input::Round(choices) = &input {
            choices.iter().for_each(|(id, action)| drop(game.dungeon.preview(*id, action)));
        }
        let told = game.apply(input.clone());
        if let Input::Round(choices) = &mut input {
            choices.reverse();
        }
        assert_eq!(told.as_ref().ok(), twin.apply(input).as_ref().ok());
        tally.add(&told.unwrap_or_default());
        if step % 7 == party {
            twin = Dungeon::load(&twin.save(), game.dungeon.pack()).unwrap();
            assert!(twin == game.dungeon, "they differ after step {step}");
        }
        if game.dungeon.is_over() {
            break;
        }
    }
}

#[test]
fn random_games_keep_every_promise_and_survive_checkpoints() {
    let mut tally = Tally::default();
    for_seeds(120, |rng, party| {
        let game = open(rng, Pack::warren());
        play(rng, game, party, &mut tally);
    });
    tally.reached(REACHED);
    tally.reached("Buried, Descended, Downed, Revived");
}

#[test]
fn sight_is_mutual_between_any_two_cells_in_light_dark_and_smoke() {
    let mut shortened = 0;
    for_seeds(40, |rng, _| {
        let mut request = arena::drawn(rng);
        dress(rng, &Pack::warren(), &mut request, 0..usize::MAX);
        let mut game = equipped(rng, Pack::warren(), request);
        game.join("Ada");
        let (floor, sight) = (game.floor(), game.dungeon.setup.sight);
        let clear = floor.tiles.bounds().cells().filter(|&pos| !floor.tile(pos).is_opaque());
        let look = |from| {
            let mut field = Field::default();
            floor.look(&mut field, from, sight);
            let whole = Field::new(&floor.opacity, from, sight);
            shortened += usize::from(field != whole);
            // Whole rows at a time give what the rule gives cell by cell.
            let unlit = field.cells().filter(|&pos| !floor.looks_lit(pos, &field));
            assert!(floor.dark_part(&field).unwrap().cells().eq(unlit));
            if !floor.is_lit(from) && !whole.cells().any(|pos| floor.is_obscured(pos)) {
                let is_seen =
                    |&pos: &_| from.distance_squared(pos) <= 9 || floor.looks_lit(pos, &whole);
                assert!(field.cells().eq(whole.cells().filter(is_seen)));
            }
            (from, field)
        };
        let fields: Vec<_> = clear.map(look).collect();
        for (one, sees) in &fields {
            for (other, is_seen) in &fields {
                assert_eq!(sees.contains(*other), is_seen.contains(*one), "{one:?} and {other:?}");
            }
        }
    });
    assert!(shortened > 1000);
}
