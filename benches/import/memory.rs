//! The most memory that an import takes, over the size of its file. It needs Linux.

use std::io::{Cursor, Write};
use std::process::Stdio;
use std::time::{Duration, Instant};

use crate::support::guessd;

const LIMIT: usize = 64 << 20;

/// As many of `item` as fit the limit on a file, up to `most`.
fn filled(most: usize, between: &str, item: impl Fn(usize) -> String) -> String {
    let mut left = LIMIT - 4096;
    let items = (0..most).map(item).map_while(|item| {
        left = left.checked_sub(item.len() + between.len())?;
        Some(item)
    });
    items.collect::<Vec<_>>().join(between)
}

fn word(number: usize) -> String {
    (0..7).map(|place| (b'a' + (number / 26usize.pow(place) % 26) as u8) as char).collect()
}

/// The digits of a row, with some pattern in every column.
fn digits(row: usize, count: usize) -> impl Iterator<Item = usize> {
    (0..count).map(move |column| row * (column + 7) / (column + 2) % 10)
}

fn object(row: usize) -> String {
    let fields =
        digits(row, 36).enumerate().map(|(at, digit)| format!(",\"{}\":{digit}", &word(at)[..2]));
    format!("{{\"name\":\"{}\"{}}}", word(row), fields.collect::<String>())
}

fn row(row: usize, count: usize) -> String {
    digits(row, count).fold(word(row), |text, digit| format!("{text},{digit}"))
}

fn csv(rows: usize, columns: usize) -> String {
    let header = (0..columns).fold("name".to_owned(), |text, at| format!("{text},{}", word(at)));
    format!("{header}\n{}", filled(rows, "\n", |at| row(at, columns)))
}

/// The sample workbook with a large sheet, and that sheet's size.
fn workbook() -> (Vec<u8>, usize) {
    let cells =
        |at| digits(at, 20).map(|digit| format!("<c><v>{digit}</v></c>")).collect::<String>();
    let name = |at| format!("<c t=\"inlineStr\"><is><t>{}</t></is></c>", word(at));
    let rows = filled(250_000, "", |at| format!("<row>{}{}</row>", name(at), cells(at)));
    let sheet = format!("<worksheet><sheetData>{rows}</sheetData></worksheet>");
    let sample = Cursor::new(include_bytes!("../../tests/samples/layout.xlsx"));
    let (mut sample, part) = (zip::ZipArchive::new(sample).unwrap(), "xl/worksheets/sheet1.xml");
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let replaced = sample.index_for_name(part).unwrap();
    for at in (0..sample.len()).filter(|&at| at != replaced) {
        zip.raw_copy_file(sample.by_index_raw(at).unwrap()).unwrap();
    }
    zip.start_file(part, zip::write::SimpleFileOptions::default()).unwrap();
    zip.write_all(sheet.as_bytes()).unwrap();
    (zip.finish().unwrap().into_inner(), sheet.len())
}

/// `size` is the file's once it is unpacked.
fn measure_file(what: &str, bytes: &[u8], size: usize, flags: &[&str]) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("input");
    std::fs::write(&file, bytes).unwrap();
    let mut command = guessd(&["import", "--out"]);
    command.arg(folder.path().join("pack")).arg(file).args(flags);
    let (started, mut peak) = (Instant::now(), 0);
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    while child.try_wait().unwrap().is_none() {
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id()));
        let kib = status
            .ok()
            .and_then(|it| it.split("VmHWM:").nth(1)?.split_whitespace().next()?.parse().ok());
        peak = peak.max(kib.unwrap_or(0usize) * 1024);
        std::thread::sleep(Duration::from_millis(2));
    }
    let outcome = if child.wait().unwrap().success() { "imported" } else { "refused" };
    let (seconds, ratio) = (started.elapsed().as_secs_f64(), peak as f64 / size as f64);
    let [size, peak] = [size, peak].map(|bytes| bytes / 1_000_000);
    println!("{what:42} {size:3} MB, {outcome} in {seconds:4.1} s with {peak:3} MB, ×{ratio:.1}");
}

pub fn measure() {
    let text = |what, text: String, flags| measure_file(what, text.as_bytes(), text.len(), flags);
    let array = |most, item: &dyn Fn(usize) -> String| format!("[{}]", filled(most, ",", item));
    text("JSON objects of 36 digits", array(250_000, &object), &[]);
    text("the same in JavaScript", format!("const all = {}", array(250_000, &object)), &[]);
    text(
        "one JSON array of digits, over the limit",
        array(usize::MAX, &|at| if at == 0 { "[]" } else { "1" }.into()),
        &[],
    );
    let listing =
        |at| format!(r#"{{"name":"{}","a":{at},"b":[{}]}}"#, word(at), ["1"; 120].join(","));
    text("JSON objects with a list of 120 digits", array(250_000, &listing), &[]);
    text("CSV, 5,000 rows of 1,998 digits", csv(5000, 1998), &[]);
    text("CSV, 250,000 rows of 38 digits", csv(250_000, 38), &[]);
    text("CSV, 250,000 rows of 3 digits", csv(250_000, 3), &[]);
    let (bytes, size) = workbook();
    measure_file("xlsx, rows of 20 digits", &bytes, size, &[]);
    text("2 million words", filled(2_000_000, "\n", word), &["--words"]);
    text("the same as JSON", array(2_000_000, &|at| format!("{:?}", word(at))), &["--words"]);
}
