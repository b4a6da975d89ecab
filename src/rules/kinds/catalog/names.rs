//! Finding a catalog's entries by what people type.

use std::collections::HashMap;

use memchr::memmem::Finder;
use smallvec::SmallVec;

use crate::rules::entry::Entry;
use crate::text::{MAX_SUGGESTIONS, caseless, loose, plain_words, slips, slips_allowed};

type Lookup = HashMap<String, SmallVec<[usize; 1]>>;

pub struct NameIndex {
    /// Names without case, then ids and aliases without case, then all three as `loose` keys.
    lookups: [Lookup; 3],
    /// In alphabetical order.
    names: Vec<Name>,
    /// The `loose` key of each of `names`, and a line end after each, so that one scan searches all.
    keys: String,
    /// The `loose` key of each alias, with its entry's place in `names`.
    aliases: Vec<(String, usize)>,
}

struct Name {
    entry: usize,
    /// Where its key lies in `keys`.
    key: std::ops::Range<usize>,
    /// The offsets in its key at which a word begins, after the first.
    word_starts: SmallVec<[u16; 8]>,
    letters: u64,
}

/// A rough set of the characters in `key`. One slip changes at most two of its bits.
fn letters(key: &str) -> u64 {
    key.chars().fold(0, |set, c| set | 1 << (u32::from(c) % 64))
}

impl NameIndex {
    pub fn new(entries: &[Entry]) -> Self {
        let mut sorted: Vec<_> =
            entries.iter().map(|entry| plain_words(&entry.name)).zip(0..).collect();
        sorted.sort_by_cached_key(|(words, at): &(_, usize)| (words.concat(), &entries[*at].name));

        let mut index = Self {
            lookups: Default::default(),
            names: Vec::new(),
            keys: String::new(),
            aliases: Vec::new(),
        };
        for (words, at) in sorted {
            index.add(&entries[at], at, &words);
        }
        index
    }

    fn add(&mut self, entry: &Entry, at: usize, words: &[String]) {
        let mut file = |lookup: usize, key: String| {
            if !key.is_empty() {
                let found = self.lookups[lookup].entry(key).or_default();
                if found.last() != Some(&at) {
                    found.push(at);
                }
            }
        };
        let key = words.concat();
        file(0, caseless(&entry.name));
        file(2, key.clone());
        for other in entry.aliases.iter().chain([&entry.id]) {
            file(1, caseless(other));
            file(2, loose(other));
        }
        self.aliases.extend(entry.aliases.iter().map(|alias| (loose(alias), self.names.len())));

        let ends = words.iter().scan(0, |end, word| {
            *end += word.len() as u16;
            Some(*end)
        });
        let start = self.keys.len();
        self.names.push(Name {
            entry: at,
            key: start..start + key.len(),
            word_starts: ends.take(words.len().saturating_sub(1)).collect(),
            letters: letters(&key),
        });
        self.keys.extend([&key, "\n"]);
    }

    /// The entries that `typed` names, by the strictest reading that names any.
    pub fn find(&self, typed: &str) -> &[usize] {
        let [names, others, loosely] = &self.lookups;
        let exact = caseless(typed);
        let found =
            names.get(&exact).or_else(|| others.get(&exact)).or_else(|| loosely.get(&loose(typed)));
        found.map_or(&[], |entries| entries)
    }

    /// The first `wanted` of: exact matches, then names that begin with `query`, names with a word
    /// that does, names that contain it, and entries with an alias that begins with it.
    pub fn search(&self, query: &str, wanted: usize) -> Vec<usize> {
        if query.trim().is_empty() {
            return self.names.iter().take(wanted).map(|name| name.entry).collect();
        }
        let key = loose(query);
        let mut ranked = self.find(query).to_vec();
        if !key.is_empty() {
            ranked.extend(self.lookups[2].get(&key).into_iter().flatten());
            ranked.extend(self.partial_matches(&key, wanted).into_iter().flatten());
            let aliased = self.aliases.iter().filter(|(alias, _)| alias.starts_with(&key));
            ranked.extend(aliased.map(|&(_, place)| self.names[place].entry));
        }
        first_distinct(ranked, wanted)
    }

    /// Up to `wanted` entries each that hold `key` at the start, at a word's start, and elsewhere.
    fn partial_matches(&self, key: &str, wanted: usize) -> [Vec<usize>; 3] {
        let mut tiers: [Vec<usize>; 3] = Default::default();
        let (finder, keys) = (Finder::new(key), self.keys.as_bytes());
        let (mut from, mut names) = (0, self.names.iter());
        while tiers[0].len() < wanted
            && let Some(offset) = finder.find(&keys[from..])
            && let Some(name) = names.find(|name| name.key.end > from + offset)
        {
            let begins_word = |&start: &u16| {
                keys[name.key.start + usize::from(start)..].starts_with(key.as_bytes())
            };
            let tier = match from + offset == name.key.start {
                true => 0,
                false if name.word_starts.iter().any(begins_word) => 1,
                false => 2,
            };
            if tiers[tier].len() < wanted {
                tiers[tier].push(name.entry);
            }
            from = name.key.end;
        }
        tiers
    }

    /// The entries that `typed` may have been meant as, likeliest first.
    pub fn near(&self, typed: &str) -> Vec<usize> {
        let key = loose(typed);
        if key.is_empty() {
            return Vec::new();
        }
        let (allowed, typed_letters) = (slips_allowed(&key), letters(&key));
        let mut misspelled: Vec<(usize, usize)> = (self.names.iter())
            .filter(|name| (name.letters ^ typed_letters).count_ones() as usize <= 2 * allowed)
            .filter_map(|name| {
                Some((slips(&key, &self.keys[name.key.clone()], allowed)?, name.entry))
            })
            .collect();
        misspelled.sort_by_key(|&(slips, _)| slips);

        let (one_slip, more) =
            misspelled.split_at(misspelled.partition_point(|&(slips, _)| slips <= 1));
        let ranked = (one_slip.iter().map(|&(_, entry)| entry))
            .chain(self.search(typed, MAX_SUGGESTIONS))
            .chain(more.iter().map(|&(_, entry)| entry));
        first_distinct(ranked, MAX_SUGGESTIONS)
    }
}

fn first_distinct(entries: impl IntoIterator<Item = usize>, wanted: usize) -> Vec<usize> {
    let mut seen = std::collections::HashSet::new();
    entries.into_iter().filter(|&entry| seen.insert(entry)).take(wanted).collect()
}
