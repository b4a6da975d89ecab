//! The packs that are served, the past revisions that stored records still name, and their files.

mod files;
mod revisions;
mod served;
mod uploads;

pub use files::OpenFile;
pub use served::{Choice, PackSetup, Packs};
pub use uploads::{Uploaded, Uploads};
