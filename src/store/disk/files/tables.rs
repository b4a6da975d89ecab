//! A keyspace's `current` names a manifest and its checksum, and that names each table and its checksum.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use bytes::Buf;
use xxhash_rust::xxh3::Xxh3Default;

/// What is wrong with one file.
pub struct Flaw {
    pub file: PathBuf,
    pub what: String,
    pub is_missing: bool,
}

impl Flaw {
    pub fn new(file: &Path, what: impl Into<String>) -> Self {
        Self { file: file.to_owned(), what: what.into(), is_missing: false }
    }

    pub fn unreadable(file: &Path, error: &io::Error) -> Self {
        let is_missing = error.kind() == ErrorKind::NotFound;
        Self { is_missing, ..Self::new(file, format!("cannot be read: {error}")) }
    }
}

struct ListedTable {
    id: u64,
    checksum: u128,
}

fn checksum_of(path: &Path) -> io::Result<u128> {
    let mut hasher = Xxh3Default::new();
    io::copy(&mut io::BufReader::with_capacity(1 << 18, File::open(path)?), &mut hasher)?;
    Ok(hasher.digest128())
}

pub fn check_keyspace(folder: &Path) -> Result<(), Flaw> {
    let current = folder.join("current");
    let bytes = fs::read(&current).map_err(|error| Flaw::unreadable(&current, &error))?;
    let mut fields = &bytes[..];
    let (Ok(version), Ok(checksum)) = (fields.try_get_u64_le(), fields.try_get_u128_le()) else {
        return Err(Flaw::new(&current, "is cut short"));
    };
    let manifest = folder.join(format!("v{version}"));
    let found = checksum_of(&manifest);
    if !found.as_ref().is_ok_and(|&found| found == checksum) {
        let is_missing = found.is_err_and(|error| error.kind() == ErrorKind::NotFound);
        let what = format!("does not agree with {}", manifest.display());
        return Err(Flaw { is_missing, ..Flaw::new(&current, what) });
    }
    for table in listed_tables(&manifest).map_err(|error| Flaw::unreadable(&manifest, &error))? {
        let path = folder.join("tables").join(table.id.to_string());
        if checksum_of(&path).map_err(|error| Flaw::unreadable(&path, &error))? != table.checksum {
            return Err(Flaw::new(&path, "fails its checksum"));
        }
    }
    Ok(())
}

fn listed_tables(manifest: &Path) -> io::Result<Vec<ListedTable>> {
    let archive = sfa::Reader::new(manifest).map_err(io::Error::other)?;
    let section = archive.toc().section(b"tables").ok_or(ErrorKind::InvalidData)?;
    let (mut bytes, mut tables) = (Vec::new(), Vec::new());
    section.buf_reader(manifest)?.read_to_end(&mut bytes)?;
    let mut fields = &bytes[..];
    for _level in 0..fields.try_get_u8()? {
        for _run in 0..fields.try_get_u8()? {
            for _ in 0..fields.try_get_u32_le()? {
                let (id, _checksum_type) = (fields.try_get_u64_le()?, fields.try_get_u8()?);
                let (checksum, _seqno) = (fields.try_get_u128_le()?, fields.try_get_u64_le()?);
                tables.push(ListedTable { id, checksum });
            }
        }
    }
    Ok(tables)
}
