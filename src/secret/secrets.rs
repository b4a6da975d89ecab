//! A game's secrets: choosing, drawing and sealing them.

use std::fmt;

use minicbor::{Decode, Encode};
use smallvec::SmallVec;
use uuid::Uuid;

use super::key::ServerKey;
use super::mismatch::Mismatch;
use super::shuffle;
use crate::cbor;
use crate::refusal::{Facts, Refusal};
use crate::rules::{Item, Puzzle, Typed};
use crate::text::counted;

/// One for each board, and all different. Only `disclose` gives their values.
pub struct Secrets(pub(super) SmallVec<[Item; 1]>);

impl fmt::Debug for Secrets {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Secrets(..)")
    }
}

/// What a person has given as a request's `secret`, or as its `secrets`.
pub enum Chosen {
    One(Typed),
    Each(Vec<Typed>),
}

/// A secret shared by many games, under XChaCha20-Poly1305. All are the same length.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct Sealed {
    #[cbor(n(0), with = "cbor")]
    pub nonce: [u8; 24],
    #[cbor(n(1), with = "cbor")]
    pub ciphertext: [u8; 32],
    /// A person chose it, so it may be one that no draw gives.
    #[n(2)]
    pub is_chosen: bool,
}

impl Secrets {
    pub fn chosen(puzzle: &Puzzle, chosen: &Chosen) -> Result<Self, Refusal> {
        let (field, given) = match chosen {
            Chosen::One(typed) => ("/secret", std::slice::from_ref(typed)),
            Chosen::Each(all) => ("/secrets", &all[..]),
        };
        let boards = usize::from(puzzle.rules().boards);
        if given.len() != boards {
            let facts = Facts::WrongSecretCount { expected: boards, given: given.len() };
            let (boards, count) = (counted(boards, "board"), given.len());
            let detail =
                format!("This game has {boards}. Give `secrets` one for each, not {count}.");
            return Err(Refusal::of(facts, detail).at(field));
        }
        let mut items = SmallVec::new();
        for (at, typed) in given.iter().enumerate() {
            let here = |refusal: Refusal| match chosen {
                Chosen::One(_) => refusal.at(field),
                Chosen::Each(_) => refusal.at(format!("{field}/{at}")),
            };
            let item = puzzle.parse_secret(typed).map_err(here)?;
            if let Some(earlier) = items.iter().position(|&other| other == item) {
                let (first, second) = (earlier + 1, at + 1);
                let detail =
                    format!("Boards {first} and {second} have the same secret. All must differ.");
                return Err(here(Refusal::of(Facts::SameSecret { first, second }, detail)));
            }
            items.push(item);
        }
        Ok(Self(items))
    }

    /// The secrets that a finished game has revealed, in the order of its boards.
    pub fn revealed(items: impl IntoIterator<Item = Item>) -> Self {
        Self(items.into_iter().collect())
    }

    /// Every list of different secrets is as likely as any other, and one `id` always gives the same.
    pub fn draw(key: &ServerKey, id: Uuid, puzzle: &Puzzle) -> Self {
        let (count, mut taken) = (puzzle.secret_count(), SmallVec::<[u128; 1]>::new());
        let draw = |board: u8| {
            let number = |attempt: u32| {
                let bytes =
                    key.draw.derive_for_board(&[id.as_bytes(), &attempt.to_be_bytes()], board);
                u128::from_be_bytes(std::array::from_fn(|at| bytes[at]))
            };
            // The draw counts only the secrets that are left; `taken`, ascending, puts the others back.
            let among_left = below(count - u128::from(board), number);
            let nth = taken.iter().fold(among_left, |nth, &other| nth + u128::from(other <= nth));
            taken.insert(taken.partition_point(|&other| other < nth), nth);
            puzzle.nth_secret(nth)
        };
        Self((0..puzzle.rules().boards).map(draw).collect())
    }

    /// The secrets of daily `number`, from 1, where its date became final before anyone touched it.
    /// They come in shuffled rounds of their own, which tell nothing of the dates that `Draw` gives.
    /// Where the boards do not divide a round, its last few are left out.
    pub fn of_archive(
        key: &ServerKey,
        pack: &str,
        preset: &str,
        number: u32,
        puzzle: &Puzzle,
    ) -> Self {
        let (count, boards) = (puzzle.secret_count(), u128::from(puzzle.rules().boards));
        let scramble = |round: u128, step: u8, half: u64| {
            let (pack, preset, round) = (pack.as_bytes(), preset.as_bytes(), round.to_be_bytes());
            let bytes =
                key.daily.derive(&[b"archive", pack, preset, &round, &[step], &half.to_be_bytes()]);
            u64::from_be_bytes(std::array::from_fn(|at| bytes[at]))
        };
        let (day, days_in_round) = (u128::from(number - 1), count / boards);
        let first = day / days_in_round * count + day % days_in_round * boards;
        let secret = |index| puzzle.nth_secret(shuffle::in_rounds(index, count, scramble));
        Self((first..first + boards).map(secret).collect())
    }

    pub fn seal(&self, key: &ServerKey, is_chosen: bool) -> Result<Vec<Sealed>, Mismatch> {
        let seal = |item: &Item| {
            let (nonce, ciphertext) = key.encrypt(&item.to_bytes()).ok_or(Mismatch)?;
            let ciphertext = ciphertext.try_into().map_err(|_| Mismatch)?;
            Ok(Sealed { nonce, ciphertext, is_chosen })
        };
        self.0.iter().map(seal).collect()
    }

    pub fn open<'a>(
        key: &ServerKey,
        puzzle: &Puzzle,
        sealed: impl IntoIterator<Item = &'a Sealed>,
    ) -> Result<Self, Mismatch> {
        let open = |Sealed { nonce, ciphertext, .. }: &Sealed| {
            let bytes = key.decrypt(*nonce, ciphertext)?;
            Some(Item::from_bytes(bytes.try_into().ok()?)).filter(|&item| puzzle.holds(item))
        };
        let items: Option<SmallVec<_>> = sealed.into_iter().map(open).collect();
        items
            .filter(|all| all.len() == usize::from(puzzle.rules().boards))
            .map(Self)
            .ok_or(Mismatch)
    }

    /// Only for whatever decides who may see them: a game's keeper, a room's view, or the calendar.
    pub fn disclose(&self) -> &[Item] {
        &self.0
    }
}

/// A number under `count` with no modulo bias, from uniform numbers: one that falls in the last,
/// incomplete run of `count` is passed over.
fn below(count: u128, number: impl Fn(u32) -> u128) -> u128 {
    let complete_runs = u128::MAX - u128::MAX % count;
    (0..).map(number).find(|&number| number < complete_runs).unwrap_or(0) % count
}

#[cfg(test)]
mod tests;
