//! Drafts and their files in the store.
//!
//! A pack's draft and its copies on the shelf share files. A file is noted as a spare before it is
//! written and when the draft drops it, and the upkeep later deletes the spares that nothing lists.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::Arc;

use minicbor::{Decode, Encode};
use sha2::{Digest, Sha256};

use super::bundle::DraftBundle;
use crate::clock::Moment;
use crate::draft::{Draft, DraftFile, DraftFiles};
use crate::format::{Storable, ids};
use crate::media::without_tags;
use crate::pack::{Faults, Folder, MEBIBYTE};
use crate::play::packs::{Files, Library};
use crate::play::storage::{Decision, Loaded, Records, unless_damaged};
use crate::refusal::{Code, Facts, Refusal, Result};
use crate::rules::FileType;
use crate::shelf::StoredFile;
use crate::site;
use crate::store::{Store, Table};

/// What a draft is of.
#[derive(Clone, PartialEq)]
pub enum Subject {
    Site,
    Pack(String),
}

impl Subject {
    /// No pack can have this id.
    pub const SITE: &str = "~site";

    pub fn name(&self) -> &str {
        match self {
            Self::Site => Self::SITE,
            Self::Pack(id) => id,
        }
    }
}

/// The names of the drafts that may have a record.
#[derive(Default, Encode, Decode)]
#[cbor(transparent)]
struct DraftNames(#[n(0)] BTreeSet<String>);

impl Storable for DraftNames {
    const TABLE: Table = Table::Uploads;
}

#[derive(Clone)]
pub struct StoredDrafts {
    records: Records,
    library: Arc<Library>,
    files: Files,
}

pub fn changed_meanwhile(what: &str) -> Refusal {
    let detail = format!(
        "{what} has changed since you read it, maybe in another tab. Nothing was overwritten."
    );
    Refusal::new(Code::EditConflict, detail)
}

fn prepare(path: &str, sent: Vec<u8>) -> (DraftFile, Vec<u8>) {
    let cleaned =
        FileType::of_path(path).filter(|_| !sent.is_empty()).and_then(|_| without_tags(&sent).ok());
    let is_cleaned = cleaned.is_some();
    let bytes = if let Some(Cow::Owned(cleaned)) = cleaned { cleaned } else { sent };
    let stored = StoredFile { id: rand::random(), size: bytes.len() as u32 };
    (DraftFile { stored, digest: Sha256::digest(&bytes).into(), is_cleaned, stamp: None }, bytes)
}

impl StoredDrafts {
    pub(in crate::play) fn new(records: Records, library: Arc<Library>) -> Self {
        Self { files: Files::new(records.clone()), records, library }
    }

    pub(super) async fn names(&self) -> Result<BTreeSet<String>> {
        Ok(self.records.load_or_default::<DraftNames>(ids::DRAFT_NAMES).await?.0)
    }

    async fn list_name(&self, name: &str, is_listed: bool) -> Result<()> {
        let decide = async |loaded: Option<Loaded<DraftNames>>, _| {
            let mut names = loaded.map(|it| it.value).unwrap_or_default();
            match if is_listed { names.0.insert(name.to_owned()) } else { names.0.remove(name) } {
                true => Decision::write(&names, Moment::NEVER, ()),
                false => Ok(Decision::Leave(())),
            }
        };
        self.records.update(ids::DRAFT_NAMES, decide).await
    }

    /// An empty draft where the store has none.
    pub(super) async fn load(&self, name: &str) -> Result<Draft> {
        self.records.load_or_default(ids::draft(name)).await
    }

    /// Gives the draft as it then is.
    pub(super) async fn change(
        &self,
        name: &str,
        change: impl Fn(&mut Draft, Moment) -> Result<()>,
    ) -> Result<Draft> {
        let decide = async |loaded: Option<Loaded<Draft>>, now| {
            let before = loaded.map(|it| it.value).unwrap_or_default();
            let mut draft = before.clone();
            change(&mut draft, now)?;
            draft.add_spares(&before.in_use() - &draft.in_use(), now);
            if draft == before {
                return Ok(Decision::Leave(draft));
            } else if draft == Draft::default() {
                return Ok(Decision::Delete(draft));
            }
            self.list_name(name, true).await?;
            Ok(Decision::write(&draft, Moment::NEVER, ())?.answering(draft))
        };
        self.records.update(ids::draft(name), decide).await
    }

    /// Stores a file that is to go at `path`, unless `draft` has its bytes already. The caller must put
    /// the file in the draft within hours, or it is deleted as a spare.
    pub(super) async fn add_file(
        &self,
        name: &str,
        draft: &Draft,
        path: &str,
        sent: Vec<u8>,
    ) -> Result<DraftFile> {
        let owned_path = path.to_owned();
        let prepared = tokio::task::spawn_blocking(move || prepare(&owned_path, sent));
        let (file, bytes) = prepared.await.map_err(Refusal::internal)?;
        if let Some(twin) = draft.listed().find(|it| it.digest == file.digest)
            && self.files.has(twin.stored.id).await?
        {
            return Ok(DraftFile { stored: twin.stored, ..file });
        }
        // A nearly full store must still take the edit that removes some pictures.
        if file.is_cleaned || bytes.len() as u64 > MEBIBYTE {
            self.require_room_for(bytes.len() as u64).await?;
        }
        self.records.confirm_claim().await?;
        let note = |draft: &mut Draft, now| {
            draft.add_spares([file.stored], now);
            Ok(())
        };
        self.change(name, note).await?;
        self.files.write(file.stored.id, &bytes).await.and(Ok(file))
    }

    async fn require_room_for(&self, bytes: u64) -> Result<()> {
        // Redis's ACL need not allow the question.
        let room = self.records.store.space().await.ok().and_then(|space| space.room);
        if room.is_some_and(|room| room < bytes) {
            let detail =
                "The store has no room for this file. Give it more, or remove other files.";
            return Err(Refusal::of(Facts::StoreFull { records: "files" }, detail).retry_after(60));
        }
        Ok(())
    }

    pub(super) async fn read(&self, file: &DraftFile) -> Result<Vec<u8>> {
        self.files
            .read(file.stored)
            .await?
            .ok_or_else(|| Refusal::damage("the store has lost a draft's file"))
    }

    pub(super) fn bundle(&self, files: &DraftFiles) -> Arc<DraftBundle> {
        DraftBundle::new(files.clone(), self.files.clone())
    }

    pub(super) async fn read_site(
        &self,
        draft: &Draft,
    ) -> Result<std::result::Result<site::Inspected, Faults>> {
        self.bundle(&draft.files).run(|bundle| site::inspect(&Folder::Upload("site", bundle))).await
    }

    /// Deletes the spare files whose time has come, and forgets the drafts that have nothing left.
    pub(in crate::play) async fn clear_out(&self) -> Result<()> {
        for name in self.names().await? {
            unless_damaged(self.clear_out_one(&name).await.map(Some))?;
        }
        Ok(())
    }

    async fn clear_out_one(&self, name: &str) -> Result<()> {
        let draft = self.load(name).await?;
        let now = self.records.now();
        let due = Vec::from_iter(draft.spares.iter().filter(|(_, from)| *from <= now));
        if !due.is_empty() {
            let kept = &draft.in_use() | &self.library.files_kept_for(name).await?;
            for (file, _) in due.iter().filter(|(file, _)| !kept.contains(file)) {
                self.files.delete(*file).await?;
            }
            let forget = |draft: &mut Draft, _| {
                draft.spares.retain(|(_, from)| now < *from);
                Ok(())
            };
            self.change(name, forget).await?;
        } else if draft == Draft::default() {
            self.list_name(name, false).await?;
            // If the draft has got a file meanwhile, its name goes back on the list.
            self.list_name(name, self.load(name).await? != draft).await?;
        }
        Ok(())
    }
}
