//! What the operator does, and what a server does by itself.

mod backups;
mod checkup;
mod directory;
mod moderation;
mod replicas;
mod upkeep;

pub use backups::{Backups, DailyBackups, KeptBackup, Restored, restore};
pub use checkup::{Checkup, Health, Notice, StoreKind};
pub use directory::{Bookmark, Directory, DirectoryPage};
pub use moderation::Moderation;
pub use replicas::Replicas;
pub use upkeep::Upkeep;
