//! The disk store under `kill -9`, a full disk, and a start that must be refused.
#![cfg(unix)]

use std::collections::HashMap;
use std::fs;
use std::path::Path;
use std::process::Command;
use std::sync::mpsc::{Sender, channel};

use serde_json::{Value, json};

use crate::command::fails_with_one_line;
use crate::support::{Client, Process, SECRET_KEY, checked_secret, items, say_skipped, text};

pub fn on_disk(folder: &Path) -> Command {
    Process::command(&[
        "--store",
        folder.to_str().unwrap(),
        "--builtin-packs",
        "pin",
        "--workers",
        "2",
    ])
}

/// Plays until the server fails, and sends each game as the server last answered it.
fn play_until_failure(server: &Client, answered: &Sender<Value>) -> Option<()> {
    let post = |path: &str, body: Value| {
        server
            .try_send("POST", path, body.to_string().as_bytes())
            .ok()
            .filter(|answer| answer.status < 300)
    };
    loop {
        let game = post("/v1/games", json!({"pack": "pin"}))?.json;
        let path = format!("/v1/games/{}/guesses", text(&game["id"]));
        answered.send(game).ok()?;
        for digit in 0..rand::random_range(1..=6) {
            answered
                .send(post(&path, json!({"guess": format!("99{digit}01")}))?.json["game"].take())
                .ok()?;
        }
    }
}

fn latest(answers: impl IntoIterator<Item = Value>) -> HashMap<String, Value> {
    answers.into_iter().map(|game| (text(&game["id"]).to_owned(), game)).collect()
}

fn assert_nothing_lost(server: &Client, games: &HashMap<String, Value>) {
    for answered in games.values() {
        let now = server.resign(answered);
        assert!(
            items(&now["turns"]).starts_with(items(&answered["turns"])),
            "{answered} became {now}"
        );
        assert_eq!(now["commitment"], answered["commitment"]);
        checked_secret(&now);
    }
}

fn survive_kills(kills: usize) {
    let (folder, mut answers) = (tempfile::tempdir().unwrap(), Vec::new());
    for _ in 0..kills {
        let (server, (sender, answered)) = (Process::spawn(&mut on_disk(folder.path())), channel());
        for _ in 0..8 {
            let (client, sender) = (Client::new(server.address.clone()), sender.clone());
            std::thread::spawn(move || play_until_failure(&client, &sender));
        }
        drop(sender);
        answers.extend(answered.iter().take(rand::random_range(20..120)));
        drop(server);
        answers.extend(answered);
    }
    assert!(answers.len() >= 20 * kills);
    println!("checking {} answers", answers.len());
    assert_nothing_lost(&Process::spawn(&mut on_disk(folder.path())), &latest(answers));
}

#[test]
fn no_answered_guess_is_lost_in_five_kills_under_load() {
    survive_kills(5);
}

#[test]
#[ignore = "slow"]
fn slow_no_answered_guess_is_lost_in_a_hundred_kills_under_load() {
    survive_kills(100);
}

#[test]
#[ignore = "takes minutes"]
fn no_answered_guess_is_lost_in_a_thousand_kills_under_load() {
    survive_kills(1000);
}

#[test]
#[ignore = "mounts a small file system"]
fn slow_a_full_disk_is_a_503_loses_nothing_and_passes_once_there_is_room() {
    struct Mounted(tempfile::TempDir);
    impl Drop for Mounted {
        fn drop(&mut self) {
            _ = Command::new("umount").arg("-l").arg(self.0.path()).status();
        }
    }
    let disk = Mounted(tempfile::tempdir().unwrap());
    if !Command::new("mount")
        .args(["-t", "tmpfs", "-o", "size=4m", "tmpfs"])
        .arg(disk.0.path())
        .status()
        .is_ok_and(|status| status.success())
    {
        return say_skipped("a full disk, since a tmpfs cannot be mounted");
    }
    let (folder, ballast) = (disk.0.path().join("games"), disk.0.path().join("ballast"));
    fs::write(&ballast, vec![1; 3800 << 10]).unwrap();
    let mut server = Process::spawn(&mut on_disk(&folder));
    let (sender, answered) = channel();
    play_until_failure(&server, &sender);
    let games = latest(answered.try_iter());
    assert!(games.len() > 10);

    server.post("/v1/games", json!({"pack": "pin"})).problem(503, "store_unavailable");
    server.get("/readyz").problem(503, "store_unavailable");
    server.read(games.values().next().unwrap());
    fs::remove_file(ballast).unwrap();
    server.wait_for_log("takes writes again");
    let after = server.start(json!({"pack": "pin"}));
    drop(server);
    assert_nothing_lost(
        &Process::spawn(&mut on_disk(&folder)),
        &latest(games.into_values().chain([after])),
    );
}

#[test]
fn a_second_process_another_key_and_a_newer_format_are_refused_with_the_reason() {
    let folder = tempfile::tempdir().unwrap();
    let server = Process::spawn(&mut on_disk(folder.path()));
    let game = server.start(json!({"pack": "pin"}));
    fails_with_one_line(&mut on_disk(folder.path()), "another process");
    drop(server);
    fails_with_one_line(
        on_disk(folder.path()).env("GUESSD_SECRET_KEY", SECRET_KEY),
        "another secret key",
    );

    let (key_file, moved) = (folder.path().join("secret.key"), folder.path().join("moved"));
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&key_file.metadata().unwrap()) & 0o777, 0o600);
    fs::rename(key_file, &moved).unwrap();
    fails_with_one_line(&mut on_disk(folder.path()), "has no secret.key");
    assert_eq!(
        Process::spawn(on_disk(folder.path()).env("GUESSD_SECRET_KEY_FILE", moved)).read(&game),
        game
    );

    fs::write(folder.path().join("format"), "4\n").unwrap();
    fails_with_one_line(&mut on_disk(folder.path()), "format version 4");
}
