//! Reads a site from its folder, led by `site.toml`.

use std::sync::Arc;

use bytes::Bytes;

use super::about::{About, Link, Page};
use super::files::Site;
use super::gather::{Gatherer, MARKDOWN, PICTURES, STYLESHEETS, ends_in};
use super::{colours, links};
use crate::clock::find_zone;
use crate::pack::{Archive, Document, Faults, Fields, Folder, ID_RULE, is_id, language_tag};
use crate::text::{nfc, quoted};

pub const MANIFEST: &str = "site.toml";

/// The limit on a site's pages, on its links, and on its origins.
const MAX_LISTED: usize = 50;
const MAX_TITLE_CHARS: usize = 100;
const MAX_TAGLINE_CHARS: usize = 300;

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
    let mut gatherer = Gatherer::new(folder);
    let about = document.root().map(|root| about(root, &mut gatherer)).unwrap_or_default();
    gatherer.follow_all_links();
    faults.extend(document.faults());
    faults.append(gatherer.faults);
    gatherer.warnings.extend(document.warnings());
    faults.or(())?;
    Ok(Inspected { site: Site::new(about, gatherer.files), warnings: gatherer.warnings })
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

/// What `read` makes of each table at `key`. A table that lacks one of the keys `needed` is a
/// fault.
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

fn about(mut fields: Fields, gatherer: &mut Gatherer) -> About {
    let root = &mut fields;
    let about = About {
        name: root.short_text("name", MAX_TITLE_CHARS),
        tagline: root.short_text("tagline", MAX_TAGLINE_CHARS),
        url: checked(root, "url", |it| {
            let what = "an address such as https://beastdle.example, in ASCII and with no ? or #";
            links::address(it).ok_or_else(|| is_not(it, what))
        }),
        language: checked(root, "language", language_tag),
        daily_zone: checked(root, "daily_zone", |it| find_zone(it).map(|_| it.to_owned())),
        logo: named(root, "logo", PICTURES, gatherer),
        icon: named(root, "icon", PICTURES, gatherer),
        preview: named(root, "preview", PICTURES, gatherer),
        background: named(root, "background", PICTURES, gatherer),
        accent: checked(root, "accent", |it| {
            colours::parse(it).ok_or_else(|| is_not(it, "an opaque colour such as #d9480f"))
        }),
        theme: root.optional("theme").unwrap_or_default(),
        stylesheet: named(root, "stylesheet", STYLESHEETS, gatherer),
        packs: packs(root),
        embed: origins(root),
        leaderboard: root.optional("leaderboard"),
        pages: pages(root, gatherer),
        links: listed(root, "links", &["title", "url"], link),
        locales: gatherer.locales(),
    };
    if about.preview.is_some() && about.url.is_none() {
        root.warn("preview", "a link's preview shows this only once `url` is set.".into());
    } else if about.preview.as_ref().is_some_and(|path| ends_in(path, &["svg"])) {
        root.warn("preview", "most chats show no SVG. Use a PNG or a JPEG.".into());
    }
    fields.finish();
    about
}

fn pages(root: &mut Fields, gatherer: &mut Gatherer) -> Vec<Page> {
    let mut ids = Vec::new();
    listed(root, "pages", &["id", "title", "file"], |table| {
        let id = checked(table, "id", |id| match nfc(id).into_owned() {
            id if !is_id(&id) => Err(format!("an id is {ID_RULE}.")),
            id if ids.contains(&id) => Err(format!("another page is {} too.", quoted(&id))),
            id => Ok(id),
        });
        ids.extend(id.clone());
        let title = table.short_text("title", MAX_TITLE_CHARS);
        let file = named(table, "file", MARKDOWN, gatherer);
        Some(Page { id: id?, title: title?, file: file? })
    })
}

/// Takes the file that `key` names into the site.
fn named(
    fields: &mut Fields,
    key: &str,
    endings: &[&str],
    gatherer: &mut Gatherer,
) -> Option<String> {
    checked(fields, key, |typed| gatherer.add(typed, endings))
}
