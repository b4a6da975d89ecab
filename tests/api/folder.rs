//! The folder store as a first-time user meets it: with no flag, on any system.

use std::fs;
use std::path::Path;
use std::process::Command;

use actix_web::rt::System;
use futures_util::FutureExt;
use guessd::internals::*;
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use crate::command::fails_with_one_line;
use crate::support::{Client, Process, files, guessd, text, wait_until};

/// With nothing set but a free port.
pub fn with_no_flag(working_folder: &Path) -> Command {
    let mut command = guessd(&[]);
    command.env_clear().env("PORT", "0").current_dir(working_folder);
    command
}

pub fn with_key_in(file: &Path, server: &Client) -> Client {
    server.with("authorization", &format!("Bearer {}", fs::read_to_string(file).unwrap().trim()))
}

/// Today's secret of three packs, and one from the archive.
pub fn answers(server: &Client) -> Vec<Value> {
    let today = |pack| server.resign(&server.start(json!({"pack": pack, "daily": "today"})));
    let mut secrets =
        Vec::from(["pin", "words", "champions"].map(|pack| today(pack)["reveal"]["secret"].take()));
    let date: jiff::civil::Date = text(&today("pin")["daily"]["date"]).parse().unwrap();
    let past = date - jiff::Span::new().days(3);
    secrets.push(server.get(&format!("/v1/packs/pin/dailies/{past}/answer")).expect(200));
    secrets
}

#[test]
fn with_no_flag_a_killed_server_comes_back_with_its_players_games_and_answers() {
    let root = tempfile::tempdir().unwrap();
    let start = || Process::spawn(with_no_flag(root.path()).env("GUESSD_DAILY_ZONE", noon_zone()));
    let server = start();
    let ada = server.as_new_player("Ada");
    let games = [("pin", "01234"), ("colors", "red green blue yellow"), ("champions", "Ashe")]
        .map(|(pack, guess)| ada.play(&ada.start(json!({"pack": pack})), &[guess]));
    let before = (ada.get("/v1/players/me").expect(200), answers(&server));
    drop(server);

    let server = start();
    let ada = ada.at(&server);
    assert_eq!((ada.get("/v1/players/me").expect(200), answers(&server)), before);
    assert_eq!(games.each_ref().map(|game| ada.read(game)), games);
    assert!(!server.log().contains("WARN"), "{}", server.log());
    assert_eq!(
        Vec::from_iter(root.path().read_dir().unwrap().flatten().map(|it| it.file_name())),
        ["guessd-data"]
    );
}

/// Where it is about noon now, so that no test runs over midnight.
pub fn noon_zone() -> String {
    format!("Etc/GMT{:+}", jiff::tz::TimeZone::UTC.to_datetime(jiff::Timestamp::now()).hour() - 12)
}

#[test]
fn a_folder_makes_its_operator_key_once_unless_one_is_given() {
    let root = tempfile::tempdir().unwrap();
    let file = root.path().join("guessd-data/operator.key");
    let start_with_a_key = || {
        let mut command = with_no_flag(root.path());
        Process::spawn(command.env("GUESSD_OPERATOR_KEY", crate::support::OPERATOR_KEY))
    };
    drop(start_with_a_key());
    assert!(!file.exists());

    let server = Process::spawn(with_no_flag(root.path()).args(["--signup", "operator"]));
    let (operator, key) = (with_key_in(&file, &server), fs::read_to_string(&file).unwrap());
    operator.get("/v1/packs/pin/schedule").expect(200);
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&file.metadata().unwrap()) & 0o777, 0o600);
    assert!(!server.log().contains(key.trim()));
    drop(server);

    let server = Process::spawn(&mut with_no_flag(root.path()));
    operator.at(&server).get("/v1/packs/pin/schedule").expect(200);
    drop(server);
    let server = start_with_a_key();
    operator.at(&server).get("/v1/packs/pin/schedule").problem(401, "unauthorized");
}

#[test]
fn the_default_folder_is_not_taken_for_a_pack() {
    let root = tempfile::tempdir().unwrap();
    crate::own_packs::write_pack(&root.path().join("pets"), "Cat,4\nHen,2\n");
    for _ in 0..2 {
        let server = Process::spawn(with_no_flag(root.path()).args(["--packs", "."]));
        server.get("/v1/packs/pets").expect(200);
    }
}

#[test]
fn a_memory_store_warns_that_it_keeps_nothing() {
    let log = Process::new(&["--store", "memory"]).log();
    assert!(
        log.lines().any(|line| line.contains("WARN") && line.contains("will be lost")),
        "{log}"
    );
}

