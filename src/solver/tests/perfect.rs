use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use proptest::prelude::{any, prop, prop_assert, prop_assert_eq, proptest};
use proptest::strategy::Strategy as Generator;
use serde_json::json;

use super::{every_guess, puzzles, rating};
use crate::fixtures::{item, puzzle, puzzle_of, seeded, words_pack};
use crate::refusal::Code;
use crate::rules::{Item, Pack, Puzzle, Turn};
use crate::solver::secrets::partition;
use crate::solver::{Effort, Goal, Rating, Strategy, rate_perfect_play};

fn searched(puzzle: &Puzzle, goal: Goal, opening: Option<Item>, seconds: u64) -> Rating {
    let deadline = Instant::now() + Duration::from_secs(seconds);
    rate_perfect_play(puzzle, goal, opening, &Effort { deadline, on_position: &|| {} }).unwrap()
}

/// Tries every legal guess in every position, with no bound and no symmetry.
struct Exhaustive<'a> {
    puzzle: &'a Puzzle,
    costs: HashMap<([Vec<Item>; 2], Option<u8>), u64>,
}

impl Exhaustive<'_> {
    /// The secrets that are lost with `left` guesses or, with no limit, the guesses in all.
    fn cost(&mut self, secrets: &[Item], legal: &[Item], left: Option<u8>) -> u64 {
        if left == Some(0) {
            return secrets.len() as u64;
        }
        let key = ([secrets.to_vec(), legal.to_vec()], left);
        if let Some(&cost) = self.costs.get(&key) {
            return cost;
        }
        let puzzle = self.puzzle;
        let tells = |&&guess: &&Item| {
            secrets.contains(&guess) || partition(puzzle, guess, secrets).len() > 1
        };
        let costs =
            legal.iter().filter(tells).map(|&guess| self.cost_of(guess, secrets, legal, left));
        let cost = costs.min().unwrap();
        self.costs.insert(key, cost);
        cost
    }

    fn cost_of(&mut self, guess: Item, secrets: &[Item], legal: &[Item], left: Option<u8>) -> u64 {
        let mut cost = if left.is_none() { secrets.len() as u64 } else { 0 };
        for (mark, part) in
            partition(self.puzzle, guess, secrets).into_iter().filter(|it| !it.0.won())
        {
            let mut legal = legal.to_vec();
            legal.retain(|&next| self.puzzle.mode_allows(&[Turn { guess, mark }], next));
            cost += self.cost(&part, &legal, left.map(|left| left - 1));
        }
        cost
    }
}

/// The search's guesses in all and lost games, and then those of `Exhaustive`.
fn both_ways(puzzle: &Puzzle, opening: Option<usize>) -> [[u64; 2]; 2] {
    let (secrets, legal) = (Vec::from_iter(puzzle.secrets()), every_guess(puzzle));
    let (opening, limit) =
        (opening.map(|pick| legal[pick % legal.len()]), puzzle.rules().max_guesses);
    let [fewest, most] =
        [Goal::Optimal, Goal::MostWins].map(|goal| searched(puzzle, goal, opening, 600));
    assert!(fewest.proven && most.proven && most.games() == secrets.len() as u64);
    let mut plain = Exhaustive { puzzle, costs: HashMap::new() };
    let expected = [None, Some(limit)].map(|left| match opening {
        Some(guess) => plain.cost_of(guess, &secrets, &legal, left),
        None => plain.cost(&secrets, &legal, left),
    });
    [[fewest.total_guesses(), most.games() - most.solved_within(limit.into())], expected]
}

