//! The part of a pack's files that is particular to its kind.

mod alphabet;
pub mod catalog;
pub mod code;
pub mod languages;
pub mod words;
