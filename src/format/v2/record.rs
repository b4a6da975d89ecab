//! A record: the layout that it began with, and the rest.

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::player::Community;
use super::rules::Rule;
use crate::format::saved::{HandleLink, LatestResults, SavedGame, UploadList};
use crate::format::v1;
use crate::game::{Board, DailySecret, Origin, RoomLink, SharedSecret};
use crate::player::{Player, Tally};
use crate::room::Room;
use crate::rules::{Mark, Rules};
use crate::secret::{Commitment, SealedSpelling};

#[derive(Serialize, Deserialize)]
pub struct Record<Base> {
    pub base: Base,
    pub additions: Vec<Addition>,
}

/// A record has only those that it uses. A new variant goes at the end.
#[derive(Serialize, Deserialize)]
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
    /// A game's: what its base has as a challenge's code and expiry are a room's and a round's end.
    InRoom { round: [u8; 16], is_race: bool, guessers: Vec<[u8; 16]> },
    /// A player's, unless they are as version 1 left them.
    Community(Community),
}

/// What a record holds beyond the layout that it began with.
pub trait Extended: Sized {
    fn additions(&self) -> Vec<Addition> {
        Vec::new()
    }

    /// `None` where `addition` is for another kind of record.
    fn add(&mut self, _addition: Addition) -> Option<()> {
        None
    }
}

impl Extended for HandleLink {}
impl Extended for Tally {}
impl Extended for UploadList {}
impl Extended for LatestResults {}

impl Extended for Room {
    fn additions(&self) -> Vec<Addition> {
        self.setup.rules.additions()
    }

    fn add(&mut self, addition: Addition) -> Option<()> {
        self.setup.rules.add(addition)
    }
}

impl Extended for Rules {
    fn additions(&self) -> Vec<Addition> {
        Rule::all_of(self).into_iter().map(Addition::Rule).collect()
    }

    fn add(&mut self, addition: Addition) -> Option<()> {
        let Addition::Rule(rule) = addition else { return None };
        rule.add_to(self);
        Some(())
    }
}

impl Extended for SavedGame {
    fn additions(&self) -> Vec<Addition> {
        let (state, mut additions) = (&self.state, self.state.setup.rules.additions());
        if state.setup.rules.distance {
            let marks = state.boards[0].marks.iter();
            additions.push(Addition::Distances(marks.map(|mark| mark.distance_bits()).collect()));
        }
        if state.origin.daily().is_some_and(|link| link.is_on_its_date && !link.is_ranked) {
            additions.push(Addition::OnItsDate);
        }
        additions.extend(state.boards.iter().skip(1).map(|board| Addition::Board {
            sealed: board.sealed.as_ref().map(Into::into),
            commitment: board.commitment.0,
            marks: board.marks.iter().map(|mark| mark.0 as u64).collect(),
        }));
        additions.extend(state.origin.room().map(|link| Addition::InRoom {
            round: link.round.into_bytes(),
            is_race: link.is_race,
            guessers: state.guessers.clone(),
        }));
        additions
    }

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
    fn additions(&self) -> Vec<Addition> {
        let further = self.sealed.iter().skip(1).map(|sealed| Addition::Secret(sealed.into()));
        self.setup.rules.additions().into_iter().chain(further).collect()
    }

    fn add(&mut self, addition: Addition) -> Option<()> {
        let Addition::Secret(sealed) = addition else { return self.setup.rules.add(addition) };
        self.sealed.push(sealed.into());
        Some(())
    }
}

impl Extended for DailySecret {
    fn additions(&self) -> Vec<Addition> {
        let stored =
            |SealedSpelling { nonce, ciphertext }| Addition::Spelling { nonce, ciphertext };
        self.secret.additions().into_iter().chain(self.spelling.clone().map(stored)).collect()
    }

    fn add(&mut self, addition: Addition) -> Option<()> {
        let Addition::Spelling { nonce, ciphertext } = addition else {
            return self.secret.add(addition);
        };
        self.spelling = Some(SealedSpelling { nonce, ciphertext });
        Some(())
    }
}

impl Extended for Player {
    fn additions(&self) -> Vec<Addition> {
        let later_wins = || self.open.iter().map(|open| open.later_wins);
        let is_used = later_wins().any(|wins| wins > 0);
        let later_wins = is_used.then(|| Addition::LaterWins(later_wins().collect()));
        let community = (!self.lacks_totals).then(|| Addition::Community(Community::of(self)));
        later_wins.into_iter().chain(community).collect()
    }

    fn add(&mut self, addition: Addition) -> Option<()> {
        let counts = match addition {
            Addition::LaterWins(counts) => counts,
            Addition::Community(community) => return community.add_to(self),
            _ => return None,
        };
        self.open.iter_mut().zip(counts).for_each(|(open, wins)| open.later_wins = wins);
        Some(())
    }
}
