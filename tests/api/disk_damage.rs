//! A disk store whose files are not as they were written.
#![cfg(unix)]

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use actix_web::rt::System;
use guessd::internals::*;
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use serde_json::json;
use tempfile::TempDir;

use crate::command::fails_with_one_line;
use crate::crashes::on_disk;
use crate::support::{Process, files, guessd};

const NOW: Moment = Moment(1_800_000_000_000);
const JOURNAL: &str = "db/0.jnl";
/// The first half are in tables, and the rest only in the journal.
const RECORDS: u128 = 400;

type Files = BTreeMap<PathBuf, Vec<u8>>;

fn key(n: u128) -> Key {
    Key { table: Table::Games, id: n.to_be_bytes() }
}

fn record(n: u128) -> Record {
    let bytes = StdRng::seed_from_u64(n as u64).random::<[u8; 100]>().into();
    Record { bytes, expires_at: Moment(i64::MAX) }
}

/// Without the zeros that a new journal is padded with.
fn read_files(folder: &Path) -> Files {
    let read = |file: PathBuf| {
        let mut bytes = fs::read(&file).unwrap();
        if file.ends_with(JOURNAL) {
            bytes.truncate(bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1));
        }
        (file.strip_prefix(folder).unwrap().to_owned(), bytes)
    };
    files(folder).into_iter().map(read).collect()
}

fn write_files(all: &Files) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in all {
        fs::create_dir_all(folder.path().join(name).parent().unwrap()).unwrap();
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    folder
}

fn add(folder: &Path, numbers: std::ops::Range<u128>) {
    let store = DiskStore::open(folder, 10_000).unwrap();
    for n in numbers {
        System::new()
            .block_on(store.swap(key(n), None, Some(record(n)), NOW, Cap::Applies))
            .unwrap();
    }
}

fn sound_store() -> Files {
    let folder = tempfile::tempdir().unwrap();
    add(folder.path(), 0..RECORDS / 2);
    // Sweeping this many starts a compaction, which writes tables.
    let store = DiskStore::open(folder.path(), 10_000).unwrap();
    let brief = |n| {
        store.swap(
            key(RECORDS + n),
            None,
            Some(Record { bytes: [].into(), expires_at: NOW }),
            Moment(0),
            Cap::Applies,
        )
    };
    System::new().block_on(async {
        futures_util::future::try_join_all((0..1000).map(brief)).await.unwrap();
        store.sweep(NOW).await.unwrap();
    });
    drop(store);
    add(folder.path(), RECORDS / 2..RECORDS);
    let all = read_files(folder.path());
    assert!(all.keys().any(|name| name.starts_with("db/keyspaces/1/tables")));
    all
}

/// How many records it has, or why it does not open.
fn open(folder: &Path) -> Result<u128, String> {
    let store = DiskStore::open(folder, 10_000).map_err(|error| error.to_string())?;
    let has =
        |&n: &u128| System::new().block_on(store.get(key(n), NOW)).unwrap() == Some(record(n));
    Ok((0..RECORDS).filter(has).count() as u128)
}

/// Whether it was refused. If not, nothing may be lost; if so, nothing may have changed.
#[track_caller]
fn is_refused(damaged: &Files, named: &Path) -> bool {
    let folder = write_files(damaged);
    match open(folder.path()) {
        Ok(count) => assert_eq!(count, RECORDS, "{named:?}"),
        Err(message) => {
            assert!(
                message.contains(folder.path().join(named).to_str().unwrap()),
                "{named:?}: {message}"
            );
            let after = read_files(folder.path());
            let is_data =
                |name: &PathBuf| name.ends_with(JOURNAL) || name.iter().any(|it| it == "tables");
            assert!(
                damaged
                    .iter()
                    .all(|(name, bytes)| !is_data(name) || after.get(name) == Some(bytes)),
                "{message}"
            );
            return true;
        }
    }
    false
}

fn flipped(sound: &Files, name: &Path, bit: usize) -> Files {
    let mut damaged = sound.clone();
    damaged.get_mut(name).unwrap()[bit / 8] ^= 1 << (bit % 8);
    damaged
}

fn largest_table(all: &Files) -> &Path {
    all.iter()
        .filter(|(name, _)| name.iter().any(|it| it == "tables"))
        .max_by_key(|it| it.1.len())
        .unwrap()
        .0
}

#[test]
fn a_flipped_bit_in_any_file_is_named_or_does_no_harm() {
    let (sound, mut random) = (sound_store(), StdRng::seed_from_u64(2026));
    for (name, bytes) in sound.iter().filter(|(_, bytes)| !bytes.is_empty()) {
        let tries = if name.ends_with(JOURNAL) { 200 } else { 4 };
        let bits = (0..tries).map(|_| random.random_range(..8 * bytes.len()));
        let refused = bits.filter(|&bit| is_refused(&flipped(&sound, name, bit), name)).count();
        if name.ends_with(JOURNAL) || name == largest_table(&sound) {
            assert!(refused > tries * 9 / 10, "{name:?}: {refused}");
        }
    }
}

#[test]
fn damage_to_the_last_answered_writes_is_not_taken_for_a_torn_one() {
    let (sound, journal) = (sound_store(), Path::new(JOURNAL));
    let length = sound[journal].len();
    let ends: Vec<usize> =
        memchr::memmem::find_iter(&sound[journal], b"FJL\x03").map(|at| at + 4).collect();
    let (before_last, last) = (ends[ends.len() - 3], ends[ends.len() - 2]);
    assert!(is_refused(&flipped(&sound, journal, 8 * (length - 30)), journal));
    // No checksum covers a batch's number.
    for bit in (0..64).step_by(3) {
        for start in [before_last, last] {
            is_refused(&flipped(&sound, journal, 8 * (start + 5) + bit), journal);
        }
    }
    for kept in [length - 1, last, before_last + 9] {
        let mut cut = sound.clone();
        let bytes = cut.get_mut(journal).unwrap();
        bytes.truncate(kept);
        bytes.truncate(bytes.iter().rposition(|&byte| byte != 0).unwrap() + 1);
        assert!(is_refused(&cut, journal), "{kept}");
    }
}

