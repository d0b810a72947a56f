//! The way to the database. One thread makes all writes, and those that wait together are committed
//! together.

use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use deepwarren_protocol::{ErrorCode, ErrorReply};
use prometheus_client::metrics::counter::Counter;
use tokio::sync::{mpsc, oneshot};

use super::pool::{Call, Pool, QUEUE, call_for, submit};
use super::{Epoch, Postgres, RunId, Storage, StorageError, Stored, Write, now};

/// The least time between two commits. A commit costs as much as a hundred inputs, so a busy server
/// gathers them; a quiet one never waits.
const COMMIT_EVERY: Duration = Duration::from_millis(4);

enum Job {
    Write(Commit),
    Call(Call<dyn Storage>),
    /// Answered once the database is closed.
    Close(oneshot::Sender<()>),
}

struct Commit {
    run: RunId,
    epoch: Option<Epoch>,
    writes: Arc<[Write]>,
    done: oneshot::Sender<Stored<()>>,
}

#[derive(Clone)]
pub(crate) struct Store {
    jobs: mpsc::Sender<Job>,
    /// With other connections to use, no call holds up a write.
    others: Option<Pool<Postgres>>,
    failures: Counter,
}

impl Store {
    pub fn start(
        writer: Box<dyn Storage>,
        others: Option<Pool<Postgres>>,
        failures: Counter,
    ) -> std::io::Result<Self> {
        let (jobs, queue) = mpsc::channel(QUEUE);
        thread::Builder::new().name("storage".to_owned()).spawn(|| work(writer, queue))?;
        Ok(Self { jobs, others, failures })
    }

    /// In a cluster, `epoch` is that of the run's lease.
    pub async fn write(
        &self,
        run: RunId,
        epoch: Option<Epoch>,
        writes: Arc<[Write]>,
    ) -> Stored<()> {
        let (done, outcome) = oneshot::channel();
        submit(&self.jobs, Job::Write(Commit { run, epoch, writes, done }), outcome).await?
    }

    pub async fn call<T: Send + 'static>(
        &self,
        operation: impl FnOnce(&mut dyn Storage) -> Stored<T> + Send + 'static,
    ) -> Stored<T> {
        if let Some(others) = &self.others {
            return others.call(|storage| operation(storage)).await;
        }
        let (call, outcome) = call_for::<dyn Storage, T>(|storage| operation(storage));
        submit(&self.jobs, Job::Call(call), outcome).await?
    }

    /// Like `call`, on behalf of a client.
    pub async fn call_or_refuse<T: Send + 'static>(
        &self,
        operation: impl FnOnce(&mut dyn Storage) -> Stored<T> + Send + 'static,
    ) -> Result<T, ErrorReply> {
        self.or_refuse(self.call(operation).await)
    }

    /// The cause of a failure goes to the log, and not to the client.
    pub fn or_refuse<T>(&self, outcome: Stored<T>) -> Result<T, ErrorReply> {
        outcome.map_err(|cause| {
            self.failures.inc();
            tracing::error!(%cause, "storage failed");
            ErrorReply::new(
                ErrorCode::Unavailable,
                "the server's storage has failed; try again soon",
            )
        })
    }

    /// Finishes the writes that wait, and refuses later ones.
    pub async fn close(&self) {
        let (done, closed) = oneshot::channel();
        // An error means that it is closed already.
        let _ = submit(&self.jobs, Job::Close(done), closed).await;
    }
}

fn work(mut storage: Box<dyn Storage>, mut queue: mpsc::Receiver<Job>) {
    let (mut jobs, mut commits, mut rested_at) = (Vec::new(), Vec::new(), Instant::now());
    while queue.blocking_recv_many(&mut jobs, QUEUE) > 0 {
        if jobs.iter().any(|job| matches!(job, Job::Write(_))) {
            thread::sleep(rested_at.saturating_duration_since(Instant::now()));
            rested_at = Instant::now() + COMMIT_EVERY;
            let room = QUEUE - jobs.len();
            jobs.extend(std::iter::from_fn(|| queue.try_recv().ok()).take(room));
        }
        let (mut calls, mut closing) = (Vec::new(), None);
        for job in jobs.drain(..) {
            match job {
                Job::Write(commit) => commits.push(commit),
                Job::Call(call) => calls.push(call),
                Job::Close(done) => closing = Some(done),
            }
        }
        // First, since views wait for them.
        commit_together(&mut *storage, &mut commits);
        calls.into_iter().for_each(|call| call(&mut *storage));
        if let Some(done) = closing {
            if let Err(cause) = storage.check_files() {
                tracing::error!(%cause, "the database is gone");
            }
            drop(storage);
            return done.send(()).unwrap_or_default();
        }
    }
}

fn commit_together(storage: &mut dyn Storage, commits: &mut Vec<Commit>) {
    if commits.is_empty() {
        return;
    }
    let all: Vec<_> = commits.iter().map(|commit| (commit.run, &*commit.writes)).collect();
    let epochs: Vec<_> = commits.iter().filter_map(|commit| commit.epoch).collect();
    let together = storage.write(&all, &epochs, now());
    for Commit { run, epoch, writes, done } in commits.drain(..) {
        let outcome = match &together {
            Ok(()) | Err(StorageError::Unreachable(_)) => together.clone(),
            // Each is tried alone, so that one bad run cannot pause the others.
            Err(_) => storage.write(&[(run, &writes)], epoch.as_slice(), now()),
        };
        let _ = done.send(outcome);
    }
}
