use std::io::ErrorKind;
use std::time::Duration;

use serde_json::json;

use crate::support::{Client, Process, Server, Setup};

/// One request a second, so a burst of 20.
fn limited(trusted_proxies: &str) -> Server {
    let mut setup = Setup::default();
    (setup.http.rate_limit, setup.http.trusted_proxies) = (1, trusted_proxies.parse().unwrap());
    Server::set_up(setup)
}

/// How many of 25 requests get through, each from the client that `client` gives.
fn admitted(client: impl Fn(usize) -> Client) -> usize {
    let statuses: Vec<u16> = (0..25).map(|n| client(n).get("/v1/packs/pin").status).collect();
    assert!(statuses.iter().all(|status| [200, 429].contains(status)), "{statuses:?}");
    statuses.iter().filter(|&&status| status == 200).count()
}

#[test]
fn an_address_has_its_burst_and_then_its_rate() {
    let server = limited("none");
    assert_eq!(admitted(|_| server.clone()), 20);
    let refused = server.with("origin", "https://example.com").get("/nowhere");
    assert_eq!(
        (refused.header("retry-after"), refused.header("access-control-allow-origin")),
        ("1", "*")
    );
    refused.problem(429, "rate_limited");
    server
        .with("authorization", "Bearer not the operator")
        .get("/v1/packs")
        .problem(429, "rate_limited");
    assert_eq!(
        [
            server.get("/healthz").status,
            server.get("/readyz").status,
            server.as_operator().get("/v1/packs").status
        ],
        [200; 3]
    );
    server.clock.advance(Duration::from_secs(3));
    assert_eq!(admitted(|_| server.clone()), 3);
}

#[test]
fn an_address_makes_only_so_many_records_a_day_and_plays_on() {
    let mut setup = Setup::default();
    (setup.http.rate_limit, setup.http.record_limit) = (1000, 24);
    let server = Server::set_up(setup);
    let make = |path: &str, pack: &str| server.post(path, json!({"pack": pack}));
    let game = make("/v1/games", "pin").expect(201);
    make("/v1/games", "no such pack").problem(404, "pack_not_found");
    // A challenge counts as three games, and the bytes of all these as a part of one more.
    (0..7).for_each(|_| _ = make("/v1/challenges", "pin").expect(201));
    make("/v1/challenges", "pin").problem(429, "rate_limited");
    make("/v1/games", "pin").expect(201);
    server.play(&game, &["01234"]);
    let refused = make("/v1/games", "pin");
    let wait: u64 = refused.header("retry-after").parse().unwrap();
    assert!((1..=3600).contains(&wait), "{wait}");
    refused.problem(429, "rate_limited");
    server.as_operator().start(json!({"pack": "pin"}));
    server.clock.advance(Duration::from_secs(wait - 1));
    make("/v1/games", "pin").problem(429, "rate_limited");
    server.clock.advance(Duration::from_secs(1));
    make("/v1/games", "pin").expect(201);
}

#[test]
fn the_pages_files_count_against_no_limit() {
    let server = limited("none");
    assert_eq!(admitted(|_| server.clone()), 20);
    assert_eq!(
        ["/", "/client.js", "/web/none.js"].map(|path| server.get(path).status),
        [200, 200, 429]
    );
}

#[test]
fn the_client_ip_header_counts_only_from_a_trusted_proxy() {
    let behind = |proxies: &str| {
        let mut setup = Setup::default();
        setup.http.rate_limit = 1;
        setup.http.trusted_proxies = proxies.parse().unwrap();
        let name = "Fly-Client-IP".parse().unwrap();
        setup.http.trusted_proxies = setup.http.trusted_proxies.with_client_header(name).unwrap();
        Server::set_up(setup)
    };
    // Fly.io ends this list with the app's own address.
    let from = |server: &Client, header: &str| {
        server.with("x-forwarded-for", "192.0.2.1, 198.51.100.7").with("fly-client-ip", header)
    };
    for (proxies, header, served) in [
        ("127.0.0.1", "192.0.2.N", 25),
        ("127.0.0.1", "2001:db8:N::1", 25),
        ("127.0.0.1", "192.0.2.N, 203.0.113.9", 20),
        ("127.0.0.1", "nobody N", 20),
        ("10.0.0.0/8", "192.0.2.N", 20),
    ] {
        let server = behind(proxies);
        let client = |n: usize| from(&server, &header.replace('N', &n.to_string()));
        assert_eq!(admitted(client), served, "{header} by way of {proxies}");
    }
}

#[test]
fn the_client_ip_header_is_a_flag_that_needs_a_trusted_proxy() {
    let flags = ["--builtin-packs", "pin", "--rate-limit", "1", "--client-ip-header", "X-Real-IP"];
    let output = Process::command(&flags).output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(!output.status.success() && said.contains("--trusted-proxies"), "{said}");
    let server = Process::new(&[&flags[..], &["--trusted-proxies", "127.0.0.1"]].concat());
    assert_eq!(admitted(|n| server.with("x-real-ip", &format!("192.0.2.{n}"))), 25);
}

