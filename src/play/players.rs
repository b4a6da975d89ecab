//! Making, changing and erasing players.

use uuid::Uuid;

use super::caller::Member;
use super::identify::{TOKEN_PREFIX, unknown_credential};
use super::player::{Life, Membership, OwnerRecord, PlayerRecord};
use super::records::{Decision, Held};
use super::{Caller, Identity, Play, Result, Signup, random_id};
use crate::clock::Moment;
use crate::refusal::{Code, Refusal};
use crate::secret::Credential;
use crate::text::{is_blank, is_plain_line, nfc};

const MAX_NAME_CHARS: usize = 32;
pub(super) const MAX_LABEL_BYTES: usize = 200;
const MAX_GROUPS: usize = 50;

pub struct Player {
    pub id: Uuid,
    pub name: Option<String>,
    /// `None` unless the request has the operator key.
    pub external_id: Option<String>,
    pub groups: Vec<String>,
    pub created_at: Moment,
}

impl Player {
    pub(super) fn new(id: Uuid, record: &PlayerRecord, seen_by: Identity) -> Self {
        Self {
            id,
            name: record.name.clone(),
            external_id: record.external_id.clone().filter(|_| seen_by.has_operator_key),
            groups: record.groups.iter().map(|membership| membership.group.clone()).collect(),
            created_at: record.created_at,
        }
    }
}

fn checked_name(name: &str) -> Result<Option<String>> {
    let name = nfc(name.trim());
    let detail = match name.chars().count() {
        _ if !is_plain_line(&name) => {
            "A name cannot hold control or text-direction characters.".to_owned()
        }
        _ if is_blank(&name) => return Ok(None),
        1..=MAX_NAME_CHARS => return Ok(Some(name.into_owned())),
        length => format!("A name has at most {MAX_NAME_CHARS} characters, and that has {length}."),
    };
    Err(Refusal::new(Code::InvalidRequest, detail).at("/name"))
}

/// A URL's broken UTF-8 arrives as the replacement character, and would make two labels one.
pub(super) fn is_label(text: &str) -> bool {
    (1..=MAX_LABEL_BYTES).contains(&text.len())
        && is_plain_line(text)
        && !text.contains(char::REPLACEMENT_CHARACTER)
}

pub(super) fn check_group(group: &str) -> Result<()> {
    let detail = || {
        format!(
            "A group's label is 1 to {MAX_LABEL_BYTES} bytes of UTF-8, with no control characters."
        )
    };
    if is_label(group) {
        Ok(())
    } else {
        Err(Refusal::new(Code::InvalidRequest, detail()).at("group"))
    }
}

impl Play {
    /// Gives the token too. Only its digest is kept.
    pub async fn create_player(
        &self,
        caller: &Caller,
        name: Option<&str>,
    ) -> Result<(Player, String)> {
        if self.settings.signup == Signup::Operator {
            caller.identity.require_operator("On this server, making a player")?;
        }
        let (id, now, name) = (random_id(), self.now(), checked_name(name.unwrap_or_default())?);
        let token =
            format!("{TOKEN_PREFIX}{}{}", id.simple(), hex::encode(rand::random::<[u8; 24]>()));
        let record = PlayerRecord {
            name,
            token: Some(Credential::new(token.as_bytes())),
            ..PlayerRecord::new(now)
        };
        (caller.charge_record)()?;
        if !self.insert(id.into_bytes(), &record, record.expiry(now), now).await? {
            return Err(Refusal::internal("a random player id was taken"));
        }
        Ok((Player::new(id, &record, caller.identity), token))
    }

    pub(super) async fn load_player(&self, member: Member) -> Result<PlayerRecord> {
        active(self.load(member.id.into_bytes()).await?, member).ok_or_else(unknown_credential)
    }

    /// Applies `change` and stores the player, unless they have been deleted.
    pub(super) async fn change_player<T>(
        &self,
        member: Member,
        change: impl Fn(&mut PlayerRecord, Moment) -> Result<T>,
    ) -> Result<T> {
        let decide = async |held, now| {
            let mut player = active(held, member).ok_or_else(unknown_credential)?;
            let answer = change(&mut player, now)?;
            player.save(now, answer)
        };
        self.update(member.id.into_bytes(), decide).await
    }

