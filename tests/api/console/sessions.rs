//! Signing in, and who is kept out.

use std::time::Duration;

use guessd::internals::{Credential, DAY, HttpSettings};
use serde_json::{Value, json};

use super::Draft;
use crate::support::{
    Client, OPERATOR_KEY, Process, SampleSite, Server, Setup, guessd, items, on_every_store, text,
};

const STATUS: &str = "/v1/console/status";

fn new_code(server: &Client) -> String {
    text(&server.as_operator().post("/v1/console/links", json!({})).expect(200)["code"]).to_owned()
}

fn sign_in(server: &Client, credential: &str) -> Client {
    server.bearing(text(
        &server.bearing(credential).post("/v1/console/sessions", json!({})).expect(200)["token"],
    ))
}

#[test]
fn a_link_signs_in_once_within_15_minutes_on_any_replica() {
    on_every_store(100, |_, store| {
        let server = Server::on(store);
        let (code, late) = (new_code(&server), new_code(&server));
        server.bearing(&code).get(STATUS).problem(401, "unauthorized");
        server.clock.advance(Duration::from_secs(15 * 60 - 1));
        let replica = server.replica();
        sign_in(&replica, &code).at(&server).get(STATUS).expect(200);
        server.bearing(&code).post("/v1/console/sessions", json!({})).problem(401, "unauthorized");
        server.clock.advance(Duration::from_secs(1));
        server.bearing(&late).post("/v1/console/sessions", json!({})).problem(401, "unauthorized");
    });
}

#[test]
fn of_many_uses_of_one_link_at_once_one_signs_in() {
    let server = Server::new();
    let holder = server.bearing(&new_code(&server));
    let statuses = std::thread::scope(|scope| {
        let tries =
            [(); 8].map(|()| scope.spawn(|| holder.post("/v1/console/sessions", json!({})).status));
        tries.map(|it| it.join().unwrap())
    });
    assert_eq!(statuses.iter().filter(|&&status| status == 200).count(), 1, "{statuses:?}");
}

#[test]
fn a_session_ends_30_days_after_its_last_use() {
    let server = Server::new();
    let (used, idle) = (sign_in(&server, OPERATOR_KEY), sign_in(&server, OPERATOR_KEY));
    for _ in 0..3 {
        server.clock.advance(DAY * 29);
        used.get(STATUS).expect(200);
    }
    idle.get(STATUS).problem(401, "unauthorized");
    server.clock.advance(DAY * 30);
    used.get(STATUS).problem(401, "unauthorized");
}

#[test]
fn signing_out_ends_one_session_or_all_on_every_replica() {
    let server = Server::new();
    let ([first, second, third], replica) =
        ([(); 3].map(|()| sign_in(&server, OPERATOR_KEY)), server.replica());
    first.at(&replica).get(STATUS).expect(200);
    first.send("DELETE", "/v1/console/sessions/current", "").expect(204);
    first.at(&replica).get(STATUS).problem(401, "unauthorized");
    let code = new_code(&server);
    second.send("DELETE", "/v1/console/sessions", "").expect(204);
    third.at(&replica).get(STATUS).problem(401, "unauthorized");
    server.bearing(&code).post("/v1/console/sessions", json!({})).problem(401, "unauthorized");
}

#[test]
fn a_new_operator_key_ends_the_sessions_of_the_old_one() {
    let server = Server::new();
    let session = sign_in(&server, OPERATOR_KEY);
    for operator_key in [Some(Credential::new(b"another")), None] {
        let mut setup = Setup { store: server.store.clone(), ..Setup::default() };
        setup.settings.operator_key = operator_key;
        session.at(&Server::set_up(setup)).get(STATUS).problem(401, "unauthorized");
    }
}

#[test]
fn a_session_speaks_for_no_player_and_is_under_no_limit() {
    let server = Server::set_up(Setup {
        http: HttpSettings { rate_limit: 1, ..HttpSettings::limited() },
        ..Setup::default()
    });
    let session = sign_in(&server, OPERATOR_KEY);
    session.with("guessd-player", "ada").get("/v1/players/me").problem(401, "unauthorized");
    (0..40).for_each(|_| _ = session.get(STATUS).expect(200));
    assert!((0..40).any(|_| server.bearing("gs_made_up").get(STATUS).status == 429));
}

