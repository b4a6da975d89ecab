//! What an import does with each column, and why. It holds no cells.

use std::collections::HashSet;

use super::attribute::key_for;
use crate::import::options::Growth;
use crate::import::table::Table;
use crate::rules::AttributeType;
use crate::text::caseless;

/// Each column is in one decision at least. An artist is in two: as a title, and as an attribute.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Plan {
    pub decisions: Vec<Decision>,
    /// Rows of one name are one entry.
    pub merges_repeats: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Decision {
    /// Positions in the table. Several are joined, as a name, a location or one list.
    pub columns: Vec<usize>,
    pub role: Role,
    /// What players call an attribute or a clue. For any other role it is the heading.
    pub label: String,
    /// The key that the attribute or the clue has in an existing pack.
    pub known_key: Option<String>,
    pub reason: String,
    /// What the person may want to mend in a column that is left out.
    pub note: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Role {
    Name,
    /// Added in brackets to a name that repeats.
    Qualifier,
    Id,
    Aliases,
    Title,
    Image,
    /// The names in the language of this tag.
    Translation(String),
    /// A latitude and a longitude, or one column of pairs.
    Location,
    Attribute(AttributeType),
    /// `preset` is the name that players see. The clues of one preset open in turn.
    Clue {
        preset: String,
        growth: Option<Growth>,
    },
    /// Where the clips of a row's sound begin.
    Start,
    LeftOut,
}

impl Role {
    pub fn is_clue(&self) -> bool {
        matches!(self, Self::Clue { .. })
    }

    pub fn is_attribute(&self) -> bool {
        matches!(self, Self::Attribute(_))
    }
}

impl Decision {
    /// Labelled by the heading of its first column.
    pub fn new(table: &Table, columns: &[usize], role: Role, reason: &str) -> Self {
        let label = table.columns[columns[0]].heading.clone();
        Self {
            columns: columns.to_vec(),
            role,
            label,
            known_key: None,
            reason: reason.to_owned(),
            note: None,
        }
    }

    /// Its known key, or else one made from its label. It adds the key to `taken`.
    pub fn key(&self, taken: &mut HashSet<String>) -> String {
        let known = self.known_key.clone().filter(|key| taken.insert(caseless(key)));
        known.unwrap_or_else(|| key_for(&self.label, taken))
    }
}

impl Plan {
    pub fn add(&mut self, table: &Table, columns: &[usize], role: Role, reason: &str) {
        self.decisions.push(Decision::new(table, columns, role, reason));
    }

    pub fn having(&self, test: impl Fn(&Role) -> bool) -> impl Iterator<Item = &Decision> {
        self.decisions.iter().filter(move |decision| test(&decision.role))
    }

    pub fn is_a_game(&self) -> bool {
        self.having(|it| it.is_attribute() || it.is_clue() || *it == Role::Location).count() > 0
    }

    /// In the order of the decisions.
    pub fn columns(&self, role: &Role) -> Vec<usize> {
        self.having(|it| it == role).flat_map(|it| it.columns.iter().copied()).collect()
    }

    pub fn column(&self, role: &Role) -> Option<usize> {
        self.columns(role).first().copied()
    }

    /// The columns that have no role yet. One that only tells namesakes apart may have another.
    pub fn free_columns(&self, table: &Table) -> Vec<usize> {
        let mut is_free = vec![true; table.columns.len()];
        let taken = self.having(|role| *role != Role::Qualifier).flat_map(|it| &it.columns);
        taken.for_each(|&at| is_free[at] = false);
        (0..is_free.len()).filter(|&at| is_free[at]).collect()
    }
}
