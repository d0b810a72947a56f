//! Reads a command. Whether the rules allow it is for the dungeon to say.

use deepwarren_core::agent::words;
use deepwarren_sdk::Game;
use deepwarren_sdk::protocol::{Action, Actor, Carried, Dir, Entries, Pos, Usage, View, limits};

use super::ray;
use crate::Play;

const COMMAND_CHARS: usize = 200;

pub const GRAMMAR: &str = "\
move DIRECTION: step that way. It also strikes a foe there, uses a prop, swaps with an ally or revives one. A door opens as you enter it.
wait
explore: walk to the unknown and to loot, until danger or a choice shows.
travel to TARGET: walk there or beside it, until danger shows. `travel to stairs` finds the stairs that you have seen.
descend: take the stairs underfoot.
attack TARGET: strike a foe within your weapon's reach.
use ABILITY, or use ABILITY at TARGET
use ITEM, use ITEM at TARGET, or use ITEM on ITEM
throw ITEM at TARGET
equip ITEM
drop ITEM
give ITEM to TARGET
pick up: take or buy what lies underfoot. A step takes ordinary loot by itself.
close DIRECTION: shut a door.
hood: hood your lamp, or open it. It takes no round.
call out TARGET: show your friends what you see or sense there. It takes no round.
draw: spend a draw. It takes no round.
place CARD on STACK: each by its number. It takes no round.
A DIRECTION is north, north-east, east and so on. A TARGET is a number such as #9, a cell such as 12,7, an offset such as 2 east and 1 north, the name of something in sight, or a DIRECTION.";

pub enum Command {
    Play(Play),
    /// To that cell, or else to explore.
    Journey(Option<Pos>),
}

pub fn parse(game: &Game, command: &str) -> Result<Command, String> {
    if command.chars().count() > COMMAND_CHARS {
        return Err(format!("a command has at most {COMMAND_CHARS} characters"));
    }
    let is_negative = |it: &[u8]| it[0] == b'-' && it[1].is_ascii_digit();
    if command.as_bytes().windows(2).any(is_negative) {
        return Err("no cell has a negative number; say an offset as: 2 west and 1 north".into());
    }
    let command = plain(command);
    let (verb, rest) = command.split_once(' ').unwrap_or((&command, ""));
    let after = |word: &str| rest.strip_prefix(word).and_then(|it| it.strip_prefix(' '));
    let journey = |place| Ok(Command::Journey(Some(cell(game, place, 1)?)));
    let action = match verb {
        "explore" => return Ok(Command::Journey(None)),
        "travel" => return journey(after("to").unwrap_or(rest)),
        "go" if let Some(place) = after("to") => return journey(place),
        "place" => return place(rest).map(Command::Play),
        "move" | "go" | "step" => Action::Move { dir: direction(rest)? },
        "wait" => Action::Wait,
        "descend" => Action::Descend,
        "pick" | "take" | "buy" => Action::PickUp,
        "hood" | "unhood" => Action::Hood,
        "draw" => Action::Draw,
        "close" => Action::Close { dir: direction(after("door").unwrap_or(rest))? },
        "call" => Action::CallOut { at: cell(game, after("out").unwrap_or(rest), 1)? },
        "attack" => Action::Attack { target: actor(game, rest)?.id },
        "equip" => Action::Equip { item: carried(game, rest)?.kind.clone() },
        "drop" => Action::Drop { item: carried(game, rest)?.kind.clone() },
        "give" => {
            let (item, to) = rest.split_once(" to ").ok_or("say: give ITEM to TARGET")?;
            Action::Give { item: carried(game, item)?.kind.clone(), to: actor(game, to)?.id }
        }
        "use" | "throw" | "drink" | "read" => usage(game, rest)?,
        _ => Action::Move {
            dir: direction(&command).map_err(|_| format!("there is no command {verb:?}"))?,
        },
    };
    Ok(Command::Play(action.into()))
}

fn view(game: &Game) -> Result<&View, String> {
    game.view().ok_or_else(|| "you are on no floor".into())
}

fn usage(game: &Game, text: &str) -> Result<Action, String> {
    let parts = text.split_once(" at ").or_else(|| text.split_once(" on "));
    let (name, target) = parts.map_or((text, None), |(name, target)| (name, Some(target)));
    let aim = |range| target.map(|it| cell(game, it, range)).transpose();
    let abilities = game.hero().into_iter().flat_map(|hero| &hero.abilities);
    for (ability, slot) in abilities.zip(1..) {
        if is_named(&game.catalog().abilities, &ability.id, name) {
            return Ok(Action::Ability { slot, at: aim(ability.range)?, dir: None });
        }
    }
    let found = carried(game, name).map_err(|_| format!("you have no item or ability {name:?}"))?;
    let item = found.kind.clone();
    Ok(match found.usage {
        Usage::Wield | Usage::Wear => Action::Equip { item },
        Usage::Throw => {
            Action::Throw { item, at: aim(found.range)?.ok_or("say: throw ITEM at TARGET")? }
        }
        Usage::UseAt => {
            let at = aim(found.range)?.ok_or("say: use ITEM at TARGET")?;
            Action::Use { item, at: Some(at), on: None }
        }
        Usage::UseOn => {
            let gear = carried(game, target.ok_or("say: use ITEM on ITEM")?)?;
            Action::Use { item, at: None, on: Some(gear.kind.clone()) }
        }
        _ => Action::Use { item, at: None, on: None },
    })
}

