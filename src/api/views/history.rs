//! A player's finished dailies, as JSON has them.

use jiff::civil::Date;
use serde::Serialize;
use utoipa::ToSchema;

use crate::game::Status;
use crate::play::PastDaily;

/// How one of a player's dailies ended.
#[derive(Serialize, ToSchema)]
pub struct FinishedDaily {
    /// The puzzle's date.
    #[schema(value_type = String, format = Date, examples("2026-12-25"))]
    date: Date,
    /// 1 on the pack's `first_daily`. Null if the pack is gone, or now begins after this date.
    #[schema(examples(359))]
    number: Option<u32>,
    status: Status,
    /// How many guesses were made. 0 where that is no longer known.
    #[schema(examples(4))]
    guesses: u8,
    /// False for an archive game.
    ranked: bool,
    /// Whether the solver helped.
    #[schema(examples(false))]
    assisted: bool,
}

impl From<PastDaily> for FinishedDaily {
    fn from(PastDaily { result, number }: PastDaily) -> Self {
        Self {
            date: result.date,
            number,
            status: result.status,
            guesses: result.guesses,
            ranked: result.is_ranked,
            assisted: result.is_assisted,
        }
    }
}
