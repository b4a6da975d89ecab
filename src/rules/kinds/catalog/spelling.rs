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

/// By slips, and then by place. `key_at` gives the name that has the sketch at a place. The most
/// alike are compared first, so those that the work does not reach are the least likely.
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
