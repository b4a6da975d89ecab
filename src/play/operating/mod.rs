//! What the operator does, and what a server does by itself.

mod backups;
mod moderation;
mod replicas;
mod upkeep;

pub use backups::{Backups, Restored, restore};
pub use moderation::Moderation;
pub use replicas::Replicas;
pub use upkeep::Upkeep;
