//! Prints a plan, with what came of each decision.

use std::collections::BTreeMap;

use super::attribute::distinct_values;
use super::build::{ClueColumn, Contents};
use super::names::{NamedRows, variety};
use super::plan::{Decision, Plan, Role};
use crate::import::infer::Typed;
use crate::import::options::Growth;
use crate::import::report::{Report, cite_row, list_some, shell_word};
use crate::import::table::Table;
use crate::rules::{Cell, Effect};
use crate::text::{counted, quoted};

pub fn explain(table: &Table, plan: &Plan, contents: &Contents, report: &mut Report) {
    doubtful_rows(table, plan, contents, report);
    entries(table, plan, contents, report);
    if !contents.clues.is_empty() {
        report.section(&counted(contents.clues.len(), "clue"));
        report.pairs(&Vec::from_iter(
            contents.clues.iter().map(|it| clue(it, plan, &contents.entries)),
        ));
    }
    if let Some(first) = plan.having(Role::is_attribute).next() {
        report.section(&format!(
            "{}, {}",
            counted(contents.attributes.len(), "attribute"),
            first.reason
        ));
        let lines = plan.having(Role::is_attribute).zip(&contents.attributes).flat_map(
            |(decision, (_, typed))| {
                let notes = typed.notes.iter().map(|note| (String::new(), note.clone()));
                [(decision.label.clone(), summary(table, decision, typed))].into_iter().chain(notes)
            },
        );
        report.pairs(&lines.collect::<Vec<_>>());
    }
    left_out(table, plan, report);
}

fn doubtful_rows(table: &Table, plan: &Plan, contents: &Contents, report: &mut Report) {
    let cite = |entry: &NamedRows| cite_row(table.rows[entry.rows[0]], &entry.name);
    let is_bare = |entry: &&NamedRows| {
        let mut cells = contents.attributes.iter().map(|(_, typed)| &typed.cells[entry.rows[0]]);
        cells.len() > 0 && cells.all(|cell| *cell == Cell::Empty)
    };
    let is_mixed = |entry: &&NamedRows| {
        let mut columns = plan.having(Role::is_attribute).flat_map(|it| &it.columns);
        entry.rows.len() > 1 && columns.any(|&at| variety(table, at, &entry.rows) > 1)
    };
    let all = || contents.entries.iter();
    for (cited, doubt) in [
        (
            list_some(all().filter(is_bare).map(cite)),
            "Kept as entries, though they have no values and may be headings or notes",
        ),
        (
            list_some(all().filter(is_mixed).map(cite)),
            "Merged with rows that have other attributes, of which the first is kept",
        ),
    ] {
        if !cited.is_empty() {
            report.say(format!("  {doubt}: {cited}."));
        }
    }
}

fn entries(table: &Table, plan: &Plan, contents: &Contents, report: &mut Report) {
    let count = contents.entries.len();
    report.section(&format!("{count} {}", if count == 1 { "entry" } else { "entries" }));
    let line = |Decision { columns, role, reason, .. }: &Decision| {
        let headings = Vec::from_iter(table.headings(columns).map(quoted));
        let mut about = format!("{}, {reason}", headings.join(" and "));
        let role = match role {
            Role::Name => {
                about += &format!("; such as {}", quoted(&contents.entries[0].name));
                "name"
            }
            Role::Qualifier => "name",
            Role::Id => "id",
            Role::Aliases => "aliases",
            Role::Title => "title",
            Role::Image => "image",
            Role::Translation(tag) => &format!("name in {tag}"),
            Role::Location => "location",
            Role::Start => "start",
            Role::Attribute(_) | Role::Clue { .. } | Role::LeftOut => return None,
        };
        Some((role.to_owned(), about))
    };
    let in_order = plan.having(|it| *it == Role::Name).chain(plan.having(|it| *it != Role::Name));
    report.pairs(&Vec::from_iter(in_order.filter_map(line)));
    if !contents.media.is_empty() {
        report.say(format!("  Files for the pack: {}.", contents.media.len()));
    }
}

