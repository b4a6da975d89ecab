//! The secret of each date: drawn, scheduled or chosen, and once begun or told, the same for good.
//!
//! Until it is final, a date is played on the revision that its first game found. At any other time
//! its secret is carried over to the current revision by its spelling.

use std::sync::Arc;

use futures_util::future::try_join_all;

use super::dates::{Daily, not_open};
use super::rotations::Rotations;
use super::schedules::Schedules;
use crate::clock::Moment;
use crate::game::{DailySecret, Setup, SharedSecret};
use crate::play::caller::Identity;
use crate::play::packs::Packs;
use crate::play::storage::{Decision, Loaded, Records};
use crate::refusal::{Facts, Refusal, Result};
use crate::rules::{Item, Pack, Puzzle, Rules};
use crate::secret::{Chosen, Encrypted, ScheduledDates, Secrets, ServerKey, Spelling};

pub struct DailySecrets {
    pub(in crate::play) records: Records,
    pub(in crate::play) packs: Arc<Packs>,
    pub(in crate::play) rotations: Rotations,
    pub(in crate::play) schedules: Schedules,
    pub(in crate::play) key: Arc<ServerKey>,
}

/// A date's secret, and the revision that it is played on.
pub(super) struct Playable {
    pub pack: Arc<Pack>,
    pub secret: SharedSecret,
}

enum Found {
    Playable(Playable),
    /// The pack no longer has the date's secret, of which only the spelling is left.
    Lost(Vec<Spelling>),
}

/// A date's secrets in the open, one for each board.
pub enum Disclosed {
    InPack(Puzzle, Vec<Item>),
    OnlyNamed(Vec<String>),
}

pub struct Scheduled {
    pub daily: Daily,
    pub secrets: Disclosed,
    pub is_chosen: bool,
    pub has_begun: bool,
}

impl Playable {
    pub fn puzzle(&self) -> Puzzle {
        self.pack.puzzle(self.secret.setup.rules.clone())
    }
}

impl Found {
    fn playable(self, daily: &Daily) -> Result<Playable> {
        let Self::Playable(playable) = self else {
            let date = daily.date.to_string();
            let detail = format!(
                "The daily of {date} cannot be played, since the pack no longer has its answer."
            );
            return Err(not_open(Facts::SecretLost { date }, detail));
        };
        Ok(playable)
    }
}

/// Refuses a change to a date that has been played or has passed.
fn require_to_come(daily: &Daily, stored: Option<Loaded<DailySecret>>) -> Result<()> {
    if daily.date < daily.today || stored.is_some_and(|stored| stored.value.has_begun) {
        let date = daily.date;
        let detail = format!(
            "The daily of {date} has been played or has passed, so its secret cannot change."
        );
        return Err(Refusal::of(Facts::DailyIsFinal { date: date.to_string() }, detail));
    }
    Ok(())
}

impl DailySecrets {
    pub async fn choose(&self, identity: Identity, daily: &Daily, chosen: &Chosen) -> Result<()> {
        identity.require_operator("Setting a daily's secret")?;
        let secrets = Secrets::chosen(&daily.puzzle(), chosen)?;
        let chosen = self.record(&self.on_current_revision(daily, &secrets, true)?, false)?;
        let decide = async |stored, _| {
            require_to_come(daily, stored)?;
            self.packs.hold(&daily.pack, daily.day.final_at).await?;
            self.rotations.note(daily).await?;
            Decision::write(&chosen, Moment::NEVER, ())
        };
        self.records.update(daily.day.id, decide).await?;
        let (pack, preset, date) = (daily.pack_id(), daily.preset_id(), daily.date);
        tracing::info!(pack, preset, %date, "the operator chose a daily's secret");
        Ok(())
    }

    pub async fn take_back(&self, identity: Identity, daily: &Daily) -> Result<()> {
        identity.require_operator("Taking back a daily's secret")?;
        let decide = async |stored, _| require_to_come(daily, stored).map(Decision::Delete);
        self.records.update(daily.day.id, decide).await?;
        let (pack, preset, date) = (daily.pack_id(), daily.preset_id(), daily.date);
        tracing::info!(pack, preset, %date, "the operator took back a daily's secret");
        Ok(())
    }

