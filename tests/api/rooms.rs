//! Rooms and their rounds. `streams` has their events, and `secrecy` what a race hides.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use guessd::internals::{DAY, MemoryStore};
use serde_json::{Value, json};

use crate::support::{
    CALLS, Client, Flaky, PINS, Server, TestRoom, checked_secret, items, on_every_store, text,
};

const SECOND: Duration = Duration::from_secs(1);

/// Each result's status, rank, seconds and number of turns.
fn results(room: &Value) -> Value {
    let brief =
        |it: &Value| json!([it["status"], it["rank"], it["seconds"], items(&it["marks"]).len()]);
    items(&room["round"]["results"]).iter().map(brief).collect()
}

fn of_members(room: &Value, field: &str) -> Value {
    items(&room["members"]).iter().map(|member| member[field].clone()).collect()
}

fn people<const N: usize>(server: &Client) -> [Client; N] {
    std::array::from_fn(|n| server.as_new_player(&n.to_string()))
}

#[test]
fn a_race_across_replicas_ranks_by_guesses_and_then_by_time() {
    on_every_store(1000, |name, store| {
        let server = Server::on(store);
        let other = server.replica();
        let [a, b, c, d] = people(&server);
        let (b, d) = (b.at(&other), d.at(&other));
        let room = TestRoom::new(json!({"pack": "pin"}), &[&a, &b, &c, &d]);
        let pass = |time| [&server, &other].map(|replica| replica.clock.advance(time));
        let secret = room.start(&server, &a);
        other.clock.advance(3 * SECOND);

        for (who, misses) in [(&a, 2), (&b, 1), (&c, 1)] {
            pass(SECOND);
            let won = who.play(&room.game(who), &[&PINS[..misses], &[&secret]].concat());
            assert_eq!(
                json!([won["status"], won["room"], won["reveal"]]),
                json!(["won", room.code, null])
            );
        }
        assert_eq!(results(&room.read(&other))[3], json!(["playing", null, null, 0]), "{name}");
        assert_eq!(checked_secret(&d.resign(&room.game(&d))), secret);
        let end = room.read(&server);
        let expected = json!([
            ["won", 3, 1.0, 3],
            ["won", 1, 2.0, 2],
            ["won", 2, 3.0, 2],
            ["resigned", null, 3.0, 0]
        ]);
        assert_eq!(
            (results(&end), of_members(&end, "wins")),
            (expected, json!([0, 1, 0, 0])),
            "{name}"
        );
        assert_eq!(end["round"]["secret"]["text"], checked_secret(&room.game(&a)));
        assert_eq!(a.list("/v1/players/me/stats"), [Value::Null; 0]);

        let earlier = room.game(&a);
        room.start(&server, &a);
        assert_eq!(
            json!([room.read(&other)["round"]["number"], room.game(&a)["turns"]]),
            json!([2, []])
        );
        assert_eq!(a.read(&earlier), earlier);
    });
}

#[test]
fn marks_are_the_colours_of_every_kind_of_hint() {
    let server = Server::new();
    let [a] = people(&server);
    for (new, guess) in [
        (json!({"pack": "words"}), "crane"),
        (json!({"pack": "equations"}), "2+3*4=14"),
        (json!({"pack": "colors", "preset": "classic"}), "1123"),
        (json!({"pack": "pin", "rules": {"feedback": "exact"}}), "01234"),
        (json!({"pack": "champions", "preset": "extended"}), "Ashe"),
        (json!({"pack": "countries", "preset": "outline"}), "Peru"),
    ] {
        let room = TestRoom::new(new, &[&a]);
        room.start(&server, &a);
        let hint = a.guess(&room.game(&a), guess).expect(200)["turn"]["hint"].take();
        let pegs = |name: &'static str, count: &Value| vec![name; count.as_u64().unwrap() as usize];
        let colour = |it: &Value| {
            text(&it["result"]).replace("partial", "present").replace("incorrect", "absent")
        };
        let expected = match text(&hint["kind"]) {
            "slots" => hint["slots"].clone(),
            "counts" => json!(
                [
                    pegs("correct", &hint["exact"]),
                    pegs("present", &hint["misplaced"]),
                    pegs("absent", &hint["absent"])
                ]
                .concat()
            ),
            "exact" => json!([pegs("correct", &hint["exact"]), vec!["absent"; 5]].concat()[..5]),
            _ => items(&hint["attributes"]).iter().map(colour).collect(),
        };
        assert_eq!(room.read(&server)["round"]["results"][0]["marks"], json!([expected]), "{hint}");
    }
}

