//! The use cases, as small services. Each loads, steps, swaps, and acts on the events. Nothing here
//! knows of HTTP.
//!
//! A future is as large as its largest step, and is copied as it is passed on. So the steps that
//! few requests take are boxed.

mod advice;
mod backups;
mod caller;
mod capacity;
mod challenges;
mod community;
mod dailies;
mod games;
mod history;
mod hosting;
mod leaderboards;
mod listings;
mod moderation;
mod packs;
mod players;
mod records;
mod replicas;
mod rooms;
mod services;
mod tenancy;
mod turnout;

mod upkeep;
mod work;

pub use advice::Solved;
pub use backups::{Restored, restore};
pub use caller::{Caller, Identity, New, Signup};
pub use challenges::{Challenge, ChallengeResult};
pub use community::{DayResult, MAX_RANK, OwnPlace, Ranked};
pub use dailies::{Daily, Disclosed, Scheduled, When, WhichDate};
pub use games::{ReadAhead, Shown};

pub use listings::Listed;
pub use packs::{Choice, Files, OpenFile, Uploaded};
pub use players::{CurrentStats, Profile, SignedUp};
pub use records::{Records, unless_damaged};
pub use rooms::Watch;
pub use services::{Play, Settings, Storage};
pub use tenancy::{is_claimed, is_empty, replace_claim};
