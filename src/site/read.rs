//! Reads a site from its folder, led by `site.toml`.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::sync::Arc;

use bytes::Bytes;

use super::about::{About, Link, Page};
use super::files::{File, Site};
use super::links::{self, Target};
use super::{colours, markdown, messages, stylesheet};
use crate::clock::find_zone;
use crate::media::without_tags;
use crate::pack::{
    Archive, Document, Faults, Fields, Folder, ID_RULE, MEBIBYTE, MediaFolder, Place, SAVE_AGAIN,
    inside_path, is_id, language_tag, utf8,
};
use crate::text::{either, nfc, quoted};

pub const MANIFEST: &str = "site.toml";
const LOCALES: &str = "locales";

const MAX_BYTES: u64 = 32 * MEBIBYTE;
const MAX_FILES: usize = 500;
/// Of pages, of links and of origins.
const MAX_LISTED: usize = 50;
const MAX_TITLE_CHARS: usize = 100;
const MAX_TAGLINE_CHARS: usize = 300;

// How the names of the files that may be served end. None of them is a script or an HTML document.
const PICTURES: &[&str] = &["png", "jpg", "jpeg", "webp", "avif", "gif", "svg", "ico"];
const FONTS: &[&str] = &["woff2", "woff", "ttf", "otf"];
const STYLESHEETS: &[&str] = &["css"];
const MARKDOWN: &[&str] = &["md", "markdown"];
const DOWNLOADS: &[&str] = &["txt", "mp3", "ogg"];

/// A site with no faults, and what its maker may want to mend all the same.
pub struct Inspected {
    pub site: Site,
    pub warnings: Faults,
}

pub fn inspect_zip(zip: Bytes) -> Result<Inspected, Faults> {
    inspect(&Folder::Upload("site", Arc::new(Archive::open_with(zip, MANIFEST)?)))
}

/// The site in `folder`, or all that is wrong with it.
pub fn inspect(folder: &Folder) -> Result<Inspected, Faults> {
    let mut faults = Faults::default();
    let Some(text) = folder.read(MANIFEST, &mut faults) else { return Err(faults) };
    let document = Document::new(folder.label(MANIFEST), &text);
    let mut reader = Reader {
        folder,
        source: folder.media(),
        files: BTreeMap::new(),
        unfollowed: Vec::new(),
        faults: Faults::default(),
        warnings: Faults::default(),
    };
    let about = document.root().map(|root| reader.about(root)).unwrap_or_default();
    while let Some(path) = reader.unfollowed.pop() {
        reader.follow_links(&path);
    }
    faults.extend(document.faults());
    faults.append(reader.faults);
    reader.warnings.extend(document.warnings());
    faults.or(())?;
    Ok(Inspected { site: Site::new(about, reader.files), warnings: reader.warnings })
}

struct Reader<'a> {
    folder: &'a Folder<'a>,
    source: MediaFolder,
    files: BTreeMap<String, File>,
    /// The pages and stylesheets whose own links are yet to be read.
    unfollowed: Vec<String>,
    faults: Faults,
    warnings: Faults,
}

fn ends_in(path: &str, endings: &[&str]) -> bool {
    path.rsplit_once('.').is_some_and(|(_, it)| endings.contains(&&*it.to_ascii_lowercase()))
}

/// The text at `key` as `check` gives it, or a fault with `check`'s advice.
fn checked(
    fields: &mut Fields,
    key: &str,
    check: impl FnOnce(&str) -> Result<String, String>,
) -> Option<String> {
    let text = fields.text(key)?;
    check(&text).map_err(|advice| fields.fault(key, format!("`{key}`: {advice}"))).ok()
}

fn is_not(text: &str, what: &str) -> String {
    format!("{} is not {what}.", quoted(text))
}

/// Each of the tables at `key`, all of which need a text at each of `needed`.
fn listed<T>(
    root: &mut Fields,
    key: &str,
    needed: &[&str],
    mut read: impl FnMut(&mut Fields) -> Option<T>,
) -> Vec<T> {
    let tables = root.tables(key, false, usize::MAX);
    if tables.len() > MAX_LISTED {
        root.fault(key, format!("a site has at most {MAX_LISTED} {key}."));
    }
    let read = |mut table: Fields| {
        for key in needed.iter().filter(|key| table.is_blank(key)) {
            table.fault(key, format!("`{key}` is missing."));
        }
        let item = read(&mut table);
        table.finish();
        item
    };
    tables.into_iter().take(MAX_LISTED).filter_map(read).collect()
}

fn link(table: &mut Fields) -> Option<Link> {
    let title = table.short_text("title", MAX_TITLE_CHARS);
    let what = "a link that starts with https://, http:// or mailto:, and has no spaces";
    let url = checked(table, "url", |it| links::outward(it).ok_or_else(|| is_not(it, what)));
    Some(Link { title: title?, url: url? })
}

