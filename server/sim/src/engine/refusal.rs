//! Why an input is refused. A reason never rests on anything that the hero cannot see.

use deepwarren_protocol::RejectCode;

use crate::content::names::UnknownName;

/// Why an input changed nothing. Its text is for the player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message says it")]
pub enum Refusal {
    #[error("the {0} is in the way")]
    Obstacle(&'static str),
    #[error("you cannot see there")]
    Unseen,
    #[error("somebody is there")]
    Occupied,
    #[error("swapping places would put your ally in harm's way")]
    SwapIntoHarm,
    #[error("you are too weak to share any health")]
    TooWeak,
    #[error("there are no stairs down here")]
    NoStairs,
    #[error("the {0} guards the way down")]
    Guarded(&'static str),
    #[error("you see no enemy with that id")]
    NoTarget,
    #[error("that is more than {0} steps away")]
    OutOfRange(i32),
    #[error("there is no open door there")]
    NoDoor,
    #[error("there is nothing here to take")]
    NothingHere,
    #[error("you cannot carry another {0}")]
    PackFull(&'static str),
    #[error("there is no such item: {0}")]
    UnknownItem(#[from] UnknownName),
    #[error("you carry no {0}")]
    NotCarried(&'static str),
    #[error("you cannot {verb} the {item}")]
    WrongUse { verb: &'static str, item: &'static str },
    #[error("the {item} needs `{field}`")]
    NeedsField { item: &'static str, field: &'static str },
    #[error("the {0} is equipped already")]
    Equipped(&'static str),
    #[error("you are unhurt")]
    Unhurt,
    #[error("you have no draw to spend")]
    NoDraw,
    #[error("there is no card on the table")]
    EmptyTable,
    #[error("there is no stack {0}: they are 1 to 6")]
    NoStack(i64),
    #[error("you are down")]
    Down,
    #[error("you are off the map")]
    OffMap,
    #[error("this server does not know that action")]
    UnknownAction,
    #[error("the run is over")]
    Over,
    #[error("there is no such hero in this dungeon")]
    NoHero,
    #[error("a hero of that name is here already")]
    NameInUse,
    #[error("there is no room for another hero")]
    NoRoom,
    #[error("a round takes one action each from some heroes of one group, and none that is free")]
    BadRound,
    #[error("that action takes a round")]
    NotFree,
    #[error("your ally has been moved aside once already; wait, and they will step back")]
    Dragging,
    #[error("no ally with that id stands beside you")]
    NoAlly,
    #[error("your ally cannot carry another {0}")]
    AllyFull(&'static str),
    #[error("enchantments stay with whoever found them, so the {0} cannot be given")]
    Bound(&'static str),
    #[error("nobody can hurry in this pack")]
    NoStride,
    #[error("a hurry has from 1 to {0} steps")]
    Stride(i32),
    #[error("you cannot hurry with danger in sight")]
    HurryInDanger,
    #[error("you have no ability {0}")]
    NoAbility(i64),
    #[error("that ability rests for {0} more round(s)")]
    Resting(u32),
    #[error("that needs `at` or `dir`, and not your own cell")]
    NotAimed,
    #[error("there is no flame in sight, nor in your lamp")]
    NoFlame,
    #[error("there is no wall there that can be dug")]
    NoWall,
    #[error("you cannot step just now")]
    Rooted,
    #[error("this pack has no {0}")]
    NotInPack(&'static str),
    #[error("you can do that once in a round")]
    OncePerRound,
    #[error("there is no card {0} on the table")]
    NoCard(i64),
    #[error("there is no such class: {0}")]
    UnknownClass(UnknownName),
    #[error("that costs {0}, which is more than you have")]
    Price(u32),
}

impl Refusal {
    /// The code that a client is told.
    pub fn code(&self) -> RejectCode {
        match self {
            Self::Obstacle(_)
            | Self::Unseen
            | Self::Occupied
            | Self::SwapIntoHarm
            | Self::Dragging
            | Self::Rooted => RejectCode::Blocked,
            _ => RejectCode::Invalid,
        }
    }
}
