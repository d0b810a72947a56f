//! Threads that each hold one connection to the database, and take calls from one queue.

use std::sync::{Arc, Mutex};
use std::thread;

use tokio::sync::{mpsc, oneshot};

use super::{StorageError, Stored};
use crate::primitives::lock;

/// How many jobs may wait before their senders do, and so the most that one commit holds.
pub(super) const QUEUE: usize = 4096;

pub(super) type Call<S> = Box<dyn FnOnce(&mut S) + Send>;

/// Its threads end when the last copy is dropped.
pub(crate) struct Pool<S>(mpsc::Sender<Call<S>>);

impl<S> Clone for Pool<S> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<S: Send + 'static> Pool<S> {
    pub fn start(connections: Vec<S>) -> std::io::Result<Self> {
        let (calls, queue) = mpsc::channel::<Call<S>>(QUEUE);
        let queue = Arc::new(Mutex::new(queue));
        for mut connection in connections {
            let queue = Arc::clone(&queue);
            let next = move || lock(&queue).blocking_recv();
            thread::Builder::new().name("database".to_owned()).spawn(move || {
                std::iter::from_fn(next).for_each(|call| call(&mut connection));
            })?;
        }
        Ok(Self(calls))
    }

    pub async fn call<T: Send + 'static>(
        &self,
        operation: impl FnOnce(&mut S) -> Stored<T> + Send + 'static,
    ) -> Stored<T> {
        let (call, outcome) = call_for(operation);
        submit(&self.0, call, outcome).await?
    }
}

pub(super) fn call_for<S: ?Sized, T: Send + 'static>(
    operation: impl FnOnce(&mut S) -> Stored<T> + Send + 'static,
) -> (Call<S>, oneshot::Receiver<Stored<T>>) {
    let (done, outcome) = oneshot::channel();
    let call = move |storage: &mut S| {
        // Its caller may have left during a long wait.
        if !done.is_closed() {
            let _ = done.send(operation(storage));
        }
    };
    (Box::new(call), outcome)
}

pub(super) async fn submit<J, T>(
    queue: &mpsc::Sender<J>,
    job: J,
    answer: oneshot::Receiver<T>,
) -> Stored<T> {
    let closed = || StorageError::failed("the database is closed");
    queue.send(job).await.map_err(|_| closed())?;
    answer.await.map_err(|_| closed())
}
