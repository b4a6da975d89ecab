//! Copying a store out while it serves, and filling another from the copy.

mod daily;
mod restore;
mod stream;

pub use daily::{DailyBackups, KeptBackup};
pub use restore::{Restored, restore};
pub use stream::Backups;
