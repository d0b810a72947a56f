//! Closes in on a fight while all of it fits, and holds the camera still on it.

use deepwarren_sdk::protocol::{Pos, Rect};
use web_time::{Duration, Instant};

use super::layout::CELL;
use super::{Clock, Layout};
use crate::play::{Animation, Play, Screen, threats};

const MOVE_TIME: Duration = Duration::from_millis(240);
/// It stays to show the last enemy fall.
const LINGER: Duration = Duration::from_millis(900);
/// After a fight has outgrown the close-up, it keeps its distance for so many rounds.
const WIDE_ROUNDS: u64 = 3;
/// Friends this near are part of the fight.
const FRIEND_STEPS: i32 = 4;
/// In cells. Tips and descriptions cover the foot of the map, so a fight is kept above its middle.
const LIFT: [f32; 2] = [0.0, 0.4];
/// The fewest rows that a close-up is worth having with.
const LEAST_ROWS: i32 = 9;

/// How close the camera is, from 0 to 1, and the point that it is on when it is close, in cells.
#[derive(Clone, Copy, Default, PartialEq)]
struct Shot {
    closeness: f32,
    centre: [f32; 2],
}

#[derive(Default)]
pub struct Framing {
    from: Shot,
    to: Shot,
    since: Option<Instant>,
    /// When it last had a fight to show.
    fought_at: Option<Instant>,
    wide_in: Option<u64>,
}

impl Framing {
    /// Returns when to draw next, if the camera has a move to make.
    pub fn aim(
        &mut self,
        play: Option<&Play>,
        is_allowed: bool,
        clock: &Clock,
        layout: &mut Layout,
    ) -> Option<Instant> {
        let Some((play, view)) = play.and_then(|play| Some((play, play.game.view()?))) else {
            *self = Self::default();
            return None;
        };
        let (now, room) =
            (clock.now, [layout.map.width, layout.map.height].map(|it| it / (2 * CELL)));
        let is_allowed =
            is_allowed && !clock.still && !layout.is_floor_only && room[1] >= LEAST_ROWS;
        let wanted = is_allowed.then(|| self.choose(play, room, now)).flatten();
        let to = wanted
            .map_or(Shot { closeness: 0.0, ..self.to }, |centre| Shot { closeness: 1.0, centre });
        if to != self.to {
            let shown = self.shown(now);
            let centre = if shown.closeness == 0.0 { to.centre } else { shown.centre };
            (self.from, self.to, self.since) = (Shot { centre, ..shown }, to, Some(now));
        }
        let Shot { closeness, centre } = self.shown(now);
        let (lag, shake) = (clock.lag(&play.motion, view.you.id), shake(play, clock));
        let hero = [view.you.x as f32 + lag[0], view.you.y as f32 + lag[1]];
        layout.pan = [0, 1].map(|axis| {
            (closeness * (centre[axis] + LIFT[axis] - hero[axis]) * CELL as f32 + shake[axis])
                .round() as i32
        });
        if closeness == 1.0 {
            layout.zoom = 2;
        } else {
            layout.lens = 100 + (100.0 * closeness) as u32;
        }
        let is_moving = self.since.is_some_and(|since| now < since + MOVE_TIME);
        let leaves =
            self.fought_at.filter(|&at| at < now && wanted.is_some()).map(|at| at + LINGER);
        is_moving.then_some(now + super::clock::FRAME).or(leaves)
    }

    fn shown(&self, now: Instant) -> Shot {
        let progress =
            self.since.map_or(1.0, |it| now.duration_since(it).div_duration_f32(MOVE_TIME));
        if progress >= 1.0 {
            return self.to;
        }
        let between =
            |from: f32, to: f32| from + (to - from) * progress * progress * (3.0 - 2.0 * progress);
        Shot {
            closeness: between(self.from.closeness, self.to.closeness),
            centre: [0, 1].map(|axis| between(self.from.centre[axis], self.to.centre[axis])),
        }
    }

    /// The centre of a close-up that is `room` cells across and down, if there should be one.
    fn choose(&mut self, play: &Play, room: [i32; 2], now: Instant) -> Option<[f32; 2]> {
        let (view, is_close) = (play.game.view()?, self.to.closeness > 0.0);
        let here = view.you.pos();
        let is_fight = threats::enemies(&play.game).next().is_some();
        if is_fight {
            self.fought_at = Some(now);
        }
        let lingers = is_close && self.fought_at.is_some_and(|at| now < at + LINGER);
        let friends = view.allies().filter(|it| it.pos().steps_to(here) <= FRIEND_STEPS);
        let hazards = view
            .hazards
            .iter()
            .filter(|it| !it.harmless && it.pos().steps_to(here) <= FRIEND_STEPS);
        let cells =
            view.enemies().chain(friends).map(|it| it.pos()).chain(hazards.map(|it| it.pos()));
        let fight = Rect::bounding(cells.chain(Rect::around(here, 1).cells()));
        let sides = [(fight.x, fight.width), (fight.y, fight.height)];
        let middle = sides.map(|(start, length)| start as f32 + (length - 1) as f32 / 2.0);
        let shows = |centre: [f32; 2], cell: Pos, margin: f32| {
            [cell.x, cell.y].into_iter().zip(centre).zip(room).all(|((at, centre), room)| {
                (at as f32 - centre).abs() + 0.5 + margin <= room as f32 / 2.0
            })
        };
        let corners = [
            Pos::new(fight.x, fight.y),
            Pos::new(fight.x + fight.width - 1, fight.y + fight.height - 1),
        ];
        let holds = |centre, margin| corners.iter().all(|&it| shows(centre, it, margin));
        // It needs more room to close in than to stay, or it would go in and out at each step.
        let centre = match is_close {
            true if holds(self.to.centre, 0.5) => Some(self.to.centre),
            true => holds(middle, 0.5).then_some(middle),
            false => holds(middle, 1.0).then_some(middle),
        };
        let cursor = if let Screen::Aim(aim) = &play.screen { Some(aim.cursor) } else { None };
        let centre = centre.filter(|&centre| cursor.is_none_or(|cell| shows(centre, cell, -0.9)));
        if is_close && centre.is_none() {
            self.wide_in = Some(view.round);
        }
        let rests = self
            .wide_in
            .is_some_and(|round| (round..round.saturating_add(WIDE_ROUNDS)).contains(&view.round));
        // A picture that grew under an aim would move its cell from under the mouse.
        centre.filter(|_| (is_fight || lingers) && !rests && (is_close || cursor.is_none()))
    }
}

/// In pixels.
fn shake(play: &Play, clock: &Clock) -> [f32; 2] {
    let shakes =
        clock.animations(&play.motion).filter_map(|(animation, progress)| match *animation {
            Animation::Shake(pixels) => Some((pixels * (1.0 - progress), progress)),
            _ => None,
        });
    let (pixels, progress) =
        shakes.max_by(|one, other| one.0.total_cmp(&other.0)).unwrap_or_default();
    [pixels * (19.0 * progress).cos(), 0.6 * pixels * (27.0 * progress).sin()]
}
