//! Any text as a site's files, split by lines of `~~~`.
#![no_main]

use std::io::{Cursor, Write};

use guessd::internals::inspect_site;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

const FILES: [&str; 5] = ["site.toml", "about.md", "extra.css", "locales/en.json", "logo.svg"];

libfuzzer_sys::fuzz_target!(|texts: &str| {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for (name, text) in FILES.into_iter().zip(texts.split("~~~\n")) {
        zip.start_file(name, stored).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    if let Err(faults) = inspect_site(zip.finish().unwrap().into_inner().into()) {
        assert!(!faults.is_empty());
    }
});