/// The path, the query and the body that the operation's examples give.
fn request_for(spec: &Value, path: &str, operation: &Value, player: &str) -> (String, String) {
    let (mut path, mut query) = (path.replace("{id}", player), Vec::new());
    for parameter in operation["parameters"].as_array().into_iter().flatten() {
        let (name, example) =
            (text(&parameter["name"]), parameter["example"].as_str().unwrap_or("x"));
        path = path.replace(&format!("{{{name}}}"), example);
        query.extend(
            (parameter["in"] == "query" && parameter["required"] == true)
                .then(|| format!("{name}={example}")),
        );
    }
    let schema = operation["requestBody"]["content"]["application/json"]["schema"]["$ref"].as_str();
    let body = schema.map(|name| spec.pointer(&name[1..]).unwrap()["examples"][0].to_string());
    (format!("{path}?{}", query.join("&")), body.unwrap_or_default())
}

#[test]
fn every_route_of_the_operators_refuses_a_player_and_a_stranger() {
    let server = Server::new();
    Draft::of(&server, &SampleSite::new()).publish();
    let (player, spec) = (server.as_new_player("Ada"), server.get("/openapi.json").json);
    let (link, mut walked) = (server.bearing(&new_code(&server)), 0);
    for (path, item) in spec["paths"].as_object().unwrap() {
        for (method, operation) in item.as_object().unwrap() {
            let is_own = ["console", "drafts", "moderation"]
                .iter()
                .any(|tag| items(&operation["tags"]).contains(&json!(tag)));
            let is_operators = text(&operation["description"]).starts_with("For the operator only");
            assert!(is_operators || !is_own, "{method} {path}");
            if !is_operators {
                continue;
            }
            let (url, body) = request_for(&spec, path, operation, &player.id());
            let status = |client: &Client| client.send(&method.to_uppercase(), &url, &body).status;
            let refused =
                [&server, &server.bearing("gs_made_up"), &player, &server.as_person("bot")]
                    .map(status);
            assert_eq!(refused, [401, 401, 403, 403], "{method} {url}");
            assert!(
                operation["operationId"] == "begin_session" || status(&link) == 401,
                "{method} {url}"
            );
            walked += 1;
        }
    }
    assert!(walked >= 37, "{walked}");
}

#[test]
fn the_console_cannot_be_framed_and_sets_no_cookie() {
    let server = Server::new();
    let page = server.get("/console");
    assert!(
        page.body.contains("./console/")
            && page.header("content-security-policy").ends_with("frame-ancestors 'none'")
    );
    assert_eq!(server.get("/console/").header("location"), "../console");
    assert_eq!(server.get("/console.html").status, 404);
    assert_eq!(
        server.as_operator().post("/v1/console/sessions", json!({})).header("set-cookie"),
        ""
    );
}

fn run_console(server: &Process) -> std::process::Output {
    let mut command = guessd(&["console", "--url", &format!("http://{}", server.address)]);
    command.env("GUESSD_OPERATOR_KEY", OPERATOR_KEY).output().unwrap()
}

#[test]
fn the_command_prints_a_link_and_the_log_has_each_change_but_no_code() {
    let mut server = Process::new(&[]);
    let printed = String::from_utf8(run_console(&server).stdout).unwrap();
    let code = printed
        .trim_end()
        .strip_prefix(&format!("http://{}/console#code=", server.address))
        .unwrap();
    let session = sign_in(&server, code);
    let draft = Draft::of(&server, &SampleSite::new());
    draft.publish();
    draft.edit("entries.csv", "Wumplo", "Wumpla");
    draft.discard();
    session.send("PUT", "/v1/packs/beasts/dailies/today", r#"{"secret": "Zorblat"}"#).expect(204);
    session.send("DELETE", "/v1/packs/beasts/dailies/today", "").expect(204);
    session.send("DELETE", "/v1/groups/club", "").expect(204);
    session.send("DELETE", "/v1/console/sessions/current", "").expect(204);
    for change in [
        "made a link",
        "signed in",
        "saved a file",
        "published",
        "discarded",
        "chose",
        "took back",
        "deleted a group",
        "signed out",
    ] {
        server.wait_for_log(&format!("the operator {change}"));
    }
    assert!(
        ["gl_", "gs_", "Zorblat"].iter().all(|secret| !server.log().contains(secret)),
        "{}",
        server.log()
    );
}

#[test]
fn there_is_no_link_with_no_web_or_no_operator_key() {
    let server = Process::new(&["--no-web"]);
    assert_eq!(server.get("/console").status, 404);
    assert!(String::from_utf8_lossy(&run_console(&server).stderr).contains("--no-web"));
    let keyless = guessd(&["console"]).output().unwrap();
    assert!(String::from_utf8_lossy(&keyless.stderr).contains("needs the operator key"));
}
