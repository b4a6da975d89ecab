//! What a store holds: no secret, and nothing that a later release cannot open.

use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use actix_web::rt::System;
use guessd::internals::*;
use serde_json::{Value, json};

use crate::support::{
    Redis, Server, Setup, challenge_key, checked_secret, items, on_every_store, record_key, text,
};

fn files(path: &Path) -> Vec<PathBuf> {
    path.read_dir().map_or_else(
        |_| vec![path.to_owned()],
        |entries| entries.flat_map(|entry| files(&entry.unwrap().path())).collect(),
    )
}

fn serve(store: Arc<dyn Store>) -> Server {
    let server = Server::set_up(Setup { store, ..Setup::default() });
    System::new().block_on(server.play.claim_store()).unwrap();
    server
}

/// Every byte of a disk store's or Redis's files, or of the records in memory.
fn dump(store: &dyn Store, folder: Option<&Path>, games: &[Value]) -> Vec<u8> {
    let Some(folder) = folder else {
        let key = |game: &Value| record_key(Table::Games, text(&game["id"]));
        let challenge = |game: &Value| game["challenge"].as_str().map(challenge_key);
        let player = |game: &Value| Some(record_key(Table::Players, game["player"].as_str()?));
        let keys = games
            .iter()
            .map(key)
            .chain(games.iter().filter_map(challenge))
            .chain(games.iter().filter_map(player));
        return keys
            .flat_map(|key| {
                System::new().block_on(store.get(key, Moment(0))).unwrap().unwrap().bytes
            })
            .collect();
    };
    files(folder)
        .iter()
        .flat_map(|file| fs::read(file).unwrap().into_iter().take(1 << 20))
        .collect()
}

fn assert_dump_hides_secrets(store: Arc<dyn Store>, folder: Option<&Path>) {
    let server = serve(Arc::clone(&store));
    let new = json!({"pack": "pin", "rules": {"length": 12, "repeats": "any"}});
    let token = text(&server.send("POST", "/v1/players", "").expect(201)["token"]).to_owned();
    let server = server.with("authorization", &format!("Bearer {token}"));
    let games = [server.start(new.clone()), server.start_on(new)]
        .map(|game| server.play(&game, &["314159265358"]));
    let dump = dump(&*store, folder, &games);
    let holds = |bytes: &[u8]| memchr::memmem::find(&dump, bytes).is_some();
    // A guess is stored as an `Item` in postcard, so the same spelling of a secret would be found.
    let digits = |text: &str| text.bytes().map(|digit| digit - b'0').collect::<Vec<u8>>();
    let packed = |text: &str| {
        postcard::to_stdvec(
            &digits(text).iter().rev().fold(0u128, |item, &digit| item << 8 | u128::from(digit)),
        )
        .unwrap()
    };
    assert!(
        holds(&packed("314159265358"))
            && holds(&hex::decode(text(&games[0]["commitment"])).unwrap())
    );

    for game in games.map(|game| server.resign(&game)) {
        let (secret, salt) = (checked_secret(&game), text(&game["reveal"]["salt"]));
        let number = secret.parse::<u64>().unwrap();
        let as_number = [
            number.to_le_bytes()[..5].to_vec(),
            number.to_be_bytes()[3..].to_vec(),
            postcard::to_stdvec(&number).unwrap(),
        ];
        // A token begins with its player's id, which is public.
        let private = &token[token.len() - 48..];
        let raw = [
            private.into(),
            hex::decode(private).unwrap(),
            secret.into(),
            digits(secret),
            packed(secret),
            salt.into(),
            hex::decode(salt).unwrap(),
        ];
        for bytes in raw.into_iter().chain(as_number) {
            assert!(
                !holds(&bytes)
                    && !holds(hex::encode(&bytes).as_bytes())
                    && !holds(hex::encode_upper(&bytes).as_bytes()),
                "{bytes:?}"
            );
        }
    }
}

