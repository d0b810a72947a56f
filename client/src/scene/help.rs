//! The overlay that lists the keys and explains the badges.

use deepwarren_art as art;
use deepwarren_sdk::protocol::{Pos, Rect};

use super::font::{Face, LINE};
use super::widgets::corner;
use super::{DrawList, Layout, ink};

const PADS: [&str; 3] = ["QWEASDZXC", "YKUH.LBJN", "789456123"];
const KEY_SIDE: i32 = 14;

const MOVING: &str = "Arrows move too: with Shift, Left and Right slant up; with Ctrl, down. \
    Hold a key to walk. Step into an enemy to attack, a downed ally to revive.";

const KEYS: [(&str, &str); 16] = [
    ("S .", "wait a round"),
    ("V >", "go down the stairs"),
    ("G ,", "pick up"),
    ("O", "close a door"),
    ("R", "strike at spear's reach"),
    ("F", "throw a knife"),
    ("1-5", "use an item on the belt"),
    (";", "look around"),
    ("I", "pack"),
    ("Tab", "card table"),
    ("T", "talk to the party"),
    ("Esc", "take your action back"),
    ("P", "next palette"),
    ("F11", "fullscreen"),
    ("F2", "new run, after one ends"),
    ("F1 ?", "this help"),
];

const BADGES: [&str; 5] = ["asleep", "wandering", "hunting", "fleeing", "shield"];

pub fn draw(layout: &Layout, list: &mut DrawList) {
    let room = list.dialog(layout, [384, 236], ink::PANEL, "Take the Goblin King's crown");
    let mut at = corner(room).offset(0, 2);
    for pad in PADS {
        for (key, index) in pad.chars().zip(0..) {
            let cap = at.offset(index % 3 * (KEY_SIDE + 1), index / 3 * (KEY_SIDE + 1));
            list.plate(Rect::new(cap.x, cap.y, KEY_SIDE, KEY_SIDE), ink::RULE, ink::WELL);
            let colour = if index == 4 { ink::DIM } else { ink::GOLD };
            list.centred_text(cap.offset(8, 2), Face::Body, colour, &key.to_string());
        }
        at = at.offset(3 * KEY_SIDE + 10, 0);
    }
    list.paragraph(at.offset(2, -2), room.x + room.width - at.x, 5, ink::TEXT, MOVING);

    let rows = KEYS.len() as i32 / 2;
    for ((key, meaning), index) in KEYS.into_iter().zip(0..) {
        let at =
            corner(room).offset(index / rows * room.width / 2 + 28, 58 + index % rows * (LINE + 2));
        list.right_text(at, Face::Body, ink::GOLD, key);
        list.text(at.offset(7, 0), Face::Body, ink::TEXT, meaning);
    }

    list.fill(Rect { y: room.y + 160, height: 1, ..room }, ink::RULE);
    let mut at = Pos::new(room.x + 12, room.y + 167);
    for name in BADGES {
        let (badge, label) = (art::icon(name), at.offset(10, 0));
        list.sprite(badge, at.offset(-(badge.sprite().bounds().x as i32), 1));
        at = list.text(label, Face::Body, ink::DIM, name).offset(16, 0);
    }
    let advice = "Nothing you see moves until you act. Step off a marked cell: a blow lands there next round.";
    list.paragraph(Pos::new(room.x, room.y + 183), room.width, 2, ink::DIM, advice);
}
