use serde_json::json;

use crate::fixtures::{item, puzzle, puzzle_of, turn};
use crate::refusal::Code;
use crate::rules::{Mark, Pack, Puzzle, Typed};

fn read(puzzle: &Puzzle, typed: impl Into<Typed>) -> Result<String, Code> {
    puzzle
        .parse(&typed.into())
        .map(|item| puzzle.show(item).text.into_owned())
        .map_err(|refusal| refusal.code)
}

fn symbols(parts: &[&str]) -> Typed {
    Typed::Symbols(parts.iter().map(|part| part.to_string()).collect())
}

#[test]
fn digits_are_taken_as_people_type_them() {
    let pin = puzzle("pin", json!({}));
    for typed in
        ["01234", " 01234\n", "0 1 2 3 4", "0,1,2,3,4", "0-1-2–3-4", "01 234", "０１２３４"]
    {
        assert_eq!(read(&pin, typed).as_deref(), Ok("01234"), "{typed}");
    }
    assert_eq!(read(&pin, symbols(&["0", " 1", "2", "3", "4"])).as_deref(), Ok("01234"));
}

#[test]
fn colours_are_taken_by_name_or_by_number() {
    let colors = puzzle("colors", json!({}));
    for typed in ["Red, green, BLUE, yellow", "1234", "1 2 3 4", "red-2-blue-4"] {
        assert_eq!(read(&colors, typed).as_deref(), Ok("red green blue yellow"), "{typed}");
    }
    let twelve = puzzle("colors", json!({"symbol_count": 12, "length": 2}));
    assert_eq!(read(&twelve, "12").as_deref(), Ok("red green"));
    assert_eq!(read(&twelve, "12 1").as_deref(), Ok("black red"));
}

#[test]
fn length_is_checked_before_symbols_and_symbols_before_repeats() {
    let easy = puzzle("colors", json!({}));
    assert_eq!(read(&easy, ""), Err(Code::WrongLength));
    assert_eq!(read(&easy, "red red mauve"), Err(Code::WrongLength));
    assert_eq!(read(&easy, "red red mauve blue"), Err(Code::UnknownSymbol));
    assert_eq!(read(&easy, "red green blue purple"), Err(Code::UnknownSymbol));
    assert_eq!(read(&easy, "0123"), Err(Code::UnknownSymbol));
    assert_eq!(
        read(&easy, symbols(&["red green", "blue", "yellow", ""])),
        Err(Code::UnknownSymbol)
    );
    assert_eq!(read(&easy, "red 1 green blue"), Err(Code::RepeatedSymbol));
}

#[test]
fn a_misspelled_colour_gets_a_suggestion() {
    let refusal = puzzle("colors", json!({})).parse(&"red gren blue yellow".into()).unwrap_err();
    assert_eq!(refusal.suggestions, ["green"]);
}

#[test]
fn a_chosen_secret_must_be_one_that_could_be_drawn() {
    let pin = puzzle("pin", json!({}));
    assert_eq!(pin.parse_secret(&"11234".into()).unwrap_err().code, Code::RepeatedSymbol);
    assert!(pin.parse(&"11234".into()).is_ok());
}

#[test]
fn there_are_30240_pins_in_order_and_3024_start_with_zero() {
    let pin = puzzle("pin", json!({}));
    let all: Vec<String> =
        (0..pin.secret_count()).map(|n| pin.show(pin.nth_secret(n)).text.into_owned()).collect();
    assert_eq!(all.len(), 30_240);
    assert_eq!(all.iter().filter(|text| text.starts_with('0')).count(), 3_024);
    assert!(all.is_sorted_by(|a, b| a < b));
    assert!(all.iter().all(|text| pin.parse_secret(&text.as_str().into()).is_ok()));
}

