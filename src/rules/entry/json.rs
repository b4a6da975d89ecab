//! An attribute's value as the API writes it.

use serde::{Serialize, Serializer};
use utoipa::openapi::RefOr;
use utoipa::openapi::schema::{AnyOfBuilder, ArrayBuilder, Object, Schema, Type};
use utoipa::{PartialSchema, ToSchema};

use super::attribute::Cell;
use crate::text::PlainNumber;

/// A cell as JSON has it: the bare value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AttributeValue<'a>(pub &'a Cell);

impl Serialize for AttributeValue<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Cell::Empty => serializer.serialize_none(),
            Cell::Text(text) => text.serialize(serializer),
            Cell::List(items) => items.serialize(serializer),
            Cell::Number(number) => PlainNumber(*number).serialize(serializer),
            Cell::Date(date) => date.serialize(serializer),
        }
    }
}

impl ToSchema for AttributeValue<'_> {}

impl PartialSchema for AttributeValue<'_> {
    fn schema() -> RefOr<Schema> {
        // Generated clients let null match every member, and so refuse it under `oneOf`.
        AnyOfBuilder::new()
            .description(Some(
                "An entry's value for an attribute: a string for a text, a scale or a date \
                 (`YYYY-MM-DD`), strings for a list, a number, or null where the entry has none.",
            ))
            .item(Object::with_type(Type::String))
            .item(ArrayBuilder::new().items(Object::with_type(Type::String)))
            .item(Object::with_type(Type::Number))
            .item(Object::with_type(Type::Null))
            .into()
    }
}
