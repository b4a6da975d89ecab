//! An import into a draft, whose files are in a bundle. It is tried, corrected and tried again, and
//! where the draft has a pack already, that keeps all but its entries.

mod choices;
mod existing;
mod linking;
mod merge;
mod run;
mod uses;

pub use choices::{Choices, SOURCES};
pub use run::{Outcome, SampleRow, from_bundle};
pub use uses::ColumnUse;
