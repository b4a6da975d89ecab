//! The ids of records and leaderboards that follow from other things.

use jiff::civil::Date;
use sha2::{Digest, Sha256};
use uuid::Uuid;

use crate::game::{Day, Handle};
use crate::player::Leaderboard;
use crate::rules::Revision;
use crate::secret::ServerKey;
use crate::store::Id;

/// Only the last part may hold a NUL.
fn hash(parts: &[&[u8]]) -> Id {
    padded(&Sha256::digest(parts.join(&0)))
}

fn padded(bytes: &[u8]) -> Id {
    std::array::from_fn(|at| bytes.get(at).copied().unwrap_or(0))
}

pub fn revision(revision: Revision) -> Id {
    padded(&revision.0)
}

pub const UPLOAD_LIST: Id = [0; 16];

/// A clue's file has other ids than a public one, so that no request for a picture can reach it.
pub fn file_part(pack: &str, is_public: bool, name: &str, part: u32) -> Id {
    let role: &[u8] = if is_public { b"image" } else { b"clue" };
    hash(&[role, pack.as_bytes(), name.as_bytes(), &part.to_be_bytes()])
}

/// Of an empty record that expires no later than any file of this revision.
pub fn all_files(revision: Revision) -> Id {
    hash(&[b"files", &revision.0])
}

/// Of both the challenge's record and the leaderboard of its finished games.
pub fn challenge(code: &str) -> Id {
    padded(code.as_bytes())
}

pub fn day(pack: &str, preset: &str, date: Date) -> Id {
    hash(&[pack.as_bytes(), preset.as_bytes(), date.to_string().as_bytes()])
}

/// The leaderboard of a day's ranked games, finished or not.
pub fn begun_games(day: Day) -> Id {
    hash(&[b"begun", &day.id])
}

pub fn finished_games(day: Day) -> Id {
    hash(&[b"finished", &day.id])
}

pub fn winners(Leaderboard { day, group }: &Leaderboard) -> Id {
    hash(&[b"leaders", group.as_deref().unwrap_or_default().as_bytes(), &day.id])
}

/// A player has one game for each daily.
pub fn daily_game(key: &ServerKey, player: Handle, day: Day) -> Uuid {
    key.derive_id(&[b"daily", &player, &day.id])
}

pub fn external_player(key: &ServerKey, external_id: &str) -> Uuid {
    key.derive_id(&[b"player", external_id.as_bytes()])
}