fn origins(root: &mut Fields) -> Vec<String> {
    let listed: Vec<String> = root.optional("embed").unwrap_or_default();
    if listed.len() > MAX_LISTED {
        root.fault("embed", format!("`embed` has at most {MAX_LISTED} origins."));
    }
    let origin = |text: &String| {
        let origin = links::origin(text.trim());
        if origin.is_none() {
            let what = "an origin, such as https://blog.example, with no path";
            root.fault("embed", format!("`embed`: {}", is_not(text, what)));
        }
        origin
    };
    listed.iter().filter_map(origin).collect()
}

fn packs(root: &mut Fields) -> Option<Vec<String>> {
    let listed: Vec<String> = root.optional("packs")?;
    let ids: Vec<String> = listed.iter().map(|id| nfc(id.trim()).into_owned()).collect();
    for (at, id) in ids.iter().enumerate() {
        if !is_id(id) {
            root.fault("packs", format!("`packs`: {} An id is {ID_RULE}.", is_not(id, "an id")));
        } else if ids[..at].contains(id) {
            root.fault("packs", format!("`packs` has {} twice.", quoted(id)));
        }
    }
    Some(ids)
}

impl Reader<'_> {
    fn about(&mut self, mut fields: Fields) -> About {
        let root = &mut fields;
        let about = About {
            name: root.short_text("name", MAX_TITLE_CHARS),
            tagline: root.short_text("tagline", MAX_TAGLINE_CHARS),
            url: checked(root, "url", |it| {
                let what =
                    "an address such as https://beastdle.example, in ASCII and with no ? or #";
                links::address(it).ok_or_else(|| is_not(it, what))
            }),
            language: checked(root, "language", language_tag),
            daily_zone: checked(root, "daily_zone", |it| find_zone(it).map(|_| it.to_owned())),
            logo: self.named(root, "logo", PICTURES),
            icon: self.named(root, "icon", PICTURES),
            preview: self.named(root, "preview", PICTURES),
            background: self.named(root, "background", PICTURES),
            accent: checked(root, "accent", |it| {
                colours::parse(it).ok_or_else(|| is_not(it, "an opaque colour such as #d9480f"))
            }),
            theme: root.optional("theme").unwrap_or_default(),
            stylesheet: self.named(root, "stylesheet", STYLESHEETS),
            packs: packs(root),
            embed: origins(root),
            leaderboard: root.optional("leaderboard"),
            pages: self.pages(root),
            links: listed(root, "links", &["title", "url"], link),
            locales: self.locales(),
        };
        if about.preview.is_some() && about.url.is_none() {
            root.warn("preview", "a link's preview shows this only once `url` is set.".into());
        } else if about.preview.as_ref().is_some_and(|path| ends_in(path, &["svg"])) {
            root.warn("preview", "most chats show no SVG. Use a PNG or a JPEG.".into());
        }
        fields.finish();
        about
    }

    fn pages(&mut self, root: &mut Fields) -> Vec<Page> {
        let mut ids = Vec::new();
        listed(root, "pages", &["id", "title", "file"], |table| {
            let id = checked(table, "id", |id| match nfc(id).into_owned() {
                id if !is_id(&id) => Err(format!("an id is {ID_RULE}.")),
                id if ids.contains(&id) => Err(format!("another page is {} too.", quoted(&id))),
                id => Ok(id),
            });
            ids.extend(id.clone());
            let title = table.short_text("title", MAX_TITLE_CHARS);
            let file = self.named(table, "file", MARKDOWN);
            Some(Page { id: id?, title: title?, file: file? })
        })
    }

    fn locales(&mut self) -> BTreeMap<String, String> {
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

    /// Takes the file that `key` names into the site.
    fn named(&mut self, fields: &mut Fields, key: &str, endings: &[&str]) -> Option<String> {
        checked(fields, key, |typed| self.add(typed, endings))
    }

    /// Takes a file into the site, and gives its path.
    fn add(&mut self, typed: &str, endings: &[&str]) -> Result<String, String> {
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

    /// All of `pages` are taken in before any link is followed.
    fn is_unlisted_page(&self, typed: &str) -> bool {
        inside_path(typed).is_some_and(|it| ends_in(&it, MARKDOWN) && !self.files.contains_key(&it))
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
                Target::Unsafe if is_page => Some(is_not(&link, "an https, http or mailto link")),
                Target::Unsafe | Target::Elsewhere => None,
            };
            if let Some(fault) = fault {
                let place = Place::after(text.get(..offset).unwrap_or_default());
                self.faults.add(&self.folder.label(path), place, fault);
            }
        }
    }
}
