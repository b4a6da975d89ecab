//! What the operator may do to a player. Each action is logged, with no name or label.

use uuid::Uuid;

use crate::play::caller::{Identity, KnownPlayer};
use crate::play::dailies::Daily;
use crate::play::games::Scorekeeper;
use crate::play::players::{Players, Profile, check_group, checked_name, player_not_found};
use crate::player::Player;
use crate::refusal::{Code, Refusal, Result};

pub struct Moderation {
    pub(in crate::play) players: Players,
    pub(in crate::play) scorekeeper: Scorekeeper,
}

fn parse_id(id: &str) -> Result<Uuid> {
    Uuid::try_parse(id).map_err(|_| player_not_found())
}

impl Moderation {
    /// Applies `act` to the player `id`. `what` names it in a refusal.
    async fn act_on<T>(
        &self,
        identity: Identity,
        what: &str,
        id: &str,
        act: impl AsyncFnOnce(KnownPlayer) -> Result<T>,
    ) -> Result<T> {
        identity.require_operator(what)?;
        let member = self.players.find(parse_id(id)?).await?.ok_or_else(player_not_found)?;
        // They may be deleted meanwhile, and that is no fault of the operator's credential.
        let gone =
            |it: Refusal| if it.code == Code::Unauthorized { player_not_found() } else { it };
        act(member).await.map_err(gone)
    }

    pub async fn look_up(&self, identity: Identity, id: &str) -> Result<Profile> {
        let look_up = async |member: KnownPlayer| {
            tracing::info!(player = %member.id, "the operator looked up a player");
            Ok(Profile::new(member.id, &self.players.load(member).await?, identity))
        };
        self.act_on(identity, "Looking up a player", id, look_up).await
    }

    pub async fn change(
        &self,
        identity: Identity,
        id: &str,
        name: Option<&str>,
        is_banned: Option<bool>,
    ) -> Result<Profile> {
        let change = async |member: KnownPlayer| {
            let name = name.map(checked_name).transpose()?;
            let apply = |player: &mut Player, now| {
                name.iter().for_each(|name| player.rename(name.clone(), now));
                is_banned.into_iter().for_each(|is_banned| player.set_banned(is_banned));
                Ok(Profile::new(member.id, player, identity))
            };
            let profile = self.players.change(member, apply).await?;
            let ban = is_banned.map(|is_banned| if is_banned { "banned" } else { "unbanned" });
            for action in name.map(|_| "renamed").into_iter().chain(ban) {
                tracing::info!(player = %member.id, "the operator {action} a player");
            }
            Ok(profile)
        };
        self.act_on(identity, "Changing a player", id, change).await
    }

    pub async fn remove_member(&self, identity: Identity, group: &str, id: &str) -> Result<()> {
        let remove = async |member: KnownPlayer| {
            check_group(group)?;
            self.players.change(member, |it, now| it.set_membership(group, false, now)).await?;
            tracing::info!(player = %member.id, "the operator removed a player from a group");
            Ok(())
        };
        self.act_on(identity, "Removing a member", id, remove).await
    }

    pub async fn strike(&self, identity: Identity, daily: &Daily, id: &str) -> Result<()> {
        let (pack, preset, date) = (daily.pack_id(), daily.preset_id(), daily.date);
        let no_win = || {
            let detail = format!("This player has no win to strike on {date}, in preset {preset}.");
            Refusal::new(Code::PlayerNotFound, detail)
        };
        let strike = async |member: KnownPlayer| {
            self.scorekeeper.settled_player(member).await?;
            let apply = |player: &mut Player, _| {
                player.strike(daily.day, pack, preset, date).then_some(()).ok_or_else(no_win)
            };
            self.players.change(member, apply).await?;
            tracing::info!(player = %member.id, pack, preset, %date, "the operator struck a result");
            Ok(())
        };
        self.act_on(identity, "Striking a result", id, strike).await
    }

    /// It also completes a deletion that a crash cut short.
    pub async fn erase(&self, identity: Identity, id: &str) -> Result<()> {
        identity.require_operator("Deleting a player by id")?;
        let id = parse_id(id)?;
        self.players.erase(id).await?;
        tracing::info!(player = %id, "the operator deleted a player");
        Ok(())
    }
}
