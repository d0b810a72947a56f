//! The banner over the map: whom the round awaits and why, the pending action, the aim, following, or
//! why the hero cannot act. At its foot, a ware underfoot, a tip or the place in what is being watched.

use std::time::Duration;

use deepwarren_art::Rgb;
use deepwarren_sdk::protocol::{Loot, Pos, Rect, Status};

use crate::input::Command;
use crate::play::{
    Aim, Following, Play, Playback, Purpose, Screen, Stall, harm, vitals, wares, words,
};
use crate::scene::font::{Face, LINE};
use crate::scene::{DrawList, Scene, ink};

pub fn lines(scene: &Scene) -> Vec<(Rgb, String)> {
    if !scene.play.is_live() {
        return Vec::new();
    }
    let mut lines = match &scene.play.stall {
        // No alarm, since a cluster moves its games in this way too. The log has the cause.
        Some(Stall::Reconnecting) => vec![(ink::GOLD, "Reconnecting...".into())],
        Some(Stall::Paused(reason)) => {
            vec![(ink::BAD, format!("Paused: {}", deepwarren_sdk::printable(reason)))]
        }
        None => round(scene),
    };
    match &scene.play.screen {
        Screen::Aim(aim) => lines.push(aiming(scene, aim)),
        Screen::Floor | Screen::Chat(_) => {
            lines.extend(incapacity(scene));
            lines.extend(peril(scene));
            lines.extend(following(scene));
            if lines.is_empty() {
                lines.extend(invitation(scene));
            }
        }
        // A dialog leaves room for one line.
        _ => lines.truncate(1),
    }
    lines
}

pub fn draw(scene: &Scene, list: &mut DrawList) {
    let (lines, map) = (lines(scene), scene.layout.map);
    let fitted = lines.iter().map(|(colour, text)| (*colour, Face::Body.fit(text, map.width - 16)));
    let lines: Vec<_> = fitted.collect();
    let Some(width) = lines.iter().map(|(_, text)| Face::Body.width(text)).max() else { return };
    let area = Rect::new(map.x + 2, map.y + 2, width + 10, lines.len() as i32 * LINE + 5);
    list.plate(area, lines[0].0, ink::PANEL);
    for ((colour, text), row) in lines.iter().zip(0..) {
        list.text(Pos::new(area.x + 5, area.y + 3 + row * LINE), Face::Body, *colour, text);
    }
}

/// Returns the row at which it starts.
pub fn draw_foot(scene: &Scene, list: &mut DrawList) -> i32 {
    let (map, play) = (scene.layout.map, scene.play);
    let foot = map.y + map.height;
    if let Some(playback) = &play.playback {
        let area = Rect { y: foot - LINE - 5, height: LINE + 5, ..map };
        seek_bar(playback, &watching(play, playback), area, list);
        return area.y;
    }
    let Some((edge, text)) = advice(scene) else { return foot };
    let top = foot - 3 - DrawList::notice_size(map.width, &text)[1];
    list.notice(Rect { y: top, ..map }, edge, &text);
    top - 2
}

/// About the ware underfoot, or else a tip.
pub fn advice(scene: &Scene) -> Option<(Rgb, String)> {
    let (play, keys) = (scene.play, &scene.settings.keys);
    let (edge, text) = match (wares::underfoot(&play.game), play.tip) {
        _ if !play.is_live() || play.screen != Screen::Floor || play.story.shows_prologue => {
            return None;
        }
        (Some(ware), _) => (ink::GOLD, offer(scene, ware)),
        (None, tip) => (ink::GOOD, tip?.text(&play.game, keys)),
    };
    Some((edge, keys.reword(text)))
}

fn offer(scene: &Scene, ware: &Loot) -> String {
    let key = |command| scene.settings.keys.name(&command);
    let how = match ware.price {
        None => format!("Press {} to drop something.", key(Command::Inventory)),
        Some(price) if price > wares::purse(scene.catalog, scene.hero) => String::new(),
        Some(_) => {
            format!("To {}, press {} or click your hero.", wares::verb(ware), key(Command::PickUp))
        }
    };
    let about = &words::entry(&scene.catalog.items, &ware.kind).about;
    format!("{} {about} {how}", wares::offer(&scene.play.game, ware))
}

