//! Strict pack files to checked, immutable packs.

mod csv_rows;
mod fault;
mod fields;
mod folder;
mod kinds;
mod manifest;
mod sources;
#[cfg(test)]
mod tests;
mod unread;
mod write;

pub use csv_rows::{MISQUOTED, csv_rows};
pub use fault::{Faults, Place};
pub use folder::{Folder, MEBIBYTE, read_within};
pub use kinds::entries::{MAX_CELLS, MAX_ENTRIES, MAX_NAME_CHARS, image_url};
pub use kinds::languages::alphabet_of;
pub use kinds::words;
pub use manifest::{ID_RULE, is_id};
pub use sources::{BuiltinPacks, Checked, PackSet, Sources, check};
pub use write::Draft;
