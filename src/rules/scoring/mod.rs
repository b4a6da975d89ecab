//! Scoring rows of symbols, which codes and words share.

pub mod lanes;
pub mod row;
pub mod symmetry;
