//! Says what is on the cell under the aim or the mouse, at the foot of the map.

use deepwarren_sdk::protocol::{
    Action, Actor, EchoKind, Entry, Hazard, HazardKind, Kind, Pos, Rect, Stats, Usage,
};

use crate::input::Command;
use crate::play::{Purpose, Screen, harm, props, wares, words};
use crate::scene::floor::{echoes, preview};
use crate::scene::font::{Face, LINE};
use crate::scene::{DrawList, Scene, ink};

/// For the facts, and again for what the catalog says.
const LINES: usize = 4;

/// Returns the row at which it starts.
pub fn draw(scene: &Scene, foot: i32, list: &mut DrawList) -> i32 {
    let map = scene.layout.map;
    let Some((text, about)) = of_focus(scene) else { return foot };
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
        list.paragraph(Pos::new(map.x + 4, top + 2), map.width - 8, lines(&text), ink::TEXT, &text);
    list.paragraph(below, map.width - 8, lines(&about), ink::DIM, &about);
    if is_under { foot } else { top }
}

/// The facts, and what the catalog says.
pub fn of_focus(scene: &Scene) -> Option<(String, String)> {
    scene.focus.and_then(|cell| describe_aim(scene).or_else(|| describe(scene, cell)))
}

/// What an ability or an item that is being aimed would do, and what the catalog says of it.
fn describe_aim(scene: &Scene) -> Option<(String, String)> {
    let Screen::Aim(aim) = &scene.play.screen else { return None };
    let about = match &aim.purpose {
        Purpose::Throw(item) | Purpose::UseAt(item) => scene.hero.item(item)?.about.clone(),
        _ => about(scene.catalog.abilities.get(&*aim.ability(&scene.play.game)?.id)),
    };
    Some((scene.preview.map(|it| preview::describe(scene, it)).unwrap_or_default(), about))
}

/// `Soaked: cannot burn.` for each.
pub fn explain_statuses(scene: &Scene, statuses: &[Kind]) -> String {
    let entries = statuses.iter().filter_map(|id| scene.catalog.statuses.get(&**id));
    let texts: Vec<_> =
        entries.map(|it| format!("{}: {}", words::capital(&it.name), it.about)).collect();
    texts.join(" ")
}

/// The facts of a cell, and what the catalog says of the things on it.
fn describe(scene: &Scene, cell: Pos) -> Option<(String, String)> {
    let (map, catalog, you) = (scene.play.game.map(), scene.catalog, &scene.view.you);
    let actor = scene.view.actor_at(cell).map(|actor| {
        let class = actor.class.as_deref().and_then(|id| catalog.classes.get(id));
        let kind = about(catalog.monsters.get(&*actor.kind).or(class));
        (
            describe_actor(scene, actor),
            format!("{} {kind}", explain_statuses(scene, &actor.statuses)),
        )
    });
    // The noise that somebody in sight has just made needs no words.
    let is_taken = actor.is_some() || you.pos() == cell;
    let echoes = scene
        .view
        .echoes
        .iter()
        .filter(|it| it.pos() == cell && !(is_taken && it.kind == EchoKind::Sound));
    let known = if map.is_visible(cell) { map.grounds() } else { &scene.view.grounds };
    let mut grounds: Vec<_> =
        known.iter().chain(map.grounds()).filter(|it| it.pos() == cell).collect();
    grounds.sort_by_key(|it| &*it.kind);
    grounds.dedup();
    let grounds = grounds.into_iter().map(|ground| {
        let entry = words::entry(&catalog.grounds, &ground.kind);
        if entry.prop {
            return (describe_prop(scene, &entry, cell), entry.about.clone());
        }
        let whose = if ground.harmless { ", an ally's: it does nothing to you" } else { "" };
        (format!("{}{whose}.", words::capital(&entry.name)), entry.about.clone())
    });
    let dark =
        map.is_dark(cell).then(|| ("Dark.".to_owned(), words::topic(catalog, "light").to_owned()));
    let hazards = scene.view.hazards.iter().filter(|hazard| hazard.pos() == cell).map(|hazard| {
        let entry = words::hazard(catalog, hazard);
        let harm = harm::of_hazard(&scene.play.game, hazard);
        let harm = harm.map(|it| format!(" It would deal you {it}.")).unwrap_or_default();
        (describe_hazard(hazard, entry) + &harm, about(entry))
    });
    let traps = map.traps().iter().filter(|trap| trap.pos() == cell).map(|trap| {
        let entry = words::entry(&catalog.traps, &trap.kind);
        (format!("A trap: {}.", entry.name), entry.about.clone())
    });
    if actor.is_some() {
        // What a friend says of it comes first, since that may be what the hero cannot tell.
        let (calls, rest): (Vec<_>, Vec<_>) = echoes.partition(|it| it.kind == EchoKind::CallOut);
        let [calls, rest] =
            [calls, rest].map(|all| all.into_iter().map(|it| echoes::describe(scene, it)));
        let told = calls.chain(actor).chain(rest);
        return joined(told.chain(hazards).chain(traps).chain(grounds).chain(dark));
    }
    let sensed = echoes.map(|it| echoes::describe(scene, it));
    let Some(tile) = map.tile(cell) else { return joined(traps.chain(sensed).chain(grounds)) };
    let own = (you.pos() == cell && !you.statuses.is_empty()).then(|| {
        (
            format!("{}: {}.", scene.hero.name, words::statuses(catalog, you)),
            explain_statuses(scene, &you.statuses),
        )
    });
    let loot = map.loot().iter().filter(|loot| loot.pos() == cell).map(|loot| {
        let entry = words::entry(&catalog.items, &loot.kind);
        // What is carried is described with the numbers of this hero and this floor.
        let about = scene.hero.item(&loot.kind).map_or(&entry.about, |carried| &carried.about);
        if loot.price.is_some() || scene.view.wares.contains(loot) {
            return (wares::offer(&scene.play.game, loot), about.clone());
        }
        let choice = if loot.choice { ", one of a choice: taking it loses the others" } else { "" };
        (words::sentence(&(entry.counted(loot.count) + choice)), about.clone())
    });
    let traits = [
        (!map.is_visible(cell), "remembered"),
        (tile.walkable && tile.opaque, "blocks sight"),
        (tile.walkable && tile.cover, "stops missiles"),
        (tile.walkable && tile.wet, "puts out fire, stops dodging"),
        (tile.flammable, "burns"),
    ];
    let ground = words::sentence(&with_traits(tile.name.replace('_', " "), traits));
    // A prop's footing is no news.
    let ground = props::at(&scene.play.game, cell).is_none().then(|| (ground, String::new()));
    let room = scene.view.room.as_deref().and_then(|id| catalog.rooms.get(id));
    let room =
        room.filter(|_| you.pos() == cell).map(|it| (words::sentence(&it.name), it.about.clone()));
    let things =
        own.into_iter().chain(describe_stance(scene)).chain(hazards).chain(traps).chain(loot);
    joined(things.chain(grounds).chain(sensed).chain(ground).chain(room).chain(dark))
}

