//! Typed records over the store, and what keeps the store ours.

mod capacity;
mod codes;
mod records;
mod tenancy;

pub use capacity::NEARLY_FULL;
pub use codes::{code_from, random_code, random_id};
pub use records::{Decision, Loaded, Records, unless_damaged};
pub use tenancy::{Tenancy, is_claimed, is_empty, replace_claim};
