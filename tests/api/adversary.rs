//! Games against the adversary.

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::support::{Client, Process, Server, import, items, on_every_store, rate, text};

fn revealed(game: &Value) -> &str {
    let proof = format!("{}:adversary", text(&game["reveal"]["salt"]));
    assert_eq!(game["commitment"], hex::encode(Sha256::digest(proof)));
    text(&game["reveal"]["secret"]["text"])
}

fn assist(client: &Client, game: &Value, want: &str) -> Value {
    client.on_game("POST", game, "/assist", &json!({"want": want}).to_string()).expect(200)
}

#[test]
fn it_is_beaten_once_one_secret_is_left_and_its_hints_are_those_of_that_secret() {
    on_every_store(100, |_, store| {
        let server = Server::on(store);
        let mut game = server
            .start(json!({"pack": "words", "preset": "adversary", "rules": {"mode": "hard"}}));
        let mut last = json!(null);
        while game["status"] == "playing" {
            last = assist(&server, &game, "guess");
            game = server.play(&game, &[text(&last["guess"]["text"])]);
        }
        assert_eq!(
            (&last["remaining"], revealed(&game)),
            (&json!(1), text(&last["guess"]["text"]))
        );
        let guesses =
            Vec::from_iter(items(&game["turns"]).iter().map(|it| text(&it["guess"]["text"])));
        let fixed = server.start_on(
            json!({"pack": "words", "secret": revealed(&game), "rules": {"unlimited": true}}),
        );
        assert_eq!(server.play(&fixed, &guesses)["turns"], game["turns"]);

        let analysis = server.on_game("GET", &game, "/analysis", "").expect(200);
        for turn in items(&analysis["turns"]) {
            assert_eq!(turn["expected_remaining"].as_f64(), turn["remaining_after"].as_f64());
        }
        let share = server.on_game("GET", &game, "/share", "").expect(200);
        assert!(
            text(&share["text"])
                .starts_with(&format!("Words (Adversary) {}/∞* 😈 💡\n", guesses.len()))
        );
    });
}

#[test]
fn unless_it_is_beaten_it_reveals_the_first_secret_that_fits() {
    let server = Server::new();
    let start = || {
        server.start(json!({"pack": "pin", "rules": {"adversary": true, "repeats": "any", "max_guesses": 2}}))
    };
    assert_eq!(revealed(&server.resign(&start())), "00000");
    let lost = server.play(&start(), &["00000", "11111"]);
    assert_eq!((text(&lost["status"]), revealed(&lost)), ("lost", "22222"));
}

#[test]
fn it_has_no_daily_no_challenge_and_a_limit_on_its_secrets() {
    let (server, choice) = (Server::new(), json!({"pack": "words", "preset": "adversary"}));
    let (operator, today) =
        (server.as_operator(), "/v1/packs/words/dailies/today?preset=adversary");
    for answer in [
        server.post("/v1/challenges", choice),
        server.post("/v1/games", json!({"pack": "words", "preset": "adversary", "daily": "today"})),
        server.get(today),
        operator.send("PUT", today, r#"{"secret": "abide"}"#),
        operator.get("/v1/packs/words/schedule?preset=adversary"),
    ] {
        assert!(
            text(&answer.problem(422, "invalid_rules")["detail"])
                .contains("no daily, no challenge")
        );
    }
    let too_many =
        server.post("/v1/games", json!({"pack": "pin", "rules": {"adversary": true, "length": 6}}));
    assert!(text(&too_many.problem(422, "invalid_rules")["detail"]).contains("151200 secrets"));
}

#[test]
fn a_rating_gives_guesses_that_beat_it() {
    let (server, rating) = (Server::new(), rate(&["words", "--preset", "adversary"]));
    let guesses: Vec<&str> = items(&rating["guesses"]).iter().map(text).collect();
    assert_eq!(rating["worst_case"], guesses.len());
    let game = server.start(json!({"pack": "words", "preset": "adversary"}));
    assert_eq!(server.play(&game, &guesses)["status"], "won");
}

#[test]
#[ignore = "needs REFERENCE_DATA"]
fn reference_games_on_wordles_lists() {
    let (packs, list) = (tempfile::tempdir().unwrap(), crate::reference::path);
    let others = list("wordle/guesses.txt");
    let flags = ["--words", "--guesses", others.to_str().unwrap()];
    import(&list("wordle/answers.txt"), &packs.path().join("wordle"), &flags);
    let process = Process::with_packs(packs.path());
    for (guesses, pattern, left) in [
        ("terns", "BBBBB", 256),
        ("exits", "YBBBB", 427),
        ("pleat", "BBYBB", 263),
        ("eight", "BBBBB", 404),
        ("lidar", "BBBBB", 273),
        ("lidar stony", "BYBBB", 14),
        ("lidar stony beast", "BYBBG", 3),
        ("lidar stony becke", "BBBBB", 1),
        ("lidar stony becke thump", "GGGGG", 0),
    ] {
        let game = process.start(json!({"pack": "wordle", "rules": {"adversary": true}}));
        let game = process.play(&game, &guesses.split(' ').collect::<Vec<_>>());
        let slots = items(&items(&game["turns"]).last().unwrap()["hint"]["slots"]).iter();
        let letter = |slot| match text(slot) {
            "correct" => 'G',
            "present" => 'Y',
            _ => 'B',
        };
        assert_eq!(slots.map(letter).collect::<String>(), pattern, "{guesses}");
        match left {
            0 => assert_eq!(game["status"], "won"),
            _ => assert_eq!(assist(&process, &game, "count")["remaining"], left, "{guesses}"),
        }
    }
}
