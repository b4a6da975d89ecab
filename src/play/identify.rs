//! From a credential to its player, whose life each use renews.

use std::time::Duration;

use uuid::Uuid;

use super::caller::Member;
use super::player::{Life, PlayerRecord};
use super::players::{MAX_LABEL_BYTES, is_label};
use super::records::{Decision, Held};
use super::{Identity, Play, Result};
use crate::clock::Moment;
use crate::refusal::{Code, Refusal};

pub(super) const TOKEN_PREFIX: &str = "gp_";
/// Use renews a player, but with one write in this time at most.
const RENEW_EVERY: Duration = Duration::from_secs(60 * 60);

pub(super) fn unknown_credential() -> Refusal {
    Refusal::new(
        Code::Unauthorized,
        "The credential is not a player's token or the operator key. The player may have expired or been deleted.",
    )
}

impl Play {
    /// `bearer` is a token or the operator key; `external_id` goes only with the key.
    pub async fn identify(&self, bearer: &[u8], external_id: Option<&[u8]>) -> Result<Identity> {
        let has_operator_key = self.is_operator_key(bearer);
        let player = match external_id.map(str::from_utf8) {
            None if has_operator_key => None,
            None => Some(self.identify_by_token(bearer).await?),
            Some(Ok(external_id)) if has_operator_key && is_label(external_id) => {
                Some(self.identify_external(external_id).await?)
            }
            Some(_) => {
                let detail = format!(
                    "Guessd-Player needs the operator key, and an id of 1 to {MAX_LABEL_BYTES} bytes of UTF-8."
                );
                return Err(Refusal::new(Code::Unauthorized, detail));
            }
        };
        Ok(Identity { player, has_operator_key })
    }

    async fn identify_by_token(&self, token: &[u8]) -> Result<Member> {
        let id = token
            .strip_prefix(TOKEN_PREFIX.as_bytes())
            .and_then(|rest| Uuid::try_parse_ascii(rest.get(..32)?).ok());
        let id = id.ok_or_else(unknown_credential)?;
        let decide = async |held: Option<Held<PlayerRecord>>, now| {
            let held = held
                .filter(|held| held.value.token.as_ref().is_some_and(|known| known.matches(token)));
            renewed(id, held.ok_or_else(unknown_credential)?, now)
        };
        match self.update(id.into_bytes(), decide).await? {
            Some(member) => Ok(member),
            None => self.finish_erasing(id).await.and(Err(unknown_credential())),
        }
    }

    async fn identify_external(&self, external_id: &str) -> Result<Member> {
        let id = self.key.derive_id(&[b"player", external_id.as_bytes()]);
        let decide = async |held: Option<Held<PlayerRecord>>, now| match held {
            Some(held) if held.value.life != Life::Erased => renewed(id, held, now),
            erased => {
                let tries = erased.map(|held| held.value.tries).unwrap_or_default();
                let mut player = PlayerRecord {
                    external_id: Some(external_id.to_owned()),
                    tries,
                    ..PlayerRecord::new(now)
                };
                player.save(now, Some(Member { id, handle: player.handle }))
            }
        };
        loop {
            match self.update(id.into_bytes(), decide).await? {
                Some(member) => return Ok(member),
                None => self.finish_erasing(id).await?,
            }
        }
    }
}

/// `None` for a player who is being erased.
fn renewed(
    id: Uuid,
    Held { value: mut player, expires_at }: Held<PlayerRecord>,
    now: Moment,
) -> Result<Decision<Option<Member>>> {
    let member = (player.life == Life::Active).then_some(Member { id, handle: player.handle });
    if member.is_some() && player.expiry(now) - expires_at >= RENEW_EVERY {
        player.save(now, member)
    } else {
        Ok(Decision::Leave(member))
    }
}
