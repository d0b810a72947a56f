//! Turns a gamepad's changing state into presses and steps.

use std::f32::consts::FRAC_PI_4;

use deepwarren_sdk::protocol::{Dir, Pos};
use web_time::{Duration, Instant};

/// The stick counts from this far out, and until it is back within the second.
const PUSHED: f32 = 0.55;
const RELEASED: f32 = 0.35;
/// In eighths of a turn, how far the stick may stray from the way that it is going.
const STRAY: f32 = 0.7;
/// A thumb needs this long to press both halves of a diagonal, and to lift from them.
const SETTLE: Duration = Duration::from_millis(45);
const TURN: Duration = Duration::from_millis(130);
const FIRST_REPEAT: Duration = Duration::from_millis(350);
const REPEAT: Duration = Duration::from_millis(110);

/// A gamepad's buttons by their places, in the order of the W3C's standard mapping.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it")]
pub enum PadButton {
    South,
    East,
    West,
    North,
    LeftBumper,
    RightBumper,
    LeftTrigger,
    RightTrigger,
    Select,
    Start,
    LeftStick,
    RightStick,
    Up,
    Down,
    Left,
    Right,
}

/// All of a gamepad at one moment.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct PadState {
    /// A bit for each [`PadButton`] that is down.
    pub buttons: u16,
    /// The left stick, from -1 to 1, rightwards and downwards.
    pub stick: [f32; 2],
    /// Its maker's USB id, which tells what is printed on the buttons.
    pub vendor: u16,
}

impl PadState {
    /// Puts one button down or up.
    pub fn set(&mut self, button: PadButton, is_down: bool) {
        self.buttons = self.buttons & !(1 << button as u16) | u16::from(is_down) << button as u16;
    }

    fn is_down(self, button: PadButton) -> bool {
        self.buttons >> button as u16 & 1 == 1
    }

    fn way(self, going: Option<Dir>, has_diagonals: bool) -> Option<Dir> {
        let axis =
            |less, more| f32::from(i8::from(self.is_down(more)) - i8::from(self.is_down(less)));
        let cross = [axis(PadButton::Left, PadButton::Right), axis(PadButton::Up, PadButton::Down)];
        let [x, y] = if cross == [0.0; 2] { self.stick } else { cross };
        let eighths = y.atan2(x) / FRAC_PI_4;
        let stray = |way: Dir| {
            let (dx, dy) = way.delta();
            (((dy as f32).atan2(dx as f32) / FRAC_PI_4 - eighths + 4.0).rem_euclid(8.0) - 4.0).abs()
        };
        let ways = Pos::default().neighbours().into_iter();
        let ways = ways.filter(|it| has_diagonals || it.x * it.y == 0);
        let nearest = ways.filter_map(|it| Pos::default().dir_to(it));
        let nearest = nearest.min_by(|one, other| stray(*one).total_cmp(&stray(*other)));
        let is_out = x.hypot(y) >= if going.is_some() { RELEASED } else { PUSHED };
        going.filter(|&it| stray(it) < STRAY).or(nearest).filter(|_| is_out)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    /// The right trigger is held to shift the others.
    Press {
        button: PadButton,
        is_shifted: bool,
    },
    /// From rest.
    Step(Dir),
    /// From another way.
    Turn(Dir),
    Repeat(Dir),
    Release,
}

#[derive(Default)]
pub struct Pad {
    /// None while it is not plugged in.
    pub state: Option<PadState>,
    /// What the stick is about to do, and when.
    next: Option<(Gesture, Instant)>,
}

impl Pad {
    pub fn update(
        &mut self,
        state: Option<PadState>,
        has_diagonals: bool,
        now: Instant,
    ) -> Vec<Gesture> {
        use Gesture::*;
        use PadButton::*;
        let was = std::mem::replace(&mut self.state, state).unwrap_or_default();
        let state = state.unwrap_or_default();
        let all = [
            South,
            East,
            West,
            North,
            LeftBumper,
            RightBumper,
            LeftTrigger,
            Select,
            Start,
            LeftStick,
            RightStick,
        ];
        let pressed = all.into_iter().filter(|&it| state.is_down(it) && !was.is_down(it));
        let is_shifted = state.is_down(RightTrigger);
        let mut gestures: Vec<_> = pressed.map(|button| Press { button, is_shifted }).collect();

        let next = self.next.map(|(gesture, _)| gesture);
        let going =
            if let Some(Step(way) | Turn(way) | Repeat(way)) = next { Some(way) } else { None };
        match (next, state.way(going, has_diagonals)) {
            (_, way) if way == going => {}
            // A tap that was over before it had settled.
            (Some(step @ Step(_)), None) => {
                gestures.extend([step, Release]);
                self.next = None;
            }
            (_, None) => {
                gestures.push(Release);
                self.next = None;
            }
            (Some(Step(diagonal)), Some(_)) if diagonal.delta().0 * diagonal.delta().1 != 0 => {}
            (None | Some(Step(_)), Some(way)) => self.next = Some((Step(way), now + SETTLE)),
            (_, Some(way)) => {
                gestures.push(Release);
                self.next = Some((Turn(way), now + TURN));
            }
        }
        gestures
    }

