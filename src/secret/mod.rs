//! The server key, and drawing, committing to and revealing secrets.
//!
//! Stored games depend on every derivation here. The golden tests pin them.

mod clue_draw;
mod commitment;
mod credential;
mod encrypted;
mod fixed_date;
mod key;
mod mismatch;
mod rotation;
mod schedule;
mod secrets;
mod shuffle;
mod spelling;

pub use clue_draw::{ClueDraw, ClueTurns};
pub use commitment::{Commitment, salt};
pub use credential::Credential;
pub use encrypted::Encrypted;
pub use fixed_date::FixedDate;
pub use key::{MIN_KEY_BYTES, ServerKey};
pub use mismatch::Mismatch;
pub use rotation::{Draw, Rotation};
pub use schedule::{KeptSchedule, Present, ScheduledDates};
pub use secrets::{Chosen, Sealed, Secrets};
pub use spelling::Spelling;
