//! A grid to a table of headed columns.

mod columns;
mod from_grid;
mod header;
pub mod vocabulary;

pub use columns::{Column, Table};
pub use from_grid::from_grid;
