//! Lets a stored type hold fields that minicbor does not know, or would write at greater length.
//! Mark such a field `#[cbor(n(..), with = "cbor")]`.

use jiff::civil::Date;
use minicbor::bytes::ByteArray;
use minicbor::data::Type;
use minicbor::decode::Error as Unreadable;
use minicbor::encode::{Error as Unwritable, Write};
use minicbor::{Decode, Decoder, Encode, Encoder};
use smallvec::SmallVec;
use uuid::Uuid;

type Written<W> = Result<(), Unwritable<<W as Write>::Error>>;

pub trait Field: Sized {
    fn write<W: Write>(&self, to: &mut Encoder<W>) -> Written<W>;
    fn read(from: &mut Decoder) -> Result<Self, Unreadable>;
}

pub fn encode<C, W: Write>(field: &impl Field, to: &mut Encoder<W>, _: &mut C) -> Written<W> {
    field.write(to)
}

pub fn decode<C, T: Field>(from: &mut Decoder, _: &mut C) -> Result<T, Unreadable> {
    T::read(from)
}

/// For `skip_if`: a field that has its default value takes no room, and may be missing.
pub fn is_default<T: Default + PartialEq>(field: &T) -> bool {
    *field == T::default()
}

impl<const N: usize> Field for [u8; N] {
    fn write<W: Write>(&self, to: &mut Encoder<W>) -> Written<W> {
        to.bytes(self)?.ok()
    }

    fn read(from: &mut Decoder) -> Result<Self, Unreadable> {
        from.decode::<ByteArray<N>>().map(Into::into)
    }
}

impl Field for Uuid {
    fn write<W: Write>(&self, to: &mut Encoder<W>) -> Written<W> {
        self.as_bytes().write(to)
    }

    fn read(from: &mut Decoder) -> Result<Self, Unreadable> {
        Field::read(from).map(Self::from_bytes)
    }
}

impl Field for Date {
    fn write<W: Write>(&self, to: &mut Encoder<W>) -> Written<W> {
        to.encode((self.year(), self.month(), self.day()))?.ok()
    }

    fn read(from: &mut Decoder) -> Result<Self, Unreadable> {
        let (year, month, day) = from.decode()?;
        Self::new(year, month, day).map_err(Unreadable::message)
    }
}

impl<T: Field> Field for Option<T> {
    fn write<W: Write>(&self, to: &mut Encoder<W>) -> Written<W> {
        match self {
            Some(field) => field.write(to),
            None => to.null()?.ok(),
        }
    }

    fn read(from: &mut Decoder) -> Result<Self, Unreadable> {
        match from.datatype()? {
            Type::Null => from.null().map(|()| None),
            _ => T::read(from).map(Some),
        }
    }
}

impl<T: Field> Field for Vec<T> {
    fn write<W: Write>(&self, to: &mut Encoder<W>) -> Written<W> {
        to.array(self.len() as u64)?;
        self.iter().try_for_each(|field| field.write(to))
    }

    fn read(from: &mut Decoder) -> Result<Self, Unreadable> {
        let length = from.array()?.ok_or_else(|| Unreadable::message("a list has no length"))?;
        (0..length).map(|_| T::read(from)).collect()
    }
}

impl<T: Encode<()> + for<'b> Decode<'b, ()>, const N: usize> Field for SmallVec<[T; N]> {
    fn write<W: Write>(&self, to: &mut Encoder<W>) -> Written<W> {
        to.encode(&self[..])?.ok()
    }

    fn read(from: &mut Decoder) -> Result<Self, Unreadable> {
        from.array_iter()?.collect()
    }
}
