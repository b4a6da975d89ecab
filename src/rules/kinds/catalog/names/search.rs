//! The entries that a text may mean: matches while it is typed, and suggestions once it names none.

use std::mem::replace;

use memchr::memmem::Finder;

use super::{Form, Name, NameIndex, Reading, Suggestion, splits};
use crate::rules::entry::Entry;
use crate::rules::kinds::catalog::bare_forms::bare_key;
use crate::rules::kinds::catalog::sketch::Sketch;
use crate::rules::kinds::catalog::spelling::{begun_with_a_slip, misspelled};
use crate::text::{MAX_SUGGESTIONS, loose, plain_words};

/// How many bytes of likely names are read to suggest one that contains what was typed.
const READ_TO_SUGGEST: usize = 256 * 1024;
/// For each way to split a query, so many entries with that title are tried.
const TITLES_TRIED: usize = 2000;

impl NameIndex {
    /// The first `wanted` entries that match `query`, in this order:
    ///
    /// 1. exact matches
    /// 2. names that begin with it, and then translations that do
    /// 3. the entry whose id it is
    /// 4. names with a word that begins with it
    /// 5. entries with an alias that begins with it
    /// 6. names that contain it
    /// 7. entries whose title has it
    ///
    /// Where nothing matches, it forgives a slip.
    pub fn search(&self, entries: &[Entry], query: &str, wanted: usize) -> Vec<usize> {
        if query.trim().is_empty() {
            let own = self.names.iter().filter(|name| name.form == Form::Own);
            return own.take(wanted).map(|name| name.entry).collect();
        }
        if self.is_too_long(query) {
            return Vec::new();
        }
        let (named, words) = (self.find(query), plain_words(query));
        let key = words.concat();
        if key.is_empty() {
            return self.first_distinct(named.iter().copied(), |&entry| entry, wanted);
        }
        let loosely = self.lookups[Reading::Loose as usize].get(&key).into_iter().flatten();
        let is_by_id = |&&at: &&usize| {
            let Entry { id, name, aliases, .. } = &entries[at];
            loose(id) == key && aliases.iter().chain([name]).all(|it| loose(it) != key)
        };
        let (by_id, by_name): (Vec<_>, Vec<_>) = named.iter().chain(loosely).partition(is_by_id);
        let ranked = (by_name.into_iter().copied())
            .chain(self.begun(&key).map(|name| name.entry))
            .chain(by_id.into_iter().copied())
            .chain(self.holding(&key, usize::MAX).map(|name| name.entry))
            .chain(self.titled(&words));
        let found = self.first_distinct(ranked, |&entry| entry, wanted);
        if found.is_empty() { self.forgiving(query, wanted) } else { found }
    }

    /// The names that begin with `key`, with translations last. A name may come twice.
    fn begun(&self, key: &str) -> impl Iterator<Item = &Name> {
        let first = self.names.partition_point(|name| self.key(name) < key);
        let begun = self.names[first..].iter().take_while(move |it| self.key(it).starts_with(key));
        begun.clone().filter(|name| !matches!(name.form, Form::Translated(_))).chain(begun)
    }

    /// The names with a later word that begins with `key`, then those with such an alias, and then
    /// those that contain `key`. A name may come more than once. Each group is looked for only when
    /// it is reached, and a scan reads at most `most_bytes` of names.
    fn holding(&self, key: &str, most_bytes: usize) -> impl Iterator<Item = &Name> {
        let (part, finder) = (Sketch::new(key), Finder::new(key));
        let likely = move || {
            let names = self.names.iter().zip(&self.sketches);
            let likely = names.filter(move |(_, sketch)| sketch.may_contain(&part));
            likely.scan(most_bytes, |left, (name, _)| {
                *left = left.checked_sub(name.key.len())?;
                Some(name)
            })
        };
        let with_word = likely().filter(move |name| {
            let from = |&start: &u16| &self.key(name).as_bytes()[start.into()..];
            name.word_starts.iter().map(from).any(|rest| rest.starts_with(key.as_bytes()))
        });
        let holding = likely().filter(move |name| finder.find(self.key(name).as_bytes()).is_some());
        let aliased = std::iter::once(key).flat_map(|key| self.with_alias(key));
        with_word.chain(aliased).chain(holding)
    }

