//! A few records of any format version as a backup, damaged under a sound checksum. The backup is
//! refused, or else its store can be brought up to date.
#![no_main]

use std::io::Cursor;
use std::sync::{Arc, LazyLock};

use guessd::internals::backup::{BackupReader, BackupWriter};
use guessd::internals::{Exported, MemoryStore, Table, migrate, restore, salvage};
use guessd_fuzz::stored::{FIXTURES, NOW, Stopped, block_on, damage, key, play_on, unzip};
use sha2::{Digest, Sha256};

const MAGIC: &[u8] = b"guessd backup\n";

/// What each fixture's folder holds.
static ITEMS: LazyLock<[Vec<Exported>; 3]> = LazyLock::new(|| {
    FIXTURES.map(|fixture| {
        let (folder, mut items) = (unzip(fixture), Vec::new());
        let take = |item| {
            items.push(item);
            Ok(())
        };
        salvage(&folder.path().join("disk"), NOW, take).unwrap();
        // A backup does not hold its store's claim.
        items.retain(|it| !matches!(it, Exported::Record(key, _) if key.table == Table::Meta && key.id == [0; 16]));
        items
    })
});

fn backup_of(items: &[Exported], version: u8, edits: &[u8]) -> Vec<u8> {
    let mut writer = BackupWriter::new(&key());
    let (mut file, mut body) = (writer.add(&[]).unwrap(), writer.add(items).unwrap());
    file[MAGIC.len()] = version;
    damage(&mut body, edits);
    file.extend(body.iter().chain(b"the end\n"));
    file.extend(Sha256::digest(&file));
    file
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let &[version, high, low, ref edits @ ..] = bytes else { return };
    let all = &ITEMS[usize::from(version % 3)];
    let first = usize::from(u16::from_be_bytes([high, low])) % (all.len() - 2);
    let file = backup_of(&all[first..first + 3], version % 3 + 1, edits);
    let store = Arc::new(MemoryStore::new(100));
    block_on(async {
        let restored = match BackupReader::open(Cursor::new(file), &key()) {
            Ok(backup) => restore(backup, &*store, &key(), &Stopped, drop).await,
            Err(cause) => Err(cause.into()),
        };
        match restored {
            Ok(_) => migrate(&play_on(store)).await.unwrap(),
            Err(cause) => assert!(!edits.is_empty(), "{cause}"),
        }
    });
});
