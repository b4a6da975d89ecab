//! One game as the solver is told of it, and the price of asking about it.

use super::search::{Position, Solver};
use super::secrets::{all_secrets, secret_count};
use super::split::Splitter;
use super::strategy::Strategy;
use crate::refusal::Refusal;
use crate::rules::{Item, Puzzle, Symmetry, Turn};

/// It pays for the search, whose work is bounded whatever the game.
const LEAST_PRICE: u32 = 10;
/// Ten times this is about what the dearest search on a built-in preset takes.
const WORK_FOR_A_REQUEST: u64 = 10_000_000;

/// All that the solver is told of a game.
pub struct Case {
    pub puzzle: Puzzle,
    /// Names the pack's content, which with the rules settles the best opening.
    pub revision: [u8; 8],
    /// A person chose the secret, so it may be one that is never drawn.
    pub is_chosen: bool,
    pub turns: Vec<Turn>,
}

#[derive(Clone, Copy)]
pub enum Question {
    Count,
    Guess,
    Analysis,
}

impl Case {
    /// How many requests `question` counts as. It is known before the work is done, and so supposes
    /// that no turn rules anything out.
    pub fn price(&self, question: Question) -> Result<u32, Refusal> {
        // For each secret: the work of listing it and laying it out, and its scores for each turn.
        let (to_prepare, scores) = match question {
            Question::Count => (20, 1),
            Question::Guess => (60, 1),
            Question::Analysis => (150, 4),
        };
        let secrets = self.choosable_count().map_or_else(|| secret_count(&self.puzzle), Ok)?;
        let to_score = Splitter::work_for_a_guess(&self.puzzle, secrets);
        let work = secrets as u64 * to_prepare + self.turns.len() as u64 * scores * to_score;
        Ok(u32::try_from(work.div_ceil(WORK_FOR_A_REQUEST)).unwrap_or(u32::MAX).max(LEAST_PRICE))
    }

    /// Whether every allowed guess counts as a possible secret, and not only those that are drawn.
    pub fn counts_every_word(&self) -> bool {
        self.choosable_count().is_some()
    }

    fn choosable_count(&self) -> Option<usize> {
        self.puzzle.choosable_count().filter(|_| self.is_chosen)
    }

    /// All that the secret could be before the first turn, in the pack's order.
    pub(super) fn secrets(&self) -> Result<Box<dyn Iterator<Item = Item> + '_>, Refusal> {
        Ok(match self.choosable_count() {
            Some(count) => Box::new(self.puzzle.guesses(&Symmetry::default(), count).into_iter()),
            None => Box::new(all_secrets(&self.puzzle)?),
        })
    }

    /// `secrets` are all that fit the first `turns`.
    pub(super) fn position<'a>(
        &'a self,
        turns: usize,
        secrets: &'a [Item],
    ) -> Result<Position<'a>, Refusal> {
        if secrets.is_empty() {
            return Err(Refusal::internal("no secret fits a game's hints"));
        }
        let is_last_try = turns + 1 >= usize::from(self.puzzle.rules().max_guesses);
        Ok(Position { turns: &self.turns[..turns], secrets, is_last_try })
    }

    pub(super) fn solver(&self, secrets: &[Item]) -> Solver<'_> {
        Solver::new(&self.puzzle, Strategy::ExpectedSize, secrets.len(), 1)
    }
}
