//! The working folder of a pack or of the site, which the console edits and then publishes. It is
//! one record, which lists files that are in the store.

use std::collections::{BTreeMap, HashSet};
use std::time::Duration;

use minicbor::{Decode, Encode};
use sha2::{Digest, Sha256};

use crate::cbor;
use crate::clock::Moment;
use crate::shelf::StoredFile;

/// Long enough for a file to arrive, and for a publication or a backup that names it to finish.
const SPARES_KEPT_FOR: Duration = Duration::from_secs(6 * 60 * 60);

/// By their paths.
pub type DraftFiles = BTreeMap<String, DraftFile>;

#[derive(Clone, Debug, Default, PartialEq, Encode, Decode)]
pub struct Draft {
    #[n(0)]
    pub files: DraftFiles,
    /// What players have.
    #[n(1)]
    pub live: Option<Publication>,
    /// What players had before, and would have again after an undo.
    #[n(2)]
    pub earlier: Option<Publication>,
    /// Files that are on their way in or out. Each is deleted at its `Moment`, unless the draft
    /// lists it then.
    #[n(3)]
    pub spares: Vec<(StoredFile, Moment)>,
}

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct Publication {
    /// Names what was served: a pack's revision, or a digest of the site.
    #[cbor(n(0), with = "cbor")]
    pub mark: [u8; 16],
    #[n(1)]
    pub files: DraftFiles,
}

/// A picture or a sound is kept without its tags, so that the pack can share it.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct DraftFile {
    #[n(0)]
    pub stored: StoredFile,
    #[cbor(n(1), with = "cbor")]
    pub digest: [u8; 32],
    /// It is a picture or a sound, and its tags are off.
    #[n(2)]
    pub is_cleaned: bool,
    /// The uploader's own label for the file, by which they can tell that they need not send it
    /// again.
    #[n(3)]
    pub stamp: Option<String>,
}

impl DraftFile {
    pub fn version(&self) -> String {
        hex::encode(&self.digest[..8])
    }
}

fn digests(files: &DraftFiles) -> impl Iterator<Item = (&String, [u8; 32])> {
    files.iter().map(|(path, file)| (path, file.digest))
}

impl Draft {
    pub fn live_mark(&self) -> Option<[u8; 16]> {
        self.live.as_ref().map(|live| live.mark)
    }

    pub fn live_files(&self) -> &DraftFiles {
        static NONE: DraftFiles = DraftFiles::new();
        self.live.as_ref().map_or(&NONE, |live| &live.files)
    }

    pub fn has_changes(&self) -> bool {
        digests(&self.files).ne(digests(self.live_files()))
    }

    /// A digest that changes with any file, and with what players have.
    pub fn version(&self) -> String {
        let mut hasher = Sha256::new_with_prefix(self.live_mark().unwrap_or_default());
        for (path, digest) in digests(&self.files) {
            [path.as_bytes(), &[0], &digest].iter().for_each(|part| hasher.update(part));
        }
        hex::encode(&hasher.finalize()[..8])
    }

    pub fn listed(&self) -> impl Iterator<Item = &DraftFile> {
        let published = self.live.iter().chain(&self.earlier).flat_map(|it| it.files.values());
        self.files.values().chain(published)
    }

    pub fn in_use(&self) -> HashSet<StoredFile> {
        self.listed().map(|file| file.stored).collect()
    }

    pub fn add_spares(&mut self, files: impl IntoIterator<Item = StoredFile>, now: Moment) {
        let files = HashSet::<StoredFile>::from_iter(files);
        self.spares.retain(|(file, _)| !files.contains(file));
        self.spares.extend(files.into_iter().map(|file| (file, now + SPARES_KEPT_FOR)));
    }

    /// Records that players now have `live`, after an upload, a deletion or an undo. The draft's
    /// files become those of `live`, unless that would lose work: they stay if they have changes,
    /// or if their own publication has been undone.
    pub fn follow(&mut self, live: Option<Publication>) {
        let is_undone = self.earlier.take().is_some_and(|it| live.as_ref() == Some(&it));
        if let Some(live) = live.as_ref().filter(|_| !is_undone && !self.has_changes()) {
            self.files.clone_from(&live.files);
        }
        self.live = live;
    }
}
