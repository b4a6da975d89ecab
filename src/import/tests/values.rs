//! What one column is read as.

use super::*;
use crate::import::{DateOrder, DecimalMark};
use crate::rules::AttributeType;

fn column(cells: &[&str], options: Options) -> Outcome {
    let rows = cells.iter().enumerate().map(|(at, cell)| format!("entry {at}\t{cell}\n"));
    let text = format!("Name\tBorn\n{}", rows.collect::<String>());
    table_with(text, Options { attributes: strings(&["Born"]), separator: Some(b'\t'), ..options })
}

fn read(cells: &[&str], options: Options) -> Value {
    first_values(&column(cells, options).unwrap_or_else(|faults| panic!("{faults}")).0)
}

#[test]
fn numbers_are_read_as_people_write_them() {
    for (cells, values, unit) in [
        (&["0,009", "1,234", "-"][..], json!([0.009, 1.234, null]), None),
        (&["1.234.567", "1.234", "12,5"], json!([1_234_567, 1234, 12.5]), None),
        (&["1,234.5", "1,234", "NA"], json!([1234.5, 1234, null]), None),
        (
            &["1 234", "1\u{a0}000\u{a0}000", "1'500", "12,34,567"],
            json!([1234, 1_000_000, 1500, 1_234_567]),
            None,
        ),
        (&["−5", "(30)", "+.5", "1.5e3"], json!([-5, -30, 0.5, 1500]), None),
        (&["$1,200.50", "-$3", "$ 4"], json!([1200.5, -3, 4]), Some("$")),
        (&["12,50 €", "3 €"], json!([12.5, 3]), Some("€")),
        (&["€110.5M", "€565K", "€0"], json!([110_500_000, 565_000, 0]), Some("€")),
        (&["12.5%", "8 %", "unknown"], json!([12.5, 8, null]), Some("%")),
        (&["(2019)", "(1994)"], json!([2019, 1994]), None),
        (&["1.8 m", "2m"], json!([1.8, 2]), Some("m")),
        (&["1 year", "2 years", "3 years"], json!([1, 2, 3]), Some("years")),
    ] {
        let (pack, _) = column(cells, options()).unwrap();
        assert_eq!(
            (first_values(&pack), pack.catalog().unwrap().attributes()[0].unit.as_deref()),
            (values, unit)
        );
    }
}

#[test]
fn dates_are_read_as_people_write_them() {
    let spellings = [
        "2020-04-03",
        "2020/4/3",
        "2020-04-03T09:30:00Z",
        "3 April 2020",
        "Friday, April 3rd, 2020",
        "3-Apr-2020",
        "03.04.2020",
        "3. Apr. 2020",
        "3 de abril de 2020",
        "2020年4月3日",
    ];
    assert_eq!(read(&spellings, options()), json!(vec!["2020-04-03"; spellings.len()]));
    assert_eq!(read(&["03/04/2020", "25/12/2020"], options()), json!(["2020-04-03", "2020-12-25"]));
    assert_eq!(
        read(&["03/04/2020", "12/25/2020 1:05 PM"], options()),
        json!(["2020-03-04", "2020-12-25"])
    );
}

#[test]
fn lists_are_split_only_where_their_parts_come_again() {
    for separator in ["|", ", ", "; ", "/", " and "] {
        let cells = [&format!("Fire{separator}Ice"), "Ice", &format!("Rock{separator}Fire"), "N/A"];
        assert_eq!(
            read(&cells, options()),
            json!([["Fire", "Ice"], ["Ice"], ["Rock", "Fire"], null])
        );
    }
    assert_eq!(read(&["a, b and c", "b and a", "c"], options())[0], json!(["a", "b", "c"]));
    assert_eq!(read(&["['a', \"b's\"]", "[]"], options()), json!([["a", "b's"], null]));
    for texts in [
        ["Trinidad and Tobago", "Chad", "Peru"],
        ["Lyon, France", "Paris, France", "Rome, Italy"],
        ["None", "NA", "AC/DC"],
    ] {
        assert_eq!(read(&texts, options()), json!(texts));
    }
}

#[test]
fn an_ambiguous_column_is_refused_with_its_rows_and_the_way_out() {
    assert_refused(
        column(&["12", "1,234"], options()),
        &["row 3 (\"1,234\")", "ambiguous", "--decimal"],
    );
    assert_eq!(
        read(&["1,234"], Options { decimal: Some(DecimalMark::Point), ..options() }),
        json!([1234])
    );
    assert_eq!(
        read(&["1,234"], Options { decimal: Some(DecimalMark::Comma), ..options() }),
        json!([1.234])
    );
    assert_refused(column(&["1.5", "2,5"], options()), &["row 2", "row 3", "one way"]);

    assert_refused(column(&["03/04/2020"], options()), &["row 2", "ambiguous", "--dates"]);
    assert_eq!(
        read(&["03/04/2020"], Options { dates: Some(DateOrder::Mdy), ..options() }),
        json!(["2020-03-04"])
    );
    assert_refused(
        column(&["25/12/2020", "12/25/2020"], options()),
        &["row 2", "row 3", "one way"],
    );
    assert_refused(column(&["12-Mar-85"], options()), &["century", "--years-from"]);
    assert_eq!(
        read(&["12-Mar-85", "1-Jan-05"], Options { years_from: Some(1950), ..options() }),
        json!(["1985-03-12", "2005-01-01"])
    );
}

#[test]
fn another_column_settles_the_decimal_mark_and_the_report_says_so() {
    let (pack, said) = table("Name;Weight;Height\nA;1,234;1,8\nB;2,500;1,75\n").unwrap();
    assert_eq!(first_values(&pack), json!([1.234, 2.5]));
    assert!(said.contains("the other columns show"), "{said}");
}

#[test]
fn a_column_that_is_nearly_numbers_stays_text_and_the_report_cites_the_rows() {
    for cells in [
        ["1", "2", "about 5"],
        ["1 kg", "2 kg", "3 lb"],
        ["10", "20", "007"],
        ["1", "2", "12345678901234567890"],
        ["2020-01-01", "2020-01-02", "2020-02-30"],
    ] {
        let (pack, said) = column(&cells, options()).unwrap();
        assert_eq!(first_values(&pack), json!(cells));
        assert!(said.contains(&format!("row 4 (\"{}\")", cells[2])), "{said}");
    }
    assert_eq!(
        read(&["1", "secret"], Options { unknown: strings(&["Secret"]).into(), ..options() }),
        json!([1, null])
    );
}

#[test]
fn a_flag_gives_a_column_its_type() {
    let typed = |value_type| Options { types: vec![("born".into(), value_type)], ..options() };
    assert_eq!(read(&["007"], typed(AttributeType::Number)), json!([7]));
    assert_eq!(read(&["1,234"], typed(AttributeType::Text)), json!(["1,234"]));
    assert_eq!(read(&["a, b"], typed(AttributeType::List)), json!([["a", "b"]]));
    assert_refused(column(&["1", "many"], typed(AttributeType::Number)), &["row 3 (\"many\")"]);

    assert!(column(&["43924"], options()).unwrap().1.contains("--type Born=date"));
    assert_eq!(read(&["43924"], typed(AttributeType::Date)), json!(["2020-04-03"]));
}
