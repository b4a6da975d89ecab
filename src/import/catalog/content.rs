//! What a column holds, where that is more than plain values: files, addresses or prose.

use crate::import::options::{Growth, Options};
use crate::import::read::Raw;
use crate::import::table::Column;
use crate::import::vocabulary::{CLUE, IMAGE, has_word};
use crate::rules::Effect;

const SAMPLE_ROWS: usize = 200;
const LONGEST_VALUE: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Content {
    Values,
    Prose,
    /// Addresses of pages, of mail, or of files that are neither pictures nor sounds.
    Addresses,
    Sounds,
    Pictures,
}

pub fn is_link(text: &str) -> bool {
    let start = text.get(..8).unwrap_or(text).to_ascii_lowercase();
    start.starts_with("http://") || start.starts_with("https://")
}

/// The cell's text, or the first item of a list, unless that means no value.
pub fn first_value(cell: Raw, options: &Options) -> Option<String> {
    let first =
        if let Raw::List(items) = cell { items.into_iter().next()? } else { cell.into_text() };
    Some(first).filter(|text| options.is_value(text))
}

impl Content {
    pub fn of_text(text: &str) -> Self {
        // A file's name may itself have a `?` or a `#`.
        let paths = [text, text.split(['?', '#']).next().unwrap_or_default()];
        let media_type = paths.into_iter().find_map(|it| mime_guess::from_path(it).first_raw());
        let is_word = !text.contains(' ');
        let is_path = ["/", "./", "../", "spotify:"].iter().any(|start| text.starts_with(start))
            || text.contains('/') && media_type.is_some();
        match media_type.and_then(|it| it.split('/').next()) {
            Some("image") => Self::Pictures,
            Some("audio") => Self::Sounds,
            _ if is_link(text) || is_word && text.contains("://") => Self::Addresses,
            _ if is_word && (is_path || text.contains('@') && text.contains('.')) => {
                Self::Addresses
            }
            _ if text.chars().count() > LONGEST_VALUE => Self::Prose,
            _ => Self::Values,
        }
    }

    /// The commonest content among `texts`, so that one mistyped path does not turn a column of
    /// files into text.
    pub fn of_most<T: AsRef<str>>(texts: impl Iterator<Item = T>) -> Self {
        let all: Vec<Self> = texts.map(|text| Self::of_text(text.as_ref())).collect();
        let count = |wanted: &Self| all.iter().filter(|&it| it == wanted).count();
        let kinds = [Self::Prose, Self::Values, Self::Addresses, Self::Sounds, Self::Pictures];
        kinds.into_iter().filter(|_| !all.is_empty()).max_by_key(count).unwrap_or(Self::Values)
    }

    pub fn of(column: &Column, options: &Options) -> Self {
        let filled = (0..column.cells.len()).filter(|&row| column.cells.is_filled(row));
        let sample = filled.step_by(column.cells.len() / SAMPLE_ROWS + 1);
        let sample: Vec<String> =
            sample.filter_map(|row| first_value(column.cells.get(row), options)).collect();
        let has_sentences = 2 * sample.iter().filter(|it| it.contains(' ')).count() > sample.len();
        match Self::of_most(sample.iter()) {
            Self::Addresses if has_word(&column.heading, IMAGE) => Self::Pictures,
            Self::Values if has_sentences && column.is_headed(CLUE) => Self::Prose,
            content => content,
        }
    }

    /// How a clue with this content grows, unless the person says otherwise.
    pub fn usual_growth(self) -> Option<Growth> {
        match self {
            Self::Sounds => Some(Growth::Clip),
            Self::Pictures => Some(Growth::Effect(Effect::Zoom)),
            Self::Values | Self::Prose | Self::Addresses => None,
        }
    }

    pub fn is_files_or_addresses(self) -> bool {
        !matches!(self, Self::Values | Self::Prose)
    }
}
