//! A record as the disk and Redis keep it. `redis/records.lua` reads this layout too.
//!
//! | bytes | what they are |
//! |---|---|
//! | 0..8 | the expiry, big-endian |
//! | 8 | 2 |
//! | 9..13 | CRC-32 of the key and the expiry, so that the expiry can be changed by itself |
//! | 13..17 | CRC-32 of the key and all that follows |
//! | 17..21 | random, so that a write that is sent twice can tell that it has landed |
//! | 21.. | the record |
//!
//! Where byte 8 is 1, the value is bare: it has no checksums, and the record begins at that byte.
//! Nothing writes such a value. An old store has them until `migrate` has read and swapped each one.

use super::error::{Damaged, Stored};
use super::model::{Key, Record, Table};
use crate::clock::Moment;

fn checksum(key: Key, parts: &[&[u8]]) -> [u8; 4] {
    let mut hasher = crc32fast::Hasher::new();
    [&[key.table as u8][..], &key.id].iter().chain(parts).for_each(|part| hasher.update(part));
    hasher.finalize().to_be_bytes()
}

/// The first 13 bytes.
pub fn head(key: Key, expires_at: Moment) -> Vec<u8> {
    let expiry = expires_at.0.to_be_bytes();
    [&expiry[..], &[2], &checksum(key, &[&expiry])].concat()
}

pub fn encode(key: Key, record: &Record) -> Vec<u8> {
    let nonce: [u8; 4] = rand::random();
    let checksum = checksum(key, &[&nonce, &record.bytes]);
    [&head(key, record.expires_at)[..], &checksum, &nonce, &record.bytes].concat()
}

pub fn decode(key: Key, value: &[u8]) -> Stored<Record> {
    let decoded = value.split_first_chunk().and_then(|(&expiry, rest)| {
        let expires_at = Moment(i64::from_be_bytes(expiry));
        if rest.first() == Some(&1) {
            return Some(Record { bytes: rest.into(), expires_at });
        }
        let (stored, checked) = value.strip_prefix(&*head(key, expires_at))?.split_first_chunk()?;
        let bytes = checked.get(4..).filter(|_| *stored == checksum(key, &[checked]))?;
        Some(Record { bytes: bytes.into(), expires_at })
    });
    decoded.ok_or_else(|| {
        let table: &str = key.table.into();
        // Whoever knows the id of a game, a challenge or a room can play, so no log holds one.
        let is_private =
            matches!(key.table, Table::Games | Table::Challenges | Table::Results | Table::Rooms);
        let id = if is_private { String::new() } else { format!(" {}", hex::encode(key.id)) };
        Damaged(format!("the record{id} in {table} is damaged: it fails its checksum"))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const KEY: Key = Key { table: Table::Games, id: [7; 16] };
    /// The checksums were computed apart, with Python's `zlib`.
    const GOLDEN: &str = "0000000000000102020abde5c2fee561b8a1a2a3a401ff";

    fn record() -> Record {
        Record { bytes: [1, 0xff].into(), expires_at: Moment(258) }
    }

    #[test]
    fn a_value_is_read_with_checksums_or_bare() {
        for value in ["000000000000010201ff", GOLDEN] {
            assert_eq!(decode(KEY, &hex::decode(value).unwrap()).unwrap(), record());
        }
        assert_eq!(decode(KEY, &encode(KEY, &record())).unwrap(), record());
    }

    #[test]
    fn any_changed_bit_any_cut_and_any_other_key_is_damage() {
        let value = hex::decode(GOLDEN).unwrap();
        for bit in 0..8 * value.len() {
            let mut flipped = value.clone();
            flipped[bit / 8] ^= 1 << (bit % 8);
            assert!(decode(KEY, &flipped).is_err() && decode(KEY, &value[..bit / 8]).is_err());
        }
        assert!(decode(Key { id: [8; 16], ..KEY }, &value).is_err());
        assert!(decode(Key { table: Table::Players, ..KEY }, &value).is_err());
    }
}
