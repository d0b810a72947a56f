//! The tables of numbers. Each column is divided by a fixed scale, and clipped to -1…1.

use deepwarren_sdk::protocol::{Actor, Card, Dir, EchoKind, MonsterState, Pos, Status, Usage};

use crate::knowledge::memory::{DARK, RADIUS};
use crate::knowledge::{Knowledge, STACKS};

#[rustfmt::skip]
pub const HERO: [&str; 28] = [
    "health_share", "health", "standing", "revivable", "shield", "burning", "hooded", "dark", "rooted",
    "depth", "time", "stairs_known", "stairs_dx", "stairs_dy", "attack", "defense", "dodge", "crit",
    "reach", "healing", "throwing", "level", "experience_needed", "draws",
    "rest_0", "rest_1", "rest_2", "rest_3",
];
#[rustfmt::skip]
pub const FOE: [&str; 21] = [
    "present", "dx", "dy", "health_share", "health", "attack", "defense", "dodge", "shield", "burning",
    "leader", "dark", "asleep", "wandering", "hunting", "fleeing", "facing_dx", "facing_dy",
    "after_me", "after_ally", "called_out",
];
#[rustfmt::skip]
pub const ALLY: [&str; 9] = [
    "present", "dx", "dy", "floors_below", "in_sight", "health_share", "standing", "downed", "hooded",
];
#[rustfmt::skip]
pub const SIGN: [&str; 10] = [
    "present", "dx", "dy", "call_out", "footsteps", "body", "trap", "hollow", "sound", "loudness",
];
pub const FIND: [&str; 7] = ["present", "dx", "dy", "count", "choice", "price", "wins"];
#[rustfmt::skip]
pub const ITEM: [&str; 12] = [
    "present", "count", "equipped", "enchantment", "power", "range",
    "wield", "wear", "throw", "use", "use_at", "use_on",
];
pub const CARD: [&str; 5] = ["present", "rank", "red", "total", "alive"];

/// How far off something out of sight may be before its offset is clipped.
const FAR: i32 = 32;

fn scaled(value: impl Into<i64>, scale: i32) -> f32 {
    (value.into() as f32 / scale as f32).clamp(-1.0, 1.0)
}

fn flag(is_so: bool) -> f32 {
    f32::from(u8::from(is_so))
}

fn offset(hero: &Knowledge, pos: Pos, scale: i32) -> [f32; 2] {
    [scaled(pos.x - hero.here().x, scale), scaled(pos.y - hero.here().y, scale)]
}

fn fill<const N: usize>(table: &mut [f32], _: [&str; N], rows: impl Iterator<Item = [f32; N]>) {
    table.as_chunks_mut().0.iter_mut().zip(rows).for_each(|(cells, row)| *cells = row);
}

pub fn hero(hero: &Knowledge, max_rounds: u64, table: &mut [f32]) {
    let (you, sheet, stairs) = (&hero.view.you, &hero.sheet, hero.memory.stairs);
    let [stairs_dx, stairs_dy] = stairs.map_or([0.0; 2], |at| offset(hero, at, FAR));
    let rest = |slot: usize| sheet.abilities.get(slot).map_or(0.0, |it| scaled(it.ready_in, 8));
    let row = [
        scaled(you.health, you.max_health.max(1)),
        scaled(you.health, 200),
        flag(matches!(you.status, Status::Standing | Status::Away)),
        scaled(you.revivable.unwrap_or(0), 10),
        scaled(you.shield, 50),
        flag(you.burning),
        flag(you.hooded),
        flag(hero.memory.light_on(you.pos()) == DARK),
        flag(hero.traits.rooted),
        scaled(hero.depth, hero.floors.max(1) as i32),
        (hero.view.round as f32 / max_rounds as f32).min(1.0),
        flag(stairs.is_some()),
        stairs_dx,
        stairs_dy,
        scaled(sheet.stats.attack, 50),
        scaled(sheet.stats.defense, 50),
        scaled(sheet.stats.dodge, 50),
        scaled(sheet.stats.crit, 100),
        scaled(sheet.reach, RADIUS),
        scaled(sheet.healing, 200),
        scaled(sheet.throwing, 50),
        scaled(sheet.level, 20),
        scaled(sheet.next_level.map_or(0, |it| it.saturating_sub(sheet.experience)), 300),
        scaled(sheet.cards.draws, 4),
        rest(0),
        rest(1),
        rest(2),
        rest(3),
    ];
    fill(table, HERO, [row].into_iter());
}

