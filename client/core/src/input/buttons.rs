//! Which command a gamepad's button gives on each screen, and what is printed on it.

use super::PadButton::{self, *};
use super::{Command, Focus, PHRASES};
use crate::play::Screen;

/// Makers' USB ids. Any other's pad is taken to be labelled as an Xbox's is.
const SONY: u16 = 0x054c;
const NINTENDO: u16 = 0x057e;

/// A button, whether the right trigger is held with it, and its command.
type Assignment = (PadButton, bool, Command);

/// The first that fits counts. With `is_threatened`, the south button fights and does not explore.
fn assignments(focus: Focus, is_threatened: bool) -> Vec<Assignment> {
    use Command::*;
    let plain =
        |all: Vec<(PadButton, Command)>| all.into_iter().map(|(button, it)| (button, false, it));
    let own = match focus {
        Focus::Menu | Focus::Field => vec![],
        Focus::Watching => vec![
            (South, Pause),
            (North, Follow(None)),
            (LeftBumper, Seek(0)),
            (RightBumper, Seek(100)),
            (LeftTrigger, Look),
            (PadButton::Select, Map),
        ],
        Focus::Game(Screen::Floor) => return on_floor(is_threatened),
        Focus::Game(Screen::Aim(_)) => {
            vec![
                (West, NextTarget),
                (LeftBumper, Ability(0)),
                (RightBumper, Ability(1)),
                (LeftStick, Hood),
            ]
        }
        Focus::Game(Screen::Inventory(_)) => vec![(West, Drop), (North, Give)],
        Focus::Game(Screen::Cards) => vec![(West, Drop), (North, Draw)],
        Focus::Game(Screen::Map(_)) => vec![(RightStick, Ping), (PadButton::Select, Map)],
        Focus::Game(Screen::Book(_) | Screen::History(_)) => {
            vec![(LeftBumper, Scroll(-10)), (RightBumper, Scroll(10))]
        }
        Focus::Game(Screen::Chat(_)) => {
            let buttons = [South, West, North, LeftBumper, RightBumper, LeftTrigger];
            buttons.into_iter().zip(PHRASES.map(|it| Say(it.into()))).collect()
        }
        // None is a button of the fight, which may still be being hammered.
        Focus::Game(Screen::Recap) => vec![
            (Start, Restart),
            (PadButton::Select, Leave),
            (North, Retry),
            (LeftTrigger, Reconsider),
            (LeftStick, Replay),
            (RightStick, History),
            (RightBumper, Follow(None)),
        ],
        Focus::Game(Screen::Help) => vec![],
    };
    plain(own).chain(plain(vec![(South, Confirm), (East, Back), (Start, Menu)])).collect()
}

fn on_floor(is_threatened: bool) -> Vec<Assignment> {
    use Command::*;
    let pairs = [
        (South, if is_threatened { Strike } else { Explore }, Strike),
        (East, Back, Descend),
        (West, Wait, PickUp),
        (North, Inventory, Cards),
        (LeftBumper, Ability(0), Belt(0)),
        (RightBumper, Ability(1), Belt(1)),
        (LeftTrigger, Look, Follow(None)),
        (PadButton::Select, Map, Chat),
        (Start, Menu, Help),
        (LeftStick, Hood, CloseDoor),
        (RightStick, Ping, ToAlly(None)),
    ];
    let both = |(button, plain, shifted)| [(button, false, plain), (button, true, shifted)];
    // These are never reached, and only give their commands a name.
    let unreached = [(South, false, Explore), (South, false, Restart), (East, false, Leave)];
    pairs.into_iter().flat_map(both).chain(unreached).collect()
}

/// Where the trigger shifts nothing, it is ignored.
pub fn command_for_button(
    focus: Focus,
    is_threatened: bool,
    button: PadButton,
    is_shifted: bool,
) -> Option<Command> {
    let all = assignments(focus, is_threatened).into_iter().filter(|it| it.0 == button);
    all.min_by_key(|it| it.1 != is_shifted).map(|it| it.2)
}

/// What to press for each command, on one screen of one gamepad.
#[derive(Clone, Debug)]
pub struct PadNames {
    vendor: u16,
    names: Vec<(Command, String)>,
}

impl PadNames {
    /// Those of the floor follow the screen's own, since the help and the panel speak of them.
    pub fn new(focus: Focus, vendor: u16) -> Self {
        let all = assignments(focus, true).into_iter().chain(on_floor(true));
        let named = all.map(|(button, is_shifted, command)| {
            let shift = if is_shifted {
                format!("{}+", printed(RightTrigger, vendor))
            } else {
                String::new()
            };
            (command, shift + printed(button, vendor))
        });
        Self { vendor, names: named.collect() }
    }

    pub fn of(&self, command: &Command) -> Option<&str> {
        self.names.iter().find(|it| it.0 == *command).map(|it| &*it.1)
    }

    /// For a command that has no button.
    pub fn way_to_actions(&self) -> String {
        format!("{}, then Actions,", printed(Start, self.vendor))
    }
}

fn printed(button: PadButton, vendor: u16) -> &'static str {
    let names = match vendor {
        SONY => ["×", "○", "□", "△", "L1", "R1", "L2", "R2", "Share", "Options", "L3", "R3"],
        NINTENDO => ["B", "A", "Y", "X", "L", "R", "ZL", "ZR", "-", "+", "LS", "RS"],
        _ => ["A", "B", "X", "Y", "LB", "RB", "LT", "RT", "View", "Start", "LS", "RS"],
    };
    names.get(button as usize).unwrap_or(&"Pad")
}
