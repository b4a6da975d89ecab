//! The solver beside a plain one, and the slowest advice: `cargo bench --bench solver`, or with
//! `-- adversary` and the like for some parts.
#![allow(clippy::unwrap_used)]

use std::collections::BTreeMap;
use std::hint::black_box;
use std::time::{Duration, Instant};

use guessd::internals::{
    Adviser, BuiltinPacks, Case, Effort, Goal, Item, NewPack, Pack, PackSet, Puzzle, Question,
    Rating, Strategy, Symmetry, Turn, adversary, rate, rate_perfect_play,
};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

const GAMES: usize = 30;

/// Five positions, and how often each of eight colours is among them.
type Code = ([u8; 5], [u8; 8]);

fn code(number: u32) -> Code {
    let row: [u8; 5] = std::array::from_fn(|at| (number >> (12 - 3 * at) & 7) as u8);
    (
        row,
        std::array::from_fn(|colour| {
            row.iter().filter(|&&peg| usize::from(peg) == colour).count() as u8
        }),
    )
}

fn score(guess: &Code, secret: &Code) -> usize {
    let exact = guess.0.iter().zip(secret.0).filter(|&(&a, b)| a == b).count();
    exact * 6 + guess.1.iter().zip(secret.1).map(|(&a, b)| usize::from(a.min(b))).sum::<usize>()
}

/// One score at a time, and no symmetry. It too stops at a perfect split.
fn plain_total(all: &[Code], secrets: &[Code], strategy: Strategy) -> u64 {
    let mut best = (u32::MAX, &secrets[0]);
    for guess in secrets.iter().chain(all) {
        let mut sizes = [0u32; 36];
        secrets.iter().for_each(|secret| sizes[score(guess, secret)] += 1);
        let others = sizes.iter().map(|size| size.saturating_sub(1));
        let cost = if strategy == Strategy::Minimax { others.max().unwrap() } else { others.sum() };
        best = if cost < best.0 { (cost, guess) } else { best };
        if cost == 0 {
            break;
        }
    }
    let mut parts = vec![Vec::new(); 36];
    secrets.iter().for_each(|secret| parts[score(best.1, secret)].push(*secret));
    let unsolved = parts[..35].iter().filter(|part| !part.is_empty());
    secrets.len() as u64 + unsolved.map(|part| plain_total(all, part, strategy)).sum::<u64>()
}

fn with_rules(pack: &Pack, rules: Value) -> Puzzle {
    pack.puzzle(pack.rules(0, &serde_json::from_value(rules).unwrap()).unwrap())
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let started = Instant::now();
    (work(), started.elapsed())
}

/// Random guesses leave the most to solve. With a new adviser each time, no opening is cached.
fn slowest_help(puzzle: &Puzzle, is_chosen: bool) -> [Duration; 2] {
    let (mut random, mut slowest) = (StdRng::seed_from_u64(2026), [Duration::ZERO; 2]);
    let guesses = puzzle.guesses(&Symmetry::default(), usize::MAX);
    for game in 0..GAMES {
        let first = random.random_range(0..puzzle.secret_count());
        let nth = |board: u8| (first + 97 * u128::from(board)) % puzzle.secret_count();
        let secrets =
            Vec::from_iter((0..puzzle.rules().boards).map(|it| puzzle.nth_secret(nth(it))));
        let boards = vec![Vec::new(); secrets.len()];
        let mut case =
            Case { puzzle: puzzle.clone(), revision: [0; 8], is_chosen, boards, clues: Vec::new() };
        let is_open = |turns: &[Turn]| turns.last().is_none_or(|turn| !turn.mark.won());
        for turn in 0..usize::from(puzzle.rules().max_guesses) {
            if !case.boards.iter().any(|turns| is_open(turns)) {
                break;
            }
            if turn < 6 {
                slowest[0] =
                    slowest[0].max(timed(|| Adviser::default().advise(&case, true).unwrap()).1);
            }
            // The first game goes down the list, which tells least of all.
            let guess =
                guesses[if game == 0 { turn } else { random.random_range(0..guesses.len()) }];
            for (turns, &secret) in case.boards.iter_mut().zip(&secrets).filter(|it| is_open(it.0))
            {
                turns.push(Turn { guess, mark: puzzle.score(guess, secret) });
            }
        }
        slowest[1] = slowest[1].max(timed(|| Adviser::default().analyse(&case).unwrap()).1);
    }
    slowest
}

/// What is left after each turn, with every secret drawn by its number and scored by itself.
fn plain_remaining(case: &Case) -> Vec<usize> {
    let puzzle = &case.puzzle;
    let mut secrets: Vec<Item> = (0..puzzle.secret_count()).map(|n| puzzle.nth_secret(n)).collect();
    let after = |turn: &Turn| {
        let mut parts = BTreeMap::<_, Vec<_>>::new();
        for &secret in &secrets {
            parts.entry(puzzle.score(turn.guess, secret)).or_default().push(secret);
        }
        secrets = parts.remove(&turn.mark).unwrap();
        secrets.len()
    };
    case.boards[0].iter().map(after).collect()
}