fn seek_bar(playback: &Playback, state: &str, area: Rect, list: &mut DrawList) {
    list.fill(area, ink::PANEL);
    list.hotspot(area, Command::Pause);
    list.text(Pos::new(area.x + 4, area.y + 3), Face::Body, ink::GOLD, state);
    let bar = Rect::new(area.x + 76, area.y + 4, area.width - 80, 8);
    let (shown, length) = playback.progress();
    list.bar(bar, shown as i64, length as i64, ink::GOLD);
    for percent in 0..=100 {
        let x = bar.x + i32::from(percent) * bar.width / 101;
        list.hotspot(Rect { x, width: bar.x + bar.width - x, ..area }, Command::Seek(percent));
    }
}

pub fn watching(play: &Play, playback: &Playback) -> String {
    match playback {
        _ if playback.is_paused => "Paused".to_owned(),
        _ if !playback.is_replay && (play.stall.is_some() || play.failure.is_some()) => {
            "Not live".to_owned()
        }
        _ if !playback.is_replay && play.game.ended().is_some() => "Ended".to_owned(),
        _ if playback.is_current() => "Live".to_owned(),
        _ => format!(
            "{} ×{}",
            if playback.is_replay { "Replay" } else { "Behind" },
            playback.speed()
        ),
    }
}

pub fn expire_with_countdown(scene: &Scene, list: &mut DrawList) {
    let now = scene.clock.now;
    if let Some(left) = scene.play.time_left(now).filter(|left| !left.is_zero()) {
        list.expire_at(now + left - Duration::from_secs(whole_seconds(left).saturating_sub(1)));
    }
}

fn whole_seconds(time: Duration) -> u64 {
    time.as_millis().div_ceil(1000) as u64
}

fn round(scene: &Scene) -> Vec<(Rgb, String)> {
    let (play, now) = (scene.play, scene.clock.now);
    let Some(waiting) = play.game.waiting() else { return ready(scene).into_iter().collect() };
    let clock = play.time_left(now).map(|left| format!("{}s · ", whole_seconds(left)));
    let clock = clock.unwrap_or_default();
    let names = waiting.names.iter().map(String::as_str);
    let others: Vec<_> =
        names.filter(|&name| name != scene.hero.name || play.playback.is_some()).collect();
    let others_listed = words::listed(&others);
    let seers = play.game.party().iter().filter(|hero| {
        waiting.group.iter().any(|member| member.id == hero.id && member.sees_danger)
    });
    let seers: Vec<_> = seers.map(|hero| hero.name.as_str()).collect();
    let sees = |names: &[&str]| if names.len() == 1 { "sees danger" } else { "see danger" };
    let is_your_move = others.len() < waiting.names.len();
    let is_why = !is_your_move && others.iter().all(|name| seers.contains(name));
    let first = match (is_your_move, others.is_empty()) {
        (true, true) => (ink::GOLD, format!("{clock}Your move: the party waits for you")),
        (true, false) => (ink::GOLD, format!("{clock}Your move. Also to choose: {others_listed}")),
        _ if is_why => {
            (ink::ALLY, format!("{clock}Waiting for {others_listed}, who {}", sees(&others)))
        }
        _ => (ink::ALLY, format!("{clock}Waiting for {others_listed}")),
    };
    // Danger in the hero's own sight needs no telling.
    let why = (!is_why && !seers.is_empty() && !scene.view.shows_danger())
        .then(|| (ink::TEXT, format!("{} {}.", words::listed(&seers), sees(&seers))));
    let last = if waiting.untimed && play.playback.is_none() {
        let key = scene.settings.keys.name(&Command::Wait);
        Some((ink::DIM, format!("Wait ({key}) or act to start the clock.")))
    } else {
        let intent = play.pending().map(|action| words::intent(scene.catalog, action, scene.view));
        intent.map(|it| (ink::TEXT, format!("You will {it}.")))
    };
    [Some(first), why, last].into_iter().flatten().collect()
}

/// Friends whose automatic steps are held for this hero, with no deadline.
fn ready(scene: &Scene) -> Option<(Rgb, String)> {
    let game = &scene.play.game;
    let ready = game.party().iter().filter(|it| game.choices().iter().any(|by| by.id == it.id));
    let names: Vec<_> = ready.map(|hero| hero.name.as_str()).collect();
    let verb = if names.len() == 1 { "is" } else { "are" };
    (!names.is_empty())
        .then(|| (ink::ALLY, format!("{} {verb} ready. No clock runs.", words::listed(&names))))
}

