//! The names of a pack's main files. `kinds/words.rs` has those of its word lists.

pub const MANIFEST: &str = "pack.toml";
pub const ENTRIES: &str = "entries.csv";
