//! `/v1/challenges`

use actix_web::web::{Path, Query};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::api::extract::{Allowance, App, Body, NoFields};
use crate::api::paging::{List, Paging};
use crate::api::reply::{self, Reply};
use crate::api::views::{Game, Guess, RankedPlayer, Rules, Time, Totals, chosen};
use crate::game::Status;
use crate::play::{self, Caller, Choice, Identity};
use crate::rules::RuleChanges;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub struct ChallengePath {
    /// The challenge's code.
    code: String,
}

/// The challenge to make.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"pack": "pin", "secret": "01234"})))]
pub struct NewChallenge {
    /// A pack's id.
    pack: String,
    /// One of the pack's presets. Left out, its `default_preset`.
    preset: Option<String>,
    rules: Option<RuleChanges>,
    /// One that the rules could have drawn, or any allowed word. Left out, the server draws it.
    secret: Option<Guess>,
    /// In place of `secret`: one for each board, and all different.
    #[schema(min_items = 1, max_items = 32)]
    secrets: Option<Vec<Guess>>,
}

/// One secret for many games, and how those games have gone.
#[derive(Serialize, ToSchema)]
struct Challenge<'a> {
    /// Safe in a URL. Whoever has it can play with no player, and so can learn the secret.
    #[schema(examples("k7w2xq9mfd4t"))]
    code: &'a str,
    /// The pack's id.
    #[schema(examples("pin"))]
    pack: &'a str,
    /// The preset that its rules started from.
    #[schema(examples("classic"))]
    preset: &'a str,
    rules: Rules<'a>,
    expires_at: Time,
    #[serde(flatten)]
    #[schema(inline)]
    totals: Totals,
}

/// One finished game of a challenge.
#[derive(Serialize, ToSchema)]
struct ChallengeResult {
    /// Null for an anonymous game, or once its player has been deleted.
    player: Option<RankedPlayer>,
    status: Status,
    /// How many were made.
    #[schema(examples(4))]
    guesses: u8,
    /// Whether the solver has helped.
    #[schema(examples(false))]
    assisted: bool,
    finished_at: Time,
}

impl<'a> Challenge<'a> {
    fn new(challenge: &'a play::Challenge) -> Self {
        Self {
            code: &challenge.link.code,
            pack: &challenge.pack.about.id,
            preset: &challenge.pack.preset(challenge.secret.setup.preset).id,
            rules: Rules::new(&challenge.pack, &challenge.secret.setup.rules),
            expires_at: Time(challenge.link.expires_at),
            totals: challenge.tally.clone().into(),
        }
    }
}

/// Make a challenge
///
/// One secret for many games: to dare friends, to put two players on one board, or to test a
/// frontend. It lives 30 days. A challenge is for friends, not for prizes.
#[utoipa::path(post, path = "/v1/challenges", tag = "challenges", request_body = NewChallenge,
    responses((status = 201, description = "The new challenge.", body = Challenge)))]
pub async fn create_challenge(app: App, caller: Caller, Body(new): Body<NewChallenge>) -> Reply {
    let choice =
        Choice { pack: new.pack, preset: new.preset, rules: new.rules.unwrap_or_default() };
    let chosen = chosen(new.secret, new.secrets)?;
    let challenge = app.challenges.create(&caller, &choice, chosen.as_ref()).await?;
    reply::created(format!("challenges/{}", challenge.link.code), &Challenge::new(&challenge))
}

/// Get a challenge
///
/// Its rules, and totals over its finished games. Never its secret.
#[utoipa::path(get, path = "/v1/challenges/{code}", tag = "challenges", params(ChallengePath),
    responses((status = 200, description = "The challenge.", body = Challenge)))]
pub async fn get_challenge(app: App, path: Path<ChallengePath>) -> Reply {
    reply::fresh(&Challenge::new(&app.challenges.get(&path.code).await?))
}

/// Get a challenge's results
///
/// Its latest 100 finished games, newest first, without those of banned players. It counts as at
/// least two requests.
#[utoipa::path(get, path = "/v1/challenges/{code}/results", tag = "challenges", params(ChallengePath, Paging),
    responses((status = 200, description = "A page of results.", body = List<ChallengeResult>)))]
pub async fn get_challenge_results(
    app: App,
    allowance: Allowance,
    identity: Identity,
    path: Path<ChallengePath>,
    Query(paging): Query<Paging>,
) -> Reply {
    let window = paging.window()?;
    allowance.charge_as(2)?;
    let results = window.page(app.challenges.results(identity, &path.code).await?);
    reply::fresh(&results.map(|play::ChallengeResult { player, ending }| ChallengeResult {
        player: player.map(RankedPlayer::from),
        status: ending.status,
        guesses: ending.guesses,
        assisted: ending.is_assisted,
        finished_at: Time(ending.at),
    }))
}

/// Play a challenge
///
/// Starts a game on the challenge's secret, with a salt and a commitment of its own. A player has
/// one game for each challenge. If they have played it and it has expired, they get no other.
#[utoipa::path(post, path = "/v1/challenges/{code}/games", tag = "challenges", params(ChallengePath),
    responses((status = 201, description = "The new game.", body = Game),
    (status = 200, description = "The game that this player already has for this challenge.", body = Game)))]
pub async fn accept_challenge(
    app: App,
    caller: Caller,
    path: Path<ChallengePath>,
    _: Body<NoFields>,
) -> Reply {
    let game = app.challenges.accept(&caller, &path.code).await?;
    if game.is_new() {
        reply::created(format!("../../games/{}", game.view.id), &Game::new(&game))
    } else {
        reply::fresh(&Game::new(&game))
    }
}
