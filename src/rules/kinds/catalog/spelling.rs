//! The names within a few slips of a text, found with a bounded amount of work.

use super::sketch::Sketch;
use crate::text::{differing_parts, slips, slips_allowed};

/// In cells of an edit distance's table, which take a few nanoseconds each.
const WORK: usize = 750_000;
/// What a comparison costs besides its cells and the bytes of its name.
const WORK_TO_COMPARE: usize = 50;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Misspelled {
    pub slips: usize,
    /// A position in the sketches.
    pub place: usize,
}

/// The names within a few slips of `typed`, sorted by slips and then by place. `key_at` gives the
/// name whose sketch is at a place. The most alike are compared first, so any that are left when
/// `WORK` runs out are the least likely.
pub fn misspelled<'a>(
    typed: &'a str,
    sketches: &[Sketch],
    key_at: impl Fn(usize) -> &'a str,
) -> Vec<Misspelled> {
    let (allowed, own) = (slips_allowed(typed), Sketch::new(typed));
    let mut by_unlikeness = vec![Vec::new(); Sketch::most_unlikeness(allowed) + 1];
    for (place, sketch) in sketches.iter().enumerate() {
        if let Some(unlikeness) = sketch.unlikeness(&own, allowed)
            && by_unlikeness[unlikeness].len() < WORK / WORK_TO_COMPARE
        {
            by_unlikeness[unlikeness].push(place);
        }
    }

    let (mut found, mut work) = (Vec::new(), 0);
    for place in by_unlikeness.into_iter().flatten() {
        let key = key_at(place);
        let (typed, name) = differing_parts(typed, key);
        found.extend(slips(typed, name, allowed).map(|slips| Misspelled { slips, place }));
        work += WORK_TO_COMPARE + key.len() + typed.chars().count() * name.chars().count();
        if work > WORK {
            break;
        }
    }
    found.sort_unstable();
    found
}

/// The places of the names that would begin with `typed` but for one slip.
pub fn begun_with_a_slip<'a>(
    typed: &'a str,
    sketches: &'a [Sketch],
    key_at: impl Fn(usize) -> &'a str,
) -> impl Iterator<Item = usize> {
    let (own, length) = (Sketch::new(typed), typed.chars().count());
    let likely = (0..sketches.len()).filter(move |&place| sketches[place].may_nearly_contain(&own));
    likely.take(WORK / (WORK_TO_COMPARE + 3 * length * length)).filter(move |&place| {
        let name = key_at(place);
        let ends = name.char_indices().map(|(at, _)| at).chain([name.len()]);
        ends.skip(length - 1).take(3).any(|end| slips(typed, &name[..end], 1).is_some())
    })
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    #[test]
    fn among_many_names_alike_few_are_compared_and_the_likeliest_first() {
        let middle = "ab".repeat(90);
        let mut names = vec![format!("c{middle}c"); 20_000];
        names.push(format!("x{middle}xx"));
        let sketches: Vec<Sketch> = names.iter().map(|name| Sketch::new(name)).collect();
        let (typed, compared) = (format!("x{middle}x"), Cell::new(0));
        let found = misspelled(&typed, &sketches, |place| {
            compared.set(compared.get() + 1);
            &names[place]
        });
        assert_eq!((found[0].place, found[0].slips, found[1].slips), (20_000, 1, 2));
        assert!(compared.get() < 30, "{compared:?}");
    }
}
