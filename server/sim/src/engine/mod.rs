//! What changes the world. It knows mechanics, and names no monster, item, status or card.
//!
//! `check` says what an action would be. `scene` holds one floor while an input is applied, and has
//! the plain changes: steps, blows, loot. `rules` runs a pack's rules, and `tactics` a monster's turn.

pub(crate) mod check;
pub(crate) mod refusal;
pub(crate) mod rules;
pub(crate) mod scene;
mod tactics;
