//! What happens around handlers. From the outside in: `observe`, `cors`, `admit`,
//! the router, for some routes `compression`, and `endpoint`.

pub mod address;
pub mod admit;
pub mod bearer;
pub mod compression;
pub mod connections;
pub mod cors;
pub mod endpoint;
pub mod observe;
pub mod preview;
mod unread;
