//! The files of a fixture.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use actix_web::rt::System;
use guessd::internals::backup::BackupReader;
use guessd::internals::{
    DiskStore, MemoryStore, RedisStore, ServerKey, Signup, Store, find_zone, restore,
};
use redis::Commands;
use serde::{Deserialize, Serialize};
use tempfile::TempDir;

use crate::support::{OPERATOR_KEY, Redis, SECRET_KEY, Server, Setup, TestClock, files};

const MAX_RECORDS: usize = 10_000;

#[derive(Clone, Copy)]
pub enum Kind<'a> {
    Disk,
    Redis(&'a Redis),
}

impl Kind<'_> {
    fn name(self) -> &'static str {
        match self {
            Self::Disk => "disk",
            Self::Redis(_) => "redis",
        }
    }

    /// `folder` is for a disk store.
    pub fn open(self, folder: &Path) -> Arc<dyn Store> {
        match self {
            Self::Disk => Arc::new(DiskStore::open(folder, MAX_RECORDS).unwrap()),
            Self::Redis(redis) => Arc::new(RedisStore::new(&redis.url(), None).unwrap()),
        }
    }
}

/// What a Redis key holds, with bytes in hex. `DUMP` would tie it to a version of Redis.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Held {
    String(String),
    SortedSet(Vec<(String, f64)>),
}

/// A fixture, unpacked.
pub struct Fixture(TempDir);

impl Fixture {
    pub fn empty() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn unzip(zip: &Path) -> Self {
        let fixture = Self::empty();
        zip::ZipArchive::new(fs::File::open(zip).unwrap()).unwrap().extract(&fixture.0).unwrap();
        fixture
    }

    /// It never replaces a file.
    pub fn zip(&self, to: &Path) {
        let mut zip = zip::ZipWriter::new(fs::File::create_new(to).unwrap());
        for file in files(self.0.path()) {
            let name = file.strip_prefix(&self.0).unwrap();
            zip.start_file_from_path(name, zip::write::SimpleFileOptions::default()).unwrap();
            zip.write_all(&fs::read(file).unwrap()).unwrap();
        }
        zip.finish().unwrap();
    }

    /// A folder for `--packs`.
    pub fn packs(&self, edition: &str) -> PathBuf {
        self.0.path().join("packs").join(edition)
    }

    pub fn disk(&self) -> PathBuf {
        self.0.path().join("disk")
    }

    fn redis(&self) -> PathBuf {
        self.0.path().join("redis.json")
    }

    pub fn scripts(&self, kind: Kind) -> PathBuf {
        self.0.path().join("scripts").join(kind.name())
    }

    /// The backup that was taken of the store of this `kind`.
    pub fn backup(&self, kind: Kind) -> PathBuf {
        self.0.path().join(format!("{}.backup", kind.name()))
    }

    /// Where there is this file, the server has `--signup operator`, and the `--daily-zone` that it names.
    pub fn contest_zone(&self) -> PathBuf {
        self.0.path().join("contest-zone")
    }

    /// Serves `store` with the flags that the fixture was written with.
    pub fn serve(&self, store: Arc<dyn Store>) -> Server {
        Server::claiming(self.setup(store))
    }

    pub fn setup(&self, store: Arc<dyn Store>) -> Setup {
        let mut setup = Setup { store, ..Setup::default() };
        if let Ok(zone) = fs::read_to_string(self.contest_zone()) {
            setup.settings.signup = Signup::Operator;
            setup.settings.daily_zone = Some(find_zone(&zone).unwrap());
        }
        setup
    }

    pub fn save_backup(&self, kind: Kind) {
        self.serve_copy(kind, |server| {
            let request = ureq::get(format!("http://{}/v1/backup", server.address));
            let request = request.header("authorization", format!("Bearer {OPERATOR_KEY}"));
            let body = request.config().proxy(None).build().call().unwrap().into_body();
            let mut file = fs::File::create_new(self.backup(kind)).unwrap();
            std::io::copy(&mut body.into_reader(), &mut file).unwrap();
        });
    }

    /// A new memory store, filled from the backup of `kind`.
    pub fn restored(&self, kind: Kind) -> Arc<dyn Store> {
        let (store, key) = (MemoryStore::new(MAX_RECORDS), ServerKey::new(SECRET_KEY.as_bytes()));
        let backup = BackupReader::open(fs::File::open(self.backup(kind)).unwrap(), &key).unwrap();
        let clock = TestClock::at_the_start();
        System::new().block_on(restore(backup, &store, &key, &clock, |_| {})).unwrap();
        Arc::new(store)
    }

    pub fn save_redis(&self, redis: &Redis) {
        let (mut redis, mut all) = (redis.connect(), BTreeMap::new());
        for key in redis.keys::<_, Vec<String>>("*").unwrap() {
            let kind: String = redis::cmd("TYPE").arg(&key).query(&mut redis).unwrap();
            let held = match &*kind {
                "string" => Held::String(hex::encode(redis.get::<_, Vec<u8>>(&key).unwrap())),
                "zset" => {
                    let set: Vec<(Vec<u8>, f64)> = redis.zrange_withscores(&key, 0, -1).unwrap();
                    Held::SortedSet(set.into_iter().map(|(id, n)| (hex::encode(id), n)).collect())
                }
                other => panic!("{key} is a {other}"),
            };
            all.insert(key, held);
        }
        fs::write(self.redis(), serde_json::to_vec(&all).unwrap()).unwrap();
    }

    /// No key expires in real time: a record holds its own expiry, on the test's clock.
    pub fn restore_redis(&self, redis: &Redis) {
        let all: BTreeMap<String, Held> =
            serde_json::from_slice(&fs::read(self.redis()).unwrap()).unwrap();
        let mut commands = redis::pipe();
        commands.cmd("FLUSHDB");
        for (key, held) in all {
            match held {
                Held::String(bytes) => _ = commands.set(key, hex::decode(bytes).unwrap()),
                Held::SortedSet(set) => {
                    for (member, score) in set {
                        commands.zadd(&key, hex::decode(member).unwrap(), score);
                    }
                }
            }
        }
        commands.exec(&mut redis.connect()).unwrap();
    }

    /// Serves a new copy of a store, since even reads change one.
    pub fn serve_copy<T>(&self, kind: Kind, visit: impl FnOnce(&Server) -> T) -> T {
        let folder = tempfile::tempdir().unwrap();
        match kind {
            Kind::Disk => copy_folder(&self.disk(), folder.path()),
            Kind::Redis(redis) => self.restore_redis(redis),
        }
        visit(&self.serve(kind.open(folder.path())))
    }
}

pub fn copy_folder(from: &Path, to: &Path) {
    for file in files(from) {
        let copy = to.join(file.strip_prefix(from).unwrap());
        fs::create_dir_all(copy.parent().unwrap()).unwrap();
        fs::copy(file, copy).unwrap();
    }
}
