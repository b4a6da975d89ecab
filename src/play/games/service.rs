//! Starting, reading and playing games: load, step, swap, and act on the events.

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::{try_join, try_join_all};
use jiff::civil::Date;
use subtle::ConstantTimeEq;
use uuid::Uuid;

use super::referee::Referee;
use super::scorekeeper::{STORED_WITHIN, Scorekeeper, needs_settling};
use super::turnout::Turnout;
use crate::clock::Moment;
use crate::format::{GameToSave, SavedGame};
use crate::game::{
    Command, Event, Events, Game, NewGame, Origin, SharedSecret, Stepped, View, clue_ticket,
};
use crate::limits::New;
use crate::metrics::Metrics;
use crate::play::activity::Activity;
use crate::play::caller::{Caller, Identity, KnownPlayer, Signup};
use crate::play::packs::{Choice, PackSetup, Packs};
use crate::play::players::Owners;
use crate::play::storage::{Decision, Loaded, Records, random_id, unless_damaged};
use crate::play::work::{bill_for_adversary, bill_for_suggestions};
use crate::player::{LONGEST_LIFETIME, OpenGame, Player};
use crate::refusal::{Code, Refusal, Result};
use crate::room::Room;
use crate::rules::{Pack, Rules};
use crate::secret::ServerKey;
use crate::store::Record;

pub struct Games {
    pub(in crate::play) records: Records,
    pub(in crate::play) packs: Arc<Packs>,
    pub(in crate::play) owners: Owners,
    pub(in crate::play) scorekeeper: Scorekeeper,
    pub(in crate::play) referee: Referee,
    pub(in crate::play) turnout: Arc<Turnout>,
    pub(in crate::play) activity: Arc<Activity>,
    pub(in crate::play) metrics: Arc<Metrics>,
    pub(in crate::play) key: Arc<ServerKey>,
    pub(in crate::play) game_ttl: Duration,
    pub(in crate::play) signup: Signup,
}

/// A game as a request leaves it.
pub struct ShownGame {
    pub view: View,
    /// What this request did to it.
    pub events: Events,
    pub player: Option<Uuid>,
    /// In a game that a room shares, who made each guess. `None` for one who has been deleted.
    pub guessers: Vec<Option<Uuid>>,
    pub expires_at: Moment,
}

impl ShownGame {
    /// Whether this request began the game.
    pub fn is_new(&self) -> bool {
        self.events.contains(&Event::Began)
    }
}

/// A game after a step, as the store has it or is about to.
struct AfterStep {
    stepped: Stepped,
    expires_at: Moment,
    is_unsettled: bool,
}

impl AfterStep {
    fn to_save(&self) -> GameToSave<'_> {
        GameToSave {
            state: &self.stepped.game.state,
            unsettled: self.is_unsettled.then_some(self.expires_at),
        }
    }

    fn stored_until(&self, now: Moment) -> Moment {
        let waits_for_its_player = self.is_unsettled && self.stepped.game.state.owner.is_some();
        self.expires_at.max(if waits_for_its_player { now + LONGEST_LIFETIME } else { now })
    }
}

fn not_found() -> Refusal {
    Refusal::new(Code::GameNotFound, "There is no game with this id. It may have expired.")
}

fn parse_id(id: &str) -> Result<Uuid> {
    Uuid::try_parse(id).map_err(|_| not_found())
}

/// How a player's record lists `new` until it has been counted.
pub fn as_open_game(new: &NewGame, date: Option<Date>, stored_by: Moment) -> OpenGame {
    let (pack, preset) = (new.pack.about.id.clone(), new.pack.preset(new.setup.preset).id.clone());
    OpenGame {
        game: new.id,
        pack,
        preset,
        date,
        counts: false,
        stored_by,
        later_wins: 0,
        is_archive: false,
        is_struck: false,
    }
}

fn owner_of(new: &NewGame, begun_by: Identity) -> Option<KnownPlayer> {
    begun_by.player.filter(|_| !new.origin.is_shared())
}

/// Stats count free games under a preset's own rules, in any mode.
fn counts_in_stats(NewGame { pack, setup, origin, .. }: &NewGame) -> bool {
    let own_rules = &pack.preset(setup.preset).rules;
    *origin == Origin::Free && *own_rules == Rules { mode: own_rules.mode, ..setup.rules.clone() }
}

impl Games {
    /// The pack and rules of a free game, a challenge or a room, if `identity` may have them.
    pub(in crate::play) fn choose(&self, identity: Identity, choice: &Choice) -> Result<PackSetup> {
        let PackSetup { pack, setup } = self.packs.choose(choice)?;
        self.packs.require_outside_dailies(identity, &pack, &setup)?;
        if setup.rules.pool != pack.preset(setup.preset).rules.pool {
            self.signup.require_may_choose(identity, &setup.rules)?;
        }
        Ok(PackSetup { pack, setup })
    }

