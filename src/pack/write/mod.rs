//! Writes a pack's files: those of a new one, or of one that is served.

mod entries;
mod new_pack;
mod unpack;

pub use new_pack::{Heading, NewCatalog, NewPack, NewPreset};
pub use unpack::{Unpacked, unpack};
