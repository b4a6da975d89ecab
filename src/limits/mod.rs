//! The limits for each address. A request has a `Tab`, which charges what it costs to its address's
//! account. Nothing here knows of HTTP or of games.

mod accounts;
mod rate;
mod tab;

pub use accounts::{Accounts, Allowances};
pub use tab::{New, Tab};
