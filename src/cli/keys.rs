//! Keys come from variables or files, and never from flags, which any user of a machine can read.

use super::flags::variable;
use super::output::Failure;
use crate::secret::MIN_KEY_BYTES;

pub const HELP: &str = "\
Keys are any text of 32 bytes or more, in a variable, or in a file that <variable>_FILE names:
  GUESSD_SECRET_KEY    what secrets and salts are derived from [memory: random; a folder: made once
                       and kept there; Redis: required]
  GUESSD_OPERATOR_KEY  lets its bearer act as the operator, with no rate limit [default: none]";

/// The key in the variable `name`, or in the file that `<name>_FILE` names, less a last line end.
pub fn read(name: &str) -> Result<Option<Vec<u8>>, Failure> {
    let file_variable = format!("{name}_FILE");
    let key = match (variable(name), variable(&file_variable)) {
        (None, None) => return Ok(None),
        (Some(_), Some(_)) => {
            return Err(format!("both {name} and {file_variable} are set; unset one").into());
        }
        (Some(key), None) => key,
        (None, Some(path)) => std::fs::read_to_string(&path)
            .map_err(|error| format!("cannot read {file_variable}, {path}: {error}"))?,
    };
    check(name, &key).map(Some)
}

pub fn check(name: &str, key: &str) -> Result<Vec<u8>, Failure> {
    let key = key.trim_end_matches(['\r', '\n']);
    if key.len() < MIN_KEY_BYTES {
        let length = key.len();
        return Err(format!("{name} has {length} bytes and needs {MIN_KEY_BYTES}; make one with: openssl rand -hex 32").into());
    }
    Ok(key.into())
}
