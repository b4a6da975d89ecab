use std::time::Duration;

use guessd::internals::{DAY, MemoryStore};
use serde_json::{Value, json};

use crate::support::{Client, Server, Setup, checked_secret, items, text};

/// Different legal guesses, other than `secret`. They are the secrets of games given up.
fn misses(server: &Client, new: &Value, secret: &str, count: u64) -> Vec<String> {
    let mut found = Vec::new();
    while found.len() < count as usize {
        let other = checked_secret(&server.resign(&server.start(new.clone()))).to_owned();
        if other != secret && !found.contains(&other) {
            found.push(other);
        }
    }
    found
}

#[test]
fn every_preset_with_one_secret_is_won_lost_and_resigned_and_each_commitment_checks() {
    let server = Server::new();
    let mut presets = 0;
    for pack in items(&server.get("/v1/packs").expect(200)["items"]) {
        let has_one_secret = |preset: &&Value| {
            preset["rules"]["adversary"] != true && preset["rules"]["boards"].as_u64() <= Some(1)
        };
        for preset in items(&pack["presets"]).iter().filter(has_one_secret) {
            presets += 1;
            let mut new = json!({"pack": pack["id"], "preset": preset["id"]});
            let drawn = server.start(new.clone());
            assert_eq!((&drawn["rules"], &drawn["reveal"]), (&preset["rules"], &Value::Null));
            let resigned = server.resign(&drawn);
            assert_eq!(
                (text(&resigned["status"]), &resigned["commitment"]),
                ("resigned", &drawn["commitment"])
            );
            let secret = checked_secret(&resigned);

            // An unlimited catalog has fewer entries than guesses, so it cannot be lost as it is.
            let mut limit = preset["rules"]["max_guesses"].as_u64().unwrap();
            if pack["entry_count"].as_u64().is_some_and(|entries| entries <= limit) {
                (limit, new["rules"]) = (20, json!({"max_guesses": 20}));
            }
            let misses = misses(&server, &new, secret, limit);
            let misses: Vec<&str> = misses.iter().map(String::as_str).collect();
            new["secret"] = secret.into();

            let lost = server.play(&server.start_on(new.clone()), &misses);
            assert_eq!(
                (text(&lost["status"]), &lost["guesses_left"], checked_secret(&lost)),
                ("lost", &json!(0), secret)
            );
            let won = server.play(&server.start_on(new), &[misses[0], secret]);
            assert_eq!((text(&won["status"]), checked_secret(&won)), ("won", secret));
            assert_ne!(won["reveal"]["salt"], lost["reveal"]["salt"]);
        }
    }
    assert!(presets >= 11);
}

#[test]
fn a_drawn_pin_is_won_from_its_hints_alone() {
    let server = Server::new();
    let game = server.start(json!({"pack": "pin", "rules": {"unlimited": true}}));
    let mut pin = ['?'; 5];
    for digit in '0'..='9' {
        let answer = server.guess(&game, &digit.to_string().repeat(5)).expect(200);
        if let Some(at) =
            items(&answer["turn"]["hint"]["slots"]).iter().position(|slot| slot == "correct")
        {
            pin[at] = digit;
        }
    }
    let won = server.play(&game, &[&String::from_iter(pin)]);
    assert_eq!((text(&won["status"]), checked_secret(&won)), ("won", &*String::from_iter(pin)));
}

#[test]
fn a_game_has_every_field_of_the_contract() {
    let server = Server::new();
    let game = server.start_on(json!({"pack": "pin", "secret": "15678"}));
    server.clock.advance(Duration::from_millis(1500));
    let turn = json!({
        "number": 1,
        "guess": {"text": "11234", "symbols": ["1", "1", "2", "3", "4"], "entry": null},
        "hint": {"kind": "slots", "slots": ["correct", "present", "absent", "absent", "absent"]},
        "player": null,
    });
    let expected = json!({"turn": turn, "duplicate": false, "game": {
        "id": game["id"], "pack": "pin", "revision": game["revision"], "preset": "classic",
        "rules": {"max_guesses": 6, "unlimited": false, "feedback": "slots", "mode": "normal",
                  "length": 5, "symbol_count": 10, "repeats": "guesses", "attributes": null,
                  "clues": null, "pool": null, "distance": null, "boards": 1, "adversary": false},
        "status": "playing", "guesses_left": 5, "turns": [turn], "boards": null, "clues": [],
        "keyboard": {"1": "correct", "2": "absent", "3": "absent", "4": "absent"},
        "commitment": game["commitment"], "reveal": null, "daily": null,
        "challenge": game["challenge"], "room": null, "player": null, "assisted": false, "too_large_to_solve": false,
        "can_assist": true,
        "created_at": "2026-12-25T12:00:00.000Z", "finished_at": null, "expires_at": "2026-12-26T12:00:01.500Z",
    }});
    assert_eq!(server.guess(&game, "11234").expect(200), expected);
    assert_eq!(server.read(&game), expected["game"]);
}