fn clue(column: &ClueColumn, plan: &Plan, entries: &[NamedRows]) -> (String, String) {
    let mut parts = vec![column.clue.clue_type.to_string()];
    parts.extend(column.growth.map(|growth| match growth {
        Growth::Effect(effect) => effect.to_string(),
        Growth::Clip => "its first seconds".to_owned(),
    }));
    let is_drawn = column.clue.has_several && column.growth != Some(Growth::Effect(Effect::InTurn));
    parts.extend(is_drawn.then(|| "several, of which one is drawn".to_owned()));
    let empty = entries.iter().filter(|entry| column.of(entry).next().is_none()).count();
    parts.extend((empty > 0).then(|| format!("{empty} empty, and so never its secret")));
    for Decision { role, reason, .. } in
        plan.decisions.iter().filter(|it| it.columns == [column.at])
    {
        if let Role::Clue { preset, .. } = role {
            parts.push(format!("in the preset {} {reason}", quoted(preset)));
        }
    }
    (column.clue.label.clone(), parts.join(", "))
}

fn left_out(table: &Table, plan: &Plan, report: &mut Report) {
    let title = plan.columns(&Role::Title);
    let left_out: Vec<&Decision> =
        plan.having(|it| *it == Role::LeftOut).filter(|it| it.columns != title).collect();
    if left_out.is_empty() {
        return;
    }
    report.section("Left out of the pack");
    let mut by_reason: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    for Decision { label, reason, .. } in &left_out {
        by_reason.entry(reason).or_default().push(quoted(label));
    }
    for (reason, labels) in by_reason {
        report.say(format!("  {}: {reason}", labels.join(", ")));
    }
    for Decision { label, note, .. } in left_out {
        note.iter().for_each(|note| report.say(format!("  {}: {note}", quoted(label))));
    }
    let flag = |Decision { label, columns, .. }: &Decision| {
        let headings = Vec::from_iter(table.headings(columns));
        let spec = if headings == [label] {
            label.clone()
        } else {
            format!("{label}={}", headings.join("+"))
        };
        format!("--attribute {}", shell_word(&spec))
    };
    let flags = Vec::from_iter(plan.having(Role::is_attribute).map(flag));
    if !flags.is_empty() {
        report.section("To pick otherwise, import again with these flags changed");
        report.say(format!("  {}", flags.join(" ")));
    }
}

fn summary(table: &Table, decision: &Decision, typed: &Typed) -> String {
    let cells = &typed.cells;
    let numbers = || {
        cells
            .iter()
            .filter_map(|cell| if let Cell::Number(number) = cell { Some(*number) } else { None })
    };
    let dates = || {
        cells.iter().filter_map(|cell| if let Cell::Date(date) = cell { Some(*date) } else { None })
    };
    let mut parts = vec![typed.value_type.to_string()];
    parts.extend(typed.unit.as_ref().map(|unit| format!("in {}", quoted(unit))));
    let extremes = numbers().reduce(f64::min).zip(numbers().reduce(f64::max));
    parts.extend(extremes.map(|(least, most)| format!("{least} to {most}")));
    let period = dates().min().zip(dates().max());
    parts.extend(period.map(|(first, last)| format!("{first} to {last}")));
    let steps = typed.scale.as_ref().and_then(|steps| steps.first().zip(steps.last()));
    parts.extend(steps.map(|(lowest, highest)| format!("{lowest} to {highest}")));
    parts.push(counted(distinct_values(cells), "value"));
    let empty = cells.iter().filter(|cell| **cell == Cell::Empty).count();
    parts.extend((empty > 0).then(|| format!("{empty} empty")));
    if decision.columns.len() > 1 {
        let headings = table.headings(&decision.columns).map(shell_word);
        parts.push(format!("from {}", list_some(headings)));
    }
    parts.join(", ")
}
