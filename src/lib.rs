//! guessd is one backend for guessing games: it makes games, takes guesses and returns hints.
//!
//! Its interfaces are the HTTP API and the command line. As a library it offers only [`run`].

mod api;
mod bill;
mod calendar;
mod cbor;
mod cli;
mod clock;
mod daily_zone;
mod draft;
#[cfg(test)]
mod fixtures;
mod format;
mod game;
mod http_client;
mod import;
mod limits;
mod media;
mod metrics;
mod migrate;
mod pack;
mod play;
mod player;
mod refusal;
mod room;
mod rules;
mod secret;
mod shelf;
mod site;
mod solver;
mod store;
mod text;
mod whole_file;

pub use cli::run;

/// For this repository's own tests, benchmarks and fuzzers. Any release may change it.
#[doc(hidden)]
pub mod internals {
    pub mod game {
        pub use crate::game::*;
    }
    pub use crate::api::{HttpSettings, serve};
    pub use crate::format::{backup, revision};
    pub use crate::import::{
        Choices, Growth, Options, Order, Report, from_bundle, table as import_table,
        word_list as import_word_list,
    };
    pub use crate::media::{Portion, Step, cut, without_tags};
    pub use crate::migrate::migrate;
    pub use crate::player::Leaderboard;
    pub use crate::refusal::{Code, Refusal};
    pub use crate::room::Style;
    pub use crate::site::inspect_zip as inspect_site;
    pub use crate::{clock::*, pack::*, play::*, rules::*, secret::*, solver::*, store::*};
}
