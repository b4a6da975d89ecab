//! All that knows an older format version: its frozen readers, and the steps that bring a store up to
//! date. The steps run once, before a server takes the store. Nothing else reads an old record.

mod dailies;
mod files;
mod histories;
mod lists;
mod packs;
mod read;
mod records;
mod revisions;
mod scan;
mod steps;
#[cfg(test)]
mod tests;
mod tries;
mod zone;

mod v1;
mod v2;

pub use steps::migrate;
