//! A catalog's entries, all that they may hold, and the rules that refer to it.

mod attribute;
mod clue;
mod media;
mod place;
mod pool;
mod record;

pub use attribute::{
    Attribute, AttributeType, AttributeValue, Cell, PlainNumber, WrongRule, find_attribute,
};
pub use clue::{Clue, ClueRule, ClueSource, ClueType, ClueValue, GivenClue};
pub use media::{FileType, MediaFile};
pub use place::{Compass, Distance, FARTHEST_KM, Location, Spot};
pub use pool::{Allowed, Filter};
pub use record::Entry;
