//! The ways in which operators set Redis up, and what they do to it.
#![cfg(unix)]

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::process::Command;

use actix_web::rt::System;
use guessd::internals::*;
use serde_json::json;

use crate::command::fails_with_one_line;
use crate::replicas::PIN_ONLY;
use crate::support::{Cluster, Process, Redis, SECRET_KEY};

pub fn starting(url: &str, key: &str) -> Command {
    let mut command = Process::command(&PIN_ONLY);
    command.envs([("GUESSD_STORE", url), ("GUESSD_SECRET_KEY", key)]);
    command
}

/// The manual's lines: for play, then for backups, then for a cluster.
pub fn documented_acl(lines: usize) -> Vec<String> {
    let all = include_str!("../../docs/operate/stores.md")
        .lines()
        .filter(|line| line.starts_with("ACL SETUSER"));
    let wanted = Vec::from_iter(all.take(lines).map(|line| line.replace("PASSWORD", "hunter2")));
    assert_eq!(wanted.len(), lines);
    wanted
}

fn play_everything(server: &Process) {
    server.get("/readyz").expect(200);
    server.set_pin("today");
    let ada = server.as_person("ada");
    for guess in ["00011", "00022"] {
        ada.play(&ada.start_on(json!({"pack": "pin"})), &[guess]);
    }
    ada.play(&ada.daily_pin(), &["01234"]);
    assert_eq!(server.get("/v1/packs/pin/dailies/today").expect(200)["won"], 1);
    assert_eq!(server.list("/v1/packs/pin/dailies/today/leaderboard").len(), 1);
    assert_eq!(ada.get("/v1/packs/pin/standings/me").expect(200)["of"], 1);
    ada.join_group("club");
    assert_eq!(ada.list("/v1/packs/pin/dailies/yesterday/results?group=club").len(), 1);
    crate::support::TestRoom::new(json!({"pack": "pin"}), &[&ada]).watch(server).next().unwrap();
    ada.send("DELETE", "/v1/players/me", "").expect(204);
    assert_eq!(server.as_operator().get("/metrics").status, 200);
}

#[test]
fn the_documented_acl_is_enough() {
    let Some(redis) = Redis::start(&[]) else { return };
    let as_guessd = |url: String| url.replace("//", "//guessd:hunter2@");
    documented_acl(1).iter().for_each(|line| redis.ask(line));
    let server = Process::replica(&as_guessd(redis.url()), &PIN_ONLY);
    play_everything(&server);
    assert!(server.as_operator().try_send("GET", "/v1/backup", b"").is_err());
    documented_acl(2).iter().for_each(|line| redis.ask(line));
    assert!(server.as_operator().get("/v1/backup").body.contains("the end"));

    let Some(cluster) = Cluster::start(&[]) else { return };
    cluster.nodes.iter().for_each(|node| documented_acl(3).iter().for_each(|line| node.ask(line)));
    let server = Process::replica(&as_guessd(cluster.url()), &PIN_ONLY);
    play_everything(&server);
    assert!(server.as_operator().get("/v1/backup").body.contains("the end"));
}

#[test]
fn a_password_that_would_break_its_url_must_be_percent_encoded() {
    let Some(redis) = Redis::start(&["--requirepass", "12/h#n?t@r"]) else { return };
    let url = |login: &str| redis.url().replace("//", &format!("//{login}@"));
    for login in [":12/h#n?t@r", ":hun/ter", "default:12#hunter", ":hun?ter"] {
        let expected = format!("store {}: its password must be percent-encoded", redis.url());
        fails_with_one_line(&mut starting(&url(login), SECRET_KEY), &expected);
    }
    Process::replica(&url(":12%2Fh%23n%3Ft%40r"), &PIN_ONLY).start(json!({"pack": "pin"}));
}

#[test]
fn after_flushall_nothing_is_made_without_the_keys_mark_or_its_revision() {
    let Some(redis) = Redis::start(&[]) else { return };
    let [one, other] = [(); 2].map(|()| Process::replica(&redis.url(), &PIN_ONLY));
    let (stranger, count) = ("x".repeat(32), |table: &str| {
        redis.ask::<Vec<String>>(&format!("KEYS guessd:{table}:*")).len()
    });
    let pin = json!({"pack": "pin"});
    for (path, body) in [
        ("games", &pin),
        ("challenges", &pin),
        ("games", &json!({"pack": "pin", "daily": "today"})),
    ] {
        one.post(&format!("/v1/{path}"), body.clone()).expect(201);
        redis.ask::<()>("FLUSHALL");
        // The other replica is the first to notice, and needs no revision.
        other.post("/v1/players", json!({})).expect(201);
        assert_eq!([count("meta"), count("revisions")], [1, 0]);
        one.post(&format!("/v1/{path}"), body.clone()).expect(201);
        assert_eq!(count("revisions"), 1, "{body}");
    }
    redis.ask::<()>("FLUSHALL");
    one.as_person("ada").get("/v1/players/me").expect(200);
    fails_with_one_line(&mut starting(&redis.url(), &stranger), "another secret key");

    redis.ask::<()>("FLUSHALL");
    let _first_in = Process::spawn(&mut starting(&redis.url(), &stranger));
    one.post("/v1/games", pin).problem(503, "store_unavailable");
    assert_eq!(count("games"), 0);
}

/// Answers each script on its first connection with `refusal`, and on any later one with 1.
fn demoted_primary(refusal: &'static str) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("redis://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for (stream, reply) in listener.incoming().map(Result::unwrap).zip([refusal, ":1"]) {
            std::thread::spawn(move || {
                for line in BufReader::new(&stream).split(b'\n').map_while(Result::ok) {
                    match line.trim_ascii() {
                        b"CLIENT" => _ = write!(&stream, "+OK\r\n"),
                        b"EVALSHA" => _ = write!(&stream, "{reply}\r\n"),
                        _ => {}
                    }
                }
            });
        }
    });
    url
}

#[test]
fn a_demoted_primary_is_left_as_redis_6_and_7_word_it() {
    for refusal in [
        "-READONLY You can't write against a read only replica. script: 0a1b, on @user_script:34.",
        "-ERR Error running script (call to f_0a1b): @user_script:34: @user_script: 34: -READONLY You can't write against a read only replica.",
    ] {
        let store = RedisStore::new(&demoted_primary(refusal), None).unwrap();
        let write =
            || store.prolong(Key { table: Table::Owners, id: [0; 16] }, Moment(9), Moment(0));
        System::new().block_on(async {
            assert!(write().await.unwrap_err().to_string().contains("read only"));
            assert!(write().await.unwrap());
        });
    }
}

#[test]
fn a_damaged_claim_is_named_with_its_remedy() {
    let Some(redis) = Redis::start(&[]) else { return };
    let command = || {
        let mut command = Process::command(&["--store", &redis.url()]);
        command.env("GUESSD_SECRET_KEY", crate::support::SECRET_KEY);
        command
    };
    let game = Process::spawn(&mut command()).start(json!({"pack": "pin"}));
    let mut connection = redis::Client::open(redis.url()).unwrap().get_connection().unwrap();
    let key = format!("guessd:meta:{}", "0".repeat(32));
    redis::cmd("SETRANGE").arg(&key).arg(14).arg("damage").exec(&mut connection).unwrap();
    let said = String::from_utf8(command().output().unwrap().stderr).unwrap();
    assert!(said.contains(&format!("delete the key {key} ")), "{said}");

    redis::cmd("DEL").arg(&key).exec(&mut connection).unwrap();
    assert_eq!(Process::spawn(&mut command()).read(&game), game);
}
