//! The link by which a player brings a friend into a dungeon.

use std::fmt;
use std::str::FromStr;

use deepwarren_protocol::Join;
use url::form_urlencoded;

use crate::{Address, AddressError};

/// A dungeon on a server, and the code that opens it. It reads and displays as a link such as
/// `https://example.org/play?dungeon=friday#invite=5f0c…`. The code is in the fragment, which a
/// browser does not send, so that no log has it.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Invitation {
    /// The server.
    pub address: Address,
    /// The dungeon's name.
    pub dungeon: String,
    /// The `invite` of its terms. An open dungeon needs none.
    pub code: Option<String>,
}

/// Text that is not an invitation link. It is not quoted, since it may hold a code.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("that is not an invitation link ({0}); one looks like http://host:port/play?dungeon=NAME")]
pub struct InvitationError(String);

impl Invitation {
    /// An invitation to that dungeon.
    pub fn new(address: Address, dungeon: impl Into<String>, code: Option<String>) -> Self {
        Self { address, dungeon: dungeon.into(), code }
    }

    /// The request that takes it up.
    pub fn join(&self) -> Join {
        let mut join = Join::new(Some(self.dungeon.clone()));
        join.invite.clone_from(&self.code);
        join
    }
}

impl FromStr for Invitation {
    type Err = InvitationError;

    fn from_str(text: &str) -> Result<Self, InvitationError> {
        // Chat programs put a link in angle brackets, and people in quotes.
        let text = text.trim().trim_matches(['<', '>', '"', '\'']);
        let (text, fragment) = text.split_once('#').unwrap_or((text, ""));
        let (_, query) = text.split_once('?').unwrap_or_default();
        let field = |fields: &str, wanted: &str| {
            let mut pairs = form_urlencoded::parse(fields.as_bytes());
            pairs.find(|(name, value)| name == wanted && !value.is_empty()).map(|it| it.1.into())
        };
        let dungeon = field(query, "dungeon");
        Ok(Self {
            dungeon: dungeon.ok_or_else(|| InvitationError("it names no dungeon".to_owned()))?,
            address: text.parse().map_err(|it: AddressError| InvitationError(it.cause))?,
            code: field(fragment, "invite"),
        })
    }
}

impl fmt::Display for Invitation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pair = |name, value| {
            form_urlencoded::Serializer::new(String::new()).append_pair(name, value).finish()
        };
        write!(f, "{}play?{}", self.address.front_page(), pair("dungeon", &self.dungeon))?;
        self.code.iter().try_for_each(|code| write!(f, "#{}", pair("invite", code)))
    }
}

/// Leaves the code out.
impl fmt::Debug for Invitation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut shown = f.debug_struct("Invitation");
        shown.field("address", &self.address).field("dungeon", &self.dungeon);
        shown.finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_leads_back_to_its_server_dungeon_and_code() {
        for (server, dungeon, link) in [
            ("example.org", "friday", "http://example.org:7777/play?dungeon=friday#invite=c0de"),
            ("example.org:80", "a&b #1", "http://example.org/play?dungeon=a%26b+%231#invite=c0de"),
            ("[::1]:9", "é", "http://[::1]:9/play?dungeon=%C3%A9#invite=c0de"),
            ("https://x.test/warren/", "d", "https://x.test/warren/play?dungeon=d#invite=c0de"),
            ("ws://me:secret@x.test/ws", "d", "http://x.test/play?dungeon=d#invite=c0de"),
        ] {
            let invitation = Invitation::new(server.parse().unwrap(), dungeon, Some("c0de".into()));
            assert_eq!(invitation.to_string(), link);
            let pasted: Invitation = format!(" <{link}>\r\n").parse().unwrap();
            assert_eq!((pasted.to_string(), &*pasted.dungeon), (link.to_owned(), dungeon));
            assert_eq!(link.parse::<Address>().unwrap(), pasted.address);
        }
    }

    #[test]
    fn other_text_is_refused_with_the_cause_and_without_the_code() {
        for (text, cause) in [
            ("http://x.test/play#invite=c0de", "names no dungeon"),
            ("ftp://x.test/play?dungeon=d#invite=c0de", "scheme"),
        ] {
            let error = text.parse::<Invitation>().unwrap_err().to_string();
            assert!(error.contains(cause) && !error.contains("c0de"), "{error}");
        }
    }
}
