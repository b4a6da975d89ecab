//! From a credential to its player, whose life each use renews.

use std::sync::Arc;
use std::time::Duration;

use uuid::Uuid;

use super::accounts::{Players, TOKEN_PREFIX, save, unknown_credential};
use super::labels::{MAX_LABEL_BYTES, is_label};
use super::listings::Listings;
use crate::bill;
use crate::clock::Moment;
use crate::format::ids;
use crate::play::caller::{Identity, KnownPlayer};
use crate::play::storage::{Decision, Loaded, Records};
use crate::player::{LONGEST_LIFETIME, Life, Login, Player};
use crate::refusal::{Code, Refusal, Result};
use crate::secret::{Credential, ServerKey};

/// Use renews a player, but with one write in this time at most.
const RENEW_EVERY: Duration = Duration::from_secs(60 * 60);

pub struct Credentials {
    pub(in crate::play) records: Records,
    pub(in crate::play) players: Players,
    pub(in crate::play) listings: Listings,
    pub(in crate::play) key: Arc<ServerKey>,
    pub(in crate::play) operator_key: Option<Credential>,
}

impl Credentials {
    pub fn is_operator_key(&self, offered: &[u8]) -> bool {
        self.operator_key.as_ref().is_some_and(|key| key.matches(offered))
    }

    /// `bearer` is a token or the operator key; `external_id` goes only with the key.
    pub async fn identify(&self, bearer: &[u8], external_id: Option<&[u8]>) -> Result<Identity> {
        let has_operator_key = self.is_operator_key(bearer);
        let player = match external_id.map(str::from_utf8) {
            // A generated client may give its one credential to every scheme in the spec.
            _ if external_id == Some(bearer) => {
                let detail = "Guessd-Player holds the same credential as Authorization. It is for your own id for a person, so have your client send the credential as a bearer token alone.";
                return Err(Refusal::new(Code::Unauthorized, detail));
            }
            None if has_operator_key => None,
            None => Some(self.by_token(bearer).await?),
            Some(Ok(external_id)) if has_operator_key && is_label(external_id) => {
                Some(self.by_external_id(external_id).await?)
            }
            Some(_) => {
                let detail = format!(
                    "Guessd-Player needs the operator key, and an id of 1 to {MAX_LABEL_BYTES} bytes of UTF-8."
                );
                return Err(Refusal::new(Code::Unauthorized, detail));
            }
        };
        Ok(Identity { player, has_operator_key, ..Identity::default() })
    }

    /// The player `id`, unless their record needs more than reading. Most requests need no more.
    async fn if_in_order(&self, id: Uuid) -> Result<Option<Login>> {
        let (loaded, now) =
            (self.records.load::<Login>(id.into_bytes()).await?, self.records.now());
        let is_fresh = |it: &Loaded<Login>| {
            it.value
                .expiry_if_in_order(now)
                .is_some_and(|expiry| expiry - it.expires_at < RENEW_EVERY)
        };
        Ok(loaded.filter(is_fresh).map(|loaded| loaded.value))
    }

    async fn by_token(&self, token: &[u8]) -> Result<KnownPlayer> {
        let digits = token.strip_prefix(TOKEN_PREFIX.as_bytes()).and_then(|rest| rest.get(..32));
        let id =
            Uuid::try_parse_ascii(digits.unwrap_or_default()).map_err(|_| unknown_credential())?;
        let is_right =
            |own: &Option<Credential>| own.as_ref().is_some_and(|own| own.matches(token));
        if let Some(Login { handle, token, .. }) = self.if_in_order(id).await? {
            return is_right(&token)
                .then_some(KnownPlayer { id, handle })
                .ok_or_else(unknown_credential);
        }
        let is_theirs = |it: &Loaded<Player>| is_right(&it.value.token);
        let decide = async |loaded: Option<_>, now| {
            let loaded = loaded.filter(is_theirs).ok_or_else(unknown_credential)?;
            renewed(&self.records, id, loaded, now).await
        };
        let found = self.records.update(id.into_bytes(), decide).await?;
        self.catch_up(id, found).await?.ok_or_else(unknown_credential)
    }

    /// The player is made on first use, even in a full store.
    async fn by_external_id(&self, external_id: &str) -> Result<KnownPlayer> {
        let id = ids::external_player(&self.key, external_id);
        if let Some(Login { handle, .. }) = self.if_in_order(id).await? {
            return Ok(KnownPlayer { id, handle });
        }
        let decide = async |loaded: Option<Loaded<Player>>, now| match loaded {
            Some(loaded) if loaded.value.life != Life::Erased => {
                renewed(&self.records, id, loaded, now).await
            }
            erased => {
                self.records.confirm_claim().await?;
                let tries = erased.map(|loaded| loaded.value.tries).unwrap_or_default();
                let (external_id, handle) = (Some(external_id.to_owned()), rand::random());
                let mut player = Player { external_id, tries, ..Player::new(handle, now) };
                let made = Renewed::Active(KnownPlayer { id, handle });
                Box::pin(save(&self.records, &mut player, now, made)).await
            }
        };
        let records = self.records.past_cap();
        loop {
            let found = records.update(id.into_bytes(), decide).await?;
            if let Some(member) = self.catch_up(id, found).await? {
                return Ok(member);
            }
        }
    }

    /// Does what a renewal, or a crash, has left to do. `None` for a player who is now erased.
    async fn catch_up(&self, id: Uuid, found: Renewed) -> Result<Option<KnownPlayer>> {
        match found {
            Renewed::Active(member) => Ok(Some(member)),
            Renewed::WithStalePlaces(member) => {
                // The request does not depend on it, and the next one tries again.
                _ = self.listings.refresh(id).await;
                Ok(Some(member))
            }
            Renewed::Erasing => self.players.finish_erasing(id).await.and(Ok(None)),
        }
    }
}

enum Renewed {
    Active(KnownPlayer),
    WithStalePlaces(KnownPlayer),
    Erasing,
}

async fn renewed(
    records: &Records,
    id: Uuid,
    loaded: Loaded<Player>,
    now: Moment,
) -> Result<Decision<Renewed>> {
    let Loaded { value: mut player, expires_at } = loaded;
    if player.life != Life::Active {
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
