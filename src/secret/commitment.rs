//! The proof that a board's secret never moved.

use minicbor::{Decode, Encode};
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;
use uuid::Uuid;

use super::key::ServerKey;
use super::mismatch::Mismatch;
use crate::cbor;

/// `sha256(salt + ":" + text)`: what the store keeps, and what a player sees from the start.
#[derive(Clone, Copy, Debug, PartialEq, Encode, Decode)]
#[cbor(transparent)]
pub struct Commitment(#[cbor(n(0), with = "cbor")] pub [u8; 32]);

impl Commitment {
    pub fn new(salt: &str, text: &str) -> Self {
        Self(
            Sha256::new().chain_update(salt).chain_update(":").chain_update(text).finalize().into(),
        )
    }

    pub fn check(self, stored: Self) -> Result<(), Mismatch> {
        if self.0.ct_eq(&stored.0).into() { Ok(()) } else { Err(Mismatch) }
    }
}

/// In hex, as the commitment takes it. Each board of each game has its own.
pub fn salt(key: &ServerKey, game: Uuid, board: u8) -> String {
    hex::encode(key.salt.derive_for_board(&[game.as_bytes()], board))
}