#[cfg(unix)]
#[test]
fn a_folder_in_use_is_named_with_our_user_and_the_remedy() {
    let root = tempfile::tempdir().unwrap();
    let _first = Process::spawn(&mut with_no_flag(root.path()));
    let expected = format!(
        "{}: another process is using it. This one runs as user {}. Stop the other guessd",
        root.path().canonicalize().unwrap().join("guessd-data").display(),
        rustix::process::geteuid().as_raw()
    );
    fails_with_one_line(&mut with_no_flag(root.path()), &expected);
}

#[cfg(unix)]
#[test]
fn a_folder_that_cannot_be_written_is_named_with_our_user_and_the_remedy() {
    use std::os::unix::fs::PermissionsExt;
    use std::os::unix::process::CommandExt;

    let root = tempfile::tempdir().unwrap();
    let root = root.path().canonicalize().unwrap();
    let (binary, folder) = (root.join("guessd"), root.join("guessd-data"));
    let set_mode = |path: &Path, mode| fs::set_permissions(path, PermissionsExt::from_mode(mode));
    // Root may write anywhere, so it runs a copy as another user.
    let user = Some(rustix::process::geteuid().as_raw()).filter(|&id| id != 0).unwrap_or(65_532);
    let copied = Command::new("cp").arg(env!("CARGO_BIN_EXE_guessd")).arg(&binary).status();
    assert!(copied.unwrap().success());
    let start = || {
        let mut command = Command::new(&binary);
        command.env_clear().env("PORT", "0").current_dir(&root).uid(user);
        command
    };
    let is_refused_for = |file: &Path| {
        let name = file.strip_prefix(&root).unwrap().display();
        fails_with_one_line(&mut start(), &format!("as user {user}, and cannot use {name}: "));
        fails_with_one_line(&mut start(), &format!("chown -R {user} {folder:?}"));
    };

    set_mode(&root, 0o555).unwrap();
    is_refused_for(&folder);
    set_mode(&root, 0o777).unwrap();
    drop(Process::spawn(&mut start()));
    for name in ["format", "secret.key", "synced", "db/0.jnl", "db/keyspaces/1/tables"] {
        let path = folder.join(name);
        let before = path.metadata().unwrap().permissions();
        set_mode(&path, 0o000).unwrap();
        is_refused_for(&path);
        fs::set_permissions(&path, before).unwrap();
    }
    Process::spawn(&mut start());
}

const NOW: Moment = Moment(1_800_000_000_000);
const BOARD: Id = [7; 16];

fn key(table: Table, n: u128) -> Key {
    Key { table, id: n.to_be_bytes() }
}

fn record(n: u128) -> Option<Record> {
    Some(Record { bytes: n.to_be_bytes().into(), expires_at: Moment::NEVER })
}

/// A closed store whose game 1, revision 1 and one score are in its files of tables.
fn store_with_tables() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let store = DiskStore::open(folder.path(), 10_000).unwrap();
    System::new().block_on(async {
        for table in [Table::Games, Table::Revisions] {
            store.swap(key(table, 1), None, record(1), NOW, Cap::Applies).await.unwrap();
        }
        let score = Some(Score { points: 3, tiebreak: 0 });
        let new =
            NewScore { leaderboard: BOARD, member: [1; 16], score, expires_at: Moment::NEVER };
        store.set_score(new, NOW).await.unwrap();
        // Sweeping this many starts a compaction, which writes tables.
        let brief = Some(Record { bytes: [].into(), expires_at: NOW });
        let add =
            |n| store.swap(key(Table::Games, n), None, brief.clone(), Moment(0), Cap::Applies);
        futures_util::future::try_join_all((2..1100).map(add)).await.unwrap();
        store.sweep(NOW).await.unwrap();
    });
    folder
}

fn game_1(folder: &Path) -> Stored<Option<Record>> {
    System::new().block_on(DiskStore::open(folder, 10_000)?.get(key(Table::Games, 1), NOW))
}

#[test]
fn what_file_managers_leave_in_any_folder_stops_neither_a_start_nor_a_salvage() {
    let folder = store_with_tables();
    for file in files(folder.path()) {
        let name = file.file_name().unwrap().to_str().unwrap();
        fs::write(file.with_file_name(format!("._{name}")), b"\0\x05\x16\x07").unwrap();
        for inner in file.ancestors().skip(1).take_while(|it| it.starts_with(&folder)) {
            fs::create_dir_all(inner.join("@eaDir")).unwrap();
            for litter in [".DS_Store", "Thumbs.db", "desktop.ini", "@eaDir/index"] {
                fs::write(inner.join(litter), "litter").unwrap();
            }
        }
    }
    let mut salvaged = Vec::new();
    let keep = |item| {
        salvaged.push(item);
        Ok(())
    };
    salvage(folder.path(), NOW, keep).unwrap();
    assert_eq!(salvaged.len(), 3, "{salvaged:?}");
    assert_eq!(game_1(folder.path()).unwrap(), record(1));
}

