use serde_json::json;

use crate::fixtures::{puzzle_of, turn};
use crate::rules::{Hint, Pack};

/// As JSON, in a game that also hints on as many attributes as any can.
fn distance(guess: &str, secret: &str) -> serde_json::Value {
    let attributes: String =
        (0..20).map(|n| format!("{{ key = 'a{n}', type = 'number' }},")).collect();
    let headings: String = (0..20).map(|n| format!(",a{n}")).collect();
    let [lower, higher] = [",1", ",2"].map(|cell| cell.repeat(20));
    let pack = Pack::from_files(&[
        ("pack.toml", &format!("kind = 'catalog'\nattributes = [{attributes}]")),
        (
            "entries.csv",
            &format!(
                "name,location.latitude,location.longitude{headings}\nguess,{guess}{higher}\nsecret,{secret}{lower}"
            ),
        ),
    ]);
    let puzzle = puzzle_of(&pack.unwrap(), json!({"distance": true}));
    let Hint::Attributes { attributes, distance } = puzzle.hint(turn(&puzzle, "secret", "guess"))
    else {
        panic!("not attributes")
    };
    assert!(attributes.iter().all(|hint| hint.direction == Some(crate::rules::Direction::Lower)));
    json!(distance)
}

#[test]
fn distances_are_great_circles_and_arrows_follow_the_map() {
    for (guess, secret, km, compass) in [
        ("51.5074,-0.1278", "48.8566,2.3522", 344, Some("SE")),
        ("-18.1416,178.4419", "-13.8333,-171.7667", 1151, Some("NE")),
        ("-13.8333,-171.7667", "-18.1416,178.4419", 1151, Some("SW")),
        ("40.4168,-3.7038", "-41.2866,174.7756", 19_855, Some("SE")),
        ("51.5074,-0.1278", "35.6762,139.6503", 9559, Some("E")),
        ("90,0", "-90,50", 20_015, Some("S")),
        ("0,0", "90,170", 10_008, Some("N")),
        ("10,180", "10,-180", 0, None),
    ] {
        assert_eq!(
            distance(guess, secret),
            json!({"km": km, "compass": compass}),
            "{guess} to {secret}"
        );
    }
}

#[test]
fn a_pool_takes_lists_dates_and_steps_and_no_empty_cell() {
    let manifest = "kind = 'catalog'
        attributes = [{ key = 'tags', type = 'list' }, { key = 'born', type = 'date' }, { key = 'rank', type = 'scale', scale = ['low', 'mid', 'high'] }]
        presets = [{ id = 'late', rules = { pool = { born = { min = 2020-06-01 } } } }]";
    let entries =
        "name,tags,born,rank\nA,x|y,2020-01-01,low\nB,y,2020-06-01,mid\nC,z,2021-01-01,high\nD,,,";
    let pack = Pack::from_files(&[("pack.toml", manifest), ("entries.csv", entries)]).unwrap();
    for (pool, expected) in [
        (json!(null), "BC"),
        (json!({}), "ABCD"),
        (json!({"tags": ["X", "z"]}), "AC"),
        (json!({"rank": {"max": "MID"}}), "AB"),
        (json!({"rank": {}, "tags": ["y"], "born": ["2020-06-01", "2021-01-01"]}), "B"),
    ] {
        let puzzle = puzzle_of(&pack, json!({"pool": pool}));
        assert_eq!(puzzle.secrets().map(|it| puzzle.show(it).text).collect::<String>(), expected);
    }
}
