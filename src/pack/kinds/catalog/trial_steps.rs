//! Makes one step of each file that a preset lets grow, so that no game is the first to find a fault.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use moka::sync::Cache;
use rayon::prelude::*;

use super::clue_cells::ClueCells;
use crate::media::{Portion, Step, Unfit, cut};
use crate::pack::fault::Faults;
use crate::pack::media::Media;
use crate::rules::{ClueRule, ClueSource, ClueValue, MediaFile, Preset};
use crate::text::quoted;

/// How many files are decoded at once. Each may take 300 MB.
const AT_ONCE: usize = 4;
const TOO_SHORT: &str = "ends before its last step does, so that step gives all that is left of it";

type Trial = (MediaFile, Portion);

/// A pack is read again after each edit, and its files seldom change.
static TRIED: LazyLock<Cache<Trial, Result<bool, Unfit>>> = LazyLock::new(|| Cache::new(50_000));

/// Gives the faults, and then the warnings.
pub fn try_steps(cells: &ClueCells, presets: &[Preset], media: &Media) -> (Faults, Faults) {
    let rules: HashSet<&ClueRule> = presets.iter().flat_map(|it| &it.rules.clues).collect();
    let trials_of = |clue: usize, value: &ClueValue| -> Vec<Trial> {
        let on_clue = rules.iter().filter(|rule| rule.source == ClueSource::Clue(clue as u8));
        on_clue.filter_map(|rule| trial(rule, value)).collect()
    };
    let values = cells.parts.entries.iter().flat_map(|entry| entry.clues.iter().enumerate());
    let trials =
        values.flat_map(|(clue, values)| values.iter().flat_map(move |it| trials_of(clue, it)));
    let trials = Vec::from_iter(trials.collect::<HashSet<Trial>>());
    if trials.is_empty() {
        return Default::default();
    }

    let has_run_out = |(file, portion): Trial| {
        if let Some(known) = TRIED.get(&(file, portion)) {
            return known;
        }
        let bytes = media.read(&file).map_err(|cause| Unfit::Damaged(cause.to_string()))?;
        TRIED.get_with((file, portion), || cut(&bytes, portion).map(|cut| cut.has_run_out))
    };
    let shares = trials.par_iter().with_min_len(trials.len().div_ceil(AT_ONCE));
    let outcomes: HashMap<Trial, Result<bool, Unfit>> =
        shares.map(|&trial| (trial, has_run_out(trial))).collect();
    let report = |say: fn(&Result<bool, Unfit>) -> Option<String>| {
        cells.judge(|_, clue, value| {
            let said = trials_of(clue, value).iter().filter_map(|it| say(&outcomes[it])).min()?;
            Some(format!("{} {said}.", quoted(media.path_of(&value.file()?))))
        })
    };
    (
        report(|outcome| {
            Some(format!("cannot grow step by step, since {}", outcome.as_ref().err()?))
        }),
        report(|outcome| (*outcome == Ok(true)).then(|| TOO_SHORT.to_owned())),
    )
}

/// The one step to try. If it can be made, so can all the rule's others.
fn trial(rule: &ClueRule, value: &ClueValue) -> Option<Trial> {
    let &ClueValue::File { file, start_millis } = value else { return None };
    let last = rule.clip_millis.len().max(1) as u8;
    match rule.portion(Step { number: last, of: last }, start_millis, 0)? {
        // Zoom, tiles and blur need only a picture that can be decoded, so one trial serves all three.
        Portion::Zoom { step, .. } | Portion::Tiles { step, .. } => {
            Some((file, Portion::Blur(step)))
        }
        portion => Some((file, portion)),
    }
}
