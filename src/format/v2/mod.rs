//! Version 2. Records keep the layouts of version 1, and the store adds checksums around them. It
//! brings backups, and packs that hold more than version 1 can.

mod backup;
mod pack;

pub use backup::BackupItem;
pub use pack::Pack;

pub const VERSION: u8 = 2;
