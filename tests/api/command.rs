use std::io::{Read, Write};
use std::net::TcpListener;
use std::process::Command;

use serde_json::json;

use crate::support::{Process, guessd, items};

#[track_caller]
pub fn fails_with_one_line(command: &mut Command, expected: &str) {
    let output = command.output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(
        !output.status.success() && message.lines().count() == 1 && message.contains(expected),
        "{message}"
    );
}

#[test]
fn a_bad_flag_or_variable_ends_the_start_with_one_line() {
    for (flags, expected) in [
        (["--lisen", "x"], "--listen"),
        (["--listen", "8080"], "127.0.0.1:8080"),
        (["--game-ttl", "soon"], "90s"),
        (["--game-ttl", "0s"], "90s"),
        (["--workers", "0"], "--workers"),
        (["--max-records", "many"], "--max-records"),
        (["--builtin-packs", "chess"], "champions"),
        (["--cors-origins", "example.com"], "https://example.com"),
        (["--log", "loud"], "--log"),
        (["--trusted-proxies", "nginx"], "10.0.0.0/8"),
        (["--store", "postgres://a:hunter2@db"], "postgres://db: use"),
        (["--store", "redis://127.0.0.1:1"], "GUESSD_SECRET_KEY"),
    ] {
        fails_with_one_line(&mut guessd(&flags), expected);
    }
    for (variable, value) in [
        ("PORT", "http"),
        ("GUESSD_GAME_TTL", "x"),
        ("GUESSD_SECRET_KEY", "short"),
        ("GUESSD_SECRET_KEY_FILE", "missing"),
    ] {
        fails_with_one_line(guessd(&[]).env(variable, value), variable);
    }
}

#[test]
fn a_taken_port_ends_the_start_with_one_line() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    fails_with_one_line(
        guessd(&[]).env("GUESSD_LISTEN", "127.0.0.1:0").env("PORT", port),
        "the port is taken",
    );
}

#[test]
fn variables_set_flags_and_an_empty_one_is_unset() {
    let variables = [
        ("PORT", "0"),
        ("GUESSD_BUILTIN_PACKS", "pin"),
        ("GUESSD_MAX_RECORDS", "1"),
        ("GUESSD_GAME_TTL", ""),
    ];
    let server = Process::spawn(guessd(&[]).envs(variables));
    assert_eq!(items(&server.get("/v1/packs").json["items"]).len(), 1);
    server.start(json!({"pack": "pin"}));
    server.post("/v1/games", json!({"pack": "pin"})).problem(503, "store_full");
}

#[test]
fn health_tells_whether_the_server_is_ready() {
    let server = Process::new(&[]);
    let mut health = guessd(&["health", "--listen", &server.address]);
    assert!(health.status().unwrap().success());
    drop(server);
    fails_with_one_line(&mut health, "no server answers");
}

#[cfg(unix)]
#[test]
fn a_signal_lets_the_request_in_flight_finish() {
    for signal in ["TERM", "INT"] {
        let mut server = Process::new(&[]);
        let mut stream = server.raw("POST /v1/games HTTP/1.1\r\nHost: x\r\nExpect: 100-continue\r\nContent-Length: 14\r\n\r\n");
        let mut interim = [0; 25];
        stream.read_exact(&mut interim).unwrap();
        assert_eq!(&interim, b"HTTP/1.1 100 Continue\r\n\r\n");
        server.signal(signal);
        server.wait_for_log("finishing the requests in flight");

        stream.write_all(br#"{"pack":"pin"}"#).unwrap();
        let mut status = [0; 12];
        stream.read_exact(&mut status).unwrap();
        assert_eq!(&status, b"HTTP/1.1 201");
        drop(stream);
        assert!(server.wait().0.success());
    }
}

#[cfg(unix)]
#[test]
fn the_first_game_in_curl_works() {
    if Command::new("curl").arg("--version").output().is_err() {
        return crate::support::say_skipped("curl is not installed");
    }
    let script = include_str!("../../docs/build/first-game.md")
        .split("```sh")
        .find(|block| block.contains("game=$(curl"))
        .unwrap();
    let server = Process::new(&[]);
    let script = script.split("```").next().unwrap().replace("localhost:8080", &server.address);
    let output = Command::new("sh").args(["-ec", &script]).env("no_proxy", "*").output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let answers: Vec<serde_json::Value> = serde_json::Deserializer::from_slice(&output.stdout)
        .into_iter()
        .map(Result::unwrap)
        .collect();
    assert_eq!(answers[0]["turn"]["hint"]["kind"], "slots");
    assert_eq!(crate::support::checked_secret(&answers[1]).len(), 5);
}
