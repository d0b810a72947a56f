//! Says what is on the cell under the aim or the mouse, at the foot of the map.

use deepwarren_sdk::protocol::{Actor, Entry, Hazard, HazardKind, Pos, Rect, Stats, Usage};

use super::font::{Face, LINE};
use super::{DrawList, Scene, ink};
use crate::play::words;

/// For the facts, and again for what the catalog says.
const LINES: usize = 4;

/// Returns the row at which it starts.
pub fn draw(scene: &Scene, foot: i32, list: &mut DrawList) -> i32 {
    let map = scene.layout.map;
    let Some((text, about)) = scene.focus.and_then(|cell| describe(scene, cell)) else {
        return foot;
    };
    let lines = |text: &str| match text {
        "" => 0,
        _ => Face::Body.wrap(text, map.width - 8, 0).len().min(LINES),
    };
    let height = (lines(&text) + lines(&about)) as i32 * LINE + 3;
    // It gives way to the cell that it describes.
    let is_under = scene
        .focus
        .is_some_and(|cell| (scene.camera.corner(cell).y + 12) * scene.layout.zoom > foot - height);
    let top = if is_under { map.y + 2 * LINE + 8 } else { foot - height };
    list.wash(Rect::new(map.x, top, map.width, height), ink::PANEL, 225);
    let below =
        list.paragraph(Pos::new(map.x + 4, top + 2), map.width - 8, LINES, ink::TEXT, &text);
    list.paragraph(below, map.width - 8, lines(&about), ink::DIM, &about);
    if is_under { foot } else { top }
}

/// The facts of a cell, and what the catalog says of the things on it.
fn describe(scene: &Scene, cell: Pos) -> Option<(String, String)> {
    let (map, catalog, you) = (scene.play.game.map(), scene.catalog, &scene.view.you);
    let tile = map.tile(cell)?;
    if let Some(actor) = scene.view.actor_at(cell) {
        return Some((describe_actor(scene, actor), about(catalog.monsters.get(&*actor.kind))));
    }
    let own = (you.pos() == cell && !you.statuses.is_empty()).then(|| {
        let abouts: Vec<_> =
            you.statuses.iter().map(|id| about(catalog.statuses.get(&**id))).collect();
        (format!("{}: {}.", scene.hero.name, words::statuses(catalog, you)), abouts.join(" "))
    });
    let hazards = scene.view.hazards.iter().filter(|hazard| hazard.pos() == cell).map(|hazard| {
        let entry = words::hazard(catalog, hazard);
        (describe_hazard(hazard, entry), about(entry))
    });
    let loot = map.loot().iter().filter(|loot| loot.pos() == cell).map(|loot| {
        let entry = words::entry(&catalog.items, &loot.kind);
        // What is carried is described with the numbers of this hero and this floor.
        let about = scene.hero.item(&loot.kind).map_or(&entry.about, |carried| &carried.about);
        (words::sentence(&entry.counted(loot.count)), about.clone())
    });
    let traits = [
        (!map.is_visible(cell), "remembered"),
        (tile.walkable && tile.opaque, "blocks sight"),
        (tile.walkable && tile.cover, "stops missiles"),
        (tile.walkable && tile.wet, "puts out fire, stops dodging"),
        (tile.flammable, "burns"),
    ];
    let ground = words::sentence(&with_traits(tile.name.replace('_', " "), traits));
    let (facts, abouts): (Vec<_>, Vec<_>) = own.into_iter().chain(hazards).chain(loot).unzip();
    let facts: Vec<_> = facts.into_iter().chain([ground]).collect();
    Some((facts.join(" "), abouts.join(" ").trim().to_owned()))
}

fn about(entry: Option<&Entry>) -> String {
    entry.map(|entry| entry.about.clone()).unwrap_or_default()
}

fn describe_hazard(hazard: &Hazard, entry: Option<&Entry>) -> String {
    let is_ground = hazard.kind == HazardKind::Fire;
    let name = entry.map_or(if is_ground { hazard.kind.name() } else { "blow" }, |it| &it.name);
    match is_ground {
        true if hazard.harmless => format!("An ally's {name}: it cannot hurt you."),
        true => format!("{}!", words::capital(name)),
        false => format!("{} {name} lands here next round!", words::capital(words::article(name))),
    }
}

/// The last floor's leader has the prize, if it drops anything.
fn leader_role(scene: &Scene, actor: &Actor) -> String {
    let is_last = scene.play.game.floor().is_some_and(|floor| floor.depth == floor.floors);
    let drops = scene.catalog.monsters.get(&*actor.kind).is_some_and(|it| it.does("drop"));
    match words::prize(scene.catalog).filter(|_| is_last && drops) {
        Some((_, prize)) if prize.usage == Some(Usage::Wear) => format!("wears the {}", prize.name),
        Some((_, prize)) => format!("holds the {}", prize.name),
        None => "guards the way down".to_owned(),
    }
}

fn describe_actor(scene: &Scene, actor: &Actor) -> String {
    let title = format!(
        "{} {}/{}",
        words::actor_title(scene.catalog, actor),
        actor.health,
        actor.max_health
    );
    let doing = actor.state.and_then(words::state).or(words::status(actor.status));
    let traits = [
        (doing.is_some(), doing.unwrap_or_default()),
        (actor.revivable.is_some(), "step into them to revive"),
        (actor.leader, &leader_role(scene, actor)),
        (actor.shield > 0, &format!("shield {}", actor.shield)),
        (actor.burning, "burning"),
        (!actor.statuses.is_empty(), &words::statuses(scene.catalog, actor)),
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
