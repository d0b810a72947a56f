//! Random packs. Any that is accepted keeps every promise and every limit.

use std::sync::Arc;

use deepwarren_protocol::{Practice, ServerMessage};
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::{Tally, arena, for_seeds, players};
use crate::content::limits;
use crate::loader::NoArt;
use crate::tests::game::{Game, LETTERS, pinned_rules};
use crate::{Dungeon, Pack};

const STATUSES: &[&str] = &["burning", "shielded", "enraged", "hexed", "warded"];
const REACTIONS: &[&str] = &["round", "struck", "kill", "die"];

pub fn one_of(rng: &mut ChaCha8Rng, choices: &[&str]) -> String {
    (*choices.choose(rng).unwrap()).to_owned()
}

fn amount(rng: &mut ChaCha8Rng) -> String {
    one_of(rng, &["0", "1", "2", "3", "1000", "'power'", "'power'", "[1, 2, 3, 4, 5, 1000]"])
}

fn effect(rng: &mut ChaCha8Rng) -> String {
    let (status, amount) = (one_of(rng, STATUSES), amount(rng));
    let kind = LETTERS.choose(rng).unwrap().1;
    let effects = [
        format!("strike = {{ percent = {}, mob = 100 }}", one_of(rng, &["1", "100", "1000"])),
        format!("strike.attack = {amount}"),
        format!("harm.damage = {amount}"),
        "harm = { damage = 1, element = 'fire' }".to_owned(),
        format!("mend = {amount}"),
        format!(
            "apply = {{ status = '{status}', power = {amount}, grows = {} }}",
            rng.random::<bool>()
        ),
        format!("apply = {{ status = '{status}', power = 1 }}"),
        format!("clear = '{status}'"),
        format!("coat = {{ ground = '{}', power = {amount} }}", one_of(rng, &["fire", "pitch"])),
        format!("carve = '{}'", one_of(rng, &["trample", "rubble"])),
        format!("drop = '{}'", one_of(rng, &["knife", "axe"])),
        format!("move = '{}'", one_of(rng, &["close", "back_off", "lurk", "leap"])),
        format!("flee = {}", rng.random_range(1..4)),
        format!("noise = {{ steps = {}, alarm = true }}", one_of(rng, &["1", "9", "64"])),
        format!("spawn = [['{kind}'], ['goblin', '{kind}']]"),
    ];
    if rng.random_ratio(1, 20) {
        "'ready'".to_owned()
    } else {
        format!("{{ {} }}", effects.choose(rng).unwrap())
    }
}

fn effects(rng: &mut ChaCha8Rng) -> String {
    let all: Vec<_> = (0..rng.random_range(1..=3)).map(|_| effect(rng)).collect();
    format!("do = [{}]", all.join(", "))
}

fn rule(rng: &mut ChaCha8Rng, triggers: &[&str]) -> String {
    let spread = one_of(rng, &["0", "1", "2", "8"]);
    let shape = match rng.random_range(0..10) {
        0 | 1 => {
            format!("shape.{} = {spread}", one_of(rng, &["burst", "burst", "lane", "scatter"]))
        }
        2 => "shape.fellow = {}".to_owned(),
        _ => format!(
            "shape = '{}'",
            one_of(rng, &["target", "target", "self", "ring", "sweep", "arc", "cross"])
        ),
    };
    let conditions = [
        "within = 2",
        "beyond = 1",
        "exposed = true",
        "clear = true",
        "covered = false",
        "wet = false",
        "unaware = true",
        "fellows = true",
        "health = 60",
        "has = 'hexed'",
        "lacks = 'warded'",
    ];
    let mut keys = vec![format!("on = '{}'", one_of(rng, triggers)), shape, effects(rng)];
    let extras = [
        format!("if.{}", one_of(rng, &conditions)),
        format!("mark = '{}'", one_of(rng, &["smash", "charge", "bomb", "cave_in", "hex"])),
        "missile = 'arrow'".to_owned(),
        format!("rest = {}", rng.random_range(1..6)),
        format!("times = {}", rng.random_range(0..4)),
        "free = true".to_owned(),
    ];
    keys.extend(extras.into_iter().filter(|_| rng.random_ratio(1, 5)));
    format!("{{ {} }}", keys.join(", "))
}

