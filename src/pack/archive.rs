//! A pack's or a site's folder as a zip. Nothing in it is ever written to a disk.

use std::collections::{BTreeSet, HashMap};
use std::fmt::Display;
use std::io::{self, Cursor, ErrorKind, Read};

use bytes::Bytes;
use zip::ZipArchive;

use super::bundle::Bundle;
use super::code_page::CodePage;
use super::fault::{Faults, Place};
use super::file_names::{ENTRIES, MANIFEST};
use super::names::Names;
use super::reading::{MEBIBYTE, inside_path, leads_out, over_limit};
use crate::text::quoted;

pub const MAX_ARCHIVE_BYTES: u64 = 64 * MEBIBYTE;
const MAX_UNPACKED_BYTES: u64 = 256 * MEBIBYTE;
pub const MAX_FILES: usize = 20_000;
/// Begins each file's line in a zip's directory.
const DIRECTORY_MARK: &[u8] = b"PK\x01\x02";
/// The flag by which a line in a zip's directory says that its name is UTF-8.
const NAME_IS_UTF8: u16 = 1 << 11;

type Zip = ZipArchive<Cursor<Bytes>>;

pub struct Archive {
    zip: Zip,
    /// The folder that holds the pack, with its slash; empty for the zip's root.
    root: String,
    /// Each file's position in the zip, by its path from `root`.
    files: HashMap<String, usize>,
    paths: Names,
}

/// A line in a zip's directory.
struct DirectoryLine {
    name: Vec<u8>,
    is_utf8: bool,
    size: u64,
}

fn fault(message: impl Display) -> Faults {
    Faults::one("the zip", Place::File, format!("{message}."))
}

impl Archive {
    /// A pack's zip.
    pub fn open(bytes: Bytes) -> Result<Self, Faults> {
        Self::open_with(bytes, MANIFEST)
    }

    /// Opens the zip's folder that has the file `manifest`. The limits are checked before anything is
    /// unpacked.
    pub fn open_with(bytes: Bytes, manifest: &str) -> Result<Self, Faults> {
        // The zip crate reads the whole directory into memory before it can say how long that is.
        if memchr::memmem::find_iter(&bytes, DIRECTORY_MARK).nth(MAX_FILES).is_some() {
            return Err(fault(format_args!("it is over the limit of {MAX_FILES} files")));
        }
        let unreadable = |cause| fault(format_args!("this cannot be read as a zip: {cause}"));
        let zip = ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
        let listed = directory(&zip).map_err(unreadable)?;
        if listed.iter().map(|it| it.size).fold(0, u64::saturating_add) > MAX_UNPACKED_BYTES {
            return Err(fault(format_args!("unpacked, {}", over_limit(MAX_UNPACKED_BYTES))));
        }
        if zip.has_duplicate_names() {
            return Err(fault("it has two files of one name"));
        }
        let mut files = HashMap::new();
        for (position, name) in decode_names(&zip, &listed).iter().enumerate() {
            let path = inside_path(name)
                .ok_or_else(|| fault(format_args!("{} leads out of the folder", quoted(name))))?;
            let is_file = !name.ends_with(['/', '\\']) && !path.starts_with("__MACOSX/");
            if is_file && files.insert(path, position).is_some() {
                return Err(fault("it has two files of one name"));
            }
        }
        let root = find_root(&files, manifest)?;
        let inside = |(path, at): (String, _)| Some((path.strip_prefix(&root)?.to_owned(), at));
        let files: HashMap<_, _> = files.into_iter().filter_map(inside).collect();
        Ok(Self { zip, paths: files.keys().cloned().collect(), files, root })
    }
}

impl Bundle for Archive {
    fn root(&self) -> &str {
        &self.root
    }

    fn find(&self, typed: &str) -> Option<&str> {
        self.paths.find(&inside_path(typed)?)
    }

    fn paths(&self) -> Vec<&str> {
        self.files.keys().map(String::as_str).collect()
    }

    fn read(&self, path: &str, limit: u64) -> io::Result<Vec<u8>> {
        let position = self.find(path).and_then(|path| self.files.get(path));
        unpack(&self.zip, *position.ok_or(ErrorKind::NotFound)?, limit)
    }
}

fn directory(zip: &Zip) -> zip::result::ZipResult<Vec<DirectoryLine>> {
    let line = |position| {
        let file = zip.by_index_data(position)?;
        let name = file.name_raw().to_vec();
        let is_utf8 = name.is_ascii() || file.flags().as_u16() & NAME_IS_UTF8 != 0;
        Ok(DirectoryLine { name, is_utf8, size: file.size() })
    };
    (0..zip.len()).map(line).collect()
}

fn decode_names(zip: &Zip, listed: &[DirectoryLine]) -> Vec<String> {
    let unmarked: Vec<&[u8]> =
        listed.iter().filter(|it| !it.is_utf8).map(|it| &it.name[..]).collect();
    let code_page = (!unmarked.is_empty()).then(|| {
        let is_table = |it: &DirectoryLine| {
            let last_step = it.name.rsplit(|byte| b"/\\".contains(byte)).next();
            last_step.is_some_and(|name| name.eq_ignore_ascii_case(ENTRIES.as_bytes()))
        };
        let tables = (0..listed.len()).filter(|&at| is_table(&listed[at]));
        let nearest = tables.min_by_key(|&at| listed[at].name.len());
        let table = nearest.and_then(|at| unpack(zip, at, MAX_ARCHIVE_BYTES).ok());
        CodePage::fitting(&unmarked, &table.unwrap_or_default())
    });
    let decode = |it: &DirectoryLine| match code_page.filter(|_| !it.is_utf8) {
        Some(code_page) => code_page.decode(&it.name),
        None => String::from_utf8_lossy(&it.name).into_owned(),
    };
    listed.iter().map(decode).collect()
}

fn unpack(zip: &Zip, position: usize, limit: u64) -> io::Result<Vec<u8>> {
    let (mut zip, limit) = (zip.clone(), limit.min(MAX_ARCHIVE_BYTES));
    let file = zip.by_index(position)?;
    let (size, mut bytes) = (file.size(), Vec::new());
    if file.is_symlink() {
        return Err(leads_out());
    } else if size > limit {
        return Err(over_limit(limit));
    }
    // The limits were checked against the sizes that the zip states, so those must be true.
    match file.take(size + 1).read_to_end(&mut bytes)? as u64 == size {
        true => Ok(bytes),
        false => Err(io::Error::other("it does not have the size that the zip states")),
    }
}

fn find_root(files: &HashMap<String, usize>, manifest: &str) -> Result<String, Faults> {
    let split = files.keys().map(|path| path.split_at(path.find('/').map_or(0, |at| at + 1)));
    let manifests = split.filter(|(_, rest)| rest.eq_ignore_ascii_case(manifest));
    let folders: BTreeSet<&str> = manifests.map(|(folder, _)| folder).collect();
    match Vec::from_iter(folders)[..] {
        ["", ..] => Ok(String::new()),
        [only] => Ok(only.to_owned()),
        [] => Err(fault(format_args!("it has no {manifest}, at its root or in its one folder"))),
        _ => {
            let kind = manifest.trim_end_matches(".toml");
            Err(fault(format_args!("it holds several {kind}s. Upload each by itself")))
        }
    }
}
