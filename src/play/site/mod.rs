//! The site that is served, and the zone that its dailies follow.

mod service;
mod stored;
mod zones;

pub use service::Sites;
pub use zones::Zones;
