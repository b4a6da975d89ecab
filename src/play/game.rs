//! One game: what is stored, and what follows from it.

use std::sync::Arc;

use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::caller::Member;
use super::game_record::{DailyLink, GameRecord, Origin};
use super::{Identity, Result};
use crate::clock::Moment;
use crate::pack::{Pack, Preset};
use crate::refusal::{Code, Refusal};
use crate::rules::{Puzzle, Turn, Typed};
use crate::secret::{Commitment, Reveal, Secret, ServerKey};

/// `lost`: the guesses ran out, or a ranked daily's date became final. `resigned`: the player gave up.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema, strum::Display, strum::EnumString,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Status {
    Playing,
    Won,
    Lost,
    Resigned,
}

/// A game as anyone with its id may see it.
pub struct Game {
    pub id: Uuid,
    pub pack: Arc<Pack>,
    pub puzzle: Puzzle,
    pub expires_at: Moment,
    pub player: Option<Member>,
    pub(super) record: GameRecord,
    reveal: Option<Reveal>,
}

impl Game {
    pub(super) fn new(id: Uuid, pack: Arc<Pack>, record: GameRecord, expires_at: Moment) -> Self {
        Self {
            id,
            puzzle: pack.puzzle(record.rules.clone()),
            pack,
            expires_at,
            player: None,
            record,
            reveal: None,
        }
    }

    pub fn preset(&self) -> &Preset {
        self.pack.preset(self.record.preset)
    }

    pub fn turns(&self) -> &[Turn] {
        &self.record.turns
    }

    pub fn status(&self) -> Status {
        self.record.status()
    }

    pub fn daily(&self) -> Option<DailyLink> {
        self.record.daily()
    }

    pub fn is_assisted(&self) -> bool {
        self.record.assisted
    }

    pub fn is_finished(&self) -> bool {
        self.record.finished_at.is_some()
    }

    pub fn guesses_left(&self) -> usize {
        usize::from(self.record.rules.max_guesses).saturating_sub(self.turns().len())
    }

    pub fn commitment(&self) -> Commitment {
        self.record.commitment
    }

    pub fn created_at(&self) -> Moment {
        self.record.created_at
    }

    pub fn finished_at(&self) -> Option<Moment> {
        self.record.finished_at
    }

    pub fn challenge(&self) -> Option<&str> {
        match &self.record.origin {
            Origin::Challenge(_, link) => Some(&link.code),
            _ => None,
        }
    }

    pub fn reveal(&self) -> Option<&Reveal> {
        self.reveal.as_ref()
    }

    /// A player's game is changed only by that player, or by the operator.
    pub(super) fn require_right(&self, identity: Identity) -> Result<()> {
        match &self.record.owner {
            Some(owner) if !identity.is_operator() && identity.player.is_none_or(|member| member.handle != owner.handle) => {
                Err(identity.refuse("This game is a player's. Only their credential, or the operator key alone, may change it."))
            }
            _ => Ok(()),
        }
    }

    /// Whether it was ranked and open, and is now lost.
    pub(super) fn lose_if_date_is_final(&mut self, now: Moment) -> bool {
        let lost_at = self
            .record
            .ranked_day()
            .map(|day| day.final_at)
            .filter(|&final_at| final_at <= now && !self.is_finished());
        self.record.finished_at = self.record.finished_at.or(lost_at);
        lost_at.is_some()
    }

    /// Refuses `what` while the game is in play.
    pub(super) fn require_finished(&self, what: &str) -> Result<()> {
        let detail =
            || format!("{what} needs a finished game. Play this one to its end, or resign.");
        if self.is_finished() { Ok(()) } else { Err(Refusal::new(Code::GameNotOver, detail())) }
    }

    pub(super) fn require_playing(&self) -> Result<()> {
        let detail = || format!("This game is over: it was {}. Start a new one.", self.status());
        if self.is_finished() { Err(Refusal::new(Code::GameOver, detail())) } else { Ok(()) }
    }

    /// Takes a guess. Gives the position of its turn, and whether that turn is new.
    pub(super) fn guess(
        &mut self,
        key: &ServerKey,
        typed: &Typed,
        now: Moment,
    ) -> Result<(usize, bool)> {
        let parsed = self.puzzle.parse(typed);
        if let Some(earlier) =
            self.turns().iter().position(|turn| parsed.as_ref() == Ok(&turn.guess))
        {
            return Ok((earlier, false));
        }
        self.require_playing()?;
        let guess = parsed
            .and_then(|guess| self.puzzle.check_mode(self.turns(), guess).map(|()| guess))
            .map_err(|refusal| refusal.at("/guess"))?;

        let mark = self.secret(key)?.score(&self.puzzle, guess);
        self.record.turns.push(Turn { guess, mark });
        if mark.won() || self.guesses_left() == 0 {
            self.record.finished_at = Some(now);
        }
        Ok((self.turns().len() - 1, true))
    }

    /// False if it was marked already.
    pub(super) fn mark_assisted(&mut self) -> Result<bool> {
        self.require_playing()?;
        Ok(!std::mem::replace(&mut self.record.assisted, true))
    }

    /// False if the game had ended already.
    pub(super) fn resign(&mut self, now: Moment) -> bool {
        let was_playing = !self.is_finished();
        if was_playing {
            self.record.resigned = true;
            self.record.finished_at = Some(now);
        }
        was_playing
    }

    /// The one place where a secret is let out. Call it only once the game is stored as it stands.
    pub(super) fn revealed_if_finished(mut self, key: &ServerKey) -> Result<Self> {
        if self.is_finished() {
            self.reveal = Some(self.secret(key)?.reveal(key, self.id));
        }
        Ok(self)
    }

    fn secret(&self, key: &ServerKey) -> Result<Secret> {
        Ok(Secret::recover(
            key,
            self.id,
            &self.puzzle,
            self.record.origin.sealed(),
            self.record.commitment,
        )?)
    }
}
