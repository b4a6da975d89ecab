//! The keys of the disk store. The first byte says what each holds; numbers are big-endian.

use crate::clock::Moment;
use crate::store::error::{StoreError, Stored};
use crate::store::model::{Id, Key, Score, Table};

const RECORD: u8 = b'r';
const RECORD_COUNT: u8 = b'n';
/// The expiry of a large record, kept apart so that prolonging it does not write it all again.
const LEASE: u8 = b'l';
/// Tells the sweep when to look at something that may have expired. They sort by that moment.
pub const REMINDER: u8 = b'x';
/// What a leaderboard is made of: scores by member, members by score, and how many have each number of points.
pub const SCORES: u8 = b'm';
pub const RANKING: u8 = b's';
pub const COUNTS: u8 = b'b';

/// Holds nothing. It is written so that there is something to flush.
pub const FILLER: &[u8] = b"f";

pub const STAMP: &[u8] = b"t";

/// Whose score a key under `SCORES` holds.
pub struct ScoreKey {
    pub leaderboard: Id,
    pub member: Id,
}

/// Whether an export needs this key. All other keys can be rebuilt from those that it does.
pub fn is_exported(key: &[u8]) -> bool {
    matches!(key, [RECORD | LEASE | SCORES, ..]) || parse_leaderboard_reminder(key).is_some()
}

pub fn records_of(table: Table) -> [u8; 2] {
    [RECORD, table as u8]
}

pub fn lease(key: Key) -> Vec<u8> {
    [&[LEASE, key.table as u8][..], &key.id].concat()
}

pub fn parse_record(key: &[u8]) -> Option<Key> {
    let [RECORD, table, id @ ..] = key else { return None };
    Some(Key { table: Table::from_number(*table)?, id: id.try_into().ok()? })
}

pub fn parse_score(key: &[u8]) -> Option<ScoreKey> {
    let (&[leaderboard, member], []) = key.strip_prefix(&[SCORES])?.as_chunks() else {
        return None;
    };
    Some(ScoreKey { leaderboard, member })
}

/// A leaderboard, and when it expires.
pub fn parse_leaderboard_reminder(key: &[u8]) -> Option<(Id, Moment)> {
    let (moment, subject) = key.strip_prefix(&[REMINDER])?.split_first_chunk()?;
    Some((subject.strip_prefix(&[COUNTS])?.try_into().ok()?, Moment(i64::from_be_bytes(*moment))))
}

pub fn record(key: Key) -> Vec<u8> {
    [&records_of(key.table)[..], &key.id].concat()
}

/// How many records a table has.
pub fn count(table: Table) -> Vec<u8> {
    vec![RECORD_COUNT, table as u8]
}

/// The prefix of one part of a leaderboard, with `rest` after it.
pub fn leaderboard(part: u8, leaderboard: Id, rest: &[u8]) -> Vec<u8> {
    [&[part][..], &leaderboard, rest].concat()
}

pub fn rank(id: Id, score: Score, member: Id) -> Vec<u8> {
    leaderboard(RANKING, id, &[&score.to_number().to_be_bytes()[..], &member].concat())
}

pub fn parse_rank(key: &[u8]) -> Stored<(Id, Score)> {
    let (rest, member) = key.split_last_chunk().ok_or_else(StoreError::foreign_value)?;
    Ok((*member, Score::from_number(number(&rest[rest.len().saturating_sub(8)..])?)))
}

/// A reminder to look at `subject`, a record's key or the prefix of a leaderboard's counts, at `moment`.
pub fn reminder(moment: Moment, subject: &[u8]) -> Vec<u8> {
    [&[REMINDER][..], &moment.0.max(0).to_be_bytes(), subject].concat()
}

pub fn subject_of(reminder: &[u8]) -> &[u8] {
    reminder.get(9..).unwrap_or_default()
}

pub fn number(value: &[u8]) -> Stored<u64> {
    value.try_into().map(u64::from_be_bytes).map_err(|_| StoreError::foreign_value())
}
