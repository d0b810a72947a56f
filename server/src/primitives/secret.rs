//! Making secrets, and the hashes by which they are kept.

use blake3::Hash;
use unicode_normalization::UnicodeNormalization;

/// So many random bytes, as hex.
pub(crate) fn random_hex(bytes: usize) -> String {
    (0..bytes).map(|_| format!("{:02x}", rand::random::<u8>())).collect()
}

pub(crate) fn new_token() -> String {
    random_hex(32)
}

pub(crate) fn new_seed() -> String {
    random_hex(16)
}

pub(crate) fn hash_token(token: &str) -> Hash {
    blake3::hash(token.as_bytes())
}

/// A password or key is the same however a keyboard composes its letters.
pub(crate) fn hash_secret(secret: &str) -> Hash {
    blake3::hash(secret.nfkc().collect::<String>().as_bytes())
}
