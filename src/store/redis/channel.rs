//! Hears what replicas announce, on a connection of its own.

use std::time::Duration;

use futures_util::StreamExt;
use redis::{RedisResult, Value};
use tokio::time::timeout;

use super::keys;
use super::link::PATIENCE;
use crate::store::contract::Listener;
use crate::store::error::{Stored, Unavailable};

/// A peer that has vanished never closes its end, so a silent one is asked whether it is there.
const PING_AFTER: Duration = Duration::from_secs(5);

pub async fn listen(node: &redis::Client, listener: Listener<'_>) -> Stored<()> {
    let (mut commands, mut messages) = promptly(node.get_async_pubsub()).await?.split();
    promptly(commands.subscribe(keys::CHANNEL)).await?;
    listener(None);
    loop {
        match timeout(PING_AFTER, messages.next()).await {
            Ok(Some(message)) => listener(message.get_payload_bytes().try_into().ok()),
            Ok(None) => return Err(Unavailable("Redis: it closed the connection".into())),
            Err(_) => _ = promptly(commands.ping::<Value>()).await?,
        }
    }
}

async fn promptly<T>(step: impl Future<Output = RedisResult<T>>) -> Stored<T> {
    let late = |_| Unavailable(format!("Redis: no answer within {PATIENCE:?}"));
    Ok(timeout(PATIENCE, step).await.map_err(late)??)
}
