//! Which clues a game gives, when each opens, and how it grows.

use minicbor::{Decode, Encode};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::attribute::Attribute;
use super::clue::{Clue, ClueSource, ClueType};
use super::wrong_rule::{repeated_key, unknown_key};
use crate::cbor;
use crate::media::{Portion, Step};
use crate::refusal::{Code, Facts, Refusal};
use crate::text::{PlainNumber, quoted};

const MAX_GAME_CLUES: usize = 10;
pub const MAX_STEPS: u8 = 20;
/// The default number of steps in a game that has over `MAX_STEPS` guesses.
const USUAL_STEPS: u8 = 6;
const SHORTEST_CLIP_MILLIS: u32 = 100;
const LONGEST_CLIP_MILLIS: u32 = 60_000;

/// How a clue grows with each turn. `zoom`: a small part of a picture widens. `blur`: it sharpens.
/// `tiles`: its tiles turn over. `silhouette`: it stays a shape until the end. `in-turn`: one more of
/// the entry's several values. Later releases may add effects.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[derive(strum::Display, strum::EnumString, Encode, Decode)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[cbor(index_only)]
pub enum Effect {
    #[n(0)]
    Zoom,
    #[n(1)]
    Blur,
    #[n(2)]
    Tiles,
    #[n(3)]
    Silhouette,
    #[n(4)]
    InTurn,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Encode, Decode)]
pub struct ClueRule {
    #[n(0)]
    pub source: ClueSource,
    /// It opens once the game has this many turns.
    #[n(1)]
    pub after: u8,
    #[n(2)]
    pub effect: Option<Effect>,
    /// As the preset gives it. `step_count` has the default.
    #[n(3)]
    pub steps: Option<u8>,
    /// For a sound that grows, the length of each step. `effect` is then `None`.
    #[cbor(n(4), skip_if = "cbor::is_default")]
    pub clip_millis: Vec<u32>,
}

/// A clue that a game gives, and when.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = ClueRule)]
pub struct GivenClue {
    /// A clue's key, or an attribute's, whose value is then the text.
    #[schema(examples("quote"))]
    pub key: String,
    /// It opens once the game has this many turns, or has ended.
    #[schema(maximum = 200, examples(2))]
    pub after: u8,
    pub effect: Option<Effect>,
    /// How many steps the effect has. Null stands for the game's limit, or for 6 where that is over 20.
    #[schema(minimum = 2, maximum = 20)]
    pub steps: Option<u8>,
    /// For a sound that grows, how long each step is.
    #[schema(value_type = Option<Vec<f64>>, examples(json!([1, 2, 4, 7, 11, 16])))]
    pub seconds: Option<Vec<PlainNumber>>,
}

impl ClueRule {
    /// A clue that opens whole.
    pub fn plain(source: ClueSource, after: u8) -> Self {
        Self { source, after, effect: None, steps: None, clip_millis: Vec::new() }
    }

    /// `None` for a clue that does not grow. A silhouette does not.
    pub fn step_count(&self, max_guesses: u8) -> Option<u8> {
        let by_limit = if max_guesses > MAX_STEPS { USUAL_STEPS } else { max_guesses.max(2) };
        match self.effect {
            None => Some(self.clip_millis.len() as u8).filter(|&count| count > 0),
            Some(Effect::Silhouette) => None,
            Some(_) => Some(self.steps.unwrap_or(by_limit)),
        }
    }

    /// What `step` shows of a file. `None` where that is all of it.
    pub fn portion(&self, step: Step, start_millis: Option<u32>, seed: u64) -> Option<Portion> {
        match self.effect {
            Some(Effect::Zoom) => Some(Portion::Zoom { step, seed }),
            Some(Effect::Blur) => Some(Portion::Blur(step)),
            Some(Effect::Tiles) => Some(Portion::Tiles { step, seed }),
            Some(Effect::Silhouette) => Some(Portion::Silhouette),
            Some(Effect::InTurn) => None,
            None => {
                let &millis = self.clip_millis.get(usize::from(step.number) - 1)?;
                Some(Portion::Clip { start_millis, millis })
            }
        }
    }

    /// As a preset would give it.
    pub fn given(&self, key: String) -> GivenClue {
        let &Self { after, effect, steps, ref clip_millis, .. } = self;
        let seconds = clip_millis.iter().map(|&millis| PlainNumber(f64::from(millis) / 1000.0));
        let seconds = (!clip_millis.is_empty()).then(|| seconds.collect());
        GivenClue { key, after, effect, steps, seconds }
    }

    /// Why `clue` cannot grow as this rule says, if it cannot.
    pub fn misfit(&self, clue: &Clue) -> Option<String> {
        let (clips, has_clips) = (&self.clip_millis, !self.clip_millis.is_empty());
        let is_in_range = |millis| (SHORTEST_CLIP_MILLIS..=LONGEST_CLIP_MILLIS).contains(millis);
        let are_clips_sound = clips.len() <= usize::from(MAX_STEPS)
            && clips.iter().all(is_in_range)
            && clips.is_sorted_by(|shorter, longer| shorter < longer);
        Some(match self.effect {
            Some(_) if has_clips => "give `effect` or `seconds`, and not both".into(),
            None if self.steps.is_some() => {
                "`steps` needs an `effect`, such as \"zoom\". A sound has `seconds` instead".into()
            }
            _ if self.steps.is_some_and(|steps| !(2..=MAX_STEPS).contains(&steps)) => {
                format!("`steps` must be from 2 to {MAX_STEPS}")
            }
            Some(Effect::InTurn) if !clue.has_several => {
                "in-turn needs a clue that has `several = true`".into()
            }
            Some(effect) if effect != Effect::InTurn && clue.clue_type != ClueType::Image => {
                format!("{effect} needs a clue of type image, and this is {}", clue.clue_type)
            }
            None if has_clips && clue.clue_type != ClueType::Audio => {
                format!("`seconds` needs a clue of type audio, and this is {}", clue.clue_type)
            }
            None if !are_clips_sound => format!(
                "`seconds` takes up to {MAX_STEPS} rising numbers from 0.1 to 60, such as [1, 2, 4, 7, 11, 16]"
            ),
            _ => return None,
        })
    }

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
        let read = |(at, GivenClue { key, after, effect, steps, seconds }): (usize, &GivenClue)| {
            let found = keys.iter().position(|known| known == key);
            let source =
                sources[found.ok_or_else(|| unknown_key("clue or attribute", key, &keys))?];
            if given[..at].iter().any(|earlier| earlier.key == *key) {
                return Err(repeated_key("clues", key));
            } else if *after > latest {
                let facts = Facts::OutOfRange { rule: "after".into(), min: 0, max: latest };
                return Err(Refusal::of(
                    facts,
                    format!("A clue's `after` must be from 0 to {latest}."),
                ));
            }
            let clip_millis = match seconds.as_deref() {
                // An empty list must be refused, and not give the whole sound.
                Some([]) => vec![0],
                seconds => {
                    seconds.into_iter().flatten().map(|it| (it.0 * 1000.0).round() as u32).collect()
                }
            };
            let rule = Self { source, after: *after, effect: *effect, steps: *steps, clip_millis };
            // Only a pack's maker meets this, since only a preset sets clues.
            match source.describe(clues, attributes).and_then(|clue| rule.misfit(&clue)) {
                Some(why) => {
                    Err(Refusal::new(Code::InvalidRules, format!("Clue {}: {why}.", quoted(key))))
                }
                None => Ok(rule),
            }
        };
        given.iter().enumerate().map(read).collect()
    }
}
