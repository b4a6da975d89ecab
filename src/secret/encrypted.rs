//! Any value that would give a secret away, as a record keeps it.

use std::marker::PhantomData;

use minicbor::{Decode, Encode};

use super::key::ServerKey;
use super::mismatch::Mismatch;
use crate::cbor;

/// The value is padded to a multiple of this, so that its length tells next to nothing.
const PADDED_TO: usize = 128;

/// Under XChaCha20-Poly1305.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct Encrypted<T> {
    #[cbor(n(0), with = "cbor")]
    nonce: [u8; 24],
    #[cbor(n(1), with = "minicbor::bytes")]
    ciphertext: Vec<u8>,
    #[cbor(skip)]
    holds: PhantomData<T>,
}

impl<T: Encode<()> + for<'b> Decode<'b, ()>> Encrypted<T> {
    pub fn new(key: &ServerKey, value: &T) -> Result<Self, Mismatch> {
        let mut bytes = minicbor::to_vec(value).map_err(|_| Mismatch)?;
        bytes.resize(bytes.len().next_multiple_of(PADDED_TO), 0);
        let (nonce, ciphertext) = key.encrypt(&bytes).ok_or(Mismatch)?;
        Ok(Self { nonce, ciphertext, holds: PhantomData })
    }

    pub fn open(&self, key: &ServerKey) -> Result<T, Mismatch> {
        let bytes = key.decrypt(self.nonce, &self.ciphertext).ok_or(Mismatch)?;
        minicbor::decode(&bytes).map_err(|_| Mismatch)
    }
}
