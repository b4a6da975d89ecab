//! How a preset or a request changes a game's rules.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use smallvec::SmallVec;
use strum::VariantArray;
use utoipa::ToSchema;

use super::entry::{Attribute, ClueRule, Filter, GivenClue, find_attribute, repeated_key};
use super::kind::Kind;
use super::settings::{
    Feedback, MAX_BOARDS, MAX_HINTED_ATTRIBUTES, Mode, Repeats, Rules, UNLIMITED,
};
use super::whole::Whole;
use crate::refusal::{Facts, Refusal};
use crate::text::{either, excerpt, near_names, quoted};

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
    /// Code and words: play each guess against this many different secrets. Each further board adds
    /// a guess, unless `max_guesses` is given too. Above 1, `mode` must be `normal`.
    #[schema(value_type = Option<u8>, minimum = 1, maximum = 32)]
    pub boards: Option<Whole>,
    /// Code and words: there is no secret until only one fits. It takes one board, and rules with up
    /// to 100,000 secrets.
    pub adversary: Option<bool>,
}

impl RuleChanges {
    /// The name of every rule.
    pub fn names() -> Vec<String> {
        Self::default().by_name().map(|(rule, _)| rule).collect()
    }

    /// The name of a rule that is given, other than `mode`.
    pub fn first_besides_mode(&self) -> Option<String> {
        self.by_name()
            .find(|(rule, value)| rule != "mode" && !value.is_null())
            .map(|(rule, _)| rule)
    }

    /// Every rule, with null for one that is not given.
    fn by_name(&self) -> serde_json::map::IntoIter {
        match serde_json::to_value(self) {
            Ok(Value::Object(all)) => all.into_iter(),
            _ => Map::new().into_iter(),
        }
    }
}

impl Rules {
    /// A preset's rules with a request's `changes`. A request may not change the clues: the pack's
    /// maker has decided what a game tells.
    pub fn requested(&self, changes: &RuleChanges, kind: &dyn Kind) -> Result<Self, Refusal> {
        if changes.clues.as_ref().is_some_and(|clues| *clues != self.given_clues(kind)) {
            let facts = Facts::PresetOnly { rule: "clues".into() };
            return Err(invalid("clues", facts, "Only a preset sets `clues`. Leave it out."));
        }
        self.changed(changes, kind)
    }

    pub fn given_clues(&self, kind: &dyn Kind) -> Vec<GivenClue> {
        let given = |rule: &ClueRule| Some(rule.given(kind.describe_clue(rule.source)?.key));
        self.clues.iter().filter_map(given).collect()
    }

    /// What a preset must say to have these rules.
    pub fn as_changes(&self, kind: &dyn Kind) -> RuleChanges {
        let (usual, known) = (kind.default_rules(), kind.attributes().unwrap_or_default());
        let key = |&at: &u8| known[usize::from(at)].key.clone();
        let filter = |it: &Filter| (key(&it.attribute), it.allowed.as_json());
        let is_unlimited = self.max_guesses == UNLIMITED;
        RuleChanges {
            max_guesses: (!is_unlimited).then(|| self.max_guesses.into()),
            unlimited: is_unlimited.then_some(true),
            feedback: (self.feedback != usual.feedback).then(|| self.feedback.to_string()),
            mode: (self.mode != usual.mode).then(|| self.mode.to_string()),
            length: self.length.map(Whole::from),
            symbol_count: self.symbol_count.map(Whole::from),
            repeats: self.repeats.map(|repeats| repeats.to_string()),
            attributes: self.attributes.as_ref().map(|hinted| hinted.iter().map(key).collect()),
            clues: (!self.clues.is_empty()).then(|| self.given_clues(kind)),
            pool: (!self.pool.is_empty()).then(|| self.pool.iter().map(filter).collect()),
            distance: self.distance.then_some(true),
            boards: (self.boards != 1).then(|| self.boards.into()),
            adversary: self.adversary.then_some(true),
        }
    }

