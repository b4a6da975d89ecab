use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

use serde_json::json;

use crate::support::{Server, Setup, text};

#[test]
fn a_bad_guess_gets_its_problem_and_costs_nothing() {
    let server = Server::new();
    let game = server.start(json!({"pack": "pin"}));
    let deep = format!("{{\"guess\":{}{}}}", "[".repeat(5000), "]".repeat(5000));
    let huge = json!({"guess": "1".repeat(17_000)}).to_string();
    for (body, status, code, field) in [
        (r#"{"guess":"#, 400, "malformed_json", None),
        (r#"{"guess":"01234"} x"#, 400, "malformed_json", None),
        (r#"{"nope":1,"#, 400, "malformed_json", None),
        ("guess=01234", 400, "malformed_json", None),
        (&deep, 400, "malformed_json", None),
        (&huge, 413, "body_too_large", None),
        ("", 422, "invalid_request", Some("/guess")),
        (r#"["01234"]"#, 422, "invalid_request", Some("")),
        (r#"{"guess":null}"#, 422, "invalid_request", Some("/guess")),
        (r#"{"guess":[0,1,2,3,4]}"#, 422, "invalid_request", Some("/guess/0")),
        (r#"{"guess":"01234","guess":"56789"}"#, 422, "invalid_request", Some("/guess")),
        (r#"{"guess":"01234","a/b`~":1}"#, 422, "invalid_request", Some("/a~1b`~0")),
        (r#"{"guess":""}"#, 422, "wrong_length", Some("/guess")),
        (r#"{"guess":"0123x"}"#, 422, "unknown_symbol", Some("/guess")),
    ] {
        let problem = server.on_game("POST", &game, "/guesses", body).problem(status, code);
        assert_eq!(problem["field"].as_str(), field, "{body}");
    }
    let number = server
        .on_game("POST", &game, "/guesses", r#"{"guess":12345}"#)
        .problem(422, "invalid_request");
    assert!(text(&number["detail"]).contains("leading zeros"));
    server
        .on_game("POST", &game, "/resignation", r#"{"why":"bored"}"#)
        .problem(422, "invalid_request");
    assert_eq!(server.read(&game), game);
}

#[test]
fn a_bad_new_game_names_its_field_and_suggests_a_near_name() {
    let server = Server::new();
    for (body, status, code, field, suggested) in [
        (json!({"pack": "colours"}), 404, "pack_not_found", "/pack", json!(["colors"])),
        (json!({"pack": 1}), 422, "invalid_request", "/pack", json!([])),
        (
            json!({"pack": "pin", "preset": "clasic"}),
            422,
            "invalid_request",
            "/preset",
            json!(["classic"]),
        ),
        (json!({"pack": "pin", "rule": {}}), 422, "invalid_request", "/rule", json!(["rules"])),
        (json!({"pack": "pin", "rules": [6]}), 422, "invalid_request", "/rules", json!([])),
        (
            json!({"pack": "pin", "rules": {"lenght": 4}}),
            422,
            "invalid_request",
            "/rules/lenght",
            json!(["length"]),
        ),
        (
            json!({"pack": "pin", "rules": {"length": "4"}}),
            422,
            "invalid_request",
            "/rules/length",
            json!([]),
        ),
        (
            json!({"pack": "pin", "rules": {"length": 4.5}}),
            422,
            "invalid_request",
            "/rules/length",
            json!([]),
        ),
        (
            json!({"pack": "colors", "rules": {"length": 5}}),
            422,
            "invalid_rules",
            "/rules/length",
            json!([]),
        ),
    ] {
        let problem = server.post("/v1/games", body).problem(status, code);
        assert_eq!((text(&problem["field"]), &problem["suggestions"]), (field, &suggested));
    }
    server.send("POST", "/v1/games", b"{\"pack\":\"\xff\"}").problem(400, "malformed_json");
}

#[test]
fn a_chunked_body_is_cut_off_at_the_limit() {
    let head = "POST /v1/games HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\n";
    let answer = Server::new().raw_answer(&format!("{head}4001\r\n{}\r\n", " ".repeat(0x4001)));
    assert!(
        answer.starts_with("HTTP/1.1 413") && answer.contains("\"body_too_large\""),
        "{answer}"
    );
}

#[test]
fn a_stalled_body_gets_a_408_and_is_disconnected() {
    let mut setup = Setup::default();
    setup.http.body_timeout = Duration::from_millis(20);
    let server = Server::set_up(setup);
    for framing in ["Content-Length: 14\r\n\r\n{", "Transfer-Encoding: chunked\r\n\r\n1\r\n{\r\n"] {
        let send =
            |line: &str| server.raw_answer(&format!("{line} HTTP/1.1\r\nHost: x\r\n{framing}"));
        let answer = send("POST /v1/games");
        assert!(
            answer.starts_with("HTTP/1.1 408") && answer.contains("\"request_timeout\""),
            "{answer}"
        );
        assert!(
            send("POST /nowhere").starts_with("HTTP/1.1 404")
                && send("HEAD /healthz").starts_with("HTTP/1.1 200")
        );
    }
}

#[test]
fn a_panic_is_a_500_and_the_server_lives_on() {
    let server = Server::new();
    let game = server.start(json!({"pack": "pin"}));
    for _ in 0..3 {
        server.clock.panics.store(true, SeqCst);
        let answer = server.with("origin", "https://example.com").guess(&game, "01234");
        assert_eq!(answer.header("access-control-allow-origin"), "*");
        answer.problem(500, "internal");
    }
    assert_eq!(server.read(&game), game);
}
