//! A record from what the database holds of it: its value and, in a large table, its lease.

use crate::clock::Moment;
use crate::store::error::Stored;
use crate::store::model::{Key, Record};
use crate::store::value;

/// A record with the expiry of its lease, if it has one.
pub fn decode(key: Key, value: &[u8], lease: Option<&[u8]>) -> Stored<Record> {
    let record = value::decode(key, value)?;
    let lease = lease.map(|lease| value::decode(key, lease)).transpose()?;
    Ok(Record { expires_at: lease.map_or(record.expires_at, |lease| lease.expires_at), ..record })
}

/// `None` once it has expired.
pub fn decode_live(
    key: Key,
    value: &[u8],
    lease: Option<&[u8]>,
    now: Moment,
) -> Stored<Option<Record>> {
    Ok(Some(decode(key, value, lease)?).filter(|record| record.expires_at > now))
}
