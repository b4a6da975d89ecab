//! Small values that many responses hold.

use serde::{Serialize, Serializer};

use crate::player::Tally;

/// Key and value pairs as a JSON object, in their order.
pub struct Pairs<K, V>(pub Vec<(K, V)>);

impl<K: Serialize, V: Serialize> Serialize for Pairs<K, V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

/// RFC 3339 in UTC, always to the millisecond, so that times sort as text.
#[derive(Serialize, utoipa::ToSchema)]
#[schema(value_type = String, format = DateTime, examples("2026-12-25T09:30:00.000Z"))]
pub struct Time(pub crate::clock::Moment);

/// How some finished games went.
#[derive(Serialize, utoipa::ToSchema)]
pub struct Totals {
    /// How many games have ended.
    played: u64,
    /// How many of those were won.
    won: u64,
    /// Wins by their number of guesses.
    #[schema(value_type = BTreeMap<String, u64>, examples(json!({"3": 12})))]
    distribution: std::collections::BTreeMap<u8, u64>,
}

impl From<Tally> for Totals {
    fn from(tally: Tally) -> Self {
        Self { played: tally.played, won: tally.won(), distribution: tally.distribution }
    }
}

/// A file's bytes.
#[derive(utoipa::ToSchema)]
#[schema(value_type = String, format = Binary)]
pub struct Binary(#[expect(dead_code, reason = "it only describes a body")] Vec<u8>);