    pub fn next_tick(&self) -> Option<Instant> {
        self.next.map(|(_, due)| due)
    }

    pub fn tick(&mut self, now: Instant) -> Option<Gesture> {
        let (gesture, _) = self.next.take_if(|(_, due)| *due <= now)?;
        self.next = match gesture {
            Gesture::Step(way) | Gesture::Turn(way) => {
                Some((Gesture::Repeat(way), now + FIRST_REPEAT))
            }
            _ => Some((gesture, now + REPEAT)),
        };
        Some(gesture)
    }
}

#[cfg(test)]
mod tests {
    use super::Gesture::*;
    use super::PadButton::*;
    use super::*;

    /// Each state lasts so many milliseconds.
    fn gestures(states: &[(&[PadButton], [f32; 2], u64)]) -> Vec<Gesture> {
        let (mut pad, mut now, mut all) = (Pad::default(), Instant::now(), Vec::new());
        for &(buttons, stick, millis) in states {
            let mut state = PadState { stick, ..PadState::default() };
            buttons.iter().for_each(|&button| state.set(button, true));
            all.extend(pad.update(Some(state), true, now));
            for _ in 0..millis {
                now += Duration::from_millis(1);
                all.extend(pad.tick(now));
            }
        }
        all.extend(pad.update(None, true, now));
        all
    }

    #[test]
    fn a_diagonal_that_is_pressed_and_lifted_unevenly_is_one_step() {
        for held in [10, 200] {
            let uneven = [
                (&[Up][..], [0.0; 2], 25),
                (&[Up, Right], [0.0; 2], held),
                (&[Right], [0.0; 2], 30),
            ];
            let steps: Vec<_> = gestures(&uneven).into_iter().filter(|it| *it != Release).collect();
            assert_eq!(steps, [Step(Dir::NE)]);
        }
    }

    #[test]
    fn a_stick_that_drifts_does_nothing_and_one_that_wobbles_keeps_its_way() {
        assert_eq!(gestures(&[(&[], [0.3, -0.3], 900), (&[], [f32::NAN; 2], 900)]), []);
        let wobbly = [(&[][..], [1.0, 0.0], 200), (&[], [0.9, 0.45], 200), (&[], [0.0, 1.0], 200)];
        assert_eq!(
            gestures(&wobbly),
            [Step(Dir::E), Repeat(Dir::E), Release, Turn(Dir::S), Release]
        );
    }

    #[test]
    fn a_held_button_presses_once_and_the_right_trigger_shifts_it() {
        let held = [
            (&[South][..], [0.0; 2], 900),
            (&[RightTrigger], [0.0; 2], 9),
            (&[RightTrigger, South], [0.0; 2], 9),
        ];
        let presses = [false, true].map(|is_shifted| Press { button: South, is_shifted });
        assert_eq!(gestures(&held), presses);
    }
}
