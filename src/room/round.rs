//! One secret, and how far each member has got with it.

use std::time::Duration;

use minicbor::{Decode, Encode};
use uuid::Uuid;

use crate::cbor;
use crate::clock::Moment;
use crate::game::{Game, Status};
use crate::rules::Slot;

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct Round {
    /// Random, and never shown. Its secret and its games' ids are derived from it.
    #[cbor(n(0), with = "cbor")]
    pub id: Uuid,
    #[n(1)]
    pub number: u32,
    #[n(2)]
    pub starts_at: Moment,
    #[n(3)]
    pub ends_at: Moment,
    #[n(4)]
    pub over_at: Option<Moment>,
    /// One for each member who plays in it, and for each who left once their game had ended.
    #[n(5)]
    pub seats: Vec<Seat>,
}

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct Seat {
    #[cbor(n(0), with = "cbor")]
    pub player: Uuid,
    #[n(1)]
    pub attempt: Attempt,
    /// A winner's, once the round is over.
    #[n(2)]
    pub rank: Option<u8>,
    /// Set when its player leaves. While they are a member, the room has their name.
    #[n(3)]
    pub name: Option<String>,
}

/// All that a room knows of a game.
#[derive(Clone, Debug, Default, PartialEq, Encode, Decode)]
pub struct Attempt {
    /// A row of colours for each turn.
    #[n(0)]
    pub marks: Vec<Vec<Slot>>,
    #[n(1)]
    pub finish: Option<Finish>,
}

#[derive(Clone, Copy, Debug, PartialEq, Encode, Decode)]
pub struct Finish {
    #[n(0)]
    pub status: Status,
    #[n(1)]
    pub at: Moment,
}

impl Attempt {
    pub fn of(Game { state, puzzle, .. }: &Game) -> Self {
        let (turns, length) = (state.boards[0].turns(&state.guesses), puzzle.rules().length);
        Self {
            marks: turns.iter().map(|&it| puzzle.hint(it).colours(length.unwrap_or(0))).collect(),
            finish: state.progress().ending.map(|it| Finish { status: it.status, at: it.at }),
        }
    }

    pub fn status(&self) -> Status {
        self.finish.map_or(Status::Playing, |finish| finish.status)
    }

    /// Its player has neither guessed nor resigned.
    pub fn is_untouched(&self) -> bool {
        self.marks.is_empty() && self.status() != Status::Resigned
    }

    /// Reports of one game may come in any order.
    pub(super) fn is_behind(&self, other: &Self) -> bool {
        (self.marks.len(), self.finish.is_some()) < (other.marks.len(), other.finish.is_some())
    }

    /// Less is better.
    fn cost_of_win(&self) -> Option<(usize, Moment)> {
        self.finish.filter(|it| it.status == Status::Won).map(|it| (self.marks.len(), it.at))
    }
}

impl Seat {
    pub(super) fn new(player: Uuid, attempt: Attempt) -> Self {
        Self { player, attempt, rank: None, name: None }
    }
}

impl Round {
    pub fn is_in_play(&self) -> bool {
        self.over_at.is_none()
    }

    pub fn seat_of(&self, player: Uuid) -> Option<&Seat> {
        self.seats.iter().find(|seat| seat.player == player)
    }

    /// From the round's start to the end of that game.
    pub fn time_of(&self, attempt: &Attempt) -> Option<Duration> {
        attempt.finish.map(|finish| finish.at - self.starts_at)
    }

    /// Open games are lost, and winners are ranked. Equal wins share a rank.
    pub(super) fn end(&mut self, at: Moment) {
        self.over_at = Some(at);
        let wins = Vec::from_iter(self.seats.iter().filter_map(|it| it.attempt.cost_of_win()));
        for Seat { attempt, rank, .. } in &mut self.seats {
            attempt.finish.get_or_insert(Finish { status: Status::Lost, at });
            let better = |own| wins.iter().filter(|&&other| other < own).count() as u8;
            *rank = attempt.cost_of_win().map(|own| better(own) + 1);
        }
    }
}
