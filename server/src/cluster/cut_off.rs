//! Tells an outage of the database from this node alone having lost it, by asking the other nodes.

use std::time::Duration;

use deepwarren_tls::Checks;
use futures_util::future::join_all;
use tokio::time::{Instant, sleep, timeout};
use tokio_tungstenite::{Connector, connect_async_tls_with_config};

use super::{Cluster, GRACE};

/// In the answer to a websocket's handshake, while a node has its database. That route is the only one
/// of a node that must be reachable.
pub(crate) const HAS_DATABASE: &str = "deepwarren-has-database";
const ASK_EVERY: Duration = Duration::from_secs(1);

impl Cluster {
    /// Gives this node's dungeons up once others have had the database for long enough to take them.
    pub(super) async fn give_way_when_cut_off(&self) {
        let mut alone_since = None;
        loop {
            sleep(ASK_EVERY).await;
            let session = self.session();
            let mut others = Vec::new();
            if !self.has_database() && !session.has_given_way() {
                others = self.nodes_with_database().await;
            }
            if others.is_empty() || self.has_database() {
                alone_since = None;
            } else if alone_since.get_or_insert_with(Instant::now).elapsed() >= GRACE
                && !session.is_safe()
            {
                tracing::warn!("this node alone has lost the database, so its players are sent on");
                session.give_way_to(others);
            }
        }
    }

    async fn nodes_with_database(&self) -> Vec<String> {
        let ask = async |url: String| {
            timeout(ASK_EVERY, has_database(&url))
                .await
                .is_ok_and(|it| it == Some(true))
                .then_some(url)
        };
        let others = self.other_nodes.borrow().others.clone();
        let urls = others.into_iter().map(|(node, _)| node.url).filter(|url| *url != self.url);
        join_all(urls.map(ask)).await.into_iter().flatten().collect()
    }
}

async fn has_database(url: &str) -> Option<bool> {
    // Nothing is sent there, and the players check its certificate for themselves.
    let tls = deepwarren_tls::client(Checks::Nothing, Vec::new()).ok()?.with_no_client_auth();
    let asking =
        connect_async_tls_with_config(url, None, true, Some(Connector::Rustls(tls.into())));
    Some(asking.await.ok()?.1.headers().contains_key(HAS_DATABASE))
}
