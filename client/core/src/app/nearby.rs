//! The hosts on the local network, which are looked for while a page of servers is open.

use super::App;
use super::menu::{MenuAction, Page, Row};

impl App {
    /// Starts or stops the search, and returns whether there is something new to show.
    pub(super) fn look_nearby(&mut self) -> bool {
        let is_wanted = self.settings.value.local_network
            && self.pages.iter().any(|(page, _)| matches!(page, Page::Servers(_)));
        self.shell.home.local_mut().is_some_and(|it| it.look_nearby(is_wanted))
    }

    pub(super) fn nearby_rows(&self) -> Vec<Row> {
        let note = |state, about: String| {
            vec![Row::new("On your network", MenuAction::None, about).noting(state)]
        };
        let mut hosts = match self.local().and_then(|it| it.nearby()) {
            None => return Vec::new(),
            Some(Err(error)) => {
                return note("cannot look", format!("Type the address instead: {error}."));
            }
            Some(Ok(hosts)) => hosts,
        };
        let own = self.local().and_then(|it| it.addresses_for_friends()).unwrap_or_default();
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
