//! The side panel: the floor, the hero, and its belt and gear, above the lists of actors.

use deepwarren_art as art;
use deepwarren_sdk::protocol::{Carried, Pos, Rect, Usage};

use super::{abilities, actor_lists, describe};
use crate::input::{BELT_KEYS, Command};
use crate::play::{belt, vitals, wares, words};
use crate::scene::font::{Face, LINE};
use crate::scene::screens::card;
use crate::scene::widgets::{BUTTON_HEIGHT, SLOT, SLOTS_ACROSS, corner, right, slot_in};
use crate::scene::{DrawList, Effect, Scene, Stamp, ink, marks};

const BELT_ROWS: usize = 3;

pub fn draw(scene: &Scene, list: &mut DrawList) {
    let area = scene.layout.panel;
    list.fill(area, ink::PANEL);
    list.fill(Rect { width: 1, ..area }, ink::RULE);
    let mut room = Rect::new(area.x + 5, area.y + 3, area.width - 9, area.height - 4);
    for part in [floor, hero, statuses, stats, abilities::draw, belt, gear, trinkets, cards] {
        let height = part(scene, room, list);
        (room.y, room.height) = (room.y + height, room.height - height);
    }
    if actor_lists::draw(scene, room, list) {
        lock(scene, right(room, 1), list);
    }
}

/// A padlock that ends at `end`, if the dungeon is locked. Returns its width.
fn lock(scene: &Scene, end: Pos, list: &mut DrawList) -> i32 {
    if !scene.play.game.terms().is_some_and(|terms| terms.locked) {
        return 0;
    }
    let area = Rect::new(end.x - 11, end.y - 1, 11, 9);
    let is_hovered = list.hotspot(area, Command::Party);
    list.fill(area, ink::PANEL);
    list.mark(end.offset(-7, 0), marks::LOCK, if is_hovered { ink::WHITE } else { ink::GOLD });
    area.width
}

fn floor(scene: &Scene, room: Rect, list: &mut DrawList) -> i32 {
    let Some(floor) = scene.play.game.floor() else { return 0 };
    let end = list.text(corner(room), Face::Title, ink::GOLD, &format!("Floor {}", floor.depth));
    if floor.floors > 0 {
        list.text(end.offset(1, 4), Face::Body, ink::DIM, &format!("/{}", floor.floors));
    }
    list.right_text(right(room, 5), Face::Small, ink::DIM, &format!("round {}", scene.view.round));
    let level = words::entry(&scene.catalog.levels, &floor.level);
    let is_alone = scene.play.game.party().is_empty();
    let taken = if is_alone { lock(scene, right(room, 16), list) } else { 0 };
    let line = Rect::new(room.x, room.y + 14, room.width - taken, LINE);
    list.explain(line, &level.name, &level.about);
    let level = Face::Body.fit(&words::capital(&level.name), room.width - taken);
    list.text(corner(room).offset(0, 14), Face::Body, ink::TEXT, &level);
    list.fill(Rect { y: room.y + 26, height: 1, ..room }, ink::RULE);
    30
}

fn hero(scene: &Scene, room: Rect, list: &mut DrawList) -> i32 {
    let (hero, you) = (scene.hero, &scene.view.you);
    list.plate(Rect::new(room.x, room.y, SLOT, SLOT), ink::RULE, ink::WELL);
    let portrait = scene.play.looks.hero(hero.id, hero.class.as_deref(), hero.status, 0);
    list.sprite(portrait, corner(room).offset(3, 3));
    if let Some(class) = hero.class.as_deref().and_then(|id| scene.catalog.classes.get(id)) {
        let about = format!("{} {}", class.about, class.sense);
        list.explain(Rect::new(room.x, room.y, SLOT, SLOT), &class.name, &about);
    }
    if !scene.play.game.party().is_empty() && scene.play.is_leader(&hero.name) {
        list.mark(corner(room).offset(-2, -2), marks::LEADER, ink::GOLD);
    }
    let beside = Rect { x: room.x + SLOT + 3, width: room.width - SLOT - 3, ..room };
    let level =
        list.right_text(right(room, 0), Face::Body, ink::GOLD, &format!("Lv {}", hero.level));
    list.text(
        corner(beside),
        Face::Body,
        ink::TEXT,
        &Face::Body.fit(&hero.name, level.x - beside.x - 3),
    );

    let health = Rect { y: room.y + 10, height: 12, ..beside };
    list.bar(health, you.health.into(), you.max_health.into(), ink::HEALTH);
    if vitals::is_failing(you) {
        list.border(health, if scene.clock.beat() % 4 < 2 { ink::BAD } else { ink::WHITE });
    }
    let colour = if vitals::is_failing(you) { ink::GOLD } else { ink::WHITE };
    let figures = format!("{}/{}", you.health, you.max_health);
    list.label(Pos::new(health.centre().x, health.y + 1), Face::Body, colour, &figures);
    let next = hero.next_level.unwrap_or(hero.experience);
    let end = list.text(
        corner(room).offset(0, 23),
        Face::Small,
        ink::DIM,
        &format!("xp {}/{next}", hero.experience),
    );
    let bar = Rect::new(end.x + 2, end.y + 2, room.x + room.width - end.x - 2, 4);
    list.bar(bar, hero.experience.into(), next.into(), ink::GOLD);
    31
}

