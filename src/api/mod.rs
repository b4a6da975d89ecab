//! The HTTP face of `play`.

mod extract;
mod handlers;
mod middleware;
mod operation;
mod paging;
mod params;
mod problem;
mod reply;
mod routes;
mod server;
mod settings;
mod spec;
mod unmatched;
mod views;

pub use middleware::address::TrustedProxies;
pub use middleware::cors::CorsOrigins;
pub use server::{serve, serve_metrics};
pub use settings::{DEFAULT_RATE_LIMIT, DEFAULT_RECORD_LIMIT, HttpSettings};
pub use spec::openapi_json;
