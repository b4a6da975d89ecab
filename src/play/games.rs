//! Starting, reading and playing games.

use std::sync::Arc;
use std::time::Duration;

use jiff::civil::Date;
use uuid::Uuid;

use super::game::Game;
use super::game_record::{GameRecord, Origin, Owner, Stage};
use super::player::{LONGEST_LIFETIME, OpenGame, PlayerRecord};
use super::records::{Decision, Held, encode};
use super::{Caller, Choice, Identity, Play, Result, random_id, share};
use crate::clock::Moment;
use crate::pack::Pack;
use crate::refusal::{Code, Refusal};
use crate::rules::{Rules, Typed};
use crate::secret::Secret;

/// Far longer than a request can take.
const STORED_WITHIN: Duration = Duration::from_secs(10 * 60);

pub struct Guessed {
    pub game: Game,
    /// A position in the game's turns.
    pub turn: usize,
    pub duplicate: bool,
}

/// A game that is about to begin.
pub(super) struct Setup {
    pub id: Uuid,
    pub pack: Arc<Pack>,
    pub preset: u8,
    pub rules: Rules,
    pub origin: Origin,
}

impl Setup {
    pub fn open_game(&self, date: Option<Date>, stored_by: Moment) -> OpenGame {
        let (pack, preset) = (self.pack.about.id.clone(), self.pack.preset(self.preset).id.clone());
        OpenGame { game: self.id.into_bytes(), pack, preset, date, counts: false, stored_by }
    }

