//! The only code that knows stored bytes: what each record holds, and what it is named.
//!
//! The structs that a version brings are in a folder of its own, and never change once released. The rest of
//! the crate has its own types, which are converted here, and so may change freely.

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
pub mod upgrade;
mod v1;
mod v2;

pub use records::{Storable, decode, encode};
pub use revision::new_pack;
pub use saved::{FinishedGame, HandleLink, LatestResults, SavedGame, UploadList};
