#![cfg(unix)]

use std::cell::RefCell;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::{Value, json};

use crate::support::{Answer, Process, checked_secret, text};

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
