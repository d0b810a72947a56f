//! Closed sets of things that have one name, on the wire and in the rules file alike.

/// Declares an enum with `ALL`, `name` and `from_name`, which serde reads and writes by name.
macro_rules! named_enum {
    ($(#[$meta:meta])* $vis:vis enum $type:ident {
        $($(#[$doc:meta])* $variant:ident = $name:literal,)+
    }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, serde::Deserialize)]
        $vis enum $type {
            $($(#[$doc])* #[serde(rename = $name)] $variant,)+
        }

        #[allow(dead_code, reason = "not every set is read from text")]
        impl $type {
            /// Every one, in order.
            pub const ALL: &'static [Self] = &[$(Self::$variant),+];

            /// Its name.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)+
                }
            }

            /// The one with that name, in any letter case.
            pub fn from_name(name: &str) -> Result<Self, $crate::names::UnknownName> {
                let found = Self::ALL.iter().find(|one| one.name().eq_ignore_ascii_case(name));
                found.copied().ok_or_else(|| $crate::names::UnknownName::new(name, &[$($name),+]))
            }
        }
    };
}
pub(crate) use named_enum;

/// A name that is none of those allowed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{name:?} is not one of {}", allowed.join(", "))]
pub struct UnknownName {
    name: String,
    allowed: &'static [&'static str],
}

impl UnknownName {
    pub(crate) fn new(name: &str, allowed: &'static [&'static str]) -> Self {
        Self { name: name.chars().take(40).collect(), allowed }
    }
}
