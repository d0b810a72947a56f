//! The buttons around the floor. Each keeps its place, so that a thumb can learn it.

use deepwarren_art as art;
use deepwarren_sdk::protocol::{Pos, Status};

use super::Control;
use crate::input::{self, Command, SKIP};
use crate::play::{Picture, Playback, Purpose, Screen, belt, props, threats, wares, words};
use crate::scene::hud::abilities;
use crate::scene::{Scene, ink};

pub fn pad(scene: &Scene) -> Vec<Control> {
    let button = |index: i32| match Pos::default().dir_to(Pos::new(index % 3 - 1, index / 3 - 1)) {
        Some(dir) => Control::button(words::direction(dir), Command::Move(dir)),
        None if scene.play.screen == Screen::Floor => Control::button("Wait", Command::Wait),
        None => Control::button("OK", Command::Confirm),
    };
    (0..9).map(|index| button(index).only_if(scene.play.is_live())).collect()
}

pub fn tools(scene: &Scene) -> Vec<Control> {
    let (play, catalog) = (scene.play, scene.catalog);
    let aimed = if let Screen::Aim(aim) = &play.screen { Some(&aim.purpose) } else { None };
    let abilities = scene.hero.abilities.iter().enumerate().map(|(index, ability)| {
        let name = words::title(&catalog.abilities, &ability.id);
        let rest = if ability.ready_in > 0 { ability.ready_in.to_string() } else { String::new() };
        let button = Control::button(&name, Command::Ability(index)).noting(ink::GOLD, &rest);
        let button = button.picturing(play.looks.ability(&ability.id));
        button.only_if(ability.ready_in == 0).chosen_if(aimed == Some(&Purpose::Ability(index)))
    });
    let lamp = play.game.allows("hood").then(|| {
        let (icon, label) = abilities::lamp(scene);
        Control::button(label, Command::Hood).picturing(art::ability(icon).map(Picture::from))
    });
    let kinds = belt::of_hero(catalog, Some(scene.hero)).into_iter().flatten();
    let belt = kinds.filter_map(|slot| scene.hero.item(slot.kind)).map(|item| {
        let is_aimed =
            matches!(aimed, Some(Purpose::Throw(it) | Purpose::UseAt(it)) if *it == item.kind);
        let button =
            Control::button(&words::item_title(catalog, item), Command::Apply(item.kind.clone()));
        let button = button.picturing(play.looks.item(&item.kind, 0)).chosen_if(is_aimed);
        button.noting(ink::WHITE, &format!("×{}", item.count))
    });
    abilities.chain(lamp).chain(belt).collect()
}

pub fn actions(scene: &Scene) -> Vec<Control> {
    let (play, button) = (scene.play, Control::button);
    match (&play.screen, &play.playback) {
        (Screen::Map(_), None) => vec![
            button("Go there", Command::Confirm),
            button("Point it out", Command::Ping),
            button("Close", Command::Back),
        ],
        (Screen::Aim(aim), None) => {
            let confirm = match aim.purpose {
                Purpose::Look if props::is_usable(&play.game, aim.cursor) => "Use it",
                Purpose::Look => "Go there",
                _ => "Confirm",
            };
            let confirm = button(confirm, Command::Confirm).chosen_if(true);
            vec![
                confirm,
                button("Next target", Command::NextTarget),
                button("Cancel", Command::Back),
            ]
        }
        (Screen::Map(_) | Screen::Aim(_), Some(_)) => vec![button("Close", Command::Back)],
        (_, Some(playback)) => watching(playback),
        _ if play.game.ended().is_some() => vec![
            button("New run", Command::Restart),
            button("Recap", Command::Back),
            button("Map", Command::Map),
        ],
        _ => playing(scene),
    }
}

fn watching(playback: &Playback) -> Vec<Control> {
    vec![
        Control::button("Back", Command::Skip(-SKIP)),
        Control::button(if playback.is_paused { "Play" } else { "Pause" }, Command::Pause),
        Control::button("On", Command::Skip(SKIP)),
        Control::button("Slower", Command::Speed(-1)),
        Control::button("Map", Command::Map),
        Control::button("Faster", Command::Speed(1)),
    ]
}

fn playing(scene: &Scene) -> Vec<Control> {
    let (play, view, cards) = (scene.play, scene.view, &scene.hero.cards);
    let named = |command: Command| Control::button(&input::button(&command), command);
    let (here, party) = (view.you.pos(), play.game.party());
    let first = match play.following() {
        Some(_) => Control::button("Stop", Command::Back),
        None if play.pending().is_some() && play.game.waiting().is_some() => {
            Control::button("Undo", Command::Back)
        }
        None if threats::enemies(&play.game).next().is_some() => {
            named(Command::Strike).chosen_if(true)
        }
        None => named(Command::Explore),
    };
    let take = match wares::underfoot(&play.game).filter(|ware| ware.price.is_some()) {
        Some(ware) => Control::button(&words::capital(wares::verb(ware)), Command::PickUp),
        None => named(Command::PickUp).only_if(view.finds().any(|it| it.pos() == here)),
    };
    let stairs = play.game.map().stairs();
    let friend = match party.iter().any(|it| it.status == Status::Downed) {
        true => named(Command::ToAlly(None)).chosen_if(true),
        false => named(Command::Follow(None)).only_if(!party.is_empty()),
    };
    vec![
        first,
        take,
        named(Command::Descend).only_if(stairs.is_some()).chosen_if(stairs == Some(here)),
        named(Command::Look),
        named(Command::Inventory),
        named(Command::Cards).chosen_if(cards.draws > 0 || cards.top.is_some()),
        named(Command::Map),
        named(Command::Book),
        named(Command::Chat),
        named(Command::Ping),
        friend,
        named(Command::History),
    ]
}
