//! Version 2, which is frozen as version 1 is. The store adds checksums around each record. It brings backups, and packs and records
//! that hold more than version 1 can.

mod catalog;
mod pack;
mod player;
mod record;
mod room;
mod rules;
mod site;

pub use pack::Pack;
pub use record::{Daily, Extended, Player, Record};
pub use room::Room;
pub use site::{Results, Totals, Uploads};

pub const VERSION: u8 = 2;
