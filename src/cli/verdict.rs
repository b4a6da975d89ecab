//! A rating, as a person reads it.

use crate::rules::{Item, Puzzle, Rules, UNLIMITED};
use crate::solver::{Played, Rating};
use crate::text::counted;

const LONGEST_BAR: u64 = 40;
/// Later rows share one line.
const MAX_ROWS: usize = 30;
const MAX_NAMES: usize = 20;

/// The guesses of the one game against the adversary. `None` for any other rating.
pub fn against_adversary(rating: &Rating, puzzle: &Puzzle) -> Option<Vec<String>> {
    let Played::Adversary(guesses) = &rating.played else { return None };
    Some(guesses.iter().map(|&guess| puzzle.show(guess).text.into_owned()).collect())
}

/// A bar for each number of guesses or, against the adversary, a line for each guess.
pub fn bars(rating: &Rating, puzzle: &Puzzle) -> String {
    if let Some(guesses) = against_adversary(rating, puzzle) {
        return (1..)
            .zip(guesses)
            .map(|(number, guess)| format!("{number:>4}  {guess}\n"))
            .collect();
    }
    let (limit, worst) = (usize::from(puzzle.rules().max_guesses), rating.worst_case());
    // No game is won in fewer guesses than it has boards.
    let fewest = usize::from(puzzle.rules().boards);
    let last = fewest + MAX_ROWS - 1;
    let mut rows: Vec<_> = (fewest..=worst.min(last))
        .map(|guesses| (guesses, "", rating.distribution.get(&guesses).copied().unwrap_or(0)))
        .collect();
    if worst > last {
        rows.push((last + 1, "+", rating.games() - rating.solved_within(last)));
    }
    let most = rows.iter().map(|&(.., secrets)| secrets).max().unwrap_or(1);
    let line = |(guesses, and_more, secrets): (usize, &str, u64)| {
        let (block, note) = if guesses > limit { ("░", "  over the limit") } else { ("█", "") };
        let bar = block.repeat((secrets * LONGEST_BAR).div_ceil(most) as usize);
        format!("{guesses:>4}{and_more:1} {bar} {secrets}{note}\n")
    };
    rows.into_iter().map(line).collect()
}

/// The solver plays by hints alone. With clues a player may do far better.
pub fn can_judge(rules: &Rules) -> bool {
    rules.clues.is_empty()
}

/// The verdict, then `on_perfect_play`, and then up to `most_groups` groups of twins: entries that
/// no attribute tells apart.
pub fn in_words(
    rating: &Rating,
    puzzle: &Puzzle,
    on_perfect_play: &str,
    most_groups: usize,
) -> String {
    let (limit, worst, secrets) = (puzzle.rules().max_guesses, rating.worst_case(), rating.games());
    let (mean, solved) =
        (rating.total_guesses() as f64 / secrets as f64, rating.solved_within(limit.into()));
    let verdict = match (solved == secrets, limit) {
        (true, UNLIMITED) => format!("There is no limit; max_guesses = {worst} would do."),
        (is_enough, _) if puzzle.rules().adversary => {
            format!("The limit of {limit} is {}.", if is_enough { "enough" } else { "too tight" })
        }
        (true, _) => format!("The limit of {limit} is enough for all of them."),
        _ if worst > usize::from(UNLIMITED) => format!(
            "The hints say too little: {limit} guesses find only {solved} of them, and no limit would do. Add attributes."
        ),
        _ => format!(
            "The limit of {limit} is too tight: the solver finds only {solved} of them. max_guesses = {worst} would do."
        ),
    };
    let needs = format!("the solver needs {mean:.2} guesses on average and {worst} at worst");
    let outcome = match rating.played {
        Played::EverySecret => format!("Over {}, {needs}.", counted(secrets as usize, "secret")),
        Played::Sample => format!(
            "Over a seeded sample of {secrets} games on {} boards, {needs}. Other games may take longer.",
            puzzle.rules().boards
        ),
        Played::Adversary(_) => {
            let noun = if worst == 1 { "guess" } else { "guesses" };
            format!("Against the adversary, the solver needs {worst} {noun}.")
        }
    };
    if !can_judge(puzzle.rules()) {
        return format!(
            "{outcome}\nThat is without the clues, which it cannot read. So it cannot judge the limit.\n"
        );
    }
    format!("{outcome}\n{verdict}\n{on_perfect_play}{}", twins(rating, puzzle, most_groups))
}

fn twins(rating: &Rating, puzzle: &Puzzle, most_groups: usize) -> String {
    if rating.twins.is_empty() {
        return String::new();
    }
    let line = |group: &Vec<Item>| {
        let mut names: Vec<_> =
            group.iter().take(MAX_NAMES).map(|&twin| puzzle.show(twin).text).collect();
        names.extend(
            (group.len() > MAX_NAMES).then(|| format!("{} more", group.len() - MAX_NAMES).into()),
        );
        format!("  {}\n", names.join(" = "))
    };
    let mut text = format!(
        "\nNo attribute tells these apart, so only luck finds the right one ({} entries in {}):\n",
        rating.twins.iter().map(Vec::len).sum::<usize>(),
        counted(rating.twins.len(), "group"),
    );
    text.extend(rating.twins.iter().take(most_groups).map(line));
    text.extend(
        (rating.twins.len() > most_groups).then_some("  and more, which guessd rate lists\n"),
    );
    text
}
