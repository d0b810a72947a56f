//! What shows in place of a game: the recap of a run, a refusal, a lost connection, or the way in.

use deepwarren_art::Rgb;
use deepwarren_sdk::printable;
use deepwarren_sdk::protocol::{Ended, Outcome, Pos, Rect, Status};

use super::memoir;
use super::story::{self, Paragraphs, STAGE_HEIGHT};
use crate::input::{Bindings, Command};
use crate::play::{Picture, Play, Recap, Screen, words};
use crate::scene::font::{Face, LINE};
use crate::scene::widgets::{BUTTON_HEIGHT, corner};
use crate::scene::{DrawList, Layout, Stamp, ink};

const WIDTH: i32 = 280;
pub const ENTERING: &str = "Into the warren...";
const REASON_LINES: usize = 6;

/// A key's name, a label and what it does.
pub type Exit = (String, String, Command);

pub fn draw(play: &Play, keys: &Bindings, layout: &Layout, beat: u32, list: &mut DrawList) {
    let room = match (&play.failure, play.game.ended()) {
        (Some(failure), _) => notice(layout, failure.title(), failure.reason(), list),
        (None, Some(ended)) if play.screen == Screen::Recap => {
            recap(play, ended, layout, beat, list)
        }
        (None, None) if !play.is_live() => {
            return list.centred_text(layout.canvas.centre(), Face::Title, ink::DIM, ENTERING);
        }
        _ => return,
    };
    let exits = exits(play, keys);
    let pitch = (room.width / exits.len() as i32).min(118);
    let left = room.centre().x - pitch * exits.len() as i32 / 2;
    for ((key, label, command), nth) in exits.into_iter().zip(0..) {
        let area = Rect::new(
            left + nth * pitch + 1,
            room.y + room.height - BUTTON_HEIGHT,
            pitch - 2,
            BUTTON_HEIGHT,
        );
        list.button(area, &key, &Face::Body.fit(&label, area.width - 20), command);
    }
}

/// The ways on from a failure or a recap.
pub fn exits(play: &Play, keys: &Bindings) -> Vec<Exit> {
    let bound = |label: &str, command| (keys.name(&command), label.to_owned(), command);
    let fixed = |key: &str, label: &str, command| (key.to_owned(), label.to_owned(), command);
    let playing_on =
        play.others_to_watch().first().copied().filter(|_| play.finished_run().is_none());
    let first = match playing_on {
        _ if play.failure.is_some() => bound("Try again", Command::Restart),
        Some((_, name)) => bound(&format!("Watch {}", printable(name)), Command::Follow(None)),
        None if play.playback.is_some() => fixed("Esc", "Keep looking", Command::Back),
        None => bound("New run", Command::Restart),
    };
    let ended = play.game.ended().filter(|_| play.failure.is_none() && play.playback.is_none());
    let retry =
        ended.filter(|it| it.seed.is_some()).map(|_| fixed("F7", "Same seed", Command::Retry));
    let class = ended
        .filter(|_| play.game.catalog().classes.len() > 1)
        .map(|_| fixed("F8", "Other class", Command::Reconsider));
    let key = if play.failure.is_some() { "Esc" } else { "Enter" };
    [Some(first), retry, class, Some(fixed(key, "Main menu", Command::Leave))]
        .into_iter()
        .flatten()
        .collect()
}

/// The title of a run that was not won, the way it ended, and the hero's portrait.
pub fn defeat(play: &Play, ended: &Ended) -> (&'static str, String, Picture) {
    let hero = play.game.hero();
    let (id, class) =
        (hero.map(|it| it.id).unwrap_or_default(), hero.and_then(|it| it.class.as_deref()));
    let watched = hero.filter(|_| play.playback.is_some()).map(|it| printable(&it.name));
    let (who, floor) = (watched.as_deref().unwrap_or("You"), ended.depth);
    let story = match (ended.outcome, &ended.cause) {
        (Outcome::Died, Some(cause)) => {
            format!("Felled {} on floor {floor}.", words::cause(play.game.catalog(), cause))
        }
        (Outcome::Died, None) => format!("The party fell. {who} reached floor {floor}."),
        (Outcome::Truncated, _) => "The practice ran out of rounds.".into(),
        (Outcome::Abandoned, _) => {
            play.news.removal.clone().unwrap_or_else(|| format!("{who} gave the run up."))
        }
        _ => "It ended in a way that is new to this version.".into(),
    };
    let (title, status) = match ended.outcome {
        Outcome::Died => ("The warren wins", Status::Fallen),
        _ => ("The run is over", Status::Standing),
    };
    (title, story, play.looks.hero(id, class, status, 0))
}

