use serde_json::json;

use crate::fixtures::{builtin, item, pattern, puzzle, puzzle_of, turn, words_pack as pack};
use crate::format::revision;
use crate::refusal::Code;
use crate::rules::{Item, Pack, Puzzle, Slot, Symmetry, Typed};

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
fn every_built_in_answer_can_be_guessed_and_none_is_a_plain_inflection() {
    assert_eq!(builtin("words").kind.lengths().unwrap(), [4, 5, 6, 7, 8]);
    for length in 4..=8 {
        let words = puzzle("words", json!({"length": length}));
        for secret in (0..words.secret_count()).map(|n| words.nth_secret(n)) {
            let text = words.show(secret).text;
            assert_eq!(item(&words, &text), secret);
            let inflected =
                "cats boxes cities wolves ached acted tried hoped baking running taller";
            assert!(!inflected.split(' ').any(|word| word == text), "{text}");
        }
    }
    let of = |word: &str| puzzle("words", json!({"length": word.len()}));
    for word in "books aahed fibre ached tuesday april muslim minotaur mixtape".split(' ') {
        assert!(of(word).parse(&word.into()).is_ok(), "{word}");
    }
    for word in "speed bring thing naked corner forest morning".split(' ') {
        assert!(of(word).secrets().any(|secret| secret == item(&of(word), word)), "{word}");
    }
}

#[test]
fn a_word_that_is_never_shown_is_a_guess_and_nothing_else() {
    let lists = [
        ("answers.txt", "cat\ncur\ndog"),
        ("guesses.txt", "ape\nelk"),
        ("never-shown.txt", "CUR\nape\nyak"),
    ];
    let pack =
        Pack::from_files(&[&[("pack.toml", "kind = 'words'")], &lists[..]].concat()).unwrap();
    let pack = revision::decode(pack.revision, &revision::encode(&pack, [0; 16]).unwrap()).unwrap();
    let words = puzzle_of(&pack, json!({}));
    let texts = |items: Vec<Item>| {
        items.iter().map(|&it| words.show(it).text).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(texts(words.secrets().collect()), "cat dog");
    assert_eq!(texts(words.guesses(&Symmetry::default(), 9)), "cat dog elk");
    assert_eq!(words.choosable_count(), Some(3));
    assert_eq!([0, 5, 6, 7].map(|at| words.holds(Item(at))), [true, true, false, false]);
    for word in ["cur", "ape", "yak"] {
        assert!(!words.may_show(item(&words, word)));
        assert_eq!(words.parse_secret(&word.into()).unwrap_err().code, Code::UnknownWord);
    }
    assert!(words.may_show(item(&words, "elk")) && words.parse_secret(&"elk".into()).is_ok());
}

#[test]
fn a_folder_that_lists_no_digraph_has_none() {
    assert_eq!(tiles(&hard("hr", "ljubav"), "ljubav"), "l j u b a v");
    let listed =
        pack("alphabet = ['c', 'ch', 'a', 'ʼ']\nread_as = { \"'\" = 'ʼ', K = 'c' }", "achʼa", "");
    assert_eq!(tiles(&puzzle_of(&listed, json!({})), "akh'a"), "a ch ʼ a");
}

#[test]
fn the_longest_word_of_the_longest_letters_can_be_guessed() {
    let word = "abcd".repeat(31);
    let long = puzzle_of(&pack("alphabet = ['abcd', 'e']", &word, ""), json!({}));
    assert!(long.parse(&word.as_str().into()).is_ok());
    assert_eq!(
        puzzle("words", json!({})).parse(&"cran".into()).unwrap_err().code,
        Code::WrongLength
    );
}

#[test]
fn plain_ascii_is_read_as_any_other_text_is() {
    let digraph = pack("alphabet = ['a', 'c', 'h', 'ch', 'ß']", "cha", "");
    assert_eq!(tiles(&puzzle_of(&digraph, json!({})), "cha"), "ch a");
    let labels = digraph.kind.symbols().unwrap().iter().map(|letter| letter.label.as_str());
    assert_eq!(Vec::from_iter(labels), ["A", "C", "H", "CH", "ß"]);

    let silent = pack("alphabet = 'abh'\nread_as = { h = '' }", "bah", "");
    assert_eq!(tiles(&puzzle_of(&silent, json!({})), "bah"), "b a");
}
