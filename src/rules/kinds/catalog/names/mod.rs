//! Finding a catalog's entries by what people type.

use std::borrow::Cow;
use std::collections::{BTreeSet, HashMap};
use std::mem::replace;
use std::ops::Range;

use memchr::memmem::Finder;
use smallvec::SmallVec;
use strum::EnumCount;

use super::bare_forms::{bare_forms, bare_key};
use super::short_forms::other_forms;
use super::sketch::Sketch;
use super::spelling::{begun_with_a_slip, misspelled};
use super::titles::TitleIndex;
use crate::rules::entry::Entry;
use crate::text::{MAX_SUGGESTIONS, caseless, longest_typing, loose, plain_words};

/// How many bytes of likely names are read to suggest one that contains what was typed.
const READ_TO_SUGGEST: usize = 256 * 1024;

/// A text of more words is not tried as a name and a title side by side.
const MOST_WORDS_TO_SPLIT: usize = 16;
/// For each way to split a query, so many entries with that title are tried.
const TITLES_TRIED: usize = 2000;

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
    /// Of the `bare_forms` of names and translations.
    Bare,
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Own,
    Short,
    Bare,
    /// With its position among the entry's translations.
    Translated(u16),
}

/// An entry, and which of its translations to call it by, if any.
pub type Suggestion = (usize, Option<usize>);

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
    /// For each entry, the place of its own name in `names`.
    own_names: Vec<usize>,
    titles: TitleIndex,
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
            sorted.extend(
                bare_forms(&entry.name, &words).iter().map(|it| Spelled::new(at, it, Form::Bare)),
            );
            sorted.push(Spelled::new(at, &words, Form::Own));
            let mut seen = BTreeSet::from([words]);
            for (nth, (_, name)) in (0..).zip(&entry.translations) {
                let words = plain_words(name);
                if seen.insert(words.clone()) {
                    sorted.push(Spelled::new(at, &words, Form::Translated(nth)));
                    sorted.extend(
                        bare_forms(name, &words).iter().map(|it| Spelled::new(at, it, Form::Bare)),
                    );
                }
            }
        }
        let order = |it: &Spelled| &entries[it.name.entry].name;
        sorted.sort_by(|a, b| a.key.cmp(&b.key).then_with(|| order(a).cmp(order(b))));

        let (own_names, titles) = (vec![0; entries.len()], TitleIndex::new(entries));
        let mut index = Self { own_names, titles, ..Self::default() };
        for Spelled { key, mut name } in sorted {
            match name.form {
                Form::Own => index.add(&entries[name.entry], name.entry, &key),
                Form::Short => index.file(Reading::ShortForm, key.clone(), name.entry),
                Form::Bare => index.file(Reading::Bare, key.clone(), name.entry),
                Form::Translated(_) => {
                    index.file(Reading::LooseTranslation, key.clone(), name.entry)
                }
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
        self.own_names[at] = self.names.len();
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

    /// The entries that `typed` names, by the strictest reading that names any. The loosest is a name
    /// and its entry's title side by side, as in "Orvo - Slow Comet".
    pub fn find(&self, typed: &str) -> Cow<'_, [usize]> {
        if self.is_too_long(typed) {
            return Cow::default();
        }
        self.named(typed).map_or_else(|| self.named_with_title(typed).into(), Cow::Borrowed)
    }

    fn named(&self, typed: &str) -> Option<&[usize]> {
        let (exact, loosely) = self.lookups.split_at(Reading::Loose as usize);
        let loosely = |key: String| loosely.iter().find_map(|lookup| lookup.get(&key));
        let key = caseless(typed);
        let found = exact.iter().find_map(|lookup| lookup.get(&key));
        Some(found.or_else(|| loosely(loose(typed))).or_else(|| loosely(bare_key(typed)))?)
    }

    fn named_with_title(&self, typed: &str) -> Vec<usize> {
        let words = plain_words(typed);
        let mut found = BTreeSet::new();
        for (name, title) in splits(&words) {
            let title =
                title.strip_prefix(&["by".to_owned()]).filter(|it| !it.is_empty()).unwrap_or(title);
            let keys = [name.concat(), bare_key(&name.join(" "))];
            let named = self
                .lookups
                .iter()
                .flat_map(|lookup| keys.iter().filter_map(|key| lookup.get(key)));
            found.extend(named.flatten().filter(|&&entry| self.titles.has(entry, title)));
        }
        found.into_iter().collect()
    }

    /// The first `wanted` of: exact matches, then names that begin with `query`, translations that
    /// do, an entry whose id it is, names with a word that begins so, entries with an alias that
    /// does, names that contain it, and entries whose title has it. Where there is none of these,
    /// it forgives a slip.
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

    /// The translations come last.
    fn begun(&self, key: &str) -> impl Iterator<Item = &Name> {
        let first = self.names.partition_point(|name| self.key(name) < key);
        let begun = self.names[first..].iter().take_while(move |it| self.key(it).starts_with(key));
        begun.clone().filter(|name| !matches!(name.form, Form::Translated(_))).chain(begun)
    }

    /// The names that have `key` further in, with repeats. Each group is looked for only when it is
    /// reached, and one that needs a scan reads `most_bytes` of names at most.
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

    /// The entries with a name that is a slip from `query`, or that begins so, or that begins as
    /// `query` does after its article.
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

/// Each way to take `words` as a name and a title, with either first.
fn splits(words: &[String]) -> impl Iterator<Item = (&[String], &[String])> {
    let halves = (1..words.len())
        .filter(|_| words.len() <= MOST_WORDS_TO_SPLIT)
        .map(|at| words.split_at(at));
    halves.flat_map(|(first, second)| [(first, second), (second, first)])
}