    /// These rules with `changes` applied, if the result can be played on `kind`.
    pub fn changed(&self, changes: &RuleChanges, kind: &dyn Kind) -> Result<Self, Refusal> {
        let mut rules = self.clone();
        if let Some(name) = &changes.feedback {
            rules.feedback = choose("feedback", name, kind.feedbacks())?;
        }
        if let Some(name) = &changes.mode {
            rules.mode = choose("mode", name, Mode::VARIANTS)?;
        }

        let applies = |rule: &str, applies: bool| {
            if applies { Ok(()) } else { Err(not_applicable(rule, kind)) }
        };
        if let Some(length) = changes.length {
            applies("length", self.length.is_some())?;
            let lengths = kind.lengths().unwrap_or_default();
            let known = length.small().filter(|length| lengths.contains(length));
            rules.length = Some(known.ok_or_else(|| unknown_length(lengths))?);
        }
        if let Some(count) = changes.symbol_count {
            applies("symbol_count", self.symbol_count.is_some())?;
            let most = kind.symbols().unwrap_or_default().len().try_into().unwrap_or(u8::MAX);
            rules.symbol_count = Some(within("symbol_count", count, 2..=most)?);
        }
        if let Some(name) = &changes.repeats {
            applies("repeats", self.repeats.is_some())?;
            rules.repeats = Some(choose("repeats", name, Repeats::VARIANTS)?);
        }
        let (is_catalog, known) =
            (self.attributes.is_some(), kind.attributes().unwrap_or_default());
        if let Some(keys) = &changes.attributes {
            applies("attributes", is_catalog)?;
            rules.attributes = Some(attribute_positions(keys, known).map_err(blame("attributes"))?);
        }
        if let Some(given) = &changes.clues {
            applies("clues", is_catalog || given.is_empty())?;
            let clues = kind.clues().unwrap_or_default();
            rules.clues =
                ClueRule::read_all(given, clues, known, UNLIMITED).map_err(blame("clues"))?;
        }
        if let Some(pool) = &changes.pool {
            applies("pool", is_catalog)?;
            rules.pool = Filter::read_all(pool, known).map_err(blame("pool"))?;
        }
        if let Some(distance) = changes.distance {
            applies("distance", is_catalog || !distance)?;
            rules.distance = distance;
        }
        if let Some(boards) = changes.boards {
            applies("boards", !is_catalog || boards.small() == Some(1))?;
            rules.boards = within("boards", boards, 1..=MAX_BOARDS)?;
        }
        if let Some(adversary) = changes.adversary {
            applies("adversary", !is_catalog || !adversary)?;
            rules.adversary = adversary;
        }
        rules.max_guesses = guess_limit(self.limit_with(rules.boards), changes)?;
        rules.check(changes, kind)?;
        Ok(rules)
    }

    /// The limit on guesses for a game of `boards`. Each added board adds a guess, and each removed
    /// board removes one.
    fn limit_with(&self, boards: u8) -> u8 {
        match self.max_guesses {
            UNLIMITED => UNLIMITED,
            limit => (limit + boards).saturating_sub(self.boards).clamp(1, UNLIMITED),
        }
    }
}

pub(super) fn invalid(rule: &str, facts: Facts, detail: impl Into<String>) -> Refusal {
    blame(rule)(Refusal::of(facts, detail))
}

/// Blames `rule` for a refusal.
fn blame(rule: &str) -> impl Fn(Refusal) -> Refusal {
    move |refusal| refusal.at(format!("/rules/{rule}"))
}

fn not_applicable(rule: &str, kind: &dyn Kind) -> Refusal {
    let kind = kind.name().to_string();
    let detail = format!("`{rule}` does not apply to a {kind} pack. Leave it out.");
    invalid(rule, Facts::NotApplicable { rule: rule.into(), kind }, detail)
}

fn unknown_length(lengths: &[u8]) -> Refusal {
    let detail = format!("`length` must be {} in this pack.", either(lengths));
    invalid("length", Facts::UnknownLength { allowed: lengths.into() }, detail)
}

fn within(rule: &str, given: Whole, range: RangeInclusive<u8>) -> Result<u8, Refusal> {
    let (min, max) = (*range.start(), *range.end());
    let refuse = |detail| invalid(rule, Facts::OutOfRange { rule: rule.into(), min, max }, detail);
    given.within(rule, range).map_err(refuse)
}

fn guess_limit(current: u8, changes: &RuleChanges) -> Result<u8, Refusal> {
    let limit = match (changes.max_guesses, changes.unlimited) {
        (Some(limit), _) => within("max_guesses", limit, 1..=UNLIMITED)?,
        (None, Some(true)) => UNLIMITED,
        (None, _) => current,
    };
    match changes.unlimited {
        Some(true) if limit != UNLIMITED => Err(invalid(
            "unlimited",
            Facts::LimitWithUnlimited { max_guesses: limit },
            format!("`unlimited` is true, but `max_guesses` is {limit}. Give only one of them."),
        )),
        Some(false) if limit == UNLIMITED => Err(invalid(
            "unlimited",
            Facts::LimitNeeded { max: UNLIMITED - 1 },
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
        let detail = format!("`{rule}` must be {} here, not {}.", either(&names), quoted(name));
        let near = near_names(name, names.iter().map(String::as_str));
        let facts =
            Facts::UnknownChoice { rule: rule.into(), given: excerpt(name), allowed: names };
        invalid(rule, facts, detail).suggesting(near)
    })
}

fn attribute_positions(
    keys: &[String],
    known: &[Attribute],
) -> Result<SmallVec<[u8; 16]>, Refusal> {
    if keys.len() > MAX_HINTED_ATTRIBUTES {
        let (max, given) = (MAX_HINTED_ATTRIBUTES, keys.len());
        let detail = format!("`attributes` takes up to {max} keys, not {given}.");
        return Err(Refusal::of(Facts::TooManyKeys { max, given }, detail));
    }
    let mut positions = SmallVec::new();
    for key in keys {
        let position = find_attribute(known, key)?;
        if positions.contains(&position) {
            return Err(repeated_key("attributes", key));
        }
        positions.push(position);
    }
    Ok(positions)
}
