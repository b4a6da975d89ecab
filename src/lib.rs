//! guessd is one backend for guessing games: it makes games, takes guesses and returns hints.
//!
//! Its interfaces are the HTTP API and the command line. As a library it offers only [`run`].

mod api;
mod cli;
mod clock;
#[cfg(test)]
mod fixtures;
mod import;
mod metrics;
mod pack;
mod play;
mod refusal;
mod rules;
mod secret;
mod solver;
mod store;
mod text;

pub use cli::run;

/// For this repository's own tests, benchmarks and fuzzers. Any release may change it.
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals {
    pub use crate::api::{HttpSettings, serve};
    pub use crate::clock::{Clock, DAY, Moment};
    pub use crate::import::{
        Options, Report, table as import_table, word_list as import_word_list,
    };
    pub use crate::pack::{BuiltinPacks, Draft, Pack, Shelf, Sources};
    pub use crate::play::{Caller, Choice, Game, Identity, Play, Settings, Signup, When};
    pub use crate::rules::{Item, Puzzle, Symmetry, Turn, Typed};
    pub use crate::secret::{Credential, Secret, ServerKey};
    pub use crate::solver::{Adviser, Case, Strategy, rate};
    pub use crate::store::{
        DiskStore, FORMAT_VERSION, Id, Key, MemoryStore, Record, RedisStore, Score, Store, Stored,
        Swap, Table, Unavailable,
    };
}
