//! A JSON document to a request's type, or to a refusal that names the field at fault.
//!
//! Serde tells an error type exactly what was wrong, but serde_json keeps only a message. So the
//! document is parsed first, and then read with `FieldError` as the error.

use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{self, DeserializeOwned, Expected, IntoDeserializer, Unexpected, Visitor};
use serde_json_borrow::Value;

use crate::api::problem::invalid;
use crate::refusal::Refusal;
use crate::rules::RuleChanges;
use crate::text::{either, near_names, quoted};

pub fn read<T: DeserializeOwned>(document: &Value) -> Result<T, Refusal> {
    // Only a refusal needs the path, which is slow to keep track of.
    let with_path = |_| serde_path_to_error::deserialize(Json(document));
    T::deserialize(Json(document)).or_else(with_path).map_err(|error| {
        let steps = error.path().iter().map(|step| match step {
            serde_path_to_error::Segment::Seq { index } => format!("/{index}"),
            key => format!("/{}", key.to_string().replace('~', "~0").replace('/', "~1")),
        });
        let pointer = steps.collect();
        error.into_inner().at(pointer)
    })
}

#[derive(Debug, thiserror::Error)]
#[error("{self:?}")]
enum FieldError {
    Missing(&'static str),
    Repeated(&'static str),
    Unknown {
        name: String,
        known: &'static [&'static str],
    },
    /// The rest of a sentence about the value.
    Wrong(String),
}

impl FieldError {
    fn at(self, pointer: String) -> Refusal {
        let inside = |name: &str, fault: &str| {
            invalid(&format!("{pointer}/{name}"), format!("`{name}` {fault}"))
        };
        match self {
            Self::Missing(name) => inside(name, "is missing. Send it in a JSON object."),
            Self::Repeated(name) => inside(name, "is given twice. Give it once."),
            Self::Wrong(what) if pointer.is_empty() => invalid("", format!("The body {what}.")),
            Self::Wrong(what) => invalid(&pointer, format!("`{pointer}` {what}.")),
            Self::Unknown { name, known } => {
                let as_rule =
                    serde_json::from_value::<RuleChanges>(serde_json::json!({ &name: null }));
                let advice = match known {
                    [] => "This route takes none".to_owned(),
                    _ if known.contains(&"rules") && as_rule.is_ok() => {
                        "It goes inside `rules`".to_owned()
                    }
                    _ => format!("Use {}", either(known)),
                };
                invalid(&pointer, format!("There is no field {}. {advice}.", quoted(&name)))
                    .suggesting(near_names(&name, known.iter().copied()))
            }
        }
    }
}

impl de::Error for FieldError {
    fn custom<T: std::fmt::Display>(what: T) -> Self {
        Self::Wrong(what.to_string())
    }

    fn invalid_type(_: Unexpected, expected: &dyn Expected) -> Self {
        Self::Wrong(format!("must be {expected}"))
    }

    fn missing_field(name: &'static str) -> Self {
        Self::Missing(name)
    }

    fn duplicate_field(name: &'static str) -> Self {
        Self::Repeated(name)
    }

    fn unknown_variant(_: &str, known: &'static [&'static str]) -> Self {
        Self::Wrong(format!("must be {}", either(known)))
    }

    fn unknown_field(name: &str, known: &'static [&'static str]) -> Self {
        Self::Unknown { name: name.to_owned(), known }
    }
}

/// Unlike serde_json's, this `Value` keeps a key that is given twice.
struct Json<'a>(&'a Value<'a>);

impl<'de> de::Deserializer<'de> for Json<'_> {
    type Error = FieldError;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, FieldError> {
        match self.0 {
            Value::Null => visitor.visit_unit(),
            Value::Bool(value) => visitor.visit_bool(*value),
            Value::Number(number) => match number.as_i64() {
                Some(whole) => visitor.visit_i64(whole),
                None => visitor.visit_f64(number.as_f64().unwrap_or_default()),
            },
            Value::Str(text) => visitor.visit_str(text),
            Value::Array(items) => visitor.visit_seq(SeqDeserializer::new(items.iter().map(Json))),
            Value::Object(fields) => visitor
                .visit_map(MapDeserializer::new(fields.iter().map(|(key, it)| (key, Json(it))))),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, FieldError> {
        if self.0.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, FieldError> {
        self.0.as_array().ok_or_else(|| FieldError::Wrong("must be an array".into()))?;
        self.deserialize_any(visitor)
    }

    /// Serde by itself would take an array of the fields.
    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value, FieldError> {
        self.0.as_object().ok_or_else(|| FieldError::Wrong("must be a JSON object".into()))?;
        self.deserialize_any(visitor)
    }

    /// A request's enums are plain names.
    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        names: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, FieldError> {
        let name =
            self.0.as_str().ok_or_else(|| <FieldError as de::Error>::unknown_variant("", names))?;
        visitor.visit_enum(name.into_deserializer())
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct
        newtype_struct tuple tuple_struct map identifier ignored_any
    }
}

impl IntoDeserializer<'_, FieldError> for Json<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}
