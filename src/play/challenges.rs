//! One secret for many games.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::game_record::{GameRecord, Origin};
use super::games::Setup;
use super::records::{Held, Kept};
use super::{Caller, Choice, Game, Play, Result, Tally};
use crate::clock::{DAY, Moment};
use crate::pack::{Pack, Revision};
use crate::refusal::{Code, Refusal};
use crate::rules::{Rules, Typed};
use crate::secret::{Sealed, Secret};
use crate::store::{Id, Score, Store, Table};

const LIFETIME: Duration = DAY.saturating_mul(30);
/// No vowels, so that a code spells nothing, and nothing that looks like another character.
const CODE_ALPHABET: &[u8] = b"23456789bcdfghjkmnpqrstvwxyz";
/// Over 57 bits.
const CODE_LENGTH: usize = 12;

/// A puzzle and its secret, for many games. By itself it is a challenge's record.
#[derive(Serialize, Deserialize)]
pub(super) struct SharedSecret {
    pub revision: Revision,
    pub preset: u8,
    pub rules: Rules,
    pub sealed: Sealed,
}

impl Kept for SharedSecret {
    const TABLE: Table = Table::Challenges;
}

/// What a game needs to count in its challenge's totals.
#[derive(Clone, Serialize, Deserialize)]
pub struct ChallengeLink {
    pub code: String,
    pub expires_at: Moment,
}

pub struct Challenge {
    pub code: String,
    pub pack: Arc<Pack>,
    pub preset: u8,
    pub rules: Rules,
    pub expires_at: Moment,
    pub tally: Tally,
}

fn random_code() -> String {
    let character = |_| char::from(CODE_ALPHABET[rand::random_range(..CODE_ALPHABET.len())]);
    (0..CODE_LENGTH).map(character).collect()
}

/// The id of both the challenge's record and its board.
fn id_of(code: &str) -> Id {
    std::array::from_fn(|at| code.as_bytes().get(at).copied().unwrap_or(0))
}

impl Play {
    pub async fn create_challenge(
        &self,
        caller: &Caller,
        choice: &Choice,
        secret: Option<&Typed>,
    ) -> Result<Challenge> {
        let (pack, preset, rules) = self.resolve(choice)?;
        let puzzle = pack.puzzle(rules.clone());
        let is_chosen = secret.is_some();
        let secret = match secret {
            Some(typed) => {
                Secret::chosen(puzzle.parse_secret(typed).map_err(|refusal| refusal.at("/secret"))?)
            }
            None => Secret::draw(&self.key, Uuid::from_bytes(rand::random()), &puzzle),
        };
        let sealed = secret.seal(&self.key, is_chosen)?;
        let record = SharedSecret { revision: pack.revision, preset, rules, sealed };
        let now = self.now();
        let expires_at = now + LIFETIME;
        (caller.charge_record)()?;
        self.keep_revision(&pack, expires_at, now).await?;
        let mut code = random_code();
        while !self.insert(id_of(&code), &record, expires_at, now).await? {
            code = random_code();
        }
        Ok(Challenge {
            code,
            pack,
            preset,
            rules: record.rules,
            expires_at,
            tally: Tally::default(),
        })
    }

    pub async fn challenge(&self, code: &str) -> Result<Challenge> {
        let (ChallengeLink { code, expires_at }, record) = self.load_challenge(code).await?;
        let tally = Tally::from_bands(self.store.count_bands(id_of(&code)).await?);
        let pack = self.revision(record.revision, record.preset, &record.rules).await?;
        Ok(Challenge { code, pack, preset: record.preset, rules: record.rules, expires_at, tally })
    }

    pub async fn accept_challenge(&self, caller: &Caller, code: &str) -> Result<Game> {
        let (link, record) = self.load_challenge(code).await?;
        let pack = self.revision(record.revision, record.preset, &record.rules).await?;
        let origin = Origin::Challenge(record.sealed, link);
        self.start_game(
            caller,
            Setup {
                id: super::random_id(),
                pack,
                preset: record.preset,
                rules: record.rules,
                origin,
            },
        )
        .await
    }

    /// Safe to repeat.
    pub(super) async fn count_in_challenge(&self, id: Id, game: &GameRecord) -> Result<()> {
        if let (Origin::Challenge(_, link), Some(_)) = (&game.origin, game.finished_at)
            && self.now() < link.expires_at
        {
            let score = Score { band: game.band(), value: 0 };
            self.store
                .set_score(id_of(&link.code), id, Some(score), link.expires_at, self.now())
                .await?;
        }
        Ok(())
    }

    async fn load_challenge(&self, code: &str) -> Result<(ChallengeLink, SharedSecret)> {
        let code = code.to_ascii_lowercase();
        let held = if code.len() == CODE_LENGTH { self.load(id_of(&code)).await? } else { None };
        let Held { value, expires_at } = held.ok_or_else(|| {
            Refusal::new(
                Code::ChallengeNotFound,
                "There is no challenge with this code. A challenge lives 30 days.",
            )
        })?;
        Ok((ChallengeLink { code, expires_at }, value))
    }
}
