//! The operator's view of a preset's dates: each one's secret and turnout, and a trial of it. Looking
//! fixes no secret.

use std::sync::Arc;

use futures_util::future::try_join_all;
use jiff::ToSpan;
use jiff::civil::Date;
use uuid::Uuid;

use super::clues::DailyClues;
use super::dates::{Daily, Dates};
use super::secrets::{DailySecrets, Disclosed, Playable, Scheduled};
use crate::clock::Clock;
use crate::play::caller::Identity;
use crate::play::games::{Games, Turnout};
use crate::play::packs::Choice;
use crate::player::Tally;
use crate::refusal::Result;
use crate::rules::Item;

pub struct Calendar {
    pub(in crate::play) dates: Dates,
    pub(in crate::play) secrets: Arc<DailySecrets>,
    pub(in crate::play) clues: DailyClues,
    pub(in crate::play) turnout: Arc<Turnout>,
    pub(in crate::play) games: Arc<Games>,
    pub(in crate::play) clock: Arc<dyn Clock>,
}

pub struct CalendarDay {
    pub scheduled: Scheduled,
    pub turnout: Tally,
    pub is_final: bool,
    /// Whether the operator can still choose its secret.
    pub can_change: bool,
}

fn items(Scheduled { secrets, .. }: &Scheduled) -> &[Item] {
    if let Disclosed::InPack(_, items) = secrets { items } else { &[] }
}

impl Calendar {
    /// One day for each of the `dates` that has a daily. They must be in ascending order.
    pub async fn days(
        &self,
        identity: Identity,
        choice: &Choice,
        dates: &[Date],
    ) -> Result<Vec<CalendarDay>> {
        identity.require_operator("The calendar")?;
        let mut past = self.dates.among(choice, dates)?;
        // Past and coming dates are asked for apart. Asked for together, an unplayed yesterday would
        // count as played, and the coming secrets could differ from those that the schedule lists.
        let coming = past.split_off(past.partition_point(|daily| daily.date < daily.today));
        let past = self.secrets.schedule(past).await?;
        let coming = self.secrets.schedule(coming).await?;
        let day = async |scheduled: Scheduled| {
            let Daily { date, today, day, .. } = scheduled.daily;
            Ok(CalendarDay {
                turnout: self.turnout.of(day).await?,
                is_final: self.clock.now() >= day.final_at,
                can_change: date >= today && !scheduled.has_begun,
                scheduled,
            })
        };
        try_join_all(past.into_iter().chain(coming).map(day)).await
    }

    /// For the operator alone. It begins a game that has the date's secret and clues, and counts for nothing.
    pub async fn try_out(&self, choice: &Choice, date: Date) -> Result<Uuid> {
        let daily = self.dates.within_schedule(choice, date)?;
        let playable = self.secrets.peek(&daily).await?;
        let earlier = self.earlier_with_its_secret(choice, &daily).await?;
        let clue_draw = self.clues.foresee(&daily, &playable, &earlier).await?;
        let Playable { pack, mut secret } = playable;
        secret.setup.clue_draw = Some(clue_draw);
        self.games.try_out(pack, secret).await
    }

    /// The dates from today until just before `daily` that have the same secret as it has.
    async fn earlier_with_its_secret(&self, choice: &Choice, daily: &Daily) -> Result<Vec<Daily>> {
        let dates = Vec::from_iter(daily.today.series(1.day()).take_while(|&it| it <= daily.date));
        let mut coming = self.secrets.schedule(self.dates.among(choice, &dates)?).await?;
        let Some(own) = coming.pop() else { return Ok(Vec::new()) };
        Ok(coming.into_iter().filter(|it| items(it) == items(&own)).map(|it| it.daily).collect())
    }
}
