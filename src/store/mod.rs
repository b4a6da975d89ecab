//! Records and leaderboards that expire. Nothing here knows of games, and no operation spans two keys.

mod contract;
mod disk;
mod memory;
mod metered;
mod redis;

pub use contract::{
    FORMAT_VERSION, Id, Key, NewScore, Record, Score, Store, Stored, Swap, Table, Unavailable,
};
pub use disk::DiskStore;
pub use memory::MemoryStore;
pub use metered::Metered;
pub use redis::RedisStore;
