//! A million games, moved from memory to disk to Redis, and copied out of each.

use std::path::Path;
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::games::Kind;
use crate::rig::Pinned;
use crate::support::{OPERATOR_KEY, Redis, SECRET_KEY, guessd};

const GAMES: usize = 1_000_000;

/// Runs `command`, and gives its seconds and the most that `megabytes` was meanwhile.
fn watch(command: &mut Command, megabytes: impl Fn(u32) -> f64) -> [f64; 2] {
    let (started, mut most) = (Instant::now(), 0f64);
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    while child.try_wait().unwrap().is_none() {
        most = most.max(megabytes(child.id()));
        sleep(Duration::from_millis(20));
    }
    assert!(child.wait().unwrap().success(), "{command:?}");
    [started.elapsed().as_secs_f64(), most]
}

/// 0 for a process that has just ended.
fn heap_megabytes(process: u32) -> f64 {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).unwrap_or_default();
    let kib = status.split("RssAnon:").nth(1).and_then(|rest| rest.split_whitespace().next());
    kib.map_or(0.0, |kib| kib.parse::<f64>().unwrap() * 1024.0 / 1e6)
}

fn back_up(name: &str, server: &Pinned, file: &Path) {
    let (before, url) =
        (server.resident_bytes("RssAnon"), format!("{}/v1/backup", server.client.address));
    let mut curl = Command::new("curl");
    curl.args(["-fsS", &url, "--oauth2-bearer", OPERATOR_KEY, "-o"]).arg(file);
    let [seconds, more] = watch(&mut curl, |_| (server.resident_bytes("RssAnon") - before) / 1e6);
    let size = file.metadata().unwrap().len() as f64 / 1e6;
    println!("back up {name:12} {seconds:5.1} s, {more:.0} MB more memory, a file of {size:.0} MB");
}

pub fn measure(kinds: &[Kind]) {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let (file, server) = (folder.path().join("backup"), Pinned::guessd(&[]));
    let creations = kinds.iter().cycle().take(GAMES).map(|kind| kind.creation(""));
    server.send(&Vec::from_iter(creations), 201);
    back_up("memory", &server, &file);
    drop(server);

    let (disk, redis) = (folder.path().join("games").display().to_string(), Redis::start(&[]));
    for (name, store) in
        [("disk", disk)].into_iter().chain(redis.iter().map(|it| ("Redis", it.url())))
    {
        let mut restore = guessd(&["restore", file.to_str().unwrap(), "--store", &store]);
        let [seconds, most] = watch(restore.env("GUESSD_SECRET_KEY", SECRET_KEY), heap_megabytes);
        let server = Pinned::guessd(&["--store", &store]);
        let start = server.start_up.as_secs_f64();
        println!(
            "restore to {name:9} {seconds:5.1} s, {most:.0} MB of memory; a start takes {start:.2} s"
        );
        assert!(server.metric("guessd_records", "") >= GAMES);
        back_up(name, &server, &file);
    }
}
