//! From a URL to a client of one Redis or of a cluster. No error repeats the URL, which may hold a
//! password.

use redis::aio::ConnectionLike;
use redis::cluster::ClusterClient;
use redis::cluster_async::ClusterConnection;
use redis::{Cmd, ConnectionAddr, ConnectionInfo, IntoConnectionInfo, RedisResult, Value};

use super::dial::{NodeConnection, TLS};
use super::tls::{ClientCertificate, Tls};
use crate::store::error::{Stored, Unavailable};

pub enum Client {
    Single(Box<ConnectionInfo>),
    /// With each node that its URL names.
    Cluster(Box<ClusterClient>, Vec<ConnectionInfo>),
}

#[derive(Clone)]
pub enum Connection {
    Single(NodeConnection),
    Cluster(ClusterConnection<NodeConnection>),
}

impl Client {
    pub fn new(url: &str, certificate: Option<ClientCertificate>) -> Stored<Self> {
        let (scheme, rest) = url.split_once("://").unwrap_or_default();
        let (login, hosts) = rest.split_at(rest.rfind('@').map_or(0, |at| at + 1));
        // Each of these would end the host's part of a URL, and make a host of the user's name.
        if login.contains(['/', '#', '?']) {
            return Err(Unavailable(
                "its password must be percent-encoded: write / as %2F, # as %23, ? as %3F and @ as %40".into(),
            ));
        }
        let single_scheme = scheme.strip_suffix("+cluster");
        if matches!(single_scheme.unwrap_or(scheme), "rediss" | "valkeys") {
            _ = TLS.set(Tls::new(certificate)?);
        } else if certificate.is_some() {
            return Err(Unavailable(
                "a client certificate needs TLS, and so a rediss:// URL".into(),
            ));
        }
        let Some(scheme) = single_scheme else {
            return Ok(Self::Single(Box::new(url.into_connection_info()?)));
        };
        let node = |host: &str| format!("{scheme}://{login}{}", host.trim()).into_connection_info();
        let nodes: Vec<_> = hosts.split(',').map(node).collect::<RedisResult<_>>()?;
        // The client's own waits begin at over a second.
        let builder = ClusterClient::builder(nodes.clone()).min_retry_wait(10).max_retry_wait(200);
        Ok(Self::Cluster(Box::new(builder.overall_response_timeout(None).build()?), nodes))
    }

    /// At random, so that another try may find one that is up.
    pub fn any_node(&self) -> &ConnectionInfo {
        match self {
            Self::Single(node) => node,
            Self::Cluster(_, nodes) => &nodes[rand::random_range(..nodes.len())],
        }
    }

    /// A client of one node alone. A node that advertises no host is on the host that the URL gives.
    pub fn of_node(&self, advertised_host: Option<String>, its_port: u16) -> Self {
        let known = self.any_node().clone();
        let mut address = known.addr().clone();
        if let ConnectionAddr::Tcp(host, port) | ConnectionAddr::TcpTls { host, port, .. } =
            &mut address
        {
            *host = advertised_host.unwrap_or(host.clone());
            *port = its_port;
        }
        Self::Single(Box::new(known.set_addr(address)))
    }

    pub async fn connect(&self) -> RedisResult<Connection> {
        Ok(match self {
            Self::Single(node) => Connection::Single(NodeConnection::open(node).await?),
            Self::Cluster(client, _) => {
                Connection::Cluster(client.get_async_generic_connection().await?)
            }
        })
    }
}

impl Connection {
    pub async fn send(self, command: &Cmd) -> RedisResult<Value> {
        let reply = match self {
            Self::Single(mut single) => single.req_packed_command(command).await,
            Self::Cluster(mut cluster) => cluster.req_packed_command(command).await,
        };
        reply?.extract_error()
    }
}
