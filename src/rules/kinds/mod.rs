//! Each kind of game, whole: how its guesses are read, its secrets counted, and its hints made.

pub mod catalog;
pub mod code;
pub mod equations;
pub mod words;
