//! The game's program in its window: start it, press its keys and photograph it.

use std::fs;
use std::path::PathBuf;

use image::RgbImage;

use crate::desktop::{Desktop, Process, eventually};

/// Cargo gives a test the paths of its own package's programs only.
pub fn program() -> PathBuf {
    let test = std::env::current_exe().unwrap();
    let program = test.ancestors().nth(2).unwrap().join("deepwarren");
    assert!(program.exists(), "{} is not built; use tests/run", program.display());
    program
}

pub struct Game<'a> {
    desktop: &'a Desktop,
    process: Process,
    pub window: String,
}

impl<'a> Game<'a> {
    /// Returns once the hero is on a floor, or the title screen shows, and the window has the keyboard.
    pub fn start(desktop: &'a Desktop, flags: &str) -> Self {
        Self::start_with(desktop, flags, &[])
    }

    pub fn start_with(desktop: &'a Desktop, flags: &str, variables: &[(&str, &str)]) -> Self {
        // On loopback it neither announces itself to a real network nor searches one.
        let flags = ["--listen", "127.0.0.1:0"].into_iter().chain(flags.split_whitespace());
        let mut process =
            Process::start(desktop.command(program()).args(flags).envs(variables.iter().copied()));
        let search =
            format!("search --all --onlyvisible --pid {} --name floor|menu|class", process.0.id());
        let window = eventually(|| {
            assert_eq!(process.0.try_wait().unwrap(), None, "the game stopped");
            desktop.read("xdotool", &search)
        });
        let game = Self { desktop, process, window };
        game.focus();
        game
    }

    pub fn focus(&self) {
        eventually(|| {
            self.xdotool(&format!("windowactivate {}", self.window));
            let focus = self.desktop.read("xdotool", "getwindowfocus")?;
            (focus == self.window).then_some(()).ok_or(format!("the focus is on {focus}"))
        });
    }

    /// Types a word, and Enter.
    pub fn write(&self, word: &str) {
        self.xdotool(&format!("type --delay 0 {word}"));
        self.press("Return");
    }

    pub fn xdotool(&self, arguments: &str) {
        self.desktop.run("xdotool", arguments).unwrap();
    }

    /// Taps each key with no time between down and up, so that a busy machine cannot make it a hold.
    pub fn press(&self, keys: &str) {
        self.xdotool(&format!("key --delay 0 {keys}"));
    }

    #[track_caller]
    pub fn await_title(&self, ending: &str) -> String {
        eventually(|| {
            let title = self.desktop.read("xdotool", &format!("getwindowname {}", self.window))?;
            title.ends_with(ending).then(|| title.clone()).ok_or(format!("the title is {title:?}"))
        })
    }

    /// Its left, top, width and height on the screen.
    pub fn geometry(&self) -> [i32; 4] {
        let report = self.desktop.read("xwininfo", &format!("-id {}", self.window)).unwrap();
        ["Absolute upper-left X:", "Absolute upper-left Y:", "Width:", "Height:"].map(|name| {
            let value = report.lines().find_map(|line| line.trim().strip_prefix(name));
            value.unwrap().trim().parse().unwrap()
        })
    }

    #[track_caller]
    pub fn await_geometry(&self, is_wanted: impl Fn([i32; 4]) -> bool) -> [i32; 4] {
        eventually(|| {
            let geometry = self.geometry();
            is_wanted(geometry).then_some(geometry).ok_or(format!("the window is at {geometry:?}"))
        })
    }

    pub fn resize(&self, width: i32, height: i32) {
        self.xdotool(&format!("windowsize {} {width} {height}", self.window));
        self.await_geometry(|[_, _, across, down]| (across, down) == (width, height));
    }

    /// What the X server shows, which is after every shader and conversion.
    pub fn screenshot(&self) -> RgbImage {
        let arguments = format!("-silent -window {} -depth 8 png24:-", self.window);
        image::load_from_memory(&self.desktop.run("import", &arguments).unwrap()).unwrap().to_rgb8()
    }

    /// The processor time that it has used, in hundredths of a second.
    pub fn processor_time(&self) -> u64 {
        let stat = fs::read_to_string(format!("/proc/{}/stat", self.process.0.id())).unwrap();
        let fields = stat.rsplit(')').next().unwrap().split_whitespace();
        fields.skip(11).take(2).map(|ticks| ticks.parse::<u64>().unwrap()).sum()
    }

    /// Closes the window as a player would, and says whether the program ended well.
    pub fn close(mut self) -> bool {
        self.press("alt+F4");
        eventually(|| self.process.0.try_wait().unwrap().ok_or("it still runs".into())).success()
    }
}
