//! Games, challenges and dailies. They hold one board: `v2::Addition` has any others.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use uuid::Uuid;

use super::rules::Rules;
use crate::clock::Moment;
use crate::format::saved::{self, SavedGame};
use crate::rules::{Item, Mark, Revision};
use crate::secret::Commitment;
use crate::{game, secret};

const NO_BOARD: &str = "a record has no board";

#[derive(Serialize, Deserialize)]
pub struct Game {
    setup: Setup,
    commitment: [u8; 32],
    origin: Origin,
    player: Option<GamePlayer>,
    created_at: i64,
    finished_at: Option<i64>,
    has_resigned: bool,
    is_assisted: bool,
    turns: SmallVec<[Turn; 8]>,
}

#[derive(Serialize, Deserialize)]
pub struct Setup {
    revision: [u8; 8],
    preset: u8,
    rules: Rules,
}

#[derive(Serialize, Deserialize)]
enum Origin {
    Drawn,
    Challenge { sealed: Sealed, code: String, expires_at: i64 },
    Daily { sealed: Sealed, date: Date, number: u32, is_ranked: bool, day: Day },
}

#[derive(Serialize, Deserialize)]
pub struct Sealed {
    nonce: [u8; 24],
    ciphertext: [u8; 32],
    is_chosen: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Day {
    id: [u8; 16],
    final_at: i64,
}

#[derive(Serialize, Deserialize)]
struct GamePlayer {
    handle: [u8; 16],
    unsettled: Option<i64>,
}

#[derive(Serialize, Deserialize)]
struct Turn {
    guess: u128,
    mark: u64,
}

#[derive(Serialize, Deserialize)]
pub struct SharedSecret {
    setup: Setup,
    sealed: Sealed,
}

#[derive(Serialize, Deserialize)]
pub struct Daily {
    secret: SharedSecret,
    has_begun: bool,
}

#[derive(Serialize, Deserialize)]
pub struct HandleLink([u8; 16]);

impl TryFrom<&SavedGame> for Game {
    type Error = &'static str;

