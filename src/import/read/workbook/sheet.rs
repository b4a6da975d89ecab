//! A sheet's cells as a person sees them.

use std::collections::{BTreeMap, HashMap};

use calamine::Data;
use jiff::civil::{Date, date};
use jiff::{SignedDuration, Span};

use super::layout::SheetLayout;
use crate::import::read::cell::Raw;
use crate::import::read::grid::Grid;
use crate::pack::Faults;

/// No spreadsheet has more.
const MAX_SHEET_COLUMNS: u32 = 16_384;

/// Fills a grid with a sheet's cells, which must come row by row.
pub struct SheetBuilder {
    grid: Grid,
    layout: SheetLayout,
    /// Day 0 of the workbook's dates.
    epoch: Date,
    /// The row in hand, counted from 0.
    row: u32,
    cells: Vec<Raw>,
    /// The last row of the merge that begins at each row and column.
    merges: HashMap<(u32, u32), u32>,
    /// By column: a merged cell of a row above, with the last row that it covers.
    merged: BTreeMap<usize, (Raw, u32)>,
}

impl SheetBuilder {
    pub fn new(grid: Grid, layout: SheetLayout, counts_from_1904: bool) -> Self {
        let merges = layout.merges.iter().map(|merge| (merge.start, merge.end.0)).collect();
        let epoch = if counts_from_1904 { date(1904, 1, 1) } else { date(1899, 12, 30) };
        Self { grid, layout, epoch, row: 0, cells: Vec::new(), merges, merged: BTreeMap::new() }
    }

    pub fn put(
        &mut self,
        position: (u32, u32),
        data: Data,
        is_percent: bool,
    ) -> Result<(), Faults> {
        let cell = self.shown(data, is_percent || self.layout.percents.contains(&position));
        let (row, column) = (position.0, position.1 as usize);
        if cell.is_empty() {
            return Ok(());
        }
        if position.1 >= MAX_SHEET_COLUMNS {
            return Err(self.grid.too_wide(row as usize + 1));
        }
        if row != self.row {
            self.end_row()?;
            self.row = row;
        }
        if let Some(&last_row) = self.merges.get(&position) {
            self.merged.insert(column, (cell.clone(), last_row));
        }
        set(&mut self.cells, column, cell);
        Ok(())
    }

    /// A cell merged down several rows is the value of each.
    fn end_row(&mut self) -> Result<(), Faults> {
        self.merged.retain(|_, (_, last_row)| self.row <= *last_row);
        for (&column, (cell, _)) in &self.merged {
            self.grid.reserve(0, cell.text().len())?;
            set(&mut self.cells, column, cell.clone());
        }
        self.grid.push(self.row as usize + 1, self.cells.drain(..))
    }

    pub fn finish(mut self) -> Result<Grid, Faults> {
        self.end_row()?;
        self.grid.unseen = self.layout.unseen;
        Ok(self.grid)
    }

    fn shown(&self, data: Data, is_percent: bool) -> Raw {
        // A spreadsheet shows 15 digits, and so hides the noise in 0.1 + 0.2.
        let rounded = |number: f64| format!("{number:.14e}").parse().unwrap_or(number);
        let number = |number: f64| match is_percent {
            true => Raw::Percent(rounded(number * 100.0)),
            false => Raw::Number(rounded(number)),
        };
        match data {
            Data::Int(whole) => number(whole as f64),
            Data::Float(fraction) if (fraction * 100.0).is_finite() => number(fraction),
            Data::DateTime(moment) if moment.is_datetime() && moment.as_f64() >= 1.0 => {
                let (year, month, day, ..) = moment.to_ymd_hms_milli();
                Date::new(year as i16, month as i8, day as i8)
                    .map_or_else(|_| Raw::Text(format!("{year}-{month:02}-{day:02}")), Raw::Date)
            }
            // Earlier days are counted backwards, which Excel cannot show and other programs do.
            Data::DateTime(moment) if moment.is_datetime() && moment.as_f64() < 0.0 => {
                let days = Span::new().try_days(moment.as_f64().floor() as i64);
                let date = days.and_then(|days| self.epoch.checked_add(days));
                date.map_or_else(|_| Raw::Text(moment.as_f64().to_string()), Raw::Date)
            }
            Data::DateTime(time) => clock(time.as_f64() * 86_400.0),
            Data::DurationIso(text) => match text.parse::<SignedDuration>() {
                Ok(time) => clock(time.as_secs_f64()),
                Err(_) => Raw::from_text(&text),
            },
            other => Raw::from_text(&other.to_string()),
        }
    }
}

fn set(cells: &mut Vec<Raw>, column: usize, cell: Raw) {
    cells.resize(cells.len().max(column + 1), Raw::default());
    cells[column] = cell;
}

/// `0:01:30`
fn clock(seconds: f64) -> Raw {
    let (sign, seconds) = (if seconds < 0.0 { "-" } else { "" }, seconds.abs().round() as u64);
    Raw::Text(format!("{sign}{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60))
}
