//! How a preset or a request changes a game's rules.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, de};
use serde_json::{Map, Value};
use smallvec::SmallVec;
use strum::VariantArray;
use utoipa::ToSchema;

use super::entry::{Attribute, ClueRule, Filter, GivenClue, WrongRule, find_attribute};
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
    /// Catalog: the keys of the attributes to give hints on, in order. It may be empty where there
    /// are clues or `distance`.
    #[schema(max_items = 20)]
    pub attributes: Option<Vec<String>>,
    /// Catalog: only a preset sets these. A request may repeat them, and cannot change them.
    pub clues: Option<Vec<GivenClue>>,
    /// Catalog: which entries can be the secret. For each attribute's key, a list of values, of
    /// which one must match, or `{"min", "max"}`, where either may be left out. `{}` is every entry.
    #[schema(value_type = Option<BTreeMap<String, Value>>, examples(json!({"release_year": {"min": 2020}})))]
    pub pool: Option<Map<String, Value>>,
    /// Catalog: each hint says how far off the guess is. Only entries with a location are drawn.
    pub distance: Option<bool>,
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
    /// A preset's rules as a request asks for them. It may not touch the clues: the pack's maker
    /// has decided what a game tells.
    pub fn requested(&self, changes: &RuleChanges, kind: &dyn Kind) -> Result<Self, Refusal> {
        if changes.clues.as_ref().is_some_and(|clues| *clues != self.given_clues(kind)) {
            return Err(invalid("clues", "Only a preset sets `clues`. Leave it out."));
        }
        self.changed(changes, kind)
    }

    pub fn given_clues(&self, kind: &dyn Kind) -> Vec<GivenClue> {
        let given = |&ClueRule { source, after }| {
            Some(GivenClue { key: kind.describe_clue(source)?.key, after })
        };
        self.clues.iter().filter_map(given).collect()
    }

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
        let (is_catalog, known) =
            (self.attributes.is_some(), kind.attributes().unwrap_or_default());
        if let Some(keys) = &changes.attributes {
            applies("attributes", is_catalog)?;
            rules.attributes = Some(attribute_positions(keys, known).map_err(of("attributes"))?);
        }
        if let Some(given) = &changes.clues {
            applies("clues", is_catalog || given.is_empty())?;
            let clues = kind.clues().unwrap_or_default();
            rules.clues =
                ClueRule::read_all(given, clues, known, UNLIMITED).map_err(of("clues"))?;
        }
        if let Some(pool) = &changes.pool {
            applies("pool", is_catalog)?;
            rules.pool = Filter::read_all(pool, known).map_err(of("pool"))?;
        }
        if let Some(distance) = changes.distance {
            applies("distance", is_catalog || !distance)?;
            rules.distance = distance;
        }
        rules.check_conflicts(changes)?;
        rules.check_secrets_are_left(kind)?;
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
            && self.clues.iter().all(|clue| kind.describe_clue(clue.source).is_some())
            && self.pool.iter().all(|filter| usize::from(filter.attribute) < attributes)
            && (self.attributes.is_some() || !self.narrows_secrets())
            && self.check_conflicts(&RuleChanges::default()).is_ok()
            && self.check_secrets_are_left(kind).is_ok()
    }

    /// Blames the first rule that leaves none.
    fn check_secrets_are_left(&self, kind: &dyn Kind) -> Result<(), Refusal> {
        let leaves_none = |rules: &Self| rules.narrows_secrets() && kind.secret_count(rules) == 0;
        if !leaves_none(self) {
            return Ok(());
        }
        let any_pool = Self { pool: Vec::new(), ..self.clone() };
        Err(if leaves_none(&Self { distance: false, ..any_pool.clone() }) {
            invalid("clues", "No entry has all of these clues, so none can be the secret.")
        } else if leaves_none(&any_pool) {
            invalid("distance", "`distance` needs entries with a location, and this game has none.")
        } else {
            invalid("pool", "No entry that can be the secret is in this `pool`. Widen it.")
        })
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
        let hints_on_nothing = self.attributes.as_ref().is_some_and(|hinted| hinted.is_empty());
        if hints_on_nothing && self.clues.is_empty() && !self.distance {
            let detail = "With no clues and no `distance`, `attributes` needs at least 1 key.";
            let blames_distance = changes.attributes.is_none() && changes.distance.is_some();
            return Err(invalid(if blames_distance { "distance" } else { "attributes" }, detail));
        }
        Ok(())
    }
}

fn invalid(rule: &str, detail: impl Into<String>) -> Refusal {
    Refusal::new(Code::InvalidRules, detail).at(format!("/rules/{rule}"))
}

fn of(rule: &str) -> impl Fn(WrongRule) -> Refusal {
    move |wrong| invalid(rule, wrong.detail).suggesting(wrong.suggestions)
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
) -> Result<SmallVec<[u8; 16]>, WrongRule> {
    if keys.len() > MAX_HINTED_ATTRIBUTES {
        let count = keys.len();
        return Err(
            format!("`attributes` takes up to {MAX_HINTED_ATTRIBUTES} keys, not {count}.").into()
        );
    }
    let mut positions = SmallVec::new();
    for key in keys {
        let position = find_attribute(known, key)?;
        if positions.contains(&position) {
            return Err(format!("`attributes` lists {} twice.", quoted(key)).into());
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
