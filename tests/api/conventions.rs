use serde_json::json;

use crate::support::{Server, Setup, guessd, text};

#[test]
fn a_body_is_json_whatever_its_type_and_null_is_left_out() {
    let server = Server::new();
    let body = "\u{feff}{\"pack\":\"colors\",\"preset\":null,\"rules\":{\"length\":null}}";
    let game = server.with("content-type", "application/x-www-form-urlencoded").send(
        "POST",
        "/v1/games",
        body,
    );
    assert_eq!(game.expect(201)["preset"], "easy");
}

#[test]
fn locations_are_relative_and_games_are_never_cached() {
    let server = Server::new();
    let game = server.post("/v1/games", json!({"pack": "pin"}));
    assert_eq!(game.header("location"), format!("games/{}", text(&game.json["id"])));
    assert_eq!(game.header("cache-control"), "no-store");

    let challenge = server.post("/v1/challenges", json!({"pack": "pin"}));
    let accepted = server.send("POST", &format!("/v1/{}/games", challenge.header("location")), "");
    assert_eq!(accepted.header("location"), format!("../../games/{}", text(&accepted.json["id"])));
}

#[test]
fn unknown_routes_methods_and_ids_are_problems() {
    let server = Server::new();
    assert_eq!(
        server.get("/v1/game").problem(404, "route_not_found")["suggestions"][0],
        "/v1/games"
    );
    assert_eq!(server.get("/v1/games/abc/guess").json["suggestions"][0], "/v1/games/abc/guesses");
    let near = server.get("/v1/packs/").json["suggestions"].to_string();
    assert!(near.starts_with(r#"["/v1/packs""#) && !near.contains("//"), "{near}");
    server.get("/docs/missing.js").problem(404, "route_not_found");
    server.get("/v1/games/not-an-id").problem(404, "game_not_found");
    server.get("/v1/games/%ff%00").problem(404, "game_not_found");
    server.get("/v1/challenges/%F0%9F%98%80").problem(404, "challenge_not_found");
    for (method, path, allowed) in
        [("GET", "/v1/games", "POST"), ("POST", "/v1/packs/pin", "GET, HEAD, PUT, DELETE")]
    {
        let answer = server.send(method, path, "");
        assert_eq!(answer.header("allow"), allowed);
        answer.problem(405, "method_not_allowed");
    }
    assert_eq!(server.send("HEAD", "/healthz", "").status, 200);
}

#[test]
fn a_problems_type_leads_to_its_description() {
    let server = Server::new();
    assert_eq!(server.get("/v1/games/x").json["type"], "../../docs/errors#game_not_found");
    assert!(server.get("/docs/errors").body.contains("id=\"game_not_found\""));
}

#[test]
fn any_site_may_call_and_read_errors_and_headers() {
    let server = Server::new();
    let browser = server.with("origin", "https://example.com");
    for answer in [browser.get("/v1/packs"), browser.get("/nowhere"), browser.get("/v1/games")] {
        assert_eq!(answer.header("access-control-allow-origin"), "*");
        assert_eq!(answer.header("access-control-allow-credentials"), "");
        assert!(
            ["etag", "location", "retry-after"]
                .iter()
                .all(|name| answer.header("access-control-expose-headers").contains(name))
        );
    }
    let asking = browser
        .with("access-control-request-method", "POST")
        .with("access-control-request-headers", "authorization");
    assert_eq!(
        asking.send("OPTIONS", "/v1/games", "").header("access-control-allow-headers"),
        "authorization"
    );
}

#[test]
fn listed_origins_are_the_only_ones_allowed() {
    let mut setup = Setup::default();
    setup.http.cors_origins = "https://Game.example:443/, http://localhost:5173".parse().unwrap();
    let server = Server::set_up(setup);
    let allowed = |origin| {
        server
            .with("origin", origin)
            .get("/v1/packs")
            .header("access-control-allow-origin")
            .to_owned()
    };
    assert_eq!(
        [allowed("https://game.example"), allowed("https://other.example")],
        ["https://game.example", ""]
    );
    let stranger = server
        .with("origin", "https://other.example")
        .with("access-control-request-method", "POST");
    stranger.send("OPTIONS", "/v1/games", "").problem(403, "forbidden");
}

#[test]
fn an_unlisted_origin_can_post_but_not_read_the_answer_as_the_help_says() {
    let mut setup = Setup::default();
    setup.http.cors_origins = "none".parse().unwrap();
    let server = Server::set_up(setup);
    let made =
        server.with("origin", "https://example.com").post("/v1/games", json!({"pack": "pin"}));
    assert_eq!((made.status, made.header("access-control-allow-origin")), (201, ""));
    let help = String::from_utf8(guessd(&["--help"]).output().unwrap().stdout).unwrap();
    assert!(help.contains("may read the API's answers"), "{help}");
}

#[test]
fn basic_authentication_is_refused_by_name() {
    let server = Server::new();
    for (credential, is_named) in [("Basic YTpi", true), ("basic YTpi", true), ("Token x", false)] {
        let refused = server.with("authorization", credential).get("/v1/packs");
        let problem = refused.problem(401, "unauthorized");
        assert_eq!(text(&problem["detail"]).contains("Basic authentication"), is_named);
    }
}
