//! A connection for each worker thread, made again whenever it breaks.

use std::io::{self, ErrorKind};
use std::sync::Arc;
use std::thread::ThreadId;
use std::time::Duration;

use dashmap::DashMap;
use redis::aio::MultiplexedConnection;
use redis::{AsyncConnectionConfig, Client, RedisError, RedisResult};
use tokio::sync::Mutex;

pub struct Link {
    client: Client,
    /// A connection is driven by the thread that made it, so sharing one would wake other threads.
    connections: DashMap<ThreadId, Arc<Mutex<Option<MultiplexedConnection>>>>,
}

impl Link {
    pub fn new(client: Client) -> Self {
        Self { client, connections: DashMap::new() }
    }

    /// Runs `command` within `patience`. If a connection had broken while idle, as after a restart
    /// of Redis, it runs once more on a new one, and is told that it is a retry.
    pub async fn run<T, F>(
        &self,
        patience: Duration,
        command: impl Fn(MultiplexedConnection, bool) -> F,
    ) -> RedisResult<T>
    where
        F: Future<Output = RedisResult<T>>,
    {
        let slot = Arc::clone(&self.connections.entry(std::thread::current().id()).or_default());
        let attempts = async {
            let held = slot.lock().await.clone();
            let is_retry = held.is_some();
            if let Some(connection) = held {
                match command(connection, false).await {
                    Err(error) if is_broken(&error) => *slot.lock().await = None,
                    outcome => return outcome,
                }
            }
            command(self.connect(&slot).await?, is_retry).await
        };
        tokio::time::timeout(patience, attempts).await.unwrap_or_else(|_| {
            // A peer that has vanished never closes its end.
            _ = slot.try_lock().map(|mut held| held.take());
            Err(io::Error::new(ErrorKind::TimedOut, format!("no answer within {patience:?}"))
                .into())
        })
    }

    async fn connect(
        &self,
        slot: &Mutex<Option<MultiplexedConnection>>,
    ) -> RedisResult<MultiplexedConnection> {
        let mut held = slot.lock().await;
        if let Some(connection) = &*held {
            return Ok(connection.clone());
        }
        let config =
            AsyncConnectionConfig::new().set_connection_timeout(None).set_response_timeout(None);
        Ok(held
            .insert(self.client.get_multiplexed_async_connection_with_config(&config).await?)
            .clone())
    }
}

/// After a failover the old primary answers `READONLY`, and its name leads to the new one.
fn is_broken(error: &RedisError) -> bool {
    error.is_io_error() || error.is_unrecoverable_error() || error.code() == Some("READONLY")
}
