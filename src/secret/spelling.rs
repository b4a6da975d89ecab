//! Secrets by their spelling, which still names them once their pack has been edited.

use std::collections::HashSet;

use chacha20poly1305::XNonce;
use chacha20poly1305::aead::{Aead, Payload};
use smallvec::SmallVec;

use super::key::ServerKey;
use super::secrets::{Mismatch, Sealed, Secrets};
use crate::rules::{Item, Puzzle};

/// The text is padded to a multiple of this, so that its length tells next to nothing.
const PADDED_TO: usize = 128;

/// Two lines for each secret, under XChaCha20-Poly1305: its text and, for an entry, its id.
#[derive(Clone, Debug, PartialEq)]
pub struct SealedSpelling {
    pub nonce: [u8; 24],
    pub ciphertext: Vec<u8>,
}

impl SealedSpelling {
    pub fn new(key: &ServerKey, sealed: &[Sealed], puzzle: &Puzzle) -> Result<Self, Mismatch> {
        let lines = |&item: &Item| {
            let shown = puzzle.show(item);
            format!("{}\n{}", shown.text, shown.entry.map_or("", |shown| &shown.entry.id))
        };
        let all: Vec<String> = Secrets::open(key, puzzle, sealed)?.0.iter().map(lines).collect();
        let mut text = all.join("\n").into_bytes();
        text.resize(text.len().next_multiple_of(PADDED_TO), b'\n');
        let nonce: [u8; 24] = rand::random();
        let ciphertext = key.seal.encrypt(&XNonce::from(nonce), Payload::from(&text[..]));
        Ok(Self { nonce, ciphertext: ciphertext.map_err(|_| Mismatch)? })
    }

    /// The same secrets, sealed for `puzzle`. `None` where that has lost one, or has other boards.
    pub fn carry_to(
        &self,
        key: &ServerKey,
        puzzle: &Puzzle,
        was_chosen: bool,
    ) -> Result<Option<Vec<Sealed>>, Mismatch> {
        let opened = key.seal.decrypt(&XNonce::from(self.nonce), Payload::from(&*self.ciphertext));
        let text = opened.ok().and_then(|bytes| String::from_utf8(bytes).ok()).ok_or(Mismatch)?;
        let lines: Vec<&str> = text.trim_end_matches('\n').lines().collect();
        let find = |spellings: &[&str]| {
            let mut spellings = spellings.iter().filter(|line| !line.is_empty());
            spellings.find_map(|&spelling| puzzle.parse_secret(&spelling.into()).ok())
        };
        // A word may have left the answers, and stayed among the guesses.
        let is_never_drawn = |&item: &Item| {
            puzzle.choosable_count().is_some() && puzzle.secrets().all(|it| it != item)
        };
        let found: Option<SmallVec<[Item; 1]>> = lines.chunks(2).map(find).collect();
        let fills_the_boards = |items: &SmallVec<[Item; 1]>| {
            let different: HashSet<&Item> = items.iter().collect();
            [items.len(), different.len()] == [usize::from(puzzle.rules().boards); 2]
        };
        let Some(items) = found.filter(fills_the_boards) else { return Ok(None) };
        let is_chosen = was_chosen || items.iter().any(is_never_drawn);
        Secrets(items).seal(key, is_chosen).map(Some)
    }
}
