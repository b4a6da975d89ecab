//! Which site is served: the folder's, or else the uploaded one, or else none.

use std::sync::{Arc, PoisonError, RwLock};

use bytes::Bytes;
use tokio::sync::Mutex;

use super::stored::{StoredSite, Upload};
use super::zones::Zones;
use crate::clock::find_zone;
use crate::play::caller::{Identity, Signup};
use crate::play::packs::Packs;
use crate::play::storage::Records;
use crate::refusal::{Code, Refusal, Result};
use crate::site::{self, About, Audience, Inspected, Site};
use crate::text::quoted;

pub struct Sites {
    records: Records,
    packs: Arc<Packs>,
    zones: Arc<Zones>,
    stored: StoredSite,
    pub signup: Signup,
    current: RwLock<Arc<Site>>,
    followed: Mutex<Followed>,
    /// One zip is in memory at a time.
    receiving: Mutex<()>,
}

#[derive(Default)]
struct Followed {
    has_folder: bool,
    upload: Option<Upload>,
    /// The site's `daily_zone` when this server last chose the store's. It chooses only at its start
    /// and when that changes, so two replicas with different folders do not undo each other for ever.
    chosen_zone: Option<Option<String>>,
}

impl Sites {
    pub(in crate::play) fn new(
        records: Records,
        packs: Arc<Packs>,
        zones: Arc<Zones>,
        signup: Signup,
    ) -> Self {
        let stored = StoredSite::new(records.clone());
        let (current, followed, receiving) = Default::default();
        Self { records, packs, zones, stored, signup, current, followed, receiving }
    }

    pub fn current(&self) -> Arc<Site> {
        Arc::clone(&self.current.read().unwrap_or_else(PoisonError::into_inner))
    }

    fn serve(&self, site: Site) {
        *self.current.write().unwrap_or_else(PoisonError::into_inner) = Arc::new(site);
    }

    /// The name of the zone that dailies follow.
    pub fn daily_zone(&self) -> Option<String> {
        self.zones.current().name()
    }

    /// Where anyone may make players, a public leaderboard is easily filled with cheats.
    pub fn leaderboard(&self, site: &Site) -> Audience {
        site.about.leaderboard.unwrap_or(match self.signup {
            Signup::Open => Audience::Friends,
            Signup::Operator => Audience::Everyone,
        })
    }

    /// A warning for each of its `packs` that is not served now.
    pub fn missing_packs(&self, about: &About) -> Vec<String> {
        let served = self.packs.current();
        let missing = about.packs.iter().flatten().filter(|id| served.get(id).is_err());
        let warning = |id: &String| {
            format!("{}: warning: `packs` has {}, which is not served.", site::MANIFEST, quoted(id))
        };
        missing.map(warning).collect()
    }

    /// Serves the site of `--site`, which outranks an upload. Its zone holds from the next `follow`.
    pub async fn serve_folder(&self, site: Site) {
        let mut followed = self.followed.lock().await;
        followed.has_folder = true;
        self.serve(site);
    }

    pub(in crate::play) async fn require_no_folder(&self) -> Result<()> {
        let detail = "The site comes from the server's --site folder. Change it there.";
        match self.followed.lock().await.has_folder {
            true => Err(Refusal::new(Code::SiteInFolder, detail)),
            false => Ok(()),
        }
    }

    /// Gives the warnings. `zip` is awaited only once the upload is known to be allowed.
    pub async fn put(
        &self,
        identity: Identity,
        zip: impl Future<Output = Result<Bytes>>,
    ) -> Result<Vec<String>> {
        identity.require_operator("Uploading a site")?;
        self.require_no_folder().await?;
        let _alone = self.receiving.lock().await;
        let zip = zip.await?;
        let read = tokio::task::spawn_blocking(move || site::inspect_zip(zip));
        let read = read.await.map_err(Refusal::internal)?;
        let Inspected { site, warnings } =
            read.map_err(|it| it.into_refusal(Code::InvalidSite, "site"))?;
        self.publish(&site).await?;
        tracing::info!("the operator uploaded a site");
        Ok([warnings.into_warnings(), self.missing_packs(&site.about)].concat())
    }

    pub(in crate::play) async fn publish(&self, site: &Site) -> Result<()> {
        self.stored.replace(site).await?;
        self.records.announce_uploads().await;
        self.follow().await
    }

    pub async fn delete(&self, identity: Identity) -> Result<()> {
        identity.require_operator("Deleting the site")?;
        self.require_no_folder().await?;
        self.stored.delete().await?;
        self.records.announce_uploads().await;
        self.follow().await?;
        tracing::info!("the operator deleted the site");
        Ok(())
    }

    /// Serves the site and the daily zone that the store has.
    pub async fn follow(&self) -> Result<()> {
        let mut followed = self.followed.lock().await;
        let site_followed = self.follow_upload(&mut followed).await;
        let zone = self.current().about.daily_zone.clone();
        // A site that cannot be read says nothing of the zone.
        let is_new = site_followed.is_ok() && followed.chosen_zone.as_ref() != Some(&zone);
        let has_written = match is_new {
            true => self.zones.choose(zone.as_deref().and_then(|it| find_zone(it).ok())).await?,
            false => self.zones.follow().await?,
        };
        if is_new {
            followed.chosen_zone = Some(zone);
        }
        if has_written {
            self.records.announce_uploads().await;
        }
        site_followed
    }

    async fn follow_upload(&self, followed: &mut Followed) -> Result<()> {
        if followed.has_folder {
            return Ok(());
        }
        let upload = self.stored.upload().await?;
        if upload != followed.upload {
            self.serve(match &upload {
                Some(upload) => self.stored.open(upload).await?,
                None => Site::default(),
            });
            followed.upload = upload;
        }
        Ok(())
    }

    pub(in crate::play) async fn clear_out(&self) -> Result<()> {
        self.stored.clear_out().await
    }
}
