//! Writes the files of a new pack, for a person to read and edit.

use std::collections::HashSet;
use std::fmt::Write;

use jiff::civil::Date;

use super::entries::{Starts, entries_csv};
use crate::pack::fault::Faults;
use crate::pack::file_names::{ENTRIES, MANIFEST};
use crate::pack::folder::Folder;
use crate::pack::id::is_id;
use crate::pack::kinds::words;
use crate::pack::manifest::{self, Inspected};
use crate::pack::media::MediaPaths;
use crate::rules::kinds::words::Alphabet;
use crate::rules::{Attribute, Clue, Entry, GivenClue};
use crate::text::is_blank;

/// A pack that is not on disk yet.
#[derive(Default)]
pub struct NewPack {
    /// The name and text of each file.
    pub texts: Vec<(&'static str, String)>,
    pub media: MediaPaths,
}

/// What a new pack of any kind says of itself.
pub struct Heading<'a> {
    pub name: &'a str,
    pub language: &'a str,
    pub first_daily: Date,
    /// The lines of the first preset's schedule.
    pub schedule: Option<Vec<String>>,
}

/// A preset of a new catalog.
pub enum NewPreset {
    /// It hints on every attribute, and on the distance.
    Classic,
    Clues {
        name: String,
        clues: Vec<GivenClue>,
    },
}

/// All of a new catalog but its entries.
pub struct NewCatalog<'a> {
    pub heading: Heading<'a>,
    pub attributes: &'a [Attribute],
    pub clues: &'a [Clue],
    /// The first is the default.
    pub presets: Vec<NewPreset>,
    pub has_places: bool,
    pub starts: Option<Starts>,
    pub media: MediaPaths,
}

/// Displays as a TOML string, with its quotes and escapes.
fn string(text: &str) -> toml::Value {
    text.into()
}

/// The first keys of `pack.toml`.
fn preamble(kind: &str, heading: &Heading, description: &str) -> String {
    let [name, description, language] = [heading.name, description, heading.language].map(string);
    format!(
        "kind = \"{kind}\"\nname = {name}\ndescription = {description}\n\
         # credit = \"Where the data comes from. Players see this.\"\n\
         first_daily = {}  # the date of daily #1\nlanguage = {language}\n",
        heading.first_daily
    )
}

const SCHEDULE: &str = "schedule.txt";

/// All of a preset but its rules, which come next.
fn preset_head(id: &str, name: &str, has_schedule: bool) -> String {
    let mut text = format!("\n[[presets]]\nid = {}\nname = {}\n", string(id), string(name));
    if has_schedule {
        _ = writeln!(text, "schedule = \"{SCHEDULE}\"  # line n is the secret of daily n");
    }
    text + "\n[presets.rules]\n"
}

impl Heading<'_> {
    fn schedule_file(&self) -> Option<(&'static str, String)> {
        self.schedule.as_ref().map(|lines| (SCHEDULE, lines.join("\n") + "\n"))
    }
}

impl NewPack {
    /// An entry with an empty `id` gets a slug when it is read. A clue's file is given as its path.
    pub fn catalog(
        catalog: NewCatalog,
        entries: impl Iterator<Item = Entry> + Clone,
    ) -> Result<Self, csv::Error> {
        let table =
            entries_csv(catalog.attributes, catalog.clues, entries, catalog.starts.as_slice())?;
        let mut texts = vec![(MANIFEST, catalog.manifest()), (ENTRIES, table)];
        texts.extend(catalog.heading.schedule_file());
        Ok(Self { texts, media: catalog.media })
    }

