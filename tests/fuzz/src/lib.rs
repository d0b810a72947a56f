//! What the fuzz targets share: random players, and mutations that keep JSON well formed.

mod mutate;
mod play;

use std::sync::{Arc, LazyLock};

use deepwarren_sim::Rules;

pub use mutate::mutate_json;
pub use play::{perform, play};

/// The built-in rules.
pub static RULES: LazyLock<Arc<Rules>> = LazyLock::new(Arc::default);
