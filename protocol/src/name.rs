//! When two names are the same name.

use caseless::Caseless;
use unicode_normalization::UnicodeNormalization;

/// What a name of a hero or a dungeon is compared by: the same for any letter case, Unicode form
/// or spacing.
pub fn name_key(name: &str) -> String {
    // Unicode's compatibility caseless match folds twice, as decomposing can bring capitals back.
    let folded: String = name.nfd().default_case_fold().nfkd().default_case_fold().nfkc().collect();
    folded.split_whitespace().collect::<Vec<_>>().join(" ")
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
