//! The benchmark that counts allocations.

use std::alloc::System;

use deepwarren_peers::{memory, run};
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};

#[global_allocator]
static HEAP: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

fn main() {
    run("memory", || memory::table(HEAP));
}
