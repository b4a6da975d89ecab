//! Making, changing and erasing players.

use futures_util::future::try_join_all;
use uuid::Uuid;

use super::labels::{check_group, checked_name};
use super::listings::{Listings, write_place};
use super::pages;
use crate::clock::Moment;
use crate::format::HandleLink;
use crate::game::Viewer;
use crate::limits::New;
use crate::play::caller::{Caller, Identity, KnownPlayer, Signup};
use crate::play::storage::{Decision, Loaded, Records, random_id};
use crate::player::{DailyTry, Life, Player};
use crate::refusal::{Code, Facts, Refusal, Result};
use crate::secret::Credential;
use crate::store::{Key, Store, Table};

/// A token is this, the player's id, and random digits.
pub const TOKEN_PREFIX: &str = "gp_";

#[derive(Clone)]
pub struct Players {
    pub(in crate::play) records: Records,
    pub(in crate::play) listings: Listings,
    pub(in crate::play) signup: Signup,
}

/// A player as one caller may see them.
#[derive(Clone)]
pub struct Profile {
    pub id: Uuid,
    pub name: Option<String>,
    /// `None` unless the request has the operator key.
    pub external_id: Option<String>,
    pub groups: Vec<String>,
    pub is_banned: bool,
    pub created_at: Moment,
}

pub struct SignedUp {
    pub profile: Profile,
    /// Only its digest is kept.
    pub token: String,
}

impl Profile {
    pub fn new(id: Uuid, player: &Player, seen_by: Identity) -> Self {
        Self {
            id,
            name: player.name.clone(),
            external_id: player.external_id.clone().filter(|_| seen_by.has_operator_key),
            groups: player.groups.iter().map(|membership| membership.group.clone()).collect(),
            is_banned: player.is_banned,
            created_at: player.created_at,
        }
    }
}

pub fn unknown_credential() -> Refusal {
    Refusal::of(
        Facts::UnknownCredential,
        "The credential is not a player's token or the operator key. The token may have been replaced, or its player may have expired or been deleted.",
    )
}

/// The record of `member`, unless they have been deleted or replaced since they were identified.
pub fn if_active(loaded: Option<Loaded<Player>>, member: KnownPlayer) -> Option<Player> {
    let player = loaded?.value;
    (player.life == Life::Active && player.successor.is_none() && player.handle == member.handle)
        .then_some(player)
}

/// As `if_active`, for the player's own request, which is refused if they are gone.
fn require_active(loaded: Option<Loaded<Player>>, member: KnownPlayer) -> Result<Player> {
    if loaded.as_ref().is_some_and(|it| it.value.successor.is_some()) {
        let detail = "Another request has just linked this account to a player. Try again.";
        return Err(Refusal::new(Code::Busy, detail).retry_after(1));
    }
    if_active(loaded, member).ok_or_else(unknown_credential)
}

pub fn player_not_found() -> Refusal {
    Refusal::new(Code::PlayerNotFound, "There is no player with this id.")
}

/// Decides to store `player` with a new expiry, or to delete a record that has nothing left to
/// remember. The player may be left with stale places. Their history and their account are renewed
/// first, so that the player outlives neither.
pub async fn save<T>(
    records: &Records,
    player: &mut Player,
    now: Moment,
    answer: T,
) -> Result<Decision<T>> {
    player.forget_past_days(now);
    player.extend_memberships(now);
    let expiry = player.expiry(now);
    if expiry <= now {
        return Ok(Decision::Delete(answer));
    }
    if player.life == Life::Active {
        Box::pin(pages::keep_history(records, player, expiry)).await?;
        if let Some(account) = player.account {
            let key = Key { table: Table::Players, id: account.into_bytes() };
            records.store.prolong(key, expiry, now).await?;
        }
    }
    Decision::write(player, expiry, answer)
}

fn new_token(id: Uuid) -> String {
    format!("{TOKEN_PREFIX}{}{}", id.simple(), hex::encode(rand::random::<[u8; 24]>()))
}

impl Players {
    pub async fn create(&self, caller: &Caller, name: Option<&str>) -> Result<SignedUp> {
        if self.signup == Signup::Operator {
            caller
                .identity
                .require_operator_or(Facts::SignupClosed, "On this server, making a player")?;
        }
        let (id, now) = (random_id(), self.records.now());
        let token = new_token(id);
        let mut player = Player {
            name: checked_name(name.unwrap_or_default())?,
            tokens: vec![Credential::new(token.as_bytes())],
            ..Player::new(rand::random(), now)
        };
        caller.pay_for(New::Player)?;
        player.extend_memberships(now);
        let rosters = std::mem::take(&mut player.stale_leaderboards);
        self.records.confirm_claim().await?;
        let records = self.records.past_cap_if(caller.identity.has_operator_key);
        if !records.insert(id.into_bytes(), &player, player.expiry(now), now).await? {
            return Err(Refusal::internal("a random player id was taken"));
        }
        // The rosters need not be marked as stale: after a crash here, nobody has the player's token.
        try_join_all(rosters.iter().map(|on| write_place(&self.records, on, id, Some(&player))))
            .await?;
        Ok(SignedUp { profile: Profile::new(id, &player, caller.identity), token })
    }

    pub(in crate::play) async fn load(&self, member: KnownPlayer) -> Result<Player> {
        require_active(self.records.load(member.id.into_bytes()).await?, member)
    }

