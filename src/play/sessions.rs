//! The console's sessions, and the links that begin one. A session's token is a bearer with the
//! operator's rights. The store has only digests, all in one record, which no backup holds.

use std::time::Duration;

use minicbor::{Decode, Encode};
use moka::sync::Cache;

use super::caller::Identity;
use super::storage::{Decision, Loaded, Records};
use crate::clock::{DAY, Moment};
use crate::format::{Storable, ids};
use crate::refusal::{Facts, Refusal, Result};
use crate::secret::Credential;
use crate::store::{Id, Table};

const LINK_PREFIX: &str = "gl_";
const SESSION_PREFIX: &str = "gs_";
const LINK_LASTS: Duration = Duration::from_secs(15 * 60);
/// After its last use.
const SESSION_LASTS: Duration = DAY.saturating_mul(30);
const RENEW_EVERY: Duration = Duration::from_secs(60 * 60);
/// The limit on links, and also on sessions. Past it, the one that would expire first ends.
const MAX_OF_A_KIND: usize = 50;
const SEEN_FOR: Duration = Duration::from_secs(60);

#[derive(Default, Encode, Decode)]
#[cbor(transparent)]
struct Passes(#[n(0)] Vec<Pass>);

impl Storable for Passes {
    const TABLE: Table = Table::Meta;
}

/// A link's code, or a session's token.
#[derive(Encode, Decode)]
struct Pass {
    #[n(0)]
    digest: Credential,
    #[n(1)]
    expires_at: Moment,
    #[n(2)]
    is_link: bool,
}

pub struct NewPass {
    pub secret: String,
    pub expires_at: Moment,
}

pub struct Sessions {
    records: Records,
    /// The id of the record that has all passes. `None` on a server with no operator key.
    id: Option<Id>,
    /// The digests of the tokens that were good a moment ago.
    seen: Cache<[u8; 32], ()>,
}

fn has_ended() -> Refusal {
    let detail = "This session has ended, or this link has been used or is over 15 minutes old. Sign in again.";
    Refusal::of(Facts::UnknownCredential, detail)
}

impl Passes {
    fn add(&mut self, is_link: bool, now: Moment) -> NewPass {
        let (prefix, lasts) =
            if is_link { (LINK_PREFIX, LINK_LASTS) } else { (SESSION_PREFIX, SESSION_LASTS) };
        let secret = format!("{prefix}{}", hex::encode(rand::random::<[u8; 24]>()));
        self.0.sort_by_key(|pass| (pass.is_link != is_link, pass.expires_at));
        if self.0.iter().filter(|pass| pass.is_link == is_link).count() >= MAX_OF_A_KIND {
            self.0.remove(0);
        }
        let expires_at = now + lasts;
        self.0.push(Pass { digest: Credential::new(secret.as_bytes()), expires_at, is_link });
        NewPass { secret, expires_at }
    }

    fn take(&mut self, bearer: &[u8]) -> Option<Pass> {
        let at = self.0.iter().position(|pass| pass.digest.matches(bearer))?;
        Some(self.0.remove(at))
    }
}

impl Sessions {
    pub(super) fn new(records: Records, operator_key: Option<&Credential>) -> Self {
        let seen = Cache::builder().time_to_live(SEEN_FOR).build();
        Self { records: records.past_cap(), id: operator_key.map(ids::sessions), seen }
    }

    /// Whether `bearer` has the form of a link's code or a session's token.
    pub(super) fn is_pass(bearer: &[u8]) -> bool {
        [LINK_PREFIX, SESSION_PREFIX].iter().any(|prefix| bearer.starts_with(prefix.as_bytes()))
    }

    /// Whether `bearer` was a good session within the last minute. This is for the limits, which cannot
    /// wait for the store, and gives no right.
    pub(super) fn was_just_seen(&self, bearer: &[u8]) -> bool {
        Self::is_pass(bearer) && self.seen.contains_key(&Credential::new(bearer).0)
    }

    /// A link's code is nobody's: all that it can do is begin a session.
    pub(super) async fn identify(&self, bearer: &[u8]) -> Result<Identity> {
        let (id, now) = (self.id.ok_or_else(has_ended)?, self.records.now());
        let mut passes: Passes = self.records.load_or_default(id).await?;
        let pass =
            passes.take(bearer).filter(|pass| now < pass.expires_at).ok_or_else(has_ended)?;
        if pass.is_link {
            return Ok(Identity::default());
        }
        if (now + SESSION_LASTS) - pass.expires_at >= RENEW_EVERY {
            let renew = |passes: &mut Passes, now: Moment| {
                let renewed =
                    passes.take(bearer).map(|it| Pass { expires_at: now + SESSION_LASTS, ..it });
                passes.0.extend(renewed);
                Ok(())
            };
            // A failure is ignored: the console must open on a store that takes no writes, to report
            // that.
            _ = self.change(renew).await;
        }
        self.seen.insert(pass.digest.0, ());
        Ok(Identity::OPERATOR)
    }

    async fn change<T>(&self, change: impl Fn(&mut Passes, Moment) -> Result<T>) -> Result<T> {
        let decide = async |loaded: Option<Loaded<Passes>>, now| {
            let mut passes = loaded.map(|it| it.value).unwrap_or_default();
            passes.0.retain(|pass| now < pass.expires_at);
            let answer = change(&mut passes, now)?;
            match passes.0.iter().map(|pass| pass.expires_at).max() {
                Some(last) => Decision::write(&passes, last, answer),
                None => Ok(Decision::Delete(answer)),
            }
        };
        self.records.confirm_claim().await?;
        let id = self.id.ok_or_else(has_ended)?;
        match self.records.update(id, &decide).await {
            // Damage ends every session, and must not keep the operator from signing in again.
            Err(refusal) if refusal.is_damage => {
                self.records.remove_if_damaged::<Passes>(id).await?;
                self.records.update(id, &decide).await
            }
            outcome => outcome,
        }
    }

    /// Gives the link's code.
    pub async fn make_link(&self, identity: Identity) -> Result<NewPass> {
        identity.require_operator("Making a link to the console")?;
        let link = self.change(|passes, now| Ok(passes.add(true, now))).await?;
        tracing::info!("the operator made a link to the console");
        Ok(link)
    }

    /// Begins a session for the operator, or for the `bearer` of a link's code, which it uses up.
    pub async fn begin(&self, identity: Identity, bearer: &[u8]) -> Result<NewPass> {
        let is_by_link = !identity.has_operator_key && bearer.starts_with(LINK_PREFIX.as_bytes());
        if !is_by_link {
            identity.require_operator("Signing in to the console")?;
        }
        let begin = |passes: &mut Passes, now| match is_by_link && passes.take(bearer).is_none() {
            true => Err(has_ended()),
            false => Ok(passes.add(false, now)),
        };
        let session = self.change(begin).await?;
        tracing::info!(is_by_link, "the operator signed in to the console");
        Ok(session)
    }

    /// Ends the session of `bearer`, or with `None` every session and link.
    pub async fn end(&self, identity: Identity, bearer: Option<&[u8]>) -> Result<()> {
        identity.require_operator("Ending a session")?;
        let end = |passes: &mut Passes, _| {
            passes.0.retain(|pass| bearer.is_some_and(|own| !pass.digest.matches(own)));
            Ok(())
        };
        self.change(end).await?;
        self.seen.invalidate_all();
        tracing::info!(is_everywhere = bearer.is_none(), "the operator signed out of the console");
        Ok(())
    }
}
