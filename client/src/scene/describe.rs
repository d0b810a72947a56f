//! Says what is on the cell under the aim or the mouse, at the foot of the map.

use deepwarren_sdk::protocol::{Actor, HazardKind, Pos, Rect, Stats};

use super::font::{Face, LINE};
use super::{DrawList, Scene, ink};
use crate::play::words;

const LINES: usize = 4;

/// Returns the row at which it starts.
pub fn draw(scene: &Scene, foot: i32, list: &mut DrawList) -> i32 {
    let map = scene.layout.map;
    let Some(text) = scene.focus.and_then(|cell| describe(scene, cell)) else { return foot };
    let lines = Face::Body.wrap(&text, map.width - 8, 0).len().min(LINES);
    let height = lines as i32 * LINE + 3;
    // It gives way to the cell that it describes.
    let is_under = scene
        .focus
        .is_some_and(|cell| (scene.camera.corner(cell).y + 12) * scene.layout.zoom > foot - height);
    let top = if is_under { map.y + 2 * LINE + 8 } else { foot - height };
    list.wash(Rect::new(map.x, top, map.width, height), ink::PANEL, 225);
    list.paragraph(Pos::new(map.x + 4, top + 2), map.width - 8, LINES, ink::TEXT, &text);
    if is_under { foot } else { top }
}

fn describe(scene: &Scene, cell: Pos) -> Option<String> {
    let map = scene.play.game.map();
    let tile = map.tile(cell)?;
    if let Some(actor) = scene.view.actor_at(cell) {
        return Some(describe_actor(scene, actor));
    }
    let hazards =
        scene.view.hazards.iter().filter(|hazard| hazard.pos() == cell).map(|hazard| match hazard
            .kind
        {
            HazardKind::Fire if hazard.harmless => "An ally's fire: it cannot hurt you.".to_owned(),
            HazardKind::Fire => "Fire!".to_owned(),
            kind => format!("A {} lands here next round!", words::noun(words::hazard(kind))),
        });
    let loot = map.loot().iter().filter(|loot| loot.pos() == cell);
    let loot = loot.map(|loot| words::sentence(&words::counted(&loot.kind, loot.count)));
    let traits = [
        (!map.is_visible(cell), "remembered"),
        (tile.walkable && tile.opaque, "blocks sight"),
        (tile.walkable && tile.cover, "stops missiles"),
        (tile.walkable && tile.wet, "puts out fire, stops dodging"),
        (tile.flammable, "burns"),
    ];
    let ground = words::sentence(&with_traits(words::noun(&tile.name), traits));
    Some(hazards.chain(loot).chain([ground]).collect::<Vec<_>>().join(" "))
}

fn describe_actor(scene: &Scene, actor: &Actor) -> String {
    let title = format!("{} {}/{}", words::actor_title(actor), actor.health, actor.max_health);
    let doing = actor.state.and_then(words::state).or(words::status(actor.status));
    let traits = [
        (doing.is_some(), doing.unwrap_or_default()),
        (actor.revivable.is_some(), "step into them to revive"),
        (
            actor.leader,
            if actor.kind == "king" { "wears the crown" } else { "guards the way down" },
        ),
        (actor.shield > 0, &format!("shield {}", actor.shield)),
        (actor.burning, "burning"),
    ];
    let mut text = with_traits(title, traits) + ".";
    if let Some(theirs) = actor.stats {
        let mut yours = scene.hero.stats;
        if scene.play.game.map().tile(scene.view.you.pos()).is_some_and(|tile| tile.wet) {
            yours.dodge = 0;
        }
        text += &format!(
            " You deal {}.",
            blows(yours, theirs, actor.health.saturating_add(actor.shield))
        );
        text += &format!(" It deals {}.", blows(theirs, yours, scene.view.you.health));
    }
    text
}

/// `4-6, 90% to hit, 2-3 blows to kill`.
fn blows(attacker: Stats, defender: Stats, health: i32) -> String {
    let (least, most) = Stats::damage(attacker.attack, defender.defense).into_inner();
    let span =
        |low: i32, high: i32| if low == high { low.to_string() } else { format!("{low}-{high}") };
    let [fewest, longest] = [most, least].map(|damage| (health.max(1) - 1) / damage + 1);
    let (chance, plural) =
        (100 - defender.dodge.clamp(0, 100), if longest == 1 { "" } else { "s" });
    format!(
        "{}, {chance}% to hit, {} blow{plural} to kill",
        span(least, most),
        span(fewest, longest)
    )
}

fn with_traits<const N: usize>(name: String, traits: [(bool, &str); N]) -> String {
    let held: Vec<_> = traits.iter().filter(|(holds, _)| *holds).map(|&(_, it)| it).collect();
    if held.is_empty() { name } else { format!("{name}: {}", held.join(", ")) }
}
