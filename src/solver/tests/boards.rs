use super::*;
use crate::solver::Played;

/// The game of `guesses` against `secrets`.
fn game(puzzle: &Puzzle, secrets: &[Item], guesses: &[Item]) -> Case {
    let board = |&secret: &Item| {
        let solved_at = guesses.iter().position(|&guess| guess == secret);
        let played = &guesses[..solved_at.map_or(guesses.len(), |at| at + 1)];
        played.iter().map(|&guess| Turn { guess, mark: puzzle.score(guess, secret) }).collect()
    };
    Case { boards: secrets.iter().map(board).collect(), ..case(puzzle, &[]) }
}

fn advice_on(
    answers: &str,
    others: &str,
    rules: Value,
    secrets: &str,
    guesses: &str,
) -> (usize, String) {
    let puzzle = puzzle_of(&words_pack("", answers, others), rules);
    let items = |texts: &str| Vec::from_iter(texts.split(' ').map(|text| item(&puzzle, text)));
    advised(&game(&puzzle, &items(secrets), &items(guesses)))
}

const ANSWERS: &str = "batch catch hatch latch patch mound wound fuzzy";

#[test]
fn a_sure_win_comes_before_a_better_split() {
    let advice = |rules, secrets| advice_on(ANSWERS, "ditch blech", rules, secrets, "ditch");
    assert_eq!(advice(json!({"boards": 2}), "latch wound"), (7, "blech".into()));
    assert_eq!(advice(json!({"boards": 2}), "latch fuzzy"), (6, "fuzzy".into()));
    // Two boards with the same two words left have one each.
    assert_eq!(advice(json!({"boards": 3}), "latch wound mound"), (9, "mound".into()));
}

#[test]
fn with_no_guess_to_spare_the_advice_could_solve_a_board() {
    let rules = json!({"boards": 2, "max_guesses": 3});
    let (_, guess) = advice_on(ANSWERS, "ditch blech", rules, "latch wound", "ditch");
    assert!(ANSWERS.contains(&guess), "{guess}");
}

#[test]
fn a_rating_of_many_boards_is_of_the_same_sample_each_time() {
    let colors = puzzle("colors", json!({"symbol_count": 5, "boards": 3}));
    let [first, second] = [(); 2].map(|()| rating(&colors, ExpectedSize));
    assert_eq!((&first.played, first.games()), (&Played::Sample, 250));
    assert_eq!(first.distribution, second.distribution);
    assert!(first.distribution.len() > 1 && first.solved_within(2) == 0);
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn advice_leaves_the_fewest_over_all_boards_and_agrees_with_the_analysis(
        (pack, mut rules) in puzzles(3, 5),
        picks in prop::collection::vec(any::<usize>(), 3..8),
    ) {
        rules["mode"] = "normal".into();
        let all: Vec<Item> = puzzle(pack, rules.clone()).secrets().collect();
        let mut secrets: Vec<Item> = Vec::new();
        for secret in picks[1..].iter().map(|pick| all[pick % all.len()]) {
            secrets.extend((!secrets.contains(&secret)).then_some(secret));
        }
        rules["boards"] = secrets.len().into();
        let (puzzle, adviser) = (puzzle(pack, rules), Adviser::default());
        let legal = every_guess(&puzzle);
        let (mut guesses, mut counts) = (vec![legal[picks[0] % legal.len()]], Vec::new());
        while secrets.iter().any(|secret| !guesses.contains(secret)) {
            let is_alike = |a: Item, b: Item| guesses.iter().all(|&guess| puzzle.score(guess, a) == puzzle.score(guess, b));
            let open = secrets.iter().filter(|secret| !guesses.contains(secret));
            let left: Vec<Vec<Item>> = open.map(|&secret| all.iter().copied().filter(|&it| is_alike(it, secret)).collect()).collect();
            let leaves = |guess: Item| -> f64 {
                let on_board = |left: &Vec<Item>| {
                    let parts = partition(&puzzle, guess, left).into_iter().filter(|(mark, _)| !mark.won());
                    parts.map(|(_, part)| part.len().pow(2)).sum::<usize>() as f64 / left.len() as f64
                };
                left.iter().map(on_board).sum()
            };
            let sure: Vec<Item> = left.iter().filter(|it| left.iter().filter(|other| other == it).count() == it.len()).flatten().copied().collect();
            let fewest = if sure.is_empty() { &legal } else { &sure }.iter().map(|&it| leaves(it)).fold(f64::MAX, f64::min);

            let advice = adviser.advise(&game(&puzzle, &secrets, &guesses), true).unwrap();
            let guess = advice.guess.unwrap();
            prop_assert_eq!(advice.remaining, left.iter().map(Vec::len).sum::<usize>());
            prop_assert!(!guesses.contains(&guess) && (sure.is_empty() || secrets.contains(&guess)));
            prop_assert!((leaves(guess) - fewest).abs() < 1e-9, "{} and not {fewest}", leaves(guess));
            counts.push((advice.remaining, fewest));
            guesses.push(guess);
        }
        let analysis = adviser.analyse(&game(&puzzle, &secrets, &guesses)).unwrap();
        prop_assert_eq!((analysis.len(), analysis.last().unwrap().remaining_after), (guesses.len(), 0));
        for (turn, (remaining, fewest)) in analysis[1..].iter().zip(counts) {
            prop_assert!(turn.remaining_before == remaining && (turn.best_expected_remaining - fewest).abs() < 1e-9);
        }
    }
}
