//! The SQL for who is in the cluster, and which node has which dungeon. All times are the database's.

use std::time::Duration;

use deepwarren_protocol::name_key;
use deepwarren_sim::SIM_VERSION;
use tokio_postgres::Row;

use super::{Link, Postgres};
use crate::storage::{Epoch, StorageError, Stored};

/// A node from its registration until its row goes. One that comes back after that has a new id.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct NodeId(pub i64);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Node {
    pub id: NodeId,
    pub url: String,
    /// Whether players may be sent there: it is not stopping, nor late in renewing.
    pub is_healthy: bool,
}

/// The columns of `read_node`. A node is late once it has missed three heartbeats.
const NODE: &str = "nodes.id, url, NOT draining AND renewed_at > now() - interval '1.5 s'";

fn read_node(row: &Row) -> Node {
    Node { id: NodeId(row.get(0)), url: row.get(1), is_healthy: row.get(2) }
}

/// Fails unless each of these leases still stands. None can then end before the transaction does, so
/// whoever has the dungeon next reads all that the transaction wrote.
pub(super) fn hold(link: &mut Link, epochs: &[Epoch]) -> Stored<()> {
    let mut epochs: Vec<_> = epochs.iter().map(|&Epoch(epoch)| epoch).collect();
    epochs.sort_unstable();
    epochs.dedup();
    let held = link.all("SELECT FROM leases WHERE epoch = ANY($1) FOR KEY SHARE", &[&epochs])?;
    if held.len() == epochs.len() { Ok(()) } else { Err(StorageError::LeaseLost) }
}

impl Postgres {
    pub fn register(&mut self, url: &str, lease_time: Duration) -> Stored<NodeId> {
        let sql = "INSERT INTO nodes VALUES ($1, $2, $3, now(), now() + make_interval(secs => $4))";
        let id: i64 = rand::random();
        self.link.execute(sql, &[&id, &url, &i64::from(SIM_VERSION), &lease_time.as_secs_f64()])?;
        Ok(NodeId(id))
    }

    /// Renews all of a node's leases, and leaves its `status` for the others. False if they are gone.
    pub fn renew(
        &mut self,
        NodeId(id): NodeId,
        lease_time: Duration,
        status: &str,
    ) -> Stored<bool> {
        let sql =
            "UPDATE nodes SET renewed_at = now(), expires_at = now() + make_interval(secs => $2),
                   census = $3 WHERE id = $1";
        self.link.execute(sql, &[&id, &lease_time.as_secs_f64(), &status])
    }

    pub fn drain(&mut self, NodeId(id): NodeId) -> Stored<()> {
        self.link.execute("UPDATE nodes SET draining = true WHERE id = $1", &[&id]).map(drop)
    }

    /// Ends all of its leases. Returns whether another node has the same sim. If none has, this one
    /// keeps the closed segments to itself for a while, since a newer sim might not replay them.
    pub fn deregister(&mut self, NodeId(id): NodeId) -> Stored<bool> {
        let (sim, renderer) = (i64::from(SIM_VERSION), self.link.pool.renderer);
        let sql = "SELECT FROM nodes WHERE id != $1 AND sim_version = $2 AND NOT draining";
        let has_peer = self.link.execute(sql, &[&id, &sim])?;
        if !has_peer {
            let sql = "UPDATE segments SET renderer = $1, claimed_until = now() + interval '5 s'
                       WHERE closing_hash IS NOT NULL AND sim_version = $2 AND renderer IS NULL";
            self.link.execute(sql, &[&renderer, &sim])?;
        }
        self.link.execute("DELETE FROM nodes WHERE id = $1", &[&id])?;
        Ok(has_peer)
    }

    /// Ends the leases of the nodes that have not renewed in time, and returns their URLs.
    pub fn remove_expired(&mut self) -> Stored<Vec<String>> {
        self.link.transaction(|link| {
            // This node's own renewal must not wait behind a write that the other left open.
            link.script("SET LOCAL lock_timeout = '200ms'")?;
            let gone = link.all("DELETE FROM nodes WHERE expires_at < now() RETURNING url", &[])?;
            Ok(gone.iter().map(|row| row.get(0)).collect())
        })
    }

    /// Each with its status.
    pub fn nodes(&mut self) -> Stored<Vec<(Node, String)>> {
        let rows = self.link.all(&format!("SELECT {NODE}, census FROM nodes ORDER BY url"), &[])?;
        Ok(rows.iter().map(|row| (read_node(row), row.get(3))).collect())
    }

    pub fn owner(&mut self, dungeon: &str) -> Stored<Option<Node>> {
        let sql = format!("SELECT {NODE} FROM leases JOIN nodes ON node = nodes.id WHERE key = $1");
        Ok(self.link.one(&sql, &[&name_key(dungeon)])?.as_ref().map(read_node))
    }

    /// None if another node has that dungeon. An earlier lease of the same node ends.
    pub fn acquire(&mut self, dungeon: &str, NodeId(id): NodeId) -> Stored<Option<Epoch>> {
        let sql = "INSERT INTO leases VALUES ($1, $2) ON CONFLICT (key) DO UPDATE
                   SET epoch = excluded.epoch WHERE leases.node = $2 RETURNING epoch";
        Ok(self.link.one(sql, &[&name_key(dungeon), &id])?.map(|row| Epoch(row.get(0))))
    }

