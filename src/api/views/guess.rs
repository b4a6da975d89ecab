//! A guess as a request carries it.

use std::fmt;

use serde::{Deserialize, Deserializer, de};
use utoipa::openapi::RefOr;
use utoipa::openapi::schema::{ArrayBuilder, Object, OneOfBuilder, Schema, Type};
use utoipa::{PartialSchema, ToSchema};

use crate::api::problem::invalid;
use crate::refusal::Refusal;
use crate::rules::Typed;
use crate::secret::Chosen;

pub struct Guess(pub Typed);

/// The secrets that a request chooses, from its fields `secret` and `secrets`.
pub fn chosen(
    secret: Option<Guess>,
    secrets: Option<Vec<Guess>>,
) -> Result<Option<Chosen>, Refusal> {
    match (secret, secrets) {
        (Some(_), Some(_)) => Err(invalid("/secrets", "Give `secret` or `secrets`, and not both.")),
        (Some(Guess(typed)), None) => Ok(Some(Chosen::One(typed))),
        (None, all) => Ok(all.map(|all| Chosen::Each(all.into_iter().map(|it| it.0).collect()))),
    }
}

impl ToSchema for Guess {}

impl PartialSchema for Guess {
    fn schema() -> RefOr<Schema> {
        OneOfBuilder::new()
            .description(Some(
                "As people type it: a string, or an array with one string for each symbol. Case and \
                 outer spaces never matter. A code's symbols may be split by spaces, commas or dashes, \
                 and a peg may be given by its number. A name may be an id or an alias, and may lack \
                 its accents and punctuation. A JSON number is refused, since it loses leading zeros.",
            ))
            .item(Object::with_type(Type::String))
            .item(ArrayBuilder::new().items(Object::with_type(Type::String)))
            .examples(["01234", "red green blue yellow", "kaisa"])
            .into()
    }
}

impl<'de> Deserialize<'de> for Guess {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(GuessVisitor).map(Self)
    }
}

/// One element of an array.
struct GuessSymbol(String);

impl<'de> Deserialize<'de> for GuessSymbol {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match serde_json::Value::deserialize(deserializer)? {
            serde_json::Value::String(text) => Ok(Self(text)),
            serde_json::Value::Number(_) => not_a_number(),
            _ => Err(de::Error::custom("must be a string")),
        }
    }
}

struct GuessVisitor;

fn not_a_number<T, E: de::Error>() -> Result<T, E> {
    Err(E::custom("must be a string, in quotes: a JSON number loses its leading zeros"))
}

impl<'de> de::Visitor<'de> for GuessVisitor {
    type Value = Typed;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a string, or an array of strings")
    }

    fn visit_str<E>(self, text: &str) -> Result<Typed, E> {
        Ok(text.into())
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, symbols: A) -> Result<Typed, A::Error> {
        let symbols =
            Vec::<GuessSymbol>::deserialize(de::value::SeqAccessDeserializer::new(symbols))?;
        Ok(Typed::Symbols(symbols.into_iter().map(|GuessSymbol(text)| text).collect()))
    }

    fn visit_i64<E: de::Error>(self, _: i64) -> Result<Typed, E> {
        not_a_number()
    }

    fn visit_f64<E: de::Error>(self, _: f64) -> Result<Typed, E> {
        not_a_number()
    }
}
