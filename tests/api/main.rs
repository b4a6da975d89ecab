//! The real server on a free port, over real HTTP.
#![allow(clippy::unwrap_used)]

mod backups;
mod bad_input;
mod challenges;
mod cluster;
mod command;
mod compatibility;
mod compression;
mod concurrency;
mod connections;
mod conventions;
mod costs;
mod crashes;
mod dailies;
mod damage;
mod disk_damage;
mod formats;
mod games;
mod limits;
mod observing;
mod own_packs;
mod packs;
mod players;
mod proxy;
mod redis_setup;
mod reference;
mod reference_tables;
mod replicas;
mod secrecy;
mod simulation;
mod solver;
mod spec;
mod stored;
mod stores;
mod support;
mod web;
