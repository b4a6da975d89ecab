//! What each record is named, and how it becomes bytes. `migrate` has all that is older.
//!
//! A stored type derives minicbor's `Encode` and `Decode`, with a number on each field and variant.
//! A number is never changed or used again. A new field takes the next one, and is an `Option` or has
//! `skip_if`, so that the records which lack it are still read.

pub mod backup;
mod backup_item;
pub mod claim;
pub mod file_part;
pub mod ids;
mod records;
pub mod revision;
mod saved;
pub mod scores;
#[cfg(test)]
mod tests;

pub use records::{Loadable, Storable, decode, encode};
pub use revision::new_pack;
pub use saved::{
    FinishedGame, GameToSave, HandleLink, LatestResults, SavedChallenge, SavedGame, SourceGame,
};
