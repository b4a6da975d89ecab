//! An import into a draft, whose files are in a bundle. The person tries it, corrects the choices,
//! and tries again. If the draft has a pack already, the new entries are merged into that pack.

mod choices;
mod existing;
mod linking;
mod merge;
mod run;
mod uses;

pub use choices::{Choices, SOURCES};
pub use run::{Attempt, SampleRow, from_bundle};
pub use uses::ColumnUse;
