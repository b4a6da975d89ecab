//! A revision of a pack: what version 1 holds of it, and the rest.

use std::sync::Arc;

use serde::Deserialize;

use super::catalog::Extras;
use super::rules::Rule;
use crate::migrate::v1;
use crate::rules::kinds::catalog::Catalog;
use crate::rules::kinds::words::{Alphabet, WordGroup, WordList};
use crate::rules::{About, Content};

#[derive(Deserialize)]
pub struct Pack<'a> {
    #[serde(borrow)]
    base: v1::Pack<'a>,
    additions: Vec<Addition>,
}

/// A pack has only those that it uses.
#[derive(Deserialize)]
enum Addition {
    /// In the order of the characters.
    ReadAs(Vec<(char, String)>),
    /// For each group of words, the positions of those that are never shown.
    NeverShown(Vec<Vec<u32>>),
    /// One list for each preset.
    PresetRules(Vec<Vec<Rule>>),
    Catalog(Extras),
    /// In place of the base's content, which is an empty list of words.
    Equations,
}

impl Pack<'_> {
    /// `None` where an addition is for another kind of pack.
    pub fn into_parts(self) -> Option<(About, Content)> {
        let (mut about, content) = self.base.into_parts();
        let add = |content, addition: Addition| addition.add_to(content, &mut about);
        let content = self.additions.into_iter().try_fold(content, add)?;
        Some((about, content))
    }
}

impl Addition {
    fn add_to(self, content: Content, about: &mut About) -> Option<Content> {
        match self {
            Self::ReadAs(pairs) => change_words(content, |alphabet, _| {
                let letters = alphabet.symbols().iter().map(|letter| letter.id.clone());
                *alphabet = Alphabet::new(&about.language, pairs.into_iter().collect(), letters);
            }),
            Self::NeverShown(positions) => change_words(content, |_, groups| {
                groups.iter_mut().zip(positions).for_each(|(group, it)| group.never_shown = it);
            }),
            Self::PresetRules(lists) => {
                for (preset, rules) in about.presets.iter_mut().zip(lists) {
                    rules.into_iter().for_each(|rule| rule.add_to(&mut preset.rules));
                }
                Some(content)
            }
            Self::Catalog(extras) => {
                let Content::Catalog(catalog) = content else { return None };
                let mut parts = Arc::into_inner(catalog)?.into_parts();
                extras.add_to(&mut parts);
                Some(Content::Catalog(Arc::new(Catalog::new(parts))))
            }
            Self::Equations => Some(Content::Equations(Arc::default())),
        }
    }
}

fn change_words(
    content: Content,
    change: impl FnOnce(&mut Alphabet, &mut [WordGroup]),
) -> Option<Content> {
    let Content::Words(words) = content else { return None };
    let (mut alphabet, mut groups) = Arc::into_inner(words)?.into_parts();
    change(&mut alphabet, &mut groups);
    Some(Content::Words(Arc::new(WordList::new(alphabet, groups))))
}
