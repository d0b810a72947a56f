//! The `deepwarren-server` program.

fn main() -> std::process::ExitCode {
    deepwarren_server::run_command_line()
}
