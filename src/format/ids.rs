//! The ids of records and leaderboards that follow from other things.

use jiff::civil::Date;
use sha2::{Digest, Sha256};
use uuid::Uuid;

use crate::clock::Moment;
use crate::game::{Day, Handle};
use crate::player::{Leaderboard, PageName, Season};
use crate::rules::Revision;
use crate::secret::{Credential, ServerKey};
use crate::store::Id;

/// The parts are joined by NULs, so only the last part may hold one.
pub fn hash(parts: &[&[u8]]) -> Id {
    padded(&Sha256::digest(parts.join(&0)))
}

fn padded(bytes: &[u8]) -> Id {
    std::array::from_fn(|at| bytes.get(at).copied().unwrap_or(0))
}

pub fn revision(revision: Revision) -> Id {
    padded(&revision.0)
}

// The records in the table of uploads.
pub const SHELF: Id = [0; 16];
pub const SITE: Id = [1; 16];
pub const DAILY_ZONE: Id = [2; 16];
pub const DRAFT_NAMES: Id = [3; 16];

pub fn file_part(file: Id, part: u32) -> Id {
    hash(&[b"part", &[&file[..], &part.to_be_bytes()].concat()])
}

pub fn rotation(pack: &str, preset: &str) -> Id {
    hash(&[pack.as_bytes(), preset.as_bytes()])
}

pub fn schedule(rotation: Id) -> Id {
    hash(&[b"schedule", b"", &rotation])
}

/// Derived with the server key. If anyone could tell which entry the record is for, the time at which
/// it changes would give away a daily's secret.
pub fn clue_turns(key: &ServerKey, rotation: Id, entry: &str, clue: &str) -> Id {
    key.derive_id(&[b"clue turns", &rotation, entry.as_bytes(), clue.as_bytes()]).into_bytes()
}

/// Names three things: the challenge's record, its latest results, and the leaderboard of its finished
/// games.
pub fn challenge(code: &str) -> Id {
    padded(code.as_bytes())
}

/// The leaderboard of the players who have played a challenge, by their handles.
pub fn challenge_tries(code: &str) -> Id {
    hash(&[b"tries", code.as_bytes()])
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

pub fn leaderboard(leaderboard: &Leaderboard) -> Id {
    let group = leaderboard.group().unwrap_or_default().as_bytes();
    match leaderboard {
        Leaderboard::Winners { day, .. } => hash(&[b"leaders", group, &day.id]),
        Leaderboard::Standings { season: Season { pack, preset, period }, .. } => {
            let (span, first_day): (&str, _) =
                (period.span.into(), day(pack, preset, period.first));
            hash(&[b"standings", group, span.as_bytes(), &first_day])
        }
        Leaderboard::Members { year, .. } => hash(&[b"members", group, &year.to_be_bytes()]),
        Leaderboard::Roster { name, year } => {
            hash(&[b"roster", name.as_deref().unwrap_or_default().as_bytes(), &year.to_be_bytes()])
        }
    }
}

/// The leaderboard of all groups, by the ids of their lists of members, last joined first.
pub fn groups(year: i16) -> Id {
    hash(&[b"groups", &year.to_be_bytes()])
}

pub fn activity(date: Date) -> Id {
    hash(&[b"activity", date.to_string().as_bytes()])
}

/// A new operator key ends the sessions of the old one.
pub fn sessions(operator_key: &Credential) -> Id {
    hash(&[b"sessions", &operator_key.0])
}

pub fn draft(name: &str) -> Id {
    hash(&[b"draft", name.as_bytes()])
}

/// The copy of an all-time leaderboard that is read during `year`.
pub fn yearly_copy(leaderboard: Id, year: i16) -> Id {
    hash(&[b"copy", &[&leaderboard[..], &year.to_be_bytes()].concat()])
}

pub fn history_page(player: Handle, PageName { pack, preset, year }: &PageName) -> Id {
    let whose = [&player[..], &year.to_be_bytes()].concat();
    hash(&[b"history", pack.as_bytes(), preset.as_bytes(), &whose])
}

pub fn room(code: &str) -> Id {
    padded(code.as_bytes())
}

/// A round's game: one player's, or else everyone's.
pub fn room_game(key: &ServerKey, round: Uuid, owner: Option<Handle>) -> Uuid {
    key.derive_id(&[b"room", round.as_bytes(), owner.as_ref().map_or(&[], |handle| handle)])
}

/// What a room keeps of a player who may not come back.
pub fn barred(key: &ServerKey, room: &str, player: Uuid) -> Id {
    key.derive_id(&[b"barred", room.as_bytes(), player.as_bytes()]).into_bytes()
}

/// A player has one game for each daily.
pub fn daily_game(key: &ServerKey, player: Handle, day: Day) -> Uuid {
    key.derive_id(&[b"daily", &player, &day.id])
}

/// A player has one game for each challenge.
pub fn challenge_game(key: &ServerKey, player: Handle, code: &str) -> Uuid {
    key.derive_id(&[b"challenge", &player, code.as_bytes()])
}

/// The seed of the code of a challenge that is made from `game`.
pub fn challenge_from_game(key: &ServerKey, game: Uuid, sender: Option<Handle>) -> Uuid {
    key.derive_id(&[b"sent", game.as_bytes(), sender.as_ref().map_or(&[], |handle| handle)])
}

/// A daily that is played again has the id of its expired game. This seeds the code of its challenge,
/// where `first` is the code that was made from the expired game.
pub fn challenge_from_replay(key: &ServerKey, first: &str, begun_at: Moment) -> Uuid {
    key.derive_id(&[b"sent again", first.as_bytes(), &begun_at.0.to_be_bytes()])
}

pub fn external_player(key: &ServerKey, external_id: &str) -> Uuid {
    key.derive_id(&[b"player", external_id.as_bytes()])
}

/// Never the same as the id of an `external_player`.
pub fn jwt_player(key: &ServerKey, issuer: &str, subject: &str) -> Uuid {
    key.derive_id(&[b"jwt", issuer.as_bytes(), subject.as_bytes()])
}
