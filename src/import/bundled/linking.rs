//! Finds each row's pictures and sounds among those that were dropped with its table. People keep
//! them in any folder, and often name them after the entries and give the table no column for them.

use std::collections::{BTreeMap, HashMap, HashSet};

use percent_encoding::percent_decode_str;

use super::merge::ADDED;
use crate::import::catalog::{Content, is_link, items};
use crate::import::options::Options;
use crate::import::read::{Raw, stem_of};
use crate::import::report::list_some;
use crate::import::table::{Column, Table};
use crate::pack::{Bundle, Faults, Place};
use crate::rules::FileType;
use crate::text::{capitalised, caseless, loose, quoted};

/// The pictures and sounds that came with the table.
pub fn media_in(bundle: &dyn Bundle) -> Vec<&str> {
    let mut paths = bundle.paths();
    paths.retain(|path| FileType::of_path(path).is_some() && !path.starts_with(ADDED));
    paths.sort_unstable();
    paths
}

/// Each cell that names files then has their paths in the bundle, and each folder that no cell names
/// is a new column, if its files are named after the rows. It gives warnings of what it cannot find.
pub fn link_files(table: &mut Table, bundle: &dyn Bundle, options: &Options) -> Faults {
    let (paths, mut warnings, mut named) = (media_in(bundle), Faults::default(), HashSet::new());
    let by_ending = by_ending(&paths);
    for at in 0..table.columns.len() {
        if !matches!(Content::of(&table.columns[at], options), Content::Pictures | Content::Sounds)
        {
            continue;
        }
        let mut link = |(row, cell): (usize, Raw)| {
            let find = |typed: String| {
                if is_link(&typed) {
                    return Some(typed);
                }
                let found = find(&by_ending, &typed);
                match found {
                    Some(path) => _ = named.insert(folder_and_kind(path)),
                    None => {
                        let message = format!(
                            "{} is not among the files, or several are, so it is left out.",
                            quoted(&typed)
                        );
                        warnings.add(&table.file, table.place(row, at), message);
                    }
                }
                found.map(str::to_owned)
            };
            cell_of(
                items(&cell)
                    .into_iter()
                    .filter(|it| options.is_value(it))
                    .filter_map(find)
                    .collect(),
            )
        };
        table.columns[at].cells =
            table.columns[at].cells.iter().enumerate().map(&mut link).collect();
    }
    let mut folders: BTreeMap<_, Vec<&str>> = BTreeMap::new();
    for &path in paths.iter().filter(|path| !named.contains(&folder_and_kind(path))) {
        folders.entry(folder_and_kind(path)).or_default().push(path);
    }
    let mut found: Vec<(String, bool, Vec<Option<&str>>)> = Vec::new();
    for ((folder, are_sounds), files) in folders {
        let cells = match_with_rows(table, &files, &mut warnings);
        // A folder for each album or season is still one column.
        let is_apart =
            |other: &[Option<&str>]| other.iter().zip(&cells).all(|(a, b)| a.and(*b).is_none());
        match found.iter_mut().find(|(_, kind, other)| *kind == are_sounds && is_apart(other)) {
            _ if cells.iter().all(Option::is_none) => {}
            Some((name, _, other)) => {
                *name = name_of("", are_sounds);
                other.iter_mut().zip(cells).for_each(|(cell, more)| *cell = cell.or(more));
            }
            None => found.push((name_of(folder, are_sounds), are_sounds, cells)),
        }
    }
    for (name, _, cells) in found {
        let lacking = table.rows.iter().zip(&cells).filter(|(_, cell)| cell.is_none());
        let lacking = list_some(lacking.map(|(row, _)| format!("row {row}")));
        if !lacking.is_empty() {
            let message = format!("{} has no file for {lacking}.", quoted(&name));
            warnings.add(&table.file, Place::File, message);
        }
        add_column(table, &name, cells);
    }
    warnings
}

fn cell_of(mut paths: Vec<String>) -> Raw {
    if paths.len() > 1 { Raw::List(paths) } else { Raw::Text(paths.pop().unwrap_or_default()) }
}