    /// `lists` are the answers and the other guesses, with a word on each line. An alphabet that need
    /// not be listed is a comment, so that a word with a new letter can be added.
    pub fn words(
        heading: &Heading,
        alphabet: &Alphabet,
        must_be_listed: bool,
        length: usize,
        [answers, guesses]: [String; 2],
    ) -> Self {
        let description = "Find the hidden word. Each guess shows which letters are in place, and which belong elsewhere.";
        let mut text = preamble("words", heading, description);
        let preset = preset_head("classic", "Classic", heading.schedule.is_some());
        let letters = alphabet.symbols().iter().map(|letter| string(&letter.id));
        _ = write!(
            text,
            "# The tiles, such as \"a\" or \"ch\". Any other accent folds.\n{}alphabet = {}\n\
             {preset}length = {length}\nmax_guesses = 6\n",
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
        let mut texts =
            vec![(MANIFEST, text), (words::ANSWERS, answers), (words::GUESSES, guesses)];
        texts.extend(heading.schedule_file());
        Self { texts, ..Self::default() }
    }

    /// The pack as a server would read it from a folder named `id`.
    pub fn check(&self, id: &str) -> Result<Inspected, Faults> {
        let files: Vec<(&str, &str)> =
            self.texts.iter().map(|(name, text)| (*name, text.as_str())).collect();
        manifest::inspect(&Folder::New(id, &files, &self.media))
    }
}

/// A preset whose clues grow, or open one by one, gets a limit on its guesses, since it runs out of new
/// things to show.
fn clue_rules(clues: &[GivenClue]) -> String {
    let inline = |GivenClue { key, after, effect, seconds, .. }: &GivenClue| {
        let mut text = format!("{{ key = {}, after = {after}", string(key));
        text.extend(effect.map(|effect| format!(", effect = \"{effect}\"")));
        let seconds =
            seconds.iter().map(|all| Vec::from_iter(all.iter().map(|it| it.0.to_string())));
        text.extend(seconds.map(|all| format!(", seconds = [{}]", all.join(", "))));
        text + " }"
    };
    let limit = match clues {
        [GivenClue { effect: None, seconds: None, .. }] => "unlimited = true".to_owned(),
        _ => format!("max_guesses = {}", clues.len().max(6)),
    };
    let clues = Vec::from_iter(clues.iter().map(inline)).join(", ");
    format!("clues = [{clues}]\nattributes = []\n{limit}\n")
}

impl NewCatalog<'_> {
    fn manifest(&self) -> String {
        let (attributes, clues) = (self.attributes, self.clues);
        let how = match self.presets.first() {
            Some(NewPreset::Classic) => "Each guess shows how it compares.",
            _ => "A clue shows the way.",
        };
        let mut text = preamble("catalog", &self.heading, &format!("Name the hidden entry. {how}"));
        text.extend((!self.media.is_empty()).then_some("media = true\n"));
        let mut ids = HashSet::from(["classic".to_owned()]);
        for (at, preset) in self.presets.iter().enumerate() {
            let has_schedule = at == 0 && self.heading.schedule.is_some();
            let NewPreset::Clues { name, clues } = preset else {
                let keys =
                    toml::Value::Array(attributes.iter().map(|it| string(&it.key)).collect());
                text += &preset_head("classic", "Classic", has_schedule);
                _ = writeln!(text, "attributes = {keys}\nunlimited = true  # or: max_guesses = 8");
                text.extend(self.has_places.then_some("distance = true\n"));
                continue;
            };
            let keys = clues.iter().take(1).map(|clue| clue.key.clone()).filter(|key| is_id(key));
            let id = keys
                .chain((1..).map(|number| format!("clue-{number}")))
                .find(|id| ids.insert(id.clone()));
            text += &preset_head(&id.unwrap_or_default(), name, has_schedule);
            text += &clue_rules(clues);
        }
        for Clue { key, label, clue_type, has_several } in clues {
            let (key, label) = (string(key), string(label));
            _ = write!(text, "\n[[clues]]\nkey = {key}\nlabel = {label}\ntype = \"{clue_type}\"\n");
            text.extend(has_several.then_some("several = true  # a cell is a list, split by |\n"));
        }
        if !attributes.is_empty() {
            text += "\n# A type is text, list, number, date or scale. A scale lists its steps: scale = [\"low\", \"high\"].\n";
            text += "# With near = 5, a number, date or scale within 5 units, days or steps is a partial match.";
        }
        for Attribute { key, label, value_type, unit, scale, .. } in attributes {
            let (key, label) = (string(key), string(label));
            _ = write!(
                text,
                "\n[[attributes]]\nkey = {key}\nlabel = {label}\ntype = \"{value_type}\"\n"
            );
            text.extend(unit.iter().map(|unit| format!("unit = {}\n", string(unit))));
            let steps = scale.iter().map(|steps| steps.iter().map(|step| string(step)).collect());
            text.extend(steps.map(|steps| format!("scale = {}\n", toml::Value::Array(steps))));
        }
        text
    }
}
