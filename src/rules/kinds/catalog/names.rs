//! Finding a catalog's entries by what people type.

use std::collections::{BTreeSet, HashMap};
use std::mem::replace;
use std::ops::Range;

use memchr::memmem::Finder;
use smallvec::SmallVec;
use strum::EnumCount;

use super::short_forms::other_forms;
use super::sketch::Sketch;
use super::spelling::misspelled;
use crate::rules::entry::Entry;
use crate::text::{MAX_SUGGESTIONS, caseless, longest_typing, loose, plain_words};

/// How many bytes of likely names are read to suggest one that contains what was typed.
const READ_TO_SUGGEST: usize = 256 * 1024;

type Lookup = HashMap<String, SmallVec<[usize; 1]>>;

/// The ways in which a text may name an entry, from the strictest.
#[derive(Clone, Copy, EnumCount)]
enum Reading {
    /// These three ignore only case.
    Name,
    IdOrAlias,
    Translation,
    /// These have `loose` keys: of names, ids and aliases, of their `other_forms`, and of translations.
    Loose,
    ShortForm,
    LooseTranslation,
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Own,
    Short,
    Translated,
}

#[derive(Default)]
pub struct NameIndex {
    /// One for each `Reading`.
    lookups: [Lookup; Reading::COUNT],
    /// In all their forms, in the order of their keys.
    names: Vec<Name>,
    /// One for each of `names`, and apart from them, so that a scan reads little memory.
    sketches: Vec<Sketch>,
    /// The `loose` key of each of `names`.
    keys: String,
    /// The `loose` key of each alias, with its entry's place in `names`. Sorted.
    aliases: Vec<(String, usize)>,
    /// The characters in the longest key of `lookups`.
    longest: usize,
}

struct Name {
    entry: usize,
    form: Form,
    /// Where its key lies in `keys`.
    key: Range<usize>,
    /// The offsets in its key at which a word begins, after the first.
    word_starts: SmallVec<[u16; 8]>,
}

/// A name that has no place in the index yet.
struct Spelled {
    key: String,
    name: Name,
}

impl Spelled {
    fn new(entry: usize, words: &[String], form: Form) -> Self {
        let ends = words.iter().scan(0, |end, word| {
            *end += word.len() as u16;
            Some(*end)
        });
        let word_starts = ends.take(words.len().saturating_sub(1)).collect();
        Self { key: words.concat(), name: Name { entry, form, key: 0..0, word_starts } }
    }
}

impl NameIndex {
    pub fn new(entries: &[Entry]) -> Self {
        let mut sorted = Vec::with_capacity(entries.len());
        for (at, entry) in entries.iter().enumerate() {
            let words = plain_words(&entry.name);
            sorted.extend(
                other_forms(&entry.name, &words).iter().map(|it| Spelled::new(at, it, Form::Short)),
            );
            sorted.push(Spelled::new(at, &words, Form::Own));
            let translated = entry.translations.iter().map(|(_, name)| plain_words(name));
            let translated: BTreeSet<_> = translated.filter(|other| *other != words).collect();
            sorted.extend(translated.iter().map(|it| Spelled::new(at, it, Form::Translated)));
        }
        let order = |it: &Spelled| &entries[it.name.entry].name;
        sorted.sort_by(|a, b| a.key.cmp(&b.key).then_with(|| order(a).cmp(order(b))));

        let mut index = Self::default();
        for Spelled { key, mut name } in sorted {
            match name.form {
                Form::Own => index.add(&entries[name.entry], name.entry, &key),
                Form::Short => index.file(Reading::ShortForm, key.clone(), name.entry),
                Form::Translated => index.file(Reading::LooseTranslation, key.clone(), name.entry),
            }
            name.key = index.keys.len()..index.keys.len() + key.len();
            index.names.push(name);
            index.sketches.push(Sketch::new(&key));
            index.keys.push_str(&key);
        }
        index.aliases.sort_unstable();
        index
    }

    fn file(&mut self, reading: Reading, key: String, entry: usize) {
        if !key.is_empty() {
            self.longest = self.longest.max(key.chars().count());
            let found = self.lookups[reading as usize].entry(key).or_default();
            if found.last() != Some(&entry) {
                found.push(entry);
            }
        }
    }

