use proptest::prelude::{prop_assert_eq, proptest};
use serde_json::json;

use crate::fixtures::{builtin, item, pattern, puzzle, seeded};
use crate::refusal::Code;
use crate::rules::{Item, Puzzle, Typed};

fn of_length(length: usize) -> Puzzle {
    puzzle("equations", json!({"length": length}))
}

#[test]
fn each_length_has_its_known_number_of_secrets_and_each_may_be_chosen() {
    for (length, count) in [(5, 127), (6, 206), (7, 6661), (8, 17_723)] {
        let puzzle = of_length(length);
        let all: Vec<Item> = puzzle.secrets().collect();
        assert_eq!(all.len(), count);
        assert!(all.windows(2).all(|pair| pair[0].0 < pair[1].0));
        for secret in all {
            assert_eq!(puzzle.parse_secret(&(*puzzle.show(secret).text).into()), Ok(secret));
        }
    }
}

/// Stored games depend on these. The ends were computed apart, with Python's `fractions`.
#[test]
fn the_order_and_the_packing_never_change() {
    let puzzle = of_length(8);
    assert_eq!(item(&puzzle, "2+3*4=14"), Item(0x2a3c_4e14));
    let ends = [0, 17_722].map(|n| puzzle.show(puzzle.nth_secret(n)).text);
    assert_eq!(ends, ["100-1=99", "9/9+9=10"]);
}

#[test]
fn a_refusal_does_the_sum_or_names_the_fault() {
    for (guess, detail) in [
        ("2+3*4=20", "2+3*4 is 14, not 20."),
        ("7/2=3", "7/2 is 3.5, not 3."),
        ("1/9999=0", "1/9999 is about 0.0001, not 0."),
        ("1-3=2", "1-3 is -2, not 2."),
        ("5*20=10", "5*20 is 100, not 10."),
        ("1-1=1", "1-1 is 0, not 1."),
        ("0*5/0=0", "0*5/0 divides by zero."),
        ("1/0+1=1", "1/0+1 divides by zero."),
        ("1-3=-2", "1-3 is -2, and a result cannot be negative."),
        ("1+1=+2", "After the =, put one whole number with no sign. 1+1 is 2."),
        ("1+2=2+1", "After the =, put one whole number with no sign. 1+2 is 3."),
        ("999*999=", "After the =, put one whole number with no sign. 999*999 is 998001."),
        ("12=12", "The sum comes before the =: at least two numbers, joined by +, -, * or /."),
        ("1+2+3", "An equation needs an =, with the result after it."),
        ("1=1=1", "An equation has only one =."),
    ] {
        let refusal = of_length(guess.len()).parse(&guess.into()).unwrap_err();
        assert_eq!((refusal.code, &*refusal.detail), (Code::UnknownWord, detail));
    }
    for guess in ["-1+3=2", "2**3=8", "=1+23", "1+2+=3"] {
        let refusal = of_length(guess.len()).parse(&guess.into()).unwrap_err();
        assert!(refusal.detail.contains("begin and end with a number"), "{guess}");
    }
    let code = |guess: &str| of_length(5).parse(&guess.into()).unwrap_err().code;
    assert_eq!([code("1+2=33"), code("2^3=8")], [Code::WrongLength, Code::UnknownSymbol]);
}

#[test]
fn a_guess_may_have_zeros_that_a_secret_may_not() {
    for guess in ["01+2=3", "1+2=03", "0+5=5", "0*123=0", "1-1=00", "10*0=0"] {
        let puzzle = of_length(guess.len());
        assert!(puzzle.parse(&guess.into()).is_ok(), "{guess}");
        assert_eq!(puzzle.parse_secret(&guess.into()).unwrap_err().code, Code::UnknownWord);
    }
}

#[test]
fn it_is_read_as_people_write_it_and_only_the_secret_itself_wins() {
    let puzzle = of_length(8);
    for typed in ["2 + 3 × 4 = 14", " 2+3X4=14 ", "2+3·4=14", "２＋３＊４＝１４"] {
        assert_eq!(item(&puzzle, typed), item(&puzzle, "2+3*4=14"), "{typed}");
    }
    let symbols = Typed::Symbols("9÷2×4=18".chars().map(String::from).collect());
    assert_eq!(puzzle.parse(&symbols), Ok(item(&puzzle, "9/2*4=18")));
    assert_eq!(pattern(&puzzle, "2+3*4=14", "2+4*3=14"), "GGYGYGGG");
    assert_eq!(builtin("equations").alphabet().unwrap().letters_in("8 ÷ a2"), ["8", "/", "2"]);
    assert!(!puzzle.holds(Item(0xf)) && !of_length(5).holds(Item(1 << 20)));
}

/// In floating point, which is exact enough for six symbols.
fn plain_value(left: &str) -> f64 {
    let sum = left.replace('-', "+-").replace('/', "*/");
    let factor = |text: &str| match text.strip_prefix('/') {
        Some(divisor) => 1.0 / divisor.parse::<f64>().unwrap(),
        None => text.parse().unwrap(),
    };
    sum.split('+').map(|term| term.split('*').map(factor).product::<f64>()).sum()
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn an_equation_is_taken_exactly_when_it_is_true(left in "[0-9]{1,2}[-+*/][0-9]([0-9]|[-+*/][0-9])?", off in 0..2) {
        let value = plain_value(&left);
        let result = if value.is_finite() { value.abs().round() as i32 + off } else { 0 };
        let text = format!("{left}={result}");
        if text.len() <= 8 {
            let is_true = (value - f64::from(result)).abs() < 1e-9;
            prop_assert_eq!(of_length(text.len()).parse(&text.as_str().into()).is_ok(), is_true, "{}", text);
        }
    }
}
