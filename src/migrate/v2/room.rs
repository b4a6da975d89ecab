//! A room.

use serde::Deserialize;
use uuid::Uuid;

use super::small_records::Status;
use crate::clock::Moment;
use crate::migrate::v1::{self, stored_enum};
use crate::{room, rules};

stored_enum!(room::Style { Race, Together });
stored_enum!(rules::Slot { Absent, Present, Correct });

#[derive(Deserialize)]
pub struct Room {
    code: String,
    setup: v1::Setup,
    style: Style,
    seconds: u16,
    version: u64,
    members: Vec<Member>,
    barred: Vec<[u8; 16]>,
    round: Option<Round>,
}

#[derive(Deserialize)]
struct Member {
    id: [u8; 16],
    handle: [u8; 16],
    name: Option<String>,
    wins: u32,
}

#[derive(Deserialize)]
struct Round {
    id: [u8; 16],
    number: u32,
    starts_at: i64,
    ends_at: i64,
    over_at: Option<i64>,
    seats: Vec<Seat>,
}

#[derive(Deserialize)]
struct Seat {
    player: [u8; 16],
    marks: Vec<Vec<Slot>>,
    finish: Option<(Status, i64)>,
    rank: Option<u8>,
}

fn converted<T: Into<U>, U>(marks: Vec<Vec<T>>) -> Vec<Vec<U>> {
    marks.into_iter().map(|row| row.into_iter().map(Into::into).collect()).collect()
}

impl From<Room> for room::Room {
    fn from(Room { code, setup, style, seconds, version, members, barred, round }: Room) -> Self {
        let member = |Member { id, handle, name, wins }| room::Member {
            id: Uuid::from_bytes(id),
            handle,
            name,
            wins,
        };
        let seat = |Seat { player, marks, finish, rank }| {
            let finish =
                finish.map(|(status, at)| room::Finish { status: status.into(), at: Moment(at) });
            let attempt = room::Attempt { marks: converted(marks), finish };
            room::Seat { player: Uuid::from_bytes(player), attempt, rank, name: None }
        };
        let round =
            round.map(|Round { id, number, starts_at, ends_at, over_at, seats }| room::Round {
                id: Uuid::from_bytes(id),
                number,
                starts_at: Moment(starts_at),
                ends_at: Moment(ends_at),
                over_at: over_at.map(Moment),
                seats: seats.into_iter().map(seat).collect(),
            });
        let members = members.into_iter().map(member).collect();
        Self {
            code,
            setup: setup.into(),
            style: style.into(),
            seconds,
            version,
            members,
            barred,
            round,
            acting_host: None,
            claim: None,
        }
    }
}
