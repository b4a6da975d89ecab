//! Scoring rows of symbols, which codes and words share.

pub mod lane_guess;
pub mod lanes;
pub mod relabellings;
pub mod row;
pub mod symmetry;
