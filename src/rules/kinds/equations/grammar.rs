//! Which texts are true equations, and which of those may be a secret.
//!
//! A text here has only `SYMBOLS`, and at most eight of them.

use super::arithmetic::{Fraction, Sum};

/// In the pack's order.
pub const SYMBOLS: &str = "0123456789+-*/=";
const OPERATORS: [char; 4] = ['+', '-', '*', '/'];

/// Fails with a sentence that says what is wrong.
pub fn check(text: &str) -> Result<(), String> {
    let Some((left, right)) = text.split_once('=') else {
        return Err("An equation needs an =, with the result after it.".into());
    };
    if right.contains('=') {
        return Err("An equation has only one =.".into());
    }
    if left.is_empty() || left.split(OPERATORS).any(str::is_empty) {
        return Err(
            "Before the =, begin and end with a number, and put one between any two operators."
                .into(),
        );
    }
    if !left.contains(OPERATORS) {
        return Err(
            "The sum comes before the =: at least two numbers, joined by +, -, * or /.".into()
        );
    }
    let value = left.bytes().fold(Sum::EMPTY, Sum::then).value();
    let value = value.ok_or_else(|| format!("{left} divides by zero."))?;
    match right.parse().ok().filter(|_| !right.contains(OPERATORS)) {
        Some(result) if value.whole() == Some(result) => Ok(()),
        Some(result) => Err(format!("{left} is {value}, not {result}.")),
        None if value.is_negative() => {
            Err(format!("{left} is {value}, and a result cannot be negative."))
        }
        None => Err(format!("After the =, put one whole number with no sign. {left} is {value}.")),
    }
}

/// Whether a true equation has a zero that only a guess may have: any number that begins with one,
/// but for a result of 0.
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
