//! `/v1/challenges`

use actix_web::web::{Path, Query};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use uuid::Uuid;

use crate::api::extract::{Allowance, App, Body, NoFields};
use crate::api::paging::{List, Paging};
use crate::api::problem::invalid;
use crate::api::reply::{self, Reply};
use crate::api::views::{Game, Guess, RankedPlayer, Rules, Time, Totals, chosen};
use crate::game::Status;
use crate::play::{self, Caller, Choice, Identity, SentChallenge};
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
    /// A pack's id. With `game`, it must be that game's.
    pack: String,
    /// One of the pack's presets. Left out, its `default_preset`, or the preset of `game`.
    preset: Option<String>,
    rules: Option<RuleChanges>,
    /// One that the rules could have drawn, or any allowed word. Left out, the server draws it.
    secret: Option<Guess>,
    /// In place of `secret`: one for each board, and all different.
    #[schema(min_items = 1, max_items = 32)]
    secrets: Option<Vec<Guess>>,
    /// The id of a finished game that is the caller's, or has no player. The challenge takes its rules
    /// and secrets, so leave out `rules`, `secret` and `secrets`.
    #[schema(value_type = Option<String>, format = "uuid")]
    game: Option<Uuid>,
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
    /// The player who made it from a game. Null if there is none, or they are deleted or banned.
    sender: Option<RankedPlayer>,
    /// Null unless it was made from a game, and once its sender is deleted or banned.
    to_beat: Option<ScoreToBeat>,
    expires_at: Time,
    #[serde(flatten)]
    #[schema(inline)]
    totals: Totals,
}

/// How the game went that a challenge was made from.
#[derive(Serialize, ToSchema)]
struct ScoreToBeat {
    status: Status,
    /// How many were made.
    #[schema(examples(4))]
    guesses: u8,
    /// Whether the solver had helped.
    #[schema(examples(false))]
    assisted: bool,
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

impl NewChallenge {
    fn first_field_that_its_game_gives(&self) -> Option<&'static str> {
        self.game?;
        let fields = [
            self.rules.as_ref().map(|_| "rules"),
            self.secret.as_ref().map(|_| "secret"),
            self.secrets.as_ref().map(|_| "secrets"),
        ];
        fields.into_iter().flatten().next()
    }
}

impl<'a> Challenge<'a> {
    fn new(challenge: &'a play::Challenge) -> Self {
        Self {
            code: &challenge.link.code,
            pack: &challenge.pack.about.id,
            preset: &challenge.pack.preset(challenge.secret.setup.preset).id,
            rules: Rules::new(&challenge.pack, &challenge.secret.setup.rules),
            sender: challenge.sender.clone().map(RankedPlayer::from),
            to_beat: challenge.source.map(|game| ScoreToBeat {
                status: game.status,
                guesses: game.guesses,
                assisted: game.is_assisted,
            }),
            expires_at: Time(challenge.link.expires_at),
            totals: challenge.tally.clone().into(),
        }
    }
}

/// Make a challenge
///
/// One secret for many games: to dare friends, to put two players on one board, or to test a
/// frontend. It lives 30 days. A challenge is for friends, not for prizes. One that is made from a
/// `game` names the caller as its sender, and shows their score.
#[utoipa::path(post, path = "/v1/challenges", tag = "challenges", request_body = NewChallenge,
    responses((status = 201, description = "The new challenge.", body = Challenge),
    (status = 200, description = "The challenge that the caller has already made from this `game`.", body = Challenge)))]
pub async fn create_challenge(app: App, caller: Caller, Body(new): Body<NewChallenge>) -> Reply {
    if let Some(field) = new.first_field_that_its_game_gives() {
        let detail = format!("`game` gives the rules and the secrets, so leave out `{field}`.");
        return Err(invalid(&format!("/{field}"), detail));
    }
    let choice =
        Choice { pack: new.pack, preset: new.preset, rules: new.rules.unwrap_or_default() };
    let SentChallenge { challenge, is_new } = match new.game {
        Some(game) => app.challenges.create_from_game(&caller, game, &choice).await?,
        None => {
            let chosen = chosen(new.secret, new.secrets)?;
            let challenge = app.challenges.create(&caller, &choice, chosen.as_ref()).await?;
            SentChallenge { challenge, is_new: true }
        }
    };
    if is_new {
        reply::created(format!("challenges/{}", challenge.link.code), &Challenge::new(&challenge))
    } else {
        reply::fresh(&Challenge::new(&challenge))
    }
}

/// Get a challenge
///
/// Its rules, and totals over its finished games. Never its secret.
#[utoipa::path(get, path = "/v1/challenges/{code}", tag = "challenges", params(ChallengePath),
    responses((status = 200, description = "The challenge.", body = Challenge)))]
pub async fn get_challenge(app: App, identity: Identity, path: Path<ChallengePath>) -> Reply {
    reply::fresh(&Challenge::new(&app.challenges.get(identity, &path.code).await?))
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
/// Its `sender` gets none.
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
