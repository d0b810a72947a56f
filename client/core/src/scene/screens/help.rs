//! The overlay that lists the keys and explains the badges.

use deepwarren_art as art;
use deepwarren_sdk::protocol::{Catalog, Pos, Rect};

use crate::input::{self, BELT_KEYS, Bindings, Command};
use crate::play::belt;
use crate::scene::font::{Face, LINE};
use crate::scene::widgets::corner;
use crate::scene::{DrawList, Layout, ink};

const KEY_SIDE: i32 = 14;

const MOVING: &str = "Or click, or use the arrows: with Shift, Left and Right slant up; with Ctrl, down. \
    Step into an enemy to attack, a downed ally to revive.";

const STEERING: &str = "The left stick or the cross steps eight ways, and walks on while it is held. \
    Step into an enemy to attack, a downed ally to revive. Hold the right trigger for each button's second use. \
    Actions, in the menu, has every other command.";
const BADGES: [&str; 5] = ["asleep", "wandering", "hunting", "fleeing", "shield"];

pub fn draw(catalog: &Catalog, keys: &Bindings, layout: &Layout, list: &mut DrawList) {
    let room = list.dialog(layout, [384, 274], ink::PANEL, &catalog.phrases.goal);
    let mut at = corner(room).offset(0, 2);
    let (clusters, moving) = if keys.pad.is_some() { (0, STEERING) } else { (3, MOVING) };
    for pad in 0..clusters {
        for index in 0..9 {
            let way = Pos::default().dir_to(Pos::new(index % 3 - 1, index / 3 - 1));
            let name =
                keys.names(&way.map_or(Command::Wait, Command::Move)).nth(pad).unwrap_or_default();
            let key = Face::Body.split(name.trim_start_matches("Num"), KEY_SIDE - 2).0;
            let cap = at.offset(index % 3 * (KEY_SIDE + 1), index / 3 * (KEY_SIDE + 1));
            list.plate(Rect::new(cap.x, cap.y, KEY_SIDE, KEY_SIDE), ink::RULE, ink::WELL);
            let colour = if index == 4 { ink::DIM } else { ink::GOLD };
            list.centred_text(cap.offset(8, 2), Face::Body, colour, key);
        }
        at = at.offset(3 * KEY_SIDE + 10, 0);
    }
    list.paragraph(at.offset(2, -2), room.x + room.width - at.x, 5, ink::TEXT, moving);

    // Slots that follow what is carried have no names of their own, and share one row.
    let is_shared = belt::follows_hero(catalog) && keys.pad.is_none();
    let commands: Vec<_> = input::labelled(catalog)
        .filter(|(it, _)| !matches!(it.command, Command::Move(_)))
        .filter(|(it, _)| keys.pad.as_ref().is_none_or(|pad| pad.of(&it.command).is_some()))
        .filter(|(it, _)| !(is_shared && matches!(it.command, Command::Belt(1..))))
        .collect();
    let rows = commands.len().div_ceil(2) as i32;
    // A full belt needs closer rows.
    let (top, pitch) = if rows <= 13 { (54, LINE + 1) } else { (50, LINE) };
    for ((binding, label), index) in commands.into_iter().zip(0..) {
        let at =
            corner(room).offset(index / rows * room.width / 2 + 34, top + index % rows * pitch);
        let (mut key, mut label) = (keys.name(&binding.command), label);
        if is_shared && binding.command == Command::Belt(0) {
            key = format!("{key}-{}", keys.name(&Command::Belt(BELT_KEYS - 1)));
            label = "use a belt item".to_owned();
        }
        let at = at.offset(if keys.pad.is_some() { 24 } else { 0 }, 0);
        let key = Face::Body.fit(&key, if keys.pad.is_some() { 62 } else { 38 });
        list.right_text(at, Face::Body, ink::GOLD, &key);
        list.text(
            at.offset(7, 0),
            Face::Body,
            ink::TEXT,
            &Face::Body.fit(&label, room.width / 2 - 43),
        );
    }

    let rule = room.y + (top + rows * pitch + 1).max(201);
    list.fill(Rect { y: rule, height: 1, ..room }, ink::RULE);
    let mut at = Pos::new(room.x + 12, rule + 6);
    for name in BADGES {
        let (badge, label) = (art::icon(name), at.offset(10, 0));
        list.sprite(badge, at.offset(-(badge.sprite().bounds().x as i32), 1));
        at = list.text(label, Face::Body, ink::DIM, name).offset(16, 0);
    }
    let advice = match rows {
        ..=15 => {
            "Nothing you see moves until you act. Step off a marked cell: a blow lands there next round."
        }
        _ => "Nothing you see moves until you act.",
    };
    list.paragraph(Pos::new(room.x, rule + 21), room.width, 2, ink::DIM, advice);
}
