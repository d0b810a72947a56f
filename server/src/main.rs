//! The `deepwarren-server` program.

/// It keeps the heap in huge pages. With thousands of dungeons, an action otherwise spends much of
/// its time on misses in the page tables.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    deepwarren_server::run_command_line()
}