fn pick(options: &'static [&'static str]) -> impl Generator<Value = &'static str> {
    prop::sample::select(options)
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn perfect_play_at_a_code_equals_exhaustive_search(
        (pack, mut rules) in puzzles(4, 5),
        limit in 1..5,
        opening in any::<Option<usize>>(),
    ) {
        (rules["unlimited"], rules["max_guesses"]) = (json!(false), json!(limit));
        let puzzle = puzzle(pack, rules);
        proptest::prop_assume!(puzzle.secret_count() as usize * every_guess(&puzzle).len() <= 1500);
        let [found, expected] = both_ways(&puzzle, opening);
        prop_assert_eq!(found, expected);
    }

    #[test]
    fn perfect_play_at_words_equals_exhaustive_search(
        words in prop::collection::btree_set("[a-d][ab][a-f][ab]", 3..40),
        (feedback, mode) in (pick(&["slots", "slots", "counts", "exact"]), pick(&["normal", "hard", "strict"])),
        limit in 1..5,
        opening in any::<Option<usize>>(),
    ) {
        let words = Vec::from_iter(words);
        let answers = Vec::from_iter(words.iter().step_by(2).cloned());
        let pack = words_pack("", &answers.join(" "), &words.join(" "));
        let feedback = if mode == "hard" { "slots" } else { feedback };
        let puzzle = puzzle_of(&pack, json!({"feedback": feedback, "mode": mode, "max_guesses": limit}));
        let [found, expected] = both_ways(&puzzle, opening);
        prop_assert_eq!(found, expected);
    }

    #[test]
    fn perfect_play_at_a_catalog_with_twins_equals_exhaustive_search(
        entries in prop::collection::vec((0..4, "[ab](\\|[cd])?"), 2..14),
        mode in pick(&["normal", "strict"]),
        limit in 1..6,
        opening in any::<Option<usize>>(),
    ) {
        let manifest = "kind = 'catalog'\nattributes = [{key = 'year', type = 'number'}, {key = 'tags', type = 'list'}]";
        let rows = entries.iter().enumerate().map(|(n, (year, tags))| format!("entry {n},{year},{tags}\n"));
        let table = format!("name,year,tags\n{}", String::from_iter(rows));
        let pack = Pack::from_files(&[("pack.toml", manifest), ("entries.csv", &table)]).unwrap();
        let [found, expected] = both_ways(&puzzle_of(&pack, json!({"mode": mode, "max_guesses": limit})), opening);
        prop_assert_eq!(found, expected);
    }

    #[test]
    fn a_guess_that_symmetry_passes_over_splits_like_one_that_it_keeps(
        (pack, rules) in puzzles(4, 5),
        picks in prop::collection::vec(any::<usize>(), 1..4),
    ) {
        let puzzle = puzzle(pack, rules);
        let (_, turns) = super::play(&puzzle, &picks);
        let secrets = super::fitting(&puzzle, &turns, puzzle.secrets());
        let (relabellings, mut kept) = (puzzle.relabellings(&turns).unwrap(), Vec::new());
        for guess in every_guess(&puzzle) {
            let mut sizes = Vec::from_iter(partition(&puzzle, guess, &secrets).values().map(Vec::len));
            sizes.sort_unstable();
            let shape = (sizes, secrets.contains(&guess), puzzle.mode_allows(&turns, guess));
            if relabellings.is_first(&puzzle.row(guess)) {
                kept.push(shape);
            } else {
                prop_assert!(kept.contains(&shape));
            }
        }
    }
}

#[test]
fn four_positions_and_six_colours_have_five_openings() {
    let classic = puzzle("colors", json!({"symbol_count": 6, "repeats": "any"}));
    let relabellings = classic.relabellings(&[]).unwrap();
    let mut openings = every_guess(&classic);
    openings.retain(|&guess| relabellings.is_first(&classic.row(guess)));
    assert_eq!(openings, ["1111", "1112", "1122", "1123", "1234"].map(|it| item(&classic, it)));
}

#[test]
fn perfect_play_at_six_colours_gives_the_published_totals() {
    for (length, total) in [(3, 854), (4, 5625)] {
        let code = puzzle("colors", json!({"length": length, "symbol_count": 6, "repeats": "any"}));
        let best = searched(&code, Goal::Optimal, None, 600);
        assert_eq!((best.total_guesses(), best.proven), (total, true));
    }
}

#[test]
fn a_search_with_no_time_is_not_proven_and_plays_as_the_usual_strategy_does() {
    let classic = puzzle("colors", json!({"symbol_count": 6, "repeats": "any"}));
    let usual = rating(&classic, Strategy::ExpectedSize);
    let stopped = searched(&classic, Goal::Optimal, None, 0);
    assert_eq!((stopped.distribution, stopped.proven), (usual.distribution, false));
    let opening = item(&classic, "1111");
    assert_eq!(searched(&classic, Goal::MostWins, Some(opening), 0).first_guess, opening);
}

#[test]
fn a_search_reports_its_progress_and_gives_one_plan_on_any_number_of_cores() {
    let code = puzzle("colors", json!({"symbol_count": 5, "repeats": "any"}));
    let [alone, shared] = [1, 4].map(|cores| {
        let (deadline, positions) =
            (Instant::now() + Duration::from_secs(600), AtomicUsize::new(0));
        let effort =
            Effort { deadline, on_position: &|| _ = positions.fetch_add(1, Ordering::Relaxed) };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(cores).build().unwrap();
        let best = pool.install(|| rate_perfect_play(&code, Goal::Optimal, None, &effort)).unwrap();
        assert!(positions.load(Ordering::Relaxed) > 1);
        (best.total_guesses(), best.first_guess, best.distribution)
    });
    assert_eq!((alone.0, &alone), (2463, &shared));
}

#[test]
fn many_boards_and_the_adversary_are_refused() {
    let effort = Effort { deadline: Instant::now(), on_position: &|| {} };
    for rules in [json!({"boards": 2}), json!({"adversary": true})] {
        let refused = rate_perfect_play(&puzzle("colors", rules), Goal::Optimal, None, &effort);
        assert_eq!(refused.err().unwrap().code, Code::TooLargeToSolve);
    }
}

#[test]
fn hundreds_of_twins_are_settled_at_once_and_all_named() {
    let manifest = "kind = 'catalog'\nattributes = [{key = 'year', type = 'number'}]";
    let rows = (0..401).map(|n| format!("entry {n},{}\n", n / 400));
    let table = format!("name,year\n{}", String::from_iter(rows));
    let pack = Pack::from_files(&[("pack.toml", manifest), ("entries.csv", &table)]).unwrap();
    let best = searched(&puzzle_of(&pack, json!({})), Goal::Optimal, None, 600);
    assert_eq!((best.total_guesses(), best.proven), (400 * 401 / 2 + 2, true));
    assert_eq!(Vec::from_iter(best.twins.iter().map(Vec::len)), [400]);
}
