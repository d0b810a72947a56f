//! Where a request really comes from: its address behind any proxies, and its web page if it has one.

use std::net::{IpAddr, SocketAddr};

use axum::http::HeaderMap;
use axum::http::header::{FORWARDED, HOST, ORIGIN};
use ipnet::IpNet;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Peer {
    pub address: IpAddr,
    /// A direct loopback client, which limits by address spare.
    pub local: bool,
}

impl Peer {
    /// Only the hops that trusted proxies added are believed: a client can write any before them.
    pub fn of(socket: IpAddr, headers: &HeaderMap, proxies: &[IpNet]) -> Self {
        let lists = headers.get_all("x-forwarded-for").iter();
        // Split as bytes, so that what a client wrote cannot spoil the hops that follow it.
        let mut hops = lists.flat_map(|list| list.as_bytes().split(|&byte| byte == b',')).rev();
        let forwarded = ["x-forwarded-for", "x-real-ip", FORWARDED.as_str()]
            .iter()
            .any(|name| headers.contains_key(*name));
        let mut address = socket.to_canonical();
        while is_among(address, proxies) {
            let Some(hop) = hops.next().and_then(read_hop) else { break };
            address = hop.to_canonical();
        }
        Self { address, local: address.is_loopback() && !forwarded }
    }

    /// What limits by address count against; none for a local client.
    pub fn counted_as(self) -> Option<IpAddr> {
        (!self.local).then(|| address_group(self.address))
    }
}

/// Some proxies add the client's port.
fn read_hop(hop: &[u8]) -> Option<IpAddr> {
    let hop = str::from_utf8(hop).ok()?.trim();
    let with_port = || hop.parse::<SocketAddr>().ok().map(|it| it.ip());
    hop.trim_matches(['[', ']']).parse().ok().or_else(with_port)
}

pub(crate) fn is_among(address: IpAddr, networks: &[IpNet]) -> bool {
    networks.iter().any(|network| network.contains(&address))
}

/// One IPv6 customer has a whole /64 to pick addresses from.
pub(crate) fn address_group(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        v6 @ IpAddr::V6(_) => IpNet::new_assert(v6, 64).network(),
        v4 => v4,
    }
}

/// Programs send no `Origin`. A browser does, and only the server's own page, another node's or a
/// listed one may open a socket.
pub(crate) fn origin_is_allowed(
    headers: &HeaderMap,
    allowed: &[String],
    is_node: impl Fn(&str) -> bool,
) -> bool {
    let Some(origin) = headers.get(ORIGIN) else { return true };
    let origin = origin.to_str().unwrap_or_default();
    let host = headers.get(HOST).and_then(|host| host.to_str().ok());
    let is_own = origin.split_once("://").is_some_and(|(_, page)| {
        host.is_some_and(|host| page.eq_ignore_ascii_case(host)) || is_node(page)
    });
    is_own
        || allowed
            .iter()
            .any(|it| it == "*" || it.trim().trim_end_matches('/').eq_ignore_ascii_case(origin))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn headers(pairs: &[(&'static str, &str)]) -> HeaderMap {
        pairs.iter().map(|&(name, value)| (name.parse().unwrap(), value.parse().unwrap())).collect()
    }

    fn counted_as(socket: &str, forwarded: Option<&str>, proxies: &[&str]) -> Option<String> {
        let proxies: Vec<_> = proxies.iter().map(|it| it.parse().unwrap()).collect();
        let headers = headers(forwarded.map(|it| ("x-forwarded-for", it)).as_slice());
        Peer::of(socket.parse().unwrap(), &headers, &proxies).counted_as().map(|it| it.to_string())
    }

    #[test]
    fn only_a_trusted_proxy_is_believed_about_a_clients_address() {
        let proxy = ["127.0.0.1/32"];
        assert_eq!(counted_as("::ffff:127.0.0.1", None, &[]), None);
        assert_eq!(counted_as("192.0.2.1", Some("127.0.0.1"), &proxy).unwrap(), "192.0.2.1");
        assert_eq!(
            counted_as("127.0.0.1", Some("192.0.2.9, 192.0.2.1"), &proxy).unwrap(),
            "192.0.2.1"
        );
        assert_eq!(counted_as("127.0.0.1", Some("192.0.2.1"), &[]).unwrap(), "127.0.0.1");
        assert_eq!(counted_as("127.0.0.1", Some("nonsense"), &proxy).unwrap(), "127.0.0.1");
        assert_eq!(counted_as("2001:db8::1:2:3:4", None, &[]).unwrap(), "2001:db8::");
    }

    #[test]
    fn only_the_servers_own_page_and_listed_ones_may_open_a_socket() {
        let allowed = |origin, listed: &[&str]| {
            let listed: Vec<_> = listed.iter().map(ToString::to_string).collect();
            origin_is_allowed(
                &headers(&[("host", "game.example:7777"), ("origin", origin)]),
                &listed,
                |page| page == "node2.example",
            )
        };
        assert!(origin_is_allowed(&HeaderMap::new(), &[], |_| false));
        assert!(allowed("https://node2.example", &[]));
        assert!(allowed("http://Game.example:7777", &[]));
        assert!(!allowed("http://game.example", &[]) && !allowed("null", &[]));
        assert!(allowed("https://fans.example", &["https://fans.example/"]));
        assert!(!allowed("https://fans.example.net", &["https://fans.example"]));
        assert!(allowed("null", &["*"]));
    }
}
