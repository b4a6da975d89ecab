//! From a URL to a client of one Redis or of a cluster. No error repeats the URL, which may hold a
//! password.

use std::time::Duration;

use redis::aio::{ConnectionLike, MultiplexedConnection};
use redis::cluster::ClusterClient;
use redis::cluster_async::ClusterConnection;
use redis::{AsyncConnectionConfig, ClientTlsConfig, Cmd, RedisResult, TlsCertificates, Value};

use crate::store::error::{Stored, Unavailable};

/// A node that has died must not use up all the time that a request has.
const NODE_CONNECTS_WITHIN: Duration = Duration::from_millis(700);

/// What guessd shows to a Redis that asks who it is, both in PEM.
pub struct ClientCertificate {
    pub chain: Vec<u8>,
    pub key: Vec<u8>,
}

pub enum Client {
    Single(Box<redis::Client>),
    /// With a client of each node that its URL names.
    Cluster(Box<ClusterClient>, Vec<redis::Client>),
}

#[derive(Clone)]
pub enum Connection {
    Single(MultiplexedConnection),
    Cluster(ClusterConnection),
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
        if certificate.is_some() && !matches!(single_scheme.unwrap_or(scheme), "rediss" | "valkeys")
        {
            return Err(Unavailable(
                "a client certificate needs TLS, and so a rediss:// URL".into(),
            ));
        }
        let certificates = certificate.map(|ClientCertificate { chain, key }| TlsCertificates {
            client_tls: Some(ClientTlsConfig { client_cert: chain, client_key: key }),
            root_cert: None,
        });
        let single = |url: &str| match certificates.clone() {
            Some(certificates) => redis::Client::build_with_tls(url, certificates),
            None => redis::Client::open(url),
        };
        let Some(scheme) = single_scheme else { return Ok(Self::Single(Box::new(single(url)?))) };
        let nodes = hosts.split(',').map(|host| format!("{scheme}://{login}{}", host.trim()));
        let each = nodes.clone().map(|url| single(&url)).collect::<RedisResult<_>>()?;
        // The client's own waits begin at over a second.
        let builder = ClusterClient::builder(nodes).min_retry_wait(10).max_retry_wait(200);
        let builder =
            builder.connection_timeout(NODE_CONNECTS_WITHIN).overall_response_timeout(None);
        let cluster = certificates.into_iter().fold(builder, |it, tls| it.certs(tls)).build()?;
        Ok(Self::Cluster(Box::new(cluster), each))
    }

    /// At random, so that another try may find one that is up.
    pub fn any_node(&self) -> &redis::Client {
        match self {
            Self::Single(client) => client,
            Self::Cluster(_, nodes) => &nodes[rand::random_range(..nodes.len())],
        }
    }

    pub async fn connect(&self) -> RedisResult<Connection> {
        let untimed =
            AsyncConnectionConfig::new().set_connection_timeout(None).set_response_timeout(None);
        Ok(match self {
            Self::Single(client) => Connection::Single(
                client.get_multiplexed_async_connection_with_config(&untimed).await?,
            ),
            Self::Cluster(client, _) => Connection::Cluster(client.get_async_connection().await?),
        })
    }
}

/// One server of a cluster. `None` in its place is whichever has the command's key.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Node {
    pub host: String,
    pub port: u16,
}

impl Connection {
    pub async fn send(mut self, command: &Cmd, node: Option<&Node>) -> RedisResult<Value> {
        use redis::cluster_routing::{RoutingInfo::SingleNode, SingleNodeRoutingInfo::ByAddress};
        let reply = match (&mut self, node.cloned()) {
            (Self::Single(single), _) => single.req_packed_command(command).await,
            (Self::Cluster(cluster), None) => cluster.req_packed_command(command).await,
            (Self::Cluster(cluster), Some(Node { host, port })) => {
                cluster.route_command(command.clone(), SingleNode(ByAddress { host, port })).await
            }
        };
        reply?.extract_error()
    }
}
