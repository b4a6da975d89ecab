//! Version 2. The store adds checksums around each record. It brings backups, and packs and records
//! that hold more than version 1 can.

mod backup;
mod pack;
mod record;

pub use backup::BackupItem;
pub use pack::Pack;
pub use record::{Addition, Record};

pub const VERSION: u8 = 2;
