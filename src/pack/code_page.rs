//! The encoding of the names in a zip. Windows writes them in the code page of its user's country, and
//! does not say which that is. But `entries.csv` names the same files in UTF-8, so the right code page
//! is the one under which the names match.

use std::collections::HashSet;

use encoding_rs::{BIG5, EUC_KR, Encoding, GBK, SHIFT_JIS, UTF_8, WINDOWS_1258};
use oem_cp::code_table::DECODING_TABLE_CP_MAP;
use percent_encoding::percent_decode;

use crate::text::caseless;

#[derive(Clone, Copy)]
pub enum CodePage {
    /// One that Windows has from DOS, by its number.
    Dos(u16),
    Web(&'static Encoding),
}

impl CodePage {
    /// In order of preference, for when several fit equally well. macOS and Linux write UTF-8.
    fn all() -> impl Iterator<Item = Self> {
        let dos = [437, 850, 852, 866, 857, 737, 775, 855, 862, 720, 874].map(Self::Dos);
        let asian = [SHIFT_JIS, GBK, EUC_KR, BIG5, WINDOWS_1258].map(Self::Web);
        [Self::Web(UTF_8)].into_iter().chain(dos).chain(asian)
    }

    /// The code page under which the most of `names` are found in `table`.
    pub fn fitting(names: &[&[u8]], table: &[u8]) -> Self {
        let table = percent_decode(table).decode_utf8_lossy();
        let named: HashSet<String> = foreign_parts(&table).collect();
        let fit = |page: &Self| {
            let is_named = |name: &str| foreign_parts(name).any(|part| named.contains(&part));
            names.iter().filter(|name| is_named(&page.decode(name))).count()
        };
        Self::all().min_by_key(|page| std::cmp::Reverse(fit(page))).unwrap_or(Self::Web(UTF_8))
    }

    pub fn decode(self, name: &[u8]) -> String {
        match self {
            Self::Dos(number) => DECODING_TABLE_CP_MAP[&number].decode_string_lossy(name),
            Self::Web(encoding) => encoding.decode_without_bom_handling(name).0.into_owned(),
        }
    }
}

/// Cuts `text` wherever a cell or a step of a path may end, and gives the parts that are not ASCII.
fn foreign_parts(text: &str) -> impl Iterator<Item = String> {
    let parts = text.split([',', ';', '\t', '\r', '\n', '"', '/', '\\']);
    parts.filter(|part| !part.is_ascii()).map(caseless)
}