/// A PIN of ten digits has 3,628,800 secrets. Guesses of one or two digits tell least of them.
fn largest_games(packs: &PackSet) {
    let pin = packs.get("pin").unwrap();
    for (feedback, turns) in
        [("exact", 1), ("exact", 10), ("exact", 199), ("counts", 10), ("slots", 1)]
    {
        let rules = json!({"length": 10, "feedback": feedback, "unlimited": true});
        let puzzle = with_rules(pin, rules);
        let secret = puzzle.nth_secret(1_234_567);
        let guesses =
            (0..100).flat_map(|n| (0..10).map(move |digit| (digit, n))).map(|(digit, n)| {
                let mut row = [b'0' + digit; 10];
                row[n / 10] = b'0' + (digit + n as u8 % 10) % 10;
                puzzle.parse(&str::from_utf8(&row).unwrap().into()).unwrap()
            });
        let turns =
            guesses.take(turns).map(|guess| Turn { guess, mark: puzzle.score(guess, secret) });
        let case = Case {
            boards: vec![turns.collect()],
            puzzle,
            revision: [0; 8],
            is_chosen: false,
            clues: Vec::new(),
        };

        let (left, plain) = timed(|| plain_remaining(&case));
        println!("pin 10 {feedback}, {} turns: plain count {plain:.2?}", left.len());
        let advised =
            |wants_guess| Adviser::default().advise(&case, wants_guess).unwrap().remaining;
        let analysed = || Adviser::default().analyse(&case).unwrap().pop().unwrap().remaining_after;
        for (name, question, (found, time)) in [
            ("count", Question::Count, timed(|| advised(false))),
            ("guess", Question::Guess, timed(|| advised(true))),
            ("analysis", Question::Analysis, timed(analysed)),
        ] {
            assert_eq!(Some(&found), left.last());
            let price = case.price(question).unwrap();
            println!(
                "  {name:8} {time:>9.1?}, plain ×{:.1}; counts {price}, {:.1?} each",
                plain.div_duration_f64(time),
                time / price
            );
        }
    }
}

/// The adversary's slowest answer in a game of `guesses`, and what scoring each secret by itself takes
/// for the first. Each time is the least of five, since the machine's noise only ever adds.
fn slowest_answer(puzzle: &Puzzle, guesses: impl Iterator<Item = Item>) -> [Duration; 2] {
    let least = |work: &dyn Fn()| (0..5).map(|_| timed(work).1).min().unwrap();
    let (mut turns, mut slowest) = (Vec::new(), Duration::ZERO);
    for guess in guesses {
        let answer = || adversary::answer(puzzle, &turns, guess).unwrap();
        slowest = slowest.max(least(&|| _ = black_box(answer())));
        turns.push(Turn { guess, mark: answer() });
    }
    let plain = || puzzle.secrets().for_each(|it| _ = black_box(puzzle.score(turns[0].guess, it)));
    [slowest, least(&plain)]
}

fn adversaries(packs: &PackSet) {
    let manifest = "kind = 'code'\nlengths = [16]\nsymbols = [{id = '0'}, {id = '1'}]".to_owned();
    let bits = NewPack { texts: vec![("pack.toml", manifest)], ..NewPack::default() };
    let bits = bits.check("bits").unwrap().loaded.pack;
    let builtin = |id| packs.get(id).unwrap();
    for (pack, rules) in [
        (builtin("words"), json!({})),
        (builtin("equations"), json!({})),
        (builtin("pin"), json!({"repeats": "any"})),
        (builtin("colors"), json!({"length": 10, "symbol_count": 3, "repeats": "any"})),
        (&bits, json!({})),
    ] {
        for feedback in ["slots", "counts", "exact"] {
            let mut rules = rules.clone();
            (rules["feedback"], rules["adversary"]) = (feedback.into(), true.into());
            let puzzle = with_rules(pack, rules);
            let (all, mut random) =
                (puzzle.guesses(&Symmetry::default(), usize::MAX), StdRng::seed_from_u64(1));
            let [usual, plain] =
                slowest_answer(&puzzle, (0..20).map(|_| all[random.random_range(..all.len())]));
            // Guesses of the first few symbols alone leave the most secrets for the most turns.
            let mut idle = all.clone();
            idle.sort_by_cached_key(|&guess| puzzle.row(guess).into_iter().max());
            let [stalled, _] = slowest_answer(&puzzle, idle.into_iter().take(200));
            println!(
                "adversary, {:9} {feedback:6} {:6} secrets: {usual:>7.2?}, plain ×{:.1}; stalling for 200 turns {stalled:.2?}",
                pack.about.id,
                puzzle.secret_count(),
                plain.div_duration_f64(usual),
            );
        }
    }
}

