//! What handlers take from a request, beyond Actix's own `Path` and `Query`.

mod allowance;
mod body;
mod bytes;
mod caller;
mod daily;
mod dates;
mod fields;
mod language;
mod paths;

pub use allowance::Allowance;
pub use body::{Body, NoFields};
pub use bytes::read_bytes;
pub use caller::Identifying;
pub use daily::{DailyPath, InZone, OfGroup, OfPreset, as_parameter, parse_when};
pub use dates::{DateSpan, date_in};
pub use language::InLanguage;
pub use paths::{DraftPath, GroupPath, PlayerPath, RoomPath};

pub type App = actix_web::web::Data<crate::play::Play>;
