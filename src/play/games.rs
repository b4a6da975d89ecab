//! Starting, reading and playing games.

use std::sync::Arc;

use uuid::Uuid;

use super::game::{Game, GameRecord, Origin};
use super::records::{Decision, Held, encode};
use super::{Caller, Choice, Play, Result, share};
use crate::clock::Moment;
use crate::pack::Pack;
use crate::refusal::{Code, Refusal};
use crate::rules::{Rules, Typed};
use crate::secret::Secret;

pub struct Guessed {
    pub game: Game,
    /// A position in the game's turns.
    pub turn: usize,
    pub duplicate: bool,
}

fn not_found() -> Refusal {
    Refusal::new(Code::GameNotFound, "There is no game with this id. It may have expired.")
}

fn parse_id(id: &str) -> Result<Uuid> {
    Uuid::try_parse(id).map_err(|_| not_found())
}

impl Play {
    pub async fn create_game(&self, caller: &Caller, choice: &Choice) -> Result<Game> {
        let (pack, preset, rules) = self.resolve(choice)?;
        self.start_game(caller, pack, preset, rules, Origin::Drawn).await
    }

    pub(super) async fn start_game(
        &self,
        caller: &Caller,
        pack: Arc<Pack>,
        preset: u8,
        rules: Rules,
        origin: Origin,
    ) -> Result<Game> {
        let (id, now) = (uuid::Builder::from_random_bytes(rand::random()).into_uuid(), self.now());
        let puzzle = pack.puzzle(rules.clone());
        let secret = match origin.sealed() {
            Some(sealed) => sealed.open(&self.key)?,
            None => Secret::draw(&self.key, id, &puzzle),
        };
        let record = GameRecord {
            revision: pack.revision,
            preset,
            rules,
            commitment: secret.commit(&self.key, id, &puzzle),
            origin,
            created_at: now,
            finished_at: None,
            resigned: false,
            turns: Default::default(),
        };
        let expires_at = now + self.settings.game_ttl;
        (caller.charge_record)()?;
        self.keep_revision(&pack, expires_at, now).await?;
        if !self.insert(id.into_bytes(), &record, expires_at, now).await? {
            return Err(Refusal::internal("a random game id was taken"));
        }
        self.metrics.games_begun.get_or_create(&[("pack", pack.about.id.clone())]).inc();
        Ok(Game::new(id, pack, record, expires_at))
    }

    pub async fn game(&self, id: &str) -> Result<Game> {
        Ok(self.change_game(id, |_, _| Ok((false, ()))).await?.0)
    }

    pub async fn guess(&self, id: &str, typed: &Typed) -> Result<Guessed> {
        let play = |game: &mut Game, now| {
            game.guess(&self.key, typed, now).map(|(turn, is_new)| (is_new, (turn, !is_new)))
        };
        let (game, (turn, duplicate)) = self.change_game(id, play).await?;
        Ok(Guessed { game, turn, duplicate })
    }

    pub async fn resign(&self, id: &str) -> Result<Game> {
        Ok(self.change_game(id, |game, now| Ok((game.resign(now), ()))).await?.0)
    }

    pub async fn share(&self, id: &str) -> Result<String> {
        let game = self.game(id).await?;
        game.require_finished("Sharing")?;
        Ok(share::text(&game))
    }

    /// Applies `change`, which says whether it changed anything, and stores the game if it did.
    /// A finished game is settled on every visit, so a retry completes what a crash cut short.
    async fn change_game<T>(
        &self,
        id: &str,
        change: impl Fn(&mut Game, Moment) -> Result<(bool, T)>,
    ) -> Result<(Game, T)> {
        let id = parse_id(id)?;
        let decide = async |held: Option<Held<GameRecord>>, now| {
            let Held { value: record, expires_at } = held.ok_or_else(not_found)?;
            let mut game = Game::new(id, self.revision(record.revision).await?, record, expires_at);
            let (changed, answer) = change(&mut game, now)?;
            if !changed {
                return Ok(Decision::Leave((game, false, answer)));
            }
            game.expires_at = now + self.settings.game_ttl;
            self.keep_revision(&game.pack, game.expires_at, now).await?;
            Ok(Decision::Write(encode(&game.record, game.expires_at)?, (game, true, answer)))
        };
        let (game, changed, answer) = self.update(id.into_bytes(), decide).await?;
        if changed && game.is_finished() {
            self.metrics
                .games_ended
                .get_or_create(&[
                    ("pack", game.pack.about.id.clone()),
                    ("status", game.status().to_string()),
                ])
                .inc();
        }
        if let Origin::Challenge(_, link) = &game.record.origin
            && game.is_finished()
        {
            self.count_in_challenge(&game, link).await?;
        }
        Ok((game.revealed_if_finished(&self.key)?, answer))
    }
}
