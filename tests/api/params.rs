//! A problem's `params`: the manual's table, the code's, and what the server sends.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use guessd::internals::{DAY, MemoryStore, Signup};
use serde_json::{Value, json};

use crate::support::issuer::{Issuer, SigningKey};
use crate::support::{
    Answer, Client, Events, SampleSite, Server, Setup, TestRoom, text, wait_until,
};
use crate::uploads::upload;

const MANUAL: &str = include_str!("../../docs/reference/errors.md");

/// The rows of the table of params in `markdown`, as their cells.
fn rows(markdown: &str) -> Vec<Vec<&str>> {
    let lines = markdown.lines().skip_while(|line| !line.starts_with("| code | reason |")).skip(2);
    let lines = lines.take_while(|line| line.starts_with('|'));
    lines.map(|line| line.split('|').map(str::trim).skip(1).take(4).collect()).collect()
}

/// The spec's table is made from the type that every `params` is written from.
#[test]
fn the_manual_the_spec_and_the_errors_page_list_all_that_can_be_sent() {
    let server = Server::new();
    let (spec, page) = (server.get("/openapi.json").json, server.get("/docs/errors").body);
    let in_spec = rows(text(&spec["components"]["schemas"]["ErrorParams"]["description"]));
    assert!(in_spec.len() > 90);
    assert_eq!(spec["components"]["schemas"]["ErrorParams"]["required"], Value::Null);
    assert_eq!(rows(MANUAL), in_spec);
    for row in in_spec {
        assert!(page.contains(&row.join("<td>").replace('`', "")), "{row:?}");
    }
}

#[test]
fn the_server_sends_each_row_of_the_manual() {
    let mut sent = Sent::default();
    for provoke in [
        rows_of_symbols,
        equations,
        entries,
        ignored_hints,
        rules,
        rules_of_catalogs,
        requests,
        games,
        dailies,
        rooms,
        hosts,
        closed_signup,
        accounts,
        deleted_packs,
        limits,
        unread_answers,
    ] {
        provoke(&mut sent);
    }
    assert!(sent.mismatches.is_empty(), "{}", sent.mismatches.join("\n"));
    let listed = rows(MANUAL).into_iter().map(|row| row[..3].join(" ").replace(['`', ','], ""));
    let listed: BTreeSet<String> = listed.collect();
    let differing = Vec::from_iter(listed.symmetric_difference(&sent.rows));
    assert!(differing.is_empty(), "only listed, or only sent: {differing:?}");
}

#[test]
fn a_refusal_with_no_facts_has_empty_params() {
    let problem = Server::new().get("/v1/games/x").problem(404, "game_not_found");
    assert_eq!(problem["params"], json!({}));
}

#[test]
fn a_request_with_no_credential_is_told_the_reason_too() {
    let problem = Server::new().get("/v1/players/me").problem(401, "unauthorized");
    assert_eq!(problem["params"], json!({"reason": "needs_player"}));
}

#[test]
fn long_text_is_cut_as_in_the_detail() {
    let server = Server::new();
    let game = server.start(json!({"pack": "champions"}));
    let problem = server.guess(&game, &"é".repeat(500)).problem(422, "unknown_entry");
    assert_eq!(problem["params"]["name"], "é".repeat(60) + "…");
}

#[derive(Default)]
struct Sent {
    /// Each is a code, a reason and keys, with spaces between.
    rows: BTreeSet<String>,
    mismatches: Vec<String>,
}

impl Sent {
    /// `cause` is a code, and after a space any reason. `facts` are all the other params.
    fn expect(&mut self, answer: Answer, cause: &str, mut facts: Value) {
        let (code, reason) = cause.split_once(' ').unwrap_or((cause, ""));
        let keys = Vec::from_iter(facts.as_object().unwrap().keys().cloned());
        self.rows.insert(format!("{code} {reason} {}", keys.join(" ")));
        if !reason.is_empty() {
            facts["reason"] = reason.into();
        }
        if answer.json["code"] != code || answer.json["params"] != facts {
            self.mismatches.push(format!("not {code} {facts}: {}", answer.body));
        }
    }

    fn expect_only(&mut self, answer: Answer, cause: &str) {
        self.expect(answer, cause, json!({}));
    }
}