    /// The caller, with `name` set if it is given.
    pub async fn player(&self, identity: Identity, name: Option<&str>) -> Result<Player> {
        let member = identity.require_player("This route")?;
        let Some(name) = name.map(checked_name).transpose()? else {
            return Ok(Player::new(member.id, &self.load_player(member).await?, identity));
        };
        let rename = |player: &mut PlayerRecord, _| {
            player.name.clone_from(&name);
            Ok(Player::new(member.id, player, identity))
        };
        self.change_player(member, rename).await
    }

    pub async fn set_membership(
        &self,
        identity: Identity,
        group: &str,
        is_member: bool,
    ) -> Result<()> {
        let member = identity.require_player("A group")?;
        check_group(group)?;
        let change = |player: &mut PlayerRecord, now| {
            let joined_at =
                match player.groups.iter().position(|membership| membership.group == group) {
                    Some(at) if !is_member => player.groups.remove(at).joined_at,
                    None if is_member && player.groups.len() >= MAX_GROUPS => {
                        let detail =
                            format!("A player is in at most {MAX_GROUPS} groups. Leave one first.");
                        return Err(Refusal::new(Code::InvalidRequest, detail).at("group"));
                    }
                    None if is_member => {
                        player.groups.push(Membership { group: group.to_owned(), joined_at: now });
                        now
                    }
                    _ => return Ok(()),
                };
            let days = player.placings.iter().filter(|(day, _)| joined_at < day.final_at);
            player.chores.extend(days.map(|&(day, _)| (day, Some(group.to_owned()))));
            Ok(())
        };
        self.change_player(member, change).await?;
        self.do_chores(member.id).await
    }

    /// The operator names the player by `id`; a player erases only themselves.
    pub async fn erase_player(&self, identity: Identity, id: Option<&str>) -> Result<()> {
        let not_found = || Refusal::new(Code::PlayerNotFound, "There is no player with this id.");
        let id = match id {
            Some(id) => identity
                .require_operator("Deleting a player by id")
                .and(Uuid::try_parse(id).map_err(|_| not_found()))?,
            None => identity.require_player("This route")?.id,
        };
        let decide = async |held: Option<Held<PlayerRecord>>, now| {
            let mut old = held
                .map(|held| held.value)
                .filter(|player| player.life != Life::Erased)
                .ok_or_else(not_found)?;
            let mut chores = std::mem::take(&mut old.chores);
            chores.extend(old.placings.iter().flat_map(|&(day, _)| old.boards_on(day)));
            // Only someone with an external id can come back as the same person.
            old.tries.retain(|_| old.token.is_none());
            old.tries.iter_mut().for_each(|tried| tried.is_spent = true);
            // The token stays to the end, so that its next use completes an erasure cut short.
            let PlayerRecord { handle, token, tries, .. } = old;
            PlayerRecord {
                life: Life::Erasing,
                handle,
                token,
                tries,
                chores,
                has_finished_a_game: true,
                ..PlayerRecord::new(now)
            }
            .save(now, ())
        };
        self.update(id.into_bytes(), decide).await?;
        self.finish_erasing(id).await
    }

    pub(super) async fn finish_erasing(&self, id: Uuid) -> Result<()> {
        self.do_chores(id).await?;
        let decide = async |held: Option<Held<PlayerRecord>>, now| match held.map(|held| held.value)
        {
            Some(PlayerRecord { life: Life::Erasing, handle, tries, .. }) => {
                self.remove::<OwnerRecord>(handle).await?;
                PlayerRecord { life: Life::Erased, tries, ..PlayerRecord::new(now) }.save(now, ())
            }
            _ => Ok(Decision::Leave(())),
        };
        self.update(id.into_bytes(), decide).await
    }
}

pub(super) fn active(held: Option<Held<PlayerRecord>>, member: Member) -> Option<PlayerRecord> {
    held.map(|held| held.value)
        .filter(|player| player.life == Life::Active && player.handle == member.handle)
}
