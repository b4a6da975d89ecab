#![cfg(unix)]

use std::cell::RefCell;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::{Value, json};

use crate::support::{Answer, Client, Process, Server, TestRoom, checked_secret, items, text};

/// A game whose secrets are too long to turn up by chance, and guesses for it, some of them bad.
fn games() -> impl Strategy<Value = (Value, Vec<String>)> {
    let pin = ("slots|counts|exact", "normal|strict").prop_map(|(feedback, mode)| {
        json!({"pack": "pin", "rules": {"length": 12, "repeats": "any", "feedback": feedback, "mode": mode, "unlimited": true}})
    });
    let colors =
        json!({"pack": "colors", "rules": {"length": 9, "symbol_count": 12, "unlimited": true}});
    let champions = json!({"pack": "champions", "preset": "extended"});
    let guesses = |pattern: &'static str| prop::collection::vec(pattern, 1..6);
    prop_oneof![
        (pin, guesses("[0-9]{12}|[0-9x]{11,12}")),
        (Just(colors), guesses("213456789|987654321|[1-9]{9}|red")),
        (Just(json!({"pack": "nonsense"})), guesses("[qz]{8}|abcdefgh|ab")),
        (Just(champions), guesses("Ashe|Zed|Garen|qqqqqq|")),
    ]
}

/// The ways in which a secret could be written.
fn spellings(secret: &Value) -> Vec<String> {
    let quoted = |value: &Value| value.to_string().replace(',', ", ");
    match &secret["entry"] {
        Value::Null => vec![
            secret["text"].to_string(),
            secret["symbols"].to_string(),
            quoted(&secret["symbols"]),
        ],
        entry => {
            vec![entry["name"].to_string(), entry["id"].to_string(), text(&entry["title"]).into()]
        }
    }
}

#[test]
fn no_response_header_or_log_line_of_a_game_in_play_carries_its_secret_or_salt() {
    // A real word could by chance be one of ours, such as "location".
    let packs = tempfile::tempdir().unwrap();
    let word = |bits: u8| format!("{bits:08b}\n").replace('0', "q").replace('1', "z");
    let nonsense = packs.path().join("nonsense");
    std::fs::create_dir(&nonsense).unwrap();
    std::fs::write(nonsense.join("pack.toml"), "kind = 'words'").unwrap();
    std::fs::write(nonsense.join("answers.txt"), (0..=255).map(word).collect::<String>()).unwrap();
    let server = Process::new(&["--log", "trace", "--packs", packs.path().to_str().unwrap()]);
    let never_logged = RefCell::new(Vec::new());
    let config = Config {
        cases: 120,
        rng_seed: RngSeed::Fixed(2026),
        failure_persistence: None,
        ..Config::default()
    };

    let outcome =
        TestRunner::new(config).run(&(games(), any::<bool>()), |((new, guesses), by_challenge)| {
            let mut seen: Vec<Answer> =
                vec![server.post(if by_challenge { "/v1/challenges" } else { "/v1/games" }, new)];
            if let Some(code) = seen[0].json["code"].as_str().map(str::to_owned) {
                seen.push(server.get(&format!("/v1/challenges/{code}")));
                seen.push(server.send("POST", &format!("/v1/challenges/{code}/games"), ""));
                never_logged.borrow_mut().push(code);
            }
            let game = seen[seen.len() - 1].json.clone();
            seen.extend(guesses.iter().map(|guess| server.guess(&game, guess)));
            seen.extend(
                ["", "/share", "/analysis", "?secret"]
                    .map(|rest| server.on_game("GET", &game, rest, "")),
            );

            let finished = server.resign(&game);
            checked_secret(&finished);
            prop_assume!(finished["status"] == "resigned");
            let mut hidden = spellings(&finished["reveal"]["secret"]);
            // A champion's name may be part of another's, but digits, pegs and nonsense may not.
            let secret = &finished["reveal"]["secret"];
            hidden.extend(secret["entry"].is_null().then(|| text(&secret["text"]).into()));
            hidden.push(text(&finished["reveal"]["salt"]).into());
            for answer in seen {
                let all = format!("{:?} {}", answer.headers, answer.body);
                prop_assert!(
                    !hidden.iter().any(|hidden| all.contains(hidden)),
                    "{hidden:?} in {all}"
                );
            }
            never_logged.borrow_mut().extend(hidden.into_iter().chain([text(&game["id"]).into()]));
            Ok(())
        });
    outcome.unwrap();

    server.signal("TERM");
    let (_, log) = server.wait();
    assert!(log.contains("/v1/games/{id}/guesses"));
    for hidden in never_logged.take() {
        assert!(!log.contains(&hidden), "{hidden} is in the log");
    }
}

