//! A game's view, as JSON has it.

use std::borrow::Cow;

use serde::Serialize;
use smallvec::SmallVec;
use utoipa::ToSchema;
use uuid::Uuid;

use super::clue::GameClue;
use super::pack::{Entry, Rules};
use super::values::{Pairs, Time};
use crate::game::{BoardView, DailyLink, Status};
use crate::play::ShownGame;
use crate::rules::{Hint, Item, Puzzle, Slot};
use crate::solver;

/// A game as it stands.
#[derive(Serialize, ToSchema)]
pub struct Game<'a> {
    /// Unguessable. Whoever has it can read the game, and play it unless it is a player's.
    #[schema(value_type = String, format = "uuid", examples("0b9c1c7e-5a53-4f0e-9d0a-3f6f2f1f7c11"))]
    id: Uuid,
    /// The pack's id.
    #[schema(examples("pin"))]
    pack: &'a str,
    /// The revision of the pack that the game began with, and will end with.
    #[schema(examples("9f2c41d07be3a655"))]
    revision: String,
    /// The preset that its rules started from.
    #[schema(examples("classic"))]
    preset: &'a str,
    rules: Rules<'a>,
    status: Status,
    /// `max_guesses` less the turns.
    #[schema(examples(5))]
    guesses_left: usize,
    /// The guesses and skips so far, oldest first.
    turns: Vec<Turn<'a>>,
    /// Null with one board. With more, the game's own hints, keyboard, commitment and reveal are the
    /// first board's, even once that is solved.
    boards: Option<Vec<Board<'a>>>,
    /// What it tells about its secret, in the order of its rules.
    clues: Vec<GameClue<'a>>,
    /// With `slots` feedback, the best result of each symbol tried. Otherwise null.
    #[schema(value_type = Option<BTreeMap<String, Slot>>, examples(json!({"0": "present", "3": "absent"})))]
    keyboard: Option<Pairs<&'a str, Slot>>,
    /// `sha256(salt + ":" + secret.text)` in hex. With `reveal`, it proves that the secret never moved.
    /// An adversary has no secret yet, so its game commits to the text `adversary` instead.
    #[schema(pattern = "^[0-9a-f]{64}$")]
    commitment: String,
    /// Null until the game has ended and, in a race, its round is over.
    reveal: Option<Reveal<'a>>,
    /// Which daily puzzle this is, if it is one.
    daily: Option<GameDaily>,
    /// The code of the challenge that it answers.
    challenge: Option<&'a str>,
    /// The code of the room that it is played in.
    room: Option<&'a str>,
    /// The id of the player whose game it is. A `together` game has none.
    #[schema(value_type = Option<String>, format = "uuid")]
    player: Option<Uuid>,
    /// Whether the solver has helped.
    #[schema(examples(false))]
    assisted: bool,
    /// Whether the solver helps with this game: by assist while it is in play, and by analysis once
    /// it has ended. False where guesses earn no hint, with too many secrets, and during a race.
    #[schema(examples(true))]
    can_assist: bool,
    /// True where assist and analysis would be refused, since the rules have too many secrets.
    #[schema(examples(false))]
    too_large_to_solve: bool,
    created_at: Time,
    finished_at: Option<Time>,
    expires_at: Time,
}

/// One of several secrets that each guess is played against.
#[derive(Serialize, ToSchema)]
struct Board<'a> {
    /// One for each turn, up to the one that solved it.
    hints: Vec<Hint<'a>>,
    /// The number of the turn that solved it.
    #[schema(examples(3))]
    solved_at: Option<usize>,
    /// With `slots` feedback, the best result of each symbol in `hints`. Otherwise null.
    #[schema(value_type = Option<BTreeMap<String, Slot>>)]
    keyboard: Option<Pairs<&'a str, Slot>>,
    /// As the game's is, with a salt of its own.
    #[schema(pattern = "^[0-9a-f]{64}$")]
    commitment: String,
    /// Null until the whole game has ended.
    reveal: Option<Reveal<'a>>,
}

/// A game's place among a pack's daily puzzles.
#[derive(Serialize, ToSchema)]
pub struct GameDaily {
    /// The puzzle's date.
    #[schema(value_type = String, format = Date)]
    date: jiff::civil::Date,
    /// 1 on the pack's `first_daily`.
    number: u32,
    /// Whether the game counts on that date's leaderboard.
    ranked: bool,
}