/// Returns the room under the reason.
fn notice(layout: &Layout, title: &str, reason: &str, list: &mut DrawList) -> Rect {
    let lines = Face::Body.wrap(reason, WIDTH - 18, 0).len().min(REASON_LINES);
    let room = list.dialog(layout, [WIDTH, 60 + lines as i32 * LINE], ink::PANEL, title);
    let below = list.paragraph(corner(room), room.width, lines, ink::TEXT, reason);
    Rect { y: below.y + 6, height: 2 * LINE, ..room }
}

/// Returns the room inside it.
fn recap(play: &Play, ended: &Ended, layout: &Layout, beat: u32, list: &mut DrawList) -> Rect {
    let has_won = ended.outcome == Outcome::Won;
    let title = if has_won { "Victory!" } else { defeat(play, ended).0 };
    let size = [(layout.canvas.width - 8).min(440), (layout.hints.y - 4).min(296)];
    let room = list.dialog(layout, size, ink::PANEL, title);
    for (page, name) in Recap::PAGES.into_iter().enumerate() {
        let tab = Rect::new(room.centre().x + 84 * page as i32 - 125, room.y - 2, 82, LINE + 3);
        let is_open = page == play.recap.page;
        let edge = if list.hotspot(tab, Command::Section(page)) { ink::TEXT } else { ink::RULE };
        let [edge, ground, colour] =
            if is_open { [ink::GOLD, ink::CHOSEN, ink::GOLD] } else { [edge, ink::WELL, ink::DIM] };
        list.plate(tab, edge, ground);
        list.centred_text(Pos::new(tab.centre().x, tab.y + 2), Face::Body, colour, name);
    }
    let page =
        Rect { y: room.y + LINE + 5, height: room.height - LINE - BUTTON_HEIGHT - 8, ..room };
    match play.recap.page {
        memoir::HERO_PAGE => memoir::draw_hero(play, page, list),
        memoir::FLOORS_PAGE => memoir::draw_floors(play, page, list),
        _ => {
            let above = draw_figures(play, ended, page, list);
            if has_won {
                draw_victory(play, above, beat, list)
            } else {
                draw_defeat(play, ended, above, list)
            }
        }
    }
    room
}

fn draw_defeat(play: &Play, ended: &Ended, room: Rect, list: &mut DrawList) {
    let (_, story, sprite) = defeat(play, ended);
    let blows: Vec<_> = memoir::blows(play).collect();
    let unused = memoir::unused(play)
        .map(|it| Face::Body.wrap_within(&it, room.width - 8, 3))
        .unwrap_or_default();
    let lesson =
        (blows.len() + unused.len()) as i32 * LINE + if blows.is_empty() { 0 } else { LINE + 12 };
    let scale = ((room.height - lesson - LINE - 6) / 16).clamp(1, 3);
    let spare = (room.height - lesson - LINE - 16 * scale).max(0);
    let top = Pos::new(room.centre().x, room.y + spare / 3);
    list.stamp(Stamp { scale, ..Stamp::new(sprite, top.offset(-8 * scale, 0)) });
    list.centred_text(
        top.offset(0, 16 * scale + 1),
        Face::Body,
        ink::TEXT,
        &Face::Body.fit(&story, room.width),
    );
    let mut at = Pos::new(room.x + 4, top.y + 16 * scale + LINE + 2 + spare / 3);
    if !blows.is_empty() {
        list.plate(
            Rect::new(room.x, at.y, room.width, (blows.len() as i32 + 1) * LINE + 4),
            ink::RULE,
            ink::WELL,
        );
        list.text(
            at.offset(0, 3),
            Face::Small,
            ink::DIM,
            "The last blows, and your health before each",
        );
        at.y += LINE + 2;
    }
    for [round, health, text] in blows {
        list.text(at, Face::Body, ink::DIM, &round);
        list.text(at.offset(62, 0), Face::Body, ink::TEXT, &health);
        list.text(
            at.offset(100, 0),
            Face::Body,
            ink::BAD,
            &Face::Body.fit(&text, room.width - 108),
        );
        at.y += LINE;
    }
    for (line, row) in unused.iter().zip(0..) {
        list.text(at.offset(0, 6 + row * LINE), Face::Body, ink::GOLD, line);
    }
}

