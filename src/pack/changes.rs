//! How one state of a pack's entries or words differs from another.

use std::collections::{BTreeSet, HashMap};

use serde::Serialize;
use utoipa::ToSchema;

use super::file_names::ENTRIES;
use super::kinds::catalog::cell::{read_list, read_text};
use super::kinds::words;
use super::sheet::Sheet;
use crate::text::caseless;

const MAX_LISTED: usize = 200;

/// What differs among the entries or the words.
#[derive(Debug, Default, Serialize, ToSchema)]
pub struct Changes {
    added: ChangeList,
    changed: ChangeList,
    removed: ChangeList,
}

/// The changes of one kind.
#[derive(Debug, Default, Serialize, ToSchema)]
struct ChangeList {
    /// How many entries or words it is.
    count: usize,
    /// The first 200.
    first: Vec<Change>,
}

/// One entry or word.
#[derive(Debug, Serialize, ToSchema)]
struct Change {
    /// The file that lists it.
    file: String,
    /// Its name as it would be, or as it was before it was removed.
    name: String,
    /// Empty unless it is changed.
    cells: Vec<CellChange>,
}

/// One cell of an entry. Its two texts are the same where the file that they name has been replaced.
#[derive(Debug, Serialize, ToSchema)]
struct CellChange {
    /// Its heading in `entries.csv`.
    column: String,
    /// Its text so far.
    before: String,
    /// Its new text.
    after: String,
}

impl ChangeList {
    fn add(&mut self, file: &str, name: &str, cells: Vec<CellChange>) {
        self.count += 1;
        let change = || Change { file: file.to_owned(), name: name.to_owned(), cells };
        self.first.extend((self.first.len() < MAX_LISTED).then(change));
    }
}

impl Changes {
    /// The files that `compare` takes.
    pub fn files() -> impl Iterator<Item = &'static str> {
        [ENTRIES].into_iter().chain(words::FILES)
    }

    /// `is_replaced` says whether the picture or sound at a path has changed.
    pub fn compare(
        &mut self,
        file: &str,
        before: &str,
        after: &str,
        is_replaced: impl Fn(&str) -> bool,
    ) {
        if file == ENTRIES {
            return self.compare_entries(Sheet::read(before), Sheet::read(after), is_replaced);
        }
        let [before, after] =
            [before, after].map(|it| BTreeSet::from_iter(words::lines(it).map(|it| it.1)));
        after.difference(&before).for_each(|word| self.added.add(file, word, Vec::new()));
        before.difference(&after).for_each(|word| self.removed.add(file, word, Vec::new()));
    }

    fn compare_entries(&mut self, before: Sheet, after: Sheet, is_replaced: impl Fn(&str) -> bool) {
        let (mut before, mut after) = (before.with_ids(), after.with_ids());
        before.headings.iter().for_each(|heading| _ = after.column_or_new(heading));
        let earlier = Vec::from_iter(after.headings.iter().map(|it| before.column_or_new(it)));
        let mut left: HashMap<String, usize> =
            before.texts("id").iter().map(|id| caseless(id)).zip(0..).collect();
        for ((row, id), name) in after.rows.iter().zip(after.texts("id")).zip(after.texts("name")) {
            let Some(old) = left.remove(&caseless(&id)).map(|at| &before.rows[at]) else {
                self.added.add(ENTRIES, &name, Vec::new());
                continue;
            };
            let differing = |at: usize| {
                let (was, is) = (&old[earlier[at]], &row[at]);
                (was != is || read_list(is).iter().any(|path| is_replaced(path))).then(|| {
                    CellChange {
                        column: after.headings[at].clone(),
                        before: read_text(was),
                        after: read_text(is),
                    }
                })
            };
            let cells = Vec::from_iter((0..row.len()).filter_map(differing));
            if !cells.is_empty() {
                self.changed.add(ENTRIES, &name, cells);
            }
        }
        let names = before.texts("name");
        for at in BTreeSet::from_iter(left.into_values()) {
            self.removed.add(ENTRIES, &names[at], Vec::new());
        }
    }
}
