//! Each dialog of a game as a sheet.

use deepwarren_art as art;
use deepwarren_sdk::protocol::{Card, Ended, Outcome, Stack, Suit, limits};

use super::{Control, Field, Place, Sheet, State, Text, log, text};
use crate::input::{self, Command, PHRASES};
use crate::play::book::{self, Bookmark, Section};
use crate::play::{Inventory, Picture, Play, Recap, Screen, spread, words};
use crate::scene::screens::{self, card, cards, hand, inventory, memoir, recap};
use crate::scene::{Scene, ink};

const HISTORY_LINES: usize = 500;
/// Beside the line that is being typed.
const TALK_LINES: usize = 8;
const TOUCH_HELP: [&str; 4] = [
    "The arrows step, and walk on while they are held. Step into an enemy to attack it, and into a downed ally to revive it.",
    "Tap the floor to go there. In a fight, and while you aim, the first tap shows what would happen and the second does it.",
    "The icons are your abilities, your lamp and your belt. Menu, then Actions, has every other command.",
    "Nothing you see moves until you act. Step off a marked cell: a blow lands there next round.",
];

pub fn open_over(play: &Play, scene: Option<&Scene>, state: &State) -> Option<Sheet> {
    let exits = || {
        let exits = recap::exits(play, &state.settings.keys);
        exits.into_iter().map(|(_, label, command)| Control::button(&label, command)).collect()
    };
    let phrases = &play.game.catalog().phrases;
    let sheet = match (&play.screen, &play.failure, play.game.ended()) {
        (Screen::Help, ..) => help(play, state),
        (Screen::Book(place), ..) => rule_book(play, *place),
        (Screen::History(_), ..) => {
            Sheet { rows: told(play, state, HISTORY_LINES).collect(), ..closable("Messages") }
        }
        (_, Some(failure), _) => {
            let alert = Some(text(ink::TEXT, failure.reason()));
            Sheet { alert, buttons: exits(), ..titled(failure.title()) }
        }
        (Screen::Recap, _, Some(ended)) => {
            let mut sheet = Sheet { buttons: exits(), ..outcome(play, ended) };
            sheet.place = if play.playback.is_some() { Place::ForFloor } else { Place::Everywhere };
            turn_to_page(play, &mut sheet);
            sheet
        }
        (_, _, None) if !play.is_live() => titled(recap::ENTERING),
        _ if play.story.shows_prologue && play.is_live() => Sheet {
            intro: paragraphs(&phrases.prologue),
            buttons: vec![Control::button("Begin", Command::Back).chosen_if(true)],
            ..titled(&phrases.goal)
        },
        (Screen::Chat(line), ..) => talk(play, state, line),
        (Screen::Inventory(cursor), ..) => pack(scene?, cursor),
        (Screen::Cards, ..) => card_table(scene?),
        _ => return None,
    };
    Some(sheet)
}

fn titled(title: &str) -> Sheet {
    Sheet { title: deepwarren_sdk::printable(title), ..Sheet::default() }
}

fn closable(title: &str) -> Sheet {
    Sheet { buttons: vec![Control::button("Close", Command::Back)], ..titled(title) }
}

fn paragraphs(all: &[String]) -> Vec<Text> {
    all.iter().map(|it| text(ink::TEXT, it)).collect()
}

/// The latest first, since a sheet opens at its top.
fn told(play: &Play, state: &State, most: usize) -> impl Iterator<Item = Control> {
    log(play, state, most).into_iter().rev().map(|line| {
        Control::label(&line.from.unwrap_or_default()).telling(line.text.colour, &line.text.text)
    })
}

fn talk(play: &Play, state: &State, line: &str) -> Sheet {
    let field = Some(Field { text: line.into(), is_secret: false, most_chars: limits::CHAT_CHARS });
    let typing = Control { field, ..Control::label("Say").chosen_if(true) };
    let said = told(play, state, HISTORY_LINES).filter(|it| !it.label.is_empty()).take(TALK_LINES);
    let send = Control::button("Send", Command::Confirm).chosen_if(true);
    Sheet {
        tabs: PHRASES.map(|it| Control::button(it, Command::Say(it.into()))).into(),
        rows: [typing].into_iter().chain(said).collect(),
        buttons: vec![Control::button("Cancel", Command::Back), send],
        asks: true,
        ..titled("Talk")
    }
}

