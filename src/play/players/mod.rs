//! Players: their accounts, their credentials, and the lists and rooms that show them.

mod accounts;
mod credentials;
mod labels;
mod listings;
mod owners;
mod pages;

pub use accounts::{Players, Profile, SignedUp, if_active, player_not_found, save};
pub use credentials::Credentials;
pub use labels::{check_group, checked_name};
pub use listings::{About, Listed, Listings, write_place};
pub use owners::Owners;
pub use pages::{file_results, keep_history};
