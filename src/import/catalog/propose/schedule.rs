//! Leaves out the columns that would show players the schedule, since entries are public.

use crate::import::calendar::{RowDates, dates_in_column};
use crate::import::catalog::plan::{Plan, Role};
use crate::import::infer::Inference;
use crate::import::options::{Options, Order};
use crate::import::table::Table;
use crate::pack::Faults;
use crate::rules::Cell;

const REASON: &str = "it would show the order of the dailies";
/// Fewer rows may be in a column's order by chance.
const FEWEST_ROWS: usize = 8;

pub fn dates_of_dailies(
    table: &Table,
    options: &Options,
    plan: &mut Plan,
) -> Result<Option<RowDates>, Faults> {
    for at in plan.free_columns(table).into_iter().filter(|_| options.schedule.is_some()) {
        let cells = table.rows.iter().copied().zip(table.columns[at].cells.iter());
        if let Some(dates) = dates_in_column(&table.file, cells, options)? {
            plan.add(table, &[at], Role::LeftOut, REASON);
            return Ok(Some(dates));
        }
    }
    Ok(None)
}

/// If the rows are the schedule, leaves out the ids, and each column of figures that only rise or
/// only fall.
pub fn leave_out_orders(table: &Table, inference: &Inference, options: &Options, plan: &mut Plan) {
    if options.schedule != Some(Order::OfRows) {
        return;
    }
    for at in plan.free_columns(table) {
        let cells = inference.column(at).cells;
        let step = |pair: &[Cell]| match pair {
            [Cell::Number(one), Cell::Number(next)] => one.partial_cmp(next),
            [Cell::Date(one), Cell::Date(next)] => Some(one.cmp(next)),
            _ => None,
        };
        let first = cells
            .windows(2)
            .next()
            .and_then(step)
            .filter(|it| it.is_ne() && cells.len() >= FEWEST_ROWS);
        if first.is_some() && cells.windows(2).all(|pair| step(pair) == first) {
            plan.add(table, &[at], Role::LeftOut, REASON);
        }
    }
    let ids = plan.decisions.iter_mut().filter(|it| it.role == Role::Id);
    ids.for_each(|it| (it.role, it.reason) = (Role::LeftOut, REASON.to_owned()));
}
