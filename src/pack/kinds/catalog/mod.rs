//! A catalog's part of `pack.toml`, its `entries.csv`, and the files that its cells name.

mod attributes;
pub mod cell;
pub mod columns;
pub mod entries;
pub mod files;
mod giveaways;
mod ids;
mod read;

pub use giveaways::clues_among_translations;
pub use read::read;
