//! Copying a store out while it serves, and filling another from the copy.

mod restore;
mod stream;

pub use restore::{Restored, restore};
pub use stream::Backups;
