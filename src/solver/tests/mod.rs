mod adversary;
mod boards;
mod perfect;

use std::collections::{BTreeMap, HashSet};

use proptest::prelude::{Just, any, prop, prop_assert, prop_assert_eq, prop_oneof, proptest};
use proptest::strategy::Strategy as Generator;
use serde_json::{Value, json};

use super::remaining::{Remaining, fitting};
use super::search::{Position, Solver};
use super::secrets::{all_secrets, partition};
use super::split::{Guesses, Splitter};
use super::strategy::CostModel;
use super::{Adviser, Case, Question, Rating, Strategy, rate};
use crate::fixtures::{builtin, item, puzzle, puzzle_of, seeded, turn, words_pack};
use crate::refusal::Code;
use crate::rules::{Item, Puzzle, Symmetry, Turn, UNLIMITED};
use Strategy::*;

fn rating(puzzle: &Puzzle, strategy: Strategy) -> Rating {
    rate(puzzle, strategy, None, u64::MAX, &|_| {}).unwrap()
}

fn case(puzzle: &Puzzle, turns: &[Turn]) -> Case {
    Case {
        puzzle: puzzle.clone(),
        revision: [0; 8],
        is_chosen: false,
        boards: vec![turns.to_vec()],
        clues: Vec::new(),
    }
}

fn advised(case: &Case) -> (usize, String) {
    let advice = Adviser::default().advise(case, true).unwrap();
    (advice.remaining, case.puzzle.show(advice.guess.unwrap()).text.into_owned())
}

#[test]
fn four_positions_and_six_colours_give_the_published_totals() {
    let classic = puzzle("colors", json!({"symbol_count": 6, "repeats": "any"}));
    let knuth = rating(&classic, Minimax);
    assert_eq!((knuth.games(), knuth.total_guesses(), knuth.worst_case()), (1296, 5801, 5));
    assert_eq!(knuth.first_guess, item(&classic, "1122"));
    assert_eq!(
        [ExpectedSize, MostParts].map(|strategy| rating(&classic, strategy).total_guesses()),
        [5696, 5668]
    );
}

#[test]
fn minimax_solves_easy_medium_and_hard_in_their_known_totals() {
    let total =
        |count| rating(&puzzle("colors", json!({"symbol_count": count})), Minimax).total_guesses();
    assert_eq!([4, 5, 6].map(total), [93, 477, 1490]);
}

#[test]
fn a_rating_finds_every_entry_that_shares_all_its_attributes() {
    let champions = puzzle("champions-2022", json!({}));
    let rating = rating(&champions, ExpectedSize);
    assert_eq!((rating.games(), rating.twins.iter().map(Vec::len).sum::<usize>()), (161, 82));
    let pair = ["Wukong", "Lee Sin"].map(|name| item(&champions, name));
    assert!(rating.twins.iter().any(|group| pair.iter().all(|twin| group.contains(twin))));
}

#[test]
fn a_rating_over_its_budget_is_refused() {
    let hard = puzzle("colors", json!({"symbol_count": 6}));
    assert_eq!(
        rate(&hard, Minimax, None, 10_000, &|_| {}).err().unwrap().code,
        Code::TooLargeToSolve
    );
}

#[test]
fn splits_with_the_same_entropy_cost_the_same() {
    let model = CostModel::new(Entropy, 1000);
    let cost = |sizes: &[u32]| sizes.iter().fold(0, |cost, &size| model.add(cost, size));
    assert_eq!(cost(&[6, 1, 1, 1, 1, 1, 1]), cost(&[3, 3, 2, 2, 2]));
    assert!((cost(&[999]) as f64 / 2f64.powi(32) - 999.0 * 999f64.log2()).abs() < 1e-5);
}

#[test]
fn the_true_secret_remains_where_a_guess_repeats_its_letters() {
    let words = puzzle_of(&words_pack("", "essay sease seats", ""), json!({}));
    assert_eq!(advised(&case(&words, &[turn(&words, "essay", "sease")])), (1, "essay".into()));
}

