//! The one thread that uses the database. Writes that wait together are committed together.

use std::sync::Arc;
use std::thread;

use tokio::sync::{mpsc, oneshot};

use super::{RunId, Storage, StorageError, Stored, Write, now};

/// How many jobs may wait, and so the most that one commit holds.
const QUEUE: usize = 4096;

type Call = Box<dyn FnOnce(&mut dyn Storage) + Send>;

enum Job {
    Write(Commit),
    Call(Call),
    /// Answered once the database is closed.
    Close(oneshot::Sender<()>),
}

struct Commit {
    run: RunId,
    writes: Arc<[Write]>,
    done: oneshot::Sender<Stored<()>>,
}

#[derive(Clone)]
pub(crate) struct Store(mpsc::Sender<Job>);

impl Store {
    pub fn start(storage: Box<dyn Storage>) -> std::io::Result<Self> {
        let (jobs, queue) = mpsc::channel(QUEUE);
        thread::Builder::new().name("storage".to_owned()).spawn(|| work(storage, queue))?;
        Ok(Self(jobs))
    }

    pub async fn write(&self, run: RunId, writes: Arc<[Write]>) -> Stored<()> {
        let (done, outcome) = oneshot::channel();
        self.ask(Job::Write(Commit { run, writes, done }), outcome).await?
    }

    pub async fn call<T: Send + 'static>(
        &self,
        operation: impl FnOnce(&mut dyn Storage) -> Stored<T> + Send + 'static,
    ) -> Stored<T> {
        let (done, outcome) = oneshot::channel();
        let call: Call = Box::new(|storage| drop(done.send(operation(storage))));
        self.ask(Job::Call(call), outcome).await?
    }

    /// Finishes the jobs that wait, and refuses later ones.
    pub async fn close(&self) {
        let (done, closed) = oneshot::channel();
        // An error means that it is closed already.
        let _ = self.ask(Job::Close(done), closed).await;
    }

    async fn ask<T>(&self, job: Job, answer: oneshot::Receiver<T>) -> Stored<T> {
        let closed = || StorageError("the database is closed".to_owned());
        self.0.send(job).await.map_err(|_| closed())?;
        answer.await.map_err(|_| closed())
    }
}

fn work(mut storage: Box<dyn Storage>, mut queue: mpsc::Receiver<Job>) {
    let (mut jobs, mut commits) = (Vec::new(), Vec::new());
    while queue.blocking_recv_many(&mut jobs, QUEUE) > 0 {
        let mut closing = None;
        for job in jobs.drain(..) {
            match job {
                Job::Write(commit) => commits.push(commit),
                Job::Call(call) => call(&mut *storage),
                Job::Close(done) => closing = Some(done),
            }
        }
        commit_together(&mut *storage, &mut commits);
        if let Some(done) = closing {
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
    let together = storage.write(&all, now());
    for Commit { run, writes, done } in commits.drain(..) {
        // Each is tried alone after a failure, so that one bad run cannot pause the others.
        let _ = done.send(together.clone().or_else(|_| storage.write(&[(run, &writes)], now())));
    }
}