    pub fn release(&mut self, epochs: &[Epoch]) -> Stored<()> {
        let epochs: Vec<_> = epochs.iter().map(|&Epoch(epoch)| epoch).collect();
        self.link.execute("DELETE FROM leases WHERE epoch = ANY($1)", &[&epochs]).map(drop)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::storage::contract::{create, entry};
    use crate::storage::postgres::scratch;
    use crate::storage::{ArchiveStorage, RunId, Storage, Write};

    const LONG: Duration = Duration::from_secs(3600);

    fn two_nodes() -> (Postgres, NodeId, NodeId) {
        let mut database = Postgres::open(&scratch()).unwrap();
        let [a, b] = ["a", "b"].map(|url| database.register(url, LONG).unwrap());
        (database, a, b)
    }

    fn write(database: &mut Postgres, epoch: Epoch, write: Write) -> Stored<()> {
        database.write(&[(RunId(1), &[write])], &[epoch], 0)
    }

    #[test]
    fn a_dungeon_has_one_owner_until_that_lets_go() {
        let (mut database, a, b) = two_nodes();
        let first = database.acquire("Friday", a).unwrap().unwrap();
        assert_eq!(database.acquire("FRIDAY", b).unwrap(), None);
        assert_eq!(database.owner("friday").unwrap().unwrap().url, "a");

        let second = database.acquire("friday", a).unwrap().unwrap();
        database.release(&[first]).unwrap();
        assert_eq!(database.acquire("friday", b).unwrap(), None, "an old epoch frees nothing");
        database.release(&[second]).unwrap();
        assert!(database.acquire("friday", b).unwrap().unwrap().0 > second.0);
    }

    #[test]
    fn a_node_that_has_expired_can_write_until_it_is_removed_and_never_after() {
        let (mut database, a, b) = two_nodes();
        let old = database.acquire("d", a).unwrap().unwrap();
        assert!(database.renew(a, Duration::ZERO, "{}").unwrap());
        write(&mut database, old, create("d")).unwrap();

        assert_eq!(database.remove_expired().unwrap(), ["a"]);
        assert!(!database.renew(a, LONG, "{}").unwrap());
        let new = database.acquire("d", b).unwrap().unwrap();
        for late in [Write::Append(entry(0)), Write::Close { hash: None }] {
            assert!(matches!(write(&mut database, old, late), Err(StorageError::LeaseLost)));
        }
        assert_eq!(database.unfinished_run("d").unwrap().unwrap().tail, []);
        write(&mut database, new, Write::Append(entry(0))).unwrap();
    }

    #[test]
    fn a_lease_cannot_end_in_the_middle_of_a_write() {
        let (mut database, a, _) = two_nodes();
        let mut other = database.another();
        let epoch = database.acquire("d", a).unwrap().unwrap();
        database.renew(a, Duration::ZERO, "{}").unwrap();
        let during = database.link.long_transaction(|link| {
            hold(link, &[epoch])?;
            Ok(other.remove_expired())
        });
        assert!(during.unwrap().unwrap_err().to_string().contains("lock timeout"));
        assert_eq!(other.remove_expired().unwrap(), ["a"]);
    }

    #[test]
    fn a_run_that_is_in_play_does_not_expire() {
        let (mut database, a, _) = two_nodes();
        let epoch = database.acquire("d", a).unwrap().unwrap();
        write(&mut database, epoch, create("d")).unwrap();
        database.expire(1, 1).unwrap();
        assert!(database.unfinished_run("d").unwrap().is_some());
        database.release(&[epoch]).unwrap();
        database.expire(1, 1).unwrap();
        assert!(database.unfinished_run("d").unwrap().is_none());
    }

    #[test]
    fn the_last_node_of_a_sim_keeps_its_segments_as_it_leaves() {
        let (mut database, a, b) = two_nodes();
        let close = Write::Close { hash: Some(blake3::hash(b"end")) };
        database.write(&[(RunId(1), &[create("d"), close])], &[], 0).unwrap();
        database.link.script(&format!("UPDATE segments SET sim_version = {SIM_VERSION}")).unwrap();
        let kept = "SELECT FROM segments WHERE renderer IS NOT NULL";
        for (node, has_peer) in [(a, true), (b, false)] {
            assert_eq!(database.deregister(node).unwrap(), has_peer);
            assert_eq!(database.link.execute(kept, &[]).unwrap(), !has_peer);
        }
        assert!(database.closed_segment().unwrap().is_some());
    }

    #[test]
    fn a_segment_is_handed_to_one_node_to_render() {
        let url = scratch();
        let [mut a, mut b] = [(); 2].map(|()| Postgres::open(&url).unwrap());
        let close = Write::Close { hash: Some(blake3::hash(b"end")) };
        a.write(&[(RunId(1), &[create("d"), close])], &[], 0).unwrap();
        assert!(a.closed_segment().unwrap().is_some());
        a.link
            .script("UPDATE segments SET claimed_until = 'infinity' WHERE renderer != 0")
            .unwrap();
        assert!(b.closed_segment().unwrap().is_none());
        a.link.script("UPDATE segments SET claimed_until = now()").unwrap();
        assert!(b.closed_segment().unwrap().is_some(), "the first may have died");
    }
}
