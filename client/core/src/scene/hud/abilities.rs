//! The panel's row of abilities, with the lamp, the call-out and the rule book.

use deepwarren_art as art;
use deepwarren_sdk::protocol::{Pos, Rect};

use crate::input::{ABILITY_KEYS, Command};
use crate::play::{Picture, Purpose, Screen, words};
use crate::scene::font::Face;
use crate::scene::widgets::{SLOT, corner, slot_in};
use crate::scene::{DrawList, Scene, ink};

/// Returns the height used.
pub fn draw(scene: &Scene, room: Rect, list: &mut DrawList) -> i32 {
    let catalog = scene.catalog;
    let mut slots = (0..).map(|place| slot_in(room, place));
    let mut foot = room.y;
    let mut button =
        |icon: Option<Picture>, command, title: &str, about: &str, list: &mut DrawList| {
            let area = slots.next().unwrap_or(room);
            foot = area.y + SLOT + 3;
            draw_button(scene, area, icon, command, list);
            list.explain(area, title, about);
            area
        };
    for (index, ability) in scene.hero.abilities.iter().enumerate().take(2 * ABILITY_KEYS) {
        let entry = words::entry(&catalog.abilities, &ability.id);
        let about = format!("{} {}", entry.about, words::sentence(&words::figures(&entry)));
        let icon = scene.play.looks.ability(&ability.id);
        let area = button(Some(icon), Command::Ability(index), &entry.name, &about, list);
        if ability.ready_in > 0 {
            list.wash(area, ink::SHADOW, 190);
            let top = Pos::new(area.centre().x + 1, area.y + 5);
            list.label(top, Face::Title, ink::WHITE, &ability.ready_in.min(99).to_string());
        }
    }
    if scene.play.game.allows("hood") {
        let (icon, title) = lamp(scene);
        let icon = art::ability(icon).map(Picture::from);
        button(icon, Command::Hood, title, words::topic(catalog, "light"), list);
    }
    if scene.play.game.allows("call_out") {
        let icon = art::echo("call_out").map(Picture::from);
        button(icon, Command::Ping, "Call out", words::topic(catalog, "call_outs"), list);
    }
    if !catalog.topics.is_empty() {
        let area = button(None, Command::Book, "Rule book", "Every rule of this dungeon.", list);
        list.label(corner(area).offset(SLOT / 2 + 1, 7), Face::Title, ink::TEXT, "?");
    }
    foot - room.y
}

/// The icon and the label of the lamp's button.
pub fn lamp(scene: &Scene) -> (&'static str, &'static str) {
    match scene.view.you.hooded {
        true => ("lamp_hooded", "Open your lamp"),
        false => ("lamp_open", "Hood your lamp"),
    }
}

fn draw_button(
    scene: &Scene,
    area: Rect,
    icon: Option<Picture>,
    command: Command,
    list: &mut DrawList,
) {
    let is_aimed = matches!((&scene.play.screen, &command),
        (Screen::Aim(aim), &Command::Ability(index)) if aim.purpose == Purpose::Ability(index));
    let key = scene.settings.keys.badge(&command);
    let edge = if matches!(command, Command::Ability(_)) { ink::ALLY } else { ink::RULE };
    let is_lit = list.hotspot(area, command) || is_aimed;
    let [edge, ground] = if is_lit { [ink::GOLD, ink::CHOSEN] } else { [edge, ink::WELL] };
    list.plate(area, edge, ground);
    icon.into_iter().for_each(|icon| list.sprite(icon, corner(area).offset(3, 3)));
    if let Some(key) = key.map(|key| Face::Small.fit(&key, SLOT - 2)) {
        // The small face has no legible punctuation.
        let face = if key.chars().all(char::is_alphanumeric) { Face::Small } else { Face::Body };
        let top = corner(area).offset(2 + face.width(&key) / 2, 0);
        list.label(top, face, ink::GOLD, &key);
    }
}
