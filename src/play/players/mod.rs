//! Players: their accounts, their credentials, and the counting of their games.

mod accounts;
mod credentials;
mod labels;
mod scorekeeper;

pub use accounts::{Players, Profile, SignedUp, if_active, player_not_found};
pub use credentials::Credentials;
pub use labels::{check_group, checked_name};
pub use scorekeeper::{CurrentStats, STORED_WITHIN, Scorekeeper};
