//! Lists the keys of one Redis, or of every primary of a cluster.

use std::collections::BTreeSet;

use redis::{Value, cmd, from_redis_value_ref};

use super::address::{Client, Node};
use super::keys;
use super::link::{Link, PATIENCE};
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

#[derive(Default, PartialEq)]
pub struct Primary {
    pub node: Option<Node>,
    slots: Vec<String>,
}

impl<'a> Scan<'a> {
    pub async fn new(link: &'a Link, part: Part) -> Stored<Self> {
        Ok(Self { link, part, primaries: primaries(link).await?, done: 0, cursor: 0 })
    }

    /// An id may come twice. A key that moved from a node still to come to one that is done would
    /// not come at all, so a scan during which slots moved ends in an error.
    pub async fn next(&mut self) -> Stored<Option<Vec<Id>>> {
        let Some(Primary { node, .. }) = self.primaries.get(self.done) else {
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
        (self.cursor, names) = self.link.query_within(PATIENCE, &scan, node.as_ref()).await?;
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
    // Each range of slots is its first, its last, its primary, and then its replicas.
    let ranges: Vec<Vec<Value>> = link.query(cmd("CLUSTER").arg("SLOTS")).await?;
    let node = |range: &Vec<Value>| {
        let [host, port, ..] = range.get(2)?.as_sequence()? else { return None };
        Some(Node {
            host: from_redis_value_ref(host).ok()?,
            port: from_redis_value_ref(port).ok()?,
        })
    };
    let nodes: Option<BTreeSet<Node>> = ranges.iter().map(node).collect();
    let mut primaries = Vec::new();
    for node in nodes.ok_or_else(|| Unavailable("Redis: CLUSTER SLOTS names no primary".into()))? {
        // Only a node's own line shows the slots that are on their way in or out, in brackets.
        let lines: String =
            link.query_within(PATIENCE, cmd("CLUSTER").arg("NODES"), Some(&node)).await?;
        let own = lines.lines().find(|line| line.contains("myself")).unwrap_or_default();
        let slots: Vec<String> = own.split(' ').skip(8).map(String::from).collect();
        if slots.iter().any(|slots| slots.starts_with('[')) {
            return Err(resharding());
        }
        primaries.push(Primary { node: Some(node), slots });
    }
    Ok(primaries)
}
