//! The pictures and sounds that a table names, which are copied into its pack.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use percent_encoding::percent_decode_str;

use crate::import::catalog::content::is_link;
use crate::import::download::{Downloader, is_page};
use crate::import::options::Options;
use crate::import::report::shell_word;
use crate::media::{TagsStay, without_tags};
use crate::pack::{
    Bundle, Listings, MEBIBYTE, MediaPaths, SAVE_AGAIN, file_type_for, inside_path, read_within,
    resolve_inside, size_limit,
};
use crate::rules::{ClueType, FileType};
use crate::text::quoted;

/// Where web frameworks keep the files that a site serves.
const USUAL_FOLDERS: [&str; 5] = ["", "public", "static", "assets", "www"];
/// How many folders are searched for `USUAL_FOLDERS`, from the table's own upwards.
const LEVELS_UP: usize = 4;

pub struct Files {
    /// The files of the folder in which the paths start. Nothing outside that folder is copied.
    listings: Listings,
    /// If given, the files are here and not on disk.
    bundle: Option<Arc<dyn Bundle>>,
    /// For each path on disk, its one path in the pack, however the rows spell it.
    copies: HashMap<String, String>,
    /// For each link, its copy or why there is none.
    downloads: HashMap<String, Result<PathBuf, String>>,
    /// For each clue's path in the pack, why its tags cannot be removed, if they cannot.
    tags_stay: HashMap<String, Option<TagsStay>>,
    /// What to do about a missing file. It is worked out once, for the first that is missing.
    advice: Option<String>,
    pub found: MediaPaths,
}

impl Files {
    /// `folder` holds the table's file.
    pub fn new(folder: &Path, options: &Options) -> Self {
        Self {
            listings: Listings::of(options.media.as_deref().unwrap_or(folder)),
            bundle: options.bundle.clone(),
            copies: HashMap::new(),
            downloads: HashMap::new(),
            tags_stay: HashMap::new(),
            advice: None,
            found: MediaPaths::new(),
        }
    }

    /// Fetches those of `cells` that are links to files.
    pub fn download<'a>(
        &mut self,
        downloader: &Downloader,
        cells: impl Iterator<Item = &'a String>,
    ) {
        self.downloads.extend(downloader.fetch_all(cells.filter(|it| is_link(it) && !is_page(it))));
    }

    /// The name of `typed`'s downloaded copy, whose ending shows its type, or else `typed` itself.
    pub fn name_of<'a>(&'a self, typed: &'a str) -> &'a str {
        let copy = self.downloads.get(typed).and_then(|copy| copy.as_ref().ok());
        copy.and_then(|copy| copy.file_name()?.to_str()).unwrap_or(typed)
    }

    /// Takes the file that `typed` names. It gives the file's path in the pack, or what is wrong.
    pub fn take(&mut self, wanted: ClueType, typed: &str) -> Result<String, String> {
        let wrong = |what: &str| format!("{} {what}.", quoted(typed));
        let (path, source) = match self.downloads.get(typed) {
            Some(Ok(copy)) => (format!("downloads/{}", self.name_of(typed)), copy.clone()),
            Some(Err(why)) => return Err(wrong(&format!("was not downloaded: {why}"))),
            None if is_link(typed) => {
                let advice = match is_page(typed) {
                    true => "Save the sound or picture, and give its path",
                    false => "To copy it into the pack, give --download",
                };
                return Err(wrong(&format!(
                    "is an address, which would give the answer away. A clue must be a file. {advice}"
                )));
            }
            None if let Some(bundle) = &self.bundle => {
                file_type_for(wanted, typed)?;
                let path = bundle.find(typed).ok_or_else(|| wrong("is missing"))?;
                self.found.insert(path.to_owned(), path.into());
                return Ok(path.to_owned());
            }
            None => self.locate(wanted, typed)?,
        };
        file_type_for(wanted, &path)?;
        match source.metadata().map_or(0, |metadata| metadata.len()) {
            _ if FileType::of_path(&source.to_string_lossy()).is_none() => {
                Err(wrong("is a link to another kind of file"))
            }
            0 => Err(wrong("is empty")),
            size if size > size_limit(&path) => {
                Err(wrong(&format!("is over the limit of {} MiB", size_limit(&path) / MEBIBYTE)))
            }
            _ => {
                self.found.insert(path.clone(), source);
                Ok(path)
            }
        }
    }

    /// The file's path in the pack, and where it is now. Tables from web sites have URLs as paths,
    /// so `typed` may begin with a slash, be percent-encoded, or end in a query.
    fn locate(&mut self, wanted: ClueType, typed: &str) -> Result<(String, PathBuf), String> {
        let wrong = |what: &str| format!("{} {what}.", quoted(typed));
        let outside = "is not in the table's folder. Give its path from there, or from a folder that --media names";
        let path =
            inside_path(typed.strip_prefix('/').unwrap_or(typed)).ok_or_else(|| wrong(outside))?;
        let as_url = percent_decode_str(path.split(['?', '#']).next().unwrap_or_default());
        let as_url = inside_path(&as_url.decode_utf8_lossy()).ok_or_else(|| wrong(outside))?;
        let located =
            [&path, &as_url].into_iter().find_map(|it| Some((self.listings.find(it)?, it.clone())));
        let Some((on_disk, path)) = located else {
            let path = if FileType::of_path(&path).is_some() { path } else { as_url };
            file_type_for(wanted, &path)?;
            let advice =
                self.advice.get_or_insert_with(|| advice_on_missing(&self.listings.folder, &path));
            return Err(wrong(&format!("is missing: {advice}")));
        };
        let source = resolve_inside(&self.listings.folder, on_disk.as_ref())
            .map_err(|error| wrong(&format!("cannot be used: {error}")))?;
        Ok((self.copies.entry(on_disk).or_insert(path).clone(), source))
    }

    /// As `take`, for a file whose tags would give a secret away.
    pub fn take_clue(&mut self, wanted: ClueType, typed: &str) -> Result<String, String> {
        let path = self.take(wanted, typed)?;
        if self.bundle.is_some() {
            return Ok(path);
        }
        let tags_stay = self.tags_stay.entry(path.clone()).or_insert_with(|| {
            // A file that cannot be read is reported once the pack is checked.
            without_tags(&read_within(&self.found[&path], size_limit(&path)).ok()?).err()
        });
        match tags_stay {
            None => Ok(path),
            Some(why) => Err(format!(
                "{} has tags that cannot be removed, since {why}. {SAVE_AGAIN}",
                quoted(typed)
            )),
        }
    }
}

/// Names a folder near `folder` that has `path`, if there is one.
fn advice_on_missing(folder: &Path, path: &str) -> String {
    let whole = folder.canonicalize().unwrap_or_default();
    let usual =
        whole.ancestors().take(LEVELS_UP).flat_map(|it| USUAL_FOLDERS.map(|name| it.join(name)));
    let inner = whole.read_dir().into_iter().flatten().flatten().map(|it| it.path());
    match usual.chain(inner).find(|other| other.join(path).is_file()) {
        Some(other) => format!(
            "it seems to be in another folder. Give --media {}",
            shell_word(&other.to_string_lossy())
        ),
        None => format!(
            "there is no such file in {}. If the paths start elsewhere, give --media that folder",
            folder.display()
        ),
    }
}
