//! Finding a catalog's entries by what people type.

mod search;

use std::borrow::Cow;
use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use smallvec::SmallVec;
use strum::EnumCount;

use super::bare_forms::{bare_forms, bare_key};
use super::short_forms::other_forms;
use super::sketch::Sketch;
use super::titles::TitleIndex;
use crate::rules::entry::Entry;
use crate::text::{caseless, longest_typing, loose, plain_words};

/// A text of more words is not tried as a name and a title side by side.
const MOST_WORDS_TO_SPLIT: usize = 16;

type Lookup = HashMap<String, SmallVec<[usize; 1]>>;

/// The ways in which a text may name an entry, from the strictest.
#[derive(Clone, Copy, EnumCount)]
enum Reading {
    /// These three ignore only case.
    Name,
    IdOrAlias,
    Translation,
    /// These three have `loose` keys. In order: of names, ids and aliases; of the `other_forms` of
    /// names and aliases; and of translations.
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
    /// Every name in each of its forms, sorted by key.
    names: Vec<Name>,
    /// One for each of `names`. They have their own list so that a scan reads little memory.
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
struct NewName {
    key: String,
    name: Name,
}

impl NewName {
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
                other_forms(&entry.name, &words).iter().map(|it| NewName::new(at, it, Form::Short)),
            );
            sorted.extend(
                bare_forms(&entry.name, &words).iter().map(|it| NewName::new(at, it, Form::Bare)),
            );
            sorted.push(NewName::new(at, &words, Form::Own));
            let mut seen = BTreeSet::from([words]);
            for (nth, (_, name)) in (0..).zip(&entry.translations) {
                let words = plain_words(name);
                if seen.insert(words.clone()) {
                    sorted.push(NewName::new(at, &words, Form::Translated(nth)));
                    sorted.extend(
                        bare_forms(name, &words).iter().map(|it| NewName::new(at, it, Form::Bare)),
                    );
                }
            }
        }
        let order = |it: &NewName| &entries[it.name.entry].name;
        sorted.sort_by(|a, b| a.key.cmp(&b.key).then_with(|| order(a).cmp(order(b))));

        let (own_names, titles) = (vec![0; entries.len()], TitleIndex::new(entries));
        let mut index = Self { own_names, titles, ..Self::default() };
        for NewName { key, mut name } in sorted {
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

    /// Files the entry's name, id, aliases and translations. Call it just before the entry's own
    /// name is pushed to `names`.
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

    /// Text that is too long names nothing, and folding its case and accents could take many
    /// milliseconds.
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
}

/// Each way to take `words` as a name and a title, with either first.
fn splits(words: &[String]) -> impl Iterator<Item = (&[String], &[String])> {
    let halves = (1..words.len())
        .filter(|_| words.len() <= MOST_WORDS_TO_SPLIT)
        .map(|at| words.split_at(at));
    halves.flat_map(|(first, second)| [(first, second), (second, first)])
}
