//! Packs that live in the store. One record lists them, and every replica follows that list.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use tokio::sync::Mutex;

use super::served::Packs;
use crate::clock::{DAY, Moment};
use crate::format::{UploadList, ids};
use crate::pack::{self, Archive, Faults, Folder, ID_RULE, Inspected, LoadedPack};
use crate::play::caller::Identity;
use crate::play::records::{Decision, Loaded, Records, unless_damaged};
use crate::refusal::{Code, Refusal, Result};
use crate::rules::Pack;
use crate::text::{counted, nfc, quoted};

/// How long an uploaded pack outlasts the last server that offered it. Its revision and files are
/// kept by lease like any others, so that those of a replaced pack go in the end.
const KEPT_FOR: Duration = DAY.saturating_mul(400);

pub struct Uploads {
    records: Records,
    packs: Arc<Packs>,
    /// One zip is in memory at a time.
    receiving: Mutex<()>,
    /// The list as it was last served.
    followed: Mutex<Option<UploadList>>,
}

pub struct Uploaded {
    pub pack: Arc<Pack>,
    /// Whether no pack of its id was served before.
    pub is_new: bool,
    pub warnings: Vec<String>,
}

fn invalid_pack(faults: Faults) -> Refusal {
    let count = counted(faults.count(), "fault");
    let detail = format!("The pack has {count}, which `faults` lists. Nothing has changed.");
    Refusal { faults: faults.lines().into(), ..Refusal::new(Code::InvalidPack, detail) }
}

fn in_folder(id: &str) -> Refusal {
    let detail =
        format!("Pack {} comes from the server's --packs folder. Change it there.", quoted(id));
    Refusal::new(Code::PackInFolder, detail)
}

impl Uploads {
    pub(in crate::play) fn new(records: Records, packs: Arc<Packs>) -> Self {
        Self { records, packs, receiving: Mutex::default(), followed: Mutex::default() }
    }

    /// `zip` is awaited only once the upload is known to be allowed.
    pub async fn put(
        &self,
        identity: Identity,
        id: &str,
        zip: impl Future<Output = Result<Bytes>>,
    ) -> Result<Uploaded> {
        identity.require_operator("Uploading a pack")?;
        let id = nfc(id).into_owned();
        if !pack::is_id(&id) {
            return Err(
                Refusal::new(Code::InvalidRequest, format!("A pack's id is {ID_RULE}.")).at("pack")
            );
        } else if self.packs.current().in_folders.contains_key(&id) {
            return Err(in_folder(&id));
        }
        let (_alone, zip) = (self.receiving.lock().await, zip.await?);
        let read = {
            let id = id.clone();
            move || pack::inspect(&Folder::Upload(&id, Arc::new(Archive::open(zip)?)))
        };
        let read = tokio::task::spawn_blocking(read).await.map_err(Refusal::internal)?;
        let Inspected { loaded: LoadedPack { pack, media }, warnings, giveaways } =
            read.map_err(invalid_pack)?;

        // Briefly at first, so that an upload which fails halfway leaves nothing for long.
        let now = self.records.now();
        self.records.tenancy.confirm().await?;
        self.packs.files.keep(&pack, &media, now).await?;
        self.packs.keep_longer(&pack, now + KEPT_FOR, now).await?;
        let was_builtin = self.packs.current().has_builtin(&id);
        let earlier = self.change(|list| Ok(list.0.insert(id.clone(), pack.revision))).await?;
        tracing::info!(pack = id, revision = %pack.revision, "the operator uploaded a pack");
        let warnings = [warnings, giveaways].concat();
        for warning in &warnings {
            tracing::warn!(pack = id, warning, "an uploaded pack may need mending");
        }
        Ok(Uploaded { pack, is_new: earlier.is_none() && !was_builtin, warnings })
    }

    pub async fn delete(&self, identity: Identity, id: &str) -> Result<()> {
        identity.require_operator("Deleting a pack")?;
        let id = &*nfc(id);
        let not_uploaded = || match self.packs.current().in_folders.contains_key(id) {
            true => in_folder(id),
            false => Refusal::new(
                Code::PackNotFound,
                format!("No pack {} has been uploaded.", quoted(id)),
            ),
        };
        self.change(|list| list.0.remove(id).ok_or_else(not_uploaded)).await?;
        tracing::info!(pack = id, "the operator deleted a pack");
        Ok(())
    }

    async fn change<T>(&self, change: impl Fn(&mut UploadList) -> Result<T>) -> Result<T> {
        let decide = async |loaded: Option<Loaded<UploadList>>, _| {
            let mut list = loaded.map(|loaded| loaded.value).unwrap_or_default();
            let answer = change(&mut list)?;
            Decision::write(&list, Moment::NEVER, answer)
        };
        let answer = self.records.update(ids::UPLOAD_LIST, decide).await?;
        // A pack that was lost may have come back under the same revision.
        self.followed.lock().await.take();
        self.follow().await.and(Ok(answer))
    }

    /// Serves the packs that the store lists.
    pub async fn follow(&self) -> Result<()> {
        let mut followed = self.followed.lock().await;
        let list = self.records.load::<UploadList>(ids::UPLOAD_LIST).await?;
        let list = list.map(|loaded| loaded.value).unwrap_or_default();
        if followed.as_ref() == Some(&list) {
            return Ok(());
        }
        let mut uploaded = BTreeMap::new();
        for (id, &revision) in &list.0 {
            match unless_damaged(self.packs.find(revision).await)? {
                Some(pack) => {
                    _ = uploaded.insert(id.clone(), LoadedPack { pack, media: Arc::default() })
                }
                None => tracing::error!(
                    pack = id,
                    "the store has lost an uploaded pack; upload it again"
                ),
            }
        }
        self.packs.replace_uploaded(uploaded);
        *followed = Some(list);
        Ok(())
    }

    pub(in crate::play) async fn keep_all(&self, now: Moment) -> Result<()> {
        for LoadedPack { pack, .. } in self.packs.current().uploaded.values() {
            self.packs.keep_longer(pack, now + KEPT_FOR, now).await?;
        }
        Ok(())
    }
}
