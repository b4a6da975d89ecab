//! Hears what replicas announce, on a connection of its own.

use std::time::Duration;

use futures_util::StreamExt;
use redis::{ConnectionInfo, RedisResult, Value};
use tokio::time::timeout;

use super::link::PATIENCE;
use super::{dial, keys};
use crate::store::contract::Listener;
use crate::store::error::{Stored, Unavailable};

/// TCP keepalive finds a peer that has vanished. This finds one that hangs, as a proxy may. Hosts bill
/// each command, and these come to 11,000 a month.
const PING_AFTER: Duration = Duration::from_secs(4 * 60);

pub async fn listen(node: &ConnectionInfo, listener: Listener<'_>) -> Stored<()> {
    let (mut commands, mut messages) = promptly(dial::open_pubsub(node)).await?.split();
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
