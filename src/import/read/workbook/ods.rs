//! The layout of each sheet of an .ods, and how large its repeats make it.
//!
//! A few hundred bytes of `number-rows-repeated` can stand for gigabytes, and calamine expands
//! every sheet as it opens the file. So the size is found first.

use std::io::{BufReader, Read};

use calamine::Dimensions;
use quick_xml::events::{BytesStart, Event};

use super::layout::{SheetLayout, attribute};
use crate::import::read::grid::Grid;
use crate::pack::Faults;

/// Where the reader is in a sheet.
#[derive(Default)]
struct Position {
    row: u32,
    column: u32,
    row_repeats: u32,
    is_row_hidden: bool,
    /// How many columns the sheet has described.
    described_columns: u32,
    /// How many cells the one being read stands for.
    copies: usize,
    /// The rows and columns up to the farthest value so far.
    extent: (usize, usize),
}

fn is_hidden(element: &BytesStart) -> bool {
    attribute(element, "table:visibility").is_some_and(|visibility| visibility != "visible")
}

fn count(element: &BytesStart, name: &str) -> u32 {
    attribute(element, name).map_or(1, |count| count.parse().unwrap_or(u32::MAX)).max(1)
}

/// The layout of each sheet. `budget` is charged with the cells and the text of them all.
pub fn survey(content: impl Read, budget: &mut Grid) -> Result<Vec<SheetLayout>, Faults> {
    let (mut reader, mut buffer) =
        (quick_xml::Reader::from_reader(BufReader::new(content)), Vec::new());
    let (mut layouts, mut at) = (Vec::<SheetLayout>::new(), Position::default());
    loop {
        buffer.clear();
        let event =
            reader.read_event_into(&mut buffer).map_err(|cause| budget.bad_workbook(cause))?;
        let is_bare = matches!(event, Event::Empty(_));
        match event {
            Event::Eof => return Ok(layouts),
            Event::Text(text) => budget.reserve(0, text.len().saturating_mul(at.copies))?,
            Event::Start(element) | Event::Empty(element) => match element.name().as_ref() {
                "table:table" => {
                    layouts.push(SheetLayout::default());
                    at = Position::default();
                }
                "table:table-row" => {
                    (at.row, at.column) = (at.row.saturating_add(at.row_repeats), 0);
                    at.row_repeats = count(&element, "table:number-rows-repeated");
                    at.is_row_hidden = is_hidden(&element);
                }
                "table:table-column" => {
                    let repeats = count(&element, "table:number-columns-repeated");
                    let columns =
                        at.described_columns..at.described_columns.saturating_add(repeats);
                    at.described_columns = columns.end;
                    if let Some(layout) = layouts.last_mut().filter(|_| is_hidden(&element)) {
                        layout.unseen.hidden_columns.push(columns);
                    }
                }
                "table:table-cell" | "table:covered-table-cell" => {
                    if let Some(layout) = layouts.last_mut() {
                        at.pass_cell(&element, is_bare, layout, budget)?;
                    }
                }
                "text:s" => budget
                    .reserve(0, (count(&element, "text:c") as usize).saturating_mul(at.copies))?,
                _ => {}
            },
            _ => {}
        }
    }
}

impl Position {
    /// `is_bare` where the element has nothing in it.
    fn pass_cell(
        &mut self,
        cell: &BytesStart,
        is_bare: bool,
        layout: &mut SheetLayout,
        budget: &mut Grid,
    ) -> Result<(), Faults> {
        let rows = self.row..self.row.saturating_add(self.row_repeats);
        let columns =
            self.column..self.column.saturating_add(count(cell, "table:number-columns-repeated"));
        (self.column, self.copies) = (columns.end, 0);
        let has_value = cell.attributes().flatten().any(|attribute| {
            let name: &str = attribute.key.as_ref();
            name.starts_with("office:") || name == "table:formula" || name == "calcext:value-type"
        });
        if !has_value {
            return Ok(());
        }
        self.copies = rows.len().saturating_mul(columns.len());
        let area = |(rows, columns): (usize, usize)| rows.saturating_mul(columns);
        let extent = (rows.end as usize, self.extent.1.max(columns.end as usize));
        let repeated_markup = cell.len().saturating_mul(self.copies.saturating_sub(1));
        budget.reserve(area(extent).saturating_sub(area(self.extent)), repeated_markup)?;
        self.extent = extent;

        if self.is_row_hidden && !layout.unseen.hidden_rows.contains(&rows.start) {
            layout.unseen.hidden_rows.extend(rows.clone());
        }
        // A formula that gives an empty text has no type either, but has a paragraph for that text.
        let has_type = ["office:value-type", "calcext:value-type"]
            .iter()
            .any(|name| attribute(cell, name).is_some());
        if is_bare && !has_type && attribute(cell, "table:formula").is_some() {
            layout.unseen.uncalculated_columns.extend(columns.clone());
        }
        let spanned = count(cell, "table:number-rows-spanned");
        if spanned > 1 {
            layout.merges.push(Dimensions::new(
                (self.row, columns.start),
                (self.row.saturating_add(spanned - 1), columns.start),
            ));
        }
        if attribute(cell, "office:value-type").as_deref() == Some("percentage") {
            layout
                .percents
                .extend(rows.flat_map(|row| columns.clone().map(move |column| (row, column))));
        }
        Ok(())
    }
}
