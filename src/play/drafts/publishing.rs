//! Checking a draft, trying it, and making it what players have.

use std::collections::BTreeSet;
use std::sync::Arc;

use uuid::Uuid;

use super::live::LiveFolders;
use super::stored::{StoredDrafts, Subject, changed_meanwhile};
use crate::draft::{Draft, DraftFiles, Publication};
use crate::format::ids;
use crate::game::{Setup, SharedSecret};
use crate::import::SOURCES;
use crate::pack::{self, Changes, Faults, Folder, LoadedPack};
use crate::play::caller::Identity;
use crate::play::games::Games;
use crate::play::packs::{AtHand, Uploads};
use crate::play::site::Sites;
use crate::refusal::{Code, Refusal, Result};
use crate::rules::FileType;
use crate::site;

pub struct Publisher {
    pub(in crate::play) live: LiveFolders,
    pub(in crate::play) stored: StoredDrafts,
    pub(in crate::play) uploads: Arc<Uploads>,
    pub(in crate::play) sites: Arc<Sites>,
    pub(in crate::play) games: Arc<Games>,
    /// One pack is read at a time. A request that is sent again then finds its files tried already.
    pub(in crate::play) reading: tokio::sync::Mutex<()>,
}

/// What publishing a draft would come to.
#[derive(Default)]
pub struct Review {
    pub version: String,
    pub faults: Faults,
    pub warnings: Faults,
    pub changes: Changes,
    /// The paths that differ from what players have, besides those that `changes` tells of.
    pub other_changes: Vec<String>,
    /// The pictures and sounds that nothing names. Empty while there are faults.
    pub unused: Vec<String>,
}

fn at_hand(draft: &Draft) -> AtHand {
    draft.files.values().map(|file| (file.digest, file.stored)).collect()
}

fn is_media(path: &str) -> bool {
    FileType::of_path(path).is_some()
}

fn differs(draft: &Draft, path: &str) -> bool {
    let digest = |files: &DraftFiles| files.get(path).map(|file| file.digest);
    digest(&draft.files) != digest(draft.live_files())
}

impl Publisher {
    /// The draft's pack with its warnings, or else its faults. The outer error is a failure of the
    /// server.
    async fn read_pack(
        &self,
        id: &str,
        draft: &Draft,
    ) -> Result<std::result::Result<(LoadedPack, Faults), Faults>> {
        let id = id.to_owned();
        let _alone = self.reading.lock().await;
        let read = move |bundle| {
            pack::inspect(&Folder::Upload(&id, bundle)).map(pack::Inspected::into_parts)
        };
        self.stored.bundle(&draft.files).run(read).await
    }

    async fn sound_pack(&self, id: &str, draft: &Draft) -> Result<LoadedPack> {
        let read = self.read_pack(id, draft).await?;
        read.map(|(loaded, _)| loaded)
            .map_err(|faults| faults.into_refusal(Code::InvalidPack, "pack"))
    }

    pub async fn review(&self, identity: Identity, name: &str) -> Result<Review> {
        let (subject, draft) = self.live.open(identity, name).await?;
        let mut review = Review { version: draft.version(), ..Review::default() };
        let unused = |is_used: &dyn Fn(&str) -> bool| {
            Vec::from_iter(
                draft.files.keys().filter(|path| is_media(path) && !is_used(path)).cloned(),
            )
        };
        let read = match &subject {
            Subject::Site => (self.stored.read_site(&draft).await?)
                .map(|read| (unused(&|path| read.site.files.contains_key(path)), read.warnings)),
            Subject::Pack(id) => (self.read_pack(id, &draft).await?)
                .map(|(loaded, warnings)| (unused(&|path| loaded.media.names(path)), warnings)),
        };
        match read {
            Ok(found) => (review.unused, review.warnings) = found,
            Err(faults) => review.faults = faults,
        }
        let is_told_otherwise = |path: &str| {
            subject != Subject::Site
                && (is_media(path)
                    || path.starts_with(SOURCES)
                    || Changes::files().any(|it| it == path))
        };
        let paths = BTreeSet::from_iter(draft.files.keys().chain(draft.live_files().keys()));
        let others =
            paths.into_iter().filter(|path| differs(&draft, path) && !is_told_otherwise(path));
        review.other_changes = others.cloned().collect();
        review.changes = self.changes(draft).await?;
        Ok(review)
    }

    async fn changes(&self, draft: Draft) -> Result<Changes> {
        if !draft.has_changes() {
            return Ok(Changes::default());
        }
        let texts = |bundle: Arc<dyn pack::Bundle>| {
            Vec::from_iter(
                Changes::files().map(|file| bundle.text(file).ok().flatten().unwrap_or_default()),
            )
        };
        let before = self.stored.bundle(draft.live_files()).run(texts).await?;
        let after = self.stored.bundle(&draft.files);
        let compare = move |bundle| {
            let mut changes = Changes::default();
            for (file, (before, after)) in Changes::files().zip(before.iter().zip(texts(bundle))) {
                changes
                    .compare(file, before, &after, |path| is_media(path) && differs(&draft, path));
            }
            changes
        };
        after.run(compare).await
    }

    /// Begins a game on the draft as it is. Only whoever has the game's id can see that revision.
    pub async fn try_out(
        &self,
        identity: Identity,
        name: &str,
        preset: Option<&str>,
    ) -> Result<Uuid> {
        let (Subject::Pack(id), draft) = self.live.open(identity, name).await? else {
            return Err(Refusal::new(Code::InvalidRequest, "Only a pack's draft can be played.")
                .at("draft"));
        };
        let loaded = self.sound_pack(&id, &draft).await?;
        let (pack, preset) = (&loaded.pack, loaded.pack.find_preset(preset)?);
        self.uploads.store_for_trial(&loaded, &at_hand(&draft)).await?;
        let setup = Setup::new(pack.revision, preset, pack.preset(preset).rules.clone());
        self.games.try_out(Arc::clone(pack), SharedSecret { setup, sealed: Vec::new() }).await
    }

    /// `version` is that of the review which the operator has seen.
    pub async fn publish(&self, identity: Identity, name: &str, version: &str) -> Result<()> {
        let (subject, seen) = self.live.open(identity, name).await?;
        if seen.version() != version {
            return Err(changed_meanwhile("The draft, or what players have,"));
        }
        let mark = match &subject {
            Subject::Site => {
                let read = self.stored.read_site(&seen).await?;
                let site::Inspected { site, .. } =
                    read.map_err(|it| it.into_refusal(Code::InvalidSite, "site"))?;
                self.sites.publish(&site).await?;
                site.digest().map_err(Refusal::internal)?
            }
            Subject::Pack(id) => {
                let loaded = self.sound_pack(id, &seen).await?;
                self.uploads.publish(&loaded, Some(&at_hand(&seen))).await?;
                ids::revision(loaded.pack.revision)
            }
        };
        tracing::info!(draft = subject.name(), "the operator published a draft");
        let note = |draft: &mut Draft, _| {
            if seen.live_mark() != Some(mark) && subject != Subject::Site {
                draft.earlier.clone_from(&seen.live);
            }
            draft.live = Some(Publication { mark, files: seen.files.clone() });
            Ok(())
        };
        self.stored.change(subject.name(), note).await.map(drop)
    }
}
