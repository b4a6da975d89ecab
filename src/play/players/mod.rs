//! Players: their accounts, their credentials, and the lists and rooms that show them.

mod accounts;
mod credentials;
mod jwt;
mod labels;
mod links;
mod listings;
mod owners;
mod pages;

pub use accounts::{Players, Profile, SignedUp, if_active, player_not_found, save};
pub use credentials::Credentials;
pub use jwt::{Issuer, JwtSettings, KeySource};
pub use labels::{check_group, checked_name};
pub use links::Links;
pub use listings::{Listed, Listings, ShownResults, write_place};
pub use owners::Owners;
pub use pages::{file_results, keep_history};
