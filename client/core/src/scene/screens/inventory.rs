//! The inventory: what the hero carries, what each thing does, and the buttons to use, drop or give it.

use deepwarren_art::Rgb;
use deepwarren_sdk::protocol::{Carried, Pos, Rect, Slot, Usage};

use crate::KeyCode;
use crate::input::Command;
use crate::play::{Inventory, wares, words};
use crate::scene::font::{Face, LINE};
use crate::scene::widgets::{BUTTON_HEIGHT, corner};
use crate::scene::{DrawList, Scene, ink};

const ROW: i32 = 17;
/// A longer list scrolls with the cursor.
const ROWS: usize = 10;
const ABOUT_LINES: usize = 3;

pub fn draw(scene: &Scene, inventory: &Inventory, list: &mut DrawList) {
    let items = inventory.rows(scene.hero);
    let shown = items.len().clamp(1, ROWS) as i32;
    let height = 32 + shown * ROW + 10 + ABOUT_LINES as i32 * LINE + BUTTON_HEIGHT;
    let room = list.dialog(scene.layout, [300, height], ink::PANEL, &title(scene, inventory));
    let first = (inventory.row + 1).saturating_sub(ROWS);
    for ((index, item), row) in items.iter().enumerate().skip(first).zip(0..shown) {
        let area = Rect { y: room.y + row * ROW, height: ROW, ..room };
        let is_chosen = index == inventory.row;
        let click = if is_chosen { Command::Confirm } else { Command::Select(index) };
        list.row(area, click, is_chosen);
        draw_row(scene, item, area, list);
    }

    let rule = Rect { y: room.y + shown * ROW + 3, height: 1, ..room };
    list.fill(rule, ink::RULE);
    let Some(item) = inventory.selected(scene.hero) else {
        list.text(corner(room), Face::Body, ink::DIM, "Nothing.");
        return;
    };
    list.paragraph(corner(rule).offset(0, 4), room.width, ABOUT_LINES, ink::TEXT, &item.about);
    let buttons = buttons(scene, inventory, item);
    let pitch = if buttons.iter().any(|it| it.2 == Command::Give) { 72 } else { 96 };
    let left = Rect::new(room.x, room.y + room.height - BUTTON_HEIGHT, pitch - 6, BUTTON_HEIGHT);
    for (key, label, command) in buttons {
        let x = match command {
            Command::Confirm => left.x,
            Command::Drop => left.x + pitch,
            Command::Give => left.x + 2 * pitch,
            _ => room.x + room.width - left.width,
        };
        list.button(Rect { x, ..left }, &key, label, command);
    }
}

/// Whether the scroll that is being read enchants.
fn enchants(scene: &Scene, inventory: &Inventory) -> Option<bool> {
    inventory.scroll.as_ref().map(|it| words::entry(&scene.catalog.items, it).does("enchant"))
}

pub fn title(scene: &Scene, inventory: &Inventory) -> String {
    match (enchants(scene, inventory), scene.hero.slots) {
        (Some(true), _) => "Enchant what?".into(),
        (Some(false), _) => "Use it on what?".into(),
        (None, Some(slots)) => {
            format!("Pack: {} of {slots} slots", wares::slots_used(scene.catalog, scene.hero))
        }
        (None, None) => "Pack".into(),
    }
}

/// Each with its key and label.
pub fn buttons(
    scene: &Scene,
    inventory: &Inventory,
    item: &Carried,
) -> Vec<(String, &'static str, Command)> {
    let verb = match (enchants(scene, inventory), item.usage) {
        (Some(true), _) => "Enchant",
        (None, Usage::Wield) => "Wield",
        (None, Usage::Wear) => "Wear",
        (None, Usage::Throw) => "Throw",
        _ => "Use",
    };
    let is_plain = inventory.scroll.is_none();
    let is_usable = !is_plain || !(item.equipped || wares::is_money(scene.catalog, item));
    let has_takers = scene.play.game.offers("give") && !scene.play.game.party().is_empty();
    let layout = &scene.settings.keys.layout;
    let buttons = [
        is_usable.then_some(("Enter".into(), verb, Command::Confirm)),
        is_plain.then_some((layout.name(KeyCode::KeyG), "Drop", Command::Drop)),
        (is_plain && has_takers).then_some((layout.name(KeyCode::KeyV), "Give", Command::Give)),
        Some(("Esc".into(), "Close", Command::Back)),
    ];
    buttons.into_iter().flatten().collect()
}

fn draw_row(scene: &Scene, item: &Carried, area: Rect, list: &mut DrawList) {
    list.sprite(scene.play.looks.item(&item.kind, 0), corner(area).offset(2, 0));
    let (title, (colour, state)) = (name(scene, item), state(scene, item));
    let title = Face::Body.fit(&title, area.width / 2);
    let end = list.text(corner(area).offset(23, 4), Face::Body, ink::TEXT, &title).offset(5, 0);
    list.text(end, Face::Body, colour, &state);
    let right = Pos::new(area.x + area.width - 4, end.y);
    list.right_text(right, Face::Body, ink::DIM, &figures(scene, item));
}

pub fn name(scene: &Scene, item: &Carried) -> String {
    match wares::is_money(scene.catalog, item) {
        true => "Purse".to_owned(),
        false => words::item_title(scene.catalog, item),
    }
}

/// How many there are, or that it is in use.
pub fn state(scene: &Scene, item: &Carried) -> (Rgb, String) {
    match item.usage {
        _ if wares::is_money(scene.catalog, item) => (ink::GOLD, item.count.to_string()),
        Usage::Wield if item.equipped => (ink::GOLD, "wielded".into()),
        Usage::Wear if item.equipped => (ink::GOLD, "worn".into()),
        _ if item.limit > 1 => (ink::DIM, format!("{}/{}", item.count, item.limit)),
        _ => (ink::DIM, String::new()),
    }
}

pub fn figures(scene: &Scene, item: &Carried) -> String {
    let heals = words::entry(&scene.catalog.items, &item.kind).does("mend");
    let Carried { power, range, .. } = item;
    match item.usage {
        _ if wares::is_money(scene.catalog, item) => "takes no slot".to_owned(),
        Usage::Wield => format!("{power:+} attack"),
        Usage::Wear if item.slot == Some(Slot::Lamp) => "lamp".to_owned(),
        Usage::Wear if item.slot == Some(Slot::Charm) => "charm".to_owned(),
        Usage::Wear => format!("{power:+} defense"),
        Usage::Throw if *power == 0 => format!("range {range}"),
        Usage::Throw => format!("power {power}, range {range}"),
        Usage::UseAt => format!("range {range}"),
        Usage::Use if *power > 0 && heals => format!("heals {power}"),
        Usage::Use if *power > 0 => format!("power {power}"),
        _ => String::new(),
    }
}
