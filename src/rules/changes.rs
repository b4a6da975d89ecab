//! How a preset or a request changes a game's rules.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, de};
use serde_json::Value;
use smallvec::SmallVec;
use strum::VariantArray;
use utoipa::ToSchema;

use super::entry::Attribute;
use super::kind::Kind;
use super::settings::{Feedback, MAX_HINTED_ATTRIBUTES, Mode, Repeats, Rules, UNLIMITED};
use crate::refusal::{Code, Refusal};
use crate::text::{either, near_names, quoted};

/// Rules to use in place of the preset's. Give only those that apply to the pack's kind.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"length": 5, "symbol_count": 8, "max_guesses": 12})))]
pub struct RuleChanges {
    /// How many guesses the player has. 200 is the same as `unlimited`.
    #[schema(value_type = Option<u8>, minimum = 1, maximum = 200)]
    pub max_guesses: Option<Whole>,
    /// True is the same as a `max_guesses` of 200.
    pub unlimited: Option<bool>,
    #[schema(value_type = Option<Feedback>)]
    pub feedback: Option<String>,
    #[schema(value_type = Option<Mode>)]
    pub mode: Option<String>,
    /// Code and words: one of the pack's `lengths`.
    #[schema(value_type = Option<u8>, minimum = 2)]
    pub length: Option<Whole>,
    /// Code: play with this many of the pack's symbols, from the first.
    #[schema(value_type = Option<u8>, minimum = 2)]
    pub symbol_count: Option<Whole>,
    #[schema(value_type = Option<Repeats>)]
    pub repeats: Option<String>,
    /// Catalog: the keys of the attributes to give hints on, in order.
    #[schema(min_items = 1, max_items = 20)]
    pub attributes: Option<Vec<String>>,
}

impl RuleChanges {
    /// The name of a rule that is given, other than `mode`.
    pub fn first_besides_mode(&self) -> Option<String> {
        let Ok(Value::Object(all)) = serde_json::to_value(self) else { return None };
        all.into_iter()
            .find(|(rule, value)| rule != "mode" && !value.is_null())
            .map(|(rule, _)| rule)
    }
}

impl Rules {
    /// These rules with `changes` applied, if the result can be played on `kind`.
    pub fn changed(&self, changes: &RuleChanges, kind: &dyn Kind) -> Result<Self, Refusal> {
        let mut rules = self.clone();
        rules.max_guesses = guess_limit(self.max_guesses, changes)?;
        if let Some(name) = &changes.feedback {
            rules.feedback = choose("feedback", name, kind.feedbacks())?;
        }
        if let Some(name) = &changes.mode {
            rules.mode = choose("mode", name, Mode::VARIANTS)?;
        }

        let applies = |rule: &str, applies: bool| {
            let detail =
                || format!("`{rule}` does not apply to a {} pack. Leave it out.", kind.name());
            if applies { Ok(()) } else { Err(invalid(rule, detail())) }
        };
        if let Some(length) = changes.length {
            applies("length", self.length.is_some())?;
            let lengths = kind.lengths().unwrap_or_default();
            let known = length.small().filter(|length| lengths.contains(length));
            let detail = || format!("`length` must be {} in this pack.", either(lengths));
            rules.length = Some(known.ok_or_else(|| invalid("length", detail()))?);
        }
        if let Some(count) = changes.symbol_count {
            applies("symbol_count", self.symbol_count.is_some())?;
            let most = kind.symbols().unwrap_or_default().len();
            rules.symbol_count = Some(count.within("symbol_count", 2, most)?);
        }
        if let Some(name) = &changes.repeats {
            applies("repeats", self.repeats.is_some())?;
            rules.repeats = Some(choose("repeats", name, Repeats::VARIANTS)?);
        }
        if let Some(keys) = &changes.attributes {
            applies("attributes", self.attributes.is_some())?;
            let known = kind.attributes().unwrap_or_default();
            rules.attributes = Some(attribute_positions(keys, known)?);
        }
        rules.check_conflicts(changes)?;
        Ok(rules)
    }

    /// Whether `changed` could have made these rules, which a store has kept, for `kind`.
    pub fn fit(&self, kind: &dyn Kind) -> bool {
        let applying = |rules: &Self| {
            let Self { length, symbol_count, repeats, attributes, .. } = rules;
            [length.is_some(), symbol_count.is_some(), repeats.is_some(), attributes.is_some()]
        };
        let (symbols, lengths) =
            (kind.symbols().unwrap_or_default(), kind.lengths().unwrap_or_default());
        let attributes = kind.attributes().unwrap_or_default().len();
        let hinted = self.attributes.as_deref().unwrap_or_default();
        applying(self) == applying(&kind.default_rules())
            && (1..=UNLIMITED).contains(&self.max_guesses)
            && kind.feedbacks().contains(&self.feedback)
            && self.length.is_none_or(|length| lengths.contains(&length))
            && self
                .symbol_count
                .is_none_or(|count| (2..=symbols.len()).contains(&usize::from(count)))
            && hinted.len() <= MAX_HINTED_ATTRIBUTES
            && hinted.iter().all(|&at| usize::from(at) < attributes)
            && self.check_conflicts(&RuleChanges::default()).is_ok()
    }

