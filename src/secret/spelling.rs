//! A secret by its spelling, which still names it once its pack has been edited.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};

use minicbor::{Decode, Encode};
use sha2::{Digest, Sha256};
use smallvec::SmallVec;

use super::key::ServerKey;
use super::mismatch::Mismatch;
use super::secrets::{Sealed, Secrets};
use crate::cbor;
use crate::rules::{Entry, Item, Puzzle};

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct Spelling {
    #[n(0)]
    pub text: String,
    /// The entry's id, where the secret is an entry.
    #[n(1)]
    pub id: Option<String>,
    /// A digest of the entry's cells, clues and location, by which it is known after a renaming.
    /// `None` where another entry has the same.
    #[cbor(n(2), with = "cbor")]
    pub facts: Option<[u8; 8]>,
}

fn facts_of(Entry { cells, clues, location, .. }: &Entry) -> Option<[u8; 8]> {
    let digest = Sha256::digest(minicbor::to_vec((cells, clues, location)).ok()?);
    digest.first_chunk().copied()
}

fn entries(puzzle: &Puzzle) -> impl Iterator<Item = (Item, &Entry)> {
    puzzle.secrets().map_while(|item| Some((item, puzzle.show(item).entry?.entry)))
}

impl Spelling {
    pub fn of_each(secrets: &Secrets, puzzle: &Puzzle) -> Vec<Self> {
        secrets.0.iter().map(|&item| Self::new(puzzle, item)).collect()
    }

    pub(super) fn new(puzzle: &Puzzle, item: Item) -> Self {
        let shown = puzzle.show(item);
        let entry = shown.entry.map(|shown| shown.entry);
        let has_no_twin = |own: &&Entry| {
            let is_alike = |other: &Entry| {
                (&other.cells, &other.clues, other.location)
                    == (&own.cells, &own.clues, own.location)
            };
            !entries(puzzle).any(|(other, entry)| other != item && is_alike(entry))
        };
        Self {
            text: shown.text.into_owned(),
            id: entry.map(|entry| entry.id.clone()),
            facts: entry.filter(has_no_twin).and_then(facts_of),
        }
    }

    /// The secret that has this name or alias, or else this id.
    pub(super) fn find(&self, puzzle: &Puzzle) -> Option<Item> {
        let mut names = [&self.text].into_iter().chain(&self.id);
        names.find_map(|name| puzzle.parse_secret(&name.as_str().into()).ok())
    }

    /// The same secrets, sealed for `puzzle`. `None` where `puzzle` has lost one of them, or has
    /// another number of boards.
    pub fn carry_to(
        spellings: &[Self],
        key: &ServerKey,
        puzzle: &Puzzle,
        was_chosen: bool,
    ) -> Result<Option<Vec<Sealed>>, Mismatch> {
        // A word may have left the answers, and stayed among the guesses.
        let is_never_drawn = |&item: &Item| {
            puzzle.choosable_count().is_some() && puzzle.secrets().all(|it| it != item)
        };
        let found: Option<SmallVec<[Item; 1]>> =
            spellings.iter().map(|it| it.find(puzzle)).collect();
        let fills_the_boards = |items: &SmallVec<[Item; 1]>| {
            let different: HashSet<&Item> = items.iter().collect();
            [items.len(), different.len()] == [usize::from(puzzle.rules().boards); 2]
        };
        let Some(items) = found.filter(fills_the_boards) else { return Ok(None) };
        let is_chosen = was_chosen || items.iter().any(is_never_drawn);
        Secrets(items).seal(key, is_chosen).map(Some)
    }
}

/// Finds many spellings among the secrets that one puzzle can draw.
pub(super) struct Finder<'a> {
    puzzle: &'a Puzzle,
    /// `None` where all that may be chosen can be drawn too.
    drawable: Option<HashSet<Item>>,
    by_facts: OnceCell<HashMap<[u8; 8], Item>>,
}

impl<'a> Finder<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let drawable = puzzle.choosable_count().map(|_| puzzle.secrets().collect());
        Self { puzzle, drawable, by_facts: Default::default() }
    }

    /// Unlike `Spelling::find`, this also finds an entry that has a new name and a new id, and is
    /// otherwise unchanged.
    pub fn find(&self, spelling: &Spelling) -> Option<Item> {
        let with_facts = |(item, entry)| Some((facts_of(entry)?, item));
        let by_facts =
            || self.by_facts.get_or_init(|| entries(self.puzzle).filter_map(with_facts).collect());
        let renamed = || spelling.facts.and_then(|facts| by_facts().get(&facts).copied());
        let found = spelling.find(self.puzzle).or_else(renamed)?;
        self.drawable.as_ref().is_none_or(|drawable| drawable.contains(&found)).then_some(found)
    }
}
