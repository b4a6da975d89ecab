//! What calamine does not tell of a sheet. Each format has a module that looks for it.

use std::collections::HashSet;

use calamine::Dimensions;
use quick_xml::events::BytesStart;

use crate::import::read::grid::Unseen;

/// Rows and columns count from 0.
#[derive(Default)]
pub struct SheetLayout {
    /// The row and column of each number that is shown as a percentage.
    pub percents: HashSet<(u32, u32)>,
    pub merges: Vec<Dimensions>,
    pub unseen: Unseen,
}

/// Whether a number format of Excel's has a `%` that is neither quoted nor escaped.
pub fn shows_percent(format: &str) -> bool {
    format.split('"').step_by(2).any(|part| part.replace("\\%", "").contains('%'))
}

pub fn attribute(element: &BytesStart, name: &str) -> Option<String> {
    Some(element.try_get_attribute(name).ok()??.value.into_owned())
}
