//! Keeps count of which secrets have had their turn as each preset's daily. `secret::Draw` has the rules.

use std::sync::Arc;

use futures_util::future::try_join_all;
use jiff::civil::Date;

use super::dates::Daily;
use crate::clock::Moment;
use crate::format::ids;
use crate::game::DailySecret;
use crate::play::site::Zones;
use crate::play::storage::{Decision, Loaded, Records, unless_damaged};
use crate::refusal::Result;
use crate::rules::Puzzle;
use crate::secret::{Draw, FixedDate, Rotation, ScheduledDates, Secrets, ServerKey};
use crate::store::Id;

#[derive(Clone)]
pub struct Rotations {
    pub(in crate::play) records: Records,
    pub(in crate::play) key: Arc<ServerKey>,
    pub(in crate::play) zones: Arc<Zones>,
}

fn id_of(daily: &Daily) -> Id {
    ids::rotation(daily.pack_id(), daily.preset_id())
}

impl Rotations {
    /// Call it before a date that is not final is given a secret, so that the secret's turn counts.
    pub(super) async fn note(&self, daily: &Daily) -> Result<()> {
        let decide = async |loaded: Option<Loaded<Rotation>>, _| {
            let mut rotation = loaded.map(|loaded| loaded.value).unwrap_or_default();
            rotation.note(daily.date);
            Decision::write(&rotation, Moment::NEVER, ())
        };
        self.records.update(id_of(daily), decide).await
    }

    /// Notes a date that is not final, and gives the secrets that it draws. Where the date is
    /// `scheduled`, the caller uses those secrets instead.
    pub(super) async fn draw(&self, daily: &Daily, scheduled: &ScheduledDates) -> Result<Secrets> {
        let puzzle = daily.puzzle();
        let decide = async |loaded: Option<Loaded<Rotation>>, now| {
            let rotation = loaded.map(|loaded| loaded.value).unwrap_or_default();
            let draw = self.resume(&rotation, daily, &puzzle, scheduled, now).await?;
            let (secrets, rotation) = rotation.draw(draw, daily.date, self.today())?;
            Decision::write(&rotation, Moment::NEVER, secrets)
        };
        self.records.update(id_of(daily), decide).await
    }

    /// What each of `dailies` would draw. They are one preset's, in the order of their dates. It
    /// changes nothing.
    pub(super) async fn preview(
        &self,
        dailies: &[Daily],
        scheduled: &ScheduledDates,
    ) -> Result<Vec<Secrets>> {
        let Some(first) = dailies.first() else { return Ok(Vec::new()) };
        let rotation = self.records.load_or_default(id_of(first)).await?;
        let puzzle = first.puzzle();
        let mut draw =
            self.resume(&rotation, first, &puzzle, scheduled, self.records.now()).await?;
        Ok(dailies.iter().map(|daily| draw.secrets_of(daily.date, self.today())).collect())
    }

    /// The same for every request, whatever its own zone.
    fn today(&self) -> Date {
        self.zones.current().today(self.records.now(), None)
    }

    async fn resume<'a>(
        &'a self,
        rotation: &Rotation,
        daily: &'a Daily,
        puzzle: &'a Puzzle,
        scheduled: &ScheduledDates,
        now: Moment,
    ) -> Result<Draw<'a>> {
        let fixed = self.fixed_in(rotation, daily.pack_id(), daily.preset_id()).await?;
        let first_open = self.zones.current().first_open_date(now);
        let preset = (&*daily.pack, daily.preset_id(), puzzle);
        Ok(rotation.resume(&self.key, preset, fixed, scheduled, first_open)?)
    }

    /// A preset's dates that have been begun or chosen. Only dates that are final may be missing.
    pub(super) async fn fixed(&self, pack: &str, preset: &str) -> Result<Vec<FixedDate>> {
        let rotation = self.records.load_or_default(ids::rotation(pack, preset)).await?;
        self.fixed_in(&rotation, pack, preset).await
    }

    async fn fixed_in(
        &self,
        rotation: &Rotation,
        pack: &str,
        preset: &str,
    ) -> Result<Vec<FixedDate>> {
        let read = async |&date: &Date| unless_damaged(self.fixed_on(pack, preset, date).await);
        Ok(try_join_all(rotation.dates.iter().map(read)).await?.into_iter().flatten().collect())
    }

    async fn fixed_on(&self, pack: &str, preset: &str, date: Date) -> Result<Option<FixedDate>> {
        let stored = self.records.load(ids::day(pack, preset, date)).await?;
        let Some(DailySecret { secret, spellings, has_begun }) = stored.map(|it| it.value) else {
            return Ok(None);
        };
        let (spellings, is_chosen) = (spellings.open(&self.key)?, secret.is_chosen());
        Ok((has_begun || is_chosen).then_some(FixedDate { date, spellings, is_chosen, has_begun }))
    }
}
