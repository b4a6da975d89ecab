//! One secret a day for everyone.

use std::sync::Arc;
use std::time::Duration;

use jiff::civil::Date;
use jiff::tz::TimeZone;

use super::caller::{Caller, Identity, Signup};
use super::games::{Games, Shown, as_open_game};
use super::leaderboards::{Leaderboards, Winner};
use super::packs::{Choice, PackSetup, Packs};
use super::players::{Players, Scorekeeper};
use super::records::{Decision, Loaded, Records, random_id};
use crate::calendar;
use crate::clock::Moment;
use crate::format::ids;
use crate::game::{DailyLink, DailySecret, Day, NewGame, Origin, Setup, SharedSecret};
use crate::player::{DailyTry, Leaderboard, Player, Tally};
use crate::refusal::{Code, Refusal, Result};
use crate::rules::{Pack, Puzzle, Typed};
use crate::secret::{Secret, ServerKey};

pub struct Dailies {
    pub(super) records: Records,
    pub(super) packs: Arc<Packs>,
    pub(super) games: Arc<Games>,
    pub(super) players: Players,
    pub(super) scorekeeper: Scorekeeper,
    pub(super) leaderboards: Leaderboards,
    pub(super) key: Arc<ServerKey>,
    pub(super) game_ttl: Duration,
    pub(super) signup: Signup,
    pub(super) daily_zone: Option<TimeZone>,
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
    pub day: Day,
    today: Date,
    pack: Arc<Pack>,
    /// With the preset's own rules.
    setup: Setup,
}

impl Daily {
    fn puzzle(&self) -> Puzzle {
        self.pack.puzzle(self.setup.rules.clone())
    }
}

fn not_open(detail: String) -> Refusal {
    Refusal::new(Code::DailyNotOpen, detail).at("/daily")
}

impl Dailies {
    /// Any date from the pack's first on.
    fn find(&self, choice: &Choice, when: &When) -> Result<Daily> {
        let PackSetup { pack, setup } =
            self.packs.choose(&Choice { rules: Default::default(), ..choice.clone() })?;
        let zone =
            self.daily_zone.as_ref().or(when.zone.as_ref()).cloned().unwrap_or(TimeZone::UTC);
        let today = calendar::date_at(self.records.now(), &zone);
        let (date, first) = (when.date.unwrap_or(today), pack.about.first_daily);
        let too_early = || not_open(format!("This pack's dailies begin on {first}, after {date}."));
        Ok(Daily {
            date,
            number: calendar::number_of(date, first).ok_or_else(too_early)?,
            opens_at: calendar::opens_at(date, &zone),
            closes_at: calendar::closes_at(date, &zone),
            day: Day {
                id: ids::day(&pack.about.id, &pack.preset(setup.preset).id, date),
                final_at: calendar::final_at(date, self.daily_zone.as_ref()),
            },
            today,
            pack,
            setup,
        })
    }

    /// Today's, or an earlier one.
    pub fn get(&self, choice: &Choice, when: &When) -> Result<Daily> {
        let daily @ Daily { date, today, .. } = self.find(choice, when)?;
        if date > today {
            return Err(not_open(format!(
                "The daily of {date} is not open yet: today is {today}."
            )));
        }
        Ok(daily)
    }

    pub async fn totals(&self, daily: &Daily) -> Result<Tally> {
        self.leaderboards.daily_totals(daily.day).await
    }

    pub async fn leaderboard(
        &self,
        identity: Identity,
        daily: &Daily,
        group: Option<String>,
        count: usize,
    ) -> Result<Vec<Winner>> {
        if let Some(group) = &group {
            self.players.require_in_group(identity, group).await?;
        }
        self.leaderboards.winners(&Leaderboard { day: daily.day, group }, count).await
    }

    pub async fn choose_secret(
        &self,
        identity: Identity,
        choice: &Choice,
        when: &When,
        typed: &Typed,
    ) -> Result<()> {
        identity.require_operator("Setting a daily's secret")?;
        let daily = self.find(choice, when)?;
        let sealed = Secret::chosen(&daily.puzzle(), typed)?.seal(&self.key, true)?;
        let secret = SharedSecret { setup: daily.setup.clone(), sealed };
        let chosen = DailySecret { secret, has_begun: false };
        let decide = async |loaded: Option<Loaded<DailySecret>>, now| {
            if daily.date < daily.today || loaded.is_some_and(|loaded| loaded.value.has_begun) {
                let detail = format!(
                    "The daily of {} has been played or has passed, so its secret cannot change.",
                    daily.date
                );
                return Err(Refusal::new(Code::DailyIsFinal, detail));
            }
            self.packs.keep(&daily.pack, daily.day.kept_until(), now).await?;
            Decision::write(&chosen, daily.day.kept_until(), ())
        };
        self.records.update(daily.day.id, decide).await
    }

