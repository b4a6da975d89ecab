//! The use cases, as small services in a folder for each subject. Nothing here knows of HTTP.
//!
//! Each subject uses only those before it in this order: queue, caller, work, storage, packs, site,
//! activity, sessions, rooms, players, games, dailies, drafts, hosting, leaderboards, groups, operating.
//! A service calls the services in its own fields, and does not reach through them to others.
//!
//! A future is as large as its largest step, and is copied as it is passed on. So the steps that
//! few requests take are boxed.

mod activity;
mod caller;
mod dailies;
mod drafts;
mod games;
mod groups;
mod hosting;
mod leaderboards;
mod operating;
mod packs;
mod players;
mod queue;
mod rooms;
mod services;
mod sessions;
mod site;
mod storage;
mod work;

pub use caller::{Caller, Identity, Signup};
pub use dailies::{CalendarDay, Daily, Disclosed, Scheduled, When, WhichDate};
pub use drafts::{FileEdit, Imported, PackStanding, Review};
pub use games::{
    Challenge, ChallengeResult, CurrentStats, PastDaily, SentChallenge, ShownGame, Solved,
};
pub use groups::DayResult;
pub use hosting::Watch;
pub use leaderboards::{MAX_RANK, OwnPlace, Ranked};
pub use operating::{
    Bookmark, DirectoryPage, Health, KeptBackup, Notice, Restored, StoreKind, restore,
};
pub use packs::{Choice, Files, OpenFile, TypedFile, Uploaded};
pub use players::{
    JwtSettings, KeySource, Listed, Profile, SignedUp, file_results, keep_history, write_place,
};
pub use services::{Play, Settings, Storage};
pub use sessions::NewPass;
pub use site::Sites;
pub use storage::{Decision, Loaded, Records, is_claimed, is_empty, replace_claim, unless_damaged};
