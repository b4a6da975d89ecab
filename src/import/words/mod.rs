//! A list of words to a words pack.

mod draft;
mod letters;
mod listing;
mod sorter;
mod writing;

pub use draft::draft;
