//! Which guesses at a code are passed over. The solver's tests show that none of them is better.

use crate::fixtures::{builtin, item, turn};
use crate::rules::{Item, Puzzle, Symmetry, Turn};

fn after(pack: &str, preset: &str, secret: &str, guesses: &[&str]) -> (Puzzle, Symmetry) {
    let pack = builtin(pack);
    let puzzle = pack.puzzle(pack.preset(pack.find_preset(Some(preset)).unwrap()).rules.clone());
    let turns: Vec<Turn> = guesses.iter().map(|guess| turn(&puzzle, secret, guess)).collect();
    let fits = |&secret: &Item| turns.iter().all(|it| puzzle.score(it.guess, secret) == it.mark);
    let symmetry = puzzle.symmetry(&turns, &Vec::from_iter(puzzle.secrets().filter(fits)));
    (puzzle, symmetry)
}

#[test]
fn an_opening_is_weighed_once_for_each_way_to_split_its_positions_into_runs() {
    let (puzzle, symmetry) = after("colors", "classic", "1234", &[]);
    assert_eq!([puzzle.guesses(&symmetry, 99).len(), puzzle.guesses(&symmetry, 3).len()], [8, 3]);
    assert!(!symmetry.keeps_all() && Symmetry::default().keeps_all());
    assert!(!after("pin", "bulls-and-cows", "4567", &["0123"]).1.keeps_all());
}

#[test]
fn a_guess_is_passed_over_where_an_earlier_one_tells_as_much() {
    let verdicts = [
        // One ruled-out symbol does for all, and positions that had the same symbol are alike.
        (after("colors", "classic", "3456", &["1122"]), ["1134", "3413"], ["2234", "3134"]),
        // With no repeats, ruled-out symbols come in their order, as untried ones do.
        (after("pin", "bulls-and-cows", "4567", &["0123"]), ["0145", "4051"], ["1045", "0154"]),
        // A green position is no longer like the others.
        (after("pin", "classic", "01234", &["00000"]), ["10222", "00012"], ["12000", "00021"]),
    ];
    for ((puzzle, symmetry), kept, passed_over) in verdicts {
        let is_kept = |guess| puzzle.is_kept(&symmetry, item(&puzzle, guess));
        assert_eq!(
            [kept.map(is_kept), passed_over.map(is_kept)],
            [[true; 2], [false; 2]],
            "{kept:?}"
        );
    }
}
