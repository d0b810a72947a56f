//! Benchmarks of the sim. Each prints one table, and compares only what it measured in turns.
//!
//! `cargo bench --manifest-path tests/peers/Cargo.toml [sight|floors|rounds|party|checkpoints|memory]`

pub mod checkpoints;
pub mod floors;
mod maps;
pub mod memory;
pub mod party;
mod race;
mod recording;
pub mod rounds;
pub mod sight;

/// Runs a benchmark, unless the command line names only others.
pub fn run(name: &str, benchmark: impl FnOnce()) {
    let wanted: Vec<_> = std::env::args().skip(1).filter(|it| !it.starts_with('-')).collect();
    if wanted.is_empty() || wanted.iter().any(|it| name.contains(it)) {
        benchmark();
        println!();
    }
}
