//! Finds where in a document the entries or the words are.

use std::cmp::Reverse;

use super::document::{Document, Node, Shape};
use super::layout::{self, Layout, is_name_key};
use crate::import::options::Options;
use crate::import::report::{Report, list_some, shell_word};
use crate::text::{either, quoted};

/// A table this many times the size of any other is the one that the file is about.
const FAR_LARGER: usize = 4;
/// A list shorter than this, beside a far longer one, is a setting and not the words.
const FEW_WORDS: usize = 10;
const MAX_PLACES: usize = 1000;

/// What to look for in a file.
#[derive(Clone, Copy)]
pub struct Wanted<'a> {
    pub is_words: bool,
    /// As `--records` gives it.
    pub path: Option<&'a str>,
}

#[derive(Clone)]
pub struct Records<'a> {
    pub node: Node<'a>,
    pub layout: Layout,
    /// The keys that lead to it, joined by dots.
    path: String,
}

struct Search<'a> {
    is_words: bool,
    options: &'a Options,
    found: Vec<Records<'a>>,
}

pub fn find<'a>(
    document: &'a Document,
    wanted: Wanted,
    options: &'a Options,
    report: &mut Report,
) -> Result<Records<'a>, String> {
    let mut root = document.root();
    if !document.is_program && root.values().count() == 1 {
        root = root.values().next().unwrap_or(root);
    }
    let mut search = Search { is_words: wanted.is_words, options, found: Vec::new() };
    match wanted.path {
        Some(path) => {
            let keys = path.trim_start_matches('$').trim_start_matches(['.', '/']);
            search.look_at(follow(root, keys)?, keys.to_owned());
        }
        None if document.is_program => search.look_into(root, ""),
        None => search.look_at(root, String::new()),
    }
    let mut found = search.found;
    found.sort_by_key(|records| Reverse(records.node.size()));
    let others: Vec<String> = found.iter().map(|records| records.path.clone()).collect();
    let likely = if wanted.is_words { likely_words(found) } else { likely_tables(found) };
    let what = if wanted.is_words { "words" } else { "rows" };
    let records = match &likely[..] {
        [] if wanted.is_words => return Err("there are no words in this file.".into()),
        [] => return Err("there are no rows in this file. Give an array of objects.".into()),
        [only] => only.clone(),
        [first, ..] => {
            let paths = either(likely.iter().map(|records| quoted(&records.path)));
            let example = shell_word(&first.path);
            return Err(format!(
                "the {what} could be under {paths}. Choose with --records, such as --records {example}."
            ));
        }
    };
    if wanted.path.is_none() && !records.path.is_empty() {
        let mut others = others.iter().filter(|path| **path != records.path).peekable();
        let advice = match others.peek() {
            Some(_) => format!(" For {}, give --records.", list_some(others.map(|it| quoted(it)))),
            None => String::new(),
        };
        report.say(format!("  The {what} are under {}.{advice}", quoted(&records.path)));
    }
    Ok(records)
}

/// Keys are split by `.` or `/`, and may hold either.
fn follow<'a>(node: Node<'a>, path: &str) -> Result<Node<'a>, String> {
    if path.is_empty() {
        return Ok(node);
    }
    let step = |(key, value): (String, Node<'a>)| {
        let rest = path.strip_prefix(&key).filter(|_| !key.is_empty())?;
        Some((value, if rest.is_empty() { rest } else { rest.strip_prefix(['.', '/'])? }))
    };
    match node.members().filter_map(step).min_by_key(|(_, rest)| rest.len()) {
        Some((value, rest)) => follow(value, rest),
        None => {
            let keys = either(node.members().take(MAX_PLACES).map(|(key, _)| quoted(&key)));
            Err(format!("--records names {}, and the keys there are {keys}.", quoted(path)))
        }
    }
}

impl<'a> Search<'a> {
    fn look_at(&mut self, node: Node<'a>, path: String) {
        if node.size() == 1 || self.found.len() == MAX_PLACES {
            return;
        }
        let layout = match self.is_words {
            true => layout::of_words(node),
            false => layout::of_table(node, self.options),
        };
        match layout {
            Some(layout) => self.found.push(Records { node, layout, path }),
            None => self.look_into(node, &path),
        }
    }

    fn look_into(&mut self, node: Node<'a>, path: &str) {
        for (key, value) in node.members() {
            self.look_at(value, if path.is_empty() { key } else { format!("{path}.{key}") });
        }
    }
}

/// Those that pass `test`, or all if none does.
fn preferring<'a>(found: Vec<Records<'a>>, test: impl Fn(&Records) -> bool) -> Vec<Records<'a>> {
    match found.iter().any(&test) {
        true => found.into_iter().filter(test).collect(),
        false => found,
    }
}

/// `found` comes largest first.
fn likely_tables(found: Vec<Records>) -> Vec<Records> {
    let has_rows = |records: &Records| {
        records.node.values().filter(|row| row.shape() != Shape::Scalar).nth(1).is_some()
    };
    let has_names = |records: &Records| {
        let mut first_row = records.node.values().take(1).flat_map(Node::members);
        first_row.any(|(key, _)| is_name_key(&key))
    };
    let mut found = preferring(found, has_rows);
    if let [largest, others @ ..] = &found[..]
        && (others.iter().all(|other| FAR_LARGER * other.node.size() <= largest.node.size())
            || has_names(largest) && !others.iter().any(has_names))
    {
        found.truncate(1);
    }
    found
}

/// The largest list is not preferred, since it is more often the allowed guesses than the answers.
fn likely_words(found: Vec<Records>) -> Vec<Records> {
    let count = |records: &Records| records.node.values().count();
    let is_wordy = |records: &Records| {
        let is_word = |text: &str| text.chars().count() > 1 && !text.contains([' ', '/', '#']);
        records.layout != Layout::Rows
            || records.node.values().take(FEW_WORDS).any(|item| {
                item.shape() != Shape::Scalar || {
                    let text = item.cell().into_text();
                    is_word(&text) && text.starts_with(char::is_alphabetic)
                }
            })
    };
    let found = preferring(found, is_wordy);
    let found = preferring(found, |it| it.layout != Layout::KeyedRows || count(it) >= FEW_WORDS);
    let most = found.iter().map(count).max().unwrap_or(0);
    preferring(found, |it| count(it) >= FEW_WORDS || FAR_LARGER * count(it) > most)
}