fn statuses(scene: &Scene, room: Rect, list: &mut DrawList) -> i32 {
    if scene.view.you.statuses.is_empty() {
        return 0;
    }
    let names = words::capital(&words::statuses(scene.catalog, &scene.view.you));
    let abouts = describe::explain_statuses(scene, &scene.view.you.statuses);
    list.explain(Rect { height: LINE + 1, ..room }, &names, &abouts);
    list.text(
        corner(room).offset(0, 1),
        Face::Body,
        ink::GOLD,
        &Face::Body.fit(&names, room.width),
    );
    LINE + 1
}

fn stats(scene: &Scene, room: Rect, list: &mut DrawList) -> i32 {
    let stats = scene.hero.stats;
    let figures = [
        ("attack", stats.attack.to_string()),
        ("defense", stats.defense.to_string()),
        ("dodge", format!("{}%", stats.dodge)),
        ("crit", format!("{}%", stats.crit)),
    ];
    for ((icon, figure), index) in figures.into_iter().zip(0..) {
        let at = corner(room).offset(index * (room.width - 2) / 4 - 2, 0);
        list.sprite(art::icon(icon), at);
        list.text(at.offset(15, 4), Face::Small, ink::TEXT, &figure);
    }
    18
}

fn belt(scene: &Scene, room: Rect, list: &mut DrawList) -> i32 {
    // A slot with no key takes up room only while its item is carried.
    let is_carried = |kind: Option<&str>| kind.is_some_and(|it| scene.hero.item(it).is_some());
    let kinds = belt::of_hero(scene.catalog, Some(scene.hero))
        .into_iter()
        .map(|slot| slot.map(|it| it.kind));
    let shown = kinds.enumerate().filter(|&(index, kind)| index < BELT_KEYS || is_carried(kind));
    let mut height = 0;
    for (place, (index, kind)) in shown.take(BELT_ROWS * SLOTS_ACROSS).enumerate() {
        let area = slot_in(room, place);
        match kind {
            Some(kind) => belt_slot(scene, kind, index, area, list),
            None => list.plate(area, ink::RULE, ink::WELL),
        }
        height = area.y + SLOT + 3 - room.y;
    }
    height
}

fn belt_slot(scene: &Scene, kind: &str, index: usize, slot: Rect, list: &mut DrawList) {
    let is_hovered = list.hotspot(slot, Command::Apply(kind.to_owned().into()));
    list.plate(slot, if is_hovered { ink::GOLD } else { ink::RULE }, ink::WELL);
    let stamp = Stamp::new(scene.play.looks.item(kind, 0), corner(slot).offset(3, 3));
    let carried = scene.hero.item(kind);
    if let Some(item) = carried {
        list.stamp(stamp);
        list.explain(slot, &words::item_title(scene.catalog, item), &item.about);
        let count = format!("×{}", item.count);
        let top = corner(slot).offset(SLOT - Face::Small.width(&count) / 2 - 1, SLOT - 8);
        list.label(top, Face::Small, ink::WHITE, &count);
    } else {
        list.stamp(stamp.tinted(ink::RULE).with(Effect::Silhouette));
    }
    if let Some(key) = scene.settings.keys.badge(&Command::Belt(index)) {
        let colour = if carried.is_some() { ink::GOLD } else { ink::DIM };
        let key = Face::Small.fit(&key, SLOT - 2);
        let top = corner(slot).offset(2 + Face::Small.width(&key) / 2, 0);
        list.label(top, Face::Small, colour, &key);
    }
}

