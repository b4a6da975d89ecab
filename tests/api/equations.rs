//! The pack of equations.

use serde_json::json;

use crate::support::{Server, checked_secret, items, on_every_store, rate, text};

#[test]
fn it_is_served_as_words_with_fifteen_symbols() {
    let pack = Server::new().get("/v1/packs/equations").expect(200);
    let symbols: String = items(&pack["symbols"]).iter().map(|it| text(&it["id"])).collect();
    assert_eq!((text(&pack["kind"]), &*symbols), ("words", "0123456789+-*/="));
    assert_eq!(pack["lengths"], json!([5, 6, 7, 8]));
}

#[test]
fn a_false_equation_is_taught_and_costs_no_guess() {
    on_every_store(100, |_, store| {
        let server = Server::on(store);
        let game = server.start_on(
            json!({"pack": "equations", "secret": "3*4+2=14", "rules": {"mode": "hard"}}),
        );
        let refused = server.guess(&game, "2+3*4=20").problem(422, "unknown_word");
        assert_eq!(refused["detail"], "2+3*4 is 14, not 20.");
        let game = server.play(&game, &["2+3*4=14"]);
        assert_eq!((text(&game["status"]), &game["guesses_left"]), ("playing", &json!(5)));
        server.guess(&game, "48-32=16").problem(422, "ignores_hints");
        assert_eq!(checked_secret(&server.play(&game, &["3 × 4 + 2 = 14"])), "3*4+2=14");
    });
}

#[test]
fn its_daily_keeps_its_answer_and_the_solver_beats_its_adversary() {
    let server = Server::new();
    let daily =
        || server.resign(&server.start(json!({"pack": "equations", "daily": "2026-12-25"})));
    let first = daily();
    server.clock.advance(guessd::internals::DAY * 100);
    assert_eq!(checked_secret(&daily()), checked_secret(&first));

    let rules = json!({"length": 7, "adversary": true});
    let rating = rate(&["equations", "--rules", &rules.to_string()]);
    let guesses: Vec<&str> = items(&rating["guesses"]).iter().map(text).collect();
    let game = server.start(json!({"pack": "equations", "rules": rules}));
    assert_eq!(
        (&server.play(&game, &guesses)["status"], &rating["secrets"]),
        (&json!("won"), &json!(6661))
    );
}
