//! The foot of the side panel: the party, and the enemies in sight.

use deepwarren_art::Rgb;
use deepwarren_sdk::protocol::{Actor, Companion, Rect, Status};

use crate::input::Command;
use crate::play::{Picture, words};
use crate::scene::floor::actors;
use crate::scene::font::{Face, LINE};
use crate::scene::marks::{self, Mark};
use crate::scene::widgets::{corner, right};
use crate::scene::{DrawList, Scene, ink};

const ROW: i32 = 18;
const HEADING: i32 = 11;

/// One hero or monster in a list.
pub struct Entry {
    pub sprite: Picture,
    pub name: String,
    pub colour: Rgb,
    pub note: String,
    /// Beside the note.
    mark: Option<(Mark, Rgb)>,
    leads: bool,
    pub health: [i32; 2],
    bar: Rgb,
    click: Command,
}

/// Returns whether the party's heading is at the top of `room`.
pub fn draw(scene: &Scene, room: Rect, list: &mut DrawList) -> bool {
    let party: Vec<_> = scene.play.game.party().iter().map(|hero| ally(scene, hero)).collect();
    let mut enemies: Vec<_> = scene.view.enemies().collect();
    enemies
        .sort_by_key(|enemy| (!enemy.leader, enemy.pos().distance_squared(scene.view.you.pos())));
    let enemies: Vec<_> = enemies.into_iter().map(|it| enemy(scene, it)).collect();
    let kept = if enemies.is_empty() { 0 } else { (HEADING + 2 * ROW).min(room.height / 2) };
    let height = actor_list("Party", &party, Rect { height: room.height - kept, ..room }, list);
    if height > 0 {
        list.hotspot(Rect { height: HEADING - 1, ..room }, Command::Party);
    }
    actor_list(
        "In sight",
        &enemies,
        Rect { y: room.y + height, height: room.height - height, ..room },
        list,
    );
    height > 0
}

pub fn ally(scene: &Scene, hero: &Companion) -> Entry {
    let seen = scene.view.allies().find(|ally| ally.id == hero.id);
    let health = seen.map_or([hero.health, hero.max_health], |it| [it.health, it.max_health]);
    let status = seen.map_or(hero.status, |ally| ally.status);
    let game = &scene.play.game;
    let is_deciding = game.waiting().is_some_and(|waiting| waiting.names.contains(&hero.name));
    let mark = if game.choices().iter().any(|choice| choice.id == hero.id) {
        Some((marks::CHOSEN, ink::GOOD))
    } else if is_deciding {
        Some((marks::DECIDING, ink::GOLD))
    } else {
        scene.play.is_muted(&hero.name).then_some((marks::MUTED, ink::DIM))
    };
    let note = match words::status(status) {
        Some(status) => status.to_owned(),
        None if game.floor().is_some_and(|it| it.depth != hero.depth) => {
            format!("floor {}", hero.depth)
        }
        None => health[0].to_string(),
    };
    let colour =
        if matches!(status, Status::Downed | Status::Fallen) { ink::BAD } else { ink::ALLY };
    let sprite = scene.play.looks.hero(hero.id, hero.class.as_deref(), status, 0);
    Entry {
        sprite,
        name: hero.name.clone(),
        colour,
        note,
        health,
        bar: ink::GOOD,
        mark,
        leads: scene.play.is_leader(&hero.name),
        // Following would pause at the danger that has felled them.
        click: match status {
            Status::Downed => Command::ToAlly(Some(hero.id)),
            _ => Command::Follow(Some(hero.id)),
        },
    }
}

fn enemy(scene: &Scene, enemy: &Actor) -> Entry {
    Entry {
        sprite: actors::sprite(scene, enemy, 0),
        name: words::actor_title(scene.catalog, enemy),
        colour: if enemy.leader { ink::GOLD } else { ink::TEXT },
        note: enemy.state.and_then(words::state).unwrap_or_default().to_owned(),
        health: [enemy.health, enemy.max_health],
        bar: ink::HEALTH,
        mark: None,
        leads: false,
        click: Command::Click(enemy.pos()),
    }
}

/// As many entries as fit, under a heading that counts the rest. Returns the height used.
fn actor_list(heading: &str, entries: &[Entry], room: Rect, list: &mut DrawList) -> i32 {
    if entries.is_empty() || room.height < HEADING {
        return 0;
    }
    let shown = entries.len().min(((room.height - HEADING) / ROW) as usize);
    let heading = match entries.len() - shown {
        0 => heading.to_owned(),
        more => format!("{heading} (+{more} more)"),
    };
    let end = list.text(corner(room).offset(0, 1), Face::Small, ink::DIM, &heading).offset(3, 4);
    list.fill(Rect::new(end.x, end.y, room.x + room.width - end.x, 1), ink::RULE);
    for (entry, row) in entries[..shown].iter().zip(0..) {
        let top = HEADING + row * ROW;
        let area = Rect { y: room.y + top - 1, height: ROW, ..room };
        list.row(area, entry.click.clone(), false);
        list.sprite(entry.sprite, corner(room).offset(0, top));
        if entry.leads {
            list.mark(corner(room).offset(-2, top - 1), marks::LEADER, ink::GOLD);
        }
        let at = corner(room).offset(19, top);
        // An enemy's badge tells its state too, so its name comes first.
        let is_tight =
            Face::Body.width(&entry.name) + Face::Small.width(&entry.note) > room.width - 20;
        let note = if is_tight && entry.bar == ink::HEALTH { "" } else { &entry.note };
        let mut note = list.right_text(right(room, top + 1), Face::Small, ink::DIM, note);
        if let Some((mark, colour)) = entry.mark {
            note.x -= mark[0].len() as i32 + 3;
            list.mark(note.offset(1, 1), mark, colour);
        }
        list.text(at, Face::Body, entry.colour, &Face::Body.fit(&entry.name, note.x - at.x - 1));
        let [health, most] = entry.health.map(i64::from);
        list.bar(Rect::new(at.x, at.y + LINE, room.width - 19, 5), health, most, entry.bar);
    }
    HEADING + shown as i32 * ROW
}