/// The built-in packs, and `beasts` with two entries that share a name.
fn server_with_beasts() -> Server {
    let server = Server::new();
    let site =
        SampleSite::new().edited("entries.csv", "Yarglez,", "Yarglez♀,,3,Kwyjibo,,,,,,\nYarglez♂,");
    upload(&server, "beasts", site.zip("")).expect(201);
    server
}

fn choose(server: &Client, pack: &str, preset: &str, secret: &str) -> Answer {
    server.post("/v1/challenges", json!({"pack": pack, "preset": preset, "secret": secret}))
}

fn accept(who: &Client, challenge: &Value) -> Answer {
    who.send("POST", &format!("/v1/challenges/{}/games", text(&challenge["code"])), "")
}

fn rows_of_symbols(sent: &mut Sent) {
    let server = Server::new();
    let word = server.start(json!({"pack": "words"}));
    let pin = server.start(
        json!({"pack": "pin", "rules": {"length": 2, "symbol_count": 3, "repeats": "none"}}),
    );
    for (game, guess, cause, facts) in [
        (&word, "four", "wrong_length", json!({"expected": 5, "given": 4})),
        (&word, "cran3", "unknown_symbol", json!({"symbol": "3", "allowed": []})),
        (&word, "XXXXX", "unknown_word not_in_list", json!({"word": "xxxxx"})),
        (&pin, "012", "wrong_length", json!({"expected": 2, "given": 3})),
        (&pin, "07", "unknown_symbol", json!({"symbol": "7", "allowed": ["0", "1", "2"]})),
        (&pin, "11", "repeated_symbol", json!({"symbol": "1"})),
    ] {
        sent.expect(server.guess(game, guess), cause, facts);
    }
    let repeating = choose(&server, "pin", "classic", "01233");
    sent.expect(repeating, "repeated_symbol repeat_in_secret", json!({"symbol": "3"}));
    server.serve_packs(
        &std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/packs"),
    );
    sent.expect_only(choose(&server, "palabras", "classic", "error"), "unknown_word never_secret");
}

fn equations(sent: &mut Sent) {
    let server = Server::new();
    let new = json!({"pack": "equations", "rules": {"length": 6}});
    let game = server.start(new.clone());
    let symbols = Vec::from_iter("0123456789+-*/=".chars());
    sent.expect(
        server.guess(&game, "1+a=10"),
        "unknown_symbol",
        json!({"symbol": "a", "allowed": symbols}),
    );
    for (guess, reason, facts) in [
        ("1+2+34", "no_equals_sign", json!({})),
        ("1=1=11", "several_equals_signs", json!({})),
        ("1++2=3", "misplaced_operator", json!({})),
        ("012=12", "no_operator", json!({})),
        ("10/0=1", "division_by_zero", json!({"left": "10/0"})),
        (
            "10/4=3",
            "false_equation",
            json!({"left": "10/4", "value": 2.5, "rounded": false, "result": 3}),
        ),
        (
            "10/3=3",
            "false_equation",
            json!({"left": "10/3", "value": 3.3333, "rounded": true, "result": 3}),
        ),
        ("1-5=-4", "negative_result", json!({"left": "1-5", "value": -4, "rounded": false})),
        ("1+2=+3", "bad_result", json!({"left": "1+2", "value": 3, "rounded": false})),
    ] {
        sent.expect(server.guess(&game, guess), &format!("unknown_word {reason}"), facts);
    }
    let mut challenge = new;
    challenge["secret"] = "01+2=3".into();
    sent.expect_only(server.post("/v1/challenges", challenge), "unknown_word leading_zero");
}

fn entries(sent: &mut Sent) {
    let server = server_with_beasts();
    let game = server.start(json!({"pack": "beasts"}));
    sent.expect_only(server.guess(&game, " "), "unknown_entry empty_name");
    for (name, reason) in [("Zorblot", "no_match"), ("Yarglez", "ambiguous")] {
        sent.expect(
            server.guess(&game, name),
            &format!("unknown_entry {reason}"),
            json!({"name": name}),
        );
    }
    for (preset, reason) in
        [("classic", "lacks_location"), ("clues", "lacks_clue"), ("early", "outside_pool")]
    {
        let answer = choose(&server, "beasts", preset, "yarglez♀");
        sent.expect(answer, &format!("unknown_entry {reason}"), json!({"name": "Yarglez♀"}));
    }
}

