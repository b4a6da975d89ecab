//! Scoring one row of symbols against another.

use minicbor::{Decode, Encode};
use serde::Serialize;
use smallvec::SmallVec;
use utoipa::ToSchema;

use crate::refusal::{Facts, Refusal};
use crate::rules::hint::{Hint, Slot};
use crate::rules::item::Mark;
use crate::rules::settings::{Feedback, Repeats, Rules};
use crate::text::counted;

pub const FEEDBACKS: &[Feedback] = &[Feedback::Slots, Feedback::Counts, Feedback::Exact];

/// Positions in a pack's list of symbols. At most 31, since a `Mark` has two bits for each.
pub type Row = SmallVec<[u16; 16]>;

/// A digit, a colour or a letter.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema, Encode, Decode)]
pub struct Symbol {
    /// How guesses and hints name it.
    #[schema(examples("red"))]
    #[n(0)]
    pub id: String,
    /// The number on its peg, which a guess may use for it. Null for digits and letters.
    #[schema(examples(1))]
    #[n(1)]
    pub number: Option<u8>,
    /// Its name for people.
    #[schema(examples("Red"))]
    #[n(2)]
    pub label: String,
    /// Its colour, as `#rrggbb`.
    #[schema(examples("#d55e00"))]
    #[n(3)]
    pub color: Option<String>,
}

pub fn check_length(rules: &Rules, given: usize, noun: &str) -> Result<(), Refusal> {
    let length = rules.row_length();
    if given == length {
        return Ok(());
    }
    let detail = format!("This game needs {}, and that has {given}.", counted(length, noun));
    Err(Refusal::of(Facts::WrongLength { expected: length, given }, detail))
}

/// Whether a symbol of the secret matches only one of the guess.
pub fn copies_run_out(rules: &Rules) -> bool {
    !(rules.feedback == Feedback::Slots && rules.repeats == Some(Repeats::Guesses))
}

pub fn score(rules: &Rules, guess: &[u16], secret: &[u16]) -> Mark {
    let positions = 0..guess.len();
    let exact =
        positions.clone().fold(0u32, |set, at| set | u32::from(guess[at] == secret[at]) << at);
    let copies_run_out = copies_run_out(rules);

    let (mut present, mut used) = (0u32, if copies_run_out { exact } else { 0 });
    for at in positions.clone().filter(|at| exact >> at & 1 == 0) {
        let copy =
            positions.clone().find(|&other| used >> other & 1 == 0 && secret[other] == guess[at]);
        if let Some(other) = copy {
            present |= 1 << at;
            used |= u32::from(copies_run_out) << other;
        }
    }

    let bits = match rules.feedback {
        Feedback::Slots => positions
            .map(|at| u64::from((exact >> at & 1) << 1 | present >> at & 1) << (2 * at))
            .sum(),
        Feedback::Counts => u64::from(present.count_ones() << 5 | exact.count_ones()),
        Feedback::Exact | Feedback::Attributes => exact.count_ones().into(),
    };
    Mark::new(bits, guess == secret)
}

/// The results in a `slots` mark, from the left, and `Absent` past the end of its row.
pub fn slots(mark: Mark) -> impl Iterator<Item = Slot> {
    (0..31).map(move |at| match mark.hint_bits() >> (2 * at) & 3 {
        0 => Slot::Absent,
        1 => Slot::Present,
        _ => Slot::Correct,
    })
}

/// The count of correct symbols, then that of present ones, and then the slots from the left.
pub fn generosity(rules: &Rules, mark: Mark) -> (u32, u32, u64) {
    const EACH_SLOT: u64 = 0x5555_5555_5555_5555;
    let bits = mark.hint_bits();
    if rules.feedback != Feedback::Slots {
        return (bits as u32 & 31, bits as u32 >> 5, 0);
    }
    let (correct, present) = (bits >> 1 & EACH_SLOT, bits & EACH_SLOT);
    (
        correct.count_ones(),
        present.count_ones(),
        correct.reverse_bits() | present.reverse_bits() >> 1,
    )
}

pub fn is_mark(rules: &Rules, mark: Mark) -> bool {
    let (bits, length) = (mark.hint_bits(), rules.row_length());
    match rules.feedback {
        Feedback::Slots => bits >> (2 * length) == 0,
        _ => (bits & 31) + (bits >> 5) <= length as u64,
    }
}

pub fn hint(rules: &Rules, mark: Mark) -> Hint<'static> {
    let exact = (mark.hint_bits() & 31) as u8;
    match rules.feedback {
        Feedback::Slots => Hint::Slots { slots: slots(mark).take(rules.row_length()).collect() },
        Feedback::Counts => {
            let misplaced = (mark.hint_bits() >> 5) as u8;
            Hint::Counts { exact, misplaced, absent: rules.row_length() as u8 - exact - misplaced }
        }
        Feedback::Exact | Feedback::Attributes => Hint::Exact { exact },
    }
}
