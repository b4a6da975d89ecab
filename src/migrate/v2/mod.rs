//! Version 2, which is released and frozen, as version 1 is. It added checksums around each record,
//! backups, and more fields in packs and records.

mod catalog;
mod pack;
mod player;
mod record;
mod room;
mod rules;
mod small_records;

pub use pack::Pack;
pub use record::{Daily, Extended, Player, Record};
pub use room::Room;
pub use small_records::{Results, Totals, Uploads};

pub const VERSION: u8 = 2;
