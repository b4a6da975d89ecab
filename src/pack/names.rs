//! Finds a file whose name was typed a little differently. Windows and macOS ignore case, and macOS
//! also ignores how an accent is composed, so a pack that works there may have such names.

use std::collections::HashMap;
use std::io::ErrorKind;
use std::path::Path;

use crate::text::{caseless, nfc};

/// Names, as their files have them.
#[derive(Default)]
pub struct Names {
    composed: HashMap<String, String>,
    /// `None` where several files fit, so that none is taken for another.
    caseless: HashMap<String, Option<String>>,
}

impl FromIterator<String> for Names {
    fn from_iter<I: IntoIterator<Item = String>>(all: I) -> Self {
        let mut names = Self::default();
        for name in all {
            let alike = names.caseless.entry(caseless(&name));
            alike.and_modify(|only| *only = None).or_insert(Some(name.clone()));
            names.composed.insert(nfc(&name).into_owned(), name);
        }
        names
    }
}

impl Names {
    pub fn find(&self, typed: &str) -> Option<&str> {
        let in_any_case = || self.caseless.get(&caseless(typed))?.as_ref();
        self.composed.get(&*nfc(typed)).or_else(in_any_case).map(String::as_str)
    }
}

/// Finds files under one folder. It lists each subfolder at most once.
pub struct Listings {
    pub folder: Box<Path>,
    by_subfolder: HashMap<String, Names>,
}

impl Listings {
    pub fn of(folder: &Path) -> Self {
        Self { folder: folder.into(), by_subfolder: HashMap::new() }
    }

    /// The path from the folder as the disk spells it. It may lead out of the folder.
    pub fn find(&mut self, typed: &str) -> Option<String> {
        let mut steps = typed.split(['/', '\\']).filter(|&step| !step.is_empty() && step != ".");
        let found = steps.try_fold(String::new(), |parent, step| {
            let name = self.name_in(&parent, step)?;
            Some(format!("{parent}{name}/"))
        })?;
        Some(found.trim_end_matches('/').to_owned())
    }

    fn name_in(&mut self, subfolder: &str, typed: &str) -> Option<String> {
        let path = self.folder.join(subfolder);
        // Any other error is for the one who opens the file to report.
        if !path.join(typed).metadata().is_err_and(|error| error.kind() == ErrorKind::NotFound) {
            return Some(typed.to_owned());
        }
        let names = self.by_subfolder.entry(subfolder.to_owned()).or_insert_with(|| {
            let entries = path.read_dir().into_iter().flatten().flatten();
            entries.filter_map(|entry| entry.file_name().into_string().ok()).collect()
        });
        names.find(typed).map(str::to_owned)
    }
}
