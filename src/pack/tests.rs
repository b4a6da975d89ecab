use super::fault::Faults;
use super::folder::Folder;
use super::manifest;
use crate::rules::{Cell, Pack};

impl Pack {
    pub fn from_files(files: &[(&str, &str)]) -> Result<Self, Faults> {
        let loaded = manifest::read(&Folder::New("test", files, &Default::default()))?;
        Ok(std::sync::Arc::into_inner(loaded.pack).unwrap())
    }
}

const CATALOG: &str = r#"kind = "catalog"
[[attributes]]
key = "year"
type = "number"
[[attributes]]
key = "tags"
type = "list"
"#;

fn catalog(entries: &str) -> Result<Pack, Faults> {
    Pack::from_files(&[("pack.toml", CATALOG), ("entries.csv", entries)])
}

/// Where each fault is.
fn places(read: Result<Pack, Faults>) -> Vec<String> {
    let faults = read.err().expect("the pack has faults").to_string();
    faults.lines().map(|line| line.split_once(": ").unwrap().0.to_owned()).collect()
}

#[test]
fn every_fault_in_a_manifest_is_reported_at_once() {
    let manifest = r#"kind = "code"
nmae = "Typo"
lengths = [1]
first_daily = "soon"
default_preset = "missing"
symbols = [{ id = "a b" }, { id = "x", color = "red" }, { id = "X" }]
[[presets]]
id = "one"
rules = { length = "five", mode = "hard" }
"#;
    let expected = [(2, 1), (3, 11), (4, 15), (5, 18), (6, 19), (6, 48), (6, 64), (9, 20), (9, 35)];
    let expected =
        expected.map(|(line, column)| format!("pack.toml, line {line}, column {column}"));
    assert_eq!(places(Pack::from_files(&[("pack.toml", manifest)])), expected);
}

#[test]
fn a_preset_reads_its_rules_as_a_request_does_and_names_each_wrong_one() {
    let read = |rules: &str| {
        let head = "kind = 'catalog'\nattributes = [{ key = 'born', type = 'date' }]";
        let manifest = format!("{head}\n[[presets]]\nid = 'a'\n[presets.rules]\n{rules}");
        let entries = "name,born\nA,1990-01-01\nB,2001-01-01";
        Pack::from_files(&[("pack.toml", &manifest), ("entries.csv", entries)])
    };
    for pool in ["pool.born.min = 2000-01-01", "pool.born = [2001-01-01]"] {
        assert_eq!(read(pool).unwrap().pool_sizes(), Some(&[1][..]));
    }
    assert_eq!(
        read("max_guesses = 'six'\ndistanse = true\nmode = 1\nboards = 2").err().unwrap().lines(),
        [
            "line 6, column 15: `max_guesses`: invalid type: string \"six\", expected a whole number.",
            "line 7, column 1: unknown key \"distanse\". Did you mean distance?",
            "line 8, column 8: `mode`: invalid type: integer `1`, expected a string.",
            "line 9, column 10: `boards` does not apply to a catalog pack. Leave it out.",
        ]
        .map(|fault| format!("pack.toml, {fault}"))
    );
}

#[test]
fn every_fault_in_a_table_is_reported_by_row_and_column() {
    let entries = "name,year,tags,images.icon,colour\nA,199x,,,\n\n,2000,,,\na,inf,,javascript:alert(1),,extra\n\"B,1,,\n";
    let expected = [
        "1, column \"colour\"",
        "2, column \"year\"",
        "4, column \"name\"",
        "5, column \"name\"",
        "5, column \"year\"",
        "5, column \"images.icon\"",
        "5, column 6",
        "6",
    ];
    assert_eq!(places(catalog(entries)), expected.map(|place| format!("entries.csv, row {place}")));
}

#[test]
fn a_missing_file_or_column_or_an_empty_table_is_a_fault() {
    assert_eq!(places(Pack::from_files(&[])), ["pack.toml"]);
    assert_eq!(places(Pack::from_files(&[("pack.toml", CATALOG)])), ["entries.csv"]);
    assert_eq!(places(catalog("name,year,tags\n")), ["entries.csv"]);
    assert_eq!(places(catalog("name,year\nA,1\n")), ["entries.csv, row 1"]);
}

