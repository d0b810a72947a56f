//! The one list of what a key or a click can mean.

use deepwarren_sdk::protocol::{Dir, Kind, Pos};

/// The items on the keys from 1 up. A key keeps its item when another runs out.
pub const BELT: [&str; 5] =
    ["knife", "healing_draught", "firebomb", "blink_scroll", "enchant_scroll"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    /// Step, or move the cursor of the screen that is open.
    Move(Dir),
    Wait,
    Descend,
    PickUp,
    CloseDoor,
    /// Attack within the weapon's reach.
    Strike,
    Look,
    /// Do with a carried item whatever it is for.
    Apply(Kind),
    /// Put the pack's cursor on a row.
    Select(usize),
    /// Put down the item under the pack's cursor.
    Drop,
    Draw,
    /// Put the table's top card on a stack, from 1.
    Place(u8),
    NextTarget,
    /// The mouse has moved onto a cell.
    Point(Pos),
    Click(Pos),
    Type(String),
    Erase,
    Confirm,
    /// Close the open screen, or else take back the pending action.
    Back,
    Pack,
    Cards,
    Chat,
    Help,
    /// Start another run, once there is none.
    Restart,
    NextPalette,
    Fullscreen,
}
