//! Writes the files of a new pack, for a person to read and edit.

use std::fmt::Write;

use super::fault::Faults;
use super::folder::{Folder, MANIFEST};
use super::kinds::cell::{write_cell, write_list, write_text};
use super::kinds::entries::{self, column_of};
use super::kinds::words;
use super::manifest;
use crate::rules::kinds::words::Alphabet;
use crate::rules::{Attribute, Entry, Pack};
use crate::text::is_blank;

/// A pack that is not on disk yet: the name and text of each file.
pub struct Draft(pub Vec<(&'static str, String)>);

fn string(text: &str) -> toml::Value {
    text.into()
}

fn heading(kind: &str, name: &str, description: &str) -> String {
    format!(
        "kind = \"{kind}\"\nname = {}\ndescription = {}\n# credit = \"Where the data comes from. Players see this.\"\n",
        string(name),
        string(description)
    )
}

const PRESET: &str = "\n[[presets]]\nid = \"classic\"\nname = \"Classic\"\n\n[presets.rules]\n";

impl Draft {
    /// Its preset hints on every attribute. An entry with an empty `id` gets a slug when it is read.
    pub fn catalog(
        name: &str,
        language: &str,
        attributes: &[Attribute],
        entries: impl Iterator<Item = Entry> + Clone,
    ) -> Result<Self, csv::Error> {
        let keys =
            toml::Value::Array(attributes.iter().map(|attribute| string(&attribute.key)).collect());
        let mut text =
            heading("catalog", name, "Name the hidden entry. Each guess shows how it compares.");
        _ = write!(
            text,
            "language = {}\n{PRESET}attributes = {keys}\nunlimited = true  # or: max_guesses = 8\n",
            string(language)
        );
        text += "\n# A type is text, list, number, date or scale. A scale lists its steps: scale = [\"low\", \"high\"].\n";
        text += "# With near = 5, a number, date or scale within 5 units, days or steps is a partial match.";
        for Attribute { key, label, value_type, unit, .. } in attributes {
            _ = write!(
                text,
                "\n[[attributes]]\nkey = {}\nlabel = {}\ntype = \"{value_type}\"\n",
                string(key),
                string(label)
            );
            text.extend(unit.iter().map(|unit| format!("unit = {}\n", string(unit))));
        }
        Ok(Self(vec![(MANIFEST, text), (entries::FILE, table(attributes, entries)?)]))
    }

    /// `lists` are the answers and the other guesses, with a word on each line. An alphabet that need
    /// not be listed is a comment, so that a word with a new letter can be added.
    pub fn words(
        name: &str,
        language: &str,
        alphabet: &Alphabet,
        must_be_listed: bool,
        length: usize,
        [answers, guesses]: [String; 2],
    ) -> Self {
        let description = "Find the hidden word. Each guess shows which letters are in place, and which belong elsewhere.";
        let mut text = heading("words", name, description);
        let letters = alphabet.symbols().iter().map(|letter| string(&letter.id));
        _ = write!(
            text,
            "language = {}\n# The tiles, such as \"a\" or \"ch\". Any other accent folds.\n{}alphabet = {}\n\
             {PRESET}length = {length}\nmax_guesses = 6\n",
            string(language),
            if must_be_listed { "" } else { "# " },
            toml::Value::Array(letters.collect()),
        );
        if !alphabet.read_as().is_empty() {
            text += "\n# In words and guesses, each of these characters stands for the text after it.\n[read_as]\n";
        }
        for (typed, read) in alphabet.read_as() {
            let is_unseen = is_blank(&typed.to_string());
            let typed =
                if is_unseen { format!("\\U{:08X}", u32::from(*typed)) } else { typed.to_string() };
            _ = writeln!(text, "\"{typed}\" = {}", string(read));
        }
        Self(vec![(MANIFEST, text), (words::ANSWERS, answers), (words::GUESSES, guesses)])
    }

    /// The pack as a server would read it from a folder named `id`.
    pub fn check(&self, id: &str) -> Result<Pack, Faults> {
        let files: Vec<(&str, &str)> =
            self.0.iter().map(|(name, text)| (*name, text.as_str())).collect();
        manifest::read(&Folder::Files(id, &files))
    }
}

fn table(
    attributes: &[Attribute],
    entries: impl Iterator<Item = Entry> + Clone,
) -> Result<String, csv::Error> {
    type Own = fn(&Entry) -> String;
    let own: [(&str, Own); 5] = [
        ("name", |entry| write_text(&entry.name)),
        ("id", |entry| write_text(&entry.id)),
        ("aliases", |entry| write_list(&entry.aliases)),
        ("title", |entry| write_text(entry.title.as_deref().unwrap_or_default())),
        ("images.icon", |entry| entry.images.iter().map(|(_, url)| write_text(url)).collect()),
    ];
    // `aliases` is there even when empty, since it is what people most often add.
    let is_used = |(heading, cell): &(&str, Own)| {
        *heading == "aliases" || entries.clone().any(|entry| !cell(&entry).is_empty())
    };
    let own: Vec<_> = own.into_iter().filter(is_used).collect();

    let mut writer = csv::Writer::from_writer(Vec::new());
    let keys = attributes.iter().map(|attribute| column_of(&attribute.key));
    writer.write_record(own.iter().map(|(heading, _)| heading.to_string()).chain(keys))?;
    for entry in entries {
        writer.write_record(
            own.iter().map(|(_, cell)| cell(&entry)).chain(entry.cells.iter().map(write_cell)),
        )?;
    }
    writer.flush()?;
    let text = String::from_utf8_lossy(writer.get_ref());
    // Without a BOM, Excel reads UTF-8 as a Windows code page.
    Ok(if text.is_ascii() { text.into_owned() } else { format!("\u{feff}{text}") })
}
