//! Puts the pack together.

use std::collections::HashSet;

use super::candidate::{Candidate, Spec, natural_specs, parse_spec};
use super::explain::{self, LeftOut};
use super::names::name_rows;
use super::pick::{Profile, pick};
use super::roles::Roles;
use super::weakness::EMPTY;
use crate::import::infer::{Inference, Typed};
use crate::import::options::Options;
use crate::import::report::{Report, list_some};
use crate::import::table::Table;
use crate::pack::{Draft, Faults};
use crate::rules::{Cell, MAX_HINTED_ATTRIBUTES};
use crate::text::quoted;

pub fn draft(
    mut table: Table,
    title: &str,
    options: &Options,
    report: &mut Report,
) -> Result<Draft, Faults> {
    let naming = name_rows(&mut table, options, report)?;
    let inference = Inference::new(&table, options)?;
    let asked = asked_specs(&table, options)?;
    let asked_columns: Vec<usize> = asked.iter().flat_map(|spec| spec.columns.clone()).collect();
    let roles = Roles::find(&table, &naming, &asked_columns, options)?;
    let is_free = |at: &usize| {
        !naming.columns.contains(at)
            && !asked_columns.contains(at)
            && roles.given().all(|(_, column)| column != *at)
    };
    let free = natural_specs(&table, &inference, (0..table.columns.len()).filter(is_free));
    let (specs, left_out) = match asked.is_empty() {
        true => choose(free, &table, &inference, &naming.names),
        false => {
            let reason = "no --attribute names it";
            let unnamed = |Spec { label, .. }| LeftOut { label, reason, near_miss: None };
            (asked, free.into_iter().map(unnamed).collect())
        }
    };
    let chosen: Vec<_> =
        specs.iter().map(|spec| Candidate::new(spec, &table, &inference)).collect();

    let mut faults = Faults::default();
    let mut raise = |column: usize, typed: &Typed| {
        if let Some(doubt) = &typed.doubt {
            faults.add(&table.file, table.place(doubt.at, column), &doubt.message);
        }
    };
    // A column that fails its `--type` has no cells. Say so, though it was left out as empty.
    let is_unread = |typed: &Typed| typed.cells.iter().all(|cell| *cell == Cell::Empty);
    for (name, _) in &options.types {
        let column = table.find(name)?;
        Some(inference.column(column)).filter(is_unread).inspect(|typed| raise(column, typed));
    }
    for candidate in chosen.iter().filter(|candidate| !is_unread(&candidate.typed)) {
        raise(candidate.columns[0], &candidate.typed);
    }
    roles.check(&table, &mut faults);
    faults.or(())?;
    if chosen.is_empty() {
        return Err(table.fault("there is no column to give hints on, besides the names. For a list of words, give --words."));
    }

    report_bare_rows(&table, &naming.names, &chosen, report);
    explain::entries(&table, &naming, &roles, report);
    explain::attributes(&table, &chosen, &left_out, options.attributes.is_empty(), report);
    let mut keys = HashSet::new();
    let attributes: Vec<_> =
        chosen.iter().map(|candidate| candidate.attribute(candidate.key(&mut keys))).collect();
    let entries = naming.names.iter().enumerate().map(|(row, name)| {
        roles.entry(
            &table,
            row,
            name,
            chosen.iter().map(|it| it.typed.cells[row].clone()).collect(),
        )
    });
    Draft::catalog(title, options.language(), &attributes, entries)
        .map_err(|error| table.fault(error.to_string()))
}

fn asked_specs(table: &Table, options: &Options) -> Result<Vec<Spec>, Faults> {
    match options.attributes.len() {
        ..=MAX_HINTED_ATTRIBUTES => {
            options.attributes.iter().map(|spec| parse_spec(table, spec)).collect()
        }
        count => Err(table.fault(format!(
            "a game gives hints on at most {MAX_HINTED_ATTRIBUTES} attributes, not {count}."
        ))),
    }
}

fn choose(
    specs: Vec<Spec>,
    table: &Table,
    inference: &Inference,
    names: &[String],
) -> (Vec<Spec>, Vec<LeftOut>) {
    let candidates = specs.iter().map(|spec| Candidate::new(spec, table, inference));
    let (profiles, near_misses): (Vec<_>, Vec<_>) = candidates
        .map(|candidate| (Profile::new(&candidate, names), candidate.typed.near_miss))
        .unzip();
    let (mut chosen, mut left_out) = (Vec::new(), Vec::new());
    for ((spec, near_miss), verdict) in specs.into_iter().zip(near_misses).zip(pick(&profiles)) {
        let reason = match verdict {
            None => {
                chosen.push(spec);
                continue;
            }
            Some(EMPTY) if table.columns[spec.columns[0]].is_uncalculated => {
                "formulas with no saved results; open the file and save it again"
            }
            Some(reason) => reason,
        };
        left_out.push(LeftOut { label: spec.label, reason, near_miss });
    }
    (chosen, left_out)
}

fn report_bare_rows(table: &Table, names: &[String], chosen: &[Candidate], report: &mut Report) {
    let is_bare =
        |&at: &usize| chosen.iter().all(|candidate| candidate.typed.cells[at] == Cell::Empty);
    let mut bare = (0..names.len()).filter(is_bare).peekable();
    if bare.peek().is_some() {
        report.say(format!(
            "  Kept as entries, though they have no values and may be headings or notes: {}.",
            list_some(bare.map(|at| format!("row {} ({})", table.rows[at], quoted(&names[at]))))
        ));
    }
}
