//! Flags and commands.

mod backup;
mod certificate;
mod check;
mod console;
mod flags;
mod health;
mod http;
mod import;
mod jwt;
mod keys;
mod logs;
mod output;
mod packs;
mod perfect_play;
mod rate;
mod restore;
mod run;
mod salvage;
mod serve;
mod signals;
mod site;
mod store;
mod upkeep;
mod verdict;

pub use run::run;
