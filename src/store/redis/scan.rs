//! Lists the keys of one Redis, or of every primary of a cluster.

use std::collections::BTreeMap;

use redis::{Value, cmd, from_redis_value_ref};

use super::address::Client;
use super::keys;
use super::link::Link;
use crate::store::error::{StoreError, Stored, Unavailable};
use crate::store::export::Part;
use crate::store::model::Id;

/// How many keys Redis looks at for one reply.
const KEYS_AT_ONCE: usize = 2000;

pub struct Scan<'a> {
    link: &'a Link,
    part: Part,
    /// As they were at the start.
    primaries: Vec<Primary>,
    /// How many of `primaries` are done.
    done: usize,
    cursor: u64,
}

#[derive(Default)]
pub struct Primary {
    id: String,
    slots: Vec<String>,
    /// To this node alone. `None` where there is no cluster.
    own_link: Option<Link>,
}

impl Primary {
    pub fn link<'a>(&'a self, of_the_store: &'a Link) -> &'a Link {
        self.own_link.as_ref().unwrap_or(of_the_store)
    }
}

impl PartialEq for Primary {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id && self.slots == other.slots
    }
}

impl<'a> Scan<'a> {
    pub async fn new(link: &'a Link, part: Part) -> Stored<Self> {
        Ok(Self { link, part, primaries: primaries(link).await?, done: 0, cursor: 0 })
    }

    /// An id may come twice. A key that moved from a node still to come to one that is done would
    /// not come at all, so a scan during which slots moved ends in an error.
    pub async fn next(&mut self) -> Stored<Option<Vec<Id>>> {
        let Some(primary) = self.primaries.get(self.done) else {
            let is_unchanged = primaries(self.link).await? == self.primaries;
            return if is_unchanged { Ok(None) } else { Err(resharding()) };
        };
        let mut scan = cmd("SCAN");
        scan.arg(self.cursor)
            .arg("MATCH")
            .arg(keys::prefix(self.part) + "*")
            .arg("COUNT")
            .arg(KEYS_AT_ONCE);
        let names: Vec<Vec<u8>>;
        (self.cursor, names) = primary.link(self.link).query(&scan).await?;
        self.done += usize::from(self.cursor == 0);
        Ok(Some(names.iter().filter_map(|name| keys::id_in(self.part, name)).collect()))
    }
}

fn resharding() -> StoreError {
    Unavailable("the cluster is moving slots; try again once it has finished".into())
}

pub async fn primaries(link: &Link) -> Stored<Vec<Primary>> {
    if matches!(link.client, Client::Single(_)) {
        return Ok(vec![Primary::default()]);
    }
    let ranges: Vec<Vec<Value>> = link.query(cmd("CLUSTER").arg("SLOTS")).await?;
    let nodes: Option<BTreeMap<String, Client>> =
        ranges.iter().map(|range| primary_of(range, &link.client)).collect();
    let nodes = nodes.ok_or_else(|| Unavailable("Redis: CLUSTER SLOTS names no primary".into()))?;
    let mut primaries = Vec::new();
    for (id, client) in nodes {
        let own_link = Link::new(client);
        // Only a node's own line shows the slots that are on their way in or out, in brackets.
        let lines: String = own_link.query(cmd("CLUSTER").arg("NODES")).await?;
        let own = lines.lines().find(|line| line.contains("myself")).unwrap_or_default();
        if !own.starts_with(&id) {
            let address = own_link.client.any_node().addr();
            return Err(Unavailable(format!("Redis: {address} leads to another node than {id}")));
        }
        let slots: Vec<String> = own.split(' ').skip(8).map(String::from).collect();
        if slots.iter().any(|slots| slots.starts_with('[')) {
            return Err(resharding());
        }
        primaries.push(Primary { id, slots, own_link: Some(own_link) });
    }
    Ok(primaries)
}

/// The id of a range's primary, and a client of it. A range in `CLUSTER SLOTS` is its first slot, its
/// last, its primary, and then its replicas.
fn primary_of(range: &[Value], cluster: &Client) -> Option<(String, Client)> {
    let [host, port, id, ..] = range.get(2)?.as_sequence()? else { return None };
    // The host is empty for a node that is alone, and nil under `unknown-endpoint`.
    let host: Option<String> = from_redis_value_ref(host).ok()?;
    let host = host.filter(|host| !matches!(host.as_str(), "" | "0.0.0.0" | "::"));
    Some((from_redis_value_ref(id).ok()?, cluster.of_node(host, from_redis_value_ref(port).ok()?)))
}
