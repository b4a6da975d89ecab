use serde_json::json;

use crate::fixtures::{builtin, item, pattern, puzzle, puzzle_of, turn, words_pack as pack};
use crate::refusal::Code;
use crate::rules::{Puzzle, Slot, Typed};

fn hard(language: &str, answers: &str) -> Puzzle {
    puzzle_of(&pack(&format!("language = \"{language}\""), answers, ""), json!({"mode": "hard"}))
}

fn tiles(puzzle: &Puzzle, word: &str) -> String {
    puzzle.show(item(puzzle, word)).symbols.unwrap().join(" ")
}

#[test]
fn case_follows_the_language() {
    let turkish = hard("tr", "kırık kirik");
    assert!(turn(&turkish, "kırık", "KIRIK").mark.won());
    assert_eq!(pattern(&turkish, "kırık", "KİRİK"), "GBGBG");
    assert!(turn(&hard("en", "igloo"), "igloo", "IGLOO").mark.won());
    assert_eq!(tiles(&hard("de", "straße"), "STRAẞE"), "s t r a ß e");
    assert!(turn(&hard("el", "λόγος"), "λόγος", "ΛΟΓΟΣ").mark.won());
}

#[test]
fn a_letter_of_the_alphabet_is_never_folded() {
    assert_eq!(pattern(&hard("fi", "koulu pöytä"), "koulu", "pöytä"), "BBBBB");
    assert_eq!(pattern(&hard("es", "cañón canon"), "cañón", "canon"), "GGBGG");
    assert_eq!(tiles(&hard("vi", "nấu"), "nấu"), "n â u");
    assert_eq!(tiles(&hard("ru", "ёлкой"), "ЁЛКОЙ"), "е л к о й");
}

#[test]
fn an_accent_folds_alike_in_scoring_hard_mode_and_the_keyboard() {
    let portuguese = hard("pt", "barão salão");
    let first = turn(&portuguese, "barão", "salão");
    assert_eq!(pattern(&portuguese, "barão", "salão"), "BGBGG");
    assert!(portuguese.check_mode(&[first], item(&portuguese, "barao")).is_ok());
    assert!(turn(&portuguese, "barão", "barao").mark.won());
    assert_eq!(portuguese.show(item(&portuguese, "barao")).text, "barão");
    assert_eq!(portuguese.keyboard(&[first]).unwrap()[0], ("a", Slot::Correct));
}

#[test]
fn a_tile_is_a_grapheme_cluster() {
    assert_eq!(tiles(&hard("de", "käfig"), "ka\u{308}fig"), "k ä f i g");
    assert_eq!(tiles(&hard("hi", "किताब"), "किताब"), "कि ता ब");
    assert_eq!(tiles(&hard("fr", "cœur"), "cœur"), "c o e u r");
}

#[test]
fn the_pack_file_can_change_the_alphabet() {
    let own =
        puzzle_of(&pack("language = \"pt\"\nalphabet = \"abrslo ã\"", "barão", "barao"), json!({}));
    assert_eq!(pattern(&own, "barão", "barao"), "GGGBG");
    let folding =
        puzzle_of(&pack("language = \"de\"\nalphabet = \"afgik\"", "käfig", ""), json!({}));
    assert_eq!(tiles(&folding, "käfig"), "k a f i g");
}

#[test]
fn in_a_language_that_we_do_not_know_nothing_in_the_list_is_folded() {
    assert_eq!(pattern(&hard("mi", "keke kēkē"), "keke", "kēkē"), "GBGB");
}

#[test]
fn words_that_fold_alike_are_one_word() {
    let portuguese = puzzle_of(&pack("language = \"pt\"", "avó AVÔ", "avo"), json!({}));
    assert_eq!(
        (portuguese.secret_count(), &*portuguese.show(item(&portuguese, "avo")).text),
        (1, "avó")
    );
}

#[test]
fn a_word_is_checked_for_length_then_letters_then_the_list() {
    let words = puzzle("words", json!({}));
    let code = |typed: Typed| words.parse(&typed).map_err(|refusal| refusal.code).err();
    assert_eq!(code("cr4n".into()), Some(Code::WrongLength));
    assert_eq!(code("cr4ne".into()), Some(Code::UnknownSymbol));
    assert_eq!(code("crnae".into()), Some(Code::UnknownWord));
    assert_eq!(
        code(Typed::Symbols(["cr", "", "a", "n", "e"].map(String::from).into())),
        Some(Code::UnknownSymbol)
    );
    assert_eq!(code(Typed::Symbols(["C", "r", "a", "n", "e"].map(String::from).into())), None);
}

#[test]
fn every_built_in_answer_can_be_guessed_and_none_is_a_plain_plural() {
    assert_eq!(builtin("words").kind.lengths().unwrap(), [4, 5, 6, 7, 8]);
    for length in 4..=8 {
        let words = puzzle("words", json!({"length": length}));
        for secret in (0..words.secret_count()).map(|n| words.nth_secret(n)) {
            let text = words.show(secret).text;
            assert_eq!(item(&words, &text), secret);
            assert!(!["cats", "books", "boxes", "cities", "wolves"].contains(&&*text));
        }
    }
    assert!(
        ["books", "aahed", "fibre"]
            .iter()
            .all(|word| puzzle("words", json!({})).parse(&(*word).into()).is_ok())
    );
}
