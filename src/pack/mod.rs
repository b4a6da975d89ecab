//! Strict pack files to checked, immutable packs.

mod archive;
mod builtin;
mod bundle;
mod changes;
mod check;
mod code_page;
mod csv_rows;
mod fault;
mod fields;
mod file_names;
mod findings;
mod folder;
mod icon;
mod id;
mod kinds;
mod manifest;
mod media;
mod names;
mod presets;
mod reading;
mod schedule;
mod set;
mod sheet;
mod sources;
#[cfg(test)]
mod tests;
mod translations;
mod write;

pub use archive::{Archive, MAX_ARCHIVE_BYTES, MAX_FILES};
pub use builtin::BuiltinPacks;
pub use bundle::Bundle;
pub use changes::Changes;
pub use check::{Checked, check};
pub use csv_rows::{MISQUOTED, csv_rows};
pub use fault::{Fault, Faults, Place};
pub(crate) use fields::{Document, Fields};
pub use file_names::{ENTRIES, MANIFEST};
pub use folder::Folder;
pub use id::{ID_RULE, is_id};
pub use kinds::catalog::cell::{read_degrees, read_list, read_millis, write_text};
pub use kinds::catalog::columns::{column_of, column_of_clue, language_tag};
pub use kinds::catalog::entries::{MAX_CELLS, MAX_ENTRIES, MAX_NAME_CHARS};
pub use kinds::catalog::files::{
    file_type_for, image_url, is_relative_path, picture_url, url_step,
};
pub use kinds::languages::alphabet_of;
pub use kinds::words;
pub use manifest::{Inspected, LoadedPack, inspect};
pub(crate) use media::MediaFolder;
pub use media::{Media, MediaPaths, SAVE_AGAIN, size_limit};
pub use names::{Listings, Names};
pub(crate) use reading::utf8;
pub use reading::{MEBIBYTE, inside_path, over_limit, read_within, resolve_inside};
pub use schedule::MAX_SCHEDULE_LINES;
pub use set::{PackOrigin, PackSet};
pub use sheet::Sheet;
pub use sources::Sources;
pub use write::{Heading, NewCatalog, NewPack, NewPreset, Unpacked, unpack};