    /// The date's secret, which from now on is fixed for as long as its leaderboard is kept.
    async fn fix_secret(&self, daily: &Daily) -> Result<SharedSecret> {
        let (pack, kept_until) = (&daily.pack, daily.day.kept_until());
        let decide = async |loaded: Option<Loaded<DailySecret>>, now| {
            let secret = match loaded.map(|loaded| loaded.value) {
                Some(DailySecret { secret, has_begun: true }) => {
                    return Ok(Decision::Leave(secret));
                }
                Some(chosen) => chosen.secret,
                None => {
                    let (id, preset) = (&pack.about.id, &pack.preset(daily.setup.preset).id);
                    let drawn =
                        Secret::of_daily(&self.key, id, preset, daily.number, &daily.puzzle());
                    let secret = SharedSecret {
                        setup: daily.setup.clone(),
                        sealed: drawn.seal(&self.key, false)?,
                    };
                    if now >= kept_until {
                        return Ok(Decision::Leave(secret));
                    }
                    self.packs.keep(pack, kept_until, now).await?;
                    secret
                }
            };
            Decision::write(
                &DailySecret { secret: secret.clone(), has_begun: true },
                kept_until,
                secret,
            )
        };
        self.records.update(daily.day.id, decide).await
    }

    /// A player has one game for each daily, and gets that one again.
    pub async fn play(&self, caller: &Caller, choice: &Choice, when: &When) -> Result<Shown> {
        if let Some(rule) = choice.rules.first_besides_mode() {
            let detail = format!(
                "A daily is the same for everyone, so only `mode` may be overridden, and not `{rule}`."
            );
            return Err(Refusal::new(Code::InvalidRules, detail).at(format!("/rules/{rule}")));
        }
        self.packs.choose(choice)?;
        let (daily, identity, now) = (self.get(choice, when)?, caller.identity, self.records.now());
        let Daily { date, number, day, .. } = daily;
        let allows_one_try = self.signup == Signup::Operator && now < day.final_at;
        if allows_one_try {
            identity.require_player("On this server, a daily that is not final")?;
        }
        let id = (identity.player)
            .map_or_else(random_id, |it| ids::daily_game(&self.key, it.handle, day));
        if let Some(member) = identity.player {
            match self.games.find(identity, id).await? {
                Some(game) => return Ok(game),
                None => self.scorekeeper.settle_expired(id, member).await?,
            }
        }

        (caller.charge_record)()?;
        let SharedSecret { mut setup, sealed } = self.fix_secret(&daily).await?;
        let pack = self.packs.of_setup(&setup).await?;
        setup.rules = pack.rules(setup.preset, &choice.rules)?;
        let origin = |is_ranked| Origin::Daily(DailyLink { date, number, is_ranked, day });
        let mut new = NewGame { id, pack, setup, origin: origin(false), sealed: Some(sealed) };
        if let Some(member) = identity.player {
            let expires_at = day.final_at.max(now) + self.game_ttl;
            let list = |player: &mut Player| list_daily(player, &new, &daily, allows_one_try);
            new.origin = origin(self.scorekeeper.enrol(member, expires_at, list).await?);
        }
        self.games.begin(identity, new).await
    }
}

/// Gives whether the game is ranked: a first try, begun on its own date.
fn list_daily(
    player: &mut Player,
    new: &NewGame,
    daily: &Daily,
    allows_one_try: bool,
) -> Result<bool> {
    let (day, is_today) = (daily.day, daily.date == daily.today);
    let earlier = player.tries.iter().find(|tried| tried.day.id == day.id);
    if allows_one_try && earlier.is_some_and(|tried| tried.is_spent) {
        return Err(Refusal::new(
            Code::Forbidden,
            "This person has tried this daily already. It opens to them again once its date is final.",
        ));
    }
    let is_first_try = earlier.is_none();
    let is_ranked = is_today && earlier.is_none_or(|tried| tried.is_ranked && !tried.is_spent);
    player.tries.extend(is_first_try.then_some(DailyTry { day, is_ranked, is_spent: false }));
    let open =
        (is_first_try && is_ranked).then(|| as_open_game(new, Some(daily.date), day.final_at));
    player.list_game(new.id, open);
    Ok(is_ranked)
}
