//! What a guess is and what hint it earns. No clock, no I/O and no randomness.

mod about;
mod changes;
mod conflicts;
mod entry;
mod hint;
mod item;
mod kind;
pub mod kinds;
mod mode;
mod pack;
mod puzzle;
mod scoring;
mod settings;
#[cfg(test)]
mod tests;
mod translation;
mod whole;

pub use about::{About, Icon, Preset, Schedule};
pub use changes::RuleChanges;
pub use entry::{
    Allowed, Attribute, AttributeType, AttributeValue, Cell, Clue, ClueRule, ClueSource, ClueType,
    ClueValue, Compass, Distance, Effect, Entry, FARTHEST_KM, FileType, Filter, GivenClue,
    Location, MAX_STEPS, MediaFile,
};
pub use hint::{Direction, Hint, Outcome, Slot};
pub use item::{Item, Mark, Turn, Typed};
pub use kind::{Kind, PackKind, ShownEntry};
pub use pack::{Content, Pack, Revision};
pub use puzzle::Puzzle;
pub use scoring::lane_guess::LaneGuess;
pub use scoring::lanes::{Copies, LANES, LaneScorer, Lanes, Tile};
pub use scoring::relabellings::Relabellings;
pub use scoring::row::{Row, Symbol};
pub use scoring::symmetry::Symmetry;
pub use settings::{Feedback, MAX_HINTED_ATTRIBUTES, Mode, Repeats, Rules, UNLIMITED};
pub use translation::{PresetTranslation, Translation, Translations, tags_for};
pub use whole::Whole;
