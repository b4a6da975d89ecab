//! One sheet with hidden, merged and formatted cells, as three programs save it.

use super::*;

const XLSX: &[u8] = include_bytes!("../../../tests/samples/layout.xlsx");
const XLS: &[u8] = include_bytes!("../../../tests/samples/layout.xls");
const ODS: &[u8] = include_bytes!("../../../tests/samples/layout.ods");

#[test]
fn a_workbook_gives_what_the_person_sees() {
    for (format, bytes) in [("xlsx", XLSX), ("xls", XLS), ("ods", ODS)] {
        let (pack, said) = table(bytes).unwrap_or_else(|faults| panic!("{format}: {faults}"));
        assert_eq!(keys(&pack), ["team", "share", "born", "lap"], "{format}");
        let cells =
            |entry: &Entry| entry.cells.iter().map(|it| json!(AttributeValue(it))).collect();
        assert_eq!(
            entries(&pack).iter().map(cells).collect::<Vec<Value>>(),
            [
                json!(["Red", 10, "1890-01-01", "0:01:30"]),
                json!(["Red", 12.5, "1950-06-15", "0:02:00"]),
                json!(["Red", 50, "2001-02-03", "1:00:05"]),
                json!(["Blue", 7, "1999-12-31", "0:01:30"]),
            ],
            "{format}"
        );
        for part in [
            "hidden columns: \"Salary\"",
            "a filter hides rows too: row 3.",
            "\"Double\": formulas with no saved results; open the file and save it again",
        ] {
            assert!(said.contains(part), "{format}: {said}");
        }
        let named = Options { attributes: strings(&["Pay=salary"]), ..options() };
        let (pack, _) = table_with(bytes, named).unwrap();
        assert_eq!(first_values(&pack), json!([100, 200, 300, 400]), "{format}");
    }
}

#[test]
fn a_damaged_xls_is_refused_with_the_cause() {
    let damaged = |kind: &[u8], offset: usize, bytes: &[u8]| {
        let at = XLS.windows(kind.len()).rposition(|found| found == kind).unwrap() + 4 + offset;
        table([&XLS[..at], bytes, &XLS[at + bytes.len()..]].concat())
    };
    // A text in the last row and column, and a run of numbers that ends before it begins.
    assert_refused(damaged(b"\xfd\0\x0a\0", 0, &[0xff; 4]), &["over the limit of 10000000 cells"]);
    assert_refused(damaged(b"\xbd\0\x18\0", 2, &[9]), &["workbook cannot be read"]);
}