#[test]
fn a_dump_of_each_store_holds_no_secret_salt_or_token() {
    assert_dump_hides_secrets(Arc::new(MemoryStore::new(10)), None);
    let folder = tempfile::tempdir().unwrap();
    assert_dump_hides_secrets(
        Arc::new(DiskStore::open(folder.path(), 10).unwrap()),
        Some(folder.path()),
    );
    if let Some(redis) = Redis::start(&[]) {
        assert_dump_hides_secrets(
            Arc::new(RedisStore::new(&redis.url()).unwrap()),
            Some(redis.folder.path()),
        );
    }
}

#[test]
fn a_revision_outlives_every_record_that_names_it() {
    on_every_store(10, |_, store| {
        let server = serve(store);
        let challenge =
            server.post("/v1/challenges", json!({"pack": "pin", "secret": "01234"})).expect(201);
        server.play.replace_shelf(Shelf::default());
        server.clock.advance(DAY * 29);
        let game = server.accept(&challenge);
        for digit in 0..5 {
            server.clock.advance(DAY - DAY / 24);
            server.sweep();
            server.play(&game, &[&digit.to_string().repeat(5)]);
        }
        let fresh = serve_again(&server);
        assert_eq!(fresh.play(&game, &["01234"])["status"], "won");
    });
}

/// Another server on the same store and at the same time, with no packs and nothing cached.
fn serve_again(server: &Server) -> Server {
    let fresh = serve(Arc::clone(&server.store));
    fresh.clock.advance(server.clock.now() - fresh.clock.now());
    fresh.play.replace_shelf(Shelf::default());
    fresh
}

/// Fills a store with every kind of record. Gives each path to read, and what it answers.
fn fill(server: &Server) -> Value {
    let challenge =
        server.post("/v1/challenges", json!({"pack": "colors", "secret": "1234"})).expect(201);
    let person = server.as_person("ada");
    person.send("PUT", "/v1/groups/club/members/me", "").expect(204);
    server.set_pin("today");
    let games = [
        person.play(&person.daily_pin(), &["00011", "01234"]),
        person.play(&person.start(json!({"pack": "colors", "preset": "classic"})), &["1111"]),
        server.play(&server.start(json!({"pack": "pin", "rules": {"mode": "hard"}})), &["00011"]),
        server.resign(&server.start(json!({"pack": "pin", "preset": "repeats"}))),
        server.play(&server.accept(&challenge), &["1243", "1234"]),
        server.play(&server.accept(&challenge), &["4321"]),
        server.play(&server.start_on(json!({"pack": "crew", "secret": "Bo Li"})), &["Ana Peña"]),
        server.play(&server.start_on(json!({"pack": "woerter", "secret": "käfig"})), &["blume"]),
    ];
    let mut paths: Vec<String> =
        games.iter().map(|game| format!("/v1/games/{}", text(&game["id"]))).collect();
    paths.push(format!("/v1/challenges/{}", text(&challenge["code"])));
    paths.extend(["", "/stats", "/games"].map(|rest| format!("/v1/players/me{rest}")));
    paths.extend(
        ["", "/leaderboard", "/leaderboard?group=club"]
            .map(|rest| format!("/v1/packs/pin/dailies/2026-12-25{rest}")),
    );
    paths.extend(games.iter().map(|game| {
        format!("/v1/packs/{}?revision={}", text(&game["pack"]), text(&game["revision"]))
    }));
    paths.into_iter().map(|path| (path.clone(), person.get(&path).expect(200))).collect()
}

/// Whether `now` has all that `then` had. Responses may gain fields.
fn covers(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => {
            then.iter().all(|(key, then)| now.get(key).is_some_and(|now| covers(now, then)))
        }
        (Value::Array(now), Value::Array(then)) => {
            now.len() == then.len() && now.iter().zip(then).all(|(now, then)| covers(now, then))
        }
        _ => now == then,
    }
}

