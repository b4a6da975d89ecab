//! Version 2. The store adds checksums around each record. It brings backups, and packs and records
//! that hold more than version 1 can.

mod backup;
mod catalog;
mod pack;
mod record;
mod rules;
mod site;

pub use backup::BackupItem;
pub use pack::Pack;
pub use record::{Extended, Record};
pub use site::{Totals, Uploads};

pub const VERSION: u8 = 2;
