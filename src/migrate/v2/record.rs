//! A record: the layout that it began with, and the rest.

use serde::Deserialize;
use uuid::Uuid;

use super::player::Community;
use super::rules::Rule;
use crate::format::{HandleLink, LatestResults, SavedGame};
use crate::game::{Board, Origin, RoomLink, SharedSecret};
use crate::migrate::v1;
use crate::player::{self, Tally};
use crate::room::Room;
use crate::rules::{Mark, Rules};
use crate::secret::Commitment;
use crate::shelf::Shelf;

#[derive(Deserialize)]
pub struct Record<Base> {
    pub base: Base,
    pub additions: Vec<Addition>,
}

/// A record has only those that it uses.
#[derive(Deserialize)]
pub enum Addition {
    /// A player's: `later_wins` for each of their open games.
    LaterWins(Vec<u32>),
    /// A game's, a challenge's, a daily's or a room's.
    Rule(Rule),
    /// A game's: the upper half of each mark on its first board.
    Distances(Vec<u32>),
    /// A game's: it is not ranked, and was begun on its daily's date all the same.
    OnItsDate,
    /// A daily's.
    Spelling { nonce: [u8; 24], ciphertext: Vec<u8> },
    /// A game's: one for each board after the first.
    Board { sealed: Option<v1::Sealed>, commitment: [u8; 32], marks: Vec<u64> },
    /// A challenge's or a daily's: one for each board after the first.
    Secret(v1::Sealed),
    /// A room's game. Its base is stored as a challenge's game, with the room's code as the challenge's
    /// code and the round's end as its expiry.
    InRoom { round: [u8; 16], is_race: bool, guessers: Vec<[u8; 16]> },
    /// A player's, unless they are as version 1 left them.
    Community(Community),
}

/// What a record holds beyond the layout that it began with.
pub trait Extended: Sized {
    /// `None` where `addition` is for another kind of record.
    fn add(&mut self, _addition: Addition) -> Option<()> {
        None
    }
}

impl Extended for HandleLink {}
impl Extended for Tally {}
impl Extended for Shelf {}
impl Extended for LatestResults {}

impl Extended for Room {
    fn add(&mut self, addition: Addition) -> Option<()> {
        self.setup.rules.add(addition)
    }
}

impl Extended for Rules {
    fn add(&mut self, addition: Addition) -> Option<()> {
        let Addition::Rule(rule) = addition else { return None };
        rule.add_to(self);
        Some(())
    }
}

impl Extended for SavedGame {
    fn add(&mut self, addition: Addition) -> Option<()> {
        let state = &mut self.state;
        match (addition, &mut state.origin) {
            (Addition::Distances(all), _) => {
                let marks = state.boards[0].marks.iter_mut();
                marks.zip(all).for_each(|(mark, bits)| *mark = mark.with_distance_bits(bits));
            }
            (Addition::OnItsDate, Origin::Daily(link)) => link.is_on_its_date = true,
            (Addition::Board { sealed, commitment, marks }, _) => state.boards.push(Board {
                sealed: sealed.map(Into::into),
                commitment: Commitment(commitment),
                marks: marks.into_iter().map(|mark| Mark(mark.into())).collect(),
            }),
            (Addition::InRoom { round, is_race, guessers }, Origin::Challenge(link)) => {
                let (code, round) = (std::mem::take(&mut link.code), Uuid::from_bytes(round));
                state.origin =
                    Origin::Room(RoomLink { code, round, ends_at: link.expires_at, is_race });
                state.guessers = guessers;
            }
            (other, _) => state.setup.rules.add(other)?,
        }
        Some(())
    }
}

impl Extended for SharedSecret {
    fn add(&mut self, addition: Addition) -> Option<()> {
        let Addition::Secret(sealed) = addition else { return self.setup.rules.add(addition) };
        self.sealed.push(sealed.into());
        Some(())
    }
}

pub struct Daily {
    pub secret: SharedSecret,
    pub has_begun: bool,
    /// A nonce and a ciphertext. It holds two lines for each secret: its text and, for an entry, its
    /// id. Version 1 stored none.
    pub spelling: Option<([u8; 24], Vec<u8>)>,
}

impl From<v1::Daily> for Daily {
    fn from(v1::Daily { secret, has_begun }: v1::Daily) -> Self {
        Self { secret: secret.into(), has_begun, spelling: None }
    }
}

impl Extended for Daily {
    fn add(&mut self, addition: Addition) -> Option<()> {
        let Addition::Spelling { nonce, ciphertext } = addition else {
            return self.secret.add(addition);
        };
        self.spelling = Some((nonce, ciphertext));
        Some(())
    }
}

pub struct Player {
    pub player: player::Player,
    /// Version 1 kept no totals for standings, and no lists of members.
    pub has_totals: bool,
}

impl From<v1::Player> for Player {
    fn from(player: v1::Player) -> Self {
        Self { player: player.into(), has_totals: false }
    }
}

impl Extended for Player {
    fn add(&mut self, addition: Addition) -> Option<()> {
        match addition {
            Addition::LaterWins(counts) => {
                self.player
                    .open
                    .iter_mut()
                    .zip(counts)
                    .for_each(|(open, wins)| open.later_wins = wins);
                Some(())
            }
            Addition::Community(community) => {
                self.has_totals = true;
                community.add_to(&mut self.player)
            }
            _ => None,
        }
    }
}
