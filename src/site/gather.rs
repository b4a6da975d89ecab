//! Gathers the files that a site serves: those that `site.toml` names, its locales, and all that its
//! pages and stylesheets link to.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind};

use super::files::File;
use super::links::{self, Target};
use super::{markdown, messages, stylesheet};
use crate::media::without_tags;
use crate::pack::{
    Faults, Folder, MEBIBYTE, MediaFolder, Place, SAVE_AGAIN, inside_path, language_tag, utf8,
};
use crate::text::{either, quoted};

const LOCALES: &str = "locales";
const MAX_BYTES: u64 = 32 * MEBIBYTE;
const MAX_FILES: usize = 500;

// The endings of the files that may be served. None is that of a script or an HTML document.
pub const PICTURES: &[&str] = &["png", "jpg", "jpeg", "webp", "avif", "gif", "svg", "ico"];
const FONTS: &[&str] = &["woff2", "woff", "ttf", "otf"];
pub const STYLESHEETS: &[&str] = &["css"];
pub const MARKDOWN: &[&str] = &["md", "markdown"];
const DOWNLOADS: &[&str] = &["txt", "mp3", "ogg"];

pub fn ends_in(path: &str, endings: &[&str]) -> bool {
    path.rsplit_once('.').is_some_and(|(_, it)| endings.contains(&&*it.to_ascii_lowercase()))
}

pub struct Gatherer<'a> {
    folder: &'a Folder<'a>,
    source: MediaFolder,
    /// The pages and stylesheets whose own links are yet to be read.
    unfollowed: Vec<String>,
    pub files: BTreeMap<String, File>,
    pub faults: Faults,
    pub warnings: Faults,
}

impl<'a> Gatherer<'a> {
    pub fn new(folder: &'a Folder<'a>) -> Self {
        Self {
            folder,
            source: folder.media(),
            unfollowed: Vec::new(),
            files: BTreeMap::new(),
            faults: Faults::default(),
            warnings: Faults::default(),
        }
    }

    /// Takes in the files of `locales/`, and gives the path for each language tag.
    pub fn locales(&mut self) -> BTreeMap<String, String> {
        let mut locales = BTreeMap::new();
        for name in self.source.names_in(LOCALES) {
            if name.starts_with('.') || !ends_in(&name, &["json"]) {
                continue;
            }
            let path = format!("{LOCALES}/{name}");
            let tag = language_tag(name.rsplit_once('.').map_or("", |(stem, _)| stem));
            let fault = match (tag, self.add(&path, &["json"])) {
                (Err(advice), _) => format!("to name this file, {advice}"),
                (_, Err(fault)) => fault,
                (Ok(tag), Ok(path)) => {
                    self.check_messages(&path);
                    let Some(other) = locales.insert(tag, path) else { continue };
                    format!("{other} is for the same language.")
                }
            };
            self.faults.add(&self.folder.label(&path), Place::File, fault);
        }
        locales
    }

    fn check_messages(&mut self, path: &str) {
        let Some(text) = self.text_of(path) else { return };
        let file = self.folder.label(path);
        match serde_json::from_str(&text) {
            Ok(own) => {
                messages::warnings(&own).for_each(|it| self.warnings.add(&file, Place::File, it))
            }
            Err(error) => {
                let place = Place::Line { line: error.line(), column: error.column() };
                self.faults.add(
                    &file,
                    place,
                    format!("this must be one JSON object of strings: {error}."),
                );
            }
        }
    }

    /// Takes a file into the site, and gives its path.
    pub fn add(&mut self, typed: &str, endings: &[&str]) -> Result<String, String> {
        let shown = quoted(typed);
        let path = inside_path(typed).filter(|_| !typed.contains("://"));
        let path =
            path.ok_or_else(|| format!("{shown} is not in the site's folder. Copy it there."))?;
        if !ends_in(&path, endings) {
            return Err(format!("{shown} must be a file that ends in {}.", either(endings)));
        } else if self.files.contains_key(&path) {
            return Ok(path);
        }
        let bytes = self.read(&path).map_err(|error| match error.kind() {
            ErrorKind::NotFound => format!("the file {shown} is missing."),
            _ => format!("{shown} cannot be read: {error}."),
        })?;
        let held: usize = self.files.values().map(|file| file.bytes.len()).sum();
        if self.files.len() == MAX_FILES || (held + bytes.len()) as u64 > MAX_BYTES {
            let limits = format!("{MAX_FILES} files and {} MiB", MAX_BYTES / MEBIBYTE);
            return Err(format!("with {shown}, the site is over its limits of {limits}."));
        }
        if ends_in(&path, MARKDOWN) || ends_in(&path, STYLESHEETS) {
            self.unfollowed.push(path.clone());
        }
        self.files.insert(path.clone(), File::new(bytes.into()));
        Ok(path)
    }

    /// A picture or a sound comes without its tags.
    fn read(&mut self, path: &str) -> io::Result<Vec<u8>> {
        let found = self.source.find(path).ok_or(ErrorKind::NotFound)?;
        let bytes = self.source.read(&found)?;
        if !ends_in(path, PICTURES) && !ends_in(path, DOWNLOADS) {
            return Ok(bytes.into_owned());
        }
        let cleaned = without_tags(&bytes).map(|it| it.into_owned());
        Ok(cleaned.unwrap_or_else(|why| {
            let message = format!("this file's tags cannot be removed, since {why}. {SAVE_AGAIN}");
            self.warnings.add(&self.folder.label(path), Place::File, message);
            bytes.into_owned()
        }))
    }

    fn text_of(&mut self, path: &str) -> Option<String> {
        let text = utf8(&self.files.get(path)?.bytes).map(str::to_owned);
        text.map_err(|(place, why)| self.faults.add(&self.folder.label(path), place, why)).ok()
    }

    /// Every listed page is among `files` before any link is followed, so any other Markdown file
    /// is unlisted.
    fn is_unlisted_page(&self, typed: &str) -> bool {
        inside_path(typed).is_some_and(|it| ends_in(&it, MARKDOWN) && !self.files.contains_key(&it))
    }

    pub fn follow_all_links(&mut self) {
        while let Some(path) = self.unfollowed.pop() {
            self.follow_links(&path);
        }
    }

    /// Takes in the files that a page or a stylesheet uses.
    fn follow_links(&mut self, path: &str) {
        let Some(text) = self.text_of(path) else { return };
        let is_page = ends_in(path, MARKDOWN);
        let (links, endings) = match is_page {
            true => (markdown::links(&text), [PICTURES, MARKDOWN, DOWNLOADS].concat()),
            false => (stylesheet::links(&text), [PICTURES, FONTS, STYLESHEETS].concat()),
        };
        for (offset, link) in links {
            let fault = match links::target(&link, path) {
                Target::File(file) if is_page && self.is_unlisted_page(&file) => Some(format!(
                    "{} is not the `file` of any of `pages`. List it there.",
                    quoted(&file)
                )),
                Target::File(file) => self.add(&file, &endings).err(),
                Target::Unsafe if is_page => {
                    Some(format!("{} is not an https, http or mailto link.", quoted(&link)))
                }
                Target::Unsafe | Target::Elsewhere => None,
            };
            if let Some(fault) = fault {
                let place = Place::after(text.get(..offset).unwrap_or_default());
                self.faults.add(&self.folder.label(path), place, fault);
            }
        }
    }
}
