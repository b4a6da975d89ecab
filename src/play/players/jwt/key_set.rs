//! An issuer's public keys, as a JWKS (RFC 7517) in a file or at a URL.

use std::path::PathBuf;
use std::time::Duration;

use jsonwebtoken::jwk::{AlgorithmParameters, EllipticCurve, Jwk, PublicKeyUse};
use jsonwebtoken::{Algorithm, DecodingKey, Header};
use serde::Deserialize;

use crate::http_client;
use crate::pack::{MEBIBYTE, read_within};

const PATIENCE: Duration = Duration::from_secs(5);

#[derive(Clone, Debug)]
pub enum KeySource {
    File(PathBuf),
    Url(String),
}

#[derive(PartialEq)]
pub struct PublicKey {
    jwk: Jwk,
    /// It follows from the key alone, so a JWT cannot have the key used in another way.
    algorithm: Algorithm,
}

impl PublicKey {
    /// `None` for a shared secret, or a key for other work.
    fn new(jwk: Jwk) -> Option<Self> {
        let algorithm = match &jwk.algorithm {
            AlgorithmParameters::RSA(_) => Algorithm::RS256,
            AlgorithmParameters::EllipticCurve(it) if it.curve == EllipticCurve::P256 => {
                Algorithm::ES256
            }
            AlgorithmParameters::OctetKeyPair(it) if it.curve == EllipticCurve::Ed25519 => {
                Algorithm::EdDSA
            }
            _ => return None,
        };
        let signs =
            jwk.common.public_key_use.as_ref().is_none_or(|it| *it == PublicKeyUse::Signature);
        (signs && DecodingKey::from_jwk(&jwk).is_ok()).then_some(Self { jwk, algorithm })
    }

    pub fn for_checking(&self, header: &Header) -> Option<DecodingKey> {
        let ids = header.kid.as_ref().zip(self.jwk.common.key_id.as_ref());
        let fits = header.alg == self.algorithm && ids.is_none_or(|(named, own)| named == own);
        fits.then(|| DecodingKey::from_jwk(&self.jwk).ok())?
    }
}

impl KeySource {
    /// It blocks. An error is the end of a sentence.
    pub fn read(&self) -> Result<Vec<PublicKey>, String> {
        // Each key is read by itself, so that one of a new kind spoils no other.
        #[derive(Deserialize)]
        struct Jwks {
            keys: Vec<serde_json::Value>,
        }
        let bytes = match self {
            Self::File(path) => read_within(path, MEBIBYTE).map_err(|error| error.to_string())?,
            Self::Url(url) => fetch(url).map_err(|error| error.to_string())?,
        };
        let Jwks { keys } = serde_json::from_slice(&bytes).map_err(|error| {
            format!("it is no JWKS, which is JSON with a list of `keys`: {error}")
        })?;
        let usable =
            keys.into_iter().filter_map(|it| PublicKey::new(serde_json::from_value(it).ok()?));
        Some(Vec::from_iter(usable))
            .filter(|keys| !keys.is_empty())
            .ok_or_else(|| "it has no public key for RS256, ES256 or EdDSA".to_owned())
    }
}

fn fetch(url: &str) -> Result<Vec<u8>, ureq::Error> {
    let config = http_client::config(PATIENCE)
        .http_status_as_error(true)
        .timeout_global(Some(PATIENCE))
        .https_only(url.starts_with("https:"))
        .tls_config(http_client::trusting_the_system());
    config
        .build()
        .new_agent()
        .get(url)
        .call()?
        .body_mut()
        .with_config()
        .limit(MEBIBYTE)
        .read_to_vec()
}