/// A guess and the hint that it earned.
#[derive(Serialize, ToSchema)]
pub struct Turn<'a> {
    /// 1 for the first guess.
    #[schema(examples(1))]
    number: usize,
    guess: Spelled<'a>,
    hint: Hint<'a>,
    /// In a room's `together` game, the id of the player who made it. Otherwise null.
    #[schema(value_type = Option<String>, format = "uuid")]
    player: Option<Uuid>,
}

/// A guess or a secret.
#[derive(Serialize, ToSchema)]
#[schema(as = Value)]
pub struct Spelled<'a> {
    /// Symbols' ids, joined by nothing if each in the pack is one character and else by a space; a
    /// word in lower case NFC, with its accents; or an entry's name. Empty for a skip.
    #[schema(examples("01234"))]
    text: Cow<'a, str>,
    /// The id of each symbol; a word's are folded. Null for an entry.
    #[schema(value_type = Option<Vec<String>>, examples(json!(["0", "1", "2", "3", "4"])))]
    symbols: Option<SmallVec<[&'a str; 8]>>,
    /// Null outside a catalog, and for a skip.
    entry: Option<Entry<'a>>,
}

/// The secret, and what is needed to check the commitment.
#[derive(Serialize, ToSchema)]
struct Reveal<'a> {
    secret: Spelled<'a>,
    /// Check with `printf '%s:%s' "$salt" "$text" | sha256sum`.
    #[schema(pattern = "^[0-9a-f]{32,}$")]
    salt: &'a str,
}

impl<'a> Game<'a> {
    pub fn new(shown @ ShownGame { view: game, player, expires_at, .. }: &'a ShownGame) -> Self {
        let board = game.first_board();
        Self {
            id: game.id,
            pack: &game.pack.about.id,
            revision: game.pack.revision.to_string(),
            preset: &game.preset().id,
            rules: Rules::new(&game.pack, game.puzzle.rules()),
            status: game.status,
            guesses_left: game.guesses_left,
            turns: (0..game.turns.len()).map(|at| Turn::new(shown, at)).collect(),
            boards: (game.boards.len() > 1)
                .then(|| game.boards.iter().map(|it| Board::new(&game.puzzle, it)).collect()),
            clues: game.clues.iter().map(|clue| GameClue::new(game, clue)).collect(),
            keyboard: game.puzzle.keyboard(&game.turns).map(Pairs),
            commitment: hex::encode(board.commitment.0),
            reveal: Reveal::of(&game.puzzle, board),
            daily: game.origin.daily().map(GameDaily::from),
            challenge: game.origin.challenge().map(|link| link.code.as_str()),
            room: game.origin.room().map(|link| link.code.as_str()),
            player: *player,
            assisted: game.is_assisted,
            can_assist: game.can_assist(),
            too_large_to_solve: solver::is_too_large(&game.puzzle),
            created_at: Time(game.created_at),
            finished_at: game.finished_at.map(Time),
            expires_at: Time(*expires_at),
        }
    }
}

impl<'a> Board<'a> {
    fn new(puzzle: &'a Puzzle, board: &'a BoardView) -> Self {
        Self {
            hints: board.turns.iter().map(|&turn| puzzle.hint(turn)).collect(),
            solved_at: board.solved_at(),
            keyboard: puzzle.keyboard(&board.turns).map(Pairs),
            commitment: hex::encode(board.commitment.0),
            reveal: Reveal::of(puzzle, board),
        }
    }
}

impl<'a> Reveal<'a> {
    fn of(puzzle: &'a Puzzle, board: &'a BoardView) -> Option<Self> {
        let reveal = board.reveal.as_ref()?;
        Some(Self { secret: Spelled::new(puzzle, reveal.secret), salt: &reveal.salt })
    }
}

impl From<DailyLink> for GameDaily {
    fn from(DailyLink { date, number, is_ranked, .. }: DailyLink) -> Self {
        Self { date, number, ranked: is_ranked }
    }
}

impl<'a> Turn<'a> {
    pub fn new(ShownGame { view: game, guessers, .. }: &'a ShownGame, at: usize) -> Self {
        let turn = game.turns[at];
        Self {
            number: at + 1,
            guess: Spelled::new(&game.puzzle, turn.guess),
            hint: game.puzzle.hint(turn),
            player: guessers.get(at).copied().flatten(),
        }
    }
}

impl<'a> Spelled<'a> {
    /// For a secret that its pack no longer has.
    pub fn only_named(text: &'a str) -> Self {
        Self { text: text.into(), symbols: None, entry: None }
    }

    pub fn new(puzzle: &'a Puzzle, item: Item) -> Self {
        let shown = puzzle.show(item);
        Self { text: shown.text, symbols: shown.symbols, entry: shown.entry.map(Entry::new) }
    }
}
