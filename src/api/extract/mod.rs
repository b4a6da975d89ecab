//! What handlers take from a request, beyond Actix's own `Path` and `Query`.

mod allowance;
mod body;
mod caller;
mod fields;

pub use allowance::Allowance;
pub use body::{Body, NoFields};

pub type App = actix_web::web::Data<crate::play::Play>;
