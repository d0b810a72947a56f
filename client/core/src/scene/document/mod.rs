//! The screen as text and controls, for a shell with widgets of its own. A browser gives it to screen
//! readers, and on a phone shows it in place of all but the floor.

mod controls;
mod dialogs;
mod menus;
#[cfg(test)]
mod tests;

use deepwarren_art::Rgb;
use deepwarren_sdk::printable;
use serde::Serialize;

use super::hud::{actor_lists, banner, describe};
use super::screens::story;
use super::{Scene, State, ink};
use crate::app::Secrets;
use crate::input::Command;
use crate::play::{Line, Picture, Play, words};
use crate::render::Cell;

/// Of the log and the chat together.
const LOG_LINES: usize = 40;

/// What is on the screen. It is for writing as JSON, in a form that may change with any release: a
/// shell must be built with the core that it shows.
#[derive(Default, Serialize)]
pub struct Document {
    pub(crate) title: String,
    /// For the address bar, from the front page. None leaves that as it is.
    pub(crate) address: Option<String>,
    /// Whether there is a link to copy.
    pub(crate) has_link: bool,
    pub(crate) secrets: Option<Secrets>,
    /// The id of the run, once it has a page.
    finished_run: Option<String>,
    hero: Option<Hero>,
    party: Vec<Control>,
    /// What must show even over a sheet, such as the round's countdown.
    alerts: Vec<Text>,
    /// About what is pointed at, or a tip.
    notices: Vec<Text>,
    /// Oldest first.
    log: Vec<LogLine>,
    /// Abilities, the lamp and the belt.
    tools: Vec<Control>,
    /// The eight ways in reading order, with waiting among them. Empty where nothing moves.
    pad: Vec<Control>,
    actions: Vec<Control>,
    watching: Option<Watching>,
    /// The open menu or dialog.
    sheet: Option<Sheet>,
}

#[derive(Serialize)]
struct Hero {
    name: String,
    icon: [usize; 2],
    health: [i32; 2],
    /// Its floor, level and round.
    place: String,
    statuses: String,
}

#[derive(Serialize)]
struct Watching {
    state: String,
    percent: usize,
    /// The others who can be watched.
    heroes: Vec<Control>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct Text {
    colour: Rgb,
    text: String,
}

#[derive(Serialize)]
struct LogLine {
    /// Tells it from a line that reads the same.
    id: u64,
    from: Option<String>,
    #[serde(flatten)]
    text: Text,
}

/// A button, or a row of a list. One with no command only tells something, or cannot be used now.
#[derive(Clone, Debug, Default, Serialize)]
struct Control {
    label: String,
    /// The corner of a cell of the atlas.
    icon: Option<[usize; 2]>,
    /// A playing card, in place of an icon.
    card: Option<Text>,
    note: Option<Text>,
    about: Vec<Text>,
    health: Option<[i32; 2]>,
    is_chosen: bool,
    command: Option<Command>,
    /// For a choice, what steps back through it.
    previous: Option<Command>,
    field: Option<Field>,
}

#[derive(Clone, Debug, Serialize)]
struct Field {
    text: String,
    is_secret: bool,
    most_chars: usize,
}

#[derive(Default, Serialize)]
struct Sheet {
    title: String,
    place: Place,
    /// Whether it is there for its field, so that a phone should bring up its keyboard.
    asks: bool,
    /// What it is waiting for, or why it failed.
    alert: Option<Text>,
    tabs: Vec<Control>,
    intro: Vec<Text>,
    rows: Vec<Control>,
    buttons: Vec<Control>,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "snake_case")]
enum Place {
    #[default]
    Everywhere,
    /// The canvas still shows.
    BesideFloor,
    /// The controls still show.
    ForFloor,
}

fn text(colour: Rgb, text: &str) -> Text {
    Text { colour, text: printable(text) }
}

fn icon(picture: Picture) -> [usize; 2] {
    Cell::of_picture(picture).corner()
}

impl Control {
    fn label(label: &str) -> Self {
        Self { label: printable(label), ..Self::default() }
    }

    fn button(label: &str, command: Command) -> Self {
        Self { command: Some(command), ..Self::label(label) }
    }

    fn only_if(self, can_be_used: bool) -> Self {
        Self { command: self.command.filter(|_| can_be_used), ..self }
    }

