//! What a view sets moving or sounding.

pub mod beds;
pub mod chime;
mod impact;
pub mod motion;
pub mod noises;
