//! The columns of latitudes and longitudes.

use crate::import::options::Options;
use crate::import::report::Report;
use crate::import::table::Table;
use crate::import::vocabulary::{is_one_of, means_no_figure};
use crate::pack::{Faults, read_degrees};
use crate::rules::Location;
use crate::text::quoted;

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

pub struct Places {
    pub columns: [usize; 2],
    /// One for each row.
    pub locations: Vec<Option<Location>>,
}

impl Places {
    /// Those that `--location` names, or else the one pair of free columns that is headed so.
    pub fn find(
        table: &Table,
        options: &Options,
        is_free: impl Fn(usize) -> bool,
        report: &mut Report,
    ) -> Result<Option<Self>, Faults> {
        if let Some([latitude, longitude]) = &options.location {
            let columns = [table.find(latitude)?, table.find(longitude)?];
            return Self::read(table, columns, options).map(Some);
        }
        let headed = |axis: &Axis| -> Vec<usize> {
            let last_step =
                |at: usize| table.columns[at].heading.rsplit('.').next().unwrap_or_default();
            (0..table.columns.len())
                .filter(|&at| is_free(at) && is_one_of(last_step(at), axis.headings))
                .collect()
        };
        let (&[latitude], &[longitude]) = (&headed(&AXES[0])[..], &headed(&AXES[1])[..]) else {
            return Ok(None);
        };
        let read = Self::read(table, [latitude, longitude], options);
        let first_fault = read.as_ref().err().and_then(|faults| faults.lines().into_iter().next());
        if let Some(fault) = first_fault {
            report.say(format!("  Warning: {fault}"));
            report.say(
                "  So there are no hints by distance. Mend that row, or empty both of its cells.",
            );
        }
        Ok(read.ok())
    }

    fn read(table: &Table, columns: [usize; 2], options: &Options) -> Result<Self, Faults> {
        let mut faults = Faults::default();
        let location = |row: usize| {
            let texts = columns.map(|at| table.columns[at].cells.text(row));
            if texts.iter().all(|text| !options.is_value(text) || means_no_figure(text)) {
                return None;
            }
            let [latitude, longitude] = [0, 1].map(|axis| {
                let fault =
                    |message| faults.add(&table.file, table.place(row, columns[axis]), message);
                AXES[axis].read(&texts[axis]).map_err(fault).ok()
            });
            Some(Location { latitude: latitude?, longitude: longitude? })
        };
        let locations: Vec<_> = (0..table.rows.len()).map(location).collect();
        if faults.is_empty() && locations.iter().all(Option::is_none) {
            let heading = quoted(&table.columns[columns[0]].heading);
            return Err(table.fault(format!("the column {heading} is empty.")));
        }
        faults.or(Self { columns, locations })
    }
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
