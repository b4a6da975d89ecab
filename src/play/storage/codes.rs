//! Random ids for new records, and the short codes that people type.

use uuid::Uuid;

pub fn random_id() -> Uuid {
    uuid::Builder::from_random_bytes(rand::random()).into_uuid()
}

pub fn random_code(length: usize) -> String {
    code_from(random_id(), length)
}

/// A code that is as hard to guess as its `length` allows, if that is 20 or less and `id` is random.
pub fn code_from(id: Uuid, length: usize) -> String {
    /// No vowels, so that a code spells nothing, and nothing that looks like another character.
    const ALPHABET: &[u8] = b"23456789bcdfghjkmnpqrstvwxyz";
    let base = ALPHABET.len() as u128;
    let quotients = std::iter::successors(Some(id.as_u128()), |rest| Some(rest / base));
    quotients.take(length).map(|rest| char::from(ALPHABET[(rest % base) as usize])).collect()
}
