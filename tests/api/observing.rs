use serde_json::{Value, json};

use crate::support::{Process, Server, text};

#[test]
fn metrics_count_by_pattern_and_by_pack() {
    let server = Server::new();
    let game = server
        .play(&server.start_on(json!({"pack": "pin", "secret": "01234"})), &["01234", "01234"]);
    server.resign(&server.start(json!({"pack": "colors"})));
    server.get("/some/scanner");
    let metrics = server.as_operator().get("/metrics").body;
    for line in [
        r#"guessd_http_requests_total{method="POST",route="/v1/games/{id}/guesses",status="200"} 2"#,
        r#"guessd_http_request_duration_seconds_count{method="GET",route="other",status="404"} 1"#,
        r#"guessd_games_begun_total{pack="colors"} 1"#,
        r#"guessd_games_ended_total{pack="pin",status="won"} 1"#,
        r#"guessd_records{table="games"} 2"#,
        r#"guessd_store_duration_seconds_count{operation="swap"} 11"#,
    ] {
        assert!(metrics.lines().any(|other| other == line), "no {line} in {metrics}");
    }
    assert!(!metrics.contains(text(&game["id"])) && !metrics.contains(text(&game["challenge"])));
}

#[test]
fn metrics_need_the_operator_key() {
    let server = Server::new();
    server.get("/metrics").problem(401, "unauthorized");
    server.with("authorization", "Bearer wrong").get("/metrics").problem(401, "unauthorized");
    server.as_new_player("Ada").get("/metrics").problem(403, "forbidden");
    server.as_person("bob").get("/metrics").problem(403, "forbidden");
}

#[test]
fn a_port_of_their_own_serves_metrics_with_no_key_and_nothing_else() {
    let mut server = Process::new(&["--metrics-listen", "127.0.0.1:0"]);
    let url = crate::support::process::address_in(&server.wait_for_log("metrics are open"));
    let open = crate::support::Client::new(url.replace("/metrics", ""));
    server.start(json!({"pack": "pin"}));
    assert!(open.get("/metrics").body.contains(r#"guessd_games_begun_total{pack="pin"} 1"#));
    assert_eq!(open.as_operator().get("/v1/backup").status, 404);
    server.get("/metrics").problem(401, "unauthorized");

    let mut second = Process::command(&["--metrics-listen", &open.address]);
    crate::command::fails_with_one_line(&mut second, "choose another with --metrics-listen");
    #[cfg(unix)]
    {
        server.signal("TERM");
        assert!(server.wait().0.success());
    }
}

#[cfg(unix)]
#[test]
fn a_log_line_is_json_with_the_responses_request_id() {
    let mut server = Process::new(&["--rate-limit", "50"]);
    let stranger = server.with("x-forwarded-for", "192.0.2.1");
    let answer = [stranger.get("/v1/packs"), stranger.get("/v1/games/%0Aforged")]
        .into_iter()
        .last()
        .unwrap();
    let line: Value =
        serde_json::from_str(&server.wait_for_log(answer.header("x-request-id"))).unwrap();
    let fields = ["level", "request_id", "method", "route", "status", "code"]
        .map(|field| line[field].clone());
    assert_eq!(
        json!(fields),
        json!([
            "INFO",
            answer.header("x-request-id"),
            "GET",
            "/v1/games/{id}",
            404,
            "game_not_found"
        ])
    );
    assert_eq!(server.log().matches("--trusted-proxies").count(), 1);
}

#[cfg(unix)]
#[test]
fn a_log_that_nothing_reads_stops_neither_requests_nor_the_exit() {
    use std::io::{BufRead, BufReader};

    let mut child = Process::command(&[]).stderr(std::process::Stdio::piped()).spawn().unwrap();
    let mut log = BufReader::new(child.stderr.take().unwrap()).lines();
    let first = log.by_ref().map(Result::unwrap).find(|line| line.contains("listening")).unwrap();
    let client = crate::support::Client::new(crate::support::process::address_in(&first));
    // Far more than a pipe holds.
    (0..1000).for_each(|_| assert_eq!(client.get("/v1/missing").status, 404));
    drop(client);
    crate::support::signal(&child, "TERM");
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_request_that_is_not_http_logs_no_error() {
    use std::io::{Read, Write};

    let mut server = Process::new(&[]);
    let mut stream = std::net::TcpStream::connect(&server.address).unwrap();
    stream.write_all("GET /sœur HTTP/1.1\r\n\r\n".as_bytes()).unwrap();
    let mut answer = String::new();
    stream.read_to_string(&mut answer).unwrap();
    assert!(answer.starts_with("HTTP/1.1 400"), "{answer}");
    let later = server.get("/v1/packs/pin");
    server.wait_for_log(later.header("x-request-id"));
    assert!(!server.log().contains("ERROR"), "{}", server.log());
}
