//! Steps that take no key each: a held one, a journey, and following a friend.

pub mod follow;
pub mod travel;
pub mod walk;
