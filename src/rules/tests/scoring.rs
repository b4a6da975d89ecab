use proptest::prelude::*;
use serde_json::json;

use crate::fixtures::{item, pattern, puzzle, puzzle_of, seeded, turn};
use crate::refusal::Code;
use crate::rules::{Hint, Pack, Puzzle, Slot};

/// Any five letters, so that the word cases need no list.
fn letters(mode: &str) -> Puzzle {
    let symbols: Vec<String> =
        ('a'..='z').map(|letter| format!("{{ id = \"{letter}\" }}")).collect();
    let manifest = format!("kind = \"code\"\nsymbols = [{}]", symbols.join(","));
    let pack = Pack::from_files(&[("pack.toml", &manifest)]).unwrap();
    puzzle_of(&pack, json!({"length": 5, "feedback": "slots", "mode": mode}))
}

fn allows(puzzle: &Puzzle, secret: &str, earlier: &str, guess: &str) -> bool {
    let checked = puzzle.check_mode(&[turn(puzzle, secret, earlier)], item(puzzle, guess));
    checked.inspect_err(|refusal| assert_eq!(refusal.code, Code::IgnoresHints)).is_ok()
}

#[test]
fn a_symbol_used_up_by_an_exact_match_is_not_shown_again() {
    assert_eq!(pattern(&letters("normal"), "books", "risks"), "BBBGG");
}

#[test]
fn a_second_copy_does_not_spoil_an_exact_match() {
    assert_eq!(pattern(&letters("normal"), "award", "adore"), "GYBGB");
}

#[test]
fn repeated_colours_do_not_each_earn_a_peg() {
    for repeats in ["any", "guesses"] {
        let colors = puzzle("colors", json!({"repeats": repeats}));
        assert_eq!(
            colors.hint(turn(&colors, "1234", "1122")),
            Hint::Counts { exact: 1, misplaced: 1, absent: 2 }
        );
    }
}

#[test]
fn a_leading_zero_is_kept() {
    assert_eq!(pattern(&puzzle("pin", json!({})), "01234", "10235"), "YYGGB");
}

#[test]
fn where_only_guesses_repeat_absent_means_not_in_the_secret() {
    assert_eq!(pattern(&puzzle("pin", json!({})), "15678", "11234"), "GYBBB");
    assert_eq!(pattern(&puzzle("pin", json!({"repeats": "any"})), "15678", "11234"), "GBBBB");
}

#[test]
fn the_keyboard_keeps_the_better_result() {
    let words = letters("normal");
    assert_eq!(pattern(&words, "abide", "speed"), "BBYBY");
    let (speed, aside) = (turn(&words, "abide", "speed"), turn(&words, "abide", "aside"));
    let (absent, present) = (Slot::Absent, Slot::Present);
    assert_eq!(
        words.keyboard(&[speed]).unwrap(),
        [("d", present), ("e", present), ("p", absent), ("s", absent)]
    );
    assert!(words.keyboard(&[aside, speed]).unwrap().contains(&("e", Slot::Correct)));
}

#[test]
fn hard_mode_counts_copies() {
    let words = letters("hard");
    assert_eq!(pattern(&words, "cynic", "cecum"), "GBYBB");
    assert!(!allows(&words, "cynic", "cecum", "candy"));
    assert!(allows(&words, "cynic", "cecum", "cynic"));
}

#[test]
fn hard_mode_asks_for_no_more_than_strict_mode_would_forbid() {
    assert_eq!(pattern(&letters("hard"), "camel", "parse"), "BGBBY");
    assert!(allows(&letters("hard"), "camel", "parse", "pagle"));
    assert!(!allows(&letters("strict"), "camel", "parse", "pagle"));
}

#[test]
fn hard_mode_asks_for_one_copy_where_the_secret_cannot_repeat() {
    let pin = puzzle("pin", json!({"mode": "hard"}));
    assert!(allows(&pin, "15678", "11234", "19999"));
    assert!(!allows(&pin, "15678", "11234", "91999"));
}

/// The rule as it is told: cross out the exact matches, then cross out copies from the left.
fn plain_pattern(secret: &str, guess: &str, cross_out: bool) -> String {
    let pairs = || guess.chars().zip(secret.chars());
    let mut left: Vec<char> =
        pairs().filter(|(g, s)| g != s || !cross_out).map(|(_, s)| s).collect();
    let mut letter = |g: char, s: char| match left.iter().position(|&c| c == g) {
        _ if g == s => 'G',
        None => 'B',
        Some(at) => {
            if cross_out {
                left.remove(at);
            }
            'Y'
        }
    };
    pairs().map(|(g, s)| letter(g, s)).collect()
}

/// A game, a secret of it and two guesses.
fn games() -> impl Strategy<Value = (serde_json::Value, String, String, String)> {
    let shapes =
        (2usize..=12, 2usize..=10, prop::sample::select(&["any", "guesses"]), any::<u64>());
    shapes.prop_flat_map(|(length, count, repeats, n)| {
        let length = if repeats == "any" { length } else { length.min(count) };
        let rules = json!({"length": length, "symbol_count": count, "repeats": repeats});
        let pin = puzzle("pin", rules.clone());
        let secret = pin.show(pin.nth_secret(u128::from(n) % pin.secret_count())).text.into_owned();
        let row = || prop::string::string_regex(&format!("[0-{}]{{{length}}}", count - 1)).unwrap();
        (Just(rules), Just(secret), row(), row())
    })
}

fn with(rules: &serde_json::Value, rule: &str, value: &str) -> Puzzle {
    let mut rules = rules.clone();
    rules[rule] = value.into();
    puzzle("pin", rules)
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn the_scorer_agrees_with_a_plain_one((rules, secret, guess, _) in games()) {
        let slots = with(&rules, "feedback", "slots");
        prop_assert_eq!(pattern(&slots, &secret, &guess), plain_pattern(&secret, &guess, rules["repeats"] == "any"));

        let plain = plain_pattern(&secret, &guess, true);
        let [exact, misplaced, absent] = ['G', 'Y', 'B'].map(|letter| plain.matches(letter).count() as u8);
        for (feedback, hint) in [("counts", Hint::Counts { exact, misplaced, absent }), ("exact", Hint::Exact { exact })] {
            let pin = with(&rules, "feedback", feedback);
            let turn = turn(&pin, &secret, &guess);
            prop_assert_eq!(pin.hint(turn), hint);
            prop_assert_eq!(turn.mark.won(), secret == guess);
        }
    }

    #[test]
    fn every_mode_allows_the_secret_and_strict_is_within_hard((rules, secret, first, second) in games()) {
        let (hard, strict) = (with(&rules, "mode", "hard"), with(&rules, "mode", "strict"));
        prop_assert!(allows(&hard, &secret, &first, &secret) && allows(&strict, &secret, &first, &secret));
        prop_assert!(!allows(&strict, &secret, &first, &second) || allows(&hard, &secret, &first, &second));
    }
}
