//! Challenges that are made from a finished game, and name their sender.

use std::sync::Arc;

use guessd::internals::{DAY, MemoryStore, Signup, Table};
use serde_json::{Value, json};

use crate::own_packs::write_pack;
use crate::support::{
    Answer, CALLS, Client, Flaky, Server, Setup, TestRoom, checked_secret, items, on_every_store,
    text,
};

fn send(who: &Client, game: &Value) -> Answer {
    who.post("/v1/challenges", json!({"pack": game["pack"], "game": game["id"]}))
}

fn path(challenge: &Value) -> String {
    format!("/v1/challenges/{}", text(&challenge["code"]))
}

fn read(who: &Client, challenge: &Value) -> Value {
    who.get(&path(challenge)).expect(200)
}

fn resigned_pin(who: &Client) -> Value {
    who.resign(&who.start(json!({"pack": "pin"})))
}

#[test]
fn a_challenge_names_its_sender_and_gives_friends_the_senders_secret() {
    on_every_store(100, |name, store| {
        let server = Server::on(store);
        let [ada, bo] = ["Ada", "Bo"].map(|name| server.as_new_player(name));
        server.set_pin("today");
        let challenge = send(&ada, &ada.win_daily_in(3)).expect(201);
        let sender = json!({"id": ada.id(), "name": "Ada", "external_id": null});
        let to_beat = json!({"status": "won", "guesses": 3, "assisted": false});
        assert_eq!([&challenge["sender"], &challenge["to_beat"]], [&sender, &to_beat], "{name}");
        assert_eq!(read(&server.replica(), &challenge), challenge, "{name}");
        assert_eq!(bo.play(&bo.accept(&challenge), &["01234"])["status"], "won", "{name}");
    });
}

#[test]
fn the_sender_gets_the_same_challenge_anywhere_and_no_game_on_it() {
    on_every_store(100, |name, store| {
        let server = Server::on(store);
        let (ada, other) = (server.as_new_player("Ada"), server.replica());
        let game = resigned_pin(&ada);
        let challenge = send(&ada, &game).expect(201);
        assert_eq!(send(&ada.at(&other), &game).expect(200), challenge, "{name}");
        let refused = ada.at(&other).send("POST", &format!("{}/games", path(&challenge)), "");
        refused.problem(403, "forbidden");
        assert_ne!(send(&ada, &resigned_pin(&ada)).expect(201)["code"], challenge["code"]);

        server.clock.advance(DAY * 29);
        server.sweep();
        assert_eq!(send(&ada, &game).expect(200), challenge, "{name}: the game has expired");
    });
}

#[test]
fn it_takes_the_games_preset_rules_and_every_board() {
    let server = Server::new();
    let new = json!({"pack": "words", "preset": "four-boards", "rules": {"max_guesses": 12}});
    let game = server.resign(&server.start(new));
    let friends = server.resign(&server.accept(&send(&server, &game).expect(201)));
    let secrets = |game: &Value| -> Vec<String> {
        items(&game["boards"])
            .iter()
            .map(|it| text(&it["reveal"]["secret"]["text"]).into())
            .collect()
    };
    assert_eq!(secrets(&friends), secrets(&game));
    assert_eq!([&friends["preset"], &friends["rules"]], [&game["preset"], &game["rules"]]);
}

#[test]
fn it_keeps_the_games_revision_through_an_edit_of_the_pack() {
    let (server, packs) = (Server::new(), tempfile::tempdir().unwrap());
    let serve = |rows| {
        write_pack(&packs.path().join("pets"), rows);
        server.serve_packs(packs.path());
    };
    serve("Ant,1\nCat,2\n");
    let game = server.resign(&server.start(json!({"pack": "pets"})));
    serve("Eel,3\nHen,4\n");
    let challenge = send(&server, &game).expect(201);
    server.clock.advance(DAY * 29);
    server.sweep();
    server.keep_packs();
    assert_eq!(checked_secret(&server.resign(&server.accept(&challenge))), checked_secret(&game));
}

