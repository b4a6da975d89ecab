use std::sync::Arc;

use guessd::internals::{DAY, MemoryStore, Table};
use serde_json::{Value, json};

use crate::support::{Answer, Client, Flaky, Server, checked_secret, on_every_store, text};

fn pin_challenge(server: &Client) -> Value {
    server.post("/v1/challenges", json!({"pack": "pin", "secret": "01234"})).expect(201)
}

fn ask_for_game(who: &Client, challenge: &Value) -> Answer {
    let code = text(&challenge["code"]).to_uppercase();
    who.send("POST", &format!("/v1/challenges/{code}/games"), "")
}

#[test]
fn a_challenge_counts_each_finished_game_once() {
    let server = Server::new();
    let challenge =
        server.post("/v1/challenges", json!({"pack": "pin", "secret": "01234"})).expect(201);
    server.play(&server.accept(&challenge), &["01234", "01234"]);
    server.play(&server.accept(&challenge), &["11111", "22222", "01234"]);
    server.read(&server.resign(&server.accept(&challenge)));
    server.play(&server.accept(&challenge), &["11111"]);

    let mut expected = challenge.clone();
    (expected["played"], expected["won"], expected["distribution"]) =
        (json!(3), json!(2), json!({"1": 1, "3": 1}));
    assert_eq!(
        server.get(&format!("/v1/challenges/{}", text(&challenge["code"]))).expect(200),
        expected
    );
}

#[test]
fn a_drawn_challenge_gives_every_game_one_secret_and_its_own_commitment() {
    let server = Server::new();
    let challenge =
        server.post("/v1/challenges", json!({"pack": "pin", "secret": null})).expect(201);
    let [one, other] = [(); 2].map(|()| server.resign(&server.accept(&challenge)));
    assert_eq!(checked_secret(&one), checked_secret(&other));
    assert_ne!(one["commitment"], other["commitment"]);
    assert_eq!(one["challenge"], challenge["code"]);
}

#[test]
fn a_secret_that_could_not_be_drawn_is_refused() {
    let server = Server::new();
    for (pack, secret, code) in [
        ("pin", json!("11234"), "repeated_symbol"),
        ("pin", json!("123"), "wrong_length"),
        ("pin", json!(12345), "invalid_request"),
        ("colors", json!(["red", "green", "blue", "purple"]), "unknown_symbol"),
        ("champions", json!("Aatrx"), "unknown_entry"),
    ] {
        let problem = server
            .post("/v1/challenges", json!({"pack": pack, "secret": secret}))
            .problem(422, code);
        assert_eq!(problem["field"], "/secret");
    }
}

#[test]
fn a_challenge_lives_30_days_and_its_games_stand_alone() {
    let server = Server::new();
    let challenge =
        server.post("/v1/challenges", json!({"pack": "pin", "secret": "01234"})).expect(201);
    assert_eq!(challenge["expires_at"], "2027-01-24T12:00:00.000Z");
    server.clock.advance(DAY * 30 - DAY / 4);
    let game = server.accept(&challenge);
    server.clock.advance(DAY / 4);
    server.sweep();
    server
        .get(&format!("/v1/challenges/{}", text(&challenge["code"])))
        .problem(404, "challenge_not_found");
    assert_eq!(server.play(&game, &["01234"])["status"], "won");
}

#[test]
fn a_player_gets_one_game_on_any_replica() {
    on_every_store(100, |name, store| {
        let server = Server::on(store);
        let [ada, bo] = ["Ada", "Bo"].map(|name| server.as_new_player(name));
        let (challenge, other) = (pin_challenge(&server), server.replica());
        let begun = ada.play(&ada.accept(&challenge), &["00011"]);
        assert_eq!(ask_for_game(&ada.at(&other), &challenge).expect(200), begun, "{name}");
        let resigned = ada.resign(&begun);
        assert_eq!(ask_for_game(&ada, &challenge).expect(200), resigned, "{name}");

        assert_ne!(bo.accept(&challenge)["id"], begun["id"]);
        assert_ne!(ada.accept(&pin_challenge(&server))["id"], begun["id"]);
    });
}

#[test]
fn a_game_that_was_played_and_has_expired_is_not_begun_again() {
    on_every_store(100, |_, store| {
        let server = Server::on(store);
        let challenge = pin_challenge(&server);
        let [finisher, guesser, asker, looker] =
            ["a", "b", "c", "d"].map(|id| server.as_person(id));
        finisher.resign(&finisher.accept(&challenge));
        guesser.play(&guesser.accept(&challenge), &["00011"]);
        let game = asker.accept(&challenge);
        asker.on_game("POST", &game, "/assist", r#"{"want": "count"}"#).expect(200);
        looker.accept(&challenge);
        server.clock.advance(DAY * 2);
        server.sweep();
        for who in [finisher, guesser, asker] {
            ask_for_game(&who, &challenge).problem(403, "forbidden");
        }
        assert_eq!(looker.play(&looker.accept(&challenge), &["01234"])["status"], "won");
    });
}

#[test]
fn a_guess_that_a_crash_cut_short_still_spends_the_try() {
    let store = Flaky::new(Arc::new(MemoryStore::new(100)));
    let server = Server::on(store.clone());
    let (ada, challenge) = (server.as_new_player("Ada"), pin_challenge(&server));
    let game = ada.accept(&challenge);
    store.cut_short(Table::Games, || ada.guess(&game, "00011"));
    server.clock.advance(DAY * 2);
    ask_for_game(&ada, &challenge).problem(403, "forbidden");
}

#[test]
fn two_requests_at_once_get_the_same_game() {
    let store = Flaky::new(Arc::new(MemoryStore::new(100)));
    let server = Server::on(store.clone());
    let (ada, challenge) = (server.as_new_player("Ada"), pin_challenge(&server));
    let mut first = Value::Null;
    let second = store.stalled(
        Table::Games,
        || ask_for_game(&ada, &challenge),
        || first = ada.play(&ada.accept(&challenge), &["00011"]),
    );
    assert_eq!(second.expect(200), first);
    assert_eq!(ada.list("/v1/players/me/games").len(), 1);
}
