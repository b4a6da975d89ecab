//! What a backup holds. Backups of every release must stay readable, so a variant never changes, and
//! a new one goes last.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::clock::Moment;
use crate::store::{Exported, Key, NewScore, Record, Score, Table};

#[derive(Serialize, Deserialize)]
pub enum BackupItem<'a> {
    Record {
        table: u8,
        id: [u8; 16],
        expires_at: i64,
        bytes: &'a [u8],
    },
    Score {
        leaderboard: [u8; 16],
        member: [u8; 16],
        score: Option<(u8, u32)>,
        expires_at: i64,
    },
    Damaged {
        cause: Cow<'a, str>,
    },
    /// Only ever the first item.
    SecretKey {
        material: &'a str,
    },
}

impl<'a> From<&'a Exported> for BackupItem<'a> {
    fn from(exported: &'a Exported) -> Self {
        match *exported {
            Exported::Record(Key { table, id }, Record { ref bytes, expires_at }) => {
                Self::Record { table: table as u8, id, expires_at: expires_at.0, bytes }
            }
            Exported::Score(NewScore { leaderboard, member, score, expires_at }) => {
                let score = score.map(|Score { points, tiebreak }| (points, tiebreak));
                Self::Score { leaderboard, member, score, expires_at: expires_at.0 }
            }
            Exported::Damaged(ref cause) => Self::Damaged { cause: cause.into() },
        }
    }
}

impl BackupItem<'_> {
    /// `None` for what no store takes: a key, or a table that this release does not have.
    pub fn into_exported(self) -> Option<Exported> {
        Some(match self {
            Self::Record { table, id, expires_at, bytes } => Exported::Record(
                Key { table: Table::from_number(table)?, id },
                Record { bytes: bytes.into(), expires_at: Moment(expires_at) },
            ),
            Self::Score { leaderboard, member, score, expires_at } => {
                let score = score.map(|(points, tiebreak)| Score { points, tiebreak });
                Exported::Score(NewScore {
                    leaderboard,
                    member,
                    score,
                    expires_at: Moment(expires_at),
                })
            }
            Self::Damaged { cause } => Exported::Damaged(cause.into()),
            Self::SecretKey { .. } => return None,
        })
    }
}
