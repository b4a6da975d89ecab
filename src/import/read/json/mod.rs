//! JSON as people keep it, and the arrays and objects in a JavaScript or TypeScript file.

mod document;
mod layout;
mod nested;
mod records;
mod rows;
mod source;
mod syntax;

pub use records::Wanted;
pub use rows::{KEY_COLUMN, read};
pub use syntax::{Syntax, parse};