fn assert_opens_whole(store: Arc<dyn Store>, answers: &Path) {
    let server = serve(store);
    let answers: BTreeMap<String, Value> =
        serde_json::from_slice(&fs::read(answers).unwrap()).unwrap();
    assert!(answers.len() > 10);
    let check = |(path, then): (&String, &Value)| {
        let now = server.as_person("ada").get(path).expect(200);
        assert!(covers(&now, then), "{path}: {then} became {now}");
    };
    answers.iter().for_each(check);
    // With no packs, each revision must come from the store. Only a daily needs its pack served.
    server.play.replace_shelf(Shelf::default());
    answers.iter().filter(|(path, _)| !path.contains("/dailies/")).for_each(check);
    for game in answers.values().filter(|answer| answer["turns"].is_array()) {
        let finished = server.as_operator().resign(game);
        assert_eq!(items(&finished["turns"]), items(&game["turns"]));
        checked_secret(&finished);
    }
}

#[test]
fn every_released_format_opens_whole() {
    let fixtures = files(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures"));
    assert!(!fixtures.is_empty());
    for fixture in fixtures {
        let folder = tempfile::tempdir().unwrap();
        let at = |name: &str| folder.path().join(name);
        zip::ZipArchive::new(fs::File::open(fixture).unwrap())
            .unwrap()
            .extract(folder.path())
            .unwrap();
        assert_opens_whole(Arc::new(DiskStore::open(&at("disk"), 100).unwrap()), &at("disk.json"));
        let (shelf, faults) = Sources::new(&"none".parse().unwrap(), Some(at("packs")))
            .unwrap()
            .load(&Shelf::default());
        assert!(faults.is_empty() && shelf.packs().count() == 2, "{faults}");

        let Some(redis) = Redis::start(&[]) else { continue };
        for (key, value) in serde_json::from_slice::<BTreeMap<String, String>>(
            &fs::read(at("redis.dump.json")).unwrap(),
        )
        .unwrap()
        {
            redis::cmd("RESTORE")
                .arg(key)
                .arg(0)
                .arg(hex::decode(value).unwrap())
                .exec(&mut redis.connect())
                .unwrap();
        }
        assert_opens_whole(Arc::new(RedisStore::new(&redis.url()).unwrap()), &at("redis.json"));
    }
}

/// Run it once for each new format version. It never replaces a fixture.
#[test]
#[ignore = "writes tests/fixtures"]
fn write_the_fixture_of_this_format() {
    let (root, folder, redis) = (
        Path::new(env!("CARGO_MANIFEST_DIR")),
        tempfile::tempdir().unwrap(),
        Redis::start(&[]).unwrap(),
    );
    let at = |name: &str| folder.path().join(name);
    crate::support::import(&root.join("tests/samples/crew.csv"), &at("packs/crew"), &[]);
    crate::support::import(
        &root.join("tests/samples/woerter.txt"),
        &at("packs/woerter"),
        &["--words", "--language", "de"],
    );
    let stores: [(&str, Arc<dyn Store>); 2] = [
        ("disk.json", Arc::new(DiskStore::open(&at("disk"), 100).unwrap())),
        ("redis.json", Arc::new(RedisStore::new(&redis.url()).unwrap())),
    ];
    for (name, store) in stores {
        let server = serve(store);
        server.play.replace_shelf(
            Sources::new(&BuiltinPacks::all(), Some(at("packs")))
                .unwrap()
                .load(&Shelf::default())
                .0,
        );
        fs::write(at(name), fill(&server).to_string()).unwrap();
    }
    let keys: Vec<String> = redis::cmd("KEYS").arg("*").query(&mut redis.connect()).unwrap();
    let value = |key: &String| {
        hex::encode(redis::cmd("DUMP").arg(key).query::<Vec<u8>>(&mut redis.connect()).unwrap())
    };
    fs::write(
        at("redis.dump.json"),
        keys.iter().map(|key| (key, value(key))).collect::<Value>().to_string(),
    )
    .unwrap();

    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for file in files(folder.path()) {
        zip.start_file_from_path(
            file.strip_prefix(folder.path()).unwrap(),
            zip::write::SimpleFileOptions::default(),
        )
        .unwrap();
        zip.write_all(&fs::read(file).unwrap()).unwrap();
    }
    let mut fixture =
        fs::File::create_new(root.join(format!("tests/fixtures/format-{FORMAT_VERSION}.zip")))
            .unwrap();
    fixture.write_all(zip.finish().unwrap().get_ref()).unwrap();
}