fn ignored_hints(sent: &mut Sent) {
    let server = Server::new();
    for (mode, first, next, cause, facts) in [
        ("hard", "baker", "crane", "ignores_hints", json!({"symbol": "a", "position": 2})),
        (
            "hard",
            "crane",
            "moist",
            "ignores_hints missing_symbol",
            json!({"symbol": "a", "count": 1, "turn": 1}),
        ),
        ("hard", "array", "about", "ignores_hints", json!({"symbol": "a", "position": 4})),
        (
            "strict",
            "crane",
            "moist",
            "ignores_hints different_hint",
            json!({"guess": "moist", "turn": 1, "earlier_guess": "crane"}),
        ),
    ] {
        let game =
            server.start_on(json!({"pack": "words", "secret": "salad", "rules": {"mode": mode}}));
        sent.expect(server.guess(&server.play(&game, &[first]), next), cause, facts);
    }
}

fn rules(sent: &mut Sent) {
    let server = Server::new();
    for (rules, reason, facts) in [
        (json!({"distance": true}), "not_applicable", json!({"rule": "distance", "kind": "code"})),
        (json!({"boards": 33}), "out_of_range", json!({"rule": "boards", "min": 1, "max": 32})),
        (json!({"length": 13}), "unknown_length", json!({"allowed": Vec::from_iter(2..=12)})),
        (
            json!({"mode": "easy"}),
            "unknown_choice",
            json!({"rule": "mode", "given": "easy", "allowed": ["normal", "hard", "strict"]}),
        ),
        (
            json!({"unlimited": true, "max_guesses": 6}),
            "limit_with_unlimited",
            json!({"max_guesses": 6}),
        ),
        (json!({"unlimited": false, "max_guesses": 200}), "limit_needed", json!({"max": 199})),
        (
            json!({"mode": "hard", "feedback": "counts"}),
            "hard_needs_slots",
            json!({"feedback": "counts"}),
        ),
        (json!({"symbol_count": 4}), "too_few_symbols", json!({"length": 5, "symbol_count": 4})),
        (
            json!({"boards": 2, "mode": "hard"}),
            "boards_need_normal_mode",
            json!({"boards": 2, "mode": "hard"}),
        ),
        (
            json!({"boards": 3, "length": 2, "symbol_count": 2}),
            "too_few_secrets",
            json!({"boards": 3, "secrets": 2}),
        ),
        (
            json!({"boards": 2, "adversary": true}),
            "adversary_needs_one_board",
            json!({"boards": 2}),
        ),
        (
            json!({"length": 6, "adversary": true}),
            "too_many_secrets",
            json!({"secrets": 151_200, "max": 100_000}),
        ),
    ] {
        let answer = server.post("/v1/games", json!({"pack": "pin", "rules": rules}));
        sent.expect(answer, &format!("invalid_rules {reason}"), facts);
    }
    let (ada, adversary) =
        (server.as_person("ada"), json!({"pack": "words", "preset": "adversary"}));
    for answer in [
        ada.post("/v1/challenges", adversary.clone()),
        ada.post("/v1/rooms", adversary),
        ada.get("/v1/packs/words/dailies/today?preset=adversary"),
    ] {
        sent.expect_only(answer, "invalid_rules adversary_not_shared");
    }
    let room = ada.post("/v1/rooms", json!({"pack": "pin", "rules": {"boards": 2}}));
    sent.expect_only(room, "invalid_rules room_needs_one_board");
    let daily =
        ada.post("/v1/games", json!({"pack": "pin", "daily": "today", "rules": {"length": 4}}));
    sent.expect(daily, "invalid_rules fixed_in_daily", json!({"rule": "length"}));
    server.serve_site(&crate::presets::closing(true));
    let free = ada.post("/v1/games", json!({"pack": "beasts"}));
    sent.expect(free, "invalid_rules daily_only", json!({"preset": "day"}));
}