fn draw_victory(play: &Play, room: Rect, beat: u32, list: &mut DrawList) {
    let phrases = &play.game.catalog().phrases;
    let verdict = Face::Body.wrap_within(&phrases.victory, room.width - 12, 2);
    let above = STAGE_HEIGHT + 6 + verdict.len() as i32 * LINE;
    let epilogue = Paragraphs::new(&phrases.epilogue, room.width, room.height - above);
    let room = Rect { y: room.y + (room.height - above - epilogue.height()).max(0) / 3, ..room };
    story::draw_triumph(play, Rect { height: STAGE_HEIGHT, ..room }, beat, list);
    let middle = Pos::new(room.centre().x, room.y);
    for (line, row) in verdict.iter().zip(0..) {
        list.centred_text(
            middle.offset(0, STAGE_HEIGHT + 3 + row * LINE),
            Face::Body,
            ink::GOLD,
            line,
        );
    }
    epilogue.draw_centred(middle.offset(0, above), list);
}

/// At the foot of `room`, over the remarks. Returns the room above.
fn draw_figures(play: &Play, ended: &Ended, room: Rect, list: &mut DrawList) -> Rect {
    let wrapped = remarks(play, ended).flat_map(|(colour, text, most)| {
        let lines = match most {
            1 => vec![Face::Body.fit(&text, room.width)],
            _ => Face::Body.wrap_within(&text, room.width, most),
        };
        lines.into_iter().map(move |line| (colour, line))
    });
    let lines: Vec<_> = wrapped.collect();
    let top = room.y + room.height - lines.len() as i32 * LINE - 27;
    for ((name, figure), index) in figures(ended).into_iter().zip(0..) {
        let top = Pos::new(room.x + room.width * (2 * index + 1) / 8, top);
        list.centred_text(top, Face::Title, ink::GOLD, &figure.to_string());
        list.centred_text(top.offset(0, 14), Face::Body, ink::DIM, name);
    }
    for ((colour, line), row) in lines.iter().zip(0..) {
        list.centred_text(
            Pos::new(room.centre().x, top + 27 + row * LINE),
            Face::Body,
            *colour,
            line,
        );
    }
    Rect { height: top - room.y, ..room }
}

pub fn figures(ended: &Ended) -> [(&'static str, u64); 4] {
    [
        ("floor", ended.depth.into()),
        ("rounds", ended.rounds),
        ("kills", ended.kills.into()),
        ("score", ended.score.into()),
    ]
}

/// What goes under the figures, each with the most lines that it may take.
pub fn remarks(play: &Play, ended: &Ended) -> impl Iterator<Item = (Rgb, String, usize)> {
    let names: Vec<_> = ended.party.iter().map(String::as_str).collect();
    let party = (!names.is_empty()).then(|| format!("With {}.", printable(&words::listed(&names))));
    let undone = "You came while the others were away, so their dungeon is put back as they left it, and this run is not ranked.";
    let notes = [
        party.map(|text| (ink::ALLY, text, 2)),
        ended.undone.then(|| (ink::GOLD, undone.to_owned(), 3)),
        ended.seed.as_ref().map(|seed| (ink::DIM, format!("Seed {seed}"), 1)),
    ];
    let standing =
        play.recap.standing.iter().map(|(tone, text)| (ink::of_tone(*tone), text.clone(), 1));
    standing.chain(notes.into_iter().flatten())
}
