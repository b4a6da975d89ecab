//! The rules of a game or a preset.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::rules;

/// Declares a stored enum with the variants of another module's, and converts both ways. A variant
/// that is added there does not compile until it has a place in some version.
macro_rules! stored_enum {
    ($visibility:vis $module:ident :: $name:ident { $($variant:ident),* }) => {
        #[derive(Serialize, Deserialize)]
        $visibility enum $name { $($variant),* }

        impl From<$module::$name> for $name {
            fn from(value: $module::$name) -> Self {
                match value { $($module::$name::$variant => Self::$variant),* }
            }
        }

        impl From<$name> for $module::$name {
            fn from(value: $name) -> Self {
                match value { $($name::$variant => Self::$variant),* }
            }
        }
    };
}
pub(in crate::format) use stored_enum;

stored_enum!(rules::Feedback { Slots, Counts, Exact, Attributes });
stored_enum!(rules::Mode { Normal, Hard, Strict });
stored_enum!(rules::Repeats { None, Guesses, Any });

#[derive(Serialize, Deserialize)]
pub struct Rules {
    max_guesses: u8,
    feedback: Feedback,
    mode: Mode,
    length: Option<u8>,
    symbol_count: Option<u8>,
    repeats: Option<Repeats>,
    attributes: Option<SmallVec<[u8; 16]>>,
}

impl From<&rules::Rules> for Rules {
    fn from(rules: &rules::Rules) -> Self {
        // Every field is named, so that a new rule cannot be dropped here unnoticed. Those that are
        // passed over are in `v2::Rule`.
        let rules::Rules {
            max_guesses,
            feedback,
            mode,
            length,
            symbol_count,
            repeats,
            ref attributes,
            clues: _,
            pool: _,
            distance: _,
            boards: _,
            adversary: _,
        } = *rules;
        let attributes = attributes.clone();
        let (feedback, mode, repeats) = (feedback.into(), mode.into(), repeats.map(Into::into));
        Self { max_guesses, feedback, mode, length, symbol_count, repeats, attributes }
    }
}

impl From<Rules> for rules::Rules {
    fn from(rules: Rules) -> Self {
        let Rules { max_guesses, feedback, mode, length, symbol_count, repeats, attributes } =
            rules;
        let (mode, repeats) = (mode.into(), repeats.map(Into::into));
        let plain = Self::plain(max_guesses, feedback.into());
        Self { mode, length, symbol_count, repeats, attributes, ..plain }
    }
}