    fn counts_in_stats(&self) -> bool {
        let own_rules = &self.pack.preset(self.preset).rules;
        matches!(self.origin, Origin::Drawn)
            && *own_rules == Rules { mode: own_rules.mode, ..self.rules.clone() }
    }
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
        self.start_game(
            caller,
            Setup { id: random_id(), pack, preset, rules, origin: Origin::Drawn },
        )
        .await
    }

    pub(super) async fn start_game(&self, caller: &Caller, setup: Setup) -> Result<Game> {
        (caller.charge_record)()?;
        if let Some(member) = caller.identity.player {
            let now = self.now();
            let open = setup.counts_in_stats().then(|| setup.open_game(None, now + STORED_WITHIN));
            let enrol = |player: &mut PlayerRecord| {
                player.list_game(setup.id.into_bytes(), open.clone());
                Ok(())
            };
            Box::pin(self.enrol(member, now + self.settings.game_ttl, enrol)).await?;
        }
        Ok(self.store_game(caller.identity, setup).await?.0)
    }

    /// The game with the setup's id, and whether this call made it.
    pub(super) async fn store_game(
        &self,
        identity: Identity,
        setup: Setup,
    ) -> Result<(Game, bool)> {
        let (Setup { id, pack, preset, rules, origin }, now) = (setup, self.now());
        let puzzle = pack.puzzle(rules.clone());
        let secret = Secret::of_game(&self.key, id, &puzzle, origin.sealed())?;
        let record = GameRecord {
            revision: pack.revision,
            preset,
            rules,
            commitment: secret.commit(&self.key, id, &puzzle),
            origin,
            owner: identity.player.map(|member| Owner { handle: member.handle, unsettled: None }),
            created_at: now,
            finished_at: None,
            resigned: false,
            assisted: false,
            turns: Default::default(),
        };
        let mut game = Game::new(id, pack, record, now);
        game.player = identity.player;
        let stored_until = self.renew(&mut game, Stage::default(), now).await?;
        match self.insert(id.into_bytes(), &game.record, stored_until, now).await {
            Ok(true) => {}
            Ok(false) => {
                return Ok((
                    Box::pin(self.find_game(identity, id)).await?.ok_or_else(not_found)?,
                    false,
                ));
            }
            Err(refusal) => {
                if let (Code::StoreFull, Some(member)) = (refusal.code, identity.player) {
                    Box::pin(self.withdraw(member, id.into_bytes())).await?;
                }
                return Err(refusal);
            }
        }
        self.metrics.games_begun.get_or_create(&[("pack", game.pack.about.id.clone())]).inc();
        self.settle_game(&game).await?;
        Ok((game, true))
    }

    /// Renews a game that has changed since it was at `stage`, and says how long to store it.
    async fn renew(&self, game: &mut Game, stage: Stage, now: Moment) -> Result<Moment> {
        let record = &mut game.record;
        let kept_from = record
            .daily()
            .filter(|_| record.owner.is_some())
            .map_or(now, |daily| now.max(daily.day.final_at));
        game.expires_at = kept_from + self.settings.game_ttl;
        let mut stored_until = game.expires_at;
        if (record.is_unsettled() || record.stage() != stage)
            && let Some(owner) = &mut record.owner
        {
            owner.unsettled = Some(game.expires_at);
            stored_until = stored_until.max(now + LONGEST_LIFETIME);
        }
        self.keep_revision(&game.pack, game.expires_at, now).await?;
        Ok(stored_until)
    }

    pub async fn game(&self, identity: Identity, id: &str) -> Result<Game> {
        self.find_game(identity, parse_id(id)?).await?.ok_or_else(not_found)
    }

    pub(super) async fn find_game(&self, identity: Identity, id: Uuid) -> Result<Option<Game>> {
        match self.visit(identity, id, |_, _| Ok((false, ()))).await {
            Err(refusal) if refusal.code == Code::GameNotFound => Ok(None),
            visited => Ok(Some(visited?.0)),
        }
    }

    pub async fn guess(&self, identity: Identity, id: &str, typed: &Typed) -> Result<Guessed> {
        let play = |game: &mut Game, now| {
            game.guess(&self.key, typed, now).map(|(turn, is_new)| (is_new, (turn, !is_new)))
        };
        let (game, (turn, duplicate)) = self.change_game(identity, id, play).await?;
        Ok(Guessed { game, turn, duplicate })
    }

    pub async fn resign(&self, identity: Identity, id: &str) -> Result<Game> {
        Ok(self.change_game(identity, id, |game, now| Ok((game.resign(now), ()))).await?.0)
    }

    pub async fn share(&self, identity: Identity, id: &str) -> Result<String> {
        let game = self.game(identity, id).await?;
        game.require_finished("Sharing")?;
        Ok(share::text(&game))
    }

    pub(super) async fn change_game<T>(
        &self,
        identity: Identity,
        id: &str,
        change: impl Fn(&mut Game, Moment) -> Result<(bool, T)>,
    ) -> Result<(Game, T)> {
        self.visit(identity, parse_id(id)?, |game, now| {
            game.require_right(identity).and_then(|()| change(game, now))
        })
        .await
    }

    /// Applies `change`, which says whether it changed anything, and stores the game if it did.
    /// Every visit settles the game, so a retry completes what a crash cut short.
    async fn visit<T>(
        &self,
        identity: Identity,
        id: Uuid,
        change: impl Fn(&mut Game, Moment) -> Result<(bool, T)>,
    ) -> Result<(Game, T)> {
        let decide = async |held: Option<Held<GameRecord>>, now| {
            let Held { value: record, expires_at } = held.ok_or_else(not_found)?;
            let (expires_at, stage) = (record.expiry(expires_at), record.stage());
            if expires_at <= now {
                return Err(not_found());
            }
            let pack = self.revision(record.revision, record.preset, &record.rules).await?;
            let mut game = Game::new(id, pack, record, expires_at);
            if !game.turns().iter().all(|&turn| game.puzzle.holds_turn(turn)) {
                return Err(Refusal::internal("a game is damaged: a turn does not fit its rules"));
            }
            let ran_out = game.lose_if_date_is_final(now);
            let (changed, answer) = change(&mut game, now)?;
            if !(changed || ran_out) {
                return Ok(Decision::Leave((game, false, answer)));
            }
            let stored_until = self.renew(&mut game, stage, now).await?;
            Ok(Decision::Write(encode(&game.record, stored_until)?, (game, true, answer)))
        };
        let (mut game, changed, answer) = self.update(id.into_bytes(), decide).await?;
        if changed && game.is_finished() {
            let labels =
                [("pack", game.pack.about.id.clone()), ("status", game.status().to_string())];
            self.metrics.games_ended.get_or_create(&labels).inc();
        }
        game.player = self.owner_of(&game.record, identity).await?;
        self.settle_game(&game).await?;
        Ok((game.revealed_if_finished(&self.key)?, answer))
    }
}
