//! What a store holds: no secret, and every revision that a record names.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use actix_web::rt::System;
use guessd::internals::*;
use serde_json::{Value, json};

use crate::support::{
    Redis, Server, challenge_key, checked_secret, files, on_every_store, record_key, text,
};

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
    let server = Server::on(Arc::clone(&store));
    let new = json!({"pack": "pin", "rules": {"length": 12, "repeats": "any"}});
    let token = text(&server.send("POST", "/v1/players", "").expect(201)["token"]).to_owned();
    let server = server.with("authorization", &format!("Bearer {token}"));
    let games = [server.start(new.clone()), server.start_on(new)]
        .map(|game| server.play(&game, &["314159265358"]));
    let dump = dump(&*store, folder, &games);
    let holds = |bytes: &[u8]| memchr::memmem::find(&dump, bytes).is_some();
    // A guess is stored as an `Item` in CBOR, so the same spelling of a secret would be found.
    let digits = |text: &str| text.bytes().map(|digit| digit - b'0').collect::<Vec<u8>>();
    let packed = |text: &str| {
        minicbor::to_vec(
            digits(text).iter().rev().fold(0u128, |item, &digit| item << 8 | u128::from(digit)),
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
            minicbor::to_vec(number).unwrap(),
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
            Arc::new(RedisStore::new(&redis.url(), None).unwrap()),
            Some(redis.folder.path()),
        );
    }
}

#[test]
fn a_revision_outlives_every_record_that_names_it() {
    on_every_store(10, |_, store| {
        let server = Server::on(store);
        let challenge =
            server.post("/v1/challenges", json!({"pack": "pin", "secret": "01234"})).expect(201);
        server.serve(PackSet::default());
        server.clock.advance(DAY * 29);
        let game = server.accept(&challenge);
        for digit in 0..5 {
            server.clock.advance(DAY - DAY / 24);
            server.sweep();
            server.play(&game, &[&digit.to_string().repeat(5)]);
        }
        let fresh = server.replica();
        assert_eq!(fresh.play(&game, &["01234"])["status"], "won");
    });
}
