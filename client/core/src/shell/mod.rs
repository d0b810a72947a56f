//! What a shell does for the game: the window's is one, and the browser's another.

mod link;

use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use deepwarren_sdk::Address;
use deepwarren_sdk::protocol::{Hello, Join};
pub use link::Link;

/// The parts of a shell.
#[non_exhaustive]
pub struct Shell {
    pub(crate) home: Home,
    pub(crate) network: Box<dyn Network>,
    pub(crate) disk: Rc<dyn Disk>,
    pub(crate) clipboard: Box<dyn Clipboard>,
}

impl Shell {
    /// Puts one together.
    pub fn new(
        home: Home,
        network: impl Network + 'static,
        disk: impl Disk + 'static,
        clipboard: impl Clipboard + 'static,
    ) -> Self {
        let (network, clipboard) = (Box::new(network), Box::new(clipboard));
        Self { home, network, disk: Rc::new(disk), clipboard }
    }
}

/// Where a run is played if no other server is named.
#[non_exhaustive]
pub enum Home {
    /// On a server inside the program.
    Computer(Box<dyn LocalServer>),
    /// On the server of the web page, which is the only one that it can reach.
    Page(Address),
}

impl Home {
    /// This computer's server, if the shell has one.
    pub(crate) fn local(&self) -> Option<&dyn LocalServer> {
        if let Self::Computer(local) = self { Some(&**local) } else { None }
    }

    pub(crate) fn local_mut(&mut self) -> Option<&mut dyn LocalServer> {
        if let Self::Computer(local) = self { Some(&mut **local) } else { None }
    }

    pub(crate) fn page(&self) -> Option<&Address> {
        if let Self::Page(address) = self { Some(address) } else { None }
    }
}

/// Other computers' servers, and the tokens of the player's names there.
pub trait Network {
    /// Starts connecting, with the token that is kept for the name.
    fn connect(&mut self, server: &Address, hello: Hello) -> Link;

    /// That token.
    fn token(&self, server: &Address, name: &str) -> Option<String>;
}

/// What is kept between one start and the next.
pub trait Disk {
    /// The folder of the settings and the palettes.
    fn config(&self) -> &Path;

    /// The folder of the history.
    fn data(&self) -> &Path;

    /// A file of more than `limit` bytes is an error.
    fn read(&self, file: &Path, limit: usize) -> io::Result<Vec<u8>>;

    /// All or nothing.
    fn write(&self, file: &Path, bytes: &[u8]) -> io::Result<()>;

    /// Deletes a file.
    fn remove(&self, file: &Path) -> io::Result<()>;
    /// The files in a folder; none if it is missing.
    fn list(&self, folder: &Path) -> Box<dyn Iterator<Item = PathBuf>>;

    /// A path that finds the file again after the next start.
    fn absolute(&self, file: &Path) -> io::Result<PathBuf>;
}

/// The system's clipboard.
pub trait Clipboard {
    /// Returns whether there is a clipboard that took it.
    fn copy(&mut self, text: &str) -> bool;

    /// Its text, or why there is none.
    fn paste(&mut self) -> anyhow::Result<String>;
}

/// The server inside the program, its bots, and the hosts around it. The first window to need it
/// runs it, and the others join that one.
pub trait LocalServer {
    /// Starts it if need be, for this computer alone.
    fn connect(&mut self, hello: Hello) -> anyhow::Result<Link>;

    /// Where this computer reaches it, while any window runs it.
    fn address(&self) -> Option<Address>;

    /// Whether another window runs it now.
    fn is_running_elsewhere(&self) -> bool;

    /// Whether another window was found to run it, when it was last needed.
    fn is_borrowed(&self) -> bool;

    /// The addresses for friends, while it is open to them.
    fn addresses_for_friends(&self) -> Option<Vec<String>>;

    /// Lets the network in, and with `announces` tells it so.
    fn host(&mut self, announces: bool) -> anyhow::Result<()>;

    /// Locks a saved run as that hero, and returns whether it could.
    fn lock(&mut self, dungeon: &str, name: &str) -> anyhow::Result<bool>;

    /// Starts it with the pack at `path` on offer, and returns the pack's name.
    fn offer_pack(&mut self, path: &Path) -> anyhow::Result<String>;

    /// Saves every game.
    fn stop(&mut self);

    /// Runs it, if the window that did has closed. Returns whether it has gone to another port.
    fn take_over(&mut self) -> bool;

    /// Sends those of the bots after `leader` that are not with it yet, and stops any others.
    fn start_companions(
        &mut self,
        names: &[&'static str],
        classes: &[&str],
        join: &Join,
        leader: &str,
    ) -> anyhow::Result<()>;

    /// With `abandon` they give up their runs, which would otherwise keep the dungeon alive.
    fn stop_companions(&mut self, abandon: bool);

    /// Starts or stops the search for hosts, and returns whether there is something new to show.
    fn look_nearby(&mut self, is_wanted: bool) -> bool;

    /// What the search has found, or why it cannot be made. None while there is none.
    fn nearby(&self) -> Option<Result<Vec<NearbyHost>, String>>;
}

/// A server on the local network.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NearbyHost {
    pub(crate) name: String,
    pub(crate) address: String,
}

impl NearbyHost {
    /// With the name that it gives itself, and its address as a person would type it.
    pub fn new(name: String, address: String) -> Self {
        Self { name, address }
    }
}

/// A server's URL as a person would type it.
pub fn short(url: &str) -> &str {
    // With no port it is on 80, which only the whole URL says.
    let bare = url.strip_prefix("ws://").and_then(|rest| rest.strip_suffix("/ws"));
    bare.filter(|it| it.rsplit_once(':').is_some_and(|(_, port)| port.parse::<u16>().is_ok()))
        .unwrap_or(url)
}
