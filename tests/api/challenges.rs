use guessd::internals::DAY;
use serde_json::json;

use crate::support::{Server, checked_secret, text};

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