    pub async fn create(&self, caller: &Caller, choice: &Choice) -> Result<ShownGame> {
        let PackSetup { pack, setup } = self.choose(caller.identity, choice)?;
        self.start(
            caller,
            NewGame { id: random_id(), pack, setup, origin: Origin::Free, sealed: Vec::new() },
        )
        .await
    }

    /// A game for the operator to try, on a secret of theirs or else a drawn one. It is nobody's.
    pub(in crate::play) async fn try_out(
        &self,
        pack: Arc<Pack>,
        SharedSecret { setup, sealed }: SharedSecret,
    ) -> Result<Uuid> {
        let new = NewGame { id: random_id(), pack, setup, origin: Origin::Free, sealed };
        Ok(self.begin(Identity::OPERATOR, new).await?.view.id)
    }

    /// Charges the caller, lists the game with their player, and begins it.
    pub(in crate::play) async fn start(&self, caller: &Caller, new: NewGame) -> Result<ShownGame> {
        self.signup.require_may_see_clues(caller.identity, &new.setup.rules)?;
        // A round has paid for all its games at its start.
        if new.origin.room().is_none() {
            caller.pay_for(New::Games(1))?;
        }
        if let Some(member) = owner_of(&new, caller.identity) {
            let now = self.records.now();
            let open = counts_in_stats(&new).then(|| as_open_game(&new, None, now + STORED_WITHIN));
            let list = |player: &mut Player| {
                player.list_game(new.id, open.clone());
                Ok(())
            };
            Box::pin(self.owners.enrol(member, now + self.game_ttl, list)).await?;
        }
        self.begin(caller.identity, new).await
    }

    /// Stores a new game. If its id is taken, it gives the game that has it, with no `Began` event.
    pub(in crate::play) async fn begin(
        &self,
        identity: Identity,
        new: NewGame,
    ) -> Result<ShownGame> {
        let (id, now, owner) = (new.id, self.records.now(), owner_of(&new, identity));
        // The store had room when the round started, and no member may be left out of it.
        let records = self.records.past_cap_if(new.origin.room().is_some());
        let stepped = Game::begin(new, owner.map(|member| member.handle), &self.key, now)?;
        self.records.confirm_claim().await?;
        let expires_at = self.renew(&stepped.game, now).await?;
        let after = AfterStep { is_unsettled: needs_settling(&stepped), stepped, expires_at };
        match records.insert(id.into_bytes(), &after.to_save(), after.stored_until(now), now).await
        {
            Ok(true) => self.follow_up(identity, after).await,
            Ok(false) => Box::pin(self.step(identity, id, Command::Look)).await,
            Err(refusal) => {
                if let (Code::StoreFull, Some(member)) = (refusal.code, owner) {
                    Box::pin(self.owners.withdraw(member, id)).await?;
                }
                Err(refusal)
            }
        }
    }

    pub(in crate::play) async fn find(
        &self,
        identity: Identity,
        id: Uuid,
    ) -> Result<Option<ShownGame>> {
        match self.step(identity, id, Command::Look).await {
            Err(refusal) if refusal.code == Code::GameNotFound => Ok(None),
            found => found.map(Some),
        }
    }

    pub(in crate::play) async fn find_unless_damaged(
        &self,
        identity: Identity,
        id: Uuid,
    ) -> Result<Option<ShownGame>> {
        unless_damaged(self.find(identity, id).await)
    }

    pub async fn command(
        &self,
        identity: Identity,
        id: &str,
        command: Command<'_>,
    ) -> Result<ShownGame> {
        self.step(identity, parse_id(id)?, command).await
    }

    /// As `command`, while the caller's credential is still being checked. The game is read at the same
    /// time, so that Redis gets both reads in one trip.
    pub async fn command_while(
        &self,
        identifying: impl Future<Output = Result<Identity>>,
        id: &str,
        command: Command<'_>,
    ) -> Result<ShownGame> {
        let (mut identifying, id) = (pin!(identifying), parse_id(id)?);
        let (identity, seen) = match identifying.as_mut().now_or_never() {
            Some(identity) => (identity?, None),
            None => {
                try_join(identifying, self.records.load_bytes::<SavedGame>(id.into_bytes())).await?
            }
        };
        self.step_from(seen, identity, id, command).await
    }

    /// An `<img>` sends no credential, so during a race the game's own `ticket` stands in for one.
    pub async fn view_for_clues(
        &self,
        identity: Identity,
        id: &str,
        ticket: Option<&str>,
    ) -> Result<View> {
        let id = parse_id(id)?;
        let expected = || clue_ticket(&self.key, id).simple().to_string();
        let has_ticket = ticket.is_some_and(|it| it.as_bytes().ct_eq(expected().as_bytes()).into());
        Ok(self
            .step(Identity { has_clue_ticket: has_ticket, ..identity }, id, Command::Look)
            .await?
            .view)
    }

    pub(in crate::play) fn step(
        &self,
        identity: Identity,
        id: Uuid,
        command: Command<'_>,
    ) -> impl Future<Output = Result<ShownGame>> {
        self.step_from(None, identity, id, command)
    }

