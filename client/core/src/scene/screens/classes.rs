//! The page that chooses a class: a portrait of each, and all about the one under the cursor.

use deepwarren_art as art;
use deepwarren_sdk::protocol::{ActorId, Dir, Entry, Pos, Rect, Status};

use crate::app::{ClassOffer, Menu};
use crate::input::Command;
use crate::play::{Picture, Tone, book, words};
use crate::scene::font::{Face, LINE};
use crate::scene::widgets::{BUTTON_HEIGHT, corner};
use crate::scene::{DrawList, Layout, Stamp, ink, marks};

/// More classes than this are shown a page at a time.
const ACROSS: usize = 4;
const PORTRAIT: i32 = 66;
const FACTS: usize = 4;

pub fn draw(menu: &Menu, offer: &ClassOffer, layout: &Layout, beat: u32, list: &mut DrawList) {
    let classes = book::in_order(&offer.catalog.classes);
    let width = (layout.canvas.width - 8).min(440);
    let room = list.dialog(layout, [width, 280], ink::PANEL, menu.page.title());
    let chosen = menu.cursor.min(classes.len().saturating_sub(1));
    let (first, pitch) =
        (chosen / ACROSS * ACROSS, room.width / classes.len().clamp(1, ACROSS) as i32);
    for ((row, (id, _)), column) in classes.iter().enumerate().skip(first).zip(0..ACROSS as i32) {
        let area = Rect::new(room.x + column * pitch + 2, room.y, pitch - 4, PORTRAIT);
        let is_chosen = row == chosen;
        let click = if is_chosen { Command::Confirm } else { Command::Select(row) };
        let edge = if list.hotspot(area, click) { ink::TEXT } else { ink::RULE };
        let [edge, ground] = if is_chosen { [ink::GOLD, ink::CHOSEN] } else { [edge, ink::WELL] };
        list.plate(area, edge, ground);
        let frame = if is_chosen { beat / 2 } else { 0 };
        let hero = offer.looks.hero(ActorId(row as u32 + 1), Some(id), Status::Standing, frame);
        let top = Pos::new(area.centre().x, area.y + 3);
        list.stamp(Stamp { scale: 3, ..Stamp::new(hero, top.offset(-24, 0)) });
        let name = Face::Body.fit(&menu.rows[row].label, area.width - 4);
        let colour = if is_chosen { ink::GOLD } else { ink::DIM };
        list.centred_text(top.offset(0, 51), Face::Body, colour, &name);
        if let Some(tally) = offer.tallies.get(row).filter(|it| it.wins > 0) {
            list.mark(corner(area).offset(4, 4), marks::LEADER, ink::GOLD);
            list.text(corner(area).offset(13, 3), Face::Small, ink::GOLD, &tally.wins.to_string());
        }
    }
    let Some(&(_, class)) = classes.get(chosen) else { return };
    let about = Face::Body.fit(&class.about, room.width);
    list.centred_text(
        Pos::new(room.centre().x, room.y + PORTRAIT + 4),
        Face::Body,
        ink::TEXT,
        &about,
    );
    let rule = Rect { y: room.y + PORTRAIT + 2 * LINE + 6, height: 1, ..room };
    let rung = rung(offer, chosen);
    let (colour, line) = match (&menu.note, &rung) {
        ((Tone::Plain, _), Some((_, about))) if !about.is_empty() => (ink::GOLD, about.clone()),
        ((Tone::Plain, _), _) => (ink::DIM, words::figures(class)),
        ((tone, note), _) => (ink::of_tone(*tone), note.clone()),
    };
    let line = Face::Body.fit(&line, room.width);
    list.centred_text(Pos::new(room.centre().x, rule.y - LINE - 1), Face::Body, colour, &line);
    list.fill(rule, ink::RULE);
    let (facts, mut at) = (facts(class, offer), corner(rule).offset(0, 6));
    let lines =
        share_lines(facts.iter().map(|it| Face::Body.wrap(&it.3, room.width - 28, 0).len()));
    for ((icon, title, note, text), lines) in facts.into_iter().zip(lines) {
        list.plate(Rect::new(at.x, at.y, 22, 22), ink::RULE, ink::WELL);
        icon.into_iter().for_each(|icon| list.sprite(icon, at.offset(3, 3)));
        let title = Face::Body.fit(&words::capital(&title), room.width / 2);
        let end = list.text(at.offset(28, 0), Face::Body, ink::GOLD, &title);
        list.text(end.offset(6, 0), Face::Body, ink::DIM, &note);
        list.paragraph(at.offset(28, LINE), room.width - 28, lines, ink::TEXT, &text);
        at = at.offset(0, (1 + lines as i32) * LINE + 4);
    }

    let foot = Rect::new(room.x, room.y + room.height - BUTTON_HEIGHT + 1, 70, BUTTON_HEIGHT);
    list.button(foot, "Esc", "Back", Command::Back);
    let middle = Rect { x: foot.x + 76, width: 110, ..foot };
    if let Some((title, _)) = rung {
        let area = Rect { width: room.width - 192, ..middle };
        list.button(area, "Up", &Face::Body.fit(&title, area.width - 20), Command::Move(Dir::N));
    } else {
        list.button(middle, "Left Right", "Next", Command::Select((chosen + 1) % classes.len()));
    }
    let begin = Rect { x: room.x + room.width - 110, width: 110, ..foot };
    list.button(begin, "Enter", "Begin", Command::Confirm);
}