    /// The secrets that `dailies` have or will have. The dailies must be one preset's, in the order of
    /// their dates. No secret is fixed by this.
    pub async fn schedule(&self, dailies: Vec<Daily>) -> Result<Vec<Scheduled>> {
        let foreseen = self.foresee(&dailies).await?;
        let disclose = |(daily, (found, has_begun))| {
            let is_chosen = matches!(&found, Found::Playable(it) if it.secret.is_chosen());
            Ok(Scheduled { secrets: self.disclose(found)?, daily, is_chosen, has_begun })
        };
        dailies.into_iter().zip(foreseen).map(disclose).collect()
    }

    /// Each date's secret, and whether it has begun.
    async fn foresee(&self, dailies: &[Daily]) -> Result<Vec<(Found, bool)>> {
        let Some(first) = dailies.first() else { return Ok(Vec::new()) };
        let scheduled = &self.schedules.of(&first.pack, first.preset()).await?;
        let now = self.records.now();
        let (past, open) = dailies.split_at(dailies.partition_point(|it| now >= it.day.final_at));
        let previewed = self.rotations.preview(open, scheduled).await?;
        let drawn = past.iter().map(|daily| self.drawn_once_final(daily)).chain(previewed);
        let foresee = async |(daily, drawn): (&Daily, Secrets)| {
            let stored = self.records.load::<DailySecret>(daily.day.id).await?.map(|it| it.value);
            let found = match self.find(daily, stored.as_ref(), now).await? {
                Some(found) => found,
                None => Found::Playable(self.scheduled_or(daily, scheduled, &drawn)?),
            };
            Ok((found, stored.is_some_and(|stored| stored.has_begun)))
        };
        try_join_all(dailies.iter().zip(drawn).map(foresee)).await
    }

    /// As `begin`, but it fixes nothing.
    pub(super) async fn peek(&self, daily: &Daily) -> Result<Playable> {
        let found = self.foresee(std::slice::from_ref(daily)).await?.pop();
        found.ok_or_else(|| Refusal::internal("a date was not foreseen"))?.0.playable(daily)
    }

    pub async fn answer(&self, daily: &Daily) -> Result<Disclosed> {
        if self.records.now() < daily.day.final_at {
            let (date, at) = (daily.date, daily.day.final_at);
            let detail = format!(
                "The daily of {date} is final at {at}, and its answer is secret until then."
            );
            let facts = Facts::DailyNotOver { date: date.to_string(), final_at: at.to_string() };
            return Err(Refusal::of(facts, detail));
        }
        self.disclose(self.fix(daily).await?)
    }

    /// The secret for a new game on this date.
    pub(super) async fn begin(&self, daily: &Daily) -> Result<Playable> {
        self.fix(daily).await?.playable(daily)
    }

    /// Gives the date's secret, and stores it so that it never changes. If the date is not final, it is
    /// marked as begun.
    async fn fix(&self, daily: &Daily) -> Result<Found> {
        let decide = async |stored: Option<Loaded<DailySecret>>, now| {
            let (stored, is_final) = (stored.map(|it| it.value), now >= daily.day.final_at);
            let begins_now = !is_final && !stored.as_ref().is_some_and(|stored| stored.has_begun);
            let playable = match self.find(daily, stored.as_ref(), now).await? {
                Some(Found::Playable(chosen)) if begins_now => chosen,
                Some(found) => return Ok(Decision::Leave(found)),
                None => {
                    self.records.confirm_claim().await?;
                    self.draw(daily, is_final).await?
                }
            };
            if begins_now {
                self.packs.keep(&playable.pack, daily.day.final_at, now).await?;
            }
            Decision::write(
                &self.record(&playable, begins_now)?,
                Moment::NEVER,
                Found::Playable(playable),
            )
        };
        self.records.update(daily.day.id, decide).await
    }

    async fn draw(&self, daily: &Daily, is_final: bool) -> Result<Playable> {
        let scheduled = &self.schedules.of(&daily.pack, daily.preset()).await?;
        let drawn = match is_final {
            true => self.drawn_once_final(daily),
            false => self.rotations.draw(daily, scheduled).await?,
        };
        self.scheduled_or(daily, scheduled, &drawn)
    }

    fn drawn_once_final(&self, daily: &Daily) -> Secrets {
        let (pack, preset) = (daily.pack_id(), daily.preset_id());
        Secrets::of_archive(&self.key, pack, preset, daily.number, &daily.puzzle())
    }