    /// Applies `change`, stores the player, and updates all that shows them, unless they have been
    /// deleted.
    pub(in crate::play) async fn change<T>(
        &self,
        member: KnownPlayer,
        change: impl Fn(&mut Player, Moment) -> Result<T>,
    ) -> Result<T> {
        let decide = async |loaded, now| {
            let mut player = require_active(loaded, member)?;
            let answer = change(&mut player, now)?;
            Ok(save(&self.records, &mut player, now, ())
                .await?
                .answering((answer, player.has_stale_places())))
        };
        let (answer, has_stale_places) =
            self.records.update(member.id.into_bytes(), decide).await?;
        if has_stale_places {
            self.listings.refresh(member.id).await?;
        }
        Ok(answer)
    }

    /// `None` unless a player who has not been deleted has this id.
    pub(in crate::play) async fn find(&self, id: Uuid) -> Result<Option<KnownPlayer>> {
        let player = self.records.load::<Player>(id.into_bytes()).await?.map(|it| it.value);
        Ok(player
            .filter(|it| it.life == Life::Active)
            .map(|it| KnownPlayer { id, handle: it.handle }))
    }

    /// The caller, with `name` set if it is given.
    pub async fn me(&self, identity: Identity, name: Option<&str>) -> Result<Profile> {
        let member = identity.require_player("This route")?;
        let Some(name) = name.map(checked_name).transpose()? else {
            return Ok(Profile::new(member.id, &self.load(member).await?, identity));
        };
        let rename = |player: &mut Player, now| {
            player.rename(name.clone(), now);
            Ok(Profile::new(member.id, player, identity))
        };
        self.change(member, rename).await
    }

    /// Joining again costs nothing.
    pub async fn join_group(&self, caller: &Caller, group: &str) -> Result<()> {
        let member = caller.identity.require_player("A group")?;
        check_group(group)?;
        let join = |player: &mut Player, now| player.set_membership(group, true, now);
        let mut copy = self.load(member).await?;
        if copy.joined_at(group).is_some() {
            return Ok(());
        }
        join(&mut copy, self.records.now())?;
        // A full store still takes scores, so that games in play can end. It would take these too.
        self.records.require_room_in(Table::Players).await?;
        caller.pay_for(New::Membership)?;
        self.change(member, join).await
    }

    pub async fn leave_group(&self, identity: Identity, group: &str) -> Result<()> {
        let member = identity.require_player("A group")?;
        check_group(group)?;
        self.change(member, |player, now| player.set_membership(group, false, now)).await
    }

    /// One more token. A player with an account starts with none.
    pub async fn new_token(&self, identity: Identity, ends_the_others: bool) -> Result<String> {
        let member = identity.require_player("This route")?;
        let token = new_token(member.id);
        let add = |player: &mut Player, _| {
            player.tokens.retain(|_| !ends_the_others);
            player.add_token(Credential::new(token.as_bytes()));
            Ok(())
        };
        self.change(member, add).await.and(Ok(token))
    }

    /// Refuses all but the group's members and the operator.
    pub(in crate::play) async fn require_in_group(
        &self,
        identity: Identity,
        group: &str,
    ) -> Result<()> {
        if identity.viewer() == Viewer::Operator {
            return Ok(());
        }
        check_group(group)?;
        let refuse = |advice| {
            let who = "Only a group's members and the operator may read it.";
            identity.viewer().refuse(Facts::NotInGroup, &format!("{who} {advice}"))
        };
        let member = identity.player.ok_or_else(|| refuse("Send a token or the operator key."))?;
        self.load(member).await?.joined_at(group).map(drop).ok_or_else(|| refuse("Join it first."))
    }

    pub async fn erase_me(&self, identity: Identity) -> Result<()> {
        self.erase(identity.require_player("This route")?.id).await
    }

    pub(in crate::play) async fn erase(&self, id: Uuid) -> Result<()> {
        let decide = async |loaded: Option<Loaded<Player>>, now| match loaded {
            Some(Loaded { value, .. })
                if value.life != Life::Erased && value.successor.is_none() =>
            {
                save(&self.records, &mut value.erasing(now), now, ()).await
            }
            _ => Err(player_not_found()),
        };
        self.records.update(id.into_bytes(), decide).await?;
        self.finish_erasing(id).await
    }

    pub(super) async fn finish_erasing(&self, id: Uuid) -> Result<()> {
        self.listings.refresh(id).await?;
        let decide = async |loaded: Option<Loaded<Player>>, now| match loaded.map(|it| it.value) {
            Some(player) if player.life == Life::Erasing => {
                pages::delete(&self.records, &pages::ids_of(&player)).await?;
                self.records.remove::<HandleLink>(player.handle).await?;
                if let (Some(account), None) = (player.account, player.successor) {
                    self.release(account, id, &player.tries).await?;
                }
                save(&self.records, &mut player.erased(), now, ()).await
            }
            _ => Ok(Decision::Leave(())),
        };
        self.records.update(id.into_bytes(), decide).await
    }

    /// Frees `account` of its linked player, who is `gone`. The account keeps their `tries` for its
    /// next player.
    pub(super) async fn release(
        &self,
        account: Uuid,
        gone: Uuid,
        tries: &[DailyTry],
    ) -> Result<()> {
        let decide = async |loaded: Option<Loaded<Player>>, now| match loaded.map(|it| it.value) {
            Some(player) if (player.life, player.successor) == (Life::Erased, Some(gone)) => {
                let mut freed = Player { successor: None, tries: tries.to_vec(), ..player };
                save(&self.records, &mut freed, now, ()).await
            }
            _ => Ok(Decision::Leave(())),
        };
        self.records.update(account.into_bytes(), decide).await
    }
}
