//! Which of a pack's pictures and sounds a request may have, and from where.

use std::sync::Arc;

use super::files::OpenFile;
use super::library::{Library, name_of};
use super::served::Packs;
use crate::clock::Clock;
use crate::play::storage::unless_damaged;
use crate::refusal::{Code, Refusal, Result};
use crate::rules::kinds::catalog::OwnFile;
use crate::rules::{FileType, MediaFile, Pack};
use crate::shelf::{FileName, PackCopy, Shelf, Source};

#[derive(Clone)]
pub struct PackMedia {
    pub(in crate::play) packs: Arc<Packs>,
    pub(in crate::play) library: Arc<Library>,
    pub(in crate::play) clock: Arc<dyn Clock>,
}

pub struct TypedFile {
    pub file: OpenFile,
    pub media_type: &'static str,
}

impl PackMedia {
    /// An image of the pack `id`, as it is now or in a revision that is played, by the name in its URL.
    pub async fn picture(&self, id: &str, name: &str) -> Result<TypedFile> {
        let (current, now) = (self.packs.current().get(id).ok().cloned(), self.clock.now());
        let is_shown = |copy: &&PackCopy| {
            let is_current = current.as_ref().is_some_and(|pack| pack.revision == copy.revision);
            copy.is_on_show(now) || is_current && copy.source != Source::DeletedUpload
        };
        let shelf = self.shelf_unless_damaged().await?;
        let wanted = FileName { is_public: true, name: name.to_owned() };
        let mut found = self.library.open_file(shelf.staying(id).filter(is_shown), &wanted).await?;
        if let (None, Some(pack)) = (&found, &current)
            && let Some(file) = pack.picture(name)
        {
            found = self.not_yet_stored(pack, file).await?;
        }
        let detail = "This pack has no such picture. Use a URL from an entry's `images`, or a preset's `icon`.";
        let file = found.ok_or_else(|| Refusal::new(Code::MediaNotFound, detail))?;
        Ok(TypedFile { file, media_type: FileType::of_path(name).map_or("", FileType::media_type) })
    }

    /// `file` comes from a game's view.
    pub(in crate::play) async fn clue(&self, pack: &Pack, file: MediaFile) -> Result<OpenFile> {
        self.own_file(pack, OwnFile { file, is_public: false }).await
    }

    pub(super) async fn own_file(&self, pack: &Pack, own: OwnFile) -> Result<OpenFile> {
        let shelf = self.shelf_unless_damaged().await?;
        let wanted = name_of(own);
        if let Some(found) = self.library.open_file(shelf.copy_of(pack.revision), &wanted).await? {
            return Ok(found);
        }
        let id = &pack.about.id;
        let lost = || Refusal::damage(format_args!("the store has lost a file of pack {id}"));
        self.not_yet_stored(pack, own.file).await?.ok_or_else(lost)
    }

    /// A damaged shelf lists nothing, so that the server's own packs still have their files.
    async fn shelf_unless_damaged(&self) -> Result<Shelf> {
        Ok(unless_damaged(self.library.shelf().await.map(Some))?.unwrap_or_default())
    }

    /// The upkeep stores a built-in pack's files just after its first game, and a folder's again
    /// after the store was emptied. Until then they come from the pack itself.
    async fn not_yet_stored(&self, pack: &Pack, file: MediaFile) -> Result<Option<OpenFile>> {
        let current = self.packs.current();
        let Some(own) = current.own_at(pack.revision) else {
            return Ok(None);
        };
        self.library.open_unstored(&own.media, file).await.map(Some)
    }
}
