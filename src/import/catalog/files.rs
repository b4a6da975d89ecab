//! The pictures and sounds that a table names, which are copied into its pack.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use percent_encoding::percent_decode_str;

use crate::pack::{
    MAX_MEDIA_BYTES, MEBIBYTE, MediaPaths, file_type_for, inside_path, is_relative_path,
    resolve_inside,
};
use crate::rules::{ClueType, FileType};
use crate::text::{caseless, quoted};

pub struct Files<'a> {
    /// The one that holds the table. Nothing outside it is copied.
    folder: &'a Path,
    /// For each folder that has been listed, what it holds, by name without case.
    listings: HashMap<PathBuf, HashMap<String, PathBuf>>,
    pub found: MediaPaths,
}

impl<'a> Files<'a> {
    pub fn beside(folder: &'a Path) -> Self {
        Self { folder, listings: HashMap::new(), found: MediaPaths::new() }
    }

    /// Takes the file that `typed` names. It gives the file's path in the pack, or what is wrong.
    pub fn take(&mut self, wanted: ClueType, typed: &str) -> Result<String, String> {
        let wrong = |what: &str| format!("{} {what}.", quoted(typed));
        let path = inside_path(typed).filter(|_| is_relative_path(typed));
        let path = path.ok_or_else(|| {
            wrong("is not in the table's folder. Put the file there, and give its path from there")
        })?;
        file_type_for(wanted, &path)?;
        let decoded = inside_path(&percent_decode_str(&path).decode_utf8_lossy());
        let located =
            [path].into_iter().chain(decoded).find_map(|it| Some((self.locate(&it)?, it)));
        let (source, path) =
            located.ok_or_else(|| wrong("is missing: no such file is beside the table"))?;
        let source = resolve_inside(self.folder, &source)
            .map_err(|error| wrong(&format!("cannot be used: {error}")))?;
        match source.metadata().map_or(0, |metadata| metadata.len()) {
            _ if FileType::of_path(&source.to_string_lossy()).is_none() => {
                Err(wrong("is a link to another kind of file"))
            }
            0 => Err(wrong("is empty")),
            size if size > MAX_MEDIA_BYTES => {
                Err(wrong(&format!("is over the limit of {} MiB", MAX_MEDIA_BYTES / MEBIBYTE)))
            }
            _ => {
                self.found.insert(path.clone(), source);
                Ok(path)
            }
        }
    }

    /// A table that was made on Windows or a Mac may spell a name in another case than its file has.
    fn locate(&mut self, path: &str) -> Option<PathBuf> {
        path.split('/').try_fold(PathBuf::new(), |found, step| {
            let parent = self.folder.join(&found);
            if parent.join(step).exists() {
                return Some(found.join(step));
            }
            let listing = self.listings.entry(found.clone()).or_insert_with(|| {
                let names =
                    parent.read_dir().into_iter().flatten().flatten().map(|it| it.file_name());
                names.map(|name| (caseless(&name.to_string_lossy()), name.into())).collect()
            });
            Some(found.join(listing.get(&caseless(step))?))
        })
    }
}
