//! Puts a new pack in its folder whole, or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use super::report::Report;
use crate::media::without_tags;
use crate::pack::{
    Faults, Folder, ID_RULE, Inspected, NewPack, Place, SAVE_AGAIN, is_id, read_within, size_limit,
};
use crate::rules::Pack;
use crate::text::{capitalised, quoted};

pub struct Destination<'a> {
    path: &'a Path,
    id: String,
}

impl<'a> Destination<'a> {
    /// `path` must be absent, or an empty folder.
    pub fn new(path: &'a Path) -> Result<Self, Faults> {
        let destination = Self { path, id: Folder::Disk(path).id() };
        if path.symlink_metadata().is_ok()
            && !path.read_dir().is_ok_and(|mut entries| entries.next().is_none())
        {
            return Err(destination.fault("this exists already, and an import never overwrites. Remove it, or choose another --out.".into()));
        }
        if !is_id(&destination.id) {
            return Err(destination
                .fault(format!("the folder's name is the pack's id, and must be {ID_RULE}.")));
        }
        Ok(destination)
    }

    fn fault(&self, message: String) -> Faults {
        Faults::one(&self.path.display().to_string(), Place::File, message)
    }

    /// `harry-potter` gives `Harry potter`.
    pub fn title(&self) -> String {
        capitalised(self.id.chars().map(|c| if matches!(c, '-' | '_') { ' ' } else { c }))
    }

    /// Only a pack that a server would accept is written.
    pub fn write(&self, new: &NewPack, report: &mut Report) -> Result<Arc<Pack>, Faults> {
        let Inspected { loaded, giveaways, .. } = new.check(&self.id)?;
        let hidden = self.path.with_file_name(format!(".import-{:08x}", rand::random::<u32>()));
        // A rename refuses a folder that has gained files since `new` looked.
        write_files(&hidden, new, report).and_then(|()| fs::rename(&hidden, self.path)).map_err(
            |error| {
                _ = fs::remove_dir_all(&hidden);
                self.fault(format!("the pack cannot be written: {error}."))
            },
        )?;
        if !giveaways.is_empty() {
            report.section("Clues to look at again");
            giveaways.into_warnings().iter().for_each(|warning| report.say(format!("  {warning}")));
        }
        Ok(loaded.pack)
    }
}

/// Pictures and sounds are copied without their tags, since people share a pack's folder too.
fn write_files(folder: &Path, new: &NewPack, report: &mut Report) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    for (path, source) in &new.media {
        let copy = folder.join(path);
        copy.parent().map_or(Ok(()), fs::create_dir_all)?;
        let tagged = read_within(source, size_limit(path))?;
        let cleaned = without_tags(&tagged).inspect_err(|why| {
            let path = quoted(path);
            report.say(format!("  Warning: {path} keeps its tags, since {why}. {SAVE_AGAIN}"));
        });
        fs::write(copy, cleaned.as_deref().unwrap_or(&tagged))?;
    }
    new.texts.iter().try_for_each(|(name, text)| {
        let mut file = File::create_new(folder.join(name))?;
        file.write_all(text.as_bytes())?;
        file.sync_all()
    })
}