    fn scheduled_or(
        &self,
        daily: &Daily,
        scheduled: &ScheduledDates,
        drawn: &Secrets,
    ) -> Result<Playable> {
        let seal = |line: Vec<_>| Spelling::carry_to(&line, &self.key, &daily.puzzle(), false);
        let Some(sealed) = scheduled.of(daily.date).map(seal).transpose()?.flatten() else {
            return self.on_current_revision(daily, drawn, false);
        };
        let secret = SharedSecret { setup: daily.setup.clone(), sealed };
        Ok(Playable { pack: daily.pack.clone(), secret })
    }

    /// `None` where the date has no secret yet, or only a choice that can no longer be played.
    async fn find(
        &self,
        daily: &Daily,
        stored: Option<&DailySecret>,
        now: Moment,
    ) -> Result<Option<Found>> {
        let Some(stored) = stored else { return Ok(None) };
        let is_final = now >= daily.day.final_at;
        if stored.has_begun
            && !is_final
            && let Some(own) = self.on_own_revision(stored).await?
        {
            return Ok(Some(Found::Playable(own)));
        }
        let spellings = stored.spellings.open(&self.key)?;
        Ok(match self.carry_over(daily, &stored.secret, &spellings)? {
            Some(carried) => Some(Found::Playable(carried)),
            None if stored.has_begun || is_final => Some(Found::Lost(spellings)),
            None => self.on_own_revision(stored).await?.map(Found::Playable),
        })
    }

    /// `None` once that revision has been deleted.
    async fn on_own_revision(
        &self,
        DailySecret { secret, .. }: &DailySecret,
    ) -> Result<Option<Playable>> {
        if !self.packs.is_offered(secret.setup.revision).await? {
            return Ok(None);
        }
        Ok(Some(Playable {
            pack: self.packs.of_setup(&secret.setup).await?,
            secret: secret.clone(),
        }))
    }

    fn on_current_revision(
        &self,
        daily: &Daily,
        secrets: &Secrets,
        is_chosen: bool,
    ) -> Result<Playable> {
        let (setup, sealed) = (daily.setup.clone(), secrets.seal(&self.key, is_chosen)?);
        Ok(Playable { pack: daily.pack.clone(), secret: SharedSecret { setup, sealed } })
    }

    /// On the current revision, if that has the secret. Where the preset's rules now leave it out, the
    /// date is played with no pool, or with the boards and the limit that it had.
    fn carry_over(
        &self,
        daily: &Daily,
        was: &SharedSecret,
        spellings: &[Spelling],
    ) -> Result<Option<Playable>> {
        let (own, &Rules { boards, max_guesses, .. }) = (&daily.setup.rules, &was.setup.rules);
        let choices = [
            own.clone(),
            Rules { pool: Vec::new(), ..own.clone() },
            Rules { boards, max_guesses, ..own.clone() },
        ];
        for rules in choices.into_iter().filter(|rules| rules.fit(&*daily.pack.kind)) {
            let puzzle = daily.pack.puzzle(rules.clone());
            if let Some(sealed) =
                Spelling::carry_to(spellings, &self.key, &puzzle, was.is_chosen())?
            {
                let secret = SharedSecret { setup: Setup { rules, ..daily.setup.clone() }, sealed };
                return Ok(Some(Playable { pack: daily.pack.clone(), secret }));
            }
        }
        Ok(None)
    }

    fn record(&self, playable: &Playable, has_begun: bool) -> Result<DailySecret> {
        let (puzzle, secret) = (playable.puzzle(), playable.secret.clone());
        let spellings =
            Spelling::of_each(&Secrets::open(&self.key, &puzzle, &secret.sealed)?, &puzzle);
        Ok(DailySecret { secret, spellings: Encrypted::new(&self.key, &spellings)?, has_begun })
    }

    fn disclose(&self, found: Found) -> Result<Disclosed> {
        match found {
            Found::Playable(playable) => {
                let puzzle = playable.puzzle();
                let secrets = Secrets::open(&self.key, &puzzle, &playable.secret.sealed)?;
                Ok(Disclosed::InPack(puzzle, secrets.disclose().to_vec()))
            }
            Found::Lost(spellings) => {
                Ok(Disclosed::OnlyNamed(spellings.into_iter().map(|it| it.text).collect()))
            }
        }
    }
}
