//! Playing a daily, and how it has gone for others.

use std::sync::Arc;
use std::time::Duration;

use super::clues::DailyClues;
use super::dates::{Daily, Dates, When};
use super::secrets::{DailySecrets, Playable};
use crate::clock::{Clock, Moment};
use crate::format::ids;
use crate::game::{Command, DailyLink, NewGame, Origin, SharedSecret};
use crate::limits::New;
use crate::play::caller::{Caller, Signup};
use crate::play::games::{
    Games, STORED_WITHIN, Scorekeeper, ShownGame, Tallies, Turnout, as_open_game,
};
use crate::play::packs::Choice;
use crate::play::players::Owners;
use crate::play::storage::random_id;
use crate::player::{DailyTry, OpenGame, Player, Tally};
use crate::refusal::{Facts, Refusal, Result};
use crate::secret::ServerKey;

pub struct Dailies {
    pub(in crate::play) dates: Dates,
    pub(in crate::play) secrets: Arc<DailySecrets>,
    pub(in crate::play) clues: DailyClues,
    pub(in crate::play) owners: Owners,
    pub(in crate::play) turnout: Arc<Turnout>,
    pub(in crate::play) clock: Arc<dyn Clock>,
    pub(in crate::play) key: Arc<ServerKey>,
    pub(in crate::play) games: Arc<Games>,
    pub(in crate::play) scorekeeper: Scorekeeper,
    pub(in crate::play) tallies: Tallies,
    pub(in crate::play) game_ttl: Duration,
    pub(in crate::play) signup: Signup,
}

impl Dailies {
    /// Over all games that were begun on the date, with a player or not.
    pub async fn turnout(&self, daily: &Daily) -> Result<Tally> {
        self.turnout.of(daily.day).await
    }

    /// Over its ranked games.
    pub async fn totals(&self, daily: &Daily) -> Result<Tally> {
        self.tallies.daily_totals(daily.day).await
    }

    /// A player has one game for each daily, and gets that one again. Until its first turn, it takes
    /// the mode that they ask for.
    pub async fn play(&self, caller: &Caller, choice: &Choice, when: &When) -> Result<ShownGame> {
        let game = self.find_or_begin(caller, choice, when).await?;
        match &choice.rules.mode {
            Some(mode) if !game.is_new() => {
                Box::pin(self.games.step(caller.identity, game.view.id, Command::SetMode(mode)))
                    .await
            }
            _ => Ok(game),
        }
    }

    async fn find_or_begin(
        &self,
        caller: &Caller,
        choice: &Choice,
        when: &When,
    ) -> Result<ShownGame> {
        if let Some(rule) = choice.rules.first_besides_mode() {
            let detail = format!(
                "A daily is the same for everyone, so only `mode` may be overridden, and not `{rule}`."
            );
            let field = format!("/rules/{rule}");
            return Err(Refusal::of(Facts::FixedInDaily { rule }, detail).at(field));
        }
        self.dates.check_rules(choice)?;
        let daily = self.dates.find(choice, when)?.if_open()?;
        let identity = caller.identity;
        let now = self.clock.now();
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

        self.signup.require_may_see_clues(identity, &daily.setup.rules)?;
        caller.pay_for(New::Games(1))?;
        let playable = self.secrets.begin(&daily).await?;
        let clue_draw = self.clues.draw(&daily, &playable).await?;
        let Playable { pack, secret: SharedSecret { mut setup, sealed } } = playable;
        setup.clue_draw = clue_draw;
        setup.rules = setup.rules.requested(&choice.rules, &*pack.kind)?;
        let is_on_its_date = date == daily.today;
        let origin =
            |is_ranked| Origin::Daily(DailyLink { date, number, is_ranked, is_on_its_date, day });
        let mut new = NewGame { id, pack, setup, origin: origin(false), sealed };
        if let Some(member) = identity.player {
            let expires_at = day.final_at.max(now) + self.game_ttl;
            let list = |player: &mut Player| list_daily(player, &new, &daily, allows_one_try, now);
            new.origin = origin(self.owners.enrol(member, expires_at, list).await?);
        }
        self.games.begin(identity, new).await
    }
}

/// Lists the game in the player's record, and says whether it is ranked: a first try, begun on its own
/// date.
fn list_daily(
    player: &mut Player,
    new: &NewGame,
    daily: &Daily,
    allows_one_try: bool,
    now: Moment,
) -> Result<bool> {
    let (day, is_today) = (daily.day, daily.date == daily.today);
    let earlier = player.tries.iter().find(|tried| tried.day.id == day.id);
    if allows_one_try && earlier.is_some_and(|tried| tried.is_spent) {
        return Err(Refusal::of(
            Facts::DailyTried,
            "This person has tried this daily already. It opens to them again once its date is final.",
        ));
    }
    let is_first_try = earlier.is_none();
    let is_ranked = is_today && earlier.is_none_or(|tried| tried.is_ranked && !tried.is_spent);
    player.tries.extend(is_first_try.then_some(DailyTry { day, is_ranked, is_spent: false }));
    let open = as_open_game(new, Some(daily.date), day.final_at);
    let open = match is_ranked {
        true => is_first_try.then_some(open),
        false => Some(OpenGame { is_archive: true, stored_by: now + STORED_WITHIN, ..open }),
    };
    player.list_game(new.id, open);
    Ok(is_ranked)
}
