//! Puts revisions and their files in the store, and takes out those that nothing keeps.
//!
//! A request only moves one time on the shelf. All work on files is done for an upload, or by the
//! upkeep. A file stays until the shelf lets go of its last copy, however long no server has run.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use futures_util::stream::{self, StreamExt, TryStreamExt};
use tokio::sync::Notify;

use super::files::{Files, OpenFile};
use super::revisions::Revisions;
use crate::clock::Moment;
use crate::draft::Draft;
use crate::format::ids;
use crate::pack::{LoadedPack, Media};
use crate::play::storage::{Decision, Loaded, Records, unless_damaged};
use crate::refusal::{Code, Refusal, Result};
use crate::rules::kinds::catalog::OwnFile;
use crate::rules::{MediaFile, Pack, Revision};
use crate::shelf::{FileList, FileName, PackCopy, Shelf, Source, Stage, StoredFile};
use crate::store::{Key, Store, Table};

const FILES_AT_ONCE: usize = 4;
/// A list of files that never reaches the shelf expires after this.
const LIST_ATTACHED_WITHIN: Duration = Duration::from_secs(60 * 60);

/// Files that a pack's draft has stored already, by their digests.
pub type AtHand = HashMap<[u8; 32], StoredFile>;

pub struct Library {
    records: Records,
    revisions: Revisions,
    files: Files,
    alarm: Notify,
}

pub fn name_of(OwnFile { file, is_public }: OwnFile) -> FileName {
    FileName { is_public, name: file.name() }
}

/// Off the request threads, since it may unpack, clean and hash megabytes.
async fn read_from(media: &Arc<Media>, file: MediaFile) -> Result<Vec<u8>> {
    let media = Arc::clone(media);
    let read = tokio::task::spawn_blocking(move || media.read(&file).map(Vec::from)).await;
    let lost = |cause| Refusal::damage(format_args!("a pack has lost a file: {cause}"));
    read.map_err(Refusal::internal)?.map_err(lost)
}

pub fn cleared_away() -> Refusal {
    let detail = "The store cleared this pack away while it was being stored. Try again.";
    Refusal::new(Code::Busy, detail).retry_after(1)
}

impl Library {
    pub fn new(records: Records) -> Self {
        let (revisions, files) = (Revisions::new(records.clone()), Files::new(records.clone()));
        Self { records, revisions, files, alarm: Notify::new() }
    }

    /// For what should not wait for the upkeep's next turn.
    pub fn wake_upkeep(&self) {
        self.alarm.notify_one();
    }

    pub async fn upkeep_is_needed(&self) {
        self.alarm.notified().await;
    }

    pub async fn find(&self, revision: Revision) -> Result<Option<Arc<Pack>>> {
        self.revisions.find(revision).await
    }

    /// From the first of `copies` that lists it.
    pub async fn open_file(
        &self,
        copies: impl IntoIterator<Item = &PackCopy>,
        name: &FileName,
    ) -> Result<Option<OpenFile>> {
        for copy in copies {
            if let Some(file) = self.files.list_of(copy).await?.0.get(name) {
                return self.files.open(file.id).await;
            }
        }
        Ok(None)
    }

    /// For a file that the store does not have yet.
    pub async fn open_unstored(&self, media: &Arc<Media>, file: MediaFile) -> Result<OpenFile> {
        Ok(OpenFile::in_memory(read_from(media, file).await?.into()))
    }

    /// Frees what its caches no longer need.
    pub async fn sweep(&self) {
        self.revisions.sweep().await;
        self.files.sweep().await;
    }

    pub async fn shelf(&self) -> Result<Shelf> {
        self.records.load_or_default(ids::SHELF).await
    }

    /// It writes only if `change` has changed something.
    pub async fn change<T>(
        &self,
        mut change: impl AsyncFnMut(&mut Shelf, Moment) -> Result<T>,
    ) -> Result<T> {
        let decide = async |loaded: Option<Loaded<Shelf>>, now| {
            let before = loaded.map(|loaded| loaded.value).unwrap_or_default();
            let mut shelf = before.clone();
            let answer = change(&mut shelf, now).await?;
            match shelf == before {
                true => Ok(Decision::Leave(answer)),
                false => Decision::write(&shelf, Moment::NEVER, answer),
            }
        };
        self.records.update(ids::SHELF, decide).await
    }