    async fn step_from(
        &self,
        seen: Option<Record>,
        identity: Identity,
        id: Uuid,
        command: Command<'_>,
    ) -> Result<ShownGame> {
        let decide = async |loaded: Option<Loaded<SavedGame>>, now| {
            let Loaded { value: SavedGame { state, unsettled }, expires_at } =
                loaded.ok_or_else(not_found)?;
            let (expires_at, is_unsettled) = (unsettled.unwrap_or(expires_at), unsettled.is_some());
            if expires_at <= now {
                return Err(not_found());
            }
            let mut game = Game::resume(id, self.packs.of_setup(&state.setup).await?, state)?;
            if let Some(link) = game.state.origin.room() {
                let room = Box::pin(self.referee.room_of(link)).await?;
                game.round = Room::status(room.as_ref(), link, identity.viewer(), now);
            }
            if let Command::Guess(..) = command {
                bill_for_adversary(&game.puzzle);
            }
            let pack = Arc::clone(&game.pack);
            let stepped = match game.step(command, identity.viewer(), &self.key, now) {
                Ok(stepped) => stepped,
                Err(refusal) => {
                    bill_for_suggestions(&pack, &refusal);
                    return Err(Box::pin(self.packs.censor(refusal, pack.revision)).await);
                }
            };
            if !stepped.events.iter().any(|event| event.changes_state()) {
                return Ok(Decision::Leave(AfterStep { stepped, expires_at, is_unsettled }));
            }
            let renewed_until = self.renew(&stepped.game, now).await?;
            // This mark is stored with the step, so a crash before `follow_up` loses no result.
            let is_unsettled = is_unsettled || needs_settling(&stepped);
            let after = AfterStep { stepped, expires_at: renewed_until, is_unsettled };
            let write = Decision::write(&after.to_save(), after.stored_until(now), ())?;
            Ok(write.renewing(renewed_until - expires_at, self.game_ttl).answering(after))
        };
        let stored = self.records.update_from(id.into_bytes(), seen, decide).await?;
        self.follow_up(identity, stored).await
    }

    /// A changed game's new expiry, until which its pack's revision is now kept too. A player's daily
    /// lives at least until its date is final, and a room's game until its round ends.
    async fn renew(&self, Game { state, pack, .. }: &Game, now: Moment) -> Result<Moment> {
        let final_at = state.owner.and(state.origin.daily()).map(|daily| daily.day.final_at);
        let deadline = final_at.or(state.origin.room().map(|link| link.ends_at));
        let expires_at = deadline.map_or(now, |deadline| now.max(deadline)) + self.game_ttl;
        self.packs.keep_longer(pack, expires_at, now).await?;
        Ok(expires_at)
    }

    /// Does all that follows from a stored game's events, and from its "unsettled" mark, which a crash
    /// may have left. With no event and no mark, it writes nothing.
    async fn follow_up(&self, identity: Identity, after: AfterStep) -> Result<ShownGame> {
        let AfterStep { stepped: Stepped { mut game, events }, expires_at, is_unsettled } = after;
        events.iter().for_each(|&event| self.measure(&game, event));
        if let (Some(&Event::Ended(ending)), Some(daily)) =
            (events.last(), game.state.origin.daily())
            && daily.is_on_its_date
        {
            Box::pin(self.turnout.count(daily.day, ending)).await;
        }
        let owner = self.owners.find(game.state.owner, identity).await?;

        if is_unsettled {
            let saved = SavedGame { state: game.state.clone(), unsettled: Some(expires_at) };
            Box::pin(self.scorekeeper.settle(game.id, saved, owner)).await?;
        }
        let mut guessers = Vec::new();
        if let Some(link) = game.state.origin.room() {
            let room = Box::pin(self.referee.report(link, &game)).await?;
            game.round = Room::status(room.as_ref(), link, identity.viewer(), self.records.now());
            guessers = Box::pin(self.guessers(&game, room.as_ref())).await?;
        }
        if game.state.finished_at.is_some() {
            bill_for_adversary(&game.puzzle);
        }
        let view = game.view(identity.viewer(), &self.key)?;
        Ok(ShownGame { view, events, player: owner.map(|member| member.id), guessers, expires_at })
    }

    async fn guessers(&self, game: &Game, room: Option<&Room>) -> Result<Vec<Option<Uuid>>> {
        let id_of = async |&handle| -> Result<_> {
            if let Some(member) = room.and_then(|room| room.member(handle)) {
                return Ok(Some(member.id));
            }
            let former_member = self.owners.find(Some(handle), Identity::default()).await?;
            Ok(former_member.map(|player| player.id))
        };
        try_join_all(game.state.guessers.iter().map(id_of)).await
    }

    fn measure(&self, game: &Game, event: Event) {
        match event {
            Event::Began => {
                self.metrics.count_begun(&game.pack.about.id);
                self.activity.count_game();
            }
            Event::Ended(ending) => self.metrics.count_ended(&game.pack.about.id, ending.status),
            _ => {}
        }
    }
}
