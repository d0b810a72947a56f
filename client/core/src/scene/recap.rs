//! What shows in place of a game: the recap of a run, a refusal, a lost connection, or the way in.

use deepwarren_art::Rgb;
use deepwarren_sdk::printable;
use deepwarren_sdk::protocol::{Ended, Outcome, Pos, Rect, Status};

use super::font::{Face, LINE};
use super::story::{self, PAGE_WIDTH, STAGE_HEIGHT, Tale};
use super::widgets::{BUTTON_HEIGHT, corner};
use super::{DrawList, Layout, Stamp, ink};
use crate::input::{Bindings, Command};
use crate::play::{Picture, Play, Screen, words};

const WIDTH: i32 = 280;
pub const ENTERING: &str = "Into the warren...";
const REASON_LINES: usize = 6;

/// A key's name, a label and what it does.
pub type Exit = (String, String, Command);

pub fn draw(play: &Play, keys: &Bindings, layout: &Layout, beat: u32, list: &mut DrawList) {
    let room = match (&play.failure, play.game.ended()) {
        (Some(failure), _) => notice(layout, failure.title(), failure.reason(), list),
        (None, Some(ended)) if play.screen == Screen::Recap => match ended.outcome {
            Outcome::Won => victory(play, ended, layout, beat, list),
            _ => recap(play, ended, layout, list),
        },
        (None, None) if !play.is_live() => {
            return list.centred_text(layout.canvas.centre(), Face::Title, ink::DIM, ENTERING);
        }
        _ => return,
    };
    for (area, (key, label, command)) in buttons_in(room).into_iter().zip(exits(play, keys)) {
        list.button(area, &key, &Face::Body.fit(&label, area.width - 30), command);
    }
}

/// The ways on from a failure or a recap.
pub fn exits(play: &Play, keys: &Bindings) -> [Exit; 2] {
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
    let key = if play.failure.is_some() { "Esc" } else { "Enter" };
    [first, fixed(key, "Main menu", Command::Leave)]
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

fn buttons_in(room: Rect) -> [Rect; 2] {
    [-114, 4].map(|dx| {
        Rect::new(room.centre().x + dx, room.y + room.height - BUTTON_HEIGHT, 110, BUTTON_HEIGHT)
    })
}

/// Returns the room inside it.
fn recap(play: &Play, ended: &Ended, layout: &Layout, list: &mut DrawList) -> Rect {
    let (title, story, sprite) = defeat(play, ended);
    let notes = notes(ended);
    let more = (notes.len() as i32 - 1).max(0) * LINE;
    let room = list.dialog(layout, [WIDTH, 182 + more], ink::PANEL, title);
    let middle = Pos::new(room.centre().x, room.y);
    list.stamp(Stamp { scale: 3, ..Stamp::new(sprite, middle.offset(-24, 0)) });
    let story = Face::Body.wrap_within(&story, room.width, 2);
    let top = 60 - story.len() as i32 * LINE / 2;
    for (line, row) in story.iter().zip(0..) {
        list.centred_text(middle.offset(0, top + row * LINE), Face::Body, ink::TEXT, line);
    }
    draw_figures(ended, &notes, Rect { y: room.y + 76, ..room }, 37, list);
    room
}

/// Returns the room inside it.
fn victory(play: &Play, ended: &Ended, layout: &Layout, beat: u32, list: &mut DrawList) -> Rect {
    let (phrases, notes) = (&play.game.catalog().phrases, notes(ended));
    let verdict = Face::Body.wrap_within(&phrases.victory, PAGE_WIDTH - 30, 2);
    let above = STAGE_HEIGHT + 10 + verdict.len() as i32 * LINE;
    let frame = 32 + above + 38 + notes.len() as i32 * LINE + BUTTON_HEIGHT;
    let tale = Tale::new(&phrases.epilogue, PAGE_WIDTH - 30, layout.hints.y - frame - 4);
    let room = list.dialog(layout, [PAGE_WIDTH, frame + tale.height()], ink::PANEL, "Victory!");
    story::draw_triumph(play, Rect { height: STAGE_HEIGHT, ..room }, beat, list);
    let middle = Pos::new(room.centre().x, room.y);
    for (line, row) in verdict.iter().zip(0..) {
        list.centred_text(
            middle.offset(0, STAGE_HEIGHT + 5 + row * LINE),
            Face::Body,
            ink::GOLD,
            line,
        );
    }
    tale.draw_centred(middle.offset(0, above), list);
    draw_figures(ended, &notes, Rect { y: room.y + above + tale.height() + 6, ..room }, 28, list);
    room
}

/// At the top of `room`, with the notes `below` that.
fn draw_figures(
    ended: &Ended,
    notes: &[(Rgb, String)],
    room: Rect,
    below: i32,
    list: &mut DrawList,
) {
    for ((name, figure), index) in figures(ended).into_iter().zip(0..) {
        let top = Pos::new(room.x + room.width * (2 * index + 1) / 8, room.y);
        list.centred_text(top, Face::Title, ink::GOLD, &figure.to_string());
        list.centred_text(top.offset(0, 15), Face::Body, ink::DIM, name);
    }
    for ((colour, line), row) in notes.iter().zip(0..) {
        let top = Pos::new(room.centre().x, room.y + below + row * LINE);
        list.centred_text(top, Face::Body, *colour, line);
    }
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
pub fn remarks(ended: &Ended) -> impl Iterator<Item = (Rgb, String, usize)> {
    let names: Vec<_> = ended.party.iter().map(String::as_str).collect();
    let party = (!names.is_empty()).then(|| format!("With {}.", printable(&words::listed(&names))));
    let undone = "You came while the others were away, so their dungeon is put back as they left it, and this run is not ranked.";
    let notes = [
        party.map(|text| (ink::ALLY, text, 2)),
        ended.undone.then(|| (ink::GOLD, undone.to_owned(), 3)),
        ended.seed.as_ref().map(|seed| (ink::DIM, format!("Seed {seed}"), 1)),
    ];
    notes.into_iter().flatten()
}

fn notes(ended: &Ended) -> Vec<(Rgb, String)> {
    let wrapped = remarks(ended).flat_map(|(colour, text, most)| {
        let lines = match most {
            1 => vec![Face::Body.fit(&text, WIDTH - 18)],
            _ => Face::Body.wrap_within(&text, WIDTH - 18, most),
        };
        lines.into_iter().map(move |line| (colour, line))
    });
    wrapped.collect()
}
