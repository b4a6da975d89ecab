//! Real games to play. The benchmark has the server's key, so it knows when a guess will win.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::ops::Range;
use std::path::Path;

use guessd::internals::{BuiltinPacks, Item, PackSet, Puzzle, Secrets, ServerKey, Symmetry};
use tempfile::TempDir;
use uuid::Uuid;

use crate::rig::{Pinned, post};
use crate::support::{OPERATOR_KEY, SECRET_KEY};

pub struct Kind {
    pub pack: &'static str,
    /// The last of them wins.
    pub turns: usize,

    puzzle: Puzzle,
    guesses: Vec<Item>,
}

pub struct Game<'a> {
    id: Uuid,
    kind: &'a Kind,
    secret: Item,
    credential: String,
}

impl Kind {
    pub fn creation(&self, credential: &str) -> String {
        post("/v1/games", credential, &format!(r#"{{"pack":"{}","preset":"classic"}}"#, self.pack))
    }
}

/// The headers with which a chat bot speaks for someone it has not seen before.
pub fn new_player() -> String {
    format!("Authorization: Bearer {OPERATOR_KEY}\r\nGuessd-Player: {}\r\n", Uuid::new_v4())
}

pub fn kinds() -> [Kind; 4] {
    let shelf = PackSet::builtin(&BuiltinPacks::all());
    [("pin", 6), ("colors", 6), ("words", 6), ("champions", 5)].map(|(id, turns)| {
        let pack = shelf.get(id).unwrap();
        let puzzle =
            pack.puzzle(pack.preset(pack.find_preset(Some("classic")).unwrap()).rules.clone());

        Kind { pack: id, turns, guesses: puzzle.guesses(&Symmetry::default(), usize::MAX), puzzle }
    })
}

/// A folder of packs that gives another release this one's words, so that it draws the same secrets.
pub fn folder_of_words() -> TempDir {
    let packs = tempfile::tempdir().unwrap();
    let (from, to) =
        (Path::new(env!("CARGO_MANIFEST_DIR")).join("data/words"), packs.path().join("words"));
    fs::create_dir(&to).unwrap();
    for list in ["answers.txt", "guesses.txt"] {
        fs::copy(from.join(list), to.join(list)).unwrap();
    }
    // With no field that an older release would refuse.
    let manifest = r#"
        kind = "words"
        name = "Words"
        language = "en"
        first_daily = 2026-01-01

        [[presets]]
        id = "classic"
        name = "Classic"
        rules = { length = 5, feedback = "slots", max_guesses = 6 }
    "#;
    fs::write(to.join("pack.toml"), manifest).unwrap();
    packs
}

/// Makes `count` anonymous games, of each of `kinds` in turn.
pub fn begin<'a>(server: &Pinned, kinds: &'a [Kind], count: usize) -> Vec<Game<'a>> {
    begin_as(String::new, server, kinds, count)
}

/// Each game is begun and played with the headers that `credential` makes for it.
pub fn begin_as<'a>(
    credential: fn() -> String,
    server: &Pinned,
    kinds: &'a [Kind],
    count: usize,
) -> Vec<Game<'a>> {
    let (key, mut stream) = (
        ServerKey::new(SECRET_KEY.as_bytes()),
        TcpStream::connect(&server.client.address).unwrap(),
    );
    let mut lines = BufReader::new(stream.try_clone().unwrap()).lines().map(Result::unwrap);
    let (wanted, mut games) = (kinds.iter().cycle().take(count).collect::<Vec<_>>(), Vec::new());
    for pipelined in wanted.chunks(16) {
        let pipelined = Vec::from_iter(pipelined.iter().map(|&kind| (kind, credential())));
        let requests = pipelined.iter().map(|(kind, credential)| kind.creation(credential));
        stream.write_all(String::from_iter(requests).as_bytes()).unwrap();
        for (kind, credential) in pipelined {
            let status = lines.find(|line| line.contains("HTTP/1.1 ")).unwrap();
            assert!(status.ends_with("201 Created"), "{status}");
            let id = lines
                .find_map(|line| line.strip_prefix("location: ")?.rsplit('/').next()?.parse().ok())
                .unwrap();
            games.push(Game {
                id,
                kind,
                secret: Secrets::draw(&key, id, &kind.puzzle).disclose()[0],
                credential,
            });
        }
    }
    games
}

/// Each game's guess for one turn, and then for the next, so that no game has two in flight.
pub fn guesses(games: &[Game], turns: Range<usize>) -> Vec<String> {
    let guess = |&Game { id, kind, secret, ref credential }: &Game, turn: usize| {
        let start = id.as_u64_pair().1 as usize % kind.guesses.len();
        // 37 shares no factor with the number of guesses, so none comes twice.
        let spread = (0..).map(|n| kind.guesses[(start + 37 * n) % kind.guesses.len()]);
        let item = if turn + 1 == kind.turns {
            secret
        } else {
            spread.filter(|&item| item != secret).nth(turn).unwrap()
        };
        post(
            &format!("/v1/games/{id}/guesses"),
            credential,
            &format!(r#"{{"guess":"{}"}}"#, kind.puzzle.show(item).text),
        )
    };
    turns
        .flat_map(|turn| {
            games
                .iter()
                .filter(move |game| turn < game.kind.turns)
                .map(move |game| guess(game, turn))
        })
        .collect()
}
