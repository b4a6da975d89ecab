//! A whole number as a request gives it.

use std::fmt;
use std::ops::RangeInclusive;

use serde::{Deserialize, Deserializer, Serialize, de};

/// Any whole number, saturated, so that one too large is out of range and not of the wrong type.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Whole(i64);

impl Whole {
    pub fn small(self) -> Option<u8> {
        self.0.try_into().ok()
    }

    /// The error is a sentence that says what the field `name` must be.
    pub fn within<T>(self, name: &str, range: RangeInclusive<T>) -> Result<T, String>
    where
        T: TryFrom<i64> + PartialOrd + fmt::Display,
    {
        let number = self.0.try_into().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| format!("`{name}` must be from {} to {}.", range.start(), range.end()))
    }
}

impl From<u8> for Whole {
    fn from(number: u8) -> Self {
        Self(number.into())
    }
}

impl<'de> Deserialize<'de> for Whole {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor;
        impl de::Visitor<'_> for Visitor {
            type Value = Whole;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a whole number")
            }

            fn visit_i64<E>(self, value: i64) -> Result<Whole, E> {
                Ok(Whole(value))
            }

            fn visit_u64<E>(self, value: u64) -> Result<Whole, E> {
                Ok(Whole(value.try_into().unwrap_or(i64::MAX)))
            }

            fn visit_f64<E: de::Error>(self, value: f64) -> Result<Whole, E> {
                if value.fract() == 0.0 {
                    Ok(Whole(value as i64))
                } else {
                    Err(E::invalid_type(de::Unexpected::Float(value), &self))
                }
            }
        }
        deserializer.deserialize_any(Visitor)
    }
}
