//! Finds the servers that announce themselves on the local network, by multicast DNS.

use std::net::{IpAddr, SocketAddr};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use deepwarren_sdk::printable;
use deepwarren_sdk::protocol::limits;
use mdns_sd::{IfKind, ResolvedService, ServiceDaemon, ServiceEvent};

use super::Waker;

/// A server announces the same name.
const SERVICE: &str = "_deepwarren._tcp.local.";
/// Later ones are left out.
const HOSTS: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Host {
    /// What it calls itself, made fit to show.
    pub name: String,
    /// As a person would type it.
    pub address: String,
    /// The name by which it is withdrawn.
    service: String,
}

#[derive(Default)]
struct Found {
    hosts: Mutex<Vec<Host>>,
    has_changed: AtomicBool,
}

/// It looks until it is dropped.
pub struct Browser {
    daemon: ServiceDaemon,
    found: Arc<Found>,
}

impl Browser {
    /// On the interface that has that address, or on all for an unspecified one.
    pub(super) fn start(interface: IpAddr, waker: Waker) -> anyhow::Result<Self> {
        let browser = Self { daemon: ServiceDaemon::new()?, found: Arc::default() };
        if !interface.is_unspecified() {
            browser.daemon.disable_interface(IfKind::All)?;
            browser.daemon.enable_interface(IfKind::Addr(interface))?;
        }
        let (events, found) = (browser.daemon.browse(SERVICE)?, Arc::clone(&browser.found));
        std::thread::Builder::new().name("lan".into()).spawn(move || {
            for event in events {
                if found.take_in(event) {
                    waker.wake();
                }
            }
        })?;
        Ok(browser)
    }

    /// In the order in which they were found, so that no row moves under the mouse.
    pub fn hosts(&self) -> Vec<Host> {
        self.found.hosts().clone()
    }

    /// Whether the hosts have changed since the last call.
    pub fn take_change(&self) -> bool {
        self.found.has_changed.swap(false, Ordering::Relaxed)
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // It fails only if its thread has ended already.
        let _ = self.daemon.shutdown();
    }
}

impl Found {
    fn hosts(&self) -> MutexGuard<'_, Vec<Host>> {
        self.hosts.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Returns whether that changed the list.
    fn take_in(&self, event: ServiceEvent) -> bool {
        let mut hosts = self.hosts();
        let before = hosts.clone();
        match event {
            ServiceEvent::ServiceResolved(service) => {
                let known = hosts.iter().position(|it| it.service == service.get_fullname());
                match (Host::of(&service), known) {
                    (Some(host), Some(index)) => hosts[index] = host,
                    (Some(host), None) if hosts.len() < HOSTS => hosts.push(host),
                    _ => {}
                }
            }
            ServiceEvent::ServiceRemoved(_, service) => hosts.retain(|it| it.service != service),
            _ => {}
        }
        let has_changed = *hosts != before;
        self.has_changed.fetch_or(has_changed, Ordering::Relaxed);
        has_changed
    }
}

impl Host {
    fn of(service: &ResolvedService) -> Option<Self> {
        let ips = service.get_addresses().iter().map(|it| it.to_ip_addr().to_canonical());
        // IPv4 sorts first.
        let socket = SocketAddr::new(ips.filter(is_another_computers).min()?, service.get_port());
        let address = match service.get_property_val_str("scheme") {
            Some("wss") => format!("wss://{socket}/ws"),
            _ => socket.to_string(),
        };
        let name = printable(service.get_property_val_str("name").unwrap_or_default());
        let name: String = name.trim().chars().take(limits::NAME_CHARS).collect();
        let name = if name.is_empty() { "A host".to_owned() } else { name };
        Some(Self { name, address, service: service.get_fullname().to_owned() })
    }
}

/// A URL cannot name the interface that a link-local IPv6 address needs.
fn is_another_computers(ip: &IpAddr) -> bool {
    let needs_interface = matches!(ip, IpAddr::V6(ip) if ip.is_unicast_link_local());
    !(ip.is_loopback() || ip.is_unspecified() || ip.is_multicast() || needs_interface)
}

#[cfg(test)]
mod tests {
    use mdns_sd::ServiceInfo;

    use super::*;

    fn resolved(instance: &str, name: &str, ips: &str) -> ServiceEvent {
        let info = ServiceInfo::new(SERVICE, instance, "a.local.", ips, 7, &[("name", name)][..]);
        ServiceEvent::ServiceResolved(Box::new(info.unwrap().as_resolved_service()))
    }

    #[test]
    fn a_hosts_name_is_cleaned_and_cut_and_its_address_is_never_this_computers() {
        let found = Found::default();
        assert!(!found.take_in(resolved("a", "loop", "127.0.0.1,fe80::1")));
        let name = format!("x\n\u{202e}\u{1b}{}", "W".repeat(200));
        assert!(found.take_in(resolved("b", &name, "2001:db8::1,127.0.0.1,192.0.2.7")));
        let Host { name, address, .. } = found.hosts()[0].clone();
        assert_eq!((name.chars().count(), &*address), (limits::NAME_CHARS, "192.0.2.7:7"));
        assert!(!name.contains(limits::is_unprintable), "{name:?}");
    }

    #[test]
    fn the_list_has_a_limit_and_loses_a_host_that_withdraws() {
        let found = Found::default();
        (0..99).for_each(|n| _ = found.take_in(resolved(&format!("h{n}"), "h", "192.0.2.7")));
        assert_eq!(found.hosts().len(), HOSTS);
        assert!(
            found.take_in(ServiceEvent::ServiceRemoved(SERVICE.into(), format!("h3.{SERVICE}")))
        );
        assert_eq!(found.hosts().len(), HOSTS - 1);
    }
}