#[test]
fn a_stray_copy_that_may_hold_data_is_named_and_kept() {
    let folder = store_with_tables();
    for name in ["db/0 2.jnl", "db/keyspaces/1/tables/0 (1)", "db/keyspaces/1 - Copy/current"] {
        let stray = folder.path().join(name);
        fs::create_dir_all(stray.parent().unwrap()).unwrap();
        fs::write(&stray, "data").unwrap();
        let said = game_1(folder.path()).unwrap_err().to_string();
        assert!(said.contains("is no part of the store; move it"), "{said}");
        fs::remove_file(stray).unwrap();
    }
}

#[test]
fn a_first_start_that_was_killed_half_way_does_not_stop_the_second() {
    for has_begun_the_version_file in [false, true] {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir_all(folder.path().join("db/keyspaces")).unwrap();
        fs::write(folder.path().join("db/0.jnl"), [0; 5000]).unwrap();
        if has_begun_the_version_file {
            fs::write(folder.path().join("db/version"), "").unwrap();
        }
        assert_eq!(game_1(folder.path()).unwrap(), None);
    }
}

#[test]
fn the_sweep_frees_the_files_that_compactions_of_a_large_upload_have_replaced() {
    const PARTS: u64 = 500;
    const PART_BYTES: u64 = 256 * 1024;
    let folder = tempfile::tempdir().unwrap();
    let (store, system) = (DiskStore::open(folder.path(), 100).unwrap(), System::new());
    let mut random = StdRng::seed_from_u64(1);
    let mut bytes = vec![0; PART_BYTES as usize].into_boxed_slice();
    random.fill(&mut bytes[..]);
    for _ in 0..PARTS {
        let part = Some(Record { bytes: bytes.clone(), expires_at: Moment::NEVER });
        let key = key(Table::Files, random.random());
        system.block_on(store.swap(key, None, part, NOW, Cap::Waived)).unwrap();
    }
    wait_until(|| {
        system.block_on(store.sweep(NOW)).unwrap();
        let tables = files(&folder.path().join("db/keyspaces"));
        let size: u64 = tables.iter().filter_map(|it| Some(it.metadata().ok()?.len())).sum();
        size < PARTS * PART_BYTES * 13 / 10
    });
}

#[test]
fn a_game_in_play_is_read_from_memory_and_each_read_shows_the_last_write() {
    let folder = store_with_tables();
    let (store, game) = (DiskStore::open(folder.path(), 10_000).unwrap(), key(Table::Games, 1));
    // With no runtime, a read that needed another thread would panic.
    let at_once = || store.get(game, NOW).now_or_never().unwrap().unwrap();
    let mut held = System::new().block_on(store.get(game, NOW)).unwrap();
    assert_eq!(at_once(), record(1));
    for n in 2..20 {
        let expected = held.as_ref().map(|held| &*held.bytes);
        let swapped =
            System::new().block_on(store.swap(game, expected, record(n), NOW, Cap::Applies));
        held = at_once();
        assert_eq!((swapped.unwrap(), &held), (Swap::Done, &record(n)));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn no_read_of_a_folder_touches_the_disk_on_its_callers_thread() {
    let bytes_read_by_this_thread = || {
        let counts = fs::read_to_string("/proc/thread-self/io").ok()?;
        Some((counts.split_whitespace().nth(1)?.parse::<usize>().ok()?, counts.len()))
    };
    let folder = store_with_tables();
    // Else its last writes would be in memory again once it is opened.
    fs::write(folder.path().join("db/0.jnl"), "").unwrap();
    fs::remove_file(folder.path().join("synced")).unwrap();
    let store = DiskStore::open(folder.path(), 10_000).unwrap();
    tokio::runtime::Builder::new_current_thread().build().unwrap().block_on(async {
        // The first thread that is started reads how many cores there are.
        tokio::task::spawn_blocking(|| {}).await.unwrap();
        let Some((before, for_counting)) = bytes_read_by_this_thread() else {
            return crate::support::say_skipped("this kernel does not count a thread's reads");
        };
        for table in [Table::Games, Table::Revisions] {
            assert_eq!(store.get(key(table, 1), NOW).await.unwrap(), record(1));
        }
        assert_eq!(store.top(BOARD, 0..10).await.unwrap().len(), 1);
        assert!(store.score(BOARD, [1; 16]).await.unwrap().is_some());
        assert_eq!(store.place(BOARD, [1; 16]).await.unwrap().of, 1);
        assert_eq!(store.count_by_points(BOARD).await.unwrap()[&3], 1);
        assert!(store.count_records().await.unwrap().contains(&("games", 1)));
        assert_eq!(bytes_read_by_this_thread().unwrap().0, before + for_counting);
    });
}
