//! Any text as the sheet of a workbook. In a whole file, the zip's checksums would stop each change.
#![no_main]

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

const ODS: (&[u8], &str) = (include_bytes!("../../../tests/samples/crew.ods"), "content.xml");
const XLSX: (&[u8], &str) =
    (include_bytes!("../../../tests/samples/crew.xlsx"), "xl/worksheets/sheet2.xml");

libfuzzer_sys::fuzz_target!(|xml: &str| {
    let (sample, sheet) = if xml.contains("<table:") { ODS } else { XLSX };
    let mut sample = ZipArchive::new(Cursor::new(sample)).unwrap();
    let mut workbook = ZipWriter::new(Cursor::new(Vec::new()));
    let replaced = sample.index_for_name(sheet).unwrap();
    for at in (0..sample.len()).filter(|&at| at != replaced) {
        workbook.raw_copy_file(sample.by_index_raw(at).unwrap()).unwrap();
    }
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    workbook.start_file(sheet, stored).unwrap();
    workbook.write_all(xml.as_bytes()).unwrap();
    guessd_fuzz::check_import(workbook.finish().unwrap().get_ref(), false);
});
