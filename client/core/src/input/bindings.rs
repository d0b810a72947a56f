//! The commands that have keys, their usual keys, and the player's changes to them.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use crate::KeyCode;
use deepwarren_sdk::protocol::{Catalog, Dir};
use serde::{Deserialize, Serialize};

use super::{Command, Press};
use crate::play::belt;

#[derive(Debug, PartialEq, Eq)]
pub struct Binding {
    /// Its name in the settings file.
    id: &'static str,
    /// Empty for a slot of the belt, which the catalog names.
    label: &'static str,
    pub command: Command,
    /// The first is the one that is shown, and that rebinding replaces.
    usual: &'static [KeyCode],
}

static BINDINGS: LazyLock<Vec<Binding>> = LazyLock::new(|| {
    use KeyCode::*;
    let bind = |id, label, command, usual| Binding { id, label, command, usual };
    let belt = |id, slot, usual| bind(id, "", Command::Belt(slot), usual);
    vec![
        bind("explore", "explore", Command::Explore, &[KeyO]),
        bind("fight", "fight nearest enemy", Command::Strike, &[KeyR]),
        bind("ability-1", "first ability", Command::Ability(0), &[KeyF]),
        bind("ability-2", "second ability", Command::Ability(1), &[Backquote]),
        bind("hood", "hood or open the lamp", Command::Hood, &[F4, Digit0]),
        bind("wait", "wait a round", Command::Wait, &[KeyS, Period, Numpad5, Space]),
        bind("stairs", "go to stairs, or down", Command::Descend, &[KeyV]),
        bind("ally", "go to an ally", Command::ToAlly(None), &[BracketRight]),
        bind("follow", "follow an ally", Command::Follow(None), &[Backslash]),
        bind("pick-up", "pick up", Command::PickUp, &[KeyG, Comma]),
        bind("close-door", "close a door", Command::CloseDoor, &[Quote]),
        bind("look", "look around", Command::Look, &[Semicolon]),
        bind("map", "map", Command::Map, &[KeyM]),
        bind("pack", "pack", Command::Inventory, &[KeyI]),
        bind("cards", "card table", Command::Cards, &[Tab]),
        bind("talk", "talk to the party", Command::Chat, &[KeyT, Enter, NumpadEnter]),
        bind("ping", "point out a place", Command::Ping, &[BracketLeft]),
        bind("party", "party and invitation", Command::Party, &[F5]),
        bind("rules", "rule book", Command::Book, &[F6]),
        bind("log", "earlier messages", Command::History, &[F3]),
        // Settings files from before there were packs know the first five slots by these names.
        belt("knife", 0, &[Digit1]),
        belt("draught", 1, &[Digit2]),
        belt("firebomb", 2, &[Digit3]),
        belt("blink", 3, &[Digit4]),
        belt("enchant", 4, &[Digit5]),
        belt("belt-6", 5, &[Digit6]),
        belt("belt-7", 6, &[Digit7]),
        belt("belt-8", 7, &[Digit8]),
        belt("belt-9", 8, &[Digit9]),
        bind("zoom-in", "zoom in", Command::Zoom(1), &[Equal, NumpadAdd]),
        bind("zoom-out", "zoom out", Command::Zoom(-1), &[Minus, NumpadSubtract]),
        bind("palette", "next palette", Command::NextPalette, &[KeyP]),
        bind("fullscreen", "fullscreen", Command::Fullscreen, &[F11]),
        bind("screenshot", "screenshot", Command::Screenshot, &[F12]),
        bind("new-run", "new run, after one", Command::Restart, &[F2]),
        bind("help", "help", Command::Help, &[F1, Slash]),
        bind("north", "step north", Command::Move(Dir::N), &[KeyW, KeyK, Numpad8, ArrowUp]),
        bind(
            "north-east",
            "step north-east",
            Command::Move(Dir::NE),
            &[KeyE, KeyU, Numpad9, PageUp],
        ),
        bind("east", "step east", Command::Move(Dir::E), &[KeyD, KeyL, Numpad6, ArrowRight]),
        bind(
            "south-east",
            "step south-east",
            Command::Move(Dir::SE),
            &[KeyC, KeyN, Numpad3, PageDown],
        ),
        bind("south", "step south", Command::Move(Dir::S), &[KeyX, KeyJ, Numpad2, ArrowDown]),
        bind("south-west", "step south-west", Command::Move(Dir::SW), &[KeyZ, KeyB, Numpad1, End]),
        bind("west", "step west", Command::Move(Dir::W), &[KeyA, KeyH, Numpad4, ArrowLeft]),
        bind("north-west", "step north-west", Command::Move(Dir::NW), &[KeyQ, KeyY, Numpad7, Home]),
    ]
});

impl Binding {
    /// None for a slot of the belt that this pack leaves empty.
    pub fn label(&self, catalog: &Catalog) -> Option<String> {
        match self.command {
            Command::Belt(index) if belt::follows_hero(catalog) => {
                Some(format!("use belt slot {}", index + 1))
            }
            Command::Ping if catalog.actions.iter().any(|it| it == "call_out") => {
                Some("call out".to_owned())
            }
            Command::Belt(index) => belt::on_key(catalog, None, index).map(|slot| slot.label()),
            _ => Some(self.label.to_owned()),
        }
    }
}

/// The bindings that do something in this pack, with their labels.
pub fn labelled(catalog: &Catalog) -> impl Iterator<Item = (&'static Binding, String)> {
    rebindable(catalog).filter(|(binding, _)| match binding.command {
        Command::Ability(_) => !catalog.abilities.is_empty(),
        Command::Hood => catalog.actions.iter().any(|it| it == "hood"),
        _ => true,
    })
}

