//! The server key, split into one subkey for each use.

use chacha20poly1305::aead::{Aead, Payload};
use chacha20poly1305::{XChaCha20Poly1305, XNonce};
use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;

pub const MIN_KEY_BYTES: usize = 32;

/// An HMAC-SHA-256 key with its schedule computed once.
#[derive(Clone)]
pub(super) struct Subkey(Hmac<Sha256>);

impl Subkey {
    fn new(key: &[u8]) -> Self {
        Self(Hmac::new_from_slice(key).expect("HMAC takes a key of any length"))
    }

    /// Each field follows its length, so that no two lists of fields give the same input.
    pub fn derive(&self, fields: &[&[u8]]) -> [u8; 32] {
        let mut mac = self.0.clone();
        for field in fields {
            mac.update(&(field.len() as u32).to_be_bytes());
            mac.update(field);
        }
        mac.finalize().into_bytes().into()
    }

    /// Board 0 adds no field, so a game's first board derives the same as a game of one board.
    pub fn derive_for_board(&self, fields: &[&[u8]], board: u8) -> [u8; 32] {
        match board {
            0 => self.derive(fields),
            _ => self.derive(&[fields, &[&[board]]].concat()),
        }
    }
}

/// Whoever has this has every secret.
#[derive(Clone)]
pub struct ServerKey {
    pub(super) salt: Subkey,
    pub(super) draw: Subkey,
    pub(super) daily: Subkey,
    ids: Subkey,
    seal: XChaCha20Poly1305,
    fingerprint: [u8; 32],
    own_material: Option<String>,
}

impl ServerKey {
    /// `material` has at least `MIN_KEY_BYTES`.
    pub fn new(material: &[u8]) -> Self {
        let root = Subkey::new(material);
        let derive = |label: &str| root.derive(&[b"guessd", label.as_bytes()]);
        Self {
            salt: Subkey::new(&derive("salt")),
            draw: Subkey::new(&derive("draw")),
            daily: Subkey::new(&derive("daily")),
            ids: Subkey::new(&derive("ids")),
            seal: XChaCha20Poly1305::new(&derive("seal").into()),
            fingerprint: derive("fingerprint"),
            own_material: None,
        }
    }

    /// Tells this key from another, and gives away nothing else.
    pub fn fingerprint(&self) -> [u8; 32] {
        self.fingerprint
    }

    /// An id that `fields` always give, and that nobody without this key can tell from a random one.
    pub fn derive_id(&self, fields: &[&[u8]]) -> uuid::Uuid {
        let bytes = self.ids.derive(fields);
        uuid::Builder::from_random_bytes(std::array::from_fn(|at| bytes[at])).into_uuid()
    }

    /// A new random nonce, and the ciphertext under it.
    pub(super) fn encrypt(&self, plain: &[u8]) -> Option<([u8; 24], Vec<u8>)> {
        let nonce: [u8; 24] = rand::random();
        Some((nonce, self.seal.encrypt(&XNonce::from(nonce), Payload::from(plain)).ok()?))
    }

    /// `None` unless `ciphertext` was made with this key, and is unchanged.
    pub fn decrypt(&self, nonce: [u8; 24], ciphertext: &[u8]) -> Option<Vec<u8>> {
        self.seal.decrypt(&XNonce::from(nonce), Payload::from(ciphertext)).ok()
    }

    pub fn random() -> Self {
        Self::own(hex::encode(rand::random::<[u8; MIN_KEY_BYTES]>()))
    }

    /// A key that a server made itself. Its operator may have no copy, so backups carry it.
    pub fn own(material: String) -> Self {
        let key = Self::new(material.as_bytes());
        Self { own_material: Some(material), ..key }
    }

    /// `None` for a key that the operator gave.
    pub fn own_material(&self) -> Option<&str> {
        self.own_material.as_deref()
    }
}
