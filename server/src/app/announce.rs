//! Announces the server to the local network by multicast DNS, so that the game's Join page lists it.

use std::net::{IpAddr, SocketAddr};

use mdns_sd::{IfKind, ServiceDaemon, ServiceInfo};

/// The game browses for the same name.
const SERVICE: &str = "_deepwarren._tcp.local.";
/// With a port after it, the name still fits one DNS label.
const NAME_CHARS: usize = 40;

/// Dropping it withdraws the announcement.
pub(super) struct Announcement(ServiceDaemon);

impl Announcement {
    /// Only on the interfaces that `address` listens on. None for loopback, or if it fails.
    pub fn start(scheme: &str, address: SocketAddr) -> Option<Self> {
        if address.ip().to_canonical().is_loopback() {
            return None;
        }
        let started = Self::register(scheme, address);
        started.inspect_err(|error| tracing::warn!(%error, "cannot announce the server")).ok()
    }

    fn register(scheme: &str, address: SocketAddr) -> mdns_sd::Result<Self> {
        let announcement = Self(ServiceDaemon::new()?);
        let daemon = &announcement.0;
        daemon.disable_interface(IfKind::All)?;
        daemon.enable_interface(match address.ip() {
            ip if !ip.is_unspecified() => IfKind::Addr(ip),
            IpAddr::V4(_) => IfKind::IPv4,
            IpAddr::V6(_) => IfKind::All,
        })?;
        let computer = computer_name();
        let instance = format!("{computer} {}", address.port());
        // The computer's own name belongs to its system's responder.
        let host = format!("deepwarren-{:08x}.local.", rand::random::<u32>());
        let text = [("name", &*computer), ("scheme", scheme)];
        let service = |ips: &[IpAddr]| {
            ServiceInfo::new(SERVICE, &instance, &host, ips, address.port(), &text[..])
        };
        daemon.register(match address.ip() {
            ip if ip.is_unspecified() => service(&[])?.enable_addr_auto(),
            ip => service(&[ip])?,
        })?;
        Ok(announcement)
    }
}

impl Drop for Announcement {
    fn drop(&mut self) {
        // It fails only if its thread has ended already.
        let _ = self.0.shutdown();
    }
}

fn computer_name() -> String {
    let named = ["COMPUTERNAME", "HOSTNAME"].into_iter().find_map(|it| std::env::var(it).ok());
    let name = named.or_else(|| std::fs::read_to_string("/etc/hostname").ok()).unwrap_or_default();
    let label = name.trim().chars().take_while(|&c| c.is_ascii_alphanumeric() || "-_".contains(c));
    let label: String = label.take(NAME_CHARS).collect();
    if label.is_empty() { "Deepwarren".to_owned() } else { label }
}
