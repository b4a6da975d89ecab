//! What a game tells about its secret, and when.

use minicbor::{Decode, Encode};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::attribute::Attribute;
use super::media::MediaFile;
use super::wrong_rule::{repeated_key, unknown_key};
use crate::refusal::{Facts, Refusal};

const MAX_GAME_CLUES: usize = 10;

/// What a clue is made of. Later releases may add types.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, strum::Display)]
#[derive(Encode, Decode)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[cbor(index_only)]
pub enum ClueType {
    #[n(0)]
    Text,
    #[n(1)]
    Image,
    #[n(2)]
    Audio,
}

/// Something that only a game shows of an entry, such as a quote or a silhouette.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema, Encode, Decode)]
pub struct Clue {
    /// Its name in rules and URLs.
    #[schema(examples("quote"))]
    #[n(0)]
    pub key: String,
    /// Its name for people.
    #[schema(examples("Quote"))]
    #[n(1)]
    pub label: String,
    #[serde(rename = "type")]
    #[n(2)]
    pub clue_type: ClueType,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Encode, Decode)]
#[cbor(flat)]
pub enum ClueValue {
    #[n(0)]
    Text(#[n(0)] String),
    #[n(1)]
    File(#[n(0)] MediaFile),
}

/// A position in the pack's clues, or in its attributes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Encode, Decode)]
#[cbor(flat)]
pub enum ClueSource {
    #[n(0)]
    Clue(#[n(0)] u8),
    #[n(1)]
    Attribute(#[n(0)] u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Encode, Decode)]
pub struct ClueRule {
    #[n(0)]
    pub source: ClueSource,
    /// It opens once the game has this many turns.
    #[n(1)]
    pub after: u8,
}

/// A clue that a game gives, and when.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = ClueRule)]
pub struct GivenClue {
    /// A clue's key, or an attribute's, whose value is then the text.
    #[schema(examples("quote"))]
    pub key: String,
    /// It opens once the game has this many turns, or has ended.
    #[schema(maximum = 200, examples(2))]
    pub after: u8,
}

impl ClueSource {
    /// `None` where the pack has nothing at this position.
    pub fn describe(self, clues: &[Clue], attributes: &[Attribute]) -> Option<Clue> {
        match self {
            Self::Clue(at) => clues.get(usize::from(at)).cloned(),
            Self::Attribute(at) => attributes.get(usize::from(at)).map(|attribute| Clue {
                key: attribute.key.clone(),
                label: attribute.label.clone(),
                clue_type: ClueType::Text,
            }),
        }
    }
}

impl ClueRule {
    /// A key names a clue, or else an attribute. `latest` is the highest `after` that is allowed.
    pub fn read_all(
        given: &[GivenClue],
        clues: &[Clue],
        attributes: &[Attribute],
        latest: u8,
    ) -> Result<Vec<Self>, Refusal> {
        if given.len() > MAX_GAME_CLUES {
            let (max, given) = (MAX_GAME_CLUES, given.len());
            let detail = format!("`clues` takes up to {max}, not {given}.");
            return Err(Refusal::of(Facts::TooManyKeys { max, given }, detail));
        }
        let own = (0..=u8::MAX).map(ClueSource::Clue).zip(clues.iter().map(|it| &*it.key));
        let others = (0..=u8::MAX).map(ClueSource::Attribute);
        let (sources, keys): (Vec<_>, Vec<_>) =
            own.chain(others.zip(attributes.iter().map(|it| &*it.key))).unzip();
        let read = |(at, GivenClue { key, after }): (usize, &GivenClue)| match keys
            .iter()
            .position(|known| known == key)
        {
            None => Err(unknown_key("clue or attribute", key, &keys)),
            Some(_) if given[..at].iter().any(|earlier| earlier.key == *key) => {
                Err(repeated_key("clues", key))
            }
            Some(_) if *after > latest => {
                let facts = Facts::OutOfRange { rule: "after".into(), min: 0, max: latest };
                Err(Refusal::of(facts, format!("A clue's `after` must be from 0 to {latest}.")))
            }
            Some(found) => Ok(Self { source: sources[found], after: *after }),
        };
        given.iter().enumerate().map(read).collect()
    }
}
