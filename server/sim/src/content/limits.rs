//! How large a pack may be, and how much its rules may do. `docs/packs.md` lists these.

/// The rows of one section.
pub(crate) const ROWS: usize = 256;
/// The rules of one row.
pub(crate) const RULES: usize = 16;
/// The effects of one rule or mark, the waves of one `spawn`, and the monsters of one wave.
pub(crate) const LIST: usize = 8;
/// The steps that a shape may spread.
pub(crate) const SPREAD: i32 = 8;
/// The steps that a sound may carry.
pub(crate) const LOUDNESS: i32 = 16;
/// The abilities of one class.
pub(crate) const ABILITIES: usize = 4;
/// The rungs of one pack.
pub(crate) const RUNGS: usize = 10;
pub(crate) const ID_CHARS: usize = 32;
pub(crate) const NAME_CHARS: usize = 40;
pub(crate) const TEXT_CHARS: usize = 300;
/// The catalog as JSON, sprites and all. It must fit in the smallest outbox that a host can set.
pub(crate) const CATALOG_BYTES: usize = 160 * 1024;
/// The bundles that one floor starts with.
pub(crate) const FINDS: i32 = 100;

/// How many rules may set each other off in turn.
pub(crate) const CHAIN: usize = 8;
/// Nothing is spawned on a floor that has had this many monsters.
pub(crate) const FLOOR_MONSTERS: usize = 1000;
/// Nothing is dropped on a floor that has this many finds.
pub(crate) const FLOOR_LOOT: usize = 1000;
/// The echoes that a hero has at once.
pub(crate) const ECHOES: usize = 64;
/// The steps that one push can take an actor, sliding included.
pub(crate) const PUSH_STEPS: i32 = 12;
/// The greatest power of a status or ground, which keeps its sums from overflow.
pub(crate) const POWER: i32 = 1_000_000;

/// The work that rules may do for one hero's action, and then for all the rest of a round. When it
/// is used up, no more of them fire.
pub(crate) const ACTION_WORK: u32 = 10_000;
pub(crate) const ROUND_WORK: u32 = 100_000;
/// The work of an effect on an actor. Trying a rule, or an effect on an empty cell, is 1.
pub(crate) const ACTOR_WORK: u32 = 20;
/// The work of an effect that searches the floor.
pub(crate) const SEARCH_WORK: u32 = 100;
