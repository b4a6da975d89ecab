//! JSON as people keep it, and the arrays and objects in a JavaScript or TypeScript file.

mod document;
mod layout;
mod nested;
mod records;
mod rows;
mod source;
mod syntax;
mod tokens;

pub use layout::KEY_COLUMN;
pub use records::Wanted;
pub use rows::read;
pub use syntax::{Syntax, parse};
