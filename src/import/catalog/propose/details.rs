//! The columns that describe an entry and give no hint: its id, other names, title, image and place.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::translations::split_language;
use crate::import::catalog::content::Content;
use crate::import::catalog::places;
use crate::import::catalog::plan::{Plan, Role};
use crate::import::options::{Growth, Options};
use crate::import::report::Report;
use crate::import::table::{Column, Table};
use crate::import::vocabulary::{ALIASES, MAKER, NAME, has_word, is_one_of};
use crate::pack::MAX_NAME_CHARS;
use crate::text::{caseless, loose};

const BY_HEADING: &str = "by its heading";

pub fn find(table: &Table, options: &Options, plan: &mut Plan, report: &mut Report) {
    if plan.column(&Role::Location).is_none() {
        find_location(table, options, plan, report);
    }
    if let Some(at) = table.columns.iter().position(is_id) {
        plan.add(table, &[at], Role::Id, BY_HEADING);
    }
    let has_clips =
        plan.having(|it| matches!(it, Role::Clue { growth: Some(Growth::Clip), .. })).count() > 0;
    for at in plan.free_columns(table) {
        let column = &table.columns[at];
        let role = match translation(table, plan, column) {
            _ if column.is_headed(ALIASES) => Role::Aliases,
            _ if has_clips && has_word(&column.heading, "start starts starttime offset") => {
                Role::Start
            }
            Some(role) => role,
            None => continue,
        };
        if role == Role::Aliases || plan.column(&role).is_none() {
            plan.add(table, &[at], role, BY_HEADING);
        }
    }

    let free = plan.free_columns(table);
    // An artist is worth showing even where a flag has made it a hint.
    let is_shown = |at: &usize| {
        free.contains(at) || plan.having(Role::is_attribute).any(|it| it.columns == [*at])
    };
    let maker =
        (0..table.columns.len()).find(|at| table.columns[*at].is_headed(MAKER) && is_shown(at));
    let subtitle = || free.iter().copied().find(|&at| is_subtitle(&table.columns[at], options));
    if let Some(at) = maker.or_else(subtitle) {
        plan.add(table, &[at], Role::Title, BY_HEADING);
    }
    let pictures =
        free.iter().filter(|&&at| Content::of(&table.columns[at], options) == Content::Pictures);
    let rank = |&&at: &&usize| {
        let column = &table.columns[at];
        (column.heading.contains("back"), Reverse(distinct_texts(column, options)))
    };
    if let Some(&at) = pictures.min_by_key(rank).filter(|_| plan.column(&Role::Image).is_none()) {
        plan.add(table, &[at], Role::Image, "the column with the most pictures");
    }
}

fn find_location(table: &Table, options: &Options, plan: &mut Plan, report: &mut Report) {
    let Some(columns) = places::headed_columns(table, &plan.free_columns(table)) else { return };
    match places::read(table, &columns, options) {
        Ok(_) => plan.add(table, &columns, Role::Location, BY_HEADING),
        Err(faults) => {
            if let Some(fault) = faults.lines().first() {
                report.say(format!("  Warning: {fault}"));
            }
            report
                .say("  So there are no hints by distance. Mend that row, or empty its location.");
        }
    }
}

/// The role of a column that has the names in another language. `title_fr` is such a column only if
/// the names are headed `title`.
fn translation(table: &Table, plan: &Plan, column: &Column) -> Option<Role> {
    let (stem, tag) = split_language(&column.heading)?;
    let names = &table.columns[plan.column(&Role::Name)?].heading;
    let own_stem = split_language(names).map_or_else(|| loose(names), |(stem, _)| stem);
    (loose(&stem) == own_stem || is_one_of(&stem, NAME) || stem == "translations")
        .then_some(Role::Translation(tag))
}

fn distinct_texts(column: &Column, options: &Options) -> usize {
    let values = column.cells.texts().filter(|text| options.is_value(text));
    values.map(|text| caseless(&text)).collect::<HashSet<_>>().len()
}

fn is_id(column: &Column) -> bool {
    let fits =
        |text: String| text.chars().count() <= MAX_NAME_CHARS && !text.contains(char::is_control);
    column.is_headed("id slug")
        && distinct_texts(column, &Options::default()) == column.cells.len()
        && column.cells.texts().all(fits)
}

fn is_subtitle(column: &Column, options: &Options) -> bool {
    column.is_headed("title subtitle description epithet tagline")
        && 4 * distinct_texts(column, options) > 3 * column.cells.len()
}
