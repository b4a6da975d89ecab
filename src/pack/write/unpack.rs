//! Turns a checked pack back into files, since the store keeps only the checked form. Reading those
//! files gives the same revision.

use std::collections::{BTreeMap, HashMap};

use serde_json::{Value, json};

use super::entries::{Starts, entries_csv};
use crate::pack::file_names::{ENTRIES, MANIFEST};
use crate::pack::kinds::catalog::files::picture_url;
use crate::pack::kinds::words;
use crate::refusal::Refusal;
use crate::rules::kinds::catalog::{OwnFile, Parts};
use crate::rules::kinds::words::WordList;
use crate::rules::{ClueValue, Content, Entry, Icon, MediaFile, Pack, Preset};
use crate::text::plain_words;

/// A longer name would not fit every disk.
const MAX_STEM_CHARS: usize = 50;

/// A pack's files, by their paths.
#[derive(Default)]
pub struct Unpacked {
    pub texts: BTreeMap<String, String>,
    pub media: BTreeMap<String, OwnFile>,
    paths: HashMap<MediaFile, String>,
}

pub fn unpack(pack: &Pack) -> Result<Unpacked, Refusal> {
    let (about, mut folder) = (&pack.about, Unpacked::default());
    let mut manifest = json!({
        "name": about.name,
        "description": about.description,
        "credit": about.credit,
        "first_daily": about.first_daily,
        "language": about.language,
        "default_preset": pack.preset(about.default_preset).id,
    });
    let of_kind = match &pack.content {
        Content::Code(_) => {
            json!({"kind": "code", "lengths": pack.kind.lengths(), "symbols": pack.kind.symbols()})
        }
        Content::Words(words) => folder.add_words(words),
        Content::Catalog(catalog) => folder.add_catalog(&about.id, catalog.parts())?,
        Content::Equations(_) => json!({"kind": "equations"}),
    };
    for (key, value) in of_kind.as_object().into_iter().flatten() {
        manifest[key] = value.clone();
    }
    manifest["presets"] =
        about.presets.iter().map(|preset| folder.add_preset(pack, preset)).collect();
    manifest["translations"] = json!(about.translations);
    drop_blanks(&mut manifest);
    folder
        .texts
        .insert(MANIFEST.to_owned(), toml::to_string(&manifest).map_err(Refusal::internal)?);
    Ok(folder)
}

/// TOML has no null, and an empty table would say nothing.
fn drop_blanks(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(drop_blanks),
        Value::Object(fields) => fields.retain(|_, value| {
            drop_blanks(value);
            !value.is_null() && *value != json!({})
        }),
        _ => {}
    }
}

fn slug(text: &str) -> String {
    let slug: String = plain_words(text).join("-").chars().take(MAX_STEM_CHARS).collect();
    if slug.is_empty() { "file".to_owned() } else { slug }
}

fn as_lines(lines: impl IntoIterator<Item = String>) -> String {
    lines.into_iter().map(|line| line + "\n").collect()
}

impl Unpacked {
    /// Gives the file's path. A file with several users is named after the first.
    fn add_file(&mut self, own: OwnFile, folder: &str, user: &str) -> String {
        if let Some(path) = self.paths.get(&own.file) {
            return path.clone();
        }
        let (stem, ending) = (format!("media/{}/{}", slug(folder), slug(user)), own.file.file_type);
        let numbered = (2..).map(|number| format!("{stem}-{number}.{ending}"));
        let mut paths = [format!("{stem}.{ending}")].into_iter().chain(numbered);
        let path = paths.find(|path| !self.media.contains_key(path)).unwrap_or_default();
        self.media.insert(path.clone(), own);
        self.paths.insert(own.file, path.clone());
        path
    }

