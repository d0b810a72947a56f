//! What each slot and each row of a table holds, as an id in a section of the catalog.

use deepwarren_sdk::protocol::{Actor, EchoKind};

use super::tables::companions;
use crate::knowledge::{ABILITIES, ALLIES, FINDS, FOES, ITEMS, Knowledge, SHOWN, SIGNS, STACKS};

const OWN_STATUSES: usize = 4;
const FOE_STATUSES: usize = 2;

const GROUPS: [(&str, usize); 11] = [
    ("class", 1),
    ("ability", ABILITIES),
    ("status", OWN_STATUSES),
    ("item", ITEMS),
    ("foe", FOES),
    ("foe_status", FOES * FOE_STATUSES),
    ("ally", ALLIES),
    ("sign", SIGNS),
    ("find", FINDS),
    ("stack", STACKS),
    ("card", SHOWN),
];

pub const COUNT: usize = {
    let (mut count, mut nth) = (0, 0);
    while nth < GROUPS.len() {
        (count, nth) = (count + GROUPS[nth].1, nth + 1);
    }
    count
};

pub fn names() -> Vec<String> {
    let group = |(name, count)| (0..count).map(move |nth| format!("{name}_{nth}"));
    GROUPS.into_iter().flat_map(group).collect()
}

pub fn write(hero: &Knowledge, mut cells: &mut [u8]) {
    let [class, ability, status, item, foe, foe_status, ally, sign, find, stack, card] =
        GROUPS.map(|(_, count)| cells.split_off_mut(..count).expect("they add up to `COUNT`"));
    let (book, sheet) = (&*hero.book, &hero.sheet);
    let statuses = |cells: &mut [u8], actor: &Actor| {
        fill(cells, actor.statuses.iter().map(|it| book.statuses.id(it)));
    };
    fill(class, sheet.class.iter().map(|it| book.classes.id(it)));
    fill(ability, hero.abilities.iter().map(|row| row.id));
    statuses(status, &hero.view.you);
    fill(item, hero.items.iter().map(|row| row.id));
    fill(foe, hero.foes().map(|it| book.monsters.id(&it.kind)));
    foe_status.chunks_mut(FOE_STATUSES).zip(hero.foes()).for_each(|(to, it)| statuses(to, it));
    fill(ally, companions(hero).map(|it| it.class.map_or(0, |it| book.classes.id(it))));
    let monsters = hero.signs().map(|echo| {
        let what = echo.what.as_deref().filter(|_| echo.kind != EchoKind::Trap);
        what.filter(|it| book.catalog.monsters.contains_key(*it))
            .map_or(0, |it| book.monsters.id(it))
    });
    fill(sign, monsters);
    fill(find, hero.finds.iter().map(|it| it.row.id));
    let newest = sheet.cards.stacks.iter().map(|it| it.alive.last());
    fill(stack, newest.map(|card| card.map_or(0, |it| book.cards.id(it))));
    fill(card, sheet.cards.shown.iter().map(|&it| book.rule_of(it)));
}

fn fill(cells: &mut [u8], ids: impl Iterator<Item = u8>) {
    cells.iter_mut().zip(ids).for_each(|(cell, id)| *cell = id);
}
