//! Makes players' names and chat fit to show and to log.

use deepwarren_protocol::limits::{NAME_CHARS, is_unprintable};
use deepwarren_protocol::{ErrorCode, ErrorReply};
use unicode_normalization::UnicodeNormalization;

/// Characters that draw nothing, and so would let one name pass for another. The joiners U+200C and
/// U+200D are not among them: Persian and Indic scripts need those.
fn is_invisible(c: char) -> bool {
    matches!(
        c,
        '\u{ad}' | '\u{34f}' | '\u{115f}' | '\u{1160}' | '\u{180e}' | '\u{200b}' | '\u{2800}'
    ) || matches!(c, '\u{2060}'..='\u{206f}' | '\u{3164}' | '\u{feff}' | '\u{ffa0}')
        || matches!(c, '\u{fff0}'..='\u{fffb}' | '\u{1bca0}'..='\u{1bca3}')
        || matches!(c, '\u{1d173}'..='\u{1d17a}' | '\u{e0000}'..='\u{e00ff}' | '\u{e01f0}'..='\u{e0fff}')
}

/// The name of a hero or dungeon, composed, and with single spaces. `of` says which, for the error.
pub(crate) fn clean_name(name: &str, of: &str) -> Result<String, ErrorReply> {
    let refuse =
        |cause: &str| Err(ErrorReply::new(ErrorCode::BadName, format!("a {of}'s name {cause}")));
    if let Some(bad) = name.chars().find(|&c| is_unprintable(c) || is_invisible(c)) {
        return refuse(&format!("cannot hold the character U+{:04X}", u32::from(bad)));
    }
    let name: String = name.split_whitespace().collect::<Vec<_>>().join(" ").nfc().collect();
    if !name.chars().any(char::is_alphanumeric) {
        return refuse("needs a letter or a digit");
    }
    if name.chars().count() > NAME_CHARS {
        return refuse(&format!("can have at most {NAME_CHARS} characters"));
    }
    Ok(name)
}

/// One line: breaks and tabs become spaces, and other unprintable characters are dropped.
pub(crate) fn clean_line(text: &str, max_chars: usize) -> Result<String, ErrorReply> {
    let spaced = text.chars().map(|c| if c.is_whitespace() { ' ' } else { c });
    let line: String = spaced.filter(|&c| !is_unprintable(c)).collect();
    let refuse = |cause: String| Err(ErrorReply::new(ErrorCode::BadMessage, cause));
    match line.trim().chars().count() {
        0 => refuse("the line is empty".to_owned()),
        chars if chars > max_chars => {
            refuse(format!("the line has {chars} characters, and the limit is {max_chars}"))
        }
        _ => Ok(line.trim().to_owned()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_may_use_any_script() {
        for (given, kept) in [("  Zoe\u{308}  B ", "Zoë B"), ("李白", "李白"), ("<b>'x'", "<b>'x'")]
        {
            assert_eq!(clean_name(given, "hero").unwrap(), kept);
        }
    }

    #[test]
    fn a_name_that_could_deceive_is_refused_with_the_cause() {
        for (given, cause) in [
            ("a\nb", "U+000A"),
            ("\u{1b}[2J", "U+001B"),
            ("a\u{202e}b", "U+202E"),
            ("a\u{200b}", "U+200B"),
            (" ", "needs a letter"),
            (&"x".repeat(33), "at most 32"),
        ] {
            let error = clean_name(given, "hero").unwrap_err();
            assert!(error.message.contains(cause), "{error:?}");
        }
    }

    #[test]
    fn chat_is_one_printable_line_of_a_stated_length() {
        assert_eq!(clean_line(" hi\r\n\u{1b}[2J\u{2066}é ", 20).unwrap(), "hi  [2Jé");
        assert!(clean_line("\u{7}", 20).unwrap_err().message.contains("empty"));
        assert!(clean_line("ééé", 3).is_ok());
        assert!(clean_line("éééé", 3).unwrap_err().message.contains("the limit is 3"));
    }
}