#[test]
fn a_step_of_the_wall_clock_locks_nobody_out_and_refills_nothing() {
    let server = limited("none");
    server.clock.advance(Duration::from_secs(2 * 60 * 60));
    server.start(json!({"pack": "pin"}));
    server.clock.set("2026-12-25T13:00:00Z");
    server.start(json!({"pack": "pin"}));
    assert_eq!(admitted(|_| server.clone()), 18);
    server.clock.set("2026-12-26T13:00:00Z");
    assert_eq!(admitted(|_| server.clone()), 0);
}

#[test]
fn an_empty_element_of_a_forwarding_header_is_skipped_and_a_bad_one_ends_the_walk() {
    let admitted_with = |name: &str, list: &str| {
        let server = limited("127.0.0.1, 10.0.0.0/8");
        admitted(|n| server.with(name, &list.replace('N', &n.to_string())))
    };
    assert_eq!(admitted_with("x-forwarded-for", "192.0.2.N,"), 25);
    assert_eq!(admitted_with("x-forwarded-for", "192.0.2.N, ,\t,, 10.0.0.1"), 25);
    assert_eq!(admitted_with("forwarded", "for=192.0.2.N, , for=10.0.0.1"), 25);
    assert_eq!(admitted_with("x-forwarded-for", "192.0.2.N, unknown, 10.0.0.1"), 20);
}

#[test]
fn a_leaderboard_counts_one_for_each_hundred_places() {
    for (query, served) in [("", 20), ("?limit=500", 4), ("?limit=100&cursor=900", 2)] {
        let (server, path) =
            (limited("none"), format!("/v1/packs/pin/dailies/today/leaderboard{query}"));
        assert_eq!((0..25).filter(|_| server.get(&path).status == 200).count(), served, "{query}");
    }
}

#[test]
fn a_forged_forwarding_header_gains_nothing() {
    let direct = limited("10.0.0.0/8");
    assert_eq!(admitted(|n| direct.with("x-forwarded-for", &format!("192.0.2.{n}"))), 20);
    let proxied = limited("127.0.0.1, 10.0.0.0/8");
    assert_eq!(
        admitted(
            |n| proxied.with("x-forwarded-for", &format!("192.0.2.{n}, 198.51.100.7, 10.0.0.{n}"))
        ),
        20
    );
    assert_eq!(
        admitted(|n| proxied
            .with("x-forwarded-for", &format!("192.0.2.{n}"))
            .with("x-forwarded-for", "198.51.100.7:80")),
        0
    );
    assert_eq!(
        admitted(|n| proxied
            .with("forwarded", &format!("for=192.0.2.{n}"))
            .with("x-forwarded-for", "::ffff:198.51.100.7")),
        0
    );
}

#[test]
fn behind_a_trusted_proxy_each_address_or_ipv6_network_has_its_own_limit() {
    let server = limited("127.0.0.0/8");
    assert_eq!(admitted(|n| server.with("x-forwarded-for", &format!("192.0.2.{n}"))), 25);
    assert_eq!(
        admitted(|n| server.with("forwarded", &format!("proto=https;for=\"[2001:db8::{n}]:443\""))),
        20
    );
    assert_eq!(admitted(|n| server.with("x-forwarded-for", &format!("2001:db8:1:{n}::1"))), 25);
}

#[test]
fn stalled_clients_do_not_starve_others() {
    let server = Process::new(&["--workers", "1", "--builtin-packs", "pin"]);
    let stalls = [
        "GET /v1/packs HTTP/1.1\r\nHo",
        "POST /v1/games HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n\r\n{",
    ];
    let stalled: Vec<_> = (0..200).map(|n| server.raw(stalls[n % 2])).collect();
    server.play(&server.start(json!({"pack": "pin"})), &["01234"]);

    // Had the game waited for one of them to time out, that one would have a 408 or be closed.
    for (n, stream) in stalled.iter().enumerate() {
        stream.set_nonblocking(true).unwrap();
        let waiting = stream.peek(&mut [0]).map_err(|error| error.kind());
        assert_eq!(waiting, Err(ErrorKind::WouldBlock), "connection {n}");
    }
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "slow"]
fn slow_memory_is_flat_at_ten_times_the_cap_and_games_in_play_go_on() {
    const CAP: usize = 5000;
    let server = Process::new(&["--max-records", &CAP.to_string(), "--workers", "1"]);
    let game = server.start(json!({"pack": "pin", "rules": {"unlimited": true}}));
    let flood = |round: usize| {
        let made = (0..CAP)
            .filter(|_| server.post("/v1/games", json!({"pack": "pin"})).status == 201)
            .count();
        server.play(&game, &[&format!("0000{round}")]);
        (made, server.resident_kib())
    };
    let (made, sizes): (Vec<usize>, Vec<u64>) = (0..10).map(flood).unzip();
    assert_eq!(made.iter().sum::<usize>(), CAP - 1);
    // Keeping even 16 bytes for each refusal would add over 700 KiB.
    assert!(sizes[9] < sizes[0] + 512, "KiB after each round: {sizes:?}");
}