#[test]
fn a_champion_guess_gives_the_entry_and_a_hint_for_each_attribute() {
    let server = Server::new();
    let game = server.start_on(json!({"pack": "champions-2022", "secret": "aatrox"}));
    let answer = server.guess(&game, "ashe").expect(200);
    assert_eq!(answer["turn"]["guess"]["entry"]["title"], "The Frost Archer");
    assert_eq!(answer["game"]["keyboard"], Value::Null);
    let attributes = json!([
        {"key": "class", "value": "Marksman", "result": "incorrect", "direction": null},
        {"key": "release_year", "value": 2009, "result": "incorrect", "direction": "higher"},
        {"key": "blue_essence", "value": 450, "result": "incorrect", "direction": "higher"},
        {"key": "rp", "value": 260, "result": "incorrect", "direction": "higher"},
    ]);
    assert_eq!(
        answer["turn"]["hint"],
        json!({"kind": "attributes", "attributes": attributes, "distance": null})
    );

    let twin = server.play(
        &server.start_on(json!({"pack": "champions-2022", "secret": "Wukong"})),
        &["Lee Sin"],
    );
    assert_eq!(twin["status"], "playing");
}

#[test]
fn a_win_on_the_last_guess_is_a_win_and_is_shared_as_one() {
    let server = Server::new();
    let share = |game: &Value| server.on_game("GET", game, "/share", "");
    let five = ["56789", "10235", "99999", "88888", "77777"];
    let open = || server.play(&server.start_on(json!({"pack": "pin", "secret": "01234"})), &five);
    let grey = "⬛⬛⬛⬛⬛";

    share(&open()).problem(409, "game_not_over");
    let won = server.play(&open(), &["01234"]);
    assert_eq!(won["status"], "won");
    assert_eq!(
        share(&won).json["text"],
        format!("PIN 6/6\n{grey}\n🟨🟨🟩🟩⬛\n{grey}\n{grey}\n{grey}\n🟩🟩🟩🟩🟩")
    );
    assert!(text(&share(&server.play(&open(), &["66666"])).json["text"]).starts_with("PIN X/6\n"));
}

#[test]
fn each_kind_of_hint_is_shared_without_its_guess() {
    let server = Server::new();
    for (new, guess, shared) in [
        (
            json!({"pack": "pin", "preset": "bulls-and-cows", "secret": "1234"}),
            "1389",
            "PIN (Bulls and cows) X/∞\n🟢🟠⚫⚫",
        ),
        (
            json!({"pack": "colors", "rules": {"feedback": "exact"}, "secret": "1234"}),
            "1243",
            "Color code X/10\n🟢🟢⚪⚪",
        ),
        (json!({"pack": "champions", "secret": "Ashe"}), "Akshan", "Champions X/5\n🟨⬇️⬇️⬇️"),
    ] {
        let game = server.resign(&server.play(&server.start_on(new), &[guess]));
        assert_eq!(server.on_game("GET", &game, "/share", "").json["text"], shared);
    }
}

#[test]
fn a_repeated_guess_costs_nothing_in_any_mode_and_after_the_end() {
    let server = Server::new();
    let game =
        server.start_on(json!({"pack": "pin", "rules": {"mode": "strict"}, "secret": "01234"}));
    let first = server.guess(&game, "01567").expect(200);
    server.guess(&game, "98765").problem(422, "ignores_hints");
    let again = server.guess(&game, "0 1 5 6 7").expect(200);
    assert_eq!(
        (&again["duplicate"], &again["turn"], &again["game"]),
        (&json!(true), &first["turn"], &first["game"])
    );

    let won = server.play(&game, &["01234"]);
    assert_eq!(server.guess(&game, "01567").expect(200)["game"], won);
    server.guess(&game, "01243").problem(409, "game_over");
    server.guess(&game, "nonsense").problem(409, "game_over");
    server.clock.advance(Duration::from_secs(1));
    assert_eq!(server.resign(&game), won);
}

#[test]
fn a_game_expires_a_day_after_its_last_change() {
    let server = Server::new();
    let game = server.start(json!({"pack": "pin"}));
    server.clock.advance(DAY / 2);
    server.play(&game, &["11111"]);
    server.clock.advance(DAY - Duration::from_millis(1));
    server.sweep();
    server.read(&game);
    server.clock.advance(Duration::from_millis(1));
    server.guess(&game, "22222").problem(404, "game_not_found");
}

#[test]
fn a_full_store_refuses_new_games_and_plays_on() {
    let server = Server::set_up(Setup {
        store: std::sync::Arc::new(MemoryStore::new(1)),
        ..Setup::default()
    });
    let game = server.start(json!({"pack": "pin"}));
    let refused = server.post("/v1/games", json!({"pack": "pin"}));
    assert_eq!(refused.header("retry-after"), "60");
    refused.problem(503, "store_full");
    server.play(&game, &["11111"]);
    server.clock.advance(DAY);
    server.sweep();
    server.start(json!({"pack": "pin"}));
}

#[test]
fn a_guess_for_another_turn_than_the_next_costs_nothing() {
    let server = Server::new();
    let game = server.start_on(json!({"pack": "pin", "secret": "01234"}));
    let guess = |guess: &str, turn: Value| {
        let body = json!({"guess": guess, "turn": turn}).to_string();
        server.on_game("POST", &game, "/guesses", &body)
    };
    guess("56789", json!(1)).expect(200);
    assert_eq!(guess("56789", json!(1)).expect(200)["duplicate"], true);
    for turn in [1, 3, 200] {
        assert_eq!(guess("01234", json!(turn)).problem(409, "out_of_turn")["field"], "/turn");
    }
    for turn in [json!(-1), json!(0), json!(201), json!(258), json!("2")] {
        assert_eq!(guess("56789", turn).problem(422, "invalid_request")["field"], "/turn");
    }
    assert_eq!(guess("01234", json!(2)).expect(200)["game"]["guesses_left"], 4);
    guess("11111", json!(1)).problem(409, "game_over");
}
