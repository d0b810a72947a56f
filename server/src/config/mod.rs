//! What a host sets, and the files that it is read from.

pub(crate) mod packs;
pub(crate) mod rules_file;
mod settings;
pub(crate) mod settings_file;
pub(crate) mod tls;

pub(crate) use settings::LogFormat;
pub use settings::Settings;