    /// The entries whose title has `words`, and then those whose title has some and whose name has
    /// the rest.
    fn titled<'a>(&'a self, words: &'a [String]) -> impl Iterator<Item = usize> {
        let side_by_side = splits(words).flat_map(move |(name, title)| {
            let part = name.concat();
            let has_part =
                move |&entry: &usize| self.key(&self.names[self.own_names[entry]]).contains(&part);
            self.titles.with(title).take(TITLES_TRIED).filter(has_part)
        });
        self.titles.with(words).chain(side_by_side)
    }

    /// The entries whose name begins with `query` less its article. Then, for a query of over three
    /// characters, those whose name or its start is one slip from `query`.
    fn forgiving(&self, query: &str, wanted: usize) -> Vec<usize> {
        let (key, bare, key_at) =
            (loose(query), bare_key(query), |place: usize| self.key(&self.names[place]));
        let whole = misspelled(&key, &self.sketches, key_at).into_iter().filter(|it| it.slips == 1);
        let places =
            whole.map(|it| it.place).chain(begun_with_a_slip(&key, &self.sketches, key_at));
        let after_article = self.begun(&bare).filter(|_| !bare.is_empty());
        let names = after_article
            .chain(places.filter(|_| key.chars().count() > 3).map(|place| &self.names[place]));
        self.first_distinct(names.map(|name| name.entry), |&entry| entry, wanted)
    }

    /// The names with an alias that begins with `key`, in order.
    fn with_alias<'a>(&'a self, key: &str) -> impl Iterator<Item = &'a Name> + use<'a> {
        let rest = &self.aliases[self.aliases.partition_point(|(alias, _)| alias.as_str() < key)..];
        let begun = &rest[..rest.partition_point(|(alias, _)| alias.starts_with(key))];
        let mut has_alias = vec![false; if begun.is_empty() { 0 } else { self.names.len() }];
        begun.iter().for_each(|&(_, place)| has_alias[place] = true);
        self.names.iter().zip(has_alias).filter_map(|(name, has_alias)| has_alias.then_some(name))
    }

    /// The entries that `typed`, which names none, may have been meant as, likeliest first. Its
    /// work is bounded, so among very many names that are much alike it may miss some.
    pub fn near(&self, typed: &str) -> Vec<Suggestion> {
        let key = if self.is_too_long(typed) { String::new() } else { loose(typed) };
        if key.is_empty() {
            return Vec::new();
        }
        let mut found = misspelled(&key, &self.sketches, |place| self.key(&self.names[place]));
        found.sort_by_key(|it| (it.slips, self.names[it.place].form != Form::Own));
        let (one_slip, more) = found.split_at(found.partition_point(|found| found.slips <= 1));
        let ranked = (one_slip.iter().map(|found| &self.names[found.place]))
            .chain(self.begun(&key))
            .chain(self.holding(&key, READ_TO_SUGGEST))
            .chain(more.iter().map(|found| &self.names[found.place]));
        let suggestion = |name: &Name| match name.form {
            Form::Translated(nth) => (name.entry, Some(nth.into())),
            _ => (name.entry, None),
        };
        self.first_distinct(ranked.map(suggestion), |&(entry, _)| entry, MAX_SUGGESTIONS)
    }

    fn first_distinct<T>(
        &self,
        found: impl Iterator<Item = T>,
        entry_of: fn(&T) -> usize,
        wanted: usize,
    ) -> Vec<T> {
        let mut is_seen = vec![false; self.own_names.len()];
        found.filter(|it| !replace(&mut is_seen[entry_of(it)], true)).take(wanted).collect()
    }
}
