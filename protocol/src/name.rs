//! When two names are the same name.

use caseless::Caseless;
use unicode_normalization::UnicodeNormalization;

/// What a name of a hero or a dungeon is compared by: the same for any letter case, Unicode form
/// or spacing, and with or without joiners and variation selectors.
pub fn name_key(name: &str) -> String {
    let name: String = name.chars().filter(|&c| !only_shapes(c)).collect();
    // Unicode's compatibility caseless match folds twice, as decomposing can bring capitals back.
    let folded: String = name.nfd().default_case_fold().nfkd().default_case_fold().nfkc().collect();
    folded.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Some scripts need these, but in most they draw nothing, and one name could pass for another.
fn only_shapes(c: char) -> bool {
    matches!(c, '\u{17b4}' | '\u{17b5}' | '\u{180b}'..='\u{180f}' | '\u{200c}' | '\u{200d}')
        || matches!(c, '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..='\u{e01ef}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_form_and_spacing_do_not_make_a_new_name() {
        for (one, other) in [("Straße", "STRASSE"), ("Zoë", "ZOE\u{308}"), ("Ａｄａ  Ｌ", " ada l")]
        {
            assert_eq!(name_key(one), name_key(other));
        }
        assert_ne!(name_key("Zoë"), name_key("Zoe"));
    }
}
