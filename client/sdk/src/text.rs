//! Keeps other people's text from steering a terminal.

/// `text` with each control or direction-changing character replaced by U+FFFD.
pub fn printable(text: &str) -> String {
    let shown = |c| if deepwarren_protocol::limits::is_unprintable(c) { '\u{fffd}' } else { c };
    text.chars().map(shown).collect()
}
