//! One file for each resource: its handlers, beside the types of its requests and responses.

pub mod backup;
pub mod calendar;
pub mod challenges;
pub mod dailies;
pub mod docs;
pub mod games;
pub mod health;
pub mod media;
pub mod packs;
pub mod page;
pub mod players;
pub mod solver;
pub mod uploads;