    fn try_from(SavedGame { state, unsettled }: &SavedGame) -> Result<Self, Self::Error> {
        // Every field is named, so that a new one cannot be dropped here unnoticed.
        let game::State {
            setup,
            origin,
            owner,
            boards,
            guesses,
            guessers: _,
            created_at,
            finished_at,
            has_resigned,
            is_assisted,
        } = state;
        let game::Board { sealed, commitment, marks } = boards.first().ok_or(NO_BOARD)?;
        let origin = match (origin.clone(), sealed.as_ref().map(Sealed::from)) {
            (game::Origin::Free, None) => Origin::Drawn,
            (game::Origin::Challenge(game::ChallengeLink { code, expires_at }), Some(sealed)) => {
                Origin::Challenge { sealed, code, expires_at: expires_at.0 }
            }
            // `v2::Addition` tells it from a challenge's.
            (game::Origin::Room(game::RoomLink { code, ends_at, .. }), Some(sealed)) => {
                Origin::Challenge { sealed, code, expires_at: ends_at.0 }
            }
            (game::Origin::Daily(link), Some(sealed)) => {
                let game::DailyLink { date, number, is_ranked, day, .. } = link;
                Origin::Daily { sealed, date, number, is_ranked, day: day.into() }
            }
            _ => {
                return Err("a free game seals no secret, and any other does");
            }
        };
        // A guess that came after the first board was solved has no mark there.
        let marks = marks.iter().chain(std::iter::repeat(&Mark(0)));
        let (unsettled, turns) = (unsettled.map(|at| at.0), guesses.iter().zip(marks));
        Ok(Self {
            setup: setup.into(),
            commitment: commitment.0,
            origin,
            player: owner.map(|handle| GamePlayer { handle, unsettled }),
            created_at: created_at.0,
            finished_at: finished_at.map(|at| at.0),
            has_resigned: *has_resigned,
            is_assisted: *is_assisted,
            turns: turns
                .map(|(guess, mark)| Turn { guess: guess.0, mark: mark.0 as u64 })
                .collect(),
        })
    }
}

impl From<Game> for SavedGame {
    fn from(stored: Game) -> Self {
        let (origin, sealed) = match stored.origin {
            Origin::Drawn => (game::Origin::Free, None),
            Origin::Challenge { sealed, code, expires_at } => {
                let link = game::ChallengeLink { code, expires_at: Moment(expires_at) };
                (game::Origin::Challenge(link), Some(sealed.into()))
            }
            Origin::Daily { sealed, date, number, is_ranked, day } => {
                let (day, is_on_its_date) = (day.into(), is_ranked);
                let link = game::DailyLink { date, number, is_ranked, is_on_its_date, day };
                (game::Origin::Daily(link), Some(sealed.into()))
            }
        };
        let mut marks: SmallVec<_> =
            stored.turns.iter().map(|turn| Mark(turn.mark.into())).collect();
        if let Some(win) = marks.iter().position(|mark: &Mark| mark.won()) {
            marks.truncate(win + 1);
        }
        let state = game::State {
            setup: stored.setup.into(),
            origin,
            owner: stored.player.as_ref().map(|player| player.handle),
            boards: vec![game::Board { sealed, commitment: Commitment(stored.commitment), marks }],
            guesses: stored.turns.iter().map(|turn| Item(turn.guess)).collect(),
            guessers: Vec::new(),
            created_at: Moment(stored.created_at),
            finished_at: stored.finished_at.map(Moment),
            has_resigned: stored.has_resigned,
            is_assisted: stored.is_assisted,
        };
        Self { state, unsettled: stored.player.and_then(|player| player.unsettled).map(Moment) }
    }
}

impl From<&game::Setup> for Setup {
    fn from(game::Setup { revision, preset, rules }: &game::Setup) -> Self {
        Self { revision: revision.0, preset: *preset, rules: rules.into() }
    }
}

impl From<Setup> for game::Setup {
    fn from(Setup { revision, preset, rules }: Setup) -> Self {
        Self { revision: Revision(revision), preset, rules: rules.into() }
    }
}

impl From<&secret::Sealed> for Sealed {
    fn from(&secret::Sealed { nonce, ciphertext, is_chosen }: &secret::Sealed) -> Self {
        Self { nonce, ciphertext, is_chosen }
    }
}

impl From<Sealed> for secret::Sealed {
    fn from(Sealed { nonce, ciphertext, is_chosen }: Sealed) -> Self {
        Self { nonce, ciphertext, is_chosen }
    }
}

impl From<game::Day> for Day {
    fn from(game::Day { id, final_at }: game::Day) -> Self {
        Self { id, final_at: final_at.0 }
    }
}

impl From<Day> for game::Day {
    fn from(Day { id, final_at }: Day) -> Self {
        Self { id, final_at: Moment(final_at) }
    }
}

impl TryFrom<&game::SharedSecret> for SharedSecret {
    type Error = &'static str;

    fn try_from(
        game::SharedSecret { setup, sealed }: &game::SharedSecret,
    ) -> Result<Self, Self::Error> {
        Ok(Self { setup: setup.into(), sealed: sealed.first().ok_or(NO_BOARD)?.into() })
    }
}

impl From<SharedSecret> for game::SharedSecret {
    fn from(SharedSecret { setup, sealed }: SharedSecret) -> Self {
        Self { setup: setup.into(), sealed: vec![sealed.into()] }
    }
}

impl TryFrom<&game::DailySecret> for Daily {
    type Error = &'static str;

    fn try_from(daily: &game::DailySecret) -> Result<Self, Self::Error> {
        Ok(Self { secret: (&daily.secret).try_into()?, has_begun: daily.has_begun })
    }
}

impl From<Daily> for game::DailySecret {
    fn from(Daily { secret, has_begun }: Daily) -> Self {
        Self { secret: secret.into(), spelling: None, has_begun }
    }
}

impl From<&saved::HandleLink> for HandleLink {
    fn from(saved::HandleLink(id): &saved::HandleLink) -> Self {
        Self(id.into_bytes())
    }
}

impl From<HandleLink> for saved::HandleLink {
    fn from(HandleLink(id): HandleLink) -> Self {
        Self(Uuid::from_bytes(id))
    }
}
