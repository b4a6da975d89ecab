//! The secret of each date: drawn or chosen, and once played or told, the same for good.
//!
//! A date is played on the revision that is current when its first game begins, for as long as its
//! leaderboards are kept. Before and after that, its secret is carried over by its spelling.

use std::sync::Arc;

use super::dates::Daily;
use crate::clock::Moment;
use crate::game::{DailySecret, Setup, SharedSecret};
use crate::play::caller::Identity;
use crate::play::packs::Packs;
use crate::play::records::{Decision, Loaded, Records};
use crate::refusal::{Code, Refusal, Result};
use crate::rules::{Item, Pack, Puzzle, Rules};
use crate::secret::{Chosen, SealedSpelling, Secrets, ServerKey};

pub struct DailySecrets {
    pub(in crate::play) records: Records,
    pub(in crate::play) packs: Arc<Packs>,
    pub(in crate::play) key: Arc<ServerKey>,
}

/// A date's secret, and the revision that it is played on.
pub(super) struct Playable {
    pub pack: Arc<Pack>,
    pub secret: SharedSecret,
}

/// A date's secrets in the open.
pub struct Disclosed {
    pub puzzle: Puzzle,
    pub secrets: Vec<Item>,
    pub is_chosen: bool,
    pub has_begun: bool,
}

impl Playable {
    fn puzzle(&self) -> Puzzle {
        self.pack.puzzle(self.secret.setup.rules.clone())
    }
}

/// Refuses a change to a date that has been played or has passed.
fn require_to_come(daily: &Daily, stored: Option<Loaded<DailySecret>>) -> Result<()> {
    if daily.date < daily.today || stored.is_some_and(|stored| stored.value.has_begun) {
        let date = daily.date;
        let detail = format!(
            "The daily of {date} has been played or has passed, so its secret cannot change."
        );
        return Err(Refusal::new(Code::DailyIsFinal, detail));
    }
    Ok(())
}

impl DailySecrets {
    pub async fn choose(&self, identity: Identity, daily: &Daily, chosen: &Chosen) -> Result<()> {
        identity.require_operator("Setting a daily's secret")?;
        let sealed = Secrets::chosen(&daily.puzzle(), chosen)?.seal(&self.key, true)?;
        let secret = SharedSecret { setup: daily.setup.clone(), sealed };
        let chosen = self.record(&Playable { pack: daily.pack.clone(), secret }, false)?;
        let decide = async |stored, now| {
            require_to_come(daily, stored)?;
            self.packs.keep(&daily.pack, daily.day.kept_until(), now).await?;
            Decision::write(&chosen, Moment::NEVER, ())
        };
        self.records.update(daily.day.id, decide).await
    }

    pub async fn take_back(&self, identity: Identity, daily: &Daily) -> Result<()> {
        identity.require_operator("Taking back a daily's secret")?;
        let decide = async |stored, _| require_to_come(daily, stored).map(Decision::Delete);
        self.records.update(daily.day.id, decide).await
    }

    /// What the secrets would be if the date's first game began now. It changes nothing.
    pub async fn preview(&self, identity: Identity, daily: &Daily) -> Result<Disclosed> {
        identity.require_operator("The schedule")?;
        let stored = self.records.load::<DailySecret>(daily.day.id).await?.map(|it| it.value);
        let playable = self.find(daily, stored.as_ref(), self.records.now()).await?;
        self.disclose(&playable, stored.is_some_and(|stored| stored.has_begun))
    }

    pub async fn answer(&self, daily: &Daily) -> Result<Disclosed> {
        if self.records.now() < daily.day.final_at {
            let (date, at) = (daily.date, daily.day.final_at);
            let detail = format!(
                "The daily of {date} is final at {at}, and its answer is secret until then."
            );
            return Err(Refusal::new(Code::DailyNotOver, detail));
        }
        self.disclose(&self.fix(daily, false).await?, true)
    }

    /// The date's secret, which from now on is its own. `begins_game` fixes its revision too.
    pub(super) async fn fix(&self, daily: &Daily, begins_game: bool) -> Result<Playable> {
        let decide = async |stored: Option<Loaded<DailySecret>>, now| {
            let stored = stored.map(|stored| stored.value);
            let playable = self.find(daily, stored.as_ref(), now).await?;
            let has_begun = begins_game || stored.as_ref().is_some_and(|stored| stored.has_begun);
            let fixes_revision = has_begun && now < daily.day.kept_until();
            if stored.is_some_and(|it| it.spelling.is_some() && (it.has_begun || !fixes_revision)) {
                return Ok(Decision::Leave(playable));
            }
            match fixes_revision {
                true => self.packs.keep(&playable.pack, daily.day.kept_until(), now).await?,
                false => self.records.tenancy.confirm().await?,
            }
            Decision::write(&self.record(&playable, fixes_revision)?, Moment::NEVER, playable)
        };
        self.records.update(daily.day.id, decide).await
    }