    fn add_preset(&mut self, pack: &Pack, preset: &Preset) -> Value {
        let icon = preset.icon.as_ref().map(|icon| match *icon {
            Icon::Text(ref text) => text.clone(),
            Icon::Picture(file) => {
                self.add_file(OwnFile { file, is_public: true }, "modes", &preset.id)
            }
        });
        if let Some(schedule) = &preset.schedule {
            self.texts.insert(
                schedule.file.clone(),
                as_lines(schedule.lines.iter().map(|it| it.join("|"))),
            );
        }
        json!({
            "id": preset.id,
            "name": preset.name,
            "description": preset.description,
            "icon": icon,
            "daily_only": preset.is_daily_only.then_some(true),
            "schedule": preset.schedule.as_ref().map(|schedule| &schedule.file),
            "rules": preset.rules.as_changes(&*pack.kind),
        })
    }

    fn add_words(&mut self, list: &WordList) -> Value {
        for (file, words) in words::FILES.into_iter().zip(list.by_use()) {
            self.texts.extend((!words.is_empty()).then(|| (file.to_owned(), as_lines(words))));
        }
        let letters = Vec::from_iter(list.alphabet().symbols().iter().map(|letter| &letter.id));
        json!({"kind": "words", "alphabet": letters, "read_as": list.alphabet().read_as()})
    }

    fn add_catalog(&mut self, id: &str, parts: &Parts) -> Result<Value, Refusal> {
        let pictures = parts.pictures.iter().map(|&file| (picture_url(id, file), file)).collect();
        let entries =
            Vec::from_iter(parts.entries.iter().map(|it| self.with_paths(it, parts, &pictures)));
        let table =
            entries_csv(&parts.attributes, &parts.clues, entries.iter().cloned(), &starts(parts));
        self.texts.insert(ENTRIES.to_owned(), table.map_err(Refusal::internal)?);
        let attributes = Vec::from_iter(parts.attributes.iter().map(|it| {
            json!({"key": it.key, "label": it.label, "type": it.value_type, "unit": it.unit, "near": it.near, "scale": it.scale})
        }));
        let clues = Vec::from_iter(parts.clues.iter().map(|it| {
            json!({"key": it.key, "label": it.label, "type": it.clue_type, "several": it.has_several.then_some(true)})
        }));
        Ok(json!({
            "kind": "catalog",
            "media": parts.has_files().then_some(true),
            "attributes": Some(attributes).filter(|all| !all.is_empty()),
            "clues": Some(clues).filter(|all| !all.is_empty()),
        }))
    }

    /// `pictures` are the pack's own, by their URLs.
    fn with_paths(
        &mut self,
        entry: &Entry,
        parts: &Parts,
        pictures: &HashMap<String, MediaFile>,
    ) -> Entry {
        let mut entry = entry.clone();
        for (role, url) in &mut entry.images {
            if let Some(&file) = pictures.get(url) {
                *url = self.add_file(OwnFile { file, is_public: true }, role, &entry.name);
            }
        }
        for (clue, values) in parts.clues.iter().zip(&mut entry.clues) {
            for value in values {
                if let Some(file) = value.file() {
                    let own = OwnFile { file, is_public: false };
                    *value = ClueValue::Text(self.add_file(own, &clue.key, &entry.name));
                }
            }
        }
        entry
    }
}

/// The starts of each clue that has any.
fn starts(parts: &Parts) -> Vec<Starts> {
    let seconds = |value: &ClueValue| match value {
        ClueValue::File { start_millis, .. } => {
            start_millis.map(|it| (f64::from(it) / 1000.0).to_string())
        }
        ClueValue::Text(_) => None,
    };
    let of_clue = |at: usize| -> Starts {
        let of_entry = |entry: &Entry| entry.clues[at].iter().filter_map(seconds).collect();
        (at, parts.entries.iter().map(of_entry).collect())
    };
    let all = (0..parts.clues.len()).map(of_clue);
    all.filter(|(_, starts)| starts.iter().any(|it| !it.is_empty())).collect()
}
