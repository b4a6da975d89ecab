//! The rules of a game or a preset.

use serde::Deserialize;
use smallvec::SmallVec;

use crate::rules;

/// Declares a stored enum with the variants of another module's, and converts it to that.
macro_rules! stored_enum {
    ($visibility:vis $module:ident :: $name:ident { $($variant:ident),* }) => {
        #[derive(Deserialize)]
        $visibility enum $name { $($variant),* }

        impl From<$name> for $module::$name {
            fn from(value: $name) -> Self {
                match value { $($name::$variant => Self::$variant),* }
            }
        }
    };
}
pub(in crate::migrate) use stored_enum;

stored_enum!(rules::Feedback { Slots, Counts, Exact, Attributes });
stored_enum!(rules::Mode { Normal, Hard, Strict });
stored_enum!(rules::Repeats { None, Guesses, Any });

#[derive(Deserialize)]
pub struct Rules {
    max_guesses: u8,
    feedback: Feedback,
    mode: Mode,
    length: Option<u8>,
    symbol_count: Option<u8>,
    repeats: Option<Repeats>,
    attributes: Option<SmallVec<[u8; 16]>>,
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
