//! A table to a catalog pack: which columns name the entries, describe them, and give hints.

mod candidate;
mod draft;
mod explain;
mod names;
mod namesakes;
mod pick;
mod roles;
mod weakness;

pub use draft::draft;
