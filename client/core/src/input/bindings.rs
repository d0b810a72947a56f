//! The commands that have keys, their usual keys, and the player's changes to them.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use crate::KeyCode;
use deepwarren_sdk::protocol::{Catalog, Dir};
use serde::{Deserialize, Serialize};

use super::{Command, KeyLayout, PadNames, Press};
use crate::play::belt;

/// Of one command.
pub const MOST_KEYS: usize = 8;

#[derive(Debug, PartialEq, Eq)]
pub struct Binding {
    /// Its name in the settings file.
    id: &'static str,
    /// Empty for a slot of the belt, which the catalog names.
    label: &'static str,
    pub command: Command,
    /// The first is the one that is shown.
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
        // macOS keeps F11 for showing the desktop.
        bind(
            "fullscreen",
            "fullscreen",
            Command::Fullscreen,
            if cfg!(target_os = "macos") { &[F10] } else { &[F11] },
        ),
        bind("screenshot", "screenshot", Command::Screenshot, &[F12]),
        bind("mute", "sound off or on", Command::Mute, &[F9]),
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

/// The keys that the player has chosen, and what each command goes by on the screen.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Bindings {
    /// By the name of their binding.
    chosen: BTreeMap<String, Chosen>,
    /// Whether a command goes by the name of its button, on a screen with no keys.
    #[serde(skip)]
    pub by_touch: bool,
    /// Present while a gamepad is what the player last touched.
    #[serde(skip)]
    pub pad: Option<PadNames>,
    #[serde(skip)]
    pub layout: KeyLayout,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "toml::Value", into = "toml::Value")]
enum Chosen {
    /// In place of the first of the usual keys.
    First(KeyCode),
    /// In place of them all.
    All(Vec<KeyCode>),
}

impl Chosen {
    fn keys(&self) -> &[KeyCode] {
        match self {
            Self::First(key) => std::slice::from_ref(key),
            Self::All(keys) => keys,
        }
    }
}

impl TryFrom<toml::Value> for Chosen {
    type Error = String;

    fn try_from(value: toml::Value) -> Result<Self, String> {
        let key = |name: &toml::Value| {
            let unknown =
                || format!("{name} is no key; they have names such as KeyA, Digit0 and F1");
            name.as_str().and_then(Press::key_named).ok_or_else(unknown)
        };
        match value.as_array() {
            Some(names) if names.len() > MOST_KEYS => {
                Err(format!("a command has at most {MOST_KEYS} keys"))
            }
            Some(names) => names.iter().map(key).collect::<Result<_, _>>().map(Self::All),
            None => key(&value).map(Self::First),
        }
    }
}

impl From<Chosen> for toml::Value {
    fn from(chosen: Chosen) -> Self {
        match chosen {
            Chosen::First(key) => key.to_string().into(),
            Chosen::All(keys) => keys.iter().map(KeyCode::to_string).collect::<Vec<_>>().into(),
        }
    }
}

impl Bindings {
    pub fn command(&self, key: KeyCode) -> Option<Command> {
        self.owner(key).map(|binding| binding.command.clone())
    }

    /// The names of a command's keys, the main one first.
    pub fn names(&self, command: &Command) -> impl Iterator<Item = String> {
        let binding = BINDINGS.iter().find(|binding| binding.command == *command);
        binding.into_iter().flat_map(|binding| self.keys(binding)).map(|key| self.layout.name(key))
    }

    pub fn name(&self, command: &Command) -> String {
        if let Some(pad) = &self.pad {
            return pad.of(command).map_or_else(|| pad.way_to_actions(), str::to_owned);
        }
        if self.by_touch {
            return button(command);
        }
        self.names(command).next().unwrap_or_else(|| "no key".into())
    }

    /// What goes in the corner of its icon. A shifted button is too long, and goes by `+` and the button.
    pub fn badge(&self, command: &Command) -> Option<String> {
        let Some(pad) = &self.pad else { return self.names(command).next() };
        pad.of(command).map(|name| name[name.find('+').unwrap_or(0)..].to_owned())
    }

    /// What goes beside a row of a menu that has a key.
    pub fn shortcut(&self, command: &Command) -> String {
        self.fixed(&self.name(command), command)
    }