    /// Files all that names the entry whose own name comes next in `names`.
    fn add(&mut self, entry: &Entry, at: usize, key: &str) {
        self.file(Reading::Name, caseless(&entry.name), at);
        self.file(Reading::Loose, key.to_owned(), at);
        for other in entry.aliases.iter().chain([&entry.id]) {
            self.file(Reading::IdOrAlias, caseless(other), at);
            self.file(Reading::Loose, loose(other), at);
        }
        let own = caseless(&entry.name);
        let translated = entry.translations.iter().map(|(_, name)| caseless(name));
        for other in translated.filter(|other| *other != own) {
            self.file(Reading::Translation, other, at);
        }
        for alias in &entry.aliases {
            let words = plain_words(alias);
            for other in other_forms(alias, &words) {
                self.file(Reading::ShortForm, other.concat(), at);
                self.aliases.push((other.concat(), self.names.len()));
            }
            self.aliases.push((words.concat(), self.names.len()));
        }
    }

    fn key(&self, name: &Name) -> &str {
        &self.keys[name.key.clone()]
    }

    /// Such text names nothing, and folding its case and accents could take many milliseconds.
    fn is_too_long(&self, typed: &str) -> bool {
        typed.trim().chars().nth(longest_typing(self.longest)).is_some()
    }

    /// The entries that `typed` names, by the strictest reading that names any.
    pub fn find(&self, typed: &str) -> &[usize] {
        if self.is_too_long(typed) {
            return &[];
        }
        let (exact, loosely) = self.lookups.split_at(Reading::Loose as usize);
        let key = caseless(typed);
        let found = exact.iter().find_map(|lookup| lookup.get(&key)).or_else(|| {
            let key = loose(typed);
            loosely.iter().find_map(|lookup| lookup.get(&key))
        });
        found.map_or(&[], |entries| entries)
    }

    /// The first `wanted` of: exact matches, then names that begin with `query`, translations that
    /// do, names with a word that does, entries with an alias that does, and names that contain it.
    pub fn search(&self, query: &str, wanted: usize) -> Vec<usize> {
        if query.trim().is_empty() {
            let own = self.names.iter().filter(|name| name.form == Form::Own);
            return own.take(wanted).map(|name| name.entry).collect();
        }
        if self.is_too_long(query) {
            return Vec::new();
        }
        let (exact, key) = (self.find(query).iter().copied(), loose(query));
        if key.is_empty() {
            return self.first_distinct(exact, wanted);
        }
        let loosely =
            self.lookups[Reading::Loose as usize].get(&key).into_iter().flatten().copied();
        let partly = self.partial_matches(&key, usize::MAX);
        self.first_distinct(exact.chain(loosely).chain(partly), wanted)
    }

    /// What `search` ranks after the exact matches, with repeats. Each group is looked for only when
    /// it is reached, and one that needs a scan reads `most_bytes` of names at most.
    fn partial_matches(&self, key: &str, most_bytes: usize) -> impl Iterator<Item = usize> {
        let first = self.names.partition_point(|name| self.key(name) < key);
        let begun = self.names[first..].iter().take_while(move |it| self.key(it).starts_with(key));
        let begun = begun.clone().filter(|name| name.form != Form::Translated).chain(begun);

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
        begun.chain(with_word).chain(aliased).chain(holding).map(|name| name.entry)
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
    pub fn near(&self, typed: &str) -> Vec<usize> {
        let key = if self.is_too_long(typed) { String::new() } else { loose(typed) };
        if key.is_empty() {
            return Vec::new();
        }
        let found = misspelled(&key, &self.sketches, |place| self.key(&self.names[place]));
        let (one_slip, more) = found.split_at(found.partition_point(|found| found.slips <= 1));
        let ranked = (one_slip.iter().map(|found| self.names[found.place].entry))
            .chain(self.partial_matches(&key, READ_TO_SUGGEST))
            .chain(more.iter().map(|found| self.names[found.place].entry));
        self.first_distinct(ranked, MAX_SUGGESTIONS)
    }

    fn first_distinct(&self, entries: impl Iterator<Item = usize>, wanted: usize) -> Vec<usize> {
        let mut is_seen = vec![false; self.names.len()];
        entries.filter(|&entry| !replace(&mut is_seen[entry], true)).take(wanted).collect()
    }
}
