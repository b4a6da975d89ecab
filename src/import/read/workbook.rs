//! .xlsx, .ods and .xls, by way of calamine.

use std::io::{self, Cursor, Read};

use calamine::{Data, Dimensions, Reader, SheetType, SheetVisible, Sheets, Xlsx};
use jiff::civil::Date;

use super::grid::{Grid, Raw};
use super::ods::{self, Layout};
use crate::import::options::Options;
use crate::import::report::{Report, list_some};
use crate::pack::{Faults, MEBIBYTE};
use crate::text::{caseless, either, quoted};

const MAX_UNPACKED_BYTES: u64 = 512 * MEBIBYTE;
const ZIP: &[u8] = b"PK\x03\x04";
const OLD_EXCEL: &[u8] = b"\xd0\xcf\x11\xe0";

type Source<'a> = Cursor<&'a [u8]>;

pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP) || bytes.starts_with(OLD_EXCEL)
}

pub fn read(
    bytes: &[u8],
    mut blank: Grid,
    options: &Options,
    report: &mut Report,
) -> Result<Grid, Faults> {
    let mut layouts = Vec::new();
    if bytes.starts_with(ZIP) {
        let mut archive =
            zip::ZipArchive::new(Cursor::new(bytes)).map_err(|cause| blank.bad_workbook(cause))?;
        if !unpacks_within_limit(&mut archive).map_err(|cause| blank.bad_workbook(cause))? {
            return Err(blank.fault(format!(
                "this workbook unpacks to over the limit of {} MiB.",
                MAX_UNPACKED_BYTES / MEBIBYTE
            )));
        }
        if let Ok(content) = archive.by_name("content.xml") {
            layouts = ods::survey(content, &mut blank)?;
        }
    }
    let mut workbook = calamine::open_workbook_auto_from_rs(Cursor::new(bytes))
        .map_err(|cause| blank.bad_workbook(cause))?;
    let sheets = workbook.sheets_metadata().to_vec();
    let names = || sheets.iter().map(|sheet| quoted(&sheet.name));
    let candidates = sheets.iter().enumerate().filter(|(_, sheet)| match &options.sheet {
        Some(wanted) => caseless(wanted) == caseless(&sheet.name),
        None => sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet,
    });

    // A sheet of notes often comes first. It has one column, or few rows.
    let size = |grid: &Grid| {
        grid.rows
            .iter()
            .map(|row| row.cells.iter().filter(|cell| !cell.is_empty()).count())
            .filter(|&filled| filled > 1)
            .count()
    };
    let mut chosen: Option<(&str, Grid)> = None;
    for (position, sheet) in candidates {
        let grid =
            read_sheet(&mut workbook, &sheet.name, layouts.get(position), Grid::new(&blank.file))?;
        let is_table = size(&grid) > 2;
        if chosen
            .as_ref()
            .is_none_or(|(_, best)| (size(&grid), grid.rows.len()) > (size(best), best.rows.len()))
        {
            chosen = Some((&sheet.name, grid));
        }
        if is_table {
            break;
        }
    }
    let (name, grid) = chosen.ok_or_else(|| {
        blank.fault(format!("give --sheet the name of a sheet: {}.", either(names())))
    })?;
    if sheets.len() > 1 {
        report.say(format!(
            "  The sheet is {}, of {}. For another, give --sheet.",
            quoted(name),
            list_some(names())
        ));
    }
    Ok(grid)
}

/// The declared sizes refuse an honest file at once. They may lie, so each part is unpacked too.
fn unpacks_within_limit(archive: &mut zip::ZipArchive<Source>) -> io::Result<bool> {
    if archive.decompressed_size().is_some_and(|size| size > MAX_UNPACKED_BYTES.into()) {
        return Ok(false);
    }
    let mut left = MAX_UNPACKED_BYTES;
    for at in 0..archive.len() {
        let unpacked = io::copy(&mut archive.by_index(at)?.take(left + 1), &mut io::sink())?;
        let Some(rest) = left.checked_sub(unpacked) else { return Ok(false) };
        left = rest;
    }
    Ok(true)
}

