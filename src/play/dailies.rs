//! One secret a day for everyone.

use std::sync::Arc;

use jiff::civil::Date;
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};

use super::boards::{Day, Standing};
use super::challenges::SharedSecret;
use super::game_record::{DailyLink, Origin};
use super::games::Setup;
use super::player::{PlayerRecord, Try};
use super::records::{Decision, Held, Kept, encode};
use super::{Caller, Choice, Game, Identity, Play, Result, Signup, Tally, calendar};
use crate::clock::Moment;
use crate::pack::Pack;
use crate::refusal::{Code, Refusal};
use crate::rules::Typed;
use crate::secret::{Sealed, Secret};
use crate::store::Table;

/// Fixes a date's secret, so that no edit of the pack changes it.
#[derive(Serialize, Deserialize)]
struct DailyRecord {
    secret: SharedSecret,
    has_begun: bool,
}

impl Kept for DailyRecord {
    const TABLE: Table = Table::Dailies;
}

/// Which date a request means. `None` is today, and UTC.
#[derive(Clone, Default)]
pub struct When {
    pub date: Option<Date>,
    pub zone: Option<TimeZone>,
}

pub struct Daily {
    pub date: Date,
    pub number: u32,
    pub opens_at: Moment,
    pub closes_at: Moment,
    pub(super) day: Day,
    today: Date,
    pack: Arc<Pack>,
    preset: u8,
}

impl Daily {
    pub fn final_at(&self) -> Moment {
        self.day.final_at
    }

    fn share(&self, sealed: Sealed) -> SharedSecret {
        let rules = self.pack.preset(self.preset).rules.clone();
        SharedSecret { revision: self.pack.revision, preset: self.preset, rules, sealed }
    }
}

impl Play {
    pub(super) fn final_at(&self, date: Date) -> Moment {
        calendar::final_at(date, self.settings.daily_zone.as_ref())
    }

    fn daily(&self, choice: &Choice, when: &When) -> Result<Daily> {
        let (pack, preset, _) =
            self.resolve(&Choice { rules: Default::default(), ..choice.clone() })?;
        let zone = self
            .settings
            .daily_zone
            .as_ref()
            .or(when.zone.as_ref())
            .cloned()
            .unwrap_or(TimeZone::UTC);
        let today = calendar::date_at(self.now(), &zone);
        let (date, first) = (when.date.unwrap_or(today), pack.about.first_daily);
        let too_early = || {
            Refusal::new(
                Code::DailyNotOpen,
                format!("This pack's dailies begin on {first}, after {date}."),
            )
            .at("/daily")
        };
        Ok(Daily {
            date,
            number: calendar::number_of(date, first).ok_or_else(too_early)?,
            opens_at: calendar::opens_at(date, &zone),
            closes_at: calendar::closes_at(date, &zone),
            day: Day::new(&pack.about.id, &pack.preset(preset).id, date, self.final_at(date)),
            today,
            pack,
            preset,
        })
    }

    fn open_daily(&self, choice: &Choice, when: &When) -> Result<Daily> {
        let daily = self.daily(choice, when)?;
        let detail =
            || format!("The daily of {} is not open yet: today is {}.", daily.date, daily.today);
        if daily.date > daily.today {
            Err(Refusal::new(Code::DailyNotOpen, detail()).at("/daily"))
        } else {
            Ok(daily)
        }
    }

    pub async fn daily_totals(&self, choice: &Choice, when: &When) -> Result<(Daily, Tally)> {
        let daily = self.open_daily(choice, when)?;
        self.totals(daily.day).await.map(|tally| (daily, tally))
    }

    pub async fn leaderboard(
        &self,
        identity: Identity,
        choice: &Choice,
        when: &When,
        group: Option<&str>,
        count: usize,
    ) -> Result<Vec<Standing>> {
        self.standings(identity, self.open_daily(choice, when)?.day, group, count).await
    }

    pub async fn set_daily(
        &self,
        identity: Identity,
        choice: &Choice,
        when: &When,
        typed: &Typed,
    ) -> Result<()> {
        identity.require_operator("Setting a daily's secret")?;
        let daily = self.daily(choice, when)?;
        let puzzle = daily.pack.puzzle(daily.pack.preset(daily.preset).rules.clone());
        let secret =
            Secret::chosen(puzzle.parse_secret(typed).map_err(|refusal| refusal.at("/secret"))?);
        let record =
            DailyRecord { secret: daily.share(secret.seal(&self.key, true)?), has_begun: false };
        let decide = async |held: Option<Held<DailyRecord>>, now| {
            if daily.date < daily.today || held.is_some_and(|held| held.value.has_begun) {
                let detail = format!(
                    "The daily of {} has been played or has passed, so its secret cannot change.",
                    daily.date
                );
                return Err(Refusal::new(Code::DailyIsFinal, detail));
            }
            self.keep_revision(&daily.pack, daily.day.kept_until(), now).await?;
            Ok(Decision::Write(encode(&record, daily.day.kept_until())?, ()))
        };
        self.update(daily.day.id, decide).await
    }

