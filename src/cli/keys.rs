//! Keys come from variables or files, and never from flags, which any user of a machine can read.

use std::io::{self, ErrorKind, Write};
use std::path::Path;

use super::flags::variable;
use super::output::Failure;
use crate::secret::MIN_KEY_BYTES;
use crate::store::no_access;
use crate::whole_file::WholeFile;

pub const HELP: &str = "\
Keys are any text of 32 bytes or more, in a variable, or in a file that <variable>_FILE names:
  GUESSD_SECRET_KEY    what secrets and salts are derived from [a folder: made once, in secret.key
                       there; memory: random; Redis: required]
  GUESSD_OPERATOR_KEY  lets its bearer act as the operator, with no rate limit [a folder: made once,
                       in operator.key there; otherwise none]";

/// The names under which one of the server's keys is found.
pub struct KeyNames {
    pub variable: &'static str,
    /// The key's file in a store's folder.
    pub file: &'static str,
}

pub const SECRET: KeyNames = KeyNames { variable: "GUESSD_SECRET_KEY", file: "secret.key" };
pub const OPERATOR: KeyNames = KeyNames { variable: "GUESSD_OPERATOR_KEY", file: "operator.key" };

impl KeyNames {
    /// The key in the variable, or in the file that `<variable>_FILE` names.
    pub fn given(&self) -> Result<Option<String>, Failure> {
        let (name, file_variable) = (self.variable, format!("{}_FILE", self.variable));
        let key = match (variable(name), variable(&file_variable)) {
            (None, None) => return Ok(None),
            (Some(_), Some(_)) => {
                return Err(format!("both {name} and {file_variable} are set; unset one").into());
            }
            (Some(key), None) => key,
            (None, Some(path)) => std::fs::read_to_string(&path)
                .map_err(|error| format!("cannot read {file_variable}, {path}: {error}"))?,
        };
        checked(name, &key).map(Some)
    }

    pub fn kept_in(&self, folder: &Path) -> Result<Option<String>, Failure> {
        let path = folder.join(self.file);
        match std::fs::read(&path).map(String::from_utf8) {
            Ok(Ok(key)) => checked(self.file, &key).map(Some),
            Ok(Err(_)) => Err(format!("{} is not text in UTF-8", self.file).into()),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            Err(error) => Err(no_access(folder, &path, &error).into()),
        }
    }

    /// Makes a key, which is whole and synced in `folder` before anything depends on it.
    pub fn make_in(&self, folder: &Path) -> Result<String, Failure> {
        let (path, key) = (folder.join(self.file), hex::encode(rand::random::<[u8; 32]>()));
        write(&path, &key).map_err(|error| no_access(folder, &path, &error))?;
        Ok(key)
    }
}

/// Whether `key` has the form of those that `make_in` makes.
pub fn looks_made_here(key: &str) -> bool {
    key.len() == 64 && key.bytes().all(|digit| matches!(digit, b'0'..=b'9' | b'a'..=b'f'))
}

pub fn write(path: &Path, key: &str) -> io::Result<()> {
    let mut whole = WholeFile::of(path)?;
    writeln!(whole.file(), "{key}")?;
    whole.put_in_place()
}

/// The key, less a last line end.
fn checked(name: &str, key: &str) -> Result<String, Failure> {
    let key = key.trim_end_matches(['\r', '\n']);
    if key.len() < MIN_KEY_BYTES {
        let length = key.len();
        return Err(format!("{name} has {length} bytes and needs {MIN_KEY_BYTES}; make one with: openssl rand -hex 32").into());
    }
    Ok(key.into())
}