    fn chosen_if(self, is_chosen: bool) -> Self {
        Self { is_chosen, ..self }
    }

    fn picturing(self, picture: impl Into<Option<Picture>>) -> Self {
        Self { icon: picture.into().map(icon), ..self }
    }

    fn noting(self, colour: Rgb, note: &str) -> Self {
        Self { note: (!note.is_empty()).then(|| text(colour, note)), ..self }
    }

    fn telling(mut self, colour: Rgb, about: &str) -> Self {
        self.about.extend((!about.is_empty()).then(|| text(colour, about)));
        self
    }
}

pub fn document(state: &State) -> Document {
    let mut document = Document::default();
    if let Some(play) = state.play {
        let pointer = state.pointer.filter(|_| state.menu.is_none());
        let scene = Scene::new(play, state.settings, state.layout, state.clock, pointer);
        document.finished_run = play.finished_run().map(str::to_owned);
        document.log = log(play, state, LOG_LINES);
        document.sheet = dialogs::open_over(play, scene.as_ref(), state);
        scene.iter().for_each(|scene| describe_floor(scene, &mut document));
    }
    document.alerts.extend(state.toast.map(|it| text(ink::of_tone(it.tone), &it.text)));
    if let Some(menu) = state.menu {
        document.sheet = Some(menus::sheet(menu, state));
    }
    document
}

fn describe_floor(scene: &Scene, document: &mut Document) {
    let (play, hero, you) = (scene.play, scene.hero, &scene.view.you);
    let depth = play.game.floor().map_or(0, |floor| floor.depth);
    document.hero = Some(Hero {
        name: printable(&hero.name),
        icon: icon(play.looks.hero(hero.id, hero.class.as_deref(), hero.status, 0)),
        health: [you.health, you.max_health],
        place: format!("Floor {depth} · Lv {} · round {}", hero.level, scene.view.round),
        statuses: printable(&words::capital(&words::statuses(scene.catalog, you))),
    });
    document.party.extend(play.game.party().iter().map(|hero| {
        let ally = actor_lists::ally(scene, hero);
        let row = Control::label(&ally.name).picturing(ally.sprite);
        Control { health: Some(ally.health), ..row.noting(ally.colour, &ally.note) }
    }));
    let focus =
        describe::of_focus(scene).map(|(facts, about)| [(ink::TEXT, facts), (ink::DIM, about)]);
    let heading = story::heading(scene)
        .filter(|_| !scene.view.shows_danger())
        .map(|it| (ink::GOLD, format!("{}. {}", it.name, it.about)));
    let rest = match focus {
        Some(focus) => Vec::from(focus),
        None => heading.or_else(|| banner::advice(scene)).into_iter().collect(),
    };
    let notices = rest.into_iter().filter(|(_, it)| !it.is_empty());
    document.notices.extend(notices.map(|(colour, it)| text(colour, &it)));
    document.alerts.extend(banner::lines(scene).into_iter().map(|(colour, it)| text(colour, &it)));
    document.actions = controls::actions(scene);
    document.watching = play.playback.as_ref().map(|playback| {
        let (shown, length) = playback.progress();
        let others = play.others_to_watch().into_iter();
        let heroes = others.map(|(id, name)| Control::button(name, Command::Follow(Some(id))));
        Watching {
            state: banner::watching(play, playback),
            percent: 100 * shown / length.max(1),
            heroes: heroes.collect(),
        }
    });
    if play.playback.is_none() {
        (document.pad, document.tools) = (controls::pad(scene), controls::tools(scene));
    }
}

/// The latest of the log and the chat.
fn log(play: &Play, state: &State, most: usize) -> Vec<LogLine> {
    let mut lines: Vec<&Line> =
        play.log.lines().rev().take(most).chain(play.talk.lines().rev().take(most)).collect();
    lines.reverse();
    lines.sort_by_key(|line| line.at);
    let written = lines[lines.len().saturating_sub(most)..].iter().map(|line| {
        let (from, colour, said) = match line.speech() {
            Some((from, said)) => (Some(from.to_owned()), ink::ALLY, said),
            None => (None, ink::of_tone(line.tone), &*line.text),
        };
        LogLine {
            id: state.clock.age(line.at),
            from,
            text: text(colour, &format!("{said}{}", line.count())),
        }
    });
    written.collect()
}
