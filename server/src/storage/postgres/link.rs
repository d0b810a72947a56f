//! One blocking connection to PostgreSQL. Every statement has a deadline, and a connection that
//! breaks is made afresh for the next.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use tokio::runtime::{Builder, Runtime};
use tokio::task::yield_now;
use tokio_postgres::error::{Severity, SqlState};
use tokio_postgres::types::ToSql;
use tokio_postgres::{Client, Row};

use super::DatabaseUrl;
use crate::storage::{StorageError, Stored};

/// A database that takes longer over a statement counts as unreachable.
const STATEMENT_TIME: Duration = Duration::from_secs(3);
/// For migrating, copying and expiring.
const LONG_STATEMENT_TIME: Duration = Duration::from_secs(600);
const LOGIN_TIME: Duration = Duration::from_secs(5);
/// After the database was unreachable, statements fail at once for this long, so that no queue builds up.
const RECONNECT_AFTER: Duration = Duration::from_millis(250);
/// A node that freezes in a transaction must not keep its locks from the one that takes over. A
/// statement that has been given up must not go on waiting for a lock, and so keep a connection. And a
/// view may be shown as soon as its write returns, whatever the database's own default.
const SESSION: &str = "
    SET idle_in_transaction_session_timeout = '3s';
    SET statement_timeout = '4s';
    SET default_transaction_isolation = 'read committed';
    SELECT set_config('synchronous_commit', 'on', false)
    WHERE current_setting('synchronous_commit') = 'off'";

pub(super) type Values<'a> = &'a [&'a (dyn ToSql + Sync)];

pub(super) struct Link {
    url: DatabaseUrl,
    /// None only while it is dropped.
    runtime: Option<Runtime>,
    session: Option<Session>,
    last_failure: Option<(Instant, StorageError)>,
    in_transaction: bool,
    statement_time: Duration,
}

pub(super) struct Session {
    pub client: Client,
    prepared: HashMap<String, tokio_postgres::Statement>,
    socket: tokio::task::AbortHandle,
}

impl Link {
    /// It connects when first used.
    pub fn new(url: DatabaseUrl) -> std::io::Result<Self> {
        Ok(Self {
            url,
            runtime: Some(Builder::new_current_thread().enable_all().build()?),
            session: None,
            last_failure: None,
            in_transaction: false,
            statement_time: STATEMENT_TIME,
        })
    }

    /// Returns whether any row changed.
    pub fn execute(&mut self, sql: &str, values: Values) -> Stored<bool> {
        self.run(async |session| {
            let statement = session.prepare(sql).await?;
            Ok(session.client.execute(&statement, values).await? > 0)
        })
    }

    pub fn all(&mut self, sql: &str, values: Values) -> Stored<Vec<Row>> {
        self.run(async |session| {
            let statement = session.prepare(sql).await?;
            session.client.query(&statement, values).await
        })
    }

    pub fn one(&mut self, sql: &str, values: Values) -> Stored<Option<Row>> {
        Ok(self.all(sql, values)?.into_iter().next())
    }

    /// Any number of statements, with no values.
    pub fn script(&mut self, sql: &str) -> Stored<()> {
        self.run(async |session| session.client.batch_execute(sql).await)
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
        work: impl AsyncFnOnce(&mut Session) -> Result<T, tokio_postgres::Error>,
    ) -> Stored<T> {
        // The rest of a transaction must never run outside it, on a new connection.
        if !self.in_transaction {
            self.connect()?;
        }
        let broke = || StorageError::Unreachable("the connection broke".to_owned());
        let session = self.session.as_mut().ok_or_else(broke)?;
        let runtime = self.runtime.as_ref().expect("it is not being dropped");
        let outcome = runtime.block_on(within(self.statement_time, work(session)));
        if let Err(failure @ StorageError::Unreachable(_)) = &outcome {
            (self.session, self.last_failure) = (None, Some((Instant::now(), failure.clone())));
            // Closes the socket now, and so frees its locks.
            runtime.block_on(yield_now());
        }
        outcome
    }

    fn connect(&mut self) -> Stored<()> {
        let runtime = self.runtime.as_ref().expect("it is not being dropped");
        // Nothing reads the socket between statements, and the database may have closed it since.
        runtime.block_on(async {
            yield_now().await;
            yield_now().await;
        });
        if self.session.as_ref().is_some_and(|session| !session.client.is_closed()) {
            return Ok(());
        }
        self.session = None;
        if let Some((at, failure)) = &self.last_failure
            && at.elapsed() < RECONNECT_AFTER
        {
            return Err(failure.clone());
        }
        let session = runtime.block_on(within(LOGIN_TIME, Session::open(&self.url)));
        self.last_failure = session.as_ref().err().map(|it| (Instant::now(), it.clone()));
        self.session = Some(session?);
        Ok(())
    }
}

impl Drop for Link {
    /// A plain drop of the runtime would panic in an async task.
    fn drop(&mut self) {
        self.runtime.take().into_iter().for_each(Runtime::shutdown_background);
    }
}

impl Session {
    async fn open(url: &DatabaseUrl) -> Result<Self, tokio_postgres::Error> {
        let (client, socket) = url.config.connect(url.tls.clone()).await?;
        let socket = tokio::spawn(socket).abort_handle();
        let session = Self { client, prepared: HashMap::new(), socket };
        session.client.batch_execute(SESSION).await?;
        Ok(session)
    }

    async fn prepare(
        &mut self,
        sql: &str,
    ) -> Result<tokio_postgres::Statement, tokio_postgres::Error> {
        if !self.prepared.contains_key(sql) {
            self.prepared.insert(sql.to_owned(), self.client.prepare(sql).await?);
        }
        Ok(self.prepared[sql].clone())
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.socket.abort();
    }
}

async fn within<T>(
    time: Duration,
    work: impl Future<Output = Result<T, tokio_postgres::Error>>,
) -> Stored<T> {
    let late = || StorageError::Unreachable(format!("no answer came in {} s", time.as_secs()));
    tokio::time::timeout(time, work).await.map_err(|_| late())?.map_err(explain)
}

fn explain(error: tokio_postgres::Error) -> StorageError {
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
        let [mut holder, mut waiter] = [(); 2].map(|()| Link::new(url.clone()).unwrap());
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
