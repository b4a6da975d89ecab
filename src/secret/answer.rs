//! A game's secret: drawing it, committing to it, sealing it and revealing it.

use std::fmt;

use chacha20poly1305::XNonce;
use chacha20poly1305::aead::{Aead, Payload};
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;
use uuid::Uuid;

use super::key::ServerKey;
use super::shuffle;
use crate::refusal::Refusal;
use crate::rules::{ClueSource, ClueValue, Item, Mark, Puzzle, Typed};

/// A game's answer. It can score a guess, and gives its value only to `reveal` and `disclose`.
pub struct Secret(pub(super) Item);

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Secret(..)")
    }
}

/// `sha256(salt + ":" + text)`: what the store keeps, and the public commitment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Commitment(pub [u8; 32]);

/// A secret shared by many games, under XChaCha20-Poly1305. All are the same length.
#[derive(Clone, Debug, PartialEq)]
pub struct Sealed {
    pub nonce: [u8; 24],
    pub ciphertext: [u8; 32],
    /// A person chose it, so it may be one that no draw gives.
    pub is_chosen: bool,
}

pub struct Reveal {
    pub secret: Item,
    pub salt: String,
}

#[derive(Debug, thiserror::Error)]
#[error("a stored secret does not check: the server key has changed, or the record is damaged")]
pub struct Mismatch;

impl From<Mismatch> for Refusal {
    fn from(cause: Mismatch) -> Self {
        Self::damage(cause)
    }
}

impl Secret {
    pub fn chosen(puzzle: &Puzzle, typed: &Typed) -> Result<Self, Refusal> {
        puzzle.parse_secret(typed).map(Self).map_err(|refusal| refusal.at("/secret"))
    }

    /// Every secret of `puzzle` is as likely as any other, and one `id` always gives the same.
    pub fn draw(key: &ServerKey, id: Uuid, puzzle: &Puzzle) -> Self {
        let number = |attempt: u32| {
            let bytes = key.draw.derive(&[id.as_bytes(), &attempt.to_be_bytes()]);
            u128::from_be_bytes(std::array::from_fn(|at| bytes[at]))
        };
        Self(puzzle.nth_secret(below(puzzle.secret_count(), number)))
    }

    /// The secret of daily `number`, from 1. They come in shuffled rounds: none twice in a round, nor
    /// on two dates running.
    pub fn of_daily(
        key: &ServerKey,
        pack: &str,
        preset: &str,
        number: u32,
        puzzle: &Puzzle,
    ) -> Self {
        let scramble = |round: u128, step: u8, half: u64| {
            let (pack, preset) = (pack.as_bytes(), preset.as_bytes());
            let bytes = key.daily.derive(&[
                pack,
                preset,
                &round.to_be_bytes(),
                &[step],
                &half.to_be_bytes(),
            ]);
            u64::from_be_bytes(std::array::from_fn(|at| bytes[at]))
        };
        Self(puzzle.nth_secret(shuffle::in_rounds(
            (number - 1).into(),
            puzzle.secret_count(),
            scramble,
        )))
    }

    /// The shared secret where game `id` has one, and else its own.
    pub fn of_game(
        key: &ServerKey,
        id: Uuid,
        puzzle: &Puzzle,
        sealed: Option<&Sealed>,
    ) -> Result<Self, Mismatch> {
        sealed.map_or_else(|| Ok(Self::draw(key, id, puzzle)), |sealed| sealed.open(key, puzzle))
    }

    /// The secret of game `id`, checked against its commitment.
    pub fn recover(
        key: &ServerKey,
        id: Uuid,
        puzzle: &Puzzle,
        sealed: Option<&Sealed>,
        commitment: Commitment,
    ) -> Result<Self, Mismatch> {
        let secret = Self::of_game(key, id, puzzle, sealed)?;
        if secret.commit(key, id, puzzle).0.ct_eq(&commitment.0).into() {
            Ok(secret)
        } else {
            Err(Mismatch)
        }
    }

    pub fn commit(&self, key: &ServerKey, id: Uuid, puzzle: &Puzzle) -> Commitment {
        let text = puzzle.show(self.0).text;
        let digest = Sha256::new()
            .chain_update(salt(key, id))
            .chain_update(":")
            .chain_update(text.as_bytes());
        Commitment(digest.finalize().into())
    }

    pub fn seal(&self, key: &ServerKey, is_chosen: bool) -> Result<Sealed, Mismatch> {
        let nonce: [u8; 24] = rand::random();
        let sealed = key.seal.encrypt(&XNonce::from(nonce), Payload::from(&self.0.to_bytes()[..]));
        Ok(Sealed {
            nonce,
            ciphertext: sealed.ok().and_then(|bytes| bytes.try_into().ok()).ok_or(Mismatch)?,
            is_chosen,
        })
    }

    pub fn score(&self, puzzle: &Puzzle, guess: Item) -> Mark {
        puzzle.score(guess, self.0)
    }

    /// Only for a clue that is open.
    pub fn clue(&self, puzzle: &Puzzle, source: ClueSource) -> Option<ClueValue> {
        puzzle.clue_of(self.0, source)
    }

    /// Only for a date that is final, or for the operator.
    pub fn disclose(self) -> Item {
        self.0
    }

    /// Only for a game that has ended.
    pub fn reveal(self, key: &ServerKey, id: Uuid) -> Reveal {
        Reveal { secret: self.0, salt: salt(key, id) }
    }
}

impl Sealed {
    pub fn open(&self, key: &ServerKey, puzzle: &Puzzle) -> Result<Secret, Mismatch> {
        let opened =
            key.seal.decrypt(&XNonce::from(self.nonce), Payload::from(&self.ciphertext[..]));
        let bytes = opened.ok().and_then(|bytes| bytes.try_into().ok()).ok_or(Mismatch)?;
        Some(Item::from_bytes(bytes)).filter(|&item| puzzle.holds(item)).map(Secret).ok_or(Mismatch)
    }
}

/// In hex, as the commitment takes it.
fn salt(key: &ServerKey, id: Uuid) -> String {
    hex::encode(key.salt.derive(&[id.as_bytes()]))
}

/// A number under `count` with no modulo bias, from uniform numbers: one that falls in the last,
/// incomplete run of `count` is passed over.
fn below(count: u128, number: impl Fn(u32) -> u128) -> u128 {
    let complete_runs = u128::MAX - u128::MAX % count;
    (0..).map(number).find(|&number| number < complete_runs).unwrap_or(0) % count
}

#[cfg(test)]
mod tests;
