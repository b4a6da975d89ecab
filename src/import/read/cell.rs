//! One cell of a file.

use std::borrow::Cow;

use jiff::civil::Date;

use crate::text::{caseless, nfc};

/// A cell as its file has it. Only a workbook or JSON has other types than text.
#[derive(Clone, Debug, PartialEq)]
pub enum Raw {
    /// Without padding or NUL; empty where the cell is.
    Text(String),
    Number(f64),
    /// 25 for 25%.
    Percent(f64),
    Date(Date),
    List(Vec<String>),
}

impl Default for Raw {
    fn default() -> Self {
        Self::Text(String::new())
    }
}

impl Raw {
    pub fn from_text(text: &str) -> Self {
        let text = if text.contains('\0') { clean(&text.replace('\0', " ")) } else { clean(text) };
        // An East Asian keyboard types figures in full width.
        let is_wide_figure = !text.is_ascii()
            && text.contains(|c| ('０'..='９').contains(&c))
            && !text.contains(char::is_alphabetic);
        Self::Text(if is_wide_figure { caseless(&text) } else { text })
    }

    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Text(text) if text.is_empty())
    }

    pub fn into_text(self) -> String {
        if let Self::Text(text) = self { text } else { self.text().into_owned() }
    }

    pub fn text(&self) -> Cow<'_, str> {
        match self {
            Self::Text(text) => text.into(),
            Self::Number(number) => number.to_string().into(),
            Self::Percent(number) => format!("{number}%").into(),
            Self::Date(date) => date.to_string().into(),
            Self::List(items) => items.join(", ").into(),
        }
    }
}

/// Without the spaces around it, visible or not, and in NFC.
pub fn clean(text: &str) -> String {
    let text = text.trim_matches(|c: char| {
        c.is_whitespace() || matches!(c, '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{feff}' | '\0')
    });
    if text.is_ascii() { text.to_owned() } else { nfc(text).into_owned() }
}
