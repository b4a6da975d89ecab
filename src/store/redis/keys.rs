//! The names of keys. None has a hash tag, so a cluster spreads them evenly.

use crate::store::export::Part;
use crate::store::model::{Id, Key};

/// Never there. Deleting it shows that Redis takes writes.
pub const PROBE: &str = "guessd:probe";

/// Carries announced ids. A cluster passes each to all of its nodes.
pub const CHANNEL: &str = "guessd:changes";

pub fn prefix(part: Part) -> String {
    match part {
        Part::Records(table) => format!("guessd:{}:", <&str>::from(table)),
        Part::Leaderboards => "guessd:boards:".to_owned(),
    }
}

pub fn record(key: Key) -> String {
    prefix(Part::Records(key.table)) + &hex::encode(key.id)
}

pub fn leaderboard(id: Id) -> String {
    prefix(Part::Leaderboards) + &hex::encode(id)
}

pub fn id_in(part: Part, name: &[u8]) -> Option<Id> {
    hex::FromHex::from_hex(name.strip_prefix(prefix(part).as_bytes())?).ok()
}
