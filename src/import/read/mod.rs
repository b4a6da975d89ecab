//! Any supported file to a grid of cells.

mod cell;
mod cells;
mod dashed;
mod delimited;
mod encoding;
mod file;
mod grid;
mod json;
mod media_folder;
mod workbook;

pub use cell::{Raw, clean};
pub use cells::Cells;
pub use delimited::read as read_delimited;
pub use file::{FileContent, content, grid};
pub use grid::{Grid, GridRow, MAX_COLUMNS};
pub use json::{KEY_COLUMN, Wanted};
pub use media_folder::{of_files, read as media_folder, stem_of};
