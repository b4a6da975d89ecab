//! Making, changing and erasing players.

use uuid::Uuid;

use super::labels::{check_group, checked_name};
use crate::clock::Moment;
use crate::format::HandleLink;
use crate::game::Viewer;
use crate::play::caller::{Caller, Identity, Member, Signup};
use crate::play::leaderboards::Leaderboards;
use crate::play::records::{Decision, Loaded, Records, random_id};
use crate::player::{Life, Player};
use crate::refusal::{Code, Refusal, Result};
use crate::secret::Credential;

/// A token is this, the player's id, and random digits.
pub const TOKEN_PREFIX: &str = "gp_";

#[derive(Clone)]
pub struct Players {
    pub(in crate::play) records: Records,
    pub(in crate::play) leaderboards: Leaderboards,
    pub(in crate::play) signup: Signup,
}

/// A player as one caller may see them.
pub struct Profile {
    pub id: Uuid,
    pub name: Option<String>,
    /// `None` unless the request has the operator key.
    pub external_id: Option<String>,
    pub groups: Vec<String>,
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
            created_at: player.created_at,
        }
    }
}

pub fn unknown_credential() -> Refusal {
    Refusal::new(
        Code::Unauthorized,
        "The credential is not a player's token or the operator key. The player may have expired or been deleted.",
    )
}

/// The record of `member`, unless they have been deleted since they were identified.
pub fn if_active(loaded: Option<Loaded<Player>>, member: Member) -> Option<Player> {
    let player = loaded?.value;
    (player.life == Life::Active && player.handle == member.handle).then_some(player)
}

/// Stores `player` with a new expiry, or deletes a record that has nothing left to remember.
pub fn save<T>(mut player: Player, now: Moment, answer: T) -> Result<Decision<T>> {
    player.forget_past_days(now);
    match player.expiry(now) {
        expiry if expiry <= now => Ok(Decision::Delete(answer)),
        expiry => Decision::write(&player, expiry, answer),
    }
}

impl Players {
    pub async fn create(&self, caller: &Caller, name: Option<&str>) -> Result<SignedUp> {
        if self.signup == Signup::Operator {
            caller.identity.require_operator("On this server, making a player")?;
        }
        let (id, now) = (random_id(), self.records.now());
        let token =
            format!("{TOKEN_PREFIX}{}{}", id.simple(), hex::encode(rand::random::<[u8; 24]>()));
        let player = Player {
            name: checked_name(name.unwrap_or_default())?,
            token: Some(Credential::new(token.as_bytes())),
            ..Player::new(rand::random(), now)
        };
        (caller.charge_record)()?;
        self.records.tenancy.confirm().await?;
        if !self.records.insert(id.into_bytes(), &player, player.expiry(now), now).await? {
            return Err(Refusal::internal("a random player id was taken"));
        }
        Ok(SignedUp { profile: Profile::new(id, &player, caller.identity), token })
    }

    pub(in crate::play) async fn load(&self, member: Member) -> Result<Player> {
        if_active(self.records.load(member.id.into_bytes()).await?, member)
            .ok_or_else(unknown_credential)
    }

    /// Applies `change` and stores the player, unless they have been deleted.
    pub(super) async fn change<T>(
        &self,
        member: Member,
        change: impl Fn(&mut Player, Moment) -> Result<T>,
    ) -> Result<T> {
        let decide = async |loaded, now| {
            let mut player = if_active(loaded, member).ok_or_else(unknown_credential)?;
            change(&mut player, now).and_then(|answer| save(player, now, answer))
        };
        self.records.update(member.id.into_bytes(), decide).await
    }

    /// The caller, with `name` set if it is given.
    pub async fn me(&self, identity: Identity, name: Option<&str>) -> Result<Profile> {
        let member = identity.require_player("This route")?;
        let Some(name) = name.map(checked_name).transpose()? else {
            return Ok(Profile::new(member.id, &self.load(member).await?, identity));
        };
        let rename = |player: &mut Player, _| {
            player.name.clone_from(&name);
            Ok(Profile::new(member.id, player, identity))
        };
        self.change(member, rename).await
    }

    pub async fn set_membership(&self, identity: Identity, group: &str, is_in: bool) -> Result<()> {
        let member = identity.require_player("A group")?;
        check_group(group)?;
        self.change(member, |player, now| player.set_membership(group, is_in, now)).await?;
        self.leaderboards.refresh(member.id).await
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
        let groups = self.load(identity.require_player("A group's leaderboard")?).await?.groups;
        let detail = "Only a group's members may read its leaderboard. Join it first.";
        let membership = groups.iter().find(|membership| membership.group == group);
        membership.map(drop).ok_or_else(|| identity.viewer().refuse(detail))
    }

    /// The operator names the player by `id`; a player erases only themselves.
    pub async fn erase(&self, identity: Identity, id: Option<&str>) -> Result<()> {
        let not_found = || Refusal::new(Code::PlayerNotFound, "There is no player with this id.");
        let id = match id {
            Some(id) => identity
                .require_operator("Deleting a player by id")
                .and(Uuid::try_parse(id).map_err(|_| not_found()))?,
            None => identity.require_player("This route")?.id,
        };
        let decide = async |loaded: Option<Loaded<Player>>, now| match loaded {
            Some(Loaded { value, .. }) if value.life != Life::Erased => {
                save(value.erasing(now), now, ())
            }
            _ => Err(not_found()),
        };
        self.records.update(id.into_bytes(), decide).await?;
        self.finish_erasing(id).await
    }

    pub(super) async fn finish_erasing(&self, id: Uuid) -> Result<()> {
        self.leaderboards.refresh(id).await?;
        let decide = async |loaded: Option<Loaded<Player>>, now| match loaded.map(|it| it.value) {
            Some(Player { life: Life::Erasing, handle, tries, .. }) => {
                self.records.remove::<HandleLink>(handle).await?;
                save(
                    Player { life: Life::Erased, tries, ..Player::new(rand::random(), now) },
                    now,
                    (),
                )
            }
            _ => Ok(Decision::Leave(())),
        };
        self.records.update(id.into_bytes(), decide).await
    }
}
