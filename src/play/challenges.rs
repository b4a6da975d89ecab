//! One secret for many games.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::game::Origin;
use super::records::{Held, Kept};
use super::tally::band_of;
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

#[derive(Serialize, Deserialize)]
struct ChallengeRecord {
    revision: Revision,
    preset: u8,
    rules: Rules,
    sealed: Sealed,
}

impl Kept for ChallengeRecord {
    const TABLE: Table = Table::Challenges;
}

/// What a game needs to count in its challenge's totals.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct ChallengeLink {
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
        let secret = match secret {
            Some(typed) => {
                Secret::chosen(puzzle.parse_secret(typed).map_err(|refusal| refusal.at("/secret"))?)
            }
            None => Secret::draw(&self.key, Uuid::from_bytes(rand::random()), &puzzle),
        };
        let record = ChallengeRecord {
            revision: pack.revision,
            preset,
            rules,
            sealed: secret.seal(&self.key)?,
        };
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
        let pack = self.revision(record.revision).await?;
        Ok(Challenge { code, pack, preset: record.preset, rules: record.rules, expires_at, tally })
    }

    pub async fn accept_challenge(&self, caller: &Caller, code: &str) -> Result<Game> {
        let (link, record) = self.load_challenge(code).await?;
        let pack = self.revision(record.revision).await?;
        self.start_game(
            caller,
            pack,
            record.preset,
            record.rules,
            Origin::Challenge(record.sealed, link),
        )
        .await
    }

    /// Safe to repeat.
    pub(super) async fn count_in_challenge(&self, game: &Game, link: &ChallengeLink) -> Result<()> {
        let (now, score) = (self.now(), Score { band: band_of(game), value: 0 });
        if now < link.expires_at {
            self.store
                .set_score(
                    id_of(&link.code),
                    game.id.into_bytes(),
                    Some(score),
                    link.expires_at,
                    now,
                )
                .await?;
        }
        Ok(())
    }

    async fn load_challenge(&self, code: &str) -> Result<(ChallengeLink, ChallengeRecord)> {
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
