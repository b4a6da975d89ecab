//! One secret for many games.

use std::sync::Arc;
use std::time::Duration;

use super::caller::Caller;
use super::games::{Games, Shown};
use super::leaderboards::Leaderboards;
use super::packs::{Choice, PackSetup, Packs};
use super::records::{Loaded, Records, random_id};
use crate::clock::DAY;
use crate::format::ids;
use crate::game::{ChallengeLink, NewGame, Origin, SharedSecret};
use crate::player::Tally;
use crate::refusal::{Code, Refusal, Result};
use crate::rules::Pack;
use crate::secret::{Chosen, Secrets, ServerKey};

const LIFETIME: Duration = DAY.saturating_mul(30);
/// No vowels, so that a code spells nothing, and nothing that looks like another character.
const CODE_ALPHABET: &[u8] = b"23456789bcdfghjkmnpqrstvwxyz";
/// Over 57 bits.
const CODE_LENGTH: usize = 12;

pub struct Challenges {
    pub(super) records: Records,
    pub(super) packs: Arc<Packs>,
    pub(super) games: Arc<Games>,
    pub(super) leaderboards: Leaderboards,
    pub(super) key: Arc<ServerKey>,
}

pub struct Challenge {
    pub link: ChallengeLink,
    pub pack: Arc<Pack>,
    pub secret: SharedSecret,
    pub tally: Tally,
}

fn random_code() -> String {
    let character = |_| char::from(CODE_ALPHABET[rand::random_range(..CODE_ALPHABET.len())]);
    (0..CODE_LENGTH).map(character).collect()
}

impl Challenges {
    pub async fn create(
        &self,
        caller: &Caller,
        choice: &Choice,
        chosen: Option<&Chosen>,
    ) -> Result<Challenge> {
        let PackSetup { pack, setup } = self.packs.choose(choice)?;
        setup.rules.require_secret()?;
        let puzzle = pack.puzzle(setup.rules.clone());
        let sealed = match chosen {
            Some(chosen) => Secrets::chosen(&puzzle, chosen)?.seal(&self.key, true)?,
            None => Secrets::draw(&self.key, random_id(), &puzzle).seal(&self.key, false)?,
        };
        let (secret, now) = (SharedSecret { setup, sealed }, self.records.now());
        let mut link = ChallengeLink { code: random_code(), expires_at: now + LIFETIME };
        (caller.charge_record)()?;
        self.packs.keep(&pack, link.expires_at, now).await?;
        while !self
            .records
            .insert(ids::challenge(&link.code), &secret, link.expires_at, now)
            .await?
        {
            link.code = random_code();
        }
        Ok(Challenge { link, pack, secret, tally: Tally::default() })
    }

    pub async fn get(&self, code: &str) -> Result<Challenge> {
        let challenge = self.load(code).await?;
        Ok(Challenge {
            tally: self.leaderboards.challenge_totals(&challenge.link.code).await?,
            ..challenge
        })
    }

    pub async fn accept(&self, caller: &Caller, code: &str) -> Result<Shown> {
        let Challenge { link, pack, secret: SharedSecret { setup, sealed }, .. } =
            self.load(code).await?;
        let (id, origin) = (random_id(), Origin::Challenge(link));
        self.games.start(caller, NewGame { id, pack, setup, origin, sealed }).await
    }

    /// Without its tally.
    async fn load(&self, code: &str) -> Result<Challenge> {
        let code = code.to_ascii_lowercase();
        let is_a_code = code.len() == CODE_LENGTH;
        let loaded = if is_a_code { self.records.load(ids::challenge(&code)).await? } else { None };
        let detail = "There is no challenge with this code. A challenge lives 30 days.";
        let Loaded::<SharedSecret> { value: secret, expires_at } =
            loaded.ok_or_else(|| Refusal::new(Code::ChallengeNotFound, detail))?;
        let pack = self.packs.of_setup(&secret.setup).await?;
        Ok(Challenge {
            link: ChallengeLink { code, expires_at },
            pack,
            secret,
            tally: Tally::default(),
        })
    }
}
