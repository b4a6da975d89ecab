//! A limit on the connections that one address holds open, so that it cannot take all our files.

use std::any::Any;
use std::cell::Cell;
use std::collections::{HashMap, VecDeque};
use std::net::{IpAddr, Shutdown};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use actix_web::HttpRequest;
use actix_web::dev::Extensions;
use actix_web::rt::net::TcpStream;
use socket2::SockRef;

use super::address::{TrustedProxies, network};
use super::bearer::bearer;
use crate::api::settings::HttpSettings;
use crate::play::Play;
use crate::refusal::{Facts, Refusal};

/// Past this many, the address that showed the key longest ago must show it again.
const MAX_OPERATOR_ADDRESSES: usize = 1024;

pub struct Connections {
    /// 0 is no limit.
    limit: u32,
    proxies: TrustedProxies,
    addresses: Mutex<Addresses>,
}

#[derive(Default)]
struct Addresses {
    /// Only addresses that have a connection, so the limit on open files bounds this map.
    open: HashMap<IpAddr, OpenConnections>,
    /// The addresses that have shown the operator key, the latest first.
    operators: VecDeque<IpAddr>,
}

#[derive(Default)]
struct OpenConnections {
    count: u32,
    /// One warning serves until the address has closed all its connections.
    was_logged: bool,
}

/// Counts against its address until Actix drops it with the connection.
pub struct Admitted {
    connections: Arc<Connections>,
    address: IpAddr,
    has_shown_key: Cell<bool>,
}

/// Marks a connection that was shut down for being over the limit.
struct Excess;

impl Connections {
    pub fn new(settings: &HttpSettings) -> Arc<Self> {
        Arc::new(Self {
            limit: if settings.rate_limit == 0 { 0 } else { settings.max_connections_per_address },
            proxies: settings.trusted_proxies.clone(),
            addresses: Mutex::default(),
        })
    }

    /// Actix's hook cannot refuse a connection. But once its socket is shut down, Actix reads the
    /// end of it and closes it, without waiting for the client.
    pub fn on_connect(self: &Arc<Self>, stream: &dyn Any, data: &mut Extensions) {
        let Some(stream) = stream.downcast_ref::<TcpStream>().filter(|_| self.limit > 0) else {
            return;
        };
        // A client that has already reset its connection has no address.
        let peer = stream.peer_addr().ok().map(|peer| peer.ip().to_canonical());
        if peer.is_some_and(|peer| self.proxies.contains(peer)) {
            return;
        }
        if let Some(admitted) = peer.and_then(|peer| self.admit(peer)) {
            data.insert(admitted);
        } else {
            data.insert(Excess);
            let socket = SockRef::from(stream);
            // With no lingering, the kernel keeps nothing of it either.
            _ = socket.set_linger(Some(Duration::ZERO));
            _ = socket.shutdown(Shutdown::Both);
        }
    }

    fn admit(self: &Arc<Self>, peer: IpAddr) -> Option<Admitted> {
        let address = network(peer);
        let Addresses { open, operators } = &mut *self.lock();
        let open = open.entry(address).or_default();
        if open.count >= self.limit && !operators.contains(&address) {
            if !std::mem::replace(&mut open.was_logged, true) {
                tracing::warn!(%peer, limit = self.limit, "closing connections over --max-connections-per-address; if this is a proxy, list it in --trusted-proxies");
            }
            return None;
        }
        open.count += 1;
        Some(Admitted { connections: Arc::clone(self), address, has_shown_key: Cell::new(false) })
    }

    fn lock(&self) -> MutexGuard<'_, Addresses> {
        self.addresses.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Admitted {
    fn exempt_address(&self) {
        self.has_shown_key.set(true);
        let operators = &mut self.connections.lock().operators;
        operators.retain(|&address| address != self.address);
        operators.truncate(MAX_OPERATOR_ADDRESSES - 1);
        operators.push_front(self.address);
    }
}

impl Drop for Admitted {
    fn drop(&mut self) {
        let addresses = &mut self.connections.lock().open;
        match addresses.get_mut(&self.address) {
            Some(open) if open.count > 1 => open.count -= 1,
            _ => _ = addresses.remove(&self.address),
        }
    }
}

fn too_many() -> Refusal {
    let (seconds, detail) = (15, "This address has too many connections.");
    Refusal::of(Facts::TooManyConnections { seconds }, detail).retry_after(seconds)
}

/// A trusted proxy's own connections are not counted, yet it holds one for each stream. So a stream
/// through a proxy counts against the client's address, until the `Admitted` is dropped.
pub fn admit_stream(play: &Play, request: &HttpRequest) -> Result<Option<Admitted>, Refusal> {
    let is_exempt = request.conn_data::<Admitted>().is_some()
        || bearer(request).is_some_and(|key| play.credentials.is_unlimited(key));
    let connections =
        request.app_data::<Arc<Connections>>().filter(|it| it.limit > 0 && !is_exempt);
    let Some(connections) = connections else { return Ok(None) };
    let client =
        connections.proxies.client(request).filter(|&it| !connections.proxies.contains(it));
    client.map(|client| connections.admit(client).ok_or_else(too_many)).transpose()
}

/// Exempts an address that shows the operator key. Refuses a request on a connection that was shut
/// down for being over the limit: it would take effect, and could not be answered.
pub fn check(request: &HttpRequest, shows_key: bool) -> Result<(), Refusal> {
    if request.conn_data::<Excess>().is_some() {
        return Err(too_many());
    }
    if shows_key
        && let Some(admitted) = request.conn_data::<Admitted>()
        && !admitted.has_shown_key.get()
    {
        admitted.exempt_address();
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn one_each() -> Arc<Connections> {
        let limited = HttpSettings { rate_limit: 1, ..HttpSettings::default() };
        Connections::new(&HttpSettings { max_connections_per_address: 1, ..limited })
    }

    #[test]
    fn an_ipv6_network_is_one_address() {
        let connections = one_each();
        let peers = ["2001:db8::1", "2001:db8::ffff:0:0:2", "2001:db8:0:1::1"];
        let admitted = peers.map(|peer| connections.admit(peer.parse().unwrap()));
        assert_eq!(admitted.map(|it| it.is_some()), [true, false, true]);
    }

    #[test]
    fn closed_connections_leave_only_the_latest_operator_addresses() {
        let (connections, peer) = (one_each(), |number: u32| IpAddr::V4(number.into()));
        (0..2000).for_each(|number| connections.admit(peer(number)).unwrap().exempt_address());
        assert!(connections.lock().open.is_empty());
        assert_eq!(connections.lock().operators.len(), MAX_OPERATOR_ADDRESSES);
        let admitted = [0, 0, 1999, 1999].map(|number| connections.admit(peer(number)));
        assert_eq!(admitted.map(|it| it.is_some()), [true, false, true, true]);
    }
}