fn rules_of_catalogs(sent: &mut Sent) {
    let server = server_with_beasts();
    for (rules, reason, facts) in [
        (json!({"clues": [{"key": "cry", "after": 0}]}), "preset_only", json!({"rule": "clues"})),
        (
            json!({"attributes": ["hom"]}),
            "unknown_key",
            json!({"key": "hom", "allowed": ["generation", "home"]}),
        ),
        (json!({"attributes": ["home", "home"]}), "repeated_key", json!({"key": "home"})),
        (json!({"attributes": vec!["home"; 21]}), "too_many_keys", json!({"max": 20, "given": 21})),
        (json!({"attributes": [], "distance": false}), "no_hints", json!({})),
        (
            json!({"pool": {"home": ["x".repeat(2000)]}}),
            "pool_too_large",
            json!({"max_bytes": 2000}),
        ),
        (json!({"pool": {"home": {"min": "A"}}}), "bad_filter", json!({"key": "home"})),
        (
            json!({"pool": {"generation": ["one"]}}),
            "bad_filter_value",
            json!({"key": "generation", "given": "one"}),
        ),
        (json!({"pool": {"generation": [9]}}), "empty_pool", json!({})),
    ] {
        let answer = server.post("/v1/games", json!({"pack": "beasts", "rules": rules}));
        sent.expect(answer, &format!("invalid_rules {reason}"), facts);
    }
    let nowhere =
        server.post("/v1/games", json!({"pack": "champions", "rules": {"distance": true}}));
    sent.expect_only(nowhere, "invalid_rules no_locations");
}

fn requests(sent: &mut Sent) {
    let server = Server::new();
    let ada = server.as_person("ada");
    let two_boards = |secrets| json!({"pack": "pin", "rules": {"boards": 2}, "secrets": secrets});
    for (path, body, reason, facts) in [
        (
            "players",
            json!({"name": "x".repeat(40)}),
            "name_too_long",
            json!({"max": 32, "given": 40}),
        ),
        ("players", json!({"name": "a\nb"}), "name_not_plain", json!({})),
        (
            "games",
            json!({"pack": "equations", "preset": "x"}),
            "unknown_preset",
            json!({"pack": "equations", "preset": "x", "allowed": ["classic"]}),
        ),
        ("games", json!({"pack": "pin", "daily": "soon"}), "bad_date", json!({"given": "soon"})),
        (
            "games",
            json!({"pack": "pin", "daily": "today", "time_zone": "Mars"}),
            "unknown_zone",
            json!({"given": "Mars"}),
        ),
        (
            "rooms",
            json!({"pack": "pin", "seconds": 1}),
            "bad_round_time",
            json!({"min": 5, "max": 3600}),
        ),
        (
            "challenges",
            two_boards(json!(["01234"])),
            "wrong_secret_count",
            json!({"expected": 2, "given": 1}),
        ),
        (
            "challenges",
            two_boards(json!(["01234", "01234"])),
            "same_secret",
            json!({"first": 1, "second": 2}),
        ),
    ] {
        sent.expect(
            ada.post(&format!("/v1/{path}"), body),
            &format!("invalid_request {reason}"),
            facts,
        );
    }
    let long = "x".repeat(201);
    let tiles = server.get(&format!("/v1/packs/words/tiles?text={long}"));
    sent.expect(tiles, "invalid_request text_too_long", json!({"max": 200}));

    let join = |group: &str| ada.send("PUT", &format!("/v1/groups/{group}/members/me"), "");
    sent.expect(join(&long), "invalid_request bad_group", json!({"max_bytes": 200}));
    (0..50).for_each(|group| ada.join_group(&group.to_string()));
    sent.expect(join("club"), "invalid_request too_many_groups", json!({"max": 50}));
    sent.expect_only(ada.get("/v1/groups/club/members"), "forbidden not_in_group");

    sent.expect_only(ada.get("/v1/backup"), "forbidden needs_operator");
    sent.expect_only(server.as_operator().get("/v1/players/me"), "forbidden needs_player");
    let stranger = server.with("authorization", "Bearer stale");
    sent.expect_only(stranger.get("/v1/players/me"), "unauthorized unknown_credential");
}

