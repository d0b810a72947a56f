//! The line at the foot of the window that names the keys that matter now. Each hint can be clicked.

use deepwarren_sdk::protocol::{Pos, Rect, Status, View};

use crate::input::{Bindings, Command, PASTE_KEYS, SKIP};
use crate::play::{Aim, Play, Purpose, Screen, props, threats, wares};
use crate::scene::font::Face;
use crate::scene::{DrawList, ink};

const GAP: i32 = 9;

type Hint = (String, &'static str, Option<Command>);

pub fn draw(play: &Play, keys: &Bindings, area: Rect, list: &mut DrawList) {
    list.fill(area, ink::WELL);
    let mut at = Pos::new(area.x + 4, area.y + 2);
    let all = hints(play, keys).into_iter();
    let all =
        all.filter_map(|hint| if keys.pad.is_some() { for_pad(hint, keys) } else { Some(hint) });
    for (key, label, command) in all {
        let width = Face::Body.width(&key) + 3 + Face::Body.width(label);
        if at.x + width > area.x + area.width {
            break;
        }
        let spot = Rect { x: at.x, width, ..area };
        let is_hovered = command.is_some_and(|command| list.hotspot(spot, command));
        at = list.text(at, Face::Body, ink::GOLD, &key).offset(3, 0);
        let colour = if is_hovered { ink::TEXT } else { ink::DIM };
        at = list.text(at, Face::Body, colour, label).offset(GAP, 0);
    }
}

/// None for what has no button.
fn for_pad((key, label, command): Hint, keys: &Bindings) -> Option<Hint> {
    let button = match (key.as_str(), &command) {
        ("Up" | "Down" | "Left" | "Right" | "Up Down" | "Left Right", _) => key,
        ("Arrows", _) => "Stick".to_owned(),
        (_, Some(Command::Confirm)) if label == "send" => return None,
        (_, command) => keys.pad.as_ref()?.of(command.as_ref()?)?.to_owned(),
    };
    Some((button, label, command))
}

/// The most pressing first, since a narrow window drops the last.
fn hints(play: &Play, keys: &Bindings) -> Vec<Hint> {
    let fixed = |key: &str, label, command| (key.to_owned(), label, Some(command));
    let bound = |label, command| (keys.name(&command), label, Some(command));
    let plain = |key: &str, label| (key.to_owned(), label, None);
    let back = |label| fixed("Esc", label, Command::Back);
    let confirm = |label| fixed("Enter", label, Command::Confirm);
    let restart = bound("new run", Command::Restart);
    match (&play.screen, &play.playback) {
        (Screen::Help, _) => vec![back("close")],
        (Screen::Book(_), _) => {
            vec![back("close"), plain("Left Right", "section"), plain("Up Down", "read")]
        }
        _ if play.failure.is_some() => Vec::new(),
        (Screen::History(_), _) => {
            vec![
                back("close"),
                fixed("Up", "earlier", Command::Scroll(-10)),
                fixed("Down", "later", Command::Scroll(10)),
            ]
        }
        (Screen::Floor, Some(playback)) => [
            back("menu"),
            fixed("Space", if playback.is_paused { "play" } else { "pause" }, Command::Pause),
            fixed("Left", "back", Command::Skip(-SKIP)),
            fixed("Right", "on", Command::Skip(SKIP)),
            fixed("Down", "slower", Command::Speed(-1)),
            fixed("Up", "faster", Command::Speed(1)),
        ]
        .into_iter()
        .chain(
            (!play.others_to_watch().is_empty()).then(|| bound("next hero", Command::Follow(None))),
        )
        .chain([plain("Home 1-9 End", "seek"), bound("map", Command::Map)])
        .collect(),
        (_, Some(_)) => vec![back("close")],
        (Screen::Map(_), _) => vec![
            back("close"),
            plain("Arrows", "choose"),
            confirm("go there"),
            bound("point it out", Command::Ping),
        ],
        (Screen::Recap, _) => {
            let replay =
                play.finished_run().map(|_| fixed("F4", "watch the replay", Command::Replay));
            let usual = [
                plain("Left Right", "page"),
                back("look at the floor"),
                bound("messages", Command::History),
            ];
            usual.into_iter().chain(replay).collect()
        }
        _ if play.game.ended().is_some() => {
            vec![restart, back("recap"), bound("map", Command::Map)]
        }
        (Screen::Chat(_), _) => {
            vec![confirm("send"), back("cancel"), fixed(PASTE_KEYS, "paste", Command::Paste)]
        }
        (Screen::Cards, _) => {
            let has_choice = play.game.hero().is_some_and(|it| !it.cards.shown.is_empty());
            vec![
                if has_choice {
                    plain("Up Down", "card")
                } else {
                    fixed("Space", "draw", Command::Draw)
                },
                plain("1-6", "place"),
                plain("Left Right", "stack"),
                confirm("place there"),
                back("close"),
            ]
        }
        (Screen::Inventory(_), _) => vec![plain("Up Down", "choose"), back("close")],
        (Screen::Aim(aim), _) => vec![
            confirm(match aim.purpose {
                Purpose::Look if props::is_usable(&play.game, aim.cursor) => "use it",
                Purpose::Look => "go there",
                _ => "confirm",
            }),
            fixed("Tab", "next target", Command::NextTarget),
            plain("Arrows", "aim"),
            back("cancel"),
        ],
        (Screen::Floor, None) => {
            let is_waiting = play.pending().is_some() && play.game.waiting().is_some();
            let escape = match play.following() {
                Some(_) => back("stop following"),
                None if is_waiting => back("take back"),
                None => fixed("Esc", "menu", Command::Menu),
            };
            let rest = play.game.view().into_iter().flat_map(|view| on_floor(play, view));
            [escape].into_iter().chain(rest.map(|(label, command)| bound(label, command))).collect()
        }
    }
}

fn on_floor(play: &Play, view: &View) -> impl Iterator<Item = (&'static str, Command)> {
    let (game, here) = (&play.game, view.you.pos());
    let (stairs, has_party) = (game.map().stairs(), !game.party().is_empty());
    let can_act = !matches!(view.you.status, Status::Downed | Status::Fallen);
    let has_door = !Aim::start(Purpose::Close, game).targets(game).is_empty();
    let ware = wares::underfoot(game).filter(|ware| ware.price.is_some());
    let hints = [
        (true, "help", Command::Help),
        (ware.is_some(), ware.map_or("", wares::verb), Command::PickUp),
        (can_act && threats::enemies(game).next().is_some(), "fight", Command::Strike),
        (can_act && !threats::any(game), "explore", Command::Explore),
        (
            stairs.is_some(),
            if stairs == Some(here) { "go down" } else { "stairs" },
            Command::Descend,
        ),
        (view.loot.iter().any(|loot| loot.pos() == here), "pick up", Command::PickUp),
        (can_act, "wait", Command::Wait),
        (has_party, "talk", Command::Chat),
        (has_party && can_act && play.following().is_none(), "follow", Command::Follow(None)),
        (true, "pack", Command::Inventory),
        (true, "map", Command::Map),
        (true, "cards", Command::Cards),
        (has_party, if game.allows("call_out") { "call out" } else { "ping" }, Command::Ping),
        (has_party, "to ally", Command::ToAlly(None)),
        (has_party, "party", Command::Party),
        (true, "look", Command::Look),
        (!game.catalog().topics.is_empty(), "rules", Command::Book),
        (has_door, "close door", Command::CloseDoor),
        (true, "messages", Command::History),
    ];
    hints.into_iter().filter(|hint| hint.0).map(|(_, label, command)| (label, command))
}