#[test]
fn a_revision_follows_the_content_and_not_its_spelling() {
    let revision = |entries| catalog(entries).unwrap().revision;
    let plain = revision("name,year,tags\nZoé,2013,a|b\n");
    assert_eq!(
        plain,
        revision("\u{feff}Tags;Year;Name;\r\n a | b ;2013.0;\"Zoe\u{301}\";\r\n;;;\r\n")
    );
    assert_ne!(plain, revision("name,year,tags\nZoé,2014,a|b\n"));
}

#[test]
fn ids_are_slugs_and_stay_unique() {
    let pack =
        catalog("name,id,year,tags\nKai'Sa\nDr. Mundo\nMr Mime\nMr. Mime\nOther,mr-mime-1\n???\n")
            .unwrap();
    let ids: Vec<&str> =
        pack.catalog().unwrap().entries().iter().map(|entry| entry.id.as_str()).collect();
    assert_eq!(ids, ["kaisa", "dr-mundo", "mr-mime-2", "mr-mime-3", "mr-mime-1", "entry"]);
}

#[test]
fn escapes_are_undone() {
    let pack = catalog("name,year,tags\n'=1+1,-5,a\\|b|c\\\\|d\\e\n'Til Tuesday,,\n").unwrap();
    let entries = pack.catalog().unwrap().entries();
    assert_eq!([&entries[0].name, &entries[1].name], ["=1+1", "'Til Tuesday"]);
    assert_eq!(
        entries[0].cells,
        [Cell::Number(-5.0), Cell::List(vec!["a|b".into(), "c\\".into(), "d\\e".into()])]
    );
}

#[test]
fn every_fault_in_a_word_list_is_reported_by_line() {
    let files = [
        ("pack.toml", "kind = \"words\""),
        ("answers.txt", "# Fine\r\ngood\r\n\r\ndon't\r\nx"),
        ("guesses.txt", "ice cream"),
    ];
    let expected = [
        "answers.txt, line 4, column 4",
        "answers.txt, line 5, column 1",
        "guesses.txt, line 1, column 4",
    ];
    assert_eq!(places(Pack::from_files(&files)), expected);
    assert_eq!(places(Pack::from_files(&[files[0], ("answers.txt", "\n")])), ["answers.txt"]);
}

#[test]
fn a_dot_that_may_group_thousands_is_a_fault_among_semicolons() {
    assert_eq!(
        places(catalog("name;year;tags\nA;52.000;\nB;0.125;\n")),
        ["entries.csv, row 2, column \"year\""]
    );
    assert!(catalog("name,year,tags\nA,52.125,\n").is_ok());
}

#[test]
fn a_file_split_by_semicolons_may_have_decimal_commas_where_they_are_clear() {
    let pack = catalog("name;year;tags\nA;-12,3;x\nB;0,125;y").unwrap();
    let years: Vec<_> = pack.catalog().unwrap().entries().iter().map(|it| &it.cells[0]).collect();
    assert_eq!(years, [&Cell::Number(-12.3), &Cell::Number(0.125)]);
    assert_eq!(
        places(catalog("name;year;tags\nA;1,234;x")),
        [r#"entries.csv, row 2, column "year""#]
    );
}

#[test]
fn a_pack_with_no_secrets_gives_its_fault_whatever_its_presets_ask() {
    let asks = [
        "adversary = true",
        "boards = 4",
        "length = 5",
        "boards = 2, repeats = 'none'",
        "distance = true",
        "pool = { n = { min = 1 } }",
    ];
    for rules in asks {
        let read = |head: &str, file: &str| {
            let manifest = format!("{head}\npresets = [{{ id = 'a', rules = {{ {rules} }} }}]");
            places(Pack::from_files(&[("pack.toml", &manifest), (file, "")]))
        };
        let of_words = read("kind = 'words'", "answers.txt");
        assert!(of_words.contains(&"answers.txt".to_owned()), "{rules}: {of_words:?}");
        assert_eq!(
            of_words.len(),
            1 + usize::from(rules.contains("repeats")),
            "{rules}: {of_words:?}"
        );
        let catalog = "kind = 'catalog'\nattributes = [{ key = 'n', type = 'number' }]";
        assert!(read(catalog, "entries.csv").iter().any(|it| it.starts_with("entries.csv")));
        for code in ["symbols = []", "symbols = [{ id = 'a' }]\nlengths = []"] {
            assert!(!read(&format!("kind = 'code'\n{code}"), "unread.txt").is_empty());
        }
    }
}
