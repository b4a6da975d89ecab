//! How much of one clue a game shows.

use crate::media::{Portion, Step};
use crate::refusal::{Facts, Refusal};
use crate::rules::{Clue, ClueRule, ClueValue, Effect, FileType, MAX_STEPS, MediaFile};
use crate::secret::{ClueDraw, ServerKey};
use crate::text::counted;

pub struct ClueView {
    pub clue: Clue,
    pub rule: ClueRule,
    /// `None` for a clue that does not grow.
    pub steps: Option<u8>,
    reach: Reach,
    /// The values that are open: none, one, or under `in-turn` several, the newest last.
    pub(super) values: Vec<ClueValue>,
    seed: u64,
}

#[derive(Clone, Copy, PartialEq)]
enum Reach {
    Locked,
    /// A silhouette stays at step 1.
    Step(u8),
    Whole,
}

/// An open value, as a game lists it.
pub enum OpenValue<'a> {
    Text(&'a str),
    /// With the step to ask for, unless it is the whole.
    File(Option<u8>),
}

/// What a request for a clue's file may have.
pub struct ClueFile {
    pub file: MediaFile,
    /// `None` for the file as it is.
    pub portion: Option<Portion>,
}

impl ClueView {
    pub(super) fn locked(clue: Clue, rule: &ClueRule, max_guesses: u8) -> Self {
        let (steps, rule) = (rule.step_count(max_guesses), rule.clone());
        Self { clue, rule, steps, reach: Reach::Locked, values: Vec::new(), seed: 0 }
    }

    /// Opens the clue as far as `turns` have earned, or with `None` all the way. `values` are all that
    /// the secret has for this clue, and `position` is the clue's place in the rules.
    pub(super) fn open(
        &mut self,
        values: &[ClueValue],
        turns: Option<usize>,
        (draw, key, position): (&ClueDraw, &ServerKey, usize),
    ) -> Result<(), Refusal> {
        let is_in_turn = self.is_in_turn();
        if is_in_turn {
            self.steps = self.steps.map(|steps| values.len().min(steps.into()) as u8);
        }
        self.reach = match (turns, self.last_step()) {
            (Some(turns), Some(last)) => {
                Reach::Step((turns + 1 - usize::from(self.rule.after)).min(last.into()) as u8)
            }
            _ => Reach::Whole,
        };
        let (first, count) = match self.reach {
            Reach::Step(step) if is_in_turn => (0, step),
            _ if is_in_turn => (0, MAX_STEPS),
            _ if values.len() > 1 => (draw.pick(key, position, values.len())?, 1),
            _ => (0, 1),
        };
        self.values = values.iter().skip(first).take(count.into()).cloned().collect();
        self.seed = self.rule.effect.map_or(0, |_| draw.seed(key, position));
        Ok(())
    }

    fn is_in_turn(&self) -> bool {
        self.rule.effect == Some(Effect::InTurn)
    }

    /// `None` for a clue that opens whole.
    fn last_step(&self) -> Option<u8> {
        self.steps.or(self.rule.effect.and(Some(1)))
    }

    fn open_step(&self) -> Option<u8> {
        if let Reach::Step(step) = self.reach { Some(step) } else { None }
    }

    pub fn is_open(&self) -> bool {
        self.reach != Reach::Locked
    }

    /// `None` unless it is growing.
    pub fn step(&self) -> Option<u8> {
        self.steps.and(self.open_step())
    }

    /// How long a growing sound now is.
    pub fn clip_millis(&self) -> Option<u32> {
        self.rule.clip_millis.get(usize::from(self.step()?.checked_sub(1)?)).copied()
    }

    /// The newest last.
    pub fn open_values(&self) -> impl DoubleEndedIterator<Item = OpenValue<'_>> {
        let is_in_turn = self.is_in_turn();
        self.values.iter().enumerate().map(move |(at, value)| match value {
            ClueValue::Text(text) => OpenValue::Text(text),
            ClueValue::File { .. } if is_in_turn => OpenValue::File(Some(at as u8 + 1)),
            ClueValue::File { .. } => OpenValue::File(self.open_step()),
        })
    }

    /// The file of the `wanted` step, which must be open. With `None`, as much as is open.
    pub fn file(&self, wanted: Option<u8>) -> Result<ClueFile, Refusal> {
        let is_in_turn = self.is_in_turn();
        let last =
            self.last_step().unwrap_or(0).max(if is_in_turn { self.values.len() as u8 } else { 0 });
        let step = match (wanted, self.reach) {
            (Some(wanted), _) if !(1..=last).contains(&wanted) => {
                let detail =
                    format!("This clue has no step {wanted}. Use the `url` that the game gives.");
                return Err(Refusal::of(Facts::NoSuchStep { step: wanted }, detail).at("step"));
            }
            (_, Reach::Locked) => return Err(self.locked_step(wanted.unwrap_or(1))),
            (Some(wanted), Reach::Step(open)) if wanted > open => {
                return Err(self.locked_step(wanted));
            }
            _ => wanted.or(self.open_step()),
        };
        let value = match step {
            Some(step) if is_in_turn => self.values.get(usize::from(step) - 1),
            _ => self.values.last(),
        };
        let Some(&ClueValue::File { file, start_millis }) = value else {
            let detail = "This clue has no file. The game has its text.";
            return Err(Refusal::of(Facts::TextClue { key: self.clue.key.clone() }, detail));
        };
        let portion = match step {
            Some(number) => self.rule.portion(Step { number, of: last }, start_millis, self.seed),
            // Safari before 18.4 plays no Ogg. An Ogg's steps are WAV already, so the whole must be too.
            None => (file.file_type == FileType::Ogg && !self.rule.clip_millis.is_empty())
                .then_some(Portion::WholeAsWav),
        };
        Ok(ClueFile { file, portion })
    }

    fn locked_step(&self, step: u8) -> Refusal {
        let after = self.rule.after.saturating_add(step - 1);
        let detail =
            format!("This clue opens once the game has {}.", counted(after.into(), "turn"));
        Refusal::of(Facts::ClueLocked { after }, detail)
    }
}
