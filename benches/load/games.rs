//! Real games to play. The benchmark has the server's key, so it knows when a guess will win.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::ops::Range;

use guessd::internals::{BuiltinPacks, Item, PackSet, Puzzle, Secrets, ServerKey, Symmetry};
use uuid::Uuid;

use crate::rig::{Pinned, post};
use crate::support::SECRET_KEY;

pub struct Kind {
    pub pack: &'static str,
    /// The last of them wins.
    pub turns: usize,
    pub creation: String,
    puzzle: Puzzle,
    guesses: Vec<Item>,
}

pub struct Game<'a> {
    id: Uuid,
    kind: &'a Kind,
    secret: Item,
}

pub fn kinds() -> [Kind; 4] {
    let shelf = PackSet::builtin(&BuiltinPacks::all());
    [("pin", 6), ("colors", 6), ("words", 6), ("champions", 5)].map(|(id, turns)| {
        let pack = shelf.get(id).unwrap();
        let puzzle =
            pack.puzzle(pack.preset(pack.find_preset(Some("classic")).unwrap()).rules.clone());
        let creation = post("/v1/games", &format!(r#"{{"pack":"{id}","preset":"classic"}}"#));
        Kind {
            pack: id,
            turns,
            creation,
            guesses: puzzle.guesses(&Symmetry::default(), usize::MAX),
            puzzle,
        }
    })
}

/// Makes `count` games, of each of `kinds` in turn.
pub fn begin<'a>(server: &Pinned, kinds: &'a [Kind], count: usize) -> Vec<Game<'a>> {
    let (key, mut stream) = (
        ServerKey::new(SECRET_KEY.as_bytes()),
        TcpStream::connect(&server.client.address).unwrap(),
    );
    let mut lines = BufReader::new(stream.try_clone().unwrap()).lines().map(Result::unwrap);
    let (wanted, mut games) = (kinds.iter().cycle().take(count).collect::<Vec<_>>(), Vec::new());
    for pipelined in wanted.chunks(16) {
        stream
            .write_all(pipelined.iter().map(|kind| &*kind.creation).collect::<String>().as_bytes())
            .unwrap();
        for &kind in pipelined {
            let status = lines.find(|line| line.contains("HTTP/1.1 ")).unwrap();
            assert!(status.ends_with("201 Created"), "{status}");
            let id =
                lines.find_map(|line| line.strip_prefix("location: games/")?.parse().ok()).unwrap();
            games.push(Game {
                id,
                kind,
                secret: Secrets::draw(&key, id, &kind.puzzle).disclose()[0],
            });
        }
    }
    games
}

/// Each game's guess for one turn, and then for the next, so that no game has two in flight.
pub fn guesses(games: &[Game], turns: Range<usize>) -> Vec<String> {
    let guess = |&Game { id, kind, secret }: &Game, turn: usize| {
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
