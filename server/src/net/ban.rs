//! Whom a ban or a kick falls on, as it is stored and shown.

use std::net::IpAddr;

use deepwarren_protocol::name_key;

use crate::net::peer::address_group;

pub(crate) fn name_target(name: &str) -> String {
    format!("name {}", name_key(name))
}

pub(crate) fn address_target(address: IpAddr) -> String {
    format!("address {}", address_group(address))
}