fn gear(scene: &Scene, room: Rect, list: &mut DrawList) -> i32 {
    let half = room.width / 2;
    let is_hovered = list.hotspot(Rect { height: 16, ..room }, Command::Inventory);
    if scene.hero.items.iter().all(|item| !item.equipped) {
        let colour = if is_hovered { ink::GOLD } else { ink::DIM };
        list.text(corner(room).offset(0, 4), Face::Small, colour, "No weapon or armour");
    }
    for (item, index) in
        scene.hero.items.iter().filter(|item| item.equipped && item.slot.is_none()).zip(0..2)
    {
        let at = corner(room).offset(index * half - 1, 0);
        list.explain(
            Rect::new(at.x, at.y, half, 16),
            &words::item_title(scene.catalog, item),
            &item.about,
        );
        list.sprite(scene.play.looks.item(&item.kind, 0), at);
        let name = Face::Small.fit(&gear_title(scene, item), half - 14);
        list.text(
            at.offset(17, 4),
            Face::Small,
            if is_hovered { ink::GOLD } else { ink::TEXT },
            &name,
        );
    }
    18
}

/// The purse, the lamp and charms that are worn, and the cards whose rules are alive.
fn trinkets(scene: &Scene, room: Rect, list: &mut DrawList) -> i32 {
    let mut at = corner(room);
    let purse = wares::purse(scene.catalog, scene.hero);
    if let Some((kind, money)) = wares::currency(scene.catalog).filter(|_| purse > 0) {
        list.sprite(scene.play.looks.item(kind, 0), at);
        let end = list.text(at.offset(16, 3), Face::Body, ink::GOLD, &purse.to_string());
        let area = Rect::new(at.x, at.y, end.x - at.x, 16);
        list.hotspot(area, Command::Inventory);
        list.explain(area, &format!("Purse: {}", money.counted(purse)), &money.about);
        at.x = end.x + 3;
    }
    for item in scene.hero.items.iter().filter(|it| it.equipped && it.slot.is_some()).take(3) {
        let area = Rect::new(at.x, at.y, 16, 16);
        list.hotspot(area, Command::Inventory);
        list.explain(area, &words::item_title(scene.catalog, item), &item.about);
        list.sprite(scene.play.looks.item(&item.kind, 0), at);
        at.x += 17;
    }
    let alive = scene.hero.cards.stacks.iter().flat_map(|stack| &stack.alive);
    for rule in alive.filter_map(|id| scene.catalog.cards.get(&**id)) {
        let area = Rect::new(at.x, at.y + 2, 17, 11);
        if let Some(face) = rule.face.filter(|_| at.x + area.width <= room.x + room.width) {
            list.hotspot(area, Command::Cards);
            list.explain(area, &rule.name, &rule.about);
            card::index(face, area, list);
            at.x += 19;
        }
    }
    if at.x > room.x { 17 } else { 0 }
}

/// Armour goes by the first word of its name, since its picture says the rest.
fn gear_title(scene: &Scene, item: &Carried) -> String {
    let title = words::item_title(scene.catalog, item);
    match title.split_once(' ').filter(|_| item.usage == Usage::Wear) {
        Some((first, _)) if item.enchantment > 0 => format!("{first} +{}", item.enchantment),
        Some((first, _)) => first.to_owned(),
        None => title,
    }
}

fn cards(scene: &Scene, room: Rect, list: &mut DrawList) -> i32 {
    let table = &scene.hero.cards;
    let label = match table.draws {
        _ if table.top.is_some() => "Place your cards",
        0 => return 0,
        _ => "Draw your cards",
    };
    list.button(
        Rect { height: BUTTON_HEIGHT, ..room },
        &scene.settings.keys.name(&Command::Cards),
        label,
        Command::Cards,
    );
    BUTTON_HEIGHT + 2
}
