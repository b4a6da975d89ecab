//! The real server on a free port, over real HTTP.
#![allow(clippy::unwrap_used)]

mod bad_input;
mod challenges;
mod command;
mod concurrency;
mod conventions;
mod games;
mod own_packs;
mod packs;
mod reference;
mod reference_tables;
mod secrecy;
mod spec;
mod support;
