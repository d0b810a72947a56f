//! Turns whatever a person would paste into a server's websocket URL.

use std::fmt;
use std::net::Ipv6Addr;
use std::str::FromStr;

use deepwarren_protocol::limits::DEFAULT_PORT;
use url::{Host, Position, Url};

/// Where a server is. It parses from `host`, `host:port`, `[::1]:7777`, `ws://…`, `wss://…` or the
/// server's `http(s)://` page, and displays as its websocket URL.
#[derive(Clone, PartialEq, Eq)]
pub struct Address(Url);

impl fmt::Debug for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Address").field(&without_login(self.0.as_str())).finish()
    }
}

/// Text that is not a server's address.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{text:?} is not a server address ({cause}); try host, host:port or ws://host:port/ws")]
pub struct AddressError {
    text: String,
    pub(crate) cause: String,
}

impl Address {
    /// Whether it leads each computer to itself, and so is of no use to a friend.
    pub fn is_loopback(&self) -> bool {
        match self.0.host() {
            Some(Host::Ipv4(ip)) => ip.is_loopback(),
            Some(Host::Ipv6(ip)) => ip.is_loopback(),
            host => host == Some(Host::Domain("localhost")),
        }
    }

    /// The server's page, ending in a slash, without any user or password.
    pub fn front_page(&self) -> String {
        let scheme = if self.0.scheme() == "wss" { "https" } else { "http" };
        let folder = self.0.path().rsplit_once('/').map_or("", |(folder, _)| folder);
        format!("{scheme}://{}{folder}/", &self.0[Position::BeforeHost..Position::AfterPort])
    }

    /// Where a redirect from this address leads. The token goes there, so TLS is never given up.
    pub(crate) fn redirect_to(&self, url: &str) -> Result<Self, String> {
        let refuse =
            |why| format!("the server redirected to {:?}, which {why}", without_login(url));
        let is_socket = Url::parse(url).is_ok_and(|it| matches!(it.scheme(), "ws" | "wss"));
        match url.parse::<Self>().ok().filter(|_| is_socket && url.contains("://")) {
            None => Err(refuse("is not a ws:// or wss:// URL")),
            Some(next) if self.0.scheme() == "wss" && next.0.scheme() == "ws" => {
                Err(refuse("is not encrypted"))
            }
            Some(next) => Ok(next),
        }
    }
}

impl FromStr for Address {
    type Err = AddressError;

    fn from_str(text: &str) -> Result<Self, AddressError> {
        // A fragment may hold the code of an invitation, which no error should show.
        let text = text.split('#').next().unwrap_or_default();
        let refuse = |cause: String| AddressError { text: without_login(text), cause };
        let url = Url::parse(&with_websocket_scheme(text.trim()).map_err(refuse)?)
            .map_err(|cause| refuse(cause.to_string()))?;
        Ok(Self(url))
    }
}

/// For showing: with no `user:password@`.
pub(crate) fn without_login(address: &str) -> String {
    let Some((login, rest)) = address.rsplit_once('@') else { return address.to_owned() };
    login
        .split_once("://")
        .map_or_else(|| rest.to_owned(), |(scheme, _)| format!("{scheme}://{rest}"))
}

