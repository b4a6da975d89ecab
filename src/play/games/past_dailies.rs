//! Reads how a player's dailies ended, which `play/players/pages.rs` writes.

use std::ops::RangeInclusive;
use std::sync::Arc;

use jiff::civil::Date;

use super::scorekeeper::Scorekeeper;
use crate::calendar;
use crate::format::ids;
use crate::play::caller::Identity;
use crate::play::packs::{Choice, PackSetup, Packs};
use crate::play::storage::{Records, unless_damaged};
use crate::player::{DailyResult, HistoryPage, PageName};
use crate::refusal::{Code, Refusal, Result};
use crate::text::{either, nfc};

pub struct PastDailies {
    pub(in crate::play) records: Records,
    pub(in crate::play) packs: Arc<Packs>,
    pub(in crate::play) scorekeeper: Scorekeeper,
}

pub struct PastDaily {
    pub result: DailyResult,
    /// As the pack counts its dailies now. `None` if it is gone, or now begins after this date.
    pub number: Option<u32>,
}

impl PastDailies {
    /// The names of the caller's pages, once those have every daily that has ended. Each preset's
    /// newest comes first.
    pub async fn pages(&self, identity: Identity) -> Result<Vec<PageName>> {
        let player =
            self.scorekeeper.settled_player(identity.require_player("This route")?).await?;
        let mut pages: Vec<_> = player.history.pages().collect();
        pages.sort_by(|a, b| (&a.pack, &a.preset, b.year).cmp(&(&b.pack, &b.preset, a.year)));
        Ok(pages)
    }

    /// Newest first. A damaged page has none.
    pub async fn on_page(&self, identity: Identity, name: &PageName) -> Result<Vec<PastDaily>> {
        let id = ids::history_page(identity.require_player("This route")?.handle, name);
        let page = unless_damaged(self.records.load::<HistoryPage>(id).await)?;
        let first = self.packs.current().get(&name.pack).ok().map(|pack| pack.about.first_daily);
        let numbered = |result: DailyResult| PastDaily {
            number: first.and_then(|first| calendar::number_of(result.date, first)),
            result,
        };
        Ok(page.into_iter().flat_map(|page| page.value.0).rev().map(numbered).collect())
    }

    /// The newest `wanted` among `dates`. No page past the last of them is read.
    pub async fn newest(
        &self,
        identity: Identity,
        choice: &Choice,
        dates: RangeInclusive<Date>,
        wanted: usize,
    ) -> Result<Vec<PastDaily>> {
        let mut pages = self.pages(identity).await?;
        pages.retain(|it| it.pack == nfc(&choice.pack));
        let preset = self.preset_meant(choice, &pages)?;
        let years = dates.start().year()..=dates.end().year();
        pages.retain(|it| it.preset == preset && years.contains(&it.year));
        let mut found = Vec::new();
        for name in &pages {
            let on_page = self.on_page(identity, name).await?.into_iter();
            found.extend(on_page.filter(|it| dates.contains(&it.result.date)));
            if found.len() >= wanted {
                break;
            }
        }
        found.truncate(wanted);
        Ok(found)
    }

    /// Results outlast their pack and preset, so one that is gone is looked for among `pages`, which
    /// are the player's of that pack, in order.
    fn preset_meant(&self, choice: &Choice, pages: &[PageName]) -> Result<String> {
        let not_served = match self.packs.choose(choice) {
            Ok(PackSetup { pack, setup }) => return Ok(pack.preset(setup.preset).id.clone()),
            Err(refusal) => refusal,
        };
        let mut played: Vec<&str> = pages.iter().map(|it| &*it.preset).collect();
        played.dedup();
        played.retain(|&id| choice.preset.as_deref().is_none_or(|named| named == id));
        match played[..] {
            [] => Err(not_served),
            [only] => Ok(only.to_owned()),
            _ => {
                let detail = format!(
                    "This pack is gone, and so has no default preset. Name {} in `preset`.",
                    either(played.iter().copied())
                );
                Err(Refusal::new(Code::InvalidRequest, detail).at("/preset"))
            }
        }
    }
}
