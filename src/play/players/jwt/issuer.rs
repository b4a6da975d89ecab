//! From a JWT to its account.

use std::sync::Arc;
use std::time::Duration;

use jsonwebtoken::errors::{Error, ErrorKind};
use jsonwebtoken::{Algorithm, Validation};
use serde::Deserialize;
use sha2::{Digest, Sha256};
use uuid::Uuid;

use super::key_set::KeySource;
use super::keys::{Keys, Verified};
use crate::bill;
use crate::clock::{Clock, Moment};
use crate::format::ids;
use crate::refusal::{Facts, Refusal, Result};
use crate::secret::ServerKey;

const ALGORITHMS: [Algorithm; 3] = [Algorithm::RS256, Algorithm::ES256, Algorithm::EdDSA];
/// For clocks that differ.
const LEEWAY: Duration = Duration::from_secs(60);
const WORK_OF_A_SIGNATURE: usize = 96 * 1024;

#[derive(Clone, Debug)]
pub struct JwtSettings {
    pub issuer: String,
    pub audience: String,
    pub keys: KeySource,
}

pub struct Issuer {
    settings: JwtSettings,
    pub(in crate::play) keys: Keys,
    key: Arc<ServerKey>,
    clock: Arc<dyn Clock>,
}

/// Times are in seconds since 1970.
#[derive(Deserialize)]
struct Claims {
    sub: String,
    exp: f64,
    nbf: Option<f64>,
    iat: Option<f64>,
}

fn refused(why: impl std::fmt::Display) -> Refusal {
    Refusal::of(Facts::BadJwt, format!("The credential is no JWT that this server takes: {why}."))
}

impl Issuer {
    pub(in crate::play) fn new(
        settings: JwtSettings,
        key: Arc<ServerKey>,
        clock: Arc<dyn Clock>,
    ) -> Self {
        Self { keys: Keys::new(settings.keys.clone(), clock.clone()), settings, key, clock }
    }

    pub(in crate::play) async fn account_of(&self, jwt: &[u8]) -> Result<Uuid> {
        let digest = Sha256::digest(jwt).into();
        let Verified { account, valid_from, expires_at } =
            match self.keys.known().verified.get(&digest) {
                Some(verified) => verified,
                None => Box::pin(self.verify(jwt, digest)).await?,
            };
        let now = self.clock.now();
        if now + LEEWAY < valid_from {
            return Err(refused(format_args!("it is not valid before {valid_from}")));
        } else if now >= expires_at + LEEWAY {
            let detail = "The JWT has expired. Get a new one from its issuer.";
            return Err(Refusal::of(Facts::ExpiredJwt, detail));
        }
        Ok(account)
    }

    /// Checks all but the JWT's times. The library would check those by the system's clock, and only
    /// once, whereas the result is cached.
    async fn verify(&self, jwt: &[u8], digest: [u8; 32]) -> Result<Verified> {
        let header =
            jsonwebtoken::decode_header(jwt).ok().filter(|it| ALGORITHMS.contains(&it.alg));
        let header =
            header.ok_or_else(|| refused("it must be signed with RS256, ES256 or EdDSA"))?;
        let mut validation = Validation::new(header.alg);
        validation.validate_exp = false;
        validation.set_required_spec_claims(&["iss", "aud"]);
        validation.set_issuer(&[&self.settings.issuer]);
        validation.set_audience(&[&self.settings.audience]);

        let known = self.keys.for_header(&header).await?;
        let mut checks = known.for_checking(&header).map(|key| {
            bill::work(WORK_OF_A_SIGNATURE);
            jsonwebtoken::decode::<Claims>(jwt, &key, &validation)
        });
        let is_by_another_key = |error: &Error| *error.kind() == ErrorKind::InvalidSignature;
        let checked = checks.find(|checked| !checked.as_ref().is_err_and(is_by_another_key));
        let checked = checked.ok_or_else(|| refused("none of its issuer's keys has signed it"))?;
        let Claims { sub, exp, nbf, iat } = checked.map_err(|error| self.explain(&error))?.claims;
        if sub.is_empty() {
            return Err(refused("its `sub` is empty"));
        }
        let moment = |seconds: f64| Moment((seconds * 1000.0) as i64);
        let verified = Verified {
            account: ids::jwt_player(&self.key, &self.settings.issuer, &sub),
            valid_from: nbf.into_iter().chain(iat).map(moment).max().unwrap_or_default(),
            expires_at: moment(exp),
        };
        known.verified.insert(digest, verified);
        Ok(verified)
    }

    fn explain(&self, error: &Error) -> Refusal {
        match error.kind() {
            ErrorKind::InvalidIssuer => {
                refused(format_args!("its `iss` must be {}", self.settings.issuer))
            }
            ErrorKind::InvalidAudience => {
                refused(format_args!("its `aud` must be {}", self.settings.audience))
            }
            _ => refused(error),
        }
    }
}
