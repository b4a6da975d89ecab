//! The working folders of packs and of the site. Nothing in one is public until it is published.

mod bundle;
mod editing;
mod importing;
mod live;
mod previews;
mod publishing;
mod stored;

pub use editing::{Drafts, FileEdit, PackStanding};
pub use importing::{Imported, Imports};
pub use live::LiveFolders;
pub use previews::Previews;
pub use publishing::{Publisher, Review};
pub use stored::StoredDrafts;
