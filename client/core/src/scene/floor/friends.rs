//! Draws what friends have chosen for the round that waits, and the way to those out of sight.

use deepwarren_sdk::printable;
use deepwarren_sdk::protocol::{Actor, Choice, Pos, flight, limits};

use crate::play::whereabouts;
use crate::scene::font::Face;
use crate::scene::layout::CELL;
use crate::scene::{DrawList, Labels, Scene, ink, marks};

/// More than any burst in sight covers.
const CELLS: usize = 512;
/// The most arrows to friends out of sight.
const ARROWS: usize = 4;

fn choices<'a>(scene: &Scene<'a>) -> impl Iterator<Item = &'a Choice> {
    let choices = if scene.play.is_live() { scene.play.game.choices() } else { &[] };
    choices.iter().take(limits::HEROES)
}

fn in_sight<'a>(scene: &Scene<'a>, cells: &'a [Pos]) -> Vec<Pos> {
    cells.iter().copied().take(CELLS).filter(|&at| scene.play.game.map().is_visible(at)).collect()
}

fn way(from: Pos, to: Pos) -> [i32; 2] {
    [to.x - from.x, to.y - from.y]
}

fn is_missile(choice: &Choice) -> bool {
    matches!(choice.kind.as_deref(), Some("throw" | "use")) || !choice.area.is_empty()
}

/// The part that lies under the actors and their badges: the burst, and brackets round the target.
pub fn draw_areas(scene: &Scene, list: &mut DrawList) {
    for choice in choices(scene) {
        let cells = in_sight(scene, &choice.area).into_iter();
        let areas: Vec<_> = cells.map(|cell| scene.camera.area(cell)).collect();
        areas.iter().for_each(|&area| list.wash(area, ink::ALLY, 45));
        list.contour(&areas, ink::ALLY);
        let target = choice.target.and_then(|id| scene.actor(id)).map(Actor::pos);
        let landing = in_sight(scene, &choice.path).pop().filter(|_| is_missile(choice));
        if let Some(cell) = target.or(landing) {
            list.brackets(scene.camera.area(cell).grown(1), 5, ink::ALLY);
        }
    }
}

pub fn draw(scene: &Scene, labels: &mut Labels, list: &mut DrawList) {
    let actors = scene.view.actors.iter().chain([&scene.view.you]);
    let mut taken: Vec<_> = actors.map(Actor::pos).collect();
    choices(scene).for_each(|choice| draw_choice(scene, choice, &mut taken, list));
    draw_arrows(scene, labels, list);
}

fn draw_choice(scene: &Scene, choice: &Choice, taken: &mut Vec<Pos>, list: &mut DrawList) {
    let camera = scene.camera;
    let centre = |cell| camera.area(cell).centre();
    let from = scene.actor(choice.id).map(Actor::pos);
    let target = choice.target.and_then(|id| scene.actor(id)).map(Actor::pos);
    let path = in_sight(scene, &choice.path);
    let is_missile = is_missile(choice);
    let is_empty = |cell| cell != scene.view.you.pos() && scene.view.actor_at(cell).is_none();
    let previous = [from].into_iter().chain(path.iter().copied().map(Some));
    // No sprite is drawn over.
    for (&cell, before) in path.iter().zip(previous).filter(|(it, _)| is_empty(**it)) {
        match before.filter(|&it| !is_missile && it.steps_to(cell) == 1) {
            Some(before) => list.pointer(centre(cell), way(before, cell), 6, ink::ALLY),
            None => {
                list.mark(centre(cell).offset(-2, -2), &[" ## ", "####", "####", " ## "], ink::ALLY)
            }
        }
    }
    let Some(from) = from else { return };
    if let Some(ability) = &choice.ability {
        // Away from what it falls on, clear of the friend's name, and over no actor or other icon.
        let away = if choice.area.iter().any(|cell| cell.x < from.x) { 1 } else { -1 };
        let places =
            [(away, 0), (away, 1), (0, 1), (-away, 0), (-away, 1), (away, -1), (-away, -1)];
        let mut places = places.into_iter().map(|(dx, dy)| from.offset(dx, dy));
        if let Some(cell) = places.find(|cell| !taken.contains(cell)) {
            taken.push(cell);
            list.plate(camera.area(cell).grown(1), ink::ALLY, ink::PANEL);
            list.sprite(scene.play.looks.ability(ability), camera.corner(cell));
        }
    }
    match target.or(path.first().copied().filter(|_| is_missile)) {
        Some(to) if to != from => {
            // At the edge of the friend's cell, which tells whose brackets they are.
            let [dx, dy] = way(from, to);
            let steps = from.steps_to(to);
            let edge = centre(from).offset(dx * (CELL / 2) / steps, dy * (CELL / 2) / steps);
            list.pointer(edge, [dx, dy], 5, ink::ALLY);
        }
        _ if path.is_empty() => {
            list.mark(camera.corner(from).offset(10, 8), marks::CHOSEN, ink::GOOD)
        }
        _ => {}
    }
}

/// Towards those of a waiting round's group whom the hero cannot see, and the one that it follows.
fn draw_arrows(scene: &Scene, labels: &mut Labels, list: &mut DrawList) {
    let (game, here) = (&scene.play.game, scene.view.you.pos());
    let group = game.waiting().map_or(&[][..], |waiting| &waiting.group);
    let followed = scene.play.following().map(|(ally, _)| ally.id);
    let unseen = game.party().iter().filter(|hero| scene.actor(hero.id).is_none());
    let mut wanted: Vec<_> = unseen
        .filter_map(|hero| {
            let member = group.iter().find(|member| member.id == hero.id);
            let there = whereabouts(game, hero.id).filter(|&at| at != here)?;
            let sees_danger = member.is_some_and(|it| it.sees_danger);
            (member.is_some() || followed == Some(hero.id)).then_some((hero, there, sees_danger))
        })
        .collect();
    wanted.sort_by_key(|&(_, there, sees_danger)| (!sees_danger, here.steps_to(there)));
    // Clear of the banner above, and of the window's edges.
    let shown = scene.camera.cells().grown(-3);
    let mut taken = Vec::new();
    for (hero, there, sees_danger) in wanted.into_iter().take(ARROWS) {
        let line: Vec<_> = flight(here, there).take_while(|&at| shown.contains(at)).collect();
        let seen = line.iter().take_while(|&&at| game.map().is_visible(at)).count();
        // Far enough out that its name does not cover the hero.
        let Some(&cell) = line.get(seen.max(1)).or(line.last()) else { continue };
        let around = [cell].into_iter().chain(cell.neighbours());
        let is_free =
            |at: &Pos| !taken.contains(at) && scene.view.actor_at(*at).is_none() && *at != here;
        let cell = around.into_iter().find(is_free).unwrap_or(cell);
        let (area, colour) =
            (scene.camera.area(cell), if sees_danger { ink::GOLD } else { ink::ALLY });
        list.pointer(area.centre(), way(here, there), 8, colour);
        let name = Face::Small.fit(&printable(&hero.name), 3 * CELL);
        let dy = if there.y > here.y { CELL + 1 } else { -9 };
        let top = Pos::new(area.centre().x, area.y + dy);
        labels.draw(top, colour, &format!("{name} {}", here.steps_to(there)), list);
        taken.push(cell);
    }
}