#[test]
fn the_score_to_beat_owns_up_to_help() {
    let server = Server::new();
    let game = server.play(&server.start(json!({"pack": "pin"})), &["00011"]);
    server.on_game("POST", &game, "/assist", r#"{"want": "count"}"#).expect(200);
    let challenge = send(&server, &server.resign(&game)).expect(201);
    assert_eq!(challenge["to_beat"], json!({"status": "resigned", "guesses": 1, "assisted": true}));
}

#[test]
fn a_game_with_no_player_gives_each_sender_a_challenge_of_their_own() {
    let server = Server::new();
    let (ada, game) = (server.as_new_player("Ada"), resigned_pin(&server));
    let [nobodys, adas] = [&*server, &ada].map(|who| send(who, &game).expect(201));
    assert_eq!(read(&server, &nobodys)["sender"], Value::Null);
    assert_eq!(read(&server, &adas)["sender"]["name"], "Ada");
    assert_eq!(send(&server, &game).expect(200), nobodys);
}

#[test]
fn a_challenge_from_no_game_has_no_sender_and_its_maker_may_play_it() {
    let server = Server::new();
    let ada = server.as_new_player("Ada");
    let challenge = ada.post("/v1/challenges", json!({"pack": "pin"})).expect(201);
    assert_eq!([&challenge["sender"], &challenge["to_beat"]], [&Value::Null; 2]);
    ada.accept(&challenge);
}

#[test]
fn the_sender_is_shown_as_they_are_now() {
    let server = Server::new();
    let (ada, operator) = (server.as_person("ada"), server.as_operator());
    let challenge = send(&ada, &resigned_pin(&ada)).expect(201);
    ada.send("PATCH", "/v1/players/me", r#"{"name": "Grace"}"#).expect(200);
    let expected = json!({"id": ada.id(), "name": "Grace", "external_id": null});
    assert_eq!(read(&server, &challenge)["sender"], expected);
    assert_eq!(read(&operator, &challenge)["sender"]["external_id"], "ada");
}

#[test]
fn a_sender_who_is_deleted_or_banned_leaves_no_name_and_no_score() {
    on_every_store(100, |name, store| {
        let server = Server::on(store);
        for (method, body) in [("DELETE", ""), ("PATCH", r#"{"banned": true}"#)] {
            let ada = server.as_person(method);
            let (mut challenge, id) = (send(&ada, &resigned_pin(&ada)).expect(201), ada.id());
            server.as_operator().send(method, &format!("/v1/players/{id}"), body);
            assert_eq!(ada.id(), id, "an external id that comes back has the same id");
            (challenge["sender"], challenge["to_beat"]) = (Value::Null, Value::Null);
            assert_eq!(read(&server, &challenge), challenge, "{method} on {name}");
            server.accept(&challenge);
        }
    });
}

#[test]
fn a_game_that_is_anothers_or_has_no_secret_on_show_is_refused() {
    let server = Server::new();
    let [ada, bo] = ["Ada", "Bo"].map(|name| server.as_new_player(name));
    let adas = resigned_pin(&ada);
    send(&ada, &adas).expect(201);
    send(&bo, &adas).problem(403, "forbidden");
    send(&server.as_operator(), &adas).problem(403, "forbidden");
    send(&server, &adas).problem(401, "unauthorized");
    send(&ada, &ada.start(json!({"pack": "pin"}))).problem(409, "game_not_over");
    send(&ada, &json!({"pack": "pin", "id": ada.id()})).problem(404, "game_not_found");
    let adversary = ada.start(json!({"pack": "pin", "rules": {"adversary": true, "length": 3}}));
    send(&ada, &ada.resign(&adversary)).problem(422, "invalid_rules");
}

#[test]
fn a_races_game_is_refused_until_its_round_is_over() {
    let server = Server::new();
    let [ada, bo] = ["Ada", "Bo"].map(|name| server.as_new_player(name));
    let room = TestRoom::new(json!({"pack": "pin"}), &[&ada, &bo]);
    let secret = room.start(&server, &ada);
    let game = ada.resign(&room.game(&ada));
    send(&ada, &game).problem(409, "round_in_play");
    bo.resign(&room.game(&bo));
    let challenge = send(&ada, &game).expect(201);
    assert_eq!(checked_secret(&server.resign(&server.accept(&challenge))), secret);
}

#[test]
fn where_each_person_has_one_try_a_daily_is_refused_until_it_is_final() {
    let mut setup = Setup::default();
    setup.settings.signup = Signup::Operator;
    let server = Server::set_up(setup);
    let ada = server.as_person("ada");
    let game = ada.resign(&ada.daily_pin());
    server.clock.set("2026-12-26T12:59Z");
    send(&ada, &game).problem(409, "daily_not_over");
    server.clock.set("2026-12-26T13:00Z");
    send(&ada, &game).expect(201);
}

#[test]
fn a_field_that_disagrees_with_the_game_is_refused_and_named() {
    let server = Server::new();
    let game = resigned_pin(&server);
    let assert_refusals = || {
        for (field, value) in [
            ("pack", json!("words")),
            ("preset", json!("other")),
            ("rules", json!({})),
            ("secret", json!("01234")),
            ("secrets", json!(["01234"])),
            ("game", json!("no id")),
        ] {
            let mut new = json!({"pack": "pin", "preset": game["preset"], "game": game["id"]});
            new[field] = value;
            let problem = server.post("/v1/challenges", new).problem(422, "invalid_request");
            assert_eq!(problem["field"], format!("/{field}"));
        }
    };
    assert_refusals();
    send(&server, &game).expect(201);
    assert_refusals();
}

#[test]
fn two_requests_at_once_make_one_challenge() {
    let store = Flaky::new(Arc::new(MemoryStore::new(100)));
    let server = Server::on(store.clone());
    let ada = server.as_new_player("Ada");
    let (game, mut first) = (resigned_pin(&ada), Value::Null);
    let meanwhile = || first = send(&ada, &game).expect(201);
    let second = store.stalled(Table::Challenges, || send(&ada, &game), meanwhile);
    assert_eq!(second.expect(200), first);
}

#[test]
fn a_request_that_fails_at_any_call_can_be_sent_again() {
    let store = Flaky::new(Arc::new(MemoryStore::new(1000)));
    let server = Server::on(store.clone());
    for which in 0..2 * CALLS {
        let (ada, game) = (server.as_new_player("Ada"), resigned_pin(&server));
        store.fail(which);
        send(&ada, &game);
        store.heal();
        let challenge = send(&ada, &game).json;
        assert_eq!(read(&server, &challenge)["sender"]["id"], ada.id(), "{which}");
    }
}

#[test]
fn only_a_member_sends_the_game_that_a_room_shares() {
    let server = Server::new();
    let [ada, bo, cy] = ["Ada", "Bo", "Cy"].map(|name| server.as_new_player(name));
    let room = TestRoom::new(json!({"pack": "pin", "play": "together"}), &[&ada, &bo]);
    room.start(&server, &ada);
    let game = ada.resign(&room.game(&ada));
    send(&cy, &game).problem(403, "forbidden");
    send(&server, &game).problem(401, "unauthorized");
    assert_eq!(send(&bo, &game).expect(201)["sender"]["name"], "Bo");
    assert_eq!(send(&server.as_operator(), &game).expect(201)["sender"], Value::Null);
}

#[test]
fn a_daily_that_is_played_again_gets_a_challenge_of_its_own() {
    let server = Server::new();
    let ada = server.as_new_player("Ada");
    let begin = || ada.start(json!({"pack": "pin", "daily": "2026-02-01"}));
    let first = send(&ada, &ada.resign(&begin())).expect(201);
    server.clock.advance(DAY * 5);
    let replay = ada.resign(&ada.play(&begin(), &["00011"]));
    let second = send(&ada, &replay).expect(201);
    assert_eq!([&first["to_beat"]["guesses"], &second["to_beat"]["guesses"]], [0, 1]);
    assert_eq!(send(&ada, &replay).expect(200), second);
    assert_eq!(read(&ada, &first), first);
}