fn help(play: &Play, state: &State) -> Sheet {
    let (catalog, keys) = (play.game.catalog(), &state.settings.keys);
    let mut sheet = closable(&catalog.phrases.goal);
    if keys.by_touch && keys.pad.is_none() {
        sheet.intro = TOUCH_HELP.map(|it| text(ink::TEXT, it)).into();
    } else {
        sheet.rows.extend(input::labelled(catalog).map(|(binding, label)| {
            let names: Vec<_> = match keys.pad {
                Some(_) => vec![keys.name(&binding.command)],
                None => keys.names(&binding.command).collect(),
            };
            Control::label(&words::capital(&label)).noting(ink::GOLD, &names.join("  "))
        }));
    }
    sheet
}

fn outcome(play: &Play, ended: &Ended) -> Sheet {
    let phrases = &play.game.catalog().phrases;
    let mut sheet = if ended.outcome == Outcome::Won {
        let intro = [text(ink::GOLD, &phrases.victory)].into_iter();
        Sheet { intro: intro.chain(paragraphs(&phrases.epilogue)).collect(), ..titled("Victory!") }
    } else {
        let (title, story, portrait) = recap::defeat(play, ended);
        Sheet { rows: vec![Control::label(&story).picturing(portrait)], ..titled(title) }
    };
    sheet.rows.extend(memoir::blows(play).map(|[round, health, text]| {
        Control::default()
            .telling(ink::BAD, &format!("{}, {health} health: {text}", words::capital(&round)))
    }));
    sheet.rows.extend(memoir::unused(play).map(|it| Control::default().telling(ink::GOLD, &it)));
    sheet.rows.extend(recap::figures(ended).map(|(name, figure)| {
        Control::label(&words::capital(name)).noting(ink::GOLD, &figure.to_string())
    }));
    let remarks = recap::remarks(play, ended);
    sheet.rows.extend(remarks.map(|(colour, it, _)| Control::default().telling(colour, &it)));
    if play.playback.is_none() {
        sheet.rows.push(Control::button("Look at the floor", Command::Back));
        let replay =
            play.finished_run().map(|_| Control::button("Watch the replay", Command::Replay));
        sheet.rows.extend(replay);
    }
    sheet
}

fn turn_to_page(play: &Play, sheet: &mut Sheet) {
    let tab = |(page, name)| {
        Control::button(name, Command::Section(page)).chosen_if(page == play.recap.page)
    };
    sheet.tabs = Recap::PAGES.into_iter().enumerate().map(tab).collect();
    match (play.recap.page, play.game.hero()) {
        (memoir::HERO_PAGE, Some(hero)) => {
            let items =
                memoir::items(play, hero).into_iter().map(|(picture, name, is_equipped)| {
                    Control::label(&name)
                        .picturing(picture)
                        .noting(ink::GOLD, if is_equipped { "in use" } else { "" })
                });
            let stacks = memoir::stacks(play, hero).into_iter().zip(&hero.cards.stacks);
            let stacks = stacks.map(|((title, rules), stack)| Control {
                card: face(stack.top),
                ..Control::label(&title).telling(ink::GOOD, &rules)
            });
            (sheet.intro, sheet.rows) = (
                vec![text(ink::TEXT, &memoir::summary(play, hero))],
                items.chain(stacks).collect(),
            );
        }
        (memoir::FLOORS_PAGE, _) => {
            (sheet.place, sheet.intro, sheet.rows) = (Place::BesideFloor, Vec::new(), Vec::new())
        }
        _ => {}
    }
}

fn pack(scene: &Scene, cursor: &Inventory) -> Sheet {
    let mut sheet = closable(&inventory::title(scene, cursor));
    let (stats, hero) = (scene.hero.stats, scene.hero);
    let figures = format!(
        "Attack {}, defense {}, dodge {}%, crit {}%. Experience {}/{}.",
        stats.attack,
        stats.defense,
        stats.dodge,
        stats.crit,
        hero.experience,
        hero.next_level.unwrap_or(hero.experience)
    );
    sheet.intro.push(text(ink::DIM, &figures));
    for (index, item) in cursor.rows(hero).into_iter().enumerate() {
        let (colour, state) = inventory::state(scene, item);
        let row = Control::button(&inventory::name(scene, item), Command::Select(index))
            .picturing(scene.play.looks.item(&item.kind, 0))
            .noting(colour, &state)
            .telling(ink::DIM, &inventory::figures(scene, item));
        let about = if index == cursor.row { &*item.about } else { "" };
        sheet.rows.push(row.telling(ink::TEXT, about).chosen_if(index == cursor.row));
    }
    if let Some(item) = cursor.selected(hero) {
        let buttons = inventory::buttons(scene, cursor, item).into_iter();
        sheet.buttons =
            buttons.map(|(_, label, command)| Control::button(label, command)).collect();
    }
    sheet
}

