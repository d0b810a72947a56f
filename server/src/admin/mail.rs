//! Orders in a cluster, which travel through its database. Whoever can write there is the host.

use std::time::Duration;

use anyhow::{Context, anyhow, bail};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tokio::time::{Instant, sleep};

use super::{NodeCommand, Order};
use crate::storage::{DatabaseUrl, Delivery, Node, Pool, Postgres};

const LOOK_EVERY: Duration = Duration::from_millis(100);
const COMMAND_TIME: Duration = Duration::from_secs(10);
/// Longer, since an order may wait for node commands.
const ORDER_TIME: Duration = Duration::from_secs(30);

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Mail {
    /// From the host, to any one node.
    Order(Order),
    /// From that node, to each of the others.
    #[serde(rename = "errand")]
    NodeCommand(NodeCommand),
}

/// Has a node of the cluster on that database carry out an order, and returns what it says.
pub(crate) fn send_to_cluster(url: &str, order: Order) -> anyhow::Result<String> {
    let url = DatabaseUrl::parse(url)?;
    let database = Pool::new(&url, 1);
    tokio::runtime::Builder::new_current_thread().enable_time().build()?.block_on(async {
        let nodes = database.call(Postgres::nodes).await;
        let nodes =
            nodes.with_context(|| format!("cannot find a cluster in the database {url}"))?;
        let node = nodes.into_iter().map(|(node, _)| node).find(|node| node.is_healthy);
        let node = node.with_context(|| format!("no node is running on the database {url}"))?;
        ask(&database, &node, Mail::Order(order))
            .await?
            .with_context(|| format!("the node {} stopped before it answered", node.url))
    })
}

/// None if that node has left the cluster.
pub(super) async fn ask<T: DeserializeOwned>(
    database: &Pool,
    node: &Node,
    mail: Mail,
) -> anyhow::Result<Option<T>> {
    let time = if matches!(mail, Mail::Order(_)) { ORDER_TIME } else { COMMAND_TIME };
    let (deadline, to, body) = (Instant::now() + time, node.id, serde_json::to_string(&mail)?);
    let id = database.call(move |database| database.post(to, &body)).await?;
    let delivery = loop {
        sleep(LOOK_EVERY).await;
        match database.call(move |database| database.delivery(id)).await? {
            Delivery::Unanswered if Instant::now() < deadline => {}
            last => break last,
        }
    };
    database.call(move |database| database.discard(id)).await?;
    match delivery {
        Delivery::Answered(answer) => {
            serde_json::from_str::<Result<T, String>>(&answer)?.map(Some).map_err(|it| anyhow!(it))
        }
        Delivery::Lost => Ok(None),
        Delivery::Unanswered => bail!("the node {} did not answer", node.url),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mail_is_written_as_the_nodes_of_earlier_releases_read_it() {
        let kick = NodeCommand::Kick { target: "name bo".into(), why: "no".into() };
        for (mail, json) in [
            (Mail::Order(Order::List), r#"{"order":"list"}"#),
            (Mail::NodeCommand(kick), r#"{"errand":{"kick":{"target":"name bo","why":"no"}}}"#),
        ] {
            assert_eq!(serde_json::to_string(&mail).unwrap(), json);
        }
    }
}
