//! Runs heavy work on threads of its own, so that no guess waits for it. Its clients take turns.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};
use tokio::sync::{OwnedMutexGuard, Semaphore, oneshot};

use crate::refusal::{Code, Refusal, Result};

/// Jobs that are running or waiting for a thread. Each client has at most one of them.
const MAX_WAITING: usize = 64;
/// One of a client's requests runs, and the others wait for it. The page asks for an analysis at the
/// end of each game, so a whole school's requests may come from one address at once.
const MAX_FOR_A_CLIENT: usize = 512;

/// Stands for an address, or for someone whom the operator names.
pub type Client = u128;

/// While one of a client's requests has this, the others wait.
pub struct QueueTurn {
    _lock: OwnedMutexGuard<()>,
}

pub struct Queue {
    /// Names the queue's threads, and the queue in its refusals.
    name: &'static str,
    /// Started on first use.
    pool: OnceLock<std::result::Result<ThreadPool, ThreadPoolBuildError>>,
    places: Arc<Semaphore>,
    /// Each of a client's requests holds a clone of their lock.
    turns: Mutex<HashMap<Client, Arc<tokio::sync::Mutex<()>>>>,
}

/// Half of the cores.
pub fn thread_count() -> usize {
    std::thread::available_parallelism().map_or(1, |cores| cores.get().div_ceil(2))
}

fn start_pool(name: &'static str) -> std::result::Result<ThreadPool, ThreadPoolBuildError> {
    ThreadPoolBuilder::new()
        .num_threads(thread_count())
        .thread_name(move |_| name.to_owned())
        .start_handler(|_| yield_to_requests())
        // The panic hook has logged it, and the request that waits gets a 500.
        .panic_handler(drop)
        .build()
}

/// Only on Linux is a priority a thread's own.
fn yield_to_requests() {
    #[cfg(target_os = "linux")]
    if let Err(cause) = rustix::process::setpriority_process(Some(rustix::thread::gettid()), 19) {
        tracing::warn!(%cause, "heavy work runs at the same priority as requests");
    }
}

impl Queue {
    pub fn new(name: &'static str) -> Self {
        let places = Arc::new(Semaphore::new(MAX_WAITING));
        Self { name, pool: OnceLock::new(), places, turns: Mutex::default() }
    }

    fn busy(&self, why: &str) -> Refusal {
        Refusal::new(Code::Busy, format!("The {} {why}", self.name)).retry_after(1)
    }

    pub async fn turn_of(&self, client: Client) -> Result<QueueTurn> {
        Ok(QueueTurn { _lock: self.lock_of(client)?.lock_owned().await })
    }

    /// The job keeps its place and its client's turn to its end, even if the request is dropped.
    pub async fn run<T: Send + 'static>(
        &self,
        turn: QueueTurn,
        job: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let place = Arc::clone(&self.places)
            .try_acquire_owned()
            .map_err(|_| self.busy("has too much to do. Try again in a moment."))?;
        let (answer, answered) = oneshot::channel();
        let pool = self.pool.get_or_init(|| start_pool(self.name));
        pool.as_ref().map_err(Refusal::internal)?.spawn(move || {
            let outcome = (!answer.is_closed()).then(job);
            drop((place, turn));
            _ = outcome.map(|outcome| answer.send(outcome));
        });
        answered.await.map_err(|_| Refusal::internal(format_args!("the {} panicked", self.name)))?
    }

    fn lock_of(&self, client: Client) -> Result<Arc<tokio::sync::Mutex<()>>> {
        let mut turns = self.turns.lock().unwrap_or_else(PoisonError::into_inner);
        turns.retain(|_, turn| Arc::strong_count(turn) > 1);
        let turn = turns.entry(client).or_default();
        if Arc::strong_count(turn) > MAX_FOR_A_CLIENT {
            return Err(
                self.busy("is still working on your earlier requests. Wait for their answers.")
            );
        }
        Ok(Arc::clone(turn))
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

    use futures_util::future::{join_all, maybe_done};

    use super::*;

    /// Sends a job for each of `clients` at once, and counts those that are refused.
    fn refused(clients: Vec<Client>) -> usize {
        let (queue, gate) = (Queue::new("solver"), Arc::new(tokio::sync::RwLock::new(())));
        let (closed, running) = (gate.try_write().unwrap(), Arc::new(AtomicUsize::new(0)));
        let run = |client| {
            let (gate, running) = (Arc::clone(&gate), Arc::clone(&running));
            let job = move || {
                let others = if client == 0 { running.fetch_add(1, SeqCst) } else { 0 };
                drop(gate.blocking_read());
                running.fetch_sub(usize::from(client == 0), SeqCst);
                Ok(others)
            };
            let queue = &queue;
            async move { queue.run(queue.turn_of(client).await?, job).await }
        };
        tokio::runtime::Builder::new_current_thread().build().unwrap().block_on(async {
            let mut answers: Vec<_> =
                clients.into_iter().map(|client| Box::pin(maybe_done(run(client)))).collect();
            for answer in &mut answers {
                _ = futures_util::FutureExt::now_or_never(tokio::task::unconstrained(answer));
            }
            drop(closed);
            join_all(&mut answers).await;
            let outcomes: Vec<_> = answers
                .iter_mut()
                .map(|answer| {
                    answer.as_mut().take_output().unwrap().map_err(|refusal| refusal.code)
                })
                .collect();
            assert!(outcomes.iter().all(|outcome| matches!(outcome, Ok(0) | Err(Code::Busy))));
            assert_eq!(queue.run(queue.turn_of(0).await.unwrap(), || Ok(7)).await, Ok(7));
            outcomes.iter().filter(|outcome| outcome.is_err()).count()
        })
    }

    #[test]
    fn a_full_queue_is_busy_and_then_serves_again() {
        assert_eq!(refused((0..70).collect()), 70 - MAX_WAITING);
    }

    #[test]
    fn one_client_cannot_fill_the_queue() {
        assert_eq!(refused([vec![0; 600], vec![1, 2]].concat()), 600 - MAX_FOR_A_CLIENT);
    }

    #[test]
    fn a_school_at_one_address_may_all_ask_at_once() {
        assert_eq!(refused(vec![0; 500]), 0);
    }
}