fn describe_prop(scene: &Scene, prop: &Entry, cell: Pos) -> String {
    let name = words::capital(&prop.name);
    match scene.preview {
        _ if prop.rules.is_empty() => format!("{name}."),
        Some(outcome) => format!("{name}. If you use it: {}", preview::describe(scene, outcome)),
        None if scene.view.you.pos().steps_to(cell) == 1 => {
            format!("{name}: move into it to use it.")
        }
        None => format!("{name}: go to it to use it."),
    }
}

/// The ability that needs no aim, while it is previewed on the hero.
fn describe_stance(scene: &Scene) -> Option<(String, String)> {
    let outcome = scene.preview?;
    let Action::Ability { slot, .. } = outcome.action else { return None };
    let index = usize::try_from(slot.checked_sub(1)?).ok()?;
    let ability = words::entry(&scene.catalog.abilities, &scene.hero.abilities.get(index)?.id);
    let (name, key) =
        (words::capital(&ability.name), scene.settings.keys.name(&Command::Ability(index)));
    Some((
        format!("If you use {name} ({key}): {}", preview::describe(scene, outcome)),
        ability.about.clone(),
    ))
}

fn joined(parts: impl Iterator<Item = (String, String)>) -> Option<(String, String)> {
    let (facts, abouts): (Vec<_>, Vec<_>) = parts.unzip();
    let abouts: Vec<_> = abouts.iter().map(|it| it.trim()).filter(|it| !it.is_empty()).collect();
    (!facts.is_empty()).then(|| (facts.join(" "), abouts.join(" ")))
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
        // A pack's own names may be plural, or a verb.
        false if hazard.id.is_some() => format!("Marked: {name}!"),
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
        (
            actor.facing.is_some(),
            &format!("blocks from the {}", actor.facing.map_or("", words::direction)),
        ),
        (actor.shield > 0, &format!("shield {}", actor.shield)),
        (actor.burning, "burning"),
        (actor.hooded, "lamp hooded"),
        (!actor.statuses.is_empty(), &words::statuses(scene.catalog, actor)),
    ];
    let mut text = with_traits(title, traits) + ".";
    if let Some(theirs) = actor.stats {
        let mut yours = scene.hero.stats;
        if scene.play.game.map().tile(scene.view.you.pos()).is_some_and(|tile| tile.wet) {
            yours.dodge = 0;
        }
        text += &match scene.preview {
            Some(blow) if blow.refusal.is_some() => format!(" {}", preview::describe(scene, blow)),
            Some(blow) => {
                let chance = 100 - theirs.dodge.clamp(0, 100);
                format!(" Your blow, {chance}% to hit. {}", preview::describe(scene, blow))
            }
            None => format!(
                " You deal {}.",
                blows(yours, theirs, actor.health.saturating_add(actor.shield))
            ),
        };
        text += &format!(" It deals {}.", blows(theirs, yours, scene.view.you.health));
    }
    text
}

/// `4-6, 90% to hit, 2-3 blows to kill`.
fn blows(attacker: Stats, defender: Stats, health: i32) -> String {
    let (least, most) = Stats::damage(attacker.attack, defender.defense).into_inner();

    let [fewest, longest] = [most, least].map(|damage| (health.max(1) - 1) / damage + 1);
    let (chance, plural) =
        (100 - defender.dodge.clamp(0, 100), if longest == 1 { "" } else { "s" });
    format!(
        "{}, {chance}% to hit, {} blow{plural} to kill",
        words::span(least, most),
        words::span(fewest, longest)
    )
}

fn with_traits<const N: usize>(name: String, traits: [(bool, &str); N]) -> String {
    let held: Vec<_> = traits.iter().filter(|(holds, _)| *holds).map(|&(_, it)| it).collect();
    if held.is_empty() { name } else { format!("{name}: {}", held.join(", ")) }
}