    /// Makes sure that the store has `pack`, though maybe not its files. `keep` says for how long.
    pub async fn shelve(&self, pack: &Arc<Pack>, keep: impl Fn(&mut PackCopy)) -> Result<PackCopy> {
        let new = PackCopy {
            id: rand::random(),
            pack: pack.about.id.clone(),
            revision: pack.revision,
            stage: if pack.has_files() { Stage::Arriving } else { Stage::Whole },
            file_list: None,
            played_until: Moment::default(),
            held_until: Moment::default(),
            source: Source::Server,
        };
        let shelve = async |shelf: &mut Shelf, _| {
            let is_missing = shelf.copy_of(pack.revision).is_none();
            shelf.copies.extend(is_missing.then(|| new.clone()));
            let copy = shelf.copy_of_mut(pack.revision).ok_or_else(cleared_away)?;
            keep(copy);
            Ok(copy.clone())
        };
        let copy = self.change(shelve).await?;
        match copy.id == new.id {
            true => self.revisions.write(pack, copy.id).await?,
            false => self.revisions.keep(pack, copy.id).await?,
        }
        Ok(copy)
    }

    /// Stores the files that `copy` lacks. One that cannot be read is damage, and stops no other.
    pub async fn store_files(
        &self,
        copy: &PackCopy,
        loaded: &LoadedPack,
        at_hand: &AtHand,
    ) -> Result<()> {
        if copy.stage != Stage::Arriving {
            return Ok(());
        }
        let own_files = loaded.pack.files();
        let list =
            self.files.list_of(&self.with_file_list(copy, &own_files, at_hand).await?).await?;
        let store = async |own: OwnFile| {
            let unlisted = || Refusal::damage("the store has lost a pack's list of files");
            let stored = list.0.get(&name_of(own)).ok_or_else(unlisted)?;
            if !self.files.has(stored.id).await? {
                self.files.write(stored.id, &read_from(&loaded.media, own.file).await?).await?;
            }
            Result::Ok(())
        };
        let mut outcomes = stream::iter(own_files).map(store).buffer_unordered(FILES_AT_ONCE);
        let mut damage = Ok(());
        while let Some(outcome) = outcomes.next().await {
            match outcome {
                Err(refusal) if refusal.is_damage => damage = Err(refusal),
                other => other?,
            }
        }
        damage?;
        let finish = async |shelf: &mut Shelf, _| {
            same_copy(shelf, copy)?.stage = Stage::Whole;
            Ok(())
        };
        self.change(finish).await
    }

    /// `copy`, once it has a list. It shares the files that its pack's draft or another copy has.
    async fn with_file_list(
        &self,
        copy: &PackCopy,
        own_files: &[OwnFile],
        at_hand: &AtHand,
    ) -> Result<PackCopy> {
        let attach = async |shelf: &mut Shelf, now| {
            if !self.keep_list_of(same_copy(shelf, copy)?).await? {
                let shared = self.files_in_use(shelf, &copy.pack).await?;
                let place = |&own: &OwnFile| {
                    let name = name_of(own);
                    let new = StoredFile { id: rand::random(), size: own.file.size };
                    let stored =
                        at_hand.get(&own.file.digest).or(shared.get(&name)).copied().unwrap_or(new);
                    (name, stored)
                };
                let (id, list) = (rand::random(), FileList(own_files.iter().map(place).collect()));
                self.records.insert(id, &list, now + LIST_ATTACHED_WITHIN, now).await?;
                same_copy(shelf, copy)?.file_list = Some(id);
            }
            same_copy(shelf, copy).cloned()
        };
        let copy = self.change(attach).await?;
        self.keep_list_of(&copy).await?.then_some(copy).ok_or_else(cleared_away)
    }

