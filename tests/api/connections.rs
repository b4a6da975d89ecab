//! `--max-connections-per-address`. Only Linux answers at all of 127.0.0.0/8.
#![cfg(target_os = "linux")]

use std::io::{ErrorKind, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::process::Command;

use crate::support::net::{connect_from, eventually};
use crate::support::{Client, OPERATOR_KEY, Process};

const CROWD: [u8; 4] = [127, 0, 0, 1];
const OTHER: [u8; 4] = [127, 0, 0, 2];

fn limited(flags: &str) -> Process {
    let flags = format!("--builtin-packs pin --max-connections-per-address {flags}");
    Process::new(&flags.split(' ').collect::<Vec<_>>())
}

/// A new connection that has had an answer and stays open, or `None` if the server closed it.
fn open_with(server: &Client, from: [u8; 4], headers: &str) -> Option<TcpStream> {
    let mut stream = connect_from(from, &server.address).ok()?;
    stream
        .write_all(format!("HEAD /healthz HTTP/1.1\r\nHost: x\r\n{headers}\r\n").as_bytes())
        .ok()?;
    match stream.read(&mut [0; 4096]) {
        Ok(length) => (length > 0).then_some(stream),
        Err(error) => {
            assert_eq!(error.kind(), ErrorKind::ConnectionReset, "neither served nor closed");
            None
        }
    }
}

/// Those that are served of `count` new connections.
fn open(server: &Client, from: [u8; 4], count: usize) -> Vec<TcpStream> {
    (0..count).filter_map(|_| open_with(server, from, "")).collect()
}

#[test]
fn under_1024_files_one_address_holds_256_and_another_is_served() {
    rlimit::increase_nofile_limit(4096).unwrap();
    let mut command = Command::new("sh");
    command.args(["-c", r#"ulimit -n 1024 && exec "$@""#, "sh", env!("CARGO_BIN_EXE_guessd")]);
    command.args(["--listen", "127.0.0.1:0", "--builtin-packs", "pin", "--workers", "2"]);
    let mut server = Process::spawn(command.env_clear().env("GUESSD_STORE", "memory"));

    let held = open(&server, CROWD, 300);
    assert_eq!(held.len(), 256);
    // These send nothing, and the client keeps its end of each open.
    let silent: Vec<_> = (0..1200).flat_map(|_| connect_from(CROWD, &server.address)).collect();
    for mut stream in &silent {
        let answer = stream.read(&mut [0]).map_err(|error| error.kind());
        assert!(matches!(answer, Ok(0) | Err(ErrorKind::ConnectionReset)), "{answer:?}");
    }
    assert_eq!(open(&server, OTHER, 256).len(), 256);
    assert!(server.wait_for_log("--max-connections-per-address").contains("127.0.0.1"));
}

#[test]
fn by_default_one_address_holds_the_connections_of_500_browsers() {
    if rlimit::increase_nofile_limit(16_384).unwrap() < 16_384 {
        return crate::support::say_skipped("this machine allows too few open files");
    }
    let mut command = Process::command(&["--builtin-packs", "pin"]);
    let server = Process::spawn(command.env_remove("GUESSD_RATE_LIMIT"));
    assert_eq!(open(&server, CROWD, 4100).len(), 4096);
}

#[test]
fn a_closed_connection_makes_room_for_one_more() {
    let server = limited("3 --rate-limit 50");
    let mut held = open(&server, CROWD, 10);
    assert_eq!(held.len(), 3);
    held.pop();
    held.push(eventually("room", || open_with(&server, CROWD, "")));
    assert!(open(&server, CROWD, 3).is_empty());
}

#[test]
fn a_request_on_an_excess_connection_changes_nothing() {
    let server = limited("1 --rate-limit 50 --workers 1");
    let _held = open(&server, OTHER, 1);
    // Stopped, so that the request is there before the server sees its connection.
    server.signal("STOP");
    let mut excess = connect_from(OTHER, &server.address).unwrap();
    let request =
        "POST /v1/games HTTP/1.1\r\nHost: x\r\nContent-Length: 14\r\n\r\n{\"pack\":\"pin\"}";
    excess.write_all(request.as_bytes()).unwrap();
    server.signal("CONT");
    assert_eq!(excess.read(&mut [0]).unwrap_or(0), 0);

    let metrics = eventually("the request's count", || {
        Some(server.as_operator().get("/metrics").body)
            .filter(|metrics| metrics.contains(r#"method="POST""#))
    });
    assert!(metrics.contains(r#"status="429""#), "{metrics}");
    assert!(!metrics.contains("guessd_games_begun_total{"), "{metrics}");
}

#[test]
fn a_limit_or_a_rate_of_0_and_a_trusted_proxy_are_exempt() {
    for flags in ["0 --rate-limit 50", "3 --rate-limit 0"] {
        assert_eq!(open(&limited(flags), CROWD, 10).len(), 10, "{flags}");
    }
    let server = limited("3 --rate-limit 50 --trusted-proxies 127.0.0.2");
    assert_eq!([OTHER, CROWD].map(|from| open(&server, from, 10).len()), [10, 3]);
}

#[test]
fn an_address_that_has_shown_the_operator_key_is_exempt_from_then_on() {
    let server = limited("3 --rate-limit 50");
    let show = |from, key| open_with(&server, from, &format!("Authorization: Bearer {key}\r\n"));
    drop(show(OTHER, OPERATOR_KEY).unwrap());
    let _held = show(CROWD, "not the key").unwrap();
    assert_eq!([OTHER, CROWD].map(|from| open(&server, from, 10).len()), [10, 2]);
}

#[test]
fn on_an_ipv6_socket_each_ipv4_address_counts_by_itself() {
    let mapped = "[::ffff:127.0.0.1]:0";
    if std::net::TcpListener::bind(mapped).is_err() {
        return crate::support::say_skipped("this machine has no IPv6");
    }
    let server = limited(&format!("3 --rate-limit 50 --listen {mapped}"));
    let port = server.address.parse::<SocketAddr>().unwrap().port();
    let client = Client::new(format!("127.0.0.1:{port}"));
    let held = [CROWD, OTHER].map(|from| open(&client, from, 10));
    assert_eq!(held.map(|streams| streams.len()), [3, 3]);
}
