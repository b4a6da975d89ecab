//! The packs that are served, the past revisions that stored records still name, and their files.

mod download;
mod files;
mod library;
mod media;
mod revisions;
mod served;
mod uploads;

pub use files::{Files, OpenFile};
pub use library::{AtHand, Library, name_of};
pub use media::{PackMedia, TypedFile};
pub use served::{Choice, PackSetup, Packs};
pub use uploads::{Uploaded, Uploads};
