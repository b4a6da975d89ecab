//! A list of words to a words pack.

mod assemble;
mod letters;
mod listing;
mod sorter;
mod writing;

pub use assemble::assemble;
