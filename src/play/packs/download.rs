//! A pack's folder as a zip, which is made only as fast as it is read.

use std::cell::RefCell;
use std::io::{self, Write};
use std::rc::Rc;
use std::sync::Arc;

use futures_util::Stream;
use futures_util::stream::try_unfold;
use zip::write::{SimpleFileOptions, StreamWriter};
use zip::{CompressionMethod, ZipWriter};

use super::media::PackMedia;
use crate::pack::{self, Unpacked};
use crate::play::caller::Identity;
use crate::refusal::{Refusal, Result};
use crate::rules::Pack;

/// What the zip has written, and nobody has taken yet.
#[derive(Clone, Default)]
struct Written(Rc<RefCell<Vec<u8>>>);

impl Write for Written {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

struct Zipping {
    media: PackMedia,
    pack: Arc<Pack>,
    left: Unpacked,
    zip: ZipWriter<StreamWriter<Written>>,
    written: Written,
}

impl PackMedia {
    /// The pack's whole folder, with its clues and schedules.
    pub async fn zip(
        &self,
        identity: Identity,
        id: &str,
    ) -> Result<impl Stream<Item = Result<Vec<u8>>> + use<>> {
        identity.require_operator("Downloading a pack")?;
        let pack = self.packs.current().get(id)?.clone();
        let (own, written) = (Arc::clone(&pack), Written::default());
        let left = tokio::task::spawn_blocking(move || pack::unpack(&own))
            .await
            .map_err(Refusal::internal)??;
        let zip = ZipWriter::new_stream(written.clone());
        let zipping = Zipping { media: self.clone(), pack, left, zip, written };
        Ok(try_unfold(Some(zipping), async |zipping| match zipping {
            Some(zipping) => zipping.next().await.map(Some),
            None => Ok(None),
        }))
    }
}

impl Zipping {
    /// The bytes of one more file, and what is left to do after them.
    async fn next(mut self) -> Result<(Vec<u8>, Option<Self>)> {
        let (path, bytes) = if let Some((path, text)) = self.left.texts.pop_first() {
            (path, text.into_bytes())
        } else if let Some((path, own)) = self.left.media.pop_first() {
            (path, self.media.own_file(&self.pack, own).await?.read_all().await?)
        } else {
            self.zip.finish().map_err(Refusal::internal)?;
            return Ok((self.written.0.take(), None));
        };
        // Pictures and sounds would not get smaller.
        let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        self.zip
            .start_file(format!("{}/{path}", self.pack.about.id), options)
            .map_err(Refusal::internal)?;
        self.zip.write_all(&bytes).map_err(Refusal::internal)?;
        Ok((self.written.0.take(), Some(self)))
    }
}
