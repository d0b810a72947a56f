//! The token that a new name is claimed with.

/// With no `i`, `l`, `o` or `u`, which are misread.
const LETTERS: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";

/// 140 random bits, in a form that a person can copy from one screen to another.
pub fn new_token() -> String {
    let letter = |_| char::from(LETTERS[usize::from(rand::random::<u8>()) % LETTERS.len()]);
    [(); 7].map(|()| (0..4).map(letter).collect::<String>()).join("-")
}
