//! What happens around handlers. From the outside in: `observe`, `cors`, `limits`,
//! the router, for some routes `compression`, and `endpoint`.

pub mod address;
mod bearer;
pub mod compression;
pub mod connections;
pub mod cors;
pub mod endpoint;
pub mod limits;
pub mod observe;
mod unread;