    /// Makes the copy's list of files never expire. False if it has none.
    async fn keep_list_of(&self, copy: &PackCopy) -> Result<bool> {
        let Some(id) = copy.file_list else { return Ok(false) };
        let key = Key { table: Table::Files, id };
        Ok(self.records.store.prolong(key, Moment::NEVER, self.records.now()).await?)
    }

    /// The files of a revision that the shelf has. They stay in the store for an hour at least.
    pub async fn files_of(&self, pack: &Arc<Pack>) -> Result<Arc<FileList>> {
        let until = self.records.now() + LIST_ATTACHED_WITHIN;
        self.files.list_of(&self.shelve(pack, |copy| copy.hold(until)).await?).await
    }

    /// The files that any staying copy of `pack` has.
    pub async fn files_kept_for(&self, pack: &str) -> Result<HashSet<StoredFile>> {
        let mut files = HashSet::new();
        for copy in self.shelf().await?.staying(pack) {
            files.extend(self.files.list_of(copy).await?.0.values());
        }
        Ok(files)
    }

    async fn files_in_use(
        &self,
        shelf: &Shelf,
        pack: &str,
    ) -> Result<HashMap<FileName, StoredFile>> {
        let mut files = HashMap::new();
        for copy in shelf.staying(pack) {
            files.extend(self.files.list_of(copy).await?.0.clone());
        }
        Ok(files)
    }

    pub async fn hold_uploads(&self) -> Result<()> {
        let hold = async |shelf: &mut Shelf, now| {
            shelf.hold_uploads(now);
            Ok(())
        };
        self.change(hold).await
    }

    /// Deletes each copy that nothing keeps. Safe to cut short, and to run on several replicas at once.
    pub async fn clear_out(&self) -> Result<()> {
        let mark = async |shelf: &mut Shelf, now| {
            shelf.clear_out(now);
            Ok(shelf.copies.iter().filter(|copy| !copy.is_staying()).cloned().collect::<Vec<_>>())
        };
        for copy in self.change(mark).await? {
            self.delete(&copy).await?;
        }
        Ok(())
    }

    async fn delete(&self, copy: &PackCopy) -> Result<()> {
        let unshared = self.unshared_files(copy).await?;
        let deletions = stream::iter(unshared).map(|file| self.files.delete(file));
        deletions.buffer_unordered(FILES_AT_ONCE).try_collect::<()>().await?;
        self.revisions.delete(copy).await?;
        if let Some(list) = copy.file_list {
            unless_damaged(self.records.remove::<FileList>(list).await.map(Some))?;
        }
        let forget = async |shelf: &mut Shelf, _| {
            shelf.copies.retain(|other| other.id != copy.id);
            Ok(())
        };
        self.change(forget).await
    }

    /// The files of a leaving copy that neither a staying copy nor its pack's draft has. No later copy
    /// can come to share them.
    async fn unshared_files(&self, leaving: &PackCopy) -> Result<HashSet<StoredFile>> {
        let lists =
            |shelf: &Shelf| Vec::from_iter(shelf.staying(&leaving.pack).map(|it| it.file_list));
        loop {
            let mut files: HashSet<_> =
                self.files.list_of(leaving).await?.0.values().copied().collect();
            let draft =
                unless_damaged(self.records.load::<Draft>(ids::draft(&leaving.pack)).await)?;
            for listed in draft.iter().flat_map(|it| it.value.listed()) {
                files.remove(&listed.stored);
            }
            let shelf = self.shelf().await?;
            for copy in shelf.staying(&leaving.pack) {
                self.files.list_of(copy).await?.0.values().for_each(|file| _ = files.remove(file));
            }
            // A copy that was deleted meanwhile had its list read as empty, and a new copy may have
            // taken over its files. So the answer holds only if the lists are still the same.
            if files.is_empty() || lists(&self.shelf().await?) == lists(&shelf) {
                return Ok(files);
            }
        }
    }
}

fn same_copy<'a>(shelf: &'a mut Shelf, copy: &PackCopy) -> Result<&'a mut PackCopy> {
    shelf.copy_of_mut(copy.revision).filter(|found| found.id == copy.id).ok_or_else(cleared_away)
}
