//! The websocket URLs at which a listening address is reached.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

pub(super) fn shared_urls(scheme: &str, address: SocketAddr) -> Vec<String> {
    let mut addresses = vec![address.ip()];
    if address.ip().is_unspecified() {
        let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
        addresses = interfaces.filter(|it| !it.is_link_local()).map(|it| it.ip()).collect();
    }
    addresses.retain(|ip| !ip.is_loopback() && (ip.is_ipv4() || address.is_ipv6()));
    addresses.iter().map(|&ip| local_url(scheme, (ip, address.port()).into())).collect()
}

pub(super) fn local_url(scheme: &str, mut address: SocketAddr) -> String {
    match address.ip() {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => address.set_ip(Ipv4Addr::LOCALHOST.into()),
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => address.set_ip(Ipv6Addr::LOCALHOST.into()),
        _ => {}
    }
    format!("{scheme}://{address}/ws")
}