#[test]
fn a_round_starts_and_ends_by_the_clock_whichever_route_is_asked_first() {
    for first in ["room", "game", "guess", "unfetched"] {
        let server = Server::new();
        let [a, idle] = people(&server);
        let room = TestRoom::new(json!({"pack": "pin", "seconds": 5}), &[&a, &idle]);
        room.send(&a, "GET", "/games/me").problem(409, "round_not_started");
        room.send(&a, "POST", "/rounds").expect(201);
        server.clock.advance(Duration::from_millis(2999));
        room.send(&a, "GET", "/games/me").problem(409, "round_not_started");
        room.send(&a, "POST", "/rounds").problem(409, "round_in_play");
        assert_eq!(a.list("/v1/players/me/games"), [Value::Null; 0]);
        server.clock.advance(5 * SECOND);
        let game = a.play(&room.game(&a), &["00011"]);
        server.clock.advance(Duration::from_millis(1));
        match first {
            "game" => _ = checked_secret(&server.read(&game)),
            "guess" => _ = a.guess(&game, "00022").problem(409, "game_over"),
            "unfetched" => _ = checked_secret(&room.game(&idle)),
            _ => {}
        }
        let end = room.read(&server);
        assert_eq!(
            results(&end),
            json!([["lost", null, 5.0, 1], ["lost", null, 5.0, 0]]),
            "{first}"
        );
        assert_eq!(a.read(&game)["finished_at"], end["round"]["ends_at"]);
        let lost = 1 + u8::from(first == "unfetched");
        let counted = format!(r#"guessd_games_ended_total{{pack="pin",status="lost"}} {lost}"#);
        assert!(
            server.as_operator().get("/metrics").body.lines().any(|line| line == counted),
            "{first}"
        );
    }
}

#[test]
fn a_replica_whose_clock_is_behind_takes_no_guess_once_another_has_revealed_the_secret() {
    let server = Server::new();
    let [a, b] = people(&server);
    let room = TestRoom::new(json!({"pack": "pin", "seconds": 5}), &[&a, &b]);
    let (secret, game, ahead) = (room.start(&server, &a), room.game(&a), server.replica());
    ahead.clock.advance(5 * SECOND);
    assert_eq!(room.read(&ahead)["round"]["secret"]["text"], secret);
    a.guess(&game, &secret).problem(409, "game_over");
    b.guess(&room.game(&b), &secret).problem(409, "game_over");
}

#[test]
fn members_come_and_go() {
    let server = Server::new();
    let [a, b, c, late] = people(&server);
    let room = TestRoom::new(json!({"pack": "pin"}), &[&a, &b, &c, &b]);
    room.send(&b, "POST", "/rounds").problem(403, "forbidden");
    room.send(&b, "DELETE", &format!("/members/{}", c.id())).problem(403, "forbidden");
    room.send(&late, "GET", "/games/me").problem(403, "forbidden");
    room.join(&server).problem(401, "unauthorized");
    room.start(&server, &a);
    let games = [&a, &c].map(|who| room.game(who));

    room.join(&late).expect(204);
    room.send(&late, "GET", "/games/me").problem(409, "round_not_started");
    room.send(&a, "DELETE", "/members/me").expect(204);
    room.join(&a).expect(204);
    assert_eq!(room.read(&server)["host"], b.id());
    room.send(&b, "DELETE", &format!("/members/{}", c.id())).expect(204);
    room.join(&c).problem(403, "forbidden");
    for (who, game) in [&a, &c].into_iter().zip(&games) {
        who.guess(game, "00011").problem(403, "forbidden");
        assert_eq!(who.read(game)["reveal"], Value::Null);
    }
    b.resign(&room.game(&b));
    let end = room.read(&server);
    assert_eq!(
        json!([of_members(&end, "name"), end["round"]["over"]]),
        json!([["1", "3", "0"], true])
    );
    assert_eq!(c.read(&games[1])["status"], "lost");

    for who in [&a, &b, &late] {
        room.send(who, "DELETE", "/members/me").expect(204);
    }
    assert_eq!(room.read(&server)["host"], Value::Null);
    room.join(&late).expect(204);
    assert_eq!(room.read(&server)["host"], late.id());
}

#[test]
fn a_room_holds_50_and_lives_a_day_past_its_last_change() {
    let server = Server::new();
    let all: [Client; 51] = people(&server);
    let room = TestRoom::new(json!({"pack": "pin"}), &Vec::from_iter(&all[..49]));
    server.clock.advance(DAY - SECOND);
    room.join(&all[49]).expect(204);
    room.join(&all[50]).problem(409, "room_full");
    server.clock.advance(DAY - SECOND);
    room.join(&all[0]).expect(204);
    assert_eq!(server.get(&room.path.to_lowercase()).expect(200)["version"], 50);
    server.clock.advance(SECOND);
    for path in [&room.path, "/v1/rooms/%C3%A9", &format!("{}/events", room.path)] {
        server.get(path).problem(404, "room_not_found");
    }
}

#[test]
fn a_bad_room_is_refused_with_its_cause() {
    let server = Server::new();
    server.post("/v1/rooms", json!({"pack": "pin"})).problem(401, "unauthorized");
    for (new, code, field) in [
        (json!({"pack": "pin", "seconds": 4}), "invalid_request", "/seconds"),
        (json!({"pack": "pin", "seconds": 65_541}), "invalid_request", "/seconds"),
        (json!({"pack": "pin", "play": "relay"}), "invalid_request", "/play"),
        (json!({"pack": "words", "preset": "four-boards"}), "invalid_rules", "/rules/boards"),
        (json!({"pack": "pin", "rules": {"adversary": true}}), "invalid_rules", "/rules/adversary"),
    ] {
        assert_eq!(
            server.as_person("ada").post("/v1/rooms", new).problem(422, code)["field"],
            field
        );
    }
}

#[test]
fn together_any_member_guesses_and_only_the_host_gives_in() {
    let server = Server::new();
    let [host, guest, late, outsider] = people(&server);
    let room = TestRoom::new(json!({"pack": "pin", "play": "together"}), &[&host, &guest]);
    let secret = room.start(&server, &host);
    let game = guest.play(&room.game(&guest), &["00011"]);
    assert_eq!(json!([room.game(&host)["id"], game["player"]]), json!([game["id"], null]));
    server.guess(&game, "00022").problem(401, "unauthorized");
    outsider.guess(&game, "00022").problem(403, "forbidden");
    guest.on_game("POST", &game, "/resignation", "").problem(403, "forbidden");
    let assist = |who: &Client| who.on_game("POST", &game, "/assist", r#"{"want": "count"}"#);
    assist(&guest).problem(403, "forbidden");
    assist(&host).expect(200);

    room.send(&guest, "DELETE", "/members/me").expect(204);
    guest.guess(&game, "00022").problem(403, "forbidden");
    room.join(&late).expect(204);
    let won = late.play(&room.game(&late), &[&secret]);
    assert_eq!(
        json!([won["turns"][0]["player"], won["turns"][1]["player"]]),
        json!([guest.id(), late.id()])
    );
    let end = room.read(&server);
    assert_eq!(
        json!([results(&end), of_members(&end, "wins")]),
        json!([[["won", 1, 0.0, 2], ["won", 1, 0.0, 2]], [1, 1]])
    );
}

#[test]
fn guesses_at_once_in_together_never_share_a_turn() {
    on_every_store(1000, |name, store| {
        let server = Server::on(store);
        let all: [Client; 12] = people(&server);
        let room = TestRoom::new(
            json!({"pack": "pin", "play": "together", "rules": {"max_guesses": 9}}),
            &Vec::from_iter(&all),
        );
        room.start(&server, &all[0]);
        let other = server.replica();
        let answers = std::thread::scope(|scope| {
            let guess = |(n, who): (usize, &Client)| {
                let (who, room) = (who.at(if n % 2 == 0 { &server } else { &other }), &room);
                scope.spawn(move || who.guess(&room.game(&who), &format!("000{n:02}")).json)
            };
            Vec::from_iter(
                Vec::from_iter(all.iter().enumerate().map(guess))
                    .into_iter()
                    .map(|it| it.join().unwrap()),
            )
        });
        let taken = answers.iter().zip(&all).filter(|(answer, _)| answer["code"] != "game_over");
        let taken = taken
            .inspect(|(answer, who)| assert_eq!(answer["turn"]["player"], who.id(), "{answer}"));
        let taken = Vec::from_iter(taken.map(|(answer, _)| answer["turn"].to_string()));
        let stored =
            BTreeSet::from_iter(items(&room.game(&all[0])["turns"]).iter().map(Value::to_string));
        assert_eq!((taken.len(), BTreeSet::from_iter(taken)), (9, stored), "{name}");
        assert_eq!(results(&room.read(&other))[11], json!(["lost", null, 0.0, 9]), "{name}");
    });
}

#[test]
fn a_win_or_an_ending_that_fails_at_any_call_counts_once_if_it_landed() {
    for which in 0..2 * CALLS {
        let store = Flaky::new(Arc::new(MemoryStore::new(1000)));
        let server = Server::on(store.clone());
        let [a, idle] = people(&server);
        let room = TestRoom::new(json!({"pack": "pin"}), &[&a, &idle]);
        let (secret, game) = (room.start(&server, &a), room.game(&a));
        store.fail(which);
        a.guess(&game, &secret);
        server.clock.advance(300 * SECOND);
        store.fail(which / 3);
        room.send(&server, "GET", "");
        store.heal();
        let (end, status) = (room.read(&server), a.read(&game)["status"].take());
        assert_eq!(
            json!([results(&end)[0][0], of_members(&end, "wins")]),
            json!([status, [u8::from(status == "won"), 0]]),
            "{which}"
        );
        assert!(which < 2 * CALLS - 1 || status == "won");
    }
}