    /// The date's secret, which from now on is fixed for as long as its leaderboard is kept.
    async fn begin_daily(&self, daily: &Daily) -> Result<SharedSecret> {
        let decide = async |held: Option<Held<DailyRecord>>, now| {
            let secret = match held.map(|held| held.value) {
                Some(DailyRecord { secret, has_begun: true }) => {
                    return Ok(Decision::Leave(secret));
                }
                Some(chosen) => chosen.secret,
                None => {
                    let preset = daily.pack.preset(daily.preset);
                    let puzzle = daily.pack.puzzle(preset.rules.clone());
                    let secret = Secret::of_daily(
                        &self.key,
                        &daily.pack.about.id,
                        &preset.id,
                        daily.number,
                        &puzzle,
                    );
                    let secret = daily.share(secret.seal(&self.key, false)?);
                    if now >= daily.day.kept_until() {
                        return Ok(Decision::Leave(secret));
                    }
                    self.keep_revision(&daily.pack, daily.day.kept_until(), now).await?;
                    secret
                }
            };
            let record = DailyRecord { secret, has_begun: true };
            Ok(Decision::Write(encode(&record, daily.day.kept_until())?, record.secret))
        };
        self.update(daily.day.id, decide).await
    }

    /// The game, and whether it is new: a player has one for each daily.
    pub async fn play_daily(
        &self,
        caller: &Caller,
        choice: &Choice,
        when: &When,
    ) -> Result<(Game, bool)> {
        if let Some(rule) = choice.rules.first_besides_mode() {
            let detail = format!(
                "A daily is the same for everyone, so only `mode` may be overridden, and not `{rule}`."
            );
            return Err(Refusal::new(Code::InvalidRules, detail).at(format!("/rules/{rule}")));
        }
        self.resolve(choice)?;
        let (daily, identity) = (self.open_daily(choice, when)?, caller.identity);
        let is_guarded =
            self.settings.signup == Signup::Operator && self.now() < daily.day.final_at;
        if is_guarded {
            identity.require_player("On this server, a daily that is not final")?;
        }
        let id = identity.player.map_or_else(super::random_id, |member| {
            self.key.derive_id(&[b"daily", &member.handle, &daily.day.id])
        });
        if let Some(member) = identity.player {
            match self.find_game(identity, id).await? {
                Some(game) => return Ok((game, false)),
                None => self.settle_expired(member, id.into_bytes()).await?,
            }
        }

        (caller.charge_record)()?;
        let shared = self.begin_daily(&daily).await?;
        let pack = self.revision(shared.revision, shared.preset, &shared.rules).await?;
        let rules = pack.rules(shared.preset, &choice.rules)?;
        let mut link =
            DailyLink { date: daily.date, number: daily.number, is_ranked: false, day: daily.day };
        let mut setup = Setup {
            id,
            pack,
            preset: shared.preset,
            rules,
            origin: Origin::Daily(shared.sealed.clone(), link),
        };
        if let Some(member) = identity.player {
            let enrol =
                |player: &mut PlayerRecord| enrol_in_daily(player, &setup, &daily, is_guarded);
            link.is_ranked = self
                .enrol(member, daily.day.final_at.max(self.now()) + self.settings.game_ttl, enrol)
                .await?;
            setup.origin = Origin::Daily(shared.sealed, link);
        }
        self.store_game(identity, setup).await
    }
}

/// Whether the game is to be ranked.
fn enrol_in_daily(
    player: &mut PlayerRecord,
    setup: &Setup,
    daily: &Daily,
    is_guarded: bool,
) -> Result<bool> {
    let is_today = daily.date == daily.today;
    let (is_ranked, is_first_try) = match player
        .tries
        .iter()
        .find(|tried| tried.day.id == daily.day.id)
    {
        Some(tried) if tried.is_spent && is_guarded => {
            return Err(Refusal::new(
                Code::Forbidden,
                "This person has tried this daily already. It opens to them again once its date is final.",
            ));
        }
        Some(tried) => (is_today && tried.is_ranked && !tried.is_spent, false),
        None => (is_today, true),
    };
    player.tries.extend(is_first_try.then_some(Try { day: daily.day, is_ranked, is_spent: false }));
    player.list_game(
        setup.id.into_bytes(),
        (is_first_try && is_ranked).then(|| setup.open_game(Some(daily.date), daily.day.final_at)),
    );
    Ok(is_ranked)
}
