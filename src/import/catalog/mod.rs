//! A table to a catalog pack. `propose` makes a `Plan` of what each column is for, `build` follows it,
//! and `explain` prints it.

mod attribute;
mod build;
mod content;
mod explain;
mod names;
mod places;
mod plan;
mod propose;
mod steps;

pub use attribute::key_for;
pub use build::items;
pub use content::{Content, is_link};
pub use plan::{Decision, Plan, Role};
pub use steps::{assemble, first_plan, follow};
