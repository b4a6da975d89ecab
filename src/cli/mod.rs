//! Flags and commands.

mod flags;
mod health;
mod import;
mod keys;
mod logs;
mod output;
mod packs;
mod rate;
mod run;
mod serve;
mod store;
mod verdict;

pub use run::run;
