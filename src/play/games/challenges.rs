//! One secret for many games.

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::try_join_all;
use uuid::Uuid;

use super::history::{History, Summary};
use super::scorekeeper::Scorekeeper;
use super::service::{Games, ShownGame};
use super::tallies::Tallies;
use crate::clock::DAY;
use crate::format::{FinishedGame, LatestResults, SavedChallenge, SourceGame, ids};
use crate::game::{
    ChallengeLink, Command, Ending, Handle, NewGame, Origin, Setup, SharedSecret, Viewer,
};
use crate::limits::New;
use crate::play::caller::{Caller, Identity, Signup};
use crate::play::packs::{Choice, PackSetup, Packs};
use crate::play::players::{Owners, Profile, if_active};
use crate::play::storage::{Loaded, Records, code_from, random_code, random_id, unless_damaged};
use crate::play::work::bill_for_suggestions;
use crate::player::Tally;
use crate::refusal::{Code, Facts, Refusal, Result};
use crate::rules::Pack;
use crate::secret::{Chosen, Secrets, ServerKey};
use crate::text::quoted;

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
    pub(in crate::play) signup: Signup,
}

pub struct Challenge {
    pub link: ChallengeLink,
    pub pack: Arc<Pack>,
    pub secret: SharedSecret,
    pub tally: Tally,
    /// The game that it was made from. `get` leaves it out once the sender is deleted or banned.
    pub source: Option<SourceGame>,
    pub sender: Option<Profile>,
    is_from_operator: bool,
}

pub struct SentChallenge {
    pub challenge: Challenge,
    /// Whether this request made it.
    pub is_new: bool,
}

pub struct ChallengeResult {
    /// `None` for an anonymous game, or one whose player has been deleted.
    pub player: Option<Profile>,
    pub ending: Ending,
}

impl Challenge {
    fn new(link: ChallengeLink, pack: Arc<Pack>, saved: SavedChallenge) -> Self {
        let SavedChallenge { setup, sealed, source, is_from_operator } = saved;
        let secret = SharedSecret { setup, sealed };
        Self { link, pack, secret, tally: Tally::default(), source, sender: None, is_from_operator }
    }

    fn sender_handle(&self) -> Option<Handle> {
        self.source?.sender
    }
}

/// Refuses a request that names another pack or preset than its game has.
fn require_named(named: &Choice, pack: &Pack, setup: &Setup) -> Result<()> {
    let preset = &pack.preset(setup.preset).id;
    let (field, right) = if named.pack != pack.about.id {
        ("pack", &pack.about.id)
    } else if named.preset.as_ref().is_some_and(|named| named != preset) {
        ("preset", preset)
    } else {
        return Ok(());
    };
    let detail = format!("`{field}` must be that of the game, which is {}.", quoted(right));
    Err(Refusal::new(Code::InvalidRequest, detail).at(format!("/{field}")))
}

impl Challenges {
    pub async fn create(
        &self,
        caller: &Caller,
        choice: &Choice,
        chosen: Option<&Chosen>,
    ) -> Result<Challenge> {
        let PackSetup { pack, setup } = self.games.choose(caller.identity, choice)?;
        setup.rules.require_secret()?;
        if chosen.is_some() {
            self.signup.require_may_choose(caller.identity, &setup.rules)?;
        }
        let puzzle = pack.puzzle(setup.rules.clone());
        let sealed = match chosen {
            Some(chosen) => Secrets::chosen(&puzzle, chosen)
                .inspect_err(|refusal| bill_for_suggestions(&pack, refusal))?
                .seal(&self.key, true)?,
            None => Secrets::draw(&self.key, random_id(), &puzzle).seal(&self.key, false)?,
        };
        let is_from_operator = caller.identity.viewer() == Viewer::Operator;
        let saved = SavedChallenge { setup, sealed, source: None, is_from_operator };
        let (now, mut code) = (self.records.now(), random_code(CODE_LENGTH));
        let expires_at = now + LIFETIME;
        caller.pay_for(New::Challenge)?;
        self.packs.keep(&pack, expires_at, now).await?;
        while !self.records.insert(ids::challenge(&code), &saved, expires_at, now).await? {
            code = random_code(CODE_LENGTH);
        }
        Ok(Challenge::new(ChallengeLink { code, expires_at }, pack, saved))
    }

    /// The code follows from the game and the caller, so asking again finds the same challenge, even
    /// once the game has expired. `named` is the pack and preset that the caller takes it to have.
    pub async fn create_from_game(
        &self,
        caller: &Caller,
        game: Uuid,
        named: &Choice,
    ) -> Result<SentChallenge> {
        let sender = caller.identity.player.map(|player| player.handle);
        let mut code = code_from(ids::challenge_from_game(&self.key, game, sender), CODE_LENGTH);
        let mut found = self.find(&code).await?;
        // A daily that is played again has the id of the game that expired, and needs a code of its own.
        if let Some(sent_until) = found.as_ref().map(|it| it.link.expires_at)
            && let Some(stored) = self.games.find_unless_damaged(caller.identity, game).await?
            && stored.view.created_at + LIFETIME > sent_until
        {
            let id = ids::challenge_from_replay(&self.key, &code, stored.view.created_at);
            code = code_from(id, CODE_LENGTH);
            found = self.find(&code).await?;
        }
        let is_new = match found {
            Some(Challenge { pack, secret, .. }) => {
                require_named(named, &pack, &secret.setup)?;
                false
            }
            None => self.insert_from_game(caller, game, named, &code).await?,
        };
        Ok(SentChallenge { challenge: self.get(caller.identity, &code).await?, is_new })
    }

