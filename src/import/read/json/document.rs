//! Parsed JSON in a few flat lists. A tree would take forty times the size of its file.
//!
//! Unlike `serde_json::Value`, it keeps both values of a repeated key. A whole number that is too
//! long for an `f64` keeps its digits as text, if it fits in 64 bits.

use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer};

use crate::import::read::cell::Raw;
use crate::import::read::cells::Cells;

/// The parser calls itself for each level, and has no limit of its own.
pub const MAX_DEPTH: usize = 128;

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Scalar,
    Array,
    /// It holds a key and a value by turns.
    Object,
}

/// Every value and key, in the order of the file.
#[derive(Default)]
pub struct Document {
    /// A program's root is an object that the file does not have: its literals, by their names.
    pub is_program: bool,
    cells: Cells,
    shapes: Vec<Shape>,
    /// For each value, the position after all that it holds.
    ends: Vec<u32>,
}

#[derive(Clone, Copy)]
pub struct Node<'a> {
    document: &'a Document,
    at: usize,
}

impl Document {
    pub fn len(&self) -> usize {
        self.shapes.len()
    }

    pub fn root(&self) -> Node<'_> {
        Node { document: self, at: 0 }
    }

    fn add(&mut self, shape: Shape, cell: Raw) {
        self.cells.push(cell);
        self.shapes.push(shape);
        self.ends.push(self.shapes.len() as u32);
    }

    pub fn push(&mut self, cell: Raw) {
        self.add(Shape::Scalar, cell);
    }

    /// Adds an array or an object, which holds all that `fill` adds.
    pub fn nest<T>(&mut self, shape: Shape, fill: impl FnOnce(&mut Self) -> T) -> T {
        let at = self.len();
        self.add(shape, Raw::default());
        let filled = fill(self);
        self.ends[at] = self.len() as u32;
        filled
    }

    pub fn truncate(&mut self, len: usize) {
        self.cells.truncate(len);
        self.shapes.truncate(len);
        self.ends.truncate(len);
    }

    /// Adds the parser's next value.
    pub fn read(&mut self, parser: &mut json5::Deserializer) -> Result<(), json5::Error> {
        Reader { document: self, depth: 0 }.deserialize(parser)
    }
}

impl<'a> Node<'a> {
    pub fn shape(self) -> Shape {
        self.document.shapes[self.at]
    }

    /// Empty, for an array or an object.
    pub fn cell(self) -> Raw {
        self.document.cells.get(self.at)
    }

    /// How many values and keys it is made of.
    pub fn size(self) -> usize {
        self.document.ends[self.at] as usize - self.at
    }

    fn children(self) -> impl Iterator<Item = Self> + Clone + use<'a> {
        let end = self.at + self.size();
        let within = move |at: usize| (at < end).then_some(Self { at, ..self });
        std::iter::successors(within(self.at + 1), move |child| within(child.at + child.size()))
    }

    /// An array's items, or an object's values.
    pub fn values(self) -> impl Iterator<Item = Self> + Clone + use<'a> {
        let keys = usize::from(self.shape() == Shape::Object);
        self.children().skip(keys).step_by(1 + keys)
    }

    /// An object's keys and values, or an array's items under their positions.
    pub fn members(self) -> impl Iterator<Item = (String, Self)> + Clone + use<'a> {
        self.values().enumerate().map(move |(position, value)| match self.shape() {
            Shape::Object => (self.document.cells.text(value.at - 1), value),
            _ => (position.to_string(), value),
        })
    }
}

struct Reader<'a> {
    document: &'a mut Document,
    depth: usize,
}

impl Reader<'_> {
    fn push<E>(self, cell: Raw) -> Result<(), E> {
        self.document.push(cell);
        Ok(())
    }

    fn whole<E>(self, number: i128) -> Result<(), E> {
        let is_exact = number.abs() < 1 << 53;
        self.push(if is_exact { Raw::Number(number as f64) } else { Raw::Text(number.to_string()) })
    }
}

impl<'de> DeserializeSeed<'de> for Reader<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<(), D::Error> {
        if self.depth > MAX_DEPTH {
            return Err(de::Error::custom("too deep"));
        }
        parser.deserialize_any(self)
    }
}

impl<'de> de::Visitor<'de> for Reader<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("any JSON value")
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        self.push(Raw::default())
    }

    fn visit_bool<E>(self, value: bool) -> Result<(), E> {
        self.push(Raw::Text(value.to_string()))
    }

    fn visit_i64<E>(self, value: i64) -> Result<(), E> {
        self.whole(value.into())
    }

    fn visit_u64<E>(self, value: u64) -> Result<(), E> {
        self.whole(value.into())
    }

    /// Python writes NaN where a number is missing.
    fn visit_f64<E>(self, value: f64) -> Result<(), E> {
        self.push(if value.is_finite() { Raw::Number(value) } else { Raw::default() })
    }

    fn visit_str<E>(self, text: &str) -> Result<(), E> {
        self.push(Raw::from_text(text))
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        let depth = self.depth + 1;
        self.document.nest(Shape::Array, |document| {
            while items.next_element_seed(Reader { document, depth })?.is_some() {}
            Ok(())
        })
    }

    fn visit_map<A: de::MapAccess<'de>>(self, mut members: A) -> Result<(), A::Error> {
        let depth = self.depth + 1;
        self.document.nest(Shape::Object, |document| {
            while members.next_key_seed(Reader { document, depth })?.is_some() {
                members.next_value_seed(Reader { document, depth })?;
            }
            Ok(())
        })
    }
}
