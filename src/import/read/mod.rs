//! Any supported file to a grid of cells.

mod delimited;
mod encoding;
mod file;
mod grid;
mod json;
mod ods;
mod workbook;

pub use delimited::read as read_delimited;
pub use file::{Content, content, grid};
pub use grid::{Grid, GridRow, Raw, clean};