/// A warning that awaits its answer, or else what is about to land on the hero.
fn peril(scene: &Scene) -> Vec<(Rgb, String)> {
    let (game, you) = (&scene.play.game, &scene.view.you);
    if let Some((warning, _)) = scene.play.warnings.open(game) {
        let answer = "Do it again if you mean it.";
        return vec![(ink::BAD, warning.to_owned()), (ink::TEXT, answer.to_owned())];
    }
    let is_playing = scene.play.playback.is_none() && you.health > 0;
    let marked = harm::of_marks(game, you.pos()).map(|it| format!("Marked: {it} lands here."));
    let low = vitals::is_failing(you).then(|| format!("{} health left!", you.health));
    marked.into_iter().chain(low).filter(|_| is_playing).map(|it| (ink::BAD, it)).collect()
}

fn following(scene: &Scene) -> Option<(Rgb, String)> {
    let (ally, state) = scene.play.following()?;
    let name = &ally.name;
    Some(match (state, words::status(ally.status)) {
        (Following::Active, _) => (ink::GOOD, format!("Following {name}")),
        (Following::Paused, _) => (ink::GOLD, format!("Following {name}: paused by danger")),
        (Following::Waiting, Some(status)) => {
            (ink::GOLD, format!("Following {name}, who is {status}"))
        }
        (Following::Waiting, None) => {
            (ink::GOLD, format!("Following {name}, who is on floor {}", ally.depth))
        }
    })
}

/// How friends get into a hosted game, until one has.
fn invitation(scene: &Scene) -> Option<(Rgb, String)> {
    let address = scene.play.invitation.as_ref()?;
    let text = match scene.play.game.terms() {
        Some(terms) if terms.locked => {
            format!("Friends join by the link: {}", scene.settings.keys.name(&Command::Party))
        }
        _ => format!("Friends join at {address}"),
    };
    Some((ink::ALLY, text))
}

fn aiming(scene: &Scene, aim: &Aim) -> (Rgb, String) {
    let items = &scene.catalog.items;
    let question = match &aim.purpose {
        Purpose::Throw(item) => format!("Throw {} where?", words::entry(items, item).counted(1)),
        Purpose::UseAt(item) => format!("Aim the {} where?", words::entry(items, item).name),
        Purpose::Ability(_) => {
            let id = aim.ability(&scene.play.game).map_or("", |it| &it.id);
            format!("{}: aim where?", words::title(&scene.catalog.abilities, id))
        }
        Purpose::Ping if scene.play.game.allows("call_out") => "Call out what?".to_owned(),
        Purpose::Strike => "Strike which enemy?".to_owned(),
        Purpose::Close => "Close which door?".to_owned(),
        Purpose::Give(item) => format!("Give {} to whom?", words::entry(items, item).counted(1)),
        Purpose::Ping => "Point out which place?".to_owned(),
        Purpose::Look => "Looking around".to_owned(),
    };
    let you = &scene.view.you;
    // Ground that is laid underfoot does its harm only later.
    let is_caught =
        scene.preview.is_some_and(|it| it.caught.iter().any(|it| it.id == you.id && it.most > 0))
            || aim.area(&scene.play.game).contains(&you.pos());
    match aim.action(&scene.play.game) {
        Err(problem) if aim.cursor != scene.view.you.pos() => (ink::BAD, problem.to_owned()),
        _ if is_caught => (ink::BAD, "You would be caught in it too!".to_owned()),
        _ => (ink::GOLD, question),
    }
}

fn incapacity(scene: &Scene) -> Option<(Rgb, String)> {
    let name = deepwarren_sdk::printable(&scene.hero.name);
    Some(match (scene.hero.status, scene.view.you.revivable) {
        (Status::Away, _) if scene.play.playback.is_some() => {
            (ink::GOLD, format!("{name} has left, or stopped playing."))
        }
        (status, _) if scene.play.playback.is_some() => {
            (ink::BAD, format!("{name} is {}.", words::status(status)?))
        }
        (Status::Downed, Some(rounds)) => {
            let rounds = words::quantity("round", rounds);
            (ink::BAD, format!("Down! An ally has {rounds} to revive you."))
        }
        (Status::Downed, None) => (ink::BAD, "You are down. An ally can revive you.".to_owned()),
        (Status::Fallen, _) => (ink::BAD, "You have fallen, until an ally descends.".to_owned()),
        (Status::Away, _) => (ink::GOLD, "You are away. Act to come back.".to_owned()),
        _ => return None,
    })
}
