//! Which texts are true equations, and which of those may be a secret.
//!
//! A text here has only `SYMBOLS`, and at most eight of them.

use super::arithmetic::{Fraction, Sum};
use crate::refusal::{Facts, Refusal};
use crate::text::PlainNumber;

/// In the pack's order.
pub const SYMBOLS: &str = "0123456789+-*/=";
const OPERATORS: [char; 4] = ['+', '-', '*', '/'];

/// Refuses all but a true equation.
pub fn check(text: &str) -> Result<(), Refusal> {
    let Some((left, right)) = text.split_once('=') else {
        let detail = "An equation needs an =, with the result after it.";
        return Err(Refusal::of(Facts::NoEqualsSign, detail));
    };
    if right.contains('=') {
        return Err(Refusal::of(Facts::SeveralEqualsSigns, "An equation has only one =."));
    }
    if left.is_empty() || left.split(OPERATORS).any(str::is_empty) {
        let detail =
            "Before the =, begin and end with a number, and put one between any two operators.";
        return Err(Refusal::of(Facts::MisplacedOperator, detail));
    }
    if !left.contains(OPERATORS) {
        let detail = "The sum comes before the =: at least two numbers, joined by +, -, * or /.";
        return Err(Refusal::of(Facts::NoOperator, detail));
    }
    let Some(sum) = left.bytes().fold(Sum::EMPTY, Sum::then).value() else {
        let detail = format!("{left} divides by zero.");
        return Err(Refusal::of(Facts::DivisionByZero { left: left.into() }, detail));
    };
    match right.parse().ok().filter(|_| !right.contains(OPERATORS)) {
        Some(result) if sum.whole() == Some(result) => Ok(()),
        result => Err(wrong_result(left.into(), sum, result)),
    }
}

/// `left` comes to `sum`. `result` is what follows the `=`, if that is a whole number with no sign.
fn wrong_result(left: String, sum: Fraction, result: Option<i64>) -> Refusal {
    let (value, rounded) = (PlainNumber(sum.to_four_decimals()), sum.has_more_decimals());
    let truth = format!("{left} is {}{}", if rounded { "about " } else { "" }, value.0);
    match result {
        Some(result) => {
            let detail = format!("{truth}, not {result}.");
            Refusal::of(Facts::FalseEquation { left, value, rounded, result }, detail)
        }
        None if sum.is_negative() => {
            let detail = format!("{truth}, and a result cannot be negative.");
            Refusal::of(Facts::NegativeResult { left, value, rounded }, detail)
        }
        None => {
            let detail = format!("After the =, put one whole number with no sign. {truth}.");
            Refusal::of(Facts::BadResult { left, value, rounded }, detail)
        }
    }
}

/// Whether any number in a true equation begins with 0, other than a result of exactly 0. Only a
/// guess may have such a number.
pub fn has_leading_zero(text: &str) -> bool {
    let text = text.strip_suffix("=0").unwrap_or(text);
    text.split(|symbol: char| !symbol.is_ascii_digit()).any(|number| number.starts_with('0'))
}

/// Gives `found` each secret of `length`, in no useful order.
pub fn each_secret(length: usize, found: &mut impl FnMut(&str)) {
    extend(&mut String::new(), Sum::EMPTY, length, found);
}

/// `left` is the start of a left side, which `sum` has read.
fn extend(left: &mut String, sum: Sum, length: usize, found: &mut impl FnMut(&str)) {
    // The result's digits, if the = came next.
    let room = length - left.len() - 1;
    let ends_in_digit = left.ends_with(|symbol: char| symbol.is_ascii_digit());
    if ends_in_digit
        && let Some(result @ 0..) = sum.value().and_then(Fraction::whole)
        && result.checked_ilog10().unwrap_or(0) as usize + 1 == room
        && left.contains(OPERATORS)
    {
        found(&format!("{left}={result}"));
    }
    let next = match room {
        ..=1 => "",
        2 if ends_in_digit => "0123456789",
        _ if ends_in_digit => "0123456789+-*/",
        _ => "123456789",
    };
    for symbol in next.bytes() {
        left.push(symbol.into());
        extend(left, sum.then(symbol), length, found);
        left.pop();
    }
}
