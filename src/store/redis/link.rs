//! A connection for each worker thread, made again whenever it breaks.

use std::io::{self, ErrorKind};
use std::sync::Arc;
use std::thread::ThreadId;
use std::time::Duration;

use dashmap::DashMap;
use redis::{Cmd, FromRedisValue, RedisError, RedisResult};
use tokio::sync::Mutex;

use super::address::{Client, Connection};
use crate::store::error::{Damaged, StoreError, Unavailable};

/// An outage must be a 503 within two seconds.
pub const PATIENCE: Duration = Duration::from_millis(1500);

pub struct Link {
    pub client: Client,
    /// A connection is driven by the thread that made it, so sharing one would wake other threads.
    connections: DashMap<ThreadId, Arc<Mutex<Option<Connection>>>>,
}

impl Link {
    pub fn new(client: Client) -> Self {
        Self { client, connections: DashMap::new() }
    }

    pub async fn query<T: FromRedisValue>(&self, command: &Cmd) -> RedisResult<T> {
        self.query_within(PATIENCE, command).await
    }

    /// If the connection had broken while idle, as after a restart of Redis, the command is sent
    /// once more on a new one. The cluster client resends too, so every command is safe to repeat.
    pub async fn query_within<T: FromRedisValue>(
        &self,
        patience: Duration,
        command: &Cmd,
    ) -> RedisResult<T> {
        let slot = Arc::clone(&self.connections.entry(std::thread::current().id()).or_default());
        let attempts = async {
            let open = slot.lock().await.clone();
            if let Some(connection) = open {
                match connection.send(command).await {
                    Err(error) if is_broken(&error) => *slot.lock().await = None,
                    outcome => return outcome,
                }
            }
            self.connect(&slot).await?.send(command).await
        };
        let reply = tokio::time::timeout(patience, attempts).await.unwrap_or_else(|_| {
            // A peer that has vanished never closes its end.
            _ = slot.try_lock().map(|mut open| open.take());
            Err(io::Error::new(ErrorKind::TimedOut, format!("no answer within {patience:?}"))
                .into())
        });
        Ok(redis::from_redis_value(reply?)?)
    }

    async fn connect(&self, slot: &Mutex<Option<Connection>>) -> RedisResult<Connection> {
        let mut open = slot.lock().await;
        match &*open {
            Some(connection) => Ok(connection.clone()),
            None => Ok(open.insert(self.client.connect().await?).clone()),
        }
    }
}

/// For an error inside a script, Redis 6 gives the code `ERR`, and has the true code in the error's
/// text.
pub fn has_code(error: &RedisError, code: &str) -> bool {
    error.code() == Some(code)
        || error.detail().is_some_and(|text| text.contains(&format!("-{code} ")))
}

/// After a failover the old primary answers `READONLY`, and connecting again to its name reaches the
/// new one.
fn is_broken(error: &RedisError) -> bool {
    error.is_io_error() || error.is_unrecoverable_error() || has_code(error, "READONLY")
}

impl From<RedisError> for StoreError {
    fn from(error: RedisError) -> Self {
        let advice = if has_code(&error, "MOVED") {
            "; for a cluster, begin the URL with redis+cluster://"
        } else {
            ""
        };
        let cause = format!("Redis: {error}{advice}");
        if has_code(&error, "WRONGTYPE") { Damaged(cause) } else { Unavailable(cause) }
    }
}
