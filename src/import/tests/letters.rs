//! Letters as each language has them.

use super::*;
use crate::fixtures::{item, pattern, puzzle_of, turn};
use crate::format::revision;
use crate::rules::Puzzle;

/// As a store gives the pack back, in hard mode.
fn import(language: Option<&str>, words: &str) -> (Puzzle, String) {
    let options = Options { language: language.map(Into::into), ..Options::default() };
    let (pack, said) = run(words.replace(' ', "\n").as_bytes(), true, &options).unwrap();
    let stored =
        revision::decode(pack.revision, &revision::encode(&pack, [0; 16]).unwrap()).unwrap();
    (puzzle_of(&stored, json!({"mode": "hard"})), said)
}

fn tiles(puzzle: &Puzzle, typed: &str) -> String {
    puzzle.show(item(puzzle, typed)).symbols.unwrap().join(" ")
}

#[test]
fn a_letter_is_one_tile_however_it_is_written() {
    for (language, listed, typed, expected) in [
        ("cy", "llong", "LLONG", "ll o ng"),
        ("cy", "rhŷdd", "rhydd", "rh y dd"),
        ("hr", "njuška", "ǋuška", "nj u š k a"),
        ("sr", "džep", "DŽEP", "dž e p"),
        ("uz", "g'isht", "G‘ISHT", "gʻ i sh t"),
        ("uz", "maʼno", "ma'no", "m a ʼ n o"),
        ("br", "marc'h", "marcʼh", "m a r c’h"),
        ("ca", "cel·la", "ceŀla", "c e l·l a"),
        ("ca", "cel.la", "cel·la", "c e l·l a"),
        ("uk", "п’ять", "п'ять", "п ʼ я т ь"),
        ("ja", "ねこ", "ネコ", "ね こ"),
        ("ja", "ゲーム", "げーむ", "ゲ ー ム"),
        ("ar", "إلَى", "الي", "ا ل ي"),
        ("ar", "كـتاب", "کتاب", "ك ت ا ب"),
        ("fa", "كيك", "کیک", "ک ی ک"),
        ("fa", "می\u{200c}شد", "میشد", "م ی ش د"),
    ] {
        assert_eq!(tiles(&import(Some(language), listed).0, typed), expected);
    }
}

#[test]
fn a_digraph_is_one_letter_in_hints_and_in_hard_mode() {
    let (welsh, _) = import(Some("cy"), "llaw lôn llon mall");
    assert_eq!(pattern(&welsh, "llaw", "lôn"), "BBB");
    assert_eq!(pattern(&welsh, "llaw", "mall"), "BGY");
    let first = turn(&welsh, "llaw", "llon");
    assert!(welsh.check_mode(&[first], item(&welsh, "llaw")).is_ok());
    assert!(welsh.check_mode(&[first], item(&welsh, "mall")).unwrap_err().detail.contains("ll"));
}

#[test]
fn no_letter_is_added_that_the_lists_script_lacks() {
    for (language, words, first, note) in [
        (None, "שלום ילדה", "א", "--language is missing"),
        (None, "мой рай", "а", "taken as und-Cyrl"),
        (Some("en"), "שלום ילדה", "א", "Is --language right?"),
        (Some("uz"), "ёз қиш", "з", "Reading"),
    ] {
        let options = Options { language: language.map(Into::into), ..Options::default() };
        let (pack, said) = run(words.replace(' ', "\n").as_bytes(), true, &options).unwrap();
        let letters = pack.kind.symbols().unwrap();
        assert!(
            letters.iter().all(|letter| !letter.id.is_ascii()) && said.contains(note),
            "{said}"
        );
        assert_eq!(letters[0].id, first);
    }
    assert_eq!(tiles(&import(None, "мой рай").0, "мой"), "м о й");
}