pub fn foes(hero: &Knowledge, table: &mut [f32]) {
    let row = |foe: &Actor| {
        let ([dx, dy], stats) = (offset(hero, foe.pos(), RADIUS), foe.stats.unwrap_or_default());
        let (facing_dx, facing_dy) = foe.facing.map_or((0, 0), Dir::delta);
        let is = |state| flag(foe.state == Some(state));
        let echo =
            |kind| hero.view.echoes.iter().find(|it| it.kind == kind && it.pos() == foe.pos());
        let quarry = echo(EchoKind::Intent).and_then(|it| it.hero);
        [
            1.0,
            dx,
            dy,
            scaled(foe.health, foe.max_health.max(1)),
            scaled(foe.health, 200),
            scaled(stats.attack, 50),
            scaled(stats.defense, 50),
            scaled(stats.dodge, 50),
            scaled(foe.shield, 50),
            flag(foe.burning),
            flag(foe.leader),
            flag(hero.memory.light_on(foe.pos()) == DARK),
            is(MonsterState::Asleep),
            is(MonsterState::Wandering),
            is(MonsterState::Hunting),
            is(MonsterState::Fleeing),
            facing_dx as f32,
            facing_dy as f32,
            flag(quarry == Some(hero.view.you.id)),
            flag(quarry.is_some_and(|id| id != hero.view.you.id)),
            flag(echo(EchoKind::CallOut).is_some()),
        ]
    };
    fill(table, FOE, hero.foes().map(row));
}

/// Another hero, in sight or as last told.
pub struct Ally<'a> {
    pub class: Option<&'a str>,
    pos: Pos,
    depth: u32,
    health_share: f32,
    status: Status,
    seen: Option<&'a Actor>,
}

/// Those in sight come first, so that their rows are the targets of actions.
pub fn companions(hero: &Knowledge) -> impl Iterator<Item = Ally<'_>> {
    let seen = hero.allies().map(|it| Ally {
        class: it.class.as_deref(),
        pos: it.pos(),
        depth: hero.depth,
        health_share: scaled(it.health, it.max_health.max(1)),
        status: it.status,
        seen: Some(it),
    });
    let unseen = hero.party.iter().filter(|it| hero.allies().all(|ally| ally.id != it.id));
    seen.chain(unseen.map(|it| Ally {
        class: it.class.as_deref(),
        pos: it.pos(),
        depth: it.depth,
        health_share: scaled(it.health, it.max_health.max(1)),
        status: it.status,
        seen: None,
    }))
}

pub fn allies(hero: &Knowledge, table: &mut [f32]) {
    let row = |ally: Ally| {
        let [dx, dy] =
            if ally.depth == hero.depth { offset(hero, ally.pos, FAR) } else { [0.0; 2] };
        [
            1.0,
            dx,
            dy,
            scaled(i64::from(ally.depth) - i64::from(hero.depth), 5),
            flag(ally.seen.is_some()),
            ally.health_share,
            flag(ally.status == Status::Standing),
            flag(ally.status == Status::Downed),
            flag(ally.seen.is_some_and(|it| it.hooded)),
        ]
    };
    fill(table, ALLY, companions(hero).map(row));
}

pub fn signs(hero: &Knowledge, table: &mut [f32]) {
    use EchoKind::{Body, CallOut, Footsteps, Hollow, Sound, Trap};
    let rows = hero.signs().map(|echo| {
        let ([dx, dy], is) = (offset(hero, echo.pos(), RADIUS), |kind| flag(echo.kind == kind));
        let loudness = scaled(echo.loudness, 16);
        [
            1.0,
            dx,
            dy,
            is(CallOut),
            is(Footsteps),
            is(Body),
            is(Trap),
            is(Hollow),
            is(Sound),
            loudness,
        ]
    });
    fill(table, SIGN, rows);
}

pub fn finds(hero: &Knowledge, table: &mut [f32]) {
    let rows = hero.finds.iter().map(|find| {
        let ([dx, dy], price) =
            (offset(hero, find.pos, RADIUS), scaled(find.price.unwrap_or(0), 20));
        [1.0, dx, dy, scaled(find.count, 10), flag(find.is_choice), price, flag(find.row.wins)]
    });
    fill(table, FIND, rows);
}

pub fn inventory(hero: &Knowledge, table: &mut [f32]) {
    let rows = hero.sheet.items.iter().map(|item| {
        let is = |usage| flag(item.usage == usage);
        [
            1.0,
            scaled(item.count, 10),
            flag(item.equipped),
            scaled(item.enchantment, 10),
            scaled(item.power, 50),
            scaled(item.range, RADIUS),
            is(Usage::Wield),
            is(Usage::Wear),
            is(Usage::Throw),
            is(Usage::Use),
            is(Usage::UseAt),
            is(Usage::UseOn),
        ]
    });
    fill(table, ITEM, rows);
}

pub fn cards(hero: &Knowledge, table: &mut [f32]) {
    let row = |card: Card, total: i32, alive: usize| {
        let alive = scaled(alive as i64, 4);
        [1.0, scaled(card.rank, 13), flag(card.suit.is_red()), scaled(total, 50), alive]
    };
    let (cards, (stacks, shown)) = (&hero.sheet.cards, table.split_at_mut(STACKS * CARD.len()));
    fill(stacks, CARD, cards.stacks.iter().map(|it| row(it.top, it.total, it.alive.len())));
    let faces = cards.top.iter().chain(cards.shown.iter().skip(1));
    fill(shown, CARD, faces.map(|&it| row(it, 0, usize::from(hero.book.rule_of(it) > 0))));
}