    async fn find(
        &self,
        daily: &Daily,
        stored: Option<&DailySecret>,
        now: Moment,
    ) -> Result<Playable> {
        let Some(stored) = stored else { return self.draw(daily) };
        let on = |pack| Playable { pack, secret: stored.secret.clone() };
        let (setup, is_recent) = (&stored.secret.setup, now < daily.day.kept_until());
        if stored.has_begun && is_recent {
            return self.packs.of_setup(setup).await.map(on);
        }
        if let Some(carried) = self.carry_over(daily, stored).await? {
            return Ok(carried);
        }
        // The pack has lost that secret. The revision that had it is kept for a chosen date.
        match self.packs.find(setup.revision).await?.filter(|_| is_recent) {
            Some(_) => self.packs.of_setup(setup).await.map(on),
            None => self.draw(daily),
        }
    }

    fn draw(&self, daily @ Daily { pack, setup, number, .. }: &Daily) -> Result<Playable> {
        let (id, preset) = (&pack.about.id, &pack.preset(setup.preset).id);
        let drawn = Secrets::of_daily(&self.key, id, preset, *number, &daily.puzzle());
        let secret = SharedSecret { setup: setup.clone(), sealed: drawn.seal(&self.key, false)? };
        Ok(Playable { pack: pack.clone(), secret })
    }

    /// On the current revision, if that has the secret. Where the preset's rules now leave it out, the
    /// date is played with no pool, or with the boards and the limit that it had.
    async fn carry_over(&self, daily: &Daily, stored: &DailySecret) -> Result<Option<Playable>> {
        let (spelling, was_chosen) = (self.spelling(stored).await?, stored.secret.is_chosen());
        let (own, &Rules { boards, max_guesses, .. }) =
            (&daily.setup.rules, &stored.secret.setup.rules);
        let choices = [
            own.clone(),
            Rules { pool: Vec::new(), ..own.clone() },
            Rules { boards, max_guesses, ..own.clone() },
        ];
        for rules in choices.into_iter().filter(|rules| rules.fit(&*daily.pack.kind)) {
            if let Some(sealed) =
                spelling.carry_to(&self.key, &daily.pack.puzzle(rules.clone()), was_chosen)?
            {
                let secret = SharedSecret { setup: Setup { rules, ..daily.setup.clone() }, sealed };
                return Ok(Some(Playable { pack: daily.pack.clone(), secret }));
            }
        }
        Ok(None)
    }

    /// A record with none expires no later than its revision, which can therefore give it.
    async fn spelling(
        &self,
        DailySecret { secret, spelling, .. }: &DailySecret,
    ) -> Result<SealedSpelling> {
        if let Some(spelling) = spelling {
            return Ok(spelling.clone());
        }
        let puzzle = self.packs.of_setup(&secret.setup).await?.puzzle(secret.setup.rules.clone());
        Ok(SealedSpelling::new(&self.key, &secret.sealed, &puzzle)?)
    }

    fn record(&self, playable: &Playable, has_begun: bool) -> Result<DailySecret> {
        let spelling = SealedSpelling::new(&self.key, &playable.secret.sealed, &playable.puzzle())?;
        Ok(DailySecret { secret: playable.secret.clone(), spelling: Some(spelling), has_begun })
    }

    fn disclose(&self, playable: &Playable, has_begun: bool) -> Result<Disclosed> {
        let (puzzle, secret) = (playable.puzzle(), &playable.secret);
        let secrets = Secrets::open(&self.key, &puzzle, &secret.sealed)?.disclose().to_vec();
        Ok(Disclosed { puzzle, secrets, is_chosen: secret.is_chosen(), has_begun })
    }

    /// Keeps for good the dates that version 1 stored for 90 days. Safe to repeat.
    pub async fn upgrade_all(&self) -> Result<()> {
        let upgrade = async |id, stored: Loaded<DailySecret>| {
            if stored.expires_at < Moment::NEVER { self.upgrade(id).await } else { Ok(()) }
        };
        self.records.for_each(upgrade).await
    }

    async fn upgrade(&self, id: [u8; 16]) -> Result<()> {
        let decide = async |stored: Option<Loaded<DailySecret>>, _| {
            let Some(Loaded { value, .. }) = stored else { return Ok(Decision::Leave(())) };
            let spelling = Some(self.spelling(&value).await?);
            Decision::write(&DailySecret { spelling, ..value }, Moment::NEVER, ())
        };
        self.records.update(id, decide).await
    }
}
