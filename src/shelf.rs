//! Which revisions of packs the store has, and what keeps each there. The shelf is one record, so a
//! revision cannot be thrown away while something else starts to use it.

use std::collections::BTreeMap;
use std::time::Duration;

use minicbor::{Decode, Encode};

use crate::cbor;
use crate::clock::Moment;
use crate::rules::Revision;

/// Long enough for every replica to hear that an upload is no longer offered.
const GRACE: Duration = Duration::from_secs(60);
/// Even a replica that missed the news of a deletion reads the shelf within this time. If the copy
/// were gone sooner, that replica would store the deleted upload again.
const DELETION_REMEMBERED_FOR: Duration = Duration::from_secs(30 * 60);
/// A backup reads files last, and they must outlast whatever happens to their pack meanwhile.
const HELD_FOR_A_BACKUP: Duration = Duration::from_secs(6 * 60 * 60);

#[derive(Clone, Debug, Default, PartialEq, Encode, Decode)]
pub struct Shelf {
    /// The present revision of each uploaded pack, by its id.
    #[n(0)]
    pub uploads: BTreeMap<String, Revision>,
    #[n(1)]
    pub copies: Vec<PackCopy>,
    /// For each pack whose last publication can be undone, the revision that would come back.
    #[cbor(n(2), skip_if = "cbor::is_default")]
    pub undoable: BTreeMap<String, Revision>,
}

/// One revision in the store, with its pictures and sounds.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct PackCopy {
    /// Tells this copy from an earlier one of the same revision, which may still be leaving.
    #[cbor(n(0), with = "cbor")]
    pub id: [u8; 16],
    #[n(1)]
    pub pack: String,
    #[n(2)]
    pub revision: Revision,
    #[n(3)]
    pub stage: Stage,
    /// The id of its list of files, once it has one.
    #[cbor(n(4), with = "cbor")]
    pub file_list: Option<[u8; 16]>,
    /// No game, room, challenge or begun date uses this copy after this moment.
    #[n(5)]
    pub played_until: Moment,
    /// The copy is kept until then, though not shown: for a server whose folder has it, for a date
    /// whose secret was chosen from it, or for an upload or a backup that is under way.
    #[n(6)]
    pub held_until: Moment,
    #[n(7)]
    pub source: Source,
}

#[derive(Clone, Copy, Debug, PartialEq, Encode, Decode)]
#[cbor(index_only)]
pub enum Stage {
    /// Some of its files may not be stored yet.
    #[n(0)]
    Arriving,
    #[n(1)]
    Whole,
    /// Nothing may take it up again, nor borrow its files.
    #[n(2)]
    Leaving,
}

#[derive(Clone, Copy, Debug, PartialEq, Encode, Decode)]
#[cbor(index_only)]
pub enum Source {
    /// It is built in, or from a folder.
    #[n(0)]
    Server,
    #[n(1)]
    Upload,
    /// Only the games in play may still use it.
    #[n(2)]
    DeletedUpload,
}

/// Where the store has each file of one copy.
#[derive(Debug, Default, PartialEq, Encode, Decode)]
#[cbor(transparent)]
pub struct FileList(#[n(0)] pub BTreeMap<FileName, StoredFile>);

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Encode, Decode)]
pub struct FileName {
    /// False for a clue's file, so that no request for a picture can reach it.
    #[n(0)]
    pub is_public: bool,
    #[n(1)]
    pub name: String,
}

/// A file in the store. Copies of one pack may share a file, but none takes a file from a copy that
/// is leaving.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Encode, Decode)]
pub struct StoredFile {
    #[cbor(n(0), with = "cbor")]
    pub id: [u8; 16],
    #[n(1)]
    pub size: u32,
}

impl PackCopy {
    pub fn is_staying(&self) -> bool {
        self.stage != Stage::Leaving
    }

    /// Whether anyone may see its entries and pictures, though it is not the current revision.
    pub fn is_on_show(&self, now: Moment) -> bool {
        now < self.played_until && self.source != Source::DeletedUpload
    }

    pub fn hold(&mut self, until: Moment) {
        self.held_until = self.held_until.max(until);
    }
}

impl Shelf {
    pub fn copy_of(&self, revision: Revision) -> Option<&PackCopy> {
        self.copies.iter().find(|copy| copy.revision == revision && copy.is_staying())
    }

    pub fn copy_of_mut(&mut self, revision: Revision) -> Option<&mut PackCopy> {
        self.copies.iter_mut().find(|copy| copy.revision == revision && copy.is_staying())
    }

    pub fn staying(&self, pack: &str) -> impl Iterator<Item = &PackCopy> {
        self.copies.iter().filter(move |copy| copy.pack == pack && copy.is_staying())
    }

    fn is_listed(&self, copy: &PackCopy) -> bool {
        [&self.uploads, &self.undoable]
            .iter()
            .any(|list| list.get(&copy.pack) == Some(&copy.revision))
    }

    /// Makes `revision` the upload of `pack`, and gives the one that it replaces.
    pub fn publish(&mut self, pack: &str, revision: Revision, now: Moment) -> Option<Revision> {
        let earlier = self.uploads.insert(pack.to_owned(), revision);
        if earlier != Some(revision) {
            self.undoable.remove(pack);
        }
        if let Some(replaced) = earlier.and_then(|earlier| self.copy_of_mut(earlier)) {
            replaced.hold(now + GRACE);
        }
        if let Some(copy) = self.copy_of_mut(revision) {
            copy.source = Source::Upload;
        }
        earlier
    }

    /// Ends the upload of `pack`, in every revision, and the trials of its draft. False if there is neither.
    pub fn delete_upload(&mut self, pack: &str, now: Moment) -> bool {
        let is_upload = |copy: &&mut PackCopy| copy.pack == pack && copy.source == Source::Upload;
        let mut was_there = self.uploads.remove(pack).is_some();
        for copy in self.copies.iter_mut().filter(is_upload) {
            was_there = true;
            copy.source = Source::DeletedUpload;
            // A chosen date no longer holds the copy, but a backup under way still does.
            copy.held_until =
                copy.held_until.clamp(now + DELETION_REMEMBERED_FOR, now + HELD_FOR_A_BACKUP);
        }
        self.undoable.remove(pack);
        was_there
    }

    /// Keeps the present uploads for a backup that begins now.
    pub fn hold_uploads(&mut self, now: Moment) {
        let listed = Vec::from_iter(self.uploads.values().chain(self.undoable.values()).copied());
        for revision in listed {
            if let Some(copy) = self.copy_of_mut(revision) {
                copy.hold(now + HELD_FOR_A_BACKUP);
            }
        }
    }

    /// Marks as leaving each copy that nothing keeps.
    pub fn clear_out(&mut self, now: Moment) {
        for at in 0..self.copies.len() {
            let copy = &self.copies[at];
            if copy.played_until.max(copy.held_until) <= now && !self.is_listed(copy) {
                self.copies[at].stage = Stage::Leaving;
            }
        }
    }
}
