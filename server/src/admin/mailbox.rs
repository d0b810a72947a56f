//! Answers the mail that is sent to this node.

use std::sync::Arc;

use super::execute::execute;
use super::mail::Mail;
use super::{Admin, NOT_UNDERSTOOD, ORDERS_AT_ONCE};
use crate::storage::{NodeId, Pool, Stored};

/// Starts on the mail that waits for this node.
pub(crate) async fn read_mail(admin: &Arc<Admin>, database: &Pool, node: NodeId) -> Stored<()> {
    for (id, body) in database.call(move |database| database.collect(node, ORDERS_AT_ONCE)).await? {
        let (admin, database) = (Arc::clone(admin), database.clone());
        tokio::spawn(async move {
            let answer = match serde_json::from_str(&body) {
                Ok(Mail::Order(order)) => serde_json::to_string(&execute(&admin, order).await),
                Ok(Mail::NodeCommand(command)) => {
                    serde_json::to_string(&Ok::<_, ()>(command.run(&admin)))
                }
                Err(_) => serde_json::to_string(&Err::<(), _>(NOT_UNDERSTOOD)),
            };
            let answer = answer.expect("it is plain data");
            if let Err(cause) = database.call(move |database| database.answer(id, &answer)).await {
                tracing::warn!(%cause, "cannot answer an admin order");
            }
        });
    }
    Ok(())
}
