//! The `deepwarren-server` program.

/// A message is mostly freed on another thread than made it, which the system's allocator is slow at.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    deepwarren_server::run_command_line()
}
