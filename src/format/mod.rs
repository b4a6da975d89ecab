//! The only code that knows stored bytes: what each record holds, and what it is named.
//!
//! Each version's structs are in a folder of their own, and never change once released. The rest of
//! the crate has its own types, which are converted here, and so may change freely.

pub mod claim;
pub mod ids;
mod records;
pub mod revision;
mod saved;
pub mod scores;
#[cfg(test)]
mod tests;
mod v1;

pub use records::{Storable, decode, encode};
pub use revision::new_pack;
pub use saved::{Owner, SavedGame};
