//! What happens around handlers. From the outside in: `observe`, `cors`, `connections`, `limits`,
//! the router, for some routes `compression`, and `endpoint`.

pub mod address;
pub mod compression;
pub mod connections;
pub mod cors;
pub mod endpoint;
pub mod limits;
pub mod observe;
mod unread;
