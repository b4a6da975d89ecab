//! A typed guess as a row of tiles, or why it makes none.

use unicode_segmentation::UnicodeSegmentation;

use super::alphabet::{Alphabet, MAX_LETTER_LENGTH, MAX_WORD_LENGTH};
use crate::refusal::{Facts, Refusal};
use crate::rules::item::Typed;
use crate::rules::scoring::row::{self, Row};
use crate::rules::settings::Rules;
use crate::text::{excerpt, quoted};

impl Alphabet {
    /// The guess's tiles, and its text as `spell` writes it. `noun` is what a refusal calls a tile.
    pub fn read_guess(
        &self,
        rules: &Rules,
        typed: &Typed,
        noun: &str,
    ) -> Result<(Row, String), Refusal> {
        match typed {
            Typed::Text(text) => {
                let word = self.spell(text);
                Ok((self.read_word(rules, &word, noun)?, word))
            }
            Typed::Symbols(parts) => {
                row::check_length(rules, parts.len(), noun)?;
                let row = parts.iter().map(|part| self.read_tile(part, noun));
                Ok((
                    row.collect::<Result<_, _>>()?,
                    parts.iter().map(|it| self.spell(it)).collect(),
                ))
            }
        }
    }

    fn read_word(&self, rules: &Rules, word: &str, noun: &str) -> Result<Row, Refusal> {
        if let Some(row) = self.ascii_tiles(word).filter(|row| row.len() == rules.row_length()) {
            return Ok(row);
        }
        // Counting graphemes is far cheaper than folding them.
        let graphemes = word.graphemes(true).count();
        if graphemes > MAX_WORD_LENGTH * MAX_LETTER_LENGTH {
            row::check_length(rules, graphemes, noun)?;
        }
        let tiles = self.tiles(word);
        row::check_length(rules, tiles.len(), noun)?;
        tiles.into_iter().map(|tile| tile.map_err(|other| unknown(&other, noun))).collect()
    }

    fn read_tile(&self, typed: &str, noun: &str) -> Result<u16, Refusal> {
        match &self.tiles(&self.spell(typed))[..] {
            [tile] => tile.clone().map_err(|other| unknown(&other, noun)),
            _ => Err(unknown(typed, noun)),
        }
    }
}

fn unknown(typed: &str, noun: &str) -> Refusal {
    let detail = format!("{} is not a {noun} in this game.", quoted(typed));
    Refusal::of(Facts::UnknownSymbol { symbol: excerpt(typed), allowed: Vec::new() }, detail)
}
