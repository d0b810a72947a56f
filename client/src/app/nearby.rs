//! The hosts on the local network, which are looked for while a page of servers is open.

use super::App;
use super::menu::{MenuAction, Page, Row};

impl App {
    /// Starts or stops the search, and returns whether there is something new to show.
    pub(super) fn look_nearby(&mut self) -> bool {
        let interface = self.form.listen.ip();
        let is_wanted = self.settings.value.local_network
            && !interface.to_canonical().is_loopback()
            && self.pages.iter().any(|(page, _)| matches!(page, Page::Servers(_)));
        match &self.nearby {
            _ if !is_wanted => self.nearby.take().is_some(),
            Some(browser) => browser.as_ref().is_ok_and(|it| it.take_change()),
            None => {
                self.nearby = Some(self.net.browse(interface));
                true
            }
        }
    }

    pub(super) fn nearby_rows(&self) -> Vec<Row> {
        let note = |state, about: String| {
            vec![Row::new("On your network", MenuAction::None, about).noting(state)]
        };
        let mut hosts = match &self.nearby {
            None => return Vec::new(),
            Some(Err(error)) => {
                return note("cannot look", format!("Type the address instead: {error}."));
            }
            Some(Ok(browser)) => browser.hosts(),
        };
        let own = self.net.embedded.invitation().unwrap_or_default();
        hosts.retain(|host| !own.contains(&host.address));
        if hosts.is_empty() {
            return note("looking...", "A friend who is hosting shows up here.".into());
        }
        let rows = hosts.into_iter().map(|host| {
            let about = "A host on your network, by the name that it gives itself.";
            Row::new(
                format!("Nearby: {}", host.name),
                MenuAction::Browse(Some(host.address.clone())),
                about,
            )
            .noting(host.address)
        });
        rows.collect()
    }
}
