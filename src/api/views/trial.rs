//! A game that the operator has begun, to see how it plays.

use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::api::middleware::preview;
use crate::play::Play;

/// A game to try. It is nobody's, and whoever has its id can play it.
#[derive(Serialize, ToSchema)]
pub struct Trial {
    /// The game's id.
    #[schema(value_type = String, format = "uuid")]
    game: Uuid,
    /// Where the page plays it, relative to the API's root. The console may frame it.
    url: String,
}

impl Trial {
    pub fn new(play: &Play, game: Uuid) -> Self {
        Self { game, url: format!("{}#/game/{game}", preview::link(play)) }
    }
}