#[test]
fn a_missing_file_is_refused() {
    let sound = sound_store();
    for name in
        [largest_table(&sound), Path::new("db/keyspaces/1/current"), Path::new("db/version")]
    {
        let mut damaged = sound.clone();
        damaged.remove(name);
        assert!(is_refused(&damaged, name));
    }
    let mut damaged = sound.clone();
    damaged.remove(Path::new(JOURNAL));
    assert!(is_refused(&damaged, Path::new("db")));
}

#[test]
fn a_torn_last_write_is_dropped() {
    let (sound, journal) = (sound_store(), Path::new(JOURNAL));
    let folder = write_files(&sound);
    add(folder.path(), 9000..9001);
    let (start, longer) =
        (sound[journal].len(), read_files(folder.path()).remove(journal).unwrap());
    let mut with_a_hole = longer.clone();
    with_a_hole[start + 60..start + 100].fill(0);
    for torn in
        [&longer[..start + 1], &longer[..start + 70], &longer[..longer.len() - 1], &with_a_hole]
    {
        let mut crashed = sound.clone();
        crashed.insert(journal.into(), [torn, &[0; 5000]].concat());
        let folder = write_files(&crashed);
        add(folder.path(), 9001..9002);
        assert_eq!(open(folder.path()), Ok(RECORDS));
    }
}

#[test]
fn damage_under_a_running_store_fails_only_its_own_records_and_is_named() {
    let sound = sound_store();
    let (folder, table) = (write_files(&sound), largest_table(&sound));
    let store = DiskStore::open(folder.path(), 10_000).unwrap();
    let damaged = flipped(&sound, table, 8 * sound[table].len() / 3);
    fs::write(folder.path().join(table), &damaged[table]).unwrap();
    System::new().block_on(async {
        let mut lost = Vec::new();
        for n in 0..RECORDS {
            lost.extend(store.get(key(n), NOW).await.is_err().then_some(n));
        }
        assert!((1..RECORDS as usize / 4).contains(&lost.len()), "{lost:?}");
        let [failed, sound] =
            [lost[0], 9000].map(|n| store.swap(key(n), None, Some(record(n)), NOW, Cap::Applies));
        let (failed, sound) = tokio::join!(failed, sound);
        assert!(failed.unwrap_err().is_damage() && sound.unwrap() == Swap::Done);
        store.sweep(NOW).await.unwrap();
        let cause = store.get(key(lost[0]), NOW).await.unwrap_err().to_string();
        assert!(
            cause.contains(table.to_str().unwrap()) && cause.contains("guessd salvage"),
            "{cause}"
        );
    });
}

#[test]
fn salvage_gets_all_but_the_damaged_part() {
    let (sound, journal) = (sound_store(), Path::new(JOURNAL));
    let table = largest_table(&sound);
    let in_journal = flipped(&sound, journal, 8 * (sound[journal].len() - 5000));
    let mut in_table = flipped(&sound, table, 8 * sound[table].len() / 3);
    let from_tables_and_journal = in_table.clone();
    in_table.remove(journal);
    let mut no_journal = sound.clone();
    no_journal.remove(journal);
    for (damaged, expected, losses) in [
        (&sound, RECORDS..=RECORDS, 0),
        (&in_journal, RECORDS - 1..=RECORDS - 1, 1),
        (&from_tables_and_journal, RECORDS..=RECORDS, 1),
        (&in_table, RECORDS / 3..=RECORDS / 2 - 1, 2),
        (&no_journal, RECORDS / 3..=RECORDS - 1, 1),
    ] {
        let (folder, mut all) = (write_files(damaged), Vec::new());
        salvage(folder.path(), NOW, |item| {
            all.push(item);
            Ok(())
        })
        .unwrap();
        let count =
            (0..RECORDS).filter(|&n| all.contains(&Exported::Record(key(n), record(n)))).count();
        assert!(
            expected.contains(&(count as u128)) && all.len() == count + losses,
            "{count} of {}",
            all.len()
        );
        assert!(read_files(folder.path()) == *damaged);
    }
}

#[test]
fn the_manuals_recipe_recovers_a_damaged_store() {
    let root = tempfile::tempdir().unwrap();
    let (old, journal) =
        (root.path().join("guessd-data"), root.path().join("guessd-data").join(JOURNAL));
    let server = Process::spawn(&mut on_disk(&old));
    let games: Vec<_> = (0..200).map(|_| server.start(json!({"pack": "pin"}))).collect();
    fails_with_one_line(
        guessd(&["salvage", "guessd-data", "--out", "x"]).current_dir(&root),
        "another process",
    );
    drop(server);
    let mut bytes = read_files(&old).remove(Path::new(JOURNAL)).unwrap();
    let middle = bytes.len() / 2;
    bytes[middle] ^= 0x80;
    fs::write(&journal, bytes).unwrap();
    fails_with_one_line(&mut on_disk(&old), &format!("{} ", journal.display()));

    let said = crate::backups::follow_recipe("## Recovering from damage", root.path(), &[]);
    assert!(said.contains("Restored"), "{said}");
    let server = Process::spawn(&mut on_disk(&old));
    assert!(
        games.iter().filter(|game| server.on_game("GET", game, "", "").json == **game).count()
            >= 199
    );
}
