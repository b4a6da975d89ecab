//! A catalog's part of `pack.toml`, its `entries.csv`, and the files that its cells name.

mod attributes;
pub mod cell;
mod clue_cells;
pub mod columns;
pub mod entries;
pub mod files;
mod giveaways;
pub mod ids;
mod name_search;
mod read;
mod trial_steps;

pub use giveaways::clues_among_translations;
pub use read::{read, sorted_by_name, try_effects};