/// A line that gives some row one more rule, or the new mark its effects.
fn line(rng: &mut ChaCha8Rng, nth: usize) -> String {
    let (row, triggers) = match rng.random_range(0..12) {
        0..3 => {
            (format!("monsters.{}", LETTERS.choose(rng).unwrap().1), &["turn", "turn", "fled"][..])
        }
        3..6 => (format!("monsters.{}", LETTERS.choose(rng).unwrap().1), REACTIONS),
        6 => {
            (format!("items.{}", one_of(rng, &["dagger", "spear", "axe"])), &["attack", "kill"][..])
        }
        7 => (format!("items.{}", one_of(rng, &["leather_armour", "mail_armour"])), REACTIONS),
        8 => {
            let used = ["knife", "firebomb", "healing_draught", "blink_scroll", "enchant_scroll"];
            (format!("items.{}", one_of(rng, &used)), &["use"][..])
        }
        9 => (format!("cards.{}", one_of(rng, &["attack", "dodge"])), REACTIONS),
        10 => (format!("statuses.{}", one_of(rng, STATUSES)), REACTIONS),
        _ => return format!("marks.hex.{}\n", effects(rng)),
    };
    format!("{row}.rules.r{nth} = {}\n", rule(rng, triggers))
}

/// Keeps each random line that leaves the pack acceptable.
fn pack(rng: &mut ChaCha8Rng) -> Arc<Pack> {
    let mut text = format!("name = 'random'\nextends = 'classic'\n{}", arena::heroes(rng));
    text += &format!(
        "statuses.hexed.lingers = {}\nstatuses.warded.absorbs = true\n",
        rng.random_range(0..4)
    );
    text += &format!("marks.hex.like = '{}'\n", one_of(rng, &["smash", "charge", "cave_in"]));
    text += &format!("grounds.pitch = {{ like = 'fire', status = '{}' }}\n", one_of(rng, STATUSES));
    let read = |text: &str| Pack::read(text, &[pinned_rules().pack()], &NoArt);
    for nth in 0..24 {
        let longer = text.clone() + &line(rng, nth);
        if read(&longer).is_ok() {
            text = longer;
        }
    }
    // Shown only if the test fails.
    println!("{text}");
    Arc::new(read(&text).unwrap())
}

pub fn open(rng: &mut ChaCha8Rng, request: Practice) -> Game {
    let pack = pack(rng);
    let request = arena::with_everything(rng, &pack, request);
    Game::empty(pack, &request)
}

#[test]
fn any_pack_that_is_accepted_keeps_every_promise_and_limit() {
    let mut tally = Tally::default();
    for_seeds(100, |rng, party| {
        let request = if rng.random_ratio(1, 8) { Practice::default() } else { arena::drawn(rng) };
        let mut game = open(rng, request);
        let stored = Arc::new(Pack::from_stored(game.dungeon.pack().stored()).unwrap());
        let mut twin = game.dungeon.clone();
        for step in 0..120 {
            let input = players::next_input(rng, &game.dungeon, party);
            let told = game.apply(input.clone());
            assert_eq!(told, twin.apply(input));
            let told = told.unwrap_or_default();
            tally.add(&told);
            for delivery in told {
                let ServerMessage::View(view) = delivery.message else { continue };
                assert!(view.events.len() <= (limits::ROUND_WORK / 5) as usize);
            }
            assert!(
                game.dungeon.floors.values().all(|it| it.monsters.len() <= limits::FLOOR_MONSTERS)
            );
            if step % 10 == 0 {
                twin = Dungeon::load(&twin.save(), &stored).unwrap();
                assert!(twin == game.dungeon, "they differ after step {step}");
            }
            if game.dungeon.is_over() {
                break;
            }
        }
    });
    tally.reached(
        "Attack, Hurt, Afflicted, Burned, Healed, Summoned, Alarm, Died, Downed, Charge, Used",
    );
}
