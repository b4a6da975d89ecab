//! A table to a catalog pack: which columns name the entries, describe them, and give hints.

mod candidate;
mod clues;
mod draft;
mod explain;
mod files;
mod names;
mod namesakes;
mod pick;
mod places;
mod roles;
mod weakness;

pub use draft::draft;
