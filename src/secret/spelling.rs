//! A secret by its spelling, which still names it once its pack has been edited.

use chacha20poly1305::XNonce;
use chacha20poly1305::aead::{Aead, Payload};

use super::answer::{Mismatch, Sealed, Secret};
use super::key::ServerKey;
use crate::rules::Puzzle;

/// The text is padded to a multiple of this, so that its length tells next to nothing.
const PADDED_TO: usize = 128;

/// The secret's text and, for an entry, its id on a second line, under XChaCha20-Poly1305.
#[derive(Clone, Debug, PartialEq)]
pub struct SealedSpelling {
    pub nonce: [u8; 24],
    pub ciphertext: Vec<u8>,
}

impl SealedSpelling {
    pub fn new(key: &ServerKey, sealed: &Sealed, puzzle: &Puzzle) -> Result<Self, Mismatch> {
        let shown = puzzle.show(sealed.open(key, puzzle)?.0);
        let id = shown.entry.map_or("", |shown| &shown.entry.id);
        let mut text = format!("{}\n{id}", shown.text).into_bytes();
        text.resize(text.len().next_multiple_of(PADDED_TO), b'\n');
        let nonce: [u8; 24] = rand::random();
        let ciphertext = key.seal.encrypt(&XNonce::from(nonce), Payload::from(&text[..]));
        Ok(Self { nonce, ciphertext: ciphertext.map_err(|_| Mismatch)? })
    }

    /// The same secret, sealed for `puzzle`. `None` where that no longer has it.
    pub fn carry_to(
        &self,
        key: &ServerKey,
        puzzle: &Puzzle,
        was_chosen: bool,
    ) -> Result<Option<Sealed>, Mismatch> {
        let opened = key.seal.decrypt(&XNonce::from(self.nonce), Payload::from(&*self.ciphertext));
        let text = opened.ok().and_then(|bytes| String::from_utf8(bytes).ok()).ok_or(Mismatch)?;
        let mut spellings = text.lines().filter(|line| !line.is_empty());
        let found = spellings.find_map(|spelling| puzzle.parse_secret(&spelling.into()).ok());
        // A word may have left the answers, and stayed among the guesses.
        let is_never_drawn =
            |item| puzzle.choosable_count().is_some() && puzzle.secrets().all(|it| it != item);
        found.map(|item| Secret(item).seal(key, was_chosen || is_never_drawn(item))).transpose()
    }
}
