//! A room's events.
#![cfg(target_os = "linux")]

use std::io::Write;
use std::time::Duration;

use guessd::internals::{DAY, HttpSettings};
use serde_json::{Value, json};

use crate::replicas::{PIN_ONLY, insist};
use crate::support::net::{connect_from, eventually};
use crate::support::{
    Client, Events, Process, Redis, Server, Setup, TestRoom, items, on_every_store, wait_until,
};

fn has_members(count: usize) -> impl Fn(&Value) -> bool {
    move |room| items(&room["members"]).len() == count
}

fn open_streams(server: &Client, count: usize) -> bool {
    server.as_operator().get("/metrics").body.contains(&format!("guessd_open_streams {count}\n"))
}

fn game_once_started(room: &TestRoom, who: &Client) -> Value {
    eventually("the round's start", || {
        Some(room.send(who, "GET", "/games/me")).filter(|it| it.status == 200)
    })
    .json
}

#[test]
fn a_watcher_gets_the_whole_room_at_once_and_after_each_change() {
    on_every_store(1000, |name, store| {
        let server = Server::on(store);
        let other = server.replica();
        let watched = if name.starts_with("redis") { &other } else { &server };
        let (ada, bo) = (server.as_new_player("Ada"), server.as_new_player("data: \"x"));
        let room = TestRoom::new(json!({"pack": "pin"}), &[&ada]);
        let mut events = room.watch(watched);
        assert!(events.head.contains("content-type: text/event-stream"), "{}", events.head);
        let mut expect_the_room =
            || assert_eq!(events.next().unwrap(), room.read(&server), "{name}");
        expect_the_room();
        room.join(&bo).expect(204);
        expect_the_room();
        room.start(&server, &ada);
        expect_the_room();
        ada.guess(&room.game(&ada), "00011").expect(200);
        expect_the_room();
        bo.send("PATCH", "/v1/players/me", r#"{"name": "Bo"}"#).expect(200);
        expect_the_room();
        assert_eq!(room.watch(watched).next().unwrap(), room.read(&server), "{name}");
        assert_eq!(room.send(watched, "HEAD", "/events").status, 200);
    });
}

#[test]
fn a_stream_has_heartbeats_outlasts_the_idle_timeout_and_ends_with_its_room() {
    let (idle_timeout, heartbeat) = (Duration::from_secs(1), Duration::from_millis(1200));
    let server = Server::set_up(Setup {
        http: HttpSettings { idle_timeout, heartbeat, ..HttpSettings::default() },
        ..Setup::default()
    });
    let room = TestRoom::new(json!({"pack": "pin"}), &[&server.as_person("ada")]);
    let (mut events, closed) = (room.watch(&server), room.watch(&server));
    drop(closed);
    assert_eq!(
        events.lines.by_ref().map(Result::unwrap).filter(|line| line == ":").take(2).count(),
        2
    );
    wait_until(|| open_streams(&server, 1));
    server.clock.advance(DAY);
    assert_eq!(events.next(), None);
}

#[test]
fn a_round_ends_with_no_request_though_the_replica_that_began_it_has_died() {
    let Some(mut redis) = Redis::start(&[]) else { return };
    let [doomed, survivor] = [(); 2].map(|()| Process::replica(&redis.url(), &PIN_ONLY));
    let ada = doomed.as_new_player("Ada");
    let room = TestRoom::new(json!({"pack": "pin", "seconds": 5}), &[&ada]);
    let mut events = room.watch(&survivor);
    events.next().unwrap();

    // It also outlasts a restart of Redis, and listens again.
    redis.kill();
    redis.revive();
    wait_until(|| redis.ask::<(String, u32)>("PUBSUB NUMSUB guessd:changes").1 == 2);
    insist(|| room.send(&ada, "POST", "/rounds")).expect(201);
    drop(doomed);
    let end = events.until(|room| room["round"]["over"] == true);
    assert_eq!(end["round"]["results"][0]["status"], "lost");
    assert!(end["round"]["secret"]["text"].is_string());
}

#[test]
fn sigterm_ends_streams_and_the_round_goes_on_after_a_restart() {
    let folder = tempfile::tempdir().unwrap();
    let flags = ["--store", folder.path().to_str().unwrap(), "--builtin-packs", "pin"];
    let server = Process::new(&flags);
    let ada = server.as_new_player("Ada");
    let room = TestRoom::new(json!({"pack": "pin"}), &[&ada]);
    room.send(&ada, "POST", "/rounds").expect(201);
    let game = ada.play(&game_once_started(&room, &ada), &["00011"]);
    let before = room.watch(&server).next().unwrap();
    let mut stream =
        Events::on(server.raw(&format!("GET {}/events HTTP/1.1\r\nHost: x\r\n\r\n", room.path)));
    server.signal("TERM");
    // A stream that was cut off at the stop's deadline would lack its last chunk.
    assert!(
        Vec::from_iter(stream.lines.by_ref().map(Result::unwrap))
            .ends_with(&["0".into(), String::new()])
    );
    assert!(server.wait().0.success());

    let server = Process::new(&flags);
    let mut events = room.watch(&server);
    assert_eq!(events.next().unwrap(), before);
    ada.at(&server).resign(&game);
    events.until(|room| room["round"]["over"] == true);
}

#[test]
fn streams_count_towards_the_connection_limit_also_behind_a_proxy() {
    let flags = "--rate-limit 50 --max-connections-per-address 2 --trusted-proxies 127.0.0.9";
    let server = Process::new(&Vec::from_iter(flags.split(' ')));
    let room = TestRoom::new(json!({"pack": "pin"}), &[&server.as_person("ada")]);
    let open = |from: u8, client: &str| {
        let mut stream = connect_from([127, 0, 0, from], &server.address).ok()?;
        write!(stream, "GET {}/events HTTP/1.0\r\nX-Forwarded-For: {client}\r\n\r\n", room.path)
            .ok()?;
        stream.peek(&mut [0]).ok().filter(|&length| length > 0)?;
        Some(Events::on(stream)).filter(|events| events.head.contains(" 200 "))
    };
    let attempts = [
        (2, ""),
        (2, ""),
        (2, ""),
        (9, "192.0.2.1"),
        (9, "192.0.2.1"),
        (9, "192.0.2.1"),
        (9, "192.0.2.2"),
    ];
    let streams = attempts.map(|(from, client)| open(from, client));
    assert_eq!(
        streams.each_ref().map(Option::is_some),
        [true, true, false, true, true, false, true]
    );
    drop(streams);
    // A write shows that they have gone.
    (0..3).for_each(|n| _ = room.join(&server.as_person(&n.to_string())));
    eventually("a free place", || open(9, "192.0.2.1"));
}

#[test]
#[ignore = "slow"]
fn slow_a_watcher_that_stops_reading_is_dropped_and_holds_up_no_other() {
    let server = Process::new(&[]);
    let crowd = Vec::from_iter((0..50).map(|n| server.as_person(&n.to_string())));
    let room = TestRoom::new(json!({"pack": "pin"}), &Vec::from_iter(&crowd));
    let (_stalled, mut reader) = (room.watch(&server), room.watch(&server));
    reader.until(has_members(50));
    for n in 0..5000 {
        let name = format!("{n:032}");
        crowd[0].send("PATCH", "/v1/players/me", json!({"name": name}).to_string()).expect(200);
        reader.until(|room| room["members"][0]["name"] == name);
    }
    wait_until(|| open_streams(&server, 1));
    room.send(&crowd[1], "DELETE", "/members/me").expect(204);
    reader.until(has_members(49));
}
