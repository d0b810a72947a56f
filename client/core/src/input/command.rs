//! The one list of what a key or a click can mean.

use deepwarren_sdk::protocol::{ActorId, Dir, Kind, Pos, limits};
use serde::{Deserialize, Serialize};

/// How many slots of the belt have a key.
pub const BELT_KEYS: usize = 9;
/// The same for abilities.
pub const ABILITY_KEYS: usize = 2;

/// How many views an arrow or a button skips in a replay that is playing.
pub const SKIP: i32 = 25;
/// What can be said with no keyboard.
pub const PHRASES: [&str; 6] = ["Yes", "No", "Wait!", "Help!", "Follow me", "Thanks"];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Command {
    /// Step, or move the cursor of the screen that is open.
    Move(Dir),
    Wait,
    /// Go to the stairs, or down them.
    Descend,
    Explore,
    /// Go to that ally, or else to one who is down or near.
    ToAlly(Option<ActorId>),
    /// Keep near that ally, or else the usual one; or stop doing so.
    Follow(Option<ActorId>),
    PickUp,
    CloseDoor,
    /// Attack within the weapon's reach, or step towards the nearest enemy.
    Strike,
    Look,
    /// Do with a carried item whatever it is for.
    Apply(Kind),
    /// The same, with the item in a slot of the belt, from 0.
    Belt(usize),
    /// Use or aim one of the hero's abilities, from 0.
    Ability(usize),
    /// Hood the lamp, or open it.
    Hood,
    /// Put the cursor of the open list on a row.
    Select(usize),
    /// Turn to a section of the rule book.
    Section(usize),
    /// Put down the item under the inventory's cursor, or put back the cards that show.
    Drop,
    /// Hand it to a neighbouring ally.
    Give,
    Draw,
    /// Put the table's top card on a stack, from 1.
    Place(u8),
    NextTarget,
    /// The mouse has moved onto a cell.
    Point(Pos),
    Click(Pos),
    Type(String),
    Erase,
    /// Empty the line that is being typed.
    Clear,
    Paste,
    /// Say a stock phrase.
    Say(String),
    /// Choose a place to point out, or to call out.
    Ping,
    PingAt(Pos),
    /// Down a list, by so many rows.
    Scroll(i32),
    /// Take up a row of a menu. A choice on it moves by the step.
    Choose {
        row: usize,
        step: i32,
    },
    Confirm,
    /// Close the open screen, or else take back the pending action.
    Back,
    Inventory,
    Cards,
    Chat,
    Help,
    Book,
    Map,
    History,
    Menu,
    /// Open the menu's page about the party.
    Party,
    /// Go back to the title screen.
    Leave,
    /// Watch the run that has just ended.
    Replay,
    Pause,
    Speed(i32),
    /// Move what is being watched by so many views, or by one if it is paused.
    Skip(i32),
    /// Move it to a percentage of its length.
    Seek(u8),
    /// Copy the link to this dungeon, or to this moment of a replay.
    CopyLink,
    Zoom(i32),
    Screenshot,
    /// Start another run, once there is none.
    Restart,
    /// The same, but choose its class and rung first.
    Reconsider,
    /// Practise the dungeon that has just ended, from its seed.
    Retry,
    Mute,
    NextPalette,
    Fullscreen,
}

impl Command {
    /// Types into, erases from or clears a line of at most `chars` characters.
    pub fn edit(&self, line: &mut String, chars: usize) {
        match self {
            Self::Type(text) => {
                let room = chars.saturating_sub(line.chars().count());
                line.extend(text.chars().filter(|&c| !limits::is_unprintable(c)).take(room));
            }
            Self::Erase => _ = line.pop(),
            Self::Clear => line.clear(),
            _ => {}
        }
    }
}

/// The place that is `step` on from `at` in a list of `count`, going round at either end.
pub fn wrapped(at: usize, step: i32, count: usize) -> usize {
    (at as i32 + step).rem_euclid(count.max(1) as i32) as usize
}
