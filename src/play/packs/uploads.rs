//! Packs that live in the store. The shelf lists them, and every replica follows that list.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use tokio::sync::Mutex;

use super::library::{AtHand, Library, cleared_away};
use super::served::Packs;
use crate::clock::Moment;
use crate::pack::{self, Archive, Folder, ID_RULE, LoadedPack};
use crate::play::caller::Identity;
use crate::play::storage::{Records, unless_damaged};
use crate::refusal::{Code, Facts, Refusal, Result};
use crate::rules::{Pack, Revision};
use crate::shelf::{Shelf, Source};
use crate::text::{excerpt, nfc, quoted};

/// An upload that is cut short leaves its files for this long.
const ARRIVES_WITHIN: Duration = Duration::from_secs(60 * 60);

pub struct Uploads {
    records: Records,
    packs: Arc<Packs>,
    library: Arc<Library>,
    /// One zip is in memory at a time.
    receiving: Mutex<()>,
    /// The list as it was last served.
    followed: Mutex<Option<BTreeMap<String, Revision>>>,
}

pub struct Uploaded {
    pub pack: Arc<Pack>,
    /// Whether no pack of its id was served before.
    pub is_new: bool,
    /// What its maker may want to mend.
    pub warnings: Vec<String>,
}

fn in_folder(id: &str) -> Refusal {
    let detail =
        format!("Pack {} comes from the server's --packs folder. Change it there.", quoted(id));
    Refusal::new(Code::PackInFolder, detail)
}

impl Uploads {
    pub(in crate::play) fn new(records: Records, packs: Arc<Packs>, library: Arc<Library>) -> Self {
        Self { records, packs, library, receiving: Mutex::default(), followed: Mutex::default() }
    }

    /// `id` in its one spelling, if a pack can be uploaded under it.
    pub(in crate::play) fn changeable(&self, id: &str) -> Result<String> {
        let id = nfc(id).into_owned();
        if !pack::is_id(&id) {
            return Err(
                Refusal::new(Code::InvalidRequest, format!("A pack's id is {ID_RULE}.")).at("pack")
            );
        } else if self.packs.current().in_folders.contains_key(&id) {
            return Err(in_folder(&id));
        }
        Ok(id)
    }

    /// `zip` is awaited only once the upload is known to be allowed.
    pub async fn put(
        &self,
        identity: Identity,
        id: &str,
        zip: impl Future<Output = Result<Bytes>>,
    ) -> Result<Uploaded> {
        identity.require_operator("Uploading a pack")?;
        let id = self.changeable(id)?;
        let _alone = self.receiving.lock().await;
        let zip = zip.await?;
        let read = {
            let id = id.clone();
            move || pack::inspect(&Folder::Upload(&id, Arc::new(Archive::open(zip)?)))
        };
        let read = tokio::task::spawn_blocking(read).await.map_err(Refusal::internal)?;
        let (loaded, warnings) =
            read.map_err(|it| it.into_refusal(Code::InvalidPack, "pack"))?.into_parts();
        let replaced = self.publish(&loaded, None).await?;
        let is_new = replaced.is_none() && !self.packs.current().has_builtin(&id);
        tracing::info!(pack = id, revision = %loaded.pack.revision, "the operator uploaded a pack");
        Ok(Uploaded { pack: loaded.pack, is_new, warnings: warnings.into_warnings() })
    }

    /// Stores the pack, lists it, and gives the revision that it replaces. `draft` has the files of the
    /// draft that is being published, if any. Only a draft's publication can be undone.
    pub(in crate::play) async fn publish(
        &self,
        loaded: &LoadedPack,
        draft: Option<&AtHand>,
    ) -> Result<Option<Revision>> {
        let (pack, id) = (&loaded.pack, &loaded.pack.about.id);
        let list = |shelf: &mut Shelf, now| {
            let replaced = shelf.publish(id, pack.revision, now);
            let undoable = replaced.filter(|&it| draft.is_some() && it != pack.revision);
            shelf.undoable.extend(undoable.map(|revision| (id.clone(), revision)));
            replaced
        };
        let replaced = self.store_and(loaded, draft.unwrap_or(&AtHand::new()), list).await?;
        self.tell_everyone().await.and(Ok(replaced))
    }

