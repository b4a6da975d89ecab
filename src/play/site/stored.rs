//! An uploaded site in the store. One record names all of its files, so one swap replaces it whole.

use std::collections::BTreeMap;
use std::time::Duration;

use bytes::Bytes;
use minicbor::{Decode, Encode};

use crate::cbor;
use crate::clock::{DAY, Moment};
use crate::format::{Storable, ids};
use crate::play::packs::Files;
use crate::play::storage::{Decision, Loaded, Records};
use crate::refusal::{Refusal, Result};
use crate::shelf::StoredFile;
use crate::site::{About, File, Site};
use crate::store::Table;

/// Long enough for an upload to arrive, and for a backup that names a file to copy it.
const SPARES_KEPT_FOR: Duration = DAY;

pub struct StoredSite {
    records: Records,
    files: Files,
}

#[derive(Clone, Default, PartialEq, Encode, Decode)]
struct SiteRecord {
    #[n(0)]
    upload: Option<Upload>,
    /// Files that are on their way in or out, each with the time from which it may be deleted.
    #[n(1)]
    spares: Vec<(StoredFile, Moment)>,
}

impl Storable for SiteRecord {
    const TABLE: Table = Table::Uploads;
}

#[derive(Clone, PartialEq, Encode, Decode)]
pub struct Upload {
    #[n(0)]
    pub about: About,
    /// By their paths.
    #[n(1)]
    files: BTreeMap<String, SiteFile>,
}

#[derive(Clone, Copy, PartialEq, Encode, Decode)]
struct SiteFile {
    #[cbor(n(0), with = "cbor")]
    digest: [u8; 16],
    #[n(1)]
    stored: StoredFile,
}

impl Upload {
    fn stored_files(&self) -> impl Iterator<Item = StoredFile> {
        self.files.values().map(|file| file.stored)
    }
}

impl SiteRecord {
    fn add_spares(&mut self, files: impl Iterator<Item = StoredFile>, now: Moment) {
        self.spares.extend(files.map(|file| (file, now + SPARES_KEPT_FOR)));
    }

    fn serve(&mut self, upload: Option<Upload>, now: Moment) {
        if let Some(replaced) = std::mem::replace(&mut self.upload, upload) {
            self.add_spares(replaced.stored_files(), now);
        }
        let in_use: Vec<StoredFile> = self.upload.iter().flat_map(Upload::stored_files).collect();
        self.spares.retain(|(file, _)| !in_use.contains(file));
    }
}

impl StoredSite {
    pub fn new(records: Records) -> Self {
        Self { files: Files::new(records.clone()), records }
    }

    async fn record(&self) -> Result<SiteRecord> {
        self.records.load_or_default(ids::SITE).await
    }

    async fn change(&self, change: impl Fn(&mut SiteRecord, Moment)) -> Result<()> {
        let decide = async |loaded: Option<Loaded<SiteRecord>>, now| {
            let mut record = loaded.map(|it| it.value).unwrap_or_default();
            change(&mut record, now);
            match record == SiteRecord::default() {
                true => Ok(Decision::Delete(())),
                false => Decision::write(&record, Moment::NEVER, ()),
            }
        };
        self.records.update(ids::SITE, decide).await
    }

    pub async fn upload(&self) -> Result<Option<Upload>> {
        Ok(self.record().await?.upload)
    }

    pub async fn open(&self, upload: &Upload) -> Result<Site> {
        let mut files = BTreeMap::new();
        for (path, file) in &upload.files {
            files.insert(path.clone(), File::new(self.read(file.stored).await?));
        }
        Ok(Site::new(upload.about.clone(), files))
    }

    async fn read(&self, file: StoredFile) -> Result<Bytes> {
        let lost = || Refusal::damage("the store has lost a file of the site; upload it again");
        Ok(self.files.read(file).await?.ok_or_else(lost)?.into())
    }

    /// A file that has not changed since the last upload is not stored again.
    pub async fn replace(&self, site: &Site) -> Result<()> {
        self.records.confirm_claim().await?;
        self.records.remove_if_damaged::<SiteRecord>(ids::SITE).await?;
        let earlier = self.upload().await?.map(|upload| upload.files).unwrap_or_default();
        let (mut files, mut new) = (BTreeMap::new(), Vec::new());
        for (path, File { bytes, digest }) in &site.files {
            let file = match earlier.get(path).filter(|file| file.digest == *digest) {
                Some(&same) if self.read(same.stored).await.is_ok() => same,
                _ => {
                    let stored = StoredFile { id: rand::random(), size: bytes.len() as u32 };
                    new.push((stored, bytes));
                    SiteFile { digest: *digest, stored }
                }
            };
            files.insert(path.clone(), file);
        }
        // They are listed first, so that an upload that is cut short leaves nothing for good.
        self.change(|record, now| record.add_spares(new.iter().map(|it| it.0), now)).await?;
        for (stored, bytes) in &new {
            self.files.write(stored.id, bytes).await?;
        }
        let upload = Upload { about: site.about.clone(), files };
        self.change(|record, now| record.serve(Some(upload.clone()), now)).await
    }

    pub async fn delete(&self) -> Result<()> {
        self.records.remove_if_damaged::<SiteRecord>(ids::SITE).await?;
        self.change(|record, now| record.serve(None, now)).await
    }

    /// Deletes the spare files whose time has come.
    pub async fn clear_out(&self) -> Result<()> {
        let mut due = self.record().await?.spares;
        let now = self.records.now();
        due.retain(|&(_, from)| from <= now);
        if due.is_empty() {
            return Ok(());
        }
        for &(file, _) in &due {
            self.files.delete(file).await?;
        }
        self.change(|record, _| record.spares.retain(|spare| !due.contains(spare))).await
    }
}
