//! `/v1/rooms`

use std::num::NonZeroU32;
use std::ops::RangeInclusive;

use actix_web::web::Path;
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};

use crate::api::extract::{App, Body, NoFields, PlayerPath, RoomPath};
use crate::api::problem::invalid;
use crate::api::reply::{self, Reply};
use crate::api::views::{Game, Room};
use crate::play::{Caller, Choice, Identity};
use crate::refusal::{Facts, Refusal};
use crate::room::Style;
use crate::rules::{RuleChanges, Whole};

const SECONDS: RangeInclusive<u16> = 5..=3600;
const DEFAULT_SECONDS: u16 = 300;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub struct RoundPath {
    /// The round's `number`.
    #[param(value_type = u32, minimum = 1, example = 1)]
    number: String,
}

/// The room to make.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"pack": "words"}), json!({"pack": "pin", "play": "together", "seconds": 60})))]
pub struct NewRoom {
    /// A pack's id.
    pack: String,
    /// One of the pack's presets. Left out, its `default_preset`.
    preset: Option<String>,
    rules: Option<RuleChanges>,
    /// Left out, `race`.
    play: Option<Style>,
    /// A round's length. Left out, 300.
    #[schema(value_type = Option<u16>, minimum = 5, maximum = 3600)]
    seconds: Option<Whole>,
}

/// Make a room
///
/// The caller, a player, is its host. It plays on one board and with no adversary, and expires a day
/// after its last change.
#[utoipa::path(post, path = "/v1/rooms", tag = "rooms", request_body = NewRoom,
    responses((status = 201, description = "The new room.", body = Room)))]
pub async fn create_room(app: App, caller: Caller, Body(new): Body<NewRoom>) -> Reply {
    let seconds = new.seconds.map_or(Ok(DEFAULT_SECONDS), |it| it.within("seconds", SECONDS));
    let facts = Facts::BadRoundTime { min: *SECONDS.start(), max: *SECONDS.end() };
    let seconds = seconds.map_err(|detail| Refusal::of(facts, detail).at("/seconds"))?;
    let choice =
        Choice { pack: new.pack, preset: new.preset, rules: new.rules.unwrap_or_default() };
    let view = app.hosting.create(&caller, &choice, new.play.unwrap_or_default(), seconds).await?;
    reply::created(format!("rooms/{}", view.room.code), &Room::new(&view))
}

/// Get a room
///
/// It needs only the code.
#[utoipa::path(get, path = "/v1/rooms/{code}", tag = "rooms", params(RoomPath),
    responses((status = 200, description = "The room.", body = Room)))]
pub async fn get_room(app: App, path: Path<RoomPath>) -> Reply {
    reply::fresh(&Room::new(&app.hosting.get(&path.code).await?))
}

/// Join a room
///
/// Who joins during a race plays from the next round.
#[utoipa::path(put, path = "/v1/rooms/{code}/members/me", tag = "rooms", params(RoomPath),
    responses((status = 204, description = "The player is in the room.")))]
pub async fn join_room(
    app: App,
    identity: Identity,
    path: Path<RoomPath>,
    _: Body<NoFields>,
) -> Reply {
    reply::done(app.hosting.join(identity, &path.code).await)
}

/// Leave a room
///
/// Your wins go with you. Your result in the latest round stays, if your game has ended. If the host
/// leaves, the member who joined earliest is host.
#[utoipa::path(delete, path = "/v1/rooms/{code}/members/me", tag = "rooms", params(RoomPath),
    responses((status = 204, description = "The player is not in the room.")))]
pub async fn leave_room(
    app: App,
    identity: Identity,
    path: Path<RoomPath>,
    _: Body<NoFields>,
) -> Reply {
    reply::done(app.hosting.leave(identity, &path.code).await)
}

/// Remove a member from a room
///
/// For the host, or the operator. That player cannot come back. A host who has taken over cannot
/// remove a member who joined before they did.
#[utoipa::path(delete, path = "/v1/rooms/{code}/members/{id}", tag = "rooms", params(RoomPath, PlayerPath),
    responses((status = 204, description = "The player is not in the room.")))]
pub async fn remove_room_member(
    app: App,
    identity: Identity,
    (path, player): (Path<RoomPath>, Path<PlayerPath>),
    _: Body<NoFields>,
) -> Reply {
    reply::done(app.hosting.remove(identity, &path.code, &player.id).await)
}

/// Take over as host, or stay host
///
/// A member's first call makes a `claim`, which is due in 10 seconds. The host refuses it with this
/// same call. If the claim still stands at its `due_at`, its maker's next call within a minute makes
/// them host. While one member's claim stands, another's call changes nothing. The member who joined
/// earliest needs no claim, and takes the room back at once. A member with a token cannot replace a
/// host who has an `external_id`.
#[utoipa::path(put, path = "/v1/rooms/{code}/host", tag = "rooms", params(RoomPath),
    responses((status = 200, description = "The room.", body = Room)))]
pub async fn claim_host(
    app: App,
    identity: Identity,
    path: Path<RoomPath>,
    _: Body<NoFields>,
) -> Reply {
    reply::fresh(&Room::new(&app.hosting.claim_host(identity, &path.code).await?))
}

/// Start a round
///
/// For the host. It has a new secret, and starts in 3 seconds. All its games count against the limits of
/// the host's address now, so that none is refused later.
#[utoipa::path(post, path = "/v1/rooms/{code}/rounds", tag = "rooms", params(RoomPath),
    responses((status = 201, description = "The room, with its new round.", body = Room)))]
pub async fn start_round(
    app: App,
    caller: Caller,
    path: Path<RoomPath>,
    _: Body<NoFields>,
) -> Reply {
    let view = app.hosting.start_round(&caller, &path.code).await?;
    reply::created(format!("../{}", view.room.code), &Room::new(&view))
}

/// End a round
///
/// For the host, or the operator. The round's time runs out now, even during its countdown: games in
/// play are lost, and the secret shows. For a round that is over it changes nothing.
#[utoipa::path(post, path = "/v1/rooms/{code}/rounds/{number}/end", tag = "rooms", params(RoomPath, RoundPath),
    responses((status = 200, description = "The room.", body = Room)))]
pub async fn end_round(
    app: App,
    identity: Identity,
    (path, round): (Path<RoomPath>, Path<RoundPath>),
    _: Body<NoFields>,
) -> Reply {
    let number: NonZeroU32 = (round.number.parse())
        .map_err(|_| invalid("number", "A round's `number` is a whole number, from 1."))?;
    reply::fresh(&Room::new(&app.hosting.end_round(identity, &path.code, number.get()).await?))
}

/// Get your game in a room
///
/// That of the latest round, from its `starts_at` on. Play it by the usual routes.
#[utoipa::path(get, path = "/v1/rooms/{code}/games/me", tag = "rooms", params(RoomPath),
    responses((status = 200, description = "The game.", body = Game)))]
pub async fn get_my_room_game(app: App, caller: Caller, path: Path<RoomPath>) -> Reply {
    reply::fresh(&Game::new(&app.hosting.own_game(&caller, &path.code).await?))
}
