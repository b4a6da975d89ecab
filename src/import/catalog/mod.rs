//! A table to a catalog pack: which columns name the entries, describe them, and give hints.

mod candidate;
mod draft;
mod names;
mod pick;
mod roles;

pub use draft::draft;