fn face(card: Card) -> Option<Text> {
    let (colour, suit) = match card.suit {
        Suit::Hearts => (ink::CARD_RED, '♥'),
        Suit::Diamonds => (ink::CARD_RED, '♦'),
        Suit::Clubs => (ink::SHADOW, '♣'),
        Suit::Spades => (ink::SHADOW, '♠'),
    };
    Some(text(colour, &format!("{}{suit}", card::short_rank(card))))
}

fn card_table(scene: &Scene) -> Sheet {
    let table = &scene.hero.cards;
    let mut sheet = closable(if table.top.is_some() { "Place one card" } else { "The card table" });
    let offered =
        if table.shown.is_empty() { table.top.into_iter().collect() } else { spread(table) };
    for (index, &card) in offered.iter().enumerate() {
        let (name, about) = hand::rule(scene, card);
        let row = Control::button(&name, Command::Select(index)).telling(ink::TEXT, about);
        sheet.rows.push(Control { card: face(card), ..row.chosen_if(table.top == Some(card)) });
    }
    if offered.is_empty() {
        let rules = Some(words::topic(scene.catalog, "patience")).filter(|it| !it.is_empty());
        sheet.intro.push(text(ink::DIM, rules.unwrap_or(cards::RULES)));
    } else {
        sheet.rows.push(Control::default().telling(ink::GOLD, "Then choose its stack:"));
    }
    sheet.rows.extend(table.stacks.iter().zip(1..).map(|(it, key)| stack(scene, it, key)));
    if table.draws > 0 {
        sheet.buttons.push(match table.shown.is_empty() {
            true => Control::button(&format!("Draw ({} left)", table.draws), Command::Draw)
                .chosen_if(true),
            false => Control::button("Pass, and draw", Command::Drop),
        });
    }
    sheet
}

fn stack(scene: &Scene, stack: &Stack, key: u8) -> Control {
    let offered = scene.hero.cards.top;
    let name = words::capital(words::stack(scene.catalog, stack.raises));
    let label = format!("{name} {}", words::gain(stack.raises, stack.total));
    let ((colour, gain), (fate_colour, fate)) =
        (cards::gain(stack, offered), hand::fate(stack, offered));
    let row = Control::button(&label, Command::Place(key)).only_if(offered.is_some());
    let row = row.chosen_if(scene.play.stack_cursor == Some(key));
    let row = row.picturing(Picture::from(art::icon(words::raised(stack.raises))));
    let rules = stack.alive.iter().map(|id| words::entry(&scene.catalog.cards, id));
    rules.fold(Control { card: face(stack.top), ..row.noting(colour, &gain) }, |row, rule| {
        let about = if offered.is_some() { "" } else { &rule.about };
        row.telling(fate_colour, &format!("{fate} {}. {about}", rule.name))
    })
}

fn rule_book(play: &Play, place: Bookmark) -> Sheet {
    let (catalog, mut sheet) = (play.game.catalog(), closable("Rule book"));
    for (index, (section, rows)) in book::sections(catalog).into_iter().enumerate() {
        let tab = Control::button(&format!("{section:?}"), Command::Section(index));
        sheet.tabs.push(tab.chosen_if(index == place.section));
        match section {
            _ if index != place.section => {}
            Section::Story => sheet.intro = paragraphs(&catalog.phrases.prologue),
            _ => sheet.rows.extend(rows.into_iter().map(|(id, entry)| {
                let row = Control::label(&words::capital(&entry.name));
                let row = row.picturing(screens::book::icon(play, section, id, entry));
                let row = Control { card: entry.face.and_then(face), ..row };
                let about = screens::book::paragraphs(play, section, id, entry).into_iter();
                about.fold(row, |row, (colour, it)| row.telling(colour, &it))
            })),
        }
    }
    sheet
}
