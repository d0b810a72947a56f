//! The limits that every server keeps, or keeps by default.

/// The port that a server listens on, and a client tries, unless told otherwise.
pub const DEFAULT_PORT: u16 = 7777;
/// The largest message that a client may send by default, in bytes.
pub const MESSAGE_BYTES: usize = 64 * 1024;
/// The longest name of a hero or a dungeon, in characters.
pub const NAME_CHARS: usize = 32;
/// The longest chat line by default, in characters.
pub const CHAT_CHARS: usize = 300;
/// The longest seed, in characters.
pub const SEED_CHARS: usize = 1024;
/// The shortest and longest token that a client may claim a name with, in bytes.
pub const TOKEN_BYTES: std::ops::RangeInclusive<usize> = 32..=128;
/// The most dungeons in one `dungeons` message.
pub const LISTED_DUNGEONS: usize = 100;
/// The most heroes that a host can allow in one dungeon.
pub const HEROES: usize = 32;
/// The most other players that an `ended` message names.
pub const PARTY_NAMES: usize = 7;
/// The deadlines that a leader can set, in seconds.
pub const ROUND_SECONDS: std::ops::RangeInclusive<u32> = 1..=600;
/// The greatest width and height of a floor.
pub const MAP_SIDE: i32 = 200;
/// The most monsters that a practice map may list.
pub const MAP_MONSTERS: usize = 500;
/// The greatest sight radius.
pub const SIGHT: i32 = 64;

/// Whether a character could break a line, steer a terminal or reverse the text around it. No name
/// or chat line holds one.
pub fn is_unprintable(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{061c}' | '\u{200e}' | '\u{200f}')
        || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
