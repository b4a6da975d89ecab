//! The decisions that flags make.

use crate::import::catalog::attribute::typed;
use crate::import::catalog::plan::{Decision, Role};
use crate::import::infer::Inference;
use crate::import::options::Options;
use crate::import::table::Table;
use crate::pack::Faults;
use crate::rules::{Cell, MAX_HINTED_ATTRIBUTES};

pub fn columns<'a>(
    table: &Table,
    names: impl IntoIterator<Item = &'a String>,
) -> Result<Vec<usize>, Faults> {
    names.into_iter().map(|name| table.find(name)).collect()
}

fn is_heading(table: &Table, text: &str) -> bool {
    table.columns.iter().any(|column| column.heading.eq_ignore_ascii_case(text.trim()))
}

/// `A`, or `A` and `B` with `mark` between them. A heading may itself hold that mark.
fn joined(table: &Table, text: &str, mark: char) -> Result<Vec<usize>, Faults> {
    match is_heading(table, text) {
        true => table.find(text).map(|at| vec![at]),
        false => text.split(mark).map(|name| table.find(name)).collect(),
    }
}

/// Reads `A`, `A+B` or `Label=A+B` as a label and its columns.
fn labelled(table: &Table, flag: &str, spec: &str) -> Result<(String, Vec<usize>), Faults> {
    let given = spec.split_once('=').filter(|_| !is_heading(table, spec));
    let columns = joined(table, given.map_or(spec, |(_, columns)| columns), '+')?;
    let heading = &table.columns[columns[0]].heading;
    // `Clip 1+Clip 2` is `Clip`.
    let stem = heading.trim_end_matches(|c: char| columns.len() > 1 && !c.is_alphabetic());
    match given.map(|(label, _)| label.trim()) {
        Some("") => Err(table.fault(format!("{flag} {spec} needs a label before the =."))),
        Some(label) => Ok((label.to_owned(), columns)),
        None => Ok((if stem.is_empty() { heading } else { stem }.to_owned(), columns)),
    }
}

/// The decisions of all flags but `--name` and `--attribute`.
pub fn roles(table: &Table, options: &Options) -> Result<Vec<Decision>, Faults> {
    let mut decisions = clues(table, options)?;
    let mut add = |columns: &[usize], role: Role, flag: &str| {
        decisions.push(Decision::new(table, columns, role, &format!("as {flag} says")));
    };
    for (names, role, flag) in [
        (&options.aliases[..], Role::Aliases, "--alias"),
        (options.image.as_slice(), Role::Image, "--image"),
    ] {
        columns(table, names)?.into_iter().for_each(|at| add(&[at], role.clone(), flag));
    }
    for (tag, name) in &options.translations {
        add(&[table.find(name)?], Role::Translation(tag.clone()), "--translation");
    }
    match options.location.as_ref().map(|text| joined(table, text, ',')).transpose()? {
        Some(columns) if columns.len() > 2 => {
            return Err(table.fault("--location takes two columns, or one of pairs."));
        }
        Some(columns) => add(&columns, Role::Location, "--location"),
        None => {}
    }
    Ok(decisions)
}

/// A preset for each `--clue`, and for each column that only `--effect` names.
fn clues(table: &Table, options: &Options) -> Result<Vec<Decision>, Faults> {
    let presets = options.clues.iter().map(|spec| labelled(table, "--clue", spec));
    let mut presets: Vec<(String, Vec<usize>)> = presets.collect::<Result<_, _>>()?;
    let growing = columns(table, options.effects.iter().map(|(name, _)| name))?;
    for &at in &growing {
        if presets.iter().all(|(_, columns)| !columns.contains(&at)) {
            presets.push((table.columns[at].heading.clone(), vec![at]));
        }
    }
    let mut decisions = Vec::new();
    for (preset, columns) in presets {
        for &at in &columns {
            let growth = growing.iter().rposition(|&it| it == at).map(|nth| options.effects[nth].1);
            let role = Role::Clue { preset: preset.clone(), growth };
            let mut decision = Decision::new(table, &[at], role, "as the flags say");
            if columns.len() == 1 {
                decision.label.clone_from(&preset);
            }
            decisions.push(decision);
        }
    }
    Ok(decisions)
}

/// The decisions of `--attribute`. It also refuses any column that does not fit its `--type`, even
/// an unused one.
pub fn attributes(
    table: &Table,
    inference: &Inference,
    options: &Options,
) -> Result<Vec<Decision>, Faults> {
    let (mut faults, count) = (Faults::default(), options.attributes.len());
    for at in columns(table, options.types.iter().map(|(name, _)| name))? {
        let typed = inference.column(at);
        if let Some(doubt) = typed.doubt.filter(|_| typed.cells.iter().all(|it| *it == Cell::Empty))
        {
            faults.add(&table.file, table.place(doubt.at, at), doubt.message);
        }
    }
    faults.or(())?;
    if count > MAX_HINTED_ATTRIBUTES {
        return Err(table.fault(format!(
            "a game gives hints on at most {MAX_HINTED_ATTRIBUTES} attributes, not {count}."
        )));
    }
    let decide = |spec: &String| {
        let (label, columns) = labelled(table, "--attribute", spec)?;
        let role = Role::Attribute(typed(&columns, table, inference).value_type);
        Ok(Decision { label, ..Decision::new(table, &columns, role, "as --attribute says") })
    };
    options.attributes.iter().map(decide).collect()
}
