//! The inventory: what the hero carries, what each thing does, and the buttons to use, drop or give it.

use deepwarren_sdk::protocol::{Carried, Pos, Rect, Slot, Usage};

use super::font::{Face, LINE};
use super::widgets::{BUTTON_HEIGHT, corner};
use super::{DrawList, Scene, ink};
use crate::input::Command;
use crate::play::{Inventory, wares, words};

const ROW: i32 = 17;
/// A longer list scrolls with the cursor.
const ROWS: usize = 10;
const ABOUT_LINES: usize = 3;

pub fn draw(scene: &Scene, inventory: &Inventory, list: &mut DrawList) {
    let items = inventory.rows(scene.hero);
    let shown = items.len().clamp(1, ROWS) as i32;
    let height = 32 + shown * ROW + 10 + ABOUT_LINES as i32 * LINE + BUTTON_HEIGHT;
    let enchants =
        inventory.scroll.as_ref().map(|it| words::entry(&scene.catalog.items, it).does("enchant"));
    let pack = match scene.hero.slots {
        Some(slots) => {
            format!("Pack: {} of {slots} slots", wares::slots_used(scene.catalog, scene.hero))
        }
        None => "Pack".to_owned(),
    };
    let title = match enchants {
        Some(true) => "Enchant what?",
        Some(false) => "Use it on what?",
        None => &pack,
    };
    let room = list.dialog(scene.layout, [300, height], ink::PANEL, title);
    let first = (inventory.row + 1).saturating_sub(ROWS);
    for ((index, item), row) in items.iter().enumerate().skip(first).zip(0..shown) {
        let area = Rect { y: room.y + row * ROW, height: ROW, ..room };
        let is_chosen = index == inventory.row;
        let click = if is_chosen { Command::Confirm } else { Command::Select(index) };
        let is_hovered = list.hotspot(area, click);
        if is_chosen || is_hovered {
            list.rounded(area, if is_chosen { ink::CHOSEN } else { ink::WELL });
        }
        draw_row(scene, item, area, list);
    }

    let rule = Rect { y: room.y + shown * ROW + 3, height: 1, ..room };
    list.fill(rule, ink::RULE);
    let Some(item) = inventory.selected(scene.hero) else {
        list.text(corner(room), Face::Body, ink::DIM, "Nothing.");
        return;
    };
    list.paragraph(corner(rule).offset(0, 4), room.width, ABOUT_LINES, ink::TEXT, &item.about);
    let verb = match item.usage {
        _ if enchants == Some(true) => "Enchant",
        _ if enchants == Some(false) => "Use",
        Usage::Wield => "Wield",
        Usage::Wear => "Wear",
        Usage::Throw => "Throw",
        _ => "Use",
    };
    let has_takers = scene.play.game.offers("give") && !scene.play.game.party().is_empty();
    let pitch = if has_takers && inventory.scroll.is_none() { 72 } else { 96 };
    let left = Rect::new(room.x, room.y + room.height - BUTTON_HEIGHT, pitch - 6, BUTTON_HEIGHT);
    if inventory.scroll.is_some() || !(item.equipped || wares::is_money(scene.catalog, item)) {
        list.button(left, "Enter", verb, Command::Confirm);
    }
    if inventory.scroll.is_none() {
        list.button(Rect { x: left.x + pitch, ..left }, "G", "Drop", Command::Drop);
        if has_takers {
            list.button(Rect { x: left.x + 2 * pitch, ..left }, "V", "Give", Command::Give);
        }
    }
    list.button(
        Rect { x: room.x + room.width - left.width, ..left },
        "Esc",
        "Close",
        Command::Back,
    );
}

fn draw_row(scene: &Scene, item: &Carried, area: Rect, list: &mut DrawList) {
    list.sprite(scene.play.looks.item(&item.kind, 0), corner(area).offset(2, 0));
    let is_money = wares::is_money(scene.catalog, item);
    let title = if is_money { "Purse".to_owned() } else { words::item_title(scene.catalog, item) };
    let title = Face::Body.fit(&title, area.width / 2);
    let end = list.text(corner(area).offset(23, 4), Face::Body, ink::TEXT, &title).offset(5, 0);
    match item.usage {
        _ if is_money => list.text(end, Face::Body, ink::GOLD, &item.count.to_string()),
        Usage::Wield if item.equipped => list.text(end, Face::Body, ink::GOLD, "wielded"),
        Usage::Wear if item.equipped => list.text(end, Face::Body, ink::GOLD, "worn"),
        _ if item.limit > 1 => {
            list.text(end, Face::Body, ink::DIM, &format!("{}/{}", item.count, item.limit))
        }
        _ => end,
    };
    let heals = words::entry(&scene.catalog.items, &item.kind).does("mend");
    let Carried { power, range, .. } = item;
    let figures = match item.usage {
        _ if is_money => "takes no slot".to_owned(),
        Usage::Wield => format!("{power:+} attack"),
        Usage::Wear if item.slot == Some(Slot::Lamp) => "lamp".to_owned(),
        Usage::Wear if item.slot == Some(Slot::Charm) => "charm".to_owned(),
        Usage::Wear => format!("{power:+} defense"),
        Usage::Throw if *power == 0 => format!("range {range}"),
        Usage::Throw => format!("power {power}, range {range}"),
        Usage::UseAt => format!("range {range}"),
        Usage::Use if *power > 0 && heals => format!("heals {power}"),
        Usage::Use if *power > 0 => format!("power {power}"),
        _ => return,
    };
    list.right_text(Pos::new(area.x + area.width - 4, end.y), Face::Body, ink::DIM, &figures);
}
