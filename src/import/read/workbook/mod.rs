//! .xlsx, .ods and .xls, by way of calamine.

mod layout;
mod ods;
mod sheet;
mod xls;
mod xlsx;

use std::io::{self, Cursor, Read};
use std::panic::{AssertUnwindSafe, catch_unwind};

use calamine::{Reader, SheetType, SheetVisible, Sheets, Xlsx};

use super::grid::Grid;
use crate::import::options::Options;
use crate::import::report::{Report, list_some};
use crate::import::vocabulary::is_one_of;
use crate::pack::{Faults, MEBIBYTE};
use crate::text::{caseless, either, quoted};
use layout::{SheetLayout, shows_percent};
use sheet::SheetBuilder;

const MAX_UNPACKED_BYTES: u64 = 512 * MEBIBYTE;
const NOTES: &str = "readme notes about info instructions legend cover changelog credits";
const ZIP: &[u8] = b"PK\x03\x04";
const OLD_EXCEL: &[u8] = b"\xd0\xcf\x11\xe0";

type Source<'a> = Cursor<&'a [u8]>;

pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP) || bytes.starts_with(OLD_EXCEL)
}

/// calamine panics on some damaged files, so a panic is caught and given as a fault.
pub fn read(
    bytes: &[u8],
    blank: Grid,
    options: &Options,
    report: &mut Report,
) -> Result<Grid, Faults> {
    let damaged = blank.bad_workbook("it is damaged");
    catch_unwind(AssertUnwindSafe(|| read_best_sheet(bytes, blank, options, report)))
        .unwrap_or(Err(damaged))
}

fn read_best_sheet(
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
    } else {
        layouts = xls::survey(bytes, &mut blank)?;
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
    let wide_rows = |grid: &Grid| {
        (0..grid.row_count()).filter(|&row| grid.filled(row).nth(1).is_some()).count()
    };
    let size = |grid: &Grid| (wide_rows(grid), grid.row_count());
    let mut chosen: Option<(&str, Grid)> = None;
    for (position, sheet) in candidates {
        let surveyed = layouts.get_mut(position).map(std::mem::take).unwrap_or_default();
        let layout = match &workbook {
            Sheets::Ods(_) => Ok(surveyed),
            Sheets::Xlsx(_) => zip::ZipArchive::new(Cursor::new(bytes))
                .map_err(io::Error::other)
                .and_then(|mut archive| xlsx::survey(&mut archive, position)),
            Sheets::Xls(workbook) => {
                let merges = workbook.merge_cells_by_sheet_name(&sheet.name).unwrap_or_default();
                Ok(SheetLayout { merges, ..surveyed })
            }
            Sheets::Xlsb(_) => {
                report.say("  In an .xlsb, merges, percentages and what is hidden cannot be read. If it has any, save it as .xlsx.");
                Ok(SheetLayout::default())
            }
        };
        let layout = layout.map_err(|cause| blank.bad_workbook(cause))?;
        let grid = read_sheet(&mut workbook, &sheet.name, layout, &blank)?;
        let is_table = wide_rows(&grid) > 2 && !is_one_of(&sheet.name, NOTES);
        if chosen.as_ref().is_none_or(|(_, best)| size(&grid) > size(best)) {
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
    layout: SheetLayout,
    blank: &Grid,
) -> Result<Grid, Faults> {
    let counts_from_1904 = match workbook {
        Sheets::Xlsx(workbook) => workbook.has_1904_epoch(),
        Sheets::Xlsb(workbook) => workbook.has_1904_epoch(),
        Sheets::Xls(workbook) => workbook.has_1904_epoch(),
        Sheets::Ods(_) => false,
    };
    let mut sheet = SheetBuilder::new(Grid::new(&blank.file), layout, counts_from_1904);
    if let Sheets::Xlsx(workbook) = workbook {
        read_cell_by_cell(workbook, name, &mut sheet, blank)?;
        return sheet.finish();
    }
    let range = workbook.worksheet_range(name).map_err(|cause| blank.bad_workbook(cause))?;
    let (top, left) = range.start().unwrap_or_default();
    for (row, column, data) in range.used_cells() {
        sheet.put((top + row as u32, left + column as u32), data.clone(), false)?;
    }
    sheet.finish()
}

/// calamine's range of a whole sheet would take memory for every cell up to the farthest.
fn read_cell_by_cell(
    workbook: &mut Xlsx<Source>,
    name: &str,
    sheet: &mut SheetBuilder,
    blank: &Grid,
) -> Result<(), Faults> {
    let unreadable = |cause| blank.bad_workbook(cause);
    let mut cells = workbook.worksheet_cells_reader(name).map_err(unreadable)?;
    let is_percent = |style: &calamine::Style| {
        style.number_format.as_ref().is_some_and(|format| shows_percent(&format.format_code))
    };
    let percent_styles: Vec<bool> = cells.styles().iter().map(is_percent).collect();
    while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(unreadable)? {
        let is_percent = percent_styles.get(style) == Some(&true);
        sheet.put(cell.get_position(), cell.get_value().clone().into(), is_percent)?;
    }
    Ok(())
}
