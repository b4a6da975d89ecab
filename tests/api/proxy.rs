//! The nginx configuration of compose.yaml, before two replicas. Only Linux answers at all of
//! 127.0.0.0/8.
#![cfg(target_os = "linux")]

use std::io::{BufRead, BufReader, Write};
use std::net::{IpAddr, TcpListener};
use std::process::Command;
use std::time::Duration;

use guessd::internals::HttpSettings;
use ipnet::IpNet;
use serde_json::json;

use crate::support::compose::{nginx_configuration, setting};
use crate::support::net::{connect_from, eventually};
use crate::support::nginx::{Nginx, free_address};
use crate::support::{Process, Redis, TestRoom, text};

const REPLICAS: [&str; 2] = ["guessd-1", "guessd-2"];

/// The configuration, with `addresses` in place of the replicas' own.
fn configuration(addresses: &[String; 2]) -> String {
    REPLICAS.iter().zip(addresses).fold(nginx_configuration(), |site, (name, address)| {
        let own = format!("server {}:8080", setting(name, "ipv4_address"));
        assert!(site.contains(&own), "nginx does not know {name} by its fixed address");
        site.replace(&own, &format!("server {address}"))
    })
}

struct Site {
    proxy: Nginx,
    replicas: Vec<Process>,
    addresses: [String; 2],
    redis: Redis,
}

impl Site {
    /// `directives` are added to nginx's `location /`. The proxy starts before the replicas.
    fn start(directives: &str, flags: &[&str]) -> Option<Self> {
        let addresses = [free_address(), free_address()];
        let site = configuration(&addresses).replacen(
            "proxy_pass ",
            &format!("{directives} proxy_pass "),
            1,
        );
        let (proxy, redis) = (Nginx::start(&site)?, Redis::start(&[])?);
        let mut site = Self { proxy, replicas: Vec::new(), addresses, redis };
        site.replicas = vec![site.replica(0, flags), site.replica(1, flags)];
        Some(site)
    }

    fn replica(&self, number: usize, flags: &[&str]) -> Process {
        let own = ["--listen", &self.addresses[number], "--builtin-packs", "pin,champions"];
        Process::replica(&self.redis.url(), &[&own, flags].concat())
    }

    /// How many of 45 games are made. At `--record-limit 20` each replica makes 18 for one address,
    /// since their bytes count too, and one more only after half an hour.
    fn games_made(&self, from: [u8; 4], forwarded_for: impl Fn(usize) -> String) -> usize {
        let is_made = |&number: &usize| {
            let request = format!(
                "POST /v1/games HTTP/1.0\r\nX-Forwarded-For: {}\r\nContent-Length: 14\r\n\r\n{{\"pack\":\"pin\"}}",
                forwarded_for(number)
            );
            let mut stream = connect_from(from, &self.proxy.address).unwrap();
            stream.write_all(request.as_bytes()).unwrap();
            std::io::read_to_string(stream).unwrap().starts_with("HTTP/1.1 201")
        };
        (0..45).filter(is_made).count()
    }
}

