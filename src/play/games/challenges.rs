//! One secret for many games.

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::try_join_all;

use super::history::{History, Summary};
use super::scorekeeper::Scorekeeper;
use super::service::{Games, ShownGame};
use super::tallies::Tallies;
use crate::clock::DAY;
use crate::format::{FinishedGame, LatestResults, ids};
use crate::game::{ChallengeLink, Ending, NewGame, Origin, SharedSecret};
use crate::limits::New;
use crate::play::caller::{Caller, Identity};
use crate::play::packs::{Choice, PackSetup, Packs};
use crate::play::players::{Owners, Profile, if_active};
use crate::play::storage::{Loaded, Records, random_code, random_id, unless_damaged};
use crate::play::work::bill_for_suggestions;
use crate::player::Tally;
use crate::refusal::{Code, Refusal, Result};
use crate::rules::Pack;
use crate::secret::{Chosen, Secrets, ServerKey};

const LIFETIME: Duration = DAY.saturating_mul(30);
/// Over 57 bits.
const CODE_LENGTH: usize = 12;

pub struct Challenges {
    pub(in crate::play) records: Records,
    pub(in crate::play) packs: Arc<Packs>,
    pub(in crate::play) games: Arc<Games>,
    pub(in crate::play) history: History,
    pub(in crate::play) tallies: Tallies,
    pub(in crate::play) owners: Owners,
    pub(in crate::play) scorekeeper: Scorekeeper,
    pub(in crate::play) key: Arc<ServerKey>,
}

pub struct Challenge {
    pub link: ChallengeLink,
    pub pack: Arc<Pack>,
    pub secret: SharedSecret,
    pub tally: Tally,
}

pub struct ChallengeResult {
    /// `None` for an anonymous game, or one whose player has been deleted.
    pub player: Option<Profile>,
    pub ending: Ending,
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
            Some(chosen) => Secrets::chosen(&puzzle, chosen)
                .inspect_err(|refusal| bill_for_suggestions(&pack, refusal))?
                .seal(&self.key, true)?,
            None => Secrets::draw(&self.key, random_id(), &puzzle).seal(&self.key, false)?,
        };
        let (secret, now) = (SharedSecret { setup, sealed }, self.records.now());
        let mut link = ChallengeLink { code: random_code(CODE_LENGTH), expires_at: now + LIFETIME };
        caller.pay_for(New::Challenge)?;
        self.packs.keep(&pack, link.expires_at, now).await?;
        while !self
            .records
            .insert(ids::challenge(&link.code), &secret, link.expires_at, now)
            .await?
        {
            link.code = random_code(CODE_LENGTH);
        }
        Ok(Challenge { link, pack, secret, tally: Tally::default() })
    }

    pub async fn get(&self, code: &str) -> Result<Challenge> {
        let challenge = self.load(code).await?;
        Ok(Challenge {
            tally: self.tallies.challenge_totals(&challenge.link.code).await?,
            ..challenge
        })
    }

    /// Newest first, and without banned players'.
    pub async fn results(&self, identity: Identity, code: &str) -> Result<Vec<ChallengeResult>> {
        let id = ids::challenge(&self.load(code).await?.link.code);
        let latest = self.records.load::<LatestResults>(id).await?.map(|it| it.value.0);
        let result = async |FinishedGame { owner, ending, .. }| -> Result<_> {
            let mut player = None;
            if let Some(member) = self.owners.find(owner, identity).await? {
                let loaded = unless_damaged(self.records.load(member.id.into_bytes()).await)?;
                player = if_active(loaded, member).map(|it| Profile::new(member.id, &it, identity));
            }
            Ok(ChallengeResult { player, ending })
        };
        let mut results = try_join_all(latest.into_iter().flatten().map(result)).await?;
        results.retain(|result| result.player.as_ref().is_none_or(|player| !player.is_banned));
        Ok(results)
    }

    /// A player has one game for each challenge, and gets that one again.
    pub async fn accept(&self, caller: &Caller, code: &str) -> Result<ShownGame> {
        let Challenge { link, pack, secret: SharedSecret { setup, sealed }, .. } =
            self.load(code).await?;
        let mut id = random_id();
        if let Some(member) = caller.identity.player {
            id = ids::challenge_game(&self.key, member.handle, &link.code);
            if let Some(game) = self.games.find(caller.identity, id).await? {
                return Ok(game);
            }
            self.scorekeeper.settle_expired(id, member).await?;
            if self.tallies.has_tried(&link, member.handle).await? {
                return self.find_among_latest(caller.identity, &link).await;
            }
        }
        self.packs.require_offered(&pack).await?;
        let origin = Origin::Challenge(link);
        self.games.start(caller, NewGame { id, pack, setup, origin, sealed }).await
    }

    /// For a player who has had their try, and has no game under the usual id. Either it has expired,
    /// or it came from an older store with a random id.
    async fn find_among_latest(
        &self,
        identity: Identity,
        link: &ChallengeLink,
    ) -> Result<ShownGame> {
        let is_the_try = |(_, game): &(_, Summary)| game.origin.challenge() == Some(link);
        let detail = "This player has had their try at this challenge, and that game has expired.";
        let latest = self.history.summaries(identity, None, 0, usize::MAX).await?;
        let found = match latest.into_iter().rfind(is_the_try) {
            Some((_, game)) => self.history.whole(identity, game.id).await?,
            None => None,
        };
        found.ok_or_else(|| Refusal::new(Code::Forbidden, detail))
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
