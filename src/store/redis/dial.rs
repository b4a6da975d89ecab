//! Opens every connection to a Redis node. The redis crate could, but it has no way to trust a
//! self-signed certificate.

use std::io;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use futures_util::future::select_ok;
use redis::aio::{ConnectionLike, MultiplexedConnection, PubSub};
use redis::cluster_async::Connect;
use redis::{
    AsyncConnectionConfig, Cmd, ConnectionAddr, ConnectionInfo, IntoConnectionInfo, Pipeline,
    RedisFuture, RedisResult, Value,
};
use socket2::{SockRef, TcpKeepalive};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::{TcpStream, lookup_host};
use tokio::task::JoinHandle;

use super::tls::Tls;

/// A node of a cluster that has died must not use up all the time that a request has.
const NODE_CONNECTS_WITHIN: Duration = Duration::from_millis(700);

/// A peer that has vanished never closes its end. These probes find that out within half a minute,
/// keep the connection known to routers on the way, and are no commands that a host could bill.
const KEEPALIVE: TcpKeepalive = TcpKeepalive::new()
    .with_time(Duration::from_secs(15))
    .with_interval(Duration::from_secs(5))
    .with_retries(3);

/// Set for a `rediss://` URL, of which a process has one. It is global since the cluster client
/// gives `Connect` nothing of ours.
pub static TLS: OnceLock<Tls> = OnceLock::new();

trait Stream: AsyncRead + AsyncWrite + Unpin + Send {}
impl<T: AsyncRead + AsyncWrite + Unpin + Send> Stream for T {}

/// Tries all of the host's addresses at once.
async fn open_socket(host: &str, port: u16) -> io::Result<TcpStream> {
    let addresses = lookup_host((host, port)).await?;
    let attempts = Vec::from_iter(addresses.map(|address| Box::pin(TcpStream::connect(address))));
    if attempts.is_empty() {
        return Err(io::Error::other(format!("{host} has no address")));
    }
    let (socket, _) = select_ok(attempts).await?;
    // A command must not wait for the last one to be acknowledged.
    socket.set_nodelay(true)?;
    SockRef::from(&socket).set_tcp_keepalive(&KEEPALIVE)?;
    Ok(socket)
}

/// `greet` has the first exchange with Redis.
async fn open<T, F>(
    node: &ConnectionInfo,
    greet: impl FnOnce(Box<dyn Stream>) -> F,
) -> RedisResult<T>
where
    F: Future<Output = RedisResult<T>>,
{
    let (stream, why_it_may_hang_up): (Box<dyn Stream>, _) = match (node.addr(), TLS.get()) {
        (ConnectionAddr::Tcp(host, port), _) => {
            let advice = "If that port speaks TLS, begin the URL with rediss://";
            (Box::new(open_socket(host, *port).await?), advice)
        }
        (ConnectionAddr::TcpTls { host, port, .. }, Some(tls)) => {
            let stream = tls.secure(host, open_socket(host, *port).await?).await?;
            (Box::new(stream), tls.why_redis_may_hang_up())
        }
        (other, _) => return Err(io::Error::other(format!("cannot connect to {other}")).into()),
    };
    greet(stream).await.map_err(|error| match error.is_io_error() {
        true => io::Error::other(format!("{error}. {why_it_may_hang_up}")).into(),
        false => error,
    })
}

pub async fn open_pubsub(node: &ConnectionInfo) -> RedisResult<PubSub> {
    open(node, |stream| PubSub::new(node.redis_settings(), stream)).await
}

/// For commands. The socket is closed when the last clone is dropped.
#[derive(Clone)]
pub struct NodeConnection {
    commands: MultiplexedConnection,
    _driver: Arc<Driver>,
}

struct Driver(JoinHandle<()>);

impl Drop for Driver {
    fn drop(&mut self) {
        self.0.abort();
    }
}

impl NodeConnection {
    /// It sets no time limit, on connecting or on a reply.
    pub async fn open(node: &ConnectionInfo) -> RedisResult<Self> {
        let untimed = AsyncConnectionConfig::new().set_response_timeout(None);
        let greet =
            |stream| MultiplexedConnection::new_with_config(node.redis_settings(), stream, untimed);
        let (commands, driver) = open(node, greet).await?;
        Ok(Self { commands, _driver: Arc::new(Driver(tokio::spawn(driver))) })
    }
}

impl Connect for NodeConnection {
    fn connect_with_config<'a, T>(node: T, _: AsyncConnectionConfig) -> RedisFuture<'a, Self>
    where
        T: IntoConnectionInfo + Send + 'a,
    {
        Box::pin(async move {
            let node = node.into_connection_info()?;
            let opened = tokio::time::timeout(NODE_CONNECTS_WITHIN, Self::open(&node)).await;
            opened.map_err(io::Error::from)?
        })
    }
}

impl ConnectionLike for NodeConnection {
    fn req_packed_command<'a>(&'a mut self, command: &'a Cmd) -> RedisFuture<'a, Value> {
        self.commands.req_packed_command(command)
    }

    fn req_packed_commands<'a>(
        &'a mut self,
        pipeline: &'a Pipeline,
        offset: usize,
        count: usize,
    ) -> RedisFuture<'a, Vec<Value>> {
        self.commands.req_packed_commands(pipeline, offset, count)
    }

    fn get_db(&self) -> i64 {
        self.commands.get_db()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_socket_sends_at_once_and_notices_a_peer_that_has_vanished() {
        let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
        let socket = open_socket("127.0.0.1", listener.local_addr().unwrap().port()).await.unwrap();
        assert!(socket.nodelay().unwrap() && SockRef::from(&socket).keepalive().unwrap());
    }
}
