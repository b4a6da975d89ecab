use std::time::Duration;

use guessd::internals::DAY;
use serde_json::{Value, json};

use crate::own_packs::write_pack;
use crate::support::{Client, Server, Setup, on_every_store, text};

const ME: &str = "/v1/players/me";
const BOARD: &str = "/v1/packs/pin/dailies/2026-12-25/leaderboard";

fn names(client: &Client, path: &str) -> Value {
    client.list(path).iter().map(|place| place["player"]["name"].clone()).collect()
}

#[test]
fn a_bad_credential_is_never_taken_for_none() {
    let server = Server::new();
    let token = text(&server.send("POST", "/v1/players", "").expect(201)["token"]).to_owned();
    let forged =
        format!("{}{}", &token[..token.len() - 1], if token.ends_with('0') { 1 } else { 0 });
    for client in [
        server.with("authorization", &format!("Bearer {forged}")),
        server.with("authorization", &token),
        server.with("guessd-player", "ada"),
        server.with("authorization", &format!("Bearer {token}")).with("guessd-player", "ada"),
        server.as_person(""),
        server.as_person(crate::support::OPERATOR_KEY),
    ] {
        let answer = client.get("/v1/packs");
        assert_eq!(answer.header("www-authenticate"), "Bearer");
        answer.problem(401, "unauthorized");
        client.get("/healthz").expect(200);
    }
    server.get(ME).problem(401, "unauthorized");
    server.as_operator().get(ME).problem(403, "forbidden");
}

#[test]
fn only_its_player_or_the_operator_alone_changes_a_players_game() {
    let server = Server::new();
    let ada = server.as_new_player("Ada");
    let game = ada.start(json!({"pack": "pin"}));
    assert_eq!((&game["player"], &server.read(&game)), (&ada.get(ME).json["id"], &game));
    server.guess(&game, "00011").problem(401, "unauthorized");
    server.as_new_player("Eve").guess(&game, "00011").problem(403, "forbidden");
    server.as_person("eve").on_game("POST", &game, "/resignation", "").problem(403, "forbidden");
    server
        .as_person("eve")
        .send("DELETE", &format!("/v1/players/{}", text(&game["player"])), "")
        .problem(403, "forbidden");
    server.as_operator().resign(&ada.play(&game, &["00011"]));
    assert_eq!(ada.list("/v1/players/me/stats")[0]["played"], 1);
}

#[test]
fn a_name_is_trimmed_text() {
    let server = Server::new();
    let ada = server.as_new_player("  <b>Ada</b> ");
    let rename = |name: Value| ada.send("PATCH", ME, json!({"name": name}).to_string());
    assert_eq!(rename(Value::Null).expect(200)["name"], "<b>Ada</b>");
    for bad in ["a\u{202e}b", "a\nb", "a\u{2066}", &"é".repeat(33)] {
        assert_eq!(rename(bad.into()).problem(422, "invalid_request")["field"], "/name");
    }
    assert_eq!(rename("é".repeat(32).into()).expect(200)["name"], "é".repeat(32));
    for blank in ["", "\u{200b}", "\u{3164} \u{3164}"] {
        rename("Ada".into()).expect(200);
        assert_eq!(rename(blank.into()).expect(200)["name"], Value::Null);
    }
    ada.send("PUT", "/v1/groups/%ff/members/me", "").problem(422, "invalid_request");
}

#[test]
fn games_that_a_full_store_refused_push_out_none_in_play() {
    let store = std::sync::Arc::new(guessd::internals::MemoryStore::new(1));
    let server = Server::set_up(crate::support::Setup { store, ..Default::default() });
    let ada = server.as_person("ada");
    ada.play(&ada.start(json!({"pack": "pin"})), &["00011"]);
    for _ in 0..260 {
        ada.post("/v1/games", json!({"pack": "pin"})).problem(503, "store_full");
    }
    assert_eq!(ada.list("/v1/players/me/games").len(), 1);
    assert_eq!(ada.list("/v1/players/me/stats"), [Value::Null; 0]);
}

