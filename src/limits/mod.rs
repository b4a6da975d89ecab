//! The limits for each address. A request has a `Tab`, which charges what it costs to its address's
//! ledger. Nothing here knows of HTTP or of games.

mod ledgers;
mod rate;
mod tab;

pub use ledgers::{Ledgers, LimitSettings};
pub use tab::{New, Tab};
