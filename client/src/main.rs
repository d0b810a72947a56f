//! The desktop game's command.

// Or a console would open beside the window.
#![windows_subsystem = "windows"]

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    let options = deepwarren::Options::try_parse().unwrap_or_else(|usage| {
        show_if_unread(&usage.to_string());
        usage.exit()
    });
    match deepwarren::run(options) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("deepwarren: {error:#}");
            show_if_unread(&format!("{error:#}"));
            ExitCode::FAILURE
        }
    }
}

/// A program that was started by a click has nowhere to print.
#[cfg(any(windows, target_os = "macos"))]
fn show_if_unread(text: &str) {
    #[cfg(windows)]
    let is_unread = std::os::windows::io::AsRawHandle::as_raw_handle(&std::io::stderr()).is_null();
    // The Finder has launchd start it.
    #[cfg(target_os = "macos")]
    let is_unread = std::os::unix::process::parent_id() == 1;
    if is_unread {
        rfd::MessageDialog::new().set_title("Deepwarren").set_description(text).show();
    }
}

#[cfg(not(any(windows, target_os = "macos")))]
fn show_if_unread(_: &str) {}
