//! A folder that is on no disk: a zip, or a draft in the store.

use std::io;

use super::fault::{Faults, Place};
use super::reading::utf8;

pub trait Bundle: Send + Sync {
    /// The path of the file that `typed` names, as the bundle spells it.
    fn find(&self, typed: &str) -> Option<&str>;

    fn paths(&self) -> Vec<&str>;

    /// It may block.
    fn read(&self, path: &str, limit: u64) -> io::Result<Vec<u8>>;

    /// The prefix of each path that a fault names.
    fn root(&self) -> &str {
        ""
    }

    /// The SHA-256 and the size of a file that is known to have no tags, which then need not be read.
    fn known_without_tags(&self, _path: &str) -> Option<([u8; 32], u32)> {
        None
    }

    /// `None` where there is no such file.
    fn text(&self, path: &str) -> Result<Option<String>, Faults> {
        let Some(path) = self.find(path) else { return Ok(None) };
        let unreadable = |error| (Place::File, format!("this file cannot be read: {error}."));
        let text =
            self.read(path, u64::MAX).map_err(unreadable).and_then(|it| Ok(utf8(&it)?.to_owned()));
        text.map(Some).map_err(|(place, message)| Faults::one(path, place, message))
    }
}
