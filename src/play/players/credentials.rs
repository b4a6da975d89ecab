//! From a credential to its player, whose life each use renews.

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::LocalBoxFuture;
use uuid::Uuid;

use super::accounts::{Players, Profile, TOKEN_PREFIX, save, unknown_credential};
use super::jwt::Issuer;
use super::labels::{MAX_LABEL_BYTES, is_label};
use super::links::Links;
use crate::bill;
use crate::clock::Moment;
use crate::format::ids;
use crate::play::caller::{Identity, KnownPlayer};
use crate::play::sessions::Sessions;
use crate::play::storage::{Decision, Loaded, Records};
use crate::player::{LONGEST_LIFETIME, Life, Login, Player};
use crate::refusal::{Code, Refusal, Result};
use crate::secret::{Credential, ServerKey};

/// Use renews a player, but with one write in this time at most.
const RENEW_EVERY: Duration = Duration::from_secs(60 * 60);

pub struct Credentials {
    pub(in crate::play) records: Records,
    pub(in crate::play) players: Players,
    pub(in crate::play) links: Links,
    pub(in crate::play) sessions: Arc<Sessions>,
    pub(in crate::play) issuer: Option<Issuer>,
    pub(in crate::play) key: Arc<ServerKey>,
    pub(in crate::play) operator_key: Option<Credential>,
}

impl Credentials {
    /// Whether no limit applies to `bearer`: it is the operator key, or a session of the console.
    pub fn is_unlimited(&self, bearer: &[u8]) -> bool {
        self.is_operator_key(bearer) || self.sessions.was_just_seen(bearer)
    }

    fn is_operator_key(&self, offered: &[u8]) -> bool {
        self.operator_key.as_ref().is_some_and(|key| key.matches(offered))
    }

    /// `bearer` is a token, a JWT, a session or the operator key; `external_id` goes only with the key.
    pub async fn identify(&self, bearer: &[u8], external_id: Option<&[u8]>) -> Result<Identity> {
        let has_operator_key = self.is_operator_key(bearer);
        let issuer = self.issuer.as_ref().filter(|_| !bearer.starts_with(TOKEN_PREFIX.as_bytes()));
        let identity = Identity { has_operator_key, ..Identity::default() };
        let (account, external_id) = match external_id.map(str::from_utf8) {
            // A generated client may give its one credential to every scheme in the spec.
            _ if external_id == Some(bearer) => {
                let detail = "Guessd-Player holds the same credential as Authorization. It is for your own id for a person, so have your client send the credential as a bearer token alone.";
                return Err(Refusal::new(Code::Unauthorized, detail));
            }
            None if has_operator_key => return Ok(identity),
            None if Sessions::is_pass(bearer) => {
                return Box::pin(self.sessions.identify(bearer)).await;
            }
            None => match issuer {
                Some(issuer) => (issuer.account_of(bearer).await?, None),
                None => {
                    return Ok(Identity { player: Some(self.by_token(bearer).await?), ..identity });
                }
            },
            Some(Ok(external_id)) if has_operator_key && is_label(external_id) => {
                (ids::external_player(&self.key, external_id), Some(external_id))
            }
            Some(_) => {
                let detail = format!(
                    "Guessd-Player needs the operator key, and an id of 1 to {MAX_LABEL_BYTES} bytes of UTF-8."
                );
                return Err(Refusal::new(Code::Unauthorized, detail));
            }
        };
        let player = Some(self.by_account(account, external_id).await?);
        Ok(Identity { player, account: Some(account), ..identity })
    }

    /// The player who has `token` takes the place of the caller's own.
    pub async fn link(&self, identity: Identity, token: &str) -> Result<Profile> {
        let account = identity.require_account("A link")?;
        let linking = async {
            self.links.link(account, self.by_token(token.as_bytes()).await?, identity).await
        };
        // A client that is told `unauthorized` would give up the credential that it sent as its own.
        linking.await.map_err(|refusal| match refusal.code {
            Code::Unauthorized => {
                let detail = "`token` is no player's. It may have been replaced, or its player may have expired or been deleted.";
                Refusal::new(Code::InvalidRequest, detail).at("/token")
            }
            _ => refusal,
        })
    }

    /// Reads the JWT issuer's keys again, if there is one. Call it about once an hour.
    pub async fn refresh_jwt_keys(&self) -> Result<()> {
        let Some(issuer) = &self.issuer else { return Ok(()) };
        issuer.keys.refresh().await
    }

    async fn login(&self, id: Uuid) -> Result<Option<Loaded<Login>>> {
        self.records.load(id.into_bytes()).await
    }

    /// Whether the record needs no more than reading. Most requests find it so.
    fn is_in_order(&self, login: &Loaded<Login>) -> bool {
        let expiry = login.value.expiry_if_in_order(self.records.now());
        expiry.is_some_and(|expiry| expiry - login.expires_at < RENEW_EVERY)
    }