/// Rewrites the text before a URL parser sees it, since that would drop a typed `:80`.
fn with_websocket_scheme(text: &str) -> Result<String, String> {
    let (scheme, rest) = text.split_once("://").unwrap_or(("", text));
    let (host, tail) = rest.split_at(rest.find(['/', '?', '#']).unwrap_or(rest.len()));
    let path = tail.split(['?', '#']).next().unwrap_or_default().trim_end_matches('/');
    // An invitation's link. With no dungeon named, `/play` may be a proxy's path to the server.
    let path = path.strip_suffix("/play").filter(|_| tail.contains("dungeon=")).unwrap_or(path);
    let socket_path = if path.ends_with("/ws") { path.to_owned() } else { format!("{path}/ws") };
    if host.is_empty() {
        return Err("it names no host".to_owned());
    }
    Ok(match scheme.to_ascii_lowercase().as_str() {
        "" if host.parse::<Ipv6Addr>().is_ok() => format!("ws://[{host}]:{DEFAULT_PORT}/ws"),
        "" if host.ends_with(']') || !host.contains(':') => {
            format!("ws://{host}:{DEFAULT_PORT}{socket_path}")
        }
        "" | "http" => format!("ws://{host}{socket_path}"),
        "https" => format!("wss://{host}{socket_path}"),
        scheme @ ("ws" | "wss") if path.is_empty() => format!("{scheme}://{host}/ws"),
        "ws" | "wss" => text.to_owned(),
        _ => return Err(format!("the scheme {scheme:?} is not ws, wss, http or https")),
    })
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whatever_a_person_would_paste_becomes_the_socket_url() {
        for (pasted, url) in [
            ("example.org", "ws://example.org:7777/ws"),
            ("  Example.org:9000\n", "ws://example.org:9000/ws"),
            ("example.org:80", "ws://example.org/ws"),
            ("127.0.0.1:7777/ws", "ws://127.0.0.1:7777/ws"),
            ("[::1]:8000", "ws://[::1]:8000/ws"),
            ("[::1]", "ws://[::1]:7777/ws"),
            ("::1", "ws://[::1]:7777/ws"),
            ("ws://example.org:1", "ws://example.org:1/ws"),
            ("WSS://example.org/game/socket", "wss://example.org/game/socket"),
            ("http://example.org:7777/", "ws://example.org:7777/ws"),
            ("https://example.org/warren/?tab=1#top", "wss://example.org/warren/ws"),
        ] {
            assert_eq!(pasted.parse::<Address>().unwrap().to_string(), url);
        }
    }

    #[test]
    fn a_redirect_must_be_a_websocket_url_and_keep_encryption() {
        let [plain, secure] =
            ["ws://a.test", "wss://a.test"].map(|it| Address::from_str(it).unwrap());
        assert_eq!(plain.redirect_to("wss://b.test/ws").unwrap().to_string(), "wss://b.test/ws");
        assert!(secure.redirect_to("WS://b.test/ws").unwrap_err().contains("not encrypted"));
        for url in ["", "b.test", "ws:80", "https://b.test/ws", "file:///ws"] {
            assert!(plain.redirect_to(url).unwrap_err().contains("not a ws://"), "{url}");
        }
    }

    #[test]
    fn the_error_for_a_broken_link_leaves_its_code_out() {
        let error = "x.test:seven/play?dungeon=d#invite=c0de".parse::<Address>().unwrap_err();
        assert!(!format!("{error} {error:?}").contains("c0de"), "{error}");
    }

    #[test]
    fn text_that_is_no_address_is_refused_with_the_cause() {
        for (pasted, cause) in [
            ("", "names no host"),
            ("ftp://example.org", "scheme \"ftp\""),
            ("example.org:seven", "invalid port"),
            ("example.org:99999", "invalid port"),
            ("two words", "invalid"),
        ] {
            let error = pasted.parse::<Address>().unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }

    #[test]
    fn no_error_shows_a_login() {
        let address: Address = "ws://ada:sesame@example.org/ws".parse().unwrap();
        let unreachable =
            crate::Error::Unreachable { address: address.clone(), cause: String::new() };
        for error in [
            format!("{unreachable} {unreachable:?}"),
            "ftp://ada:sesame@example.org".parse::<Address>().unwrap_err().to_string(),
            "ada:ses/ame@example.org:seven".parse::<Address>().unwrap_err().to_string(),
            address.redirect_to("http://ada:sesame@example.org").unwrap_err(),
        ] {
            assert!(
                error.contains("example.org") && !error.contains("ada") && !error.contains("ses"),
                "{error}"
            );
        }
    }
}