/// The same, with those that only other packs use.
pub fn rebindable(catalog: &Catalog) -> impl Iterator<Item = (&'static Binding, String)> {
    BINDINGS.iter().filter_map(|binding| Some((binding, binding.label(catalog)?)))
}

/// The keys that the player has chosen, by the name of their binding.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "BTreeMap<String, NamedKey>", into = "BTreeMap<String, String>")]
pub struct Bindings {
    chosen: BTreeMap<String, KeyCode>,
    /// Whether a command goes by the name of its button, on a screen with no keys.
    pub by_touch: bool,
}

/// A key as the settings file names it.
#[derive(Deserialize)]
#[serde(try_from = "String")]
struct NamedKey(KeyCode);

impl TryFrom<String> for NamedKey {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let unknown = || format!("{name:?} is no key; they have names such as KeyA, Digit0 and F1");
        Press::key_named(&name).map(Self).ok_or_else(unknown)
    }
}

impl From<BTreeMap<String, NamedKey>> for Bindings {
    fn from(keys: BTreeMap<String, NamedKey>) -> Self {
        Self { chosen: keys.into_iter().map(|(id, key)| (id, key.0)).collect(), by_touch: false }
    }
}

impl From<Bindings> for BTreeMap<String, String> {
    fn from(keys: Bindings) -> Self {
        keys.chosen.into_iter().map(|(id, key)| (id, key.to_string())).collect()
    }
}

impl Bindings {
    pub fn command(&self, key: KeyCode) -> Option<Command> {
        self.owner(key).map(|binding| binding.command.clone())
    }

    /// The names of a command's keys, the main one first.
    pub fn names(&self, command: &Command) -> impl Iterator<Item = String> {
        let binding = BINDINGS.iter().find(|binding| binding.command == *command);
        binding.into_iter().flat_map(|binding| self.keys(binding)).map(name)
    }

    pub fn name(&self, command: &Command) -> String {
        if self.by_touch {
            return button(command);
        }
        self.names(command).next().unwrap_or_else(|| "no key".into())
    }

    /// What goes beside a row of a menu that has a key.
    pub fn shortcut(&self, command: &Command) -> String {
        if self.by_touch { String::new() } else { self.name(command) }
    }

    /// Advice that was written for keys and a mouse, as it suits this screen.
    pub fn reword(&self, advice: String) -> String {
        let words =
            [("Press", "Tap"), ("press", "tap"), ("click", "tap"), ("arrow keys", "arrows")];
        let words = words.into_iter().filter(|_| self.by_touch);
        words.fold(advice, |advice, (old, new)| advice.replace(old, new))
    }

    /// A command that loses its main key gets the one that was given up, so none is left without.
    pub fn rebind(&mut self, binding: &Binding, key: KeyCode) {
        let loser = self.owner(key).filter(|other| self.keys(other).next() == Some(key));
        let freed = self.keys(binding).next();
        if let Some((loser, freed)) = loser.zip(freed) {
            self.chosen.insert(loser.id.into(), freed);
        }
        self.chosen.insert(binding.id.into(), key);
    }

    fn owner(&self, key: KeyCode) -> Option<&'static Binding> {
        BINDINGS.iter().find(|binding| self.keys(binding).any(|it| it == key))
    }

    fn keys(&self, binding: &Binding) -> impl Iterator<Item = KeyCode> {
        let chosen = self.chosen.get(binding.id).copied();
        let usual = binding.usual[usize::from(chosen.is_some())..].iter().copied();
        chosen.into_iter().chain(usual.filter(|key| self.chosen.values().all(|taken| taken != key)))
    }
}

/// What a touch screen's button for a command says, or where to find it.
pub fn button(command: &Command) -> String {
    let name = match command {
        Command::Explore => "Explore",
        Command::Strike => "Fight",
        Command::Wait => "Wait",
        Command::Descend => "Stairs",
        Command::ToAlly(_) => "To ally",
        Command::Follow(_) => "Follow",
        Command::PickUp => "Take",
        Command::Look => "Look",
        Command::Map => "Map",
        Command::Inventory => "Pack",
        Command::Cards => "Cards",
        Command::Chat => "Talk",
        Command::Ping => "Call",
        Command::Book => "Rules",
        Command::History => "Log",
        Command::Help => "Menu, then Help,",
        Command::Party => "Menu, then Party,",
        Command::Hood => "the lamp",
        Command::Ability(_) => "the first icon",
        Command::Belt(_) => "its icon",
        _ => "Menu, then Actions,",
    };
    name.into()
}

/// As a US keyboard prints it. A backquote is too small to read, so its key goes by its tilde.
fn name(key: KeyCode) -> String {
    use KeyCode::*;
    let marks = [
        Backquote,
        Minus,
        Equal,
        BracketLeft,
        BracketRight,
        Backslash,
        Semicolon,
        Quote,
        Comma,
        Period,
        Slash,
    ];
    if let Some((_, mark)) = marks.iter().zip("~-=[]\\;',./".chars()).find(|(it, _)| **it == key) {
        return mark.into();
    }
    let name = format!("{key:?}").replace("Numpad", "Num");
    ["Key", "Digit", "Arrow"].iter().find_map(|it| name.strip_prefix(it)).unwrap_or(&name).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rebinding_to_any_key_in_use_leaves_every_command_a_key_of_its_own() {
        let mut keys = Bindings::default();
        for &key in BINDINGS.iter().flat_map(|binding| binding.usual) {
            keys.rebind(&BINDINGS[0], key);
            assert_eq!(keys.command(key), Some(Command::Explore));
            for binding in BINDINGS.iter() {
                let main = keys.keys(binding).next().unwrap();
                assert_eq!(keys.owner(main), Some(binding), "after {key:?}");
            }
        }
    }
}
