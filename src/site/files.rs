//! A site as it is served. It is small, so all of it is in memory.

use std::collections::BTreeMap;

use bytes::Bytes;

use super::about::{About, Page};
use super::markdown;
use crate::format::ids;
use crate::pack::url_step;

/// The default value is for a server that has no site.
#[derive(Default)]
pub struct Site {
    pub about: About,
    /// By their paths. Nothing else of the maker's folder is kept.
    pub files: BTreeMap<String, File>,
    /// The HTML of each of `about.pages`.
    articles: Vec<String>,
}

pub struct File {
    pub bytes: Bytes,
    pub digest: [u8; 16],
}

impl File {
    pub fn new(bytes: Bytes) -> Self {
        Self { digest: ids::hash(&[&bytes]), bytes }
    }

    /// The `v` in the query of its link.
    pub fn version(&self) -> String {
        hex::encode(&self.digest[..8])
    }
}

impl Site {
    pub fn new(about: About, files: BTreeMap<String, File>) -> Self {
        let mut site = Self { about, files, articles: Vec::new() };
        site.articles = site.about.pages.iter().map(|page| site.render(page)).collect();
        site
    }

    fn render(&self, page: &Page) -> String {
        let text = self.files.get(&page.file).map(|file| String::from_utf8_lossy(&file.bytes));
        let link_to = |path: &str| match self.about.pages.iter().find(|page| page.file == path) {
            Some(other) => url_step(&other.id),
            None => format!("../{}", self.link(path)),
        };
        markdown::to_html(&text.unwrap_or_default(), &page.file, link_to)
    }

    /// The text of its `site.toml`.
    pub fn manifest(&self) -> Result<String, toml::ser::Error> {
        toml::to_string(&self.about)
    }

    /// A hash that changes with anything that is served.
    pub fn digest(&self) -> Result<[u8; 16], toml::ser::Error> {
        let manifest = self.manifest()?;
        let files = self.files.iter().flat_map(|(path, file)| [path.as_bytes(), &file.digest]);
        Ok(ids::hash(&Vec::from_iter([manifest.as_bytes()].into_iter().chain(files))))
    }

    /// A text page, and its HTML.
    pub fn article(&self, id: &str) -> Option<(&Page, &String)> {
        self.about.pages.iter().zip(&self.articles).find(|(page, _)| page.id == id)
    }

    /// The link to a file, from the server's root. It changes with the file's bytes.
    pub fn link(&self, path: &str) -> String {
        let steps: Vec<String> = path.split('/').map(url_step).collect();
        let version = self.files.get(path).map(File::version).unwrap_or_default();
        format!("site/{}?v={version}", steps.join("/"))
    }
}
