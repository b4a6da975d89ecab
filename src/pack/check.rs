//! Finds the faults and the warnings of packs on a disk, without serving them.

use std::path::Path;
use std::sync::Arc;

use super::fault::Faults;
use super::file_names::{ENTRIES, MANIFEST};
use super::folder::Folder;
use super::kinds::words;
use super::manifest::{self, Inspected};
use super::sources::pack_folders;
use crate::rules::{Content, FileType, Pack};
use crate::text::{either, near_names};

/// Files for people begin so.
const NOTES: [&str; 7] =
    ["readme", "license", "licence", "copying", "notice", "credits", "changelog"];

#[derive(Default)]
pub struct Checked {
    /// Those with no fault.
    pub packs: Vec<Arc<Pack>>,
    pub faults: Faults,
    pub warnings: Vec<String>,
}

/// The pack in `path`, or each pack in its subfolders.
pub fn check(path: &Path) -> Checked {
    let mut checked = Checked::default();
    let paths = match pack_folders(path) {
        Ok(paths) if !paths.is_empty() => paths,
        Err(faults) if !path.is_dir() => return Checked { faults, ..checked },
        _ => vec![path.to_owned()],
    };
    for path in paths {
        match manifest::inspect(&Folder::Disk(&path)).map(Inspected::into_parts) {
            Ok((loaded, warnings)) => {
                let unread = unread_files(&path, &loaded.pack);
                checked.warnings.extend([unread, warnings.into_warnings()].concat());
                checked.packs.push(loaded.pack);
            }
            Err(faults) => checked.faults.append(faults),
        }
    }
    checked
}

/// A warning for each file in `folder` that `pack` does not read.
fn unread_files(folder: &Path, pack: &Pack) -> Vec<String> {
    let (kind, own): (_, &[&str]) = match pack.content {
        Content::Code(_) => ("A code", &[]),
        Content::Words(_) => ("A words", &words::FILES),
        Content::Catalog(_) => ("A catalog", &[ENTRIES]),
        Content::Equations(_) => ("An equations", &[]),
    };
    let known = || [MANIFEST].iter().chain(own).copied();
    let files = folder.read_dir().into_iter().flatten().flatten().filter(|it| it.path().is_file());
    let mut names: Vec<String> =
        files.map(|file| file.file_name().to_string_lossy().into()).collect();
    names.retain(|name| {
        let is_note = NOTES.iter().any(|note| name.to_lowercase().starts_with(note));
        let is_this = |read: &str| read.eq_ignore_ascii_case(name);
        let is_picture = mime_guess::from_path(name).iter().any(|it| it.type_() == "image");
        let is_media = is_picture || FileType::of_path(name).is_some();
        let schedules =
            pack.about.presets.iter().filter_map(|it| Some(&*it.schedule.as_ref()?.file));
        !(name.starts_with('.') || is_note || is_media || known().chain(schedules).any(is_this))
    });
    names.sort();
    let warning = |name: &String| {
        let advice = match near_names(name, known()).first() {
            Some(near) => format!("Did you mean {near}?"),
            None => format!("{kind} pack's file is {}.", either(known())),
        };
        let path = folder.join(name).display().to_string().replace(char::is_control, " ");
        format!("{path}: warning: nothing reads this file. {advice}")
    };
    names.iter().map(warning).collect()
}