    /// The same for a command whose key cannot be changed.
    pub fn fixed(&self, key: &str, command: &Command) -> String {
        match &self.pad {
            Some(pad) => pad.of(command).unwrap_or_default().to_owned(),
            None if self.by_touch => String::new(),
            None => key.to_owned(),
        }
    }

    /// Advice that was written for keys and a mouse, as it suits this screen.
    pub fn reword(&self, advice: String) -> String {
        if self.pad.is_some() {
            return advice.replace("the arrow keys, or click where you want to go", "the stick");
        }
        let words =
            [("Press", "Tap"), ("press", "tap"), ("click", "tap"), ("arrow keys", "arrows")];
        let words = words.into_iter().filter(|_| self.by_touch);
        words.fold(advice, |advice, (old, new)| advice.replace(old, new))
    }

    /// Puts a key at that place among a command's, or with none takes that one away. A command that
    /// loses its only key gets the one that was given up.
    pub fn rebind(&mut self, binding: &Binding, place: usize, key: Option<KeyCode>) {
        let mut keys: Vec<_> = self.keys(binding).map(Some).collect();
        keys.resize(keys.len().max(place + 1), None);
        let freed = keys[place];
        keys.iter_mut().filter(|it| **it == key).for_each(|it| *it = freed);
        keys[place] = key;
        if let Some(loser) = key.and_then(|key| self.owner(key)).filter(|it| *it != binding) {
            let mut left: Vec<_> = self.keys(loser).filter(|&it| Some(it) != key).collect();
            left.extend(freed.filter(|_| left.is_empty()));
            self.chosen.insert(loser.id.into(), Chosen::All(left));
        }
        let keys = keys.into_iter().flatten().take(MOST_KEYS).collect();
        self.chosen.insert(binding.id.into(), Chosen::All(keys));
    }

    pub fn reset(&mut self) {
        self.chosen.clear();
    }

    fn owner(&self, key: KeyCode) -> Option<&'static Binding> {
        BINDINGS.iter().find(|binding| self.keys(binding).any(|it| it == key))
    }

    fn keys(&self, binding: &Binding) -> impl Iterator<Item = KeyCode> {
        let (chosen, usual) = match self.chosen.get(binding.id) {
            None => (&[][..], binding.usual),
            Some(first @ Chosen::First(_)) => (first.keys(), &binding.usual[1..]),
            Some(all) => (all.keys(), &[][..]),
        };
        let is_free = |key: &&KeyCode| self.chosen.values().all(|it| !it.keys().contains(key));
        chosen.iter().chain(usual.iter().filter(is_free)).copied()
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rebinding_to_any_key_in_use_leaves_every_command_a_key_of_its_own() {
        let mut keys = Bindings::default();
        for &key in BINDINGS.iter().flat_map(|binding| binding.usual) {
            keys.rebind(&BINDINGS[0], 0, Some(key));
            assert_eq!(keys.command(key), Some(Command::Explore));
            for binding in BINDINGS.iter() {
                let main = keys.keys(binding).next().unwrap();
                assert_eq!(keys.owner(main), Some(binding), "after {key:?}");
            }
        }
    }

    #[test]
    fn any_of_a_commands_keys_can_be_changed_added_or_removed_and_is_kept() {
        use KeyCode::*;
        // As an earlier release wrote it.
        let mut keys: Bindings = toml::from_str("wait = 'KeyO'").unwrap();
        let wait = BINDINGS.iter().find(|it| it.command == Command::Wait).unwrap();
        assert!(keys.keys(wait).eq([KeyO, Period, Numpad5, Space]));
        for (place, key) in [(1, Some(KeyK)), (2, None), (3, Some(F10)), (0, Some(Space))] {
            keys.rebind(wait, place, key);
        }
        let keys: Bindings = toml::from_str(&toml::to_string(&keys).unwrap()).unwrap();
        assert_eq!(keys.keys(wait).collect::<Vec<_>>(), [Space, KeyK, KeyO, F10]);
        assert!(keys.names(&Command::Move(Dir::N)).eq(["W", "Num8", "Up"]));
        assert_eq!([Period, Numpad5].map(|key| keys.command(key)), [None, None]);
    }
}
