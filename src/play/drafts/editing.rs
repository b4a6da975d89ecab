//! Reading and changing a draft's files. A change names the version that it replaces, so that none
//! is overwritten unseen.

use std::sync::Arc;

use tokio::sync::Semaphore;

use super::live::LiveFolders;
use super::stored::{StoredDrafts, Subject, changed_meanwhile};
use crate::draft::{Draft, DraftFile};
use crate::format::ids;
use crate::pack::{MAX_ARCHIVE_BYTES, MAX_FILES, PackOrigin, inside_path, size_limit};
use crate::play::caller::Identity;
use crate::play::packs::{Library, Packs, Uploads};
use crate::refusal::{Code, Refusal, Result};
use crate::rules::{FileType, Pack};
use crate::text::{is_plain_line, quoted};

/// Each file is in memory while it is cleaned and stored.
const FILES_AT_ONCE: usize = 4;
const MAX_PATH_BYTES: usize = 400;
const MAX_STAMP_BYTES: usize = 40;

pub struct Drafts {
    live: LiveFolders,
    stored: StoredDrafts,
    packs: Arc<Packs>,
    library: Arc<Library>,
    uploads: Arc<Uploads>,
    receiving: Semaphore,
}

/// Which file a request changes.
pub struct FileEdit<'a> {
    pub draft: &'a str,
    pub path: &'a str,
    /// The version that is there, as far as the request knows. `None` for no file.
    pub replaces: Option<&'a str>,
}

/// A pack that is served, or has a draft, or both.
pub struct PackStanding {
    pub id: String,
    pub served: Option<(Arc<Pack>, PackOrigin)>,
    pub has_changes: bool,
    pub can_undo: bool,
}

fn checked_path(typed: &str) -> Result<String> {
    let is_fit = |path: &String| (1..=MAX_PATH_BYTES).contains(&path.len()) && is_plain_line(path);
    let detail = || {
        format!("A path stays inside its folder, and is one line of up to {MAX_PATH_BYTES} bytes.")
    };
    inside_path(typed)
        .filter(is_fit)
        .ok_or_else(|| Refusal::new(Code::InvalidRequest, detail()).at("path"))
}

/// Sending the same change again is no conflict.
fn set_file(
    draft: &mut Draft,
    path: &str,
    replaces: Option<&str>,
    new: Option<&DraftFile>,
) -> Result<()> {
    let present = draft.files.get(path).map(DraftFile::version);
    if present.as_deref() != replaces && present != new.map(DraftFile::version) {
        return Err(changed_meanwhile(&quoted(path)));
    }
    match new {
        Some(_) if present.is_none() && draft.files.len() >= MAX_FILES => {
            let detail = format!("A draft has at most {MAX_FILES} files.");
            return Err(Refusal::new(Code::InvalidRequest, detail).at("path"));
        }
        Some(new) => draft.files.insert(path.to_owned(), new.clone()),
        None => draft.files.remove(path),
    };
    Ok(())
}

impl Drafts {
    pub(in crate::play) fn new(
        live: LiveFolders,
        stored: StoredDrafts,
        packs: Arc<Packs>,
        library: Arc<Library>,
        uploads: Arc<Uploads>,
    ) -> Self {
        Self { live, stored, packs, library, uploads, receiving: Semaphore::new(FILES_AT_ONCE) }
    }

