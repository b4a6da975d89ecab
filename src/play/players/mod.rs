//! Players: their accounts, their credentials, and the counting of their games.

mod accounts;
mod credentials;
mod labels;
mod scorekeeper;

pub use accounts::{Players, Profile, SignedUp};
pub use credentials::Credentials;
pub use scorekeeper::{CurrentStats, STORED_WITHIN, Scorekeeper};