#[test]
fn stats_count_each_game_under_a_presets_own_rules_once() {
    let server = Server::new();
    let ada = server.as_person("ada");
    let start = |rules: Value| ada.start(json!({"pack": "pin", "rules": rules}));
    ada.read(&ada.resign(&start(json!({"mode": "hard", "length": 5}))));
    ada.resign(&start(json!({"length": 4})));
    ada.play(&ada.start_on(json!({"pack": "pin", "secret": "01234"})), &["01234"]);
    ada.resign(&ada.start(json!({"pack": "pin", "daily": "2026-12-01"})));
    start(json!({}));
    let abandoned = ada.play(&start(json!({})), &["00011"]);
    let playing = ada.list("/v1/players/me/games?status=playing");
    assert_eq!(
        (playing.len(), &playing[0]["id"], &playing[0]["guesses"]),
        (2, &abandoned["id"], &json!(1))
    );

    server.clock.advance(DAY);
    server.sweep();
    let stats = json!({"pack": "pin", "preset": "classic", "is_daily": false, "played": 2, "won": 0, "distribution": {}, "current_streak": 0, "best_streak": 0});
    assert_eq!(
        (ada.list("/v1/players/me/stats"), ada.list("/v1/players/me/games").len()),
        (vec![stats], 0)
    );
}

