//! The line at the foot of the window that names the keys that matter now. Each hint can be clicked.

use deepwarren_sdk::protocol::{Pos, Rect, View};

use super::font::Face;
use super::{DrawList, ink};
use crate::input::Command;
use crate::play::{Aim, Play, Purpose, Screen, Trouble};

const GAP: i32 = 9;
/// After these, a player knows how to move.
const FIRST_ROUNDS: u64 = 20;

type Hint = (&'static str, &'static str, Option<Command>);

pub fn draw(play: &Play, area: Rect, list: &mut DrawList) {
    list.fill(area, ink::WELL);
    let mut at = Pos::new(area.x + 4, area.y + 2);
    for (key, label, command) in hints(play) {
        let width = Face::Body.width(key) + 3 + Face::Body.width(label);
        if at.x + width > area.x + area.width {
            break;
        }
        let spot = Rect { x: at.x, width, ..area };
        let is_hovered = command.is_some_and(|command| list.hotspot(spot, command));
        at = list.text(at, Face::Body, ink::GOLD, key).offset(3, 0);
        let colour = if is_hovered { ink::TEXT } else { ink::DIM };
        at = list.text(at, Face::Body, colour, label).offset(GAP, 0);
    }
}

/// The most pressing first, since a narrow window drops the last.
fn hints(play: &Play) -> Vec<Hint> {
    let back = |label| ("Esc", label, Some(Command::Back));
    let confirm = |label| ("Enter", label, Some(Command::Confirm));
    let restart = ("F2", "new run", Some(Command::Restart));
    match (&play.screen, &play.trouble) {
        (Screen::Help, _) => vec![back("close")],
        (_, Some(Trouble::Lost(_))) => Vec::new(),
        (_, Some(Trouble::Outside(_))) => vec![("F2", "try again", Some(Command::Restart))],
        (Screen::Recap, _) => vec![restart, back("look at the floor")],
        _ if play.game.ended().is_some() => vec![restart, back("recap")],
        (Screen::Chat(_), _) => vec![confirm("send"), back("cancel")],
        (Screen::Cards, _) => {
            vec![("Space", "draw", Some(Command::Draw)), ("1-6", "place", None), back("close")]
        }
        (Screen::Pack(_), _) => vec![("Up Down", "choose", None), back("close")],
        (Screen::Aim(aim), _) => {
            let next = ("Tab", "next target", Some(Command::NextTarget));
            let done = (aim.purpose != Purpose::Look).then(|| confirm("confirm"));
            done.into_iter().chain([next, ("Arrows", "aim", None), back("cancel")]).collect()
        }
        (Screen::Floor, _) => play.game.view().map(|view| on_floor(play, view)).unwrap_or_default(),
    }
}

fn on_floor(play: &Play, view: &View) -> Vec<Hint> {
    let (game, here) = (&play.game, view.you.pos());
    let targets = |purpose| Aim::start(purpose, game).targets(game);
    let is_waiting = play.pending().is_some() && game.waiting().is_some();
    let can_reach = targets(Purpose::Strike).iter().any(|&cell| here.steps_to(cell) > 1);
    let first = (view.round < FIRST_ROUNDS).then_some(("Arrows", "move", None));
    let rest = [
        (true, "F1", "help", Command::Help),
        (is_waiting, "Esc", "take back", Command::Back),
        (game.map().stairs() == Some(here), "V", "go down", Command::Descend),
        (view.loot.iter().any(|loot| loot.pos() == here), "G", "pick up", Command::PickUp),
        (can_reach, "R", "reach", Command::Strike),
        (true, "S", "wait", Command::Wait),
        (true, "I", "pack", Command::Pack),
        (true, "Tab", "cards", Command::Cards),
        (true, "T", "talk", Command::Chat),
        (true, ";", "look", Command::Look),
        (!targets(Purpose::Close).is_empty(), "O", "close door", Command::CloseDoor),
        (true, "P", "palette", Command::NextPalette),
    ];
    let rest = rest.into_iter().filter(|hint| hint.0);
    first.into_iter().chain(rest.map(|(_, key, label, it)| (key, label, Some(it)))).collect()
}
