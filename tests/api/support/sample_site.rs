//! A small catalog with every kind of clue, whose names and clues cannot turn up by chance.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};
use std::path::Path;

use zip::write::SimpleFileOptions;

const MANIFEST: &str = r#"kind = "catalog"
first_daily = 2026-01-01
media = true
clues = [{ key = "quote", label = "Quote", type = "text" }, { key = "shape", type = "image" }, { key = "cry", type = "audio" }]
attributes = [{ key = "generation", type = "number" }, { key = "home", label = "Home", type = "text" }]
presets = [
  { id = "classic", rules = { distance = true } },
  { id = "early", rules = { pool = { generation = [1, 2] } } },
  { id = "clues", rules = { attributes = [], max_guesses = 4, clues = [
    { key = "quote", after = 0 }, { key = "shape", after = 1 }, { key = "home", after = 2 }, { key = "cry", after = 3 }] } },
]
"#;

const ENTRIES: &str = "name,names.fr,generation,home,location.latitude,location.longitude,images.icon,clues.quote,clues.shape,clues.cry
Zorblat,Zorblatte,1,Quaggmoor,51.5074,-0.1278,icons/zorblat.png,first-riddle,shapes/zorblat.svg,cries/zorblat.mp3
Quixnub,Quixnubé,2,Vexholm,48.8566,2.3522,icons/quixnub.png,second-riddle,shapes/quixnub.svg,cries/quixnub.mp3
Wumplo,,3,Jazzwick,35.6762,139.6503,icons/wumplo.png,third-riddle,shapes/wumplo.svg,cries/wumplo.mp3
Yarglez,,3,Kwyjibo,,,,,,
";

/// The files of a pack, by path.
#[derive(Clone)]
pub struct SampleSite(pub BTreeMap<String, Vec<u8>>);

impl SampleSite {
    pub fn new() -> Self {
        let mut site =
            Self(BTreeMap::new()).with("pack.toml", MANIFEST).with("entries.csv", ENTRIES);
        for (number, name) in ["zorblat", "quixnub", "wumplo"].into_iter().enumerate() {
            // Long enough for three parts in the store, and unlike itself at any other offset.
            let cry: String = (0..100_000).map(|at| format!("{at:05}{number}")).collect();
            site = (site.with(&format!("icons/{name}.png"), format!("icon-{number}")))
                .with(&format!("shapes/{name}.svg"), format!("<svg>shape-{number}</svg>"))
                .with(&format!("cries/{name}.mp3"), cry);
        }
        site
    }

    pub fn with(mut self, path: &str, bytes: impl Into<Vec<u8>>) -> Self {
        self.0.insert(path.into(), bytes.into());
        self
    }

    pub fn text(&self, path: &str) -> &str {
        str::from_utf8(&self.0[path]).unwrap()
    }

    pub fn edited(self, path: &str, from: &str, to: &str) -> Self {
        assert!(self.text(path).contains(from), "{from}");
        let text = self.text(path).replace(from, to);
        self.with(path, text)
    }

    /// As the pack `beasts`.
    pub fn write(&self, packs: &Path) {
        self.write_to(&packs.join("beasts"));
    }

    pub fn write_to(&self, folder: &Path) {
        for (path, bytes) in &self.0 {
            let path = folder.join(path);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, bytes).unwrap();
        }
    }

    /// `prefix` goes before each path.
    pub fn zip(&self, prefix: &str) -> Vec<u8> {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for (path, bytes) in &self.0 {
            zip.start_file(format!("{prefix}{path}"), SimpleFileOptions::default()).unwrap();
            zip.write_all(bytes).unwrap();
        }
        zip.finish().unwrap().into_inner()
    }
}