    /// Stores a draft's pack for a game that is about to begin, and does not list it.
    pub(in crate::play) async fn store_for_trial(
        &self,
        loaded: &LoadedPack,
        at_hand: &AtHand,
    ) -> Result<()> {
        let hold = |shelf: &mut Shelf, now| {
            if let Some(copy) = shelf.copy_of_mut(loaded.pack.revision) {
                copy.hold(now + ARRIVES_WITHIN);
                // So that deleting the pack hides this revision too.
                copy.source = Source::Upload;
            }
        };
        self.store_and(loaded, at_hand, hold).await
    }

    /// `change` is made once the store has all of the pack.
    async fn store_and<T>(
        &self,
        loaded: &LoadedPack,
        at_hand: &AtHand,
        change: impl Fn(&mut Shelf, Moment) -> T,
    ) -> Result<T> {
        let (pack, until) = (&loaded.pack, self.records.now() + ARRIVES_WITHIN);
        self.records.confirm_claim().await?;
        self.library.clear_out().await?;
        let stored = async {
            let copy = self.library.shelve(pack, |copy| copy.hold(until)).await?;
            self.library.store_files(&copy, loaded, at_hand).await.and(Ok(copy.id))
        };
        let stored = stored.await;
        let end_hold = async |shelf: &mut Shelf, now| {
            let copy = shelf.copy_of_mut(pack.revision).ok_or_else(cleared_away)?;
            copy.held_until = if copy.held_until == until { now } else { copy.held_until };
            let is_stored = stored.as_ref() == Ok(&copy.id);
            Ok(is_stored.then(|| change(shelf, now)))
        };
        let changed = self.library.change(end_hold).await;
        if let Ok(Some(answer)) = changed {
            return Ok(answer);
        }
        // Half an upload must not keep a full store full.
        _ = self.library.clear_out().await;
        stored.and(changed).and(Err(cleared_away()))
    }

    /// Brings back the pack as it was before the publication of `revision`.
    pub async fn undo(&self, identity: Identity, id: &str, revision: &str) -> Result<()> {
        identity.require_operator("Undoing a publication")?;
        let id = &self.changeable(id)?;
        let undo = async |shelf: &mut Shelf, now| {
            let is_current = shelf.uploads.get(id).is_some_and(|it| it.to_string() == revision);
            let Some(&earlier) = shelf.undoable.get(id).filter(|_| is_current) else {
                let detail = "Only a pack's last publication can be undone, and only once. This is not it, or nothing came before it.";
                return Err(Refusal::new(Code::EditConflict, detail));
            };
            shelf.publish(id, earlier, now);
            Ok(())
        };
        self.library.change(undo).await?;
        tracing::info!(pack = id, revision, "the operator undid a publication");
        self.tell_everyone().await
    }

    pub async fn delete(&self, identity: Identity, id: &str) -> Result<()> {
        identity.require_operator("Deleting a pack")?;
        let id = &*nfc(id);
        let not_uploaded = || match self.packs.current().in_folders.contains_key(id) {
            true => in_folder(id),
            false => Refusal::of(
                Facts::PackNotFound { pack: excerpt(id) },
                format!("No pack {} has been uploaded.", quoted(id)),
            ),
        };
        let delete = async |shelf: &mut Shelf, now| {
            shelf.delete_upload(id, now).then_some(()).ok_or_else(not_uploaded)
        };
        self.library.change(delete).await?;
        self.tell_everyone().await?;
        tracing::info!(pack = id, "the operator deleted a pack");
        Ok(())
    }

    async fn tell_everyone(&self) -> Result<()> {
        self.records.announce_uploads().await;
        // A pack that was lost may have come back under the same revision.
        self.followed.lock().await.take();
        self.follow().await
    }

    /// Serves the packs that the store lists.
    pub async fn follow(&self) -> Result<()> {
        let mut followed = self.followed.lock().await;
        let list = self.library.shelf().await?.uploads;
        if followed.as_ref() == Some(&list) {
            return Ok(());
        }
        let mut uploaded = BTreeMap::new();
        for (id, &revision) in &list {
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
}
