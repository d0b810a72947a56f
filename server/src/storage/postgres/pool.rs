//! Connections to the database, each made when it is first needed and afresh once it has broken.

use std::sync::{Arc, LazyLock, Mutex};
use std::time::{Duration, Instant};

use deadpool_postgres::{Client, Hook, HookError, Manager, PoolError, TimeoutType};
use tokio::runtime::{Builder, Runtime};
use tokio_util::task::AbortOnDropHandle;

use super::link::{explain, late};
use super::{DatabaseUrl, Link, Postgres};
use crate::primitives::lock;
use crate::storage::{StorageError, Stored};

/// For a free connection, and again for a new one.
const LOGIN_TIME: Duration = Duration::from_secs(5);
/// After the database was unreachable, calls fail at once for this long, so that no queue builds up.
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

/// One thread drives every connection, so that a busy game cannot cost a node its leases.
pub(super) static SOCKETS: LazyLock<Runtime> = LazyLock::new(|| {
    let mut builder = Builder::new_multi_thread();
    builder.worker_threads(1).thread_name("database").enable_all();
    builder.build().expect("a thread can be started")
});

#[derive(Clone)]
pub(crate) struct Pool {
    clients: deadpool_postgres::Pool,
    url: Arc<DatabaseUrl>,
    last_failure: Arc<Mutex<Option<(Instant, StorageError)>>>,
    /// What it claims segments as. It is the same for all connections of one process.
    pub(super) renderer: i64,
}

impl Pool {
    pub fn new(url: &DatabaseUrl, size: usize) -> Self {
        let set_up = Hook::async_fn(|client, _| {
            Box::pin(async {
                let outcome = tokio::time::timeout(LOGIN_TIME, client.batch_execute(SESSION)).await;
                outcome.map_err(|_| HookError::message("late"))?.map_err(HookError::Backend)
            })
        });
        let clients =
            deadpool_postgres::Pool::builder(Manager::new(url.config.clone(), url.tls.clone()))
                .max_size(size)
                .runtime(deadpool_postgres::Runtime::Tokio1)
                .wait_timeout(Some(LOGIN_TIME))
                .create_timeout(Some(LOGIN_TIME))
                .post_create(set_up);
        Self {
            clients: clients.build().expect("it has a runtime for its timeouts"),
            url: Arc::new(url.clone()),
            last_failure: Arc::default(),
            renderer: rand::random(),
        }
    }

    /// More connections of this process, which wait for none of these.
    pub fn another(&self, size: usize) -> Self {
        Self { renderer: self.renderer, ..Self::new(&self.url, size) }
    }

    pub async fn call<T: Send + 'static>(
        &self,
        operation: impl FnOnce(&mut Postgres) -> Stored<T> + Send + 'static,
    ) -> Stored<T> {
        let mut database = Postgres { link: Link::new(self.clone(), Some(self.client().await?)) };
        SOCKETS
            .spawn_blocking(move || operation(&mut database))
            .await
            .map_err(StorageError::failed)?
    }

    pub(super) async fn client(&self) -> Stored<Client> {
        let recent = lock(&self.last_failure).clone().filter(|it| it.0.elapsed() < RECONNECT_AFTER);
        recent.map_or(Ok(()), |(_, failure)| Err(failure))?;
        let clients = self.clients.clone();
        let login = AbortOnDropHandle::new(SOCKETS.spawn(async move { clients.get().await }));
        let failure = match login.await.map_err(StorageError::failed)? {
            Ok(client) => return Ok(client),
            Err(PoolError::Timeout(TimeoutType::Wait)) => {
                return Err(StorageError::failed("all its connections are busy"));
            }
            Err(
                PoolError::Backend(cause) | PoolError::PostCreateHook(HookError::Backend(cause)),
            ) => explain(cause),
            Err(_) => late(LOGIN_TIME),
        };
        self.note_failure(&failure);
        Err(failure)
    }

    pub(super) fn note_failure(&self, failure: &StorageError) {
        *lock(&self.last_failure) = Some((Instant::now(), failure.clone()));
    }
}
