//! A pack's files, wherever they are kept.

use std::borrow::Cow;

use include_dir::Dir;

use super::fault::{Faults, Place};

pub enum Folder<'a> {
    Builtin(&'a Dir<'a>),
    #[cfg(test)]
    Files(&'a str, &'a [(&'a str, &'a str)]),
}

impl Folder<'_> {
    /// The folder's name, which is its pack's id.
    pub fn id(&self) -> String {
        match self {
            Self::Builtin(dir) => dir.path().to_string_lossy().into_owned(),
            #[cfg(test)]
            Self::Files(id, _) => (*id).to_owned(),
        }
    }

    /// How faults name one of its files.
    pub fn label(&self, file: &str) -> String {
        match self {
            Self::Builtin(_) => format!("data/{}/{file}", self.id()),
            #[cfg(test)]
            Self::Files(..) => file.to_owned(),
        }
    }

    fn bytes(&self, file: &str) -> Option<&[u8]> {
        match self {
            Self::Builtin(dir) => dir.get_file(dir.path().join(file)).map(|file| file.contents()),
            #[cfg(test)]
            Self::Files(_, files) => {
                files.iter().find(|(name, _)| *name == file).map(|(_, text)| text.as_bytes())
            }
        }
    }

    /// A file's text, less any BOM.
    pub fn read(&self, file: &str, faults: &mut Faults) -> Option<Cow<'_, str>> {
        let (place, message) = match self.bytes(file).map(str::from_utf8) {
            Some(Ok(text)) => return Some(text.trim_start_matches('\u{feff}').into()),
            Some(Err(_)) => (Place::File, "this is not UTF-8. Save the file as UTF-8."),
            None => (Place::File, "this file is missing."),
        };
        faults.add(&self.label(file), place, message);
        None
    }
}
