//! One table, saved in many ways.

use std::io::{Cursor, Write};

use super::*;

const CSV: &str = include_str!("../../../tests/samples/crew.csv");
const JSON: &str = include_str!("../../../tests/samples/crew.json");
const XLSX: &[u8] = include_bytes!("../../../tests/samples/crew.xlsx");
const ODS: &[u8] = include_bytes!("../../../tests/samples/crew.ods");

fn rewritten(separator: u8, cell: fn(&str) -> String) -> String {
    let mut writer = csv::WriterBuilder::new().delimiter(separator).from_writer(Vec::new());
    for row in crate::pack::csv_rows(CSV, b',') {
        writer.write_record(row.cells.iter().map(cell)).unwrap();
    }
    String::from_utf8(writer.into_inner().unwrap()).unwrap()
}

#[test]
fn the_same_table_saved_in_other_ways_gives_the_same_pack() {
    let (expected, _) = table(CSV).unwrap();
    assert_eq!(
        keys(&expected),
        ["team", "skills", "joined", "height", "salary", "share", "remote"]
    );
    let objects: Vec<Value> = serde_json::from_str(JSON).unwrap();
    let (header, body) = CSV.split_once('\n').unwrap();
    let semicolons = rewritten(b';', |cell| cell.replace('.', ","));
    let texts = [
        ("CRLF and a BOM", format!("\u{feff}{}", CSV.replace('\n', "\r\n"))),
        ("CR and Ctrl-Z", CSV.replace('\n', "\r") + "\u{1a}"),
        ("tabs", rewritten(b'\t', str::to_owned)),
        ("bars", rewritten(b'|', str::to_owned)),
        ("semicolons and decimal commas", semicolons.clone()),
        ("a sep line", format!("sep=;\n{semicolons}")),
        ("padding", rewritten(b',', |cell| format!(" {cell}\u{a0}"))),
        ("spaces before quotes", CSV.replace('\n', "\n ").replace(",Design", ", \"Design\" ")),
        ("combining accents", CSV.replace('ë', "e\u{308}")),
        ("full-width digits", CSV.replace("52000", "５２０００")),
        ("titles", format!("Crew,,,\nExported,2026-01-31\n\n{CSV}")),
        ("a comment", format!("# a, b, c, d, e, f, g, h\n{CSV}")),
        ("empty rows and columns", CSV.replace('\n', ",,\n,,,\n\n")),
        ("a total and a note", format!("{CSV}Total,,,,,1485700,,\n\nSource: payroll\n")),
        (
            "a repeated header",
            format!("{header}\n{}", body.replacen('\n', &format!("\n{header}\n"), 1)),
        ),
        ("a code fence", format!("```csv\n{CSV}```\n")),
        ("lists with commas", rewritten(b',', |cell| cell.replace('|', ", "))),
        ("JSON", JSON.to_owned()),
        ("wrapped JSON", json!({"count": 6, "page": {"next": null}, "crew": objects}).to_string()),
        ("JSON Lines", objects.iter().map(|object| format!("{object}\r\n")).collect()),
    ];
    let files = [
        ("UTF-16", utf16(&format!("\u{feff}{CSV}"), u16::to_le_bytes)),
        ("UTF-16BE with no BOM", utf16(CSV, u16::to_be_bytes)),
        ("Windows-1252", encoding_rs::WINDOWS_1252.encode(CSV).0.into()),
        ("xlsx with notes, a title, dates, per cent and merges", XLSX.into()),
        ("ods with the same, and a million empty rows", ODS.into()),
    ];
    for (how, bytes) in texts.map(|(how, text)| (how, text.into_bytes())).into_iter().chain(files) {
        assert_ne!(bytes, CSV.as_bytes(), "{how}");
        let (pack, _) = table(bytes).unwrap_or_else(|faults| panic!("{how}: {faults}"));
        assert_eq!(entries(&pack), entries(&expected), "{how}");
        assert_eq!(pack.revision, expected.revision, "{how}");
    }
}

#[test]
fn a_code_page_is_named_with_a_sample_and_can_be_corrected() {
    let bytes =
        encoding_rs::WINDOWS_1251.encode("Имя;Город\nАлександр;Москва\nЕкатерина;Новосибирск\n").0;
    let (pack, said) = table(&bytes).unwrap();
    assert_eq!(names(&pack), ["Александр", "Екатерина"]);
    assert!(said.contains("windows-1251: \"Имя\"") && said.contains("--encoding"), "{said}");
    let (forced, _) = table_with(
        b"Name,N\n\xe8,1\n",
        Options { encoding: Some(encoding_rs::WINDOWS_1250), ..options() },
    )
    .unwrap();
    assert_eq!(names(&forced), ["č"]);
}

#[test]
fn a_stray_byte_shows_in_the_sample_and_is_refused_where_the_file_is_known_to_be_utf8() {
    let bytes = [CSV.as_bytes(), b"Ren\xe9,Sales"].concat();
    let (_, said) = table(&bytes).unwrap();
    assert!(said.contains("looks like windows-1252: \"ZoÃ«\", \"MÃ¼ller\""), "{said}");
    let fault = ["line 8, column 4", "is not UTF-8"];
    let utf8 = Options { encoding: Some(encoding_rs::UTF_8), ..options() };
    assert_refused(table_with(&bytes, utf8), &fault);
    assert_refused(table(["\u{feff}".as_bytes(), &bytes].concat()), &fault);
}

#[test]
fn a_damaged_file_is_refused_with_the_place() {
    assert_refused(table(CSV.replace("Ana", "\"Ana")), &["row 4", "quote"]);
    assert_refused(table(CSV.replace("\"O'Brien, Seán\"", "O'Brien, Seán")), &["row 3", "9 cells"]);
    assert_refused(table(JSON.replace("\n]", ",,\n]")), &["not JSON", "line 77,"]);
    assert_refused(table(r#"[{"name": "a", "n": 1, "n": 2}]"#), &["row 1", "two values"]);
    assert_refused(
        table(r#"{"cats": [{"name": "a"}], "dogs": [{"name": "b"}]}"#),
        &["\"cats\" or \"dogs\""],
    );
    assert_refused(table(&XLSX[..XLSX.len() / 2]), &["workbook cannot be read"]);
    assert_refused(table(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01"), &["this is not text"]);
    assert_refused(table(""), &["empty"]);
    assert_refused(table("Name,Age\n"), &["no rows"]);
}

fn zipped(name: &str, content: &str) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
    zip.write_all(content.as_bytes()).unwrap();
    zip.finish().unwrap().into_inner()
}

#[test]
fn a_file_over_a_limit_is_refused_before_it_is_unpacked() {
    let mut bomb = zipped("xl/worksheets/sheet1.xml", "<worksheet/>");
    let directory = bomb.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    bomb[directory + 24..][..4].copy_from_slice(&4_000_000_000u32.to_le_bytes());
    assert_refused(table(bomb), &["unpacks to over the limit of 512 MiB"]);

    let repeats = r#"<table:table><table:table-row table:number-rows-repeated="1000000">
        <table:table-cell office:value-type="float" office:value="1" table:number-columns-repeated="90"/>"#;
    assert_refused(table(zipped("content.xml", repeats)), &["over the limit of 10000000 cells"]);

    let huge = tempfile::NamedTempFile::new().unwrap();
    huge.as_file().set_len(65 << 20).unwrap();
    let faults = crate::import::table(
        huge.path(),
        &huge.path().with_file_name("never"),
        &options(),
        &mut Report::default(),
    );
    assert!(faults.err().unwrap().to_string().contains("limit of 64 MiB"));
}
