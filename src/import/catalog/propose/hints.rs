//! Which of the remaining columns are attributes. Where none is fit, it looks for clues.

use std::collections::HashSet;

use super::clues::make_clues;
use super::pick::{FEWEST, Profile, pick};
use super::weakness::{Weakness, weakness};
use crate::import::catalog::attribute::typed;
use crate::import::catalog::content::{Content, first_value};
use crate::import::catalog::names::names_from;
use crate::import::catalog::plan::{Decision, Plan, Role};
use crate::import::infer::Inference;
use crate::import::options::Options;
use crate::import::report::{cite_row, list_some};
use crate::import::table::Table;
use crate::import::vocabulary::MAKER;
use crate::pack::Faults;
use crate::rules::{AttributeType, Cell};

/// Decides on each column that has no role yet.
pub fn find(
    table: &Table,
    inference: &Inference,
    options: &Options,
    plan: &mut Plan,
) -> Result<(), Faults> {
    let mut columns = plan.free_columns(table);
    if !options.attributes.is_empty() {
        columns
            .iter()
            .for_each(|&at| plan.add(table, &[at], Role::LeftOut, "no --attribute names it"));
        return Ok(());
    }
    columns.extend(plan.column(&Role::Title).filter(|&at| table.columns[at].is_headed(MAKER)));
    columns.sort_unstable();

    let names = names_from(table, &plan.columns(&Role::Name));
    let mut candidates = with_neighbours_joined(table, inference, &columns);
    let (mut profiles, mut poor) = (Vec::new(), Vec::new());
    for (nth, decision) in candidates.iter_mut().enumerate() {
        let (typed, column) =
            (typed(&decision.columns, table, inference), &table.columns[decision.columns[0]]);
        let content = Content::of(column, options);
        let found = weakness(column, content, &typed, &names);
        poor.extend(matches!(found, Some(Weakness::Poor(_))).then_some((nth, typed.value_type)));
        profiles.push(Profile::new(&typed, found.map(Weakness::reason)));
        decision.role = Role::Attribute(typed.value_type);
        decision.note = odd_cells(table, decision.columns[0], content, options).or(typed.near_miss);
    }
    for (decision, verdict) in candidates.iter_mut().zip(pick(&profiles)) {
        if let Some(reason) = verdict {
            (decision.role, decision.reason) = (Role::LeftOut, reason.to_owned());
        }
    }
    let first = plan.decisions.len();
    plan.decisions.extend(candidates);

    if !plan.is_a_game() {
        make_clues(table, options, plan);
    }
    if !plan.is_a_game() {
        use_poor_attributes(&mut plan.decisions[first..], &poor);
    }
    match plan.is_a_game() {
        true => Ok(()),
        false => Err(table.fault("there is no column to give hints on, besides the names. For a list of words, give --words.")),
    }
}

/// A poor game is better than none, and the report shows what it is made of.
fn use_poor_attributes(candidates: &mut [Decision], poor: &[(usize, AttributeType)]) {
    for &(nth, value_type) in poor.iter().take(FEWEST) {
        candidates[nth].role = Role::Attribute(value_type);
        candidates[nth].reason = "the best that the table has".to_owned();
    }
}

/// For a column of files, a note on the cells that name no file.
fn odd_cells(table: &Table, at: usize, content: Content, options: &Options) -> Option<String> {
    if !matches!(content, Content::Pictures | Content::Sounds) {
        return None;
    }
    let values = table.rows.iter().zip(table.columns[at].cells.iter());
    let values = values.filter_map(|(row, cell)| Some((row, first_value(cell, options)?)));
    let odd = values.filter(|(_, text)| !Content::of_text(text).is_files_or_addresses());
    let odd = list_some(odd.map(|(&row, text)| cite_row(row, &text)));
    (!odd.is_empty()).then(|| format!("Unlike the others, these name no file: {odd}."))
}

/// A decision for each column. Numbered neighbours that share values, as `Type1` and `Type2` do, get
/// one between them.
fn with_neighbours_joined(
    table: &Table,
    inference: &Inference,
    columns: &[usize],
) -> Vec<Decision> {
    let stem = |at: usize| {
        let stem = table.columns[at].heading.strip_suffix(|c: char| c.is_ascii_digit())?;
        let stem = stem.trim_end_matches([' ', '_', '-', '#']);
        // The numbers in made-up headings mean nothing.
        Some(stem).filter(|stem| stem.ends_with(char::is_alphabetic) && *stem != "Column")
    };
    let texts = |at: usize| {
        let text = |cell: Cell| if let Cell::Text(text) = cell { Some(text) } else { None };
        inference.column(at).cells.into_iter().filter_map(text).collect::<HashSet<String>>()
    };
    let mut decisions: Vec<Decision> = Vec::new();
    for &at in columns {
        match (stem(at), decisions.last_mut()) {
            (Some(shared), Some(Decision { label, columns: group, .. }))
                if stem(group[0]) == Some(shared) && !texts(group[0]).is_disjoint(&texts(at)) =>
            {
                shared.clone_into(label);
                group.push(at);
            }
            _ => decisions.push(Decision::new(
                table,
                &[at],
                Role::LeftOut,
                "picked for splitting the entries well",
            )),
        }
    }
    decisions
}
