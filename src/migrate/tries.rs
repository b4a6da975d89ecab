//! Up to version 2 a player could play a challenge again and again, so nothing noted who had played it.
//! Each try is noted before the record that tells of it is rewritten, so a migration that is killed
//! loses none.

use futures_util::future::try_join_all;

use crate::clock::Moment;
use crate::format::LatestResults;
use crate::game::{ChallengeLink, State};
use crate::play::Storage;
use crate::refusal::Result;
use crate::store::Id;

pub async fn note_game(Storage { tallies, .. }: &Storage, game: &State) -> Result<()> {
    match game.origin.challenge().zip(game.owner) {
        Some((challenge, player)) => tallies.note_try(challenge, player).await,
        None => Ok(()),
    }
}

/// Results outlast their games. Their record's id is the challenge's code, padded with zeros.
pub async fn note_results(
    Storage { tallies, .. }: &Storage,
    id: Id,
    LatestResults(games): &LatestResults,
    expires_at: Moment,
) -> Result<()> {
    let code = String::from_utf8_lossy(&id).trim_end_matches('\0').to_owned();
    let challenge = ChallengeLink { code, expires_at };
    let players = games.iter().filter_map(|game| game.owner);
    try_join_all(players.map(|player| tallies.note_try(&challenge, player))).await.map(drop)
}
