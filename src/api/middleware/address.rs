//! Which address a request is from, behind proxies.

use std::net::{IpAddr, SocketAddr};
use std::str::FromStr;
use std::sync::Once;

use actix_web::HttpRequest;
use actix_web::http::header::{FORWARDED, HeaderMap, HeaderName, X_FORWARDED_FOR};
use ipnet::IpNet;

use crate::text::quoted;

/// The proxies whose forwarding headers count.
#[derive(Clone, Debug, Default)]
pub struct TrustedProxies {
    networks: Vec<IpNet>,
    /// A header in which the proxies give only the client's address, such as `Fly-Client-IP`.
    client_header: Option<HeaderName>,
}

impl FromStr for TrustedProxies {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let network = |part: &str| {
            let parsed = part.parse().or_else(|_| part.parse::<IpAddr>().map(IpNet::from));
            parsed.map_err(|_| {
                format!("{} is not an address or a CIDR, such as 10.0.0.0/8", quoted(part))
            })
        };
        text.split(',')
            .map(str::trim)
            .filter(|part| *part != "none")
            .map(network)
            .collect::<Result<_, _>>()
            .map(|networks| Self { networks, client_header: None })
    }
}

impl TrustedProxies {
    /// `None` if there is no proxy whose header could count.
    pub fn with_client_header(self, name: HeaderName) -> Option<Self> {
        (!self.networks.is_empty()).then_some(Self { client_header: Some(name), ..self })
    }

    pub fn contains(&self, address: IpAddr) -> bool {
        self.networks.iter().any(|network| network.contains(&address))
    }

    /// The peer, if it says that it forwards the request and is no proxy of ours.
    pub fn untrusted_proxy(&self, request: &HttpRequest) -> Option<IpAddr> {
        let mut names = self.client_header.iter().cloned().chain([X_FORWARDED_FOR, FORWARDED]);
        let peer = request.peer_addr()?.ip().to_canonical();
        (!self.contains(peer) && names.any(|name| request.headers().contains_key(name)))
            .then_some(peer)
    }

    /// Each proxy appends the address that called it, and anyone can forge what comes before. So
    /// the client is the last hop that is not a proxy of ours, unless `client_header` names them.
    pub fn client(&self, request: &HttpRequest) -> Option<IpAddr> {
        let (mut client, headers) = (request.peer_addr()?.ip().to_canonical(), request.headers());
        let named = self.client_header.as_ref().and_then(|name| headers.get_all(name).last());
        if self.contains(client) {
            // A proxy may add its value after one that the client has forged.
            let last = named.and_then(|value| value.to_str().ok()?.rsplit(',').next());
            if let Some(client) = last.and_then(parse_address) {
                return Some(client);
            }
            for hop in hops(headers).into_iter().rev().map_while(|hop| hop) {
                client = hop;
                if !self.contains(hop) {
                    break;
                }
            }
        } else if self.untrusted_proxy(request).is_some() {
            static WARNED: Once = Once::new();
            WARNED.call_once(|| tracing::warn!(peer = %client, "ignoring forwarding headers from an address that --trusted-proxies does not list; if it is your proxy, all its clients share one limit until you list it"));
        }
        Some(client)
    }
}

/// What limits count as one address: for IPv6 its /64, which one customer usually has whole.
pub fn network(address: IpAddr) -> IpAddr {
    match address {
        IpAddr::V6(address) => IpAddr::V6((address.to_bits() >> 64 << 64).into()),
        v4 => v4,
    }
}

/// The hops in `X-Forwarded-For`, or in `Forwarded` if that header is missing. A hop that is not an
/// address is `None`. Empty elements are skipped, as in any list in HTTP.
fn hops(headers: &HeaderMap) -> Vec<Option<IpAddr>> {
    let is_standard = !headers.contains_key(X_FORWARDED_FOR);
    let values = headers.get_all(if is_standard { FORWARDED } else { X_FORWARDED_FOR });
    let hop = |element: &[u8]| {
        let mut text = str::from_utf8(element).ok()?;
        if is_standard {
            let mut pairs = text.split(';').filter_map(|pair| pair.split_once('='));
            text = pairs.find(|(name, _)| name.trim().eq_ignore_ascii_case("for"))?.1;
        }
        parse_address(text)
    };
    let elements = values.flat_map(|value| value.as_bytes().split(|&byte| byte == b','));
    elements.filter(|element| !element.trim_ascii().is_empty()).map(hop).collect()
}

/// The address may be in quotes or brackets, and may have a port.
fn parse_address(text: &str) -> Option<IpAddr> {
    let text = text.trim().trim_matches('"');
    let address = text
        .trim_matches(['[', ']'])
        .parse()
        .or_else(|_| text.parse::<SocketAddr>().map(|socket| socket.ip()));
    address.ok().map(|address| address.to_canonical())
}
