//! Many cells in little memory. As a `Raw`, a cell of one digit would take twenty times its size in
//! the file.

use super::cell::Raw;

/// Joins a list's items. No cell's text holds a NUL.
const BETWEEN_ITEMS: &str = "\0";

#[derive(Clone, Copy)]
enum Kind {
    Text,
    Number,
    Percent,
    Date,
    List,
}

/// A list of cells that takes five bytes for each, besides its text. The limits on a file keep that
/// text far below 4 GiB.
#[derive(Default)]
pub struct Cells {
    text: String,
    /// Where each cell ends in `text`.
    ends: Vec<u32>,
    kinds: Vec<Kind>,
}

/// As short as it can be written: 1e300 has an exponent, and 1 has no `.0`.
fn digits(number: f64) -> String {
    let text = format!("{number:?}");
    text.strip_suffix(".0").map(str::to_owned).unwrap_or(text)
}

impl Cells {
    pub fn push(&mut self, cell: Raw) {
        let (kind, text) = match cell {
            Raw::Text(text) => (Kind::Text, text),
            Raw::Number(number) => (Kind::Number, digits(number)),
            Raw::Percent(number) => (Kind::Percent, digits(number)),
            Raw::Date(date) => (Kind::Date, date.to_string()),
            Raw::List(items) => (Kind::List, items.join(BETWEEN_ITEMS)),
        };
        self.text.push_str(&text);
        self.ends.push(self.text.len() as u32);
        self.kinds.push(kind);
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn text_bytes(&self) -> usize {
        self.text.len()
    }

    fn start(&self, at: usize) -> usize {
        at.checked_sub(1).map_or(0, |before| self.ends[before] as usize)
    }

    pub fn is_filled(&self, at: usize) -> bool {
        self.start(at) < self.ends[at] as usize
    }

    pub fn get(&self, at: usize) -> Raw {
        let text = &self.text[self.start(at)..self.ends[at] as usize];
        match self.kinds[at] {
            Kind::Text => Raw::Text(text.to_owned()),
            Kind::Number => text.parse().map(Raw::Number).unwrap_or_default(),
            Kind::Percent => text.parse().map(Raw::Percent).unwrap_or_default(),
            Kind::Date => text.parse().map(Raw::Date).unwrap_or_default(),
            Kind::List => Raw::List(text.split(BETWEEN_ITEMS).map(str::to_owned).collect()),
        }
    }

    pub fn text(&self, at: usize) -> String {
        self.get(at).into_text()
    }

    pub fn iter(&self) -> impl Iterator<Item = Raw> {
        (0..self.len()).map(|at| self.get(at))
    }

    /// The text of each cell that has any.
    pub fn texts(&self) -> impl Iterator<Item = String> {
        (0..self.len()).filter(|&at| self.is_filled(at)).map(|at| self.text(at))
    }

    /// How many separators the cells hold, which bounds the items that splitting them would add.
    pub fn separator_count(&self) -> usize {
        self.text.bytes().filter(|byte| b"\0,;|/\n".contains(byte)).count()
    }

    pub fn has(&self, wanted: char) -> bool {
        self.text.contains(wanted)
    }

    pub fn truncate(&mut self, len: usize) {
        self.text.truncate(self.start(len));
        self.ends.truncate(len);
        self.kinds.truncate(len);
    }
}

impl FromIterator<Raw> for Cells {
    fn from_iter<I: IntoIterator<Item = Raw>>(cells: I) -> Self {
        let mut all = Self::default();
        cells.into_iter().for_each(|cell| all.push(cell));
        all
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_cell_comes_back() {
        let cells = [
            Raw::default(),
            Raw::Text("12".into()),
            Raw::Number(12.0),
            Raw::Number(0.1 + 0.2),
            Raw::Number(-1e300),
            Raw::Percent(10.5),
            Raw::Date(jiff::civil::date(-44, 3, 15)),
            Raw::List(vec!["a, b".into(), "é".into()]),
        ];
        let packed = Cells::from_iter(cells.clone());
        assert_eq!(packed.iter().collect::<Vec<_>>(), cells);
        assert_eq!((packed.is_filled(0), packed.is_filled(1)), (false, true));
        assert!(packed.text_bytes() < 70);
    }
}
