//! Every later release opens whole what a released format version stored.
//!
//! `tests/fixtures/format-N.zip` holds pack folders, a disk store and a Redis store, and for each
//! store some scripts: requests, with what the release that wrote the store answered. Every script
//! starts from the store as it was written. No built-in pack is served, so they are free to change.

mod archive;
mod script;
mod write;

use std::path::{Path, PathBuf};

use crate::support::{Redis, files};
use archive::{Fixture, Kind};

fn fixtures() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures")
}

fn replay_every_fixture(kind: Kind) {
    let mut zips = files(&fixtures());
    zips.retain(|file| file.extension().is_some_and(|extension| extension == "zip"));
    assert!(!zips.is_empty());
    for zip in zips {
        let fixture = Fixture::unzip(&zip);
        let scripts = files(&fixture.scripts(kind));
        assert!(!scripts.is_empty());
        for script in scripts {
            println!("{}: {}", zip.display(), script.display());
            let steps = serde_json::from_slice(&std::fs::read(script).unwrap()).unwrap();
            fixture.serve_copy(kind, |server| script::replay(server, &fixture, steps));
        }
    }
}

#[test]
fn every_released_format_opens_whole_on_disk() {
    replay_every_fixture(Kind::Disk);
}

#[test]
fn every_released_format_opens_whole_in_redis() {
    if let Some(redis) = Redis::start(&[]) {
        replay_every_fixture(Kind::Redis(&redis));
    }
}
