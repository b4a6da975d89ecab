//! The HTTP face: handlers beside their wire types, the error table, and middleware.

mod address;
mod body;
mod caller;
mod challenges;
mod cors;
mod dailies;
mod docs;
mod endpoint;
mod games;
mod health;
mod limits;
mod observe;
mod packs;
mod players;
mod problem;
mod query;
mod reply;
mod router;
mod routes;
mod server;
mod solver;
mod spec;
mod unread;
mod views;
mod web;

pub use address::TrustedProxies;
pub use cors::CorsOrigins;
pub use server::{HttpSettings, serve};
pub use spec::openapi_json;

type Reply = Result<actix_web::HttpResponse, crate::refusal::Refusal>;
type App = actix_web::web::Data<crate::play::Play>;