fn games(sent: &mut Sent) {
    let server = server_with_beasts();
    let [ada, bo] = ["ada", "bo"].map(|id| server.as_person(id));
    let challenge = choose(&server, "beasts", "clues", "Wumplo").expect(201);
    let game = ada.accept(&challenge);
    let clue = |key: &str| ada.on_game("GET", &game, &format!("/clues/{key}"), "");
    sent.expect(clue("cry"), "clue_locked", json!({"after": 3}));
    sent.expect(clue("quote"), "clue_not_found text_clue", json!({"key": "quote"}));
    sent.expect(clue("cry?step=2"), "clue_not_found no_such_step", json!({"step": 2}));
    sent.expect(clue("smell"), "clue_not_found", json!({"key": "smell"}));
    let early = ada.on_game("POST", &game, "/guesses", r#"{"guess": "Zorblat", "turn": 2}"#);
    sent.expect(early, "out_of_turn", json!({"expected": 1}));
    sent.expect_only(bo.guess(&game, "Zorblat"), "forbidden not_your_game");
    sent.expect(
        ada.guess(&ada.resign(&game), "Zorblat"),
        "game_over",
        json!({"status": "resigned"}),
    );

    let dare =
        ada.post("/v1/challenges", json!({"pack": "beasts", "game": game["id"]})).expect(201);
    sent.expect_only(accept(&ada, &dare), "forbidden own_challenge");

    let long = server.start(json!({"pack": "pin", "rules": {"length": 7, "repeats": "any"}}));
    let advice = server.on_game("POST", &long, "/assist", r#"{"want": "count"}"#);
    sent.expect(advice, "too_large_to_solve", json!({"secrets": 10_000_000, "max": 4_000_000}));

    server.clock.advance(DAY * 2);
    server.sweep();
    sent.expect_only(accept(&ada, &challenge), "forbidden challenge_tried");
}

fn dailies(sent: &mut Sent) {
    let server = Server::new();
    server.serve_site(&SampleSite::new());
    let path = |rest: &str| format!("/v1/packs/beasts/dailies/{rest}");
    let set = |date| server.as_operator().send("PUT", &path(date), r#"{"secret": "Wumplo"}"#);
    let play = |date| server.post("/v1/games", json!({"pack": "beasts", "daily": date}));
    sent.expect(
        play("2026-12-26"),
        "daily_not_open not_yet",
        json!({"date": "2026-12-26", "today": "2026-12-25"}),
    );
    sent.expect(
        play("2025-12-31"),
        "daily_not_open before_first",
        json!({"date": "2025-12-31", "first_daily": "2026-01-01"}),
    );
    sent.expect(set("2026-12-24"), "daily_is_final", json!({"date": "2026-12-24"}));
    let facts = json!({"date": "2026-12-25", "final_at": "2026-12-26T13:00:00.000Z"});
    sent.expect(server.get(&path("today/answer")), "daily_not_over", facts);

    set("today").expect(204);
    server.clock.advance(DAY * 3);
    server.serve_site(&SampleSite::new().edited("entries.csv", "Wumplo,", "Gone,"));
    sent.expect(play("2026-12-25"), "daily_not_open secret_lost", json!({"date": "2026-12-25"}));
}

fn rooms(sent: &mut Sent) {
    let server = Server::new();
    let [host, guest, late] = ["host", "guest", "late"].map(|id| server.as_person(id));
    let room = TestRoom::new(json!({"pack": "pin"}), &[&host, &guest]);
    let own_game = |who: &Client| room.send(who, "GET", "/games/me");
    sent.expect_only(own_game(&late), "forbidden not_member");
    sent.expect_only(own_game(&guest), "round_not_started no_round");
    sent.expect_only(room.send(&guest, "POST", "/rounds"), "forbidden not_host");
    room.send(&host, "POST", "/rounds").expect(201);
    sent.expect_only(own_game(&guest), "round_not_started counting_down");
    server.clock.advance(Duration::from_secs(3));
    room.join(&late).expect(204);
    sent.expect_only(own_game(&late), "round_not_started joined_late");

    let game = room.game(&guest);
    sent.expect_only(host.on_game("GET", &game, "", ""), "forbidden race_in_play");
    let advice = guest.on_game("POST", &game, "/assist", r#"{"want": "count"}"#);
    sent.expect_only(advice, "round_in_play solver_closed");
    let dare = json!({"pack": "pin", "game": host.resign(&room.game(&host))["id"]});
    sent.expect_only(host.post("/v1/challenges", dare), "round_in_play secret_hidden");
    let end = room.send(&host, "POST", "/rounds/2/end");
    sent.expect(end, "round_not_started no_such_round", json!({"number": 2}));

    room.send(&host, "DELETE", &format!("/members/{}", guest.id())).expect(204);
    sent.expect_only(own_game(&guest), "forbidden removed");
    sent.expect_only(room.join(&guest), "forbidden removed");
    sent.expect_only(guest.guess(&game, "01234"), "forbidden not_in_round");
    room.send(&late, "DELETE", "/members/me").expect(204);
    sent.expect_only(own_game(&late), "forbidden not_member");

    (1..50).for_each(|id| _ = room.join(&server.as_person(&id.to_string())).expect(204));
    sent.expect(room.join(&late), "room_full", json!({"max": 50}));
    let ban = r#"{"banned": true}"#;
    server.as_operator().send("PATCH", &format!("/v1/players/{}", late.id()), ban).expect(200);
    sent.expect_only(room.join(&late), "forbidden banned");
}

fn hosts(sent: &mut Sent) {
    let server = Server::new();
    let (ada, bo, cy) =
        (server.as_person("ada"), server.as_person("bo"), server.as_new_player("Cy"));
    let room = TestRoom::new(json!({"pack": "pin"}), &[&ada, &bo, &cy]);
    sent.expect_only(room.send(&cy, "PUT", "/host"), "forbidden host_via_operator");
    room.send(&bo, "PUT", "/host").expect(200);
    server.clock.advance(Duration::from_secs(10));
    room.send(&bo, "PUT", "/host").expect(200);
    let removal = room.send(&bo, "DELETE", &format!("/members/{}", ada.id()));
    sent.expect_only(removal, "forbidden joined_earlier");
}

fn closed_signup(sent: &mut Sent) {
    let mut setup = Setup::default();
    setup.settings.signup = Signup::Operator;
    let server = Server::set_up(setup);
    let (ada, daily) = (server.as_person("ada"), json!({"pack": "pin", "daily": "today"}));
    sent.expect_only(ada.send("POST", "/v1/players", ""), "forbidden signup_closed");
    let dare = json!({"pack": "pin", "game": ada.resign(&ada.start(daily.clone()))["id"]});
    let facts = json!({"final_at": "2026-12-26T13:00:00.000Z"});
    sent.expect(ada.post("/v1/challenges", dare), "daily_not_over no_challenge_yet", facts);
    ada.send("DELETE", "/v1/players/me", "").expect(204);
    sent.expect_only(ada.post("/v1/games", daily), "forbidden daily_tried");
}

fn accounts(sent: &mut Sent) {
    let key = SigningKey::new(jsonwebtoken::Algorithm::EdDSA, 1);
    let server = Issuer::of(&key).server(Setup::default());
    for (changes, reason) in [(json!({"aud": "x"}), "bad_jwt"), (json!({"exp": 1}), "expired_jwt")]
    {
        let answer = server.bearing(&key.sign("ada", changes)).get("/v1/players/me");
        sent.expect_only(answer, &format!("unauthorized {reason}"));
    }
    let (token, ada) = (server.new_token(""), server.as_person("ada"));
    sent.expect_only(server.bearing(&token).link(&token), "forbidden needs_account");
    ada.link(&token).expect(200);
    ada.daily_pin();
    sent.expect_only(ada.link(&server.new_token("")), "account_in_use account_has_played");
    sent.expect_only(server.as_person("bob").link(&token), "account_in_use player_has_account");
}

fn deleted_packs(sent: &mut Sent) {
    let server = server_with_beasts();
    let old = server.get("/v1/packs/beasts?revision=old");
    sent.expect(
        old,
        "pack_not_found unknown_revision",
        json!({"pack": "beasts", "revision": "old"}),
    );
    let challenge = choose(&server, "beasts", "classic", "Wumplo").expect(201);
    let game = server.accept(&challenge);
    server.as_operator().send("DELETE", "/v1/packs/beasts", "").expect(204);
    sent.expect(server.get("/v1/packs/beasts"), "pack_not_found", json!({"pack": "beasts"}));
    let another = accept(&server, &challenge);
    sent.expect(another, "pack_not_found pack_deleted", json!({"pack": "beasts"}));
    // A name that is near an entry's, and a name that fits two, must look alike.
    for name in ["Zorblot", "Yarglez"] {
        sent.expect_only(server.guess(&game, name), "unknown_entry not_a_whole_name");
    }
}

fn limited(change: impl FnOnce(&mut Setup)) -> Server {
    let mut setup = Setup::default();
    setup.http.rate_limit = 1000;
    change(&mut setup);
    Server::set_up(setup)
}

/// Sends `request` until it is refused, and expects the wait that `Retry-After` gives.
fn expect_limit(sent: &mut Sent, reason: &str, request: impl Fn() -> Answer) {
    let answer = (0..50).map(|_| request()).find(|answer| answer.status == 429).expect(reason);
    let seconds: u32 = answer.header("retry-after").parse().unwrap();
    sent.expect(answer, &format!("rate_limited {reason}"), json!({"seconds": seconds}));
}

/// The answer to a request whose body never comes.
fn answer_to_head(server: &Client, length: usize) -> Answer {
    let head = format!("POST /v1/games HTTP/1.1\r\nHost: x\r\nContent-Length: {length}\r\n\r\n");
    let whole = server.raw_answer(&head);
    let (status, body) = (whole[9..12].parse().unwrap(), whole.split_once("\r\n\r\n").unwrap().1);
    let json = serde_json::from_str(body).unwrap();
    Answer { bytes: Vec::new(), status, headers: Default::default(), body: body.into(), json }
}

fn limits(sent: &mut Sent) {
    let pin = || json!({"pack": "pin"});
    let server = limited(|setup| setup.http.rate_limit = 1);
    expect_limit(sent, "too_many_requests", || server.get("/v1/packs/pin"));

    let server = limited(|setup| setup.http.record_limit = 8);
    expect_limit(sent, "too_many_players", || server.post("/v1/players", json!({})));
    expect_limit(sent, "too_many_records", || server.post("/v1/games", pin()));

    let server = limited(|setup| {
        setup.http.trusted_proxies = "127.0.0.1".parse().unwrap();
        setup.http.max_connections_per_address = 1;
    });
    let room = TestRoom::new(pin(), &[&server.as_person("ada")]);
    let head = format!("GET {}/events HTTP/1.0\r\nX-Forwarded-For: 192.0.2.1\r\n\r\n", room.path);
    let _watching = Events::on(server.raw(&head));
    let watcher = server.with("x-forwarded-for", "192.0.2.1");
    expect_limit(sent, "too_many_connections", || room.send(&watcher, "GET", "/events"));

    let server = limited(|setup| setup.http.body_timeout = Duration::from_millis(250));
    sent.expect(answer_to_head(&server, 10), "request_timeout", json!({"seconds": 0.25}));
    sent.expect(answer_to_head(&server, 20_000), "body_too_large", json!({"max_bytes": 16_384}));

    let server = limited(|setup| setup.store = Arc::new(MemoryStore::new(10)));
    let full = (0..50).map(|_| server.post("/v1/games", pin())).find(|it| it.status != 201);
    sent.expect(full.unwrap(), "store_full", json!({"records": "games"}));
}

fn unread_answers(sent: &mut Sent) {
    let server = limited(|setup| setup.http.max_unread_bytes = 100_000);
    let operator = server.as_operator();
    let game = operator
        .start(json!({"pack": "pin", "rules": {"length": 10, "boards": 32, "unlimited": true}}));
    (0..30).for_each(|turn| _ = operator.guess(&game, &format!("{turn:010}")).expect(200));
    // More answers than the kernel's buffers take.
    let request = format!("GET /v1/games/{} HTTP/1.1\r\nHost: x\r\n\r\n", text(&game["id"]));
    let _unread = server.raw(&request.repeat(200));
    wait_until(|| {
        let answer = server.get("/v1/packs/pin");
        let is_refused = answer.status == 429;
        if is_refused {
            sent.expect(answer, "rate_limited too_much_unread", json!({"seconds": 1}));
        }
        is_refused
    });
}
