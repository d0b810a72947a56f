//! One blocking connection to PostgreSQL. Every statement has a deadline, and a connection that
//! breaks is made afresh for the next.

use std::time::Duration;

use deadpool_postgres::Client;
use tokio_postgres::Row;
use tokio_postgres::error::{Severity, SqlState};
use tokio_postgres::types::ToSql;

use super::pool::{Pool, SOCKETS};
use crate::storage::{StorageError, Stored};

/// A database that takes longer over a statement counts as unreachable.
const STATEMENT_TIME: Duration = Duration::from_secs(3);
/// For migrating, copying and expiring.
const LONG_STATEMENT_TIME: Duration = Duration::from_secs(600);

pub(super) type Values<'a> = &'a [&'a (dyn ToSql + Sync)];

pub(super) struct Link {
    pub pool: Pool,
    client: Option<Client>,
    in_transaction: bool,
    statement_time: Duration,
}

impl Link {
    /// With no `client`, it connects when first used.
    pub fn new(pool: Pool, client: Option<Client>) -> Self {
        Self { pool, client, in_transaction: false, statement_time: STATEMENT_TIME }
    }

    /// Returns whether any row changed.
    pub fn execute(&mut self, sql: &str, values: Values) -> Stored<bool> {
        self.run(async |client| {
            Ok(client.execute(&client.prepare_cached(sql).await?, values).await? > 0)
        })
    }

    pub fn all(&mut self, sql: &str, values: Values) -> Stored<Vec<Row>> {
        self.run(async |client| client.query(&client.prepare_cached(sql).await?, values).await)
    }

    pub fn one(&mut self, sql: &str, values: Values) -> Stored<Option<Row>> {
        Ok(self.all(sql, values)?.into_iter().next())
    }

    /// Any number of statements, with no values.
    pub fn script(&mut self, sql: &str) -> Stored<()> {
        self.run(async |client| client.batch_execute(sql).await)
    }

    pub fn transaction<T>(&mut self, work: impl FnOnce(&mut Self) -> Stored<T>) -> Stored<T> {
        self.script("BEGIN")?;
        self.in_transaction = true;
        let outcome = work(self);
        let ended = self.script(if outcome.is_ok() { "COMMIT" } else { "ROLLBACK" });
        self.in_transaction = false;
        outcome.and_then(|value| ended.map(|()| value))
    }

    pub fn long_transaction<T>(&mut self, work: impl FnOnce(&mut Self) -> Stored<T>) -> Stored<T> {
        self.patiently(|link| {
            link.transaction(|link| {
                link.script(
                    "SET LOCAL idle_in_transaction_session_timeout = '60s';
                     SET LOCAL statement_timeout = '601s'",
                )?;
                work(link)
            })
        })
    }

    pub fn patiently<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.statement_time = LONG_STATEMENT_TIME;
        let outcome = work(self);
        self.statement_time = STATEMENT_TIME;
        outcome
    }

    pub fn run<T>(
        &mut self,
        work: impl AsyncFnOnce(&Client) -> Result<T, tokio_postgres::Error>,
    ) -> Stored<T> {
        // The rest of a transaction must never run outside it, on a new connection.
        if !self.in_transaction && self.client.as_ref().is_none_or(|it| it.is_closed()) {
            self.hang_up();
            self.client = Some(SOCKETS.block_on(self.pool.client())?);
        }
        let broke = || StorageError::Unreachable("the connection broke".to_owned());
        let (client, time) = (self.client.as_ref().ok_or_else(broke)?, self.statement_time);
        let outcome = SOCKETS.block_on(async { tokio::time::timeout(time, work(client)).await });
        let outcome = outcome.map_or_else(|_| Err(late(time)), |it| it.map_err(explain));
        if let Err(failure @ StorageError::Unreachable(_)) = &outcome {
            self.pool.note_failure(failure);
            self.hang_up();
        }
        outcome
    }

    /// Closes the socket, and so frees its locks.
    fn hang_up(&mut self) {
        drop(self.client.take().map(Client::take));
    }
}

impl Drop for Link {
    /// After a panic, the pool must not hand an open transaction on.
    fn drop(&mut self) {
        if self.in_transaction {
            self.hang_up();
        }
    }
}

pub(super) fn late(time: Duration) -> StorageError {
    StorageError::Unreachable(format!("no answer came in {} s", time.as_secs()))
}

pub(super) fn explain(error: tokio_postgres::Error) -> StorageError {
    let Some(refusal) = error.as_db_error() else {
        return StorageError::Unreachable(format!("{:#}", anyhow::Error::from(error)));
    };
    // Its detail is left out, since that quotes rows.
    let cause = refusal.message().to_owned();
    // A primary that has been demoted is no use, and the URL may name the new one.
    let is_demoted = *refusal.code() == SqlState::READ_ONLY_SQL_TRANSACTION;
    if is_demoted || refusal.parsed_severity() != Some(Severity::Error) {
        StorageError::Unreachable(cause)
    } else {
        StorageError::Failed(cause)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::storage::postgres::scratch;

    #[test]
    fn a_statement_that_is_given_up_does_not_go_on_waiting_for_its_lock() {
        let url = scratch();
        let [mut holder, mut waiter] = [(); 2].map(|()| Link::new(Pool::new(&url, 1), None));
        holder.script("SELECT pg_advisory_lock(7)").unwrap();
        let outcome = waiter.script("SELECT pg_advisory_lock(7)");
        assert!(matches!(outcome, Err(StorageError::Unreachable(_))));
        let waiting = "SELECT FROM pg_locks WHERE objid = 7 AND NOT granted";
        let has_gone = |_| {
            std::thread::sleep(Duration::from_millis(100));
            !holder.execute(waiting, &[]).unwrap()
        };
        assert!((0..600).any(has_gone));
    }
}
