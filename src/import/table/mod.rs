//! A grid to a table of headed columns.

mod columns;
mod from_grid;
mod header;
mod remarks;

pub use columns::{Column, Table, find_heading};
pub use from_grid::from_grid;
