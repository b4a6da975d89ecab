//! Tells JSON and programs from other text, and parses them.

use std::collections::BTreeSet;
use std::path::Path;

use json5::{ErrorCode, Position};

use super::document::{Document, MAX_DEPTH, Shape};
use super::source::{self, Literal};
use super::tokens::tokens;
use crate::import::read::cell::Raw;
use crate::import::report::{Report, list_some};
use crate::pack::{Faults, Place};
use crate::text::quoted;

#[derive(Clone, Copy)]
pub enum Syntax {
    /// With comments and trailing commas, and one value or many, as JSON Lines has.
    Json,
    Program,
}

impl Syntax {
    pub fn of(path: &Path, text: &str) -> Option<Self> {
        let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
        let ends_in = |endings: &str| endings.split(' ').any(|known| ending == known);
        let first: Vec<&str> = tokens(text).take(3).map(|token| token.text).collect();
        let looks_like_json = match first[..] {
            ["[", next, ..] => next.starts_with(['{', '[', ']', '"', '\'']),
            ["{", _, ":"] | ["{", "}", ..] => true,
            _ => false,
        };
        let is_named_program = ends_in("js mjs cjs jsx ts mts cts tsx");
        if is_named_program && !looks_like_json || source::looks_like_a_program(text) {
            Some(Self::Program)
        } else if looks_like_json || ends_in("json jsonc json5 jsonl ndjson") {
            Some(Self::Json)
        } else {
            None
        }
    }
}

/// The root of JSON is an array of the file's values.
pub fn parse(
    text: String,
    syntax: Syntax,
    file: &str,
    report: &mut Report,
) -> Result<Document, Faults> {
    let mut document = Document::default();
    match syntax {
        Syntax::Json => document.nest(Shape::Array, |document| read_values(&text, file, document)),
        Syntax::Program => {
            document.is_program = true;
            document.nest(Shape::Object, |document| read_literals(&text, file, document, report))
        }
    }?;
    Ok(document)
}

fn read_values(text: &str, file: &str, document: &mut Document) -> Result<(), Faults> {
    // JSON in a .js file may end as a statement does.
    let text = text.trim_end().trim_end_matches(';');
    let mut parser = json5::Deserializer::from_str(text);
    loop {
        let before = document.len();
        let Err(error) = document.read(&mut parser) else { continue };
        if error.code() == Some(ErrorCode::EofParsingValue) && document.len() == before {
            return Ok(());
        }
        let message = format!("this is not JSON: {}.", reason(&error));
        return Err(Faults::one(file, place("", text, &error), message));
    }
}

/// A program has small literals that hold code. One that cannot be read is a fault only if it is the
/// largest, since the data is then most likely there.
fn read_literals(
    program: &str,
    file: &str,
    document: &mut Document,
    report: &mut Report,
) -> Result<(), Faults> {
    let mut largest: Option<(Literal, Result<(), json5::Error>)> = None;
    let mut computed = BTreeSet::new();
    for mut literal in source::literals(program) {
        let before = document.len();
        document.push(Raw::from_text(&literal.name));
        let read = document.read(&mut json5::Deserializer::from_str(&literal.json5));
        match read {
            Ok(()) => computed.append(&mut literal.computed),
            Err(_) => document.truncate(before),
        }
        if largest.as_ref().is_none_or(|(other, _)| literal.json5.len() > other.json5.len()) {
            largest = Some((literal, read));
        }
    }
    let Some((literal, read)) = largest else {
        let message = "this program has no array or object written out, and it is never run. Have it print its data as JSON.";
        return Err(Faults::one(file, Place::File, message));
    };
    if let Some(member) = &literal.unknown_member {
        report.say(format!("  A name such as {} is read as its last part.", quoted(member)));
    }
    if !computed.is_empty() {
        let keys = list_some(computed.iter().map(|key| quoted(key)));
        report.say(format!(
            "  Left empty where only running the program would give a value: {keys}."
        ));
    }
    read.map_err(|error| {
        let message = format!(
            "this is not plain data: {}. A program is never run, so write the value out, or have the program print its data as JSON.",
            reason(&error)
        );
        Faults::one(file, place(&program[..literal.start], &literal.json5, &error), message)
    })
}

fn reason(error: &json5::Error) -> String {
    let other = || format!("a number is malformed, or values nest more than {MAX_DEPTH} deep");
    error.code().map_or_else(other, |code| code.to_string().replace("EOF", "the file ends while"))
}

/// Where `error` is, in a file that has `before` and then `parsed`.
fn place(before: &str, parsed: &str, error: &json5::Error) -> Place {
    let end_of = |text: &str| Position::from_offset(text.len(), text);
    // An error at the end has the position of the bracket that is left open, or none.
    let (start, within) = (end_of(before), error.position().unwrap_or_else(|| end_of(parsed)));
    let column = within.column + if within.line == 0 { start.column } else { 0 };
    Place::Line { line: start.line + within.line + 1, column: column + 1 }
}
