//! Any row of an equation's symbols. It is taken exactly when floating point finds it true.
#![no_main]

use std::sync::LazyLock;

use guessd::internals::{BuiltinPacks, PackSet, Rules};

static PACKS: LazyLock<PackSet> = LazyLock::new(|| PackSet::builtin(&BuiltinPacks::all()));

/// `None` where a number is missing.
fn value(text: &str) -> Option<f64> {
    let Some(at) = text.rfind(['+', '-']).or_else(|| text.rfind(['*', '/'])) else {
        return text.parse().ok();
    };
    let (left, right) = (value(&text[..at])?, value(&text[at + 1..])?);
    Some(match &text[at..=at] {
        "+" => left + right,
        "-" => left - right,
        "*" => left * right,
        _ => left / right,
    })
}

fn is_true(text: &str) -> Option<bool> {
    let (left, right) = text.split_once('=')?;
    let is_number = |side: &str| side.bytes().all(|symbol| symbol.is_ascii_digit());
    Some(!is_number(left) && is_number(right) && (value(left)? - value(right)?).abs() < 1e-9)
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let symbol = |&byte: &u8| char::from(b"0123456789+-*/=="[usize::from(byte % 16)]);
    let text: String = bytes.iter().take(8).map(symbol).collect();
    let pack = PACKS.get("equations").unwrap();
    let length = Some(text.len().max(5) as u8);
    let puzzle = pack.puzzle(Rules { length, ..pack.preset(0).rules.clone() });
    let parsed = puzzle.parse(&text.as_str().into());
    assert_eq!(parsed.is_ok(), text.len() >= 5 && is_true(&text) == Some(true), "{text}");
    parsed.into_iter().for_each(|item| guessd_fuzz::check_item(&puzzle, item));
});
