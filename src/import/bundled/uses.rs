//! A plan as a person reads and corrects it: with headings in place of positions.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::import::catalog::{Content, Decision, Plan, Role};
use crate::import::options::Options;
use crate::import::table::Table;
use crate::pack::{Faults, language_tag};
use crate::rules::AttributeType;
use crate::text::quoted;

/// What one column is for, or several together.
#[derive(Clone, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ColumnUse {
    /// Their headings. Several make one name, one list, or a latitude and a longitude.
    pub columns: Vec<String>,
    pub role: ColumnRole,
    /// What players call an attribute or a clue, from which its key is made. By default it is the heading.
    pub label: Option<String>,
    #[serde(rename = "type")]
    pub value_type: Option<AttributeType>,
    /// The tag of a translation.
    pub language: Option<String>,
    /// How the column was read, or why it is left out. In a request it is ignored.
    pub note: Option<String>,
}

/// A `qualifier` is added to a name that repeats, a `title` shows under the name, an `image` beside
/// it, and `start` is where a sound's clips begin.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum ColumnRole {
    Name,
    Qualifier,
    Id,
    Aliases,
    Title,
    Image,
    Translation,
    Location,
    Attribute,
    Clue,
    Start,
    LeftOut,
}

impl ColumnUse {
    pub(super) fn of(decision: &Decision, table: &Table) -> Self {
        let (mut value_type, mut language) = (None, None);
        let role = match &decision.role {
            Role::Name => ColumnRole::Name,
            Role::Qualifier => ColumnRole::Qualifier,
            Role::Id => ColumnRole::Id,
            Role::Aliases => ColumnRole::Aliases,
            Role::Title => ColumnRole::Title,
            Role::Image => ColumnRole::Image,
            Role::Translation(tag) => {
                language = Some(tag.clone());
                ColumnRole::Translation
            }
            Role::Location => ColumnRole::Location,
            Role::Attribute(own) => {
                value_type = Some(*own);
                ColumnRole::Attribute
            }
            Role::Clue { .. } => ColumnRole::Clue,
            Role::Start => ColumnRole::Start,
            Role::LeftOut => ColumnRole::LeftOut,
        };
        let note = if role == ColumnRole::LeftOut {
            Some(&decision.reason)
        } else {
            decision.note.as_ref()
        };
        Self {
            columns: table.headings(&decision.columns).map(str::to_owned).collect(),
            role,
            label: Some(decision.label.clone()),
            value_type,
            language,
            note: note.filter(|note| !note.is_empty()).cloned(),
        }
    }

    fn decision(&self, table: &Table, options: &Options) -> Result<Decision, Faults> {
        let columns: Vec<usize> =
            self.columns.iter().map(|it| table.find(it)).collect::<Result<_, _>>()?;
        let most = match self.role {
            ColumnRole::Name
            | ColumnRole::Qualifier
            | ColumnRole::Attribute
            | ColumnRole::LeftOut => usize::MAX,
            ColumnRole::Location => 2,
            _ => 1,
        };
        let Some(first) =
            columns.first().filter(|_| columns.len() <= most).map(|&at| &table.columns[at])
        else {
            return Err(table.fault("a use names no column, or more than it can join."));
        };
        let label = self.label.as_deref().map(str::trim).filter(|label| !label.is_empty());
        let label = label.unwrap_or(&first.heading).to_owned();
        let role = match self.role {
            ColumnRole::Name => Role::Name,
            ColumnRole::Qualifier => Role::Qualifier,
            ColumnRole::Id => Role::Id,
            ColumnRole::Aliases => Role::Aliases,
            ColumnRole::Title => Role::Title,
            ColumnRole::Image => Role::Image,
            ColumnRole::Translation => {
                let tag = language_tag(self.language.as_deref().unwrap_or_default());
                let fault = |advice| {
                    table.fault(format!("for the language of {}, {advice}", quoted(&label)))
                };
                Role::Translation(tag.map_err(fault)?)
            }
            ColumnRole::Location => Role::Location,
            ColumnRole::Attribute => {
                Role::Attribute(self.value_type.unwrap_or(AttributeType::Text))
            }
            ColumnRole::Clue => Role::Clue {
                preset: label.clone(),
                growth: Content::of(first, options).usual_growth(),
            },
            ColumnRole::Start => Role::Start,
            ColumnRole::LeftOut => Role::LeftOut,
        };
        Ok(Decision {
            columns,
            role,
            label,
            known_key: None,
            reason: self.note.clone().unwrap_or_default(),
            note: None,
        })
    }
}

/// The plan that `uses` describe, and the position of each column for which they ask a type.
pub fn plan_of(
    uses: &[ColumnUse],
    table: &Table,
    options: &Options,
) -> Result<(Plan, Vec<(usize, AttributeType)>), Faults> {
    let decisions: Vec<Decision> =
        uses.iter().map(|it| it.decision(table, options)).collect::<Result<_, _>>()?;
    let type_of = |(given, decision): (&ColumnUse, &Decision)| match decision.columns[..] {
        [only] if decision.role.is_attribute() => Some((only, given.value_type?)),
        _ => None,
    };
    let types = uses.iter().zip(&decisions).filter_map(type_of).collect();
    let plan = Plan { decisions, merges_repeats: options.merges_repeats };
    match plan.columns(&Role::Location).len() {
        ..=2 => Ok((plan, types)),
        _ => Err(table.fault("a location is two columns, or one of pairs.")),
    }
}
