//! Follows a plan: reads the cells and finds the files that it uses, and makes a pack of them.

mod clues;
mod contents;
mod files;
mod images;

pub use clues::{ClueColumn, items};
pub use contents::Contents;
pub use files::Files;