#[test]
fn a_game_that_expires_ends_only_the_part_of_a_streak_that_was_begun_before_it() {
    // w is a win, r a resignation, and a a game that is begun and left. Then the streak before
    // those expire, and after.
    let cases = [("aww", 2, 2), ("waww", 3, 2), ("wwa", 2, 0), ("awaw", 2, 1), ("awwrw", 1, 1)];
    on_every_store(1000, |name, store| {
        let (server, packs) = (Server::on(store), tempfile::tempdir().unwrap());
        write_pack(&packs.path().join("pets"), "Ant,6\nCat,4\n");
        server.serve_packs(packs.path());
        let stats = |games| server.as_person(games).list("/v1/players/me/stats").remove(0);
        for (games, before, _) in cases {
            let person = server.as_person(games);
            for kind in games.chars() {
                let game = person.start(json!({"pack": "pets"}));
                match kind {
                    'w' => _ = ["Ant", "Cat"].map(|pet| person.guess(&game, pet)),
                    'r' => _ = person.resign(&game),
                    _ => _ = person.on_game("POST", &game, "/assist", r#"{"want": "count"}"#),
                }
            }
            assert_eq!(stats(games)["current_streak"], before, "{games} on {name}");
        }
        server.clock.advance(DAY * 2);
        server.sweep();
        for (games, _, after) in cases {
            let found = json!([stats(games)["current_streak"], stats(games)["played"]]);
            assert_eq!(found, json!([after, games.len()]), "{games} on {name}");
        }
    });
}

#[test]
fn a_group_has_its_own_board_which_only_members_and_the_operator_read() {
    let server = Server::new();
    server.set_pin("today");
    let [ada, bob, eve] = ["Ada", "Bob", "Eve"].map(|name| server.as_new_player(name));
    let membership = |client: &Client, method| {
        client.send(method, "/v1/groups/a%2Fb%20c/members/me", "").expect(204)
    };
    membership(&ada, "PUT");
    for (player, seconds) in [(&ada, 9), (&bob, 5), (&eve, 1)] {
        let game = player.daily_pin();
        server.clock.advance(Duration::from_secs(seconds));
        player.play(&game, &["01234"]);
    }
    let group = format!("{BOARD}?group=a/b+c");
    server.get(&group).problem(401, "unauthorized");
    server.as_person("eve").get(&group).problem(403, "forbidden");
    membership(&bob, "PUT");
    assert_eq!(
        (names(&server, BOARD), names(&ada, &group)),
        (json!(["Eve", "Bob", "Ada"]), json!(["Bob", "Ada"]))
    );
    assert_eq!(server.list(&format!("{BOARD}?limit=1&cursor=2"))[0]["rank"], 3);

    server.clock.advance(DAY * 2);
    membership(&eve, "PUT");
    membership(&bob, "DELETE");
    assert_eq!(names(&server.as_operator(), &group), json!(["Ada"]));
    (1..50)
        .for_each(|n| _ = ada.send("PUT", &format!("/v1/groups/{n}/members/me"), "").expect(204));
    ada.send("PUT", "/v1/groups/one-too-many/members/me", "").problem(422, "invalid_request");
}

#[test]
fn a_deleted_player_is_gone_from_boards_and_games_and_gets_no_second_ranked_try() {
    on_every_store(1000, |name, store| {
        let server = Server::set_up(Setup { store, ..Setup::default() });
        server.set_pin("today");
        let ada = server.as_person("discord:1");
        ada.send("PUT", "/v1/groups/club/members/me", "").expect(204);
        let game = ada.play(&ada.daily_pin(), &["01234"]);
        let external_id = |client: &Client| client.list(BOARD)[0]["player"]["external_id"].clone();
        assert_eq!(
            [external_id(&server), external_id(&server.as_operator())],
            [Value::Null, json!("discord:1")]
        );
        assert_eq!(ada.list(&format!("{BOARD}?group=club")).len(), 1, "{name}");

        let path = format!("/v1/players/{}", text(&game["player"]));
        server.as_operator().send("DELETE", &path, "").expect(204);
        server.as_operator().send("DELETE", &path, "").problem(404, "player_not_found");
        assert_eq!(server.read(&game)["player"], Value::Null, "{name}");

        assert_eq!(ada.play(&ada.daily_pin(), &["01234"])["daily"]["ranked"], false);
        assert_eq!(ada.get(ME).json["groups"], json!([]));
        for path in [BOARD, &format!("{BOARD}?group=club")] {
            assert_eq!(names(&server.as_operator(), path), json!([]), "{name}");
        }
        let bob = server.as_new_player("Bob");
        bob.send("DELETE", ME, "").expect(204);
        bob.get(ME).problem(401, "unauthorized");
    });
}

#[test]
fn a_deleted_players_name_and_id_are_not_in_redis() {
    let Some(redis) = crate::support::Redis::start(&["--rdbcompression", "no"]) else { return };
    let server = Server::set_up(Setup {
        store: std::sync::Arc::new(guessd::internals::RedisStore::new(&redis.url(), None).unwrap()),
        ..Setup::default()
    });
    server.set_pin("today");
    let ada = server.as_new_player("Lovelace");
    ada.send("PUT", "/v1/groups/club/members/me", "").expect(204);
    let id =
        uuid::Uuid::parse_str(text(&ada.play(&ada.daily_pin(), &["01234"])["player"])).unwrap();
    let traces = || {
        redis::cmd("SAVE").exec(&mut redis.connect()).unwrap();
        let dump = std::fs::read(redis.folder.path().join("dump.rdb")).unwrap();
        [b"Lovelace", &id.as_bytes()[..], id.simple().to_string().as_bytes()]
            .map(|trace| memchr::memmem::find(&dump, trace).is_some())
    };
    assert_eq!(traces(), [true; 3]);
    ada.send("DELETE", ME, "").expect(204);
    assert_eq!(traces(), [false; 3]);
}

#[test]
fn a_player_expires_after_7_days_unused_or_400_once_they_have_finished_a_game() {
    let server = Server::new();
    let [idle, active, finisher] =
        ["Idle", "Active", "Finisher"].map(|name| server.as_new_player(name));
    finisher.resign(&finisher.start(json!({"pack": "pin", "rules": {"length": 3}})));
    let after = |days: u32, client: &Client| {
        server.clock.advance(DAY * days);
        client.get(ME).status
    };
    assert_eq!(
        [
            after(6, &active),
            after(1, &idle),
            after(0, &active),
            after(392, &finisher),
            after(400, &finisher)
        ],
        [200, 401, 200, 200, 401]
    );
}