    /// Every pack that is served or has unpublished changes, in the order of their ids.
    pub async fn standings(&self, identity: Identity) -> Result<Vec<PackStanding>> {
        identity.require_operator("Listing drafts")?;
        self.uploads.follow().await?;
        let served = self.packs.current();
        let shelf = self.library.shelf().await?;
        let drafted = self.stored.names().await?;
        let (mut packs, mut standings) = (served.ids(), Vec::new());
        packs.extend(drafted.iter().map(String::as_str).filter(|&name| name != Subject::SITE));
        for id in packs {
            let draft =
                if drafted.contains(id) { self.stored.load(id).await? } else { Draft::default() };
            let served = served.get(id).ok().map(|pack| (Arc::clone(pack), served.origin_of(id)));
            let live_mark = shelf.uploads.get(id).copied().map(ids::revision);
            let is_undone = draft.earlier.as_ref().is_some_and(|it| Some(it.mark) == live_mark);
            let is_withdrawn = live_mark.is_none() && !draft.files.is_empty();
            let has_changes = draft.has_changes() || is_undone || is_withdrawn;
            if served.is_some() || has_changes {
                let can_undo = shelf.undoable.contains_key(id);
                standings.push(PackStanding { id: id.to_owned(), served, has_changes, can_undo });
            }
        }
        Ok(standings)
    }

    pub async fn open(&self, identity: Identity, name: &str) -> Result<Draft> {
        Ok(self.live.open(identity, name).await?.1)
    }

    /// Sets the draft's files back to what players have, which may be nothing. A draft with changes
    /// must still be at `version`.
    pub async fn discard(&self, identity: Identity, name: &str, version: &str) -> Result<()> {
        let (subject, _) = self.live.open(identity, name).await?;
        let discard = |draft: &mut Draft, _| {
            if draft.has_changes() && draft.version() != version {
                return Err(changed_meanwhile("The draft"));
            }
            draft.files = draft.live_files().clone();
            Ok(())
        };
        self.stored.change(subject.name(), discard).await?;
        tracing::info!(draft = subject.name(), "the operator discarded a draft's changes");
        Ok(())
    }

    pub async fn read_file(
        &self,
        identity: Identity,
        name: &str,
        path: &str,
    ) -> Result<(DraftFile, Vec<u8>)> {
        let subject = self.live.subject(identity, name).await?;
        let path = checked_path(path)?;
        let missing = || {
            Refusal::new(Code::FileNotFound, format!("The draft has no file {}.", quoted(&path)))
        };
        let file =
            self.stored.load(subject.name()).await?.files.remove(&path).ok_or_else(missing)?;
        let bytes = self.stored.read(&file).await?;
        Ok((file, bytes))
    }

    /// `receive` gets the most bytes that the file may have, and is called only once the edit is
    /// known to be allowed.
    pub async fn put_file(
        &self,
        identity: Identity,
        edit: FileEdit<'_>,
        stamp: Option<&str>,
        receive: impl AsyncFnOnce(usize) -> Result<Vec<u8>>,
    ) -> Result<(String, DraftFile)> {
        let (subject, draft) = self.live.open(identity, edit.draft).await?;
        let path = checked_path(edit.path)?;
        if stamp.is_some_and(|stamp| stamp.len() > MAX_STAMP_BYTES) {
            let detail = format!("A stamp has at most {MAX_STAMP_BYTES} bytes.");
            return Err(Refusal::new(Code::InvalidRequest, detail).at("stamp"));
        }
        let most = FileType::of_path(&path).map_or(MAX_ARCHIVE_BYTES, |_| size_limit(&path));
        let _turn = self.receiving.acquire().await;
        let sent = receive(most as usize).await?;
        let file = self.stored.add_file(subject.name(), &draft, &path, sent).await?;
        let file = DraftFile { stamp: stamp.map(String::from), ..file };
        let put = |draft: &mut Draft, _| set_file(draft, &path, edit.replaces, Some(&file));
        self.stored.change(subject.name(), put).await?;
        tracing::info!(draft = subject.name(), path, "the operator saved a file of a draft");
        Ok((path, file))
    }

    pub async fn delete_file(&self, identity: Identity, edit: FileEdit<'_>) -> Result<()> {
        let (subject, _) = self.live.open(identity, edit.draft).await?;
        let path = checked_path(edit.path)?;
        let delete = |draft: &mut Draft, _| set_file(draft, &path, edit.replaces, None);
        self.stored.change(subject.name(), delete).await?;
        tracing::info!(draft = subject.name(), path, "the operator removed a file of a draft");
        Ok(())
    }
}