#[test]
fn hard_mode_advice_keeps_what_the_hints_have_proved() {
    let pack = words_pack("", "catch catcp catcu catcx", "cacti caput");
    let after_cacti = |mode| {
        let words = puzzle_of(&pack, json!({"mode": mode}));
        advised(&case(&words, &[turn(&words, "catch", "cacti")])).1
    };
    assert_eq!([after_cacti("normal"), after_cacti("hard")], ["caput", "catch"]);
}

#[test]
fn the_last_try_names_a_possible_secret() {
    let pack = words_pack("", "batch catch hatch latch", "watch blech");
    let after_watch = |limit| {
        let words = puzzle_of(&pack, json!({"max_guesses": limit}));
        advised(&case(&words, &[turn(&words, "latch", "watch")])).1
    };
    assert_eq!([after_watch(3), after_watch(2)], ["blech", "batch"]);
}

#[test]
fn a_search_stays_within_its_budget_and_says_that_it_was_cut_short() {
    let words = puzzle("words", json!({}));
    let secrets: Vec<Item> = all_secrets(&words).unwrap().take(300).collect();
    let position = Position { turns: &[], secrets: &secrets, is_last_try: false };
    for budget in [0, 1000, 100_000, 2_000_000] {
        let best = Solver::new(&words, ExpectedSize, 300, 1).best(&position, budget);
        assert!(!best.exhaustive && best.work <= budget, "{budget}: {best:?}");
    }
}

#[test]
fn no_game_on_a_built_in_preset_counts_more_than_ten() {
    for pack in ["pin", "colors", "words", "equations", "champions", "champions-2022"].map(builtin)
    {
        for preset in &pack.about.presets {
            let puzzle = pack.puzzle(preset.rules.clone());
            let guess = puzzle.nth_secret(0);
            let turns = [Turn { guess, mark: puzzle.score(guess, guess) }; UNLIMITED as usize];
            for is_chosen in [false, true] {
                let boards = vec![turns.to_vec(); preset.rules.boards.into()];
                let case = Case { is_chosen, boards, ..case(&puzzle, &[]) };
                assert_eq!(QUESTIONS.map(|it| case.price(it).unwrap()), [10; 3], "{}", preset.id);
            }
        }
    }
}

#[test]
fn the_price_grows_with_the_secrets_and_the_turns() {
    let pin = puzzle("pin", json!({"length": 10, "feedback": "exact"}));
    let price = |turns| {
        let case = case(&pin, &vec![turn(&pin, "0123456789", "0000000000"); turns]);
        QUESTIONS.map(|question| case.price(question).unwrap())
    };
    assert_eq!([0, 6, 200].map(price), [[10, 22, 55], [10, 24, 64], [80, 95, 345]]);
}

const QUESTIONS: [Question; 3] = [Question::Count, Question::Guess, Question::Analysis];

/// A pack and rules that it takes. `longest` bounds a code.
fn puzzles(longest: u8, most_symbols: u8) -> impl Generator<Value = (&'static str, Value)> {
    let pick = |options: &'static [&'static str]| prop::sample::select(options);
    let (feedbacks, repeats) =
        (pick(&["slots", "counts", "exact"]), pick(&["none", "guesses", "any"]));
    let codes =
        (2..=longest, 2..=most_symbols, feedbacks, repeats, pick(&["normal", "hard", "strict"]));
    codes.prop_map(|(length, count, feedback, repeats, mode)| {
        let count = if repeats == "any" { count } else { count.max(length) };
        let mode = if mode == "hard" && feedback != "slots" { "normal" } else { mode };
        let rules = json!({"length": length, "symbol_count": count, "feedback": feedback, "repeats": repeats, "mode": mode, "unlimited": true});
        ("colors", rules)
    })
}