fn help(shelf: &PackSet) {
    for pack in shelf.ids().into_iter().map(|id| shelf.get(id).unwrap()) {
        for preset in &pack.about.presets {
            let puzzle = pack.puzzle(preset.rules.clone());
            for is_chosen in [false, true]
                .into_iter()
                .filter(|&is_chosen| !is_chosen || puzzle.choosable_count().is_some())
            {
                let name = format!(
                    "{} {}{}",
                    pack.about.id,
                    preset.id,
                    if is_chosen { ", chosen" } else { "" }
                );
                let [advice, analysis] = slowest_help(&puzzle, is_chosen);
                println!("{name:24} slowest advice {advice:>9.1?}  analysis {analysis:>9.1?}");
            }
        }
    }
}

fn ratings(shelf: &PackSet) {
    let rules = json!({"length": 5, "symbol_count": 8, "repeats": "any"});
    let puzzle = with_rules(shelf.get("colors").unwrap(), rules);
    let all: Vec<Code> = (0..32_768).map(code).collect();
    for strategy in [Strategy::Minimax, Strategy::MostParts] {
        let (total, fast) =
            timed(|| rate(&puzzle, strategy, None, u64::MAX, &|_| {}).unwrap().total_guesses());
        let (plain_total, plain) = timed(|| plain_total(&all, &all, strategy));
        assert_eq!(total, plain_total);
        println!(
            "5 × 8 {strategy:?}: {total} guesses in {fast:.2?}; plain {plain:.2?}, ×{:.0}",
            plain.div_duration_f64(fast)
        );
    }
}

/// Wordle's lists are not ours to ship, so they are read from the folder in `REFERENCE_DATA`.
fn wordle(mode: &str) -> Option<Puzzle> {
    let folder = std::path::PathBuf::from(std::env::var_os("REFERENCE_DATA")?).join("wordle");
    let list = |name| (name, std::fs::read_to_string(folder.join(name)).unwrap());
    let manifest = ("pack.toml", "kind = 'words'".to_owned());
    let draft = NewPack {
        texts: vec![manifest, list("answers.txt"), list("guesses.txt")],
        ..NewPack::default()
    };
    Some(with_rules(&draft.check("wordle").unwrap().loaded.pack, json!({"mode": mode})))
}

fn perfect_play(shelf: &PackSet) {
    let compare = |name: &str, puzzle: &Puzzle, goal, opening: Option<&str>| {
        let opening = opening.map(|text| puzzle.parse(&text.into()).unwrap());
        let effort =
            Effort { deadline: Instant::now() + Duration::from_secs(600), on_position: &|| {} };
        let (best, time) = timed(|| rate_perfect_play(puzzle, goal, opening, &effort).unwrap());
        let (usual, usual_time) =
            timed(|| rate(puzzle, Strategy::ExpectedSize, opening, u64::MAX, &|_| {}).unwrap());
        assert!(best.proven);
        let figure = |rating: &Rating| match goal {
            Goal::Optimal => rating.total_guesses(),
            Goal::MostWins => rating.solved_within(puzzle.rules().max_guesses.into()),
        };
        println!(
            "{name:14} {goal:?}: {} in {time:.2?}; one guess ahead {} in {usual_time:.2?}, ×{:.1}",
            figure(&best),
            figure(&usual),
            time.div_duration_f64(usual_time)
        );
    };
    for (length, count) in [(3, 6), (4, 6), (4, 7)] {
        let rules = json!({"length": length, "symbol_count": count, "repeats": "any"});
        let code = with_rules(shelf.get("colors").unwrap(), rules);
        compare(&format!("{length} × {count}"), &code, Goal::Optimal, None);
    }
    for mode in ["normal", "hard"] {
        match wordle(mode) {
            Some(words) => {
                compare(&format!("Wordle, {mode}"), &words, Goal::Optimal, Some("salet"))
            }
            None => println!("Wordle, {mode}: left out, since REFERENCE_DATA is not set"),
        }
    }
    for id in ["champions-2022", "champions"] {
        compare(id, &with_rules(shelf.get(id).unwrap(), json!({})), Goal::MostWins, None);
    }
}

fn main() {
    // On one thread, the time that passes is the CPU time at most.
    rayon::ThreadPoolBuilder::new().num_threads(1).build_global().unwrap();
    let asked: Vec<String> = std::env::args().skip(1).filter(|it| !it.starts_with('-')).collect();
    type Part = (&'static str, fn(&PackSet));
    let parts: [Part; 5] = [
        ("help", help),
        ("largest", largest_games),
        ("adversary", adversaries),
        ("ratings", ratings),
        ("perfect", perfect_play),
    ];
    let packs = PackSet::builtin(&BuiltinPacks::all());
    for (_, run) in
        parts.iter().filter(|(name, _)| asked.is_empty() || asked.iter().any(|it| it == name))
    {
        run(&packs);
    }
}
