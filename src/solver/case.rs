//! One game as the solver is told of it, and the price of asking about it.

use super::clue::OpenClue;
use super::search::Solver;
use super::secrets::{all_secrets, secret_count};
use super::split::Splitter;
use super::strategy::Strategy;
use crate::refusal::Refusal;
use crate::rules::{Item, Puzzle, Symmetry, Turn};

/// In requests. This much pays for the search for a guess, whose work is bounded whatever the game.
const LEAST_PRICE: u32 = 10;
/// The work that counts as one request. Ten times this is about what the dearest search on a
/// built-in preset takes.
const WORK_FOR_A_REQUEST: u64 = 10_000_000;
/// The work of checking one secret against one clue, which spells the secret's value out.
const WORK_FOR_A_CLUE: u64 = 256;

/// All that the solver is told of a game.
pub struct Case {
    pub puzzle: Puzzle,
    /// Names the pack's content, which with the rules settles the best opening.
    pub revision: [u8; 8],
    /// A person chose the secret, so it may be one that is never drawn.
    pub is_chosen: bool,
    /// The turns of each board, up to the one that solved it.
    pub boards: Vec<Vec<Turn>>,
    /// The clues that the turns have opened, and none that only the game's end has opened.
    pub clues: Vec<OpenClue>,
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
        let to_prepare = to_prepare + self.clues.len() as u64 * WORK_FOR_A_CLUE;
        let secrets = self.choosable_count().map_or_else(|| secret_count(&self.puzzle), Ok)?;
        let to_score = Splitter::work_for_a_guess(&self.puzzle, secrets);
        let for_board = |turns: &Vec<Turn>| {
            secrets as u64 * to_prepare + turns.len() as u64 * scores * to_score
        };
        let work: u64 = self.boards.iter().map(for_board).sum();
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

    /// The clues that opened when the game came to have so many `turns`.
    pub(super) fn clues_opened_after(&self, turns: usize) -> impl Iterator<Item = &OpenClue> {
        self.clues.iter().filter(move |clue| clue.opened_after() == turns)
    }

    /// Every guess that has been made.
    pub(super) fn guesses(&self) -> impl ExactSizeIterator<Item = Item> {
        let longest = self.boards.iter().map(Vec::as_slice).max_by_key(|turns| turns.len());
        longest.unwrap_or_default().iter().map(|turn| turn.guess)
    }

    pub(super) fn guesses_left_after(&self, turns: usize) -> usize {
        usize::from(self.puzzle.rules().max_guesses).saturating_sub(turns)
    }

    /// For positions with up to `secrets` on a board.
    pub(super) fn solver(&self, secrets: usize) -> Solver<'_> {
        Solver::new(&self.puzzle, Strategy::usual(self.puzzle.rules()), secrets, 1)
    }
}