fn any_kind(longest: u8, most_symbols: u8) -> impl Generator<Value = (&'static str, Value)> {
    let words = (4..=8, prop::sample::select(&["slots", "counts", "exact"][..]))
        .prop_map(|(length, feedback)| ("words", json!({"length": length, "feedback": feedback})));
    prop_oneof![4 => puzzles(longest, most_symbols), 2 => words, 1 => Just(("champions", json!({})))]
}

fn strategies() -> impl Generator<Value = Strategy> {
    prop::sample::select(&[ExpectedSize, Minimax, MostParts, Entropy][..])
}

fn plain_cost(puzzle: &Puzzle, model: &CostModel, guess: Item, secrets: &[Item]) -> u64 {
    let parts: BTreeMap<_, _> = partition(puzzle, guess, secrets);
    parts.values().fold(0, |cost, part| model.add(cost, part.len() as u32))
}

fn every_guess(puzzle: &Puzzle) -> Vec<Item> {
    puzzle.guesses(&Symmetry::default(), 100_000)
}

/// Legal turns against the secret that `picks[0]` names, short of a win.
fn play(puzzle: &Puzzle, picks: &[usize]) -> (Item, Vec<Turn>) {
    let (secret, mut turns) =
        (puzzle.nth_secret(picks[0] as u128 % puzzle.secret_count()), Vec::new());
    for pick in &picks[1..] {
        let mut legal = every_guess(puzzle);
        legal.retain(|&guess| guess != secret && puzzle.check_mode(&turns, guess).is_ok());
        if let Some(&guess) = legal.get(pick % legal.len().max(1)) {
            turns.push(Turn { guess, mark: puzzle.score(guess, secret) });
        }
    }
    (secret, turns)
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn the_fast_scorer_equals_the_plain_one(
        (pack, rules) in any_kind(12, 12),
        strategy in strategies(),
        secrets in prop::collection::vec(any::<u64>(), 1..300),
        guesses in prop::collection::vec(any::<usize>(), 1..100),
    ) {
        let (puzzle, model) = (puzzle(pack, rules), CostModel::new(strategy, 300));
        let secrets: HashSet<Item> = secrets.iter().map(|&n| puzzle.nth_secret(u128::from(n) % puzzle.secret_count())).collect();
        let secrets = Vec::from_iter(secrets);
        let listed = puzzle.guesses(&Symmetry::default(), 3000);
        let guess = |&n: &usize| if n % 2 == 0 { listed[n / 2 % listed.len()] } else { puzzle.nth_secret(n as u128 % puzzle.secret_count()) };
        let guesses: Vec<Item> = guesses.iter().map(guess).collect();
        let plain: Vec<_> = guesses.iter().map(|&guess| (plain_cost(&puzzle, &model, guess, &secrets), guess)).collect();

        let splitter = Splitter::new(&puzzle, &model, &secrets);
        let fast = |guesses: &[Item], pieces| splitter.cheapest(&Guesses::new(guesses.to_vec()), pieces);
        for &(cost, guess) in plain.iter().take(3) {
            prop_assert_eq!(fast(&[guess], 1), Some((cost, guess)));
        }
        let cheapest = plain.iter().copied().min_by_key(|&(cost, _)| cost);
        prop_assert_eq!([fast(&guesses, 1), fast(&guesses, 3)], [cheapest; 2]);
    }

    #[test]
    fn secrets_are_listed_in_the_order_that_they_are_drawn_in((pack, rules) in any_kind(8, 12)) {
        let puzzle = puzzle(pack, rules);
        let drawn = (0..puzzle.secret_count()).map(|n| puzzle.nth_secret(n));
        prop_assert!(puzzle.secrets().take(20_000).eq(drawn.take(20_000)));
    }

    #[test]
    fn narrowing_the_secrets_equals_splitting_them_one_by_one(
        (pack, rules) in any_kind(12, 12),
        start in any::<u64>(),
        count in 1..6000u128,
        picks in prop::collection::vec(any::<usize>(), 1..12),
    ) {
        let puzzle = puzzle(pack, rules);
        let nth = |n: u128| puzzle.nth_secret(n % puzzle.secret_count());
        let all: Vec<Item> = (0..count.min(puzzle.secret_count())).map(|n| nth(u128::from(start) + n)).collect();
        let (secret, listed) = (all[picks[0] % all.len()], puzzle.guesses(&Symmetry::default(), 3000));
        let (mut plain, mut fast, mut turns) = (all.clone(), Remaining::new(&puzzle, all.clone()), Vec::new());
        for &pick in &picks {
            let guess = [listed[pick / 3 % listed.len()], plain[pick / 3 % plain.len()], nth(pick as u128)][pick % 3];
            let mut parts = partition(&puzzle, guess, &plain);
            let left: usize = parts.iter().filter(|(mark, _)| !mark.won()).map(|(_, part)| part.len().pow(2)).sum();
            prop_assert_eq!(fast.expected_after(guess), left as f64 / plain.len() as f64);
            let turn = Turn { guess, mark: puzzle.score(guess, secret) };
            plain = parts.remove(&turn.mark).unwrap();
            fast.keep(&[turn]);
            prop_assert_eq!(fast.items(), &plain[..]);
            turns.push(turn);
        }
        prop_assert_eq!(fitting(&puzzle, &turns, all.into_iter()), plain);
    }

    #[test]
    fn symmetry_and_early_stops_never_change_the_best_guess(
        (pack, rules) in puzzles(4, 5),
        strategy in strategies(),
        picks in prop::collection::vec(any::<usize>(), 1..4),
    ) {
        let (puzzle, model) = (puzzle(pack, rules), CostModel::new(strategy, 625));
        let (_, turns) = play(&puzzle, &picks);
        let fits = |&secret: &Item| turns.iter().all(|turn| puzzle.score(turn.guess, secret) == turn.mark);
        let secrets: Vec<Item> = all_secrets(&puzzle).unwrap().filter(fits).collect();
        let legal = every_guess(&puzzle).into_iter().filter(|&guess| puzzle.check_mode(&turns, guess).is_ok());
        let plain = legal.min_by_key(|guess| (plain_cost(&puzzle, &model, *guess, &secrets), !secrets.contains(guess)));
        let position = Position { turns: &turns, secrets: &secrets, is_last_try: false };
        prop_assert_eq!(Some(Solver::new(&puzzle, strategy, 625, 1).best(&position, u64::MAX).guess), plain);
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn following_the_advice_is_legal_never_repeats_and_finds_the_secret(
        (pack, rules) in prop_oneof![puzzles(4, 6), Just(("champions-2022", json!({"unlimited": true})))],
        picks in prop::collection::vec(any::<usize>(), 1..4),
    ) {
        let (puzzle, adviser) = (puzzle(pack, rules), Adviser::default());
        let (secret, mut turns) = play(&puzzle, &picks);
        let (own_turns, mut counts) = (turns.len(), Vec::new());
        while turns.last().is_none_or(|turn| !turn.mark.won()) {
            let advice = adviser.advise(&case(&puzzle, &turns), true).unwrap();
            let guess = advice.guess.unwrap();
            prop_assert!(puzzle.check_mode(&turns, guess).is_ok() && turns.iter().all(|turn| turn.guess != guess));
            turns.push(Turn { guess, mark: puzzle.score(guess, secret) });
            counts.push((advice.remaining, guess));
        }
        let analysis = adviser.analyse(&case(&puzzle, &turns)).unwrap();
        prop_assert_eq!(analysis[own_turns..].iter().map(|turn| (turn.remaining_before, turn.best_guess)).collect::<Vec<_>>(), counts);
        prop_assert!(analysis.iter().all(|turn| turn.best_expected_remaining <= turn.expected_remaining));
    }
}
