//! An X server with a window manager, and the tools that look at it.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use tempfile::TempDir;

/// Reached only when something is broken, so it allows for a very busy machine.
pub const PATIENCE: Duration = Duration::from_secs(90);
const POLL: Duration = Duration::from_millis(25);

const DUMMY_DRIVER: &str = r#"
Section "ServerFlags"
    Option "AutoAddDevices" "false"
    Option "AutoAddGPU" "false"
EndSection
Section "Device"
    Identifier "dummy"
    Driver "dummy"
    VideoRam 65536
EndSection
Section "Screen"
    Identifier "screen"
    Device "dummy"
    DefaultDepth 24
    SubSection "Display"
        Depth 24
        Virtual 4096 2048
    EndSubSection
EndSection
"#;

/// Drawing in software takes every core, so desktops take turns.
static TURN: Mutex<()> = Mutex::new(());

/// Polls until `look` succeeds. Its last error is the failure's message.
#[track_caller]
pub fn eventually<T>(mut look: impl FnMut() -> Result<T, String>) -> T {
    let deadline = Instant::now() + PATIENCE;
    loop {
        match look() {
            Ok(found) => return found,
            Err(why) => assert!(Instant::now() < deadline, "gave up waiting: {why}"),
        }
        std::thread::sleep(POLL);
    }
}

/// A child that ends with its test.
pub struct Process(pub Child);

impl Process {
    pub fn start(command: &mut Command) -> Self {
        let child = command.stdin(Stdio::null()).spawn();
        Self(child.unwrap_or_else(|why| panic!("cannot start {command:?}: {why}; use tests/run")))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Asked first, so that an X server removes its socket. Either fails only if it has ended.
        if matches!(self.0.try_wait(), Ok(None)) {
            let _ = Command::new("sh").args(["-c", &format!("kill {}", self.0.id())]).status();
        }
        let deadline = Instant::now() + Duration::from_secs(5);
        while matches!(self.0.try_wait(), Ok(None)) && Instant::now() < deadline {
            std::thread::sleep(POLL);
        }
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// A command that sees no display and none of the user's files.
pub fn isolated(program: impl AsRef<OsStr>, home: &Path) -> Command {
    let mut command = Command::new(program);
    for name in ["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_RUNTIME_DIR"] {
        command.env(name, home);
    }
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
    command.env_remove("PULSE_SERVER").env_remove("PULSE_RUNTIME_PATH");
    command.env("WINIT_X11_SCALE_FACTOR", "1").current_dir(home);
    command
}

pub struct Desktop {
    /// The window manager, then the X server: the order in which they should end.
    processes: Vec<Process>,
    display: String,
    pub home: TempDir,
    _turn: MutexGuard<'static, ()>,
}

impl Desktop {
    pub fn start() -> Self {
        Self::of_size("1400x900")
    }

    pub fn of_size(size: &str) -> Self {
        Self::on("Xvfb", &["-screen", "0", &format!("{size}x24")]).managed()
    }

    /// A 1400×900 monitor with a 1024×768 one on its right. Xvfb cannot have two.
    pub fn with_two_monitors() -> Self {
        // Debian's `Xorg` is a wrapper that lets only a console's user through.
        let server = ["/usr/lib/xorg/Xorg"].into_iter().find(|it| Path::new(it).exists());
        let desktop =
            Self::on(server.unwrap_or("Xorg"), &["-config", "xorg.conf", "-logfile", "xorg.log"]);
        for arguments in [
            "--newmode wide 90 1400 1440 1480 1520 900 905 910 915",
            "--newmode narrow 60 1024 1060 1100 1140 768 772 776 780",
            "--addmode DUMMY0 wide",
            "--addmode DUMMY1 narrow",
            "--output DUMMY0 --mode wide --pos 0x0 --output DUMMY1 --mode narrow --pos 1400x0",
        ] {
            desktop.run("xrandr", arguments).unwrap();
        }
        desktop.managed()
    }

    fn on(server: &str, arguments: &[&str]) -> Self {
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let home = tempfile::tempdir().unwrap();
        let [number, log] = ["display", "x.log"].map(|name| home.path().join(name));
        fs::write(home.path().join("xorg.conf"), DUMMY_DRIVER).unwrap();
        let mut command = isolated(server, home.path());
        command.args(["-displayfd", "1", "-nolisten", "tcp", "-noreset"]).args(arguments);
        command.stdout(File::create(&number).unwrap()).stderr(File::create(&log).unwrap());
        let mut process = Process::start(&mut command);
        let display = eventually(|| {
            let log = fs::read_to_string(&log).unwrap();
            assert!(process.0.try_wait().unwrap().is_none(), "{server} stopped: {log}");
            fs::read_to_string(&number)
                .unwrap()
                .strip_suffix('\n')
                .map(|it| format!(":{it}"))
                .ok_or(log)
        });
        Self { processes: vec![process], display, home, _turn: turn }
    }

    fn managed(mut self) -> Self {
        let mut openbox = self.command("openbox");
        openbox.args(["--sm-disable", "--startup", "touch managed"]).stderr(Stdio::null());
        openbox.stdout(Stdio::null());
        self.processes.insert(0, Process::start(&mut openbox));
        let sign = self.home.path().join("managed");
        eventually(|| sign.exists().then_some(()).ok_or("openbox has not started".into()));
        self
    }

    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = isolated(program, self.home.path());
        command.env("DISPLAY", &self.display);
        command
    }

    /// The standard output of a tool. `arguments` is split at spaces.
    pub fn run(&self, tool: &str, arguments: &str) -> Result<Vec<u8>, String> {
        // `import` waits for a click when its window has gone.
        let mut command = self.command("timeout");
        command.args([&PATIENCE.as_secs().to_string(), tool]).args(arguments.split(' '));
        let output = command.output().unwrap();
        assert_ne!(output.status.code(), Some(127), "{tool} is not installed; use tests/run");
        let complaint = format!("{tool} {arguments}: {}", String::from_utf8_lossy(&output.stderr));
        output.status.success().then_some(output.stdout).ok_or(complaint)
    }

    pub fn read(&self, tool: &str, arguments: &str) -> Result<String, String> {
        self.run(tool, arguments).map(|bytes| String::from_utf8_lossy(&bytes).trim().to_owned())
    }
}
