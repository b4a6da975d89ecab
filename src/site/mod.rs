//! A maker's folder to a checked site: its name, looks, text pages and files.

mod about;
mod colours;
mod files;
mod gather;
mod links;
mod markdown;
mod messages;
mod read;
mod stylesheet;

pub use about::{About, Audience, Link, Page, Theme};
pub use colours::{Palette, page_colour};
pub use files::{File, Site};
pub use read::{Inspected, MANIFEST, inspect, inspect_zip};
