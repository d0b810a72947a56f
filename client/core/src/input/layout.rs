//! What the player's keyboard prints on each key.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::KeyCode::{self, *};

/// A backquote is too small to read, so its key goes by its tilde.
const US_MARKS: [(KeyCode, char); 11] = [
    (Backquote, '~'),
    (Minus, '-'),
    (Equal, '='),
    (BracketLeft, '['),
    (BracketRight, ']'),
    (Backslash, '\\'),
    (Semicolon, ';'),
    (Quote, '\''),
    (Comma, ','),
    (Period, '.'),
    (Slash, '/'),
];
/// The letters that AZERTY and QWERTZ move. Where a system will not list its layout, one of them
/// that is pressed tells of the others.
const FAMILIES: [&[(KeyCode, char)]; 2] = [
    &[
        (KeyQ, 'A'),
        (KeyA, 'Q'),
        (KeyW, 'Z'),
        (KeyZ, 'W'),
        (Semicolon, 'M'),
        (KeyM, ','),
        (Comma, ';'),
        (Period, ':'),
    ],
    &[(KeyY, 'Z'), (KeyZ, 'Y')],
];

/// The keys that differ from a US keyboard's, by their codes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct KeyLayout(BTreeMap<String, char>);

impl KeyLayout {
    pub fn is_us(&self) -> bool {
        self.0.is_empty()
    }

    /// From what each key types with no modifier.
    pub fn listed(keys: impl IntoIterator<Item = (KeyCode, char)>) -> Self {
        let mut layout = Self::default();
        keys.into_iter().for_each(|(key, typed)| layout.set(key, typed));
        layout
    }

    /// Takes in what a key has just typed with no modifier.
    pub fn learn(&mut self, key: KeyCode, typed: char) {
        let (code, letter) = (key.to_string(), upper(typed));
        let was = self.0.get(&code).copied();
        if was == Some(letter) {
            return;
        }
        if was.is_some() {
            // The layout has been switched.
            self.0.clear();
        }
        self.set(key, typed);
        let family =
            FAMILIES.iter().find(|it| letter.is_alphabetic() && it.contains(&(key, letter)));
        family.into_iter().copied().flatten().for_each(|&(key, typed)| self.set(key, typed));
    }

    /// Digits are printed on the top row even where they need Shift.
    fn set(&mut self, key: KeyCode, typed: char) {
        let (code, printed) = (key.to_string(), upper(typed));
        let can_move = code.starts_with("Key")
            || key == IntlBackslash
            || US_MARKS.iter().any(|it| it.0 == key);
        let is_us = us_name(key).chars().eq([printed]) || (key, printed) == (Backquote, '`');
        if can_move && !is_us && !printed.is_whitespace() && !printed.is_control() {
            self.0.insert(code, printed);
        } else {
            self.0.remove(&code);
        }
    }

    pub fn name(&self, key: KeyCode) -> String {
        self.0.get(&key.to_string()).map_or_else(|| us_name(key), char::to_string)
    }

    /// Whether Ctrl with it pastes. A layout with no V, such as Russian, keeps the US place.
    pub fn is_paste_key(&self, key: KeyCode) -> bool {
        match self.0.iter().find(|(_, printed)| **printed == 'V') {
            Some((code, _)) => *code == key.to_string(),
            None => key == KeyV,
        }
    }
}

/// ß has no capital of one letter.
fn upper(letter: char) -> char {
    let mut capitals = letter.to_uppercase();
    capitals.next().filter(|_| capitals.next().is_none()).unwrap_or(letter)
}

fn us_name(key: KeyCode) -> String {
    if let Some(&(_, mark)) = US_MARKS.iter().find(|it| it.0 == key) {
        return mark.into();
    }
    let name = key.to_string().replace("Numpad", "Num");
    ["Key", "Digit", "Arrow"].iter().find_map(|it| name.strip_prefix(it)).unwrap_or(&name).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_listed_layout_names_letters_and_marks_but_leaves_the_digits() {
        let german =
            KeyLayout::listed([(KeyY, 'z'), (Minus, 'ß'), (Semicolon, 'ö'), (Digit1, '&')]);
        assert_eq!(
            [KeyY, Minus, Semicolon, Digit1, KeyO].map(|it| german.name(it)),
            ["Z", "ß", "Ö", "1", "O"]
        );
        assert!(KeyLayout::listed([(KeyA, 'a'), (Backquote, '`'), (Space, ' ')]).is_us());
    }

    #[test]
    fn one_key_tells_of_azerty_and_one_of_a_return_to_us() {
        let mut layout = KeyLayout::default();
        layout.learn(KeyW, 'z');
        layout.learn(KeyO, 'o');
        layout.learn(KeyW, 'z');
        assert_eq!([KeyM, Semicolon, KeyQ].map(|it| layout.name(it)), [",", "M", "A"]);
        layout.learn(KeyA, 'a');
        assert!(layout.is_us());
    }

    #[test]
    fn paste_follows_the_letter_v_where_there_is_one() {
        let dvorak = KeyLayout::listed([(Period, 'v'), (KeyV, 'k')]);
        assert!(dvorak.is_paste_key(Period) && !dvorak.is_paste_key(KeyV));
        assert!(KeyLayout::listed([(KeyV, 'м')]).is_paste_key(KeyV));
    }
}
