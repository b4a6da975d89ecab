//! The use cases, as small services. Each loads, steps, swaps, and acts on the events. Nothing here
//! knows of HTTP.
//!
//! A future is as large as its largest step, and is copied as it is passed on. So the steps that
//! few requests take are boxed.

mod advice;
mod backups;
mod caller;
mod challenges;
mod dailies;
mod games;
mod leaderboards;
mod packs;
mod players;
mod records;
mod services;
mod tenancy;
mod turnout;
mod upkeep;

pub use advice::Solved;
pub use backups::{Restored, restore};
pub use caller::{Caller, Identity, Signup};
pub use challenges::Challenge;
pub use dailies::{Daily, Disclosed, When, WhichDate};
pub use games::Shown;
pub use leaderboards::MAX_RANK;
pub use packs::{Choice, OpenFile, Uploaded};
pub use players::{CurrentStats, Profile, SignedUp};
pub use services::{Play, Settings};
pub use tenancy::is_claimed;