fn folder_and_kind(path: &str) -> (&str, bool) {
    let folder = path.rsplit_once('/').map_or("", |(folder, _)| folder);
    (folder, FileType::of_path(path).is_some_and(FileType::is_audio))
}

/// `a/b/c.png`, `b/c.png` and `c.png`.
fn endings(path: &str) -> impl Iterator<Item = &str> {
    [path].into_iter().chain(path.match_indices('/').map(|(at, _)| &path[at + 1..]))
}

/// The files that each ending of a path fits, without case.
fn by_ending<'a>(paths: &[&'a str]) -> HashMap<String, Vec<&'a str>> {
    let mut found: HashMap<String, Vec<&str>> = HashMap::new();
    for &path in paths {
        endings(path).for_each(|ending| found.entry(caseless(ending)).or_default().push(path));
    }
    found
}

/// By the longest ending of `typed` that any file has. A site's paths are URLs.
fn find<'a>(by_ending: &HashMap<String, Vec<&'a str>>, typed: &str) -> Option<&'a str> {
    let as_url =
        percent_decode_str(typed.split(['?', '#']).next().unwrap_or_default()).decode_utf8_lossy();
    let spellings = [typed, &as_url].map(|it| caseless(&it.replace('\\', "/")));
    let mut endings = spellings.iter().flat_map(|it| endings(it));
    match endings.find_map(|ending| Some((ending, &by_ending.get(ending)?[..])))? {
        (_, [only]) => Some(only),
        (ending, several) => several.iter().copied().find(|path| caseless(path) == ending),
    }
}

fn name_of(folder: &str, are_sounds: bool) -> String {
    match folder.rsplit('/').next().unwrap_or_default() {
        "" if are_sounds => "Sound".to_owned(),
        "" => "Picture".to_owned(),
        name => capitalised(name.chars()),
    }
}

fn add_column(table: &mut Table, name: &str, paths: Vec<Option<&str>>) {
    let is_free = |heading: &String| {
        table.columns.iter().all(|it| caseless(&it.heading) != caseless(heading))
    };
    let mut headings = [name.to_owned()].into_iter().chain((2..).map(|it| format!("{name} {it}")));
    let heading = headings.find(is_free).unwrap_or_default();
    let cells = paths.into_iter().map(|path| Raw::from_text(path.unwrap_or_default())).collect();
    table.columns.push(Column { heading, cells, is_hidden: false, is_uncalculated: false });
}

/// `Lion.png`, but also `07 Lion.png` and `Band - Lion.mp3` where no other file has that claim.
fn by_name<'a>(files: &[&'a str]) -> HashMap<String, Option<&'a str>> {
    let mut found = HashMap::new();
    for &path in files {
        let unnumbered =
            stem_of(path).trim_start_matches(|c: char| c.is_ascii_digit() || " .-_".contains(c));
        for name in
            HashSet::<String>::from_iter(unnumbered.split(" - ").chain([unnumbered]).map(loose))
        {
            found.entry(name).and_modify(|only| *only = None).or_insert(Some(path));
        }
    }
    found.extend(files.iter().map(|&path| (loose(stem_of(path)), Some(path))));
    found.remove("");
    found
}

/// Each row's file, by whichever column names most of `files`.
fn match_with_rows<'a>(
    table: &Table,
    files: &[&'a str],
    warnings: &mut Faults,
) -> Vec<Option<&'a str>> {
    let by_name = by_name(files);
    let match_with = |column: &Column| {
        let found =
            column.cells.iter().map(|cell| by_name.get(&loose(&cell.text())).copied().flatten());
        let found = Vec::from_iter(found);
        (HashSet::<&str>::from_iter(found.iter().flatten().copied()), found)
    };
    let matches = table.columns.iter().rev().map(match_with);
    let (used, found) = matches.max_by_key(|(used, _)| used.len()).unwrap_or_default();
    let unused =
        list_some(files.iter().filter(|path| !used.contains(*path)).map(|path| quoted(path)));
    if !unused.is_empty() {
        let advice = "Name each file after its entry, or give the table a column of file names";
        warnings.add(&table.file, Place::File, format!("no row has a use for {unused}. {advice}."));
    }
    found
}
