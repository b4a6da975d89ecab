//! Damages one file of a disk store, and then salvages the store and opens it. Nothing may panic.
#![no_main]

use std::fs;
use std::io::{Cursor, Read};
use std::path::PathBuf;
use std::sync::LazyLock;

use guessd::internals::{DiskStore, salvage};
use guessd_fuzz::stored::{FIXTURES, NOW, damage};

/// A whole journal would take a second to read. With its start alone, an opening reads every file, and
/// only then refuses the store.
const JOURNAL_BYTES: usize = 4096;

/// The files of a store that has tables, stamps and a journal.
static FILES: LazyLock<Vec<(PathBuf, Vec<u8>)>> = LazyLock::new(|| {
    let mut zip = zip::ZipArchive::new(Cursor::new(FIXTURES[1])).unwrap();
    let positions = 0..zip.len();
    let read = |at| {
        let (mut file, mut bytes) = (zip.by_index(at).ok()?, Vec::new());
        let path = file.enclosed_name()?.strip_prefix("disk").ok()?.to_owned();
        file.read_to_end(&mut bytes).unwrap();
        if path.extension().is_some_and(|it| it == "jnl") {
            bytes.truncate(JOURNAL_BYTES);
        }
        Some((path, bytes))
    };
    positions.filter_map(read).collect()
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [which, edits @ ..] = bytes else { return };
    let folder = tempfile::tempdir().unwrap();
    for (at, (path, sound)) in FILES.iter().enumerate() {
        let (path, mut bytes) = (folder.path().join(path), sound.clone());
        if at == usize::from(*which) % FILES.len() {
            damage(&mut bytes, edits);
        }
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    salvage(folder.path(), NOW, |_| Ok(())).unwrap();
    drop(DiskStore::open(folder.path(), 100));
});
