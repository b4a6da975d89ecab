//! What proves who a request is from. Only digests are kept, and they are compared in constant time.

use minicbor::{Decode, Encode};
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;

use crate::cbor;

#[derive(Clone, Encode, Decode)]
#[cbor(transparent)]
pub struct Credential(#[cbor(n(0), with = "cbor")] pub [u8; 32]);

impl Credential {
    pub fn new(secret: &[u8]) -> Self {
        Self(Sha256::digest(secret).into())
    }

    pub fn matches(&self, offered: &[u8]) -> bool {
        self.0.ct_eq(&Self::new(offered).0).into()
    }
}

impl std::fmt::Debug for Credential {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("Credential(..)")
    }
}
