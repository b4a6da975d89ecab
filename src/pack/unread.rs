//! Files in a pack's folder that its owner may believe to be in use.

use std::path::Path;

use super::kinds::catalog::entries;
use super::kinds::words;
use super::reading::MANIFEST;
use crate::rules::{FileType, PackKind};
use crate::text::{either, near_names};

/// Files for people begin so.
const NOTES: [&str; 7] =
    ["readme", "license", "licence", "copying", "notice", "credits", "changelog"];

/// A warning for each file in `folder` that a pack of this kind does not read.
pub fn unread_files(folder: &Path, kind: PackKind) -> Vec<String> {
    let own: &[&str] = match kind {
        PackKind::Code => &[],
        PackKind::Words => &words::FILES,
        PackKind::Catalog => &[entries::FILE],
    };
    let known = || [MANIFEST].iter().chain(own).copied();
    let files = folder.read_dir().into_iter().flatten().flatten().filter(|it| it.path().is_file());
    let mut names: Vec<String> =
        files.map(|file| file.file_name().to_string_lossy().into()).collect();
    names.retain(|name| {
        let is_note = NOTES.iter().any(|note| name.to_lowercase().starts_with(note));
        let is_picture = mime_guess::from_path(name).iter().any(|it| it.type_() == "image");
        let is_media = is_picture || FileType::of_path(name).is_some();
        !(name.starts_with('.') || is_note || is_media || known().any(|read| read == name))
    });
    names.sort();
    let warning = |name: &String| {
        let advice = match near_names(name, known()).first() {
            Some(near) => format!("Did you mean {near}?"),
            None => format!("A {kind} pack's file is {}.", either(known())),
        };
        let path = folder.join(name).display().to_string().replace(char::is_control, " ");
        format!("{path}: warning: nothing reads this file. {advice}")
    };
    names.iter().map(warning).collect()
}
