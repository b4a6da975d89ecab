//! Finds where in a document the entries or the words are.

use std::cmp::Reverse;

use super::document::{Document, Node, Shape};
use super::layout::{self, Layout};
use crate::import::options::Options;
use crate::import::report::{Report, list_some, shell_word};
use crate::import::vocabulary::heads_names;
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
    /// `--records` or `--guess-records`, and the paths that it gives.
    pub flag: &'static str,
    pub paths: &'a [String],
}

#[derive(Clone)]
pub struct Records<'a> {
    pub node: Node<'a>,
    pub layout: Layout,
    /// The keys that lead to it, joined by dots.
    pub path: String,
}

struct Search<'a> {
    is_words: bool,
    flag: &'static str,
    options: &'a Options,
    found: Vec<Records<'a>>,
}

/// The records at each of `wanted.paths`, or the likeliest if no path is given. A program may have
/// several literals under one name.
pub fn find<'a>(
    document: &'a Document,
    wanted: Wanted,
    options: &'a Options,
    report: &mut Report,
) -> Result<Vec<Records<'a>>, String> {
    let mut root = document.root();
    if !document.is_program && root.values().count() == 1 {
        root = root.values().next().unwrap_or(root);
    }
    let Wanted { is_words, flag, .. } = wanted;
    let search = || Search { is_words, flag, options, found: Vec::new() };
    let mut chosen = Vec::new();
    for path in wanted.paths {
        let (keys, mut search) =
            (path.trim_start_matches('$').trim_start_matches(['.', '/']), search());
        let nodes = follow(root, keys).map_err(|why| format!("{flag} names {why}."))?;
        nodes.into_iter().for_each(|node| search.look_at(node, keys.to_owned()));
        chosen.extend(search.choose()?);
    }
    if !chosen.is_empty() {
        return Ok(chosen);
    }
    let mut search = search();
    match document.is_program && !has_a_constant_for_each_row(root) {
        true => search.look_into(root, ""),
        false => search.look_at(root, String::new()),
    }
    let chosen = search.choose()?;
    if let Some(Records { path, .. }) = chosen.first().filter(|first| !first.path.is_empty()) {
        let mut others = search.found.iter().filter(|other| other.path != *path).peekable();
        let advice = match others.peek() {
            Some(_) => {
                let paths = list_some(others.map(|it| quoted(&it.path)));
                format!(" For {paths}, give {flag}.")
            }
            None => String::new(),
        };
        report.say(format!("  The {} are under {}.{advice}", search.what(), quoted(path)));
    }
    Ok(chosen)
}

fn has_a_constant_for_each_row(program: Node) -> bool {
    let is_row = |node: Node| node.members().take(MAX_PLACES).any(|(key, _)| heads_names(&key));
    program.values().nth(2).is_some() && program.values().all(is_row)
}

/// Keys are split by `.` or `/`, and may hold either. An error gives the rest of the path, and the
/// keys that it could have begun with.
fn follow<'a>(node: Node<'a>, path: &str) -> Result<Vec<Node<'a>>, String> {
    let named: Vec<Node> =
        node.members().filter(|(key, _)| key == path).map(|(_, it)| it).collect();
    if path.is_empty() || !named.is_empty() {
        return Ok(if path.is_empty() { vec![node] } else { named });
    }
    let step = |(key, value): (String, Node<'a>)| {
        Some((value, path.strip_prefix(&key)?.strip_prefix(['.', '/'])?))
    };
    match node.members().filter_map(step).min_by_key(|(_, rest)| rest.len()) {
        Some((value, rest)) => follow(value, rest),
        None => {
            let keys = either(node.members().take(MAX_PLACES).map(|(key, _)| quoted(&key)));
            Err(format!("{}, and the keys there are {keys}", quoted(path)))
        }
    }
}

impl<'a> Search<'a> {
    fn what(&self) -> &'static str {
        if self.is_words { "words" } else { "rows" }
    }

    fn choose(&self) -> Result<Vec<Records<'a>>, String> {
        let mut found = self.found.clone();
        found.sort_by_key(|records| Reverse(records.node.size()));
        let likely = if self.is_words { likely_words(found) } else { likely_tables(found) };
        let (what, mut paths) = (self.what(), Vec::from_iter(likely.iter().map(|it| &it.path)));
        paths.dedup();
        match paths[..] {
            [] => Err(format!("there are no {what} in this file.")),
            [only] => Ok(self.found.iter().filter(|it| it.path == *only).cloned().collect()),
            [largest, .., smallest] => {
                let example = if self.is_words { smallest } else { largest };
                let (example, paths) =
                    (shell_word(example), either(paths.iter().map(|it| quoted(it))));
                let flag = self.flag;
                let guesses = if self.is_words && flag == "--records" {
                    " For words that may only be guessed, give --guess-records."
                } else {
                    ""
                };
                Err(format!(
                    "the {what} could be under {paths}. Give {flag} for each that you want, such as {flag} {example}.{guesses}"
                ))
            }
        }
    }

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
        first_row.any(|(key, _)| heads_names(&key))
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
        let has_values = records.node.values().any(|it| it.size() > 1 || !it.cell().is_empty());
        records.layout != Layout::Rows && has_values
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
