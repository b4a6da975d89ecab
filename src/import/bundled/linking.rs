//! Finds each row's pictures and sounds among those that were dropped with its table. People keep
//! them in any folder, and often name them after the entries and give the table no column for them.

use std::collections::{BTreeMap, HashMap, HashSet};

use percent_encoding::percent_decode_str;

use super::merge::ADDED;
use crate::import::catalog::{Content, is_link, items};
use crate::import::options::Options;
use crate::import::read::{Cells, Raw, stem_of};
use crate::import::report::{cite_row, list_some};
use crate::import::table::{Column, Table};
use crate::pack::{Bundle, Faults, Place};
use crate::rules::FileType;
use crate::text::{capitalised, caseless, loose, quoted};

/// The pictures and sounds that came with the table, and were not added to an entry by hand.
pub fn media_in(bundle: &dyn Bundle) -> Vec<&str> {
    let mut paths = bundle.paths();
    paths.retain(|path| FileType::of_path(path).is_some() && !path.starts_with(ADDED));
    paths.sort_unstable();
    paths
}

/// A folder, and whether it is its sounds or its pictures that are meant.
type FileGroup<'a> = (&'a str, bool);

/// Gives the table the bundle's paths of each row's files. Returns warnings of the files that are
/// missing, and of the files that no row uses.
pub fn link_files(table: &mut Table, bundle: &dyn Bundle, options: &Options) -> Faults {
    let (mut paths, mut warnings) = (media_in(bundle), Faults::default());
    let named = link_cells(table, &paths, options, &mut warnings);
    paths.retain(|path| !named.contains(&group_of(path)));
    add_file_columns(table, &paths, &mut warnings);
    warnings
}

/// Replaces each file's name in a cell by its path among `paths`. Returns the groups of those files.
fn link_cells<'a>(
    table: &mut Table,
    paths: &[&'a str],
    options: &Options,
    warnings: &mut Faults,
) -> HashSet<FileGroup<'a>> {
    let (by_ending, mut named) = (by_ending(paths), HashSet::new());
    let folders = HashSet::<String>::from_iter(paths.iter().map(|path| folder_name(path)));
    // A folder may have been renamed. But where there is a folder `dogs`, `dogs/rex.png` is in no other.
    let is_in_its_folder = |typed: &str, path: &str| {
        let wanted = folder_name(typed);
        wanted.is_empty() || wanted == folder_name(path) || !folders.contains(&wanted)
    };
    for at in 0..table.columns.len() {
        if !matches!(Content::of(&table.columns[at], options), Content::Pictures | Content::Sounds)
        {
            continue;
        }
        let mut cells = Cells::default();
        for (row, cell) in table.columns[at].cells.iter().enumerate() {
            let mut linked = Vec::new();
            for typed in items(&cell).into_iter().filter(|it| options.is_value(it)) {
                if is_link(&typed) {
                    linked.push(typed);
                } else if let Some(path) =
                    find(&by_ending, &typed).filter(|path| is_in_its_folder(&typed, path))
                {
                    named.insert(group_of(path));
                    linked.push(path.to_owned());
                } else {
                    let message = format!(
                        "{} is not among the files, or several are, so it is left out.",
                        quoted(&typed)
                    );
                    warnings.add(&table.file, table.place(row, at), message);
                }
            }
            cells.push(cell_of(linked));
        }
        table.columns[at].cells = cells;
    }
    named
}

/// Adds a column for each group of `paths` whose files are named after the rows.
fn add_file_columns(table: &mut Table, paths: &[&str], warnings: &mut Faults) {
    let mut groups: BTreeMap<FileGroup, Vec<&str>> = BTreeMap::new();
    for &path in paths {
        groups.entry(group_of(path)).or_default().push(path);
    }
    let mut found: Vec<(String, bool, Vec<Option<&str>>)> = Vec::new();
    let mut column_of_names = 0;
    for ((folder, are_sounds), files) in groups {
        let (matched, cells) = match_with_rows(table, &files, warnings);
        if cells.iter().all(Option::is_none) {
            continue;
        }
        column_of_names = matched;
        // Folders that share no row, such as one for each album or season, make one column.
        let shares_no_row =
            |other: &[Option<&str>]| other.iter().zip(&cells).all(|(a, b)| a.and(*b).is_none());
        match found.iter_mut().find(|(_, kind, other)| *kind == are_sounds && shares_no_row(other))
        {
            Some((name, _, other)) => {
                *name = name_of("", are_sounds);
                other.iter_mut().zip(cells).for_each(|(cell, more)| *cell = cell.or(more));
            }
            None => found.push((name_of(folder, are_sounds), are_sounds, cells)),
        }
    }
    for (name, _, cells) in found {
        let cite = |at| cite_row(table.rows[at], &table.columns[column_of_names].cells.text(at));
        let lacking = list_some((0..cells.len()).filter(|&at| cells[at].is_none()).map(cite));
        if !lacking.is_empty() {
            let message = format!("{} has no file for {lacking}.", quoted(&name));
            warnings.add(&table.file, Place::File, message);
        }
        add_column(table, &name, cells);
    }
}

fn cell_of(mut paths: Vec<String>) -> Raw {
    if paths.len() > 1 { Raw::List(paths) } else { Raw::Text(paths.pop().unwrap_or_default()) }
}

fn group_of(path: &str) -> FileGroup<'_> {
    let folder = path.rsplit_once('/').map_or("", |(folder, _)| folder);
    (folder, FileType::of_path(path).is_some_and(FileType::is_audio))
}

/// `b` for `a/B/c.png`.
fn folder_name(path: &str) -> String {
    caseless(path.rsplit(['/', '\\']).nth(1).unwrap_or_default())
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

/// The file that has the longest ending of `typed`, unless several have it. `typed` is also tried
/// as a URL, since tables often come from web sites.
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
    table.columns.push(Column::new(heading, cells));
}

/// The file for each loose name. The name `lion` finds `Lion.png`. It also finds `07 Lion.png` or
/// `Band - Lion.mp3`, but gives `None` if there are several such files.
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

/// The position of the column that names most of `files`, and each row's file by that column.
fn match_with_rows<'a>(
    table: &Table,
    files: &[&'a str],
    warnings: &mut Faults,
) -> (usize, Vec<Option<&'a str>>) {
    let by_name = by_name(files);
    let match_with = |column: &Column| {
        let found =
            column.cells.iter().map(|cell| by_name.get(&loose(&cell.text())).copied().flatten());
        let found = Vec::from_iter(found);
        (HashSet::<&str>::from_iter(found.iter().flatten().copied()), found)
    };
    let matches = table.columns.iter().map(match_with).enumerate().rev();
    let (at, (used, found)) = matches.max_by_key(|(_, (used, _))| used.len()).unwrap_or_default();
    let unused =
        list_some(files.iter().filter(|path| !used.contains(*path)).map(|path| quoted(path)));
    if !unused.is_empty() {
        let advice = "Name each file after its entry, or give the table a column of file names";
        warnings.add(&table.file, Place::File, format!("no row has a use for {unused}. {advice}."));
    }
    (at, found)
}
