//! A date whose secret is no longer up to the draw.

use jiff::civil::Date;

use super::spelling::Spelling;

/// A date whose daily someone has begun, or whose secret has been chosen.
#[derive(Clone)]
pub struct FixedDate {
    pub date: Date,
    pub spellings: Vec<Spelling>,
    pub is_chosen: bool,
    pub has_begun: bool,
}
