//! Games with many boards.

use std::collections::HashSet;

use guessd::internals::{DAY, NewPack, PackSet};
use serde_json::{Value, json};

use crate::support::{Client, Server, checked_secret, items, on_every_store, rate, text};

const FOUR: [&str; 4] = ["abide", "house", "crane", "moist"];

fn of_boards(game: &Value, field: &str) -> Value {
    items(&game["boards"]).iter().map(|board| board[field].clone()).collect()
}

fn secrets(game: &Value) -> Vec<&str> {
    items(&game["boards"]).iter().map(checked_secret).collect()
}

fn follow_advice(client: &Client, mut game: Value) -> Value {
    while game["status"] == "playing" {
        let advice = client.on_game("POST", &game, "/assist", r#"{"want": "guess"}"#).expect(200);
        game = client.play(&game, &[text(&advice["guess"]["text"])]);
    }
    game
}

#[test]
fn each_board_is_solved_by_itself_and_all_are_revealed_at_the_end() {
    on_every_store(100, |_, store| {
        let server = Server::on(store);
        let start =
            server.start_on(json!({"pack": "words", "preset": "four-boards", "secrets": FOUR}));
        let game = server.read(&server.play(&start, &["speed", "abide", "crane"]));
        assert_eq!((&game["status"], &game["guesses_left"]), (&json!("playing"), &json!(6)));
        assert_eq!(of_boards(&game, "solved_at"), json!([2, null, 3, null]));
        let hints = items(&game["boards"]).iter().map(|board| items(&board["hints"]).len());
        assert_eq!(hints.collect::<Vec<_>>(), [2, 3, 3, 3]);
        assert_eq!(
            game["boards"][1]["hints"][0]["slots"],
            json!(["present", "absent", "present", "absent", "absent"])
        );
        assert_eq!(
            game["turns"][2]["hint"]["slots"],
            json!(["absent", "absent", "present", "absent", "correct"])
        );
        assert_eq!(
            [&game["boards"][0]["keyboard"]["c"], &game["keyboard"]["c"]],
            [&json!(null), &json!("absent")]
        );
        assert_eq!(of_boards(&game, "reveal"), json!([null, null, null, null]));
        assert!(!game.to_string().contains("house") && !game.to_string().contains("salt"));
        assert_eq!(server.guess(&game, "abide").expect(200)["turn"]["number"], 2);

        let won = server.play(&game, &["moist", "house"]);
        assert_eq!(
            (text(&won["status"]), secrets(&won), checked_secret(&won)),
            ("won", FOUR.to_vec(), "abide")
        );
        assert_eq!(of_boards(&won, "commitment"), of_boards(&start, "commitment"));
        let salts: HashSet<_> =
            items(&won["boards"]).iter().map(|it| text(&it["reveal"]["salt"])).collect();
        assert_eq!(salts.len(), 4);
    });
}

#[test]
fn share_text_has_each_boards_result_and_draws_up_to_four() {
    let server = Server::new();
    let share = |secrets: &[&str]| {
        let rules = json!({"length": 2, "boards": secrets.len()});
        let game = server.start_on(json!({"pack": "pin", "rules": rules, "secrets": secrets}));
        let game = server.resign(&server.play(&game, &["01", "23"]));
        server.on_game("GET", &game, "/share", "").expect(200)["text"].take()
    };
    assert_eq!(
        share(&["01", "23", "10"]),
        "PIN X/8\n🟩1 🟩2 🟥X\n\n🟩🟩 ⬛⬛\n⬜⬜ 🟩🟩\n\n🟨🟨\n⬛⬛"
    );
    assert_eq!(share(&["01", "23", "10", "45", "67"]), "PIN X/10\n🟩1 🟩2 🟥X 🟥X\n🟥X");
}

#[test]
fn chosen_secrets_are_one_for_each_board_and_all_differ() {
    let server = Server::new();
    for (given, code, field) in [
        (json!({"secret": "abide"}), "invalid_request", "/secret"),
        (json!({"secrets": FOUR[..3]}), "invalid_request", "/secrets"),
        (json!({"secrets": FOUR, "secret": "abide"}), "invalid_request", "/secrets"),
        (json!({"secrets": ["abide", "house", "ABIDE", "moist"]}), "invalid_request", "/secrets/2"),
        (json!({"secrets": ["abide", "xxxxx", "crane", "moist"]}), "unknown_word", "/secrets/1"),
    ] {
        let path = "/v1/packs/words/dailies/today?preset=four-boards";
        let mut challenge = given.clone();
        (challenge["pack"], challenge["preset"]) = ("words".into(), "four-boards".into());
        for answer in [
            server.post("/v1/challenges", challenge),
            server.as_operator().send("PUT", path, given.to_string()),
        ] {
            assert_eq!(answer.problem(422, code)["field"], field);
        }
    }
    let one = server.resign(&server.start_on(json!({"pack": "words", "secrets": ["abide"]})));
    assert_eq!((checked_secret(&one), &one["boards"]), ("abide", &json!(null)));
}

#[test]
fn a_daily_has_the_same_boards_for_everyone_for_good_and_is_ranked() {
    on_every_store(100, |_, store| {
        let (server, dailies) = (Server::on(store), "/v1/packs/words/dailies");
        let daily = |date| json!({"pack": "words", "preset": "four-boards", "daily": date});
        let drawn = server.resign(&server.start(daily("today")));
        assert_eq!(secrets(&drawn).into_iter().collect::<HashSet<_>>().len(), 4);
        let ada = server.as_new_player("Ada");
        assert_eq!(ada.play(&ada.start(daily("today")), &secrets(&drawn))["status"], "won");
        assert_eq!(
            ada.list(&format!("{dailies}/today/leaderboard?preset=four-boards"))[0]["guesses"],
            4
        );
        assert_eq!(ada.list("/v1/players/me/stats")[0]["distribution"], json!({"4": 1}));
        assert_eq!(ada.list("/v1/players/me/games")[0]["guesses"], 4);

        let tomorrow = format!("{dailies}/2026-12-26?preset=four-boards");
        server
            .as_operator()
            .send("PUT", &tomorrow, json!({"secrets": FOUR}).to_string())
            .expect(204);
        server.clock.advance(DAY * 100);
        assert_eq!(secrets(&server.resign(&server.start(daily("2026-12-26")))), FOUR);
        let answer =
            server.get(&format!("{dailies}/2026-12-25/answer?preset=four-boards")).expect(200);
        assert_eq!(
            Vec::from_iter(items(&answer["secrets"]).iter().map(|it| text(&it["text"]))),
            secrets(&drawn)
        );
    });
}

#[test]
fn the_solver_wins_thirty_two_boards_of_each_kind_and_analyses_them() {
    let server = Server::new();
    for (pack, preset, each) in
        [("words", "classic", 1972), ("colors", "classic", 1296), ("equations", "classic", 17_723)]
    {
        let rules = json!({"boards": 32, "unlimited": true});
        let game = server.start(json!({"pack": pack, "preset": preset, "rules": rules}));
        let won = follow_advice(&server.as_operator(), game);
        assert_eq!(secrets(&won).into_iter().collect::<HashSet<_>>().len(), 32);
        let analysis = server.as_operator().on_game("GET", &won, "/analysis", "").expect(200);
        let turns = items(&analysis["turns"]);
        assert_eq!(turns.len(), items(&won["turns"]).len());
        assert_eq!(
            [&turns[0]["remaining_before"], &turns[turns.len() - 1]["remaining_after"]],
            [32 * each, 0]
        );
    }
}

#[test]
fn a_rating_says_that_it_is_of_a_sample() {
    let arguments = ["colors", "--rules", r#"{"boards": 2}"#];
    let rating = rate(&arguments);
    assert_eq!(
        json!([rating["secrets"], rating["games"], rating["sampled"]]),
        json!([24, 250, true])
    );
    let said = crate::support::guessd(&["rate"]).args(arguments).output().unwrap().stdout;
    assert!(String::from_utf8(said).unwrap().contains("a seeded sample of 250 games on 2 boards"));
}

#[test]
fn a_played_date_keeps_its_boards_when_its_preset_gets_others() {
    let server = Server::new();
    let serve = |rules: &str| {
        let manifest = format!(
            "kind = 'equations'\nfirst_daily = 2026-01-01\npresets = [{{id = 'a', rules = {{{rules}}}}}]"
        );
        let pack = NewPack { texts: vec![("pack.toml", manifest)], ..NewPack::default() }
            .check("sums")
            .unwrap();
        let mut packs = PackSet::default();
        packs.in_folders.insert("sums".into(), pack.loaded);
        server.serve(packs);
        pack.warnings.into_warnings()
    };
    let archived = || server.resign(&server.start(json!({"pack": "sums", "daily": "2026-02-01"})));
    assert_eq!(serve("boards = 3"), [""; 0]);
    let before = archived();
    assert!(serve("boards = 2, max_guesses = 1")[0].contains("cannot be won: it has 2 boards"));
    assert_eq!((secrets(&archived()), &archived()["rules"]), (secrets(&before), &before["rules"]));
}
