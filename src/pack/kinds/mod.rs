//! The part of a pack's files that is particular to its kind.

mod alphabet;
pub mod attributes;
pub mod cell;
pub mod code;
pub mod entries;
pub mod languages;
pub mod words;
