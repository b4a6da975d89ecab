use serde_json::{Value, json};

use crate::fixtures::builtin;
use crate::refusal::Code;
use crate::rules::{Feedback, RuleChanges, Rules};

/// The rules, or the rule that was blamed.
fn rules(pack: &str, preset: &str, changes: Value) -> Result<Rules, String> {
    let pack = builtin(pack);
    pack.rules(pack.find_preset(Some(preset)).unwrap(), &serde_json::from_value(changes).unwrap())
        .map_err(|refusal| {
            assert_eq!(refusal.code, Code::InvalidRules);
            refusal.field.as_ref().unwrap().replace("/rules/", "")
        })
}

#[test]
fn the_limit_is_one_setting_given_either_way() {
    let limit = |preset, changes| rules("pin", preset, changes).map(|rules| rules.max_guesses);
    assert_eq!(limit("classic", json!({"unlimited": true})), Ok(200));
    assert_eq!(limit("classic", json!({"unlimited": false})), Ok(6));
    assert_eq!(limit("classic", json!({"unlimited": true, "max_guesses": 200})), Ok(200));
    assert_eq!(limit("repeats", json!({"max_guesses": 3.0})), Ok(3));
    assert_eq!(limit("repeats", json!({"max_guesses": 3, "unlimited": false})), Ok(3));
    assert_eq!(limit("repeats", json!({"unlimited": false})), Err("unlimited".into()));
    assert_eq!(
        limit("classic", json!({"unlimited": true, "max_guesses": 6})),
        Err("unlimited".into())
    );
}

#[test]
fn each_further_board_adds_a_guess_unless_the_limit_is_given() {
    let limit = |preset, changes| rules("words", preset, changes).unwrap().max_guesses;
    assert_eq!(limit("classic", json!({"boards": 32})), 37);
    assert_eq!(limit("classic", json!({"boards": 4, "max_guesses": 3})), 3);
    assert_eq!(limit("classic", json!({"boards": 4, "unlimited": true})), 200);
    assert_eq!([1, 4, 8].map(|it| limit("four-boards", json!({"boards": it}))), [6, 9, 13]);
    assert_eq!(limit("adversary", json!({"adversary": false, "boards": 2})), 200);
}

#[test]
fn a_rule_that_is_out_of_range_or_out_of_place_or_in_conflict_is_blamed() {
    for (pack, changes, blamed) in [
        ("pin", json!({"max_guesses": 0}), "max_guesses"),
        ("pin", json!({"max_guesses": 201}), "max_guesses"),
        ("pin", json!({"max_guesses": -1}), "max_guesses"),
        ("pin", json!({"max_guesses": 1e30}), "max_guesses"),
        ("pin", json!({"length": 13}), "length"),
        ("pin", json!({"length": 261}), "length"),
        ("pin", json!({"length": 11}), "length"),
        ("pin", json!({"symbol_count": 4}), "symbol_count"),
        ("pin", json!({"symbol_count": 11}), "symbol_count"),
        ("pin", json!({"feedback": "attributes"}), "feedback"),
        ("pin", json!({"mode": "nightmare"}), "mode"),
        ("pin", json!({"attributes": ["rp"]}), "attributes"),
        ("colors", json!({"length": 5, "symbol_count": 4, "repeats": "none"}), "length"),
        ("colors", json!({"length": 7, "repeats": "guesses"}), "length"),
        ("colors", json!({"symbol_count": 1}), "symbol_count"),
        ("colors", json!({"mode": "hard"}), "mode"),
        ("pin", json!({"boards": 0}), "boards"),
        ("pin", json!({"boards": 33}), "boards"),
        ("pin", json!({"boards": 2, "mode": "strict"}), "mode"),
        ("pin", json!({"boards": 2, "adversary": true}), "adversary"),
        ("pin", json!({"length": 6, "adversary": true}), "adversary"),
        ("colors", json!({"length": 2, "symbol_count": 2, "boards": 5}), "boards"),
        ("champions", json!({"boards": 2}), "boards"),
        ("champions", json!({"adversary": true}), "adversary"),
        ("champions", json!({"length": 5}), "length"),
        ("champions", json!({"repeats": "any"}), "repeats"),
        ("champions", json!({"feedback": "slots"}), "feedback"),
        ("champions", json!({"attributes": []}), "attributes"),
        ("champions", json!({"attributes": ["rp", "rp"]}), "attributes"),
        ("champions", json!({"attributes": ["height"]}), "attributes"),
    ] {
        assert_eq!(rules(pack, "classic", changes.clone()), Err(blamed.into()), "{pack} {changes}");
    }
}

#[test]
fn stored_rules_fit_only_if_a_request_could_have_made_them() {
    let fits = |pack: &str, change: fn(&mut Rules)| {
        let (pack, mut rules) = (builtin(pack), builtin(pack).preset(0).rules.clone());
        assert!(rules.fit(&*pack.kind));
        change(&mut rules);
        rules.fit(&*pack.kind)
    };
    assert!(!fits("words", |rules| rules.symbol_count = Some(5)));
    assert!(!fits("words", |rules| rules.max_guesses = 0));
    assert!(!fits("words", |rules| rules.feedback = Feedback::Attributes));
    assert!(!fits("words", |rules| rules.length = Some(9)));
    assert!(!fits("words", |rules| rules.boards = 0) && !fits("words", |rules| rules.boards = 33));
    assert!(!fits("champions", |rules| rules.boards = 2));
    assert!(!fits("champions", |rules| rules.adversary = true));
    assert!(!fits("pin", |rules| rules.symbol_count = Some(11)));
    assert!(!fits("pin", |rules| rules.symbol_count = Some(4)));
    assert!(!fits("champions", |rules| rules.attributes = Some([0; 21].into_iter().collect())));
    assert!(!fits("champions", |rules| {
        let count = builtin("champions").kind.attributes().unwrap().len();
        rules.attributes = Some([count as u8].into_iter().collect());
    }));
}

#[test]
fn the_first_rule_besides_the_mode_is_named() {
    let first =
        |changes| serde_json::from_value::<RuleChanges>(changes).unwrap().first_besides_mode();
    assert_eq!(first(json!({"mode": "hard", "length": null})), None);
    assert_eq!(first(json!({"mode": "hard", "length": 4})).as_deref(), Some("length"));
}
