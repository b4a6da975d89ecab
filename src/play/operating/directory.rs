//! The operator's lists of all players and of all groups.

use futures_util::future::try_join_all;
use uuid::Uuid;

use crate::format::{ids, scores};
use crate::play::caller::Identity;
use crate::play::players::{Listings, Players, Profile, check_group};
use crate::play::storage::{Records, unless_damaged};
use crate::player::{Leaderboard, Player, end_of_year, year_of};
use crate::refusal::{Code, Result};
use crate::store::{Id, Score, Store};
use crate::text::caseless;

/// Expired players stay on a list until it is read, so one read may not fill a page. A page reads at
/// most this many times.
const READS_FOR_A_PAGE: usize = 10;
const MEMBERS_AT_ONCE: usize = 64;

/// A place on a leaderboard, from which a list goes on.
pub type Bookmark = (Id, Score);

pub struct Directory {
    pub(in crate::play) records: Records,
    pub(in crate::play) players: Players,
    pub(in crate::play) listings: Listings,
}

pub struct DirectoryPage<T> {
    pub items: Vec<T>,
    pub next: Option<Bookmark>,
}

pub struct GroupSummary {
    pub label: String,
    pub members: u64,
}

impl Directory {
    /// Newest first. With a `name`, only those who have it, in any case.
    pub async fn players(
        &self,
        identity: Identity,
        name: Option<&str>,
        from: Option<Bookmark>,
        limit: usize,
    ) -> Result<DirectoryPage<Profile>> {
        identity.require_operator("Listing players")?;
        let name = name.map(|name| caseless(name.trim())).filter(|name| !name.is_empty());
        let on = Leaderboard::Roster { name, year: year_of(self.records.now()) };
        let profile = async |(id, score): Bookmark| {
            let player = self.player(id).await?;
            let id = Uuid::from_bytes(id);
            match player.filter(|player| scores::of_player(player, &on) == Some(score)) {
                Some(player) => Ok(Some(Profile::new(id, &player, identity))),
                None => unless_damaged(self.listings.mend(id, &on).await.and(Ok(None))),
            }
        };
        self.page(ids::leaderboard(&on), from, limit, profile).await
    }

    /// The group that was joined last comes first.
    pub async fn groups(
        &self,
        identity: Identity,
        from: Option<Bookmark>,
        limit: usize,
    ) -> Result<DirectoryPage<GroupSummary>> {
        identity.require_operator("Listing groups")?;
        let year = year_of(self.records.now());
        self.page(ids::groups(year), from, limit, async |place| self.group_at(place, year).await)
            .await
    }

    /// Every member leaves it.
    pub async fn delete_group(&self, identity: Identity, group: &str) -> Result<()> {
        identity.require_operator("Deleting a group")?;
        check_group(group)?;
        let on = Leaderboard::present_members(group, self.records.now());
        let remove = async |&(id, _): &Bookmark| {
            let id = Uuid::from_bytes(id);
            match self.players.find(id).await? {
                Some(member) => {
                    let left =
                        self.players.change(member, |it, now| it.set_membership(group, false, now));
                    // The member may be deleted meanwhile.
                    left.await
                        .or_else(|it| if it.code == Code::Unauthorized { Ok(()) } else { Err(it) })
                }
                None => self.listings.mend(id, &on).await,
            }
        };
        let mut last = None;
        while let members @ [.., end] =
            &self.read(ids::leaderboard(&on), last, MEMBERS_AT_ONCE).await?[..]
        {
            try_join_all(members.iter().map(remove)).await?;
            last = Some(*end);
        }
        tracing::info!("the operator deleted a group");
        Ok(())
    }

    async fn read(&self, on: Id, after: Option<Bookmark>, count: usize) -> Result<Vec<Bookmark>> {
        Ok(match after {
            Some(last) => self.records.store.after(on, last, count).await?,
            None => self.records.store.top(on, 0..count).await?,
        })
    }

    /// `item_at` gives `None` for a place that shows nothing.
    async fn page<T>(
        &self,
        on: Id,
        mut next: Option<Bookmark>,
        limit: usize,
        item_at: impl AsyncFn(Bookmark) -> Result<Option<T>>,
    ) -> Result<DirectoryPage<T>> {
        let mut items = Vec::new();
        for _ in 0..READS_FOR_A_PAGE {
            let wanted = limit - items.len();
            let mut places = self.read(on, next, wanted + 1).await?;
            next = (places.len() > wanted).then(|| places[wanted - 1]);
            places.truncate(wanted);
            for some in places.chunks(MEMBERS_AT_ONCE) {
                items.extend(
                    try_join_all(some.iter().map(|&it| item_at(it))).await?.into_iter().flatten(),
                );
            }
            if next.is_none() || items.len() == limit {
                break;
            }
        }
        Ok(DirectoryPage { items, next })
    }

    async fn player(&self, id: Id) -> Result<Option<Player>> {
        Ok(unless_damaged(self.records.load(id).await)?.map(|loaded| loaded.value))
    }

    /// A group that has no member left is taken off the list.
    async fn group_at(
        &self,
        (members, score): Bookmark,
        year: i16,
    ) -> Result<Option<GroupSummary>> {
        let list_as = |score| {
            self.records.set_score(
                ids::groups(year),
                Uuid::from_bytes(members),
                score,
                end_of_year(year),
            )
        };
        let mut label = self.label_of(members, year).await?;
        if label.is_none() {
            list_as(None).await?;
            // Someone may have joined meanwhile.
            label = self.label_of(members, year).await?;
            if label.is_some() {
                list_as(Some(score)).await?;
            }
        }
        let members = self.records.store.count_by_points(members).await?.values().sum();
        Ok(label.map(|label| GroupSummary { label, members }))
    }

    /// Only its members' records hold a group's label, so that it goes with the last of them.
    async fn label_of(&self, members: Id, year: i16) -> Result<Option<String>> {
        let is_it = |group: &String| {
            ids::leaderboard(&Leaderboard::Members { group: group.clone(), year }) == members
        };
        let mut last = None;
        while let [place] = self.read(members, last, 1).await?[..] {
            let groups = self.player(place.0).await?.into_iter().flat_map(|player| player.groups);
            if let Some(label) = groups.map(|membership| membership.group).find(is_it) {
                return Ok(Some(label));
            }
            last = Some(place);
        }
        Ok(None)
    }
}
