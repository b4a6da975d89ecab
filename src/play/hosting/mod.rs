//! What people do with a room: play in it, and watch it.

mod members;
mod watching;

pub use members::Hosting;
pub use watching::{Watch, Watching};