/// Each fact has two lines, and a longer one takes those that a shorter one does not need.
fn share_lines(wanted: impl Iterator<Item = usize>) -> [usize; FACTS] {
    let (mut lines, wanted) = ([2; FACTS], wanted.take(FACTS).collect::<Vec<_>>());
    let short = (0..wanted.len()).filter(|&it| wanted[it] < 2);
    let long = (0..wanted.len()).filter(|&it| wanted[it] > 2);
    for (short, long) in short.zip(long) {
        (lines[short], lines[long]) = (1, 3);
    }
    lines
}

/// The title and the words of the chosen rung, if the class at that place has any open.
pub fn rung(offer: &ClassOffer, class: usize) -> Option<(String, String)> {
    let [chosen, highest] = offer.rungs(class)?;
    Some(match chosen.checked_sub(1).and_then(|index| offer.catalog.rungs.get(index)) {
        Some(rung) => {
            let below = if chosen > 1 { "Also: " } else { "" };
            (format!("Rung {chosen}/{highest}: {}", rung.name), format!("{below}{}", rung.about))
        }
        None => (format!("Rung 0/{highest}: the plain game"), String::new()),
    })
}

/// The sense, the weapon and the abilities: an icon, a title, a note and a text for each.
pub fn facts(class: &Entry, offer: &ClassOffer) -> Vec<(Option<Picture>, String, String, String)> {
    let (catalog, looks) = (&offer.catalog, &offer.looks);
    let sense = (!class.sense.is_empty()).then(|| {
        let icon = art::echo("intent").map(Picture::from);
        (icon, "sense".to_owned(), "yours alone".to_owned(), class.sense.clone())
    });
    let weapon = class.kit.first().map(|id| {
        let item = words::entry(&catalog.items, id);
        (Some(looks.item(id, 0)), item.name.clone(), "to start with".to_owned(), item.about.clone())
    });
    let abilities = class.abilities.iter().map(|id| {
        let ability = words::entry(&catalog.abilities, id);
        let note = words::figures(&ability);
        (Some(looks.ability(id)), ability.name.clone(), note, ability.about.clone())
    });
    sense.into_iter().chain(weapon).chain(abilities).collect()
}

#[cfg(test)]
mod tests {
    use super::share_lines;

    #[test]
    fn a_long_fact_takes_the_line_that_a_short_one_leaves() {
        assert_eq!(share_lines([1, 1, 3, 2].into_iter()), [1, 2, 3, 2]);
        assert_eq!(share_lines([2, 2, 3, 3, 1].into_iter()), [2; 4]);
    }
}
