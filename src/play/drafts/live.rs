//! Opens a draft, and keeps it in step with what players have, which an upload or an undo may change.

use std::sync::Arc;

use super::stored::{StoredDrafts, Subject};
use crate::draft::{Draft, DraftFile, DraftFiles, Publication};
use crate::format::ids;
use crate::pack::{self, Unpacked};
use crate::play::caller::Identity;
use crate::play::packs::{Library, Packs, Uploads, name_of};
use crate::play::site::Sites;
use crate::refusal::{Refusal, Result};
use crate::rules::Revision;
use crate::site::{self, Site};
use crate::store::Id;

#[derive(Clone)]
pub struct LiveFolders {
    pub(in crate::play) stored: StoredDrafts,
    pub(in crate::play) packs: Arc<Packs>,
    pub(in crate::play) library: Arc<Library>,
    pub(in crate::play) uploads: Arc<Uploads>,
    pub(in crate::play) sites: Arc<Sites>,
}

enum Live {
    Site(Arc<Site>),
    Pack(Revision),
}

impl Live {
    fn mark(&self) -> Result<Id> {
        match self {
            Self::Site(site) => site.digest().map_err(Refusal::internal),
            Self::Pack(revision) => Ok(ids::revision(*revision)),
        }
    }
}

impl LiveFolders {
    /// What `name` is the draft of, if `identity` may edit it here.
    pub(super) async fn subject(&self, identity: Identity, name: &str) -> Result<Subject> {
        identity.require_operator("A draft")?;
        match name {
            Subject::SITE => self.sites.require_no_folder().await.and(Ok(Subject::Site)),
            id => self.uploads.changeable(id).map(Subject::Pack),
        }
    }

    /// Loads a draft, and first tells it of any upload or undo since it was last opened. A draft with
    /// no changes then has the files that players have.
    pub(super) async fn open(&self, identity: Identity, name: &str) -> Result<(Subject, Draft)> {
        let subject = self.subject(identity, name).await?;
        let seen = self.stored.load(subject.name()).await?;
        let live = self.live(&subject).await?;
        let mark = live.as_ref().map(Live::mark).transpose()?;
        if seen.live_mark() == mark {
            return Ok((subject, seen));
        }
        let publication = match live.zip(mark) {
            Some((_, mark)) if seen.earlier.as_ref().is_some_and(|it| it.mark == mark) => {
                seen.earlier.clone()
            }
            Some((live, mark)) => {
                Some(Publication { mark, files: self.files_of(live, &subject, &seen).await? })
            }
            None => None,
        };
        let follow = |draft: &mut Draft, _| {
            if draft.live_mark() == seen.live_mark() {
                draft.follow(publication.clone());
            }
            Ok(())
        };
        let draft = self.stored.change(subject.name(), follow).await?;
        Ok((subject, draft))
    }

    /// What players have. It is read from the store, since this replica may not have heard of a change.
    async fn live(&self, subject: &Subject) -> Result<Option<Live>> {
        match subject {
            Subject::Site => {
                self.sites.follow().await.map(|()| Some(Live::Site(self.sites.current())))
            }
            Subject::Pack(id) => {
                Ok(self.library.shelf().await?.uploads.get(id).copied().map(Live::Pack))
            }
        }
    }

    async fn files_of(&self, live: Live, subject: &Subject, draft: &Draft) -> Result<DraftFiles> {
        let (mut files, to_store) = match live {
            Live::Pack(revision) => self.unpack(revision).await?,
            Live::Site(own) => {
                let manifest =
                    (site::MANIFEST.to_owned(), own.manifest().map_err(Refusal::internal)?.into());
                let others =
                    own.files.iter().map(|(path, file)| (path.clone(), file.bytes.to_vec()));
                (DraftFiles::new(), others.chain([manifest]).collect())
            }
        };
        for (path, bytes) in to_store {
            let file = self.stored.add_file(subject.name(), draft, &path, bytes).await?;
            files.insert(path, file);
        }
        Ok(files)
    }

    /// A revision as a folder: its pictures and sounds, which are in the store already, and its texts,
    /// which are still to be stored.
    async fn unpack(&self, revision: Revision) -> Result<(DraftFiles, Vec<(String, Vec<u8>)>)> {
        let lost =
            || Refusal::damage("the store has lost part of an uploaded pack; upload it again");
        let pack = self.packs.find(revision).await?.ok_or_else(lost)?;
        let list = self.library.files_of(&pack).await?;
        let unpacked = tokio::task::spawn_blocking(move || pack::unpack(&pack)).await;
        let Unpacked { texts, media, .. } = unpacked.map_err(Refusal::internal)??;
        let mut files = DraftFiles::new();
        for (path, own) in media {
            let &stored = list.0.get(&name_of(own)).ok_or_else(lost)?;
            files.insert(
                path,
                DraftFile { stored, digest: own.file.digest, is_cleaned: true, stamp: None },
            );
        }
        Ok((files, texts.into_iter().map(|(path, text)| (path, text.into())).collect()))
    }
}
