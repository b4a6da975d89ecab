//! A room's view, as JSON has it.

use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::game::Spelled;
use super::pack::Rules;
use super::values::Time;
use crate::game::Status;
use crate::room::{self, RoomView, Style};
use crate::rules::Slot;

/// Up to 50 players who play rounds at the same time. It shows colours only, and no guess.
#[derive(Serialize, ToSchema)]
pub struct Room<'a> {
    /// The right to watch and to join. Its case does not matter.
    #[schema(examples("K7QM4XPD"))]
    code: &'a str,
    /// The pack's id.
    #[schema(examples("words"))]
    pack: &'a str,
    /// The preset that its rules started from.
    #[schema(examples("classic"))]
    preset: &'a str,
    rules: Rules<'a>,
    play: Style,
    /// A round's length.
    #[schema(examples(300))]
    seconds: u16,
    /// It grows with each change.
    #[schema(examples(17))]
    version: u64,
    /// The id of the member who joined first, or of one who has taken over. Null while the room is
    /// empty.
    #[schema(value_type = Option<String>, format = "uuid")]
    host: Option<Uuid>,
    /// Null unless a member is asking to take over.
    claim: Option<HostClaim>,
    /// In the order of their joining.
    members: Vec<RoomMember<'a>>,
    /// The latest. Null before the first.
    round: Option<Round<'a>>,
    expires_at: Time,
}

/// A member's request to take over from the host, who refuses it with `PUT /v1/rooms/{code}/host`.
#[derive(Serialize, ToSchema)]
struct HostClaim {
    /// The member's id.
    #[schema(value_type = String, format = "uuid")]
    player: Uuid,
    due_at: Time,
}

/// A player in a room.
#[derive(Serialize, ToSchema)]
struct RoomMember<'a> {
    /// The player's id.
    #[schema(value_type = String, format = "uuid")]
    id: Uuid,
    /// Plain text. Never show it as markup.
    #[schema(examples("Ada"))]
    name: Option<&'a str>,
    /// The rounds that they have ended with rank 1, since they joined.
    #[schema(examples(2))]
    wins: u32,
}

/// One secret for a room.
#[derive(Serialize, ToSchema)]
struct Round<'a> {
    /// From 1.
    #[schema(examples(3))]
    number: u32,
    starts_at: Time,
    ends_at: Time,
    /// True once every game has ended, or at `ends_at`, when open games are lost.
    over: bool,
    /// Null until the round is over.
    secret: Option<Spelled<'a>>,
    /// One for each member who plays in it, and for each who left once their game had ended. In
    /// `together`, all are of the one game.
    results: Vec<RoundResult<'a>>,
}

/// How far one member has got in a round.
#[derive(Serialize, ToSchema)]
struct RoundResult<'a> {
    /// The player's id. Once they are deleted or banned, it is an id that no player has.
    #[schema(value_type = String, format = "uuid")]
    player: Uuid,
    /// Plain text. Null where the player has none, or has been removed, deleted or banned.
    #[schema(examples("Ada"))]
    name: Option<&'a str>,
    status: Status,
    /// A winner's, once the round is over: by guesses, and then by time.
    #[schema(examples(1))]
    rank: Option<u8>,
    /// From `starts_at` to the game's end. Null until then.
    #[schema(examples(41.25))]
    seconds: Option<f64>,
    /// A row for each turn: its slots; for counts, that many `correct`, then `present`, then
    /// `absent`; for attributes one each, with a partial match as `present`.
    #[schema(value_type = Vec<Vec<Slot>>)]
    marks: &'a [Vec<Slot>],
}

impl<'a> Room<'a> {
    pub fn new(view @ RoomView { room, pack, .. }: &'a RoomView) -> Self {
        let member = |&room::Member { id, ref name, wins, .. }: &'a _| RoomMember {
            id,
            name: name.as_deref(),
            wins,
        };
        Self {
            code: &room.code,
            pack: &pack.about.id,
            preset: &pack.preset(room.setup.preset).id,
            rules: Rules::new(pack, &room.setup.rules),
            play: room.style,
            seconds: room.seconds,
            version: room.version,
            host: room.host().map(|host| host.id),
            claim: room.claim.map(|it| HostClaim { player: it.player, due_at: Time(it.due_at) }),
            members: room.members.iter().map(member).collect(),
            round: room.round.as_ref().map(|round| Round::new(view, round)),
            expires_at: Time(view.expires_at),
        }
    }
}

impl<'a> Round<'a> {
    fn new(view: &'a RoomView, round: &'a room::Round) -> Self {
        let result = |seat: &'a room::Seat| RoundResult {
            player: seat.player,
            name: view.room.name_on(seat),
            status: seat.attempt.status(),
            rank: seat.rank,
            seconds: round.time_of(&seat.attempt).map(|time| time.as_millis() as f64 / 1000.0),
            marks: &seat.attempt.marks,
        };
        Self {
            number: round.number,
            starts_at: Time(round.starts_at),
            ends_at: Time(round.ends_at),
            over: !round.is_in_play(),
            secret: view.secret.map(|secret| Spelled::new(&view.puzzle, secret)),
            results: round.seats.iter().map(result).collect(),
        }
    }
}
