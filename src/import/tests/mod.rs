mod downloads;
mod files;
mod json;
mod letters;
mod sites;
mod song_lists;
mod tables;
mod values;
mod word_lists;
mod workbooks;

use serde_json::{Value, json};

use super::{Options, Report};
use crate::rules::{AttributeValue, Entry, Pack};

/// The pack and what the import said, or its faults.
type Outcome = Result<(Pack, String), String>;

fn options() -> Options {
    Options { language: Some("en".into()), ..Options::default() }
}

fn strings(texts: &[&str]) -> Vec<String> {
    texts.iter().map(|text| text.to_string()).collect()
}

fn run(bytes: &[u8], as_words: bool, options: &Options) -> Outcome {
    let folder = tempfile::tempdir().unwrap();
    let (file, out, mut report) =
        (folder.path().join("input"), folder.path().join("pack"), Report::default());
    std::fs::write(&file, bytes).unwrap();
    let imported = match as_words {
        true => super::word_list(&file, None, &out, options, &mut report),
        false => super::table(&file, &out, options, &mut report),
    };
    assert_eq!(
        folder.path().read_dir().unwrap().count(),
        1 + usize::from(imported.is_ok()),
        "something was left behind"
    );
    // Without the file's name, which an assertion could match by mistake.
    let unnamed = |said: String| said.replace(file.to_str().unwrap(), "");
    imported
        .map(|pack| (std::sync::Arc::into_inner(pack).unwrap(), unnamed(report.to_string())))
        .map_err(|f| unnamed(f.to_string()))
}

fn table(bytes: impl AsRef<[u8]>) -> Outcome {
    table_with(bytes, options())
}

fn table_with(bytes: impl AsRef<[u8]>, options: Options) -> Outcome {
    run(bytes.as_ref(), false, &options)
}

#[track_caller]
fn assert_refused(outcome: Outcome, parts: &[&str]) {
    let faults = outcome.err().expect("the import succeeded");
    assert!(parts.iter().all(|part| faults.contains(part)), "{faults}");
}

fn entries(pack: &Pack) -> &[Entry] {
    pack.catalog().unwrap().entries()
}

fn names(pack: &Pack) -> Vec<&str> {
    entries(pack).iter().map(|entry| entry.name.as_str()).collect()
}

fn keys(pack: &Pack) -> Vec<&str> {
    let attributes = pack.catalog().unwrap().attributes();
    attributes.iter().map(|attribute| attribute.key.as_str()).collect()
}

/// Each entry's value for the first attribute.
fn first_values(pack: &Pack) -> Value {
    entries(pack).iter().map(|entry| json!(AttributeValue(&entry.cells[0]))).collect()
}

/// Of every length, in the pack's order.
fn answers(pack: &Pack) -> Vec<String> {
    let of_length = |length: &u8| {
        let puzzle = crate::fixtures::puzzle_of(pack, json!({"length": length}));
        puzzle.secrets().map(|word| puzzle.show(word).text.into_owned()).collect::<Vec<_>>()
    };
    pack.kind.lengths().unwrap().iter().flat_map(of_length).collect()
}

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(unit).collect()
}
