//! Where a daily's secret has several values for a clue, they take turns from one of its dates to the
//! next. `secret::ClueTurns` has the rules.

use std::sync::Arc;

use super::dates::Daily;
use super::secrets::Playable;
use crate::clock::Moment;
use crate::format::ids;
use crate::play::storage::{Decision, Loaded, Records};
use crate::refusal::Result;
use crate::rules::{ClueRule, ClueValue, Effect};
use crate::secret::{ClueDraw, ClueTurns, Secrets, ServerKey};
use crate::store::Id;

#[derive(Clone)]
pub struct DailyClues {
    pub(in crate::play) records: Records,
    pub(in crate::play) key: Arc<ServerKey>,
}

impl DailyClues {
    /// The same for each game of the date. `None` where no clue of the rules is drawn from several.
    pub(super) async fn draw(
        &self,
        daily: &Daily,
        playable: &Playable,
    ) -> Result<Option<Box<ClueDraw>>> {
        let pick = async |id, values: &[ClueValue], position| {
            let decide = async |loaded: Option<Loaded<ClueTurns>>, _| {
                let turns = loaded.map(|loaded| loaded.value).unwrap_or_default();
                match self.take_turn(&turns, daily, values, position)? {
                    (pick, Some(changed)) => Decision::write(&changed, Moment::NEVER, pick),
                    (pick, None) => Ok(Decision::Leave(pick)),
                }
            };
            self.records.update(id, decide).await
        };
        self.draw_by(daily, playable, pick).await
    }

    /// What `draw` will give once the `earlier` dates of the same secret have been played. It changes
    /// nothing.
    pub(super) async fn foresee(
        &self,
        daily: &Daily,
        playable: &Playable,
        earlier: &[Daily],
    ) -> Result<Box<ClueDraw>> {
        let pick = async |id, values: &[ClueValue], position| {
            let mut turns = self.records.load_or_default(id).await?;
            for other in earlier {
                turns = self.take_turn(&turns, other, values, position)?.1.unwrap_or(turns);
            }
            Ok(self.take_turn(&turns, daily, values, position)?.0)
        };
        let draw = self.draw_by(daily, playable, pick).await?;
        Ok(draw.unwrap_or_else(|| ClueDraw::named(&daily.day.id).into()))
    }

    /// `pick` gets the id of a clue's turns, the secret's values for it, and its position in the rules.
    async fn draw_by(
        &self,
        daily: &Daily,
        playable: &Playable,
        pick: impl AsyncFn(Id, &[ClueValue], usize) -> Result<usize>,
    ) -> Result<Option<Box<ClueDraw>>> {
        let (puzzle, kind) = (playable.puzzle(), &playable.pack.kind);
        let key_if_drawn = |rule: &ClueRule| {
            let clue = kind.describe_clue(rule.source).filter(|clue| clue.has_several)?;
            (rule.effect != Some(Effect::InTurn)).then_some(clue.key)
        };
        let rules = &puzzle.rules().clues;
        if rules.iter().all(|rule| key_if_drawn(rule).is_none()) {
            return Ok(None);
        }
        let secret = Secrets::open(&self.key, &puzzle, &playable.secret.sealed)?.disclose()[0];
        let entry = puzzle.show(secret).entry.map_or("", |shown| &shown.entry.id);
        let rotation = ids::rotation(daily.pack_id(), daily.preset_id());
        let (draw, mut picks) = (ClueDraw::named(&daily.day.id), vec![0; rules.len()]);
        for (position, rule) in rules.iter().enumerate() {
            if let Some(clue) = key_if_drawn(rule) {
                let id = ids::clue_turns(&self.key, rotation, entry, &clue);
                picks[position] = pick(id, &puzzle.clues_of(secret, rule.source), position).await?;
            }
        }
        Ok(Some(draw.with_picks(&self.key, picks)?.into()))
    }

    fn take_turn(
        &self,
        turns: &ClueTurns,
        daily: &Daily,
        values: &[ClueValue],
        position: usize,
    ) -> Result<(usize, Option<ClueTurns>)> {
        let seed = ClueDraw::named(&daily.day.id).seed(&self.key, position);
        let is_archive = self.records.now() >= daily.day.final_at;
        Ok(turns.take(&self.key, values, (daily.date, is_archive), seed)?)
    }
}
