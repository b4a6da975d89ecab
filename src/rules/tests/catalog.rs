use std::collections::HashMap;

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::fixtures::{builtin, item, puzzle, puzzle_of, seeded, turn};
use crate::refusal::Code;
use crate::rules::{AttributeValue, Item, Mark, Pack, Puzzle, Symmetry, Turn, Typed};
use crate::text::PlainNumber;

/// Each attribute's result and direction, such as `incorrect higher`.
fn results(puzzle: &Puzzle, secret: &str, guess: &str) -> Vec<String> {
    let hint = json!(puzzle.hint(turn(puzzle, secret, guess)));
    let words = |one: &Value| {
        [&one["result"], &one["direction"]]
            .iter()
            .filter_map(|word| word.as_str())
            .collect::<Vec<_>>()
            .join(" ")
    };
    hint["attributes"].as_array().unwrap().iter().map(words).collect()
}

fn search(pack: &Pack, query: &str) -> Vec<String> {
    pack.catalog().unwrap().search(query, 100).iter().map(|entry| entry.name.clone()).collect()
}

fn catalog(attribute: &str, rows: &str) -> Pack {
    let manifest = format!("kind = \"catalog\"\n[[attributes]]\nkey = \"a\"\n{attribute}");
    Pack::from_files(&[("pack.toml", &manifest), ("entries.csv", &format!("name,a\n{rows}"))])
        .unwrap()
}

#[test]
fn an_arrow_points_to_the_secret() {
    let old = puzzle("champions-2022", json!({}));
    let year = |guess| results(&old, "Aatrox", guess)[1].clone();
    assert_eq!(
        [year("Ashe"), year("Senna"), year("Jinx")],
        ["incorrect higher", "incorrect lower", "correct"]
    );
    assert_eq!(results(&old, "Aatrox", "Ashe")[2], "incorrect higher");
}

#[test]
fn all_hints_correct_is_not_a_win() {
    let old = puzzle("champions-2022", json!({}));
    assert_eq!(results(&old, "Wukong", "Lee Sin"), ["correct"; 4]);
    assert!(!turn(&old, "Wukong", "Lee Sin").mark.won());
}

#[test]
fn of_the_161_champions_of_2022_82_share_all_four_attributes_with_another() {
    let old = puzzle("champions-2022", json!({}));
    let mut alike: HashMap<String, usize> = HashMap::new();
    for entry in builtin("champions-2022").catalog().unwrap().entries() {
        *alike.entry(format!("{:?}", &entry.cells[..4])).or_default() += 1;
    }
    assert_eq!(
        (old.secret_count(), alike.values().filter(|&&count| count > 1).sum::<usize>()),
        (161, 82)
    );
    assert_eq!(puzzle("champions", json!({})).secret_count(), 173);
}

#[test]
fn overlapping_classes_are_partial_as_a_list_and_never_as_a_text() {
    assert_eq!(results(&puzzle("champions", json!({})), "Akshan", "Ashe")[0], "partial");
    assert_eq!(results(&puzzle("champions-2022", json!({})), "Akshan", "Ashe")[0], "incorrect");
}

#[test]
fn each_type_compares_in_its_own_way() {
    let scale = "type = \"scale\"\nscale = [\"Iron\", \"Gold\", \"Diamond\"]\nnear = 1";
    for (attribute, secret, guess, result) in [
        ("type = \"list\"", "a|b", "B|a|a", "correct"),
        ("type = \"list\"", "a|b", "", "incorrect"),
        ("type = \"text\"", "Mage", "mage", "correct"),
        ("type = \"text\"", "", "", "correct"),
        ("type = \"number\"", "", "", "correct"),
        ("type = \"number\"\nnear = 5", "", "0", "incorrect"),
        ("type = \"number\"\nnear = 0.1", "1.8", "1.7", "partial higher"),
        ("type = \"number\"\nnear = 0.1", "1.7", "1.81", "incorrect lower"),
        ("type = \"date\"\nnear = 2", "2020-03-01", "2020-02-28", "partial higher"),
        ("type = \"date\"\nnear = 2", "2020-02-27", "2020-03-01", "incorrect lower"),
        (scale, "iron", "Gold", "partial lower"),
        (scale, "Diamond", "Iron", "incorrect higher"),
    ] {
        let puzzle = puzzle_of(&catalog(attribute, &format!("S,{secret}\nG,{guess}")), json!({}));
        assert_eq!(results(&puzzle, "S", "G"), [result], "{attribute}: {secret} {guess}");
    }
}

#[test]
fn names_are_taken_as_people_type_them() {
    let champions = puzzle("champions", json!({}));
    for (typed, name) in [
        ("kaisa", "Kai'Sa"),
        (" Kai’Sa ", "Kai'Sa"),
        ("kai sa", "Kai'Sa"),
        ("dr mundo", "Dr. Mundo"),
        ("dr-mundo", "Dr. Mundo"),
        ("mundo", "Dr. Mundo"),
        ("nunu", "Nunu & Willump"),
        ("MF", "Miss Fortune"),
        ("tf", "Twisted Fate"),
        ("j4", "Jarvan IV"),
        ("asol", "Aurelion Sol"),
        ("séraphine", "Seraphine"),
    ] {
        assert_eq!(champions.show(item(&champions, typed)).text, name);
    }
}

