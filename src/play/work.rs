//! Bills the work that grows with a pack's size, and that shows in no store call and no answer.
//! The weights follow the times in docs/reference/performance.md.

use crate::bill;
use crate::refusal::{Code, Refusal};
use crate::rules::{Pack, Puzzle};

const FOR_AN_ADVERSARYS_SECRET: usize = 16;
const FOR_AN_ENTRY_THAT_MAY_BE_MEANT: usize = 8;
const FOR_AN_ENTRY_AND_A_FILTER: usize = 64;

fn entries_in(pack: &Pack) -> usize {
    pack.catalog().map_or(0, |catalog| catalog.entries().len())
}

/// The adversary goes through all the secrets to answer a guess, and again to show one at the end.
pub fn bill_for_adversary(puzzle: &Puzzle) {
    if puzzle.rules().adversary {
        bill::work(puzzle.secret_count() as usize * FOR_AN_ADVERSARYS_SECRET);
    }
}

/// Only the latest few pools are remembered, so one that is no preset's may be found anew each time.
pub fn bill_for_pool(pack: &Pack, filters: usize) {
    bill::work(entries_in(pack) * filters * FOR_AN_ENTRY_AND_A_FILTER);
}

/// The refusal of an unknown name has looked through the catalog for names like it.
pub fn bill_for_suggestions(pack: &Pack, refusal: &Refusal) {
    if refusal.code == Code::UnknownEntry {
        bill::work(entries_in(pack) * FOR_AN_ENTRY_THAT_MAY_BE_MEANT);
    }
}