#[test]
fn a_game_is_played_on_both_replicas_and_metrics_are_closed() {
    let Some(site) = Site::start("", &[]) else { return };
    let game = site.proxy.start_on(json!({"pack": "pin", "secret": "01234"}));
    assert_eq!(site.proxy.play(&game, &["56789", "01234"])["status"], "won");
    for replica in &site.replicas {
        assert!(
            replica
                .as_operator()
                .get("/metrics")
                .body
                .contains(r#"route="/v1/games/{id}/guesses""#)
        );
    }
    assert_eq!(site.proxy.get("/metrics").status, 404);
    let entries = site.proxy.with("accept-encoding", "gzip").get("/v1/packs/champions/entries");
    assert_eq!(entries.header("content-encoding"), "gzip");
}

#[test]
fn a_groups_label_may_hold_any_text_in_paths_and_queries() {
    let Some(site) = Site::start("", &[]) else { return };
    let (ada, longest) = (site.proxy.as_person("ada"), "家".repeat(63));
    site.proxy.set_pin("today");
    ada.win_daily_in(1);
    for name in ["a/b//c/", "100% %2F %25 %", "who? #1 & a+b=c;", "../..", "\\ عائلة 👩‍👩‍👧", &longest]
    {
        let label = format!("league:x7k:{name}");
        let escaped =
            percent_encoding::utf8_percent_encode(&label, percent_encoding::NON_ALPHANUMERIC);
        let escaped = escaped.to_string().replace("%2E", ".");
        ada.join_group(&escaped);
        assert_eq!(ada.get("/v1/players/me").json["groups"], json!([label]));
        for path in [
            format!("/v1/groups/{escaped}/members"),
            format!("/v1/packs/pin/dailies/today/results?group={escaped}"),
            format!("/v1/packs/pin/standings?period=all&group={escaped}"),
        ] {
            assert_eq!(ada.list(&path).len(), 1, "{path}");
        }
        ada.send("DELETE", &format!("/v1/groups/{escaped}/members/me"), "").expect(204);
    }
}

#[test]
fn events_pass_unbuffered_from_either_replica() {
    let Some(site) = Site::start("", &[]) else { return };
    let room = TestRoom::new(json!({"pack": "pin"}), &[&site.proxy.as_person("ada")]);
    let mut streams = [(); 2].map(|()| room.watch(&site.proxy));
    assert!(
        site.replicas.iter().all(|it| it
            .as_operator()
            .get("/metrics")
            .body
            .contains("open_streams 1"))
    );
    room.join(&site.proxy.as_person("bo")).expect(204);
    streams.iter_mut().for_each(|events| _ = events.until(|room| room["version"] == 2));
}

#[test]
fn the_log_names_a_failed_replica_and_never_a_path() {
    let Some(mut site) = Site::start("", &[]) else { return };
    let game = site.proxy.start(json!({"pack": "pin"}));
    site.proxy.read(&game);
    let path = format!("/v1/games/{}", text(&game["id"]));
    let too_large = format!("POST {path}/guesses HTTP/1.0\r\nContent-Length: 999999999\r\n\r\n");
    assert!(site.proxy.raw_answer(&too_large).starts_with("HTTP/1.1 413"));
    site.replicas.clear();
    assert_eq!(site.proxy.with("referer", &path).get(&path).status, 502);

    let names_both = |log: &String| site.addresses.iter().all(|address| log.contains(address));
    let log = eventually("the failure's line", || Some(site.proxy.log()).filter(names_both));
    assert!(!log.contains(text(&game["id"])), "{log}");
}

#[test]
fn play_goes_on_while_each_replica_is_replaced() {
    let Some(mut site) = Site::start("", &[]) else { return };
    let game = site.proxy.start(json!({"pack": "pin"}));
    for number in 0..2 {
        drop(site.replicas.remove(0));
        (0..4).for_each(|_| _ = site.proxy.read(&game));
        let new = site.replica(number, &[]);
        eventually("the new replica's turn", || {
            site.proxy.read(&game);
            new.as_operator()
                .get("/metrics")
                .body
                .contains(r#"route="/v1/games/{id}""#)
                .then_some(())
        });
        site.replicas.push(new);
    }
}

#[test]
fn players_behind_a_further_proxy_have_their_own_limits_once_it_is_trusted() {
    let flags = [
        "--rate-limit",
        "1000",
        "--record-limit",
        "20",
        "--trusted-proxies",
        "127.0.0.1,127.0.0.2",
    ];
    let Some(site) = Site::start("", &flags) else { return };
    let a_new_player = |number| format!("192.0.2.{number}");
    assert_eq!(site.games_made([127, 0, 0, 2], a_new_player), 45);
    assert_eq!(site.games_made([127, 0, 0, 3], a_new_player), 36, "the header is forged");
}

#[test]
fn basic_authentication_is_named_and_the_advice_works() {
    let folder = tempfile::tempdir().unwrap();
    let users = folder.path().join("users");
    std::fs::write(&users, "ada:{PLAIN}secret\n").unwrap();
    let guard = format!("auth_basic games; auth_basic_user_file {};", users.display());
    let visit =
        |site: Site| site.proxy.with("authorization", "Basic YWRhOnNlY3JldA==").get("/v1/packs");

    let Some(site) = Site::start(&guard, &[]) else { return };
    let problem = visit(site).problem(401, "unauthorized");
    assert!(text(&problem["detail"]).contains("Basic authentication"), "{problem}");

    let advice = r#"proxy_set_header Authorization "";"#;
    assert!(include_str!("../../docs/operate/proxies.md").contains(advice));
    visit(Site::start(&format!("{guard} {advice}"), &[]).unwrap()).expect(200);
}

#[test]
fn a_long_stream_that_asks_for_no_buffering_stays_off_the_proxys_disk() {
    let upstream = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = upstream.local_addr().unwrap().to_string();
    let Some(proxy) = Nginx::start(&configuration(&[address.clone(), address])) else { return };
    let body = "x".repeat(48 << 20);
    for is_buffered in [false, true] {
        let client = proxy.raw("GET /v1/backup HTTP/1.0\r\n\r\n");
        let (mut replica, _) = upstream.accept().unwrap();
        BufReader::new(&replica).lines().map(Result::unwrap).find(String::is_empty).unwrap();
        let asks = if is_buffered { "" } else { "X-Accel-Buffering: no\r\n" };
        let head =
            format!("HTTP/1.1 200 OK\r\n{asks}Connection: close\r\nTransfer-Encoding: chunked");
        let response = format!("{head}\r\n\r\n{:x}\r\n{body}\r\n0\r\n\r\n", body.len());

        // The client reads nothing until nginx has taken all that it will, short of the end.
        let (mut sent, most) = (0, response.len() - 100);
        replica.set_write_timeout((!is_buffered).then_some(Duration::from_millis(500))).unwrap();
        while let Ok(count @ 1..) = replica.write(&response.as_bytes()[sent..most]) {
            sent += count;
        }
        assert_eq!(proxy.has_spilled(), is_buffered);

        replica.set_write_timeout(None).unwrap();
        std::thread::spawn(move || replica.write_all(&response.as_bytes()[sent..]));
        assert!(std::io::read_to_string(client).unwrap().ends_with(&body));
    }
}

#[test]
fn the_proxy_drops_an_idle_connection_before_a_replica_does() {
    let (site, ours) = (nginx_configuration(), HttpSettings::default().idle_timeout.as_secs());
    let upstream = site.split_once("upstream guessd {").unwrap().1.split_once('}').unwrap().0;
    let timeout = upstream.split_once("keepalive_timeout ").expect("no keepalive_timeout").1;
    assert!(timeout.split_once("s;").unwrap().0.parse::<u64>().unwrap() < ours);
    assert!(upstream.contains(&format!("{ours} s")), "the comment is stale");
}

/// Docker's own port forwarding calls from the network's gateway, which must not be trusted.
#[test]
fn only_the_proxy_is_trusted_and_no_other_container_can_take_a_fixed_address() {
    assert_eq!(setting("guessd-1", "GUESSD_TRUSTED_PROXIES"), setting("proxy", "ipv4_address"));
    let handed_out: IpNet = setting("ipam", "ip_range").parse().unwrap();
    for name in REPLICAS.into_iter().chain(["proxy"]) {
        assert!(!handed_out.contains(&setting(name, "ipv4_address").parse::<IpAddr>().unwrap()));
    }
}

#[test]
fn the_stores_health_check_fails_on_an_error_reply() {
    let Some(redis) = Redis::start(&[]) else { return };
    let check: Vec<String> = serde_json::from_str(&setting("valkey", "test")).unwrap();
    assert_eq!(check[..2], ["CMD", "valkey-cli"]);
    let server = std::env::var("REDIS_SERVER").unwrap_or("redis-server".into());
    let mut command = Command::new(format!("{}cli", server.strip_suffix("server").unwrap()));
    command.args(["-h", "127.0.0.1", "-p", &redis.port.to_string()]).args(&check[2..]);
    assert!(command.output().unwrap().status.success());
    redis::cmd("CONFIG").arg(&["SET", "requirepass", "x"]).exec(&mut redis.connect()).unwrap();
    assert!(!command.output().unwrap().status.success());
}

#[test]
fn a_large_upload_passes_the_proxy() {
    let Some(site) = Site::start("", &[]) else { return };
    let noise: Vec<u8> = rand::random_iter().take(3 << 20).collect();
    crate::console::Draft::new(&site.proxy, "songs").save("song.mp3", &noise);
    site.proxy.as_operator().send("PUT", "/v1/site", noise.clone()).problem(422, "invalid_site");
    let zip = crate::support::SampleSite::new().with("icons/wumplo.png", noise).zip("");
    crate::uploads::upload(&site.proxy, "beasts", zip).expect(201);
    assert_eq!(site.proxy.get("/v1/packs/pin").json["id"], "pin");
}
