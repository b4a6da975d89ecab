//! The steps of a table's import, in their order.

use std::path::Path;

use super::build::{Contents, Files};
use super::plan::{Plan, Role};
use super::{attribute, explain, names, propose};
use crate::import::calendar::{self, Lineup};
use crate::import::infer::{Inference, Typed};
use crate::import::options::Options;
use crate::import::report::Report;
use crate::import::table::Table;
use crate::pack::{Faults, Heading, NewPack};
use crate::rules::AttributeType;

/// `folder` holds the table's file.
pub fn assemble(
    mut table: Table,
    folder: &Path,
    title: &str,
    options: &Options,
    report: &mut Report,
) -> Result<NewPack, Faults> {
    let mut plan = propose::names_and_flags(&table, options)?;
    let numbers = table.rows.clone();
    let dates = propose::dates_of_dailies(&table, options, &mut plan)?;
    // The rows that are no entries go first, so that they have no say in a column's type.
    let rows = names::remove_nameless_and_copies(&mut table, &plan, report)?;
    let inference = Inference::new(&table, options)?;
    propose::the_rest(&table, &inference, options, &mut plan, report)?;

    let files = Files::new(folder, options);
    let contents = Contents::read(&table, &plan, &inference, options, files, report)?;
    explain::explain(&table, &plan, &contents, report);
    let secrets = numbers.into_iter().zip(names::of_rows(&contents.entries, &rows));
    let own_lineup = || Ok(Lineup { secrets: secrets.collect(), dates });
    let (first_daily, schedule) = calendar::choose(own_lineup, options, report)?;
    contents.into_pack(Heading { name: title, language: options.language(), first_daily, schedule })
}

/// A plan for a person to correct, even where the table makes no game as it is.
pub fn first_plan(
    table: &mut Table,
    options: &Options,
    report: &mut Report,
) -> Result<Plan, Faults> {
    let mut plan = propose::names_and_flags(table, options)?;
    names::remove_nameless_and_copies(table, &plan, report)?;
    _ = propose::the_rest(table, &Inference::new(table, options)?, options, &mut plan, report);
    propose::offer_clues(table, options, &mut plan);
    Ok(plan)
}

/// Follows a plan that a person has corrected, and notes in the plan how each attribute was read.
/// `types` has the position of each column whose type the person chose.
pub fn follow(
    table: &mut Table,
    plan: &mut Plan,
    types: &[(usize, AttributeType)],
    heading: Heading,
    options: &Options,
    report: &mut Report,
) -> Result<NewPack, Faults> {
    if plan.column(&Role::Name).is_none() {
        return Err(table.fault("no column has the names. Choose one."));
    }
    names::remove_nameless_and_copies(table, plan, report)?;
    let mut inference = Inference::new(table, options)?;
    types.iter().for_each(|&(at, wanted)| inference.require(at, wanted));
    for decision in plan.decisions.iter_mut().filter(|it| it.role.is_attribute()) {
        let Typed { value_type, notes, .. } =
            attribute::typed(&decision.columns, table, &inference);
        (decision.role, decision.note) = (Role::Attribute(value_type), Some(notes.join(" ")));
    }
    if !plan.is_a_game() {
        return Err(table.fault("no column gives a hint or a clue. Choose one, or add pictures."));
    }
    let files = Files::new(Path::new(""), options);
    Contents::read(table, plan, &inference, options, files, report)?.into_pack(heading)
}
