//! A code pack's `symbols` and `lengths`.

use std::collections::HashSet;
use std::sync::Arc;

use crate::pack::fields::Fields;
use crate::rules::kinds::code::{CodeSet, MAX_CODE_LENGTH, MAX_SYMBOLS, is_separator};
use crate::rules::{Content, Symbol};
use crate::text::{caseless, nfc, quoted};

pub fn read(root: &mut Fields) -> Content {
    let mut tables = root.tables("symbols", true, MAX_SYMBOLS);
    if tables.len() == 1 {
        root.fault("symbols", "a code needs at least 2 symbols.");
    }
    let ids: Vec<Option<String>> = tables.iter_mut().map(|fields| fields.required("id")).collect();
    let is_digit_or_letter =
        |id: &String| id.chars().count() == 1 && id.chars().all(char::is_alphanumeric);
    let is_number = |id: &String| id.parse::<u64>().is_ok();
    // A number on a peg would clash with an id that is a number itself.
    let numbered =
        !ids.iter().flatten().all(is_digit_or_letter) && !ids.iter().flatten().any(is_number);

    let mut spellings = HashSet::new();
    let mut symbols = Vec::new();
    for ((position, mut fields), id) in (1..).zip(tables).zip(ids) {
        if let Some(id) = &id {
            if id.is_empty() || id.chars().any(|c| is_separator(c) || c.is_control()) {
                fields.fault("id", "a symbol's id cannot be empty or hold a space, a comma or a dash: they split a guess.");
            } else if !spellings.insert(caseless(id)) {
                fields.fault("id", format!("{} already names another symbol.", quoted(id)));
            }
        }
        let id = nfc(&id.unwrap_or_default()).into_owned();
        let number: Option<u8> = fields.optional("number").or(numbered.then_some(position));
        if let Some(number) = number.map(|number| number.to_string()).filter(|number| *number != id)
            && !spellings.insert(number.clone())
        {
            fields.fault("number", format!("the number {number} already names another symbol."));
        }
        let color = fields.text("color");
        let is_hex =
            |digits: &str| digits.len() == 6 && digits.bytes().all(|byte| byte.is_ascii_hexdigit());
        if color.as_ref().is_some_and(|color| !color.strip_prefix('#').is_some_and(is_hex)) {
            fields.fault("color", "`color` must be written like \"#d55e00\".");
        }
        let label = fields.text("label").unwrap_or_else(|| id.clone());
        fields.finish();
        symbols.push(Symbol { id, number, label, color });
    }
    Content::Code(Arc::new(CodeSet::new(symbols, read_lengths(root))))
}

fn read_lengths(root: &mut Fields) -> Vec<u8> {
    let every = || (2..=12).collect();
    let Some(mut lengths) = root.optional::<Vec<u8>>("lengths") else { return every() };
    if lengths.is_empty() || lengths.iter().any(|length| !(2..=MAX_CODE_LENGTH).contains(length)) {
        root.fault("lengths", format!("`lengths` must list numbers from 2 to {MAX_CODE_LENGTH}."));
        return every();
    }
    lengths.sort_unstable();
    lengths.dedup();
    lengths
}
