use super::*;

const LIST: &str = include_str!("../../../tests/samples/woerter.txt");

fn german(bytes: impl AsRef<[u8]>) -> (Pack, String) {
    run(bytes.as_ref(), true, &Options { language: Some("de".into()), ..options() })
        .unwrap_or_else(|faults| panic!("{faults}"))
}

#[test]
fn the_same_list_saved_in_other_ways_gives_the_same_pack() {
    let (expected, _) = german(LIST);
    let rules = &expected.preset(0).rules;
    assert_eq!(
        (rules.length, rules.max_guesses, expected.kind.lengths().unwrap()),
        (Some(5), 6, &[4, 5, 6][..])
    );
    let words: Vec<&str> = LIST.lines().collect();
    let texts = [
        format!("\u{feff}{}", LIST.replace('\n', " \r\n\r\n")),
        LIST.replace('\n', "\r"),
        LIST.replace('ä', "A\u{308}").replace('l', "L"),
        format!("# A comment\nWord\n{LIST}{LIST}"),
        format!(
            "Words\n{}",
            std::collections::BTreeSet::from_iter(words.clone())
                .into_iter()
                .collect::<Vec<_>>()
                .join("\n")
        ),
        words.join(", "),
        words.join(" "),
        json!(words).to_string(),
        json!({"words": words}).to_string(),
        format!("word;meaning\n{}", LIST.replace('\n', ";something\n")),
        LIST.replace('\n', " 120\n"),
        LIST.replace('\n', "\t120\n"),
        format!("7\n{}", LIST.replace('\n', "/AB\n")),
    ];
    let files = [
        utf16(&format!("\u{feff}{LIST}"), u16::to_le_bytes),
        encoding_rs::WINDOWS_1252.encode(LIST).0.into(),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain(files) {
        assert_eq!(
            german(&bytes).0.revision,
            expected.revision,
            "{}",
            String::from_utf8_lossy(&bytes)
        );
    }
}

#[test]
fn the_language_settles_the_code_page_of_a_short_list() {
    let bytes = encoding_rs::WINDOWS_1257.encode("māja\nsaule\nūdens\nmaize\nvējš\n").0;
    for (language, sample) in [("lv", "windows-1257: \"māja\""), ("en", "windows-1252: \"mâja\"")]
    {
        let (_, said) =
            run(&bytes, true, &Options { language: Some(language.into()), ..options() }).unwrap();
        assert!(said.contains(sample), "{said}");
    }
}

#[test]
fn what_is_not_a_word_is_left_out_and_cited() {
    let (pack, said) = german(format!("{LIST}geht's\nx\nCafé\ncafe\n"));
    assert_eq!(pack.kind.secret_count(&pack.preset(0).rules), 5);
    for cited in ["line 8 (\"geht's\"), line 9 (\"x\")", "line 11 (\"cafe\")", "letters: é."] {
        assert!(said.contains(cited), "{said}");
    }
    assert_refused(run(b"123\n", true, &options()), &["no words"]);
    assert_refused(run("жж\n".as_bytes(), true, &options()), &["2 to 30000 different letters"]);
}

#[test]
fn flags_anywhere_in_a_dictionary_are_left_out() {
    let plain: String =
        ('a'..='z').flat_map(|a| ('a'..='z').map(move |b| format!("{a}{b}o\n"))).collect();
    let text = format!("679\n\tCopyright\n{plain}wren/SM\nlark/12,7\tpo:noun\nkite st:kite\n");
    let (pack, said) = run(text.as_bytes(), true, &options()).unwrap();
    assert!(answers(&pack).ends_with(&strings(&["zzo", "kite", "lark", "wren"])), "{said}");
    assert!(!said.contains("Left out"), "{said}");
}

#[test]
fn a_capitalised_word_among_others_is_never_the_secret() {
    let import = |text: &str, options: Options| {
        run(text.replace(' ', "\n").as_bytes(), true, &options).unwrap()
    };
    let mixed = "Mark Oslo NASA kite lark mark wren";
    let (pack, said) = import(mixed, options());
    assert_eq!(answers(&pack), ["kite", "lark", "mark", "wren"]);
    assert!(said.contains("names are: line 2 (\"Oslo\"), line 3 (\"NASA\")."), "{said}");
    assert!(crate::fixtures::puzzle_of(&pack, json!({})).parse(&"oslo".into()).is_ok());

    assert_eq!(
        answers(&import(mixed, Options { kept_rows: strings(&["oslo"]), ..options() }).0).len(),
        5
    );
    assert_eq!(
        answers(&import(mixed, Options { language: Some("de".into()), ..options() }).0).len(),
        6
    );
    assert_eq!(answers(&import("Kite Lark WREN", options()).0).len(), 3);
}

#[test]
fn the_meanings_in_a_glossary_are_no_words() {
    for text in [
        "KITE a bird of prey\nLARK a bird that sings\nWREN a small bird\n",
        "Birds, 2026\n\nkite\ta hawk, or toy\nlark\tsings, high up\nwren\tsmall, and brown\n",
    ] {
        assert_eq!(
            answers(&run(text.as_bytes(), true, &options()).unwrap().0),
            ["kite", "lark", "wren"]
        );
    }
    assert_eq!(
        answers(&run(b"kite lark wren\nemu owl tit\n", true, &options()).unwrap().0).len(),
        6
    );
}

#[test]
fn a_flag_says_where_the_header_of_a_word_list_is() {
    let under = |row: usize, text: &str| {
        run(text.as_bytes(), true, &Options { header_row: Some(row), ..options() })
    };
    for (row, text) in [
        (3, "Birds,mine\n\nWord,Kind\nrobin,small\nheron,large\n"),
        (2, "birds\nnames\nrobin\nheron\n"),
        (1, "first,other\nrobin,heron\n"),
    ] {
        assert_eq!(answers(&under(row, text).unwrap().0), ["heron", "robin"], "{text}");
    }
    let (pack, _) = under(0, "words\nrobin\nheron\n").unwrap();
    assert_eq!(answers(&pack), ["heron", "robin", "words"]);
    assert_refused(under(9, "robin\nheron\n"), &["--header-row is 9, and that row is empty"]);
}

#[test]
fn a_header_row_cuts_nothing_from_the_guesses_or_from_a_dictionary() {
    let headed = Options { header_row: Some(1), ..options() };
    let (pack, _) = run(b"2\nrobin/AB\nheron/C\n", true, &headed).unwrap();
    assert_eq!(answers(&pack), ["heron", "robin"]);

    let (folder, mut report) = (tempfile::tempdir().unwrap(), Report::default());
    let [table, guesses, out] = ["a.csv", "b.txt", "pack"].map(|name| folder.path().join(name));
    std::fs::write(&table, "Word,Kind\nrobin,small\nheron,large\n").unwrap();
    std::fs::write(&guesses, "crane\nstork\n").unwrap();
    crate::import::word_list(&table, Some(&guesses), &out, &headed, &mut report).unwrap();
    assert!(report.to_string().contains("2 answers, and 2 more words"), "{report}");
}
