//! The keys of the disk store. The first byte says what each holds; numbers are big-endian.

use crate::clock::Moment;
use crate::store::contract::{Id, Key, Score, Stored, Table, Unavailable};

pub const RECORD: u8 = b'r';
pub const EXPIRY: u8 = b'x';
/// What a leaderboard is made of: scores by member, members by score, and how many have each number of points.
pub const SCORES: u8 = b'm';
pub const RANKING: u8 = b's';
pub const COUNTS: u8 = b'b';

/// Holds nothing. It is written so that there is something to flush.
pub const FILLER: &[u8] = b"f";

pub fn record(key: Key) -> Vec<u8> {
    [&[RECORD, key.table as u8][..], &key.id].concat()
}

/// How many records a table has.
pub fn count(table: u8) -> Vec<u8> {
    vec![b'n', table]
}

pub fn count_of(table: Table) -> Vec<u8> {
    count(table as u8)
}

/// The prefix of one part of a leaderboard, with `rest` after it.
pub fn leaderboard(part: u8, leaderboard: Id, rest: &[u8]) -> Vec<u8> {
    [&[part][..], &leaderboard, rest].concat()
}

pub fn rank(id: Id, score: Score, member: Id) -> Vec<u8> {
    leaderboard(RANKING, id, &[&score.to_number().to_be_bytes()[..], &member].concat())
}

pub fn parse_rank(key: &[u8]) -> Stored<(Id, Score)> {
    let (rest, member) = key.split_last_chunk().ok_or_else(Unavailable::damaged)?;
    Ok((*member, Score::from_number(number(&rest[rest.len().saturating_sub(8)..])?)))
}

/// A reminder to look at `subject`, a record's key or the prefix of a leaderboard's counts, at `moment`.
pub fn expiry(moment: Moment, subject: &[u8]) -> Vec<u8> {
    [&[EXPIRY][..], &moment.0.max(0).to_be_bytes(), subject].concat()
}

pub fn subject_of(expiry: &[u8]) -> &[u8] {
    expiry.get(9..).unwrap_or_default()
}

pub fn number(value: &[u8]) -> Stored<u64> {
    value.try_into().map(u64::from_be_bytes).map_err(|_| Unavailable::damaged())
}
