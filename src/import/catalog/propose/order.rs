//! The order in which roles are given out. Later steps pass over a column that has a role.

use super::{details, flags, hints, naming, schedule};
use crate::import::catalog::plan::Plan;
use crate::import::infer::Inference;
use crate::import::options::Options;
use crate::import::report::Report;
use crate::import::table::Table;
use crate::pack::Faults;

/// The first part of a plan: the decisions that need no column's type.
pub fn names_and_flags(table: &Table, options: &Options) -> Result<Plan, Faults> {
    if table.columns.is_empty() {
        return Err(
            table.fault("every column is hidden. Show them, or give --name and --attribute.")
        );
    }
    let mut plan =
        Plan { decisions: flags::roles(table, options)?, merges_repeats: options.merges_repeats };
    match &flags::columns(table, &options.names)?[..] {
        [] => naming::find(table, options, &mut plan),
        given => naming::follow_flags(table, given, options, &mut plan),
    }
    Ok(plan)
}

pub fn the_rest(
    table: &Table,
    inference: &Inference,
    options: &Options,
    plan: &mut Plan,
    report: &mut Report,
) -> Result<(), Faults> {
    plan.decisions.extend(flags::attributes(table, inference, options)?);
    details::find(table, options, plan, report);
    schedule::leave_out_orders(table, inference, options, plan);
    hints::find(table, inference, options, plan)
}
