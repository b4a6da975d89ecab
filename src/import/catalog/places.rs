//! Latitudes and longitudes, in two columns or as pairs in one.

use crate::import::options::Options;
use crate::import::table::{Column, Table};
use crate::import::vocabulary::{has_word, is_one_of, means_no_figure};
use crate::pack::{Faults, read_degrees};
use crate::rules::Location;
use crate::text::quoted;

const PAIRS: &str =
    "coordinates coordinate coords latlng latlon latlong lnglat lonlat geometry gps";
/// GeoJSON and WKT have the longitude first.
const LONGITUDE_FIRST: &str = "geometry lnglat lonlat wkt";

struct Axis {
    headings: &'static str,
    most: f64,
    /// The letters of its positive and its negative half.
    halves: [char; 2],
}

const AXES: [Axis; 2] = [
    Axis {
        headings: "lat latitude latitud latitudine breitengrad breite",
        most: 90.0,
        halves: ['N', 'S'],
    },
    Axis {
        headings: "lon lng long longitude longitud longitudine langengrad lange",
        most: 180.0,
        halves: ['E', 'W'],
    },
];

/// Of the columns `among`, the one pair that is headed as a latitude and a longitude, or else the
/// one that is headed as pairs.
pub fn headed_columns(table: &Table, among: &[usize]) -> Option<Vec<usize>> {
    let only = |headings: &str| {
        let last_step =
            |at: usize| table.columns[at].heading.rsplit('.').next().unwrap_or_default();
        let mut found = among.iter().copied().filter(|&at| is_one_of(last_step(at), headings));
        found.next().filter(|_| found.next().is_none())
    };
    let both = only(AXES[0].headings).zip(only(AXES[1].headings));
    both.map(|(latitude, longitude)| vec![latitude, longitude]).or_else(|| Some(vec![only(PAIRS)?]))
}

/// Each row's location. `columns` are a latitude and a longitude, or one column of pairs.
pub fn read(
    table: &Table,
    columns: &[usize],
    options: &Options,
) -> Result<Vec<Option<Location>>, Faults> {
    let (first, last) = (columns[0], columns[columns.len() - 1]);
    let texts: Vec<[String; 2]> = match first == last {
        true => pairs(&table.columns[first]),
        false => Vec::from_iter(
            (0..table.rows.len())
                .map(|row| [first, last].map(|at| table.columns[at].cells.text(row))),
        ),
    };
    let mut faults = Faults::default();
    let location = |(row, texts): (usize, &[String; 2])| {
        if texts.iter().all(|text| !options.is_value(text) || means_no_figure(text)) {
            return None;
        }
        let [latitude, longitude] = [(0, first), (1, last)].map(|(axis, column)| {
            let fault = |message| faults.add(&table.file, table.place(row, column), message);
            AXES[axis].read(&texts[axis]).map_err(fault).ok()
        });
        Some(Location { latitude: latitude?, longitude: longitude? })
    };
    let locations: Vec<_> = texts.iter().enumerate().map(location).collect();
    if faults.is_empty() && locations.iter().all(Option::is_none) {
        let heading = quoted(&table.columns[first].heading);
        return Err(table.fault(format!("the column {heading} is empty.")));
    }
    faults.or(locations)
}

/// Each row's pair, with its latitude first. The column has its longitudes first if more of its
/// rows fit the Earth that way, or if as many do and its heading or WKT says so.
fn pairs(column: &Column) -> Vec<[String; 2]> {
    let is_wkt = |text: &str| text.starts_with("POINT");
    let split = |text: &str| {
        let text = text.trim_start_matches("POINT").trim_matches(['(', ')', '[', ']', ' ']);
        let halves = [";", "|", ", ", ",", " "].into_iter().find_map(|mark| text.split_once(mark));
        let (first, second) = halves.unwrap_or((text, ""));
        // GeoJSON may have a height as well.
        [first, second.split(", ").next().unwrap_or_default()].map(|it| it.trim().to_owned())
    };
    let mut pairs: Vec<[String; 2]> = column.cells.iter().map(|cell| split(&cell.text())).collect();
    let latitudes = |side: usize| pairs.iter().filter(|it| AXES[0].read(&it[side]).is_ok()).count();
    let says_so =
        has_word(&column.heading, LONGITUDE_FIRST) || column.cells.texts().any(|it| is_wkt(&it));
    if (latitudes(1), says_so) > (latitudes(0), false) {
        pairs.iter_mut().for_each(|pair| pair.reverse());
    }
    pairs
}

impl Axis {
    /// Such as `-3.7`, `3,7° W` or `3°42′14″W`.
    fn read(&self, cell: &str) -> Result<f64, String> {
        let text = cell.to_uppercase().replace(['−', '–'], "-");
        let is_negative = text.starts_with('-') || text.contains(self.halves[1]);
        let digits = text.trim_matches(self.halves).trim_start_matches('-');
        let parts = digits.split(|c: char| "°º'′’\"″”".contains(c) || c.is_whitespace());
        let parts = parts.filter(|part| !part.is_empty()).zip([1.0, 60.0, 3600.0, f64::NAN]);
        let share = |(part, per_degree): (&str, f64)| {
            let most = if per_degree == 1.0 { self.most } else { 60.0 };
            read_degrees(part, most).map_or(f64::NAN, |number| number / per_degree)
        };
        match parts.map(share).reduce(|sum, share| sum + share) {
            Some(degrees) if degrees <= self.most => {
                Ok(if is_negative { -degrees } else { degrees })
            }
            _ => read_degrees(cell, self.most),
        }
    }
}