#[test]
fn every_name_id_and_alias_names_its_own_entry() {
    for id in ["champions", "champions-2022"] {
        let champions = puzzle(id, json!({}));
        for entry in builtin(id).catalog().unwrap().entries() {
            for typed in entry.aliases.iter().chain([&entry.name, &entry.id]) {
                assert_eq!(champions.show(item(&champions, typed)).text, entry.name);
            }
        }
    }
}

#[test]
fn a_name_that_fits_several_entries_is_refused_with_them() {
    let puzzle =
        puzzle_of(&catalog("type = \"text\"", "Nidoran♀,\nNidoran♂,\nPele,\nPelé,"), json!({}));
    let refusal = puzzle.parse(&"nidoran".into()).unwrap_err();
    assert_eq!(
        (refusal.code, refusal.suggestions.clone()),
        (Code::UnknownEntry, vec!["Nidoran♀".into(), "Nidoran♂".into()])
    );
    for name in ["Nidoran♂", "Pele", "Pelé"] {
        assert_eq!(puzzle.show(item(&puzzle, &name.to_uppercase())).text, name);
    }
}

#[test]
fn a_misspelled_name_gets_suggestions() {
    let champions = puzzle("champions", json!({}));
    let near = |typed: &str| champions.parse(&typed.into()).unwrap_err().suggestions.clone();
    assert_eq!(near("Aatrx"), ["Aatrox"]);
    assert_eq!(near("fortune")[0], "Miss Fortune");
    assert!(near("").is_empty() && near("qqqqqq").is_empty());
}

#[test]
fn search_ranks_exact_then_prefix_then_word_start_then_substring() {
    assert_eq!(
        search(builtin("champions-2022"), "vi"),
        ["Vi", "Viego", "Viktor", "Anivia", "Sivir", "Jhin"]
    );
    assert_eq!(search(builtin("champions"), "mf"), ["Miss Fortune"]);
    assert_eq!(search(builtin("champions"), "aso"), ["Aurelion Sol"]);
    assert_eq!(search(builtin("champions"), "?"), [""; 0]);
    let pack = catalog("type = \"text\"", "Basin,\nSink,\nCousin Sing,\nLee Sin,\nSin,\nAssassin,");
    assert_eq!(
        search(&pack, "SIN"),
        ["Sin", "Sink", "Cousin Sing", "Lee Sin", "Assassin", "Basin"]
    );
}

fn plain_result(secret: &Value, guess: &Value) -> &'static str {
    match (secret, guess) {
        (Value::Array(secret), Value::Array(guess)) => {
            match guess.iter().filter(|item| secret.contains(item)).count() {
                0 => "incorrect",
                shared if shared == secret.len() && shared == guess.len() => "correct",
                _ => "partial",
            }
        }
        _ if secret == guess => "correct",
        (Value::Number(_), _) if secret.as_f64() > guess.as_f64() => "incorrect higher",
        (Value::Number(_), _) => "incorrect lower",
        _ => "incorrect",
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn the_attribute_scorer_agrees_with_a_plain_one(secret in 0..173usize, guess in 0..173usize) {
        let catalog = builtin("champions").catalog().unwrap();
        let keys: Vec<&String> = catalog.attributes().iter().map(|attribute| &attribute.key).collect();
        let (secret, guess) = (&catalog.entries()[secret], &catalog.entries()[guess]);
        let plain: Vec<&str> = (secret.cells.iter().zip(&guess.cells))
            .map(|(secret, guess)| plain_result(&json!(AttributeValue(secret)), &json!(AttributeValue(guess))))
            .collect();
        prop_assert_eq!(results(&puzzle("champions", json!({"attributes": keys})), &secret.name, &guess.name), plain);
    }
}

#[test]
fn a_whole_number_is_written_without_a_point_while_it_is_exact() {
    let numbers = [2013.0, -3.0, 1.5, 2f64.powi(53) - 1.0, 2f64.powi(53)].map(PlainNumber);
    assert_eq!(json!(numbers).to_string(), "[2013,-3,1.5,9007199254740991,9007199254740992.0]");
}

#[test]
fn a_catalog_takes_one_name_and_only_the_items_and_marks_that_it_can_show() {
    let pets =
        puzzle_of(&catalog("type = 'text'", "Ant,x\nBee,y"), json!({"feedback": "attributes"}));
    let parts = |names: &[&str]| Typed::Symbols(names.iter().map(|it| it.to_string()).collect());
    assert_eq!(pets.parse(&parts(&["bee"])), Ok(Item(1)));
    assert_eq!(pets.parse(&parts(&["ant", "bee"])).unwrap_err().code, Code::InvalidRequest);
    assert_eq!(pets.parse(&" ".into()).unwrap_err().detail, "Give the name of an entry.");
    assert_eq!(pets.guesses(&Symmetry::default(), 9), [Item(0), Item(1)]);
    assert_eq!([0, 1, 2, 3].map(|at| pets.holds(Item(at))), [true, true, false, false]);
    assert!(pets.may_show(Item(0)) && pets.choosable_count().is_none());

    let turns = (0..8).map(|bits| Turn { guess: Item(0), mark: Mark::new(bits, false) });
    let hints: Vec<_> =
        turns.filter(|&turn| pets.is_mark(turn.mark)).map(|turn| pets.hint(turn)).collect();
    assert_eq!(hints.len(), 7);
}