/// All that `who` can get about `game` and its room.
fn everything(who: &Client, room: &TestRoom, game: &Value) -> Vec<Answer> {
    let reads = ["", "/share", "/analysis", "/clues/flag", "/clues/flag?ticket=0"];
    let mut seen = Vec::from(reads.map(|rest| who.on_game("GET", game, rest, "")));
    seen.push(who.on_game("POST", game, "/assist", r#"{"want": "guess"}"#));
    seen.extend(["", "/games/me"].map(|rest| room.send(who, "GET", rest)));
    seen.extend(["games", "export"].map(|rest| who.get(&format!("/v1/players/me/{rest}"))));
    seen
}

#[test]
fn a_race_tells_a_rival_only_colours_until_it_is_over() {
    let server = Server::new();
    let [winner, quitter, slow, outsider] = ["w", "q", "s", "o"].map(|id| server.as_person(id));
    for (new, miss) in [
        (json!({"pack": "pin", "rules": {"length": 12, "repeats": "any"}}), "918273645546"),
        (
            json!({"pack": "colors", "rules": {"length": 9, "symbol_count": 12, "repeats": "any"}}),
            "red green red green red green red green blue",
        ),
        (json!({"pack": "countries", "preset": "flag"}), "Kiribati"),
        (json!({"pack": "champions", "preset": "extended"}), "Heimerdinger"),
    ] {
        let room = TestRoom::new(new, &[&winner, &quitter, &slow]);
        let (secret, mut events) = (room.start(&server, &winner), room.watch(&server));
        let won = winner.play(&room.game(&winner), &[miss, &secret]);
        let resigned = quitter.resign(&room.game(&quitter));
        assert!(items(&resigned["clues"]).iter().all(|clue| clue["open"] == (clue["after"] == 0)));
        assert_eq!([&won["reveal"], &resigned["reveal"]], [&Value::Null; 2]);
        for (who, game) in [(&winner, &won), (&quitter, &resigned), (&slow, &room.game(&slow))] {
            who.on_game("GET", game, "/analysis", "").problem(409, "round_in_play");
            who.on_game("POST", game, "/assist", r#"{"want": "count"}"#)
                .problem(409, "round_in_play");
        }
        if let Some(url) = won["clues"].get(0).map(|clue| &clue["url"]) {
            assert_eq!(server.follow(url).status, 200);
        }

        let mut seen = everything(&quitter, &room, &resigned);
        for who in [&quitter, &slow, &outsider, &*server] {
            let of_the_winner = everything(who, &room, &won);
            assert!(of_the_winner[..6].iter().all(|answer| [401, 403].contains(&answer.status)));
            seen.extend(of_the_winner);
            seen.extend([miss, &secret].map(|guess| who.guess(&won, guess)));
        }
        let shown =
            events.until(|room| room["round"]["results"][1]["status"] == "resigned").to_string();
        assert!(
            !["\"km\"", "\"direction\"", "\"value\""].iter().any(|field| shown.contains(field)),
            "{shown}"
        );

        let end = slow.resign(&room.game(&slow));
        let mut hidden = vec![
            json!(secret).to_string(),
            json!(miss).to_string(),
            text(&winner.read(&won)["reveal"]["salt"]).into(),
        ];
        hidden.push(text(&won["id"]).into());
        assert_eq!(checked_secret(&end), secret);
        for all in
            seen.iter().map(|answer| format!("{:?} {}", answer.headers, answer.body)).chain([shown])
        {
            assert!(!hidden.iter().any(|hidden| all.contains(hidden)), "{hidden:?} in {all}");
        }
        assert_eq!(outsider.read(&won)["reveal"]["secret"]["text"], secret);
    }
}