#[test]
fn the_largest_board_is_counted_and_reaches_its_last_secret() {
    let largest = puzzle("colors", json!({"symbol_count": 12, "length": 12, "repeats": "any"}));
    assert_eq!(largest.secret_count(), 12u128.pow(12));
    assert_eq!(
        largest.nth_secret(largest.secret_count() - 1),
        item(&largest, &"black ".repeat(12))
    );
}

fn code_of(ids: &[&str], length: usize) -> Puzzle {
    let symbols: String = ids.iter().map(|id| format!("{{id = '{id}'}},")).collect();
    let manifest = format!("kind = 'code'\nsymbols = [{symbols}]");
    puzzle_of(&Pack::from_files(&[("pack.toml", &manifest)]).unwrap(), json!({"length": length}))
}

#[test]
fn a_row_is_read_back_as_it_is_shown_whatever_its_symbols() {
    for ids in [["ß", "s"], ["Ⅳ", "Ⅴ"], ["½", "™"], ["🇦", "🇧"], ["👍", "👍🏽"], ["a，b", "é"]]
    {
        for puzzle in (2..5).map(|length| code_of(&ids, length)) {
            for secret in (0..puzzle.secret_count()).map(|n| puzzle.nth_secret(n)) {
                assert_eq!(
                    puzzle.parse(&(*puzzle.show(secret).text).into()),
                    Ok(secret),
                    "{ids:?}"
                );
            }
        }
    }
    assert_eq!(read(&code_of(&["ß", "s"], 2), "ßS").as_deref(), Ok("ßs"));
}

#[test]
fn a_symbol_between_spaces_is_never_split() {
    let numbers = code_of(&["1", "2", "3", "4", "10"], 4);
    assert_eq!(read(&numbers, "1\u{3000}23\u{3000}4"), Err(Code::WrongLength));
    assert_eq!(
        read(&code_of(&["赤", "青", "紫", "赤紫"], 4), "赤紫 青 赤"),
        Err(Code::WrongLength)
    );
    assert_eq!(
        read(&puzzle("colors", json!({})), "redgreen\u{a0}blue yellow"),
        Err(Code::WrongLength)
    );
}

#[test]
fn hard_mode_names_the_symbol_that_a_guess_lacks() {
    let pin = puzzle("pin", json!({"mode": "hard"}));
    let refusal = pin.check_mode(&[turn(&pin, "70123", "78888")], item(&pin, "45645")).unwrap_err();
    assert!(refusal.detail.contains('7'), "{}", refusal.detail);
}

#[test]
fn the_first_symbol_out_of_play_is_neither_read_nor_held() {
    let easy = puzzle("colors", json!({}));
    assert_eq!(read(&easy, "1235"), Err(Code::UnknownSymbol));
    let wider = item(&puzzle("colors", json!({"symbol_count": 5})), "1235");
    assert!(!easy.holds(wider) && easy.holds(item(&easy, "1234")));
}

#[test]
fn a_lone_name_is_one_symbol_and_a_repeat_in_a_secret_names_the_rule() {
    let refusal = puzzle("colors", json!({})).parse(&"blue".into()).unwrap_err();
    assert_eq!(refusal.code, Code::WrongLength);
    let refusal = puzzle("pin", json!({})).parse_secret(&"00123".into()).unwrap_err();
    assert!(refusal.detail.contains("`repeats: any`"), "{}", refusal.detail);
}

#[test]
fn a_stored_mark_is_held_only_if_it_fits_the_row() {
    let holds = |pack: &str, bits: u64| puzzle(pack, json!({})).is_mark(Mark::new(bits, false));
    // Two bits for each of five slots.
    assert_eq!([0b10_00_00_00_01, 1 << 10].map(|bits| holds("pin", bits)), [true, false]);
    let counts = [(0, 0), (4, 0), (1, 3), (0, 4), (2, 3), (5, 0), (0, 5)];
    let held = counts.map(|(exact, misplaced)| holds("colors", exact + 32 * misplaced));
    assert_eq!(held, [true, true, true, true, false, false, false]);
}