fn carried<'a>(game: &'a Game, name: &str) -> Result<&'a Carried, String> {
    let mut items = game.hero().into_iter().flat_map(|hero| &hero.items);
    let found = items.find(|it| is_named(&game.catalog().items, &it.kind, name));
    found.ok_or_else(|| format!("you carry no {name:?}"))
}

fn actor<'a>(game: &'a Game, text: &str) -> Result<&'a Actor, String> {
    let view = view(game)?;
    let found = match direction(text) {
        Ok(dir) => {
            ray(view.you.pos(), dir).take(limits::SIGHT as usize).find_map(|at| view.actor_at(at))
        }
        Err(_) => view.actor_at(cell(game, text, 1)?),
    };
    found.ok_or_else(|| format!("you see nobody at {text:?}"))
}

/// A direction stands for the last open cell in sight within `range` that way, or else the neighbour.
fn cell(game: &Game, text: &str, range: i32) -> Result<Pos, String> {
    let (view, map, catalog) = (view(game)?, game.map(), game.catalog());
    let here = view.you.pos();
    if let Ok(dir) = direction(text) {
        let way = ray(here.step(dir), dir);
        let is_open = |&at: &Pos| map.is_visible(at) && map.tile(at).is_some_and(|it| !it.opaque);
        let last = way.take(range.unsigned_abs() as usize).take_while(is_open).last();
        return Ok(last.unwrap_or(here.step(dir)));
    }
    let numbers = numbers_in(text, here)?;
    let is_called = |it: &&Actor| match &it.name {
        Some(name) => plain(name) == text,
        None => is_named(&catalog.monsters, &it.kind, text),
    };
    let actors = view.actors.iter().filter(is_called).map(Actor::pos);
    let loot = map.loot().iter().filter(|it| is_named(&catalog.items, &it.kind, text));
    let grounds = map.grounds().iter().filter(|it| is_named(&catalog.grounds, &it.kind, text));
    let named = actors.chain(loot.map(|it| it.pos())).chain(grounds.map(|it| it.pos()));
    match (named.min_by_key(|&at| here.distance_squared(at)), &numbers[..]) {
        (Some(cell), _) => Ok(cell),
        (_, &[.., x, y]) if map.bounds().contains(Pos::new(x, y)) => Ok(Pos::new(x, y)),
        (_, &[.., x, y]) => Err(format!("{x},{y} is off the map")),
        (_, &[id]) => (view.actors.iter().find(|it| it.id.0 == id.unsigned_abs()).map(Actor::pos))
            .ok_or_else(|| format!("you see nobody with the number #{id}")),
        _ if text == "stairs" => map.stairs().ok_or_else(|| "you have not seen the stairs".into()),
        _ => Err(format!("you see no {text:?}")),
    }
}

/// Lower-case words and numbers, without articles or whatever marks a model put around them.
fn plain(text: &str) -> String {
    let text = text.to_lowercase().replace(['\'', '’'], "");
    let words = text.split(|it: char| !it.is_alphanumeric() || limits::is_unprintable(it));
    words.filter(|it| !["", "a", "an", "the", "my"].contains(it)).collect::<Vec<_>>().join(" ")
}

fn is_named(section: &Entries, id: &str, name: &str) -> bool {
    let entry = words::entry(section, id);
    !name.is_empty() && [id, &entry.name, &entry.plural].into_iter().any(|it| plain(it) == name)
}

fn direction(text: &str) -> Result<Dir, String> {
    let text = text.replace(' ', "");
    let is_it = |&dir: &Dir| {
        text == words::direction(dir).replace('-', "")
            || format!("{dir:?}").eq_ignore_ascii_case(&text)
    };
    Dir::ALL.into_iter().find(is_it).ok_or_else(|| format!("{text:?} is not a direction"))
}

/// Those that are not steps of an offset. With no others, an offset gives the two of its cell.
fn numbers_in(text: &str, here: Pos) -> Result<Vec<i32>, String> {
    let (mut numbers, mut cell, mut words) = (Vec::new(), None, text.split(' ').peekable());
    while let Some(word) = words.next() {
        let Ok(number) = word.parse::<i32>() else {
            match direction(word) {
                Ok(_) if text.contains(|it: char| it.is_ascii_digit()) => {
                    return Err("say an offset as: 2 west and 1 north".into());
                }
                _ => continue,
            }
        };
        match words.next_if(|it| direction(it).is_ok()).and_then(|it| direction(it).ok()) {
            Some(dir) => {
                let ((dx, dy), steps) = (dir.delta(), number.min(limits::MAP_SIDE));
                cell = Some(cell.unwrap_or(here).offset(dx * steps, dy * steps));
            }
            None => numbers.push(number),
        }
    }
    Ok(cell.filter(|_| numbers.is_empty()).map_or(numbers, |it| vec![it.x, it.y]))
}

fn place(text: &str) -> Result<Play, String> {
    let numbers: Vec<i64> = text.split(' ').filter_map(|word| word.parse().ok()).collect();
    match numbers[..] {
        [stack] | [1, stack] => Ok(Action::Place { stack }.into()),
        [card, stack] => Ok(Play { card: Some(card), action: Action::Place { stack } }),
        _ => Err("say: place CARD on STACK, each by its number".into()),
    }
}
