//! Records and leaderboards that expire. Nothing here knows of games, and no operation spans two keys.

mod contract;
mod disk;
mod error;
mod export;
mod memory;
mod metered;
mod model;
mod ranking;
mod redis;
mod value;

pub use contract::Store;
pub use disk::{DiskStore, no_access, salvage, sync_folder};
pub use error::{Damaged, StoreError, Stored, Unavailable};
pub use export::{Exported, Part, Sink};
pub use memory::MemoryStore;
pub use metered::Metered;
pub use model::{
    Cap, FORMAT_VERSION, Fullness, Id, Key, NewScore, Position, Record, Score, Space, Swap, Table,
};
pub use redis::{ClientCertificate, RedisStore, cryptography};
