//! A page of the menus as a sheet.

use deepwarren_sdk::protocol::{ActorId, Dir, Status};

use super::{Control, Field, Place, Sheet, text};
use crate::app::{ClassOffer, Menu, Page, Row, Value};
use crate::input::Command;
use crate::play::{Tone, book, words};
use crate::scene::screens::classes;
use crate::scene::{State, ink};

pub fn sheet(menu: &Menu, state: &State) -> Sheet {
    let (tone, note) = &menu.note;
    let mut sheet = Sheet {
        title: menu.page.title().into(),
        place: if menu.page == Page::Title { Place::BesideFloor } else { Place::Everywhere },
        asks: matches!(menu.page, Page::Ask(_)),
        alert: (*tone != Tone::Plain).then(|| text(ink::of_tone(*tone), note)),
        ..Sheet::default()
    };
    if let Some(offer) = state.class_offer.filter(|_| menu.page == Page::Classes) {
        return choose_class(sheet, menu, offer);
    }
    let controls = menu.rows.iter().enumerate().map(|(index, row)| {
        let is_at_cursor = index == menu.cursor;
        // A finger has no cursor, but a field needs one to be typed in.
        let shows_cursor = !state.settings.keys.by_touch
            || state.settings.keys.pad.is_some()
            || matches!(row.value, Value::Typed { .. });
        control(row, index).chosen_if(is_at_cursor && shows_cursor)
    });
    sheet.rows = controls.collect();
    // The ways out stay in reach however long the list is.
    let back = menu.rows.iter().rposition(Row::goes_back);
    let answer = menu.rows.iter().position(Row::answers);
    let back = back.map(|row| Control { note: None, about: Vec::new(), ..sheet.rows.remove(row) });
    sheet.buttons.extend(back);
    sheet.buttons.extend(answer.map(|row| sheet.rows.remove(row).chosen_if(true)));
    sheet
}

fn control(row: &Row, index: usize) -> Control {
    let choose = |step| Command::Choose { row: index, step };
    let plain = Control::button(&row.label, choose(1)).telling(ink::DIM, &row.about);
    match &row.value {
        Value::Note(note) => plain.noting(ink::ALLY, note).only_if(!row.only_tells()),
        Value::Choice(now) => {
            Control { previous: Some(choose(-1)), ..plain.noting(ink::TEXT, now) }
        }
        &Value::Typed { ref text, is_secret, most_chars } => {
            let field = Some(Field { text: text.clone(), is_secret, most_chars });
            Control { field, command: Some(Command::Select(index)), ..plain }
        }
    }
}

fn choose_class(mut sheet: Sheet, menu: &Menu, offer: &ClassOffer) -> Sheet {
    let all = book::in_order(&offer.catalog.classes);
    for (index, ((id, _), row)) in all.iter().zip(&menu.rows).enumerate() {
        let portrait = offer.looks.hero(ActorId(index as u32 + 1), Some(id), Status::Standing, 0);
        let tab = Control::button(&row.label, Command::Select(index)).picturing(portrait);
        sheet.tabs.push(tab.chosen_if(index == menu.cursor));
    }
    if let Some((_, class)) = all.get(menu.cursor) {
        sheet.intro = vec![text(ink::TEXT, &class.about), text(ink::DIM, &words::figures(class))];
        sheet.rows.extend(classes::facts(class, offer).into_iter().map(
            |(icon, title, note, about)| {
                let row = Control::label(&words::capital(&title)).picturing(icon);
                row.noting(ink::DIM, &note).telling(ink::TEXT, &about)
            },
        ));
    }
    if let Some((title, about)) = classes::rung(offer, menu.cursor) {
        let row = Control::button("Rung", Command::Move(Dir::N))
            .noting(ink::TEXT, &title)
            .telling(ink::DIM, &about);
        sheet.rows.insert(0, Control { previous: Some(Command::Move(Dir::S)), ..row });
    }
    let begin = Control::button("Begin", Command::Confirm).chosen_if(true);
    sheet.buttons = vec![Control::button("Back", Command::Back), begin];
    sheet
}
