//! `guessd rate`

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;

use super::output::{Failure, print};
use super::{packs, verdict};
use crate::pack::{self, BuiltinPacks, PackSet};
use crate::rules::{Pack, RuleChanges, Typed};
use crate::solver::{self, Played, Strategy};
use crate::text::either;

#[derive(Args)]
pub struct RateFlags {
    /// A built-in pack's id, or a pack's folder
    pack: String,
    /// The preset to play [default: the pack's own]
    #[arg(long, value_name = "ID")]
    preset: Option<String>,
    /// Rules in place of the preset's, such as '{"length": 5}'
    #[arg(long, value_name = "JSON", value_parser = parse_rules)]
    rules: Option<RuleChanges>,
    /// How to choose each guess [default: expected-size, or minimax against the adversary]
    #[arg(long, value_name = "NAME")]
    strategy: Option<Strategy>,
    /// Open with this guess [default: the strategy's own]
    #[arg(long, value_name = "GUESS")]
    first_guess: Option<String>,
    /// Print the figures as JSON
    #[arg(long)]
    json: bool,
}

fn parse_rules(json: &str) -> Result<RuleChanges, String> {
    let object = serde_json::from_str::<serde_json::Map<_, _>>(json)
        .map_err(|error| format!("use a JSON object of rules: {error}"))?;
    serde_path_to_error::deserialize(serde_json::Value::Object(object))
        .map_err(|error| error.to_string())
}

/// A folder comes before a built-in pack of its name, as it does in a server.
fn find(name: &str) -> Result<Arc<Pack>, Failure> {
    let (builtin, path) = (PackSet::builtin(&BuiltinPacks::all()), Path::new(name));
    if !path.join("pack.toml").exists()
        && let Ok(pack) = builtin.get(name)
    {
        return Ok(pack.clone());
    }
    if !path.is_dir() {
        let ids = either(builtin.ids());
        return Err(format!(
            "{name} is no folder and no built-in pack; use a pack's folder, or {ids}"
        )
        .into());
    }
    let pack::Checked { packs: found, faults, .. } = pack::check(path);
    faults.or(()).map_err(|faults| packs::report(faults, "the pack was not rated"))?;
    match &found[..] {
        [only] => Ok(only.clone()),
        _ => Err(format!("{name} holds several packs; give the folder of one").into()),
    }
}

pub fn run(flags: RateFlags) -> Result<(), Failure> {
    let pack = find(&flags.pack)?;
    let preset = pack.find_preset(flags.preset.as_deref())?;
    let puzzle = pack.puzzle(pack.rules(preset, &flags.rules.unwrap_or_default())?);

    let opening = flags.first_guess.map(|typed| puzzle.parse(&Typed::Text(typed))).transpose()?;

    // It draws nothing unless stderr is a terminal.
    let progress = ProgressBar::new(solver::games_to_rate(&puzzle).try_into().unwrap_or(u64::MAX))
        .with_style(ProgressStyle::with_template(
            "{bar:40} {human_pos} of {human_len} games, {elapsed}",
        )?);
    progress.enable_steady_tick(Duration::from_millis(200));
    let strategy = flags.strategy.unwrap_or(Strategy::usual(puzzle.rules()));
    let rating = solver::rate(&puzzle, strategy, opening, u64::MAX, &|won| progress.inc(won));
    progress.finish_and_clear();
    let rating = rating?;

    let first_guess = puzzle.show(rating.first_guess).text;
    if flags.json {
        let figures = json!({
            "secrets": puzzle.secret_count(),
            "games": rating.games(),
            "sampled": rating.played == Played::Sample,
            "total_guesses": rating.total_guesses(),
            "worst_case": rating.worst_case(),
            "solved_within_limit": rating.solved_within(puzzle.rules().max_guesses.into()),
            "first_guess": first_guess,
            "distribution": rating.distribution,
            "guesses": verdict::against_adversary(&rating, &puzzle),
        });
        return print(&format!("{figures}\n"));
    }
    print(&format!(
        "{}, {}{}: {} guesses in all, starting from {first_guess}\n\n{}\n{}",
        pack.about.name,
        pack.preset(preset).name,
        if *puzzle.rules() == pack.preset(preset).rules { "" } else { " with your rules" },
        rating.total_guesses(),
        verdict::bars(&rating, &puzzle),
        verdict::in_words(&rating, &puzzle, usize::MAX),
    ))
}
