//! Names that pass for others, and the names of guests.

use deepwarren_protocol::name_key;
use unicode_security::skeleton;

use super::secret::random_hex;

const GUEST_PREFIX: &str = "guest-";
const GUEST_BYTES: usize = 4;

/// How a name looks: its UTS 39 skeleton as written, and again with letter case folded. Neither
/// would do alone, since a Cyrillic В looks like a B only as a capital, and `аda` should not pass for
/// `Ada` either.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Look {
    pub written: String,
    pub folded: String,
}

impl Look {
    pub fn of(name: &str) -> Self {
        // What the key drops draws nothing.
        let drawn: String =
            name.chars().filter(|&c| c == ' ' || !name_key(&c.to_string()).is_empty()).collect();
        Self { written: skeleton(&drawn).collect(), folded: skeleton(&name_key(name)).collect() }
    }

    pub fn is_like(&self, other: &Self) -> bool {
        self.written == other.written || self.folded == other.folded
    }
}

pub(crate) fn new_guest_name() -> String {
    format!("{GUEST_PREFIX}{}", random_hex(GUEST_BYTES))
}

pub(crate) fn is_guest_name(name: &str) -> bool {
    let key = name_key(name);
    let number = key.strip_prefix(GUEST_PREFIX).unwrap_or_default();
    number.len() == 2 * GUEST_BYTES && number.chars().all(|c| c.is_ascii_hexdigit())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn are_alike((one, other): (&str, &str)) -> bool {
        Look::of(one).is_like(&Look::of(other))
    }

    #[test]
    fn a_name_that_passes_for_another_is_like_it() {
        for pair in [
            ("Ada", "\u{410}da"),
            ("ada", "\u{410}DA"),
            ("Bo", "\u{412}\u{43e}"),
            ("Alice", "AIice"),
            ("Tom", "\u{3a4}\u{3bf}m"),
            ("Bob", "B\u{200d}\u{43e}b"),
            ("Bob", "\u{412}\u{200d}ob"),
        ] {
            assert!(are_alike(pair), "{pair:?}");
        }
    }

    #[test]
    fn honest_names_in_any_script_are_not_alike() {
        for pair in
            [("Ada", "Ада"), ("Ian", "Lan"), ("Zoë", "Zoe"), ("李白", "李黑"), ("bot10", "bot01")]
        {
            assert!(!are_alike(pair), "{pair:?}");
        }
    }
}
