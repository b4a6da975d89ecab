//! How the server is doing, and what needs its operator's attention, in words for a site's maker.

use std::sync::Arc;

use jiff::ToSpan;
use serde::Serialize;
use utoipa::ToSchema;

use super::backups::{DailyBackups, KeptBackup};
use crate::pack::MEBIBYTE;
use crate::play::activity::Activity;
use crate::play::caller::Identity;
use crate::play::packs::Packs;
use crate::play::site::Sites;
use crate::play::storage::{NEARLY_FULL, Records};
use crate::refusal::Result;
use crate::rules::{Pack, Preset};
use crate::store::{Space, Store};
use crate::text::quoted;

/// A notice about a schedule is shown from so many days before its end until so many after.
const DAYS_OF_NOTICE: i64 = 30;
const LITTLE_ROOM: u64 = 100 * MEBIBYTE;

pub struct Checkup {
    pub(in crate::play) records: Records,
    pub(in crate::play) packs: Arc<Packs>,
    pub(in crate::play) sites: Arc<Sites>,
    pub(in crate::play) activity: Arc<Activity>,
    pub(in crate::play) daily_backups: Arc<DailyBackups>,
}

pub struct Health {
    pub kind: StoreKind,
    /// `None` where the store will not say.
    pub space: Option<Space>,
    pub backups: Vec<KeptBackup>,
    pub notices: Vec<Notice>,
}

/// Where games and players are kept.
#[derive(Clone, Copy, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum StoreKind {
    Memory,
    Folder,
    Redis,
}

/// Something that needs attention.
#[derive(Serialize, ToSchema)]
pub struct Notice {
    about: NoticeTopic,
    /// What is wrong and what to do, in English.
    text: String,
    /// The id of the pack that it is about, if any.
    pack: Option<String>,
}

/// What a notice is about. Later releases may add topics.
#[derive(Clone, Copy, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum NoticeTopic {
    Store,
    Backups,
    Proxy,
    Site,
    Schedule,
}

impl NoticeTopic {
    fn saying(self, text: impl Into<String>) -> Notice {
        Notice { about: self, text: text.into(), pack: None }
    }
}

impl Notice {
    pub fn of_untrusted_proxy(address: std::net::IpAddr) -> Self {
        NoticeTopic::Proxy.saying(format!(
            "Visitors come through a proxy at {address}, which guessd has not been told to trust. So they all \
             count as one visitor, and may be turned away on a busy day. Start guessd with the setting \
             GUESSD_TRUSTED_PROXIES={address}."
        ))
    }
}

impl Checkup {
    pub async fn health(&self, identity: Identity) -> Result<Health> {
        identity.require_operator("The server's status")?;
        let store = &self.records.store;
        let kind = match store.folder() {
            Some(_) => StoreKind::Folder,
            None if store.is_shared() => StoreKind::Redis,
            None => StoreKind::Memory,
        };
        let space = store.space().await.ok();
        let mut notices = self.of_store(kind, space).await;
        notices.extend(self.daily_backups.failure().map(|cause| {
            NoticeTopic::Backups
                .saying(format!("Today's backup was not made: {cause}. Download one yourself."))
        }));
        notices.extend(self.of_site());
        for pack in self.packs.current().of_the_operator() {
            notices.extend(
                pack.about.presets.iter().filter_map(|preset| self.of_schedule(pack, preset)),
            );
        }
        Ok(Health { kind, space, backups: self.daily_backups.kept(), notices })
    }

    /// A check that Redis's ACL does not allow gives no notice.
    async fn of_store(&self, kind: StoreKind, space: Option<Space>) -> Vec<Notice> {
        let (store, mut texts) = (&self.records.store, Vec::new());
        if let Err(cause) = store.check_ready().await {
            texts.push(format!("Nothing can be saved, so nobody can play: {cause}."));
        }
        if kind == StoreKind::Memory {
            texts.push("Everything is kept in memory, and will be lost when the server stops. To keep it, start guessd with a folder as its store.".into());
        } else if let Some(room) = space.and_then(|it| it.room).filter(|&room| room < LITTLE_ROOM) {
            texts.push(format!(
                "The store has room for only {} MB more. Give it more space soon.",
                room / 1_000_000
            ));
        }
        for limit in store.fullness().await.unwrap_or_default() {
            texts.extend((limit.used as f64 >= NEARLY_FULL * limit.most as f64).then(|| {
                format!(
                    "The store is nearly full of {}, and will soon refuse new ones. Raise {}.",
                    limit.of, limit.limited_by
                )
            }));
        }
        texts.extend(
            store.warnings().await.unwrap_or_default().into_iter().map(|warning| warning + "."),
        );
        texts.into_iter().map(|text| NoticeTopic::Store.saying(text)).collect()
    }

    fn of_site(&self) -> Vec<Notice> {
        let (site, packs) = (self.sites.current(), self.packs.current());
        let Some(listed) = &site.about.packs else { return Vec::new() };
        let missing = listed.iter().filter(|id| packs.get(id).is_err());
        let missing = missing.map(|id| {
            format!("The front page lists the game {}, which is not published.", quoted(id))
        });
        let unlisted = packs.of_the_operator().filter(|pack| !listed.contains(&pack.about.id));
        let unlisted = unlisted.map(|pack| {
            format!(
                "{} is published, but the front page does not offer it.",
                quoted(&pack.about.name)
            )
        });
        missing.chain(unlisted).map(|text| NoticeTopic::Site.saying(text)).collect()
    }

    fn of_schedule(&self, pack: &Pack, preset: &Preset) -> Option<Notice> {
        let last = preset.schedule.as_ref()?.last_date(pack.about.first_daily);
        let today = self.activity.today();
        let near = today.saturating_sub(DAYS_OF_NOTICE.days())
            ..=today.saturating_add(DAYS_OF_NOTICE.days());
        let text = format!(
            "The schedule of {} in {} {} after {last}. Later answers are drawn at random, unless you add to it.",
            quoted(&preset.name),
            quoted(&pack.about.name),
            if last < today { "ran out" } else { "runs out" },
        );
        near.contains(&last).then(|| Notice {
            pack: Some(pack.about.id.clone()),
            ..NoticeTopic::Schedule.saying(text)
        })
    }
}