    async fn by_token(&self, token: &[u8]) -> Result<KnownPlayer> {
        let digits = token.strip_prefix(TOKEN_PREFIX.as_bytes()).and_then(|rest| rest.get(..32));
        let id =
            Uuid::try_parse_ascii(digits.unwrap_or_default()).map_err(|_| unknown_credential())?;
        let is_among = |own: &[Credential]| own.iter().rev().any(|own| own.matches(token));
        if let Some(Loaded { value, .. }) = self.login(id).await?.filter(|it| self.is_in_order(it))
        {
            let member = KnownPlayer { id, handle: value.handle };
            return is_among(&value.tokens).then_some(member).ok_or_else(unknown_credential);
        }
        let decide = async |loaded: Option<Loaded<Player>>, now| {
            let loaded = loaded.filter(|it| is_among(&it.value.tokens));
            renewed(&self.records, id, loaded.ok_or_else(unknown_credential)?, now).await
        };
        self.until_found(async || Ok((id, self.records.update(id.into_bytes(), decide).await?)))
            .await
    }

    /// With no `external_id`, the account is a JWT's.
    async fn by_account(&self, account: Uuid, external_id: Option<&str>) -> Result<KnownPlayer> {
        let mut id = account;
        let mut login = self.login(account).await?;
        if let Some(linked) = login.as_ref().and_then(|it| it.value.linked_player()) {
            (id, login) = (linked, self.login(linked).await?);
        }
        match login.filter(|it| self.is_in_order(it)) {
            Some(login) => Ok(KnownPlayer { id, handle: login.value.handle }),
            None => self.until_found(async || self.renew_or_make(account, external_id).await).await,
        }
    }

    /// An account's player is made on first use, even in a full store.
    async fn renew_or_make(
        &self,
        account: Uuid,
        external_id: Option<&str>,
    ) -> Result<(Uuid, Renewed)> {
        let id = self.links.holder(account).await?;
        let decide = async |loaded: Option<Loaded<Player>>, now| {
            let tries = match loaded {
                Some(loaded)
                    if loaded.value.life != Life::Erased || loaded.value.successor.is_some() =>
                {
                    return renewed(&self.records, id, loaded, now).await;
                }
                gone => gone.map(|loaded| loaded.value.tries).unwrap_or_default(),
            };
            if id != account {
                self.players.release(account, id, &tries).await?;
                return Ok(Decision::Leave(Renewed::Released));
            }
            self.records.confirm_claim().await?;
            bill::renewed_player(1.0);
            let mut player = Player {
                external_id: external_id.map(String::from),
                signs_in_by_jwt: external_id.is_none(),
                tries,
                ..Player::new(rand::random(), now)
            };
            let made = Renewed::WithStalePlaces(KnownPlayer { id, handle: player.handle });
            save(&self.records, &mut player, now, made).await
        };
        Ok((id, self.records.past_cap().update(id.into_bytes(), decide).await?))
    }

    /// Calls `renew` until it finds a player or refuses. Between calls, it completes any erasure or
    /// link that is under way, or that a crash has cut short.
    fn until_found<'a>(
        &'a self,
        renew: impl AsyncFn() -> Result<(Uuid, Renewed)> + 'a,
    ) -> LocalBoxFuture<'a, Result<KnownPlayer>> {
        Box::pin(async move {
            loop {
                match renew().await? {
                    (_, Renewed::Active(member)) => return Ok(member),
                    (id, Renewed::WithStalePlaces(member)) => {
                        // The request does not depend on it, and the next one tries again.
                        _ = self.players.listings.refresh(id).await;
                        return Ok(member);
                    }
                    (id, Renewed::Erasing) => self.players.finish_erasing(id).await?,
                    (id, Renewed::Linking) => _ = self.links.successor_of(id).await?,
                    (_, Renewed::Released) => {}
                }
            }
        })
    }
}

enum Renewed {
    Active(KnownPlayer),
    WithStalePlaces(KnownPlayer),
    Erasing,
    Linking,
    /// An account's linked player was gone, so it is free for a new one.
    Released,
}

async fn renewed(
    records: &Records,
    id: Uuid,
    loaded: Loaded<Player>,
    now: Moment,
) -> Result<Decision<Renewed>> {
    let Loaded { value: mut player, expires_at } = loaded;
    if player.successor.is_some() {
        return Ok(Decision::Leave(Renewed::Linking));
    } else if player.life != Life::Active {
        return Ok(Decision::Leave(Renewed::Erasing));
    }
    let later = player.expiry(now) - expires_at;
    let decision = match later >= RENEW_EVERY {
        true => {
            bill::renewed_player(later.div_duration_f64(LONGEST_LIFETIME));
            Box::pin(save(records, &mut player, now, ())).await?
        }
        false => Decision::Leave(()),
    };
    let found = if player.has_stale_places() { Renewed::WithStalePlaces } else { Renewed::Active };
    Ok(decision.answering(found(KnownPlayer { id, handle: player.handle })))
}