    /// Blames a rule that `changes` gave, since the rules held together before.
    fn check_conflicts(&self, changes: &RuleChanges) -> Result<(), Refusal> {
        if self.mode == Mode::Hard && self.feedback != Feedback::Slots {
            let detail = format!(
                "Hard mode needs `slots` feedback, and this game gives `{}`. Mode `strict` works with any.",
                self.feedback
            );
            return Err(invalid(if changes.mode.is_some() { "mode" } else { "feedback" }, detail));
        }
        if let (Some(length), Some(count)) = (self.length, self.symbol_count)
            && length > count
            && self.repeats != Some(Repeats::Any)
        {
            let blamed = match (changes.length, changes.symbol_count) {
                (Some(_), _) => "length",
                (_, Some(_)) => "symbol_count",
                _ => "repeats",
            };
            let detail = format!(
                "{length} different symbols cannot be drawn from {count}. Keep `length` within `symbol_count`, or set `repeats` to `any`."
            );
            return Err(invalid(blamed, detail));
        }
        Ok(())
    }
}

fn invalid(rule: &str, detail: impl Into<String>) -> Refusal {
    Refusal::new(Code::InvalidRules, detail).at(format!("/rules/{rule}"))
}

fn guess_limit(current: u8, changes: &RuleChanges) -> Result<u8, Refusal> {
    let limit = match (changes.max_guesses, changes.unlimited) {
        (Some(limit), _) => limit.within("max_guesses", 1, UNLIMITED.into())?,
        (None, Some(true)) => UNLIMITED,
        (None, _) => current,
    };
    match changes.unlimited {
        Some(true) if limit != UNLIMITED => Err(invalid(
            "unlimited",
            format!("`unlimited` is true, but `max_guesses` is {limit}. Give only one of them."),
        )),
        Some(false) if limit == UNLIMITED => Err(invalid(
            "unlimited",
            format!("`unlimited` is false, so give a `max_guesses` under {UNLIMITED}."),
        )),
        _ => Ok(limit),
    }
}

fn choose<T>(rule: &str, name: &str, choices: &[T]) -> Result<T, Refusal>
where
    T: FromStr + PartialEq + fmt::Display,
{
    name.parse().ok().filter(|choice| choices.contains(choice)).ok_or_else(|| {
        let names: Vec<String> = choices.iter().map(T::to_string).collect();
        invalid(rule, format!("`{rule}` must be {} here, not {}.", either(&names), quoted(name)))
            .suggesting(near_names(name, names.iter().map(String::as_str)))
    })
}

fn attribute_positions(
    keys: &[String],
    known: &[Attribute],
) -> Result<SmallVec<[u8; 16]>, Refusal> {
    if !(1..=MAX_HINTED_ATTRIBUTES).contains(&keys.len()) {
        let detail =
            format!("`attributes` takes 1 to {MAX_HINTED_ATTRIBUTES} keys, not {}.", keys.len());
        return Err(invalid("attributes", detail));
    }
    let known_keys = || known.iter().map(|attribute| attribute.key.as_str());
    let mut positions = SmallVec::new();
    for key in keys {
        let Some((position, _)) = (0..=u8::MAX).zip(known_keys()).find(|(_, known)| known == key)
        else {
            let detail = format!(
                "This pack has no attribute {}. Use {}.",
                quoted(key),
                either(known_keys())
            );
            return Err(invalid("attributes", detail).suggesting(near_names(key, known_keys())));
        };
        if positions.contains(&position) {
            return Err(invalid(
                "attributes",
                format!("`attributes` lists {} twice.", quoted(key)),
            ));
        }
        positions.push(position);
    }
    Ok(positions)
}

/// Any whole number, saturated, so that one too large is out of range and not of the wrong type.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Whole(i64);

impl Whole {
    pub fn small(self) -> Option<u8> {
        self.0.try_into().ok()
    }

    fn within(self, rule: &str, least: usize, most: usize) -> Result<u8, Refusal> {
        self.small()
            .filter(|&value| (least..=most).contains(&usize::from(value)))
            .ok_or_else(|| invalid(rule, format!("`{rule}` must be from {least} to {most}.")))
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