    /// False if another request has made it meanwhile.
    async fn insert_from_game(
        &self,
        caller: &Caller,
        game: Uuid,
        named: &Choice,
        code: &str,
    ) -> Result<bool> {
        let game = self.games.step(caller.identity, game, Command::Look).await?.view;
        let SharedSecret { setup, sealed } =
            game.for_a_challenge(&self.key).map_err(|refusal| refusal.at("/game"))?;
        require_named(named, &game.pack, &setup)?;
        self.packs
            .require_outside_dailies(caller.identity, &game.pack, &setup)
            .map_err(|refusal| refusal.at("/game"))?;
        self.require_no_contest(&game.origin)?;
        self.packs.require_offered(&game.pack).await?;

        let (sender, now) = (caller.identity.player, self.records.now());
        caller.pay_for(New::Challenge)?;
        self.packs.keep(&game.pack, now + LIFETIME, now).await?;
        if let Some(sender) = sender {
            // This renews the record that leads from the sender's handle to their id.
            self.owners.enrol(sender, now + LIFETIME, |_| Ok(())).await?;
        }
        let source = Some(SourceGame {
            sender: sender.map(|player| player.handle),
            status: game.status,
            guesses: game.turns.len() as u8,
            is_assisted: game.is_assisted,
        });
        let is_from_operator = caller.identity.viewer() == Viewer::Operator;
        let saved = SavedChallenge { setup, sealed, source, is_from_operator };
        self.records.insert(ids::challenge(code), &saved, now + LIFETIME, now).await
    }

    /// Where each person has one try at a daily, its challenge would be a second try for anyone.
    fn require_no_contest(&self, origin: &Origin) -> Result<()> {
        match origin.daily().map(|daily| daily.day.final_at) {
            Some(final_at) if self.signup == Signup::Operator && self.records.now() < final_at => {
                let detail = format!(
                    "On this server a daily can be a challenge once it is final, at {final_at}."
                );
                let facts = Facts::NoChallengeYet { final_at: final_at.to_string() };
                Err(Refusal::of(facts, detail).at("/game"))
            }
            _ => Ok(()),
        }
    }

    pub async fn get(&self, identity: Identity, code: &str) -> Result<Challenge> {
        let mut challenge = self.load(code).await?;
        challenge.tally = self.tallies.challenge_totals(&challenge.link.code).await?;
        if let Some(handle) = challenge.sender_handle() {
            challenge.sender =
                self.profile(Some(handle), identity).await?.filter(|it| !it.is_banned);
            challenge.source.take_if(|_| challenge.sender.is_none());
        }
        Ok(challenge)
    }

    /// `None` for no handle, or for that of a player who has been deleted.
    async fn profile(&self, handle: Option<Handle>, seen_by: Identity) -> Result<Option<Profile>> {
        let Some(member) = self.owners.find(handle, seen_by).await? else { return Ok(None) };
        let loaded = unless_damaged(self.records.load(member.id.into_bytes()).await)?;
        Ok(if_active(loaded, member).map(|player| Profile::new(member.id, &player, seen_by)))
    }

    /// Newest first, and without banned players'.
    pub async fn results(&self, identity: Identity, code: &str) -> Result<Vec<ChallengeResult>> {
        let id = ids::challenge(&self.load(code).await?.link.code);
        let latest = self.records.load::<LatestResults>(id).await?.map(|it| it.value.0);
        let result = async |FinishedGame { owner, ending, .. }| -> Result<_> {
            Ok(ChallengeResult { player: self.profile(owner, identity).await?, ending })
        };
        let mut results = try_join_all(latest.into_iter().flatten().map(result)).await?;
        results.retain(|result| result.player.as_ref().is_none_or(|player| !player.is_banned));
        Ok(results)
    }

    /// A player has one game for each challenge, and gets that one again. Its sender has none.
    pub async fn accept(&self, caller: &Caller, code: &str) -> Result<ShownGame> {
        let challenge = self.load(code).await?;
        let sender = challenge.sender_handle();
        let Challenge {
            link, pack, secret: SharedSecret { setup, sealed }, is_from_operator, ..
        } = challenge;
        let mut id = random_id();
        if let Some(member) = caller.identity.player {
            if sender == Some(member.handle) {
                let detail = "You made this challenge from your own game, so you cannot play it.";
                return Err(Refusal::of(Facts::OwnChallenge, detail));
            }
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
        if !is_from_operator {
            self.packs
                .require_outside_dailies(caller.identity, &pack, &setup)
                .map_err(|refusal| refusal.with(|it| it.field = None))?;
        }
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
        found.ok_or_else(|| Refusal::of(Facts::ChallengeTried, detail))
    }

    /// Without its tally and its sender. `code` is as a person has typed it.
    async fn load(&self, code: &str) -> Result<Challenge> {
        let code = code.to_ascii_lowercase();
        let found = if code.len() == CODE_LENGTH { self.find(&code).await? } else { None };
        let detail = "There is no challenge with this code. A challenge lives 30 days.";
        found.ok_or_else(|| Refusal::new(Code::ChallengeNotFound, detail))
    }

    async fn find(&self, code: &str) -> Result<Option<Challenge>> {
        let loaded = self.records.load::<SavedChallenge>(ids::challenge(code)).await?;
        let Some(Loaded { value: saved, expires_at }) = loaded else { return Ok(None) };
        let pack = self.packs.of_setup(&saved.setup).await?;
        Ok(Some(Challenge::new(ChallengeLink { code: code.to_owned(), expires_at }, pack, saved)))
    }
}
