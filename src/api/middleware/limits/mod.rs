//! The limits for each address. `admit` opens a `Tab` for each request, which charges what the
//! request costs to its address's `Account`.

mod accounts;
mod admit;
mod rate;
mod tab;

pub use accounts::Accounts;
pub use admit::admit;
pub use tab::Tab;
