//! Checks against other people's files, which this repository may not hold. To run them:
//! `REFERENCE_DATA=<folder> cargo test -- --ignored reference`.

use std::collections::HashMap;
use std::path::PathBuf;

use serde_json::{Value, json};

use crate::support::{Server, items, text};

pub fn path(name: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("REFERENCE_DATA").expect("REFERENCE_DATA names no folder"))
        .join(name)
}

fn rows(name: &str) -> Vec<HashMap<String, String>> {
    csv::Reader::from_path(path(name)).unwrap().deserialize().map(Result::unwrap).collect()
}

fn hint(server: &Server, pack: &str, rules: &Value, secret: &str, guess: &str) -> Value {
    let game = server.start_on(json!({"pack": pack, "rules": rules, "secret": secret}));
    server.guess(&game, guess).expect(200)["turn"]["hint"].take()
}

fn pegs(server: &Server, colors: u8, secret: &str, guess: &str) -> [String; 2] {
    let hint =
        hint(server, "colors", &json!({"symbol_count": colors, "repeats": "any"}), secret, guess);
    [hint["exact"].to_string(), hint["misplaced"].to_string()]
}

#[test]
#[ignore = "needs REFERENCE_DATA"]
fn slots_agree_with_wordle_tests() {
    let (server, rows) = (Server::new(), rows("scores/slots.csv"));
    assert_eq!(rows.len(), 3000);
    let digits = |letters: &str| {
        letters.bytes().map(|letter| char::from(letter - b'a' + b'0')).collect::<String>()
    };
    for row in rows {
        let hint = hint(
            &server,
            "pin",
            &json!({"repeats": "any"}),
            &digits(&row["answer"]),
            &digits(&row["guess"]),
        );
        let letter =
            |slot| HashMap::from([("correct", 'G'), ("present", 'Y'), ("absent", 'B')])[text(slot)];
        assert_eq!(
            items(&hint["slots"]).iter().map(letter).collect::<String>(),
            row["pattern"],
            "{row:?}"
        );
    }
}

#[test]
#[ignore = "needs REFERENCE_DATA"]
fn counts_agree_with_mikemags_mastermind() {
    let (server, rows) = (Server::new(), rows("scores/counts.csv"));
    assert_eq!(rows.len(), 14);
    for row in rows {
        assert_eq!(
            pegs(&server, 9, &row["secret"], &row["guess"]),
            [&*row["black"], &*row["white"]],
            "{row:?}"
        );
    }
}

#[test]
#[ignore = "needs REFERENCE_DATA"]
fn openings_split_the_1296_codes_as_in_gurs_tables() {
    let (server, rows) = (Server::new(), rows("scores/partitions-4x6.csv"));
    let secrets = (1111..=6666)
        .map(|n: u32| n.to_string())
        .filter(|code| !code.contains(['0', '7', '8', '9']));
    for opening in ["1111", "1112", "1122", "1123", "1234"] {
        let mut parts: HashMap<[String; 2], u32> = HashMap::new();
        for secret in secrets.clone() {
            *parts.entry(pegs(&server, 6, &secret, opening)).or_default() += 1;
        }
        let published = rows.iter().map(|row| {
            ([row["black"].clone(), row["white"].clone()], row[opening].parse().unwrap())
        });
        assert_eq!(parts, published.filter(|&(_, size)| size > 0).collect(), "{opening}");
    }
}
