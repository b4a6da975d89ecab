//! The solver's help with a game. It is given the hints, and never the secret.

use std::sync::Arc;

use super::queue::Client;
use super::{Game, Identity, Play, Result};
use crate::solver::{Advice, Case, TurnAnalysis};

fn case_of(game: &Game) -> Case {
    Case {
        puzzle: game.puzzle.clone(),
        revision: game.pack.revision.0,
        is_chosen: game.record.origin.sealed().is_some_and(|sealed| sealed.is_chosen),
        turns: game.turns().to_vec(),
    }
}

/// A request with the operator key has no address of its own: a bot speaks for many people.
fn client(address: Option<u32>, identity: Identity, game: &Game) -> Client {
    address
        .map_or_else(|| identity.player.map_or(game.id, |member| member.id).as_u128(), Client::from)
}

impl Play {
    /// The game is stored as assisted before the advice leaves, and a refusal leaves it unmarked.
    pub async fn assist(
        &self,
        identity: Identity,
        address: Option<u32>,
        id: &str,
        wants_guess: bool,
    ) -> Result<(Game, Advice)> {
        let (game, ()) =
            self.change_game(identity, id, |game, _| Ok((false, game.require_playing()?))).await?;
        let (case, adviser) = (case_of(&game), Arc::clone(&self.adviser));
        let advice = self
            .queue
            .run(client(address, identity, &game), move || adviser.advise(&case, wants_guess))
            .await?;
        let (game, ()) =
            self.change_game(identity, id, |game, _| Ok((game.mark_assisted()?, ()))).await?;
        Ok((game, advice))
    }

    pub async fn analyse(
        &self,
        identity: Identity,
        address: Option<u32>,
        id: &str,
    ) -> Result<(Game, Vec<TurnAnalysis>)> {
        let game = self.game(identity, id).await?;
        game.require_finished("An analysis")?;
        let (case, adviser) = (case_of(&game), Arc::clone(&self.adviser));
        let turns = self
            .queue
            .run(client(address, identity, &game), move || adviser.analyse(&case))
            .await?;
        Ok((game, turns))
    }
}