fn read_sheet(
    workbook: &mut Sheets<Source>,
    name: &str,
    layout: Option<&Layout>,
    mut grid: Grid,
) -> Result<Grid, Faults> {
    if let Sheets::Xlsx(xlsx) = workbook {
        return read_xlsx_sheet(xlsx, name, grid);
    }
    let range = workbook.worksheet_range(name).map_err(|cause| grid.bad_workbook(cause))?;
    let (top, left) = range.start().unwrap_or_default();
    for (row, column, data) in range.used_cells() {
        let position = (top + row as u32, left + column as u32);
        put(
            &mut grid,
            position,
            data.clone(),
            layout.is_some_and(|layout| layout.percents.contains(&position)),
        )?;
    }
    fill_merges(&mut grid, layout.map_or(&[], |layout| &layout.merges))?;
    Ok(grid)
}

/// Cell by cell, since a whole range would be as large as its farthest cell makes it.
fn read_xlsx_sheet(xlsx: &mut Xlsx<Source>, name: &str, mut grid: Grid) -> Result<Grid, Faults> {
    let mut cells = xlsx.worksheet_cells_reader(name).map_err(|cause| grid.bad_workbook(cause))?;
    let shows_percent = |style: &calamine::Style| {
        let format = style.number_format.as_ref().map_or("", |format| &format.format_code);
        format.split('"').step_by(2).any(|part| part.replace("\\%", "").contains('%'))
    };
    let percent_styles: Vec<bool> = cells.styles().iter().map(shows_percent).collect();
    while let Some((cell, style)) =
        cells.next_cell_with_style_id().map_err(|cause| grid.bad_workbook(cause))?
    {
        put(
            &mut grid,
            cell.get_position(),
            cell.get_value().clone().into(),
            percent_styles.get(style) == Some(&true),
        )?;
    }
    drop(cells);
    let merges = xlsx.merge_cells_by_sheet_name(name).map_err(|cause| grid.bad_workbook(cause))?;
    fill_merges(&mut grid, &merges)?;
    Ok(grid)
}

fn put(
    grid: &mut Grid,
    (row, column): (u32, u32),
    data: Data,
    is_percent: bool,
) -> Result<(), Faults> {
    // A spreadsheet shows 15 digits, and so hides the noise in 0.1 + 0.2.
    let shown = |number: f64| format!("{number:.14e}").parse().unwrap_or(number);
    let number = |number: f64| {
        if is_percent { Raw::Percent(shown(number * 100.0)) } else { Raw::Number(shown(number)) }
    };
    let cell = match data {
        Data::Int(whole) => number(whole as f64),
        Data::Float(fraction) if fraction.is_finite() => number(fraction),
        Data::DateTime(moment) if moment.is_datetime() && moment.as_f64() >= 1.0 => {
            let (year, month, day, ..) = moment.to_ymd_hms_milli();
            Date::new(year as i16, month as i8, day as i8)
                .map_or_else(|_| Raw::Text(format!("{year}-{month:02}-{day:02}")), Raw::Date)
        }
        // Days before 1900 are counted backwards, which Excel cannot show and other programs do.
        Data::DateTime(moment) if moment.is_datetime() && moment.as_f64() < 0.0 => {
            let date = jiff::Span::new()
                .try_days(moment.as_f64().floor() as i64)
                .and_then(|days| jiff::civil::date(1899, 12, 30).checked_add(days));
            date.map_or(number(moment.as_f64()), Raw::Date)
        }
        Data::DateTime(time) => {
            let seconds = (time.as_f64() * 86_400.0).round() as i64;
            Raw::Text(format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60))
        }
        other => Raw::from_text(&other.to_string().replace('\0', " ")),
    };
    if cell.is_empty() { Ok(()) } else { grid.set(row as usize + 1, column as usize, cell) }
}

/// A cell merged down several rows is the value of each.
fn fill_merges(grid: &mut Grid, merges: &[Dimensions]) -> Result<(), Faults> {
    for &Dimensions { start: (top, column), end: (bottom, _) } in merges {
        let position = |row: u32| grid.rows.partition_point(|other| other.number <= row as usize);
        let (first, end, column) =
            (position(top), position(bottom.saturating_add(1)), column as usize);
        let merged = grid
            .rows
            .get(first)
            .filter(|row| row.number == top as usize + 1)
            .and_then(|row| row.cells.get(column));
        if let Some(cell) = merged.cloned() {
            grid.reserve(end.saturating_sub(first + 1), 0)?;
            (first + 1..end).try_for_each(|at| grid.set_in(at, column, cell.clone()))?;
        }
    }
    Ok(())
}
