//! The way to the database. One thread makes all writes, and those that wait together are committed
//! together.

use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use deepwarren_protocol::{ErrorCode, ErrorReply};
use prometheus_client::metrics::counter::Counter;
use tokio::runtime::Handle;
use tokio::sync::{Semaphore, mpsc, oneshot};

use super::{Epoch, Pool, RunId, Storage, StorageError, Stored, Write, now};

/// The least time between two commits. A commit costs as much as a hundred inputs, so a busy server
/// gathers them; a quiet one never waits.
const COMMIT_EVERY: Duration = Duration::from_millis(8);
/// The most jobs in one commit, and the most calls that wait before their callers do.
const BATCH: usize = 4096;
/// The receipts that one task hands out.
const RECEIPTS: usize = 64;

type Call = Box<dyn FnOnce(&mut dyn Storage) + Send>;

enum Job {
    Write(Commit),
    Call(Call),
    /// Answered once the database is closed.
    Close(oneshot::Sender<()>),
}

struct Commit {
    run: RunId,
    epoch: Option<Epoch>,
    writes: Vec<Write>,
    /// None once it has been answered.
    receipt: Option<Arc<dyn Receipt>>,
}

impl Commit {
    fn answer(&mut self, outcome: Stored<()>) {
        if let Some(receipt) = self.receipt.take() {
            receipt.receive(std::mem::take(&mut self.writes), outcome);
        }
    }
}

impl Drop for Commit {
    /// If the thread panics, its dungeons pause and say so.
    fn drop(&mut self) {
        if self.receipt.is_some() {
            self.answer(Err(closed()));
        }
    }
}

/// Is told how a commit went, and gets its writes back.
pub(crate) trait Receipt: Send + Sync {
    fn receive(self: Arc<Self>, writes: Vec<Write>, outcome: Stored<()>);
}

#[derive(Clone)]
pub(crate) struct Store {
    /// It holds at most one commit for each dungeon, and a call for each of `calls`.
    jobs: mpsc::UnboundedSender<Job>,
    calls: Arc<Semaphore>,
    /// With other connections to use, no call holds up a write.
    others: Option<Pool>,
    failures: Counter,
}

fn closed() -> StorageError {
    StorageError::failed("the database is closed")
}

impl Store {
    pub fn start(
        writer: Box<dyn Storage>,
        others: Option<Pool>,
        failures: Counter,
    ) -> std::io::Result<Self> {
        let ((jobs, queue), runtime) = (mpsc::unbounded_channel(), Handle::current());
        thread::Builder::new().name("storage".to_owned()).spawn(|| work(writer, queue, runtime))?;
        Ok(Self { jobs, calls: Semaphore::new(BATCH).into(), others, failures })
    }

    /// Hand over no more writes of that run until these have their receipt. In a cluster, `epoch` is
    /// that of its lease.
    pub fn submit(
        &self,
        run: RunId,
        epoch: Option<Epoch>,
        writes: Vec<Write>,
        receipt: Arc<dyn Receipt>,
    ) -> Result<(), (Vec<Write>, StorageError)> {
        match self.jobs.send(Job::Write(Commit { run, epoch, writes, receipt: Some(receipt) })) {
            Err(mpsc::error::SendError(Job::Write(mut commit))) => {
                commit.receipt = None;
                Err((std::mem::take(&mut commit.writes), closed()))
            }
            _ => Ok(()),
        }
    }

    pub async fn call<T: Send + 'static>(
        &self,
        operation: impl FnOnce(&mut dyn Storage) -> Stored<T> + Send + 'static,
    ) -> Stored<T> {
        if let Some(others) = &self.others {
            return others.call(|storage| operation(storage)).await;
        }
        let (place, (done, outcome)) =
            (Arc::clone(&self.calls).acquire_owned().await, oneshot::channel());
        let call = move |storage: &mut dyn Storage| {
            drop(place);
            // Its caller may have left during a long wait.
            if !done.is_closed() {
                let _ = done.send(operation(storage));
            }
        };
        self.jobs.send(Job::Call(Box::new(call))).map_err(|_| closed())?;
        outcome.await.map_err(|_| closed())?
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
        let _ = self.jobs.send(Job::Close(done));
        let _ = closed.await;
    }
}

fn work(mut storage: Box<dyn Storage>, mut queue: mpsc::UnboundedReceiver<Job>, runtime: Handle) {
    let (mut jobs, mut rested_at, mut closing) = (Vec::new(), Instant::now(), Vec::new());
    while queue.blocking_recv_many(&mut jobs, BATCH) > 0 {
        if jobs.iter().any(|job| matches!(job, Job::Write(_))) {
            thread::sleep(rested_at.saturating_duration_since(Instant::now()));
            rested_at = Instant::now() + COMMIT_EVERY;
            let room = BATCH - jobs.len();
            jobs.extend(std::iter::from_fn(|| queue.try_recv().ok()).take(room));
        }
        let (mut commits, mut calls) = (Vec::with_capacity(jobs.len()), Vec::new());
        for job in jobs.drain(..) {
            match job {
                Job::Write(commit) => commits.push(commit),
                Job::Call(call) => calls.push(call),
                Job::Close(done) => {
                    queue.close();
                    closing.push(done);
                }
            }
        }
        let is_busy = commits.len() > 1;
        // First, since views wait for them.
        commit_together(&mut *storage, commits, &runtime);
        calls.into_iter().for_each(|call| call(&mut *storage));
        if is_busy {
            // Or the first job to come would wake it only to wait.
            thread::sleep(rested_at.saturating_duration_since(Instant::now()));
        }
    }
    if let Err(cause) = storage.check_files() {
        tracing::error!(%cause, "the database is gone");
    }
    drop(storage);
    closing.into_iter().for_each(|done| done.send(()).unwrap_or_default());
}

fn commit_together(storage: &mut dyn Storage, commits: Vec<Commit>, runtime: &Handle) {
    if commits.is_empty() {
        return;
    }
    let all: Vec<_> = commits.iter().map(|commit| (commit.run, &*commit.writes)).collect();
    let epochs: Vec<_> = commits.iter().filter_map(|commit| commit.epoch).collect();
    let together = storage.write(&all, &epochs, now());
    let outcome = |Commit { run, epoch, writes, .. }: &Commit| match &together {
        Ok(()) | Err(StorageError::Unreachable(_)) => together.clone(),
        // Each is tried alone, so that one bad run cannot pause the others.
        Err(_) => storage.write(&[(*run, writes)], epoch.as_slice(), now()),
    };
    let outcomes: Vec<_> = commits.iter().map(outcome).collect();
    let mut receipts = commits.into_iter().zip(outcomes);
    while receipts.len() > 0 {
        let some: Vec<_> = receipts.by_ref().take(RECEIPTS).collect();
        // They write to sockets, which would keep this thread from the next commit.
        runtime.spawn(async move {
            some.into_iter().for_each(|(mut commit, outcome)| commit.answer(outcome));
        });
    }
}
