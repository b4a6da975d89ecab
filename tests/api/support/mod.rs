mod client;
mod process;
mod server;

use serde_json::Value;
use sha2::{Digest, Sha256};

pub use client::{Answer, Client};
pub use process::{Process, guessd, import};
pub use server::{Server, Setup};

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("not a string: {value}"))
}

pub fn items(value: &Value) -> &[Value] {
    value.as_array().unwrap_or_else(|| panic!("not an array: {value}"))
}

/// Checks a finished game's commitment as a player would, and gives its secret.
pub fn checked_secret(game: &Value) -> &str {
    let (secret, salt) = (text(&game["reveal"]["secret"]["text"]), text(&game["reveal"]["salt"]));
    assert_eq!(game["commitment"], hex::encode(Sha256::digest(format!("{salt}:{secret}"))));
    secret
}
